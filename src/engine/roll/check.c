#include "engine/roll/check.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/roll/test.h"

gboolean
alea_check_dice_count (const AleaConventions *conventions, double count, AleaSpan span,
                       GError **error)
{
  if (count > conventions->max_dice)
    return alea_fail (error, ALEA_ERROR_LIMIT, span,
                      _ ("Too many dice: a roll can have at most %u"), conventions->max_dice);
  return TRUE;
}

gboolean
alea_check_sides (const AleaConventions *conventions, double sides, AleaSpan span, GError **error)
{
  if (sides > conventions->max_sides)
    return alea_fail (error, ALEA_ERROR_LIMIT, span,
                      _ ("Too many sides: a die can have at most %lld"),
                      (long long)conventions->max_sides);
  return TRUE;
}

gboolean
alea_check_at_least_one (double count, AleaSpan span, GError **error)
{
  return count >= 1 ||
         alea_fail (error, ALEA_ERROR_LIMIT, span, _ ("The count must be at least 1"));
}

gboolean
alea_check_repeats (const AleaConventions *conventions, double count, AleaSpan span, GError **error)
{
  if (count > conventions->max_repeats)
    return alea_fail (error, ALEA_ERROR_LIMIT, span,
                      _ ("Too many repetitions: a roll can have at most %u"),
                      conventions->max_repeats);
  return alea_check_at_least_one (count, span, error);
}

gboolean
alea_check_enough_faces (double count, guint64 n_faces, AleaSpan span, GError **error)
{
  if (count > (double)n_faces)
    return alea_fail (error, ALEA_ERROR_LIMIT, span,
                      _ ("These cannot all be different: the number of possible values is %llu"),
                      (unsigned long long)n_faces);
  return TRUE;
}

gboolean
alea_check_reference (const AleaNode *reference, guint n_earlier, GError **error)
{
  if (reference->as.number < 1 || reference->as.number > n_earlier)
    return alea_fail (error, ALEA_ERROR_REFERENCE, reference->span,
                      _ ("There is no instruction %.0f before this one"), reference->as.number);
  return TRUE;
}

gboolean
alea_step_must_end (const AleaNode *step)
{
  if (alea_step_appends (step) && step->children[1] != NULL)
    return FALSE;
  if (step->kind == ALEA_STEP_EXPLODE)
    return !step->as.explode.may_always_trigger && !step->as.explode.once;
  if (step->kind == ALEA_STEP_CHOOSE)
    return step->as.choice == ALEA_CHOICE_EXPLODE && step->children[0] != NULL;
  return step->kind == ALEA_STEP_REROLL && !step->as.redraw.once;
}

void
alea_refuse_endless (const AleaNode *step, GError **error)
{
  if (step->kind == ALEA_STEP_EXPLODE || step->kind == ALEA_STEP_CHOOSE)
    alea_set_error (error, ALEA_ERROR_LIMIT, step->span,
                    _ ("Every face explodes, so this would never end"));
  else if (step->kind == ALEA_STEP_REROLL)
    alea_set_error (error, ALEA_ERROR_LIMIT, step->span,
                    _ ("Every face is rerolled, so this would never end"));
  else
    alea_set_error (error, ALEA_ERROR_LIMIT, step->span,
                    _ ("These dice are always equal, so this would never end"));
}

static gboolean
read_literal (gpointer data, const AleaNode *operand, double *number)
{
  *number = operand->as.number;
  return operand->kind == ALEA_NODE_NUMBER;
}

gboolean
alea_step_never_ends (const AleaNode *step, const AleaShape *shape)
{
  g_auto (AleaTest) test = { 0 };

  return alea_step_must_end (step) &&
         alea_test_init (&test, step->children[0], read_literal, NULL) &&
         alea_test_holds_for_every_face (&test, shape);
}

gboolean
alea_check_term (const AleaNode *term, const AleaShape *shape, double count, GError **error)
{
  guint64 n_faces = alea_shape_count_values (shape);

  if (alea_node_get_operand (term)->as.dice.all_different &&
      !alea_check_enough_faces (count, n_faces, term->span, error))
    return FALSE;

  /* Later kinds of step may bring in other dice. */
  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children &&
                    term->children[i]->kind < ALEA_STEP_REPLACE;
       i++)
    {
      const AleaNode *step = term->children[i];

      if (alea_step_never_ends (step, shape) ||
          (step->kind == ALEA_STEP_DOUBLES && (n_faces == 1 || (i == 1 && count == 1))))
        {
          alea_refuse_endless (step, error);
          return FALSE;
        }
      if (step->kind == ALEA_STEP_UNIQUE && !step->as.redraw.once && step->children[0] == NULL &&
          !alea_check_enough_faces (count, n_faces, step->span, error))
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  AleaFormula *formula;
  GError **error;
} Checker;

/* Where a node stands. */
typedef struct
{
  /* How often it is sure to be rolled: 0 in a block that may be skipped. */
  double times;
  guint n_earlier_instructions;
} Place;

static gboolean check_node (Checker *checker, const AleaNode *node, Place place);

static gboolean
check_dice (Checker *checker, const AleaNode *dice, Place place)
{
  AleaFormula *formula = checker->formula;

  if (!alea_check_sides (formula->conventions,
                         (double)alea_shape_count_values (&dice->as.dice.shape), dice->span,
                         checker->error))
    return FALSE;
  if (dice->children[0] != NULL)
    return TRUE;
  if (dice->as.dice.needs_one &&
      !alea_check_at_least_one (dice->as.dice.count, dice->span, checker->error))
    return FALSE;

  if (place.times > 0)
    formula->written_dice += dice->as.dice.count * place.times;
  return alea_check_dice_count (formula->conventions, formula->written_dice, dice->span,
                                checker->error);
}

static gboolean
check_repeat (Checker *checker, const AleaNode *repeat, Place place)
{
  const AleaNode *count = repeat->children[0];
  const AleaNode *body = repeat->children[1];

  if (count->kind == ALEA_NODE_NUMBER)
    {
      if (!alea_check_repeats (checker->formula->conventions, count->as.number, count->span,
                               checker->error))
        return FALSE;
      place.times *= count->as.number;
    }

  /* A body of one instruction sees the instructions around it. */
  return check_node (checker, count, place) &&
         check_node (checker, body->n_children == 1 ? body->children[0] : body, place);
}

static gboolean
check_node (Checker *checker, const AleaNode *node, Place place)
{
  const AleaNode *dice = alea_node_get_operand (node);

  g_assert (dice != NULL);

  if (node->kind == ALEA_NODE_REPEAT)
    return check_repeat (checker, node, place);
  if (node->kind == ALEA_NODE_REFERENCE)
    return alea_check_reference (node, place.n_earlier_instructions, checker->error);
  if (node->kind == ALEA_NODE_DICE && !check_dice (checker, node, place))
    return FALSE;
  if (node->kind >= ALEA_NODE_TEST)
    place.times = 0;
  /* A list skips an item that names its own instruction. */
  if (node->kind == ALEA_NODE_VALUE_LIST)
    place.n_earlier_instructions++;

  for (guint i = 0; i < node->n_children; i++)
    {
      if (node->kind == ALEA_NODE_SEQUENCE)
        place.n_earlier_instructions = i;
      if (node->children[i] == NULL || node->children[i]->is_constant ||
          check_node (checker, node->children[i], place))
        continue;
      if (node->kind == ALEA_NODE_NAME)
        alea_error_move (checker->error, node->span);
      return FALSE;
    }

  if (dice->kind == ALEA_NODE_DICE && dice->children[1] == NULL &&
      (node != dice || dice->as.dice.all_different))
    return alea_check_term (node, &dice->as.dice.shape, dice->children[0] ? 0 : dice->as.dice.count,
                            checker->error);
  return TRUE;
}

gboolean
alea_formula_check (AleaFormula *formula, GError **error)
{
  Checker checker = { formula, error };
  const AleaNode *root = formula->root;

  if (root->depth > ALEA_MAX_TREE_DEPTH)
    return alea_fail (error, ALEA_ERROR_LIMIT, root->span,
                      _ ("The formula is nested more than %d levels deep"), ALEA_MAX_TREE_DEPTH);
  if (root->weight > ALEA_MAX_TREE_WEIGHT)
    return alea_fail (error, ALEA_ERROR_LIMIT, root->span,
                      _ ("With its values filled in, the formula has more than %d parts"),
                      ALEA_MAX_TREE_WEIGHT);

  formula->written_dice = 0;
  return check_node (&checker, root, (Place){ .times = 1 });
}
