/* Roll20's formulas and inline rolls. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/roll20.h"
#include "engine/roll/arithmetic.h"

const AleaNode *
alea_roll20_round (AleaMacroReader *self, const AleaNode *node)
{
  return alea_macro_make_whole (self, node, alea_find_function (alea_tolerant_functions, "round"));
}

/* Inline rolls */

AleaNode *
alea_roll20_new_inline (AleaMacroReader *self, const AleaNode *value)
{
  AleaNode *node = alea_node_new_with (self->arena, ALEA_NODE_INLINE, value->span, value);

  node->as.inline_roll.slot = self->macro.n_slots++;
  return node;
}

static gpointer
refuse_echo (AleaMacroReader *self)
{
  return alea_macro_refuse (
      self, ((AleaRun){ self->text.at, self->text.at + 3 }),
      _ ("$[[…]] only shows a roll again in the text; it cannot be used inside a roll"));
}

/* To the roll around it, it is only a number. */
static const AleaNode *
parse_nested (AleaMacroReader *self)
{
  AleaLetter *first = self->text.at;
  gsize label_length = self->label->len;
  const AleaNode *value = alea_roll20_parse_inline (self, &(AleaRun){ NULL });

  if (value == NULL)
    return NULL;
  g_string_truncate (self->label, label_length);
  value = alea_macro_widen (self, alea_macro_fold (self, value), first);
  return value->kind == ALEA_NODE_NUMBER && !self->has_echoes
             ? value
             : alea_roll20_new_inline (self, value);
}

gboolean
alea_roll20_check_comment_start (AleaMacroReader *self)
{
  AleaRun rest = self->text;
  gboolean is_apart = alea_run_skip_blanks (&rest);
  gunichar c = alea_run_peek (rest, 0);

  if (rest.at == rest.end || c == '\\' ||
      (is_apart && !alea_is_one_of (c, "0123456789()[]{},^<=>") && c != U'≤' && c != U'≥'))
    return TRUE;
  self->text = rest;
  rest.end = rest.at + 1;
  if (alea_is_one_of (c, "<=>"))
    alea_macro_refuse (self, rest,
                       _ ("A test goes right after its dice; to test a total, write {1d20+5}>15"));
  else if (c == '^')
    alea_macro_refuse (self, rest, _ ("Roll20 writes a power with **"));
  else
    alea_macro_refuse_next (self);
  return FALSE;
}

/* Moves to the "]]" that ends a comment. Rolls in it are thrown, but add nothing to *@value. */
static gboolean
skip_comment (AleaMacroReader *self, const AleaNode **value)
{
  while (self->text.at < self->text.end && !alea_run_starts_with (self->text, "]]"))
    if (alea_run_starts_with (self->text, "$[["))
      return refuse_echo (self) != NULL;
    else if (alea_run_starts_with (self->text, "[["))
      {
        const AleaNode *aside = parse_nested (self);

        if (aside == NULL)
          return FALSE;
        aside = alea_node_new_binary (self->arena, aside, ALEA_OPERATOR_MULTIPLY,
                                      alea_node_new_number (self->arena, aside->span, 0), FALSE);
        *value = alea_node_new_binary (self->arena, *value, ALEA_OPERATOR_ADD, aside, FALSE);
      }
    else if (alea_macro_peek (self) == '[')
      {
        AleaLetter *closer = alea_run_find (self->text, "]");

        self->text.at = closer ? closer + 1 : self->text.end;
      }
    else
      self->text.at++;
  return TRUE;
}

const AleaNode *
alea_roll20_parse_inline (AleaMacroReader *self, AleaRun *source)
{
  AleaRun opener = { self->text.at, self->text.at + 2 };
  const AleaNode *value;
  AleaLetter *comment;

  if (!alea_macro_open_bracket (self))
    return NULL;
  source->at = ++self->text.at;
  if ((value = alea_macro_parse_sum (self, &alea_roll20_grammar)) == NULL)
    return NULL;
  comment = self->text.at;
  alea_run_skip_blanks (&self->text);
  if (!alea_run_starts_with (self->text, "]]"))
    {
      self->text.at = comment;
      if (!alea_roll20_check_comment_start (self) || !skip_comment (self, &value))
        return NULL;
    }
  source->end = self->text.at;
  if (!alea_run_accept (&self->text, "]]"))
    return alea_macro_refuse_unclosed (self, opener, "]]");
  self->depth--;
  alea_macro_add_comment (self, (AleaRun){ comment, source->end }, FALSE);
  return value;
}

gboolean
alea_roll20_parse_number (AleaMacroReader *self, const AleaNode **number)
{
  if (alea_run_starts_with (self->text, "$[["))
    return refuse_echo (self) != NULL;
  if (alea_run_starts_with (self->text, "[["))
    return (*number = parse_nested (self)) != NULL;
  *number = alea_macro_read_whole (self);
  return TRUE;
}

/* Atoms */

static const AleaNode *
parse_dice (AleaMacroReader *self, AleaLetter *first, const AleaNode *count)
{
  AleaShape shape = { .min = 1, .max = 1 };
  const AleaNode *sides = NULL;

  if (alea_run_accept_any_case (&self->text, "f"))
    shape = (AleaShape){ .kind = ALEA_DIE_FUDGE, .min = -1, .max = 1 };
  else if (alea_run_accept (&self->text, "%"))
    shape = (AleaShape){ .kind = ALEA_DIE_PERCENTILE, .min = 1, .max = 100 };
  else if (alea_macro_peek (self) == '('
               ? (sides = alea_macro_parse_parentheses (self, &alea_roll20_grammar)) == NULL
               : !alea_roll20_parse_number (self, &sides))
    return NULL;
  else if (sides == NULL)
    return alea_macro_refuse (self, alea_macro_since (self, first),
                              _ ("These dice need their sides, as in 2d6"));

  return alea_roll20_parse_modifiers (
      self, alea_macro_new_dice (self, first, count ? alea_roll20_round (self, count) : NULL,
                                 sides ? alea_roll20_round (self, sides) : NULL, shape));
}

static const AleaNode *
parse_group (AleaMacroReader *self)
{
  AleaLetter *first = self->text.at;
  AleaNodeList members = { 0 };

  if (!alea_macro_parse_items (self, &alea_roll20_grammar, "}", &members))
    return NULL;
  return alea_roll20_parse_modifiers (
      self, alea_node_list_to_node (&members, self->arena, ALEA_NODE_GROUP,
                                    alea_run_get_span (alea_macro_since (self, first))));
}

static const AleaNode *
parse_call (AleaMacroReader *self, AleaLetter *first, const char *name)
{
  const AleaNode *argument;

  alea_run_skip_blanks (&self->text);
  if (alea_macro_peek (self) != '(')
    return alea_macro_refuse (self, alea_macro_since (self, first),
                              _ ("%s needs parentheses, as in %s(…)"), name, name);
  if ((argument = alea_macro_parse_parentheses (self, &alea_roll20_grammar)) == NULL)
    return NULL;
  return alea_node_new_function (self->arena, alea_run_get_span (alea_macro_since (self, first)),
                                 alea_find_function (alea_tolerant_functions, name), &argument);
}

static gpointer
refuse_table (AleaMacroReader *self, AleaLetter *first)
{
  AleaLetter *closer = alea_run_find (self->text, "]");

  self->text.at = closer ? closer + 1 : self->text.end;
  return alea_macro_fail (self, ALEA_ERROR_REFERENCE, alea_macro_since (self, first),
                          _ ("“%s” lives in the Roll20 game; paste its text in its place"),
                          alea_macro_quote (self, alea_macro_since (self, first)));
}

static const AleaNode *
parse_atom (AleaMacroReader *self)
{
  static const char *const functions[] = { "floor", "ceil", "round", "abs" };
  AleaLetter *first = self->text.at;
  const AleaNode *quantity = NULL;

  if (alea_macro_peek (self) == '{')
    return parse_group (self);
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (alea_run_accept_any_case (&self->text, functions[i]))
      return parse_call (self, first, functions[i]);

  if (alea_macro_peek (self) == '('
          ? (quantity = alea_macro_parse_parentheses (self, &alea_roll20_grammar)) == NULL
          : !alea_roll20_parse_number (self, &quantity))
    return NULL;
  if (alea_run_accept_any_case (&self->text, "d"))
    return parse_dice (self, first, quantity);
  if (alea_run_accept_any_case (&self->text, "t["))
    return refuse_table (self, first);
  if (alea_is_one_of (first->key, "0123456789.") && first < self->text.end)
    {
      self->text.at = first;
      quantity = alea_macro_read_number (self, FALSE);
    }
  return quantity ? quantity : alea_macro_refuse_next (self);
}

const AleaGrammar alea_roll20_grammar = { parse_atom, TRUE };
