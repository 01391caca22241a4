#include "app/widgets/editables.h"

#include "app/compat/compat.h"
#include "app/widgets/widget.h"
#include "engine/alea.h"

#define FAULT_KEY "spoken-fault"
/* Most text is wrong while it is half typed. */
#define TYPING_PAUSE_MS 1500

typedef struct
{
  GtkWidget *editable;
  char *message;
  guint timeout;
} Fault;

static void
fault_free (gpointer data)
{
  Fault *fault = data;

  g_clear_handle_id (&fault->timeout, g_source_remove);
  g_free (fault->message);
  g_free (fault);
}

static void
typing_paused_cb (gpointer data)
{
  Fault *fault = data;

  fault->timeout = 0;
  if (gtk_widget_get_state_flags (fault->editable) & GTK_STATE_FLAG_FOCUS_WITHIN)
    alea_compat_announce (fault->editable, fault->message);
}

void
alea_editable_set_fault (gpointer editable, const GError *error)
{
  Fault *fault = error ? g_new (Fault, 1) : NULL;

  if (fault != NULL)
    *fault = (Fault){ editable, g_strdup (error->message),
                      g_timeout_add_once (TYPING_PAUSE_MS, typing_paused_cb, fault) };
  g_object_set_data_full (editable, FAULT_KEY, fault, fault_free);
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
  alea_editable_set_fault (editable, error);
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
