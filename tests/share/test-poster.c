#include <glib/gstdio.h>

#include "home.h"
#include "rolling.h"
#include "share/poster.h"
#include "stand-in.h"

#define LOG "default"
#define LONG_ENOUGH 60000

typedef struct
{
  StandIn server;
  AleaPoster *poster;
} Fixture;

static const AleaPatience usual = { LONG_ENOUGH, 1, LONG_ENOUGH, LONG_ENOUGH };

static void
restart (Fixture *fixture, AleaPatience patience)
{
  g_clear_pointer (&fixture->poster, alea_poster_close);
  fixture->poster = alea_poster_new (LOG, fixture->server.address, &patience);
  alea_poster_resume (fixture->poster);
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  stand_in_start (&fixture->server);
  g_assert_true (alea_channel_save (&(AleaChannel){ fixture->server.address }, LOG, NULL));
  restart (fixture, usual);
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  alea_poster_close (fixture->poster);
  stand_in_stop (&fixture->server);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  test_empty_home ();
}

/* The roll has @id for its id and its title. @replaced may be NULL. */
static void
post (Fixture *fixture, const char *id, const char *replaced)
{
  g_autofree char *text = g_strconcat ("1d6 # ", id, NULL);
  g_autoptr (AleaFormula) formula = alea_formula_parse (text, ALEA_DIALECT_STANDARD, NULL, NULL);
  g_autoptr (AleaSource) source = alea_source_new_seeded (1);
  g_autoptr (AleaRecord) record = test_roll_typed (formula, source, NULL);

  g_free (record->id);
  record->id = g_strdup (id);
  record->amends = g_strdup (replaced);
  record->supersedes = replaced != NULL;
  alea_poster_post (fixture->poster, record, "Mira");
}

static AleaPostState
finish (Fixture *fixture, const char *id)
{
  while (alea_poster_get_state (fixture->poster, id) == ALEA_POST_WAITING)
    g_main_context_iteration (NULL, TRUE);
  return alea_poster_get_state (fixture->poster, id);
}

#define assert_finishes(id, state) g_assert_cmpint (finish (fixture, id), ==, ALEA_POST_##state)
#define assert_server(name, value)                                                                 \
  g_assert_cmpstr (stand_in_get (&fixture->server, name), ==, value)
#define tell(order) stand_in_tell (&fixture->server, order)

static void
test_order (Fixture *fixture, gconstpointer unused)
{
  tell ("limit 0.2");
  tell ("last 0.2");
  tell ("html 502");
  tell ("code 500 0");
  post (fixture, "a", NULL);
  post (fixture, "b", NULL);
  post (fixture, "c", NULL);
  assert_server ("connections", "0");
  assert_finishes ("c", POSTED);
  assert_server ("titles", "a|b|c");
  assert_server ("requests", "POST POST POST POST POST POST");
}

static void
test_edit_and_delete (Fixture *fixture, gconstpointer unused)
{
  post (fixture, "a", NULL);
  post (fixture, "b", NULL);
  assert_finishes ("b", POSTED);
  restart (fixture, usual);
  post (fixture, "a2", "a");
  assert_finishes ("a2", POSTED);
  assert_server ("titles", "a2|b");

  restart (fixture, usual);
  tell ("hang-up");
  alea_poster_withdraw (fixture->poster, "a2");
  assert_finishes ("a2", NONE);
  assert_server ("titles", "b");

  /* Someone has deleted the message by hand, which is no reason to stop or to post it again. */
  tell ("purge");
  post (fixture, "b2", "b");
  assert_finishes ("b2", NONE);
  post (fixture, "c", NULL);
  assert_finishes ("c", POSTED);
  assert_server ("titles", "c");
}

static void
test_change_on_the_way (Fixture *fixture, gconstpointer unused)
{
  tell ("hold");
  post (fixture, "a", NULL);
  post (fixture, "hidden", NULL);
  post (fixture, "b", NULL);
  stand_in_wait_for (&fixture->server, "requests", "POST");
  post (fixture, "a2", "a");
  post (fixture, "b2", "b");
  alea_poster_withdraw (fixture->poster, "hidden");
  tell ("release");
  assert_finishes ("b2", POSTED);
  assert_server ("titles", "a2|b2");
  assert_server ("requests", "POST PATCH POST");
  g_assert_null (strstr (stand_in_get (&fixture->server, "bodies"), "hidden"));

  tell ("hold");
  post (fixture, "c", NULL);
  stand_in_wait_for (&fixture->server, "requests", "POST PATCH POST POST");
  alea_poster_withdraw (fixture->poster, "c");
  tell ("release");
  assert_finishes ("c", NONE);
  assert_server ("titles", "a2|b2");
}

static void
test_no_second_try (Fixture *fixture, gconstpointer unused)
{
  static const char *const mishaps[] = { "html 200",        "html 403",       "redirect",
                                         "code 400 200000", "code 404 10003", "hang-up" };

  for (gsize i = 0; i < G_N_ELEMENTS (mishaps); i++)
    {
      tell (mishaps[i]);
      post (fixture, mishaps[i], NULL);
      assert_finishes (mishaps[i], UNSENT);
      g_assert_nonnull (alea_poster_get_fault (fixture->poster));
    }
  assert_server ("requests", "POST POST POST POST POST POST");

  alea_poster_send_unsent (fixture->poster);
  assert_finishes ("hang-up", POSTED);
  assert_server ("titles", "html 200|html 403|redirect|code 400 200000|code 404 10003|hang-up");
}

static void
test_time_out (Fixture *fixture, gconstpointer unused)
{
  /* A busy machine may not even get the request out in that time, which counts as an outage. */
  restart (fixture, (AleaPatience){ 300, 1, LONG_ENOUGH, LONG_ENOUGH });
  tell ("silence");
  post (fixture, "a", NULL);
  assert_finishes ("a", UNSENT);
  g_assert_nonnull (strstr (alea_poster_get_fault (fixture->poster), "may have arrived"));
  stand_in_wait_for (&fixture->server, "requests", "POST");
}

static void
test_stray (Fixture *fixture, gconstpointer unused)
{
  tell ("hang-up");
  post (fixture, "a", NULL);
  post (fixture, "b", NULL);
  assert_finishes ("b", POSTED);
  alea_poster_discard_unsent (fixture->poster);

  restart (fixture, usual);
  alea_poster_withdraw (fixture->poster, "b");
  assert_finishes ("b", NONE);
  g_assert_false (alea_poster_take_stray (fixture->poster));
  alea_poster_withdraw (fixture->poster, "a");
  g_assert_true (alea_poster_take_stray (fixture->poster));
  g_assert_false (alea_poster_take_stray (fixture->poster));
}

static void
test_username (Fixture *fixture, gconstpointer unused)
{
  tell ("username");
  post (fixture, "a", NULL);
  assert_finishes ("a", POSTED);
  g_assert_null (strstr (stand_in_get (&fixture->server, "messages"), "username"));
  g_assert_nonnull (strstr (stand_in_get (&fixture->server, "messages"), "Mira"));
}

static void
test_dead (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (AleaChannel) channel = NULL;

  tell ("delete");
  post (fixture, "a", NULL);
  post (fixture, "b", NULL);
  assert_finishes ("b", UNSENT);
  alea_poster_send_unsent (fixture->poster);
  post (fixture, "c", NULL);
  assert_finishes ("c", UNSENT);
  assert_server ("requests", "POST");
  channel = alea_channel_load (LOG, NULL);
  g_assert_true (channel->is_dead);
}

static void
test_long_waits (Fixture *fixture, gconstpointer unused)
{
  restart (fixture, (AleaPatience){ LONG_ENOUGH, 1, 0, LONG_ENOUGH });
  tell ("html 503");
  post (fixture, "a", NULL);
  post (fixture, "b", NULL);
  assert_finishes ("b", UNSENT);
  post (fixture, "c", NULL);
  assert_finishes ("c", POSTED);
  assert_server ("titles", "c");
  g_assert_cmpuint (alea_poster_count_unsent (fixture->poster), ==, 2);

  tell ("limit 1336.5");
  post (fixture, "d", NULL);
  assert_finishes ("d", UNSENT);
  g_assert_nonnull (strstr (alea_poster_get_fault (fixture->poster), "1337"));

  /* The limit outlasts the program. */
  restart (fixture, usual);
  post (fixture, "e", NULL);
  assert_finishes ("e", UNSENT);
  assert_server ("requests", "POST POST POST");
}

static void
test_restart (Fixture *fixture, gconstpointer unused)
{
  post (fixture, "regretted", NULL);
  assert_finishes ("regretted", POSTED);
  post (fixture, "a", NULL);
  post (fixture, "hidden", NULL);
  post (fixture, "b", NULL);
  alea_poster_withdraw (fixture->poster, "hidden");
  alea_poster_withdraw (fixture->poster, "regretted");

  restart (fixture, usual);
  assert_finishes ("regretted", NONE);
  assert_server ("requests", "POST DELETE");
  g_assert_cmpuint (alea_poster_count_unsent (fixture->poster), ==, 2);
  alea_poster_send_unsent (fixture->poster);
  assert_finishes ("b", POSTED);
  assert_server ("titles", "a|b");

  post (fixture, "c", NULL);
  restart (fixture, usual);
  alea_poster_discard_unsent (fixture->poster);
  restart (fixture, usual);
  assert_finishes ("c", NONE);
}

static void
test_damaged_ledger (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *path = alea_channel_dup_ledger_path (LOG);
  g_autofree char *text = NULL;
  gsize length;

  post (fixture, "hidden", NULL);
  alea_poster_withdraw (fixture->poster, "hidden");
  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  g_assert_true (g_file_set_contents (path, text, (gssize)length - 5, NULL));
  restart (fixture, usual);
  g_assert_cmpuint (alea_poster_count_unsent (fixture->poster), ==, 0);
}

static void
test_long_ledger (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *path = alea_channel_dup_ledger_path (LOG);
  g_autoptr (GString) lines = g_string_new (NULL);
  GStatBuf status;

  for (guint i = 1; i <= 70000; i++)
    g_string_append_printf (lines, "posted\tr%u\tr%u\t%u\t0\t\t\n", i, i, i);
  g_assert_true (g_file_set_contents (path, lines->str, -1, NULL));
  restart (fixture, usual);
  restart (fixture, usual);
  assert_finishes ("r65000", NONE);
  assert_finishes ("r65001", POSTED);
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_size, <, (gint64)lines->len / 10);
}

static void
test_other_program (Fixture *fixture, gconstpointer unused)
{
  Fixture other = { .poster = alea_poster_new (LOG, fixture->server.address, &usual) };

  post (&other, "a", NULL);
  g_assert_cmpint (finish (&other, "a"), ==, ALEA_POST_POSTED);
  alea_poster_close (other.poster);
  alea_poster_withdraw (fixture->poster, "a");
  assert_finishes ("a", NONE);
  assert_server ("requests", "POST DELETE");
}

#define add(name, function) g_test_add ("/poster/" name, Fixture, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add ("order-through-limits-and-outages", test_order);
  add ("edit-and-delete", test_edit_and_delete);
  add ("change-on-the-way", test_change_on_the_way);
  add ("no-second-try", test_no_second_try);
  add ("time-out", test_time_out);
  add ("stray", test_stray);
  add ("refused-username", test_username);
  add ("dead", test_dead);
  add ("long-waits", test_long_waits);
  add ("restart", test_restart);
  add ("damaged-ledger", test_damaged_ledger);
  add ("long-ledger", test_long_ledger);
  add ("other-program", test_other_program);
  return test_run ();
}
