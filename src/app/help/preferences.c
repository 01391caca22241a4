#include <glib/gi18n.h>

#include "app/help/dialogs.h"
#include "app/widgets/labels.h"
#include "engine/notation/dialect.h"

static void
add_switch (AdwPreferencesGroup *group, GSettings *settings, const char *key, const char *title,
            const char *subtitle)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle",
                                    subtitle ? subtitle : "", NULL);

  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  alea_widget_set_label (toggle, "%s", title);
  g_settings_bind (settings, key, toggle, "active", G_SETTINGS_BIND_DEFAULT);
  adw_preferences_group_add (group, GTK_WIDGET (row));
}

/* The values of an enumerated key, in the order of their numbers. */
static GVariant *
get_nicks (GSettings *settings, const char *key)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_autoptr (GSettingsSchemaKey) description = NULL;
  g_autoptr (GVariant) range = NULL;
  GVariant *nicks;

  g_object_get (settings, "settings-schema", &schema, NULL);
  description = g_settings_schema_get_key (schema, key);
  range = g_settings_schema_key_get_range (description);
  g_variant_get (range, "(&sv)", NULL, &nicks);
  return nicks;
}

static gboolean
nick_to_position (GValue *position, GVariant *nick, gpointer nicks)
{
  for (guint i = 0; i < g_variant_n_children (nicks); i++)
    {
      g_autoptr (GVariant) candidate = g_variant_get_child_value (nicks, i);

      if (g_variant_equal (candidate, nick))
        g_value_set_uint (position, i);
    }
  return TRUE;
}

static GVariant *
position_to_nick (const GValue *position, const GVariantType *type, gpointer nicks)
{
  guint index = g_value_get_uint (position);

  return index < g_variant_n_children (nicks) ? g_variant_get_child_value (nicks, index) : NULL;
}

static void
add_choice (AdwPreferencesGroup *group, GSettings *settings, const char *key, const char *title,
            const char *const *choices)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (choices);
  GtkWidget *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "use-subtitle", TRUE, NULL);

  /* Newer libadwaita fills in the subtitle only if it is asked for before there is a model. */
  adw_combo_row_set_model (ADW_COMBO_ROW (row), G_LIST_MODEL (model));
  g_settings_bind_with_mapping (settings, key, row, "selected", G_SETTINGS_BIND_DEFAULT,
                                nick_to_position, position_to_nick, get_nicks (settings, key),
                                (GDestroyNotify)g_variant_unref);
  adw_preferences_group_add (group, row);
}

void
alea_show_preferences (GtkWidget *parent, GSettings *settings)
{
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  const char *dialects[ALEA_N_DIALECTS + 1] = { NULL };
  AdwPreferencesGroup *group;

  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    dialects[dialect] = alea_dialect_get_title (dialect);

  group = alea_page_add_group (page, _ ("Rolling"));
  add_choice (group, settings, "dialect", _ ("Notation"), dialects);
  add_switch (group, settings, "physical-dice", _ ("Physical Dice"),
              _ ("Roll real dice at the table, and type in their faces"));
  add_switch (group, settings, "show-odds", _ ("Show Odds"), _ ("See the chances before you roll"));

  group = alea_page_add_group (page, _ ("Appearance"));
  add_choice (group, settings, "style", _ ("Style"),
              (const char *[]){ C_ ("style", "System"), C_ ("style", "Light"), C_ ("style", "Dark"),
                                NULL });

  group = alea_page_add_group (page, _ ("Results"));
  add_switch (group, settings, "mark-naturals", _ ("Mark Natural 20s and 1s"),
              _ ("Color a d20 that counts toward the total"));
  add_switch (group, settings, "show-events", _ ("Show Hit Points and Turns"), NULL);
  add_choice (group, settings, "dice-order", _ ("Order of Dice"),
              (const char *[]){ _ ("As Rolled"), _ ("Lowest First"), _ ("Highest First"), NULL });
  add_choice (group, settings, "result-order", _ ("Order of Results"),
              (const char *[]){ _ ("By Time"), _ ("By Total"), _ ("By Name"), NULL });

  group = alea_page_add_group (page, _ ("Dice Tray"));
  add_switch (group, settings, "show-tray", _ ("Show Dice Tray"), NULL);
  add_switch (group, settings, "large-tray", _ ("Large Tray"), _ ("For a shared screen"));
  add_switch (group, settings, "hold-results", _ ("Wait for the Dice"),
              _ ("Show a result only when its dice have settled"));
  add_switch (group, settings, "sound", _ ("Sound"), NULL);

  alea_present_page (parent, page, _ ("Preferences"));
}
