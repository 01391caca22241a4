#include "app/sheets/alea-sheet-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/helpers.h"
#include "app/sheets/action-widgets.h"
#include "engine/notation/scope.h"
#include "engine/rewrite.h"

/* The first values, the ones worth a glance; the editor has them all. */
#define MAX_SHOWN_VALUES 6

struct _AleaSheetView
{
  AdwBin parent_instance;

  GtkFlowBox *values;
  GtkWidget *edges;
  GtkWidget *choices;
  GtkFlowBox *toggles;
  GtkEditable *target;
  GtkWidget *rows_heading;
  GtkListBox *rows;
  GtkWidget *tiles_heading;
  GtkGrid *tiles;

  AleaGame *game;
  AleaLibrary *library;
  GSimpleAction *edge;
  /* One for each of the sheet's toggles. */
  GPtrArray *toggle_buttons;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (AleaSheetView, alea_sheet_view, ADW_TYPE_BIN)

static guint rolled_signal;

static gboolean
read_target (AleaSheetView *self, double *target)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->target);
  gint64 number = 0;
  gboolean is_valid =
      text == NULL || g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL);

  *target = text ? (double)number : (double)NAN;
  return is_valid;
}

static void
target_changed_cb (AleaSheetView *self)
{
  double target;

  alea_editable_set_invalid (self->target, !read_target (self, &target));
  alea_game_set_target (self->game, target);
}

static void
read_choices (AleaSheetView *self, const AleaSheet *sheet, AleaChoices *choices)
{
  g_autoptr (GVariant) edge = g_action_get_state (G_ACTION (self->edge));
  g_autoptr (GStrvBuilder) toggles = g_strv_builder_new ();

  while (!g_str_equal (alea_edge_names[choices->edge], g_variant_get_string (edge, NULL)))
    choices->edge++;
  for (guint i = 0; i < self->toggle_buttons->len; i++)
    if (gtk_toggle_button_get_active (self->toggle_buttons->pdata[i]))
      g_strv_builder_add (toggles, ((const AleaOption *)sheet->toggles->pdata[i])->name);
  choices->toggles = g_strv_builder_end (toggles);
}

static void
switch_off_spent_toggles (AleaSheetView *self, const AleaSheet *sheet, const AleaAction *action)
{
  for (guint i = 0; i < self->toggle_buttons->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->once && alea_option_applies_to (toggle, action))
        gtk_toggle_button_set_active (self->toggle_buttons->pdata[i], FALSE);
    }
}

static void
roll_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaSheetView *self = ALEA_SHEET_VIEW (widget);
  const AleaStoredSheet *stored = alea_library_get_current (self->library);
  g_auto (AleaChoices) choices = { 0 };
  g_autoptr (GError) error = NULL;
  const AleaAction *action;
  AleaPlan *plan;
  guint index;
  int variant;

  /* Assistive tools can press the outdated buttons of a hidden view. */
  if (self->is_stale)
    return;

  g_variant_get (parameter, "(ui)", &index, &variant);
  action = stored->sheet->actions->pdata[index];
  if (variant >= 0)
    choices.variant = g_strdup (((const AleaOption *)action->variants->pdata[variant])->name);
  read_choices (self, stored->sheet, &choices);

  if (!read_target (self, &choices.target))
    alea_show_toast (widget, _ ("The target must be a whole number, or empty"));
  else if ((plan = alea_plan_new (stored->sheet, alea_library_get_scope (self->library), action,
                                  &choices, &error)) == NULL)
    alea_show_toast (widget, "%s", error->message);
  else
    {
      alea_game_roll (self->game, widget, alea_request_new_plan (plan, stored->id));
      switch_off_spent_toggles (self, stored->sheet, action);
      g_signal_emit (self, rolled_signal, 0);
    }
}

static void
add_to_flow (GtkFlowBox *flow, GtkWidget *child)
{
  gtk_flow_box_append (flow, child);
  gtk_widget_set_focusable (gtk_widget_get_parent (child), FALSE);
}

static GtkWidget *
new_short_label (const char *text, int length, const char *css_class)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", length, "css-classes",
                       (const char *[]){ css_class, NULL }, NULL);
}

/* A value written with a plus is a modifier, and keeps it. */
static GtkWidget *
new_value_tile (const AleaNamedValue *value, AleaScope *scope)
{
  AleaFormula *formula = alea_scope_look_up (scope, value->name, NULL);
  g_autoptr (AleaFormula) simple = formula ? alea_formula_simplify (formula, NULL) : NULL;
  g_autofree char *text =
      simple ? g_strconcat (value->formula[0] == '+' && simple->text[0] != '-' ? "+" : "",
                            simple->text, NULL)
             : g_strdup ("?");
  g_autofree char *tooltip = g_strdup_printf ("%s = %s", value->name, value->formula);
  GtkWidget *tile =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "tooltip-text", tooltip,
                    "css-classes", (const char *[]){ "card", "value-tile", NULL }, NULL);

  gtk_box_append (GTK_BOX (tile), new_short_label (value->name, 3, "value-name"));
  gtk_box_append (GTK_BOX (tile), new_short_label (text, 3, "value-number"));
  return tile;
}

static void
show_values (AleaSheetView *self, const AleaSheet *sheet)
{
  guint n_values = MIN (sheet->values->len, MAX_SHOWN_VALUES);

  alea_widget_remove_children (self->values);
  for (guint i = 0; i < n_values; i++)
    add_to_flow (self->values,
                 new_value_tile (sheet->values->pdata[i], alea_library_get_scope (self->library)));
  gtk_flow_box_set_min_children_per_line (self->values, MAX (n_values, 1));
  gtk_flow_box_set_max_children_per_line (self->values, MAX (n_values, 1));
  gtk_widget_set_visible (GTK_WIDGET (self->values), n_values > 0);
}

static void
show_actions (AleaSheetView *self, const AleaSheet *sheet)
{
  gboolean has_checks = FALSE;
  int n_tiles = 0;

  alea_widget_remove_children (self->rows);
  alea_widget_remove_children (self->tiles);

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];
      g_autoptr (GError) error = NULL;
      g_autoptr (AleaPlan) plan =
          alea_plan_new (sheet, alea_library_get_scope (self->library), action, NULL, &error);

      has_checks |= action->check != NULL;
      if (plan != NULL && alea_action_fits_tile (action))
        {
          gtk_grid_attach (self->tiles, alea_action_tile_new (plan, i), n_tiles % 2, n_tiles / 2, 1,
                           1);
          n_tiles++;
        }
      else
        gtk_list_box_append (self->rows, alea_action_row_new (action, plan, error, i));
    }

  gtk_widget_set_visible (GTK_WIDGET (self->rows), (guint)n_tiles < sheet->actions->len);
  gtk_widget_set_visible (self->rows_heading, (guint)n_tiles < sheet->actions->len && n_tiles > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->tiles), n_tiles > 0);
  gtk_widget_set_visible (self->tiles_heading, n_tiles > 0);
  gtk_widget_set_visible (self->edges, has_checks);
  gtk_widget_set_visible (self->choices, has_checks || sheet->toggles->len > 0);
}

/* Edits wait until the view is seen again. */
static void
refresh (AleaSheetView *self)
{
  const AleaStoredSheet *stored = alea_library_get_current (self->library);

  if (!self->is_stale || stored == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->is_stale = FALSE;
  show_values (self, stored->sheet);
  show_actions (self, stored->sheet);
}

static void
library_changed_cb (AleaSheetView *self)
{
  self->is_stale = TRUE;
  refresh (self);
}

/* One character's advantage and toggles must not carry over to the next. */
static void
library_switched_cb (AleaSheetView *self)
{
  const AleaStoredSheet *stored = alea_library_get_current (self->library);

  g_simple_action_set_state (self->edge, g_variant_new_string (alea_edge_names[ALEA_EDGE_NONE]));
  gtk_editable_set_text (self->target, "");
  g_ptr_array_set_size (self->toggle_buttons, 0);
  alea_widget_remove_children (self->toggles);

  for (guint i = 0; stored != NULL && i < stored->sheet->toggles->len; i++)
    {
      const char *name = ((const AleaOption *)stored->sheet->toggles->pdata[i])->name;
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", new_short_label (name, 18, NULL),
                        "focus-on-click", FALSE, NULL);

      gtk_widget_add_css_class (button, "chip");
      alea_widget_set_label (button, "%s", name);
      g_ptr_array_add (self->toggle_buttons, button);
      add_to_flow (self->toggles, button);
    }
  gtk_flow_box_set_max_children_per_line (self->toggles, CLAMP (self->toggle_buttons->len, 1, 4));
}

void
alea_sheet_view_set_up (AleaSheetView *self, AleaGame *game)
{
  AleaLibrary *library = alea_game_get_library (game);

  self->game = game;
  self->library = library;
  g_signal_connect_object (library, "switched", G_CALLBACK (library_switched_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (library, "changed", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}

static void
alea_sheet_view_finalize (GObject *object)
{
  g_object_unref (ALEA_SHEET_VIEW (object)->edge);
  g_ptr_array_unref (ALEA_SHEET_VIEW (object)->toggle_buttons);
  G_OBJECT_CLASS (alea_sheet_view_parent_class)->finalize (object);
}

static void
alea_sheet_view_class_init (AleaSheetViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_view_finalize;
  rolled_signal = g_signal_new ("rolled", ALEA_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, ALEA_ROLL_ACTION, "(ui)", roll_action);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-sheet-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, values);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, edges);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, choices);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, toggles);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, target);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, rows_heading);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, rows);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, tiles_heading);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, tiles);
  gtk_widget_class_bind_template_callback (widget_class, target_changed_cb);
}

static void
alea_sheet_view_init (AleaSheetView *self)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->toggle_buttons = g_ptr_array_new ();
  self->edge = g_simple_action_new_stateful (
      "edge", G_VARIANT_TYPE_STRING, g_variant_new_string (alea_edge_names[ALEA_EDGE_NONE]));
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (self->edge));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "choices", G_ACTION_GROUP (group));
}
