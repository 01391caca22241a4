#include "app/model/selection.h"

static AleaSheetItem *
get_item (AleaContext *context, guint place)
{
  return alea_encounters_get_item (alea_context_get_encounters (context), place);
}

static const AleaEncounter *
get_open (AleaContext *context)
{
  return alea_encounters_get_open (alea_context_get_encounters (context));
}

gboolean
alea_selection_has (AleaContext *context, guint place)
{
  return g_ptr_array_find (alea_context_get_targets (context), get_item (context, place), NULL);
}

void
alea_selection_set_range (AleaContext *context, guint from, guint to, gboolean is_selected,
                          gboolean keeps_others)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (guint i = 0; i < get_open (context)->combatants->len; i++)
    if (i >= MIN (from, to) && i <= MAX (from, to)
            ? is_selected
            : keeps_others && alea_selection_has (context, i))
      g_ptr_array_add (items, get_item (context, i));
  alea_context_set_targets (context, items);
}

GPtrArray *
alea_selection_list (AleaContext *context, const AleaEncounter *encounter)
{
  GPtrArray *combatants = g_ptr_array_new ();

  for (guint i = 0; encounter != NULL && i < encounter->combatants->len; i++)
    if (alea_selection_has (context, i))
      g_ptr_array_add (combatants, alea_encounter_get (encounter, i));
  return combatants;
}

static gboolean
is_of_kind (gconstpointer combatant, gconstpointer original)
{
  return ((const AleaCombatant *)combatant)->original == original;
}

void
alea_selection_extend_to_kinds (AleaContext *context)
{
  const AleaEncounter *encounter = get_open (context);
  g_autoptr (GPtrArray) selected = alea_selection_list (context, encounter);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  gboolean has_player = FALSE;

  for (guint i = 0; i < selected->len; i++)
    has_player |= alea_combatant_is_player (selected->pdata[i]);
  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      const AleaCombatant *combatant = alea_encounter_get (encounter, i);
      gboolean is_alike =
          alea_combatant_is_player (combatant)
              ? has_player
              : g_ptr_array_find_with_equal_func (selected, combatant->original, is_of_kind, NULL);

      if (is_alike && !alea_combatant_is_down (combatant))
        g_ptr_array_add (items, get_item (context, i));
    }
  alea_context_set_targets (context, items);
}

void
alea_selection_make_attackers (AleaContext *context)
{
  const AleaEncounter *encounter = get_open (context);
  const GPtrArray *targets = alea_context_get_targets (context);
  g_autoptr (GPtrArray) standing = g_ptr_array_new ();

  if (targets->len == 0)
    return;

  for (guint i = 0; i < encounter->combatants->len; i++)
    if (alea_selection_has (context, i) &&
        !alea_combatant_is_down (alea_encounter_get (encounter, i)))
      g_ptr_array_add (standing, get_item (context, i));

  alea_library_set_current (alea_context_get_library (context),
                            (standing->len > 0 ? standing : targets)->pdata[0]);
  alea_context_set_attackers (context, standing->len > 1 ? standing : NULL);
  alea_context_set_targets (context, NULL);
}
