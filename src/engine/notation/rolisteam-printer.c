#include "engine/notation/printer.h"
#include "engine/notation/rolisteam.h"
#include "engine/number.h"

static const char *const signs[] = { "+", "-", "*", "/", "|", "%", "**" };
static const char *const subject_marks[] = { "", "?", ".", "*", ":" };

static void
print_enclosed (AleaPrinter *printer, char open, const AleaNode *node, char close)
{
  g_string_append_c (printer->out, open);
  alea_printer_print (printer, node);
  g_string_append_c (printer->out, close);
}

static void
print_text (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (; *text; text++)
    if (*text == '"' || *text == '\n')
      g_string_append (out, *text == '"' ? "\\\"" : "\\n");
    else
      g_string_append_c (out, *text);
  g_string_append_c (out, '"');
}

static void
print_count (AleaPrinter *printer, const AleaNode *count)
{
  if (count->kind == ALEA_NODE_NUMBER || count->kind == ALEA_NODE_REFERENCE)
    alea_printer_print_operand (printer, count, ALEA_PRECEDENCE_ATOM);
  else
    print_enclosed (printer, '(', count, ')');
}

static void
print_dice (AleaPrinter *printer, const AleaNode *dice, const AleaNode *fold)
{
  const AleaShape *shape = &dice->as.dice.shape;

  if (dice->children[0] != NULL)
    print_count (printer, dice->children[0]);
  else
    alea_append_number (printer->out, dice->as.dice.count);

  g_string_append_printf (printer->out, "d%s%s", dice->as.dice.all_different ? "u" : "",
                          fold ? signs[fold->as.fold] : "");
  if (shape->min == 1)
    alea_append_number (printer->out, (double)shape->max);
  else
    g_string_append_printf (printer->out, "[%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "]",
                            shape->min, shape->max);
}

static void
print_pick (AleaPrinter *printer, const AleaNode *pick)
{
  print_count (printer, pick->children[0]);
  g_string_append_printf (printer->out, "L%s%s", pick->as.pick.all_different ? "u" : "",
                          pick->as.pick.without_commas ? "n" : "");
  for (guint i = 1; i < pick->n_children; i++)
    {
      const AleaNode *entry = pick->children[i];

      g_string_append_printf (printer->out, "%c%s", i == 1 ? '[' : ',', entry->text);
      if (entry->as.number != 1 || g_str_has_suffix (entry->text, "]"))
        g_string_append_printf (printer->out, "[%.0f]", entry->as.number);
    }
  g_string_append_c (printer->out, ']');
}

static void
print_test (AleaPrinter *printer, const AleaNode *test)
{
  for (guint i = 0; i < test->n_children; i++)
    {
      const AleaNode *const *operands = test->children[i]->children;
      AleaClauseKind kind = test->children[i]->as.clause;

      g_string_append_printf (printer->out, "%c%s", i == 0 ? '[' : "|&^"[kind.join],
                              subject_marks[kind.subject]);
      if (kind.compare == ALEA_COMPARE_BETWEEN)
        alea_printer_print_children (printer, test->children[i], "..");
      else if (operands[0] != NULL)
        {
          if (operands[1] != NULL)
            {
              g_string_append_c (printer->out, '%');
              alea_printer_print (printer, operands[1]);
            }
          g_string_append (printer->out, alea_compare_get_sign (kind.compare));
          alea_printer_print (printer, operands[0]);
        }
    }
  g_string_append_c (printer->out, ']');
}

static const AleaNode *
find_leftmost (const AleaNode *node)
{
  while (node->kind == ALEA_NODE_CHAIN)
    node = node->children[0];
  return node;
}

/* A block that starts with a minus would subtract from the running value. */
static void
print_if_block (AleaPrinter *printer, const AleaNode *block)
{
  gboolean starts_with_sign =
      alea_node_get_precedence (find_leftmost (block)) == ALEA_PRECEDENCE_SIGN;

  g_string_append_c (printer->out, '{');
  if (starts_with_sign)
    print_enclosed (printer, '(', block, ')');
  else
    alea_printer_print (printer, block);
  g_string_append_c (printer->out, '}');
}

static gboolean
explodes_on_highest (const AleaNode *step)
{
  return step->kind == ALEA_STEP_EXPLODE &&
         step->children[0]->children[0]->as.clause.compare == ALEA_COMPARE_HIGHEST_FACE;
}

static const char *
name_step (const AleaNode *step, const AleaNode *previous)
{
  switch (step->kind)
    {
    case ALEA_STEP_KEEP:
      return explodes_on_highest (previous) ? (step->as.keep.highest ? "K" : "Kl")
                                            : (step->as.keep.highest ? "k" : "kl");
    case ALEA_STEP_SORT:
      return step->as.sort.descending ? "s" : "sl";
    case ALEA_STEP_REROLL:
      return step->as.redraw.once ? "r" : "R";
    case ALEA_STEP_GATHER:
      return step->as.merges ? "m" : "b";
    case ALEA_STEP_PARTITION:
      return step->as.as_text ? "gs" : "g";
    case ALEA_STEP_SWITCH:
      return step->as.first_only ? "S^" : "S";
    default:
      {
        static const char *const names[] = {
          [ALEA_STEP_EXPLODE] = "e",  [ALEA_STEP_COUNT] = "c",   [ALEA_STEP_FILTER] = "f",
          [ALEA_STEP_DISTINCT] = "u", [ALEA_STEP_PAINT] = "p",   [ALEA_STEP_DOUBLES] = "t",
          [ALEA_STEP_SPREAD] = "y",   [ALEA_STEP_REPLACE] = "r", [ALEA_STEP_TRANSFORM] = "T",
          [ALEA_STEP_TALLY] = "o",    [ALEA_STEP_IF] = "i",
        };

        return names[step->kind] ? names[step->kind] : "…";
      }
    }
}

static void
print_step (AleaPrinter *printer, const AleaNode *step, const AleaNode *previous)
{
  g_string_append (printer->out, name_step (step, previous));
  if (step->kind == ALEA_STEP_EXPLODE && step->children[1] != NULL)
    print_enclosed (printer, '(', step->children[1], ')');
  if (step->kind == ALEA_STEP_IF)
    g_string_append (printer->out, subject_marks[step->as.if_subject]);

  for (guint i = 0; i < step->n_children; i++)
    {
      const AleaNode *child = step->children[i];

      if (child == NULL || (i == 1 && step->kind == ALEA_STEP_EXPLODE))
        continue;
      if (step->kind == ALEA_STEP_PAINT)
        g_string_append_printf (printer->out, "%c%.0f:%s%s", i == 0 ? '[' : ',', child->as.number,
                                child->text, i + 1 == step->n_children ? "]" : "");
      else if (i > 0 && step->kind == ALEA_STEP_IF)
        print_if_block (printer, child);
      else if (i > 0 && step->kind == ALEA_STEP_REPLACE)
        print_enclosed (printer, '(', child, ')');
      else
        alea_printer_print (printer, child);
    }
}

static void
print_pool (AleaPrinter *printer, const AleaNode *pool)
{
  const AleaNode *operand = pool->children[0];
  const AleaNode *fold = alea_node_find_step (pool, ALEA_STEP_FOLD);

  if (fold != NULL)
    {
      print_dice (printer, operand, fold);
      return;
    }

  /* The running value cannot be written, so nothing that starts with it can be bracketed. */
  if (alea_node_get_operand (find_leftmost (operand))->kind == ALEA_NODE_RUNNING ||
      (operand->kind != ALEA_NODE_POOL &&
       alea_node_get_precedence (operand) == ALEA_PRECEDENCE_ATOM))
    alea_printer_print (printer, operand);
  else
    print_enclosed (printer, '(', operand, ')');

  for (guint i = 1; i < pool->n_children; i++)
    if (!explodes_on_highest (pool->children[i]))
      print_step (printer, pool->children[i], pool->children[i - 1]);
}

/* Whether the pool would read differently with arithmetic next to it. */
static gboolean
needs_parentheses (const AleaNode *node)
{
  const AleaNode *tally = alea_node_find_step (node, ALEA_STEP_TALLY);
  gboolean branches =
      alea_node_find_step (node, ALEA_STEP_IF) || alea_node_find_step (node, ALEA_STEP_SWITCH);

  return (tally && tally->as.as_text) ||
         (branches && !alea_node_is_term (node) && node->children[0]->kind != ALEA_NODE_RUNNING);
}

static gboolean
print_own (AleaPrinter *printer, const AleaNode *node)
{
  switch (node->kind)
    {
    case ALEA_NODE_TEXT:
      print_text (printer->out, node->text);
      break;
    case ALEA_NODE_DICE:
      print_dice (printer, node, NULL);
      break;
    case ALEA_NODE_VALUE_LIST:
      g_string_append_c (printer->out, '[');
      alea_printer_print_children (printer, node, ",");
      g_string_append_c (printer->out, ']');
      break;
    case ALEA_NODE_PICK:
      print_pick (printer, node);
      break;
    case ALEA_NODE_POOL:
      print_pool (printer, node);
      break;
    case ALEA_NODE_REFERENCE:
      g_string_append_printf (printer->out, "$%.0f", node->as.number);
      break;
    case ALEA_NODE_RECALL:
      g_string_append_c (printer->out, '@');
      break;
    case ALEA_NODE_RUNNING:
      break;
    case ALEA_NODE_REPEAT:
      g_string_append (printer->out, "repeat");
      print_enclosed (printer, '(', node->children[1], ',');
      alea_printer_print (printer, node->children[0]);
      g_string_append (printer->out, node->as.sums ? "+)" : ")");
      break;
    case ALEA_NODE_TEST:
      print_test (printer, node);
      break;
    case ALEA_NODE_CASE:
      if (node->children[0] != NULL)
        print_test (printer, node->children[0]);
      print_enclosed (printer, '{', node->children[1], '}');
      break;
    default:
      return FALSE;
    }
  return TRUE;
}

void
alea_print_rolisteam (GString *out, const AleaNode *node)
{
  AleaPrinter printer = { out, print_own, signs, ",", needs_parentheses };

  alea_printer_print (&printer, node);
}
