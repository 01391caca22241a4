#include "app/model/own-saves.h"

#include <glib/gi18n.h>

#include "app/model/alea-context-private.h"
#include "play/blows.h"
#include "play/hit-points.h"

/* Each target's share is applied, and remembered, apart from the roll. */
static char *
dup_share_id (AleaContext *self, const AleaRecord *record, const AleaTarget *target)
{
  return g_strdup_printf ("%s/%u", alea_context_get_first_id (self, record), target->place);
}

static gboolean
is_waiting (AleaContext *self, const AleaRecord *record, const AleaTarget *target)
{
  AleaSheetItem *item = alea_context_find (self, target->id);
  g_autofree char *id = dup_share_id (self, record, target);

  return item != NULL &&
         alea_sheet_find_counter (alea_sheet_item_get_sheet (item), ALEA_COUNTER_HIT_POINTS) !=
             NULL &&
         !alea_log_is_applied (self->log, id);
}

GPtrArray *
alea_context_list_own_saves (AleaContext *self, const AleaRecord *record)
{
  const AleaOutcome *outcome =
      record->outcomes->len == 1 ? alea_record_get_outcome (record, 0) : NULL;
  GPtrArray *targets = g_ptr_array_new ();

  if (outcome == NULL || outcome->check != NULL || outcome->step->save == NULL ||
      outcome->damage->len == 0 || outcome->step->heals != ALEA_HEALS_NOTHING)
    return targets;

  for (guint i = 0; i < alea_outcome_count_blows (outcome); i++)
    {
      const AleaBlow *blow = alea_outcome_get_blow (outcome, i);

      if (blow->save == NULL && is_waiting (self, record, blow->target))
        g_ptr_array_add (targets, (gpointer)blow->target);
    }
  return targets;
}

void
alea_context_settle_own_save (AleaContext *self, const AleaRecord *record, const AleaTarget *target,
                              gboolean has_saved, AleaApplied *applied)
{
  AleaShare share = alea_save_get_share (alea_record_get_step (record)->on_save,
                                         has_saved ? ALEA_VERDICT_SUCCESS : ALEA_VERDICT_FAILURE);
  g_autofree char *id = dup_share_id (self, record, target);
  /* No amendment corrects it, so there is no need to know what it dealt. */
  g_autoptr (GArray) dealt = g_array_new (FALSE, FALSE, sizeof (gpointer));
  AleaTransaction *transaction = alea_history_begin (self->history, NULL, FALSE);
  AleaDueSave save = { alea_context_find (self, target->id) };
  AleaSheet *sheet = alea_transaction_edit (transaction, save.item);
  AleaHealthReport report = { 0 };
  double taken;

  if (alea_record_compute_taken (record, sheet, share, ALEA_HEALS_NOTHING, &taken, NULL) &&
      taken > 0)
    report = alea_transaction_change_health (
        transaction, save.item,
        (AleaHealthChange){ ALEA_HEALTH_DAMAGE, (int)MIN (taken, ALEA_MAX_SHEET_NUMBER) });

  applied->text = g_strdup_printf (_ ("Applied to %s"), sheet->name);
  applied->saves = g_array_new (FALSE, FALSE, sizeof save);
  if ((save.difficulty = report.concentration_dc) != 0)
    g_array_append_val (applied->saves, save);

  alea_transaction_follow_roll (transaction, record->id);
  alea_transaction_keep_dealt (transaction, id, dealt, alea_context_get_item (self));
  applied->serial = alea_transaction_commit (transaction);
}
