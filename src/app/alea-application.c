#include "app/alea-application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "app/alea-window.h"
#include "app/compat/compat.h"
#include "app/help/announcer.h"
#include "app/help/dialogs.h"
#include "app/import/import-actions.h"
#include "app/playing/playing.h"
#include "app/widgets/toasts.h"
#include "engine/notation/rivals.h"
#include "store/installation.h"
#include "json/text.h"

#define MAX_QUOTED_LENGTH 60

struct _AleaApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
  /* It lives as long as the window. */
  AleaContext *context;

  /* A roll may use values and aliases, so its GApplicationCommandLine waits for them here. */

  GQueue waiting;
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
roll_text (AleaApplication *self, GtkWidget *window, const char *text,
           GApplicationCommandLine *command_line)
{

  g_autoptr (GError) error = NULL;
  g_autoptr (AleaFormula) formula = alea_formula_parse_typed (
      text, (AleaDialect)g_settings_get_enum (self->settings, "dialect"),
      alea_library_get_active_scope (alea_context_get_library (self->context)), &error);

  if (formula == NULL)
    {
      g_autofree char *valid = g_utf8_make_valid (text, -1);
      g_autofree char *shortened = alea_shorten (valid, MAX_QUOTED_LENGTH);
      g_autofree char *message =
          g_strdup_printf (_ ("“%s” was not rolled. %s"), shortened, error->message);

      /* A hotkey has no terminal, and a script sees no toast. */
      alea_show_toast (window, "%s", message);
      g_application_command_line_printerr (command_line, "%s\n", message);
      g_application_command_line_set_exit_status (command_line, EXIT_FAILURE);
      return;
    }

  alea_play (self->context, window,
             &(AleaRequest){ alea_context_get_sheet_id (self->context), formula });
}

static void
roll_waiting (AleaApplication *self)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  while (window != NULL && alea_library_is_loaded (alea_context_get_library (self->context)) &&
         !g_queue_is_empty (&self->waiting))
    {
      g_autoptr (GApplicationCommandLine) command_line = g_queue_pop_head (&self->waiting);
      g_autofree const char **texts = NULL;

      g_variant_dict_lookup (g_application_command_line_get_options_dict (command_line), "roll",
                             "^a&ay", &texts);
      for (const char **text = texts; *text != NULL; text++)
        roll_text (self, GTK_WIDGET (window), *text, command_line);
    }
}

static void
close_data (AleaApplication *self)
{
  if (self->context == NULL)
    return;

  g_signal_handlers_disconnect_by_data (alea_context_get_library (self->context), self);

  alea_context_close (self->context);
  g_clear_object (&self->context);
}

static void
alea_application_activate (GApplication *application)
{
  AleaApplication *self = ALEA_APPLICATION (application);
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  if (window == NULL)
    {
      close_data (self);
      self->context = alea_context_new (self->settings);
      window = alea_window_new (GTK_APPLICATION (self), self->context);
      alea_announce_log (GTK_WIDGET (window), self->context);
      g_signal_connect_data (alea_context_get_library (self->context), "notify::loaded",
                             G_CALLBACK (roll_waiting), self, NULL,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }
  gtk_window_present (window);
}

static void
alea_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_application_activate (application);
  alea_open_files (GTK_WIDGET (gtk_application_get_active_window (GTK_APPLICATION (application))),
                   files, (guint)n_files);
}

/* Runs in the first instance, for itself and for every later one. */
static int
alea_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  AleaApplication *self = ALEA_APPLICATION (application);
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GVariant) rolls =
      g_variant_dict_lookup_value (options, "roll", G_VARIANT_TYPE_BYTESTRING_ARRAY);
  g_autofree const char **paths = NULL;

  /* A roll from a hotkey leaves the focus where it is. */
  if (rolls == NULL || gtk_application_get_active_window (GTK_APPLICATION (self)) == NULL)
    g_application_activate (application);

  if (g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths))
    {
      g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

      for (const char **path = paths; *path != NULL; path++)
        g_ptr_array_add (files,
                         g_application_command_line_create_file_for_arg (command_line, *path));
      if (files->len > 0)
        g_application_open (application, (GFile **)files->pdata, (int)files->len, "");
    }

  if (rolls != NULL)
    {
      g_queue_push_tail (&self->waiting, g_object_ref (command_line));
      roll_waiting (self);
    }

  /* The first instance goes on as the window, whatever became of its roll. */
  return g_application_command_line_get_is_remote (command_line)
             ? g_application_command_line_get_exit_status (command_line)
             : EXIT_SUCCESS;
}

/* Closing the window, unlike quitting outright, lets an export finish and asks about what could not
 * be saved. With a dialog inside it, closing would only close that. */
static void
quit_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL && alea_compat_has_dialog (GTK_WIDGET (window)))
    gtk_window_destroy (window);
  else if (window != NULL)
    gtk_window_close (window);
}

static gboolean
terminated_cb (gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL)
    gtk_window_destroy (window);
  return G_SOURCE_REMOVE;
}

static void
about_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL)
    alea_show_about (window);
}

static void
read_icon_theme (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (theme, ALEA_APP_ID));
}

/* GtkApplication has just changed the theme's paths, so the first icon would have the main thread
 * read it all again. Lookups are the one thing that the theme allows on other threads. */
static void
preload_icons (void)
{
  g_autoptr (GTask) task =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, read_icon_theme);
}

static void
follow_style (GSettings *settings)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (settings, "style")]);
}

static void
alea_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", quit_action }, { "about", about_action } };

  /* This sets Pango to list the fonts on a thread, while GTK reads its style sheets. */
  pango_cairo_font_map_get_default ();
  G_APPLICATION_CLASS (alea_application_parent_class)->startup (application);
  preload_icons ();
  alea_compat_mend_speech ();
  g_signal_connect (ALEA_APPLICATION (application)->settings, "changed::style",
                    G_CALLBACK (follow_style), NULL);
  follow_style (ALEA_APPLICATION (application)->settings);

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
  AleaApplication *self = ALEA_APPLICATION (application);

  while (!g_queue_is_empty (&self->waiting))
    {
      g_autoptr (GApplicationCommandLine) command_line = g_queue_pop_head (&self->waiting);

      g_application_command_line_set_exit_status (command_line, EXIT_FAILURE);
    }
  close_data (self);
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
  application_class->open = alea_application_open;
  application_class->command_line = alea_application_command_line;
  application_class->shutdown = alea_application_shutdown;
}

static void
alea_application_init (AleaApplication *self)
{
  /* A roll is taken as bytes, since what starts it from a hotkey may have no UTF-8 locale. */
  const GOptionEntry options[] = {
    { "roll", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME_ARRAY, NULL,
      _ ("Roll this in the window, opening it if need be"), _ ("NOTATION") },
    { "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE, NULL, _ ("Print the version and exit") },
    { G_OPTION_REMAINING, 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL,
      _ ("[FILE…]") },
    { NULL },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self),
      _ ("Roll dice for role-playing games. Each FILE is opened as a sheet."));
}

AleaApplication *
alea_application_new (void)
{
  return g_object_new (ALEA_TYPE_APPLICATION, "application-id", ALEA_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN, NULL);
}
