#include "app/sheets/alea-action-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/odds/alea-chance-label.h"
#include "app/playing/playing.h"
#include "app/sheets/prompt-button.h"
#include "app/widgets/alea-text-bin.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/preview.h"
#include "sheet/counters.h"
#include "sheet/layout.h"

/* Variants whose names are longer than this in all go under the row. */
#define MAX_LENGTH_BESIDE 6
#define MAX_VARIANT_LENGTH 16
#define MAX_CONTROLS 24

struct _AleaActionRow
{
  GtkBox parent_instance;

  GtkLabel *name;
  GtkLabel *details;
  GtkLabel *note;
  AleaOutcomeBar *bar;
  AleaChanceLabel *chance;
  GtkBox *variants_beside;
  AleaWrapBox *controls_below;
  GtkButton *button;

  GPtrArray *variant_buttons;
  GPtrArray *prompt_buttons;
  /* The names that they were made for, so that a refresh leaves the focus where it is. */
  char *made_for;
};

G_DEFINE_FINAL_TYPE (AleaActionRow, alea_action_row, GTK_TYPE_BOX)

static void
add_prompt (AleaActionRow *self, AleaContext *context, const AleaNamedValue *prompt)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button = alea_prompt_button_new (context, prompt);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", alea_prompt_get_title (prompt),
                                "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                (const char *[]){ "remark", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), button);
  g_ptr_array_add (self->prompt_buttons, button);
  alea_wrap_box_append (self->controls_below, box);
}

static void
make_controls (AleaActionRow *self, AleaContext *context, const AleaAction *action,
               const GPtrArray *prompts)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_variants = MIN (action->variants->len, MAX_CONTROLS);
  guint n_prompts = MIN (prompts->len, MAX_CONTROLS);
  gboolean fits;

  for (guint i = 0; i < n_variants; i++)
    g_string_append_c (g_string_append (names, alea_name_of (action->variants->pdata[i])), '\n');
  fits = n_variants <= 2 && g_utf8_strlen (names->str, -1) <= MAX_LENGTH_BESIDE + n_variants;
  for (guint i = 0; i < n_prompts; i++)
    g_string_append_printf (names, "\t%s %s", alea_name_of (prompts->pdata[i]),
                            alea_prompt_get_title (prompts->pdata[i]));
  if (g_strcmp0 (names->str, self->made_for) == 0)
    return;

  g_free (self->made_for);
  self->made_for = g_strdup (names->str);
  g_ptr_array_set_size (self->variant_buttons, 0);
  g_ptr_array_set_size (self->prompt_buttons, 0);
  alea_widget_remove_children (self->variants_beside);
  alea_wrap_box_clear (self->controls_below);

  for (guint i = 0; i < n_prompts; i++)
    add_prompt (self, context, prompts->pdata[i]);
  for (guint i = 0; i < n_variants; i++)
    {
      GtkWidget *button =
          alea_short_button_new (GTK_TYPE_BUTTON, alea_name_of (action->variants->pdata[i]),
                                 MAX_VARIANT_LENGTH, fits ? "variant" : "compact");

      g_ptr_array_add (self->variant_buttons, button);
      gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                               PANGO_ELLIPSIZE_NONE);
      if (fits)
        gtk_box_append (self->variants_beside, button);
      else
        alea_wrap_box_append (self->controls_below, button);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->variants_beside), fits && n_variants > 0);
}

/* Returns the first fault of a variant. */
static char *
show_variants (AleaActionRow *self, AleaContext *context, const AleaAction *action, guint index)
{
  const AleaSheet *sheet = alea_context_get_sheet (context);
  char *fault = NULL;

  for (guint i = 0; i < self->variant_buttons->len; i++)
    {
      const char *name = alea_name_of (action->variants->pdata[i]);
      g_auto (AleaChoices) choices =
          alea_context_choose (context, alea_context_get_item (context), action, name, 0);
      g_auto (AleaPreview) preview =
          alea_preview_action (sheet, alea_context_get_scope (context), action, &choices);
      g_autofree char *roll = preview.step ? alea_step_describe_roll (preview.step) : NULL;
      g_autofree char *tip =
          g_strjoin (preview.details[0] ? " · " : "", roll ? roll : name, preview.details, NULL);

      alea_aim_roll_button (self->variant_buttons->pdata[i], index, (int)i, preview.fault == NULL);
      alea_widget_set_tip (self->variant_buttons->pdata[i], preview.fault ? preview.fault : tip);
      /* Translators: the name of an action, then of its variant. */
      alea_widget_set_label (self->variant_buttons->pdata[i], _ ("Roll %s, %s"), action->name,
                             name);
      if (fault == NULL && preview.fault != NULL)
        fault = g_strdup_printf ("%s: %s", name, preview.fault);
    }
  return fault;
}

/* One line of it; the tooltip and the card have the rest. */
static void
show_note (AleaActionRow *self, const char *note)
{
  g_autoptr (GString) line = g_string_new (note);

  g_string_replace (line, "\n", " · ", 0);
  alea_label_show_brief (self->note, line->str);
  alea_widget_set_tip (self->note, note);
}

/* A game master picks a creature's button at a glance, and its odds tell little without a target.
 */
static gboolean
wants_odds (AleaContext *context, const AleaPreview *preview)
{
  return !alea_context_get_sheet (context)->is_creature ||
         alea_context_get_targets (context)->len > 0 ||
         (preview->step != NULL && !isnan (preview->step->choices.target));
}

void
alea_action_row_show (AleaActionRow *self, AleaContext *context, guint index,
                      const GPtrArray *general_prompts)
{
  const AleaSheet *sheet = alea_context_get_sheet (context);
  const AleaAction *action = sheet->actions->pdata[index];
  g_auto (AleaChoices) choices =
      alea_context_choose (context, alea_context_get_item (context), action, NULL, 0);
  g_auto (AleaPreview) preview =
      alea_preview_action (sheet, alea_context_get_scope (context), action, &choices);
  g_autoptr (GPtrArray) prompts = alea_action_list_prompts (action, sheet, general_prompts);
  g_autofree char *variant_fault = NULL;

  const char *note = preview.step && preview.step->note ? preview.step->note : action->note;
  const char *fault;
  gboolean only_spends = alea_action_only_spends (action);
  g_autofree char *roll = preview.step ? alea_step_describe_roll (preview.step) : NULL;
  g_autoptr (AleaPlan) plan = preview.fault ? NULL : alea_context_foresee (context, action);
  gboolean is_attack = alea_sheet_get_lead_of (sheet, action)->kind == ALEA_KIND_ATTACK;
  gboolean has_bar = plan == NULL && alea_step_has_outcome_bar (preview.step);
  gboolean has_odds = has_bar || ((plan != NULL || (is_attack && preview.step != NULL)) &&
                                  wants_odds (context, &preview));

  make_controls (self, context, action, prompts);
  for (guint i = 0; i < self->prompt_buttons->len; i++)
    alea_prompt_button_refresh (self->prompt_buttons->pdata[i], context);
  variant_fault = show_variants (self, context, action, index);
  fault = preview.fault ? preview.fault : variant_fault;

  alea_label_show_brief (self->name, action->name);
  alea_label_show_brief (self->details, fault ? fault : preview.details);
  alea_widget_set_css_class (self->details, "error", fault != NULL);
  show_note (self, note);

  gtk_button_set_label (self->button, preview.badge ? preview.badge
                                      : only_spends ? _ ("Use")
                                                    : _ ("Roll"));
  alea_widget_set_css_class (self->button, "suggested-action", is_attack);
  alea_widget_set_label (self->button, only_spends ? _ ("Use %s") : _ ("Roll %s"), action->name);
  alea_widget_set_tip (self->button, roll);
  alea_aim_roll_button (self->button, index, -1, preview.fault == NULL);

  alea_show_odds_on_approach (self, context, has_bar || plan != NULL ? action->name : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), has_bar);
  gtk_widget_set_visible (GTK_WIDGET (self->chance), has_odds);
  if (plan != NULL && has_odds)
    alea_chance_label_set_plan (self->chance, g_steal_pointer (&plan));
  else
    alea_chance_label_set_step (self->chance, has_odds ? g_steal_pointer (&preview.step) : NULL);
}

/* The whole row is the button, but for the line of its other controls. */
static void
released_cb (AleaActionRow *self, int n_presses, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_INSENSITIVE);

  if (picked != NULL && gtk_widget_get_ancestor (picked, GTK_TYPE_BUTTON) == NULL &&
      gtk_widget_get_ancestor (picked, ALEA_TYPE_WRAP_BOX) == NULL &&
      gtk_widget_is_sensitive (GTK_WIDGET (self->button)))
    gtk_widget_activate_action_variant (
        GTK_WIDGET (self), ALEA_ROLL_ACTION,
        gtk_actionable_get_action_target_value (GTK_ACTIONABLE (self->button)));
}

static void
alea_action_row_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_ACTION_ROW (object)->variant_buttons);
  g_ptr_array_unref (ALEA_ACTION_ROW (object)->prompt_buttons);
  g_free (ALEA_ACTION_ROW (object)->made_for);
  G_OBJECT_CLASS (alea_action_row_parent_class)->finalize (object);
}

static void
alea_action_row_class_init (AleaActionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_action_row_finalize;
  g_type_ensure (ALEA_TYPE_CHANCE_LABEL);
  g_type_ensure (ALEA_TYPE_OUTCOME_BAR);
  g_type_ensure (ALEA_TYPE_TEXT_BIN);
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "sheets/alea-action-row.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, name);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, details);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, note);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, chance);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, bar);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, variants_beside);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, controls_below);
  gtk_widget_class_bind_template_child (widget_class, AleaActionRow, button);
  gtk_widget_class_bind_template_callback (widget_class, released_cb);
}

static void
alea_action_row_init (AleaActionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_chance_label_set_bar (self->chance, self->bar);
  alea_chance_label_wrap (self->chance);
  self->variant_buttons = g_ptr_array_new ();
  self->prompt_buttons = g_ptr_array_new ();
}
