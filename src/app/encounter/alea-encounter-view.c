#include "app/encounter/alea-encounter-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/encounter/alea-combatant-adder.h"
#include "app/encounter/alea-combatant-list.h"
#include "app/encounter/alea-encounter-actions.h"
#include "app/encounter/alea-encounter-popover.h"
#include "app/sheets/alea-effect-popover.h"
#include "app/widgets/labels.h"
#include "app/widgets/menus.h"
#include "app/widgets/widget.h"
#include "play/encounter/order.h"

struct _AleaEncounterView
{
  GtkBox parent_instance;

  GtkToggleButton *add_button;
  GtkMenuButton *title_button;
  GtkLabel *title;
  GtkLabel *round;
  GtkButton *go_button;
  GtkMenuButton *menu_button;
  GtkLabel *problem;
  AdwBin *adder_place;
  AdwBin *list_place;
  GtkWidget *selection_bar;
  GtkLabel *selection;
  GtkButton *act_button;
  GtkMenuButton *condition_button;
  GtkMenuButton *selection_button;
  GMenuModel *encounter_menu;
  GMenuModel *selection_menu;
  AleaCombatantList *list;

  AleaContext *context;
  AleaEncounters *encounters;
  AleaEncounterActions *actions;

  /* As it was last shown. */
  gboolean was_empty;
  gboolean was_running;
};

G_DEFINE_FINAL_TYPE (AleaEncounterView, alea_encounter_view, GTK_TYPE_BOX)

static void
close_adder (AleaEncounterView *self)
{
  gtk_toggle_button_set_active (self->add_button, FALSE);
}

static void
adder_dismissed_cb (AleaEncounterView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->add_button));
  close_adder (self);
}

static void
add_toggled_cb (AleaEncounterView *self)
{
  gboolean is_open = gtk_toggle_button_get_active (self->add_button);

  if (is_open && adw_bin_get_child (self->adder_place) == NULL)
    {
      GtkWidget *adder = alea_combatant_adder_new (self->context);

      g_signal_connect_swapped (adder, "dismissed", G_CALLBACK (adder_dismissed_cb), self);
      adw_bin_set_child (self->adder_place, adder);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->adder_place), is_open);
  if (is_open && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (adw_bin_get_child (self->adder_place));
}

static gboolean
awaits_initiative (const AleaEncounter *encounter)
{
  g_autoptr (GPtrArray) waiting = NULL;

  if (encounter == NULL || encounter->combatants->len == 0)
    return TRUE;
  if (encounter->round > 0 || !alea_encounter_uses_initiative (encounter))
    return FALSE;

  waiting = alea_encounter_list_rollers (encounter, TRUE);
  return waiting->len > 0 || isnan (alea_encounter_get (encounter, 0)->initiative);
}

/* One button leads through a fight: it rolls initiative, starts, and passes the turn. */
static void
show_go_button (AleaEncounterView *self, const AleaEncounter *encounter)
{
  gboolean rolls = awaits_initiative (encounter);
  const char *label = rolls                  ? _ ("Roll Initiative")
                      : encounter->round > 0 ? _ ("Next")
                                             : _ ("Start");

  if (g_strcmp0 (label, gtk_button_get_label (self->go_button)) == 0)
    return;

  gtk_button_set_label (self->go_button, label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->go_button),
                                  rolls ? "encounter.roll-initiative" : "encounter.next");
  alea_widget_set_tip (self->go_button, rolls ? _ ("Roll for the creatures (Ctrl+I)")
                                              : _ ("Start the next turn (F4)"));
}

static void
show_encounter (AleaEncounterView *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  gboolean is_running = encounter != NULL && encounter->round > 0;
  gboolean is_empty = alea_encounters_is_loaded (self->encounters) && !is_running &&
                      (encounter == NULL || alea_encounter_count_creatures (encounter) == 0);
  g_autofree char *round = is_running ? g_strdup_printf (_ ("Round %u"), encounter->round) : NULL;

  alea_label_show_brief (self->title, encounter ? encounter->name : _ ("Encounter"));
  alea_label_show_text (self->round, round);
  show_go_button (self, encounter);
  gtk_widget_set_visible (GTK_WIDGET (self->list_place),
                          encounter != NULL && encounter->combatants->len > 0);

  if (is_empty && !self->was_empty)
    gtk_toggle_button_set_active (self->add_button, TRUE);
  else if (is_running && !self->was_running)
    close_adder (self);
  self->was_empty = is_empty;
  self->was_running = is_running;
}

static void
show_problem (AleaEncounterView *self)
{
  alea_label_show_text (self->problem, alea_encounters_get_problem (self->encounters));
}

static void
show_selection (AleaEncounterView *self)
{
  guint n_targets = alea_context_get_targets (self->context)->len;
  guint n_attackers = alea_context_get_attackers (self->context)->len;
  g_autofree char *text =
      n_targets > 0
          ? g_strdup_printf (ngettext ("%u target", "%u targets", n_targets), n_targets)
          : g_strdup_printf (ngettext ("%u attacker: now select its target",
                                       "%u attackers: now select their targets", n_attackers),
                             n_attackers);

  gtk_widget_set_visible (self->selection_bar, n_targets + n_attackers > 0);
  alea_label_show_text (self->selection, text);
  gtk_button_set_label (self->act_button, n_targets > 1 ? _ ("Attack With") : _ ("Show Sheet"));
  gtk_widget_set_visible (GTK_WIDGET (self->act_button), n_targets > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->condition_button), n_targets > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->selection_button), n_targets > 0);
}

/* Returns whether anyone has still to tell theirs. */
static gboolean
ask_for_initiative (AleaEncounterView *self, const AleaCombatant *passed)
{
  const AleaCombatant *waiting =
      alea_encounter_find_waiting (alea_encounters_get_open (self->encounters), passed);

  if (waiting != NULL)
    alea_combatant_list_focus (self->list, waiting->id, ALEA_COLUMN_INITIATIVE);
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->go_button));
  return waiting != NULL;
}

static void
initiative_rolled_cb (AleaEncounterView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "layout.show-encounter", NULL);
  ask_for_initiative (self, NULL);
  close_adder (self);
}

static void
initiative_entered_cb (AleaEncounterView *self, const char *id)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);

  if (!ask_for_initiative (self, alea_encounter_find (encounter, id)) && encounter->round == 0)
    g_action_group_activate_action (G_ACTION_GROUP (self->actions), "next", NULL);
}

static void
focus_list_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaEncounterView *self = data;
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);

  gtk_widget_activate_action (GTK_WIDGET (self), "layout.show-encounter", NULL);
  if (encounter == NULL || encounter->combatants->len == 0)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  else
    alea_combatant_list_focus (
        self->list,
        (encounter->current ? encounter->current : alea_encounter_get (encounter, 0))->id,
        ALEA_COLUMN_TARGET);
}

static void
make_title_popover (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (
        button, alea_encounter_popover_new (ALEA_ENCOUNTER_VIEW (self)->encounters));
}

static void
make_condition_popover (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (
        button, alea_effect_popover_new (ALEA_ENCOUNTER_VIEW (self)->context, NULL));
}

static void
alea_encounter_view_root (GtkWidget *widget)
{
  AleaEncounterView *self = ALEA_ENCOUNTER_VIEW (widget);

  GTK_WIDGET_CLASS (alea_encounter_view_parent_class)->root (widget);
  gtk_widget_insert_action_group (GTK_WIDGET (gtk_widget_get_root (widget)), "encounter",
                                  G_ACTION_GROUP (self->actions));
}

static gboolean
alea_encounter_view_grab_focus (GtkWidget *widget)
{
  AleaEncounterView *self = ALEA_ENCOUNTER_VIEW (widget);

  return gtk_widget_grab_focus (gtk_toggle_button_get_active (self->add_button)
                                    ? adw_bin_get_child (self->adder_place)
                                    : GTK_WIDGET (self->go_button));
}

static void
watch (AleaEncounterView *self, gpointer object, const char *signal,
       void (*callback) (AleaEncounterView *self))
{
  g_signal_connect_object (object, signal, G_CALLBACK (callback), self, G_CONNECT_SWAPPED);
}

static void
alea_encounter_view_set_property (GObject *object, guint id, const GValue *value,
                                  GParamSpec *property)
{
  AleaEncounterView *self = ALEA_ENCOUNTER_VIEW (object);

  self->context = g_value_get_object (value);
  self->encounters = alea_context_get_encounters (self->context);
  self->actions = alea_encounter_actions_new (self->context, GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions),
                                   &(GActionEntry){ "focus-list", focus_list_action }, 1, self);
  self->list = ALEA_COMBATANT_LIST (alea_combatant_list_new (self->context, self->selection_menu));
  adw_bin_set_child (self->list_place, GTK_WIDGET (self->list));

  watch (self, self->encounters, "notify::encounter", show_encounter);
  watch (self, self->encounters, "notify::problem", show_problem);
  watch (self, self->context, "notify::targets", show_selection);
  watch (self, self->context, "notify::attackers", show_selection);
  watch (self, self->actions, "initiative-rolled", initiative_rolled_cb);
  g_signal_connect_object (self->list, "initiative-entered", G_CALLBACK (initiative_entered_cb),
                           self, G_CONNECT_SWAPPED);
  show_encounter (self);
  show_problem (self);
  show_selection (self);
}

static void
alea_encounter_view_finalize (GObject *object)
{
  g_clear_object (&ALEA_ENCOUNTER_VIEW (object)->actions);

  G_OBJECT_CLASS (alea_encounter_view_parent_class)->finalize (object);
}

static void
alea_encounter_view_class_init (AleaEncounterViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_encounter_view_set_property);
  G_OBJECT_CLASS (klass)->finalize = alea_encounter_view_finalize;
  widget_class->root = alea_encounter_view_root;
  widget_class->grab_focus = alea_encounter_view_grab_focus;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "import.paste",
                                       NULL);

  alea_widget_class_set_template (widget_class, "encounter/alea-encounter-view.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, add_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, title_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, title);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, round);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, go_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, menu_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, problem);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, adder_place);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, list_place);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, selection_bar);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, selection);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, act_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, condition_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, selection_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, encounter_menu);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterView, selection_menu);
  gtk_widget_class_bind_template_callback (widget_class, add_toggled_cb);
}

static void
alea_encounter_view_init (AleaEncounterView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_menu_button_set_lazy_menu (self->menu_button, self->encounter_menu);
  alea_menu_button_set_lazy_menu (self->selection_button, self->selection_menu);
  gtk_menu_button_set_create_popup_func (self->title_button, make_title_popover, self, NULL);
  gtk_menu_button_set_create_popup_func (self->condition_button, make_condition_popover, self,
                                         NULL);
}
