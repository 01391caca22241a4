#include "app/tray/alea-tray-buttons.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

struct _AleaTrayButtons
{
  GtkBox parent_instance;

  GtkToggleButton *mute;
  GtkToggleButton *enlarge;
};

G_DEFINE_FINAL_TYPE (AleaTrayButtons, alea_tray_buttons, GTK_TYPE_BOX)

static void
toggled_cb (AleaTrayButtons *self)
{
  gtk_button_set_icon_name (GTK_BUTTON (self->mute), gtk_toggle_button_get_active (self->mute)
                                                         ? "audio-volume-muted-symbolic"
                                                         : "audio-volume-high-symbolic");
  gtk_button_set_icon_name (GTK_BUTTON (self->enlarge), gtk_toggle_button_get_active (self->enlarge)
                                                            ? "view-restore-symbolic"
                                                            : "view-fullscreen-symbolic");
}

static void
alea_tray_buttons_class_init (AleaTrayButtonsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_widget_class_set_template (widget_class, "tray/alea-tray-buttons.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaTrayButtons, mute);
  gtk_widget_class_bind_template_child (widget_class, AleaTrayButtons, enlarge);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
}

static void
alea_tray_buttons_init (AleaTrayButtons *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->mute, _ ("Mute"));
  alea_widget_set_tip (self->enlarge, _ ("Large Tray"));
}

GtkWidget *
alea_tray_buttons_new (GSettings *settings)
{
  AleaTrayButtons *self = g_object_new (ALEA_TYPE_TRAY_BUTTONS, NULL);

  g_settings_bind (settings, "sound", self->mute, "active", G_SETTINGS_BIND_INVERT_BOOLEAN);
  g_settings_bind (settings, "large-tray", self->enlarge, "active", G_SETTINGS_BIND_DEFAULT);
  return GTK_WIDGET (self);
}
