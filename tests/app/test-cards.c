/* What a card shows and offers, in the real window. */

#include "window-support.h"

#include "play/hit-points.h"

#define ROGUE                                                                                        \
  "'name':'Vesna','rules':'dnd5e',"                                                                  \
  "'counters':[{'name':'Hit points','role':'hit-points','max':'30','spent':20}],"                    \
  "'toggles':[{'name':'Smite','once':true,'applies_to':['attack'],'damage':[{'formula':'1d1+9'}]}]," \
  "'actions':[{'name':'Dagger','kind':'attack','check':'1d20+5','damage':[{'formula':'1d4+3'}]},"    \
  "{'name':'Volley','kind':'attack','count':'20','check':'1d20'},"                                   \
  "{'name':'Cure','heals':true,'damage':[{'formula':'1d8'}]}]"

#define OGRE                                                                                       \
  "'name':'Ogre','rules':'dnd5e','defense':'11',"                                                  \
  "'counters':[{'name':'Hit points','role':'hit-points','max':'50'}]"

static int
count_hit_points (AleaSheetItem *item)
{
  AleaHealth health;

  g_assert_true (alea_sheet_read_health (alea_sheet_item_get_sheet (item), &health));
  return health.gauge.left;
}

static GtkWidget *
await_label (const char *text)
{
  test_wait_for (test_find_label (text) != NULL);
  return test_find_label (text);
}

static void
press (const char *text)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (await_label (text), GTK_TYPE_BUTTON), "clicked");
}

static void
test_damage_is_applied_once_and_then_corrected (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *ogre = test_add_sheet (fixture, OGRE);
  AleaSheetItem *rogue = test_add_sheet (fixture, ROGUE);
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();
  GtkWidget *window = test_open_window (fixture);

  alea_library_set_current (fixture->library, rogue);
  g_ptr_array_add (targets, ogre);
  alea_context_set_targets (fixture->context, targets);
  test_click (fixture, "Dagger", "12 2");
  await_label ("17 to hit");
  press ("Apply to Ogre");
  g_assert_cmpint (count_hit_points (ogre), ==, 45);
  await_label ("Ogre takes 5 damage · now 45/50");
  g_assert_null (test_find_label ("Apply to Ogre"));
  await_label ("✓ Applied");

  press ("Add Smite");
  press ("Apply the Difference to Ogre");
  g_assert_cmpint (count_hit_points (ogre), ==, 35);

  g_free (alea_context_step (fixture->context, FALSE));
  g_assert_cmpint (count_hit_points (ogre), ==, 45);
  await_label ("Apply the Difference to Ogre");
  test_close_window (window);
}

static void
test_a_player_tells_how_their_own_save_went (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *ogre = test_add_sheet (fixture, OGRE);
  AleaSheetItem *drake = test_add_sheet (
      fixture,
      "'name':'Drake','rules':'dnd5e','actions':[{'name':'Breath',"
      "'save':{'action':'Dexterity save','dc':'13','success':'half'},'damage':[{'formula':'1d20'}]}]");
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();
  GtkWidget *window = test_open_window (fixture);

  alea_library_set_current (fixture->library, drake);
  g_ptr_array_add (targets, ogre);
  alea_context_set_targets (fixture->context, targets);
  test_click (fixture, "Breath", "15");
  press ("Ogre Saved");
  g_assert_cmpint (count_hit_points (ogre), ==, 43);
  g_assert_null (test_find_label ("Ogre Failed"));

  g_free (alea_context_step (fixture->context, FALSE));
  press ("Ogre Failed");
  g_assert_cmpint (count_hit_points (ogre), ==, 35);
  test_close_window (window);
}

static void
test_only_healing_is_offered_to_the_roller (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *rogue = test_add_sheet (fixture, ROGUE);
  GtkWidget *window = test_open_window (fixture);

  alea_library_set_current (fixture->library, rogue);
  test_click (fixture, "Dagger", "12 2");
  await_label ("17 to hit");
  g_assert_null (test_find_label ("Apply to"));

  test_click (fixture, "Cure", "6");
  press ("Apply to Vesna");
  g_assert_cmpint (count_hit_points (rogue), ==, 16);
  test_close_window (window);
}

static void
test_a_reroll_asks_which_counter_pays (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *hero = test_add_sheet (
      fixture, "'name':'Hero','counters':[{'name':'Luck','role':'rerolls','max':'1'}],"
               "'actions':[{'name':'Leap','kind':'check','check':'1d1+30'}]");
  GtkWidget *window = test_open_window (fixture);
  GtkWidget *card;

  alea_library_set_current (fixture->library, hero);
  test_click (fixture, "Leap", "1");
  test_wait_for ((card = test_find_type ("AleaRollCard")) != NULL);
  gtk_widget_activate_action (card, "card.reroll", "(uu)", 0, 0);
  await_label ("Reroll for Free");
  gtk_widget_activate (gtk_widget_get_parent (await_label ("Reroll (Luck −1)")));
  test_wait_for (
      ((const AleaCounter *)alea_sheet_item_get_sheet (hero)->counters->pdata[0])->spent == 1);
  test_close_window (window);
}

static void
test_a_secret_card_is_revealed (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaRollItem *item;

  g_object_set (fixture->context, "secret", TRUE, NULL);
  item = test_type (fixture, "1d20", "7");
  await_label ("Secret");
  press ("Reveal");
  g_assert_false (alea_roll_item_get_private (item));
  g_assert_null (test_find_label ("Reveal"));
  g_object_set (fixture->context, "secret", FALSE, NULL);
  test_close_window (window);
}

static void
note_retry_cb (AleaLog *log, AleaRollItem *item, AleaRollItem **retried)
{
  *retried = item;
}

static void
test_a_failed_post_is_retried (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaRollItem *item = test_type (fixture, "1d20", "7");
  AleaRollItem *retried = NULL;

  g_signal_connect (fixture->log, "retry", G_CALLBACK (note_retry_cb), &retried);
  alea_log_set_delivery (fixture->log, alea_roll_item_get_id (item), ALEA_DELIVERY_WAITING);
  await_label ("waiting to post");
  alea_log_set_delivery (fixture->log, alea_roll_item_get_id (item), ALEA_DELIVERY_FAILED);
  press ("Retry");
  g_assert_true (retried == item);

  alea_log_set_delivery (fixture->log, alea_roll_item_get_id (item), ALEA_DELIVERY_POSTED);
  await_label (" · posted");
  g_assert_null (test_find_label ("Retry"));
  g_signal_handlers_disconnect_by_data (fixture->log, &retried);
  test_close_window (window);
}

static gboolean
is_pinned (const char *text)
{
  GtkWidget *label = test_find_label (text);

  return label != NULL && gtk_widget_has_css_class (label, "pinned-title");
}

static void
test_a_long_card_keeps_its_title (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);

  alea_library_set_current (fixture->library, test_add_sheet (fixture, ROGUE));
  test_click (fixture, "Volley", "2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2");
  test_wait_for (is_pinned ("Volley · "));
  test_close_window (window);
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  test_add_for_window ("/cards/own-save", test_a_player_tells_how_their_own_save_went);
  test_add_for_window ("/cards/apply", test_damage_is_applied_once_and_then_corrected);
  test_add_for_window ("/cards/healing", test_only_healing_is_offered_to_the_roller);
  test_add_for_window ("/cards/paid-reroll", test_a_reroll_asks_which_counter_pays);
  test_add_for_window ("/cards/secret", test_a_secret_card_is_revealed);
  test_add_for_window ("/cards/retry", test_a_failed_post_is_retried);
  test_add_for_window ("/cards/pinned-title", test_a_long_card_keeps_its_title);
  return g_test_run ();
}
