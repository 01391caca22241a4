#include "engine/notation/printer.h"
#include "engine/notation/tools/tools.h"

static void
print_number (AleaPrinter *printer, const AleaNode *node)
{
  gboolean is_plain =
      node->kind == ALEA_NODE_NUMBER && node->as.number >= 0 && !node->may_be_fraction;

  g_string_append (printer->out, is_plain ? "" : "(");
  alea_printer_print (printer, node->kind == ALEA_NODE_ARGUMENT ? node->children[0] : node);
  g_string_append (printer->out, is_plain ? "" : ")");
}

/* Whether the name just printed follows one that had no number, after which Foundry takes none. */
static gboolean
is_in_a_run (const AleaPrinter *printer, const char *name, gsize steps_start)
{
  gsize before = printer->out->len - strlen (name);

  return before > steps_start && g_ascii_isalpha (printer->out->str[before - 1]);
}

typedef struct
{
  AleaPrinter *printer;
  const AleaNode *operand;
  gsize start;
} Steps;

/* A default is spelled out where it can be. @test and @most may be NULL. */
static void
print_tested (const Steps *steps, const char *name, const AleaNode *test, const AleaNode *most)
{
  const AleaNode *clause = test ? test->children[0] : NULL;
  const AleaNode *dice = steps->operand;
  GString *out = g_string_append (steps->printer->out, name);

  if (clause == NULL || is_in_a_run (steps->printer, name, steps->start))
    return;
  if (most != NULL)
    print_number (steps->printer, most);

  if (test->n_children > 1 || clause->as.clause.compare == ALEA_COMPARE_NOT_EQUAL)
    g_string_append (out, "…");
  else if (clause->children[0] != NULL)
    {
      g_string_append (out, alea_compare_get_sign (clause->as.clause.compare));
      print_number (steps->printer, clause->children[0]);
    }
  else if (clause->as.clause.compare == ALEA_COMPARE_LOWEST_FACE)
    g_string_append (out, dice->as.dice.shape.min < 0 ? "<0" : "=1");
  else if (dice->kind == ALEA_NODE_DICE && dice->children[1] == NULL)
    alea_append_number (g_string_append_c (out, '='), (double)dice->as.dice.shape.max);
}

static void
print_valuation (const Steps *steps, const AleaNode *step)
{
  static const char *const names[] = { "min", "max", "cs", "cf", "df", "sf" };
  const AleaNode *clause = step->children[0] ? step->children[0]->children[0] : NULL;
  GString *out = steps->printer->out;

  if (step->children[1] != NULL)
    {
      g_string_append (out, names[step->as.valuation]);
      print_number (steps->printer, step->children[1]);
    }
  else if (clause != NULL && clause->children[1] != NULL)
    g_string_append (out, clause->children[0]->as.number == 0 ? "even" : "odd");
  else if (clause != NULL && steps->operand->kind == ALEA_NODE_DICE &&
           steps->operand->as.dice.shape.min == 0)
    alea_append_number (g_string_append_c (out, 'c'), clause->children[0]->as.number);
  else
    print_tested (steps, names[step->as.valuation], step->children[0], NULL);
}

static void
print_step (const Steps *steps, const AleaNode *step)
{
  const AleaNode *most = alea_step_appends (step) ? step->children[1] : NULL;
  AleaPrinter *printer = steps->printer;

  switch (step->kind)
    {
    case ALEA_STEP_EXPLODE:
      print_tested (steps,
                    step->as.explode.penetrates ? "…"
                    : step->as.explode.once     ? "xo"
                                                : "x",
                    step->children[0], most);
      break;
    case ALEA_STEP_REROLL:
      print_tested (steps, step->as.redraw.once ? "r" : "rr", step->children[0], most);
      break;
    case ALEA_STEP_KEEP:
      alea_printer_print_keep (printer, step, 'd');
      if (!is_in_a_run (printer, "kh", steps->start) || step->has_argument ||
          step->children[0]->as.number != 1)
        print_number (printer, step->children[0]);
      break;
    case ALEA_STEP_VALUE:
      print_valuation (steps, step);
      break;
    case ALEA_STEP_MARGIN:
      g_string_append (printer->out, step->as.is_below ? "ms<" : "ms>");
      print_number (printer, step->children[0]);
      break;
    case ALEA_STEP_CLAMP:
      alea_append_number (g_string_append (printer->out, step->as.clamp.is_ceiling ? "max" : "min"),
                          step->as.clamp.bound);
      break;
    case ALEA_STEP_SCORE:
      print_tested (steps, "cs", step->children[0], NULL);
      if (step->children[1] != NULL)
        print_tested (steps, "df", step->children[1], NULL);
      break;
    case ALEA_STEP_MARK:
    case ALEA_STEP_SORT:
      break;
    default:
      g_string_append (printer->out, "…");
    }
}

static gboolean
print_own (AleaPrinter *printer, const AleaNode *node)
{
  if (node->kind == ALEA_NODE_DICE && node->as.dice.shape.min == 0 && node->as.dice.shape.max == 1)
    {
      alea_printer_print_size (printer, node->children[0], node->as.dice.count);
      g_string_append (printer->out, "dc");
    }
  else if (node->kind == ALEA_NODE_DICE)
    alea_printer_print_dice (printer, node, "f", "100");
  else if (node->kind == ALEA_NODE_CHAIN && node->as.chain.operators[1] == ALEA_OPERATOR_POWER)
    {
      g_string_append (printer->out, "pow(");
      alea_printer_print_children (printer, node, ",");
      g_string_append_c (printer->out, ')');
    }
  else if (node->kind == ALEA_NODE_POOL)
    {
      const AleaNode *operand = node->children[0];
      Steps steps = { printer, operand };

      alea_printer_print (printer, operand);
      steps.start = printer->out->len;
      /* A pool cannot pick among the dice of its member. */
      if (operand->kind == ALEA_NODE_GROUP && operand->n_children == 1 && !operand->as.is_whole)
        g_string_append (printer->out, "…");
      for (guint i = 1; i < node->n_children; i++)
        print_step (&steps, node->children[i]);
    }
  else
    return FALSE;
  return TRUE;
}

void
alea_print_foundry (GString *out, const AleaNode *node)
{
  alea_printer_print (&(AleaPrinter){ out, print_own, alea_plain_signs, ",", NULL }, node);
}
