/* A game's checks from a button to a card. JSON is written here with ' for ". */

#include <math.h>

#include "games/game-file.h"
#include "play/action-odds.h"
#include "play/amendment.h"
#include "play/follow-up.h"
#include "play/given-faces.h"
#include "play/judging.h"
#include "play/record-json.h"
#include "report/dice-layout.h"
#include "report/preview.h"
#include "report/speech.h"
#include "report/stats/action-text.h"
#include "report/stats/fairness.h"
#include "sheet-support.h"
#include "sheet/counters.h"
#include "sheet/edit.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"

#define NO_TARGET ((double)NAN)

/* A sheet that pays for each roll, and its last record as a restart would read it. */
typedef struct
{
  AleaSheet *sheet;
  AleaRecord *record;
  GString *line;
} Table;

static void
table_clear (Table *table)
{
  alea_sheet_unref (table->sheet);
  g_clear_pointer (&table->record, alea_record_unref);
  g_string_free (table->line, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static JsonNode *
parse (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return alea_json_parse (json, strlen (json), NULL);
}

static Table
sit_down (const char *game, const char *members)
{
  g_autofree char *text = g_strdup_printf (
      "{'format':'alea-sheet','version':1,'name':'Ana','rules':'%s',%s}", game, members);
  g_autoptr (JsonNode) root = parse (text);
  g_autoptr (GError) error = NULL;
  Table table = { alea_sheet_from_json (root, &error), .line = g_string_new (NULL) };

  g_assert_no_error (error);
  return table;
}

static AleaPlan *
plan (const Table *table, const AleaRequest *request, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (table->sheet, NULL);

  return alea_plan_new (request, table->sheet, scope, error);
}

static void
reload (Table *table)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&table->record, alea_record_unref);
  table->record = alea_record_load (table->line->str, table->line->len, &error);
  g_assert_no_error (error);
}

/* It must use exactly @faces. */
static void
play (Table *table, const AleaRequest *request, const char *faces)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) made = plan (table, request, &error);
  g_auto (AleaGivenFaces) given = { 0 };
  g_autoptr (AleaBill) bill = NULL;

  g_assert_no_error (error);
  alea_given_faces_try (&given, made, faces, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (given.wanted, ==, NULL);

  alea_sheet_pay (table->sheet, bill = alea_plan_settle (made, given.record));
  alea_record_store (given.record, g_string_truncate (table->line, 0));
  reload (table);
}

#define BUTTON(table, ...)                                                                         \
  (&(AleaRequest){ .action = (table).sheet->actions->pdata[0],                                     \
                   .choices = &(AleaChoices){ __VA_ARGS__ } })
#define AMEND(table, how, ...)                                                                     \
  (&(AleaRequest){ .earlier = (table).record, .amendment = ALEA_AMEND_##how, __VA_ARGS__ })
#define FOLLOW(table, id) AMEND (table, FOLLOW_UP, .follow_up = (id))
#define CHOOSE(table, id, ...)                                                                     \
  AMEND (table, FOLLOW_UP, .follow_up = (id), .chosen = (const guint[]){ __VA_ARGS__ },            \
         .n_chosen = G_N_ELEMENTS (((const guint[]){ __VA_ARGS__ })))

static char *
refusal (const Table *table, const AleaRequest *request)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) made = plan (table, request, &error);

  g_assert_null (made);
  return g_strdup (error->message);
}

static char *
wanted (const Table *table, const AleaRequest *request, const char *faces)
{
  g_autoptr (AleaPlan) made = plan (table, request, NULL);
  g_auto (AleaGivenFaces) given = { 0 };

  alea_given_faces_try (&given, made, faces, NULL);
  return g_steal_pointer (&given.wanted);
}

static char *
speak (const Table *table)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (table->record);

  return alea_summary_speak (summary, TRUE);
}

static char *
offers (const Table *table)
{
  g_autoptr (GPtrArray) list = alea_record_list_follow_ups (table->record, table->sheet);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const AleaOffer *offer = list->pdata[i];

      g_string_append_printf (text, "%s%s %u of %u, %s%s", i > 0 ? "; " : "", offer->id,
                              offer->choose, offer->dice->len, offer->cost ? offer->cost : "free",
                              offer->refusal ? ", refused" : "");
    }
  return g_string_free (text, FALSE);
}

static int
left (const Table *table, const char *name)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (table->sheet, NULL);
  AleaGauge gauge;

  g_assert_true (alea_counter_read (alea_find_by_name (table->sheet->counters, name), table->sheet,
                                    scope, &gauge, NULL));
  return gauge.left;
}

static const AleaWording *
wording (const Table *table)
{
  return alea_record_get_outcome (table->record, 0)->wording;
}

static Table
sit_down_as_vampire (void)
{
  return sit_down ("vampire-v5", "'values':[{'name':'wits','formula':'3'}],"
                                 "'counters':[{'name':'Hunger','max':'5','spent':3},"
                                 "  {'name':'willpower','max':'1'}],"
                                 "'toggles':[{'name':'Surge','inputs':{'pool':'+2','other':'9'}},"
                                 "  {'name':'Hard','inputs':{'difficulty':'1'}}],"
                                 "'actions':[{'name':'Hunt','game_check':'pool',"
                                 "  'inputs':{'pool':'@wits+2','hunger':'@Hunger'},"
                                 "  'variants':[{'name':'Hopeless','inputs':{'pool':'-5'}}]}]");
}

static void
test_inputs_come_from_the_button_its_options_and_the_window (void)
{
  g_auto (Table) table = sit_down_as_vampire ();
  char *toggles[] = { (char *)"Surge", (char *)"Hard", NULL };

  test_assert_text (wanted (&table, BUTTON (table, .target = 3), "1"), "2d10 Regular");
  test_assert_text (wanted (&table, BUTTON (table, .target = 3), "1 2 3"), "2d10 Hunger");

  play (&table, BUTTON (table, .target = 3, .toggles = toggles), "10 2 2 2 2 10 3");
  test_assert_text (alea_outcome_describe_choices (alea_record_get_outcome (table.record, 0)),
                    "Dice pool 7 · Hunger 2 · Difficulty 4 · Surge · Hard");
  test_assert_text (speak (&table), "Hunt. Messy critical. Successes: 4. Margin 0.");

  play (&table, AMEND (table, AGAIN), "1 1 1 1 1 1 1");
  g_assert_cmpstr (wording (&table)->outcome, ==, "bestial-failure");

  play (&table, BUTTON (table, .target = NO_TARGET, .toggles = toggles + 1), "6 2 2 1 3");
  test_assert_text (speak (&table), "Hunt. Bestial if it fails. Successes: 1.");

  test_assert_text (refusal (&table, BUTTON (table, .target = 3, .variant = (char *)"Hopeless")),
                    "“Dice pool” comes to 0, but must be a whole number from 1 to 30");
}

static void
test_inputs_follow_a_rename_and_a_save (void)
{
  g_auto (Table) table = sit_down_as_vampire ();
  g_autoptr (AleaSheet) copy = NULL;
  const AleaAction *action;

  alea_sheet_put (table.sheet, ALEA_PART_VALUE, "wits", alea_named_value_new ("cunning", "3"));
  copy = alea_sheet_copy (table.sheet);
  action = copy->actions->pdata[0];
  g_assert_cmpstr (action->game_check, ==, "pool");
  g_assert_cmpstr (alea_inputs_look_up (action->inputs, "pool"), ==, "@cunning+2");
}

static void
test_chosen_dice_are_thrown_again_for_a_price (void)
{
  g_auto (Table) table = sit_down_as_vampire ();
  g_autoptr (AleaFairness) fairness = alea_fairness_new ();
  const AleaResult *check;

  play (&table, BUTTON (table, .target = 3), "2 7 3 1 6");
  alea_fairness_add (fairness, table.record);
  test_assert_text (offers (&table), "willpower 3 of 3, willpower −1");
  test_assert_text (refusal (&table, CHOOSE (table, "willpower", 3)),
                    "Die 3 cannot be chosen for “Willpower”");
  test_assert_text (wanted (&table, CHOOSE (table, "willpower", 2, 0), ""), "2d10");

  play (&table, CHOOSE (table, "willpower", 2, 0), "9 4");
  alea_fairness_add (fairness, table.record);
  check = alea_record_get_main_roll (table.record);
  test_assert_text (alea_result_dup_breakdown (check), "Regular [2→9, 7, 3→4] Hunger [1, 6] = 3");
  test_assert_text (alea_describe_die (check, alea_result_die (check, 3)), "Hunger d10: 1");
  g_assert_true (table.record->supersedes);
  g_assert_cmpint (table.record->amendment, ==, ALEA_AMEND_FOLLOW_UP);
  g_assert_cmpint (left (&table, "willpower"), ==, 0);
  g_assert_cmpuint (((AleaFaceCount *)fairness->physical.counts->pdata[0])->n_throws, ==, 7);
  test_assert_text (offers (&table), "");

  play (&table, BUTTON (table, .target = 3), "2 7 3 1 6");
  test_assert_text (offers (&table), "willpower 3 of 3, willpower −1, refused");
  test_assert_text (refusal (&table, CHOOSE (table, "willpower", 0)),
                    "Not enough “willpower”: this costs 1, with 0 left");
}

static void
test_an_added_die_keeps_its_role (void)
{
  g_auto (Table) table =
      sit_down ("year-zero", "'counters':[{'name':'Stress','max':'9','spent':8}],"
                             "'actions':[{'name':'Run','game_check':'alien',"
                             "  'inputs':{'base':'2','stress':'@Stress'}}]");
  const AleaResult *thrown;

  play (&table, BUTTON (table, .target = NO_TARGET), "6 3 4");
  play (&table, FOLLOW (table, "push"), "2 6 1");
  test_assert_text (speak (&table), "Run. Success. Panic roll. Successes: 2.");
  g_assert_cmpint (left (&table, "Stress"), ==, 2);
  thrown = table.record->thrown;
  test_assert_text (alea_describe_die (thrown, alea_result_die (thrown, 2)), "Stress d6: 1");
}

static void
test_costs_may_set_a_counter_or_go_by_the_die (void)
{
  g_auto (Table) iron =
      sit_down ("ironsworn", "'counters':[{'name':'Momentum','max':'10','min':-6,'spent':2}],"
                             "'actions':[{'name':'Edge','game_check':'action',"
                             "  'inputs':{'momentum':'@Momentum'}}]");
  g_auto (Table) luck = sit_down ("2d20", "'counters':[{'name':'Luck','max':'3'}],"
                                          "'actions':[{'name':'Guns','game_check':'test'}]");

  play (&iron, BUTTON (iron, .target = NO_TARGET), "1 7 8");
  test_assert_text (offers (&iron), "burn 0 of 0, Momentum −6");
  play (&iron, FOLLOW (iron, "burn"), "");
  g_assert_cmpstr (wording (&iron)->outcome, ==, "weak-hit");
  g_assert_cmpint (left (&iron, "Momentum"), ==, 2);

  play (&luck, BUTTON (luck, .target = NO_TARGET), "15 18");
  test_assert_text (offers (&luck), "reroll 2 of 2, Luck −1 for each die");
  play (&luck, CHOOSE (luck, "reroll", 0, 1), "3 4");
  g_assert_cmpint (left (&luck, "Luck"), ==, 1);
}

static void
test_a_formula_takes_bonuses_and_rerolls_in_any_order (void)
{
  g_auto (Table) table = sit_down ("fate", "'counters':[{'name':'Fate points','max':'3'}],"
                                           "'actions':[{'name':'Fight','kind':'check',"
                                           "  'check':'4dF+1'}]");

  play (&table, BUTTON (table, .target = 2), "- - 0 +");
  play (&table, FOLLOW (table, "invoke"), "");
  test_assert_text (speak (&table), "Fight. Fair: tie. Total 2.");
  play (&table, FOLLOW (table, "invoke-reroll"), "+ + 0 0");
  g_assert_cmpuint (table.record->set_aside->dice->len, ==, 4);
  g_assert_cmpuint (table.record->thrown->dice->len, ==, 4);
  play (&table, FOLLOW (table, "invoke"), "");
  g_assert_cmpstr (alea_record_get_main_roll (table.record)->notation, ==, "4dF+5");
  g_assert_cmpfloat (alea_record_get_total (table.record), ==, 7);
  g_assert_cmpint (left (&table, "Fate points"), ==, 0);

  play (&table, AMEND (table, AGAIN), "0 0 0 0");
  g_assert_cmpfloat (alea_record_get_total (table.record), ==, 1);
}

static void
test_luck_and_extreme_damage (void)
{
  g_auto (Table) table = sit_down ("coc7e", "'counters':[{'name':'Luck','max':'40'}],"
                                            "'actions':[{'name':'Brawl','kind':'attack',"
                                            "  'check':'1d100','target':'50',"
                                            "  'damage':[{'formula':'1d3','role':'weapon'}]}]");
  g_autoptr (AleaPlan) made = plan (&table, BUTTON (table, .target = NO_TARGET), NULL);
  g_autoptr (AleaActionOdds) odds = alea_action_odds_compute (made->steps->pdata[0], NULL, NULL);

  g_assert_cmpfloat_with_epsilon (alea_odds_get_mean (odds->damage), 0.1 * 3 + 0.4 * 2, 1e-12);
  play (&table, BUTTON (table, .target = NO_TARGET), "10");
  g_assert_cmpfloat (alea_record_get_damage (table.record), ==, 3);

  play (&table, BUTTON (table, .target = NO_TARGET), "57");
  test_assert_text (offers (&table), "luck 0 of 0, Luck −7");
  play (&table, FOLLOW (table, "luck"), "2");
  g_assert_cmpfloat (alea_record_get_damage (table.record), ==, 2);
  g_assert_cmpint (left (&table, "Luck"), ==, 33);
}

static void
test_effects_are_corrected_by_an_amendment (void)
{
  g_auto (Table) table =
      sit_down ("dnd5e", "'counters':[{'name':'Death save successes','max':'3','spent':3},"
                         "  {'name':'Death save failures','max':'3','spent':1}],"
                         "'actions':[{'name':'Death','kind':'save','check':'1d20','target':'10',"
                         "  'game_check':'death-save'}]");

  /* Only one of the two failures fits, so only one is taken back. */
  play (&table, BUTTON (table, .target = NO_TARGET), "1");
  g_assert_cmpint (left (&table, "Death save failures"), ==, 3);
  play (&table, AMEND (table, ADVANTAGE), "15");
  g_assert_cmpint (left (&table, "Death save failures"), ==, 2);
  g_assert_cmpint (left (&table, "Death save successes"), ==, 1);

  play (&table, BUTTON (table, .target = NO_TARGET), "20");
  g_assert_cmpint (left (&table, "Death save failures") + left (&table, "Death save successes"), ==,
                   0);
  play (&table, AMEND (table, DISADVANTAGE), "12");
  g_assert_cmpint (left (&table, "Death save failures"), ==, 2);
  g_assert_cmpint (left (&table, "Death save successes"), ==, 2);
}

static void
test_a_batch_pays_each_effect_within_the_range (void)
{
  g_auto (Table) table =
      sit_down ("daggerheart", "'counters':[{'name':'Hope','max':'6','spent':1}],"
                               "'actions':[{'name':'Bow','kind':'attack','game_check':'action',"
                               "  'damage':[{'formula':'1d8','role':'weapon'}]}]");
  AleaRequest *request = BUTTON (table, .target = 12);
  g_autoptr (AleaSummary) summary = NULL;

  request->times = 3;
  play (&table, request, "9 5 4  3 2  7 7 1");
  summary = alea_summary_new (table.record);
  g_assert_cmpstr (summary->verdict, ==,
                   "1 × Success with Hope, 1 × Failure with Hope, 1 × Critical success, 13 damage");
  g_assert_cmpstr (summary->effects, ==, "Hope +1");
  g_assert_cmpint (left (&table, "Hope"), ==, 6);

  /* A full counter gains nothing later from a roll that is only halved. */
  play (&table, BUTTON (table, .target = 12), "9 5 4");
  ((AleaCounter *)table.sheet->counters->pdata[0])->spent = 3;
  play (&table, AMEND (table, HALF), "");
  g_assert_cmpint (left (&table, "Hope"), ==, 3);
  g_assert_false (alea_record_can_amend (table.record, ALEA_AMEND_ADVANTAGE));
}

/* The check, its inputs and its outcome; or NULL. */
static char *
judge_typed (const char *game, const char *text, const char *faces, double target)
{
  g_auto (Table) table = sit_down (game, "'actions':[]");
  g_autoptr (AleaFormula) formula = test_parse (text, ALEA_DIALECT_AUTO, NULL);
  g_autofree char *choices = NULL;

  play (&table, &(AleaRequest){ .formula = formula }, faces);
  if (alea_record_find_judge (table.record, table.sheet, target) == NULL)
    return NULL;

  play (&table, AMEND (table, JUDGE, .choices = &(AleaChoices){ .target = target }), "");
  g_assert_true (table.record->supersedes);
  g_assert_null (table.record->thrown);
  choices = alea_outcome_describe_choices (alea_record_get_outcome (table.record, 0));
  return g_strdup_printf ("%s (%s) %s", wording (&table)->check, choices,
                          wording (&table)->outcome ? wording (&table)->outcome : "—");
}

static void
test_a_typed_roll_is_judged (void)
{
  static const struct
  {
    const char *game, *text, *faces;
    double target;
    const char *judged;
  } cases[] = {
    { "pbta", "2d6+1", "3 3", NO_TARGET, "move (Modifier 1) weak-hit" },
    { "pbta", "3d6kl2-1", "6 4 5", NO_TARGET,
      "move (Modifier -1 · Advantage: Disadvantage) weak-hit" },
    { "pbta", "2d6*2", "3 3", NO_TARGET, NULL },
    { "pbta", "2d6+40", "3 3", NO_TARGET, NULL },
    { "pbta", "1d20", "3", NO_TARGET, NULL },
    { "blades-in-the-dark", "2d6", "2 6", NO_TARGET, "action (Dice 2) full" },
    { "blades-in-the-dark", "2d6kl1", "2 6", NO_TARGET, "action (Dice 0) bad" },
    { "blades-in-the-dark", "3d6+1", "2 6 1", NO_TARGET, NULL },
    { "vampire-v5", "3d10+2d10", "10 2 2 10 1", 3,
      "pool (Dice pool 5 · Hunger 2 · Difficulty 3) messy-critical" },
    { "vampire-v5", "4d10", "10 2 2 10", 3,
      "pool (Dice pool 4 · Hunger 0 · Difficulty 3) critical-win" },
    { "draw-steel", "2d10", "5 6", NO_TARGET, "power (Bonus 0) tier-1" },
    { "shadowdark", "2d20kh1+3", "4 11", 14,
      "check (Modifier 3 · Advantage: Advantage · DC 14) success" },
    { "gurps", "3d6", "3 3 3", 12, "success (Skill 10) success" },
    { "cyberpunk-red", "1d10+12", "4", 15, "check (Base 12 · DV 15) success" },
    { "genesys", "1d8+2d12+3d8", "2 2 2 1 1 1", NO_TARGET,
      "check (Ability 1 · Proficiency 2 · Difficulty 3) success" },
    { "genesys", "9d4", "1 1 1 1 1 1 1 1 1", NO_TARGET, NULL },
    { "dnd5e", "1d20+5", "10", 15, "check (against 15) success" },
    { "dnd5e", "1d20+5", "10", NO_TARGET, NULL },
    { "dnd5e", "2d6", "1 2", 15, NULL },
    { "wod", "3d10", "7 8 2", NO_TARGET, "pool (difficulty 6) success" },
    { "coc7e", "1d100", "20", 50, "check (against 50) hard" },
    { "a-missing-game", "1d20", "20", 10, NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (judge_typed (cases[i].game, cases[i].text, cases[i].faces, cases[i].target),
                      cases[i].judged);
}

static char *
detail_judged (const char *game, const char *text, const char *faces)
{
  g_auto (Table) table = sit_down (game, "'actions':[]");
  g_autoptr (AleaFormula) formula = test_parse (text, ALEA_DIALECT_AUTO, NULL);
  g_autoptr (AleaSummary) summary = NULL;

  play (&table, &(AleaRequest){ .formula = formula }, faces);
  play (&table, AMEND (table, JUDGE), "");
  summary = alea_summary_new (table.record);
  return g_strdup (summary->details);
}

static void
test_a_judged_card_names_its_check_once (void)
{
  test_assert_text (detail_judged ("pbta", "2d6+1", "3 3"),
                    "Ana · Move · Modifier 1 · physical dice");
  test_assert_text (detail_judged ("vampire-v5", "2d10", "7 2"),
                    "Ana · Dice pool 2 · Hunger 0 · physical dice");
}

static void
test_a_judged_roll_is_followed_up_and_repeated (void)
{
  g_auto (Table) table = sit_down ("fate", "'counters':[{'name':'Fate points','max':'3'}]");
  g_autoptr (AleaFormula) formula = test_parse ("4dF+2 # Jump", ALEA_DIALECT_AUTO, NULL);

  play (&table, &(AleaRequest){ .formula = formula }, "0 0 0 0");
  play (&table, AMEND (table, JUDGE), "");
  play (&table, FOLLOW (table, "invoke"), "");
  test_assert_text (speak (&table), "Jump. Great. Total 4.");
  play (&table, AMEND (table, AGAIN), "+ 0 0 0");
  test_assert_text (speak (&table), "Jump. Good. Total 3.");
}

/* As the user's only game; with no @members there is none. */
static void
install (const char *members)
{
  g_autofree char *text = g_strconcat ("{'format':'alea-game','version':1,'id':'own','name':'Own',",
                                       members, "}", NULL);
  g_autoptr (JsonNode) root = members ? parse (text) : NULL;
  g_autoptr (GError) error = NULL;
  GPtrArray *games = g_ptr_array_new ();

  if (members != NULL)
    g_ptr_array_add (games,
                     (gpointer)alea_games_keep (alea_game_from_json (root, "own.json", &error)));
  g_assert_no_error (error);
  alea_games_set_users (games);
}

static Table
sit_down_to (const char *game, const char *sheet)
{
  install (game);
  return sit_down ("own", sheet);
}

#define COIN(label, least)                                                                         \
  "'checks':{'toss':{'label':'Toss',"                                                              \
  "'dice':{'coin':{'sides':2,'label':'Penny','symbols':['dark','light']}},"                        \
  "'outcomes':{'no':{'label':'No','tone':'bad'},"                                                  \
  "  'yes':{'label':'" label "','tone':'mixed','when':'sum(coin) >= " least "'}},"                 \
  "'follow_ups':{'again':{'label':'Again','reroll':{'coin':1}}}}}"

static void
test_a_reroll_may_keep_the_better_total (void)
{
  g_auto (Table) table =
      sit_down_to ("'checks':{'try':{'label':'Try','judges':['check'],"
                   "'follow_ups':{'plus':{'label':'Plus','bonus':1},"
                   "  'again':{'label':'Again','times':3,'reroll':{'all':1},'keeps_best':true}}}}",
                   "'actions':[{'name':'Go','kind':'check','check':'1d8+1'}]");

  play (&table, BUTTON (table, .target = NO_TARGET), "5");
  play (&table, FOLLOW (table, "again"), "2");
  g_assert_cmpfloat (alea_record_get_total (table.record), ==, 6);
  play (&table, FOLLOW (table, "plus"), "");
  play (&table, FOLLOW (table, "again"), "3");
  g_assert_cmpstr (alea_record_get_main_roll (table.record)->notation, ==, "max(1d8+2,7)");
  g_assert_cmpfloat (alea_record_get_total (table.record), ==, 7);
  play (&table, FOLLOW (table, "again"), "8");
  g_assert_cmpfloat (alea_record_get_total (table.record), ==, 10);
}

static char *
show_reloaded (Table *table)
{
  g_autoptr (AleaSummary) summary = NULL;
  GString *text = g_string_new (NULL);

  reload (table);
  alea_summary_write (summary = alea_summary_new (table->record), &alea_plain_markup, text);
  g_assert_cmpint (summary->tone, ==, ALEA_TONE_MIXED);
  return g_string_free (text, FALSE);
}

static void
test_an_old_card_outlives_its_game (void)
{
  static const char card[] = "Call (Ana · physical dice) — Heads\n  Penny [2 (light)] = 2";
  g_auto (Table) table =
      sit_down_to (COIN ("Heads", "2"), "'actions':[{'name':'Call','game_check':'toss'}]");

  play (&table, BUTTON (table, .target = NO_TARGET), "2");
  install (COIN ("Crown", "2"));
  test_assert_text (show_reloaded (&table), card);
  test_assert_text (offers (&table), "again 0 of 1, free");

  install (COIN ("Crown", "3"));
  test_assert_text (show_reloaded (&table), card);
  test_assert_text (offers (&table), "");

  install (NULL);
  test_assert_text (show_reloaded (&table), card);
  test_assert_text (offers (&table), "");
}

static void
test_any_corrupt_byte_is_survived (void)
{
  g_auto (Table) table = sit_down_as_vampire ();
  guint n_loaded = 0;

  play (&table, BUTTON (table, .target = 3), "2 7 3 1 6");
  play (&table, CHOOSE (table, "willpower", 1), "9");
  for (gsize at = 0; at < table.line->len; at++)
    for (const char *byte = "9x"; *byte; byte++)
      {
        g_autofree char *corrupt = g_strdup (table.line->str);
        g_autoptr (AleaRecord) record = NULL;

        corrupt[at] = *byte;
        if ((record = alea_record_load (corrupt, table.line->len, NULL)) == NULL)
          continue;
        alea_summary_free (alea_summary_new (record));
        g_ptr_array_unref (alea_record_list_follow_ups (record, table.sheet));
        n_loaded++;
      }
  g_assert_cmpuint (n_loaded, >, 100);
}

static char *
describe_chances (const char *game, const char *members, double target)
{
  g_auto (Table) table = sit_down (game, members);
  g_autoptr (AleaPlan) made = plan (&table, BUTTON (table, .target = target), NULL);
  g_autoptr (AleaActionOdds) odds = alea_action_odds_compute (made->steps->pdata[0], NULL, NULL);

  return alea_chances_describe (&odds->chances);
}

static void
test_both_kinds_of_check_have_chances (void)
{
  static const char sword[] = "'actions':[{'name':'Sword','kind':'attack','check':'1d20+5'}]";

  test_assert_text (describe_chances ("dnd5e", sword, 15),
                    "Critical hit: 5.00%\nHit: 50.00%\nMiss: 40.00%\nCritical miss: 5.00%");
  test_assert_text (describe_chances ("dnd5e", sword, NO_TARGET),
                    "Critical hit: 5.00%\nCritical miss: 5.00%\nUndecided: 90.00%");
  test_assert_text (describe_chances ("a-missing-game", sword, 15), "");
  test_assert_text (describe_chances ("blades-in-the-dark",
                                      "'actions':[{'name':'Hunt','game_check':'action',"
                                      "'inputs':{'dice':'2'}}]",
                                      NO_TARGET),
                    "Critical success: 2.78%\nFull success: 27.78%\nPartial success: 44.44%\n"
                    "Bad outcome: 25.00%");
}

static void
test_a_button_shows_its_dice_or_its_number (void)
{
  g_auto (Table) vampire = sit_down_as_vampire ();
  g_auto (Table) hero = sit_down (
      "pbta", "'actions':[{'name':'Cool','game_check':'move','inputs':{'modifier':'2'}}]");
  g_auto (Table) thief =
      sit_down ("blades-in-the-dark",
                "'actions':[{'name':'Sway','game_check':'action','inputs':{'dice':'0'}}]");
  g_auto (AleaPreview) empty =
      alea_preview_action (thief.sheet, NULL, thief.sheet->actions->pdata[0], NULL);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (vampire.sheet, NULL);
  g_auto (AleaPreview) pool =
      alea_preview_action (vampire.sheet, scope, vampire.sheet->actions->pdata[0], NULL);
  g_auto (AleaPreview) move =
      alea_preview_action (hero.sheet, NULL, hero.sheet->actions->pdata[0], NULL);

  g_assert_cmpstr (pool.badge, ==, "5d10");
  g_assert_cmpstr (pool.details, ==, "3d10 Regular + 2d10 Hunger");
  g_assert_cmpstr (empty.badge, ==, "0");
  g_assert_cmpstr (move.badge, ==, "+2");
  g_assert_cmpstr (move.details, ==, "2d6");
  test_assert_text (
      alea_preview_toggle (vampire.sheet, scope, vampire.sheet->toggles->pdata[0], NULL),
      "Dice pool +2");
}

static void
test_a_follow_up_is_taken_back_with_its_cost (void)
{
  g_auto (Table) table = sit_down_as_vampire ();
  g_autoptr (AleaRecord) first = NULL;
  g_autoptr (AleaPlan) paid = NULL;

  play (&table, BUTTON (table, .target = 3), "2 7 3 1 6");
  first = alea_record_ref (table.record);
  paid = plan (&table, CHOOSE (table, "willpower", 0), NULL);
  play (&table, CHOOSE (table, "willpower", 0), "9");
  g_assert_cmpstr (wording (&table)->outcome, ==, "win");

  play (&table, AMEND (table, TAKE_BACK, .restored = first, .refund = paid->bill), "");
  g_assert_cmpstr (wording (&table)->outcome, ==, "bestial-failure");
  g_assert_true (table.record->supersedes && table.record->thrown == NULL);
  g_assert_cmpint (left (&table, "willpower"), ==, 1);
  test_assert_text (offers (&table), "willpower 3 of 3, willpower −1");
  test_assert_text (refusal (&table, AMEND (table, TAKE_BACK, .restored = first)),
                    "This roll cannot be changed in that way");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game-checks/inputs",
                   test_inputs_come_from_the_button_its_options_and_the_window);
  g_test_add_func ("/game-checks/rename", test_inputs_follow_a_rename_and_a_save);
  g_test_add_func ("/game-checks/chosen-dice", test_chosen_dice_are_thrown_again_for_a_price);
  g_test_add_func ("/game-checks/added-die", test_an_added_die_keeps_its_role);
  g_test_add_func ("/game-checks/costs", test_costs_may_set_a_counter_or_go_by_the_die);
  g_test_add_func ("/game-checks/formula", test_a_formula_takes_bonuses_and_rerolls_in_any_order);
  g_test_add_func ("/game-checks/luck", test_luck_and_extreme_damage);
  g_test_add_func ("/game-checks/effects", test_effects_are_corrected_by_an_amendment);
  g_test_add_func ("/game-checks/batch", test_a_batch_pays_each_effect_within_the_range);
  g_test_add_func ("/game-checks/typed", test_a_typed_roll_is_judged);
  g_test_add_func ("/game-checks/typed-named", test_a_judged_card_names_its_check_once);
  g_test_add_func ("/game-checks/typed-followed", test_a_judged_roll_is_followed_up_and_repeated);
  g_test_add_func ("/game-checks/keeps-best", test_a_reroll_may_keep_the_better_total);
  g_test_add_func ("/game-checks/old-card", test_an_old_card_outlives_its_game);
  g_test_add_func ("/game-checks/corrupt", test_any_corrupt_byte_is_survived);
  g_test_add_func ("/game-checks/chances", test_both_kinds_of_check_have_chances);
  g_test_add_func ("/game-checks/preview", test_a_button_shows_its_dice_or_its_number);
  g_test_add_func ("/game-checks/take-back", test_a_follow_up_is_taken_back_with_its_cost);
  return g_test_run ();
}
