#include "app/helpers.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "engine/alea.h"

/* Pango lays out this much within a frame. */
#define MAX_LABEL_LENGTH 3000
#define MAX_BRIEF_LENGTH 160
#define MAX_TOAST_NAME_LENGTH 40
#define MAX_MENU_NAME_LENGTH 32
#define UNDO_SECONDS 10
/* libadwaita 1.2 uses freed memory if a toast is dismissed while it slides in, for up to 500 ms. */
#define TOAST_SLIDE_MS 600

char *
alea_shorten (const char *text, glong length)
{
  const char *end = text;

  for (; *end && length > 0; length--)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

/* Weak; the last plain toast, while it shows or waits to. */
static AdwToast *latest_toast;
static gint64 latest_toast_time;

static void
toast_dismissed_cb (AdwToast *toast)
{
  g_object_set_data (G_OBJECT (toast), "is-dismissed", toast);
  if (toast == latest_toast)
    g_clear_weak_pointer (&latest_toast);
}

static gboolean
dismiss_cb (gpointer toast)
{
  if (g_object_get_data (toast, "is-dismissed") == NULL)
    adw_toast_dismiss (toast);
  return G_SOURCE_REMOVE;
}

static void
dismiss_soon (AdwToast *toast)
{
  g_timeout_add_full (G_PRIORITY_DEFAULT, TOAST_SLIDE_MS, dismiss_cb, g_object_ref (toast),
                      g_object_unref);
}

/* Takes @toast, and returns it if it is shown. */
static AdwToast *
add_toast (GtkWidget *widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  GtkWidget *window = gtk_widget_get_ancestor (widget, ADW_TYPE_APPLICATION_WINDOW);

  /* Outside a dialog, the window says where its toasts go. */
  if (window != NULL && (overlay == NULL || !alea_compat_has_dialog (window)))
    overlay = g_object_get_data (G_OBJECT (window), "toast-overlay");

  g_signal_connect (toast, "dismissed", G_CALLBACK (toast_dismissed_cb), NULL);
  if (overlay != NULL)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
  else
    g_clear_object (&toast);
  return toast;
}

/* A toast's own title is markup, and is cut short where a reason needs to be read whole. */
static AdwToast *
new_toast (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "margin-top", 6, "margin-bottom", 6, NULL);

  alea_label_show_text (GTK_LABEL (label), text);
  return g_object_new (ADW_TYPE_TOAST, "custom-title", label, "priority", ADW_TOAST_PRIORITY_HIGH,
                       NULL);
}

static gboolean
says (AdwToast *toast, const char *text)
{
  return g_str_equal (gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (toast))), text);
}

void
alea_show_toast (GtkWidget *widget, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Or a mistake made five times would be told for half a minute. */
  if (latest_toast != NULL && says (latest_toast, text))
    return;

  g_set_weak_pointer (&latest_toast, add_toast (widget, new_toast (text)));
  latest_toast_time = g_get_monotonic_time ();
}

void
alea_offer_undo (GtkWidget *widget, const char *name, void (*undo) (gpointer data), gpointer data,
                 GDestroyNotify destroy)
{
  g_autofree char *shortened = alea_shorten (name, MAX_TOAST_NAME_LENGTH);
  g_autofree char *text = g_strdup_printf (_ ("“%s” deleted"), shortened);

  alea_show_undo_toast (widget, text, undo, data, destroy);
}

AdwToast *
alea_show_undo_toast (GtkWidget *widget, const char *text, void (*undo) (gpointer data),
                      gpointer data, GDestroyNotify destroy)
{
  AdwToast *toast = new_toast (text);

  /* A displaced toast comes back later, when what it says may be untrue. One that came too lately
   * to be read has to. */
  if (latest_toast != NULL && g_get_monotonic_time () - latest_toast_time > G_TIME_SPAN_SECOND)
    {
      dismiss_soon (latest_toast);
      g_clear_weak_pointer (&latest_toast);
    }

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_timeout (toast, UNDO_SECONDS);
  g_signal_connect_swapped (toast, "button-clicked", G_CALLBACK (undo), data);
  g_object_set_data_full (G_OBJECT (toast), "undo", data, destroy);
  return add_toast (widget, toast);
}

void
alea_withdraw_toast (AdwToast *toast)
{
  if (adw_toast_get_button_label (toast) == NULL)
    return;

  adw_toast_set_button_label (toast, NULL);
  dismiss_soon (toast);
}

void
alea_editable_set_invalid (gpointer editable, gboolean invalid)
{
  alea_widget_set_css_class (editable, "error", invalid);
  gtk_accessible_update_state (editable, GTK_ACCESSIBLE_STATE_INVALID,
                               invalid ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                               -1);
}

void
alea_editable_show_error (gpointer editable, const GError *error)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_editable_get_text (editable);
  guint length = (guint)g_utf8_strlen (text, -1);
  guint start;
  guint end;

  if (error != NULL && alea_error_get_span (error, &start, &end))
    {
      PangoAttribute *marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                                  pango_attr_underline_color_new (0xe000, 0x1b00, 0x2400),
                                  pango_attr_background_new (0xe000, 0x1b00, 0x2400),
                                  pango_attr_background_alpha_new (0x3000) };

      for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
        {
          marks[i]->start_index =
              (guint)(g_utf8_offset_to_pointer (text, MIN (start, length)) - text);
          marks[i]->end_index = (guint)(g_utf8_offset_to_pointer (text, MIN (end, length)) - text);
          pango_attr_list_insert (attributes, marks[i]);
        }
    }

  g_object_set (editable, "attributes", attributes, NULL);
  alea_editable_set_invalid (editable, error != NULL);
}

char *
alea_editable_dup_trimmed (gpointer editable)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (editable)));

  return text[0] != '\0' ? g_steal_pointer (&text) : NULL;
}

static gboolean
select_all_cb (gpointer editable)
{
  if (gtk_widget_get_root (editable) != NULL)
    gtk_editable_select_region (editable, 0, -1);
  return G_SOURCE_REMOVE;
}

/* After the click has placed the cursor, and before the next key. */
static void
focus_entered_cb (GtkEditable *editable)
{
  g_idle_add_full (G_PRIORITY_HIGH, select_all_cb, g_object_ref (editable), g_object_unref);
}

void
alea_editable_select_on_click (gpointer editable)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (focus, "enter", G_CALLBACK (focus_entered_cb), editable);
  gtk_widget_add_controller (editable, focus);
}

static void
number_typed_cb (GtkSpinButton *button)
{
  GtkAdjustment *range = gtk_spin_button_get_adjustment (button);
  gint64 number;

  if (g_ascii_string_to_signed (gtk_editable_get_text (GTK_EDITABLE (button)), 10,
                                (gint64)gtk_adjustment_get_lower (range),
                                (gint64)gtk_adjustment_get_upper (range), &number, NULL))
    gtk_adjustment_set_value (range, (double)number);
}

void
alea_spin_button_follow_typing (GtkSpinButton *button)
{
  g_signal_connect (button, "changed", G_CALLBACK (number_typed_cb), NULL);
}

GtkWidget *
alea_remark_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", (const char *[]){ "remark", NULL },
                       NULL);
}

void
alea_replace_text (char **text, const char *other)
{
  char *copy = g_strdup (other);

  g_free (*text);
  *text = copy;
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

void
alea_widget_set_css_class (gpointer widget, const char *name, gboolean is_set)
{
  (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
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

void
alea_widget_remove_children (gpointer widget)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (widget)) != NULL;)
    if (GTK_IS_LIST_BOX (widget))
      gtk_list_box_remove (widget, child);
    else if (GTK_IS_FLOW_BOX (widget))
      gtk_flow_box_remove (widget, child);
    else if (GTK_IS_GRID (widget))
      gtk_grid_remove (widget, child);
    else
      gtk_box_remove (widget, child);
}

static void
make_menu (GtkMenuButton *button, gpointer menu)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, menu);
}

void
alea_menu_button_set_lazy_menu (GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_create_popup_func (button, make_menu, g_object_ref (menu), g_object_unref);
}

GMenuItem *
alea_menu_item_new_literal (const char *text)
{
  g_autofree char *shortened = alea_shorten (text, MAX_MENU_NAME_LENGTH);
  g_autoptr (GString) label = g_string_new (shortened);

  g_string_replace (label, "_", "__", 0);
  return g_menu_item_new (label->str, NULL);
}
