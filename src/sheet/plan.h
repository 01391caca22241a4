/* An action with its values and the player's choices filled in. It no longer needs the sheet, and
 * can be rolled on any thread. */

#pragma once

#include "sheet/outcome.h"
#include "sheet/sheet.h"
#include "sheet/table.h"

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
  AleaHouseRules house_rules;
  AleaActionKind kind;
  int crit_range;
  int crit_multiplier;
  /* Only those that have an effect. */
  AleaChoices choices;
  AleaRuling ruling;

  AleaFormula *check; /* may be NULL */
  GPtrArray *damage;
  /* NULL unless it is a random table, whose dice are then the check. */
  AleaTables *tables;
} AleaPlan;

/* @scope is the sheet's, and @choices may be NULL. An error names the formula at fault. */
AleaPlan *alea_plan_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                         const AleaChoices *choices, GError **error);

/* Only what a toggle adds, for alea_plan_add_toggle(). */
AleaPlan *alea_plan_new_for_toggle (const AleaSheet *sheet, AleaScope *scope,
                                    const AleaOption *toggle, GError **error);

/* The plan that gave @outcome, which must have a recipe. */
AleaPlan *alea_plan_recall (const AleaOutcome *outcome, GError **error);

void alea_plan_free (AleaPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaPlan, alea_plan_free)

/* After a failure of either, the plan can only be freed. */
gboolean alea_plan_add_toggle (AleaPlan *plan, const AleaPlan *toggle, GError **error);
gboolean alea_plan_add_edge (AleaPlan *plan, AleaEdge edge, guint n_dice, GError **error);

/* The damage of an ordinary hit as one notation, or NULL if there is none. */
char *alea_plan_dup_damage_notation (const AleaPlan *plan);

/* The same for people, with its types, such as "1d8+4 slashing + 1d6 fire". */
char *alea_plan_describe_damage (const AleaPlan *plan);

/* What a part rolls on a critical hit, and what the total of that is multiplied by. */
AleaFormula *alea_plan_make_critical (const AleaPlan *plan, const AleaPlannedDamage *part,
                                      guint *times, GError **error);

/* The check alone, which there must be. */
AleaResult *alea_plan_roll_check (const AleaPlan *plan, AleaSource *source,
                                  AleaJudgement *judgement, GError **error);

AleaOutcome *alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error);

/* The same on the dice of a recipe's @tapes, drawing from @source only what they lack. */
AleaOutcome *alea_plan_replay (const AleaPlan *plan, const GPtrArray *tapes, AleaSource *source,
                               GError **error);
