#include "engine/odds/derive.h"

#include <math.h>

#include "engine/odds/measurement.h"
#include "engine/roll/constant.h"

#define NODE_WORK 300
/* Making a die is quick; this keeps many large ones from being held at once. */
#define FACE_WORK 100

gboolean
alea_derive_certain (AleaDeriver *deriver, const AleaNode *node, double *number)
{
  AleaVariable *variable;

  if (node->is_constant)
    return alea_node_compute (node, number, NULL);
  if (node->kind != ALEA_NODE_REFERENCE)
    return FALSE;

  variable = alea_deriver_variable (deriver, node);
  deriver->n_reads++;
  if (!variable->is_bound)
    deriver->needed = variable;
  *number = variable->value;
  return variable->is_bound;
}

gboolean
alea_derive_argument (gpointer deriver, const AleaNode *node, double *number)
{
  if (!alea_derive_certain (deriver, node, number))
    return FALSE;
  if (node->kind != ALEA_NODE_NUMBER)
    *number = round (*number);
  return TRUE;
}

AleaOdds *
alea_derive_number (AleaDeriver *deriver, const AleaNode *node)
{
  AleaOdds *odds = alea_derive (deriver, node);

  if (odds != NULL && odds->n_texts > 0)
    g_clear_pointer (&odds, alea_odds_unref);
  return odds;
}

static AleaOdds *
derive_variable (AleaDeriver *deriver, const AleaNode *node)
{
  const AleaVariable *variable = alea_deriver_variable (deriver, node);
  double value;

  deriver->n_reads++;
  if (!variable->is_shared && !variable->is_bound)
    return alea_derive (deriver, variable->definition);
  return alea_derive_certain (deriver, node, &value) ? alea_odds_new_certain (value) : NULL;
}

static AleaOdds *
derive_text (const AleaNode *node)
{
  g_auto (AleaMixture) mixture = { 0 };

  alea_mixture_init (&mixture);
  alea_mixture_add_text (&mixture, node->text, 1);
  return alea_mixture_finish (&mixture);
}

static AleaOdds *
derive_chain (AleaDeriver *deriver, const AleaNode *node)
{
  g_autoptr (AleaOdds) odds = alea_derive_number (deriver, node->children[0]);

  for (guint i = 1; odds != NULL && i < node->n_children; i++)
    {
      g_autoptr (AleaOdds) right = alea_derive_number (deriver, node->children[i]);

      if (right == NULL)
        return NULL;
      alea_odds_replace (&odds,
                         alea_odds_operate (deriver->budget, odds, node->as.chain.operators[i],
                                            node->as.chain.truncates, right));
    }
  return g_steal_pointer (&odds);
}

static AleaOdds *
derive_function (AleaDeriver *deriver, const AleaNode *node)
{
  g_autoptr (AleaOdds) first = alea_derive_number (deriver, node->children[0]);
  g_autoptr (AleaOdds) second = NULL;

  if (first == NULL ||
      (node->n_children > 1 && (second = alea_derive_number (deriver, node->children[1])) == NULL))
    return NULL;
  if (node->kind != ALEA_NODE_NEGATE)
    return alea_odds_call (deriver->budget, node->as.function, first, second);
  return alea_budget_spend (deriver->budget, 8.0 * first->n_values) ? alea_odds_negate (first)
                                                                    : NULL;
}

static AleaOdds *
derive_repeat (AleaDeriver *deriver, const AleaNode *node)
{
  const AleaNode *body = node->children[1];
  g_autoptr (AleaOdds) once = NULL;
  double count;

  if (!node->as.sums || body->n_children > 1 || body->children[0]->kind == ALEA_NODE_REPEAT ||
      !alea_derive_argument (deriver, node->children[0], &count))
    return NULL;
  if (count < 1 || count > deriver->formula->conventions->max_repeats)
    return alea_odds_new_undefined ();

  once = alea_derive_number (deriver, body->children[0]);
  return once ? alea_odds_add_copies (deriver->budget, once, (guint)count) : NULL;
}

static AleaOdds *
new_fair_die (AleaDeriver *deriver, const AleaShape *shape)
{
  guint64 n_faces = alea_shape_count_values (shape);
  AleaOdds *die;

  if (shape->mostly_blank)
    return alea_odds_new_dense ((double[]){ 1 / 6.0, 4 / 6.0, 1 / 6.0 }, 3, -1, 1);
  if (n_faces > ALEA_MAX_OUTCOMES ||
      !alea_budget_spend (deriver->budget, (double)n_faces * FACE_WORK))
    return alea_odds_new_unlisted ((double)shape->min, (double)shape->max);

  die = alea_odds_new ((guint)n_faces);
  for (; die->n_values < n_faces; die->n_values++)
    {
      die->values[die->n_values] = (double)(shape->min + die->n_values);
      die->chances[die->n_values] = 1 / (double)n_faces;
    }
  die->min = (double)shape->min;
  die->max = (double)shape->max;
  return die;
}

static AleaOdds *
derive_plain_dice (AleaDeriver *deriver, const AleaNode *dice, AleaOperator fold)
{
  g_autoptr (AleaOdds) die = new_fair_die (deriver, &dice->as.dice.shape);
  AleaOdds *odds;

  if (fold == ALEA_OPERATOR_ADD)
    return alea_odds_add_copies (deriver->budget, die, (guint)dice->as.dice.count);

  odds = alea_odds_ref (die);
  for (guint n = 1; odds != NULL && n < dice->as.dice.count; n++)
    alea_odds_replace (&odds, alea_budget_spend (deriver->budget, NODE_WORK)
                                  ? alea_odds_operate (deriver->budget, odds, fold, TRUE, die)
                                  : NULL);
  return odds;
}

/* Dice that are all rolled again, and added, for as long as they are all alike. */
static AleaOdds *
derive_doubles (AleaDeriver *deriver, const AleaNode *dice)
{
  double count = dice->as.dice.count;
  g_autoptr (AleaOdds) die = new_fair_die (deriver, &dice->as.dice.shape);
  g_autoptr (AleaOdds) times = alea_odds_new_certain (count);
  g_autoptr (AleaOdds) alike =
      alea_odds_operate (deriver->budget, die, ALEA_OPERATOR_MULTIPLY, FALSE, times);
  g_autoptr (AleaOdds) sum = alea_odds_add_copies (deriver->budget, die, (guint)count);
  g_autoptr (AleaOdds) unlike = NULL;
  g_auto (AleaMixture) mixture = { 0 };
  double one_roll = pow (die->n_values, -count);
  double again = one_roll * die->n_values;

  if (alike->n_values == 0 || sum->n_values == 0)
    return NULL;

  alea_mixture_init (&mixture);
  for (guint i = 0; i < sum->n_values; i++)
    {
      double chance = sum->chances[i] - (fmod (sum->values[i], count) == 0 ? one_roll : 0);

      if (chance > one_roll / 2)
        alea_mixture_add_number (&mixture, sum->values[i], chance / (1 - again));
    }
  alea_mixture_add_number (&mixture, sum->min + 1, 0);
  alea_mixture_add_number (&mixture, sum->max - 1, 0);
  mixture.rest.leftover = sum->leftover;
  unlike = alea_mixture_finish (&mixture);
  return alea_odds_add_until (deriver->budget, alike, MAX (again, G_MINDOUBLE), unlike);
}

static AleaOdds *
derive_pool (AleaDeriver *deriver, const AleaNode *node)
{
  const AleaNode *operand = node->children[0];
  const AleaNode *step = node->children[1];
  g_autoptr (AleaOdds) before = NULL;

  if (node->n_children == 2 && alea_step_is_cosmetic (step) && alea_node_is_plain_dice (operand))
    return derive_plain_dice (deriver, operand, ALEA_OPERATOR_ADD);
  if (step->kind == ALEA_STEP_FOLD)
    return alea_node_is_plain_dice (operand) ? derive_plain_dice (deriver, operand, step->as.fold)
                                             : NULL;
  if (node->n_children == 2 && step->kind == ALEA_STEP_DOUBLES && alea_node_is_plain_dice (operand))
    return derive_doubles (deriver, operand);
  if (step->kind < ALEA_STEP_IF)
    return alea_derive_pools (deriver, &node, NULL, 1);

  /* Lowering gives each of these a POOL of its own. */
  if ((before = alea_derive_number (deriver, operand)) == NULL)
    return NULL;
  return step->kind == ALEA_STEP_IF ? alea_derive_if (deriver, step, before)
                                    : alea_derive_switch (deriver, step, before);
}

static AleaOdds *
derive_afresh (AleaDeriver *deriver, const AleaNode *node)
{
  if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP)
    return alea_derive_group (deriver, node);

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
      return isfinite (node->as.number) ? alea_odds_new_certain (node->as.number)
                                        : alea_odds_new_undefined ();
    case ALEA_NODE_TEXT:
      return derive_text (node);
    case ALEA_NODE_NAME:
    case ALEA_NODE_INLINE:
    case ALEA_NODE_ARGUMENT:
      return alea_derive_number (deriver, node->children[0]);
    case ALEA_NODE_CHAIN:
      return derive_chain (deriver, node);
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_FUNCTION:
      return derive_function (deriver, node);
    case ALEA_NODE_REFERENCE:
      return derive_variable (deriver, node);
    case ALEA_NODE_RUNNING:
      deriver->n_reads++;
      return alea_odds_ref (deriver->running);
    case ALEA_NODE_REPEAT:
      return derive_repeat (deriver, node);
    case ALEA_NODE_PICK:
      return alea_derive_pick (deriver, node);
    case ALEA_NODE_POOL:
      return derive_pool (deriver, node);
    default:
      return alea_node_is_plain_dice (node) ? derive_plain_dice (deriver, node, ALEA_OPERATOR_ADD)
                                            : alea_derive_pools (deriver, &node, NULL, 1);
    }
}

AleaOdds *
alea_derive (AleaDeriver *deriver, const AleaNode *node)
{
  GHashTable *memo = deriver->replaced ? NULL : deriver->memo;
  guint n_reads = deriver->n_reads;
  AleaOdds *odds;

  if (node == deriver->replaced)
    return alea_odds_ref (deriver->replacement);
  if (memo != NULL && (odds = g_hash_table_lookup (memo, node)) != NULL)
    return alea_odds_ref (odds);
  if (!alea_budget_spend (deriver->budget, NODE_WORK))
    return NULL;

  odds = derive_afresh (deriver, node);
  if (odds == NULL && deriver->needed == NULL && deriver->replaced == NULL)
    odds = alea_derive_piecemeal (deriver, node);
  if (odds != NULL && memo != NULL && deriver->n_reads == n_reads &&
      deriver->n_memo_values + odds->n_values <= ALEA_MAX_OUTCOMES)
    {
      deriver->n_memo_values += odds->n_values;
      g_hash_table_insert (memo, (gpointer)node, alea_odds_ref (odds));
    }
  return odds;
}
