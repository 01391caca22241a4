/* The peer of Alea's window: the least that a libadwaita program shows, at the same size. */

#include <adwaita.h>

static void
activate_cb (GtkApplication *application)
{
  gtk_window_present (
      g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "default-width", 1100,
                    "default-height", 780, "content",
                    g_object_new (ADW_TYPE_HEADER_BAR, "valign", GTK_ALIGN_START, NULL), NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application =
      adw_application_new ("example.alea.Empty", G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
