#include "app/model/alea-encounters.h"

#include <glib/gi18n.h>

#include "app/model/alea-context.h"
#include "app/model/encounter-files.h"
#include "app/model/encounter-state.h"
#include "app/model/properties.h"
#include "play/encounter/encounter-json.h"
#include "play/encounter/roster.h"
#include "json/text.h"

/* Long enough for the frame that shows a change to be due, which then goes first. */
#define SAVE_DELAY_MILLISECONDS 20

struct _AleaEncounters
{
  GObject parent_instance;

  AleaContext *context;
  AleaLibrary *library;
  /* NULL once closed. */
  AleaEncounterFiles *files;

  /* NULL while none is open. */
  AleaEncounterState *state;
  /* An AleaSheetItem for each combatant, in their order. */
  GPtrArray *items;
  gboolean is_loaded;

  guint notifying;
  guint saving;
  guint relinking;
  char *read_fault;
  char *write_fault;
};

G_DEFINE_FINAL_TYPE (AleaEncounters, alea_encounters, G_TYPE_OBJECT)

enum
{
  PROP_ENCOUNTER = 1,
  PROP_PROBLEM,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

const AleaEncounter *
alea_encounters_get_open (AleaEncounters *self)
{
  return self->state ? self->state->encounter : NULL;
}

const char *
alea_encounters_get_id (AleaEncounters *self)
{
  return self->state ? self->state->id : NULL;
}

gboolean
alea_encounters_is_loaded (AleaEncounters *self)
{
  return self->is_loaded;
}

const char *
alea_encounters_get_problem (AleaEncounters *self)
{
  return self->write_fault ? self->write_fault : self->read_fault;
}

gboolean
alea_encounters_has_unsaved (AleaEncounters *self)
{
  return self->write_fault != NULL;
}

AleaSheetItem *
alea_encounters_get_item (AleaEncounters *self, guint place)
{
  g_return_val_if_fail (place < self->items->len, NULL);

  return self->items->pdata[place];
}

static void
set_fault (AleaEncounters *self, char **fault, const char *message)
{
  if (g_strcmp0 (*fault, message) == 0)
    return;

  alea_replace_text (fault, message);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEM]);
}

/* Telling and saving */

static void
notify (gpointer data)
{
  g_clear_handle_id (&ALEA_ENCOUNTERS (data)->notifying, g_source_remove);
  g_object_notify_by_pspec (data, properties[PROP_ENCOUNTER]);
}

static gboolean
notify_cb (gpointer self)
{
  notify (self);
  return G_SOURCE_REMOVE;
}

/* Damage to many is told of once, before the next frame. */
static void
notify_soon (AleaEncounters *self)
{
  if (self->notifying == 0 && self->files != NULL)
    self->notifying = g_idle_add_full (G_PRIORITY_HIGH_IDLE, notify_cb, self, NULL);
}

/* Does nothing unless a save is due. */
static void
save_now (gpointer data)
{
  AleaEncounters *self = data;

  if (self->saving != 0 && self->state != NULL)
    alea_encounter_files_save (self->files, self->state->id,
                               alea_encounter_to_json (self->state->encounter));
  g_clear_handle_id (&self->saving, g_source_remove);
}

static gboolean
save_cb (gpointer self)
{
  save_now (self);
  return G_SOURCE_REMOVE;
}

static void
save_soon (AleaEncounters *self)
{
  if (self->saving == 0 && self->files != NULL)
    self->saving =
        g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, SAVE_DELAY_MILLISECONDS, save_cb, self, NULL);
}

static void
sheet_changed_cb (AleaEncounters *self, GParamSpec *property, AleaSheetItem *item)
{
  const char *roll_id;
  gboolean is_secret =
      alea_history_is_changing_secretly (alea_context_get_history (self->context), &roll_id);
  guint place;

  if (!g_ptr_array_find (self->items, item, &place))
    return;

  alea_combatant_follow_change (alea_encounter_get (self->state->encounter, place),
                                alea_sheet_item_get_sheet (item), is_secret, roll_id);
  notify_soon (self);
  save_soon (self);
}

static void
privacy_changed_cb (AleaEncounters *self, AleaRollItem *roll)
{
  const AleaRecord *record = alea_roll_item_get_record (roll);

  for (guint i = 0; !alea_roll_item_get_private (roll) && i < self->items->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (self->state->encounter, i);

      if (combatant->secret_roll == NULL ||
          !(g_str_equal (combatant->secret_roll, record->id) ||
            (record->supersedes && g_strcmp0 (combatant->secret_roll, record->amends) == 0)))
        continue;
      combatant->keeps_looks = FALSE;
      notify_soon (self);
      save_soon (self);
    }
}

/* Items */

/* Makes @state, which may be NULL, the open one, with its sheets as its items have them. */
static void
link_items (AleaEncounters *self, AleaEncounterState *state)
{
  g_autoptr (AleaEncounterState) last G_GNUC_UNUSED = self->state;
  g_autoptr (GPtrArray) earlier = self->items;
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; state != NULL && i < state->encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (state->encounter, i);
      AleaSheetItem *item = alea_encounter_state_ensure_item (state, self->library, combatant);

      alea_combatant_set_sheet (combatant, alea_sheet_item_get_sheet (item));
      g_ptr_array_add (items, g_object_ref (item));
    }
  self->state = alea_encounter_state_ref (state);
  self->items = items;

  for (guint i = 0; i < earlier->len; i++)
    if (!g_ptr_array_find (items, earlier->pdata[i], NULL))
      {
        g_signal_handlers_disconnect_by_data (earlier->pdata[i], self);
        alea_library_withdraw (self->library, earlier->pdata[i]);
      }
  for (guint i = 0; state != NULL && i < items->len; i++)
    if (!g_ptr_array_find (earlier, items->pdata[i], NULL))
      {
        g_signal_connect_object (items->pdata[i], "notify::sheet", G_CALLBACK (sheet_changed_cb),
                                 self, G_CONNECT_SWAPPED);
        if (g_hash_table_contains (state->own_items, alea_encounter_get (state->encounter, i)->id))
          alea_library_lend (self->library, items->pdata[i]);
      }
}

static void
relink_cb (gpointer data)
{
  AleaEncounters *self = data;

  self->relinking = 0;
  link_items (self, self->state);
  notify (self);
}

/* A player whose sheet is deleted plays on with a copy, until it comes back. */
static void
library_changed_cb (AleaEncounters *self)
{
  for (guint i = 0; i < self->items->len && self->relinking == 0 && self->files != NULL; i++)
    {
      const char *character = alea_encounter_get (self->state->encounter, i)->character;
      AleaSheetItem *item = alea_library_find (self->library, character);

      if (character != NULL &&
          (item ? item != self->items->pdata[i]
                : !alea_library_is_lent (self->library, self->items->pdata[i])))
        self->relinking = g_idle_add_once (relink_cb, self);
    }
}

/* Turns */

static AleaSheetItem *
get_current_item (AleaEncounters *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self);

  return encounter != NULL && encounter->current != NULL
             ? self->items->pdata[alea_encounter_get_place (encounter, encounter->current)]
             : NULL;
}

static void
show_current (AleaEncounters *self)
{
  if (alea_context_get_in_encounter (self->context) && get_current_item (self) != NULL)
    alea_library_set_current (self->library, get_current_item (self));
}

/* Out of sight, nobody may stay a target. */
static void
shown_cb (AleaEncounters *self)
{
  if (!alea_context_get_in_encounter (self->context))
    {
      alea_context_set_targets (self->context, NULL);
      alea_context_set_attackers (self->context, NULL);
      alea_library_return (self->library);
    }
  show_current (self);
}

/* A pack keeps its target from one of its turns to the next. */
static void
pass_turn (AleaEncounters *self, const AleaCombatant *last)
{
  const GPtrArray *targets = alea_context_get_targets (self->context);
  const AleaCombatant *current = self->state ? self->state->encounter->current : NULL;
  gboolean keeps_target = last != NULL && current != NULL && !alea_combatant_is_player (last) &&
                          !alea_combatant_is_player (current) && targets->len == 1 &&
                          !alea_sheet_item_get_sheet (targets->pdata[0])->is_creature;

  if (!keeps_target)
    alea_context_set_targets (self->context, NULL);
  alea_context_set_attackers (self->context, NULL);
  show_current (self);
}

/* Steps */

static void
enter (AleaEncounters *self, AleaEncounterState *state)
{
  g_autoptr (AleaEncounterState) last = alea_encounter_state_ref (self->state);
  const char *id = state ? state->id : NULL;
  gboolean is_another = g_strcmp0 (id, alea_encounters_get_id (self)) != 0;
  AleaSheetItem *acting = get_current_item (self);

  if (is_another)
    save_now (self);
  link_items (self, state);
  if (is_another)
    {
      alea_encounter_files_follow (self->files, id);
      g_settings_set_string (alea_context_get_settings (self->context), "current-encounter",
                             id && g_utf8_validate (id, -1, NULL) ? id : "");
    }
  if (acting != get_current_item (self))
    pass_turn (self, last ? last->encounter->current : NULL);
  set_fault (self, &self->read_fault, NULL);
  notify_soon (self);
}

typedef struct
{
  AleaEncounters *owner;
  /* Before and after. Either may be NULL. */
  AleaEncounterState *states[2];
  /* Whether leaving that state deletes its file. */
  gboolean deletes[2];
} Step;

static void
step_free (gpointer data)
{
  g_autofree Step *step = data;

  alea_encounter_state_unref (step->states[FALSE]);
  alea_encounter_state_unref (step->states[TRUE]);
}

static void
take_step (gpointer data, gboolean forward)
{
  const Step *step = data;
  AleaEncounters *self = step->owner;

  enter (self, step->states[forward != FALSE]);
  if (step->deletes[!forward])
    alea_encounter_files_save (self->files, step->states[!forward]->id, NULL);
  save_soon (self);
}

/* Takes @transaction and the step's later state. */
static void
commit_step (AleaEncounters *self, AleaTransaction *transaction, Step step)
{
  step.owner = self;
  step.states[FALSE] = alea_encounter_state_ref (self->state);
  take_step (&step, TRUE);
  alea_transaction_set_step_func (transaction, take_step, g_memdup2 (&step, sizeof step),
                                  step_free);
  alea_transaction_commit (transaction);
  notify (self);
}

AleaEncounterChange *
alea_encounters_begin (AleaEncounters *self)
{
  return alea_encounter_change_new (self->state ? alea_encounter_copy (self->state->encounter)
                                                : alea_encounter_new (_ ("Encounter")),
                                    alea_source_new_system ());
}

void
alea_encounters_commit (AleaEncounters *self, AleaEncounterChange *change, const char *title)
{
  AleaTransaction *transaction = alea_context_begin (self->context, title);
  AleaEncounterState *state =
      alea_encounter_state_new (alea_encounters_get_id (self), g_steal_pointer (&change->encounter),
                                self->state ? self->state->own_items : NULL);

  for (guint i = 0; i < state->encounter->combatants->len; i++)
    {
      const AleaCombatant *combatant = alea_encounter_get (state->encounter, i);
      AleaSheetItem *item = alea_encounter_state_ensure_item (state, self->library, combatant);

      if (combatant->sheet != alea_sheet_item_get_sheet (item))
        alea_transaction_replace (transaction, item, combatant->sheet);
    }
  for (guint i = 0; i < change->events->len; i++)
    alea_transaction_add_event (transaction, alea_event_ref (change->events->pdata[i]));
  commit_step (self, transaction,
               (Step){ .states[TRUE] = state, .deletes[TRUE] = self->state == NULL });
}

/* Takes @encounter. @id is NULL for a new one. */
static void
switch_to (AleaEncounters *self, const char *id, AleaEncounter *encounter, const char *title,
           gboolean deletes_open)
{
  AleaEncounterState *state = alea_encounter_state_new (id, encounter, NULL);

  state->is_stopgap = deletes_open;
  if (self->state != NULL && g_strcmp0 (id, self->state->id) != 0)
    {
      alea_encounter_carry_party (encounter, self->state->encounter);
      deletes_open |= self->state->is_stopgap;
    }
  commit_step (self, alea_context_begin (self->context, title),
               (Step){ .states[TRUE] = state, .deletes = { deletes_open, id == NULL } });
}

void
alea_encounters_open_new (AleaEncounters *self, const char *name)
{
  switch_to (self, NULL, alea_encounter_new (name), _ ("New Encounter"), FALSE);
}

void
alea_encounters_delete_open (AleaEncounters *self)
{
  g_return_if_fail (self->state != NULL);

  switch_to (self, NULL, alea_encounter_new (_ ("Encounter")), _ ("Delete Encounter"), TRUE);
}

/* Files */

void
alea_encounters_open (AleaEncounters *self, const char *id)
{
  if (g_strcmp0 (id, alea_encounters_get_id (self)) != 0)
    alea_encounter_files_open (self->files, id);
}

static void
opened_cb (gpointer owner, const char *id, AleaEncounter *encounter, const GError *error,
           gboolean is_news)
{
  AleaEncounters *self = owner;
  gboolean is_first = !self->is_loaded;
  g_autoptr (AleaEncounterState) state = NULL;

  self->is_loaded = TRUE;
  if (encounter == NULL)
    set_fault (self, &self->read_fault, error->message);
  else if (is_first && self->state == NULL)
    enter (self, state = alea_encounter_state_new (id, encounter, NULL));
  else
    switch_to (self, id, encounter, is_news ? _ ("Reload Encounter") : _ ("Open Encounter"), FALSE);
  notify_soon (self);
}

static void
written_cb (gpointer owner, const GError *error)
{
  AleaEncounters *self = owner;
  g_autofree char *message =
      error ? g_strdup_printf (_ ("Changes are not being saved. %s"), error->message) : NULL;

  set_fault (self, &self->write_fault, message);
}

void
alea_encounters_list_async (AleaEncounters *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);

  save_now (self);
  alea_encounter_files_list (self->files, task);
}

GPtrArray *
alea_encounters_list_finish (AleaEncounters *self, GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

/* Its players' sheets and its games are the library's. */
static void
library_loaded_cb (AleaEncounters *self)
{
  g_autofree char *id =
      g_settings_get_string (alea_context_get_settings (self->context), "current-encounter");

  if (id[0] != '\0' && self->files != NULL)
    {
      alea_encounter_files_open (self->files, id);
      return;
    }
  self->is_loaded = TRUE;
  notify (self);
}

void
alea_encounters_close (AleaEncounters *self)
{
  save_now (self);
  g_clear_handle_id (&self->notifying, g_source_remove);
  g_clear_handle_id (&self->relinking, g_source_remove);
  g_clear_pointer (&self->files, alea_encounter_files_free);
}

static void
alea_encounters_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  AleaEncounters *self = ALEA_ENCOUNTERS (object);

  if (id == PROP_ENCOUNTER)
    g_value_set_pointer (value, (gpointer)alea_encounters_get_open (self));
  else
    g_value_set_string (value, alea_encounters_get_problem (self));
}

static void
alea_encounters_finalize (GObject *object)
{
  AleaEncounters *self = ALEA_ENCOUNTERS (object);

  alea_encounters_close (self);
  alea_encounter_state_unref (self->state);
  g_ptr_array_unref (self->items);
  g_free (self->read_fault);
  g_free (self->write_fault);

  G_OBJECT_CLASS (alea_encounters_parent_class)->finalize (object);
}

static void
alea_encounters_class_init (AleaEncountersClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = alea_encounters_get_property;
  object_class->finalize = alea_encounters_finalize;

  properties[PROP_ENCOUNTER] = g_param_spec_pointer ("encounter", NULL, NULL, ALEA_PARAM_DERIVED);
  properties[PROP_PROBLEM] = g_param_spec_string ("problem", NULL, NULL, NULL, ALEA_PARAM_DERIVED);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
alea_encounters_init (AleaEncounters *self)
{
  static const AleaEncounterListener listener = { opened_cb, written_cb };

  self->files = alea_encounter_files_new (&listener, self);
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
}

AleaEncounters *
alea_encounters_new (AleaContext *context)
{
  AleaEncounters *self = g_object_new (ALEA_TYPE_ENCOUNTERS, NULL);

  self->context = context;
  self->library = alea_context_get_library (context);
  g_signal_connect_object (self->library, "notify::loaded", G_CALLBACK (library_loaded_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->library, "notify::problems", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_log (context), "privacy-changed",
                           G_CALLBACK (privacy_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (shown_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}
