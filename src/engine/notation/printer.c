#include "engine/notation/printer.h"

#include "engine/number.h"

const char *const alea_plain_signs[] = { "+", "-", "*", "/", "|", "%", "^" };

const char *
alea_compare_get_sign (AleaCompare compare)
{
  static const char *const signs[] = { "=", "!=", "<", "<=", ">", ">=" };

  return signs[MIN (compare, ALEA_COMPARE_AT_LEAST)];
}

void
alea_printer_print_operand (AleaPrinter *printer, const AleaNode *node, AleaPrecedence least)
{
  gboolean needs_parentheses = alea_node_get_precedence (alea_node_skip_names (node)) < least ||
                               (printer->binds_loosely && printer->binds_loosely (node));

  if (needs_parentheses)
    g_string_append_c (printer->out, '(');
  alea_printer_print (printer, node);
  if (needs_parentheses)
    g_string_append_c (printer->out, ')');
}

void
alea_printer_print_children (AleaPrinter *printer, const AleaNode *node, const char *separator)
{
  for (guint i = 0; i < node->n_children; i++)
    {
      if (i > 0)
        g_string_append (printer->out, separator);
      alea_printer_print (printer, node->children[i]);
    }
}

static void
print_chain (AleaPrinter *printer, const AleaNode *node)
{
  AleaPrecedence precedence = alea_node_get_precedence (node);

  /* The notations disagree on how powers and signs bind, so those are always spelled out. */
  for (guint i = 0; i < node->n_children; i++)
    {
      if (i > 0)
        g_string_append (printer->out, printer->signs[node->as.chain.operators[i]]);
      alea_printer_print_operand (printer, node->children[i],
                                  i == 0 && precedence != ALEA_PRECEDENCE_POWER ? precedence
                                                                                : precedence + 1);
    }
}

static void
print_infix (AleaPrinter *printer, const AleaNode *node)
{
  /* Signs are spaced where commas are. */
  const char *space = printer->comma + 1;

  alea_printer_print_operand (printer, node->children[0], node->as.function->precedence);
  g_string_append_printf (printer->out, "%s%s%s", space, node->as.function->name, space);
  alea_printer_print_operand (printer, node->children[1], node->as.function->precedence + 1);
}

void
alea_printer_print (AleaPrinter *printer, const AleaNode *node)
{
  node = alea_node_skip_names (node);
  if (printer->print_own (printer, node))
    return;

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
      alea_append_number (printer->out, node->as.number);
      break;
    case ALEA_NODE_NEGATE:
      g_string_append_c (printer->out, '-');
      alea_printer_print_operand (printer, node->children[0], ALEA_PRECEDENCE_ATOM);
      break;
    case ALEA_NODE_CHAIN:
      print_chain (printer, node);
      break;
    case ALEA_NODE_INLINE:
    case ALEA_NODE_ARGUMENT:
      alea_printer_print_operand (printer, node->children[0], ALEA_PRECEDENCE_ATOM);
      break;
    case ALEA_NODE_FUNCTION:
      if (node->as.function->is_infix)
        {
          print_infix (printer, node);
          break;
        }
      g_string_append_printf (printer->out, "%s(", node->as.function->name);
      alea_printer_print_children (printer, node, printer->comma);
      g_string_append_c (printer->out, ')');
      break;
    case ALEA_NODE_GROUP:
      g_string_append_c (printer->out, '{');
      alea_printer_print_children (printer, node, printer->comma);
      g_string_append_c (printer->out, '}');
      break;
    case ALEA_NODE_SEQUENCE:
      alea_printer_print_children (printer, node, ";");
      break;
    default:
      /* Something from a value in another notation, which this one cannot spell. */
      g_string_append (printer->out, "…");
    }
}

void
alea_printer_print_size (AleaPrinter *printer, const AleaNode *computed, double written)
{
  if (computed == NULL)
    {
      alea_append_number (printer->out, written);
      return;
    }
  g_string_append_c (printer->out, '(');
  alea_printer_print (printer, computed);
  g_string_append_c (printer->out, ')');
}

void
alea_printer_print_dice (AleaPrinter *printer, const AleaNode *dice, const char *fudge,
                         const char *percentile)
{
  const AleaShape *shape = &dice->as.dice.shape;

  alea_printer_print_size (printer, dice->children[0], dice->as.dice.count);
  g_string_append_c (printer->out, 'd');
  if (shape->kind == ALEA_DIE_FUDGE)
    g_string_append (g_string_append (printer->out, fudge), shape->mostly_blank ? ".1" : "");
  else if (shape->min != 1)
    g_string_append_printf (printer->out, "[%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "]",
                            shape->min, shape->max);
  else if (shape->kind == ALEA_DIE_PERCENTILE)
    g_string_append (printer->out, percentile);
  else
    alea_printer_print_size (printer, dice->children[1], (double)shape->max);
}

void
alea_printer_print_keep (AleaPrinter *printer, const AleaNode *keep, char drop_letter)
{
  g_string_append_c (printer->out, keep->as.keep.drops ? drop_letter : 'k');
  g_string_append_c (printer->out, keep->as.keep.highest ? 'h' : 'l');
}

gboolean
alea_printer_print_extreme (AleaPrinter *printer, const AleaNode *node, const char *brackets)
{
  if (node->kind != ALEA_NODE_FUNCTION ||
      (node->as.function->binary != fmin && node->as.function->binary != fmax))
    return FALSE;
  g_string_append_c (printer->out, brackets[0]);
  alea_printer_print_children (printer, node, printer->comma);
  g_string_append_c (printer->out, brackets[1]);
  g_string_append (printer->out, node->as.function->binary == fmax ? "kh1" : "kl1");
  return TRUE;
}
