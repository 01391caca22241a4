/* What rolling a step gave. */

#pragma once

#include "engine/result.h"
#include "play/wording.h"

typedef struct
{
  char *type;
  AleaResult *roll;
  /* What the roll's total is multiplied by, and the outcome of that. */
  guint times;
  double total;
  /* The toggle or the bonus that added it, or NULL. */
  char *source;
  /* It belongs to the hit, and not to the save that follows. */
  gboolean is_beyond_save;
} AleaDamageRoll;

typedef struct AleaOutcome AleaOutcome;

/* What an outcome does to one target. */
typedef struct
{
  AleaTarget *target;
  /* NULL if it rolled none. */
  AleaOutcome *save;
  /* After the save and its resistances; 0 for a miss. Of healing, what it is given. */
  double taken;
} AleaBlow;

struct AleaOutcome
{
  AleaStep *step;
  AleaResult *check; /* may be NULL */
  AleaJudgement judgement;
  /* NULL if no game judged it, and in a line that was logged without the game's words. */
  AleaWording *wording;
  /* What those came from. Only in a fresh outcome whose check has effects or follow-ups. */
  AleaGameRoll *game_roll;

  /* Lists of AleaDamageRoll, empty where nothing was rolled. The second is the damage if the hit
   * turns out critical, which only the table can tell; it shares its dice with the first. */
  GPtrArray *damage;
  GPtrArray *critical_damage;

  /* What a random table gave, or NULL, and an AleaDamageRoll for each roll inside it. The type of
   * one is the name of the nested table, if it was for one. */
  char *text;
  GPtrArray *inner_rolls;

  /* The tape of the check, then one for each part of the damage. NULL if they were not kept. */
  GPtrArray *tapes;

  /* Each AleaBlow, or NULL without targets. */
  GArray *blows;
  /* In a record of several rows: its dice that no longer count, or NULL. */
  AleaResult *set_aside;
};

AleaOutcome *alea_outcome_new (AleaStep *step);
AleaOutcome *alea_outcome_ref (const AleaOutcome *outcome);
/* Drops a reference: an amended record shares its other rows with the earlier one. */
void alea_outcome_free (AleaOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOutcome, alea_outcome_free)

static inline guint
alea_outcome_count_blows (const AleaOutcome *outcome)
{
  return outcome->blows ? outcome->blows->len : 0;
}

static inline const AleaBlow *
alea_outcome_get_blow (const AleaOutcome *outcome, guint index)
{
  return &g_array_index (outcome->blows, AleaBlow, index);
}

/* Takes @save, which may be NULL. */
void alea_outcome_add_blow (AleaOutcome *outcome, AleaTarget *target, AleaOutcome *save,
                            double taken);

static inline gboolean
alea_outcome_has_own_dice (const AleaOutcome *outcome)
{
  return outcome->wording != NULL && outcome->wording->has_own_dice;
}

static inline gboolean
alea_outcome_lands (const AleaOutcome *outcome)
{
  return alea_step_lands (outcome->step, outcome->judgement.verdict);
}

/* The total of @parts, which is one of the outcome's two lists, after any halving. */
double alea_outcome_total_damage (const AleaOutcome *outcome, const GPtrArray *parts);

/* The highest of the check's totals, or else the damage. NaN if the check gave only texts. */
double alea_outcome_get_highest_total (const AleaOutcome *outcome);

/* Takes @roll. */
AleaDamageRoll *alea_damage_roll_new (const char *type, AleaResult *roll, guint times);
void alea_damage_roll_free (AleaDamageRoll *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamageRoll, alea_damage_roll_free)

/* Before any halving. */
double alea_damage_get_total (const GPtrArray *parts);
