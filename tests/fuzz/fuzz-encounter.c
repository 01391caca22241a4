/* An encounter's file. What loads is played for a few turns, and always saved so that it loads. */

#include "fuzz.h"
#include "play/encounter/encounter-json.h"
#include "play/encounter/order.h"
#include "play/encounter/roster.h"
#include "json/reader.h"

#define N_TURNS 5

static AleaEncounter *
load (const char *text, gsize length, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, length, error);

  return root ? alea_encounter_from_json (root, error) : NULL;
}

static void
check_saving (AleaEncounter *encounter)
{
  g_autofree char *text = alea_encounter_to_json (encounter);
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaEncounter) again = load (text, strlen (text), &error);

  g_assert_no_error (error);
  g_assert_cmpuint (again->round, ==, encounter->round);
  g_assert_cmpuint (again->combatants->len, ==, encounter->combatants->len);
  for (guint i = 0; i < again->combatants->len; i++)
    g_assert_cmpstr (alea_encounter_get (again, i)->sheet->name, ==,
                     alea_encounter_get (encounter, i)->sheet->name);
}

static gboolean
play (AleaEncounterChange *fight, GError **error)
{
  g_autoptr (GPtrArray) some = alea_encounter_list_rollers (fight->encounter, FALSE);

  g_ptr_array_set_size (some, (int)MIN (some->len, N_TURNS));
  if (!alea_encounter_roll_initiative (fight, some, TRUE, error))
    return FALSE;
  for (guint i = 0; i < N_TURNS; i++)
    if (!alea_encounter_next (fight, error))
      return FALSE;
  alea_encounter_remove (fight, some);
  return TRUE;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  AleaEncounter *encounter = load ((const char *)data, size, &error);
  g_autoptr (AleaEncounterChange) fight =
      encounter ? alea_encounter_change_new (encounter, alea_source_new_seeded (size)) : NULL;

  if (fight != NULL)
    check_saving (encounter);
  if (fight != NULL && play (fight, &error))
    check_saving (encounter);
  else
    fuzz_check_error (error, NULL);
  return 0;
}
