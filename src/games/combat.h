/* What a game says about hit points, damage, turns and rests. A name is a label in each of its
 * languages, the user's first, as a sheet may have been made in any. Formulas are in a sheet's
 * notation, over its values. Whatever the game does not say is NULL. */

#pragma once

#include "games/member.h"

typedef const char *const *AleaNames;

typedef struct
{
  const char *id;
  AleaNames names;
} AleaDamageType;

typedef enum
{
  ALEA_ORDER_HIGHEST,
  ALEA_ORDER_LOWEST,
  ALEA_ORDER_MANUAL,
} AleaTurnOrder;

/* A counter that a rest refills only in part. */
typedef struct
{
  AleaNames counter;
  /* It may use @max, the counter's, and @choice, the answer to the rest's question from 0. */
  const char *amount;
} AleaRecovery;

typedef struct
{
  const char *label;
  /* What one hit die heals, with @die for its roll, if they are spent in this rest. */
  const char *hit_die;
  const char *question;
  const char *const *choices;
  int usual_choice;
  GPtrArray *recoveries;
} AleaRestRule;

typedef struct
{
  /* The counters that have these roles on a sheet that marks none. */
  AleaNames hit_points;
  AleaNames temporary;
  AleaNames hit_dice;
  /* The AleaNames of each counter that is emptied when someone who is down is healed. */
  GPtrArray *tallies;

  GPtrArray *damage_types;
  /* What the vulnerable take, in percent of the damage. */
  int vulnerability;

  /* The AleaNames of each save, those of its button first. */
  GPtrArray *saves;

  AleaNames concentration_save;
  /* It may use @damage. */
  const char *concentration_dc;

  AleaTurnOrder order;
  /* The button to roll on a sheet that has none named Initiative, or else a formula. */
  AleaNames initiative_action;
  const char *initiative_formula;

  /* The short one and the long one. Unless the game has rests of its own, both only refill. */
  gboolean has_own_rests;
  AleaRestRule rests[2];
} AleaCombatRules;

void alea_combat_rules_init (AleaCombatRules *rules, AleaGameMemory *memory);

/* From the top of a game's file. */
void alea_combat_rules_read (AleaCombatRules *rules, AleaMember root);

/* Whether @name is one of @names, whatever its case and accents. Either may be NULL. */
gboolean alea_names_include (AleaNames names, const char *name);

/* By its id or its name in any language; NULL if the game has no such type. */
const AleaDamageType *alea_find_damage_type (const AleaCombatRules *rules, const char *name);

/* Whether two words are one type of damage, as "Fire" and "fogo" are. Either may be NULL. */
gboolean alea_damage_types_match (const AleaCombatRules *rules, const char *a, const char *b);

/* Every name of the save that has @name, such as "dex"; NULL if the game has none. */
AleaNames alea_find_save (const AleaCombatRules *rules, const char *name);
