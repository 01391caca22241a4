#include "play/fighting.h"
#include "play/rests.h"
#include "play/turns.h"

#define question_at(questions, place) ((AleaRestQuestion *)(questions)->pdata[place])

/* Gives the working. */
static char *
rest (AleaSheet *sheet, AleaRest kind, const int *answers, guint n_answers)
{
  g_autoptr (GPtrArray) questions = alea_sheet_list_rest_questions (sheet, kind);
  g_autoptr (AleaSource) source = test_faces (3, 7, 1);
  g_autoptr (GError) error = NULL;
  char *working = NULL;

  g_assert_true (alea_sheet_can_rest (sheet, kind));
  g_assert_cmpuint (questions->len, ==, n_answers);
  for (guint i = 0; i < n_answers; i++)
    question_at (questions, i)->answer = answers[i];
  alea_sheet_take_rest (sheet, kind, questions, source, &working, &error);
  g_assert_no_error (error);
  return working;
}

static void
test_hit_dice (void)
{
  g_autoptr (AleaSheet) sheet =
      test_start_sheet ("dnd5e", (const char *[]){ "level", "5", "hp", "40", "con_score", "14",
                                                   "hit_die", "10", NULL });
  const AleaCounter *dice = test_counter (sheet, "Hit dice");
  g_autoptr (GPtrArray) questions = NULL;

  g_assert_false (alea_sheet_can_rest (sheet, ALEA_REST_SHORT));
  test_change_health (sheet, ALEA_HEALTH_SET, 5);
  test_assert_text (rest (sheet, ALEA_REST_SHORT, (int[]){ 3 }, 1), "3 × (1d10+2): 5 + 9 + 3 = 17");
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 22);
  questions = alea_sheet_list_rest_questions (sheet, ALEA_REST_SHORT);
  g_assert_cmpint (question_at (questions, 0)->max, ==, 2);

  test_change_health (sheet, ALEA_HEALTH_TEMPORARY, 4);
  test_assert_text (rest (sheet, ALEA_REST_LONG, NULL, 0), NULL);
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 40);
  g_assert_cmpint (test_read_health (sheet).temporary, ==, 0);
  g_assert_cmpint (dice->spent, ==, 1);
}

static void
test_failed_rest_changes_nothing (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("dnd5e", (const char *[]){ "level", "3", NULL });
  g_autoptr (AleaSource) source = test_faces (3);
  g_autoptr (GPtrArray) questions = NULL;
  g_autofree char *before = NULL;

  test_change_health (sheet, ALEA_HEALTH_SET, 1);
  before = alea_sheet_to_json (sheet);
  questions = alea_sheet_list_rest_questions (sheet, ALEA_REST_SHORT);
  /* There are not that many hit dice, and then not that many faces. */
  for (int answer = 4; answer >= 3; answer--)
    {
      question_at (questions, 0)->answer = answer;
      g_assert_false (alea_sheet_take_rest (sheet, ALEA_REST_SHORT, questions, source, NULL, NULL));
      test_assert_text (alea_sheet_to_json (sheet), before);
    }
}

static void
test_sheet_without_hit_dice (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet (
      "dnd5e",
      "'values': [{'name': 'level', 'formula': '4'}, {'name': 'con', 'formula': '0-4'}], 'counters': [{'name': 'Pontos de vida', 'max': '30', 'spent': 20}]");

  test_assert_text (rest (sheet, ALEA_REST_SHORT, (int[]){ 2, 4 }, 2), "2 × (1d12-4): 0 + 3 = 3");
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 13);
  test_assert_text (rest (sheet, ALEA_REST_SHORT, (int[]){ 1 }, 1), "1 × 1d12-4: 0");
  g_assert_cmpint (test_counter (sheet, "Hit dice")->spent, ==, 3);
}

static void
test_lodging (void)
{
  static const int regained[] = { 2, 5, 10, 15 };

  for (int lodging = 0; lodging < (int)G_N_ELEMENTS (regained); lodging++)
    {
      g_autoptr (AleaSheet) sheet = test_start_sheet (
          "tormenta20", (const char *[]){ "nivel", "5", "pv", "50", "pm", "12", NULL });

      test_change_health (sheet, ALEA_HEALTH_SET, -3);
      test_counter (sheet, "Pontos de mana")->spent = 12;
      g_assert_null (alea_game_get_rest_label (sheet->game, ALEA_REST_SHORT));
      g_assert_false (alea_sheet_can_rest (sheet, ALEA_REST_SHORT));
      g_free (rest (sheet, ALEA_REST_LONG, &lodging, 1));
      g_assert_cmpint (test_read_health (sheet).gauge.left, ==, regained[lodging] - 3);
      g_assert_cmpint (test_counter (sheet, "Pontos de mana")->spent, ==,
                       MAX (12 - regained[lodging], 0));
    }
}

static void
test_partial_refills (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet (
      "pf2e", (const char *[]){ "level", "4", "hp", "50", "con", "2", "focus", "3", NULL });
  g_autoptr (AleaSheet) bare =
      test_make_sheet ("pf2e", "'counters': [{'name': 'HP', 'max': '30', 'spent': 20}]");

  test_change_health (sheet, ALEA_HEALTH_SET, 10);
  test_counter (sheet, "Focus Points")->spent = 3;
  g_free (rest (sheet, ALEA_REST_SHORT, NULL, 0));
  g_assert_cmpint (test_counter (sheet, "Focus Points")->spent, ==, 2);
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 10);
  g_free (rest (sheet, ALEA_REST_LONG, NULL, 0));
  g_assert_cmpint (test_counter (sheet, "Focus Points")->spent, ==, 0);
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 18);

  g_free (rest (bare, ALEA_REST_LONG, NULL, 0));
  g_assert_cmpint (test_read_health (bare).gauge.left, ==, 30);
}

static void
test_rests_end_effects (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("dnd5e", (const char *[]){ NULL });
  const AleaOption *bless = test_start_effect (sheet, "bless");
  const AleaOption *hex = test_start_effect (sheet, "hex");
  const AleaOption *poisoned = test_start_effect (sheet, "poisoned");

  g_free (rest (sheet, ALEA_REST_SHORT, NULL, 0));
  g_assert_true (!bless->is_on && hex->is_on && poisoned->is_on);
  g_free (rest (sheet, ALEA_REST_LONG, NULL, 0));
  g_assert_true (!hex->is_on && poisoned->is_on);
}

static void
test_one_concentration (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("dnd5e", (const char *[]){ NULL });
  AleaOption *hex = test_start_effect (sheet, "hex");
  const AleaOption *rage = test_start_effect (sheet, "rage");
  const AleaOption *mark = test_start_effect (sheet, "hunters-mark");
  g_auto (GStrv) ended = alea_sheet_start_toggle (sheet, hex);

  g_assert_cmpstrv (ended, ((const char *[]){ mark->name, NULL }));
  g_assert_true (alea_sheet_find_concentration (sheet) == hex && rage->is_on && !mark->is_on);
  g_assert_true (test_start_effect (sheet, "hex") == hex);
}

static char *
end_turn (AleaSheet *sheet)
{
  g_auto (GStrv) ended = alea_sheet_end_turn (sheet);

  return g_strjoinv (", ", ended);
}

static void
test_rounds_and_fading (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("pf2e", (const char *[]){ NULL });
  AleaOption *frightened = test_start_effect (sheet, "frightened");
  const AleaOption *bless = test_start_effect (sheet, "bless");

  test_start_effect (sheet, "courageous-anthem");
  test_start_effect (sheet, "prone");
  frightened->amount.chosen = 2;
  test_assert_text (end_turn (sheet), "Courageous Anthem");
  g_assert_cmpint (frightened->amount.chosen, ==, 1);
  test_assert_text (end_turn (sheet), "Frightened");
  g_assert_cmpint (bless->rounds_left, ==, 8);
  for (int i = 0; i < 7; i++)
    test_assert_text (end_turn (sheet), "");
  test_assert_text (end_turn (sheet), "Bless");
  g_assert_false (alea_sheet_has_timed_effects (sheet));
}

static void
test_recharge (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet (
      "dnd5e", "'counters': [{'name': 'Breath', 'max': '1', 'spent': 1, 'recharge': '1d6>=5'}]");
  g_autoptr (AleaSource) source = test_faces (4, 5);

  for (int turn = 0; turn < 3; turn++)
    {
      g_autoptr (GPtrArray) recharges = alea_sheet_start_turn (sheet, source);

      g_assert_cmpuint (recharges->len, ==, turn < 2);
      g_assert_cmpint (test_counter (sheet, "Breath")->spent, ==, turn == 0);
      if (turn < 2)
        g_assert_cmpint (((const AleaRecharge *)recharges->pdata[0])->is_refilled, ==, turn == 1);
    }
}

static void
test_initiative (void)
{
  static const struct
  {
    const char *game;
    const char *check;
    AleaTurnOrder order;
  } cases[] = {
    { "dnd5e", "1d20+@dex" },
    { "pf2e", "1d20+@wis+min(@perception,1)*@level+2*@perception" },
    { "coc7e", "@dex" },
    { "dragonbane", "1d10", ALEA_ORDER_LOWEST },
    { "fate", NULL, ALEA_ORDER_MANUAL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaSheet) sheet = test_start_sheet (cases[i].game, (const char *[]){ NULL });
      g_autoptr (AleaAction) action = alea_sheet_dup_initiative (sheet);

      g_assert_cmpstr (action ? action->check : NULL, ==, cases[i].check);
      g_assert_cmpint (sheet->game->combat.order, ==, cases[i].order);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rests/hit-dice", test_hit_dice);
  g_test_add_func ("/rests/failed-rest-changes-nothing", test_failed_rest_changes_nothing);
  g_test_add_func ("/rests/sheet-without-hit-dice", test_sheet_without_hit_dice);
  g_test_add_func ("/rests/lodging", test_lodging);
  g_test_add_func ("/rests/partial-refills", test_partial_refills);
  g_test_add_func ("/rests/rests-end-effects", test_rests_end_effects);
  g_test_add_func ("/turns/one-concentration", test_one_concentration);
  g_test_add_func ("/turns/rounds-and-fading", test_rounds_and_fading);
  g_test_add_func ("/turns/recharge", test_recharge);
  g_test_add_func ("/turns/initiative", test_initiative);
  return g_test_run ();
}
