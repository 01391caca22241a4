#include "app/model/encounter-state.h"

#include "store/library/sheets.h"

AleaEncounterState *
alea_encounter_state_new (const char *id, AleaEncounter *encounter, GHashTable *own_items)
{
  AleaEncounterState *state = g_rc_box_new0 (AleaEncounterState);

  state->id = id ? g_strdup (id) : alea_sheets_make_id (encounter->name);
  state->encounter = encounter;
  state->own_items = own_items
                         ? g_hash_table_ref (own_items)
                         : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return state;
}

static void
state_clear (gpointer data)
{
  AleaEncounterState *state = data;

  g_free (state->id);
  alea_encounter_free (state->encounter);
  g_hash_table_unref (state->own_items);
}

AleaEncounterState *
alea_encounter_state_ref (AleaEncounterState *state)
{
  return state ? g_rc_box_acquire (state) : NULL;
}

void
alea_encounter_state_unref (AleaEncounterState *state)
{
  if (state != NULL)
    g_rc_box_release_full (state, state_clear);
}

AleaSheetItem *
alea_encounter_state_ensure_item (AleaEncounterState *state, AleaLibrary *library,
                                  const AleaCombatant *combatant)
{
  AleaSheetItem *item = alea_library_find (library, combatant->character);

  if (item != NULL && !alea_library_is_lent (library, item))
    {
      g_hash_table_remove (state->own_items, combatant->id);
      return item;
    }
  if ((item = g_hash_table_lookup (state->own_items, combatant->id)) == NULL)
    g_hash_table_insert (state->own_items, g_strdup (combatant->id),
                         item = alea_sheet_item_new (combatant->id, combatant->sheet));
  return item;
}
