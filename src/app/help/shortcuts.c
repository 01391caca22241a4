/* GtkShortcutsWindow is deprecated and does not fit a phone, and its successor is too new. */

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/help/dialogs.h"
#include "app/widgets/labels.h"

/* A row without keys starts a group. */
static const struct
{
  const char *keys;
  const char *title;
} shortcuts[] = {
  { NULL, N_ ("Rolling") },
  { "Return", N_ ("Roll What Is Typed") },
  { "Up Down", N_ ("Recall Typed Rolls") },
  { "<Control>l", N_ ("Go to the Entry") },
  { "<Control>h", N_ ("Roll in Secret") },
  { "<Control>r", N_ ("Repeat the Last Roll") },
  { "<Control><Shift>c", N_ ("Copy the Last Roll") },

  { NULL, N_ ("Character Sheet") },
  { "<Control>1...9", N_ ("Roll One of the First Nine Buttons") },
  { "<Control>k", N_ ("Find a Button") },
  { "<Alt>a", N_ ("Advantage") },
  { "<Alt>d", N_ ("Disadvantage") },
  { "<Shift>", N_ ("Hold While Clicking for Advantage") },
  { "<Control>", N_ ("Hold While Clicking for Disadvantage") },
  { "<Control>Page_Up", N_ ("Previous Sheet") },
  { "<Control>Page_Down", N_ ("Next Sheet") },
  { "F9", N_ ("Show or Hide the Sheet") },

  { NULL, N_ ("Encounter") },
  { "F7", N_ ("Show or Hide the Encounter") },
  { "<Control>i", N_ ("Roll Initiative") },
  { "F4", N_ ("Next Turn") },
  { "<Control>t", N_ ("Go to the List of Combatants") },
  { "<Control>Return", N_ ("Apply the Last Roll") },

  { NULL, N_ ("Editing") },
  { "<Control>n", N_ ("New Sheet") },
  { "<Control>o", N_ ("Import Character or Table") },
  { "<Control><Shift>e", N_ ("Edit Sheet") },
  { "<Alt>Up <Alt>Down", N_ ("Move a Row") },
  { "<Control>z", N_ ("Undo") },
  { "<Control><Shift>z", N_ ("Redo") },

  { NULL, N_ ("Log") },
  { "<Control>f", N_ ("Search") },
  { "Home", N_ ("Go to the First Roll") },
  { "<Control><Shift>n", N_ ("New Log") },
  { "<Control>e", N_ ("Export") },

  { NULL, N_ ("Dice Tray and Odds") },
  { "Escape", N_ ("Skip the Animation") },
  { "F11", N_ ("Large Tray") },
  { "<Control>m", N_ ("Turn Sound On or Off") },
  { "<Control><Shift>o", N_ ("Compare Odds") },
  { "Left Right", N_ ("Move the Target on the Chart") },

  { NULL, N_ ("General") },
  { "F1", N_ ("Notation Guide") },
  { "F10", N_ ("Main Menu") },
  { "<Control>comma", N_ ("Preferences") },
  { "<Control>question", N_ ("Keyboard Shortcuts") },
  { "<Control>w", N_ ("Close Window") },
  { "<Control>q", N_ ("Quit") },
};

/* The text on the key caps, for screen readers. */
static void
append_labels (GString *text, GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    g_string_append_printf (text, " %s", gtk_label_get_text (GTK_LABEL (widget)));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    append_labels (text, child);
}

static GtkWidget *
new_row (const char *keys, const char *title)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);
  GtkWidget *caps = alea_compat_shortcut_label_new (keys);
  g_autoptr (GString) spoken = g_string_new (NULL);

  gtk_widget_set_valign (caps, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), caps);
  append_labels (spoken, caps);
  alea_widget_set_label (row, "%s:%s", title, spoken->str);
  return row;
}

void
alea_show_shortcuts (GtkWidget *parent)
{
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys == NULL)
      group = alea_page_add_group (page, _ (shortcuts[i].title));
    else
      adw_preferences_group_add (group, new_row (shortcuts[i].keys, _ (shortcuts[i].title)));

  alea_present_page (parent, page, _ ("Keyboard Shortcuts"));
}
