/* An actor of Foundry's pf2e system, as the parts of its format share it. */

#pragma once

#include "import/foundry-terms.h"
#include "import/foundry.h"
#include "import/pf2e.h"

/* A button or a check, under the names by which the rules in items select it. */
typedef struct
{
  /* Set apart by blanks. Those of its damage are "strike-damage" and the like. */
  const char *selectors;
  const char *damage_selectors;
  /* One of the two. */
  AleaPower *power;
  AleaStat *stat;
} AleaPf2eRoll;

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  AleaFoundryScope scope;

  JsonNode *system;
  JsonNode **items;
  int level;
  /* What the elite or the weak adjustment adds to a creature's numbers. */
  int adjustment;
  /* The rank that `@item.level` stands for, or NULL. */
  const char *item_level;
  /* Of AleaPf2eRoll. */
  GArray *rolls;
} AleaPf2eActor;

/* foundry-pf2e.c */

/* The starter sheet's name for a skill, of which older files have three letters; or @key. */
const char *alea_pf2e_name_skill (const char *key);

/* The squashed slug, or else name. */
const char *alea_pf2e_item_get_key (AleaReading *reading, JsonNode *item);

/* Some versions keep a field's number or text under "value". */
JsonNode *alea_pf2e_field (JsonNode *node, const char *path);
int alea_pf2e_int (AleaReading *reading, JsonNode *node, const char *path);
const char *alea_pf2e_text (AleaReading *reading, JsonNode *node, const char *path);

void alea_pf2e_actor_note_stat (AleaPf2eActor *actor, AleaStat *stat, const char *key,
                                const char *ability);
void alea_pf2e_actor_add_change (AleaPf2eActor *actor, JsonNode *node, const char *effect,
                                 int amount);

/* foundry-pf2e-items.c */

gboolean alea_pf2e_item_has_trait (AleaReading *reading, JsonNode *item, const char *trait);

/* The sides in a trait such as "deadly-d8", by its @start; or 0. */
int alea_pf2e_item_get_trait_die (AleaReading *reading, JsonNode *item, const char *start);

/* A Strike with @item's name and traits. @item may be NULL. */
AleaPower *alea_pf2e_actor_start_strike (AleaPf2eActor *actor, JsonNode *item, const char *name,
                                         gboolean is_ranged);

/* Lists persistent damage, which is no part of the hit, on a button of its own. */
void alea_pf2e_actor_add_damage (AleaPf2eActor *actor, AleaPower *power, const char *formula,
                                 const char *type, const char *category, AleaDamageRole role);

/* A creature's Strikes, and anyone's spells, abilities and consumables. */
void alea_pf2e_actor_add_items (AleaPf2eActor *actor);

/* foundry-pf2e-character.c */

void alea_pf2e_actor_read_character (AleaPf2eActor *actor);

/* foundry-pf2e-rules.c */

/* Whether its rules are in force: it is no thing that is stowed, or waits to be invested. */
gboolean alea_pf2e_item_is_active (JsonNode *item);

/* The number of a rule, which may be a formula; FALSE if it is not understood. */
gboolean alea_pf2e_rule_get_number (AleaPf2eActor *actor, JsonNode *item, JsonNode *rule,
                                    const char *path, int *number);

/* @text with what the player chose for each "{item|…}" in it. */
const char *alea_pf2e_rule_fill_in (AleaPf2eActor *actor, JsonNode *item, const char *text);

/* Counts those that always hold, makes toggles of the others, and lists what is neither. */
void alea_pf2e_actor_apply_rules (AleaPf2eActor *actor);

/* It has no predicate, or asks only for a class or feats that the actor has. */
gboolean alea_pf2e_rule_always_holds (AleaPf2eActor *actor, JsonNode *rule);
