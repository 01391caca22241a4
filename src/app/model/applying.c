#include "app/model/applying.h"

#include <glib/gi18n.h>

#include "play/hit-points.h"
#include "json/text.h"

typedef struct
{
  AleaSheetItem *item;
  AleaHealthChange change;
} Share;

static void
add_share (GArray *shares, AleaSheetItem *item, AleaHealthChangeKind kind, double amount)
{
  Share share = { item, { kind } };

  if (item == NULL || !(amount > 0) ||
      alea_sheet_find_counter (alea_sheet_item_get_sheet (item), ALEA_COUNTER_HIT_POINTS) == NULL)
    return;
  share.change.amount = (int)CLAMP (amount, 0, ALEA_MAX_SHEET_NUMBER);
  g_array_append_val (shares, share);
}

/* Damage comes first, as a blow that also heals must not be the lesser for it. */
static GArray *
list_shares (AleaContext *self, const AleaRecord *record)
{
  static const AleaHealthChangeKind kinds[] = {
    [ALEA_HEALS_NOTHING] = ALEA_HEALTH_DAMAGE,
    [ALEA_HEALS_HIT_POINTS] = ALEA_HEALTH_HEALING,
    [ALEA_HEALS_TEMPORARY] = ALEA_HEALTH_TEMPORARY,
  };
  const GPtrArray *selected = alea_context_get_targets (self);
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (Share));

  for (AleaHealing heals = 0; heals < G_N_ELEMENTS (kinds); heals++)
    {
      for (guint i = 0; i < record->targets->len; i++)
        add_share (shares,
                   alea_context_find (self, ((const AleaTarget *)record->targets->pdata[i])->id),
                   kinds[heals], alea_record_get_taken (record, i, heals));
      for (guint i = 0;
           record->targets->len == 0 && heals == ALEA_HEALS_NOTHING && i < MAX (selected->len, 1);
           i++)
        add_share (shares, selected->len > 0 ? selected->pdata[i] : alea_context_get_item (self),
                   kinds[heals], alea_record_get_damage (record));
    }
  return shares;
}

gboolean
alea_context_can_apply (AleaContext *self, const AleaRecord *record)
{
  g_autoptr (GArray) shares = list_shares (self, record);

  return shares->len > 0;
}

gboolean
alea_context_is_applied (AleaContext *self, const AleaRecord *record)
{
  return alea_history_has_applied (alea_context_get_history (self), record->id);
}

static char *
name_receivers (const GArray *shares)
{
  if (shares->len <= 1)
    return shares->len > 0
               ? g_strdup (alea_sheet_item_get_name (g_array_index (shares, Share, 0).item))
               : NULL;
  return g_strdup_printf (ngettext ("%u target", "%u targets", shares->len), shares->len);
}

char *
alea_context_describe_receivers (AleaContext *self, const AleaRecord *record)
{
  g_autoptr (GArray) shares = list_shares (self, record);

  return name_receivers (shares);
}

void
alea_applied_clear (AleaApplied *applied)
{
  g_clear_pointer (&applied->text, g_free);
  g_clear_pointer (&applied->saves, g_array_unref);
}

gboolean
alea_context_apply (AleaContext *self, const AleaRecord *record, AleaApplied *applied,
                    GError **error)
{
  g_autoptr (GArray) shares = list_shares (self, record);
  g_autofree char *receivers = name_receivers (shares);
  AleaTransaction *transaction;

  if (receivers == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("Nobody with hit points is there to take it"));

  applied->text = g_strdup_printf (_ ("Applied to %s"), receivers);
  applied->saves = g_array_new (FALSE, FALSE, sizeof (AleaDueSave));
  /* The roll alone decides who may know of it, so that revealing that reveals this. */
  transaction = alea_history_begin (alea_context_get_history (self), NULL, FALSE);
  alea_transaction_apply_roll (transaction, record->id, alea_context_get_item (self));
  for (guint i = 0; i < shares->len; i++)
    {
      const Share *share = &g_array_index (shares, Share, i);
      AleaHealthReport report = { 0 };

      alea_sheet_change_health (alea_transaction_edit (transaction, share->item), share->change,
                                &report);
      if (report.concentration_dc != 0)
        g_array_append_vals (applied->saves, &(AleaDueSave){ share->item, report.concentration_dc },
                             1);
    }

  applied->serial = alea_transaction_commit (transaction);
  return applied->serial != 0 || alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                                            _ ("That changes nothing for %s"), receivers);
}

void
alea_context_set_temporary (AleaContext *self, AleaSheetItem *item, int amount)
{
  AleaTransaction *transaction = alea_context_begin (self, NULL);
  AleaSheet *sheet = alea_transaction_edit (transaction, item);
  AleaCounter *counter = alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);

  if (counter != NULL)
    {
      alea_replace_text (&counter->max, "0");
      counter->spent = 0;
    }
  alea_sheet_change_health (sheet, (AleaHealthChange){ ALEA_HEALTH_TEMPORARY, amount }, NULL);
  alea_transaction_commit (transaction);
}
