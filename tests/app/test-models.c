/* The window's models, without a display. */

#include "model-support.h"

#include <math.h>

#include "json/text.h"

#define CASTER                                                                                     \
  "'name':'Caster','counters':[{'name':'Slots','max':'1'}],"                                       \
  "'actions':[{'name':'Bolt','check':'1d20','spends':'Slots'}]"

static int
count_spent (AleaSheetItem *item)
{
  return ((const AleaCounter *)alea_sheet_item_get_sheet (item)->counters->pdata[0])->spent;
}

static void
cast (Fixture *fixture, AleaSheetItem *item, const char *faces, Roll *roll)
{
  AleaRequest request = { alea_sheet_item_get_id (item),
                          .action = alea_sheet_item_get_sheet (item)->actions->pdata[0] };

  test_start_roll (fixture, &request, faces, roll);
}

static guint
count_rolls (Fixture *fixture)
{
  return alea_roll_list_count_at_hand (alea_log_get_rolls (fixture->log));
}

static void
test_a_roll_that_fails_costs_nothing (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *item = test_add_sheet (fixture, CASTER);
  Roll roll;

  cast (fixture, item, "21", &roll);
  test_wait_for (roll.is_done);
  g_assert_error (roll.error, ALEA_ERROR, ALEA_ERROR_FACES);
  g_assert_cmpint (count_spent (item), ==, 0);
  g_error_free (roll.error);
}

static void
test_quick_clicks_spend_nothing_twice (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *item = test_add_sheet (fixture, CASTER);
  Roll first;
  Roll second;

  cast (fixture, item, "7", &first);
  cast (fixture, item, "8", &second);
  g_assert_cmpint (count_spent (item), ==, 0);
  test_wait_for (first.is_done && second.is_done);
  g_assert_no_error (first.error);
  g_assert_error (second.error, ALEA_ERROR, ALEA_ERROR_LIMIT);
  g_assert_cmpint (count_spent (item), ==, 1);
  g_assert_cmpuint (count_rolls (fixture), ==, 1);
  g_error_free (second.error);
}

static void
test_a_roll_at_closing_is_paid_for (Fixture *fixture, gconstpointer unused)
{
  Roll roll;

  cast (fixture, test_add_sheet (fixture, CASTER), "7", &roll);
  test_close_context (fixture, NULL);
  test_open_context (fixture, NULL);
  g_assert_cmpint (count_spent (alea_library_get_current (fixture->library)), ==, 1);
  g_assert_cmpuint (count_rolls (fixture), ==, 1);
}

static void
test_a_held_sheet_stays_as_it_was (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *item = test_add_sheet (fixture, CASTER);
  g_autoptr (AleaSheet) held = alea_sheet_ref (alea_sheet_item_get_sheet (item));

  alea_replace_text (&alea_sheet_item_begin_edit (item, NULL)->name, "Wizard");
  alea_sheet_item_end_change (item);
  g_assert_cmpstr (held->name, ==, "Caster");

  alea_sheet_item_step (item, FALSE);
  g_assert_cmpstr (alea_sheet_item_get_name (item), ==, "Caster");
  alea_sheet_item_step (item, TRUE);
  g_assert_cmpstr (alea_sheet_item_get_name (item), ==, "Wizard");

  alea_sheet_item_set_sheet (item, held);
  g_assert_false (alea_sheet_item_can_step (item, FALSE));
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_choices_notify_and_end_with_the_sheet (Fixture *fixture, gconstpointer unused)
{
  guint n_notified = 0;

  test_add_sheet (fixture, CASTER);
  g_signal_connect_swapped (fixture->context, "notify::target", G_CALLBACK (count_cb), &n_notified);
  g_object_set (fixture->context, "target", (double)NAN, "advantage", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 0);
  g_object_set (fixture->context, "target", 15.0, NULL);
  g_assert_cmpuint (n_notified, ==, 1);

  test_add_sheet (fixture, CASTER);
  g_assert_cmpstr (alea_context_get_sheet (fixture->context)->name, ==, "Caster 2");
  g_assert_true (isnan (alea_context_get_target (fixture->context)));
  g_assert_cmpint (alea_context_get_advantage (fixture->context), ==, 0);
}

#define HERO                                                                                       \
  "'name':'Hero','rules':'dnd5e','actions':[{'name':'Axe','kind':'attack','check':'1d20'},"        \
  "{'name':'Stealth','kind':'check','check':'1d20'},{'name':'Potion','check':'1d20'},"             \
  "{'name':'Initiative','kind':'check','check':'1d20'},"                                           \
  "{'name':'Iniciativa do lobo','kind':'check','check':'1d20'},"                                   \
  "{'name':'Death save','kind':'save','check':'1d20','target':'10'}]"

static const char *
judge_a_12 (Fixture *fixture, const char *button)
{
  return alea_roll_item_get_summary (test_click (fixture, button, "12"))->verdict;
}

static void
test_a_target_keeps_to_one_kind_of_roll (Fixture *fixture, gconstpointer unused)
{
  test_add_sheet (fixture, HERO);
  g_object_set (fixture->context, "target", 15.0, NULL);
  g_assert_null (judge_a_12 (fixture, "Initiative"));
  g_assert_null (judge_a_12 (fixture, "Iniciativa do lobo"));
  g_assert_null (judge_a_12 (fixture, "Potion"));
  g_assert_cmpstr (judge_a_12 (fixture, "Death save"), ==, "Success");

  g_assert_cmpstr (judge_a_12 (fixture, "Axe"), ==, "Miss");
  g_assert_null (judge_a_12 (fixture, "Stealth"));
  g_assert_cmpstr (judge_a_12 (fixture, "Axe"), ==, "Miss");

  g_object_set (fixture->context, "target", 15.0, NULL);
  g_assert_cmpstr (judge_a_12 (fixture, "Stealth"), ==, "Failure");
  g_assert_null (judge_a_12 (fixture, "Axe"));
  g_assert_null (judge_a_12 (fixture, "Initiative"));
}

static void
test_times_is_for_the_next_button (Fixture *fixture, gconstpointer unused)
{
  const AleaRecord *batch;

  test_add_sheet (fixture, HERO);
  g_object_set (fixture->context, "times", 3, NULL);
  test_type (fixture, "1d6", "2");
  batch = alea_roll_item_get_record (test_click (fixture, "Axe", "4 17 9"));
  g_assert_cmpuint (batch->outcomes->len, ==, 3);
  g_assert_cmpfloat (alea_record_get_total (batch), ==, 17);
  g_assert_cmpuint (alea_context_get_times (fixture->context), ==, 1);
}

static void
test_a_roll_is_replaced_only_once (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (AleaRollItem) item = g_object_ref (test_type (fixture, "1d20", "3"));
  AleaRequest request = { .earlier = alea_roll_item_get_record (item),
                          .amendment = ALEA_AMEND_ADVANTAGE };
  Roll first;
  Roll second;

  test_start_roll (fixture, &request, "17", &first);
  test_start_roll (fixture, &request, "19", &second);
  test_wait_for (first.is_done && second.is_done);
  g_assert_error (second.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (count_rolls (fixture), ==, 1);
  g_assert_cmpfloat (
      alea_record_get_total (alea_roll_item_get_record (alea_log_get_newest (fixture->log))), ==,
      17);
  g_error_free (second.error);
}

static void
test_the_list_reaches_back_a_page_at_a_time (Fixture *fixture, gconstpointer unused)
{
  AleaRollList *rolls;

  test_type (fixture, "1d100", "77");
  for (guint i = 0; i < 60; i++)
    test_type (fixture, "1d6", "2");
  test_close_context (fixture, NULL);
  test_open_context (fixture, NULL);

  rolls = alea_log_get_rolls (fixture->log);
  test_wait_for (alea_log_get_newest (fixture->log) != NULL && alea_log_get_info (fixture->log));
  g_assert_cmpuint (alea_log_get_info (fixture->log)->n_rolls, ==, 61);
  g_assert_null (alea_roll_list_peek (rolls, 60));

  alea_roll_list_load_older (rolls);
  test_wait_for (alea_roll_list_peek (rolls, 60) != NULL);
  g_assert_cmpfloat (
      alea_record_get_total (alea_roll_item_get_record (alea_roll_list_peek (rolls, 60))), ==, 77);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_models ("/costs/failed-roll", test_a_roll_that_fails_costs_nothing);
  test_add_for_models ("/costs/quick-clicks", test_quick_clicks_spend_nothing_twice);
  test_add_for_models ("/costs/closing", test_a_roll_at_closing_is_paid_for);
  test_add_for_models ("/sheets/held", test_a_held_sheet_stays_as_it_was);
  test_add_for_models ("/context/choices", test_choices_notify_and_end_with_the_sheet);
  test_add_for_models ("/context/target", test_a_target_keeps_to_one_kind_of_roll);
  test_add_for_models ("/context/times", test_times_is_for_the_next_button);
  test_add_for_models ("/log/replaced-once", test_a_roll_is_replaced_only_once);
  test_add_for_models ("/log/pages", test_the_list_reaches_back_a_page_at_a_time);
  return test_run ();
}
