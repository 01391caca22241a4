#include "play/plan-odds.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/odds/distribution.h"
#include "play/damage-odds.h"
#include "play/roll-odds.h"

/* Each set of the riders that have hit so far has a total of its own. */
#define MAX_RIDERS 6
#define N_STATES (1U << MAX_RIDERS)

typedef struct
{
  double chance;
  AleaOdds *total;
} State;

typedef struct
{
  AleaRollOddsTable table;
  /* A key for each rider. */
  GPtrArray *riders;

  State states[N_STATES];
  AleaOdds *hits;
  guint n_checks;
  guint n_samples;
  gboolean is_undecided;
} Work;

static void
work_clear (Work *work)
{
  alea_roll_odds_table_clear (&work->table);
  g_ptr_array_unref (work->riders);
  for (guint i = 0; i < N_STATES; i++)
    alea_odds_unref (work->states[i].total);
  alea_odds_unref (work->hits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

/* All that the damage to a target depends on, besides the plan's own rolls. NULL if none of those
 * is aimed at it. */
static char *
dup_target_key (const AleaPlan *plan, const AleaTarget *target)
{
  GString *key = g_string_new (NULL);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AleaAim *aim = alea_step_find_aim (plan->steps->pdata[i], target->place);
      g_autofree char *save = aim && aim->save ? alea_step_dup_odds_key (aim->save) : NULL;

      if (aim != NULL)
        g_string_append_printf (key, "%u %zu:%s", i, save ? strlen (save) : 0, save ? save : "");
    }
  if (key->len == 0)
    return g_string_free (key, TRUE);

  g_string_append_printf (key, "\n%p", (const void *)target->guard->game);
  for (guint i = 0; i < target->guard->wards->len; i++)
    {
      const AleaWard *ward = &g_array_index (target->guard->wards, AleaWard, i);

      g_string_append_printf (key, "\n%d %a %s", ward->effect, ward->amount,
                              ward->type ? ward->type : "");
    }
  return g_string_free (key, FALSE);
}

/* Its bit in the index of a state; 0 if there are too many. */
static guint
find_rider (Work *work, const AleaStep *step, const char *name)
{
  g_autofree char *key = g_strconcat (step->sheet_id ? step->sheet_id : "", "/", name, NULL);
  guint place = work->riders->len;

  if (!g_ptr_array_find_with_equal_func (work->riders, key, g_str_equal, &place))
    g_ptr_array_add (work->riders, g_steal_pointer (&key));
  return place < MAX_RIDERS ? 1U << place : 0;
}

/* @step without the riders that *@state has used, which gains those that are left. */
static AleaStep *
drop_riders (Work *work, AleaStep *step, guint *state, GError **error)
{
  g_autoptr (AleaStep) copy = step->tables ? alea_step_ref (step) : alea_step_copy (step);

  for (GStrv rider = step->riders; step->tables == NULL && rider != NULL && *rider != NULL; rider++)
    {
      guint bit = find_rider (work, step, *rider);

      if (bit == 0)
        {
          alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                          _ ("Odds can follow at most %d effects that are for one roll"),
                          MAX_RIDERS);
          return NULL;
        }
      if (*state & bit)
        alea_step_drop_toggle (copy, *rider);
      *state |= bit;
    }
  return g_steal_pointer (&copy);
}

/* Another way of getting to @state. */
static void
reach (Work *work, State *state, AleaOdds *total, double chance)
{
  g_auto (AleaMixture) mixture = { 0 };

  if (chance <= 0)
    return;
  if (state->total == NULL)
    {
      *state = (State){ chance, alea_odds_ref (total) };
      return;
    }

  alea_mixture_init (&mixture);
  alea_mixture_add (&mixture, &work->table.budget, state->total,
                    state->chance / (state->chance + chance));
  alea_mixture_add (&mixture, &work->table.budget, total, chance / (state->chance + chance));
  alea_odds_replace (&state->total, alea_mixture_finish (&mixture));
  state->chance += chance;
}

/* A state only ever leads to itself or to a later one, so they are taken from the last. */
static gboolean
add_damage (Work *work, AleaStep *planned, GError **error)
{
  for (guint i = N_STATES; i-- > 0;)
    {
      g_autoptr (AleaOdds) before = g_steal_pointer (&work->states[i].total);
      double chance = work->states[i].chance;
      g_autoptr (AleaOdds) after = NULL;
      g_autoptr (AleaStep) step = NULL;
      const AleaRollOdds *roll;
      guint next = i;

      if (before == NULL)
        continue;
      if ((step = drop_riders (work, planned, &next, error)) == NULL ||
          (roll = alea_roll_odds_look_up (&work->table, step, error)) == NULL)
        return FALSE;

      work->n_samples = alea_fewer_samples (work->n_samples, roll->n_samples);
      reach (work, &work->states[i], before, roll->damage ? chance * (1 - roll->lands) : chance);
      if (roll->damage != NULL)
        reach (work, &work->states[next],
               after = alea_odds_add (&work->table.budget, before, roll->damage),
               chance * roll->lands);
    }
  return TRUE;
}

static gboolean
add_step (Work *work, AleaStep *step, GError **error)
{
  g_autoptr (AleaOdds) hit = NULL;
  const AleaRollOdds *roll;

  if ((roll = alea_roll_odds_look_up (&work->table, step, error)) == NULL)
    return FALSE;

  if (step->save != NULL && alea_step_find_aim (step, work->table.place) != NULL &&
      alea_step_find_aim (step, work->table.place)->save == NULL)
    work->is_undecided |= step->damage->len > 0;

  /* A check that decides nothing, such as one to hide between two attacks, does not matter. */
  if (!roll->is_decided)
    work->is_undecided |= step->damage->len > 0 || step->kind == ALEA_KIND_ATTACK;
  else if (alea_step_has_check (step) &&
           step->kind == ((const AleaStep *)work->table.plan->steps->pdata[0])->kind)
    {
      hit =
          alea_odds_new_dense ((double[]){ MAX (1 - roll->succeeds, 0), roll->succeeds }, 2, 0, 1);
      alea_odds_replace (&work->hits, alea_odds_add (&work->table.budget, work->hits, hit));
      work->n_checks++;
    }
  return work->is_undecided ||
         (add_damage (work, step, error) && alea_budget_check_wanted (&work->table.budget, error));
}

/* Odds may be shared, so only a copy can be told how many samples it came from. */
static AleaOdds *
copy_with_samples (Work *work, const AleaOdds *odds)
{
  g_auto (AleaMixture) mixture = { 0 };
  AleaOdds *copy;

  alea_mixture_init (&mixture);
  alea_mixture_add (&mixture, &work->table.budget, odds, 1);
  if (work->n_samples > 0)
    alea_odds_widen (&mixture.rest, (double)NAN);
  copy = alea_mixture_finish (&mixture);
  copy->n_samples = work->n_samples;
  return copy;
}

static AleaOdds *
sum_states (Work *work)
{
  for (guint i = 1; i < N_STATES; i++)
    if (work->states[i].total != NULL)
      reach (work, &work->states[0], work->states[i].total, work->states[i].chance);
  return copy_with_samples (work, work->states[0].total);
}

static gboolean
deals_damage (const AleaPlan *plan)
{
  for (guint i = 0; i < plan->steps->len; i++)
    if (((const AleaStep *)plan->steps->pdata[i])->damage->len > 0)
      return TRUE;
  return FALSE;
}

static gboolean
add_totals (AleaActionOdds *odds, Work *work, GError **error)
{
  const AleaTarget *target =
      work->table.plan->targets->len > 0 ? work->table.plan->targets->pdata[0] : NULL;

  odds->n_checks = work->n_checks;
  if (work->n_checks > 1)
    odds->hits = copy_with_samples (work, work->hits);
  if (!deals_damage (work->table.plan))
    return TRUE;

  odds->damage = sum_states (work);
  if (!alea_odds_is_complete (odds->damage))
    return alea_fail_damage_odds (error);

  if (target != NULL && target->hit_points > 0 && odds->heals == ALEA_HEALS_NOTHING)
    odds->drop = alea_odds_get_at_least (odds->damage, target->hit_points);
  return TRUE;
}

static gboolean
add_victim (AleaActionOdds *odds, Work *work, GError **error)
{
  const AleaStep *first = work->table.plan->steps->pdata[0];
  const AleaAim *aim = alea_step_find_aim (first, work->table.place);
  g_autoptr (AleaOdds) saves = NULL;

  if (work->table.plan->targets->len == 0)
    return TRUE;

  odds->victim = g_strdup (((const AleaTarget *)work->table.plan->targets->pdata[0])->name);
  odds->has_other_targets = work->table.plan->targets->len > 1;
  if (aim == NULL || aim->save == NULL)
    return TRUE;
  if ((saves = alea_roll_odds_compute_save (&work->table, first, error)) == NULL)
    return FALSE;
  odds->failed_save = alea_odds_get_below (saves, ALEA_VERDICT_SUCCESS);
  odds->n_save_samples = saves->n_samples;
  return TRUE;
}

/* Several targets */

/* What all targets with one key take, or NULL if that cannot be told. */
typedef struct
{
  AleaOdds *damage;
  double failed_save;
} Harm;

static void
harm_free (gpointer harm)
{
  alea_odds_unref (((Harm *)harm)->damage);
  g_free (harm);
}

static Harm *
compute_harm (Work *work, guint place)
{
  const AleaStep *first = work->table.plan->steps->pdata[0];
  const AleaAim *aim = alea_step_find_aim (first, place);
  g_autoptr (AleaOdds) saves = NULL;
  Harm *harm = g_new0 (Harm, 1);

  for (guint i = 0; i < N_STATES; i++)
    alea_odds_replace (&work->states[i].total, i == 0 ? alea_odds_new_certain (0) : NULL);
  work->states[0].chance = 1;
  work->table.place = place;
  work->is_undecided = FALSE;

  /* A roll at another target matters only if it may use up a rider. */
  for (guint i = 0; i < work->table.plan->steps->len && !work->is_undecided; i++)
    {
      AleaStep *step = work->table.plan->steps->pdata[i];

      if (alea_step_find_aim (step, place) != NULL ||
          (step->riders != NULL && step->riders[0] != NULL))
        work->is_undecided |= !add_step (work, step, NULL);
    }
  if (!work->is_undecided)
    harm->damage = sum_states (work);

  saves = aim && aim->save ? alea_roll_odds_compute_save (&work->table, first, NULL) : NULL;
  harm->failed_save = saves ? alea_odds_get_below (saves, ALEA_VERDICT_SUCCESS) : (double)NAN;
  return harm;
}

static void
drop_clear (gpointer drop)
{
  g_free (((AleaDrop *)drop)->name);
}

/* Those who are down already, or whose fate cannot be told, are left out. */
static GArray *
list_drops (Work *work)
{
  g_autoptr (GHashTable) harms = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, harm_free);
  g_autoptr (GArray) drops = g_array_new (FALSE, FALSE, sizeof (AleaDrop));

  g_array_set_clear_func (drops, drop_clear);
  for (guint i = 0;
       i < work->table.plan->targets->len && alea_budget_check_wanted (&work->table.budget, NULL);
       i++)
    {
      const AleaTarget *target = work->table.plan->targets->pdata[i];
      g_autofree char *key =
          target->hit_points > 0 ? dup_target_key (work->table.plan, target) : NULL;
      Harm *harm = key ? g_hash_table_lookup (harms, key) : NULL;

      if (key != NULL && harm == NULL)
        g_hash_table_insert (harms, g_steal_pointer (&key), harm = compute_harm (work, i));
      if (harm != NULL && harm->damage != NULL && alea_odds_is_complete (harm->damage))
        g_array_append_vals (drops,
                             &(AleaDrop){ g_strdup (target->name),
                                          alea_odds_get_at_least (harm->damage, target->hit_points),
                                          harm->failed_save, harm->damage->n_samples },
                             1);
    }
  return drops->len > 0 ? g_steal_pointer (&drops) : NULL;
}

static gboolean
aims_at_several (const AleaPlan *plan)
{
  for (guint i = 0; i < plan->steps->len; i++)
    if (alea_step_find_aim (plan->steps->pdata[i], 1) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
has_other_actions (const AleaPlan *plan)
{
  for (guint i = 1; i < plan->steps->len; i++)
    if (g_strcmp0 (((const AleaStep *)plan->steps->pdata[i])->action,
                   ((const AleaStep *)plan->steps->pdata[0])->action) != 0)
      return TRUE;
  return FALSE;
}

/* NULL if that cannot be told. */
static AleaOdds *
sum_all_hits (Work *work)
{
  g_autoptr (AleaOdds) total = alea_odds_new_certain (0);
  guint used = 0;

  for (guint i = 0; i < work->table.plan->steps->len; i++)
    {
      g_autoptr (AleaStep) step =
          drop_riders (work, work->table.plan->steps->pdata[i], &used, NULL);
      g_autoptr (AleaOdds) hit =
          step ? alea_roll_odds_compute_hit (&work->table, step, FALSE, ALEA_SHARE_FULL, NULL)
               : NULL;

      if (hit == NULL || !alea_budget_check_wanted (&work->table.budget, NULL))
        return NULL;
      work->n_samples = alea_fewer_samples (work->n_samples, hit->n_samples);
      alea_odds_replace (&total, alea_odds_add (&work->table.budget, total, hit));
    }
  return alea_odds_is_complete (total) ? copy_with_samples (work, total) : NULL;
}

AleaActionOdds *
alea_plan_odds_compute (const AleaPlan *plan, const AleaOddsOptions *options, GError **error)
{
  g_autoptr (AleaActionOdds) odds =
      alea_action_odds_compute (plan->steps->pdata[0], options, error);
  g_auto (Work) work = { .riders = g_ptr_array_new_with_free_func (g_free),
                         .states = { { 1, alea_odds_new_certain (0) } },
                         .hits = alea_odds_new_certain (0) };

  alea_roll_odds_table_init (&work.table, plan, options);
  if (odds == NULL)
    return NULL;

  odds->n_rolls = plan->steps->len;
  if (plan->steps->len == 1 && plan->targets->len == 0)
    return g_steal_pointer (&odds);

  g_clear_pointer (&odds->damage, alea_odds_unref);
  for (guint i = 0; i < plan->steps->len && !work.is_undecided; i++)
    if (!add_step (&work, plan->steps->pdata[i], error))
      return NULL;

  if (work.is_undecided && plan->targets->len == 0 && deals_damage (plan))
    odds->all_hit = sum_all_hits (&work);
  /* The first roll's damage must not pass for that of others. */
  if (work.is_undecided && has_other_actions (plan))
    {
      g_clear_pointer (&odds->hit_damage, alea_odds_unref);
      g_clear_pointer (&odds->critical_damage, alea_odds_unref);
    }
  if (!add_victim (odds, &work, error) || !(work.is_undecided || add_totals (odds, &work, error)))
    return NULL;

  if (aims_at_several (plan) && deals_damage (plan) && odds->heals == ALEA_HEALS_NOTHING)
    odds->drops = list_drops (&work);
  return alea_budget_check_wanted (&work.table.budget, error) ? g_steal_pointer (&odds) : NULL;
}

char *
alea_plan_dup_odds_key (const AleaPlan *plan)
{
  g_autoptr (GString) key = g_string_new (NULL);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AleaStep *step = plan->steps->pdata[i];
      g_autofree char *own = alea_step_dup_odds_key (step);

      g_string_append_printf (key, "%zu:%s %s", strlen (own), own,
                              step->sheet_id ? step->sheet_id : "");
      for (GStrv rider = step->riders; rider != NULL && *rider != NULL; rider++)
        g_string_append_printf (key, " %zu:%s", strlen (*rider), *rider);
    }

  for (guint i = 0; i < plan->targets->len; i++)
    {
      const AleaTarget *target = plan->targets->pdata[i];
      g_autofree char *own = dup_target_key (plan, target);

      g_string_append_printf (key, "\n%a %zu:%s %s", target->hit_points, strlen (target->name),
                              target->name, own ? own : "");
    }
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, key->str, (gssize)key->len);
}
