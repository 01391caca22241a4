#include "app/results/card-buttons.h"

#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

#define MAX_BUTTON_LENGTH 40

static void
clicked_cb (GtkWidget *button, gpointer action)
{
  /* The action may take the button away, and its target with it. */
  GVariant *target = g_object_get_data (G_OBJECT (button), "target");
  g_autoptr (GVariant) held = target ? g_variant_ref (target) : NULL;

  gtk_widget_activate_action_variant (button, action, held);
}

/* With GtkActionable, GTK 4.8 would leave an observer in every ancestor for each card ever made. */
void
alea_card_connect_button (GtkWidget *button, const char *action, GVariant *target)
{
  if (target != NULL)
    g_object_set_data_full (G_OBJECT (button), "target", g_variant_ref_sink (target),
                            (GDestroyNotify)g_variant_unref);
  g_signal_connect (button, "clicked", G_CALLBACK (clicked_cb), (gpointer)g_intern_string (action));
}

GtkWidget *
alea_card_add_button (AleaWrapBox *buttons, const char *title, const char *action, GVariant *target,
                      gboolean is_flat)
{
  GtkWidget *button = alea_short_button_new (GTK_TYPE_BUTTON, title, MAX_BUTTON_LENGTH, "compact");

  alea_widget_set_css_class (button, "flat", is_flat);
  alea_card_connect_button (button, action, target);
  alea_wrap_box_append (buttons, button);
  return button;
}
