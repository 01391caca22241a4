#include "app/model/alea-context.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/feeds.h"
#include "app/model/properties.h"
#include "sheet/counters.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

struct _AleaContext
{
  GObject parent_instance;

  AleaLog *log;
  AleaLibrary *library;
  GSettings *settings;
  AleaHistory *history;

  /* The AleaPlan that are being rolled, and the ids of the records that a plan has replaced. */
  GPtrArray *rolling;
  GHashTable *superseded;

  AleaFormula *typed;
  int advantage;
  double target;
  guint target_kinds;
  guint times;
  char *aimed;
  char *bonus;
  gboolean is_secret;
  gboolean is_in_encounter;
  GPtrArray *targets;
  GPtrArray *attackers;
};

G_DEFINE_FINAL_TYPE (AleaContext, alea_context, G_TYPE_OBJECT)

enum
{
  PROP_TYPED = 1,
  PROP_ADVANTAGE,
  PROP_TARGET,
  PROP_TARGET_KINDS,
  PROP_TIMES,
  PROP_AIMED,
  PROP_BONUS,
  PROP_SECRET,
  PROP_IN_ENCOUNTER,
  PROP_TARGETS,
  PROP_ATTACKERS,
  N_PROPS,
};

static guint stepped_signal;

AleaLog *
alea_context_get_log (AleaContext *self)
{
  return self->log;
}

AleaLibrary *
alea_context_get_library (AleaContext *self)
{
  return self->library;
}

GSettings *
alea_context_get_settings (AleaContext *self)
{
  return self->settings;
}

AleaSheetItem *
alea_context_find (AleaContext *self, const char *id)
{
  return alea_library_find (self->library, id);
}

AleaSheetItem *
alea_context_get_item (AleaContext *self)
{
  return alea_library_get_current (self->library);
}

const AleaSheet *
alea_context_get_sheet (AleaContext *self)
{
  return alea_context_get_item (self) ? alea_sheet_item_get_sheet (alea_context_get_item (self))
                                      : NULL;
}

const char *
alea_context_get_sheet_id (AleaContext *self)
{
  return alea_context_get_item (self) ? alea_sheet_item_get_id (alea_context_get_item (self))
                                      : NULL;
}

AleaScope *
alea_context_get_scope (AleaContext *self)
{
  return alea_library_get_scope (self->library);
}

AleaFormula *
alea_context_get_typed (AleaContext *self)
{
  return self->typed;
}

int
alea_context_get_advantage (AleaContext *self)
{
  return self->advantage;
}

double
alea_context_get_target (AleaContext *self)
{
  return self->target;
}

guint
alea_context_get_target_kinds (AleaContext *self)
{
  return self->target_kinds;
}

static void
set_target_kinds (AleaContext *self, guint kinds)
{
  if (self->target_kinds == kinds)
    return;

  self->target_kinds = kinds;
  g_object_notify (G_OBJECT (self), "target-kinds");
}

static gboolean
target_judges (AleaContext *self, const AleaAction *action)
{
  return !isnan (self->target) && (self->target_kinds & 1U << action->kind) != 0 &&
         alea_action_takes_shared_target (action);
}

guint
alea_context_get_times (AleaContext *self)
{
  return self->times;
}

const char *
alea_context_get_bonus (AleaContext *self)
{
  return self->bonus;
}

gboolean
alea_context_get_secret (AleaContext *self)
{
  return self->is_secret;
}

gboolean
alea_context_get_in_encounter (AleaContext *self)
{
  return self->is_in_encounter;
}

GPtrArray *
alea_context_get_targets (AleaContext *self)
{
  return self->targets;
}

GPtrArray *
alea_context_get_attackers (AleaContext *self)
{
  return self->attackers;
}

static void
set_items (AleaContext *self, GPtrArray **list, const GPtrArray *items, const char *property)
{
  guint n_items = items ? items->len : 0;
  g_autoptr (GPtrArray) earlier = NULL;

  if (n_items == (*list)->len &&
      (n_items == 0 || memcmp (items->pdata, (*list)->pdata, n_items * sizeof (gpointer)) == 0))
    return;

  earlier = *list;
  *list = g_ptr_array_new_full (n_items, g_object_unref);
  for (guint i = 0; i < n_items; i++)
    g_ptr_array_add (*list, g_object_ref (items->pdata[i]));
  g_object_notify (G_OBJECT (self), property);
}

void
alea_context_set_targets (AleaContext *self, const GPtrArray *items)
{
  set_items (self, &self->targets, items, "targets");
}

void
alea_context_set_attackers (AleaContext *self, const GPtrArray *items)
{
  set_items (self, &self->attackers, items, "attackers");
}

static void
withdrawn_cb (AleaContext *self, AleaSheetItem *item)
{
  if (g_ptr_array_remove (self->targets, item))
    g_object_notify (G_OBJECT (self), "targets");
  if (g_ptr_array_remove (self->attackers, item))
    g_object_notify (G_OBJECT (self), "attackers");
}

AleaTransaction *
alea_context_begin (AleaContext *self, const char *title)
{
  return alea_history_begin (self->history, title, self->is_secret);
}

AleaHistory *
alea_context_get_history (AleaContext *self)
{
  return self->history;
}

guint
alea_context_peek (AleaContext *self, gboolean forward)
{
  return alea_history_peek (self->history, alea_context_get_item (self), self->is_in_encounter,
                            forward);
}

char *
alea_context_step (AleaContext *self, gboolean forward)
{
  return alea_history_step (self->history, alea_context_get_item (self), self->is_in_encounter,
                            forward);
}

static void
stepped_cb (gpointer self)
{
  g_signal_emit (self, stepped_signal, 0);
}

const AleaAction *
alea_context_get_aimed (AleaContext *self)
{
  const AleaSheet *sheet = alea_context_get_sheet (self);

  return sheet && self->aimed ? alea_find_by_name (sheet->actions, self->aimed) : NULL;
}

void
alea_context_aim (AleaContext *self, const char *name)
{
  if (g_strcmp0 (name, self->aimed) == 0)
    return;

  alea_replace_text (&self->aimed, name);
  g_object_notify (G_OBJECT (self), "aimed");
}

/* As it will be once the rolls under way have paid, so that quick clicks spend nothing twice. */
static AleaSheet *
foresee_sheet (AleaContext *self, AleaSheetItem *item)
{
  AleaSheet *sheet = alea_sheet_ref (alea_sheet_item_get_sheet (item));

  for (guint i = 0; i < self->rolling->len; i++)
    {
      const AleaPlan *plan = self->rolling->pdata[i];

      if (g_strcmp0 (plan->sheet_id, alea_sheet_item_get_id (item)) == 0 && plan->bill != NULL &&
          !alea_bill_is_empty (plan->bill))
        alea_sheet_pay (sheet = alea_sheet_make_writable (sheet), plan->bill);
    }
  return sheet;
}

AleaChoices
alea_context_choose (AleaContext *self, AleaSheetItem *item, const AleaAction *action,
                     const char *variant, int more_advantage)
{
  g_autoptr (AleaSheet) sheet = foresee_sheet (self, item);
  gboolean is_current = item == alea_context_get_item (self);
  AleaAdvantageRange range = alea_action_get_advantage_range (action, sheet);

  return (AleaChoices){
    .advantage = CLAMP (more_advantage + (is_current ? self->advantage : 0), range.min, range.max),
    .target = is_current && target_judges (self, action) ? self->target : (double)NAN,
    .variant = g_strdup (variant),
    .toggles = alea_sheet_list_active_toggles (sheet),
  };
}

AleaPlan *
alea_context_plan (AleaContext *self, const AleaRequest *request, GError **error)
{
  AleaSheetItem *item = alea_library_find (self->library, request->sheet_id);
  g_autoptr (AleaSheet) sheet = item ? foresee_sheet (self, item) : NULL;
  g_autoptr (AleaScope) scope =
      request->formula ? NULL
                       : alea_sheet_new_scope (sheet, alea_library_get_aliases (self->library));
  AleaRequest whole = *request;

  whole.is_private |= self->is_secret;
  return alea_plan_new (&whole, sheet, scope, error);
}

/* @record may be NULL. Switching off a toggle that was for one roll is no step to undo. */
static void
pay (AleaContext *self, const AleaPlan *plan, const AleaBill *bill, const AleaRecord *record)
{
  AleaSheetItem *item = bill != NULL && !alea_bill_is_empty (bill)
                            ? alea_library_find (self->library, plan->sheet_id)
                            : NULL;
  AleaTransaction *transaction;

  if (item == NULL)
    return;
  if (!alea_bill_spends (bill))
    {
      alea_sheet_pay (alea_sheet_item_begin_choice (item), bill);
      alea_sheet_item_end_change (item);
      return;
    }

  transaction = alea_history_begin (self->history, NULL, record == NULL && plan->is_private);
  if (record != NULL)
    alea_transaction_follow_roll (transaction, record->id, FALSE);
  alea_sheet_pay (alea_transaction_edit (transaction, item), bill);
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
      g_autoptr (AleaBill) bill = alea_plan_settle (plan, alea_roll_item_get_record (item));

      pay (self, plan, bill, alea_roll_item_get_record (item));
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

  action = step ? alea_find_by_name (alea_context_get_sheet (self)->actions, step->action) : NULL;
  if (action != NULL && target_judges (self, action) &&
      alea_sheet_find_target_input (alea_context_get_sheet (self)) == NULL)
    set_target_kinds (self, 1U << action->kind);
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
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The roll was cancelled"));
  else if (plan->steps->len == 0)
    {
      pay (self, plan, plan->bill, NULL);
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

void
alea_context_close (AleaContext *self)
{
  while (self->rolling->len > 0)
    g_main_context_iteration (NULL, TRUE);

  alea_log_close (self->log);
  alea_library_close (self->library);
}

static void
alea_context_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  AleaContext *self = ALEA_CONTEXT (object);

  if (id == PROP_TYPED)
    g_value_set_pointer (value, self->typed);
  else if (id == PROP_ADVANTAGE)
    g_value_set_int (value, self->advantage);
  else if (id == PROP_TARGET)
    g_value_set_double (value, self->target);
  else if (id == PROP_TARGET_KINDS)
    g_value_set_uint (value, self->target_kinds);
  else if (id == PROP_AIMED)
    g_value_set_string (value, self->aimed);
  else if (id == PROP_BONUS)
    g_value_set_string (value, self->bonus);
  else if (id == PROP_SECRET || id == PROP_IN_ENCOUNTER)
    g_value_set_boolean (value, id == PROP_SECRET ? self->is_secret : self->is_in_encounter);
  else if (id == PROP_TARGETS || id == PROP_ATTACKERS)
    g_value_set_boxed (value, id == PROP_TARGETS ? self->targets : self->attackers);
  else
    g_value_set_uint (value, self->times);
}

static void
alea_context_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaContext *self = ALEA_CONTEXT (object);
  AleaContext before = *self;

  if (id == PROP_TYPED)
    {
      self->typed =
          g_value_get_pointer (value) ? alea_formula_ref (g_value_get_pointer (value)) : NULL;
      alea_formula_unref (before.typed);
    }
  else if (id == PROP_ADVANTAGE)
    self->advantage = g_value_get_int (value);
  else if (id == PROP_TARGET)
    {
      self->target = g_value_get_double (value);
      set_target_kinds (self, ALEA_ALL_KINDS);
    }
  else if (id == PROP_BONUS && g_strcmp0 (self->bonus, g_value_get_string (value)) != 0)
    {
      alea_replace_text (&self->bonus, g_value_get_string (value));
      g_object_notify_by_pspec (object, property);
      return;
    }
  else if (id == PROP_SECRET)
    self->is_secret = g_value_get_boolean (value);
  else if (id == PROP_IN_ENCOUNTER)
    self->is_in_encounter = g_value_get_boolean (value);
  else if (id == PROP_TIMES)
    self->times = g_value_get_uint (value);

  if (self->typed != before.typed || self->advantage != before.advantage ||
      self->times != before.times || self->is_secret != before.is_secret ||
      self->is_in_encounter != before.is_in_encounter ||
      (self->target != before.target && !(isnan (self->target) && isnan (before.target))))
    g_object_notify_by_pspec (object, property);
}

static void
alea_context_finalize (GObject *object)
{
  AleaContext *self = ALEA_CONTEXT (object);

  g_ptr_array_unref (self->rolling);
  g_hash_table_unref (self->superseded);
  alea_history_free (self->history);
  g_ptr_array_unref (self->targets);
  g_ptr_array_unref (self->attackers);
  g_object_unref (self->log);
  g_object_unref (self->library);
  g_object_unref (self->settings);
  alea_formula_unref (self->typed);
  g_free (self->aimed);
  g_free (self->bonus);
  G_OBJECT_CLASS (alea_context_parent_class)->finalize (object);
}

static void
alea_context_class_init (AleaContextClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec *properties[N_PROPS] = {
    [PROP_TYPED] = g_param_spec_pointer ("typed", NULL, NULL, ALEA_PARAM_STATE),
    [PROP_ADVANTAGE] =
        g_param_spec_int ("advantage", NULL, NULL, G_MININT8, G_MAXINT8, 0, ALEA_PARAM_STATE),
    /* NaN lies in no range. */
    [PROP_TARGET] = g_param_spec_double ("target", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0,
                                         ALEA_PARAM_STATE | G_PARAM_LAX_VALIDATION),
    [PROP_TARGET_KINDS] = g_param_spec_uint ("target-kinds", NULL, NULL, 0, ALEA_ALL_KINDS,
                                             ALEA_ALL_KINDS, ALEA_PARAM_DERIVED),
    [PROP_TIMES] = g_param_spec_uint ("times", NULL, NULL, 0, ALEA_MAX_TIMES, 1, ALEA_PARAM_STATE),
    [PROP_AIMED] = g_param_spec_string ("aimed", NULL, NULL, NULL, ALEA_PARAM_DERIVED),
    [PROP_BONUS] = g_param_spec_string ("bonus", NULL, NULL, NULL, ALEA_PARAM_STATE),
    [PROP_SECRET] = g_param_spec_boolean ("secret", NULL, NULL, FALSE, ALEA_PARAM_STATE),
    [PROP_IN_ENCOUNTER] =
        g_param_spec_boolean ("in-encounter", NULL, NULL, FALSE, ALEA_PARAM_STATE),
    [PROP_TARGETS] =
        g_param_spec_boxed ("targets", NULL, NULL, G_TYPE_PTR_ARRAY, ALEA_PARAM_DERIVED),
    [PROP_ATTACKERS] =
        g_param_spec_boxed ("attackers", NULL, NULL, G_TYPE_PTR_ARRAY, ALEA_PARAM_DERIVED),
  };

  object_class->get_property = alea_context_get_property;
  object_class->set_property = alea_context_set_property;
  object_class->finalize = alea_context_finalize;
  for (guint id = PROP_TYPED; id < N_PROPS; id++)
    g_object_class_install_property (object_class, id, properties[id]);
  stepped_signal = g_signal_new ("stepped", ALEA_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
alea_context_init (AleaContext *self)
{
  self->target = (double)NAN;
  self->target_kinds = ALEA_ALL_KINDS;
  self->times = 1;
  self->targets = g_ptr_array_new_with_free_func (g_object_unref);
  self->attackers = g_ptr_array_new_with_free_func (g_object_unref);
  self->rolling = g_ptr_array_new ();
  self->superseded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* One character's advantage and target must not carry over to the next. */
static void
current_changed_cb (AleaContext *self)
{
  const AleaSheet *sheet = alea_context_get_sheet (self);
  const char *first = NULL;

  g_object_set (self, "advantage", 0, "target", (double)NAN, "times", 1, "bonus", NULL, NULL);
  for (guint i = 0; sheet != NULL && i < sheet->actions->len && first == NULL; i++)
    if (alea_sheet_get_thrower_of (sheet, sheet->actions->pdata[i]) != NULL)
      first = alea_name_of (sheet->actions->pdata[i]);
  alea_context_aim (self, first);
}

/* A formula has a chart of its totals, which tells more once one of them has been rolled. */
static void
rolled_cb (AleaContext *self, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const AleaStep *step = alea_record_get_step (record);
  gboolean is_current = g_strcmp0 (record->sheet_id, alea_context_get_sheet_id (self)) == 0;

  alea_context_aim (self, is_current && alea_step_throws_own_dice (step) ? step->action : NULL);
}

AleaContext *
alea_context_new (GSettings *settings)
{
  AleaContext *self = g_object_new (ALEA_TYPE_CONTEXT, NULL);

  self->settings = g_object_ref (settings);
  self->log = alea_log_new ();
  self->library = alea_library_new (settings);
  self->history = alea_history_new (self->log, stepped_cb, self);
  g_settings_bind (settings, "secret", self, "secret", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "show-encounter", self, "in-encounter", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (self->library, "withdrawn", G_CALLBACK (withdrawn_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->library, "notify::current", G_CALLBACK (current_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->log, "rolled", G_CALLBACK (rolled_cb), self, G_CONNECT_SWAPPED);
  return self;
}

void
alea_class_install_context (gpointer klass, GObjectSetPropertyFunc set_property)
{
  G_OBJECT_CLASS (klass)->set_property = set_property;
  g_object_class_install_property (klass, 1,
                                   g_param_spec_object ("context", NULL, NULL, ALEA_TYPE_CONTEXT,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}
