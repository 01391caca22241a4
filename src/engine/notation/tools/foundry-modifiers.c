/* Foundry's modifiers, which apply in the order written. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/foundry.h"
#include "engine/roll/arithmetic.h"

/* What takes a modifier, and what may follow its name. */
typedef enum
{
  ON_DICE = 1 << 0,
  ON_FATE = 1 << 1,
  ON_POOL = 1 << 2,
  ON_COIN = 1 << 3,
  NUMBER = 1 << 4,
  TEST = 1 << 5,
  BOTH = 1 << 6,
  NEEDS_ONE = 1 << 7,

  /* What it does. */
  ONCE = 1 << 8,
  HIGHEST = 1 << 9,
  DROPS = 1 << 10,
  PARITY = 1 << 11,
  ODD = 1 << 12,

  KEEPS = ON_DICE | ON_FATE | ON_POOL | NUMBER,
  TESTS = ON_DICE | NUMBER | TEST,
} Trait;

typedef struct
{
  const char *name;
  AleaNodeKind kind;
  guint traits;
  AleaValuation valuation;
} Modifier;

/* Each before those that it starts with. */
static const Modifier modifiers[] = {
  { "even", ALEA_STEP_VALUE, ON_DICE | PARITY, ALEA_WORTH_SUCCESSES },
  { "odd", ALEA_STEP_VALUE, ON_DICE | PARITY | ODD, ALEA_WORTH_SUCCESSES },
  { "min", ALEA_STEP_VALUE, ON_DICE | NUMBER | NEEDS_ONE, ALEA_WORTH_AT_LEAST },
  { "max", ALEA_STEP_VALUE, ON_DICE | NUMBER | NEEDS_ONE, ALEA_WORTH_AT_MOST },
  { "cs", ALEA_STEP_VALUE, TESTS | ON_POOL | HIGHEST, ALEA_WORTH_SUCCESSES },
  { "cf", ALEA_STEP_VALUE, TESTS | ON_POOL, ALEA_WORTH_FAILURES },
  { "df", ALEA_STEP_VALUE, TESTS, ALEA_WORTH_MINUS_ONE },
  { "sf", ALEA_STEP_VALUE, TESTS, ALEA_WORTH_MINUS_FACE },
  { "ms", ALEA_STEP_MARGIN, TESTS | NEEDS_ONE },
  { "rr", ALEA_STEP_REROLL, TESTS | ON_FATE | BOTH },
  { "xo", ALEA_STEP_EXPLODE, TESTS | BOTH | HIGHEST | ONCE },
  { "kh", ALEA_STEP_KEEP, KEEPS | HIGHEST },
  { "kl", ALEA_STEP_KEEP, KEEPS },
  { "dh", ALEA_STEP_KEEP, KEEPS | DROPS | HIGHEST },
  { "dl", ALEA_STEP_KEEP, KEEPS | DROPS },
  { "r", ALEA_STEP_REROLL, TESTS | ON_FATE | BOTH | ONCE },
  { "x", ALEA_STEP_EXPLODE, TESTS | BOTH | HIGHEST },
  { "k", ALEA_STEP_KEEP, KEEPS | HIGHEST },
  { "d", ALEA_STEP_KEEP, KEEPS | DROPS },
  { "c", ALEA_STEP_VALUE, ON_COIN | NUMBER | NEEDS_ONE, ALEA_WORTH_SUCCESSES },
};

/* A modifier as it was written. Either number may be NULL. */
typedef struct
{
  const Modifier *modifier;
  AleaLetter *first;
  const AleaNode *number;
  AleaCompare compare;
  const AleaNode *operand;
} Written;

static const Modifier *
accept_name (AleaMacroReader *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (modifiers); i++)
    if (alea_run_accept_any_case (&self->text, modifiers[i].name))
      return &modifiers[i];
  return NULL;
}

/* Sets @number if one is next. */
static gboolean
parse_number (AleaMacroReader *self, const AleaNode **number)
{
  if (alea_macro_peek (self) != '(')
    {
      *number = alea_macro_read_whole (self);
      return TRUE;
    }
  if ((*number = alea_macro_parse_parentheses (self, &alea_foundry_grammar)) == NULL)
    return FALSE;
  *number =
      alea_macro_new_argument (self, alea_macro_make_whole (self, *number, &alea_tolerant_trunc));
  return TRUE;
}

static gboolean
parse_numbers (AleaMacroReader *self, Written *written)
{
  if (!parse_number (self, &written->number))
    return FALSE;
  if (!alea_macro_read_sign (self, &written->compare))
    return TRUE;
  if (!parse_number (self, &written->operand))
    return FALSE;
  return written->operand != NULL ||
         alea_macro_refuse (self, alea_macro_since (self, written->first),
                            _ ("A number is missing after “%s”"),
                            alea_macro_quote (self, alea_macro_since (self, written->first)));
}

static Trait
find_taker (const AleaNode *operand)
{
  if (operand->kind == ALEA_NODE_GROUP)
    return ON_POOL;
  if (operand->as.dice.shape.kind == ALEA_DIE_FUDGE)
    return ON_FATE;
  return operand->as.dice.shape.min == 0 ? ON_COIN : ON_DICE;
}

/* Foundry would skip these without a word. */
static gboolean
check_modifier (AleaMacroReader *self, const Written *written, Trait taker)
{
  AleaRun run = alea_macro_since (self, written->first);
  guint traits = written->modifier->traits;
  const char *name = written->modifier->name;
  gboolean is_bare = written->number == NULL && written->operand == NULL;

  if (!(traits & taker))
    alea_macro_refuse (
        self, run, "%s",
        taker == ON_POOL
            ? _ ("A pool takes only keeps, drops, cs and cf; put this on the dice inside it")
        : taker == ON_FATE ? _ ("Fate dice take only rerolls, keeps and drops")
        : taker == ON_COIN ? _ ("A coin takes only c0 and c1")
                           : _ ("Only a coin takes c; to count successes, write cs>=8"));
  else if (taker == ON_COIN && (written->operand != NULL || !written->number ||
                                !alea_is_one_of (run.at[1].key, "01") || run.end - run.at != 2))
    alea_macro_refuse (self, run, _ ("A coin takes only c0 and c1"));
  else if (is_bare &&
           ((traits & NEEDS_ONE) || (taker == ON_POOL && (traits & TEST) && (traits & HIGHEST))))
    alea_macro_refuse (self, run, _ ("%s needs a number, as in %s3"), name, name);
  else if (!is_bare && !(traits & NUMBER))
    alea_macro_refuse (self, run, _ ("%s takes no number; write just %s"), name, name);
  else if (written->operand != NULL && !(traits & TEST))
    alea_macro_refuse (self, run, _ ("%s takes a plain number, as in %s3"), name, name);
  else if (written->number != NULL && written->operand != NULL && !(traits & BOTH))
    alea_macro_refuse (self, run, _ ("%s takes a number or a test, as in %s>=8, but not both"),
                       name, name);
  else
    return TRUE;
  return FALSE;
}

/* NULL where a modifier may go without. */
static const AleaNode *
make_test (AleaMacroReader *self, const Written *written)
{
  const Modifier *modifier = written->modifier;
  AleaLetter *first = written->first;

  if (modifier->traits & PARITY)
    return alea_macro_new_node (
        self, ALEA_NODE_TEST, first,
        alea_macro_new_node (self, ALEA_NODE_CLAUSE, first,
                             alea_macro_new_number (self, first, (modifier->traits & ODD) != 0),
                             alea_macro_new_number (self, first, 2)));
  if (written->operand != NULL)
    return alea_macro_new_test (self, first, written->compare, written->operand);
  if (written->number != NULL)
    return alea_macro_new_test (self, first, ALEA_COMPARE_EQUAL, written->number);
  if (modifier->valuation >= ALEA_WORTH_MINUS_ONE)
    return NULL;
  return modifier->traits & HIGHEST
             ? alea_macro_new_test (self, first, ALEA_COMPARE_HIGHEST_FACE, NULL)
             : alea_macro_new_test (self, first, ALEA_COMPARE_EQUAL,
                                    alea_macro_new_number (self, first, 1));
}

static const AleaNode *
make_step (AleaMacroReader *self, const Written *written)
{
  const Modifier *modifier = written->modifier;
  gboolean once = (modifier->traits & ONCE) != 0;
  AleaLetter *first = written->first;
  const AleaNode *number = written->number;
  AleaNode *step;

  switch (modifier->kind)
    {
    case ALEA_STEP_KEEP:
      if (number == NULL || (number->kind == ALEA_NODE_NUMBER && number->as.number < 1))
        number = alea_macro_new_number (self, first, 1);
      step = alea_macro_new_keep (self, first, number, (modifier->traits & HIGHEST) != 0,
                                  (modifier->traits & DROPS) != 0);
      step->as.keep.leaves_some = TRUE;
      return step;
    case ALEA_STEP_MARGIN:
      step =
          alea_macro_new_node (self, ALEA_STEP_MARGIN, first, number ? number : written->operand);
      step->as.is_below =
          written->compare == ALEA_COMPARE_LESS || written->compare == ALEA_COMPARE_AT_MOST;
      return step;
    case ALEA_STEP_VALUE:
      step =
          modifier->valuation <= ALEA_WORTH_AT_MOST
              ? alea_macro_new_node (self, ALEA_STEP_VALUE, first, NULL, number)
              : alea_macro_new_node (self, ALEA_STEP_VALUE, first, make_test (self, written), NULL);
      step->as.valuation = modifier->valuation;
      return step;
    case ALEA_STEP_EXPLODE:
      step = alea_macro_new_node (self, ALEA_STEP_EXPLODE, first, make_test (self, written),
                                  written->operand ? number : NULL);
      step->as.explode.appends = TRUE;
      step->as.explode.once = once;
      return step;
    default:
      step = alea_macro_new_node (self, ALEA_STEP_REROLL, first, make_test (self, written),
                                  written->operand ? number : NULL);
      step->as.redraw.appends = TRUE;
      step->as.redraw.once = once;
      return step;
    }
}

/* Says how to write the modifier before @written, so that the two do not run together. */
static gpointer
refuse_run (AleaMacroReader *self, AleaLetter *term_start, const AleaNode *operand,
            const Written *before, const Written *written)
{
  g_autoptr (GString) fixed = g_string_new (before->modifier->name);
  AleaRun run = alea_macro_since (self, before->first);
  gboolean is_highest =
      (before->modifier->traits & HIGHEST) && before->modifier->kind != ALEA_STEP_KEEP;

  if ((before->modifier->traits & PARITY) || before->modifier->valuation >= ALEA_WORTH_MINUS_ONE ||
      (is_highest && (operand->kind != ALEA_NODE_DICE || operand->children[1] != NULL)))
    return alea_macro_refuse (
        self, run,
        _ ("Foundry loses a number after names that run together; give “%s” a number, or put it last"),
        before->modifier->name);
  alea_append_number (fixed, is_highest ? (double)operand->as.dice.shape.max : 1);
  return alea_macro_refuse (
      self, run, _ ("Foundry loses a number after names that run together; write %s%s%s"),
      alea_macro_quote (self, (AleaRun){ term_start, before->first }), fixed->str,
      alea_macro_quote (self, alea_macro_since (self, written->first)));
}

static gpointer
refuse_unknown (AleaMacroReader *self)
{
  AleaRun next = { self->text.at, self->text.at + 1 };

  if (alea_macro_peek (self) == '!')
    return alea_macro_refuse (self, next, _ ("Foundry explodes dice with x, as in 3d6x"));
  if (alea_is_one_of (alea_macro_peek (self), "<=>"))
    return alea_macro_refuse (self, next, _ ("Foundry counts successes with cs, as in 3d6cs>4"));
  while (next.end < self->text.end && g_unichar_isalpha (next.end->key))
    next.end++;
  return alea_macro_refuse (self, next, _ ("“%s” is not a Foundry modifier; a label goes after #"),
                            alea_macro_quote (self, next));
}

/* Written margins are plain arithmetic around the term. */
static const AleaNode *
assemble (AleaMacroReader *self, AleaLetter *term_start, const AleaNodeList *parts,
          gboolean is_negative)
{
  const AleaNode *node;
  AleaNodeList pool = { 0 };
  gboolean has_rolled_margin = FALSE;

  for (guint i = 1; i < parts->length; i++)
    has_rolled_margin |= parts->nodes[i]->kind == ALEA_STEP_MARGIN && parts->nodes[i]->has_argument;
  for (guint i = 0; i < parts->length; i++)
    if (has_rolled_margin || parts->nodes[i]->kind != ALEA_STEP_MARGIN)
      alea_node_list_add (&pool, self->arena, parts->nodes[i]);

  if (is_negative && has_rolled_margin)
    pool.nodes[0] = alea_node_copy (
        self->arena, pool.nodes[0],
        (const AleaNode *[]){
            alea_node_new_number (self->arena, pool.nodes[0]->span, -pool.nodes[0]->as.dice.count),
            pool.nodes[0]->children[1] },
        2);
  node = alea_node_list_to_pool (&pool, self->arena);
  if (has_rolled_margin)
    return node;

  node = is_negative ? alea_node_new_with (self->arena, ALEA_NODE_NEGATE, node->span, node) : node;
  for (guint i = 1; i < parts->length; i++)
    {
      const AleaNode *step = parts->nodes[i];

      if (step->kind == ALEA_STEP_MARGIN)
        node = alea_macro_widen (
            self,
            alea_node_new_binary (self->arena, step->as.is_below ? step->children[0] : node,
                                  ALEA_OPERATOR_SUBTRACT,
                                  step->as.is_below ? node : step->children[0], FALSE),
            term_start);
    }
  return node;
}

const AleaNode *
alea_foundry_parse_modifiers (AleaMacroReader *self, AleaLetter *first, const AleaNode *operand,
                              gboolean is_negative)
{
  AleaNodeList parts = { 0 };
  Written before = { NULL };

  alea_node_list_add (&parts, self->arena, operand);
  while (g_unichar_isalpha (alea_macro_peek (self)) ||
         alea_is_one_of (alea_macro_peek (self), "!<=>"))
    {
      Written written = { .first = self->text.at };
      gboolean is_bare;

      if ((written.modifier = accept_name (self)) == NULL)
        return refuse_unknown (self);
      if (!parse_numbers (self, &written))
        return NULL;
      is_bare = written.number == NULL && written.operand == NULL;
      if (before.modifier != NULL && !is_bare)
        return refuse_run (self, first, operand, &before, &written);
      if (!check_modifier (self, &written, find_taker (operand)))
        return NULL;
      alea_node_list_add (&parts, self->arena, make_step (self, &written));
      before = is_bare ? written : (Written){ NULL };
    }
  return assemble (self, first, &parts, is_negative);
}
