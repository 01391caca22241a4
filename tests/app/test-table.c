/* What the window lets the table see: on the players' screen, and in the stand-in for Discord. */

#include "app/model/alea-encounters.h"
#include "app/model/applying.h"
#include "app/model/arrivals.h"
#include "app/model/selection.h"
#include "app/screen/alea-players-screen.h"
#include "play/encounter/encounter-json.h"
#include "play/encounter/order.h"
#include "play/hit-points.h"
#include "stand-in.h"
#include "store/log/export.h"
#include "support.h"
#include "window-support.h"
#include "json/reader.h"

#define HERO                                                                                       \
  "'name':'Mira','rules':'dnd5e','counters':[{'name':'Hit points','max':'20'}],'actions':["        \
  "{'name':'Bow','kind':'attack','check':'1d20+5','damage':[{'formula':'1d8'}]},"                  \
  "{'name':'Ambush','kind':'check','check':'1d20+900'}]"
#define TROLL                                                                                      \
  "'name':'Troll','rules':'dnd5e','creature':true,'counters':[{'name':'Hit points','max':'613'}]," \
  "'actions':[{'name':'Claw','kind':'attack','check':'1d20+731'}]"

#define assert_server(name, value) g_assert_cmpstr (stand_in_get (&server, name), ==, value)

static void
settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* Every label and tooltip, shown or not. */
static void
collect (GtkWidget *widget, GString *out)
{
  if (GTK_IS_LABEL (widget))
    g_string_append_printf (out, "%s|", gtk_label_get_text (GTK_LABEL (widget)));
  g_assert_false (GTK_IS_BUTTON (widget) || GTK_IS_EDITABLE (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, out);
}

/* Valid until the next call. */
static const char *
read_screen (GtkWindow *screen)
{
  GString *text = g_string_new (NULL);

  settle ();
  collect (GTK_WIDGET (screen), text);
  g_object_set_data_full (G_OBJECT (screen), "text", text->str, g_free);
  return g_string_free (text, FALSE);
}

#define assert_shows(text) g_assert_nonnull (strstr (read_screen (screen), text))
#define assert_lacks(text) g_assert_null (strstr (read_screen (screen), text))

static AleaRollItem *
amend (Fixture *fixture, AleaRollItem *item, const char *faces)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  Roll roll;

  test_start_roll (fixture,
                   &(AleaRequest){ record->sheet_id, .earlier = record,
                                   .amendment = ALEA_AMEND_ADVANTAGE,
                                   .is_private = alea_roll_item_get_private (item) },
                   faces, &roll);
  test_wait_for (roll.is_done);
  g_assert_no_error (roll.error);
  return alea_log_get_newest (fixture->log);
}

static void
click (const char *label)
{
  test_wait_for (test_find_label (label));
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_label (label), GTK_TYPE_BUTTON),
                         "clicked");
}

#define wait_for_delivery(item, state)                                                             \
  test_wait_for (alea_roll_item_get_delivery (item) == ALEA_DELIVERY_##state)

static void
assert_exports (const char *present, const char *absent)
{
  g_autofree char *path = g_build_filename (g_getenv ("XDG_RUNTIME_DIR"), "export", NULL);

  for (AleaExportFormat format = 0; format <= ALEA_EXPORT_CSV_SEMICOLONS; format++)
    {
      g_autofree char *text = NULL;

      g_assert_true (
          alea_export (&(AleaSelection){ .includes_events = TRUE }, format, path, NULL, NULL));
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_nonnull (strstr (text, present));
      g_assert_null (strstr (text, absent));
    }
}

static void
connect_to (StandIn *server)
{
  stand_in_start (server);
  g_assert_true (alea_channel_save (&(AleaChannel){ server->address }, "default", NULL));
}

static void
test_secret (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  GtkWindow *screen = alea_players_screen_new (fixture->context);
  g_autoptr (AleaEvent) wound = alea_event_new (ALEA_EVENT_DAMAGE, "Mira", "Ambush", 917);
  g_autofree char *before = NULL;
  StandIn server = { 0 };
  AleaRollItem *item;

  connect_to (&server);
  gtk_window_present (screen);
  test_add_sheet (fixture, HERO);
  item = test_click (fixture, "Bow", "12 3");
  wait_for_delivery (item, POSTED);
  assert_shows ("Mira|Bow|");
  before = g_strdup (read_screen (screen));

  g_object_set (fixture->context, "secret", TRUE, NULL);
  item = amend (fixture, test_click (fixture, "Ambush", "4"), "17");
  wound->roll_id = g_strdup (alea_roll_item_get_record (item)->id);
  alea_log_add_event (fixture->log, wound);
  alea_context_aim (fixture->context, "Ambush");
  g_assert_cmpstr (read_screen (screen), ==, before);

  /* Posts keep their order, so nothing can be on its way once a later one has arrived. */
  g_object_set (fixture->context, "secret", FALSE, NULL);
  test_type (fixture, "1d6 # After", "2");
  wait_for_delivery (alea_log_get_newest (fixture->log), POSTED);
  assert_server ("requests", "POST POST");
  g_assert_nonnull (
      strstr (stand_in_get (&server, "bodies"), "\"Mira\",\"embeds\":[{\"title\":\"After"));
  g_assert_null (strstr (stand_in_get (&server, "bodies"), "Ambush"));
  assert_exports ("After", "Ambush");

  alea_log_set_private (fixture->log, item, FALSE);
  wait_for_delivery (item, POSTED);
  assert_server ("titles", "Bow|After|Ambush");
  g_assert_true (g_str_has_prefix (read_screen (screen), "Mira|Ambush|917|"));

  alea_log_set_private (fixture->log, item, TRUE);
  assert_lacks ("Ambush");
  wait_for_delivery (item, NONE);
  assert_server ("titles", "Bow|After");

  test_close_window (GTK_WIDGET (screen));
  test_close_window (window);
  stand_in_stop (&server);
}

static void
test_pause_and_retry (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  StandIn server = { 0 };
  AleaRollItem *item;

  test_add_sheet (fixture, HERO);
  test_type (fixture, "1d6 # Before", "2");
  g_assert_null (test_find_type ("AleaPostingStatus"));
  g_assert_cmpuint (g_type_from_name ("SoupSession"), ==, 0);

  connect_to (&server);
  stand_in_tell (&server, "html 403");
  item = test_click (fixture, "Bow", "12 3");
  wait_for_delivery (item, FAILED);
  test_wait_for (test_find_label ("1 roll was not posted. Discord answered with error 403"));
  alea_log_retry (fixture->log, item);
  wait_for_delivery (item, POSTED);

  click ("Pause");
  item = amend (fixture, item, "15");
  test_type (fixture, "1d6 # Paused", "2");
  click ("Resume");
  assert_server ("requests", "POST POST");
  click ("Post Now");
  wait_for_delivery (item, POSTED);
  assert_server ("requests", "POST POST PATCH");
  g_assert_nonnull (strstr (stand_in_get (&server, "messages"), "**20**"));

  stand_in_tell (&server, "delete");
  test_type (fixture, "1d6", "2");
  test_wait_for (test_find_label ("Posting to Discord has stopped"));
  test_type (fixture, "1d6", "2");
  settle ();
  assert_server ("requests", "POST POST PATCH POST");

  test_close_window (window);
  stand_in_stop (&server);
}

static void
test_fight (Fixture *fixture, gconstpointer unused)
{
  AleaEncounters *encounters = alea_context_get_encounters (fixture->context);
  const AleaSheet *troll = alea_sheet_item_get_sheet (test_add_sheet (fixture, TROLL));
  GtkWindow *screen = alea_players_screen_new (fixture->context);
  g_autoptr (AleaEncounterChange) change = NULL;
  AleaEncounter *encounter;

  gtk_window_present (screen);
  test_click (fixture, "Claw", "12");
  assert_shows ("Troll|Claw|743|");
  assert_lacks ("731");

  test_wait_for (alea_encounters_is_loaded (encounters));
  g_assert_true (alea_add_creatures (fixture->context, troll, 3, NULL));
  assert_lacks ("Troll 1");

  change = alea_encounters_begin (encounters);
  encounter = change->encounter;
  encounter->round = 2;
  encounter->current = alea_encounter_get (encounter, 2);
  alea_combatant_edit (alea_encounter_get (encounter, 1))->is_secret = TRUE;
  alea_sheet_change_health (alea_combatant_edit (alea_encounter_get (encounter, 0)),
                            (AleaHealthChange){ ALEA_HEALTH_SET, 17 }, NULL);
  alea_encounters_commit (encounters, change, "Start");
  assert_shows ("Round 2|Troll 1|wounded|▸ Troll 3|");
  assert_lacks ("17");
  assert_lacks ("613");

  alea_encounter_change_free (change);
  change = alea_encounters_begin (encounters);
  change->encounter->current = alea_encounter_get (change->encounter, 1);
  alea_encounters_commit (encounters, change, "Lurk");
  assert_shows ("Round 2|▸ Troll 1|wounded|Troll 3|");

  test_close_window (GTK_WIDGET (screen));
}

static void
test_secret_wounds (Fixture *fixture, gconstpointer unused)
{
  AleaEncounters *encounters = alea_context_get_encounters (fixture->context);
  const AleaSheet *mira = alea_sheet_item_get_sheet (test_add_sheet (fixture, HERO));
  GtkWindow *screen = alea_players_screen_new (fixture->context);
  g_autoptr (AleaEncounterChange) change = NULL;
  g_autoptr (AleaEncounter) stored = NULL;
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *json = NULL;
  AleaRollItem *roll = NULL;

  gtk_window_present (screen);
  test_wait_for (alea_encounters_is_loaded (encounters));
  g_assert_true (alea_add_creatures (fixture->context, mira, 2, NULL));
  change = alea_encounters_begin (encounters);
  g_assert_true (alea_encounter_next (change, NULL));
  alea_encounters_commit (encounters, change, "Start");
  alea_selection_set_range (fixture->context, 0, 0, TRUE, FALSE);

  g_object_set (fixture->context, "secret", TRUE, NULL);
  for (guint i = 0; i < 2; i++)
    {
      g_auto (AleaApplied) applied = { 0 };

      roll = test_click (fixture, "Bow", "12 8");
      g_assert_true (
          alea_context_apply (fixture->context, alea_roll_item_get_record (roll), &applied, NULL));
    }
  assert_shows ("▸ Mira 1|Mira 2|");

  json = alea_encounter_to_json ((AleaEncounter *)alea_encounters_get_open (encounters));
  stored = alea_encounter_from_json (root = alea_json_parse (json, strlen (json), NULL), NULL);
  g_assert_cmpint (alea_combatant_get_looks (alea_encounter_get (stored, 0)), ==, ALEA_LOOKS_WELL);

  alea_log_set_private (fixture->log, roll, FALSE);
  assert_shows ("▸ Mira 1|wounded|Mira 2|");
  test_close_window (GTK_WIDGET (screen));
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  /* First, as it shows that nothing has used libsoup. */
  test_add_for_window ("/table/pause-and-retry", test_pause_and_retry);
  test_add_for_window ("/table/secret", test_secret);
  test_add_for_window ("/table/fight", test_fight);
  test_add_for_window ("/table/secret-wounds", test_secret_wounds);
  return g_test_run ();
}
