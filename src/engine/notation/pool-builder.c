#include "engine/notation/pool-builder.h"

#include <string.h>

#include "engine/notation/dialect.h"

static char *
replace_span (const char *text, AleaSpan span, const char *replacement)
{
  const char *start = g_utf8_offset_to_pointer (text, span.start);

  return g_strdup_printf ("%.*s%s%s", (int)(start - text), text, replacement,
                          g_utf8_offset_to_pointer (text, span.end));
}

/* The expression that the die joins: the last instruction, or what is repeated. */
static const AleaNode *
find_expression (const AleaNode *node)
{
  while (node->kind == ALEA_NODE_SEQUENCE || (node->kind == ALEA_NODE_REPEAT && !node->as.sums))
    node = node->children[node->n_children - 1];
  return node;
}

/* Whether its spans are places in its text. */
static gboolean
can_edit (const AleaFormula *formula)
{
  return formula->expansion == NULL && !formula->is_shifted && formula->answers == NULL &&
         !(alea_dialect_has_macros (formula->dialect) && formula->value_depth > 0);
}

static char *
append_die (const char *text, const char *die)
{
  g_autofree char *trimmed = g_strchomp (g_strdup (text));
  gboolean wants_operand =
      trimmed[0] == '\0' || strchr ("+-*/^({,;#", trimmed[strlen (trimmed) - 1]) != NULL;

  return g_strdup_printf ("%s%s1%s", trimmed, wants_operand ? "" : "+", die);
}

char *
alea_add_die_to_text (const char *text, const char *die, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (AleaFormula) formula = alea_formula_parse (text, dialect, scope, NULL);
  g_autoptr (AleaFormula) wanted = NULL;
  g_autofree char *replacement = NULL;
  const AleaNode *expression;
  const AleaNode *const *operands;
  guint n_operands;
  guint end;

  die = alea_dialect_spell_die (formula ? formula->dialect : dialect, die);
  if (formula == NULL || !can_edit (formula) ||
      (wanted = alea_formula_parse (die, formula->dialect, NULL, NULL)) == NULL)
    return append_die (text, die);

  expression = find_expression (formula->root);
  operands = alea_node_is_sum (expression) ? expression->children : &expression;
  n_operands = alea_node_is_sum (expression) ? expression->n_children : 1;

  for (guint i = 0; i < n_operands; i++)
    {
      const AleaNode *dice = operands[i];

      if (dice->kind != ALEA_NODE_DICE || dice->children[0] || dice->children[1] ||
          dice->as.dice.all_different ||
          (i > 0 && expression->as.chain.operators[i] != ALEA_OPERATOR_ADD) ||
          !alea_shape_equal (&dice->as.dice.shape, &wanted->root->children[0]->as.dice.shape))
        continue;
      replacement = g_strdup_printf ("%.0f%s", dice->as.dice.count + 1, die);
      return replace_span (text, dice->span, replacement);
    }

  /* Dice go before the flat bonuses that end a sum. */
  while (n_operands > 1 && operands[n_operands - 1]->is_constant && !operands[0]->is_constant)
    n_operands--;
  end = operands[n_operands - 1]->span.end;
  replacement = g_strdup_printf ("+1%s", die);
  return replace_span (text, (AleaSpan){ end, end }, replacement);
}

static const AleaNode *
find_d66 (const AleaNode *node)
{
  const AleaNode *found = NULL;

  if (node->kind == ALEA_NODE_DICE)
    return !node->children[0] && !node->children[1] && node->as.dice.count == 1 &&
                   node->as.dice.shape.min == 1 && node->as.dice.shape.max == 66
               ? node
               : NULL;
  if (node->kind == ALEA_NODE_POOL || node->kind == ALEA_NODE_NAME)
    return NULL;
  for (guint i = 0; found == NULL && i < node->n_children; i++)
    found = node->children[i] ? find_d66 (node->children[i]) : NULL;
  return found;
}

char *
alea_formula_dup_tens_and_units (const AleaFormula *formula)
{
  const AleaNode *die = can_edit (formula) ? find_d66 (formula->root) : NULL;

  if (die == NULL)
    return NULL;
  return replace_span (formula->text, die->span,
                       die == find_expression (formula->root) ? "1d6*10+1d6" : "(1d6*10+1d6)");
}
