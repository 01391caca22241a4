/* The open encounter among the window's models: undo, the library, and its file. */

#include <glib/gstdio.h>

#include "app/model/arrivals.h"
#include "app/model/selection.h"
#include "home.h"
#include "model-support.h"
#include "play/encounter/order.h"
#include "play/hit-points.h"
#include "sheet-support.h"
#include "store/backup/backup.h"
#include "store/encounters.h"
#include "store/files.h"

#define GOBLIN                                                                                     \
  "'name': 'Goblin', 'rules': 'dnd5e', 'creature': true, 'defense': '15',"                         \
  "'counters': [{'name': 'HP', 'max': '7', 'role': 'hit-points'}],"                                \
  "'toggles': [{'name': 'Slowed', 'on': true, 'rounds': 1, 'rounds_left': 1}],"                    \
  "'actions': [{'name': 'Initiative', 'kind': 'check', 'check': '1d20'}]"
#define MIRA "'name': 'Mira', 'counters': [{'name': 'HP', 'max': '30', 'role': 'hit-points'}]"

static AleaEncounters *
get_encounters (Fixture *fixture)
{
  return alea_context_get_encounters (fixture->context);
}

static const AleaEncounter *
get_open (Fixture *fixture)
{
  return alea_encounters_get_open (get_encounters (fixture));
}

static AleaSheetItem *
get_item (Fixture *fixture, guint place)
{
  return alea_encounters_get_item (get_encounters (fixture), place);
}

static void
add (Fixture *fixture, const char *text)
{
  g_autoptr (GPtrArray) readings =
      alea_suggest_arrivals (text, 1, alea_library_get_entries (fixture->library), NULL);

  g_object_set (fixture->context, "in-encounter", TRUE, NULL);
  g_assert_true (alea_add_arrivals (fixture->context, readings->pdata[0], NULL));
}

static void
next (Fixture *fixture)
{
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (get_encounters (fixture));

  g_assert_true (alea_encounter_next (change, NULL));
  alea_encounters_commit (get_encounters (fixture), change, NULL);
}

static void
hurt (Fixture *fixture, guint place, int amount)
{
  AleaTransaction *transaction = alea_context_begin (fixture->context, NULL);

  alea_sheet_change_health (alea_transaction_edit (transaction, get_item (fixture, place)),
                            (AleaHealthChange){ ALEA_HEALTH_DAMAGE, amount }, NULL);
  alea_transaction_commit (transaction);
}

static void
step (Fixture *fixture, gboolean forward)
{
  g_assert_cmpuint (alea_context_peek (fixture->context, forward), !=, 0);
  g_free (alea_context_step (fixture->context, forward));
}

/* Such as "*Goblin 1:7!, Ana", with a star for the turn, hit points, and a mark for a condition. */
static char *
describe (const AleaEncounter *encounter)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; encounter != NULL && i < encounter->combatants->len; i++)
    {
      const AleaSheet *sheet = alea_encounter_get (encounter, i)->sheet;
      AleaHealth health;

      g_string_append_printf (out, "%s%s%s", i > 0 ? ", " : "",
                              alea_encounter_get (encounter, i) == encounter->current ? "*" : "",
                              sheet->name);
      if (alea_sheet_read_health (sheet, &health))
        g_string_append_printf (out, ":%d", health.gauge.left);
      if (sheet->toggles->len > 0 && ((const AleaOption *)sheet->toggles->pdata[0])->is_on)
        g_string_append_c (out, '!');
    }
  return g_string_free (out, FALSE);
}

#define assert_open(fixture, expected) test_assert_text (describe (get_open (fixture)), expected)

static char *
dup_path (Fixture *fixture)
{
  g_autofree char *name =
      g_strconcat (alea_encounters_get_id (get_encounters (fixture)), ".json", NULL);

  return alea_data_path (ALEA_ENCOUNTERS_FOLDER, name, NULL);
}

static gboolean
holds (const char *path, const char *expected)
{
  g_autoptr (AleaEncounter) encounter = alea_encounter_load (path, NULL);
  g_autofree char *text = describe (encounter);

  return g_str_equal (text, expected);
}

static void
test_readings (Fixture *fixture, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "gob", "Goblin×1" },
    { "GOBLIN x6", "Goblin×6" },
    { "goblin×6", "Goblin×6" },
    { "6 gob", "Goblin×6" },
    { "Goblin 6", "Goblin×6" },
    { "Unit 7", "Unit 7×1" },
    { "Unit 7 x2", "Unit 7×2" },
    { "mira", "Mira with a sheet" },
    { "Mira x2", "Mira×2" },
    { "Mira 14", "Mira 14" },
    { "Gob 12", "Gob 12" },
    { "Max 12", "Max 12" },
    { "Zoë d’Arc AC 16 hp 31; Bo, gob x2,", "Zoë d’Arc 16 31, Bo, Goblin×2" },
    { "orc x2", "There is no sheet named “orc”" },
    { "gob x501", "The count must be from 1 to 500" },
    { "gob x0, Ana", "The count must be from 1 to 500" },
  };

  test_add_sheet (fixture, GOBLIN);
  test_add_sheet (fixture, MIRA);
  test_add_sheet (fixture, "'name': 'Unit 7', 'creature': true");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) readings = alea_suggest_arrivals (
          cases[i][0], 1, alea_library_get_entries (fixture->library), &error);
      const GPtrArray *arrivals = readings->len > 0 ? readings->pdata[0] : NULL;
      g_autoptr (GString) out = g_string_new (error ? error->message : NULL);

      for (guint j = 0; arrivals != NULL && j < arrivals->len; j++)
        {
          const AleaArrival *arrival = arrivals->pdata[j];
          g_autofree char *player =
              g_strjoin (" ", arrival->name, arrival->sheet_id ? "with a sheet" : arrival->defense,
                         arrival->hit_points, NULL);

          g_string_append (out, j > 0 ? ", " : "");
          if (arrival->count > 0)
            g_string_append_printf (out, "%s×%u", arrival->name, arrival->count);
          else
            g_string_append (out, player);
        }
      g_assert_cmpstr (out->str, ==, cases[i][1]);
    }
}

static void
test_undo (Fixture *fixture, gconstpointer unused)
{
  static const char *const states[] = {
    "",
    "Goblin 1:7!, Goblin 2:7!, Ana",
    "*Goblin 1:7!, Goblin 2:7!, Ana",
    "*Goblin 1:7!, Goblin 2:4!, Ana",
    "Goblin 1:7, *Goblin 2:4!, Ana",
    "Ana",
  };
  g_autofree char *path = NULL;

  test_add_sheet (fixture, GOBLIN);
  add (fixture, "gob x2, Ana 16");
  path = dup_path (fixture);
  next (fixture);
  hurt (fixture, 1, 3);
  next (fixture);
  g_assert_true (alea_context_get_item (fixture->context) == get_item (fixture, 1));
  g_assert_cmpuint (alea_library_get_entries (fixture->library)->len, ==, 1);
  test_wait_for (holds (path, states[4]));
  alea_encounters_delete_open (get_encounters (fixture));
  test_wait_for (!g_file_test (path, G_FILE_TEST_EXISTS));

  for (gsize i = G_N_ELEMENTS (states) - 1; i > 0; i--)
    {
      assert_open (fixture, states[i]);
      step (fixture, FALSE);
      test_wait_for (holds (path, states[i - 1]));
    }
  g_assert_null (get_open (fixture));
  for (gsize i = 1; i < G_N_ELEMENTS (states); i++)
    {
      step (fixture, TRUE);
      assert_open (fixture, states[i]);
    }
}

static void
test_switching (Fixture *fixture, gconstpointer unused)
{
  AleaEncounters *encounters = get_encounters (fixture);
  g_autofree char *prepared = NULL;
  g_autofree char *stopgap = NULL;

  test_add_sheet (fixture, GOBLIN);
  add (fixture, "Goblin, Ana 16 20");
  prepared = g_strdup (alea_encounters_get_id (encounters));
  alea_encounters_open_new (encounters, "Road");
  assert_open (fixture, "Ana:20");
  hurt (fixture, 0, 4);

  alea_encounters_delete_open (encounters);
  stopgap = dup_path (fixture);
  test_wait_for (holds (stopgap, "Ana:16"));
  alea_encounters_open (encounters, prepared);
  test_wait_for (g_str_equal (alea_encounters_get_id (encounters), prepared));
  assert_open (fixture, "Goblin:7!, Ana:16");
  test_wait_for (!g_file_test (stopgap, G_FILE_TEST_EXISTS));
}

static void
test_library (Fixture *fixture, gconstpointer unused)
{
  AleaSheetItem *goblin = test_add_sheet (fixture, GOBLIN);
  AleaSheetItem *mira = test_add_sheet (fixture, MIRA);
  g_autoptr (AleaSheetItem) deleted = NULL;

  add (fixture, "Mira, Goblin");
  g_assert_true (get_item (fixture, 0) == mira);
  hurt (fixture, 0, 5);
  hurt (fixture, 1, 1);

  alea_library_set_current (fixture->library, goblin);
  g_object_unref (alea_library_delete_current (fixture->library));
  alea_library_set_current (fixture->library, mira);
  deleted = alea_library_delete_current (fixture->library);
  test_wait_for (get_item (fixture, 0) != mira);
  assert_open (fixture, "Mira:25, Goblin:6!");
  hurt (fixture, 0, 5);
  assert_open (fixture, "Mira:20, Goblin:6!");

  alea_library_restore (fixture->library, deleted);
  test_wait_for (get_item (fixture, 0) == mira);
  assert_open (fixture, "Mira:25, Goblin:6!");
}

static void
test_targets (Fixture *fixture, gconstpointer unused)
{
  test_add_sheet (fixture, GOBLIN);
  add (fixture, "gob x3, Ana 16");
  next (fixture);

  alea_selection_set_range (fixture->context, 3, 3, TRUE, FALSE);
  next (fixture);
  g_assert_true (alea_selection_has (fixture->context, 3));

  hurt (fixture, 2, 7);
  alea_selection_set_range (fixture->context, 0, 0, TRUE, FALSE);
  alea_selection_extend_to_kinds (fixture->context);
  alea_selection_make_attackers (fixture->context);
  g_assert_cmpuint (alea_context_get_attackers (fixture->context)->len, ==, 2);
  g_assert_true (alea_context_get_item (fixture->context) == get_item (fixture, 0));

  alea_selection_set_range (fixture->context, 3, 3, TRUE, FALSE);
  next (fixture);
  g_assert_cmpuint (alea_context_get_attackers (fixture->context)->len, ==, 0);
  g_assert_cmpuint (alea_context_get_targets (fixture->context)->len, ==, 0);
}

static void
test_restoring (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *backup = g_build_filename (g_get_user_data_dir (), "backup.tar.gz", NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  AleaRestored restored;

  add (fixture, "Ana 16 20");
  path = dup_path (fixture);
  test_wait_for (holds (path, "Ana:20"));
  g_assert_true (alea_back_up (backup, &(AleaSelection){ 0 }, NULL));

  add (fixture, "Bo");
  test_wait_for (holds (path, "Ana:20, Bo"));
  alea_restore (backup, &(AleaSelection){ 0 }, &restored, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (restored.n_encounters, ==, 1);
  test_wait_for (get_open (fixture)->combatants->len == 1);
  step (fixture, FALSE);
  test_wait_for (holds (path, "Ana:20, Bo"));
}

static void
test_faults (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *folder = alea_data_path (ALEA_ENCOUNTERS_FOLDER, NULL);
  g_autofree char *path = NULL;
  g_autofree char *grave = NULL;
  g_autofree char *kept = NULL;

  g_assert_true (alea_write_bytes (folder, "", 0, NULL));
  add (fixture, "Ana");
  test_wait_for (alea_encounters_has_unsaved (get_encounters (fixture)));
  g_assert_cmpint (g_unlink (folder), ==, 0);
  add (fixture, "Bo");
  path = dup_path (fixture);
  test_wait_for (alea_encounters_get_problem (get_encounters (fixture)) == NULL);
  test_wait_for (holds (path, "Ana, Bo"));

  /* What another program left, even broken, is kept before it is overwritten. */
  grave = alea_find_free_grave (path);
  g_assert_true (alea_write_bytes (path, "{", 1, NULL));
  test_wait_for (alea_encounters_get_problem (get_encounters (fixture)) != NULL);
  assert_open (fixture, "Ana, Bo");
  add (fixture, "Cy");
  test_wait_for (holds (path, "Ana, Bo, Cy"));
  g_assert_true (g_file_get_contents (grave, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "{");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_models ("/encounters/readings", test_readings);
  test_add_for_models ("/encounters/undo", test_undo);
  test_add_for_models ("/encounters/switching", test_switching);
  test_add_for_models ("/encounters/library", test_library);
  test_add_for_models ("/encounters/targets", test_targets);
  test_add_for_models ("/encounters/restoring", test_restoring);
  test_add_for_models ("/encounters/faults", test_faults);
  return test_run ();
}
