#include "engine/notation/printer.h"
#include "engine/notation/standard.h"
#include "engine/number.h"

typedef struct
{
  AleaPrinter base;
  gboolean is_classic;
} Printer;

static void
print_compare_point (AleaPrinter *printer, const char *name, const AleaNode *test)
{
  const AleaNode *clause = test ? test->children[0] : NULL;

  g_string_append (printer->out, name);
  if (clause == NULL || clause->children[0] == NULL)
    return;
  g_string_append (printer->out, clause->as.clause.compare == ALEA_COMPARE_NOT_EQUAL
                                     ? "<>"
                                     : alea_compare_get_sign (clause->as.clause.compare));
  alea_printer_print (printer, clause->children[0]);
}

static gboolean
is_at_least_whole (const AleaNode *clause)
{
  return clause->as.clause.compare == ALEA_COMPARE_AT_LEAST && !clause->may_be_fraction &&
         clause->children[0]->as.number >= 0;
}

static void
print_step (Printer *self, const AleaNode *step)
{
  AleaPrinter *printer = &self->base;
  GString *out = printer->out;

  switch (step->kind)
    {
    case ALEA_STEP_CLAMP:
      alea_append_number (g_string_append (out, step->as.clamp.is_ceiling ? "max" : "min"),
                          step->as.clamp.bound);
      break;
    case ALEA_STEP_EXPLODE:
      g_string_append (out, step->as.explode.onto_same_die && !self->is_classic ? "!!" : "!");
      print_compare_point (printer, step->as.explode.penetrates ? "p" : "", step->children[0]);
      break;
    case ALEA_STEP_REROLL:
    case ALEA_STEP_UNIQUE:
      g_string_append_c (out, step->kind == ALEA_STEP_REROLL ? 'r' : 'u');
      print_compare_point (printer, step->as.redraw.once ? "o" : "", step->children[0]);
      break;
    case ALEA_STEP_KEEP:
      alea_printer_print_keep (printer, step, 'd');
      alea_printer_print (printer, step->children[0]);
      break;
    case ALEA_STEP_SCORE:
      if (self->is_classic && is_at_least_whole (step->children[0]->children[0]))
        alea_append_number (g_string_append_c (out, 't'),
                            step->children[0]->children[0]->children[0]->as.number);
      else
        print_compare_point (printer, "", step->children[0]);
      if (step->children[1] != NULL)
        print_compare_point (printer, "f", step->children[1]);
      break;
    case ALEA_STEP_MARK:
      print_compare_point (printer, step->as.mark == ALEA_MARK_CRIT_SUCCESS ? "cs" : "cf",
                           step->children[0]);
      break;
    case ALEA_STEP_SORT:
      g_string_append (out, step->as.sort.descending ? "sd" : "sa");
      break;
    default:
      g_string_append (out, "…");
    }
}

static gboolean
print_own (AleaPrinter *printer, const AleaNode *node)
{
  const AleaNode *score = alea_node_find_step (node, ALEA_STEP_SCORE);

  if (node->kind == ALEA_NODE_DICE)
    alea_printer_print_dice (printer, node, "F", "%");
  else if (node->kind == ALEA_NODE_REPEAT)
    alea_printer_print_children (printer, node, "#");
  else if (node->kind == ALEA_NODE_POOL)
    {
      /* The target goes first, where no other modifier can take it for its own compare point. */
      alea_printer_print (printer, node->children[0]);
      if (score != NULL)
        print_step ((Printer *)printer, score);
      for (guint i = 1; i < node->n_children; i++)
        if (node->children[i] != score)
          print_step ((Printer *)printer, node->children[i]);
    }
  else
    return FALSE;
  return TRUE;
}

void
alea_print_standard (GString *out, const AleaNode *node)
{
  Printer printer = { { out, print_own, alea_plain_signs, ",", NULL }, FALSE };

  alea_printer_print (&printer.base, node);
}

void
alea_print_classic (GString *out, const AleaNode *node)
{
  Printer printer = { { out, print_own, alea_plain_signs, ",", NULL }, TRUE };

  alea_printer_print (&printer.base, node);
}
