/* An encounter as plain structs: who joins, the order, turns, and the file. */

#include <math.h>

#include "play/encounter/encounter-json.h"
#include "play/encounter/order.h"
#include "play/encounter/roster.h"
#include "play/hit-points.h"
#include "sheet-support.h"
#include "sheet/sheet-json.h"
#include "support.h"
#include "json/reader.h"

#define GOBLIN                                                                                     \
  "'name': 'Goblin', 'rules': 'dnd5e', 'defense': '15', 'creature': true,"                         \
  "'counters': [{'name': 'HP', 'max': '7', 'dice': '2d6', 'role': 'hit-points'}],"                 \
  "'actions': [{'name': 'Initiative', 'kind': 'check', 'check': '1d20+2'}]"
#define DRAKE                                                                                      \
  "'name': 'Drake', 'rules': 'dnd5e', 'creature': true,"                                           \
  "'counters': [{'name': 'HP', 'max': '50', 'role': 'hit-points'},"                                \
  "  {'name': 'Breath', 'max': '1', 'spent': 1, 'recharge': '1d6>=5'}],"                           \
  "'toggles': [{'name': 'Slowed', 'on': true, 'rounds': 2, 'rounds_left': 2}],"                    \
  "'actions': [{'name': 'Initiative', 'kind': 'check', 'check': '1d20'}]"

/* With single quotes for double ones. */
static JsonNode *
parse (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GError) error = NULL;
  JsonNode *root = alea_json_parse (json, strlen (json), &error);

  g_assert_no_error (error);
  return root;
}

static AleaSheet *
sheet_new (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'alea-sheet', 'version': 1, %s}", members);
  g_autoptr (JsonNode) root = parse (text);
  g_autoptr (GError) error = NULL;
  AleaSheet *sheet = alea_sheet_from_json (root, &error);

  g_assert_no_error (error);
  return sheet;
}

static AleaEncounterChange *
fight_new (const char *faces)
{
  return alea_encounter_change_new (alea_encounter_new ("Bridge"), test_source_from_faces (faces));
}

static void
add (AleaEncounterChange *fight, const char *members, guint count)
{
  g_autoptr (AleaSheet) sheet = sheet_new (members);

  g_assert_true (alea_encounter_add_creatures (fight, sheet, count, FALSE, NULL));
}

static void
add_player (AleaEncounterChange *fight, const char *name)
{
  g_autoptr (AleaSheet) sheet = alea_player_sheet_new (name, "16", "20");

  g_assert_true (alea_encounter_add_player (fight, sheet, NULL, NULL));
}

static AleaCombatant *
find (AleaEncounterChange *fight, const char *name)
{
  for (guint i = 0; i < fight->encounter->combatants->len; i++)
    if (g_str_equal (alea_encounter_get (fight->encounter, i)->sheet->name, name))
      return alea_encounter_get (fight->encounter, i);
  g_assert_not_reached ();
}

/* Such as "Ana:17, *Goblin 1:12", with a star for whose turn it is. */
static char *
describe (const AleaEncounter *encounter)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      const AleaCombatant *combatant = alea_encounter_get (encounter, i);

      g_string_append_printf (out, "%s%s%s", i > 0 ? ", " : "",
                              combatant == encounter->current ? "*" : "", combatant->sheet->name);
      if (!isnan (combatant->initiative))
        g_string_append_printf (out, ":%g", combatant->initiative);
    }
  return g_string_free (out, FALSE);
}

#define assert_order(fight, expected) test_assert_text (describe ((fight)->encounter), expected)

static int
read_hit_points (const AleaCombatant *combatant)
{
  AleaHealth health;

  g_assert_true (alea_sheet_read_health (combatant->sheet, &health));
  return health.gauge.left;
}

static void
hurt (AleaEncounterChange *fight, const char *name, int amount)
{
  alea_sheet_change_health (alea_combatant_edit (find (fight, name)),
                            (AleaHealthChange){ ALEA_HEALTH_DAMAGE, amount }, NULL);
}

static void
enter (AleaEncounterChange *fight, const char *name, const char *initiative)
{
  g_assert_true (alea_encounter_enter_initiative (fight, find (fight, name), initiative, NULL));
}

static void
roll (AleaEncounterChange *fight, gboolean by_kind)
{
  g_autoptr (GPtrArray) rollers = alea_encounter_list_rollers (fight->encounter, TRUE);

  g_assert_true (alea_encounter_roll_initiative (fight, rollers, by_kind, NULL));
}

static void
next (AleaEncounterChange *fight, const char *name, guint round)
{
  g_assert_true (alea_encounter_next (fight, NULL));
  g_assert_cmpstr (fight->encounter->current->sheet->name, ==, name);
  g_assert_cmpuint (fight->encounter->round, ==, round);
}

static void
remove_one (AleaEncounterChange *fight, const char *name)
{
  g_autoptr (GPtrArray) leaving = g_ptr_array_new ();

  g_ptr_array_add (leaving, find (fight, name));
  alea_encounter_remove (fight, leaving);
}

static const AleaEvent *
get_last_event (const AleaEncounterChange *fight)
{
  return fight->events->pdata[fight->events->len - 1];
}

static void
test_numbering (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("1 2 6 5");
  g_autoptr (AleaSheet) goblin = sheet_new (GOBLIN);

  add (fight, GOBLIN, 1);
  assert_order (fight, "Goblin");
  g_assert_true (alea_encounter_add_creatures (fight, goblin, 2, TRUE, NULL));
  assert_order (fight, "Goblin 1, Goblin 2, Goblin 3");
  g_assert_true (get_last_event (fight)->is_secret);

  hurt (fight, "Goblin 1", 2);
  g_assert_cmpint (read_hit_points (find (fight, "Goblin 1")), ==, 5);
  g_assert_cmpint (read_hit_points (find (fight, "Goblin 2")), ==, 3);
  g_assert_cmpint (read_hit_points (find (fight, "Goblin 3")), ==, 11);

  remove_one (fight, "Goblin 2");
  add (fight, GOBLIN, 1);
  assert_order (fight, "Goblin 1, Goblin 3, Goblin 4");
  g_assert_cmpint (read_hit_points (find (fight, "Goblin 4")), ==, 7);
}

static void
test_initiative (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("5 10 18 3");
  g_autoptr (GError) error = NULL;

  add_player (fight, "Ana");
  add_player (fight, "Bo");
  add (fight, GOBLIN, 2);
  add (fight, DRAKE, 1);
  roll (fight, TRUE);
  assert_order (fight, "Goblin 1:12, Goblin 2:12, Drake:5, Ana, Bo");
  g_assert_true (alea_encounter_find_waiting (fight->encounter, NULL) == find (fight, "Ana"));
  g_assert_true (alea_encounter_find_waiting (fight->encounter, find (fight, "Ana")) ==
                 find (fight, "Bo"));

  enter (fight, "Ana", "12");
  enter (fight, "Bo", "12,5");
  assert_order (fight, "Bo:12.5, Goblin 1:12, Goblin 2:12, Ana:12, Drake:5");
  g_assert_null (alea_encounter_find_waiting (fight->encounter, NULL));

  /* A tie that was settled by hand stays so when others come. */
  alea_encounter_move (fight, find (fight, "Ana"), 1);
  add (fight, GOBLIN, 1);
  roll (fight, TRUE);
  add (fight, GOBLIN, 1);
  roll (fight, FALSE);
  enter (fight, "Drake", "d20-4");
  assert_order (fight,
                "Goblin 4:20, Bo:12.5, Ana:12, Goblin 1:12, Goblin 2:12, Goblin 3:12, Drake:-1");

  g_assert_false (alea_encounter_enter_initiative (fight, find (fight, "Bo"), "1000000", &error));
  g_assert_error (error, ALEA_ERROR, ALEA_ERROR_LIMIT);
  g_assert_false (alea_encounter_enter_initiative (fight, find (fight, "Bo"), "soon", NULL));
}

static void
test_a_move_counts_nobody_secret (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("1");
  const AleaEvent *moved;

  add_player (fight, "Ana");
  add_player (fight, "Bo");
  add (fight, DRAKE ", 'secret': true", 1);
  alea_encounter_move (fight, find (fight, "Ana"), 2);
  assert_order (fight, "Bo, Drake, Ana");

  moved = fight->events->pdata[fight->events->len - 1];
  g_assert_cmpint (moved->kind, ==, ALEA_EVENT_MOVED);
  g_assert_cmpint (moved->amount, ==, 2);
}

static void
test_order_by_game (void)
{
  g_autoptr (AleaEncounterChange) cards = fight_new ("1");
  g_autoptr (AleaEncounterChange) by_hand = fight_new ("1");

  add (cards, "'name': 'Orc', 'rules': 'dragonbane'", 2);
  enter (cards, "Orc 1", "7");
  enter (cards, "Orc 2", "3");
  assert_order (cards, "Orc 2:3, Orc 1:7");

  add_player (by_hand, "Ana");
  add (by_hand, "'name': 'Thug', 'rules': 'blades-in-the-dark'", 1);
  g_assert_false (alea_encounter_uses_initiative (by_hand->encounter));
  g_assert_cmpstr (find (by_hand, "Ana")->sheet->game->name, ==, "blades-in-the-dark");
  next (by_hand, "Ana", 1);
  next (by_hand, "Thug", 1);
}

static void
test_turns (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("4 5");
  const AleaSheet *drake;

  add (fight, GOBLIN, 2);
  add (fight, DRAKE, 1);
  hurt (fight, "Goblin 1", 7);

  next (fight, "Goblin 2", 1);
  next (fight, "Drake", 1);
  g_assert_cmpint (get_last_event (fight)->kind, ==, ALEA_EVENT_RECHARGE);
  g_assert_cmpint (get_last_event (fight)->amount, ==, 0);
  g_assert_true (get_last_event (fight)->is_secret);

  next (fight, "Goblin 2", 2);
  next (fight, "Drake", 2);
  drake = find (fight, "Drake")->sheet;
  g_assert_cmpint (((AleaCounter *)drake->counters->pdata[1])->spent, ==, 0);
  g_assert_cmpint (((AleaOption *)drake->toggles->pdata[0])->rounds_left, ==, 1);

  /* Its condition runs out though it is down and skipped. */
  hurt (fight, "Drake", 50);
  next (fight, "Goblin 2", 3);
  g_assert_false (((AleaOption *)find (fight, "Drake")->sheet->toggles->pdata[0])->is_on);
  next (fight, "Goblin 2", 4);

  hurt (fight, "Goblin 2", 7);
  g_assert_false (alea_encounter_next (fight, NULL));
}

static void
test_leaving (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("1");

  add (fight, GOBLIN, 3);
  next (fight, "Goblin 1", 1);
  remove_one (fight, "Goblin 1");
  assert_order (fight, "*Goblin 2, Goblin 3");
  next (fight, "Goblin 3", 1);
  remove_one (fight, "Goblin 3");
  assert_order (fight, "*Goblin 2");
  g_assert_cmpuint (fight->encounter->round, ==, 2);
  remove_one (fight, "Goblin 2");
  g_assert_null (fight->encounter->current);
  g_assert_cmpuint (fight->encounter->round, ==, 0);
}

static void
test_party (void)
{
  g_autoptr (AleaEncounterChange) first = fight_new ("1");
  g_autoptr (AleaEncounterChange) second = fight_new ("1");
  g_autoptr (AleaEncounterChange) other_table = fight_new ("1");
  g_autoptr (AleaSheet) stronger = alea_player_sheet_new ("Ana", "17", "28");

  add_player (first, "Ana");
  add (first, GOBLIN, 1);
  add (second, DRAKE, 1);
  alea_encounter_carry_party (second->encounter, first->encounter);

  add_player (first, "Bo");
  enter (first, "Bo", "3");
  hurt (first, "Ana", 6);
  alea_encounter_carry_party (second->encounter, first->encounter);
  assert_order (second, "Drake, Ana, Bo");
  g_assert_cmpint (read_hit_points (find (second, "Ana")), ==, 14);

  /* A new level changes her numbers, but heals nothing. */
  g_assert_true (alea_encounter_add_player (second, stronger, NULL, NULL));
  assert_order (second, "Drake, Ana, Bo");
  g_assert_cmpstr (find (second, "Ana")->sheet->defense, ==, "17");
  g_assert_cmpint (read_hit_points (find (second, "Ana")), ==, 22);

  add_player (other_table, "Zed");
  alea_encounter_carry_party (other_table->encounter, first->encounter);
  assert_order (other_table, "Zed");
}

static AleaEncounter *
load (const char *text, GError **error)
{
  g_autoptr (JsonNode) root = parse (text);

  return alea_encounter_from_json (root, error);
}

static void
test_file (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("1");
  g_autoptr (AleaEncounter) loaded = NULL;
  g_autofree char *earlier = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) parts = NULL;

  add (fight, GOBLIN, 6);
  add_player (fight, "Ana");
  enter (fight, "Ana", "12.5");
  next (fight, "Ana", 1);
  earlier = alea_encounter_to_json (fight->encounter);
  hurt (fight, "Goblin 2", 3);
  g_clear_pointer (&alea_combatant_edit (find (fight, "Goblin 3"))->defense, g_free);
  alea_combatant_edit (find (fight, "Goblin 4"))->is_secret = TRUE;

  text = alea_encounter_to_json (fight->encounter);
  g_assert_cmpstr (text, !=, earlier);
  g_assert_cmpuint (g_strv_length (parts = g_strsplit (text, "1d20+2", -1)), ==, 2);

  loaded = load (text, NULL);
  test_assert_text (describe (loaded), "*Ana:12.5, Goblin 1, Goblin 2, Goblin 3, Goblin 4, "
                                       "Goblin 5, Goblin 6");
  for (guint i = 0; i < loaded->combatants->len; i++)
    {
      g_autofree char *sheet = alea_sheet_to_json (alea_encounter_get (fight->encounter, i)->sheet);

      test_assert_text (alea_sheet_to_json (alea_encounter_get (loaded, i)->sheet), sheet);
    }
  test_assert_text (alea_encounter_to_json (loaded), text);
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { "'version': 2", "newer" },
    { "'round': -1", "“round”" },
    { "'round': 1, 'turn': 'nobody'", "“turn”" },
    { "'combatants': [{'id': 'a', 'sheet': 1}]", "Combatant 1: “sheet”" },
    { "'combatants': [{'id': 'a'}]", "Combatant 1: “sheet”" },
    { "'combatants': [{'sheet': 0}]", "“id”" },
    { "'combatants': [{'id': 'a', 'sheet': 0}, {'id': 'a', 'sheet': 0}]",
      "Combatant 2: An earlier" },
    { "'combatants': [{'id': 'a', 'sheet': 0, 'initiative': 1e9}]", "999999" },
    { "'combatants': [{'id': 'a', 'sheet': 0, 'changes': {'name': null}}]", "In “changes”" },
    { "'combatants': [{'id': 'a', 'sheet': 0, 'changes': 3}]", "In “changes”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("{'format': 'alea-encounter', %s 'name': 'Bad', %s, 'sheets': "
                           "[{'format': 'alea-sheet', 'version': 1, 'name': 'Rat'}]}",
                           i > 0 ? "'version': 1," : "", cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (load (text, &error));
      if (strstr (error->message, cases[i][1]) == NULL)
        g_error ("%s gave: %s", cases[i][0], error->message);
    }
}

static void
test_limits (void)
{
  g_autoptr (AleaEncounterChange) fight = fight_new ("1");
  g_autoptr (AleaEncounterChange) heavy = fight_new ("1");
  g_autoptr (AleaSheet) rat = sheet_new ("'name': 'Rat'");
  g_autoptr (GError) error = NULL;

  add (fight, "'name': 'Rat'", ALEA_MAX_COMBATANTS);
  g_assert_false (alea_encounter_add_creatures (fight, rat, 1, FALSE, &error));
  g_assert_nonnull (strstr (error->message, "500"));
  g_clear_error (&error);

  rat->note = g_strnfill (ALEA_MAX_ENCOUNTER_WEIGHT, 'x');
  g_assert_false (alea_encounter_add_creatures (heavy, rat, ALEA_MAX_COMBATANTS, FALSE, &error));
  g_assert_nonnull (strstr (error->message, "1000000"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encounter/numbering", test_numbering);
  g_test_add_func ("/encounter/initiative", test_initiative);
  g_test_add_func ("/encounter/secret-places", test_a_move_counts_nobody_secret);
  g_test_add_func ("/encounter/order-by-game", test_order_by_game);
  g_test_add_func ("/encounter/turns", test_turns);
  g_test_add_func ("/encounter/leaving", test_leaving);
  g_test_add_func ("/encounter/party", test_party);
  g_test_add_func ("/encounter/file", test_file);
  g_test_add_func ("/encounter/bad-files", test_bad_files);
  g_test_add_func ("/encounter/limits", test_limits);
  return g_test_run ();
}
