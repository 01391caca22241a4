#include "play/roll-odds.h"

#include "play/damage-odds.h"

static void
roll_free (gpointer roll)
{
  alea_odds_unref (((AleaRollOdds *)roll)->damage);
  g_free (roll);
}

void
alea_roll_odds_table_init (AleaRollOddsTable *table, const AleaPlan *plan,
                           const AleaOddsOptions *options)
{
  *table = (AleaRollOddsTable){
    plan, options, .rolls = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, roll_free)
  };
  alea_budget_init (&table->budget, options);
}

void
alea_roll_odds_table_clear (AleaRollOddsTable *table)
{
  g_hash_table_unref (table->rolls);
}

const AleaAim *
alea_step_find_aim (const AleaStep *step, guint place)
{
  const AleaAim *aim =
      step->aims ? &g_array_index (step->aims, AleaAim, MIN (place, step->aims->len - 1)) : NULL;

  return aim != NULL && aim->target->place == place ? aim : NULL;
}

static char *
dup_roll_key (const AleaRollOddsTable *table, const AleaStep *step)
{
  const AleaAim *aim = alea_step_find_aim (step, table->place);
  g_autofree char *own = alea_step_dup_odds_key (step);
  g_autofree char *save = aim && aim->save ? alea_step_dup_odds_key (aim->save) : NULL;

  return g_strdup_printf ("%d %zu:%s %s", aim ? (int)table->place : -1, strlen (own), own,
                          save ? save : "");
}

AleaOdds *
alea_roll_odds_compute_save (AleaRollOddsTable *table, const AleaStep *step, GError **error)
{
  const AleaAim *aim = alea_step_find_aim (step, table->place);
  AleaChances chances;

  return aim && aim->save ? alea_step_compute_chances (aim->save, table->options, &chances, error)
                          : alea_odds_new_certain (ALEA_VERDICT_NONE);
}

AleaOdds *
alea_roll_odds_compute_hit (AleaRollOddsTable *table, const AleaStep *step, gboolean is_critical,
                            AleaShare share, GError **error)
{
  const AleaAim *aim = alea_step_find_aim (step, table->place);
  const AleaStep *first = table->plan->steps->pdata[0];

  if (step->damage->len == 0 || step->heals != first->heals ||
      (aim == NULL && table->plan->targets->len > 0))
    return alea_odds_new_certain (0);
  if (aim == NULL || step->heals != ALEA_HEALS_NOTHING)
    return alea_step_compute_damage_odds (step, is_critical, table->options, error);
  return alea_step_compute_taken_odds (step, is_critical, aim->target->guard, share, table->options,
                                       error);
}

/* @chances are those of an ordinary and of a critical hit. */
static gboolean
compute_damage (AleaRollOddsTable *table, const AleaStep *step, const double chances[2],
                AleaRollOdds *roll, GError **error)
{
  g_autoptr (AleaOdds) saves = alea_roll_odds_compute_save (table, step, error);
  g_auto (AleaMixture) mixture = { 0 };

  if (saves == NULL)
    return FALSE;

  alea_mixture_init (&mixture);
  roll->n_samples = alea_fewer_samples (roll->n_samples, saves->n_samples);
  for (int is_critical = FALSE; is_critical <= TRUE; is_critical++)
    for (guint i = 0; chances[is_critical] > 0 && i < saves->n_values; i++)
      {
        g_autoptr (AleaOdds) hit = alea_roll_odds_compute_hit (
            table, step, is_critical,
            alea_save_get_share (step->on_save, (AleaVerdict)saves->values[i]), error);

        if (hit == NULL)
          return FALSE;
        alea_mixture_add (&mixture, &table->budget, hit,
                          chances[is_critical] / roll->lands * saves->chances[i]);
        roll->n_samples = alea_fewer_samples (roll->n_samples, hit->n_samples);
      }
  roll->damage = alea_mixture_finish (&mixture);
  return TRUE;
}

static gboolean
compute_roll (AleaRollOddsTable *table, const AleaStep *step, AleaRollOdds *roll, GError **error)
{
  double landings[2] = { alea_step_has_check (step) ? 0 : 1, 0 };
  g_autoptr (AleaOdds) verdicts = NULL;
  AleaChances chances = { 0 };
  gboolean can_miss = FALSE;

  if (alea_step_has_check (step) &&
      (verdicts = alea_step_compute_chances (step, table->options, &chances, error)) == NULL)
    return FALSE;

  roll->n_samples = chances.n_samples;
  roll->is_decided = chances.undecided == 0;
  for (guint i = 0; i < chances.n_outcomes; i++)
    {
      const AleaChance *outcome = &chances.outcomes[i];
      AleaVerdict verdict = alea_tone_get_verdict (outcome->tone);

      roll->is_decided &= verdict != ALEA_VERDICT_NONE || outcome->chance == 0;
      roll->succeeds += alea_verdict_is_success (verdict) ? outcome->chance : 0;
      if (alea_step_lands (step, verdict))
        landings[step->kind == ALEA_KIND_ATTACK && outcome->deals_critical] += outcome->chance;
      else
        can_miss |= outcome->chance > 0;
    }

  roll->lands = can_miss ? landings[0] + landings[1] : 1;
  return !roll->is_decided || roll->lands == 0 ||
         compute_damage (table, step, landings, roll, error);
}

const AleaRollOdds *
alea_roll_odds_look_up (AleaRollOddsTable *table, const AleaStep *step, GError **error)
{
  g_autofree char *key = dup_roll_key (table, step);
  AleaRollOdds *roll = g_hash_table_lookup (table->rolls, key);

  if (roll != NULL)
    return roll;
  g_hash_table_insert (table->rolls, g_steal_pointer (&key), roll = g_new0 (AleaRollOdds, 1));
  return compute_roll (table, step, roll, error) ? roll : NULL;
}
