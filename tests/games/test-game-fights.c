/* What a game's file says about fights: the example of docs/games.md, and mistakes. */

#include "games/game-file.h"
#include "play/fighting.h"
#include "play/rests.h"
#include "sheet/builders.h"

static AleaGame *
read_game (const char *text, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), NULL);
  g_autoptr (AleaGame) game = NULL;

  g_assert_nonnull (root);
  game = alea_game_from_json (root, "test.json", error);
  return game && alea_template_check (game, error) ? g_steal_pointer (&game) : NULL;
}

static AleaGame *
read_example (void)
{
  g_autofree char *manual = NULL;
  g_auto (GStrv) blocks = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "docs", "games.md", NULL), &manual, NULL, NULL));
  blocks = g_strsplit (strstr (manual, "## Fights"), "```", 3);
  return read_game (blocks[1] + strlen ("json"), NULL);
}

static void
test_example (void)
{
  g_autoptr (AleaGame) game = read_example ();
  g_autoptr (AleaSheet) sheet = alea_template_new_sheet (game, "Ana");
  g_autoptr (GPtrArray) builders = alea_sheet_list_builders (sheet, NULL);
  AleaBuilder *builder = builders->pdata[0];
  g_autoptr (AleaSheet) built = NULL;
  const AleaAction *weapon;

  g_assert_cmpint (test_start_effect (sheet, "winded")->rounds_left, ==, 3);
  test_change_health (sheet, ALEA_HEALTH_DAMAGE, 10);
  g_assert_true (alea_sheet_take_rest (sheet, ALEA_REST_LONG, NULL, NULL, NULL, NULL));
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 6);

  for (guint i = 0; i < builder->pickers->len; i++)
    ((AleaPicker *)builder->pickers->pdata[i])->answer = 1;
  weapon = alea_sheet_add_built (sheet, built = alea_builder_make (builder, game, NULL, NULL));
  g_assert_cmpstr (weapon->check, ==, "2d10+@grace");
  g_assert_cmpstr (weapon->count, ==, "2");
  g_assert_cmpstr (((const AleaDamage *)weapon->damage->pdata[0])->type, ==, "fire");
}

#define BUILDER(pickers, parts)                                                                    \
  "'builders': {'b': {'label': 'B', 'pickers': {" pickers "}, 'parts': [" parts "]}}"

static void
test_mistakes (void)
{
  /* Members of a game, then the field and a part of the reason. */
  static const char *const cases[][3] = {
    { "'hit_points': {'counter': []}", "hit_points.counter:", "missing" },
    { "'hit_points': {'hp': 'HP'}", "hit_points.hp:", "none of these" },
    { "'damage': {'vulnerability': 1.5}", "damage.vulnerability:", "from 100 to 1000" },
    { "'damage': {'types': {'fire': 3}}", "damage.types.fire:", "text" },
    { "'concentration': {'save': 'Will', 'dc': '1d6'}", "concentration.dc:", "without dice" },
    { "'initiative': {'formula': '@wits'}", "initiative.formula:", "wits" },
    { "'initiative': {'order': 'random'}", "initiative.order:", "highest" },
    { "'rests': {'long': {'label': 'L', 'restores': [{'counter': 'A', 'amount': '@x'}]}}",
      "rests.long.restores.1.amount:", "x" },
    { "'rests': {'long': {'label': 'L', 'question': {'label': 'Q', 'choices': ['A'], 'default': 1}}}",
      "rests.long.question.default:", "from 0 to 0" },
    { "'effects': {'slow': {'mode': 'advantage'}}", "effects.slow:", "name" },
    { "'effects': {'slow': {'name': 'Slow', 'check': '@x'}}", "effects.slow:", "x" },
    { "'creature': {'counters': [{'name': 'HP', 'max': '@x'}]}", "creature.counters.1.max:", "x" },
    { BUILDER ("'a': {'label': 'A'}", ""), "builders.b.pickers.a.max:", "missing" },
    { BUILDER ("'a': {'label': 'A', 'dice': '2d7'}", ""), "builders.b.pickers.a.dice:", "2d6" },
    { BUILDER ("'a': {'label': 'A', 'choices': []}", ""),
      "builders.b.pickers.a.choices:", "missing" },
    { BUILDER ("'a': {'label': 'A', 'max': 1, 'when': {'a': '1'}}", ""),
      "builders.b.pickers.a.when.a:", "No picker" },
    { BUILDER ("", "{'button': 3}"), "builders.b.parts.1.button:", "object" },
    { BUILDER ("", ""), "builders.b:", "no button" },
    { BUILDER ("", "{'button': {'name': 'N', 'check': '1d{x}'}}"), "builders.b:", "1d{x}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'format': 'alea-game', 'version': 1, 'id': 't', 'name': 'T', 'checks': {}, %s}",
          cases[i][0]);
      g_autoptr (GError) error = NULL;
      g_autoptr (AleaGame) game = read_game (g_strdelimit (text, "'", '"'), &error);

      if (game != NULL || !g_str_has_prefix (error->message, cases[i][1]) ||
          strstr (error->message, cases[i][2]) == NULL)
        g_test_fail_printf ("Expected “%s … %s”, not “%s”", cases[i][1], cases[i][2],
                            error ? error->message : "");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game-fights/example", test_example);
  g_test_add_func ("/game-fights/mistakes", test_mistakes);
  return g_test_run ();
}
