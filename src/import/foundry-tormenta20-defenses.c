#include <stdlib.h>

#include "import/description.h"
#include "import/foundry-tormenta20.h"
#include "import/foundry.h"

#define BASE_DEFENSE 10

static const char *
bonus_at (AleaTormentaActor *actor, JsonNode *node, const char *path)
{
  return alea_foundry_bonus_at (&actor->scope, node, path);
}

/* Gives whether any is heavy. */
static gboolean
read_armour (AleaTormentaActor *actor, JsonNode *defense)
{
  AleaReading *r = actor->reading;
  int penalty = alea_tormenta_compute_bonus (actor, bonus_at (actor, defense, "pda"));
  gboolean is_heavy = FALSE;
  int bonus = 0;

  for (JsonNode **item = actor->items; *item != NULL; item++)
    {
      JsonNode *system = alea_foundry_get_system (*item);

      if (!alea_flag_at (system, "equipado") && !alea_flag_at (system, "equipado2.slot"))
        continue;
      penalty -= MIN (abs (alea_int_at (r, system, "armadura.penalidade", 0)), ALEA_MAX_SCORE);
      bonus += MIN (abs (alea_int_at (r, system, "armadura.value", 0)), ALEA_MAX_SCORE);
      is_heavy |= alea_text_is (system, "tipo", "pesada");
    }
  alea_character_set_number (actor->creature, "penalidade", MIN (penalty, 0));
  alea_character_set_number (actor->creature, "armadura", bonus);
  return is_heavy;
}

static void
read_resistances (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *all = alea_at (actor->system, "tracos.resistencias");
  int reduction = alea_int_at (r, actor->system, "rd.value", 0);

  if (reduction > 0)
    alea_creature_add_resistance (actor->creature, "resistant", NULL, reduction);
  for (const char **key = alea_keys_at (r, all, ""); *key != NULL; key++)
    {
      JsonNode *node = alea_member (all, *key);
      const char *type = alea_tormenta_name_type (r, *key);
      int amount = alea_tormenta_compute_bonus (
          actor, alea_sum (r, bonus_at (actor, node, "base"), bonus_at (actor, node, "bonus")));

      amount = MAX (amount, alea_int_at (r, node, "value", 0));
      if (alea_flag_at (node, "imunidade"))
        alea_creature_add_resistance (actor->creature, "immune", type, 0);
      if (alea_flag_at (node, "vulnerabilidade"))
        alea_creature_add_resistance (actor->creature, "vulnerable", type, 0);
      if (amount > 0)
        alea_creature_add_resistance (actor->creature, "resistant", type, amount);
    }
  actor->creature->note =
      alea_tidy (r, alea_description_at (r, actor->system, "detalhes.resistencias"), NULL);
}

void
alea_tormenta_read_defenses (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *node =
      alea_at (actor->system, alea_at (actor->system, "defesa") ? "defesa" : "attributes.defesa");
  const char *attribute = alea_at (node, "atributo")
                              ? alea_tormenta_get_attribute (alea_text_at (r, node, "atributo"))
                          : alea_number_at (node, "des") != 0 ? "@des"
                                                              : NULL;
  gboolean is_heavy = read_armour (actor, node);
  int stored = alea_int_at (r, node, "value", 0);

  /* A threat's total is typed in from a book. */
  alea_character_set (
      actor->creature, "defesa",
      actor->is_npc && stored > BASE_DEFENSE
          ? alea_digits (r, stored)
          : alea_sum (r, alea_digits (r, alea_int_at (r, node, "base", BASE_DEFENSE)),
                      attribute && !is_heavy ? attribute : "", "@armadura",
                      bonus_at (actor, node, alea_at (node, "outro") ? "outro" : "outros"),
                      bonus_at (actor, node, "bonus"), bonus_at (actor, node, "condi"),
                      bonus_at (actor, node, "temp")));
  read_resistances (actor);
}

void
alea_tormenta_read_spell_dc (AleaTormentaActor *actor)
{
  const char *attribute = actor->scope.resolve (actor, "atributoChave");
  int stored = alea_int_at (actor->reading, actor->system, "attributes.cd", 0);

  if (attribute != NULL)
    alea_character_set (actor->creature, "atributo_magia", attribute);
  if ((actor->has_own_dc = actor->is_npc && stored > BASE_DEFENSE))
    alea_character_set_number (actor->creature, "cd", stored);
}
