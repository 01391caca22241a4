/* An action with its values and the player's choices filled in. It no longer needs the sheet, and
 * can be rolled on any thread. */

#pragma once

#include "sheet/outcome.h"
#include "sheet/sheet.h"

typedef struct
{
  AleaFormula *formula;
  AleaFormula *crit_formula; /* may be NULL */
  char *type;
  AleaDamageRole role;
} AleaPlannedDamage;

typedef struct
{
  char *sheet;
  char *action;
  const AleaRules *rules;
  AleaActionKind kind;
  int crit_range;
  int crit_multiplier;
  /* Only those that have an effect. */
  AleaChoices choices;

  AleaFormula *check; /* may be NULL */
  GPtrArray *damage;
} AleaPlan;

/* @scope is the sheet's, and @choices may be NULL. An error names the formula at fault. */
AleaPlan *alea_plan_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                         const AleaChoices *choices, GError **error);
void alea_plan_free (AleaPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaPlan, alea_plan_free)

/* The damage of an ordinary hit as one notation, or NULL if there is none. */
char *alea_plan_dup_damage_notation (const AleaPlan *plan);

/* The same for people, with its types, such as "1d8+4 slashing + 1d6 fire". */
char *alea_plan_describe_damage (const AleaPlan *plan);

AleaOutcome *alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error);
