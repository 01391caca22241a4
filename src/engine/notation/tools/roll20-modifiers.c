/* Roll20's modifiers, which apply in stages however they are written. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/roll20.h"

/* Each may be NULL or empty. */
typedef struct
{
  const AleaNode *rerolled;
  const AleaNode *rerolled_once;
  AleaNode *explode;
  AleaNodeList keeps;
  const AleaNode *success;
  const AleaNode *failure;
  AleaNode *match;
  const AleaNode *crits[2];
  AleaNode *sort;
} Stages;

/* Sets @test if one is next. */
static gboolean
parse_test (AleaMacroReader *self, const AleaNode **test)
{
  AleaLetter *before = self->text.at;
  AleaLetter *first;
  const AleaNode *operand = NULL;
  AleaCompare compare;
  gboolean is_negative;

  alea_run_skip_blanks (&self->text);
  first = self->text.at;
  if (!alea_macro_read_sign (self, &compare))
    {
      self->text.at = before;
      return TRUE;
    }
  alea_run_skip_blanks (&self->text);
  is_negative = alea_is_digit (alea_run_peek (self->text, 1)) && alea_run_accept (&self->text, "-");
  if (!alea_roll20_parse_number (self, &operand))
    return FALSE;
  if (operand == NULL)
    return alea_macro_refuse (
               self, alea_macro_since (self, first), _ ("A number is missing after “%s”"),
               alea_macro_quote (self, alea_run_trim (alea_macro_since (self, first)))) != NULL;

  if (compare != ALEA_COMPARE_EQUAL)
    compare = compare <= ALEA_COMPARE_AT_MOST ? ALEA_COMPARE_AT_MOST : ALEA_COMPARE_AT_LEAST;
  *test =
      alea_macro_new_test (self, first, compare,
                           is_negative ? alea_macro_new_number (self, first, 0 - operand->as.number)
                                       : alea_macro_new_argument (self, operand));
  return TRUE;
}

/* A test, or a bare number that means "=". Leaves @test alone if neither is next. */
static gboolean
parse_test_or_number (AleaMacroReader *self, AleaLetter *first, const AleaNode **test)
{
  const AleaNode *number = NULL;

  if (!alea_roll20_parse_number (self, &number))
    return FALSE;
  if (number == NULL)
    return parse_test (self, test);
  *test =
      alea_macro_new_test (self, first, ALEA_COMPARE_EQUAL, alea_macro_new_argument (self, number));
  return TRUE;
}

/* Adds what follows a name, or else the face that is its default, to *@tests. */
static gboolean
parse_trigger (AleaMacroReader *self, AleaLetter *first, AleaCompare face, const AleaNode **tests)
{
  const AleaNode *test = NULL;

  if (!parse_test_or_number (self, first, &test))
    return FALSE;
  *tests = alea_macro_join_tests (self, *tests,
                                  test ? alea_macro_widen (self, test, first)
                                       : alea_macro_new_test (self, first, face, NULL));
  return TRUE;
}

static const AleaNode *
parse_amount (AleaMacroReader *self, AleaLetter *first, double fallback)
{
  const AleaNode *amount = NULL;

  if (!alea_roll20_parse_number (self, &amount))
    return NULL;
  if (amount == NULL)
    return alea_macro_new_number (self, first, fallback);
  amount = alea_macro_new_argument (self, alea_roll20_round (self, amount));
  if (amount->kind == ALEA_NODE_NUMBER && amount->as.number < 0)
    alea_set_error (alea_macro_postpone (self), ALEA_ERROR_MATH, amount->span,
                    _ ("A number of dice cannot be negative"));
  return amount;
}

static gboolean
refuse_since (AleaMacroReader *self, AleaLetter *first, const char *message)
{
  return alea_macro_refuse (self, alea_run_trim (alea_macro_since (self, first)), "%s", message) !=
         NULL;
}

static gboolean
parse_explosion (AleaMacroReader *self, AleaLetter *first, Stages *stages)
{
  gboolean compounds = alea_run_accept (&self->text, "!");
  gboolean penetrates = !compounds && alea_run_accept_any_case (&self->text, "p");
  const AleaNode *test = NULL;

  if (!parse_trigger (self, first, ALEA_COMPARE_HIGHEST_FACE, &test))
    return FALSE;
  if (stages->explode != NULL)
    return refuse_since (self, first,
                         _ ("Dice can have only one explosion; use a test such as !>5"));
  stages->explode = alea_macro_new_node (self, ALEA_STEP_EXPLODE, first, test, NULL);
  stages->explode->as.explode.onto_same_die = compounds;
  stages->explode->as.explode.penetrates = penetrates;
  return TRUE;
}

static gboolean
parse_keep (AleaMacroReader *self, AleaLetter *first, gboolean drops, Stages *stages)
{
  gboolean highest = alea_run_accept_any_case (&self->text, "h") ||
                     (!alea_run_accept_any_case (&self->text, "l") && !drops);
  const AleaNode *amount = parse_amount (self, first, 1);

  if (amount != NULL)
    alea_node_list_add (&stages->keeps, self->arena,
                        alea_macro_new_keep (self, first, amount, highest, drops));
  return amount != NULL;
}

static gboolean
parse_failure (AleaMacroReader *self, AleaLetter *first, Stages *stages)
{
  const AleaNode *test = NULL;

  if (!parse_test_or_number (self, first, &test))
    return FALSE;
  if (test == NULL || stages->success == NULL || stages->failure != NULL)
    return refuse_since (self, first, _ ("Failures go once, after the successes, as in 6d10>8f1"));
  stages->failure = test;
  return TRUE;
}

static gboolean
parse_match (AleaMacroReader *self, AleaLetter *first, Stages *stages)
{
  gboolean counts = alea_run_accept_any_case (&self->text, "t");
  const AleaNode *fewest = parse_amount (self, first, 2);
  const AleaNode *test = NULL;

  if (fewest == NULL || !parse_test (self, &test))
    return FALSE;
  if (stages->match != NULL)
    return refuse_since (self, first, _ ("Dice can be matched only once"));
  stages->match = alea_macro_new_node (self, ALEA_STEP_MATCH, first, fewest, test);
  stages->match->as.counts = counts;
  return TRUE;
}

/* What only dice take. Each of these two moves on if it finds a modifier. */
static gboolean
parse_dice_modifier (AleaMacroReader *self, Stages *stages)
{
  AleaLetter *first = self->text.at;
  AleaRun *text = &self->text;

  if (alea_run_accept (text, "!"))
    return parse_explosion (self, first, stages);
  if (alea_run_accept_any_case (text, "r"))
    return parse_trigger (self, first, ALEA_COMPARE_LOWEST_FACE,
                          alea_run_accept_any_case (text, "o") ? &stages->rerolled_once
                                                               : &stages->rerolled);
  if (alea_run_accept_any_case (text, "cs"))
    return parse_trigger (self, first, ALEA_COMPARE_HIGHEST_FACE, &stages->crits[0]);
  if (alea_run_accept_any_case (text, "cf"))
    return parse_trigger (self, first, ALEA_COMPARE_LOWEST_FACE, &stages->crits[1]);
  if (alea_run_accept_any_case (text, "m"))
    return parse_match (self, first, stages);
  if (alea_run_accept_any_case (text, "s"))
    {
      gboolean descends =
          !alea_run_accept_any_case (text, "a") && alea_run_accept_any_case (text, "d");

      stages->sort = alea_macro_new_node (self, ALEA_STEP_SORT, first, NULL);
      stages->sort->as.sort.descending = descends;
    }
  return TRUE;
}

static gboolean
parse_shared_modifier (AleaMacroReader *self, Stages *stages)
{
  AleaLetter *first = self->text.at;
  const AleaNode *test = NULL;

  if (alea_run_accept_any_case (&self->text, "k") || alea_run_accept_any_case (&self->text, "d"))
    return parse_keep (self, first, alea_is_one_of (first->key, "dD"), stages);
  if (alea_run_accept_any_case (&self->text, "f"))
    return parse_failure (self, first, stages);
  if (!parse_test (self, &test))
    return FALSE;
  if (test != NULL && stages->success != NULL)
    return refuse_since (self, first,
                         _ ("Successes can be counted only once; failures go after f"));
  stages->success = test ? test : stages->success;
  return TRUE;
}

/* The dice terms of a group's member. A group or an inline roll in it is just a number. */
static guint
count_terms (const AleaNode *node)
{
  guint n_terms = alea_node_is_term (node) ? 1 : 0;

  /* The formula is about to be refused for its depth. */
  if (node->depth > ALEA_MAX_TREE_DEPTH)
    return 1;
  for (guint i = 0; node->kind <= ALEA_NODE_FUNCTION && i < node->n_children; i++)
    n_terms += count_terms (node->children[i]);
  return n_terms;
}

static AleaNode *
add_step (AleaMacroReader *self, AleaNodeList *pool, AleaNodeKind kind, const AleaNode *one,
          const AleaNode *two)
{
  AleaNode *step = alea_node_new_with (
      self->arena, kind,
      ((AleaSpan){ one->span.start, MAX (one->span.end, two ? two->span.end : 0) }), one, two);

  alea_node_list_add (pool, self->arena, step);
  return step;
}

static const AleaNode *
assemble (AleaMacroReader *self, const AleaNode *operand, const Stages *stages,
          gboolean tests_member)
{
  AleaNodeList pool = { 0 };
  AleaNode *step;

  alea_node_list_add (&pool, self->arena, operand);
  if (stages->rerolled != NULL || stages->rerolled_once != NULL)
    {
      step = add_step (self, &pool, ALEA_STEP_REROLL,
                       stages->rerolled ? stages->rerolled : stages->rerolled_once,
                       stages->rerolled ? stages->rerolled_once : NULL);
      step->as.redraw.once = stages->rerolled == NULL;
      step->as.redraw.every_throw = stages->explode != NULL || step->children[1] != NULL;
    }
  if (stages->explode != NULL)
    alea_node_list_add (&pool, self->arena, stages->explode);
  for (guint i = 0; i < stages->keeps.length; i++)
    alea_node_list_add (&pool, self->arena, stages->keeps.nodes[i]);
  if (stages->success != NULL)
    {
      step = add_step (self, &pool, ALEA_STEP_SCORE, stages->success, stages->failure);
      step->as.score.cancels = TRUE;
      step->as.score.tests_member = tests_member;
    }
  for (guint i = 0; i < 2; i++)
    if (stages->crits[i] != NULL)
      add_step (self, &pool, ALEA_STEP_MARK, stages->crits[i], NULL)->as.mark =
          i == 0 ? ALEA_MARK_CRIT_SUCCESS : ALEA_MARK_CRIT_FAILURE;
  if (stages->sort != NULL)
    alea_node_list_add (&pool, self->arena, stages->sort);
  if (stages->match != NULL)
    alea_node_list_add (&pool, self->arena, stages->match);
  return alea_node_list_to_pool (&pool, self->arena);
}

static const AleaNode *
test_lone_member (AleaMacroReader *self, const AleaNode *group, AleaLetter *first, Stages *stages)
{
  guint n_terms = count_terms (group->children[0]);
  AleaNode *whole;

  if (n_terms > 1)
    return alea_macro_refuse (
        self, alea_macro_since (self, first),
        _ ("With one member a test looks at each die of one term; to test the total, add a member, as in {1d20+1d4, 0}>12"));
  if (n_terms == 1)
    return assemble (self, group, stages, TRUE);

  /* Without dice of its own there is nothing to keep or drop. */
  whole = alea_node_copy (self->arena, group, group->children, 1);
  whole->as.is_whole = TRUE;
  stages->keeps.length = 0;
  return assemble (self, whole, stages, FALSE);
}

const AleaNode *
alea_roll20_parse_modifiers (AleaMacroReader *self, const AleaNode *operand)
{
  gboolean is_group = operand->kind == ALEA_NODE_GROUP;
  AleaLetter *first = self->text.at;
  Stages stages = { NULL };

  for (const AleaLetter *before = NULL; before != self->text.at;)
    {
      before = self->text.at;
      if (!parse_shared_modifier (self, &stages) ||
          (!is_group && !parse_dice_modifier (self, &stages)))
        return NULL;
    }
  if (stages.match != NULL && stages.match->as.counts && stages.success != NULL)
    return alea_macro_refuse (self, alea_macro_since (self, first),
                              _ ("Dice can count either matches or successes, but not both"));
  if (is_group && operand->n_children == 1 && stages.success != NULL)
    return test_lone_member (self, operand, first, &stages);
  return assemble (self, operand, &stages, FALSE);
}
