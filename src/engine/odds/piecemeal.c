/* Terms and groups whose steps go in an order of their own. Each number that is rolled for one is
 * fixed in turn, and what is left is tried in every way: as one die where the dice do not affect
 * one another, and at least apart from the rest of the formula. */

#include "engine/odds/derive.h"
#include "engine/odds/lower.h"
#include "engine/odds/rolls.h"
#include "engine/odds/scored-dice.h"

#define COPY_WORK 200
/* Dice are tried alone only if they are far from the limit on draws, even with this many each. */
#define MOST_DRAWS_PER_DIE 5

typedef struct
{
  /* Without a memo, which would outlive the nodes that are made here. */
  AleaDeriver deriver;
  AleaArena arena;
  const AleaNode *node;
  const AleaNode *part;
} Pieces;

static void
pieces_clear (Pieces *pieces)
{
  alea_arena_clear (&pieces->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pieces, pieces_clear)

static AleaOdds *
derive_with_number (gpointer data, double number)
{
  Pieces *self = data;

  if (!alea_budget_spend (self->deriver.budget, (double)self->node->weight * COPY_WORK))
    return NULL;
  return alea_derive (
      &self->deriver,
      alea_node_replace (&self->arena, self->node, self->part,
                         alea_node_new_number (&self->arena, self->part->span, number)));
}

static AleaOdds *
fix_part (Pieces *self, const AleaNode *part)
{
  g_autoptr (AleaOdds) numbers = alea_derive_number (&self->deriver, part);

  self->part = part;
  return numbers ? alea_odds_mix_over (self->deriver.budget, numbers, derive_with_number, self)
                 : NULL;
}

/* The last margin is taken last. */
static AleaOdds *
take_margin (Pieces *self)
{
  const AleaNode *pool = self->node;
  guint last = pool->n_children - 1;
  AleaNodeList steps = { 0 };
  const AleaNode *rest;
  const AleaNode *margin;

  while (pool->children[last]->kind != ALEA_STEP_MARGIN)
    last--;
  for (guint i = 0; i < pool->n_children; i++)
    if (i != last)
      alea_node_list_add (&steps, &self->arena, pool->children[i]);
  rest = alea_node_list_to_pool (&steps, &self->arena);
  margin = pool->children[last];
  return alea_derive (
      &self->deriver,
      alea_node_new_binary (&self->arena, margin->as.is_below ? margin->children[0] : rest,
                            ALEA_OPERATOR_SUBTRACT,
                            margin->as.is_below ? rest : margin->children[0], FALSE));
}

static const AleaNode *
with_count (Pieces *self, const AleaNode *dice, double count)
{
  AleaNode *counted =
      alea_node_copy (&self->arena, dice, (const AleaNode *[]){ NULL, dice->children[1] }, 2);

  counted->as.dice.count = count;
  return alea_node_replace (&self->arena, self->node, dice, counted);
}

static AleaOdds *
settle_count (Pieces *self, const AleaNode *dice)
{
  double count = alea_snap (dice->children[0]->as.number);
  gboolean is_negative = dice->as.dice.is_signed && count < 0;
  g_autoptr (AleaOdds) odds = NULL;

  count = dice->as.dice.is_signed ? ceil (fabs (count)) : count;
  if (!alea_is_whole (count) || count < 0 || count > self->deriver.formula->conventions->max_dice)
    return alea_odds_new_undefined ();
  odds = alea_derive (&self->deriver, with_count (self, dice, count));
  return odds != NULL && is_negative ? alea_odds_negate (odds) : g_steal_pointer (&odds);
}

static AleaOdds *
try_every_way (Pieces *self, const AleaNode *node)
{
  g_autoptr (AleaFormula) alone = alea_formula_new ();
  AleaConventions conventions = *self->deriver.formula->conventions;
  AleaRolls rolls = { alone,
                      alea_node_new_with (&self->arena, ALEA_NODE_SEQUENCE, node->span, node) };

  conventions.rounds_totals = conventions.cuts_totals = FALSE;
  alone->conventions = &conventions;
  return alea_rolls_enumerate (&rolls, self->deriver.budget);
}

static gboolean
goes_die_by_die (const AleaNode *pool)
{
  for (guint i = 1; pool->kind == ALEA_NODE_POOL && i < pool->n_children; i++)
    if (!alea_step_is_die_by_die (pool->children[i]))
      return FALSE;
  return TRUE;
}

/* The dice that each add to the total on their own, or NULL. */
static const AleaNode *
find_independent_dice (const AleaNode *node)
{
  const AleaNode *score = alea_node_find_step (node, ALEA_STEP_SCORE);
  const AleaNode *term = score && score->as.score.tests_member
                             ? alea_node_find_only_term (node->children[0]->children[0])
                             : node;

  if (term == NULL || !goes_die_by_die (node) || !goes_die_by_die (term) || term->has_argument ||
      !alea_node_is_plain_dice (alea_node_get_operand (term)))
    return NULL;
  return alea_node_get_operand (term);
}

/* Other pools have methods of their own, and where those give up so would this. */
static gboolean
is_piecemeal (const AleaNode *node)
{
  const AleaNode *operand = alea_node_get_operand (node);

  if (operand->kind != ALEA_NODE_DICE && operand->kind != ALEA_NODE_GROUP)
    return FALSE;
  for (guint i = 1; node != operand && i < node->n_children; i++)
    {
      const AleaNode *step = node->children[i];

      if (step->has_argument || alea_step_appends (step) ||
          (step->kind >= ALEA_STEP_VALUE && step->kind <= ALEA_STEP_MARGIN) ||
          (step->kind == ALEA_STEP_KEEP && step->as.keep.among_kept) ||
          (step->kind == ALEA_STEP_SCORE && step->as.score.tests_member))
        return TRUE;
    }
  return operand->kind == ALEA_NODE_DICE && operand->as.dice.is_signed &&
         operand->children[0] != NULL;
}

AleaOdds *
alea_derive_piecemeal (AleaDeriver *deriver, const AleaNode *node)
{
  g_auto (Pieces) self = { { deriver->budget, deriver->formula }, .node = node };
  const AleaNode *dice = alea_node_get_operand (node);
  g_autoptr (AleaOdds) die = NULL;

  if (!is_piecemeal (node) ||
      !alea_budget_spend (deriver->budget, (double)node->weight * COPY_WORK) ||
      alea_node_needs_lowering (node) || alea_node_contains (node, ALEA_NODE_RUNNING))
    return NULL;
  if (alea_node_find_argument (node) != NULL)
    return fix_part (&self, alea_node_find_argument (node));
  if (alea_node_find_step (node, ALEA_STEP_MARGIN) != NULL)
    return take_margin (&self);
  for (guint i = 0; dice->kind == ALEA_NODE_DICE && i < 2; i++)
    if (dice->children[i] != NULL && dice->children[i]->kind != ALEA_NODE_NUMBER)
      return fix_part (&self, dice->children[i]);
  if (dice->kind == ALEA_NODE_DICE && dice->children[0] != NULL)
    return settle_count (&self, dice);

  dice = find_independent_dice (node);
  if (dice == NULL || dice->as.dice.count < 2 ||
      !alea_can_draw (deriver, dice->as.dice.count, MOST_DRAWS_PER_DIE))
    return try_every_way (&self, node);
  die = try_every_way (&self, with_count (&self, dice, 1));
  return die ? alea_odds_add_copies (deriver->budget, die, (guint)dice->as.dice.count) : NULL;
}
