#include "play/encounter/roster.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/error.h"
#include "games/registry.h"
#include "play/encounter/order.h"
#include "play/hit-points.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

/* 6 for "Goblin 6", 1 for "Goblin" itself, and 0 for any other name. */
static guint
read_number (const char *name, const char *base)
{
  const char *rest = g_str_has_prefix (name, base) ? name + strlen (base) : NULL;
  guint64 number = 0;

  if (rest != NULL && rest[0] == '\0')
    return 1;
  if (rest != NULL && rest[0] == ' ')
    g_ascii_string_to_unsigned (rest + 1, 10, 1, G_MAXINT, &number, NULL);
  return (guint)number;
}

static void
give_number (AleaCombatant *combatant, const char *base, guint number)
{
  AleaSheet *sheet = alea_combatant_edit (combatant);

  g_free (sheet->name);
  sheet->name = g_strdup_printf ("%s %u", base, number);
}

/* The highest number in use. A lone "Goblin" becomes "Goblin 1", as it is about to get company. */
static guint
number_namesakes (AleaEncounter *encounter, const char *base)
{
  guint highest = 0;

  for (guint i = 0; i < encounter->combatants->len; i++)
    highest = MAX (highest, read_number (alea_encounter_get (encounter, i)->sheet->name, base));
  for (guint i = 0; i < encounter->combatants->len && highest == 1; i++)
    if (!alea_combatant_is_player (alea_encounter_get (encounter, i)) &&
        g_str_equal (alea_encounter_get (encounter, i)->sheet->name, base))
      give_number (alea_encounter_get (encounter, i), base, 1);
  return highest;
}

/* Those that are added one by one from the same sheet are of one kind too. */
static AleaOriginal *
ensure_original (const AleaEncounter *encounter, const AleaSheet *sheet)
{
  g_autoptr (AleaSheet) fresh = alea_sheet_copy (sheet);
  AleaCounter *hit_points = alea_sheet_find_counter (fresh, ALEA_COUNTER_HIT_POINTS);
  g_autoptr (AleaOriginal) original = NULL;

  fresh->is_creature = TRUE;
  if (hit_points != NULL)
    hit_points->spent = 0;
  original = alea_original_new (fresh);

  for (guint i = 0; i < encounter->combatants->len; i++)
    if (g_str_equal (alea_encounter_get (encounter, i)->original->json, original->json))
      return alea_original_ref (alea_encounter_get (encounter, i)->original);
  return g_steal_pointer (&original);
}

/* A player who is only a name has the conditions of whatever game the others play. */
static void
share_game (AleaEncounter *encounter)
{
  const AleaGame *game = alea_encounter_get_game (encounter);

  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (encounter, i);

      if (combatant->character == NULL && combatant->sheet->actions->len == 0 &&
          combatant->sheet->game == alea_game_get_plain () && game != combatant->sheet->game)
        alea_combatant_edit (combatant)->game = game;
    }
}

gboolean
alea_encounter_add_creatures (AleaEncounterChange *change, const AleaSheet *sheet, guint count,
                              gboolean rolls_hit_points, GError **error)
{
  AleaEncounter *encounter = change->encounter;
  g_autoptr (AleaOriginal) original = ensure_original (encounter, sheet);
  const char *base = original->sheet->name;
  AleaCombatant *combatant = NULL;
  guint highest;

  g_return_val_if_fail (count > 0, FALSE);

  if (!alea_encounter_has_room (encounter, original, count, error))
    return FALSE;

  highest = number_namesakes (encounter, base);
  for (guint i = 0; i < count; i++)
    {
      g_ptr_array_add (encounter->combatants,
                       combatant = alea_combatant_new (original, original->sheet));
      if (highest + count > 1)
        give_number (combatant, base, highest + i + 1);
      if (rolls_hit_points &&
          !alea_sheet_roll_hit_points (alea_combatant_edit (combatant), change->source, error))
        return FALSE;
    }

  alea_encounter_tell_of_several (
      alea_encounter_tell (change, combatant, ALEA_EVENT_JOINED, NULL, 0), combatant, count);
  share_game (encounter);
  return TRUE;
}

static AleaCombatant *
find_name (const AleaEncounter *encounter, const char *name)
{
  for (guint i = 0; i < encounter->combatants->len; i++)
    if (g_str_equal (alea_encounter_get (encounter, i)->sheet->name, name))
      return alea_encounter_get (encounter, i);
  return NULL;
}

static void
take_numbers (AleaSheet *sheet, const AleaSheet *newer)
{
  const AleaCounter *points = alea_sheet_find_counter (newer, ALEA_COUNTER_HIT_POINTS);
  AleaCounter *own = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);

  alea_replace_text (&sheet->defense, newer->defense);
  if (points != NULL && own != NULL)
    alea_replace_text (&own->max, points->max);
  else if (points != NULL)
    g_ptr_array_add (sheet->counters, alea_counter_copy (points));
}

gboolean
alea_encounter_add_player (AleaEncounterChange *change, const AleaSheet *sheet,
                           const char *character, GError **error)
{
  AleaEncounter *encounter = change->encounter;
  g_autoptr (AleaOriginal) original = alea_original_new (sheet);
  AleaCombatant *combatant = find_name (encounter, sheet->name);

  if (combatant != NULL && alea_combatant_is_player (combatant) && combatant->character == NULL &&
      character == NULL && sheet->defense != NULL)
    {
      take_numbers (alea_combatant_edit (combatant), sheet);
      return TRUE;
    }
  if (combatant != NULL || alea_encounter_find_character (encounter, character) != NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” is in the encounter already"), sheet->name);
  if (!alea_encounter_has_room (encounter, original, 1, error))
    return FALSE;

  combatant = alea_combatant_new (original, sheet);
  combatant->character = g_strdup (character);
  g_ptr_array_add (encounter->combatants, combatant);
  alea_encounter_tell (change, combatant, ALEA_EVENT_JOINED, NULL, 0);
  share_game (encounter);
  return TRUE;
}

AleaSheet *
alea_player_sheet_new (const char *name, const char *defense, const char *hit_points)
{
  AleaSheet *sheet = alea_sheet_new (name, alea_game_get_plain ());

  sheet->defense = g_strdup (defense);
  if (hit_points != NULL)
    {
      AleaCounter *counter = alea_counter_new (_ ("Hit points"), hit_points, ALEA_REST_LONG);

      counter->role = ALEA_COUNTER_HIT_POINTS;
      g_ptr_array_add (sheet->counters, counter);
    }
  return sheet;
}

void
alea_encounter_remove (AleaEncounterChange *change, const GPtrArray *leaving)
{
  AleaEncounter *encounter = change->encounter;
  AleaCombatant *current = NULL;

  for (guint i = 0; i < leaving->len; i++)
    {
      alea_encounter_tell (change, leaving->pdata[i], ALEA_EVENT_LEFT, NULL, 0);
      if (leaving->pdata[i] == encounter->current)
        current = encounter->current;
      else
        g_ptr_array_remove (encounter->combatants, leaving->pdata[i]);
    }
  if (current == NULL)
    return;

  if (!alea_encounter_has_other_standing (encounter) || !alea_encounter_next (change, NULL))
    alea_encounter_end (change);
  g_ptr_array_remove (encounter->combatants, current);
}

/* The same player, who may have been added to each encounter separately. */
static AleaCombatant *
find_player (const AleaEncounter *encounter, const AleaCombatant *player)
{
  AleaCombatant *same = alea_encounter_find (encounter, player->id);
  AleaCombatant *namesake = find_name (encounter, player->sheet->name);

  if (same == NULL)
    same = alea_encounter_find_character (encounter, player->character);
  return same == NULL && namesake != NULL && alea_combatant_is_player (namesake) ? namesake : same;
}

static gboolean
is_for_party_of (const AleaEncounter *encounter, const AleaEncounter *last)
{
  for (guint i = 0; i < last->combatants->len; i++)
    if (alea_combatant_is_player (alea_encounter_get (last, i)) &&
        find_player (encounter, alea_encounter_get (last, i)) != NULL)
      return TRUE;
  return alea_encounter_count_creatures (encounter) == encounter->combatants->len;
}

void
alea_encounter_carry_party (AleaEncounter *encounter, const AleaEncounter *last)
{
  if (encounter->round > 0 || !is_for_party_of (encounter, last))
    return;

  for (guint i = 0; i < last->combatants->len; i++)
    {
      const AleaCombatant *player = alea_encounter_get (last, i);
      AleaCombatant *same;

      if (!alea_combatant_is_player (player))
        continue;

      same = find_player (encounter, player);
      if (same == NULL && alea_encounter_has_room (encounter, player->original, 1, NULL))
        {
          g_ptr_array_add (encounter->combatants, same = alea_combatant_copy (player));
          same->initiative = (double)NAN;
        }
      else if (same != NULL && same->character == NULL)
        alea_combatant_set_sheet (same, player->sheet);
    }
  share_game (encounter);
}
