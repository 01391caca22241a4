/* What a game says about a check and about critical damage. */

#pragma once

#include <json-glib/json-glib.h>
#include <math.h>

#include "engine/result.h"
#include "games/check.h"
#include "games/combat.h"

typedef enum
{
  ALEA_KIND_ATTACK,
  ALEA_KIND_SAVE,
  ALEA_KIND_CHECK,
  ALEA_KIND_OTHER,
} AleaActionKind;

#define ALEA_ALL_KINDS 0xfU

typedef enum
{
  ALEA_ROLE_WEAPON,
  ALEA_ROLE_EXTRA,
  ALEA_ROLE_CRIT_ONLY,
} AleaDamageRole;

/* From worst to best, after the first. */
typedef enum
{
  ALEA_VERDICT_NONE,
  ALEA_VERDICT_CRITICAL_FAILURE,
  ALEA_VERDICT_FAILURE,
  ALEA_VERDICT_SUCCESS,
  ALEA_VERDICT_CRITICAL_SUCCESS,
} AleaVerdict;

typedef enum
{
  /* A critical hit adds the most that its dice can give, instead of more dice. */
  ALEA_HOUSE_MAXIMUM_PLUS_ROLL = 1 << 0,
  ALEA_HOUSE_NO_WILD_DIE = 1 << 1,
} AleaHouseRules;

/* A name in files, and a title to be translated, for each bit of AleaHouseRules. */
extern const char *const alea_house_rule_names[];
extern const char *const alea_house_rule_titles[];

/* The names of the first three in files, each ended by NULL. */
extern const char *const alea_kind_names[];
extern const char *const alea_role_names[];
extern const char *const alea_verdict_names[];

typedef struct
{
  AleaActionKind kind;
  double total;
  int natural;   /* 0 if there is none */
  double target; /* NaN if there is none */
  int crit_range;
  /* Needed only by rules that have reads_dice set. */
  const AleaResult *result;
  /* NULL for the one that the rules have for this kind. */
  const AleaGameCheck *judge;
} AleaCheck;

typedef struct
{
  AleaVerdict verdict;
  /* With no target and no verdict: the highest targets that the check would meet, and would meet
   * critically. NaN where the rules have nothing to add. */
  double succeeds_up_to;
  double critical_up_to;
  /* The game's own word for the verdict, such as "hard" or "botch"; static, or NULL. */
  const char *grade;
  /* What the game counts: successes, raises or shifts. NaN if it counts nothing. */
  double margin;
  /* Its outcome deals critical damage though it is no critical success. */
  gboolean deals_critical;
} AleaJudgement;

#define ALEA_NO_JUDGEMENT                                                                          \
  ((AleaJudgement){ ALEA_VERDICT_NONE, (double)NAN, (double)NAN, NULL, (double)NAN })

/* What a critical hit does to a part of the damage. */
typedef enum
{
  ALEA_CRITICAL_SAME,
  ALEA_CRITICAL_DICE,
  ALEA_CRITICAL_TOTAL,
  ALEA_CRITICAL_DICE_TOTAL,
  ALEA_CRITICAL_MAXIMUM,
  ALEA_CRITICAL_BEST_HALF,
  ALEA_CRITICAL_MAXIMIZED,
} AleaCriticalRule;

/* One game, as its file describes it. It never changes. */
typedef struct
{
  const char *name;
  /* In the user's language, as all its labels are. */
  const char *title;
  /* Of a user's game, or NULL. */
  const char *path;
  gboolean is_missing;
  /* The checks that throw dice, as JSON without what judges them. A sheet keeps this, to roll
   * without the game's file. NULL for a bundled game. */
  const char *outline;

  /* Each AleaGameCheck, and the one that judges the formula of each AleaActionKind, or NULL. */
  GPtrArray *checks;
  const AleaGameCheck *judges[ALEA_KIND_OTHER + 1];

  AleaCombatRules combat;

  /* As JSON, which is parsed only for a new sheet or a new part of one; each may be NULL. */
  const char *sheet;
  const char *creature;
  const char *effects;
  const char *builders;
  const char *attack;

  /* The rest is about buttons with a formula. Neither of the first two is for ALEA_KIND_OTHER. */
  guint rival_die;
  gboolean explodes;

  /* For ALEA_ROLE_WEAPON and ALEA_ROLE_EXTRA. */
  AleaCriticalRule critical[2];
  /* The sides of a die that a critical hit adds, unless the action has a part of its own for that.
   */
  int critical_die;
  /* What a hit deals at the least, before it is doubled and before dice that only a critical hit
   * adds. */
  int least_damage;

  /* Advantage rolls up to max_advantage more dice of advantage_sides; 0 where the game has nothing
   * like it. */
  guint advantage_sides;
  guint max_advantage;
  /* The spare dice are tens dice, which share the first die's units. */
  gboolean advantage_shares_units;

  /* Where none is given; 0 for none. */
  double usual_target;
  /* If not 0, the target is a difficulty for each die of so many sides. */
  guint target_is_per_die;
  gboolean low_is_good;
  gboolean reads_dice;

  /* What a sheet and an action can choose. */
  AleaHouseRules house_rules;
  gboolean has_crit_range;
  gboolean has_crit_multiplier;
  gboolean has_critical_traits;

  /* Owns all that the game points to. */
  struct AleaGameMemory *memory;
} AleaGame;

/* Fails, naming the checks that there are. */
const AleaGameCheck *alea_game_find_check (const AleaGame *game, const char *id, GError **error);

/* Turn what is written on a button into what the game rolls for it. Each leaves its own result as
 * it is. */
AleaFormula *alea_game_prepare_check (const AleaGame *game, AleaFormula *check, double target,
                                      AleaHouseRules house_rules, GError **error);
AleaFormula *alea_game_prepare_damage (const AleaGame *game, AleaFormula *damage, GError **error);

/* NULL if that kind is not judged. A game with no check for any kind judges a total against a
 * target. */
const AleaGameCheck *alea_game_get_judge (const AleaGame *game, AleaActionKind kind);

AleaJudgement alea_game_judge (const AleaGame *game, const AleaCheck *check);

/* The game's words for a judgement of a formula that was kept without them; NULL for the usual
 * ones. */
char *alea_game_describe (const AleaGame *game, const AleaJudgement *judgement, AleaActionKind kind,
                          double total);

/* Whether the game's target is a total that a typed @formula could be meant to reach. An armour
 * class says nothing about 8d6. */
gboolean alea_game_target_suits (const AleaGame *game, const AleaFormula *formula);

static inline gboolean
alea_verdict_is_success (AleaVerdict verdict)
{
  return verdict >= ALEA_VERDICT_SUCCESS;
}

static inline gboolean
alea_verdict_is_failure (AleaVerdict verdict)
{
  return verdict == ALEA_VERDICT_FAILURE || verdict == ALEA_VERDICT_CRITICAL_FAILURE;
}

static inline gboolean
alea_judgement_deals_critical (const AleaJudgement *judgement)
{
  return judgement->verdict == ALEA_VERDICT_CRITICAL_SUCCESS || judgement->deals_critical;
}
