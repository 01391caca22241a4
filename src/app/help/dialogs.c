#include "app/help/dialogs.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"

#define PAGE_HEIGHT 640

void
alea_present_page (GtkWidget *parent, AdwPreferencesPage *page, const char *title)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *header = adw_header_bar_new ();

  gtk_widget_add_css_class (header, "flat");
  gtk_widget_set_vexpand (GTK_WIDGET (page), TRUE);
  gtk_box_append (GTK_BOX (box), header);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (page));
  alea_compat_present_dialog (parent, box, title, PAGE_HEIGHT, NULL, NULL);
}

AdwPreferencesGroup *
alea_page_add_group (AdwPreferencesPage *page, const char *title)
{
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

  adw_preferences_page_add (page, group);
  return group;
}

void
alea_show_about (GtkWindow *parent)
{
  g_autofree char *versions =
      g_strdup_printf ("Alea %s\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\nGLib %u.%u.%u\n", ALEA_VERSION,
                       gtk_get_major_version (), gtk_get_minor_version (), gtk_get_micro_version (),
                       adw_get_major_version (), adw_get_minor_version (), adw_get_micro_version (),
                       glib_major_version, glib_minor_version, glib_micro_version);

  alea_compat_show_about (
      parent, "application-name", _ ("Alea"), "application-icon", ALEA_APP_ID, "version",
      ALEA_VERSION, "developer-name", _ ("The Alea contributors"), "license-type",
      GTK_LICENSE_MIT_X11, "debug-info", versions, "comments",
      _ ("Roll dice for role-playing games. Every die comes from the system’s secure random "
         "generator, and nothing leaves your computer unless you post rolls to Discord."),
      /* Translators: who or what made the translation, one to a line. */
      "translator-credits", _ ("translator-credits"), NULL);
}
