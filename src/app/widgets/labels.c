#include "app/widgets/labels.h"

#include "json/text.h"

/* Pango lays out this much within a frame. */
#define MAX_LABEL_LENGTH 3000
#define MAX_BRIEF_LENGTH 160

GtkWidget *
alea_remark_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", (const char *[]){ "remark", NULL },
                       NULL);
}

void
alea_label_forbid_hyphens (GtkLabel *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (label, attributes);
}

void
alea_label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *shortened = alea_shorten (text ? text : "", MAX_LABEL_LENGTH);

  /* Either call lays the label out again, even if nothing changes. */
  if (gtk_label_get_attributes (label) == NULL)
    alea_label_forbid_hyphens (label);
  if (!g_str_equal (gtk_label_get_text (label), shortened))
    gtk_label_set_text (label, shortened);
  gtk_widget_set_visible (GTK_WIDGET (label), shortened[0] != '\0');
}

void
alea_label_show_brief (GtkLabel *label, const char *text)
{
  g_autofree char *shortened =
      g_strdelimit (alea_shorten (text ? text : "", MAX_BRIEF_LENGTH), "\r\n", ' ');

  alea_label_show_text (label, shortened);
}

static gboolean
query_tooltip_cb (GObject *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, g_object_get_data (widget, "tip"));
  return g_object_get_data (widget, "tip") != NULL;
}

void
alea_widget_set_tip (gpointer widget, const char *text)
{
  g_object_set_data_full (widget, "tip", text ? alea_shorten (text, MAX_LABEL_LENGTH) : NULL,
                          g_free);
  if (gtk_widget_get_has_tooltip (widget))
    return;

  gtk_widget_set_has_tooltip (widget, TRUE);
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
}

void
alea_widget_set_label (gpointer widget, const char *format, ...)
{
  g_autofree char *label = NULL;
  va_list arguments;

  va_start (arguments, format);
  label = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

GtkWidget *
alea_short_button_new (GType type, const char *text, int length, const char *css_class)
{
  g_autofree char *shortened = alea_shorten (text, length);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", shortened, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  GtkWidget *button = g_object_new (type, "child", label, "focus-on-click", FALSE, NULL);

  gtk_widget_add_css_class (button, css_class);
  alea_widget_set_label (button, "%s", text);
  return button;
}

static void
measure_one_line (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
allocate_all_lines (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *label = gtk_widget_get_first_child (widget);

  gtk_widget_measure (label, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_allocate (label, width, height, -1, NULL);
}

void
alea_bin_show_first_line (AdwBin *bin)
{
  gtk_widget_set_overflow (GTK_WIDGET (bin), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_layout_manager (
      GTK_WIDGET (bin), gtk_custom_layout_new (NULL, measure_one_line, allocate_all_lines));
}

void
alea_label_show_parts (GtkLabel *label, const char *text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *shown;

  alea_label_show_brief (label, text);
  shown = gtk_label_get_text (label);
  for (const char *space = strstr (shown, " · "); space != NULL;)
    {
      PangoAttribute *unbroken = pango_attr_allow_breaks_new (FALSE);

      unbroken->start_index = (guint)(space + 1 - shown);
      space = strstr (space + 1, " · ");
      unbroken->end_index = (guint)(space ? (gsize)(space - shown) : strlen (shown));
      pango_attr_list_insert (attributes, unbroken);
    }
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (label, attributes);
}
