#include "engine/notation/printer.h"
#include "engine/notation/tools/tools.h"

static void
print_inline (AleaPrinter *printer, const AleaNode *value)
{
  g_string_append (printer->out, "[[");
  alea_printer_print (printer, value);
  g_string_append (printer->out, "]]");
}

/* Where only a whole number or an inline roll can stand. Reading it rounds an amount again. */
static void
print_number (AleaPrinter *printer, const AleaNode *node)
{
  if (node->kind == ALEA_NODE_ARGUMENT)
    node = node->children[0];
  if (node->kind == ALEA_NODE_FUNCTION && g_str_equal (node->as.function->name, "round") &&
      node->children[0]->kind == ALEA_NODE_INLINE)
    node = node->children[0];
  if (node->kind == ALEA_NODE_INLINE || (node->kind == ALEA_NODE_NUMBER && !node->may_be_fraction))
    alea_printer_print (printer, node);
  else
    print_inline (printer, node);
}

static void
print_clause (AleaPrinter *printer, const AleaNode *clause)
{
  AleaCompare compare = clause->as.clause.compare;
  const AleaNode *operand = clause->children[0];

  if (operand == NULL)
    return;
  if (compare == ALEA_COMPARE_NOT_EQUAL || clause->children[1] != NULL)
    g_string_append (printer->out, "…");
  else if (compare == ALEA_COMPARE_LESS)
    alea_append_number (g_string_append_c (printer->out, '<'), ceil (operand->as.number) - 1);
  else if (compare == ALEA_COMPARE_GREATER)
    alea_append_number (g_string_append_c (printer->out, '>'), floor (operand->as.number) + 1);
  else
    {
      g_string_append_c (printer->out, alea_compare_get_sign (compare)[0]);
      print_number (printer, operand);
    }
}

/* @test may be NULL. */
static void
print_tests (AleaPrinter *printer, const char *name, const AleaNode *test)
{
  for (guint i = 0; test != NULL && i < test->n_children; i++)
    {
      g_string_append (printer->out, name);
      print_clause (printer, test->children[i]);
    }
}

static void
print_step (AleaPrinter *printer, const AleaNode *step)
{
  switch (step->kind)
    {
    case ALEA_STEP_EXPLODE:
      print_tests (printer,
                   step->as.explode.penetrates      ? "!p"
                   : step->as.explode.onto_same_die ? "!!"
                                                    : "!",
                   step->children[0]);
      break;
    case ALEA_STEP_REROLL:
      print_tests (printer, step->as.redraw.once ? "ro" : "r", step->children[0]);
      print_tests (printer, "ro", step->as.redraw.every_throw ? step->children[1] : NULL);
      break;
    case ALEA_STEP_KEEP:
      alea_printer_print_keep (printer, step, 'd');
      print_number (printer, step->children[0]);
      break;
    case ALEA_STEP_SCORE:
      print_tests (printer, "", step->children[0]);
      print_tests (printer, "f", step->children[1]);
      break;
    case ALEA_STEP_MARK:
      print_tests (printer, step->as.mark == ALEA_MARK_CRIT_SUCCESS ? "cs" : "cf",
                   step->children[0]);
      break;
    case ALEA_STEP_SORT:
      g_string_append (printer->out, step->as.sort.descending ? "sd" : "sa");
      break;
    case ALEA_STEP_MATCH:
      g_string_append (printer->out, step->as.counts ? "mt" : "m");
      print_number (printer, step->children[0]);
      print_tests (printer, "", step->children[1]);
      break;
    default:
      g_string_append (printer->out, "…");
    }
}

static gboolean
print_own (AleaPrinter *printer, const AleaNode *node)
{
  const AleaNode *score = alea_node_find_step (node, ALEA_STEP_SCORE);

  if (node->kind == ALEA_NODE_INLINE)
    print_inline (printer, node->children[0]);
  else if (node->kind == ALEA_NODE_DICE)
    alea_printer_print_dice (printer, node, "F", "%");
  else if (node->kind == ALEA_NODE_POOL)
    {
      /* The count goes first, where no other modifier can take its test. */
      alea_printer_print (printer, node->children[0]);
      if (score != NULL)
        print_step (printer, score);
      for (guint i = 1; i < node->n_children; i++)
        if (node->children[i] != score)
          print_step (printer, node->children[i]);
    }
  else
    return alea_printer_print_extreme (printer, node, "{}");
  return TRUE;
}

void
alea_print_roll20 (GString *out, const AleaNode *node)
{
  static const char *const signs[] = { "+", "-", "*", "/", "|", "%", "**" };

  alea_printer_print (&(AleaPrinter){ out, print_own, signs, ",", NULL }, node);
}
