#include "app/keys.h"

#include "app/compat/compat.h"

#define N_NUMBERED_BUTTONS 9

typedef struct
{
  const char *keys;
  const char *action;
  /* In GVariant's text format; may be NULL. */
  const char *argument;
} Key;

/* These come before the focused widget's own keys and before mnemonics. */
static const Key first_keys[] = {
  { "<Control>k", "sheet.find" },           { "<Control>n", "sheet.new" },
  { "<Control><Shift>e", "sheet.edit" },    { "<Control>Page_Down", "sheet.next" },
  { "<Control>Page_Up", "sheet.previous" }, { "<Alt>a", "sheet.advantage", "1" },
  { "<Alt>d", "sheet.advantage", "-1" },
};

/* These come after, so that a text field undoes its own typing first. */
static const Key last_keys[] = {
  { "<Control>z", "sheet.undo" },
  { "<Control><Shift>z|<Control>y", "sheet.redo" },
  { "<Control>e", "log.export" },
  { "<Control>f", "log.search" },
  { "<Control><Shift>n", "log.start" },
  { "<Control>r", "log.roll-again" },
  { "<Control><Shift>c", "log.copy-last" },
  { "<Control>h", "settings.secret" },
  { "<Control>l", "layout.focus-entry" },
  { "F4", "encounter.next" },
  { "<Control>Return|<Control>KP_Enter", "encounter.apply" },
  { "<Control>i", "encounter.roll-initiative" },
  { "<Control>t", "encounter.focus-list" },
  { "F7", "settings.show-encounter" },
  { "F9", "layout.toggle-sidebar" },
  { "<Control>o", "import.choose" },
  { "<Control><Shift>o", "odds.compare" },
  { "<Control>comma", "help.preferences" },
  { "<Control>question", "help.shortcuts" },
};

static const Key keys_under_dialogs[] = {
  { "<Control>w", "window.close" },
  { "F1", "help.guide" },
};

static gboolean
activate_unless_covered (GtkWidget *window, GVariant *argument, gpointer action)
{
  return !alea_compat_has_dialog (window) &&
         gtk_widget_activate_action_variant (window, action, argument);
}

static void
add_key (GtkEventController *controller, const Key *key, gboolean works_under_dialogs)
{
  g_autoptr (GVariant) argument =
      key->argument ? g_variant_parse (NULL, key->argument, NULL, NULL, NULL) : NULL;
  GtkShortcut *shortcut = gtk_shortcut_new (
      gtk_shortcut_trigger_parse_string (key->keys),
      works_under_dialogs
          ? gtk_named_action_new (key->action)
          : gtk_callback_action_new (activate_unless_covered, (gpointer)key->action, NULL));

  gtk_shortcut_set_arguments (shortcut, argument);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
}

void
alea_add_keys (GtkWidget *window)
{
  GtkEventController *first = gtk_shortcut_controller_new ();
  GtkEventController *last = gtk_shortcut_controller_new ();

  for (guint i = 0; i < N_NUMBERED_BUTTONS; i++)
    {
      g_autofree char *keys = g_strdup_printf ("<Control>%u|<Control>KP_%u", i + 1, i + 1);
      g_autofree char *place = g_strdup_printf ("uint32 %u", i);

      add_key (first, &(Key){ keys, "sheet.roll-nth", place }, FALSE);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (first_keys); i++)
    add_key (first, &first_keys[i], FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (last_keys); i++)
    add_key (last, &last_keys[i], FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (keys_under_dialogs); i++)
    add_key (last, &keys_under_dialogs[i], TRUE);

  gtk_event_controller_set_propagation_phase (first, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (window, first);
  gtk_widget_add_controller (window, last);
}
