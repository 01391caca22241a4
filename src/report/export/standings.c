#include "report/export/standings.h"

#include <math.h>

#include "engine/odds/odds.h"
#include "report/stats/ranking.h"

/* Throws of any further notation do not count toward luck, which keeps an export quick. */
#define MAX_NOTATIONS 1000
#define MAX_RANKED_DICE 100

/* Both are NULL if it has no exact odds. */
typedef struct
{
  AleaFormula *formula;
  AleaOdds *odds;
} Notation;

static void
notation_free (gpointer data)
{
  Notation *notation = data;

  g_clear_pointer (&notation->formula, alea_formula_unref);
  g_clear_pointer (&notation->odds, alea_odds_unref);
  g_free (notation);
}

static void
standing_free (gpointer standing)
{
  g_free (((AleaStanding *)standing)->name);
  g_free (standing);
}

AleaStandings *
alea_standings_new (void)
{
  AleaStandings *standings = g_new (AleaStandings, 1);

  standings->rows = g_ptr_array_new_with_free_func (standing_free);
  standings->odds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, notation_free);
  return standings;
}

void
alea_standings_free (AleaStandings *standings)
{
  g_ptr_array_unref (standings->rows);
  g_hash_table_unref (standings->odds);
  g_free (standings);
}

double
alea_standing_get_luck (const AleaStanding *standing)
{
  return standing->n_ranked > 0 ? standing->rank_sum / standing->n_ranked : (double)NAN;
}

static AleaStanding *
get_standing (AleaStandings *standings, const char *name)
{
  AleaStanding *standing;

  for (guint i = 0; i < standings->rows->len; i++)
    if (g_strcmp0 (((AleaStanding *)standings->rows->pdata[i])->name, name) == 0)
      return standings->rows->pdata[i];

  standing = g_new0 (AleaStanding, 1);
  standing->name = g_strdup (name);
  g_ptr_array_add (standings->rows, standing);
  return standing;
}

static gboolean
has_name (gconstpointer standing, gconstpointer name)
{
  return g_strcmp0 (((const AleaStanding *)standing)->name, name) == 0;
}

static AleaStanding *
find_roller (AleaStandings *standings, const AleaOutcome *outcome)
{
  /* Typed damage is a step of a sheet without a name. */
  const char *name = g_strcmp0 (outcome->step->sheet, "") != 0 ? outcome->step->sheet : NULL;
  gboolean fits = standings->rows->len < ALEA_MAX_STANDINGS ||
                  g_ptr_array_find_with_equal_func (standings->rows, name, has_name, NULL);

  return get_standing (standings, fits ? name : NULL);
}

static const Notation *
look_up (AleaStandings *standings, const AleaResult *result)
{
  g_autofree char *key = g_strdup_printf ("%d %s", result->dialect, result->notation);
  Notation *notation = g_hash_table_lookup (standings->odds, key);

  if (notation != NULL || g_hash_table_size (standings->odds) >= MAX_NOTATIONS)
    return notation;

  notation = g_new0 (Notation, 1);
  notation->formula = alea_formula_parse (result->notation, result->dialect, NULL, NULL);
  if (notation->formula != NULL)
    notation->odds = alea_odds_compute (notation->formula, &(AleaOddsOptions){ TRUE }, NULL);
  g_hash_table_insert (standings->odds, g_steal_pointer (&key), notation);
  return notation;
}

static void
rank (AleaStandings *standings, AleaStanding *standing, const AleaResult *result,
      gboolean low_is_good)
{
  const Notation *notation = result && result->dice->len > 0 && result->dice->len <= MAX_RANKED_DICE
                                 ? look_up (standings, result)
                                 : NULL;
  const AleaOdds *odds = notation ? notation->odds : NULL;
  double total;
  double share;

  if (odds == NULL || !alea_odds_is_exact (odds) || odds->n_texts > 0 || odds->min == odds->max)
    return;

  total = alea_result_get_ranked_total (result, notation->formula);
  if (!(total >= odds->min && total <= odds->max))
    return;

  share = (alea_odds_get_below (odds, total) + alea_odds_get_at_most (odds, total)) / 2 /
          (1 - odds->undefined);
  standing->rank_sum += low_is_good ? 1 - share : share;
  standing->n_ranked++;
}

/* A table's rows and a game's own dice are not better for being higher. */
static void
add_luck (AleaStandings *standings, AleaStanding *standing, const AleaOutcome *outcome)
{
  const AleaStep *step = outcome->step;

  if (outcome->text != NULL || alea_outcome_has_own_dice (outcome))
    return;

  rank (standings, standing, outcome->check,
        step->action != NULL && step->game->low_is_good && step->kind != ALEA_KIND_OTHER);
  for (guint i = 0; i < outcome->damage->len; i++)
    rank (standings, standing, ((const AleaDamageRoll *)outcome->damage->pdata[i])->roll, FALSE);
}

static AleaMarks
collect_marks (const AleaResult *result)
{
  AleaMarks marks = 0;

  for (guint i = 0; result != NULL && i < result->dice->len; i++)
    if (alea_die_counts (alea_result_die (result, i)))
      marks |= alea_result_get_marks_with_naturals (result, alea_result_die (result, i));
  return marks;
}

/* Where no rule has judged a roll, its natural 20s and 1s tell. */
static void
add_results (AleaStanding *standing, const AleaOutcome *outcome)
{
  AleaVerdict verdict = outcome->judgement.verdict;
  gboolean is_judged = verdict != ALEA_VERDICT_NONE;
  AleaMarks marks = is_judged || outcome->text != NULL ? 0 : collect_marks (outcome->check);

  standing->n_crits += verdict == ALEA_VERDICT_CRITICAL_SUCCESS || (marks & ALEA_MARK_CRIT_SUCCESS);
  standing->n_fumbles +=
      verdict == ALEA_VERDICT_CRITICAL_FAILURE || (marks & ALEA_MARK_CRIT_FAILURE);
  if (outcome->damage->len > 0 && !outcome->step->heals &&
      (!is_judged || alea_verdict_is_success (verdict)))
    standing->damage += alea_outcome_total_damage (outcome, outcome->damage);
}

/* Results are those that stood in the end. Luck is that of the first throw, as an amendment is
 * chosen after seeing the dice. */
void
alea_standings_add (AleaStandings *standings, const AleaRecord *record, gboolean is_replaced)
{
  const AleaStanding *counted = NULL;

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);
      AleaStanding *standing = find_roller (standings, outcome);

      if (!record->supersedes)
        add_luck (standings, standing, outcome);
      if (is_replaced)
        continue;

      add_results (standing, outcome);
      standing->n_rolls += i == 0 || standing != counted;
      counted = standing;
    }
}
