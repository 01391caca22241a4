#include "app/alea-application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "app/alea-window.h"
#include "app/compat/compat.h"
#include "store/installation.h"

struct _AleaApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
  /* It lives as long as the window. */
  AleaGame *game;
};

G_DEFINE_FINAL_TYPE (AleaApplication, alea_application, ADW_TYPE_APPLICATION)

/* The program's own schema comes first, so that a build never reads that of another version. */
static GSettings *
open_settings (void)
{
  g_autofree char *folder = alea_find_installed_folder ("share/glib-2.0/schemas", "data");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own =
      folder ? g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL) : NULL;
  g_autoptr (GSettingsSchema) schema =
      own || system ? g_settings_schema_source_lookup (own ? own : system, ALEA_APP_ID, TRUE)
                    : NULL;

  g_clear_pointer (&own, g_settings_schema_source_unref);
  return schema ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

static void
close_data (AleaApplication *self)
{
  if (self->game != NULL)
    alea_game_close (self->game);
  g_clear_object (&self->game);
}

static void
alea_application_activate (GApplication *application)
{
  AleaApplication *self = ALEA_APPLICATION (application);
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  if (window == NULL)
    {
      close_data (self);
      self->game = alea_game_new (self->settings);
      window = alea_window_new (GTK_APPLICATION (self), self->game);
    }
  gtk_window_present (window);
}

/* Closing the window, unlike quitting outright, lets an export finish. */
static void
quit_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL)
    gtk_window_destroy (window);
}

static gboolean
terminated_cb (gpointer self)
{
  quit_action (NULL, NULL, self);
  return G_SOURCE_REMOVE;
}

static void
about_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL)
    alea_compat_show_about (window, "application-name", _ ("Alea"), "application-icon", ALEA_APP_ID,
                            "version", ALEA_VERSION, "developer-name", _ ("The Alea contributors"),
                            "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void
alea_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", quit_action }, { "about", about_action } };

  G_APPLICATION_CLASS (alea_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (ALEA_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gtk_application_set_accels_for_action (GTK_APPLICATION (application), "app.quit",
                                         (const char *[]){ "<Control>q", NULL });
  g_unix_signal_add (SIGTERM, terminated_cb, application);
  g_unix_signal_add (SIGINT, terminated_cb, application);
}

static void
alea_application_shutdown (GApplication *application)
{
  close_data (ALEA_APPLICATION (application));
  G_APPLICATION_CLASS (alea_application_parent_class)->shutdown (application);
}

static int
alea_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  AleaApplication *self = ALEA_APPLICATION (application);

  if (g_variant_dict_contains (options, "version"))
    {
      puts ("alea " ALEA_VERSION);
      return EXIT_SUCCESS;
    }

  if ((self->settings = open_settings ()) == NULL)
    {
      g_printerr (
          "%s\n",
          _ ("Alea’s settings schema is missing; run glib-compile-schemas on the folder where it was installed."));
      return EXIT_FAILURE;
    }
  return -1;
}

static void
alea_application_finalize (GObject *object)
{
  g_clear_object (&ALEA_APPLICATION (object)->settings);
  G_OBJECT_CLASS (alea_application_parent_class)->finalize (object);
}

static void
alea_application_class_init (AleaApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_application_finalize;
  application_class->handle_local_options = alea_application_handle_local_options;
  application_class->startup = alea_application_startup;
  application_class->activate = alea_application_activate;
  application_class->shutdown = alea_application_shutdown;
}

static void
alea_application_init (AleaApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Print the version and exit"), NULL);
}

AleaApplication *
alea_application_new (void)
{
  return g_object_new (ALEA_TYPE_APPLICATION, "application-id", ALEA_APP_ID, NULL);
}
