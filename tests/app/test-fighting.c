/* The sheet in a fight: what is in reach, what folds, and who is listed. */

#include "window-support.h"

#include "app/model/folding.h"
#include "app/playing/health.h"
#include "play/given-faces.h"
#include "sheet-support.h"
#include "sheet/effect-search.h"
#include "sheet/layout.h"
#include "sheet/toggles.h"

#define FIGHTER                                                                                             \
  "'name':'Bram','rules':'dnd5e','defense':'16',"                                                           \
  "'counters':[{'name':'Life','max':'6','role':'hit-points'},{'name':'Luck','max':'2'}],"                   \
  "'toggles':[{'name':'Shaken','fades':true,'check':'-@amount','amount':{'max':'4'}}],"                     \
  "'actions':[{'name':'Climb','kind':'check','group':'Skills','check':'1d20'},"                             \
  "{'name':'Axes','kind':'attack','group':'Arms','count':'2','check':'1d20','damage':[{'formula':'1d6'}]}," \
  "{'name':'Shout','group':'Arms','save':{'action':'Nerve','dc':'12','success':'half'},'damage':[{'formula':'2d4'}]}]"

static void
test_attacks_come_first_and_groups_fold (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaSheetItem *bram = test_add_sheet (fixture, FIGHTER);
  g_autoptr (GArray) lines = alea_sheet_lay_out (alea_sheet_item_get_sheet (bram),
                                                 alea_context_get_scope (fixture->context));
  g_autoptr (GString) headings = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (headings, "%s;",
                            g_array_index (lines, AleaSheetLine, i).heading
                                ? g_array_index (lines, AleaSheetLine, i).heading
                                : "");
  g_assert_cmpstr (headings->str, ==, "Arms;;Counters;Skills;");

  test_wait_for (test_find_label ("Climb"));
  g_assert_null (
      gtk_widget_get_ancestor (test_find_type ("AleaHitPointsField"), GTK_TYPE_SCROLLED_WINDOW));
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_label ("Arms"), GTK_TYPE_BUTTON),
                         "clicked");
  test_wait_for (test_find_label ("Axes") == NULL && test_find_label ("Climb"));

  test_add_sheet (fixture, FIGHTER);
  test_wait_for (test_find_label ("Axes"));
  alea_library_set_current (fixture->library, bram);
  test_wait_for (test_find_label ("Climb"));
  g_assert_null (test_find_label ("Axes"));
  alea_context_set_folded (fixture->context, "Arms", FALSE);
  test_wait_for (test_find_label ("Axes"));
  test_close_window (window);
}

static void
test_a_row_tells_the_chance_to_drop_a_target (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();

  g_ptr_array_add (targets, test_add_sheet (fixture, FIGHTER));
  test_add_sheet (fixture, FIGHTER);
  alea_context_set_targets (fixture->context, targets);
  test_wait_for (test_find_label ("drop"));

  /* With one hit point left, either of two attacks that hit on 16 will do: 1 - 0.75². */
  g_assert_true (
      alea_play_health_change (fixture->context, window, targets->pdata[0], "-10/2", NULL));
  test_wait_for (test_find_label ("drops 44%"));
  test_close_window (window);
}

static void
test_creatures_are_listed_apart (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaSheetItem *bram = test_add_sheet (fixture, FIGHTER);

  test_add_sheet (fixture, "'name':'Ghoul','creature':true");
  test_add_sheet (fixture, "'name':'Zara'");
  g_assert_true (gtk_widget_activate_action (window, "sheet.previous", NULL));
  g_assert_true (alea_context_get_item (fixture->context) == bram);

  gtk_menu_button_popup (
      GTK_MENU_BUTTON (gtk_widget_get_ancestor (test_find_label ("Bram"), GTK_TYPE_MENU_BUTTON)));
  test_wait_for (test_find_label ("Zara"));
  g_assert_null (test_find_label ("Ghoul"));
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_label ("Creatures"), GTK_TYPE_BUTTON),
                         "clicked");
  test_wait_for (test_find_label ("Ghoul") && !test_find_label ("Zara"));
  test_close_window (window);
}

static void
test_an_effect_is_found_with_its_amount (Fixture *fixture, gconstpointer unused)
{
  const AleaSheet *sheet = alea_sheet_item_get_sheet (test_add_sheet (fixture, FIGHTER));
  g_autoptr (GPtrArray) effects = alea_sheet_list_game_effects (sheet);
  int amount;
  g_autoptr (GPtrArray) own = alea_sheet_search_effects (sheet, effects, " SHÁK 3 ", &amount);
  g_autoptr (GPtrArray) none = NULL;
  g_autoptr (GPtrArray) foreign = NULL;

  g_assert_cmpuint (own->len, ==, 1);
  g_assert_cmpint (amount, ==, 3);
  none = alea_sheet_search_effects (sheet, effects, "poisoned 2", &amount);
  g_assert_cmpuint (none->len, ==, 0);
  foreign = alea_sheet_search_effects (sheet, effects, "envenenado", &amount);
  g_assert_cmpuint (foreign->len, ==, 1);
  g_assert_cmpstr (alea_name_of (foreign->pdata[0]), ==, "Poisoned");
}

static char *
ask (Fixture *fixture, const char *name, const char *faces)
{
  g_autoptr (AleaPlan) plan = alea_context_foresee (
      fixture->context,
      alea_find_by_name (alea_context_get_sheet (fixture->context)->actions, name));
  g_auto (AleaGivenFaces) given = { 0 };

  g_assert_true (alea_given_faces_try (&given, plan, faces, NULL));
  return g_strjoin (": ", given.wanted ? given.wanted : "done", given.purpose, NULL);
}

static void
test_physical_dice_are_asked_for_roll_by_roll (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();

  g_ptr_array_add (
      targets,
      test_add_sheet (
          fixture,
          "'name':'Imp','rules':'dnd5e','defense':'16','actions':[{'name':'Nerve','kind':'save','check':'1d20'}]"));
  test_add_sheet (fixture, FIGHTER);
  alea_context_set_targets (fixture->context, targets);
  test_assert_text (ask (fixture, "Axes", ""), "1d20: Roll 1 of 2 · Axes");
  test_assert_text (ask (fixture, "Axes", "17"), "1d6: Roll 1 of 2 · Axes · Damage");
  test_assert_text (ask (fixture, "Axes", "17 4"), "1d20: Roll 2 of 2 · Axes");
  test_assert_text (ask (fixture, "Axes", "17 4 2"), "done");
  test_assert_text (ask (fixture, "Shout", ""), "2d4");
  test_assert_text (ask (fixture, "Shout", "1 2"), "1d20: Imp · Nerve");
}

static void
test_the_odds_take_room_only_when_there_are_some (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);

  g_assert_null (test_find_type ("AleaOddsPanel"));
  test_type (fixture, "2d6", "3 4");
  test_wait_for (test_find_type ("AleaOddsPanel"));
  test_add_sheet (
      fixture, "'name':'A','actions':[{'name':'Loot','table':[{'text':'Gold'},{'text':'Rags'}]}]");
  test_click (fixture, "Loot", "1");
  test_wait_for (test_find_type ("AleaOddsPanel") == NULL);
  test_close_window (window);
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  test_add_for_window ("/fighting/groups", test_attacks_come_first_and_groups_fold);
  test_add_for_window ("/fighting/drop", test_a_row_tells_the_chance_to_drop_a_target);
  test_add_for_window ("/fighting/creatures", test_creatures_are_listed_apart);
  test_add_for_window ("/fighting/search", test_an_effect_is_found_with_its_amount);
  test_add_for_window ("/fighting/physical", test_physical_dice_are_asked_for_roll_by_roll);
  test_add_for_window ("/fighting/room", test_the_odds_take_room_only_when_there_are_some);
  return g_test_run ();
}
