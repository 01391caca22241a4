#include "window-support.h"

#include "app/alea-window.h"
#include "app/compat/compat.h"

static GtkApplication *application;

void
test_init_window (int *argc, char ***argv)
{
  g_autofree char *data = g_build_filename (g_getenv ("XDG_RUNTIME_DIR"), "data", NULL);

  /* GLib's own isolation would also hide the icons and file types that GTK needs. */
  g_setenv ("XDG_DATA_HOME", data, TRUE);
  /* Or a test could post to the developer's own webhook. */
  g_setenv ("XDG_CONFIG_HOME", data, TRUE);
  g_test_init (argc, argv, NULL);
  g_setenv ("GTK_A11Y", "none", TRUE);
  application = g_object_new (ADW_TYPE_APPLICATION, "flags", G_APPLICATION_NON_UNIQUE,
                              "resource-base-path", "/io/github/alea_dice/Alea", NULL);
  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

void
test_open_empty_context (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *used = g_build_filename (g_get_user_data_dir (), "alea", NULL);
  g_autofree char *aside = g_strdup_printf ("%s-%u", used, g_random_int ());

  g_assert_true (rename (used, aside) == 0 || errno == ENOENT);
  test_open_context (fixture, NULL);
}

GtkWidget *
test_open_window (Fixture *fixture)
{
  GtkWindow *window = alea_window_new (application, fixture->context);

  gtk_window_present (window);
  test_wait_for (test_find_type ("AdwStatusPage") || test_find_type ("AleaRollCard"));
  return GTK_WIDGET (window);
}

void
test_close_window (GtkWidget *window)
{
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *)&window);
  gtk_window_destroy (GTK_WINDOW (window));
  test_wait_for (window == NULL);
}

typedef gboolean (*MatchFunc) (GtkWidget *widget, const char *text);

static GtkWidget *
find_below (GtkWidget *widget, MatchFunc matches, const char *text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget) || matches (widget, text))
    return gtk_widget_get_mapped (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_below (child, matches, text);
  return found;
}

static GtkWidget *
find (MatchFunc matches, const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (const GList *window = windows; window != NULL && found == NULL; window = window->next)
    found = find_below (window->data, matches, text);
  return found;
}

static gboolean
has_type (GtkWidget *widget, const char *name)
{
  return g_str_equal (G_OBJECT_TYPE_NAME (widget), name);
}

GtkWidget *
test_find_type (const char *type_name)
{
  return find (has_type, type_name);
}

static gboolean
says (GtkWidget *widget, const char *text)
{
  return GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL;
}

GtkWidget *
test_find_label (const char *text)
{
  return find (says, text);
}

void
test_close_dialog (GtkWidget *content)
{
  g_object_add_weak_pointer (G_OBJECT (content), (gpointer *)&content);
  alea_compat_close_dialog (content);
  test_wait_for (content == NULL);
}

/* GLib abandons its first table of quarks on purpose when it needs a larger one. The table is made
 * before main(), with no frame that a suppression could name, so it is kept in sight here. */
#define QUARK_TABLE_SIZE (2048 * sizeof (char *))

static const volatile void *volatile first_quark_table;

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (first_quark_table == NULL && size == QUARK_TABLE_SIZE)
    first_quark_table = block;
}
