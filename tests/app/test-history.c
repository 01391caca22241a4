/* Changes in play: what they log, and how they are undone across sheets. */

#include "model-support.h"

#include "app/model/applying.h"
#include "app/model/switching.h"
#include "play/hit-points.h"
#include "play/sheet-events.h"
#include "report/event-text.h"
#include "sheet-support.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

#define HIT_POINTS "{'name':'Life','max':'20','role':'hit-points'}"
#define MAGE                                                                                               \
  "'name':'Mira','rules':'dnd5e','counters':[" HIT_POINTS ",{'name':'Slots','max':'2'}],"                  \
  "'toggles':[{'name':'Hex','concentration':true,'rounds':2},{'name':'Fly','concentration':true},"         \
  "{'name':'Aim','check':'+1'}],"                                                                          \
  "'actions':[{'name':'Bolt','kind':'attack','check':'1d20','damage':[{'formula':'1d10','type':'fire'}]}," \
  "{'name':'Cure','heals':true,'damage':[{'formula':'1d8'}]},"                                             \
  "{'name':'Curse','starts':'Hex','spends':'Slots'}]"
#define GOBLIN                                                                                     \
  "'name':'Goblin','rules':'dnd5e','creature':true,'defense':'12','counters':[" HIT_POINTS "],"    \
  "'damage_changes':[{'type':'fire','effect':'resistant'}],"                                       \
  "'actions':[{'name':'Stab','kind':'attack','check':'1d20','damage':[{'formula':'1d4'}]}]"

static void
event_added_cb (GString *told, const AleaEvent *event, gboolean is_private)
{
  g_autofree char *text = alea_event_describe (event);

  g_string_append_printf (told, "%s%s;", is_private ? "(secret) " : "", text);
}

static void
free_told (gpointer told)
{
  g_string_free (told, TRUE);
}

static void
listen (Fixture *fixture)
{
  GString *told = g_string_new (NULL);

  g_object_set_data_full (G_OBJECT (fixture->log), "told", told, free_told);
  g_signal_connect_swapped (fixture->log, "event-added", G_CALLBACK (event_added_cb), told);
}

/* The events since the last call. A roll comes after all of them. */
static char *
take_told (Fixture *fixture)
{
  GString *told = g_object_get_data (G_OBJECT (fixture->log), "told");
  char *text;

  test_type (fixture, "1d6", "1");
  text = g_strdup (told->str);
  g_string_truncate (told, 0);
  return text;
}

/* A copy of the current sheet as a combatant. The library holds it. */
static AleaSheetItem *
lend (Fixture *fixture, const char *name)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_copy (alea_context_get_sheet (fixture->context));
  g_autoptr (AleaSheetItem) item = NULL;

  alea_replace_text (&sheet->name, name);
  item = alea_sheet_item_new (name, sheet);
  alea_library_lend (fixture->library, item);
  return alea_context_find (fixture->context, name);
}

static void
select_items (Fixture *fixture, void (*set) (AleaContext *, const GPtrArray *),
              AleaSheetItem *first, AleaSheetItem *second)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  g_ptr_array_add (items, first);
  if (second != NULL)
    g_ptr_array_add (items, second);
  set (fixture->context, items);
}

static void
hurt (Fixture *fixture, AleaSheetItem *first, AleaSheetItem *second, int amount)
{
  AleaTransaction *transaction = alea_context_begin (fixture->context, NULL);
  AleaHealthChange damage = { ALEA_HEALTH_DAMAGE, amount };

  alea_sheet_change_health (alea_transaction_edit (transaction, first), damage, NULL);
  if (second != NULL)
    alea_sheet_change_health (alea_transaction_edit (transaction, second), damage, NULL);
  alea_transaction_commit (transaction);
}

static int
count_life (AleaSheetItem *item)
{
  AleaHealth health;

  g_assert_true (alea_sheet_read_health (alea_sheet_item_get_sheet (item), &health));
  return health.gauge.left;
}

static const AleaOption *
get_toggle (AleaSheetItem *item, const char *name)
{
  return alea_find_by_name (alea_sheet_item_get_sheet (item)->toggles, name);
}

static void
step (Fixture *fixture, gboolean forward)
{
  g_assert_cmpuint (alea_context_peek (fixture->context, forward), !=, 0);
  g_free (alea_context_step (fixture->context, forward));
}

static gboolean
apply (Fixture *fixture, AleaRollItem *roll)
{
  g_auto (AleaApplied) applied = { 0 };

  return alea_context_apply (fixture->context, alea_roll_item_get_record (roll), &applied, NULL);
}

static void
test_damage_is_logged_and_undone (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);

  listen (fixture);
  alea_context_set_temporary (fixture->context, mira, 5);
  hurt (fixture, mira, NULL, 8);
  g_assert_cmpint (count_life (mira), ==, 17);
  step (fixture, FALSE);
  g_assert_cmpint (count_life (mira), ==, 20);
  alea_context_set_temporary (fixture->context, mira, 2);
  g_assert_cmpuint (alea_context_peek (fixture->context, TRUE), ==, 0);
  test_assert_text (take_told (fixture),
                    "Mira gains 5 temporary hit points;Mira takes 8 damage · now 17/20;"
                    "Undone: Mira takes 8 damage;");
}

static void
test_all_damage_is_logged (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);

  hurt (fixture, mira, NULL, 17);
  select_items (fixture, alea_context_set_targets, mira, NULL);
  listen (fixture);
  g_free (take_told (fixture));
  g_assert_true (apply (fixture, test_click (fixture, "Bolt", "15 9")));
  g_assert_true (apply (fixture, test_click (fixture, "Bolt", "15 4")));
  test_assert_text (take_told (fixture), "Mira takes 9 damage · now 0/20 · down;"
                                         "Mira takes 4 damage · now 0/20 · down;");
}

static void
test_undoing_gives_no_number_away (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *goblin = test_add_sheet (fixture, GOBLIN);
  AleaTransaction *transaction = alea_context_begin (fixture->context, NULL);

  listen (fixture);
  alea_transaction_add_event (transaction,
                              alea_sheet_new_event (alea_sheet_item_get_sheet (goblin), NULL,
                                                    ALEA_EVENT_INITIATIVE, "1d20+7", 12));
  alea_transaction_commit (transaction);
  g_object_set (fixture->context, "in-encounter", TRUE, NULL);
  step (fixture, FALSE);
  test_assert_text (take_told (fixture),
                    "Goblin has initiative 12 · 1d20+7;Undone: Goblin has initiative 12;");
}

static void
test_a_step_over_several_sheets_waits_for_later_ones (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *goblin = test_add_sheet (fixture, GOBLIN);
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);

  hurt (fixture, mira, goblin, 5);
  hurt (fixture, goblin, NULL, 2);
  step (fixture, FALSE);
  g_assert_cmpint (count_life (goblin), ==, 15);
  g_assert_cmpint (count_life (mira), ==, 15);
  step (fixture, FALSE);
  g_assert_cmpint (count_life (goblin) + count_life (mira), ==, 40);
  step (fixture, TRUE);
  g_assert_cmpint (count_life (goblin) + count_life (mira), ==, 30);

  /* Half of it can no longer be redone. */
  step (fixture, FALSE);
  alea_replace_text (&alea_sheet_item_begin_edit (goblin, NULL)->name, "Orc");
  alea_sheet_item_end_change (goblin);
  g_assert_cmpuint (alea_context_peek (fixture->context, TRUE), ==, 0);
}

static void
test_an_encounter_undoes_what_befell_anyone (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *kind = test_add_sheet (fixture, GOBLIN);
  AleaSheetItem *one = lend (fixture, "One");

  listen (fixture);
  hurt (fixture, one, NULL, 7);
  g_assert_cmpuint (alea_context_peek (fixture->context, FALSE), ==, 0);
  g_object_set (fixture->context, "in-encounter", TRUE, NULL);
  step (fixture, FALSE);
  g_assert_cmpint (count_life (one), ==, 20);
  test_assert_text (take_told (fixture),
                    "One takes 7 damage · now 13/20;Undone: One takes damage;");

  alea_library_set_current (fixture->library, one);
  select_items (fixture, alea_context_set_targets, one, NULL);
  g_assert_cmpuint (alea_library_get_entries (fixture->library)->len, ==, 1);
  alea_library_withdraw (fixture->library, one);
  g_assert_true (alea_context_get_item (fixture->context) == kind);
  g_assert_cmpuint (alea_context_get_targets (fixture->context)->len, ==, 0);
  g_object_set (fixture->context, "in-encounter", FALSE, NULL);
}

static void
test_effects_are_steps_and_other_toggles_are_not (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);

  listen (fixture);
  test_click (fixture, "Curse", "");
  g_strfreev (alea_context_switch_toggle (fixture->context, mira, "Aim", TRUE));
  alea_context_end_round (fixture->context, mira);
  g_strfreev (alea_context_switch_toggle (fixture->context, mira, "Fly", TRUE));
  g_assert_false (get_toggle (mira, "Hex")->is_on);
  test_assert_text (take_told (fixture),
                    "Mira: Slots −1 · now 1/2;Mira: Hex begins;Mira: Hex ends;Mira: Fly begins;");

  step (fixture, FALSE);
  g_assert_false (get_toggle (mira, "Fly")->is_on);
  g_assert_cmpint (get_toggle (mira, "Hex")->rounds_left, ==, 1);
  step (fixture, FALSE);
  g_assert_cmpint (get_toggle (mira, "Hex")->rounds_left, ==, 2);
  step (fixture, FALSE);
  g_assert_false (get_toggle (mira, "Hex")->is_on);
  g_assert_true (get_toggle (mira, "Aim")->is_on);
}

static void
test_a_card_is_applied_to_its_targets (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *goblin = test_add_sheet (fixture, GOBLIN);
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);
  g_autoptr (AleaRollItem) aimless = g_object_ref (test_click (fixture, "Bolt", "15 6"));
  AleaRollItem *roll;

  select_items (fixture, alea_context_set_targets, goblin, NULL);
  g_assert_false (apply (fixture, test_click (fixture, "Bolt", "11")));
  g_assert_true (apply (fixture, aimless));
  g_assert_cmpint (count_life (goblin), ==, 17);

  roll = test_click (fixture, "Bolt", "12 9");
  alea_context_set_targets (fixture->context, NULL);
  g_assert_true (apply (fixture, roll));
  g_assert_cmpint (count_life (goblin), ==, 13);
  g_assert_true (alea_context_is_applied (fixture->context, alea_roll_item_get_record (roll)));

  /* Its Undo works from the attacker's sheet too. */
  step (fixture, FALSE);
  g_assert_cmpint (count_life (goblin), ==, 17);
  g_assert_false (alea_context_is_applied (fixture->context, alea_roll_item_get_record (roll)));

  hurt (fixture, mira, NULL, 10);
  g_assert_true (apply (fixture, test_click (fixture, "Cure", "4")));
  g_assert_cmpint (count_life (mira), ==, 14);
}

static const AleaRecord *
amend (Fixture *fixture, AleaAmendment amendment)
{
  const AleaRecord *record = alea_roll_item_get_record (alea_log_get_newest (fixture->log));
  Roll roll;

  test_start_roll (fixture,
                   &(AleaRequest){ record->sheet_id, .earlier = record, .amendment = amendment },
                   "", &roll);
  test_wait_for (roll.is_done);
  g_assert_no_error (roll.error);
  return alea_roll_item_get_record (alea_log_get_newest (fixture->log));
}

static void
test_an_amendment_is_never_dealt_twice (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);
  AleaHealth health;

  alea_context_set_temporary (fixture->context, mira, 6);
  g_assert_false (apply (fixture, test_click (fixture, "Bolt", "15 8")));
  select_items (fixture, alea_context_set_targets, mira, NULL);
  g_assert_true (apply (fixture, alea_log_get_newest (fixture->log)));
  g_assert_false (apply (fixture, alea_log_get_newest (fixture->log)));
  g_assert_cmpint (count_life (mira), ==, 18);

  g_assert_true (
      alea_context_needs_correction (fixture->context, amend (fixture, ALEA_AMEND_HALF)));
  g_assert_true (alea_context_is_applied (fixture->context, amend (fixture, ALEA_AMEND_WHOLE)));
  amend (fixture, ALEA_AMEND_HALF);
  g_assert_true (apply (fixture, alea_log_get_newest (fixture->log)));
  alea_sheet_read_health (alea_sheet_item_get_sheet (mira), &health);
  g_assert_cmpint (health.gauge.left, ==, 20);
  g_assert_cmpint (health.temporary, ==, 2);
}

static void
restart (Fixture *fixture)
{
  test_close_context (fixture, NULL);
  test_open_context (fixture, NULL);
  test_wait_for (alea_log_get_newest (fixture->log) != NULL &&
                 alea_context_get_item (fixture->context) != NULL);
}

static void
test_what_was_applied_outlasts_a_restart (Fixture *fixture, gconstpointer unused)
{
  select_items (fixture, alea_context_set_targets, test_add_sheet (fixture, MAGE), NULL);
  g_assert_true (apply (fixture, test_click (fixture, "Bolt", "15 6")));
  step (fixture, FALSE);

  restart (fixture);
  g_assert_true (apply (fixture, alea_log_get_newest (fixture->log)));
  amend (fixture, ALEA_AMEND_HALF);
  amend (fixture, ALEA_AMEND_WHOLE);

  restart (fixture);
  g_assert_false (apply (fixture, alea_log_get_newest (fixture->log)));
  g_assert_true (alea_context_is_applied (fixture->context, amend (fixture, ALEA_AMEND_HALF)));
  g_assert_cmpint (count_life (alea_context_get_item (fixture->context)), ==, 14);
}

static void
test_the_lock_keeps_rolls_and_their_costs_secret (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira = test_add_sheet (fixture, MAGE);
  g_autoptr (AleaRollItem) roll = NULL;

  listen (fixture);
  g_object_set (fixture->context, "secret", TRUE, NULL);
  g_assert_true (alea_roll_item_get_private (test_type (fixture, "1d6", "2")));
  roll = g_object_ref (test_click (fixture, "Bolt", "15 6"));
  test_click (fixture, "Curse", "");
  g_object_set (fixture->context, "secret", FALSE, NULL);

  g_assert_true (alea_roll_item_get_record (roll)->is_secret);
  select_items (fixture, alea_context_set_targets, mira, NULL);
  g_assert_true (apply (fixture, roll));
  step (fixture, FALSE);
  hurt (fixture, mira, NULL, 1);
  test_assert_text (take_told (fixture),
                    "(secret) Mira: Slots −1 · now 1/2;(secret) Mira: Hex begins;"
                    "(secret) Mira takes 6 damage · now 14/20;(secret) Undone: Mira takes 6 damage;"
                    "Mira takes 1 damage · now 19/20;");
}

static void
test_a_bonus_is_for_one_roll (Fixture *fixture, gconstpointer unused)
{
  test_add_sheet (fixture, MAGE);
  g_object_set (fixture->context, "bonus", "+1d4", NULL);
  g_assert_cmpfloat (
      alea_record_get_total (alea_roll_item_get_record (test_click (fixture, "Bolt", "10 3 1"))),
      ==, 13);
  g_assert_cmpfloat (
      alea_record_get_total (alea_roll_item_get_record (test_click (fixture, "Bolt", "10 1"))), ==,
      10);
}

static void
test_attackers_share_a_card_and_roll_again_together (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *victim = test_add_sheet (fixture, GOBLIN);
  AleaSheetItem *one = lend (fixture, "One");
  const AleaAction *stab = alea_sheet_item_get_sheet (one)->actions->pdata[0];
  g_autoptr (GArray) allies = NULL;
  const AleaRecord *record;
  Roll roll;

  select_items (fixture, alea_context_set_attackers, one, lend (fixture, "Two"));
  select_items (fixture, alea_context_set_targets, victim, NULL);
  allies = alea_context_list_allies (fixture->context, one, stab);
  test_start_roll (fixture,
                   &(AleaRequest){ "One", .action = stab, .times = 1,
                                   .allies = (gconstpointer)allies->data, .n_allies = allies->len },
                   "12 1 13 2", &roll);
  test_wait_for (roll.is_done);
  g_assert_no_error (roll.error);

  alea_context_set_attackers (fixture->context, NULL);
  alea_context_set_targets (fixture->context, NULL);
  record = alea_roll_item_get_record (alea_log_get_newest (fixture->log));
  test_start_roll (fixture,
                   &(AleaRequest){ "One", .earlier = record, .amendment = ALEA_AMEND_AGAIN },
                   "14 3 15 4", &roll);
  test_wait_for (roll.is_done);
  g_assert_no_error (roll.error);
  g_assert_true (apply (fixture, alea_log_get_newest (fixture->log)));
  g_assert_cmpint (count_life (victim), ==, 13);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_models ("/history/damage", test_damage_is_logged_and_undone);
  test_add_for_models ("/history/overkill", test_all_damage_is_logged);
  test_add_for_models ("/history/undoing-gives-no-number-away", test_undoing_gives_no_number_away);
  test_add_for_models ("/history/several", test_a_step_over_several_sheets_waits_for_later_ones);
  test_add_for_models ("/history/encounter", test_an_encounter_undoes_what_befell_anyone);
  test_add_for_models ("/history/effects", test_effects_are_steps_and_other_toggles_are_not);
  test_add_for_models ("/history/apply-after-restart", test_what_was_applied_outlasts_a_restart);
  test_add_for_models ("/history/apply", test_a_card_is_applied_to_its_targets);
  test_add_for_models ("/history/correction", test_an_amendment_is_never_dealt_twice);
  test_add_for_models ("/history/secret", test_the_lock_keeps_rolls_and_their_costs_secret);
  test_add_for_models ("/history/bonus", test_a_bonus_is_for_one_roll);
  test_add_for_models ("/history/attackers", test_attackers_share_a_card_and_roll_again_together);
  return g_test_run ();
}
