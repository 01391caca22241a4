#include "app/sheets/alea-effect-chip.h"

#include <glib/gi18n.h>

#include "app/model/switching.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "play/sheet-events.h"
#include "report/preview.h"
#include "sheet/active.h"
#include "sheet/counters.h"
#include "json/text.h"

#define MAX_NAME_LENGTH 32

struct _AleaEffectChip
{
  GtkBox parent_instance;

  GtkToggleButton *button;
  GtkLabel *title;
  GtkLabel *state;
  GtkMenuButton *more;

  AleaContext *context;
  AleaSheetItem *item;
  char *name;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (AleaEffectChip, alea_effect_chip, GTK_TYPE_BOX)

void
alea_tell_of_lost_concentration (GtkWidget *widget, GStrv names)
{
  if (names != NULL && names[0] != NULL)
    alea_show_toast (widget, _ ("Concentration is lost, and %s ends"), names[0]);
  g_strfreev (names);
}

static void
toggled_cb (AleaEffectChip *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  /* An effect that ends takes its chip away. */
  g_autoptr (AleaEffectChip) held = g_object_ref (self);

  if (!held->is_showing)
    alea_tell_of_lost_concentration (
        window, alea_context_switch_toggle (self->context, self->item, self->name,
                                            gtk_toggle_button_get_active (self->button)));
}

/* What it does, and what it says of itself. */
static char *
describe (const AleaSheet *sheet, const AleaOption *toggle, AleaScope *scope, gboolean *is_sound)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *effect = alea_preview_toggle (sheet, scope, toggle, &error);
  const char *lines[] = { effect ? effect : error->message, toggle->note,
                          toggle->needs_concentration ? _ ("Needs concentration") : NULL };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] != NULL && lines[i][0] != '\0')
      g_string_append (g_string_append (text, text->len > 0 ? "\n" : ""), lines[i]);
  *is_sound = effect != NULL;
  return g_string_free (text, FALSE);
}

static gboolean
read_amount (const AleaOption *toggle, const AleaSheet *sheet, AleaScope *scope, AleaGauge *gauge)
{
  AleaAmountRange range;

  if (toggle->amount.max == NULL || !alea_toggle_read_amount (toggle, sheet, scope, &range, NULL))
    return FALSE;
  *gauge = (AleaGauge){ range.chosen, range.min, range.max };
  return TRUE;
}

static char *
describe_state (const AleaOption *toggle)
{
  GString *state = g_string_new (NULL);

  if (toggle->is_on && toggle->needs_concentration)
    /* Translators: as short as can be; it follows the name of an effect. */
    g_string_append (state, C_ ("concentration", "conc."));
  if (toggle->is_on && toggle->rounds_left > 0)
    g_string_append_printf (g_string_append (state, state->len > 0 ? " · " : ""),
                            ngettext ("%d round", "%d rounds", (gulong)toggle->rounds_left),
                            toggle->rounds_left);
  return g_string_free (state, FALSE);
}

void
alea_effect_chip_show (AleaEffectChip *self, const AleaOption *toggle, AleaScope *scope)
{
  const AleaSheet *sheet = alea_sheet_item_get_sheet (self->item);
  AleaGauge amount = { 0 };
  gboolean has_amount = read_amount (toggle, sheet, scope, &amount);
  gboolean has_more =
      has_amount || (toggle->is_on && !toggle->once && alea_toggle_is_effect (toggle));
  gboolean is_sound;
  g_autofree char *description = describe (sheet, toggle, scope, &is_sound);
  g_autofree char *name = alea_shorten (toggle->name, MAX_NAME_LENGTH);
  g_autofree char *title =
      has_amount ? g_strdup_printf ("%s %d", name, amount.left) : g_strdup (name);
  g_autofree char *state = describe_state (toggle);

  self->is_showing = TRUE;
  gtk_toggle_button_set_active (self->button, toggle->is_on);
  self->is_showing = FALSE;

  gtk_label_set_text (self->title, title);
  alea_label_show_text (self->state, state);
  alea_widget_set_label (self->button, "%s%s%s", title, state[0] ? ", " : "", state);
  alea_widget_set_tip (self->button, description[0] ? description : NULL);
  alea_widget_set_css_class (self->button, "error", !is_sound);
  alea_widget_set_css_class (self, "on", toggle->is_on);
  alea_widget_set_css_class (self, "split", has_more);
  gtk_widget_set_visible (GTK_WIDGET (self->more), has_more);
}

/* Its amount and its rounds */

static void
number_changed_cb (AleaEffectChip *self, GtkSpinButton *button)
{
  AleaOption *toggle =
      alea_find_by_name (alea_sheet_item_begin_choice (self->item)->toggles, self->name);

  if (toggle == NULL)
    return;
  *(g_str_equal (gtk_buildable_get_buildable_id (GTK_BUILDABLE (button)), "amount")
        ? &toggle->amount.chosen
        : &toggle->rounds_left) = gtk_spin_button_get_value_as_int (button);
  alea_sheet_item_end_change (self->item);
}

static void
ask_for_number (AleaEffectChip *self, GtkBuilder *builder, const char *id, const AleaGauge *gauge)
{
  GtkSpinButton *button = GTK_SPIN_BUTTON (gtk_builder_get_object (builder, id));

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (button)), gauge != NULL);
  if (gauge == NULL)
    return;

  gtk_spin_button_set_range (button, gauge->min, gauge->max);
  gtk_spin_button_set_value (button, gauge->left);
  alea_spin_button_follow_typing (button);
  g_signal_connect_object (button, "value-changed", G_CALLBACK (number_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
make_details (GtkMenuButton *more, gpointer data)
{
  AleaEffectChip *self = data;
  const AleaSheet *sheet = alea_sheet_item_get_sheet (self->item);
  const AleaOption *toggle = alea_find_by_name (sheet->toggles, self->name);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ALEA_RESOURCE ("sheets/effect-details.ui"));
  AleaGauge amount = { 0 };

  alea_label_show_text (GTK_LABEL (gtk_builder_get_object (builder, "description")), toggle->note);
  ask_for_number (self, builder, "amount",
                  read_amount (toggle, sheet, scope, &amount) ? &amount : NULL);
  ask_for_number (self, builder, "rounds",
                  toggle->is_on && !toggle->once
                      ? &(AleaGauge){ toggle->rounds_left, 0, ALEA_MAX_ROUNDS }
                      : NULL);
  gtk_menu_button_set_popover (more, GTK_WIDGET (gtk_builder_get_object (builder, "popover")));
}

const char *
alea_effect_chip_get_name (AleaEffectChip *self)
{
  return self->name;
}

static void
alea_effect_chip_finalize (GObject *object)
{
  g_object_unref (ALEA_EFFECT_CHIP (object)->item);
  g_free (ALEA_EFFECT_CHIP (object)->name);
  G_OBJECT_CLASS (alea_effect_chip_parent_class)->finalize (object);
}

static void
alea_effect_chip_class_init (AleaEffectChipClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_effect_chip_finalize;
  alea_widget_class_set_template (widget_class, "sheets/alea-effect-chip.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEffectChip, button);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectChip, title);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectChip, state);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectChip, more);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
}

static void
alea_effect_chip_init (AleaEffectChip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->more, make_details, self, NULL);
}

GtkWidget *
alea_effect_chip_new (AleaContext *context, AleaSheetItem *item, const char *name)
{
  AleaEffectChip *self = g_object_new (ALEA_TYPE_EFFECT_CHIP, NULL);

  self->context = context;
  self->item = g_object_ref (item);
  self->name = g_strdup (name);
  alea_widget_set_label (self->more, _ ("Adjust %s"), name);
  return GTK_WIDGET (self);
}
