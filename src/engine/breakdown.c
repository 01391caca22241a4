#include "engine/breakdown.h"

#include <math.h>
#include <string.h>

#include "engine/notation/printer.h"
#include "engine/notation/rivals.h"
#include "engine/number.h"
#include "engine/roll/constant.h"

/* Describing costs the formula's size for each row, so a huge roll goes without. */
#define MAX_DESCRIBED_NODES 200000

static const char *const spaced_signs[] = { " + ", " − ", " × ", " / ", " | ", " % ", " ^ " };

/* Prints a row's arithmetic, cutting the text into captions wherever dice stand. */
typedef struct
{
  AleaPrinter base;
  AleaResult *result;
  /* For each term, one more than the index of its first die; 0 if it has none. */
  const guint *term_starts;
  const AleaRow *row;
  guint next_term;

  AleaCaption *captions;
  guint n_captions;
  gboolean has_failed;
} Captioner;

static void
cut_caption (Captioner *self, guint before_die)
{
  GString *text = self->base.out;

  /* A sorted group no longer shows its members in their written order. */
  if (self->n_captions > 0 && before_die <= self->captions[self->n_captions - 1].before_die)
    self->has_failed = TRUE;

  self->captions = alea_arena_grow (&self->result->arena, self->captions, self->n_captions,
                                    sizeof (AleaCaption));
  self->captions[self->n_captions++] =
      (AleaCaption){ before_die, alea_arena_strdup (&self->result->arena, g_strstrip (text->str)) };
  g_string_truncate (text, 0);
}

static gboolean
only_touches_own_dice (const AleaNode *term)
{
  if (alea_node_find_step (term, ALEA_STEP_MARGIN) != NULL)
    return FALSE;
  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    if ((term->children[i]->has_dice && !term->children[i]->has_argument) ||
        term->children[i]->kind >= ALEA_STEP_REPLACE)
      return FALSE;
  return TRUE;
}

/* The terms that sized this one were made just before it. */
static void
caption_term (Captioner *self, const AleaNode *term)
{
  const AleaArray *terms = self->result->terms;
  gboolean has_sizing = FALSE;

  for (; self->next_term < terms->len; self->next_term++)
    {
      guint start = self->term_starts[self->next_term];
      gboolean is_own = alea_result_term (self->result, self->next_term)->node == term;

      if (is_own && has_sizing)
        g_string_append (self->base.out, "→");
      if (start > self->row->first_die && (is_own || !has_sizing))
        {
          cut_caption (self, start - 1 - self->row->first_die);
          has_sizing = TRUE;
        }
      else if (is_own)
        g_string_append_c (self->base.out, '0');

      if (is_own)
        break;
    }
  self->next_term++;
}

static gboolean
caption_node (AleaPrinter *printer, const AleaNode *node)
{
  Captioner *self = (Captioner *)printer;
  double number;

  if (node->is_constant && node != self->row->node && node->kind != ALEA_NODE_NUMBER)
    {
      self->has_failed |= !alea_node_compute (node, &number, NULL);
      alea_append_total (printer->out, self->has_failed ? 0 : number);
    }
  else if (alea_node_is_term (node) && only_touches_own_dice (node))
    caption_term (self, node);
  else if (node->kind == ALEA_NODE_POOL && node->children[0]->kind == ALEA_NODE_GROUP)
    {
      g_autoptr (GString) whole = g_string_new (NULL);
      gsize members_length;

      alea_printer_print (printer, node->children[0]);
      self->result->formula->conventions->print (whole, node->children[0]);
      members_length = whole->len;
      self->result->formula->conventions->print (g_string_truncate (whole, 0), node);
      g_string_append (printer->out, whole->str + MIN (members_length, whole->len));
    }
  else if (node->kind == ALEA_NODE_INLINE && node == self->row->node)
    alea_printer_print (printer, node->children[0]);
  else if (node->kind == ALEA_NODE_TEXT ||
           (node->kind > ALEA_NODE_FUNCTION && node->kind != ALEA_NODE_GROUP &&
            node->kind != ALEA_NODE_INLINE))
    self->has_failed = TRUE;
  else
    return FALSE;
  return TRUE;
}

static void
add_captions (AleaResult *result, AleaRow *row, const guint *term_starts)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Captioner captioner = { .base = { text, caption_node, spaced_signs, ", ", NULL },
                          .result = result,
                          .term_starts = term_starts,
                          .row = row,
                          .next_term = row->first_term };

  alea_printer_print (&captioner.base, row->node);
  cut_caption (&captioner, row->n_dice);
  if (captioner.has_failed || row->node->kind == ALEA_NODE_NUMBER)
    return;

  row->captions = captioner.captions;
  for (guint i = 0; i < captioner.n_captions; i++)
    if (captioner.captions[i].text[0] != '\0')
      captioner.captions[row->n_captions++] = captioner.captions[i];
}

/* An operand of a plain sum. */
typedef struct
{
  const AleaNode *term; /* NULL for a constant */
  gboolean is_negative;
  double value;
} Addend;

static gboolean
list_addends (const AleaResult *result, const AleaNode *node, gboolean is_negative,
              guint *next_term, GArray *addends)
{
  Addend addend = { .is_negative = is_negative };

  node = alea_node_skip_names (node);
  if (node->is_constant && !(alea_node_is_sum (node) && addends->len == 0))
    {
      if (!alea_node_compute (node, &addend.value, NULL))
        return FALSE;
      addend.is_negative ^= addend.value < 0;
      addend.value = fabs (addend.value);
    }
  else if (node->kind == ALEA_NODE_NEGATE)
    return list_addends (result, node->children[0], !is_negative, next_term, addends);
  else if (alea_node_is_sum (node))
    {
      for (guint i = 0; i < node->n_children; i++)
        if (!list_addends (result, node->children[i],
                           is_negative != (node->as.chain.operators[i] == ALEA_OPERATOR_SUBTRACT),
                           next_term, addends))
          return FALSE;
      return TRUE;
    }
  else
    {
      while (*next_term < result->terms->len && alea_result_term (result, *next_term)->node != node)
        (*next_term)++;
      if (!alea_node_is_term (node) || *next_term == result->terms->len)
        return FALSE;
      addend.term = node;
      addend.value = alea_result_term (result, (*next_term)++)->value;
    }

  g_array_append_val (addends, addend);
  return TRUE;
}

static void
append_sign (GString *out, const Addend *addend)
{
  if (out->len > 0)
    g_string_append (out, addend->is_negative ? " - " : " + ");
  else if (addend->is_negative)
    g_string_append_c (out, '-');
}

/* Writes the only term in [first, end) with the constants around it. */
static void
append_component (const AleaResult *result, const Addend *first, const Addend *term,
                  const Addend *end, GString *out)
{
  g_autoptr (GString) name = g_string_new (NULL);
  double subtotal = term->value;

  result->formula->conventions->print (name, term->term);
  for (const Addend *constant = first; term->is_negative && constant < term; constant++)
    {
      append_sign (out, constant);
      alea_append_total (out, constant->value);
    }

  append_sign (out, term);
  g_string_append_printf (out, "(%s=", name->str + (g_str_has_prefix (name->str, "1d") ? 1 : 0));
  alea_append_total (out, term->value);
  for (const Addend *constant = first; !term->is_negative && constant < end; constant++)
    if (constant != term)
      {
        alea_append_total (g_string_append_c (out, constant->is_negative ? '-' : '+'),
                           constant->value);
        subtotal += constant->is_negative ? -constant->value : constant->value;
      }
  if (!term->is_negative && end - first > 1)
    alea_append_total (g_string_append_c (out, '='), alea_round_total (subtotal));
  g_string_append_c (out, ')');

  for (const Addend *constant = term + 1; term->is_negative && constant < end; constant++)
    {
      append_sign (out, constant);
      alea_append_total (out, constant->value);
    }
}

/* "(d20=14) + (d4=3+5=8)": each constant is said with the dice before it. */
static void
add_working (AleaResult *result, AleaRow *row)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Addend));
  g_autoptr (GString) text = g_string_new (NULL);
  guint next_term = row->first_term;
  const Addend *first;
  const Addend *end;
  const Addend *term = NULL;

  if (!row->node->has_dice || !list_addends (result, row->node, FALSE, &next_term, list))
    return;

  first = &g_array_index (list, Addend, 0);
  end = first + list->len;
  for (const Addend *addend = first; addend <= end; addend++)
    {
      if (addend < end && addend->term == NULL)
        continue;
      if (term != NULL)
        {
          append_component (result, first, term, addend, text);
          first = addend;
        }
      term = addend;
    }
  row->working = alea_arena_strdup (&result->arena, text->str);
}

void
alea_result_describe (AleaResult *result)
{
  g_autofree guint *term_starts = g_new0 (guint, (gsize)result->terms->len + 1);
  const AleaConventions *conventions = result->formula->conventions;
  gboolean has_headings = FALSE;
  guint n_nodes = 0;

  if (result->formula->guess != NULL)
    {
      g_autofree char *warning = alea_formula_dup_warning (result->formula);

      result->rivals = alea_formula_find_rivals (result->formula);
      result->warning = alea_arena_strdup (&result->arena, warning);
    }

  for (guint i = result->dice->len; i > 0; i--)
    term_starts[alea_result_die (result, i - 1)->term] = i;
  for (guint r = 1; r < result->rows->len; r++)
    has_headings |= alea_result_row (result, r)->node != alea_result_row (result, 0)->node;

  for (guint r = 0; r < result->rows->len && n_nodes < MAX_DESCRIBED_NODES; r++)
    {
      AleaRow *row = alea_result_row (result, r);

      n_nodes += row->node->weight * MAX (row->node->has_group ? row->node->depth : 1, 1U);
      if (n_nodes >= MAX_DESCRIBED_NODES)
        break;

      add_captions (result, row, term_starts);
      if (conventions->groups_constants)
        add_working (result, row);
      if (has_headings && row->text == NULL && row->heading == NULL &&
          n_nodes < MAX_DESCRIBED_NODES / 100)
        {
          g_autoptr (GString) heading = g_string_new (NULL);

          conventions->print (heading, row->node->kind == ALEA_NODE_INLINE ? row->node->children[0]
                                                                           : row->node);
          row->heading = alea_arena_strdup (&result->arena, heading->str);
        }
    }
}

void
alea_result_append_faces (const AleaResult *result, const AleaDie *die, GString *out)
{
  alea_result_append_links (result, die, die->faces, "→", out);
  if (alea_result_link (result, die->faces)->number != die->value)
    alea_append_number (g_string_append (out, "→"), die->value);
}

void
alea_result_append_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  static const struct
  {
    AleaMarks mark;
    const char *sign;
  } signs[] = {
    { ALEA_MARK_EXPLODED, "!" },     { ALEA_MARK_SUCCESS, "✓" },      { ALEA_MARK_FAILURE, "✗" },
    { ALEA_MARK_CRIT_SUCCESS, "▲" }, { ALEA_MARK_CRIT_FAILURE, "▼" }, { ALEA_MARK_DROPPED, "~" },
  };

  if (die->marks & ALEA_MARK_DROPPED)
    g_string_append_c (out, '~');

  if (alea_result_has_several_rolls (result, die))
    {
      alea_append_number (out, die->value);
      alea_result_append_links (result, die, die->rolls, "+", g_string_append_c (out, '('));
      g_string_append_c (out, ')');
    }
  else if (die->faces == ALEA_LINK_VALUE || die->faces == ALEA_LINK_NONE)
    alea_append_number (out, die->value);
  else
    alea_result_append_faces (result, die, out);

  for (gsize i = 0; die->marks != 0 && i < G_N_ELEMENTS (signs); i++)
    if (die->marks & signs[i].mark)
      g_string_append (out, signs[i].sign);
}

static void
append_space_before (GString *out, gsize start, const char *text)
{
  if (out->len > start && !strchr ("({", out->str[out->len - 1]) && !strchr (")},", text[0]))
    g_string_append_c (out, ' ');
}

static void
append_verbatim (GString *out, const char *text)
{
  g_string_append (out, text);
}

void
alea_result_append_dice (const AleaResult *result, const AleaRow *row, AleaDieWriter write_die,
                         AleaTextWriter write_text, GString *out)
{
  const AleaCaption *caption = row->captions;
  guint n_captions = row->n_captions;
  gsize start = out->len;

  for (guint i = 0; i <= row->n_dice; i++)
    {
      const AleaDie *die = alea_result_die (result, row->first_die + i);
      gboolean has_caption = n_captions > 0 && caption->before_die == i;
      gboolean breaks = i == 0 || i == row->n_dice || has_caption;

      if (i > 0)
        write_text (out, breaks ? "]" : ", ");
      if (has_caption)
        {
          append_space_before (out, start, caption->text);
          write_text (out, caption++->text);
          n_captions--;
        }
      if (i == row->n_dice)
        break;
      if (breaks)
        {
          append_space_before (out, start, "[");
          write_text (out, "[");
        }
      write_die (result, die, out);
    }
}

static void
append_outcome (const AleaRow *row, GString *out)
{
  if (row->text != NULL)
    g_string_append (out, row->text);
  else
    alea_append_total (out, row->total);
}

char *
alea_result_dup_breakdown (const AleaResult *result)
{
  GString *out = g_string_new (NULL);

  for (guint r = 0; r < result->rows->len; r++)
    {
      const AleaRow *row = alea_result_row (result, r);
      gsize start = g_string_append (out, r > 0 ? "; " : "")->len;

      if (row->working != NULL)
        g_string_append (out, row->working);
      else
        alea_result_append_dice (result, row, alea_result_append_die, append_verbatim, out);
      append_outcome (row, g_string_append (out, out->len > start ? " = " : ""));
    }
  return g_string_free (out, FALSE);
}
