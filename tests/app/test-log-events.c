/* Events and secrets in the window's log, and the way to its first roll. */

#include "model-support.h"

#include "store/log/append.h"
#include "store/log/logs.h"
#include "store/log/notes.h"

static GListModel *
get_rows (Fixture *fixture)
{
  return G_LIST_MODEL (alea_log_get_rolls (fixture->log));
}

/* The list keeps the rows of these tests alive. */
static AleaRollItem *
get_item (Fixture *fixture, guint position)
{
  g_autoptr (AleaRollRow) row = g_list_model_get_item (get_rows (fixture), position);

  return row ? alea_roll_row_get_item (row) : NULL;
}

static void
add_event (Fixture *fixture, const char *roll_id)
{
  g_autoptr (AleaEvent) event = alea_event_new (ALEA_EVENT_DAMAGE, "Mira", NULL, 5);
  guint before = g_list_model_get_n_items (get_rows (fixture));

  event->roll_id = g_strdup (roll_id);
  alea_log_add_event (fixture->log, event);
  test_wait_for (g_list_model_get_n_items (get_rows (fixture)) > before);
}

static void
reopen (Fixture *fixture)
{
  test_close_context (fixture, NULL);
  test_open_context (fixture, NULL);
  test_wait_for (alea_log_get_newest (fixture->log) != NULL);
}

static void
test_events_are_rows_but_no_rolls (Fixture *fixture, gconstpointer unused)
{
  AleaRollItem *roll = test_type (fixture, "1d20", "7");

  for (guint i = 0; i < 100; i++)
    add_event (fixture, NULL);
  g_assert_true (alea_log_get_newest (fixture->log) == roll);
  g_assert_cmpint (alea_roll_item_get_event (get_item (fixture, 100))->amount, ==, 5);

  reopen (fixture);
  g_assert_cmpfloat (
      alea_record_get_total (alea_roll_item_get_record (alea_log_get_newest (fixture->log))), ==,
      7);
  g_assert_cmpuint (g_list_model_get_n_items (get_rows (fixture)), ==, 101);
  g_assert_cmpuint (alea_roll_list_count_at_hand (alea_log_get_rolls (fixture->log)), ==, 1);
  test_wait_for (alea_log_get_info (fixture->log) != NULL);
  g_assert_cmpuint (alea_log_get_info (fixture->log)->n_rolls, ==, 1);

  alea_log_show_events (fixture->log, FALSE);
  test_wait_for (g_list_model_get_n_items (get_rows (fixture)) == 1);
  alea_log_show_events (fixture->log, TRUE);
  test_wait_for (g_list_model_get_n_items (get_rows (fixture)) == 101);
}

static void
test_an_event_is_as_secret_as_its_roll (Fixture *fixture, gconstpointer unused)
{
  AleaRollItem *roll;

  g_object_set (fixture->context, "secret", TRUE, NULL);
  roll = test_type (fixture, "1d20", "7");
  g_object_set (fixture->context, "secret", FALSE, NULL);
  g_assert_true (alea_roll_item_get_record (roll)->is_secret);
  add_event (fixture, alea_roll_item_get_id (roll));
  g_assert_true (alea_roll_item_get_event (get_item (fixture, 1))->follows_secret);

  reopen (fixture);
  test_wait_for (get_item (fixture, 1) != NULL);
  g_assert_true (alea_roll_item_get_private (get_item (fixture, 0)));
  g_assert_true (alea_roll_item_get_private (get_item (fixture, 1)));
  alea_log_set_private (fixture->log, get_item (fixture, 0), FALSE);
  g_assert_false (alea_roll_item_get_private (get_item (fixture, 1)));

  reopen (fixture);
  test_wait_for (get_item (fixture, 1) != NULL);
  g_assert_false (alea_roll_item_get_private (get_item (fixture, 0)));
  g_assert_false (alea_roll_item_get_private (get_item (fixture, 1)));
}

static void
test_a_delivery_outlasts_its_item (Fixture *fixture, gconstpointer unused)
{
  AleaRollItem *roll = test_type (fixture, "1d20", "7");
  g_autofree char *path = alea_logs_dup_current_path ();
  g_autoptr (GString) mark = g_string_new (NULL);

  alea_log_set_delivery (fixture->log, alea_roll_item_get_id (roll), ALEA_DELIVERY_FAILED);
  g_assert_cmpint (alea_roll_item_get_delivery (roll), ==, ALEA_DELIVERY_FAILED);

  /* Another program's mark has the log read afresh. */
  alea_note_mark (alea_roll_item_get_id (roll), TRUE, mark);
  g_assert_true (alea_log_append (path, mark, NULL));
  test_wait_for (alea_roll_item_get_private (alea_log_get_newest (fixture->log)));
  g_assert_cmpint (alea_roll_item_get_delivery (alea_log_get_newest (fixture->log)), ==,
                   ALEA_DELIVERY_FAILED);
}

#define N_LONG 100000

static void
note_first_cb (AleaRollList *rolls, char **first_id)
{
  g_autoptr (AleaRollRow) row = g_list_model_get_item (G_LIST_MODEL (rolls), 0);

  if (*first_id == NULL && alea_roll_list_has_first (rolls) && !alea_roll_list_is_complete (rolls))
    *first_id = g_strdup (alea_roll_item_get_id (alea_roll_row_get_item (row)));
}

static void
test_the_first_roll_comes_before_the_rest (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *path = alea_logs_dup_current_path ();
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (AleaRollRow) row = NULL;
  g_autofree char *first_id = NULL;
  AleaRollList *rolls;

  for (guint i = 0; i < N_LONG; i++)
    g_string_append_printf (
        lines,
        "{\"type\":\"roll\",\"version\":1,\"id\":\"%u\",\"time\":\"2026-03-10T20:00:00Z\","
        "\"notation\":\"1d6\",\"dialect\":\"standard\",\"totals\":[3],\"counts\":[1],"
        "\"terms\":\"n1,6\",\"dice\":\"3\"}\n",
        i);
  alea_note_mark ("0", TRUE, lines);
  test_close_context (fixture, NULL);
  g_assert_true (alea_log_append (path, lines, NULL));
  test_open_context (fixture, NULL);
  test_wait_for (alea_log_get_newest (fixture->log) != NULL);

  rolls = alea_log_get_rolls (fixture->log);
  g_signal_connect (rolls, "progress", G_CALLBACK (note_first_cb), &first_id);
  alea_roll_list_find_first (rolls);
  test_wait_for (alea_roll_list_is_complete (rolls));
  g_signal_handlers_disconnect_by_data (rolls, &first_id);
  g_assert_cmpstr (first_id, ==, "0");

  /* The stand-ins are gone, and the roll has the mark that they could not know of. */
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (rolls)), ==, N_LONG);
  row = g_list_model_get_item (G_LIST_MODEL (rolls), 0);
  alea_roll_list_load (rolls, row, FALSE);
  test_wait_for (alea_roll_row_get_item (row) != NULL);
  g_assert_cmpstr (alea_roll_item_get_id (alea_roll_row_get_item (row)), ==, "0");
  g_assert_true (alea_roll_item_get_private (alea_roll_row_get_item (row)));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_models ("/log-events/rows", test_events_are_rows_but_no_rolls);
  test_add_for_models ("/log-events/secret", test_an_event_is_as_secret_as_its_roll);
  test_add_for_models ("/log-events/delivery", test_a_delivery_outlasts_its_item);
  test_add_for_models ("/log-events/first-roll", test_the_first_roll_comes_before_the_rest);
  return test_run ();
}
