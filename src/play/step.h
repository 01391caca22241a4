/* One roll of a plan, with every value and choice filled in: a check and its damage, a random
 * table, or a typed formula. It needs no sheet. Once shared it never changes, so any thread may
 * roll it or work out its odds. */

#pragma once

#include "engine/formula.h"
#include "games/game-roll.h"
#include "play/target.h"
#include "sheet/sheet.h"

/* A table with every table that it can lead to. */
typedef struct AleaTables AleaTables;

/* What the table decided about a critical hit, over the dice. */
typedef enum
{
  ALEA_RULING_NONE,
  ALEA_RULING_CRITICAL,
  ALEA_RULING_ORDINARY,
} AleaRuling;

/* What the player chose before the roll. */
typedef struct
{
  /* How many spare dice to throw; negative for disadvantage. */
  int advantage;
  double target; /* NaN if there is none */
  char *variant;
  GStrv toggles; /* may be NULL */
  /* The amounts of toggles, as pointers by name. NULL for those that are chosen on the sheet. */
  GHashTable *amounts;
  /* For this roll only, as typed: "+2 flanking", "1d4" or "1d6 fire damage". May be NULL. */
  char *bonus;
} AleaChoices;

void alea_choices_set_amount (AleaChoices *choices, const char *toggle, int amount);
void alea_choices_clear (AleaChoices *choices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaChoices, alea_choices_clear)

typedef struct
{
  AleaFormula *formula;
  AleaFormula *crit_formula; /* may be NULL */
  char *type;
  AleaDamageRole role;
  /* The toggle or the bonus that added it, or NULL. */
  char *source;
} AleaStepDamage;

typedef struct AleaStep AleaStep;

typedef struct
{
  AleaTarget *target;
  /* What it rolls to save, or NULL. */
  AleaStep *save;
} AleaAim;

struct AleaStep
{
  /* Both NULL for a typed roll. */
  char *sheet;
  char *action;
  /* The action is only a title: it is a typed roll that a game judged, or a bare check. */
  gboolean has_no_button;

  const AleaGame *game;
  AleaHouseRules house_rules;
  AleaActionKind kind;
  int crit_range;
  int crit_multiplier;

  /* Only those that have an effect. */
  AleaChoices choices;
  AleaRuling ruling;
  gboolean is_halved;

  /* A step from the log has its formulas only if the log kept them. */
  AleaFormula *check; /* may be NULL */
  GPtrArray *damage;

  /* NULL for the game's usual judge. One that throws its own dice does so with these inputs, and
   * the step then has no formula. */
  const AleaGameCheck *game_check;
  AleaInputs inputs;
  /* Each AleaTaken, in order; NULL if there are none. */
  GArray *taken;

  /* NULL unless it is a random table, whose dice are then the check. */
  AleaTables *tables;

  /* On a card of several attackers, the id of this one's sheet. Otherwise NULL. */
  char *sheet_id;
  /* The save that it calls for, or NULL, with its difficulty and what a success takes. */
  char *save;
  int dc;
  AleaSaveSuccess on_save;
  /* The level that a spell is cast at, or 0; and the button's note with its values, or NULL. */
  int slot;
  char *note;
  AleaHealing heals;
  /* How many dice advantage throws, or 0; and the advantage that was chosen, before toggles. */
  int advantage_dice;
  int chosen_advantage;

  /* Each AleaAim, or NULL. */
  GArray *aims;
  /* Only in a plan: those of its toggles that stay only if it is the first to hit. May be NULL. */
  GStrv riders;
  /* Of a toggle's step, whose critical settings are changes. */
  int reroll_damage;
};

/* @scope is the sheet's, and @choices may be NULL. An error names the formula at fault. Of a
 * button that rolls several times it is the first roll. */
AleaStep *alea_step_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                         const AleaChoices *choices, GError **error);

/* With nothing to roll yet. */
AleaStep *alea_step_new_blank (const char *sheet, const char *action, const AleaGame *game,
                               AleaActionKind kind);

/* Only what a toggle adds, for alea_step_add_toggle(). */
AleaStep *alea_step_new_for_toggle (const AleaSheet *sheet, AleaScope *scope,
                                    const AleaOption *toggle, GError **error);

/* @formula may be NULL, for a step to be filled in. */
AleaStep *alea_step_new_typed (AleaFormula *formula);

/* Not for a table. */
AleaStep *alea_step_copy (const AleaStep *step);

AleaStep *alea_step_ref (AleaStep *step);
void alea_step_unref (AleaStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaStep, alea_step_unref)

/* After a failure of any of these, the step can only be dropped. */
gboolean alea_step_add_toggle (AleaStep *step, const AleaStep *toggle, GError **error);
gboolean alea_step_add_bonus (AleaStep *step, const AleaStep *bonus, GError **error);
gboolean alea_step_add_to_check (AleaStep *step, AleaFormula *bonus, GError **error);
gboolean alea_step_add_advantage (AleaStep *step, int advantage, GError **error);
gboolean alea_step_add_damage (AleaStep *step, const AleaDamage *damage, AleaDialect dialect,
                               AleaScope *scope, GError **error);

/* Adds what the game and @action's traits give a critical hit, and turns what is written into what
 * the game rolls. */
gboolean alea_step_finish (AleaStep *step, const AleaAction *action, GError **error);

gboolean alea_step_has_toggle (const AleaStep *step, const char *name);
/* Lists a toggle as having had an effect, with its amount. */
void alea_step_note_toggle (AleaStep *step, const AleaStep *toggle);
/* Takes out one that only added damage. */
void alea_step_drop_toggle (AleaStep *step, const char *name);

/* Takes @save, which may be NULL. */
void alea_step_aim (AleaStep *step, AleaTarget *target, AleaStep *save);

/* Whether its damage is dealt after that verdict. That of a saving throw is for those who fail. */
static inline gboolean
alea_step_lands (const AleaStep *step, AleaVerdict verdict)
{
  return step->kind == ALEA_KIND_SAVE && step->ruling == ALEA_RULING_NONE
             ? !alea_verdict_is_success (verdict)
             : !alea_verdict_is_failure (verdict);
}

static inline gboolean
alea_step_throws_own_dice (const AleaStep *step)
{
  return step->game_check != NULL && !step->game_check->judges_formula;
}

/* The dice of a table are none. */
static inline gboolean
alea_step_has_check (const AleaStep *step)
{
  return step->tables == NULL && (step->check != NULL || alea_step_throws_own_dice (step));
}

/* The check that throws or judges it, or NULL. */
const AleaGameCheck *alea_step_get_judge (const AleaStep *step);

/* Its formula, or its dice as in "3d10 + 2d10 Hunger"; NULL if it has only damage. */
char *alea_step_describe_roll (const AleaStep *step);

/* Why no damage can follow the filled-in @check, or NULL if it can. */
const char *alea_check_roll_for_damage (const AleaFormula *check);

/* Whether its spare dice are tens dice, which share the units of the first. */
gboolean alea_step_shares_units (const AleaStep *step);

/* The damage of an ordinary hit as one notation, or NULL if there is none. */
char *alea_step_dup_damage_notation (const AleaStep *step);

/* The same for people, with its types, such as "1d8+4 slashing + 1d6 fire". */
char *alea_step_describe_damage (const AleaStep *step);
