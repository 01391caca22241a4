/* What rolling an action gave. */

#pragma once

#include "engine/result.h"
#include "sheet/rules.h"

typedef enum
{
  ALEA_EDGE_NONE,
  ALEA_EDGE_ADVANTAGE,
  ALEA_EDGE_DISADVANTAGE,
} AleaEdge;

/* What the table decided about a critical hit, over the dice. */
typedef enum
{
  ALEA_RULING_NONE,
  ALEA_RULING_CRITICAL,
  ALEA_RULING_ORDINARY,
} AleaRuling;

/* Their names in files, ended by NULL. */
extern const char *const alea_edge_names[];
extern const char *const alea_ruling_names[];

/* What the player chose before the roll. */
typedef struct
{
  AleaEdge edge;
  double target; /* NaN if there is none */
  char *variant;
  GStrv toggles; /* may be NULL */
  /* How many dice the edge adds; 0 counts as 1. */
  guint spare_dice;
} AleaChoices;

AleaChoices alea_choices_copy (const AleaChoices *choices);
void alea_choices_clear (AleaChoices *choices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaChoices, alea_choices_clear)

typedef struct
{
  char *type;
  AleaResult *roll;
  /* What the roll's total is multiplied by, and the outcome of that. */
  guint times;
  double total;
} AleaDamageRoll;

typedef struct
{
  AleaDialect dialect;
  char *formula;
  char *crit_formula;
  char *type;
  AleaDamageRole role;
} AleaRecipePart;

/* What an amendment needs beside the check's notation. It holds no names, so a roll can be amended
 * whatever has become of its sheet. */
typedef struct
{
  AleaHouseRules house_rules;
  int crit_range;
  int crit_multiplier;
  GPtrArray *parts;
  /* The tape of the check, then one for each part. */
  GPtrArray *tapes;
} AleaRecipe;

typedef struct
{
  char *sheet;
  char *action;
  const AleaRules *rules;
  AleaActionKind kind;
  /* Only those that had an effect. */
  AleaChoices choices;
  AleaRuling ruling;
  gboolean is_halved;

  AleaResult *check; /* may be NULL */
  AleaJudgement judgement;

  /* Lists of AleaDamageRoll, empty where nothing was rolled. The second is the damage if the hit
   * turns out critical, which only the table can tell; it shares its dice with the first. */
  GPtrArray *damage;
  GPtrArray *critical_damage;

  /* What a random table gave, or NULL, and an AleaDamageRoll for each roll inside it. The type of
   * one is the name of the nested table, if it was for one. */
  char *text;
  GPtrArray *inner_rolls;

  /* NULL if it cannot be amended. */
  AleaRecipe *recipe;
} AleaOutcome;

AleaOutcome *alea_outcome_new (void);
void alea_outcome_free (AleaOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOutcome, alea_outcome_free)

/* The total of @parts, which is one of the outcome's two lists, after any halving. */
double alea_outcome_total_damage (const AleaOutcome *outcome, const GPtrArray *parts);

/* Takes @roll. */
AleaDamageRoll *alea_damage_roll_new (const char *type, AleaResult *roll, guint times);
void alea_damage_roll_free (AleaDamageRoll *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamageRoll, alea_damage_roll_free)

/* Before any halving. */
double alea_damage_get_total (const GPtrArray *parts);

AleaRecipe *alea_recipe_new (void);
void alea_recipe_free (AleaRecipe *recipe);
void alea_recipe_part_free (AleaRecipePart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRecipe, alea_recipe_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRecipePart, alea_recipe_part_free)
