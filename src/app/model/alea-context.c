#include "app/model/alea-context-private.h"

#include <math.h>

#include "app/model/properties.h"
#include "json/text.h"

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

AleaEncounters *
alea_context_get_encounters (AleaContext *self)
{
  return self->encounters;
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

void
alea_context_set_target_kinds (AleaContext *self, guint kinds)
{
  if (self->target_kinds == kinds)
    return;

  self->target_kinds = kinds;
  g_object_notify (G_OBJECT (self), "target-kinds");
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
stepped_cb (gpointer data, const char *applied_id)
{
  AleaContext *self = data;

  if (applied_id != NULL)
    alea_context_note_applying (self, applied_id,
                                alea_history_find_dealt (self->history, applied_id) != NULL);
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

void
alea_context_close (AleaContext *self)
{
  while (self->rolling->len > 0)
    g_main_context_iteration (NULL, TRUE);

  alea_encounters_close (self->encounters);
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
      alea_context_set_target_kinds (self, ALEA_ALL_KINDS);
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
  g_hash_table_unref (self->first_ids);
  alea_history_free (self->history);
  g_object_unref (self->encounters);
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
  self->first_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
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
  gboolean is_many = record->series != NULL || record->targets->len > 0;

  alea_context_aim (self, is_current && (is_many || alea_step_throws_own_dice (step))
                              ? alea_record_get_action (record)
                              : NULL);
}

const char *
alea_context_get_first_id (AleaContext *self, const AleaRecord *record)
{
  if (!record->supersedes)
    return record->id;

  if (!g_hash_table_contains (self->first_ids, record->id))
    {
      const char *first = g_hash_table_lookup (self->first_ids, record->amends);

      g_hash_table_insert (self->first_ids, g_strdup (record->id),
                           g_strdup (first ? first : record->amends));
    }
  return g_hash_table_lookup (self->first_ids, record->id);
}

static void
added_cb (AleaContext *self, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const char *first_id = alea_context_get_first_id (self, record);

  if (record->supersedes && alea_context_recalls_applying (self, record))
    alea_context_note_applying (self, first_id, TRUE);
}

AleaContext *
alea_context_new (GSettings *settings)
{
  AleaContext *self = g_object_new (ALEA_TYPE_CONTEXT, NULL);

  self->settings = g_object_ref (settings);
  self->log = alea_log_new ();
  self->library = alea_library_new (settings);
  self->history = alea_history_new (self->log, stepped_cb, self);
  self->encounters = alea_encounters_new (self);
  g_settings_bind (settings, "secret", self, "secret", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "show-encounter", self, "in-encounter", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (self->library, "withdrawn", G_CALLBACK (withdrawn_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->library, "notify::current", G_CALLBACK (current_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->log, "added", G_CALLBACK (added_cb), self, G_CONNECT_SWAPPED);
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
