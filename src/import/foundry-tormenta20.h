/* An actor of Foundry's Tormenta20 system, as the parts of its format share it. */

#pragma once

#include "import/character.h"
#include "import/foundry-terms.h"

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  AleaFoundryScope scope;

  JsonNode *document;
  JsonNode *system;
  JsonNode **items;
  gboolean is_npc;
  /* Before the game's "Jogo do Ano" edition, attributes were scores. */
  gboolean has_scores;
  /* It is a threat with one difficulty class for all that it does. */
  gboolean has_own_dc;
} AleaTormentaActor;

/* foundry-tormenta20.c */

/* "@for" for "for"; NULL if it is no attribute. */
const char *alea_tormenta_get_attribute (const char *key);

/* The bonus of the skill that Foundry calls @key, or NULL. @attribute is a formula that stands in
 * for the skill's own, or NULL. */
const char *alea_tormenta_make_check (AleaTormentaActor *actor, const char *key,
                                      const char *attribute);

/* The button of the skill that Foundry calls @key, or NULL. */
const AleaStat *alea_tormenta_find_skill (AleaTormentaActor *actor, const char *key);

/* The system's flags on a document. */
JsonNode *alea_tormenta_get_flags (JsonNode *document);

/* 0, with a warning, if it is no number. */
int alea_tormenta_compute_bonus (AleaTormentaActor *actor, const char *bonus);

/* foundry-tormenta20-defenses.c */

void alea_tormenta_read_defenses (AleaTormentaActor *actor);
void alea_tormenta_read_spell_dc (AleaTormentaActor *actor);

/* foundry-tormenta20-items.c */

void alea_tormenta_add_items (AleaTormentaActor *actor);

/* Adds each term of a Foundry formula. Only the first dice of one that @may_multiply, and those
 * that say so, are multiplied by a critical hit. */
void alea_tormenta_add_terms (AleaTormentaActor *actor, GPtrArray *parts, const char *text,
                              const char *type, gboolean may_multiply);

/* The game's own word, which Foundry writes without its accents; NULL for damage of no type. */
const char *alea_tormenta_name_type (AleaReading *reading, const char *type);

/* foundry-tormenta20-effects.c */

/* Makes those that are in force part of the actor. */
void alea_tormenta_apply_effects (AleaTormentaActor *actor);

/* A weapon's upgrades, which Foundry ticks for every roll, and a spell's enhancements. */
void alea_tormenta_apply_upgrades (AleaTormentaActor *actor, JsonNode *item, AleaPower *power);
void alea_tormenta_add_enhancements (AleaTormentaActor *actor, JsonNode *item, AleaPower *power,
                                     int base_cost);

/* Unless its effects speak for it. */
void alea_tormenta_mention_item (AleaTormentaActor *actor, JsonNode *item);

/* Those that the player may add to a roll or switch on. */
void alea_tormenta_add_toggles (AleaTormentaActor *actor);
