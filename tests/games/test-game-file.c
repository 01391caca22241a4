/* Reading games: mistakes, limits, `like`, and the example of docs/games.md. */

#include <string.h>

#include "games/game-file.h"
#include "games/game-odds.h"
#include "games/game-roll.h"
#include "sheet/templates.h"
#include "support.h"
#include "json/reader.h"

#define HEAD "`format`: `alea-game`, `version`: 1, `id`: `test`, `name`: `Test`"
#define ONE_DIE "`dice`: {`d`: {`sides`: 6}}"

/* Backquotes stand for quotes. */
static AleaGame *
read_text (const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "`", '"');
  g_autoptr (JsonNode) root = alea_json_parse (json, strlen (json), NULL);
  g_autoptr (AleaGame) game = NULL;

  g_assert_nonnull (root);
  game = alea_game_from_json (root, "test.json", error);
  return game && alea_template_check (game, error) ? g_steal_pointer (&game) : NULL;
}

static char *
write_game (const char *check, const char *rest)
{
  return g_strdup_printf ("{" HEAD ", `checks`: {`c`: {%s}}%s}", check, rest);
}

/* Takes @text. */
static void
assert_mistake (char *text, const char *field, const char *reason)
{
  g_autofree char *held = text;
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaGame) game = read_text (held, &error);

  if (game != NULL)
    g_test_fail_printf ("No mistake was found at %s", field);
  else if (!g_str_has_prefix (error->message, field) || error->message[strlen (field)] != ':' ||
           strstr (error->message, reason) == NULL)
    g_test_fail_printf ("Expected “%s: … %s”, not “%s”", field, reason, error->message);
}

static void
test_mistakes_in_the_game (void)
{
  static const char *const whole[][3] = {
    { "{`format`: `alea-sheet`}", "format", "alea-game" },
    { "{`format`: `alea-game`, `version`: 2, `new`: 1}", "version", "newer version" },
    { "{`format`: `alea-game`, `version`: 1, `id`: `../x`}", "id", "lower-case" },
    { "{`format`: `alea-game`, `version`: 1, `id`: `x`, `name`: {`de`: `X`}}", "name", "“en”" },
    { "{" HEAD "}", "checks", "missing" },
    { "{" HEAD ", `checks`: []}", "checks", "an object" },
    { "{" HEAD ", `checks`: {`a`: {`judges`: [`save`]}, `b`: {`like`: `a`}}}", "checks.b.judges",
      "“a” judges that kind already" },
  };
  static const char *const beside_a_check[][3] = {
    { ", `chekcs`: {}", "chekcs", "none of these" },
    { ", `formulas`: {`critical`: {`weapon`: `x`}}", "formulas.critical.weapon", "best-half" },
    { ", `sheet`: {`en`: `x`}", "sheet", "Only its texts" },
    { ", `sheet`: {`actions`: [{}]}", "sheet", "“name”" },
    { ", `sheet`: {`values`: [{`name`: `a`, `formula`: `@b`}]}", "sheet.values.1.formula", "b" },
    { ", `sheet`: {`counters`: [{`name`: `a`, `max`: `1d6`}]}", "sheet.counters.1.max", "dice" },
    { ", `sheet`: {`toggles`: [{`name`: `a`, `spends`: `b`}]}", "sheet.toggles.1.spends", "“b”" },
    { ", `sheet`: {`actions`: [{`name`: `a`, `game_check`: `x`}]}", "sheet.actions.1.game_check",
      "It has: c" },
    { ", `attack`: {`name`: `a`, `game_check`: `c`, `inputs`: {`n`: `1`}}", "attack.inputs.n",
      "no input" },
    { ", `attack`: {`name`: `a`, `damage`: [{`formula`: `1+`}]}", "attack.damage.1.formula", "1+" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (whole); i++)
    assert_mistake (g_strdup (whole[i][0]), whole[i][1], whole[i][2]);
  for (gsize i = 0; i < G_N_ELEMENTS (beside_a_check); i++)
    assert_mistake (write_game (ONE_DIE, beside_a_check[i][0]), beside_a_check[i][1],
                    beside_a_check[i][2]);
}

static void
test_mistakes_in_a_check (void)
{
  static const char *const cases[][3] = {
    { "", "dice", "missing" },
    { "`like`: `c`", "like", "No check before" },
    { "`dice`: {`d`: {}}", "dice.d.sides", "missing" },
    { "`dice`: {`all`: {`sides`: 6}}", "dice.all", "no word of the expressions" },
    { "`dice`: {`d`: {`sides`: 1.5}}", "dice.d.sides", "whole number" },
    { "`dice`: {`d`: {`sides`: `sum(d)`}}", "dice.d.sides", "depends on the dice" },
    { "`dice`: {`d`: {`sides`: 6, `color`: `red`}}", "dice.d.color", "#3584e4" },
    { "`dice`: {`d`: {`sides`: 2, `symbols`: [``], `faces`: {`w`: [1, 2]}}}", "dice.d.faces.w",
      "each face" },
    { ONE_DIE ", `inputs`: {`n`: {`max`: 3, `default`: 4}}", "inputs.n.default", "from 0 to 3" },
    { ONE_DIE ", `inputs`: {`n`: {`max`: 1, `names`: [`a`]}}", "inputs.n.names", "2 items" },
    { ONE_DIE ", `inputs`: {`n`: {`max`: 1}}, `values`: {`n`: 1}", "values.n", "already" },
    { ONE_DIE ", `values`: {`a`: `a + 1`}", "values.a", "“a” is not an input" },
    { ONE_DIE ", `values`: {`a`: `sum(e)`}", "values.a", "no group of dice named “e”" },
    { ONE_DIE ", `values`: {`a`: `1 +`}", "values.a", "ends too soon" },
    { ONE_DIE ", `values`: {`a`: `1 = 1`}", "values.a", "from “= 1” on" },
    { ONE_DIE ", `values`: {`a`: `7 <= sum(d) <= 9`}", "values.a", "with “and”" },
    { ONE_DIE ", `values`: {`a`: `highest(d, 9)`}", "values.a", "At most 8" },
    { ONE_DIE ", `values`: {`a`: `outcome()`}", "values.a", "no function “outcome”" },
    { ONE_DIE ", `readings`: {`a`: `A`}", "readings.a", "not an input or a value" },
    { ONE_DIE ", `says`: `{a}`", "says", "not an input or a value" },
    { ONE_DIE ", `outcomes`: {`a`: {}, `b`: {}}", "outcomes.b", "Only one outcome" },
    { ONE_DIE ", `outcomes`: {`a`: {`tone`: `nice`}}", "outcomes.a.tone", "mixed" },
    { ONE_DIE ", `tags`: {`a`: {`when`: `taken('push')`}}", "tags.a.when", "“push”" },
    { ONE_DIE ", `effects`: [{`counter`: `A`}]", "effects.1.add", "missing" },
    { ONE_DIE ", `follow_ups`: {`a`: {`choose`: 1}}", "follow_ups.a.reroll", "missing" },
    { ONE_DIE ", `follow_ups`: {`a`: {`bonus`: 1}}", "follow_ups.a.bonus", "none of these" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *field = g_strconcat ("checks.c.", cases[i][1], NULL);

      assert_mistake (write_game (cases[i][0], ""), field, cases[i][2]);
    }
}

/* In @item, “#” stands for its number. */
static char *
write_many (const char *before, const char *item, const char *between, guint count,
            const char *after)
{
  g_autoptr (GString) check = g_string_new (before);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);

      g_string_append_printf (check, "%s%s", i > 0 ? between : "", item);
      g_string_replace (check, "#", number, 0);
    }
  return write_game (g_string_append (check, after)->str, "");
}

static void
test_limits_of_a_file (void)
{
  static const struct
  {
    const char *before, *item, *between;
    guint most;
    const char *after, *field, *reason;
  } limits[] = {
    { ONE_DIE ", `inputs`: {", "`a#`: {`max`: 1}", ",", 16, "}", "checks.c.inputs", "at most 16" },
    { "`dice`: {", "`a#`: {`sides`: 2}", ",", 8, "}", "checks.c.dice", "at most 8" },
    { ONE_DIE ", `values`: {", "`a#`: 1", ",", 64, "}", "checks.c.values", "at most 64" },
    { ONE_DIE ", `values`: {", "`a#`: `sum(d, #)`", ",", 32, "}", "checks.c.values.a32",
      "32 ways" },
    { ONE_DIE ", `outcomes`: {", "`a#`: {`when`: 1}", ",", 16, "}", "checks.c.outcomes",
      "most 16" },
    { ONE_DIE ", `tags`: {", "`a#`: {`when`: 1}", ",", 16, "}", "checks.c.tags", "at most 16" },
    { ONE_DIE ", `follow_ups`: {", "`a#`: {}", ",", 8, "}", "checks.c.follow_ups", "at most 8" },
    { ONE_DIE ", `values`: {`a`: `", "-", "", 39, "1`}", "checks.c.values.a", "too deeply" },
    { ONE_DIE ", `values`: {`a`: `", "1", "+", 250, "`}", "checks.c.values.a", "500 characters" },
    { ONE_DIE ", `label`: `", "é", "", 500, "`", "checks.c.label", "500 characters" },
    { ONE_DIE ", `values`: {`", "a", "", 100, "`: 1}", "checks.c.values", "100 characters" },
    { ONE_DIE "}, ", "`c#`: {`like`: `c`", "}, ", 31, "", "checks", "at most 32" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      g_autofree char *text = write_many (limits[i].before, limits[i].item, limits[i].between,
                                          limits[i].most, limits[i].after);
      g_autoptr (GError) error = NULL;
      g_autoptr (AleaGame) game = read_text (text, &error);

      g_assert_no_error (error);
      g_assert_nonnull (game);
      assert_mistake (write_many (limits[i].before, limits[i].item, limits[i].between,
                                  limits[i].most + 1, limits[i].after),
                      limits[i].field, limits[i].reason);
    }
}

static void
test_copies_count_toward_the_size (void)
{
  g_autofree char *blanks = g_strnfill (490, ' ');
  g_autofree char *value = g_strdup_printf ("`a#`: `1%s`", blanks);
  g_autofree char *game = write_many (ONE_DIE ", `values`: {", value, ",", 64, "}");
  GString *text = g_string_new_len (game, (gssize)(strlen (game) - strlen ("}}")));

  for (guint i = 1; i < 32; i++)
    g_string_append_printf (text, ", `c%u`: {`like`: `c`}", i);
  assert_mistake (g_string_free (g_string_append (text, "}}"), FALSE), "checks.c8", "256 kB");
}

static void
test_limit_of_a_starter_sheet (void)
{
  g_autoptr (GString) sheet = g_string_new (", `sheet`: {`values`: [{`name`: `a0`, `formula`: 1}");

  for (guint i = 1; i < 30; i++)
    g_string_append_printf (sheet, ", {`name`: `a%u`, `formula`: `@a%u + @a%u`}", i,
                            MIN (i - 1, 13), MIN (i - 1, 13));
  g_string_append (sheet, "]}");
  assert_mistake (write_game (ONE_DIE, sheet->str), "sheet.values.21.formula", "500000 parts");
}

static void
test_limits_of_a_roll (void)
{
  static const char *const cases[][2] = {
    { "`dice`: {`d`: {`count`: 501, `sides`: 6}}", "at most 500 dice" },
    { "`dice`: {`d`: {`count`: 300, `sides`: 6}, `e`: {`count`: 300, `sides`: 6}}", "500 dice" },
    { "`dice`: {`d`: {`sides`: 6, `again`: 1}}", "at most 500 dice" },
    { "`dice`: {`d`: {`sides`: `1 / 0`}}", "from 1 to 1000 sides" },
    { "`dice`: {`d`: {`sides`: 3, `faces`: {`w`: [1, 2]}}}", "from 1 to 2 sides" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = write_game (cases[i][0], "");
      g_autoptr (AleaGame) game = read_text (text, NULL);
      g_autoptr (AleaSource) source = alea_source_new_seeded (1);
      g_autoptr (GError) of_roll = NULL;
      g_autoptr (GError) of_odds = NULL;
      const AleaInputs none = { { 0 } };

      g_assert_null (alea_game_roll_new (game->checks->pdata[0], &none, source, &of_roll));
      g_assert_nonnull (strstr (of_roll->message, cases[i][1]));
      g_assert_false (alea_game_odds_compute (game->checks->pdata[0], &none, NULL,
                                              &(AleaGameOdds){ 0 }, &of_odds));
      g_assert_cmpstr (of_odds->message, ==, of_roll->message);
    }
}

static void
test_large_odds_are_estimated (void)
{
  g_autofree char *text =
      write_game ("`dice`: {`d`: {`count`: 20, `sides`: 1000}}, `tags`: {`odd`: "
                  "{`when`: `(sum(d) + highest(d, 8)) % 2`}}",
                  "");
  g_autoptr (AleaGame) game = read_text (text, NULL);
  AleaGameOdds odds;

  g_assert_true (alea_game_odds_compute (game->checks->pdata[0], &(AleaInputs){ { 0 } },
                                         &(AleaOddsOptions){ .is_hasty = TRUE }, &odds, NULL));
  g_assert_cmpuint (odds.n_samples, >, 0);
  g_assert_cmpfloat_with_epsilon (odds.tags[0], 0.5, 2.5 / sqrt (odds.n_samples));
}

static void
test_like_keeps_order (void)
{
  g_autofree char *text = write_game (
      ONE_DIE ", `outcomes`: {`a`: {`when`: 1}, `b`: {`when`: 1}, `c`: {`tone`: `good`}}}, "
              "`d`: {`like`: `c`, `outcomes`: {`a`: null, `x`: {`when`: 1}, `c`: {`when`: 1}, "
              "`y`: {}}",
      "");
  g_autoptr (AleaGame) game = read_text (text, NULL);
  const GPtrArray *outcomes = ((const AleaGameCheck *)game->checks->pdata[1])->outcomes;
  g_autofree char *ids = alea_join_ids (outcomes);

  g_assert_cmpstr (ids, ==, "b, x, c, y");
  g_assert_cmpint (((const AleaCondition *)outcomes->pdata[2])->tone, ==, ALEA_TONE_GOOD);
}

/* The manual */

static char *
read_manual (const char *page)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", "docs", page, NULL),
                                      &text, NULL, NULL));
  return text;
}

static void
test_worked_example (void)
{
  g_autofree char *manual = read_manual ("games.md");
  const char *start = strstr (manual, "```json\n") + strlen ("```json\n");
  g_autofree char *text = g_strndup (start, (gsize)(strstr (start, "```") - start));
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaGame) game = read_text (text, &error);
  g_autoptr (AleaSource) source = test_source_from_faces ("2 2 6");
  g_autoptr (AleaGameRoll) roll = NULL;
  g_autoptr (AleaGameRoll) lucky = NULL;
  AleaInputs inputs = { { 1 } };
  AleaFinding finding;
  AleaGameOdds odds;

  g_assert_no_error (error);
  roll = alea_game_roll_new (game->checks->pdata[0], &inputs, source, NULL);
  alea_game_roll_judge (roll, &finding);
  g_assert_cmpint (finding.outcome, ==, alea_find_id (roll->check->outcomes, "miss"));
  g_assert_cmphex (finding.tags, ==, 1);

  lucky = alea_game_roll_follow (roll, 0, &(guint){ 0 }, 1, source, NULL);
  alea_game_roll_judge (lucky, &finding);
  g_assert_cmpint (finding.outcome, ==, alea_find_id (roll->check->outcomes, "mixed"));
  g_assert_cmphex (finding.tags, ==, 0);

  g_assert_true (alea_game_odds_compute (roll->check, &inputs, NULL, &odds, NULL));
  g_assert_cmpfloat_with_epsilon (odds.outcomes[0], 10.0 / 36, 1e-12);
  g_assert_cmpfloat_with_epsilon (odds.outcomes[1], 16.0 / 36, 1e-12);
}

static void
test_manual_lists_every_check (void)
{
  g_autofree char *manual = read_manual ("rules.md");
  g_autoptr (GPtrArray) games = alea_games_list ();

  for (guint g = 0; g < games->len; g++)
    {
      const AleaGame *game = games->pdata[g];
      g_autofree char *ids = alea_join_ids (game->checks);
      g_autofree char *row = g_strdup_printf ("| %s | `%s` | %s |", game->title, game->name, ids);

      if (strstr (manual, row) == NULL)
        g_test_fail_printf ("docs/rules.md lacks “%s”", row);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game-file/mistakes/game", test_mistakes_in_the_game);
  g_test_add_func ("/game-file/mistakes/check", test_mistakes_in_a_check);
  g_test_add_func ("/game-file/limits/file", test_limits_of_a_file);
  g_test_add_func ("/game-file/limits/copies", test_copies_count_toward_the_size);
  g_test_add_func ("/game-file/limits/sheet", test_limit_of_a_starter_sheet);
  g_test_add_func ("/game-file/limits/roll", test_limits_of_a_roll);
  g_test_add_func ("/game-file/limits/odds", test_large_odds_are_estimated);
  g_test_add_func ("/game-file/like", test_like_keeps_order);
  g_test_add_func ("/game-file/manual/example", test_worked_example);
  g_test_add_func ("/game-file/manual/table", test_manual_lists_every_check);
  return g_test_run ();
}
