#include "app/history/alea-notice.h"

#include "app/compat/compat.h"
#include "app/helpers.h"

struct _AleaNotice
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *dismiss_button;

  AleaGame *game;
};

G_DEFINE_FINAL_TYPE (AleaNotice, alea_notice, GTK_TYPE_BOX)

static void
refresh (AleaNotice *self)
{
  g_autofree char *damage = alea_log_describe_damage (alea_game_get_log (self->game));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) problems = NULL;
  g_autofree char *text = NULL;

  alea_log_list_problems (alea_game_get_log (self->game), builder);
  alea_library_list_problems (alea_game_get_library (self->game), builder);
  if (damage != NULL)
    g_strv_builder_add (builder, damage);
  problems = g_strv_builder_end (builder);

  /* One paragraph, so that the label's limit on lines holds; the tooltip has the rest. */
  text = g_strjoinv (" — ", problems);
  if (g_str_equal (text, gtk_label_get_text (self->label)))
    return;

  alea_label_show_text (self->label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), gtk_label_get_text (self->label));
  gtk_widget_set_visible (GTK_WIDGET (self), problems[0] != NULL);
  /* Only old damage can be dismissed; the rest goes when it is mended. */
  gtk_widget_set_visible (self->dismiss_button, damage != NULL);
  if (problems[0] != NULL)
    alea_compat_announce (GTK_WIDGET (self), problems[0]);
}

static void
dismiss_cb (AleaNotice *self)
{
  alea_log_dismiss_damage (alea_game_get_log (self->game));
}

void
alea_notice_set_up (AleaNotice *self, AleaGame *game)
{
  self->game = game;
  g_signal_connect_object (alea_game_get_log (game), "problems-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_game_get_library (game), "problems-changed", G_CALLBACK (refresh),
                           self, G_CONNECT_SWAPPED);
}

static void
alea_notice_class_init (AleaNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("history/alea-notice.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaNotice, label);
  gtk_widget_class_bind_template_child (widget_class, AleaNotice, dismiss_button);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_cb);
}

static void
alea_notice_init (AleaNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
