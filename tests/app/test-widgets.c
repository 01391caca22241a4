/* Widgets follow the models, and go away when they are closed. */

#include "window-support.h"

#include "app/compat/compat.h"
#include "app/editor/part-form.h"
#include "app/import/import-actions.h"
#include "app/playing/playing.h"
#include "app/results/alea-roll-card.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/labels.h"
#include "report/speech.h"
#include "sheet-support.h"
#include "json/text.h"

static void
finalise_dialog (const char *type_name)
{
  g_test_message ("%s", type_name);
  test_wait_for (test_find_type (type_name));
  test_close_dialog (test_find_type (type_name));
}

static void
test_closed_dialogs_are_finalised (Fixture *fixture, gconstpointer unused)
{
  static const char *const dialogs[][2] = {
    { "sheet.new", "AleaNewSheetDialog" },     { "sheet.find", "AleaActionFinder" },
    { "sheet.properties", "AleaForm" },        { "log.export", "AleaExportDialog" },
    { "log.backup", "AleaBackupDialog" },      { "log.rename", "AleaLogDialog" },
    { "aliases.edit", "AleaAliasDialog" },     { "odds.compare", "AleaCompareDialog" },
    { "odds.fairness", "AleaFairnessDialog" },
  };
  GtkWidget *window = test_open_window (fixture);
  GtkWidget *guide;
  g_autoptr (AleaFormula) formula = test_parse ("1d20", ALEA_DIALECT_AUTO, NULL);
  g_autoptr (GFile) character = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "import", "fixtures", "dndbeyond.json", NULL));

  alea_library_add (fixture->library, alea_template_new_example ());
  test_type (fixture, "2d6", "3 4");

  for (gsize i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      g_assert_true (gtk_widget_activate_action (window, dialogs[i][0], NULL));
      finalise_dialog (dialogs[i][1]);
    }

  for (AleaPart part = 0; part < ALEA_N_PARTS; part++)
    {
      alea_present_part_form (
          window, fixture->context, part,
          alea_sheet_get_list (alea_context_get_sheet (fixture->context), part)->pdata[0]);
      finalise_dialog ("AleaForm");
    }

  alea_open_file (window, character);
  finalise_dialog ("AleaImportDialog");

  g_settings_set_boolean (alea_context_get_settings (fixture->context), "physical-dice", TRUE);
  alea_play (fixture->context, window, &(AleaRequest){ .formula = formula });
  finalise_dialog ("AleaFacesDialog");

  /* The guide only hides, to keep its place, and goes with the window. */
  g_assert_true (gtk_widget_activate_action (window, "help.guide", NULL));
  test_wait_for (guide = test_find_type ("AleaGuideWindow"));
  g_object_add_weak_pointer (G_OBJECT (guide), (gpointer *)&guide);
  test_close_window (window);
  test_wait_for (guide == NULL);
}

static void
test_the_sheet_follows_its_model (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaSheetItem *item =
      test_add_sheet (fixture, "'name':'A','values':[{'name':'str','formula':'3'}],"
                               "'actions':[{'name':'Axe','check':'1d20+@str'}]");
  AleaNamedValue *value;

  test_wait_for (test_find_label ("+3"));
  value = alea_sheet_item_begin_edit (item, NULL)->values->pdata[0];
  alea_replace_text (&value->formula, "4");
  alea_sheet_item_end_change (item);
  g_assert_nonnull (test_find_label ("+4"));

  g_assert_true (gtk_widget_activate_action (window, "sheet.undo", NULL));
  g_assert_null (test_find_label ("+4"));
  test_close_window (window);
}

static void
test_a_card_follows_its_roll (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaRollItem *item = test_type (fixture, "1d20", "20");

  test_wait_for (test_find_label ("Natural 20"));
  g_object_set (item, "held", TRUE, NULL);
  g_assert_null (test_find_label ("Natural 20"));
  g_assert_nonnull (test_find_label ("Rolling…"));
  test_close_window (window);
}

static void
test_the_form_refuses_a_repeated_attack (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaSheetItem *item = test_add_sheet (
      fixture,
      "'name':'A','actions':[{'name':'Claws','check':'2#1d20','damage':[{'formula':'1'}]}]");

  alea_present_part_form (window, fixture->context, ALEA_PART_ACTION,
                          alea_sheet_item_get_sheet (item)->actions->pdata[0]);
  test_wait_for (test_find_type ("AleaForm"));
  /* The sheet's own row says the same. */
  gtk_widget_set_visible (test_find_type ("AleaSheetPane"), FALSE);
  g_assert_true (
      gtk_widget_is_ancestor (test_find_label ("use Times"), test_find_type ("AleaForm")));
  finalise_dialog ("AleaForm");
  test_close_window (window);
}

#define ARCHER                                                                                     \
  "'name':'A','rules':'dnd5e','actions':["                                                         \
  "{'name':'Bow','kind':'attack','check':'1d20','damage':[{'formula':'1d6'}]}]"

/* Each roll hits, and so has two lines. */
static AleaRollItem *
shoot (Fixture *fixture, guint times, const char *faces_of_each)
{
  g_autoptr (GString) faces = g_string_new (NULL);

  for (guint i = 0; i < times; i++)
    g_string_append_printf (faces, "%s%s", i > 0 ? " " : "", faces_of_each);
  g_object_set (fixture->context, "times", times, NULL);
  return test_click (fixture, "Bow", faces->str);
}

static void
test_a_batch_folds_by_rolls (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);
  AleaRollItem *item;

  test_add_sheet (fixture, ARCHER);
  item = shoot (fixture, 23, "12 3");
  test_wait_for (test_find_label ("and 3 more rolls"));
  g_assert_nonnull (test_find_label ("#20"));
  g_assert_null (test_find_label ("#21"));
  test_assert_text (alea_summary_speak (alea_roll_item_get_summary (item), TRUE),
                    "Bow. 23 rolls. #1: 12. Damage: 3. #2: 12. Damage: 3. #3: 12. Damage: 3. "
                    "#4: 12. Damage: 3. And 19 more rolls.");

  g_object_set (item, "unfolded", TRUE, NULL);
  g_assert_nonnull (test_find_label ("#23"));
  test_close_window (window);
}

static gboolean
count_frame_cb (GtkWidget *window, GdkFrameClock *clock, gpointer n_left)
{
  return --*(guint *)n_left > 0;
}

/* Once scrolling has settled, as much of the card with @text is in view as can be. */
static void
assert_in_view (GtkWidget *window, const char *text)
{
  guint n_frames = 12;
  graphene_rect_t card;
  GtkWidget *label;
  GtkWidget *list;
  float height;

  gtk_widget_add_tick_callback (window, count_frame_cb, &n_frames, NULL);
  test_wait_for (n_frames == 0);

  g_test_message ("%s", text);
  g_assert_nonnull (label = test_find_label (text));
  list = gtk_widget_get_ancestor (label, GTK_TYPE_LIST_VIEW);
  height = (float)gtk_widget_get_height (list);
  g_assert_true (gtk_widget_compute_bounds (gtk_widget_get_ancestor (label, ALEA_TYPE_ROLL_CARD),
                                            list, &card));
  g_assert_cmpfloat (MIN (card.origin.y + card.size.height, height) - MAX (card.origin.y, 0), >=,
                     0.9F * MIN (card.size.height, height));
}

static void
test_a_new_roll_is_in_view_in_a_sorted_list (Fixture *fixture, gconstpointer unused)
{
  static const char *const totals[] = { "5", "19", "11", "1", "13" };
  GSettings *settings = alea_context_get_settings (fixture->context);
  GtkWidget *window;
  AleaRollItem *held;

  test_add_sheet (fixture, ARCHER);
  for (guint i = 0; i < 300; i++)
    test_type (fixture, "1d20", i % 2 ? "8" : "15");
  g_settings_set_string (settings, "result-order", "total");
  window = test_open_window (fixture);
  shoot (fixture, 20, "12 3");
  assert_in_view (window, "20 rolls");

  for (gsize i = 0; i < G_N_ELEMENTS (totals); i++)
    {
      g_autofree char *roll = g_strdup_printf ("1d20+%s00-%s00", totals[i], totals[i]);

      test_type (fixture, roll, totals[i]);
      assert_in_view (window, roll);
    }

  /* A card grows when the dice in the tray have come to rest. */
  held = shoot (fixture, 5, "2 3");
  g_object_set (held, "held", TRUE, NULL);
  assert_in_view (window, "Rolling…");
  g_object_set (held, "held", FALSE, NULL);
  assert_in_view (window, "5 rolls");
  test_close_window (window);
  g_settings_reset (settings, "result-order");
}

static gboolean
has_title_in_header (GtkWidget *window, const char *title)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  AdwHeaderBar *header = ADW_HEADER_BAR (adw_header_bar_new ());
  GtkWidget *label;
  gboolean is_in_header;

  adw_header_bar_pack_start (header, gtk_button_new_with_label ("Cancel"));
  adw_header_bar_pack_end (header, gtk_button_new_with_label ("Export"));
  gtk_box_append (GTK_BOX (content), GTK_WIDGET (header));
  alea_compat_present_dialog (window, content, title, -1, NULL, NULL);
  test_wait_for ((label = test_find_label (title)) && gtk_widget_get_width (label) > 0);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (label))));
  is_in_header = gtk_widget_is_ancestor (label, GTK_WIDGET (header));
  test_close_dialog (content);
  return is_in_header;
}

static void
test_a_long_title_goes_below_its_buttons (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *window = test_open_window (fixture);

  g_assert_true (has_title_in_header (window, "Zebra"));
  g_assert_false (has_title_in_header (window, "Zebras, Wombats and Whatever Else May Wander By"));
  test_close_window (window);
}

static void
test_a_line_loses_whole_parts (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GtkLabel) label =
      g_object_ref_sink (g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, NULL));
  g_autoptr (PangoLayout) layout = NULL;
  int width;

  alea_label_show_parts (label, "mean 28 · 8 to 48 · exact");
  layout = pango_layout_copy (gtk_label_get_layout (label));
  pango_layout_set_width (layout, -1);
  pango_layout_get_size (layout, &width, NULL);
  pango_layout_set_width (layout, width - PANGO_SCALE);
  g_assert_cmpint (pango_layout_get_line_readonly (layout, 0)->length, ==,
                   strlen ("mean 28 · 8 to 48 "));
  pango_layout_set_width (layout, width * 6 / 10);
  g_assert_cmpint (pango_layout_get_line_readonly (layout, 0)->length, ==, strlen ("mean 28 "));
}

static int
measure_height (GtkWidget *widget, int width)
{
  int height;

  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  return height;
}

static void
test_a_last_child_can_give_way (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GtkWidget) box = g_object_ref_sink (g_object_new (ALEA_TYPE_WRAP_BOX, NULL));

  for (int i = 0; i < 2; i++)
    alea_wrap_box_append (ALEA_WRAP_BOX (box), g_object_new (ADW_TYPE_BIN, "width-request", 100,
                                                             "height-request", 20, NULL));
  g_assert_cmpint (measure_height (box, 150), >, 40);

  g_object_set (box, "may-drop-last", TRUE, NULL);
  for (int width = 150; width <= 250; width += 100)
    {
      g_assert_cmpint (measure_height (box, width), ==, 20);
      gtk_widget_allocate (box, width, 20, -1, NULL);
      g_assert_cmpint (gtk_widget_get_child_visible (gtk_widget_get_last_child (box)), ==,
                       width > 200);
    }
}

int
main (int argc, char **argv)
{
  test_init_window (&argc, &argv);
  test_add_for_window ("/widgets/finalised", test_closed_dialogs_are_finalised);
  test_add_for_window ("/widgets/title", test_a_long_title_goes_below_its_buttons);
  test_add_for_window ("/widgets/parts", test_a_line_loses_whole_parts);
  test_add_for_window ("/widgets/wrapping", test_a_last_child_can_give_way);
  test_add_for_window ("/widgets/sheet", test_the_sheet_follows_its_model);
  test_add_for_window ("/widgets/card", test_a_card_follows_its_roll);
  test_add_for_window ("/widgets/repeated", test_the_form_refuses_a_repeated_attack);
  test_add_for_window ("/widgets/batch", test_a_batch_folds_by_rolls);
  test_add_for_window ("/widgets/sorted", test_a_new_roll_is_in_view_in_a_sorted_list);
  return g_test_run ();
}
