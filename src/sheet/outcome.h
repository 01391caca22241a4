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

/* Its names in files, ended by NULL. */
extern const char *const alea_edge_names[];

/* What the player chose before the roll. */
typedef struct
{
  AleaEdge edge;
  double target; /* NaN if there is none */
  char *variant;
  GStrv toggles; /* may be NULL */
} AleaChoices;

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
  char *sheet;
  char *action;
  AleaActionKind kind;
  /* Only those that had an effect. */
  AleaChoices choices;

  AleaResult *check; /* may be NULL */
  AleaJudgement judgement;

  /* Lists of AleaDamageRoll, empty where nothing was rolled. The second is the damage if the hit
   * turns out critical, which only the table can tell; it shares its dice with the first. */
  GPtrArray *damage;
  GPtrArray *critical_damage;
} AleaOutcome;

AleaOutcome *alea_outcome_new (void);
void alea_outcome_free (AleaOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOutcome, alea_outcome_free)

void alea_damage_roll_free (AleaDamageRoll *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamageRoll, alea_damage_roll_free)

double alea_damage_get_total (const GPtrArray *parts);
