#include "engine/notation/printer.h"
#include "engine/notation/tools/tools.h"

#define TENS 10

static gboolean
is_tens_term (const AleaNode *node)
{
  return alea_node_is_term (node) &&
         alea_shape_is_tens (&alea_node_get_operand (node)->as.dice.shape);
}

static void
print_tests (GString *out, const char *op, const AleaNode *test, const AleaNode *operand)
{
  double scale = is_tens_term (operand) ? TENS : 1;

  for (guint i = 0; test != NULL && i < test->n_children; i++)
    {
      const AleaNode *clause = test->children[i];
      AleaCompare compare = clause->as.clause.compare;
      double number = clause->children[0] ? clause->children[0]->as.number
                                          : (double)(compare == ALEA_COMPARE_HIGHEST_FACE
                                                         ? operand->as.dice.shape.max
                                                         : operand->as.dice.shape.min);

      number = round (number * scale) + (compare == ALEA_COMPARE_AT_MOST) -
               (compare == ALEA_COMPARE_AT_LEAST);
      g_string_append (out, compare == ALEA_COMPARE_NOT_EQUAL ? "…" : op);
      if (compare >= ALEA_COMPARE_LESS && compare <= ALEA_COMPARE_AT_LEAST)
        g_string_append_c (out, alea_compare_get_sign (compare)[0]);
      alea_append_number (out, number);
    }
}

/* The op that a step is written with, or NULL. */
static const char *
name_op (const AleaNode *step)
{
  static const char *const choices[] = { "k", "p", "ro", "e", "ra" };

  switch (step->kind)
    {
    case ALEA_STEP_KEEP:
      return step->as.keep.drops ? "p" : "k";
    case ALEA_STEP_CHOOSE:
      return choices[step->as.choice];
    case ALEA_STEP_REROLL:
      return step->as.redraw.once ? "ro" : "rr";
    case ALEA_STEP_EXPLODE:
      return step->as.explode.penetrates ? NULL : "e";
    case ALEA_STEP_CLAMP:
      return step->as.clamp.is_ceiling ? "ma" : "mi";
    default:
      return NULL;
    }
}

static void
print_step (AleaPrinter *printer, const AleaNode *step, const AleaNode *operand)
{
  const char *op = name_op (step);
  GString *out = printer->out;

  if (op == NULL)
    g_string_append (out, step->kind == ALEA_STEP_MARK || step->kind == ALEA_STEP_SORT ? "" : "…");
  else if (step->kind == ALEA_STEP_KEEP)
    {
      alea_printer_print_keep (printer, step, 'p');
      alea_printer_print (printer, step->children[0]);
    }
  else if (step->kind == ALEA_STEP_CLAMP)
    alea_append_number (g_string_append (out, op),
                        round (step->as.clamp.bound * (is_tens_term (operand) ? TENS : 1)));
  else
    print_tests (out, op, step->children[0], operand);

  for (guint i = 1; step->kind == ALEA_STEP_CHOOSE && i <= 2; i++)
    if (step->children[i] != NULL)
      {
        g_string_append_printf (out, "%s%c", op, i == 1 ? 'h' : 'l');
        alea_printer_print (printer, step->children[i]);
      }
}

static void
print_list (AleaPrinter *printer, const AleaNode *node)
{
  const AleaNode *operand = alea_node_get_operand (node);
  gssize start = (gssize)printer->out->len;

  if (operand->kind == ALEA_NODE_GROUP)
    {
      g_string_append_c (printer->out, '(');
      alea_printer_print_children (printer, operand, ",");
      g_string_append (printer->out, operand->n_children == 1 ? ",)" : ")");
    }
  else if (is_tens_term (operand))
    {
      alea_append_number (printer->out, operand->as.dice.count);
      g_string_append (printer->out, "d%");
    }
  else if (operand->kind == ALEA_NODE_DICE)
    alea_printer_print_dice (printer, operand, "…", "100");
  else
    g_string_append (printer->out, "…");

  for (guint i = 1; node != operand && i < node->n_children; i++)
    {
      const char *op = name_op (node->children[i]);

      /* Two of one op in a row would be read as one, on the union of their picks. */
      if (i > 1 && op != NULL && strchr ("kp", op[0]) &&
          g_strcmp0 (op, name_op (node->children[i - 1])) == 0)
        g_string_append_c (g_string_insert_c (printer->out, start, '('), ')');
      print_step (printer, node->children[i], operand);
    }
}

static gboolean
print_own (AleaPrinter *printer, const AleaNode *node)
{
  if (node->kind == ALEA_NODE_CHAIN && node->n_children == 2 && is_tens_term (node->children[0]) &&
      node->as.chain.operators[1] == ALEA_OPERATOR_MULTIPLY &&
      node->children[1]->kind == ALEA_NODE_NUMBER && node->children[1]->as.number == TENS)
    print_list (printer, node->children[0]);
  else if (is_tens_term (node))
    {
      g_string_append_c (printer->out, '(');
      print_list (printer, node);
      g_string_append (printer->out, "/10)");
    }
  else if (node->kind == ALEA_NODE_DICE || node->kind == ALEA_NODE_POOL ||
           node->kind == ALEA_NODE_GROUP)
    print_list (printer, node);
  /* Its command says how often. */
  else if (node->kind == ALEA_NODE_REPEAT)
    alea_printer_print (printer, node->children[1]);
  else if (node->kind == ALEA_NODE_FUNCTION && g_str_equal (node->as.function->name, "floor"))
    {
      g_string_append_c (printer->out, '(');
      alea_printer_print_operand (printer, node->children[0], ALEA_PRECEDENCE_PRODUCT);
      g_string_append (printer->out, "//1)");
    }
  else
    return alea_printer_print_extreme (printer, node, "()");
  return TRUE;
}

void
alea_print_avrae (GString *out, const AleaNode *node)
{
  static const char *const signs[] = { "+", "-", "*", "/", "…", "%", "…" };

  alea_printer_print (&(AleaPrinter){ out, print_own, signs, ",", NULL }, node);
}
