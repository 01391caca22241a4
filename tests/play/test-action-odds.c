/* The odds of actions, against what each game's rules give on paper. */

#include "play/action-odds.h"

#include <math.h>

#include "report/stats/action-text.h"

#define assert_close(found, expected) g_assert_cmpfloat_with_epsilon (found, expected, 1e-9)

typedef struct
{
  const char *game;
  const char *check;
  const char *weapon;
  const char *extra;
  const char *extra_type;
  double target; /* 0 for none */
  int advantage;
  int crit_range;
} Attack;

static AleaStep *
plan_attack (Attack attack)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_new ("Test", alea_game_find (attack.game));
  g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);
  g_autoptr (GError) error = NULL;
  AleaAction *action = alea_action_new ("Attack", ALEA_KIND_ATTACK, attack.check);
  AleaChoices choices = { attack.advantage, attack.target > 0 ? attack.target : NAN };
  AleaStep *step;

  g_ptr_array_add (sheet->actions, action);
  action->crit_range = attack.crit_range > 0 ? attack.crit_range : 20;
  if (attack.weapon != NULL)
    g_ptr_array_add (action->damage, alea_damage_new (attack.weapon, "cut", ALEA_ROLE_WEAPON));
  if (attack.extra != NULL)
    g_ptr_array_add (action->damage,
                     alea_damage_new (attack.extra, attack.extra_type, ALEA_ROLE_EXTRA));

  step = alea_step_new (sheet, scope, action, &choices, &error);
  g_assert_no_error (error);
  return step;
}

static AleaActionOdds *
compute (Attack attack)
{
  g_autoptr (AleaStep) step = plan_attack (attack);
  g_autoptr (GError) error = NULL;
  AleaActionOdds *odds = alea_action_odds_compute (step, NULL, &error);

  g_assert_no_error (error);
  return odds;
}

static void
assert_odds (Attack attack, double hit, double critical, double damage)
{
  g_autoptr (AleaActionOdds) odds = compute (attack);

  g_assert_true (alea_odds_is_exact (odds->verdicts));
  assert_close (alea_action_odds_get_at_least (odds, ALEA_VERDICT_SUCCESS), hit);
  assert_close (alea_action_odds_get_at_least (odds, ALEA_VERDICT_CRITICAL_SUCCESS), critical);
  if (attack.weapon != NULL)
    assert_close (alea_odds_get_mean (odds->damage), damage);
}

static void
test_d20_games (void)
{
  assert_odds ((Attack){ "dnd5e", "1d20+7", "1d8+4", .target = 18, .advantage = 1 }, 0.75, 0.0975,
               0.75 * 8.5 + 0.0975 * 4.5);
  assert_odds ((Attack){ "dnd5e", "1d20+7", "1d8+4", .target = 99 }, 0.05, 0.05, 0.05 * 13);
  assert_odds ((Attack){ "dnd5e", "1d20+1d4+7", "2", .target = 2 }, 0.95, 0.05, 0.95 * 2);
  /* A threat that misses is no critical hit, and only the weapon's dice multiply. */
  assert_odds ((Attack){ "tormenta20", "1d20", "1d8+4", "1d6", "fire", 19, .crit_range = 17 }, 0.1,
               0.1, 0.1 * 16.5);
  assert_odds ((Attack){ "pf2e", "1d20+10", "1d8+4", .target = 15 }, 0.8, 0.3, 1.1 * 8.5);
}

static void
test_games_that_read_the_dice (void)
{
  /* Both dice have the same units, so 45 takes a tens die of at most 4, or 3 after a 6 to 9; with
   * units of 0, a tens die of 0 is 100. */
  assert_odds ((Attack){ "coc7e", "1d100", .target = 45, .advantage = 1 }, 0.5 * 0.75 + 0.5 * 0.64,
               0.019, 0);
  assert_odds ((Attack){ "savage-worlds", "1d8", .target = 4 }, 1 - 3 / 8.0 * 3 / 6,
               1 - 7 / 8.0 * 31 / 36, 0);
  /* Two dice: two successes, or one beside a 2 to 5. */
  assert_odds ((Attack){ "wod", "2d10", .target = 6 }, 0.25 + 2 * 0.5 * 0.4, 0, 0);
}

static void
test_a_large_pool_is_exact (void)
{
  g_autoptr (AleaActionOdds) odds = compute ((Attack){ "wod", "9d10", .target = 6 });

  g_assert_true (alea_odds_is_exact (odds->verdicts));
  assert_close (odds->verdicts->chances[0], pow (0.5, 9) - pow (0.4, 9));
}

static void
test_no_type_of_damage_is_negative (void)
{
  assert_odds ((Attack){ "none", "1", "1d4", "-2", NULL, 1 }, 1, 0, 0.75);
  assert_odds ((Attack){ "none", "1", "1d4", "-2", "fire", 1 }, 1, 0, 2.5);
  assert_odds ((Attack){ "none", "1", "2#1d4", .target = 1 }, 1, 0, 5);
}

static void
test_a_pathfinder_hit_deals_at_least_1 (void)
{
  /* Half of the rolls hit and one more is critical. The d4 deals 1, 1, 2 or 3. */
  assert_odds ((Attack){ "pf2e", "1d20", "1d4-1", .target = 10 }, 0.55, 0.05, 0.6 * 1.75);
  assert_odds ((Attack){ "pf2e", "1d20", "1d4-4", "1d2", "fire", 10 }, 0.55, 0.05, 0.6 * 1.5);
}

static void
assert_summary (Attack attack, const char *expected)
{
  g_autoptr (AleaActionOdds) odds = compute (attack);
  g_autofree char *summary = alea_action_odds_summarize (odds);

  g_assert_cmpstr (summary, ==, expected);
}

static void
test_summaries (void)
{
  assert_summary ((Attack){ "dnd5e", "1d20+7", "1d8+4", .target = 18 },
                  "hits 50% · crits 5% · 4.48 damage");
  assert_summary ((Attack){ "dnd5e", "1d20+7", "1d8+4" }, "crits 5% · 8.5 per hit");
  assert_summary ((Attack){ "dnd5e", "1d20", "2", .crit_range = 19 }, "crits 10% · 2 per hit");
  assert_summary ((Attack){ "tormenta20", "1d20", "2", .crit_range = 19 }, "2 per hit");
  assert_summary ((Attack){ "dnd5e", NULL, "8d6" }, "mean 28");
  assert_summary ((Attack){ "savage-worlds", "1d4", .target = 900 }, "hits <1% · crits <1%");
}

static void
test_keys_tell_plans_apart (void)
{
  const Attack attacks[] = {
    { "dnd5e", "1d20", "1d8", "1", "cut", 9 },
    { "pf2e", "1d20", "1d8", "1", "cut", 9 },
    { "dnd5e", "1d20+1", "1d8", "1", "cut", 9 },
    { "dnd5e", "1d20", "1d6", "1", "cut", 9 },
    { "dnd5e", "1d20", "1d8", "1", "fire", 9 },
    { "dnd5e", "1d20", "1d8", "1", "cut", 8 },
    { "dnd5e", "1d20", "1d8", "1", "cut", 9, .crit_range = 19 },
  };
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (attacks); i++)
    {
      g_autoptr (AleaStep) step = plan_attack (attacks[i / 2]);

      g_hash_table_add (keys, alea_step_dup_odds_key (step));
    }
  g_assert_cmpuint (g_hash_table_size (keys), ==, G_N_ELEMENTS (attacks));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/action-odds/d20-games", test_d20_games);
  g_test_add_func ("/action-odds/games-that-read-the-dice", test_games_that_read_the_dice);
  g_test_add_func ("/action-odds/large-pool", test_a_large_pool_is_exact);
  g_test_add_func ("/action-odds/never-negative", test_no_type_of_damage_is_negative);
  g_test_add_func ("/action-odds/summaries", test_summaries);
  g_test_add_func ("/action-odds/keys", test_keys_tell_plans_apart);
  g_test_add_func ("/action-odds/least-damage", test_a_pathfinder_hit_deals_at_least_1);
  return g_test_run ();
}
