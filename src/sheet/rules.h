/* What a game says about a check and about critical damage. */

#pragma once

#include <glib.h>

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

/* The names of those three in files, each ended by NULL. */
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
} AleaCheck;

typedef struct
{
  AleaVerdict verdict;
  /* With no target and no verdict: the highest targets that the check would meet, and would meet
   * critically. NaN where the rules have nothing to add. */
  double succeeds_up_to;
  double critical_up_to;
} AleaJudgement;

typedef struct
{
  guint dice_times;
  guint total_times;
} AleaCritical;

typedef struct
{
  const char *name;
  const char *title; /* to be translated */
  void (*judge) (const AleaCheck *check, AleaJudgement *judgement);
  /* Never asked about ALEA_ROLE_CRIT_ONLY. */
  AleaCritical (*multiply) (AleaDamageRole role, guint crit_multiplier);
  gboolean has_crit_range;
  gboolean has_crit_multiplier;
} AleaRules;

/* Ended by one without a name. The first is "none". */
extern const AleaRules alea_all_rules[];

const AleaRules *alea_rules_find (const char *name);
AleaJudgement alea_rules_judge (const AleaRules *rules, const AleaCheck *check);
