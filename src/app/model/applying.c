#include "app/model/applying.h"

#include <glib/gi18n.h>

#include "app/model/alea-context-private.h"
#include "play/blows.h"
#include "play/hit-points.h"
#include "json/text.h"

typedef struct
{
  AleaSheetItem *item;
  AleaHealthChange change;
  /* Once it is applied: the hit points and the temporary ones that it cost; negative for a gain. */
  int lost;
  int lost_temporary;
} Share;

#define share_at(shares, index) (&g_array_index (shares, Share, index))

static void
share_clear (gpointer share)
{
  g_object_unref (((Share *)share)->item);
}

static const GArray *
find_dealt (AleaContext *self, const AleaRecord *record)
{
  return alea_history_find_dealt (self->history, alea_context_get_first_id (self, record));
}

static void
add_items (GPtrArray *items, const GArray *shares)
{
  for (guint i = 0; shares != NULL && i < shares->len; i++)
    if (!g_ptr_array_find (items, share_at (shares, i)->item, NULL))
      g_ptr_array_add (items, share_at (shares, i)->item);
}

/* An attack, or a spell that calls for a save, is never meant for whoever made it, nor for the
 * combatant whose turn has come since. */
static gboolean
is_for_shown_sheet (AleaContext *self, const AleaRecord *record)
{
  const AleaStep *step = alea_record_get_step (record);

  return step->action == NULL || step->heals != ALEA_HEALS_NOTHING ||
         (step->kind != ALEA_KIND_ATTACK && step->save == NULL) ||
         (!self->is_in_encounter &&
          g_strcmp0 (record->sheet_id, alea_context_get_sheet_id (self)) != 0);
}

/* An AleaSheetItem for each of the record's targets, or for whoever stands in for them. One may be
 * NULL. */
static GPtrArray *
list_receivers (AleaContext *self, const AleaRecord *record)
{
  GPtrArray *items = g_ptr_array_new ();

  for (guint i = 0; i < record->targets->len; i++)
    g_ptr_array_add (items,
                     alea_context_find (self, ((const AleaTarget *)record->targets->pdata[i])->id));
  if (items->len == 0)
    add_items (items, find_dealt (self, record));
  if (items->len == 0)
    g_ptr_array_extend (items, self->targets, NULL, NULL);
  if (items->len == 0 && is_for_shown_sheet (self, record))
    g_ptr_array_add (items, alea_context_get_item (self));
  return items;
}

static double
find_amount (const AleaRecord *record, guint place, const AleaSheet *sheet, AleaHealing heals)
{
  double taken;

  if (record->targets->len > 0)
    return alea_record_get_taken (record, place, heals);
  return alea_record_compute_taken (record, sheet, ALEA_SHARE_FULL, heals, &taken, NULL) ? taken
                                                                                         : 0;
}

static GArray *
list_shares (AleaContext *self, const AleaRecord *record)
{
  static const AleaHealthChangeKind kinds[] = {
    [ALEA_HEALS_NOTHING] = ALEA_HEALTH_DAMAGE,
    [ALEA_HEALS_HIT_POINTS] = ALEA_HEALTH_HEALING,
    [ALEA_HEALS_TEMPORARY] = ALEA_HEALTH_TEMPORARY,
  };
  g_autoptr (GPtrArray) items = list_receivers (self, record);
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (Share));

  g_array_set_clear_func (shares, share_clear);
  for (guint i = 0; i < items->len; i++)
    {
      const AleaSheet *sheet = items->pdata[i] ? alea_sheet_item_get_sheet (items->pdata[i]) : NULL;

      if (sheet == NULL || alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS) == NULL)
        continue;
      for (AleaHealing heals = 0; heals < G_N_ELEMENTS (kinds); heals++)
        {
          double amount = find_amount (record, i, sheet, heals);

          if (amount > 0)
            g_array_append_vals (
                shares,
                &(Share){ g_object_ref (items->pdata[i]),
                          { kinds[heals], (int)MIN (amount, ALEA_MAX_SHEET_NUMBER) } },
                1);
        }
    }
  return shares;
}

/* The one of @shares, which may be NULL, that is of @kind and for @item; or NULL. */
static const Share *
find_share (const GArray *shares, AleaSheetItem *item, AleaHealthChangeKind kind)
{
  for (guint i = 0; shares != NULL && i < shares->len; i++)
    if (share_at (shares, i)->item == item && share_at (shares, i)->change.kind == kind)
      return share_at (shares, i);
  return NULL;
}

static int
count_share (const GArray *shares, AleaSheetItem *item, AleaHealthChangeKind kind)
{
  const Share *share = find_share (shares, item, kind);

  return share ? share->change.amount : 0;
}

/* For each item, by kind of change, what one list of shares gives it beyond another. */
static void
add_amounts (GHashTable *differences, GPtrArray *items, const GArray *shares, int sign)
{
  for (guint i = 0; shares != NULL && i < shares->len; i++)
    {
      const Share *share = share_at (shares, i);
      gint64 *amounts = g_hash_table_lookup (differences, share->item);

      if (amounts == NULL)
        {
          g_hash_table_insert (differences, share->item,
                               amounts = g_new0 (gint64, ALEA_HEALTH_TEMPORARY + 1));
          g_ptr_array_add (items, share->item);
        }
      amounts[share->change.kind] += (gint64)sign * share->change.amount;
    }
}

/* Those for whom @shares differ from what was @dealt before, which may be NULL. */
static GPtrArray *
list_affected (const GArray *shares, const GArray *dealt)
{
  g_autoptr (GHashTable) differences = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GPtrArray *items = g_ptr_array_new ();

  add_amounts (differences, items, shares, 1);
  add_amounts (differences, items, dealt, -1);
  for (guint i = items->len; i > 0; i--)
    {
      const gint64 *amounts = g_hash_table_lookup (differences, items->pdata[i - 1]);
      gboolean differs = FALSE;

      for (AleaHealthChangeKind kind = 0; kind <= ALEA_HEALTH_TEMPORARY; kind++)
        differs |= amounts[kind] != 0;
      if (!differs)
        g_ptr_array_remove_index (items, i - 1);
    }
  return items;
}

static char *
name_items (const GPtrArray *items)
{
  if (items->len <= 1)
    return items->len > 0 ? g_strdup (alea_sheet_item_get_name (items->pdata[0])) : NULL;
  return g_strdup_printf (ngettext ("%u target", "%u targets", items->len), items->len);
}

static gboolean
would_affect (AleaContext *self, const AleaRecord *record)
{
  g_autoptr (GArray) shares = list_shares (self, record);
  g_autoptr (GPtrArray) items = list_affected (shares, find_dealt (self, record));

  return items->len > 0;
}

gboolean
alea_context_is_applied (AleaContext *self, const AleaRecord *record)
{
  if (find_dealt (self, record) == NULL)
    return alea_context_recalls_applying (self, record);
  return !would_affect (self, record);
}

gboolean
alea_context_needs_correction (AleaContext *self, const AleaRecord *record)
{
  return find_dealt (self, record) != NULL && would_affect (self, record);
}

char *
alea_context_describe_receivers (AleaContext *self, const AleaRecord *record)
{
  g_autoptr (GArray) shares = list_shares (self, record);
  g_autoptr (GPtrArray) items = list_affected (shares, find_dealt (self, record));

  if (items->len == 0)
    add_items (items, shares);
  return name_items (items);
}

gboolean
alea_context_can_apply (AleaContext *self, const AleaRecord *record)
{
  g_autofree char *receivers = alea_context_describe_receivers (self, record);

  return receivers != NULL;
}

void
alea_applied_clear (AleaApplied *applied)
{
  g_clear_pointer (&applied->text, g_free);
  g_clear_pointer (&applied->saves, g_array_unref);
}

static void
give_back (AleaSheet *sheet, const Share *share)
{
  AleaCounter *temporary = alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);
  AleaHealth health;

  if (!alea_sheet_read_health (sheet, &health))
    return;
  if (temporary != NULL)
    temporary->spent -= CLAMP (share->lost_temporary, -health.temporary, MAX (temporary->spent, 0));
  alea_sheet_change_health (
      sheet, (AleaHealthChange){ ALEA_HEALTH_SET, health.gauge.left + share->lost }, NULL);
}

/* Returns the difficulty of keeping up concentration, or 0. A correction is logged as the points
 * that it moves. */
static int
deal (AleaTransaction *transaction, Share *share, gboolean is_correction)
{
  AleaHealthReport report = { 0 };

  if (is_correction)
    alea_sheet_change_health (alea_transaction_edit (transaction, share->item), share->change,
                              &report);
  else
    report = alea_transaction_change_health (transaction, share->item, share->change);
  share->lost = report.before.gauge.left - report.after.gauge.left;
  share->lost_temporary = report.before.temporary - report.after.temporary;
  return report.concentration_dc;
}

gboolean
alea_context_apply (AleaContext *self, const AleaRecord *record, AleaApplied *applied,
                    GError **error)
{
  const GArray *dealt = find_dealt (self, record);
  g_autoptr (GArray) shares = list_shares (self, record);
  g_autoptr (GPtrArray) affected = list_affected (shares, dealt);
  g_autofree char *receivers = name_items (affected);
  AleaTransaction *transaction;

  if (alea_context_is_applied (self, record))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("This roll has been applied already"));
  if (receivers == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("This roll changes nobody’s hit points"));

  applied->text = g_strdup_printf (dealt ? _ ("Corrected for %s") : _ ("Applied to %s"), receivers);
  applied->saves = g_array_new (FALSE, FALSE, sizeof (AleaDueSave));
  /* The roll alone decides who may know of it, so that revealing that reveals this. */
  transaction = alea_history_begin (self->history, NULL, FALSE);
  alea_transaction_follow_roll (transaction, record->id);
  alea_transaction_keep_dealt (transaction, alea_context_get_first_id (self, record), shares,
                               alea_context_get_item (self));

  for (guint i = dealt ? dealt->len : 0; i > 0; i--)
    if (g_ptr_array_find (affected, share_at (dealt, i - 1)->item, NULL))
      give_back (alea_transaction_edit (transaction, share_at (dealt, i - 1)->item),
                 share_at (dealt, i - 1));
  for (guint i = 0; i < shares->len; i++)
    {
      Share *share = share_at (shares, i);
      AleaDueSave save = { share->item };

      if (g_ptr_array_find (affected, share->item, NULL))
        save.difficulty =
            deal (transaction, share, find_share (dealt, share->item, share->change.kind) != NULL);
      else
        *share = *find_share (dealt, share->item, share->change.kind);
      if (save.difficulty != 0 &&
          share->change.amount > count_share (dealt, share->item, ALEA_HEALTH_DAMAGE))
        g_array_append_val (applied->saves, save);
    }

  applied->serial = alea_transaction_commit (transaction);
  return TRUE;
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
