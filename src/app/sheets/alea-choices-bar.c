#include "app/sheets/alea-choices-bar.h"

#include <glib/gi18n.h>

#include "app/alea-wrap-box.h"
#include "app/helpers.h"
#include "app/sheets/prompt-button.h"
#include "sheet/preview.h"

#define MAX_TOGGLE_LENGTH 32
#define MAX_PROMPT_LENGTH 30
#define MAX_CONTROLS 60
#define N_COLUMNS 3

struct _AleaChoicesBar
{
  GtkBox parent_instance;

  GtkBox *edges;
  AleaWrapBox *toggles;
  GtkGrid *numbers;
  GtkWidget *target_box;
  GtkLabel *target_label;
  GtkEditable *target;
  GtkWidget *times_box;
  GtkEditable *times;

  AleaGame *game;
  char *sheet_id;
  /* What the controls were made for. They are remade only when that changes, to keep the focus. */
  char *outline;
  GPtrArray *toggle_buttons;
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

static void
number_changed_cb (AleaChoicesBar *self)
{
  double target;
  double times;
  gboolean has_valid_target = read_number (self->target, G_MININT, G_MAXINT, &target);
  gboolean has_valid_times = read_number (self->times, 1, ALEA_MAX_TIMES, &times);

  alea_widget_set_css_class (self->times, "accent", times > 1);
  alea_game_set_target (self->game, target);
  alea_game_set_times (self->game, !has_valid_target || !has_valid_times ? 0
                                   : isnan (times)                       ? 1
                                                                         : (guint)times);
}

/* Advantage */

static void
edge_clicked_cb (AleaChoicesBar *self, GObject *button)
{
  alea_game_set_edge (self->game, GPOINTER_TO_INT (g_object_get_data (button, "edge")));
}

static void
show_edge (AleaChoicesBar *self)
{
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->edges)); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    if (GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "edge")) ==
        alea_game_get_edge (self->game))
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
}

static void
make_edges (AleaChoicesBar *self, const AleaRules *rules)
{
  static const char *const words[] = { N_ ("Disadvantage"), N_ ("Normal"), N_ ("Advantage") };
  static const char *const counted[] = { N_ ("2 Penalty"), N_ ("Penalty"), N_ ("Normal"),
                                         N_ ("Bonus"), N_ ("2 Bonus") };
  int most = rules->max_edge > 1 ? 2 : rules->max_edge == 1;
  GtkToggleButton *first = NULL;

  alea_widget_remove_children (self->edges);
  for (int edge = -most; most > 0 && edge <= most; edge++)
    {
      GtkWidget *button = alea_short_button_new (
          GTK_TYPE_TOGGLE_BUTTON, _ (most > 1 ? counted[edge + 2] : words[edge + 1]),
          MAX_TOGGLE_LENGTH, edge == 0 ? "usual" : "unusual");

      gtk_toggle_button_set_group (GTK_TOGGLE_BUTTON (button), first);
      first = first ? first : GTK_TOGGLE_BUTTON (button);
      gtk_widget_set_hexpand (button, TRUE);
      if (ABS (edge) == 1)
        alea_widget_set_tip (button, edge > 0 ? _ ("For one roll, Shift-click its button")
                                              : _ ("For one roll, Ctrl-click its button"));
      g_object_set_data (G_OBJECT (button), "edge", GINT_TO_POINTER (edge));
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (edge_clicked_cb), self);
      gtk_box_append (self->edges, button);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->edges), most > 0);
  alea_game_set_edge (self->game, CLAMP (alea_game_get_edge (self->game), -most, most));
  show_edge (self);
}

/* Toggles and prompts */

/* It is saved, but is no step to undo. */
static void
toggled_cb (AleaChoicesBar *self, GtkToggleButton *button)
{
  AleaOption *toggle = self->is_refreshing
                           ? NULL
                           : alea_find_by_name (alea_game_get_sheet (self->game)->toggles,
                                                g_object_get_data (G_OBJECT (button), "name"));

  if (toggle == NULL)
    return;
  toggle->is_on = gtk_toggle_button_get_active (button);
  alea_game_save_sheet (self->game);
}

static void
make_toggles (AleaChoicesBar *self, const AleaSheet *sheet)
{
  g_ptr_array_set_size (self->toggle_buttons, 0);
  alea_wrap_box_clear (self->toggles);
  for (guint i = 0; i < MIN (sheet->toggles->len, MAX_CONTROLS); i++)
    {
      GtkWidget *button =
          alea_short_button_new (GTK_TYPE_TOGGLE_BUTTON, alea_name_of (sheet->toggles->pdata[i]),
                                 MAX_TOGGLE_LENGTH, "chip");

      g_object_set_data_full (G_OBJECT (button), "name",
                              g_strdup (alea_name_of (sheet->toggles->pdata[i])), g_free);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (toggled_cb), self);
      g_ptr_array_add (self->toggle_buttons, button);
      alea_wrap_box_append (self->toggles, button);
    }
}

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
  GtkWidget *button = alea_prompt_button_new (self->game, prompt);
  g_autofree char *title = alea_shorten (alea_prompt_get_title (prompt), MAX_PROMPT_LENGTH);
  int place = 2 + (int)self->prompt_buttons->len;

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
  g_autofree char *usual = sheet->rules->usual_target > 0
                               ? g_strdup_printf ("%d", (int)sheet->rules->usual_target)
                               : NULL;

  while (self->prompt_buttons->len > 0)
    gtk_grid_remove (self->numbers,
                     gtk_widget_get_parent (g_ptr_array_steal_index (self->prompt_buttons, 0)));
  for (guint i = 0; i < MIN (prompts->len, MAX_CONTROLS); i++)
    add_prompt (self, prompts->pdata[i]);

  gtk_label_set_label (self->target_label,
                       sheet->rules->target_is_per_die ? _ ("Di_fficulty") : _ ("Tar_get"));
  g_object_set (self->target, "placeholder-text", usual ? usual : "—", NULL);
}

static char *
write_outline (const AleaSheet *sheet, const GPtrArray *prompts)
{
  GString *outline = g_string_new (sheet->rules->name);

  for (guint i = 0; i < sheet->toggles->len; i++)
    g_string_append_printf (outline, "\n%s", alea_name_of (sheet->toggles->pdata[i]));
  for (guint i = 0; i < prompts->len; i++)
    g_string_append_printf (outline, "\t%s %s", alea_name_of (prompts->pdata[i]),
                            alea_prompt_get_title (prompts->pdata[i]));
  return g_string_free (outline, FALSE);
}

static void
show_states (AleaChoicesBar *self, const AleaSheet *sheet, AleaScope *scope)
{
  for (guint i = 0; i < self->toggle_buttons->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      g_autoptr (GError) error = NULL;
      g_autofree char *effect = alea_preview_toggle (sheet, scope, toggle, &error);

      gtk_toggle_button_set_active (self->toggle_buttons->pdata[i], toggle->is_on);
      alea_widget_set_tip (self->toggle_buttons->pdata[i], effect ? effect : error->message);
      alea_widget_set_css_class (self->toggle_buttons->pdata[i], "error", effect == NULL);
    }

  for (guint i = 0; i < self->prompt_buttons->len; i++)
    alea_prompt_button_refresh (self->prompt_buttons->pdata[i], self->game);
}

void
alea_choices_bar_refresh (AleaChoicesBar *self, const GPtrArray *prompts)
{
  const AleaSheet *sheet = alea_game_get_sheet (self->game);
  g_autofree char *outline = write_outline (sheet, prompts);

  if (self->is_refreshing)
    return;

  self->is_refreshing = TRUE;
  if (g_strcmp0 (outline, self->outline) != 0)
    {
      g_free (self->outline);
      self->outline = g_steal_pointer (&outline);
      make_edges (self, sheet->rules);
      make_toggles (self, sheet);
      make_numbers (self, sheet, prompts);
    }
  show_states (self, sheet, alea_library_get_scope (alea_game_get_library (self->game)));
  self->is_refreshing = FALSE;
}

/* One character's advantage and target must not carry over to the next. */
static void
library_switched_cb (AleaChoicesBar *self, AleaLibrary *library)
{
  const AleaStoredSheet *stored = alea_library_get_current (library);

  if (g_strcmp0 (stored ? stored->id : NULL, self->sheet_id) == 0)
    return;

  g_free (self->sheet_id);
  self->sheet_id = g_strdup (stored ? stored->id : NULL);
  alea_game_set_edge (self->game, 0);
  gtk_editable_set_text (self->target, "");
  gtk_editable_set_text (self->times, "");
}

void
alea_choices_bar_set_up (AleaChoicesBar *self, AleaGame *game)
{
  self->game = game;
  g_signal_connect_object (game, "choices-changed", G_CALLBACK (show_edge), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_game_get_library (game), "switched",
                           G_CALLBACK (library_switched_cb), self, G_CONNECT_SWAPPED);
}

static void
alea_choices_bar_finalize (GObject *object)
{
  AleaChoicesBar *self = ALEA_CHOICES_BAR (object);

  g_free (self->sheet_id);
  g_free (self->outline);
  g_ptr_array_unref (self->toggle_buttons);
  g_ptr_array_unref (self->prompt_buttons);
  G_OBJECT_CLASS (alea_choices_bar_parent_class)->finalize (object);
}

static void
alea_choices_bar_class_init (AleaChoicesBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_choices_bar_finalize;
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-choices-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, edges);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, toggles);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, numbers);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target_box);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target_label);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, target);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, times_box);
  gtk_widget_class_bind_template_child (widget_class, AleaChoicesBar, times);
  gtk_widget_class_bind_template_callback (widget_class, number_changed_cb);
}

static void
alea_choices_bar_init (AleaChoicesBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_editable_select_on_click (self->target);
  alea_editable_select_on_click (self->times);
  self->toggle_buttons = g_ptr_array_new ();
  self->prompt_buttons = g_ptr_array_new ();
  place_number (self, self->target_box, 0);
  place_number (self, self->times_box, 1);
}
