#include "app/import/preview-rows.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/import-preview.h"
#include "json/text.h"

/* A table may have thousands, which would take seconds to lay out. */
#define MAX_ROWS_IN_GROUP 200
/* Up to this many lines, all of a creature is shown at once. */
#define MAX_OPEN_LINES 60

gpointer
alea_preview_row_new (GType type, const char *title, const char *subtitle)
{
  g_autofree char *short_title = alea_shorten (title, ALEA_MAX_PREVIEW_ROW_LENGTH);
  g_autofree char *short_subtitle = alea_shorten (subtitle, ALEA_MAX_PREVIEW_ROW_LENGTH);
  gpointer row = g_object_new (type, "use-markup", FALSE, NULL);

  g_object_set (row, "title", short_title, "subtitle", short_subtitle, NULL);
  return row;
}

static GtkWidget *
new_warning_row (const char *text)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *icon =
      g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic", "valign",
                    GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                  "xalign", 0.0, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", box, NULL);

  alea_label_show_text (label, text);
  alea_label_forbid_hyphens (label);
  alea_widget_set_label (row, "%s", text);
  gtk_widget_add_css_class (icon, "warning");
  gtk_widget_add_css_class (box, "import-message");
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (label));
  return row;
}

static GtkWidget *
new_line_row (const AleaPreviewLine *line, gboolean is_update)
{
  g_autofree char *change = !is_update           ? g_strdup (line->text)
                            : line->text == NULL ? g_strdup (_ ("Removed"))
                            /* Translators: %s is what a new button rolls. */
                            : line->old_text == NULL
                                ? g_strdup_printf (_ ("New: %s"), line->text)
                                : g_strdup_printf ("%s → %s", line->old_text, line->text);

  return alea_preview_row_new (ADW_TYPE_ACTION_ROW, line->name, change);
}

static void
add_to_group (AdwExpanderRow *group, const AleaPreviewLine *line, gboolean is_update)
{
  guint count = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (group), "count"));

  g_object_set_data (G_OBJECT (group), "count", GUINT_TO_POINTER (count + 1));
  if (count < MAX_ROWS_IN_GROUP)
    adw_expander_row_add_row (group, new_line_row (line, is_update));
  else if (count == MAX_ROWS_IN_GROUP)
    adw_expander_row_add_row (
        group, alea_preview_row_new (ADW_TYPE_ACTION_ROW,
                                     _ ("There are more rows than can be listed"), ""));
}

void
alea_show_warnings (GtkListBox *list, const char *const *warnings)
{
  alea_widget_remove_children (list);
  for (guint i = 0; warnings[i] != NULL && i <= MAX_ROWS_IN_GROUP + 1; i++)
    gtk_list_box_append (list,
                         new_warning_row (i <= MAX_ROWS_IN_GROUP
                                              ? warnings[i]
                                              : _ ("There are more warnings than can be listed")));
}

gboolean
alea_show_contents (GtkListBox *list, const AleaSheet *sheet, const AleaSheet *old)
{
  g_autoptr (GPtrArray) lines = alea_import_preview_new (sheet, old);
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean opens_all = sheet->is_creature && lines->len <= MAX_OPEN_LINES;

  alea_widget_remove_children (list);
  for (guint i = 0; i < lines->len; i++)
    {
      const AleaPreviewLine *line = lines->pdata[i];
      AdwExpanderRow *group = g_hash_table_lookup (groups, line->group);

      if (g_strcmp0 (line->text, line->old_text) == 0)
        continue;
      if (group == NULL)
        {
          group = alea_preview_row_new (ADW_TYPE_EXPANDER_ROW, line->group, "");
          adw_expander_row_set_expanded (group, opens_all || g_hash_table_size (groups) == 0);
          g_hash_table_insert (groups, line->group, group);
          gtk_list_box_append (list, GTK_WIDGET (group));
        }
      add_to_group (group, line, old != NULL);
    }
  gtk_widget_set_visible (GTK_WIDGET (list), g_hash_table_size (groups) > 0);
  return g_hash_table_size (groups) > 0;
}
