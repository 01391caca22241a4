/* Every field of a fight can be edited, and looking at it changes nothing. */

#include "window-support.h"

#include "app/editor/alea-form.h"
#include "app/editor/builder-form.h"
#include "app/editor/part-form.h"
#include "app/editor/sheet-form.h"
#include "sheet/sheet-json.h"

#define WARLOCK                                                                                                                        \
  "'name':'Wyll','rules':'dnd5e','defense':'12','damage_changes':[{'type':'cold','effect':'immune'}],"                                 \
  "'values':[{'name':'dex','formula':'2'},{'name':'slot','formula':'1','prompt':true}],"                                               \
  "'counters':[{'name':'Breath','max':'1','recharge':'1d6>=5','role':'hit-dice','dice':'1d8'}],"                                       \
  "'toggles':[{'name':'Hex','only':['Blast','Gone'],'mode':'disadvantage','adds':{'dex':'@amount'},'amount':{'max':'3'},'rounds':4,"   \
  "'fades':true,'ends':'short','concentration':true,'defense':'1','reroll_damage':2,'bonus_type':'luck','crit_multiplier_change':1}]," \
  "'actions':[{'name':'Blast','check':'1d20','count':'2','level':2,'starts':'Hex','steps':[{'action':'Bite','count':'2'}],"            \
  "'save':{'action':'Will','dc':'13','success':'basic'},'damage':[{'formula':'1d6','per_level':'1d6'}]},{'name':'Bite','check':'1d20'}]"

static GtkEditable *
find_field (const char *title)
{
  test_wait_for (test_find_label (title));
  return alea_field_get_editable (
      ALEA_FIELD (gtk_widget_get_ancestor (test_find_label (title), ALEA_TYPE_FIELD)));
}

static gpointer
find_control (const char *title)
{
  test_wait_for (test_find_label (title));
  return alea_form_row_get_control (
      gtk_widget_get_ancestor (test_find_label (title), GTK_TYPE_LIST_BOX_ROW));
}

static void
click (const char *label)
{
  test_wait_for (test_find_label (label));
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_label (label), GTK_TYPE_BUTTON),
                         "clicked");
}

static void
unfold (const char *title)
{
  test_wait_for (test_find_label (title));
  gtk_expander_set_expanded (
      GTK_EXPANDER (gtk_widget_get_ancestor (test_find_label (title), GTK_TYPE_EXPANDER)), TRUE);
}

static void
close_form (void)
{
  test_close_dialog (test_find_type ("AleaForm"));
}

#define part_at(fixture, part, place)                                                              \
  (alea_sheet_get_list (alea_context_get_sheet ((fixture)->context), part)->pdata[place])

static void
open_part (Fixture *fixture, GtkWidget *window, AleaPart part, guint place)
{
  alea_present_part_form (window, fixture->context, part, part_at (fixture, part, place));
  test_wait_for (test_find_type ("AleaForm"));
}

static void
test_saving_keeps_every_field (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  test_add_sheet (fixture, WARLOCK);
  before = alea_sheet_to_json (alea_context_get_sheet (fixture->context));
  for (AleaPart part = 0; part <= ALEA_N_PARTS; part++)
    {
      if (part < ALEA_N_PARTS)
        open_part (fixture, window, part, 0);
      else
        alea_present_sheet_form (window, fixture->context);
      test_wait_for (test_find_type ("AleaForm"));
      alea_form_changed (ALEA_FORM (test_find_type ("AleaForm")));
      g_assert_null (test_find_label ("no value"));
      close_form ();
    }
  g_assert_cmpstr (after = alea_sheet_to_json (alea_context_get_sheet (fixture->context)), ==,
                   before);
  test_close_window (window);
}

static void
test_folded_fields_are_written (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  const AleaAction *bite;
  const AleaOption *hex;

  test_add_sheet (fixture, WARLOCK);
  open_part (fixture, window, ALEA_PART_ACTION, 1);
  g_assert_null (test_find_label ("Name of the Save"));
  unfold ("The Target’s Save");
  gtk_editable_set_text (find_field ("Name of the Save"), "Will");
  gtk_editable_set_text (find_field ("Save DC"), "10+@dex");
  gtk_drop_down_set_selected (find_control ("On a Success"), ALEA_SAVE_HALF);
  unfold ("Spell, Healing or Effect");
  gtk_drop_down_set_selected (find_control ("Switches On"), 1);
  bite = part_at (fixture, ALEA_PART_ACTION, 1);
  g_assert_cmpstr (bite->save.dc, ==, "10+@dex");
  g_assert_cmpint (bite->save.success, ==, ALEA_SAVE_HALF);
  g_assert_cmpstr (bite->starts, ==, "Hex");
  close_form ();

  open_part (fixture, window, ALEA_PART_TOGGLE, 0);
  gtk_drop_down_set_selected (find_control ("Advantage or Disadvantage"), 2);
  click ("Add Resistance");
  gtk_editable_set_text (find_field ("To This Type"), "fire");
  hex = part_at (fixture, ALEA_PART_TOGGLE, 0);
  g_assert_cmpint (hex->advantage, ==, 1);
  g_assert_cmpstr (((const AleaDamageChange *)hex->damage_changes->pdata[0])->type, ==, "fire");
  close_form ();

  alea_present_sheet_form (window, fixture->context);
  gtk_editable_set_text (find_field ("By This Much"), "5");
  g_assert_cmpstr (((const AleaDamageChange *)alea_context_get_sheet (fixture->context)
                        ->damage_changes->pdata[0])
                       ->amount,
                   ==, "5");
  close_form ();
  test_close_window (window);
}

static void
add_weapon (Fixture *fixture, GtkWidget *window)
{
  g_autoptr (GPtrArray) builders =
      alea_sheet_list_builders (alea_context_get_sheet (fixture->context), NULL);

  alea_present_builder_form (window, fixture->context, g_ptr_array_steal_index (builders, 0));
}

static void
test_pickers_write_an_editable_formula (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  const AleaAction *weapon;

  test_add_sheet (fixture,
                  "'name':'Ana','rules':'dnd5e','actions':[{'name':'Bow','check':'1d20'}]");
  add_weapon (fixture, window);
  gtk_spin_button_set_value (find_control ("Magic Bonus"), 1);
  close_form ();
  g_assert_cmpuint (alea_context_get_sheet (fixture->context)->actions->len, ==, 1);

  add_weapon (fixture, window);
  gtk_drop_down_set_selected (find_control ("Ability"), 1);
  g_assert_cmpstr (gtk_editable_get_text (find_field ("Name")), ==, "Weapon");
  gtk_editable_set_text (find_field ("Name"), "Bow");
  click ("Done");
  g_assert_nonnull (test_find_label ("already in use"));

  gtk_editable_set_text (find_field ("Name"), "Longbow");
  gtk_spin_button_set_value (find_control ("Attacks per Click"), 2);
  gtk_editable_set_text (find_field ("Number of Attacks"), "1+@prof");
  gtk_switch_set_active (find_control ("Proficient"), FALSE);
  click ("Done");
  test_wait_for (test_find_type ("AleaForm") == NULL);
  weapon = alea_find_by_name (alea_context_get_sheet (fixture->context)->actions, "Longbow");
  g_assert_cmpstr (weapon->check, ==, "1d20+@dex");
  g_assert_cmpstr (weapon->count, ==, "1+@prof");
  g_assert_nonnull (
      alea_find_by_name (alea_context_get_sheet (fixture->context)->values, "dex_score"));
  test_close_window (window);
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  test_add_for_window ("/editor-fields/kept", test_saving_keeps_every_field);
  test_add_for_window ("/editor-fields/written", test_folded_fields_are_written);
  test_add_for_window ("/editor-fields/pickers", test_pickers_write_an_editable_formula);
  return g_test_run ();
}
