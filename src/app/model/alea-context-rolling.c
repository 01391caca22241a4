/* The context's way from a request to a record, and to its payment. */

#include "app/model/alea-context-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/answers.h"
#include "app/model/feeds.h"
#include "engine/notation/scope.h"
#include "play/bonus.h"
#include "sheet/counters.h"
#include "sheet/sheet-json.h"

static gboolean
target_judges (AleaContext *self, const AleaAction *lead)
{
  return !isnan (self->target) && (self->target_kinds & 1U << lead->kind) != 0 &&
         alea_action_takes_shared_target (lead);
}

/* The plan itself is the first of those who pay for it. */
static guint
count_payers (const AleaPlan *plan)
{
  return 1 + (plan->allies ? plan->allies->len : 0);
}

static const AleaPlan *
get_payer (const AleaPlan *plan, guint index)
{
  return index == 0 ? plan : plan->allies->pdata[index - 1];
}

/* As it will be once the rolls under way have paid, so that quick clicks spend nothing twice. */
static AleaSheet *
foresee_sheet (AleaContext *self, AleaSheetItem *item)
{
  AleaSheet *sheet = alea_sheet_ref (alea_sheet_item_get_sheet (item));

  for (guint i = 0; i < self->rolling->len; i++)
    for (guint p = 0; p < count_payers (self->rolling->pdata[i]); p++)
      {
        const AleaPlan *plan = get_payer (self->rolling->pdata[i], p);

        if (g_strcmp0 (plan->sheet_id, alea_sheet_item_get_id (item)) == 0 && plan->bill != NULL &&
            !alea_bill_is_empty (plan->bill))
          alea_sheet_pay (sheet = alea_sheet_make_writable (sheet), plan->bill);
      }
  return sheet;
}

gboolean
alea_context_check_bonus (AleaContext *self, GError **error)
{
  return self->bonus == NULL || alea_context_get_sheet (self) == NULL ||
         alea_check_bonus (self->bonus, alea_context_get_sheet (self),
                           alea_context_get_scope (self), error);
}

AleaChoices
alea_context_choose (AleaContext *self, AleaSheetItem *item, const AleaAction *action,
                     const char *variant, int more_advantage)
{
  g_autoptr (AleaSheet) sheet = foresee_sheet (self, item);
  gboolean is_current = item == alea_context_get_item (self);
  const AleaAction *lead = alea_sheet_get_lead_of (sheet, action);
  AleaAdvantageRange range = alea_action_get_advantage_range (lead, sheet);

  return (AleaChoices){
    .advantage = CLAMP (more_advantage + (is_current ? self->advantage : 0), range.min, range.max),
    .target = is_current && target_judges (self, lead) ? self->target : (double)NAN,
    .variant = g_strdup (variant),
    .toggles = alea_sheet_list_active_toggles (sheet),
    .bonus = is_current && alea_context_check_bonus (self, NULL) ? g_strdup (self->bonus) : NULL,
  };
}

static void
party_clear (gpointer party)
{
  alea_sheet_unref ((AleaSheet *)((AleaParty *)party)->sheet);
}

static GArray *
new_parties (void)
{
  GArray *parties = g_array_new (FALSE, FALSE, sizeof (AleaParty));

  g_array_set_clear_func (parties, party_clear);
  return parties;
}

static void
add_party (AleaContext *self, GArray *parties, AleaSheetItem *item)
{
  if (item != NULL)
    g_array_append_vals (
        parties, &(AleaParty){ alea_sheet_item_get_id (item), NULL, foresee_sheet (self, item) },
        1);
}

GArray *
alea_context_list_allies (AleaContext *self, AleaSheetItem *item, const AleaAction *action)
{
  GArray *allies = new_parties ();
  guint n_attackers = g_ptr_array_find (self->attackers, item, NULL) ? self->attackers->len : 0;

  for (guint i = 0; i < n_attackers; i++)
    if (self->attackers->pdata[i] != item &&
        alea_find_by_name (alea_sheet_item_get_sheet (self->attackers->pdata[i])->actions,
                           action->name) != NULL)
      add_party (self, allies, self->attackers->pdata[i]);
  return allies;
}

/* Those who took part in @record, as far as they are still there. */
static void
recall_parties (AleaContext *self, const AleaRecord *record, GArray *targets, GArray *allies)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < record->targets->len; i++)
    add_party (self, targets,
               alea_context_find (self, ((const AleaTarget *)record->targets->pdata[i])->id));
  for (guint i = 0; i < record->outcomes->len; i++)
    {
      char *id = alea_record_get_outcome (record, i)->step->sheet_id;

      if (id != NULL && g_strcmp0 (id, record->sheet_id) != 0 && g_hash_table_add (seen, id))
        add_party (self, allies, alea_context_find (self, id));
    }
}

AleaPlan *
alea_context_plan (AleaContext *self, const AleaRequest *request, GError **error)
{
  AleaSheetItem *item = alea_library_find (self->library, request->sheet_id);
  g_autoptr (AleaSheet) sheet = item ? foresee_sheet (self, item) : NULL;
  g_autoptr (AleaScope) scope =
      request->formula ? NULL
                       : alea_sheet_new_scope (sheet, alea_library_get_aliases (self->library));
  gboolean is_again = request->earlier != NULL && request->amendment == ALEA_AMEND_AGAIN;
  g_autoptr (GArray) targets = new_parties ();
  g_autoptr (GArray) allies = new_parties ();
  AleaRequest whole = *request;

  for (guint i = 0; request->action != NULL && request->earlier == NULL && i < self->targets->len;
       i++)
    add_party (self, targets, self->targets->pdata[i]);
  if (is_again)
    recall_parties (self, request->earlier, targets, allies);

  if (whole.n_targets == 0 && (whole.n_targets = targets->len) > 0)
    whole.targets = &g_array_index (targets, AleaParty, 0);
  if (whole.n_allies == 0 && (whole.n_allies = allies->len) > 0)
    whole.allies = &g_array_index (allies, AleaParty, 0);
  if (scope != NULL)
    alea_scope_remember_answers (scope, alea_context_get_answers (self));
  whole.is_private |= self->is_secret;
  return alea_plan_new (&whole, sheet, scope, error);
}

AleaPlan *
alea_context_foresee (AleaContext *self, const AleaAction *action)
{
  AleaSheetItem *item = alea_context_get_item (self);
  g_autoptr (GArray) allies = alea_context_list_allies (self, item, action);
  g_auto (AleaChoices) choices = { 0 };
  g_autoptr (AleaPlan) plan = NULL;

  if (action->count == NULL && action->count_per_level == NULL &&
      action->steps->len + allies->len + self->targets->len == 0)
    return NULL;

  choices = alea_context_choose (self, item, action, NULL, 0);
  plan = alea_context_plan (self,
                            &(AleaRequest){ .sheet_id = alea_sheet_item_get_id (item),
                                            .action = action,
                                            .choices = &choices,
                                            .times = 1,
                                            .is_free = TRUE,
                                            .allies = (gconstpointer)allies->data,
                                            .n_allies = allies->len },
                            NULL);
  return plan != NULL && plan->steps->len > 0 &&
                 (plan->steps->len > 1 || ((const AleaStep *)plan->steps->pdata[0])->aims != NULL)
             ? g_steal_pointer (&plan)
             : NULL;
}

/* @record may be NULL. Switching off a toggle that was for one roll is no step to undo. */
static void
pay (AleaContext *self, const AleaPlan *plan, const AleaRecord *record)
{
  AleaTransaction *transaction =
      alea_history_begin (self->history, NULL, record == NULL && plan->is_private);

  if (record != NULL)
    alea_transaction_follow_roll (transaction, record->id);

  for (guint i = 0; i < count_payers (plan); i++)
    {
      const AleaPlan *payer = get_payer (plan, i);
      g_autoptr (AleaBill) bill =
          record ? alea_plan_settle (payer, record) : alea_bill_copy (payer->bill);
      AleaSheetItem *item =
          alea_bill_is_empty (bill) ? NULL : alea_context_find (self, payer->sheet_id);

      if (item != NULL && (alea_bill_spends (bill) || bill->started->len > 0))
        alea_sheet_pay (alea_transaction_edit (transaction, item), bill);
      else if (item != NULL)
        {
          alea_sheet_pay (alea_sheet_item_begin_choice (item), bill);
          alea_sheet_item_end_change (item);
        }
    }
  alea_transaction_commit (transaction);
}

static void
logged_cb (GObject *log, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  AleaContext *self = g_task_get_source_object (task);
  AleaPlan *plan = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (AleaRollItem) item = alea_log_roll_finish (ALEA_LOG (log), result, &error);

  g_ptr_array_remove (self->rolling, plan);
  if (item != NULL)
    {
      pay (self, plan, alea_roll_item_get_record (item));
      g_task_return_pointer (task, g_steal_pointer (&item), g_object_unref);
      return;
    }

  if (plan->tapes != NULL)
    g_hash_table_remove (self->superseded, plan->earlier->id);
  g_task_return_error (task, error);
}

/* Only a click on one of the current sheet's buttons uses the target and the times. */
static void
use_choices (AleaContext *self, const AleaPlan *plan)
{
  const AleaStep *step = plan->steps->len > 0 ? plan->steps->pdata[0] : NULL;
  const AleaAction *action;

  if (plan->bill == NULL || plan->earlier != NULL || plan->sheet_id == NULL ||
      g_strcmp0 (plan->sheet_id, alea_context_get_sheet_id (self)) != 0)
    return;

  action = step && step->action
               ? alea_find_by_name (alea_context_get_sheet (self)->actions, step->action)
               : NULL;
  if (action != NULL && target_judges (self, action) &&
      alea_sheet_find_target_input (alea_context_get_sheet (self)) == NULL)
    alea_context_set_target_kinds (self, 1U << action->kind);
  g_object_set (self, "times", 1, "bonus", NULL, NULL);
}

void
alea_context_roll_async (AleaContext *self, AleaPlan *plan, AleaSource *faces,
                         GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  g_autoptr (AleaSource) source = faces;

  g_task_set_task_data (task, alea_plan_ref (plan), (GDestroyNotify)alea_plan_unref);
  use_choices (self, plan);

  if (plan->tapes != NULL && !g_hash_table_add (self->superseded, g_strdup (plan->earlier->id)))
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The roll was canceled"));
  else if (plan->steps->len == 0)
    {
      pay (self, plan, NULL);
      g_task_return_pointer (task, NULL, NULL);
    }
  else
    {
      /* Even a roll that costs nothing may change a counter by its outcome. */
      if (plan->sheet_id != NULL)
        g_ptr_array_add (self->rolling, plan);
      alea_log_roll_async (self->log, plan, g_steal_pointer (&source), logged_cb,
                           g_object_ref (task));
    }
}

AleaRollItem *
alea_context_roll_finish (AleaContext *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
