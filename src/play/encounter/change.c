#include "play/encounter/change.h"

#include "play/sheet-events.h"

AleaEncounterChange *
alea_encounter_change_new (AleaEncounter *encounter, AleaSource *source)
{
  AleaEncounterChange change = {
    encounter, source, g_ptr_array_new_with_free_func ((GDestroyNotify)alea_event_unref)
  };

  return g_memdup2 (&change, sizeof change);
}

void
alea_encounter_change_free (AleaEncounterChange *change)
{
  g_clear_pointer (&change->encounter, alea_encounter_free);
  alea_source_free (change->source);
  g_ptr_array_unref (change->events);
  g_free (change);
}

AleaEvent *
alea_encounter_tell (AleaEncounterChange *change, const AleaCombatant *combatant,
                     AleaEventKind kind, const char *what, int amount)
{
  AleaEvent *event =
      combatant ? alea_sheet_new_event (combatant->sheet,
                                        combatant->character ? combatant->character : combatant->id,
                                        kind, what, amount)
                : alea_event_new (kind, NULL, what, amount);

  /* What is prepared ahead must not reach the players. */
  event->is_secret |= change->encounter->round == 0 && kind != ALEA_EVENT_INITIATIVE;
  g_ptr_array_add (change->events, event);
  return event;
}

void
alea_encounter_tell_of_several (AleaEvent *event, const AleaCombatant *combatant, guint count)
{
  if (count <= 1)
    return;

  g_free (event->who);
  event->who = g_strdup_printf ("%s ×%u", combatant->original->sheet->name, count);
}
