#include "app/encounter/alea-combatant-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/selection.h"
#include "app/sheets/alea-hit-points-field.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "engine/number.h"
#include "play/encounter/order.h"
#include "play/sheet-events.h"
#include "sheet/active.h"
#include "json/text.h"

#define MAX_NAME_LENGTH 80

/* How a combatant stands in the encounter, apart from its sheet. */
typedef enum
{
  STANDING_CURRENT = 1 << 0,
  STANDING_ATTACKER = 1 << 1,
} Standing;

struct _AleaCombatantRow
{
  GtkBox parent_instance;

  GtkBox *line;
  GtkCheckButton *check;
  GtkEditable *initiative;
  GtkLabel *name;
  GtkWidget *lock;
  GtkWidget *shield;
  GtkLabel *defense;
  AdwBin *health;
  GtkWidget *hit_points;
  GtkLabel *remarks;

  AleaContext *context;
  AleaEncounters *encounters;

  /* What it shows. */
  char *id;
  AleaSheetItem *item;
  AleaSheet *sheet;
  Standing standing;
  char *initiative_text;
  gboolean is_target;
};

G_DEFINE_FINAL_TYPE (AleaCombatantRow, alea_combatant_row, GTK_TYPE_BOX)

static guint entered_signal;

const char *
alea_combatant_row_get_id (AleaCombatantRow *self)
{
  return self->id;
}

static void
add_remark (GString *remarks, const char *text)
{
  g_string_append_printf (remarks, "%s%s", remarks->len > 0 ? " · " : "", text);
}

static void
add_conditions (GString *remarks, const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (!toggle->is_on || !alea_toggle_is_effect (toggle))
        continue;

      add_remark (remarks, toggle->name);
      if (toggle->amount.max != NULL)
        g_string_append_printf (remarks, " %d", toggle->amount.chosen);
      if (toggle->rounds_left > 0)
        g_string_append_printf (g_string_append_c (remarks, ' '),
                                ngettext ("(%d round)", "(%d rounds)", (gulong)toggle->rounds_left),
                                toggle->rounds_left);
    }
}

static void
show_defense (AleaCombatantRow *self)
{
  g_autoptr (GError) error = NULL;
  double defense = (double)NAN;
  g_autofree char *text = !alea_sheet_compute_defense (self->sheet, &defense, &error)
                              ? g_strdup ("?")
                          : isnan (defense) ? NULL
                                            : alea_format_total (defense);

  alea_label_show_text (self->defense, text);
  gtk_widget_set_visible (self->shield, text != NULL);
  alea_widget_set_tip (self->defense, error ? error->message : _ ("Defense"));
  alea_widget_set_label (self->defense, _ ("Defense of %s: %s"), self->sheet->name,
                         text ? text : "");
}

static void
show_sheet (AleaCombatantRow *self, const AleaCombatant *combatant)
{
  const AleaSheet *sheet = self->sheet;
  gboolean is_down = alea_combatant_is_down (combatant);
  gboolean is_current = (self->standing & STANDING_CURRENT) != 0;
  g_autofree char *name = alea_shorten (sheet->name, MAX_NAME_LENGTH);
  g_autoptr (GString) remarks = g_string_new (NULL);

  if (self->standing & STANDING_ATTACKER)
    add_remark (remarks, _ ("Attacker"));
  add_conditions (remarks, sheet);
  alea_label_show_brief (self->remarks, remarks->str);
  alea_label_show_brief (self->name, name);
  gtk_widget_set_visible (self->lock, sheet->is_secret);
  alea_widget_set_css_class (self, "down", is_down);
  alea_widget_set_css_class (self, "current", is_current);
  show_defense (self);

  /* What the eye takes from marks and dimming. */
  if (is_current)
    add_remark (remarks, _ ("Current turn"));
  if (is_down)
    add_remark (remarks, _ ("Down"));
  if (sheet->is_secret)
    add_remark (remarks, _ ("Secret"));
  alea_widget_set_label (self->check, _ ("Target %s"), name);
  alea_widget_set_label (self->initiative, _ ("Initiative of %s"), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->check), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  remarks->str, -1);
  g_string_prepend (g_string_prepend (remarks, remarks->len > 0 ? "\n" : ""), name);
  alea_widget_set_tip (self->name, remarks->str);
}

static void
show_initiative (AleaCombatantRow *self, const AleaCombatant *combatant, gboolean is_another)
{
  g_autofree char *text =
      isnan (combatant->initiative) ? g_strdup ("") : alea_format_total (combatant->initiative);

  /* What is being typed stays. */
  if (!is_another && g_str_equal (text, self->initiative_text))
    return;

  alea_replace_text (&self->initiative_text, text);
  gtk_editable_set_text (self->initiative, text);
  gtk_editable_set_width_chars (self->initiative, MAX (2, (int)strlen (text)));
  alea_editable_set_invalid (self->initiative, FALSE);
}

void
alea_combatant_row_show (AleaCombatantRow *self, guint place)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  const AleaCombatant *combatant = alea_encounter_get (encounter, place);
  AleaSheetItem *item = alea_encounters_get_item (self->encounters, place);
  gboolean is_another = g_strcmp0 (self->id, combatant->id) != 0;
  Standing standing =
      (combatant == encounter->current ? STANDING_CURRENT : 0) |
      (g_ptr_array_find (alea_context_get_attackers (self->context), item, NULL) ? STANDING_ATTACKER
                                                                                 : 0);

  alea_replace_text (&self->id, combatant->id);
  if (self->item != item || self->sheet != combatant->sheet || self->standing != standing)
    {
      g_set_object (&self->item, item);
      g_clear_pointer (&self->sheet, alea_sheet_unref);
      self->sheet = alea_sheet_ref (combatant->sheet);
      self->standing = standing;
      show_sheet (self, combatant);
      alea_hit_points_field_set_item (ALEA_HIT_POINTS_FIELD (self->hit_points), item);
    }
  show_initiative (self, combatant, is_another);
  gtk_widget_set_visible (GTK_WIDGET (self->initiative),
                          alea_encounter_uses_initiative (encounter));

  self->is_target = alea_selection_has (self->context, place);
  gtk_check_button_set_active (self->check, self->is_target);
  alea_widget_set_css_class (self, "target", self->is_target);
  alea_widget_set_css_class (self, "shown", item == alea_context_get_item (self->context));
  alea_widget_set_css_class (self, "first", place == 0);
  alea_widget_set_css_class (self, "last", place + 1 == encounter->combatants->len);
}

static void
toggled_cb (AleaCombatantRow *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  const AleaCombatant *combatant = encounter ? alea_encounter_find (encounter, self->id) : NULL;
  guint place;

  if (combatant == NULL || gtk_check_button_get_active (self->check) == self->is_target)
    return;

  place = alea_encounter_get_place (encounter, combatant);
  self->is_target = !self->is_target;
  alea_selection_set_range (self->context, place, place, self->is_target, TRUE);
}

static gboolean
enter_initiative (AleaCombatantRow *self)
{
  const char *text = gtk_editable_get_text (self->initiative);
  g_autoptr (AleaEncounterChange) change = NULL;
  g_autoptr (GError) error = NULL;
  AleaCombatant *combatant;

  if (g_str_equal (text, self->initiative_text))
    return TRUE;

  change = alea_encounters_begin (self->encounters);
  if ((combatant = alea_encounter_find (change->encounter, self->id)) == NULL)
    return FALSE;
  if (!alea_encounter_enter_initiative (change, combatant, text, &error))
    {
      alea_editable_set_invalid (self->initiative, TRUE);
      alea_show_toast (GTK_WIDGET (self), "%s", error->message);
      return FALSE;
    }

  show_initiative (self, combatant, TRUE);
  alea_encounters_commit (self->encounters, change, NULL);
  return TRUE;
}

static void
activate_cb (AleaCombatantRow *self)
{
  if (enter_initiative (self))
    g_signal_emit (self, entered_signal, 0, self->id);
  else
    gtk_editable_select_region (self->initiative, 0, -1);
}

static void
leave_cb (AleaCombatantRow *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || enter_initiative (self))
    return;

  gtk_editable_set_text (self->initiative, self->initiative_text);
  alea_editable_set_invalid (self->initiative, FALSE);
}

AleaCombatantColumn
alea_combatant_row_get_focus (AleaCombatantRow *self)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->line));

  return focus == GTK_WIDGET (self->initiative) ? ALEA_COLUMN_INITIATIVE
         : focus == GTK_WIDGET (self->health)   ? ALEA_COLUMN_HIT_POINTS
                                                : ALEA_COLUMN_TARGET;
}

void
alea_combatant_row_focus (AleaCombatantRow *self, AleaCombatantColumn column)
{
  GtkWidget *field =
      column == ALEA_COLUMN_INITIATIVE ? GTK_WIDGET (self->initiative) : self->hit_points;

  if (column == ALEA_COLUMN_TARGET || !gtk_widget_get_visible (field) ||
      !gtk_widget_grab_focus (field))
    gtk_widget_grab_focus (GTK_WIDGET (self->check));
}

static void
alea_combatant_row_finalize (GObject *object)
{
  AleaCombatantRow *self = ALEA_COMBATANT_ROW (object);

  g_free (self->id);
  g_clear_object (&self->item);
  g_clear_pointer (&self->sheet, alea_sheet_unref);
  g_free (self->initiative_text);

  G_OBJECT_CLASS (alea_combatant_row_parent_class)->finalize (object);
}

static void
alea_combatant_row_class_init (AleaCombatantRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_combatant_row_finalize;
  entered_signal = g_signal_new ("initiative-entered", ALEA_TYPE_COMBATANT_ROW, G_SIGNAL_RUN_LAST,
                                 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  alea_widget_class_set_template (widget_class, "encounter/alea-combatant-row.ui");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, line);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, check);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, initiative);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, name);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, lock);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, shield);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, defense);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, health);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantRow, remarks);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, leave_cb);
}

static void
alea_combatant_row_init (AleaCombatantRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_editable_select_on_click (self->initiative);
  alea_widget_set_tip (self->initiative, _ ("Initiative"));
  /* So that Ctrl+Z undoes the change, and not only its typing. */
  gtk_editable_set_enable_undo (self->initiative, FALSE);
}

GtkWidget *
alea_combatant_row_new (AleaContext *context)
{
  AleaCombatantRow *self = g_object_new (ALEA_TYPE_COMBATANT_ROW, NULL);

  self->context = context;
  self->encounters = alea_context_get_encounters (context);
  self->hit_points = alea_hit_points_field_new (context);
  adw_bin_set_child (self->health, self->hit_points);
  return GTK_WIDGET (self);
}
