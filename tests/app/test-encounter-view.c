/* The Encounter view's actions and dialogs, in the real window. */

#include <adwaita.h>

#include "app/model/arrivals.h"
#include "app/model/selection.h"
#include "window-support.h"

static const AleaEncounter *
get_open (Fixture *fixture)
{
  return alea_encounters_get_open (alea_context_get_encounters (fixture->context));
}

static const AleaSheet *
get_sheet (Fixture *fixture, guint place)
{
  return alea_encounter_get (get_open (fixture), place)->sheet;
}

static GtkWidget *
open_window (Fixture *fixture)
{
  GtkWidget *window = test_open_window (fixture);

  g_object_set (fixture->context, "in-encounter", TRUE, NULL);
  test_wait_for (test_find_type ("AleaCombatantAdder") != NULL);
  return window;
}

static void
activate (GtkWidget *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (window, action, NULL));
}

static void
test_selection (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *rat = test_add_sheet (
      fixture, "'name': '<b>Rat', 'creature': true, 'defense': '@missing', 'rules': 'dnd5e',"
               "'actions': [{'name': 'Initiative', 'kind': 'check', 'check': '1d1+9'}]");
  GtkWidget *window = open_window (fixture);

  g_assert_true (alea_add_creatures (fixture->context, alea_sheet_item_get_sheet (rat), 3, NULL));
  test_wait_for (test_find_label ("<b>Rat 3") != NULL);
  activate (window, "encounter.roll-initiative");
  activate (window, "encounter.next");

  alea_selection_set_range (fixture->context, 1, 2, TRUE, FALSE);
  activate (window, "encounter.move-up");
  activate (window, "encounter.move-up");
  activate (window, "encounter.secret");
  activate (window, "encounter.veiled");
  g_assert_cmpstr (get_sheet (fixture, 2)->name, ==, "<b>Rat 1");
  g_assert_true (get_sheet (fixture, 0)->is_secret && !get_sheet (fixture, 2)->is_secret);
  g_assert_true (!get_sheet (fixture, 0)->veils_rolls && get_sheet (fixture, 2)->veils_rolls);

  /* A latecomer joins its kind in the order. */
  alea_selection_set_range (fixture->context, 2, 2, TRUE, FALSE);
  activate (window, "encounter.add-another");
  g_assert_cmpfloat (alea_encounter_get (get_open (fixture), 3)->initiative, ==, 10);

  activate (window, "encounter.remove");
  g_assert_cmpstr (alea_context_get_sheet (fixture->context)->name, ==, "<b>Rat 4");
  activate (window, "sheet.undo");
  g_assert_cmpstr (alea_context_get_sheet (fixture->context)->name, ==, "<b>Rat 1");

  g_object_set (fixture->context, "in-encounter", FALSE, NULL);
  activate (window, "encounter.next");
  g_assert_cmpstr (get_open (fixture)->current->sheet->name, ==, "<b>Rat 1");
  g_assert_true (alea_context_get_item (fixture->context) == rat);
  test_close_window (window);
}

static void
test_a_downed_player_is_offered_the_death_save (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *mira =
      test_add_sheet (fixture, "'name': 'Mira', 'rules': 'dnd5e',"
                               "'counters': [{'name': 'Hit points', 'max': '9', 'spent': 9},"
                               "{'name': 'Death save failures', 'max': '3', 'spent': 3}],"
                               "'actions': [{'name': 'Last gasp', 'kind': 'save', 'check': '1d1+4',"
                               "'target': '10', 'game_check': 'death-save'}]");
  GtkWidget *window = open_window (fixture);
  g_autoptr (GPtrArray) readings =
      alea_suggest_arrivals ("Mira, Bo 14", 1, alea_library_get_entries (fixture->library), NULL);
  const AleaCounter *failures;

  g_assert_true (alea_add_arrivals (fixture->context, readings->pdata[0], NULL));
  activate (window, "sheet.edit");
  test_wait_for (test_find_type ("AleaSheetEditor") != NULL);
  activate (window, "encounter.next");
  g_assert_cmpstr (get_open (fixture)->current->sheet->name, ==, "Bo");
  test_wait_for (test_find_type ("AleaSheetEditor") == NULL);
  test_wait_for (test_find_label ("Mira is down: Last gasp") != NULL);
  /* Bo has no button for these to act on. */
  test_wait_for (test_find_label ("Disadvantage") == NULL && test_find_label ("Times") == NULL);
  /* Any button brings Times, even one that has no check. */
  alea_library_set_current (
      fixture->library,
      test_add_sheet (
          fixture,
          "'name': 'Trap', 'rules': 'dnd5e', 'actions': [{'name': 'Fall', 'damage': [{'formula': '1d6'}]}]"));
  test_wait_for (test_find_label ("Times") != NULL);

  alea_library_set_current (fixture->library, mira);
  test_wait_for (test_find_label ("Roll Last gasp") != NULL);
  test_wait_for (test_find_label ("Disadvantage") != NULL && test_find_label ("Times") != NULL);
  g_signal_emit_by_name (gtk_widget_get_parent (test_find_label ("Roll Last gasp")), "clicked");
  test_wait_for ((failures = alea_sheet_item_get_sheet (mira)->counters->pdata[1])->spent < 3);
  g_assert_cmpint (failures->spent, ==, 2);
  test_wait_for (test_find_label ("Mira is down") == NULL);
  test_close_window (window);
}

static void
test_new_creature (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = open_window (fixture);
  GtkWidget *dialog;
  GtkWidget *field;

  activate (window, "encounter.new-creature");
  test_wait_for ((dialog = test_find_type ("AleaCreatureDialog")) != NULL &&
                 test_find_label ("Hit points") != NULL);
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *)&dialog);
  field = gtk_widget_get_ancestor (test_find_label ("Hit points"), ADW_TYPE_ENTRY_ROW);

  gtk_editable_set_text (GTK_EDITABLE (field), "many");
  g_signal_emit_by_name (gtk_editable_get_delegate (GTK_EDITABLE (field)), "activate");
  test_wait_for (test_find_label ("Hit points: ") != NULL);
  g_assert_null (get_open (fixture));

  gtk_editable_set_text (GTK_EDITABLE (field), "45");
  g_signal_emit_by_name (gtk_editable_get_delegate (GTK_EDITABLE (field)), "activate");
  test_wait_for (dialog == NULL && test_find_label ("/ 45") != NULL);
  g_assert_true (get_sheet (fixture, 0)->is_creature);
  g_assert_cmpuint (alea_library_get_entries (fixture->library)->len, ==, 1);
  test_close_window (window);
}

static GtkWidget *
find_focus_in_dialog (void)
{
  GtkWidget *dialog = test_find_type ("AleaFacesDialog");

  return dialog ? gtk_root_get_focus (gtk_widget_get_root (dialog)) : NULL;
}

static void
give_faces (const char *wanted, const char *faces)
{
  GtkWidget *field;

  test_wait_for (test_find_label (wanted) != NULL && GTK_IS_TEXT (field = find_focus_in_dialog ()));
  gtk_editable_set_text (GTK_EDITABLE (field), faces);
  g_signal_emit_by_name (field, "activate");
  test_wait_for (test_find_type ("AleaFacesDialog") == NULL);
}

static void
test_physical_dice (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *drake = test_add_sheet (
      fixture, "'name': 'Drake', 'creature': true, 'rules': 'dnd5e',"
               "'counters': [{'name': 'Breath', 'max': '1', 'spent': 1, 'recharge': '1d6>=5'}],"
               "'actions': [{'name': 'Initiative', 'kind': 'check', 'check': '1d20+100'}]");
  GtkWidget *window = open_window (fixture);

  g_settings_set_boolean (alea_context_get_settings (fixture->context), "physical-dice", TRUE);
  g_assert_true (alea_add_creatures (fixture->context, alea_sheet_item_get_sheet (drake), 2, NULL));
  activate (window, "encounter.roll-initiative");
  give_faces ("Throw 1d20", "13");
  g_assert_cmpfloat (alea_encounter_get (get_open (fixture), 1)->initiative, ==, 113);

  activate (window, "encounter.next");
  g_assert_cmpuint (get_open (fixture)->round, ==, 0);
  give_faces ("Throw 1d6", "5");
  g_assert_cmpuint (get_open (fixture)->round, ==, 1);
  g_assert_cmpint (((AleaCounter *)get_sheet (fixture, 0)->counters->pdata[0])->spent, ==, 0);
  test_close_window (window);
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  test_add_for_window ("/encounter-view/selection", test_selection);
  test_add_for_window ("/encounter-view/new-creature", test_new_creature);
  test_add_for_window ("/encounter-view/downed-player",
                       test_a_downed_player_is_offered_the_death_save);
  test_add_for_window ("/encounter-view/physical-dice", test_physical_dice);
  return g_test_run ();
}
