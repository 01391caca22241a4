#include "app/model/history.h"

#include "play/sheet-events.h"
#include "report/event-text.h"
#include "report/veil.h"
#include "sheet/sheet-json.h"

#define MAX_TRANSACTIONS 100

struct AleaHistory
{
  AleaLog *log;
  AleaHistoryFunc changed;
  gpointer owner;
  /* Each AleaTransaction that is done, and each that is undone; the nearest first. */
  GQueue sides[2];
  /* The one whose sheets are changing, or NULL. */
  const AleaTransaction *under_way;
};

struct AleaTransaction
{
  AleaHistory *history;
  guint serial;
  char *title;
  gboolean is_secret;
  char *roll_id;
  /* Of one that applies a roll: the id of that as it was first rolled, and what it dealt. */
  char *applied_id;
  GArray *dealt;
  /* The sheet in front of the user at the time, from which it can be undone too; may be NULL. */
  AleaSheetItem *witness;

  /* Each AleaSheetItem, and until the commit the AleaSheet that it will have. */
  GPtrArray *items;
  GPtrArray *drafts;
  /* By item, the damage that found no hit points to take. */
  GHashTable *overkill;
  GPtrArray *events;

  AleaStepFunc step;
  gpointer data;
  GDestroyNotify free_data;
};

static void
transaction_free (gpointer data)
{
  g_autofree AleaTransaction *transaction = data;

  g_free (transaction->title);
  g_free (transaction->roll_id);
  g_free (transaction->applied_id);
  g_clear_pointer (&transaction->dealt, g_array_unref);
  g_clear_object (&transaction->witness);
  g_ptr_array_unref (transaction->items);
  g_ptr_array_unref (transaction->drafts);
  g_hash_table_unref (transaction->overkill);
  g_ptr_array_unref (transaction->events);
  if (transaction->free_data != NULL)
    transaction->free_data (transaction->data);
}

AleaHistory *
alea_history_new (AleaLog *log, AleaHistoryFunc changed, gpointer owner)
{
  AleaHistory *history = g_new0 (AleaHistory, 1);

  history->log = log;
  history->changed = changed;
  history->owner = owner;
  return history;
}

void
alea_history_free (AleaHistory *history)
{
  g_queue_clear_full (&history->sides[FALSE], transaction_free);
  g_queue_clear_full (&history->sides[TRUE], transaction_free);
  g_free (history);
}

AleaTransaction *
alea_history_begin (AleaHistory *history, const char *title, gboolean is_secret)
{
  AleaTransaction transaction = {
    .history = history,
    .title = g_strdup (title),
    .is_secret = is_secret,
    .items = g_ptr_array_new_with_free_func (g_object_unref),
    .drafts = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_sheet_unref),
    .overkill = g_hash_table_new (NULL, NULL),
    .events = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_event_unref),
  };

  return g_memdup2 (&transaction, sizeof transaction);
}

AleaSheet *
alea_transaction_edit (AleaTransaction *transaction, AleaSheetItem *item)
{
  guint index = transaction->items->len;

  if (!g_ptr_array_find (transaction->items, item, &index))
    {
      g_ptr_array_add (transaction->items, g_object_ref (item));
      g_ptr_array_add (transaction->drafts, alea_sheet_fork (alea_sheet_item_get_sheet (item)));
    }
  return transaction->drafts->pdata[index];
}

AleaHealthReport
alea_transaction_change_health (AleaTransaction *transaction, AleaSheetItem *item,
                                AleaHealthChange change)
{
  AleaHealthReport report = { 0 };

  if (alea_sheet_change_health (alea_transaction_edit (transaction, item), change, &report) &&
      change.kind == ALEA_HEALTH_DAMAGE)
    {
      int lost = report.before.gauge.left - report.after.gauge.left + report.before.temporary -
                 report.after.temporary;

      g_hash_table_insert (transaction->overkill, item, GINT_TO_POINTER (change.amount - lost));
    }
  return report;
}

void
alea_transaction_replace (AleaTransaction *transaction, AleaSheetItem *item, const AleaSheet *sheet)
{
  g_return_if_fail (!g_ptr_array_find (transaction->items, item, NULL));

  g_ptr_array_add (transaction->items, g_object_ref (item));
  g_ptr_array_add (transaction->drafts, alea_sheet_ref (sheet));
}

void
alea_transaction_add_event (AleaTransaction *transaction, AleaEvent *event)
{
  g_ptr_array_add (transaction->events, event);
}

void
alea_transaction_follow_roll (AleaTransaction *transaction, const char *id)
{
  g_free (transaction->roll_id);
  transaction->roll_id = g_strdup (id);
}

void
alea_transaction_keep_dealt (AleaTransaction *transaction, const char *id, GArray *dealt,
                             AleaSheetItem *witness)
{
  transaction->applied_id = g_strdup (id);
  transaction->dealt = g_array_ref (dealt);
  g_set_object (&transaction->witness, witness);
}

void
alea_transaction_set_step_func (AleaTransaction *transaction, AleaStepFunc step, gpointer data,
                                GDestroyNotify free_data)
{
  transaction->step = step;
  transaction->data = data;
  transaction->free_data = free_data;
}

void
alea_transaction_abandon (AleaTransaction *transaction)
{
  transaction_free (transaction);
}

static gboolean
are_equal (const AleaSheet *a, const AleaSheet *b)
{
  g_autoptr (JsonNode) left = alea_sheet_to_node (a);
  g_autoptr (JsonNode) right = alea_sheet_to_node (b);

  return json_node_equal (left, right);
}

/* A sheet that came to no change has no step to undo. */
static void
list_changes (AleaTransaction *transaction)
{
  for (guint i = 0; i < transaction->items->len;)
    {
      AleaSheetItem *item = transaction->items->pdata[i];
      const AleaSheet *before = alea_sheet_item_get_sheet (item);
      const AleaSheet *after = transaction->drafts->pdata[i];
      guint n_events = transaction->events->len;

      alea_sheet_add_events (before, after, alea_sheet_item_get_id (item),
                             GPOINTER_TO_INT (g_hash_table_lookup (transaction->overkill, item)),
                             transaction->events);
      if (transaction->events->len > n_events || !are_equal (before, after))
        {
          i++;
          continue;
        }
      g_ptr_array_remove_index (transaction->items, i);
      g_ptr_array_remove_index (transaction->drafts, i);
    }
}

static void
log_events (const AleaTransaction *transaction, gboolean is_redone)
{
  for (guint i = 0; i < transaction->events->len; i++)
    {
      g_autoptr (AleaEvent) event = alea_event_copy (transaction->events->pdata[i]);

      /* What is redone happens anew. */
      if (is_redone)
        {
          g_free (event->id);
          g_date_time_unref (event->time);
          event->id = g_uuid_string_random ();
          event->time = g_date_time_new_now_local ();
        }
      event->is_secret |= transaction->is_secret && event->kind != ALEA_EVENT_ROUND &&
                          event->kind != ALEA_EVENT_TURN;
      if (event->roll_id == NULL)
        event->roll_id = g_strdup (transaction->roll_id);
      alea_log_add_event (transaction->history->log, event);
    }
}

guint
alea_transaction_commit (AleaTransaction *transaction)
{
  AleaHistory *history = transaction->history;
  g_autoptr (GPtrArray) items = g_ptr_array_ref (transaction->items);
  guint serial = alea_undo_make_serial ();

  list_changes (transaction);
  if (items->len == 0 && transaction->events->len == 0 && transaction->step == NULL &&
      transaction->dealt == NULL)
    {
      transaction_free (transaction);
      return 0;
    }

  transaction->serial = serial;
  for (guint i = 0; i < items->len; i++)
    alea_sheet_item_add_step (items->pdata[i], g_ptr_array_steal_index (transaction->drafts, 0),
                              serial);
  g_queue_push_head (&history->sides[FALSE], transaction);
  if (history->sides[FALSE].length > MAX_TRANSACTIONS)
    transaction_free (g_queue_pop_tail (&history->sides[FALSE]));
  g_queue_clear_full (&history->sides[TRUE], transaction_free);

  history->under_way = transaction;
  for (guint i = 0; i < items->len; i++)
    alea_sheet_item_end_change (items->pdata[i]);
  history->under_way = NULL;
  history->changed (history->owner, transaction->applied_id);
  /* Last, as any other work for the log would send them ahead of the next frame. */
  log_events (transaction, FALSE);
  return serial;
}

gboolean
alea_history_is_changing_secretly (AleaHistory *history, const char **roll_id)
{
  const AleaTransaction *transaction = history->under_way;

  *roll_id = transaction ? transaction->roll_id : NULL;
  return transaction != NULL &&
         (transaction->is_secret || alea_log_is_private (history->log, *roll_id));
}

const GArray *
alea_history_find_dealt (AleaHistory *history, const char *id)
{
  for (const GList *link = history->sides[FALSE].head; link != NULL; link = link->next)
    if (g_strcmp0 (((const AleaTransaction *)link->data)->applied_id, id) == 0)
      return ((const AleaTransaction *)link->data)->dealt;
  return NULL;
}

/* Undoing and redoing */

/* A transaction, or else an edit of one item. The serial is 0 if there is neither. */
typedef struct
{
  guint serial;
  AleaSheetItem *item;
  AleaTransaction *transaction;
} Step;

static Step
find_step_of_item (AleaHistory *history, AleaSheetItem *item, gboolean forward)
{
  Step step = { item ? alea_undo_peek (alea_sheet_item_get_undo (item), forward) : 0, item };

  for (GList *link = history->sides[forward].head; link != NULL; link = link->next)
    if (((AleaTransaction *)link->data)->serial == step.serial)
      step.transaction = link->data;
  return step;
}

static Step
find_step_with_func (AleaHistory *history, gboolean forward)
{
  for (GList *link = history->sides[forward].head; link != NULL; link = link->next)
    if (((AleaTransaction *)link->data)->step != NULL)
      return (Step){ ((AleaTransaction *)link->data)->serial, NULL, link->data };
  return (Step){ 0 };
}

static Step
choose_nearer (Step a, Step b, gboolean forward)
{
  return b.serial != 0 && (a.serial == 0 || (forward ? b.serial < a.serial : b.serial > a.serial))
             ? b
             : a;
}

/* Whatever lies between a transaction and the present, on any of its sheets, goes first. */
static Step
find_step (AleaHistory *history, AleaSheetItem *item, gboolean is_whole, gboolean forward)
{
  Step step = find_step_of_item (history, item, forward);

  for (GList *link = history->sides[forward].head; link != NULL; link = link->next)
    {
      AleaTransaction *transaction = link->data;

      if (is_whole || (transaction->dealt != NULL && transaction->witness == item))
        step = choose_nearer (step, (Step){ transaction->serial, NULL, transaction }, forward);
    }

  for (const AleaTransaction *seen = NULL; step.transaction != NULL && step.transaction != seen;)
    {
      seen = step.transaction;
      if (seen->step != NULL)
        step = choose_nearer (step, find_step_with_func (history, forward), forward);
      for (guint i = 0; i < seen->items->len; i++)
        {
          /* An edit since it was undone has made another future. */
          if (forward &&
              !alea_undo_has (alea_sheet_item_get_undo (seen->items->pdata[i]), seen->serial, TRUE))
            return (Step){ 0 };
          step = choose_nearer (step, find_step_of_item (history, seen->items->pdata[i], forward),
                                forward);
        }
    }
  return step;
}

guint
alea_history_peek (AleaHistory *history, AleaSheetItem *item, gboolean is_whole, gboolean forward)
{
  return find_step (history, item, is_whole, forward != FALSE).serial;
}

/* It may reach the table. */
static char *
describe (const AleaTransaction *transaction)
{
  g_autoptr (AleaEvent) told = NULL;
  g_autoptr (AleaEvent) event = NULL;

  if (transaction->title != NULL || transaction->events->len == 0 ||
      (told = alea_event_for_table (transaction->events->pdata[0])) == NULL)
    return g_strdup (transaction->title);

  event = alea_event_copy (told);
  event->has_left = event->is_down = FALSE;
  return alea_event_describe (event);
}

static void
log_undoing (const AleaTransaction *transaction, const char *title)
{
  g_autoptr (AleaEvent) event = alea_event_new (ALEA_EVENT_UNDO, NULL, title, 0);

  event->roll_id = g_strdup (transaction->roll_id);
  event->is_secret = transaction->is_secret;
  for (guint i = 0; i < transaction->events->len; i++)
    {
      const AleaEvent *undone = transaction->events->pdata[i];

      event->is_secret |= undone->is_secret;
      event->is_veiled |= undone->is_veiled;
    }
  if (transaction->events->len > 0)
    alea_log_add_event (transaction->history->log, event);
}

char *
alea_history_step (AleaHistory *history, AleaSheetItem *item, gboolean is_whole, gboolean forward)
{
  Step step = find_step (history, item, is_whole, forward != FALSE);
  AleaTransaction *transaction = step.transaction;
  char *title;

  if (transaction == NULL)
    {
      if (step.serial != 0)
        alea_sheet_item_step (step.item, forward);
      return NULL;
    }

  title = describe (transaction);
  g_queue_remove (&history->sides[forward != FALSE], transaction);
  g_queue_push_head (&history->sides[!forward], transaction);
  if (transaction->step != NULL)
    transaction->step (transaction->data, forward);
  history->under_way = transaction;
  /* A sheet that another program has replaced has no past. */
  for (guint i = 0; i < transaction->items->len; i++)
    if (find_step_of_item (history, transaction->items->pdata[i], forward != FALSE).serial ==
        step.serial)
      alea_sheet_item_step (transaction->items->pdata[i], forward);
  history->under_way = NULL;

  if (forward)
    log_events (transaction, TRUE);
  else
    log_undoing (transaction, title);
  history->changed (history->owner, transaction->applied_id);
  return title;
}
