#include "app/logs/alea-log-switcher.h"

#include <glib/gi18n.h>

#include "app/logs/alea-log-popover.h"
#include "app/model/alea-context.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

struct _AleaLogSwitcher
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  AdwWindowTitle *title;

  AleaLog *log;
  gboolean is_narrow;
};

G_DEFINE_FINAL_TYPE (AleaLogSwitcher, alea_log_switcher, ADW_TYPE_BIN)

static void
show_title (AleaLogSwitcher *self)
{
  const AleaLogInfo *info = alea_log_get_info (self->log);
  g_autofree char *count = info ? alea_describe_roll_count (info) : NULL;
  /* A blank keeps the title where it is until there is something to say. */
  g_autofree char *subtitle =
      info ? g_strjoin (" · ", alea_log_info_get_title (info), self->is_narrow ? NULL : count, NULL)
           : g_strdup (" ");

  adw_window_title_set_subtitle (self->title, subtitle);
}

static void
make_popover (GtkMenuButton *button, gpointer log)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, alea_log_popover_new (log));
}

void
alea_log_switcher_set_narrow (AleaLogSwitcher *self, gboolean is_narrow)
{
  self->is_narrow = is_narrow;
  if (self->log != NULL)
    show_title (self);
}

static void
alea_log_switcher_set_property (GObject *object, guint id, const GValue *value,
                                GParamSpec *property)
{
  AleaLogSwitcher *self = ALEA_LOG_SWITCHER (object);
  AleaContext *context = g_value_get_object (value);
  AleaLog *log = alea_context_get_log (context);

  self->log = log;
  gtk_menu_button_set_create_popup_func (self->button, make_popover, log, NULL);
  g_signal_connect_object (log, "notify::info", G_CALLBACK (show_title), self, G_CONNECT_SWAPPED);
  show_title (self);
}

static void
alea_log_switcher_class_init (AleaLogSwitcherClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_log_switcher_set_property);
  alea_widget_class_set_template (widget_class, "logs/alea-log-switcher.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaLogSwitcher, button);
  gtk_widget_class_bind_template_child (widget_class, AleaLogSwitcher, title);
}

static void
alea_log_switcher_init (AleaLogSwitcher *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->button, _ ("Logs"));
}
