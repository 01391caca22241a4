#include "app/sheets/value-tiles.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"
#include "report/preview.h"

#define TILES_PER_LINE 7
#define N_USUAL_TILES 6
#define MAX_TILES 24
#define ABBREVIATION_LENGTH 3

const AleaAction *
alea_find_action_of_value (const AleaSheet *sheet, const AleaNamedValue *value)
{
  return value->title ? alea_find_by_name (sheet->actions, value->title) : NULL;
}

static GtkWidget *
new_label (const char *css_class)
{
  return g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 3,
                       "css-classes", (const char *[]){ css_class, NULL }, NULL);
}

static GtkWidget *
get_tile (GtkFlowBox *flow, int place)
{
  if (gtk_flow_box_get_child_at_index (flow, place) == NULL)
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

      gtk_box_append (GTK_BOX (box), new_label ("value-name"));
      gtk_box_append (GTK_BOX (box), new_label ("value-number"));
      gtk_flow_box_append (
          flow, g_object_new (GTK_TYPE_BUTTON, "child", box, "focus-on-click", FALSE, "css-classes",
                              (const char *[]){ "card", "value-tile", NULL }, NULL));
      /* It would be a second stop for the Tab key. */
      gtk_widget_set_focusable (GTK_WIDGET (gtk_flow_box_get_child_at_index (flow, place)), FALSE);
    }
  return gtk_flow_box_child_get_child (gtk_flow_box_get_child_at_index (flow, place));
}

/* "Spell save DC" has an abbreviation in it already. */
static char *
abbreviate (const char *title)
{
  g_auto (GStrv) words = g_strsplit (title, " ", -1);

  for (GStrv word = words; *word != NULL; word++)
    if (strlen (*word) > 1 && strlen (*word) <= ABBREVIATION_LENGTH && g_ascii_isupper ((*word)[1]))
      return g_strdup (*word);
  return g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), ABBREVIATION_LENGTH));
}

/* Among modifiers, one that was typed without its plus is a modifier too. */
static gboolean
lacks_plus (const AleaSheet *sheet, const AleaNamedValue *value, const char *number)
{
  if (!g_ascii_isdigit (number[0]) || value->group == NULL ||
      alea_find_action_of_value (sheet, value) == NULL)
    return FALSE;

  for (guint i = 0; i < sheet->values->len; i++)
    {
      const AleaNamedValue *other = sheet->values->pdata[i];

      if (other->is_shown && other->formula[0] == '+' &&
          g_strcmp0 (other->group, value->group) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
show_tile (GtkWidget *tile, const AleaSheet *sheet, AleaScope *scope, guint index)
{
  const AleaNamedValue *value = sheet->values->pdata[index];
  const char *title = value->title ? value->title : value->name;
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (tile));
  g_autoptr (GError) error = NULL;
  g_autofree char *plain = alea_preview_value (value, scope, &error);
  g_autofree char *number =
      plain ? g_strconcat (lacks_plus (sheet, value, plain) ? "+" : "", plain, NULL) : NULL;
  g_autofree char *abbreviation = abbreviate (title);
  g_autofree char *tip =
      g_strdup_printf (alea_find_action_of_value (sheet, value) ? _ ("%s: %s. Click to roll.")
                                                                : _ ("%s: %s. Click to edit."),
                       title, number ? number : error->message);

  alea_label_show_text (GTK_LABEL (gtk_widget_get_first_child (box)),
                        value->title ? abbreviation : title);
  alea_label_show_text (GTK_LABEL (gtk_widget_get_last_child (box)), number ? number : "?");
  alea_widget_set_tip (tile, tip);
  alea_widget_set_label (tile, "%s %s", title, number ? number : "?");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (tile), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (tile), "sheet.use-value");
}

void
alea_show_value_tiles (GtkFlowBox *flow, const AleaSheet *sheet, AleaScope *scope)
{
  gboolean has_chosen = FALSE;
  guint n_tiles = 0;
  guint n_lines;

  for (guint i = 0; i < sheet->values->len; i++)
    has_chosen |= ((const AleaNamedValue *)sheet->values->pdata[i])->is_shown;

  for (guint i = 0; i < sheet->values->len && n_tiles < (has_chosen ? MAX_TILES : N_USUAL_TILES);
       i++)
    {
      const AleaNamedValue *value = sheet->values->pdata[i];

      if (has_chosen ? value->is_shown : !value->is_prompt && value->group == NULL)
        show_tile (get_tile (flow, (int)n_tiles++), sheet, scope, i);
    }

  while (gtk_flow_box_get_child_at_index (flow, (int)n_tiles) != NULL)
    gtk_flow_box_remove (flow, GTK_WIDGET (gtk_flow_box_get_child_at_index (flow, (int)n_tiles)));

  n_lines = MAX ((n_tiles + TILES_PER_LINE - 1) / TILES_PER_LINE, 1);
  gtk_flow_box_set_min_children_per_line (flow, MAX ((n_tiles + n_lines - 1) / n_lines, 1));
  gtk_flow_box_set_max_children_per_line (flow, gtk_flow_box_get_min_children_per_line (flow));
  gtk_widget_set_visible (GTK_WIDGET (flow), n_tiles > 0);
}
