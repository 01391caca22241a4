/* The final text of a command, and the placeholders in it. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/bounds.h"
#include "engine/number.h"
#include "engine/roll/evaluator.h"

/* The cost of sorting and printing one die or result. */
#define ITEM_WORK 30

typedef struct
{
  AleaEvaluator *evaluator;
  AleaSpan span;
  guint instruction; /* whose text is being expanded, from 0 */
  GString *out;
} Expansion;

void
alea_value_print (const AleaValue *value, GString *out)
{
  if (value->kind == ALEA_VALUE_TEXT)
    g_string_append (out, value->text);
  else
    alea_append_rounded (out, value->number);
}

static gboolean
starts_index (const char *text)
{
  return text[0] >= '1' && text[0] <= '9';
}

static gboolean
has_placeholder (const AleaValue *value)
{
  for (const char *at = value->kind == ALEA_VALUE_TEXT ? value->text : ""; *at; at++)
    if (*at == '%' || ((*at == '$' || *at == '@') && starts_index (at + 1)))
      return TRUE;
  return FALSE;
}

static guint64
read_digits (const char **at)
{
  char *end;
  guint64 number = g_ascii_strtoull (*at, &end, 10);

  *at = end;
  return number;
}

/* Reads `{3}` or `[3]` if it is next. */
static gboolean
read_enclosed (const char **at, char open, char close, guint64 *number)
{
  const char *end = *at + 1;
  guint64 read;

  if (**at != open || !g_ascii_isdigit (*end))
    return FALSE;
  read = read_digits (&end);
  if (*end != close)
    return FALSE;

  *number = read;
  *at = end + 1;
  return TRUE;
}

static gboolean
check_index (Expansion *expansion, char sign, guint64 index)
{
  AleaEvaluator *self = expansion->evaluator;

  if (index > self->frame->instructions->len)
    return alea_fail (self->error, ALEA_ERROR_REFERENCE, expansion->span,
                      _ ("The text uses %c%llu, but there is no such instruction"), sign,
                      (unsigned long long)index);
  if (sign == '$' && index == expansion->instruction + 1)
    return alea_fail (self->error, ALEA_ERROR_REFERENCE, expansion->span,
                      _ ("$%llu is this very text; the number that chose it is %%3"),
                      (unsigned long long)index);
  return TRUE;
}

#define instruction_at(self, index)                                                                \
  (&g_array_index ((self)->frame->instructions, AleaInstruction, index))

static void
keep_piece (GString *text, guint64 index)
{
  const char *start = text->str;

  for (guint64 i = 0; i < index && start != NULL; i++)
    if ((start = strchr (start, ',')) != NULL)
      start++;
  if (start == NULL)
    return;

  g_string_erase (text, 0, start - text->str);
  g_string_truncate (text, strcspn (text->str, ","));
}

static gboolean
expand_result (Expansion *expansion, const char **at)
{
  g_autoptr (GString) printed = g_string_new (NULL);
  guint64 index = read_digits (at);
  guint64 width = 0;
  guint64 piece;

  if (!check_index (expansion, '$', index))
    return FALSE;

  alea_value_print (&instruction_at (expansion->evaluator, index - 1)->value, printed);
  if (!alea_evaluator_spend (expansion->evaluator, printed->len, expansion->span))
    return FALSE;
  read_enclosed (at, '{', '}', &width);
  if (read_enclosed (at, '[', ']', &piece))
    keep_piece (printed, piece);

  for (guint64 n = (guint64)g_utf8_strlen (printed->str, -1);
       n < MIN (width, ALEA_MAX_OUTPUT_BYTES + 1); n++)
    g_string_append_c (expansion->out, '0');
  g_string_append (expansion->out, printed->str);
  return TRUE;
}

static gboolean
expand_numbers (Expansion *expansion, gboolean last_only)
{
  AleaEvaluator *self = expansion->evaluator;
  gsize start = expansion->out->len;

  for (guint r = self->frame->first_row; r < self->result->rows->len; r++)
    {
      double number = alea_result_row (self->result, r)->tested;

      if (isnan (number))
        continue;
      if (last_only)
        g_string_truncate (expansion->out, start);
      if (expansion->out->len > start)
        g_string_append_c (expansion->out, ',');
      alea_append_rounded (expansion->out, number);
    }
  return alea_evaluator_spend (
      self, (guint64)(self->result->rows->len - self->frame->first_row) * ITEM_WORK,
      expansion->span);
}

static guint64
count_sides (const AleaResult *result, const AleaDie *die)
{
  const AleaTerm *term = alea_result_term (result, die->term);

  /* Items of a list stay together, even one that was lent faces in order to be rolled. */
  return alea_node_is_term (term->node) ? alea_shape_count_sides (&term->shape) : 0;
}

static int
compare_sides (gconstpointer a, gconstpointer b, gpointer result)
{
  guint64 left = count_sides (result, a);
  guint64 right = count_sides (result, b);

  return (left > right) - (left < right);
}

/* The instruction's dice that are not in @seen yet, smaller kinds first. */
static GArray *
list_shown_dice (AleaResult *result, const AleaInstruction *instruction, GHashTable *seen)
{
  GArray *dice = g_array_new (FALSE, FALSE, sizeof (AleaDie));

  for (guint i = instruction->first_die; i < instruction->end_die; i++)
    {
      const AleaDie *die = alea_result_die (result, i);

      if (!(die->marks & ALEA_MARK_SIZING) &&
          g_hash_table_add (seen, GUINT_TO_POINTER (die->identity)))
        g_array_append_val (dice, *die);
    }
  g_array_sort_with_data (dice, compare_sides, result);
  return dice;
}

/* Expands instructions [first, end). */
static gboolean
expand_dice (Expansion *expansion, guint first, guint end, gboolean names_sizes)
{
  AleaEvaluator *self = expansion->evaluator;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GString *out = expansion->out;
  gsize start = out->len;

  for (guint n = first; n < end; n++)
    {
      const AleaInstruction *instruction = instruction_at (self, n);
      g_autoptr (GArray) list = list_shown_dice (self->result, instruction, seen);
      const AleaDie *dice = (const AleaDie *)(gpointer)list->data;
      gboolean groups = names_sizes && list->len > 0 &&
                        compare_sides (&dice[0], &dice[list->len - 1], self->result) != 0;

      if (!alea_evaluator_spend (
              self, (guint64)(instruction->end_die - instruction->first_die + 1) * ITEM_WORK,
              expansion->span))
        return FALSE;

      for (guint i = 0; i < list->len && out->len <= ALEA_MAX_OUTPUT_BYTES; i++)
        {
          if (out->len > start)
            g_string_append_c (out, ',');
          if (groups && (i == 0 || compare_sides (&dice[i - 1], &dice[i], self->result) != 0))
            g_string_append_printf (out, "d%" G_GUINT64_FORMAT " [",
                                    count_sides (self->result, &dice[i]));

          alea_append_number (out, dice[i].value);
          if (alea_result_has_several_rolls (self->result, &dice[i]))
            {
              alea_result_append_links (self->result, &dice[i], dice[i].rolls, ",",
                                        g_string_append (out, " ["));
              g_string_append_c (out, ']');
            }

          if (groups &&
              (i + 1 == list->len || compare_sides (&dice[i], &dice[i + 1], self->result) != 0))
            g_string_append_c (out, ']');
        }
    }
  return TRUE;
}

/* Expands the placeholder at @at, or copies one byte. */
static gboolean
expand_next (Expansion *expansion, const char **at)
{
  char sign = *(*at)++;
  guint64 index;

  if (sign == '$' && starts_index (*at))
    return expand_result (expansion, at);
  if (sign == '%' && (**at == '1' || **at == '3'))
    return expand_numbers (expansion, *(*at)++ == '3');
  if (sign == '%' && **at == '2')
    {
      (*at)++;
      return expand_dice (expansion, 0, expansion->evaluator->frame->instructions->len, FALSE);
    }
  if (sign == '@' && starts_index (*at))
    {
      index = read_digits (at);
      return check_index (expansion, '@', index) &&
             expand_dice (expansion, (guint)index - 1, (guint)index, TRUE);
    }

  g_string_append_c (expansion->out, sign);
  return TRUE;
}

static gboolean
expand_instruction (AleaEvaluator *self, guint index, GString *out)
{
  const AleaInstruction *instruction = instruction_at (self, index);
  AleaRow *row = alea_result_row (self->result, instruction->first_row);
  g_autoptr (GString) text = g_string_new (NULL);
  Expansion expansion = { self, row->node->span, index, text };
  AleaValue expanded = instruction->value;

  for (const char *at = instruction->value.text; *at;)
    if (!expand_next (&expansion, &at) || !alea_evaluator_check_text (self, text, expansion.span))
      return FALSE;

  if (!alea_evaluator_set_text (self, &expanded, text, expansion.span))
    return FALSE;
  row->text = expanded.text;
  g_string_append (out, text->str);
  return TRUE;
}

gboolean
alea_evaluator_write_text (AleaEvaluator *self, AleaSpan span, GString *out)
{
  guint n_instructions = self->frame->instructions->len;
  gboolean only_templates = FALSE;
  guint n_written = 0;

  for (guint i = 0; i < n_instructions; i++)
    only_templates |= has_placeholder (&instruction_at (self, i)->value);

  for (guint i = 0; i < n_instructions; i++)
    {
      const AleaValue *value = &instruction_at (self, i)->value;

      if (value->kind == ALEA_VALUE_TEXT &&
          !alea_evaluator_spend (self, strlen (value->text), span))
        return FALSE;
      if (only_templates && !has_placeholder (value))
        continue;
      if (n_written++ > 0)
        g_string_append_c (out, ',');

      if (!only_templates || value->is_literal)
        alea_value_print (value, out);
      else if (!expand_instruction (self, i, out))
        return FALSE;

      if (out->len > ALEA_MAX_OUTPUT_BYTES)
        return alea_evaluator_check_text (self, out, span);
    }
  return TRUE;
}
