#include "app/sheets/alea-choices-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/feeds.h"
#include "app/sheets/prompt-button.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "json/text.h"

#define MAX_PROMPT_LENGTH 30
#define MAX_CONTROLS 60
#define N_COLUMNS 3

struct _AleaChoicesBar
{
  GtkBox parent_instance;

  GtkGrid *numbers;
  GtkWidget *target_box;
  GtkLabel *target_label;
  GtkEditable *target;
  GtkWidget *times_box;
  GtkEditable *times;
  GtkWidget *bonus_box;
  GtkEditable *bonus;

  AleaContext *context;

  /* What the controls were made for. They are remade only when that changes, to keep the focus. */
  char *outline;
  GPtrArray *prompt_buttons;
  gboolean is_refreshing;
};

G_DEFINE_FINAL_TYPE (AleaChoicesBar, alea_choices_bar, GTK_TYPE_BOX)

/* The target and the times */

static gboolean
read_number (GtkEditable *entry, gint64 min, gint64 max, double *number)
{
  g_autofree char *text = alea_editable_dup_trimmed (entry);
  gint64 read = 0;
  gboolean is_valid = text == NULL || g_ascii_string_to_signed (text, 10, min, max, &read, NULL);

  *number = text && is_valid ? (double)read : (double)NAN;
  alea_editable_set_invalid (entry, !is_valid);
  return is_valid;
}

static gboolean
read_target (AleaChoicesBar *self, double *target)
{
  return read_number (self->target, G_MININT, G_MAXINT, target);
}

static void
times_changed_cb (AleaChoicesBar *self)
{
  double target;
  double times;
  gboolean has_valid_target = read_target (self, &target);
  gboolean has_valid_times = read_number (self->times, 1, ALEA_MAX_TIMES, &times);

  alea_widget_set_css_class (self->times, "accent", times > 1);
  g_object_set (self->context, "times",
                !has_valid_target || !has_valid_times ? 0
                : isnan (times)                       ? 1
                                                      : (guint)times,
                NULL);
}

static void
target_changed_cb (AleaChoicesBar *self)
{
  double target;

  read_target (self, &target);
  g_object_set (self->context, "target", target, NULL);
  times_changed_cb (self);
}

static void
clear_used_times (AleaChoicesBar *self)
{
  double times;

  if (alea_context_get_times (self->context) == 1 &&
      read_number (self->times, 1, ALEA_MAX_TIMES, &times) && times > 1)
    gtk_editable_set_text (self->times, "");
}

static void
show_target_kind (AleaChoicesBar *self)
{
  static const struct
  {
    guint kinds;
    const char *target;
    const char *difficulty;
    const char *tip;
  } titles[] = {
    { ALEA_ALL_KINDS, N_ ("Tar_get"), N_ ("Di_fficulty"),
      N_ ("Applies to the kind of roll that you make next") },
    { 1U << ALEA_KIND_ATTACK, N_ ("Attack Tar_get"), N_ ("Attack Di_fficulty"),
      N_ ("Applies only to attacks. Type it again for another kind of roll") },
    { 1U << ALEA_KIND_SAVE, N_ ("Save Tar_get"), N_ ("Save Di_fficulty"),
      N_ ("Applies only to saving throws. Type it again for another kind of roll") },
    { 1U << ALEA_KIND_CHECK, N_ ("Check Tar_get"), N_ ("Check Di_fficulty"),
      N_ ("Applies only to checks. Type it again for another kind of roll") },
  };
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  const AleaInput *input = sheet ? alea_sheet_find_target_input (sheet) : NULL;
  const char *tip = NULL;

  if (input != NULL)
    gtk_label_set_text (self->target_label, input->label);
  for (gsize i = 0; sheet != NULL && input == NULL && i < G_N_ELEMENTS (titles); i++)
    if (titles[i].kinds == alea_context_get_target_kinds (self->context))
      {
        gtk_label_set_text_with_mnemonic (
            self->target_label,
            _ (sheet->game->target_is_per_die ? titles[i].difficulty : titles[i].target));
        tip = _ (titles[i].tip);
      }

  alea_widget_set_label (self->target, "%s", gtk_label_get_text (self->target_label));
  alea_widget_set_tip (self->target_box, tip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->target),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tip ? tip : "", -1);
}

/* The bonus */

static void
bonus_changed_cb (AleaChoicesBar *self)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->bonus);
  gboolean is_sound;

  g_object_set (self->context, "bonus", text, NULL);
  is_sound = alea_context_check_bonus (self->context, NULL);
  alea_widget_set_css_class (self->bonus, "accent", text != NULL && is_sound);
  alea_editable_set_invalid (self->bonus, !is_sound);
}

static void
clear_used_bonus (AleaChoicesBar *self)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->bonus);

  if (text != NULL && alea_context_get_bonus (self->context) == NULL)
    gtk_editable_set_text (self->bonus, "");
}

/* Prompts */

static void
place_number (AleaChoicesBar *self, GtkWidget *box, int place)
{
  GtkLayoutChild *cell = gtk_layout_manager_get_layout_child (
      gtk_widget_get_layout_manager (GTK_WIDGET (self->numbers)), box);

  g_object_set (cell, "column", place % N_COLUMNS, "row", place / N_COLUMNS, NULL);
}

static void
add_prompt (AleaChoicesBar *self, const AleaNamedValue *prompt)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *button = alea_prompt_button_new (self->context, prompt);
  g_autofree char *title = alea_shorten (alea_prompt_get_title (prompt), MAX_PROMPT_LENGTH);
  int place = gtk_widget_get_visible (self->target_box) + gtk_widget_get_visible (self->bonus_box) +
              gtk_widget_get_visible (self->times_box) + (int)self->prompt_buttons->len;

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "vexpand", TRUE, "yalign", 1.0,
                                "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                "css-classes", (const char *[]){ "field-title", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), button);
  g_ptr_array_add (self->prompt_buttons, button);
  gtk_grid_attach (self->numbers, box, place % N_COLUMNS, place / N_COLUMNS, 1, 1);
}

static void
make_numbers (AleaChoicesBar *self, const AleaSheet *sheet, const GPtrArray *prompts)
{
  const AleaInput *input = alea_sheet_find_target_input (sheet);
  int number = input ? input->usual : (int)sheet->game->usual_target;
  g_autofree char *usual = number != 0 || (input != NULL && !input->may_be_untold)
                               ? g_strdup_printf ("%d", number)
                               : NULL;
  gboolean has_target = alea_sheet_takes_target (sheet);

  if (!has_target)
    gtk_editable_set_text (self->target, "");
  gtk_widget_set_visible (self->target_box, has_target);
  gtk_widget_set_visible (self->bonus_box, alea_sheet_takes_bonus (sheet));
  gtk_widget_set_visible (self->times_box, sheet->actions->len > 0);
  place_number (self, self->bonus_box, has_target);
  place_number (self, self->times_box, has_target + gtk_widget_get_visible (self->bonus_box));
  while (self->prompt_buttons->len > 0)
    gtk_grid_remove (self->numbers,
                     gtk_widget_get_parent (g_ptr_array_steal_index (self->prompt_buttons, 0)));
  for (guint i = 0; i < MIN (prompts->len, MAX_CONTROLS); i++)
    add_prompt (self, prompts->pdata[i]);

  show_target_kind (self);
  g_object_set (self->target, "placeholder-text", usual ? usual : "—", NULL);
}

static char *
write_outline (const AleaSheet *sheet, const GPtrArray *prompts)
{
  GString *outline = g_string_new (NULL);

  g_string_printf (outline, "%p %d %d %d %p", (gconstpointer)sheet->game, sheet->actions->len > 0,
                   alea_sheet_takes_bonus (sheet), alea_sheet_takes_target (sheet),
                   (gconstpointer)alea_sheet_find_target_input (sheet));
  for (guint i = 0; i < prompts->len; i++)
    g_string_append_printf (outline, "\t%s %s", alea_name_of (prompts->pdata[i]),
                            alea_prompt_get_title (prompts->pdata[i]));
  return g_string_free (outline, FALSE);
}

void
alea_choices_bar_refresh (AleaChoicesBar *self, const GPtrArray *prompts)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  g_autofree char *outline = write_outline (sheet, prompts);

  if (self->is_refreshing)
    return;

  self->is_refreshing = TRUE;
  if (g_strcmp0 (outline, self->outline) != 0)
    {
      g_free (self->outline);
      self->outline = g_steal_pointer (&outline);
      make_numbers (self, sheet, prompts);
    }
  for (guint i = 0; i < self->prompt_buttons->len; i++)
    alea_prompt_button_refresh (self->prompt_buttons->pdata[i], self->context);
  self->is_refreshing = FALSE;
}

static void
current_changed_cb (AleaChoicesBar *self)
{
  gtk_editable_set_text (self->target, "");
  gtk_editable_set_text (self->times, "");
}

static void
alea_choices_bar_finalize (GObject *object)
{
  AleaChoicesBar *self = ALEA_CHOICES_BAR (object);

  g_free (self->outline);
  g_ptr_array_unref (self->prompt_buttons);
  G_OBJECT_CLASS (alea_choices_bar_parent_class)->finalize (object);
}

static void
alea_choices_bar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaChoicesBar *self = ALEA_CHOICES_BAR (object);
  AleaContext *context = g_value_get_object (value);

  self->context = context;
  g_signal_connect_object (context, "notify::bonus", G_CALLBACK (clear_used_bonus), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::target-kinds", G_CALLBACK (show_target_kind), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::times", G_CALLBACK (clear_used_times), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::current",
                           G_CALLBACK (current_changed_cb), self, G_CONNECT_SWAPPED);
}

static void
alea_choices_bar_class_init (AleaChoicesBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_choices_bar_set_property);
  G_OBJECT_CLASS (klass)->finalize = alea_choices_bar_finalize;
  alea_widget_class_set_template (widget_class, "sheets/alea-choices-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, bonus_box);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, bonus);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, numbers);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target_box);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target_label);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, times_box);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, times);
  gtk_widget_class_bind_template_callback (widget_class, target_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, times_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, bonus_changed_cb);
}

static void
alea_choices_bar_init (AleaChoicesBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_editable_select_on_click (self->target);
  alea_editable_select_on_click (self->times);
  alea_editable_select_on_click (self->bonus);
  self->prompt_buttons = g_ptr_array_new ();
  place_number (self, self->target_box, 0);
  place_number (self, self->bonus_box, 1);
  place_number (self, self->times_box, 2);
}
