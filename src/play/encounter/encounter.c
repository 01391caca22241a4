#include "play/encounter/encounter.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/error.h"
#include "games/registry.h"
#include "play/hit-points.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

#define BYTES_PER_VALUE 50

static guint
weigh (JsonNode *node)
{
  guint weight = 1;

  if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      weight += weigh (json_array_get_element (json_node_get_array (node), i));
  else if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObjectIter iter;
      JsonNode *member;

      json_object_iter_init (&iter, json_node_get_object (node));
      while (json_object_iter_next (&iter, NULL, &member))
        weight += weigh (member);
    }
  /* Each combatant has its own copy of a long text too. */
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    weight += (guint)(strlen (json_node_get_string (node)) / BYTES_PER_VALUE);
  return weight;
}

AleaOriginal *
alea_original_new (const AleaSheet *sheet)
{
  AleaOriginal *original = g_rc_box_new0 (AleaOriginal);

  original->sheet = alea_sheet_ref (sheet);
  original->node = alea_sheet_to_node (sheet);
  original->json = json_to_string (original->node, FALSE);
  original->weight = weigh (original->node);
  return original;
}

AleaOriginal *
alea_original_ref (AleaOriginal *original)
{
  return g_rc_box_acquire (original);
}

static void
clear_original (gpointer data)
{
  AleaOriginal *original = data;

  alea_sheet_unref (original->sheet);
  json_node_unref (original->node);
  g_free (original->json);
}

void
alea_original_unref (AleaOriginal *original)
{
  g_rc_box_release_full (original, clear_original);
}

AleaCombatant *
alea_combatant_new (AleaOriginal *original, const AleaSheet *sheet)
{
  AleaCombatant *combatant = g_new0 (AleaCombatant, 1);

  combatant->id = g_strdup_printf ("combatant-%08x%08x", g_random_int (), g_random_int ());
  combatant->original = alea_original_ref (original);
  combatant->sheet = alea_sheet_ref (sheet);
  combatant->initiative = (double)NAN;
  return combatant;
}

AleaCombatant *
alea_combatant_copy (const AleaCombatant *combatant)
{
  AleaCombatant *copy = g_new (AleaCombatant, 1);

  *copy = (AleaCombatant){
    .id = g_strdup (combatant->id),
    .original = alea_original_ref (combatant->original),
    .sheet = alea_sheet_ref (combatant->sheet),
    .character = g_strdup (combatant->character),
    .initiative = combatant->initiative,
    .keeps_looks = combatant->keeps_looks,
    .looks = combatant->looks,
    .secret_roll = g_strdup (combatant->secret_roll),
    .changes = combatant->changes ? g_ref_string_acquire (combatant->changes) : NULL,
  };
  return copy;
}

void
alea_combatant_free (AleaCombatant *combatant)
{
  g_free (combatant->id);
  alea_original_unref (combatant->original);
  alea_sheet_unref (combatant->sheet);
  g_free (combatant->character);
  g_free (combatant->secret_roll);
  g_clear_pointer (&combatant->changes, g_ref_string_release);
  g_free (combatant);
}

void
alea_combatant_set_sheet (AleaCombatant *combatant, const AleaSheet *sheet)
{
  if (sheet == combatant->sheet)
    return;

  alea_sheet_unref (combatant->sheet);
  combatant->sheet = alea_sheet_ref (sheet);
  g_clear_pointer (&combatant->changes, g_ref_string_release);
}

AleaSheet *
alea_combatant_edit (AleaCombatant *combatant)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_fork (combatant->sheet);

  alea_combatant_set_sheet (combatant, sheet);
  return combatant->sheet;
}

static int
count_hit_points (const AleaSheet *sheet)
{
  AleaHealth health;

  return alea_sheet_read_health (sheet, &health) ? health.gauge.left : 0;
}

void
alea_combatant_follow_change (AleaCombatant *combatant, const AleaSheet *sheet, gboolean is_secret,
                              const char *roll_id)
{
  if ((is_secret || combatant->keeps_looks) &&
      count_hit_points (sheet) != count_hit_points (combatant->sheet))
    {
      combatant->looks = alea_combatant_get_looks (combatant);
      combatant->keeps_looks = is_secret;
      alea_replace_text (&combatant->secret_roll, is_secret ? roll_id : NULL);
    }
  alea_combatant_set_sheet (combatant, sheet);
}

AleaLooks
alea_combatant_get_looks (const AleaCombatant *combatant)
{
  AleaHealth health;

  if (combatant->keeps_looks)
    return combatant->looks;
  if (!alea_sheet_read_health (combatant->sheet, &health))
    return ALEA_LOOKS_WELL;
  return alea_health_is_down (&health)      ? ALEA_LOOKS_DOWN
         : alea_health_is_wounded (&health) ? ALEA_LOOKS_WOUNDED
                                            : ALEA_LOOKS_WELL;
}

gboolean
alea_combatant_is_down (const AleaCombatant *combatant)
{
  AleaHealth health;

  return alea_sheet_read_health (combatant->sheet, &health) && alea_health_is_down (&health);
}

AleaEncounter *
alea_encounter_new (const char *name)
{
  AleaEncounter *encounter = g_new0 (AleaEncounter, 1);

  encounter->name = g_strdup (name);
  encounter->combatants = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_combatant_free);
  return encounter;
}

AleaEncounter *
alea_encounter_copy (const AleaEncounter *encounter)
{
  AleaEncounter *copy = alea_encounter_new (encounter->name);

  copy->round = encounter->round;
  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      g_ptr_array_add (copy->combatants, alea_combatant_copy (encounter->combatants->pdata[i]));
      if (encounter->combatants->pdata[i] == encounter->current)
        copy->current = copy->combatants->pdata[i];
    }
  return copy;
}

void
alea_encounter_free (AleaEncounter *encounter)
{
  g_free (encounter->name);
  g_ptr_array_unref (encounter->combatants);
  g_free (encounter);
}

AleaCombatant *
alea_encounter_find (const AleaEncounter *encounter, const char *id)
{
  for (guint i = 0; i < encounter->combatants->len; i++)
    if (g_strcmp0 (alea_encounter_get (encounter, i)->id, id) == 0)
      return encounter->combatants->pdata[i];
  return NULL;
}

AleaCombatant *
alea_encounter_find_character (const AleaEncounter *encounter, const char *id)
{
  for (guint i = 0; id != NULL && i < encounter->combatants->len; i++)
    if (g_strcmp0 (alea_encounter_get (encounter, i)->character, id) == 0)
      return encounter->combatants->pdata[i];
  return NULL;
}

guint
alea_encounter_get_place (const AleaEncounter *encounter, const AleaCombatant *combatant)
{
  guint place = 0;

  g_ptr_array_find (encounter->combatants, combatant, &place);
  return place;
}

guint
alea_encounter_count_creatures (const AleaEncounter *encounter)
{
  guint n_creatures = 0;

  for (guint i = 0; i < encounter->combatants->len; i++)
    n_creatures += !alea_combatant_is_player (alea_encounter_get (encounter, i));
  return n_creatures;
}

const AleaGame *
alea_encounter_get_game (const AleaEncounter *encounter)
{
  const AleaGame *game = alea_game_get_plain ();

  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      const AleaSheet *sheet = alea_encounter_get (encounter, i)->sheet;

      if (sheet->game != alea_game_get_plain () && sheet->is_creature)
        return sheet->game;
      if (game == alea_game_get_plain ())
        game = sheet->game;
    }
  return game;
}

gboolean
alea_encounter_has_room (const AleaEncounter *encounter, const AleaOriginal *original, guint count,
                         GError **error)
{
  guint64 weight = (guint64)original->weight * count;

  if (count > ALEA_MAX_COMBATANTS - encounter->combatants->len)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("An encounter can have at most %d combatants"), ALEA_MAX_COMBATANTS);

  for (guint i = 0; i < encounter->combatants->len; i++)
    weight += alea_encounter_get (encounter, i)->original->weight;
  return weight <= ALEA_MAX_ENCOUNTER_WEIGHT ||
         alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("The sheets of an encounter can have at most %d fields in all"),
                    ALEA_MAX_ENCOUNTER_WEIGHT);
}
