#include <math.h>
#include <string.h>

#include "engine/odds/scored-dice.h"
#include "engine/roll/constant.h"

static gboolean
have_same_odds (const AleaOdds *one, const AleaOdds *other)
{
  gsize size = one->n_values * sizeof (double);

  return one->n_values == other->n_values && one->min == other->min && one->max == other->max &&
         one->undefined == other->undefined && memcmp (one->values, other->values, size) == 0 &&
         memcmp (one->chances, other->chances, size) == 0;
}

/* Members that are alike become several dice of one kind, which makes far fewer states. */
static void
merge_last (GArray *sets)
{
  AleaScoredDice *all = (AleaScoredDice *)(gpointer)sets->data;

  for (guint i = 0; i + 1 < sets->len; i++)
    if (have_same_odds (all[i].kinds[0].die, all[sets->len - 1].kinds[0].die))
      {
        all[i].count++;
        g_array_set_size (sets, sets->len - 1);
        return;
      }
}

/* fmax or fmin, if the group is worth just its highest or its lowest member. */
static double (*find_extreme (const AleaPool *pool)) (double, double)
{
  guint n_members = pool->operand->n_children;
  AleaPlaces kept;

  if (pool->measurements[0].measure != ALEA_MEASURE_SUM ||
      !alea_keeps_find_places (&pool->measurements[0].keeps, n_members, &kept) ||
      kept.end - kept.first != 1)
    return NULL;
  if (kept.first == 0)
    return fmin;
  return kept.end == n_members ? fmax : NULL;
}

static AleaOdds *
total_members (AleaDeriver *deriver, const AleaPool *pool)
{
  const AleaKeeps *keeps = &pool->measurements[0].keeps;
  AleaFunction extreme = { .binary = find_extreme (pool) };
  gboolean folds = extreme.binary != NULL || alea_measurement_is_sum (&pool->measurements[0]);
  g_autoptr (GArray) sets = alea_scored_dice_array_new ();
  g_autoptr (AleaOdds) total = NULL;

  for (guint i = 0; i < pool->operand->n_children; i++)
    {
      g_autoptr (AleaOdds) member = alea_derive_number (deriver, pool->operand->children[i]);

      if (member == NULL)
        return NULL;
      if (!folds)
        {
          if (!alea_scored_dice_hold (alea_scored_dice_array_add (sets), deriver, pool, member,
                                      keeps->steps.length > 0))
            return NULL;
          merge_last (sets);
        }
      else if (total == NULL)
        total = g_steal_pointer (&member);
      else
        alea_odds_replace (&total, extreme.binary
                                       ? alea_odds_call (deriver->budget, &extreme, total, member)
                                       : alea_odds_add (deriver->budget, total, member));
    }

  return folds ? g_steal_pointer (&total)
               : alea_scored_dice_total (deriver, (const AleaScoredDice *)(gpointer)sets->data,
                                         sets->len, keeps);
}

/* The terms of a lone member, which the group picks among. */
typedef struct
{
  AleaDeriver *deriver;
  const AleaNode *group;
  const AleaKeeps *keeps;
  GArray *sets;
  double constant;
} Terms;

static gboolean
add_term (Terms *terms, const AleaNode *term, double weight)
{
  const AleaNode *dice = alea_node_get_operand (term);
  const AleaNode *score = alea_node_find_step (terms->group, ALEA_STEP_SCORE);
  AleaNode with_score = { .kind = ALEA_NODE_POOL,
                          .n_children = 2,
                          .children = (const AleaNode *[]){ term, score } };
  g_autoptr (AleaPool) pool = alea_pool_new (
      terms->deriver, (const AleaNode *[]){ score ? &with_score : term }, &weight, 1);
  AleaScoredDice *scored;

  for (guint i = 1; term != dice && i < term->n_children; i++)
    if (term->children[i]->kind > ALEA_STEP_SORT)
      return FALSE;
  if (pool == NULL || !alea_node_is_plain_dice (dice) ||
      pool->measurements[0].keeps.steps.length > 0)
    return FALSE;

  /* Sets rank equal dice from the left, which shows where those add different amounts. */
  for (guint i = 0; i < terms->keeps->steps.length; i++)
    {
      const AleaNode *keep = terms->keeps->steps.at[i];

      if (keep->as.keep.among_kept && keep->as.keep.first_loses != alea_keep_favors_high (keep) &&
          (weight != 1 || alea_node_find_step (term, ALEA_STEP_SCORE) != NULL))
        return FALSE;
    }
  scored = alea_scored_dice_array_add (terms->sets);
  scored->count = (guint)dice->as.dice.count;
  return alea_scored_dice_throw (scored, terms->deriver, pool, &dice->as.dice.shape,
                                 terms->keeps->steps.length > 0);
}

static gboolean
read_whole (const AleaNode *node, double *number)
{
  return node->is_constant && alea_node_compute (node, number, NULL) && *number == trunc (*number);
}

/* Takes apart a sum of terms times whole numbers. */
static gboolean
add_terms (Terms *terms, const AleaNode *node, double weight)
{
  double number;

  node = alea_node_skip_names (node);
  if (read_whole (node, &number))
    {
      terms->constant += weight * number;
      return TRUE;
    }
  if (node->kind == ALEA_NODE_NEGATE)
    return add_terms (terms, node->children[0], -weight);
  if (node->kind != ALEA_NODE_CHAIN)
    return add_term (terms, node, weight);

  if (node->n_children == 2 && node->as.chain.operators[1] == ALEA_OPERATOR_MULTIPLY)
    for (guint i = 0; i < 2; i++)
      if (read_whole (node->children[i], &number))
        return add_terms (terms, node->children[1 - i], weight * number);

  for (guint i = 0; i < node->n_children; i++)
    if (!alea_node_is_sum (node) ||
        !add_terms (terms, node->children[i],
                    node->as.chain.operators[i] == ALEA_OPERATOR_ADD ? weight : -weight))
      return FALSE;
  return TRUE;
}

static AleaOdds *
total_terms (AleaDeriver *deriver, const AleaNode *node, const AleaPool *pool, const AleaNode *sum)
{
  g_autoptr (GArray) sets = alea_scored_dice_array_new ();
  Terms terms = { deriver, node, &pool->measurements[0].keeps, sets };
  g_autoptr (AleaOdds) constant = NULL;
  g_autoptr (AleaOdds) total = NULL;

  if (!add_terms (&terms, sum, 1) ||
      (total = alea_scored_dice_total (deriver, (const AleaScoredDice *)(gpointer)sets->data,
                                       sets->len, terms.keeps)) == NULL)
    return NULL;
  constant = alea_odds_new_certain (terms.constant);
  return alea_odds_add (deriver->budget, total, constant);
}

static AleaOdds *
total_lone_member (AleaDeriver *deriver, const AleaNode *node, const AleaPool *pool)
{
  const AleaNode *member = pool->operand->children[0];
  const AleaNode *term = alea_node_find_only_term (member);
  g_autoptr (AleaOdds) picked = NULL;
  AleaOdds *odds;

  if (term == NULL)
    return total_terms (deriver, node, pool, member);
  if ((picked = total_terms (deriver, node, pool, term)) == NULL)
    return NULL;

  deriver->replaced = term;
  deriver->replacement = picked;
  odds = alea_derive (deriver, member);
  deriver->replaced = NULL;
  return odds;
}

AleaOdds *
alea_derive_group (AleaDeriver *deriver, const AleaNode *node)
{
  g_autoptr (AleaPool) pool = alea_pool_new (deriver, &node, NULL, 1);

  if (pool == NULL)
    return NULL;
  if (pool->operand->n_children > 1 || pool->operand->as.is_whole ||
      alea_measurement_is_sum (&pool->measurements[0]))
    return total_members (deriver, pool);
  return total_lone_member (deriver, node, pool);
}
