#include "app/encounter/alea-encounter-actions.h"

#include <glib/gi18n.h>

#include "app/encounter/alea-creature-dialog.h"
#include "app/model/arrivals.h"
#include "app/model/selection.h"
#include "app/playing/alea-faces-dialog.h"
#include "app/playing/health.h"
#include "app/playing/playing.h"
#include "app/widgets/toasts.h"
#include "play/encounter/order.h"
#include "play/encounter/roster.h"
#include "report/event-text.h"

#define MOST_TRIAL_LINES 6

struct _AleaEncounterActions
{
  GSimpleActionGroup parent_instance;

  AleaContext *context;
  AleaEncounters *encounters;
  GtkWidget *view;
};

G_DEFINE_FINAL_TYPE (AleaEncounterActions, alea_encounter_actions, G_TYPE_SIMPLE_ACTION_GROUP)

static guint rolled_signal;
static guint passing_signal;

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
refuse (AleaEncounterActions *self, const GError *error)
{
  alea_show_toast (self->view, "%s", error->message);
}

/* Changes that may throw dice */

typedef struct
{
  /* It may be tried many times while the faces of physical dice are typed. */
  gboolean (*make) (AleaEncounterActions *self, AleaEncounterChange *change, GError **error);
  void (*finish) (AleaEncounterActions *self, AleaEncounterChange *change);
  AleaEncounterActions *owner;
} Throw;

/* Says what the dice decided. */
static char *
try_throw (AleaSource *source, gpointer data, GError **error)
{
  const Throw *throw = data;
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (throw->owner->encounters);
  AleaEncounterChange trial = { change->encounter, source, change->events };
  GString *text;

  if (!throw->make (throw->owner, &trial, error))
    return NULL;

  text = g_string_new (NULL);
  for (guint i = 0; i < MIN (change->events->len, MOST_TRIAL_LINES); i++)
    {
      g_autofree char *line = alea_event_describe (change->events->pdata[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
    }
  return g_string_free (g_string_append (text, change->events->len > MOST_TRIAL_LINES ? "\n…" : ""),
                        FALSE);
}

/* Takes both. */
static void
faces_given_cb (AleaSource *faces, gpointer data)
{
  g_autofree Throw *throw = data;
  g_autoptr (AleaEncounterActions) self = throw->owner;
  g_autoptr (AleaEncounterChange) change = NULL;
  g_autoptr (GError) error = NULL;

  if (faces == NULL)
    return;

  change = alea_encounters_begin (self->encounters);
  alea_source_free (change->source);
  change->source = faces;
  if (throw->make (self, change, &error))
    throw->finish (self, change);
  else
    refuse (self, error);
}

static void
start_throw (AleaEncounterActions *self, Throw how)
{
  Throw *throw = g_memdup2 (&how, sizeof how);

  throw->owner = g_object_ref (self);
  if (!g_settings_get_boolean (alea_context_get_settings (self->context), "physical-dice") ||
      !alea_ask_for_trial_faces (self->view, try_throw, faces_given_cb, throw))
    faces_given_cb (alea_source_new_system (), throw);
}

/* Turns */

/* Those between the turn that @last had and the present one were passed over. */
static void
tell_of_downed_players (AleaEncounterActions *self, const AleaCombatant *last)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  guint n_combatants = encounter->combatants->len;

  for (guint place = last ? (alea_encounter_get_place (encounter, last) + 1) % n_combatants : 0;
       alea_encounter_get (encounter, place) != encounter->current;
       place = (place + 1) % n_combatants)
    {
      AdwToast *offer =
          alea_combatant_is_player (alea_encounter_get (encounter, place))
              ? alea_tell_of_downed (self->context, self->view,
                                     alea_encounters_get_item (self->encounters, place))
              : NULL;

      if (offer != NULL)
        g_signal_connect_object (self, "passing-turn", G_CALLBACK (alea_withdraw_toast), offer,
                                 G_CONNECT_SWAPPED);
    }
}

static gboolean
make_next (AleaEncounterActions *self, AleaEncounterChange *change, GError **error)
{
  return alea_encounter_next (change, error);
}

static void
finish_next (AleaEncounterActions *self, AleaEncounterChange *change)
{
  const AleaCombatant *current = alea_encounters_get_open (self->encounters)->current;
  g_autofree char *last = current ? g_strdup (current->id) : NULL;

  g_signal_emit (self, passing_signal, 0);
  alea_encounters_commit (self->encounters, change, _ ("Next Turn"));
  tell_of_downed_players (self,
                          alea_encounter_find (alea_encounters_get_open (self->encounters), last));
}

static void
next_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_throw (self, (Throw){ make_next, finish_next });
}

static void
apply_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;
  AleaRollItem *newest = alea_log_get_newest (alea_context_get_log (self->context));

  if (newest != NULL)
    alea_play_apply (self->context, self->view, newest);
}

static void
end_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (self->encounters);

  alea_encounter_end (change);
  alea_encounters_commit (self->encounters, change, _ ("End Fight"));
  alea_offer_to_undo_edit (self->context, self->view, _ ("The fight has ended"));
}

/* Those who still lack one, so that what was typed or moved stays; or else everyone anew. */
static GPtrArray *
list_rollers (const AleaEncounter *encounter)
{
  g_autoptr (GPtrArray) waiting = alea_encounter_list_rollers (encounter, TRUE);

  return waiting->len > 0 ? g_steal_pointer (&waiting)
                          : alea_encounter_list_rollers (encounter, FALSE);
}

static gboolean
roll_for_all (AleaEncounterActions *self, AleaEncounterChange *change, GError **error)
{
  g_autoptr (GPtrArray) rollers = list_rollers (change->encounter);

  return alea_encounter_roll_initiative (
      change, rollers,
      g_settings_get_boolean (alea_context_get_settings (self->context), "initiative-by-kind"),
      error);
}

static void
finish_for_all (AleaEncounterActions *self, AleaEncounterChange *change)
{
  if (change->events->len > 0)
    alea_encounters_commit (self->encounters, change, _ ("Roll Initiative"));
  g_signal_emit (self, rolled_signal, 0);
}

static gboolean
roll_for_selected (AleaEncounterActions *self, AleaEncounterChange *change, GError **error)
{
  g_autoptr (GPtrArray) rollers = alea_selection_list (self->context, change->encounter);

  return alea_encounter_roll_initiative (change, rollers, FALSE, error);
}

static void
finish_for_selected (AleaEncounterActions *self, AleaEncounterChange *change)
{
  if (change->events->len > 0)
    alea_encounters_commit (self->encounters, change, _ ("Roll Initiative"));
  else
    alea_show_toast (self->view, _ ("No one here has an initiative roll. Type the numbers in"));
}

static void
roll_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_throw (self, is_named (action, "roll-initiative")
                         ? (Throw){ roll_for_all, finish_for_all }
                         : (Throw){ roll_for_selected, finish_for_selected });
}

/* The selection */

static void
select_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaContext *context = ALEA_ENCOUNTER_ACTIONS (data)->context;

  if (is_named (action, "select-kind"))
    alea_selection_extend_to_kinds (context);
  else if (is_named (action, "deselect"))
    {
      alea_context_set_targets (context, NULL);
      alea_context_set_attackers (context, NULL);
    }
  else
    alea_selection_make_attackers (context);
}

static void
edit_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;

  alea_selection_make_attackers (self->context);
  gtk_widget_activate_action (self->view, "sheet.properties", NULL);
}

static void
add_another_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;
  g_autoptr (GPtrArray) selected =
      alea_selection_list (self->context, alea_encounters_get_open (self->encounters));
  g_autoptr (AleaSheet) sheet =
      alea_sheet_ref (((AleaCombatant *)selected->pdata[0])->original->sheet);
  g_autoptr (GError) error = NULL;

  if (!alea_add_creatures (self->context, sheet, 1, &error))
    refuse (self, error);
}

static void
move_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;
  gboolean is_up = is_named (action, "move-up");
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (self->encounters);
  g_autoptr (GPtrArray) selected = alea_selection_list (self->context, change->encounter);

  for (guint i = 0; i < selected->len; i++)
    {
      AleaCombatant *combatant = selected->pdata[is_up ? i : selected->len - 1 - i];
      guint place = alea_encounter_get_place (change->encounter, combatant);

      alea_encounter_move (change, combatant, is_up ? place - 1 : place + 1);
    }
  alea_encounters_commit (self->encounters, change, NULL);
}

static void
hide_action (GSimpleAction *action, GVariant *is_set, gpointer data)
{
  AleaEncounterActions *self = data;
  gboolean is_secret = is_named (action, "secret");
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (self->encounters);
  g_autoptr (GPtrArray) selected = alea_selection_list (self->context, change->encounter);

  for (guint i = 0; i < selected->len; i++)
    if (is_secret)
      alea_combatant_edit (selected->pdata[i])->is_secret = g_variant_get_boolean (is_set);
    else if (!alea_combatant_is_player (selected->pdata[i]))
      alea_combatant_edit (selected->pdata[i])->veils_rolls = g_variant_get_boolean (is_set);
  alea_encounters_commit (self->encounters, change,
                          is_secret ? _ ("Secret") : _ ("Hide Numbers From Players"));
}

static void
remove_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (self->encounters);
  g_autoptr (GPtrArray) selected = alea_selection_list (self->context, change->encounter);
  g_autofree char *text = g_strdup_printf (
      ngettext ("%u combatant removed", "%u combatants removed", selected->len), selected->len);

  alea_encounter_remove (change, selected);
  alea_encounters_commit (self->encounters, change, NULL);
  alea_offer_to_undo_edit (self->context, self->view, text);
}

/* The encounter */

static void
new_creature_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;

  alea_creature_dialog_present (self->view, self->context);
}

static void
delete_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterActions *self = data;

  alea_encounters_delete_open (self->encounters);
  alea_offer_to_undo_edit (self->context, self->view, _ ("Encounter deleted"));
}

/* What is possible */

static GSimpleAction *
enable (AleaEncounterActions *self, const char *name, gboolean is_possible)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));

  g_simple_action_set_enabled (action, is_possible);
  return action;
}

static void
update_for_selection (AleaEncounterActions *self, const AleaEncounter *encounter)
{
  g_autoptr (GPtrArray) selected = alea_selection_list (self->context, encounter);
  gboolean has_any = encounter != NULL && selected->len > 0;
  gboolean are_secret = has_any;
  gboolean are_veiled = TRUE;
  guint n_creatures = 0;

  for (guint i = 0; i < selected->len; i++)
    {
      const AleaSheet *sheet = ((const AleaCombatant *)selected->pdata[i])->sheet;

      n_creatures += sheet->is_creature != FALSE;
      are_secret &= sheet->is_secret;
      are_veiled &= !sheet->is_creature || sheet->veils_rolls;
    }

  enable (self, "act", has_any);
  enable (self, "select-kind", has_any);
  enable (self, "remove", has_any);
  enable (self, "edit", selected->len == 1);
  enable (self, "add-another", selected->len == 1 && n_creatures == 1);
  enable (self, "roll-selected", has_any && alea_encounter_uses_initiative (encounter));
  enable (self, "move-up", has_any && !alea_selection_has (self->context, 0));
  enable (self, "move-down",
          has_any && !alea_selection_has (self->context, encounter->combatants->len - 1));
  g_simple_action_set_state (enable (self, "secret", has_any), g_variant_new_boolean (are_secret));
  g_simple_action_set_state (enable (self, "veiled", n_creatures > 0),
                             g_variant_new_boolean (n_creatures > 0 && are_veiled));
}

/* Its keys do nothing while it is out of sight. */
static void
update (AleaEncounterActions *self)
{
  const AleaEncounter *encounter = alea_context_get_in_encounter (self->context)
                                       ? alea_encounters_get_open (self->encounters)
                                       : NULL;
  gboolean has_anyone = encounter != NULL && encounter->combatants->len > 0;

  enable (self, "next", has_anyone);
  enable (self, "apply", has_anyone);
  enable (self, "roll-initiative", has_anyone && alea_encounter_uses_initiative (encounter));
  enable (self, "end", has_anyone && encounter->round > 0);
  enable (self, "delete", encounter != NULL);
  update_for_selection (self, encounter);
}

static void
alea_encounter_actions_class_init (AleaEncounterActionsClass *klass)
{
  passing_signal = g_signal_new ("passing-turn", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                 NULL, NULL, NULL, G_TYPE_NONE, 0);
  rolled_signal = g_signal_new ("initiative-rolled", ALEA_TYPE_ENCOUNTER_ACTIONS, G_SIGNAL_RUN_LAST,
                                0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
alea_encounter_actions_init (AleaEncounterActions *self)
{
  static const GActionEntry entries[] = {
    { "next", next_action },
    { "apply", apply_action },
    { "end", end_action },
    { "roll-initiative", roll_action },
    { "roll-selected", roll_action },
    { "act", select_action },
    { "select-kind", select_action },
    { "deselect", select_action },
    { "edit", edit_action },
    { "add-another", add_another_action },
    { "move-up", move_action },
    { "move-down", move_action },
    { "secret", NULL, NULL, "false", hide_action },
    { "veiled", NULL, NULL, "false", hide_action },
    { "remove", remove_action },
    { "new-creature", new_creature_action },
    { "delete", delete_action },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

static void
add_setting (AleaEncounterActions *self, const char *key)
{
  g_autoptr (GAction) action =
      g_settings_create_action (alea_context_get_settings (self->context), key);

  g_action_map_add_action (G_ACTION_MAP (self), action);
}

AleaEncounterActions *
alea_encounter_actions_new (AleaContext *context, GtkWidget *view)
{
  AleaEncounterActions *self = g_object_new (ALEA_TYPE_ENCOUNTER_ACTIONS, NULL);

  self->context = context;
  self->encounters = alea_context_get_encounters (context);
  self->view = view;
  add_setting (self, "initiative-by-kind");
  add_setting (self, "roll-hit-points");

  g_signal_connect_object (self->encounters, "notify::encounter", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::targets", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}
