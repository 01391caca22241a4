#include <glib/gi18n-lib.h>

#include "engine/notation/tools/foundry.h"
#include "engine/roll/arithmetic.h"

#define PUBLIC_ROLLS "/r /roll /pr /publicroll"
#define SECRET_ROLLS "/gmr /gmroll /br /broll /blindroll /sr /selfroll"

/* Formulas */

static const AleaNode *
parse_dice (AleaMacroReader *self, AleaLetter *first, const AleaNode *count)
{
  AleaShape shape = { .min = 1, .max = 1 };
  const AleaNode *sides = NULL;
  gboolean is_negative = FALSE;
  AleaNode *dice;

  if (alea_run_accept_any_case (&self->text, "f"))
    shape = (AleaShape){ .kind = ALEA_DIE_FUDGE, .min = -1, .max = 1 };
  else if (alea_run_accept_any_case (&self->text, "c"))
    shape.min = 0;
  else if (alea_macro_peek (self) == '(')
    {
      if ((sides = alea_macro_parse_parentheses (self, &alea_foundry_grammar)) == NULL)
        return NULL;
      sides = alea_macro_fold (self, sides);
    }
  else if ((sides = alea_macro_read_whole (self)) == NULL)
    return alea_macro_refuse (self, alea_macro_since (self, first), "%s",
                              alea_macro_peek (self) == '%'
                                  ? _ ("Foundry has no d%; write d100")
                                  : _ ("These dice need their sides, as in 2d6"));

  count = count ? alea_macro_fold (self, count) : NULL;
  if (count != NULL && count->kind == ALEA_NODE_NUMBER)
    {
      is_negative = alea_snap (count->as.number) < 0;
      count = alea_node_new_number (self->arena, count->span,
                                    ceil (fabs (alea_snap (count->as.number))));
    }
  dice = alea_macro_new_dice (self, first, count, sides, shape);
  dice->as.dice.is_signed = dice->as.dice.sides_first = TRUE;
  return alea_foundry_parse_modifiers (self, first, dice, is_negative);
}

static const AleaNode *
apply (AleaMacroReader *self, AleaLetter *first, const AleaFunction *function, const AleaNode *one,
       const AleaNode *two)
{
  return alea_node_new_function (self->arena, alea_run_get_span (alea_macro_since (self, first)),
                                 function, (const AleaNode *[]){ one, two });
}

/* @function is NULL for clamp(). */
static const AleaNode *
parse_call (AleaMacroReader *self, AleaLetter *first, const AleaFunction *function)
{
  const AleaFunction *least = alea_find_function (alea_tolerant_functions, "min");
  const AleaFunction *most = alea_find_function (alea_tolerant_functions, "max");
  const char *name = function ? function->name : "clamp";
  guint n_wanted = function == NULL ? 3 : function->binary ? 2 : 1;
  AleaNodeList arguments = { 0 };
  const AleaNode *node;

  alea_run_skip_blanks (&self->text);
  if (alea_macro_peek (self) != '(')
    return alea_macro_refuse (self, alea_macro_since (self, first),
                              _ ("%s needs parentheses, as in %s(…)"), name, name);
  if (!alea_macro_parse_items (self, &alea_foundry_grammar, ")", &arguments))
    return NULL;
  if (function != least && function != most && arguments.length != n_wanted)
    return alea_macro_refuse (
        self, alea_macro_since (self, first),
        g_dngettext (GETTEXT_PACKAGE, "%s takes %u value", "%s takes %u values", n_wanted), name,
        n_wanted);

  node = arguments.nodes[0];
  if (function == NULL)
    return apply (self, first, least, apply (self, first, most, node, arguments.nodes[1]),
                  arguments.nodes[2]);
  if (function->unary != NULL)
    return apply (self, first, function, node, NULL);
  for (guint i = 1; i < arguments.length; i++)
    node = apply (self, first, function, node, arguments.nodes[i]);
  return node;
}

/* What may also count dice. */
static const AleaNode *
parse_quantity (AleaMacroReader *self)
{
  AleaLetter *first = self->text.at;
  const AleaNode *number = alea_macro_read_number (self, FALSE);

  if (number != NULL)
    return number;
  if (alea_macro_peek (self) == '(')
    return alea_macro_parse_parentheses (self, &alea_foundry_grammar);
  if (alea_run_accept (&self->text, "clamp"))
    return parse_call (self, first, NULL);
  if (alea_run_accept (&self->text, alea_tolerant_trunc.name))
    return parse_call (self, first, &alea_tolerant_trunc);
  for (const AleaFunction *function = alea_tolerant_functions; function->name != NULL; function++)
    if (alea_run_accept (&self->text, function->name))
      return parse_call (self, first, function);
  if (alea_macro_peek (self) == '*' && first > self->formula_start && first[-1].key == '*')
    return alea_macro_refuse (self, ((AleaRun){ first - 1, first + 1 }),
                              _ ("Foundry has no sign for powers; write pow(2, 3)"));
  return alea_macro_refuse_next (self);
}

static const AleaNode *
parse_atom (AleaMacroReader *self)
{
  AleaLetter *first = self->text.at;
  const AleaNode *quantity = NULL;

  if (alea_macro_peek (self) == '{')
    {
      AleaNodeList members = { 0 };
      AleaNode *pool;

      if (!alea_macro_parse_items (self, &alea_foundry_grammar, "}", &members))
        return NULL;
      pool = alea_node_list_to_node (&members, self->arena, ALEA_NODE_GROUP,
                                     alea_run_get_span (alea_macro_since (self, first)));
      pool->as.is_whole = TRUE;
      return alea_foundry_parse_modifiers (self, first, pool, FALSE);
    }
  if (!alea_is_one_of (alea_macro_peek (self), "dD") && (quantity = parse_quantity (self)) == NULL)
    return NULL;
  return alea_run_accept_any_case (&self->text, "d") ? parse_dice (self, first, quantity)
                                                     : quantity;
}

const AleaGrammar alea_foundry_grammar = { parse_atom, FALSE };

/* Values */

/* What a sheet calls the value at a path of Foundry's fifth-edition system, or NULL. */
static char *
shorten_path (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_auto (GStrv) parts = g_strsplit (lower, ".", 4);

  if (g_str_equal (lower, "attributes.prof") || g_str_equal (lower, "details.level") ||
      (g_strv_length (parts) == 3 && g_str_equal (parts[0], "abilities") &&
       g_str_equal (parts[2], "mod")))
    return g_strdup (parts[1]);
  return NULL;
}

static gboolean
paste_values (AleaMacroReader *self, GArray *letters)
{
  for (guint at = 0, n_pasted = 0; at + 1 < letters->len; at += n_pasted)
    {
      AleaLetter *sign = &g_array_index (letters, AleaLetter, at);
      AleaRun name = { sign + 1, sign + 1 };
      g_autofree char *path = NULL;
      g_autofree char *short_name = NULL;
      g_autofree char *value = NULL;

      n_pasted = 1;
      while (sign->key == '@' &&
             (alea_is_name_char (name.end->c) || alea_is_one_of (name.end->key, ".-")))
        name.end++;
      if (name.at == name.end)
        continue;

      path = alea_run_dup_text (name);
      short_name = shorten_path (path);
      value = alea_macro_dup_value (
          self, (const char *[]){ path, short_name, short_name ? path : NULL, NULL },
          (AleaRun){ sign, name.end });
      if (!alea_macro_paste (self, letters, at, at + (guint)(name.end - sign), value, &n_pasted))
        return FALSE;
    }
  return TRUE;
}

/* Lines */

static const AleaNode *
parse_formula (AleaMacroReader *self, AleaRun formula)
{
  const AleaNode *node;

  self->text = formula;
  self->formula_start = formula.at;
  if ((node = alea_macro_parse_sum (self, &alea_foundry_grammar)) == NULL)
    return NULL;
  if (alea_run_skip_blanks (&self->text) && g_unichar_isalpha (alea_macro_peek (self)))
    return alea_macro_refuse (self, self->text,
                              _ ("In Foundry, words after a formula need a # before them"));
  if (alea_macro_peek (self) == '^')
    return alea_macro_refuse (self, self->text,
                              _ ("Foundry has no sign for powers; write pow(2, 3)"));
  return self->text.at == self->text.end ? node : alea_macro_refuse_next (self);
}

/* @caption may be empty. */
static gboolean
read_roll (AleaMacroReader *self, AleaRun text, AleaRun caption)
{
  AleaRun whole = alea_run_unwrap (text);
  AleaLetter *hash = alea_run_find (whole, "#");
  AleaRun formula = alea_run_trim ((AleaRun){ whole.at, hash ? hash : whole.end });
  g_autoptr (GArray) letters = alea_letters_copy (formula);
  const AleaNode *node;

  self->text = formula;
  node = paste_values (self, letters)
             ? parse_formula (self, alea_run_trim (alea_letters_get_run (letters)))
             : NULL;
  self->text = (AleaRun){ text.end, text.end };
  if (node == NULL)
    return FALSE;
  if (hash != NULL)
    alea_macro_add_label (self, (AleaRun){ hash + 1, whole.end });
  alea_macro_add_label (self, caption);
  alea_macro_add_roll (self, node, formula);
  return TRUE;
}

static gboolean
accept_roll_command (AleaMacroReader *self, AleaRun *text)
{
  gboolean is_secret = alea_run_accept_word (text, SECRET_ROLLS);

  self->formula->is_secret |= is_secret;
  return is_secret || alea_run_accept_word (text, PUBLIC_ROLLS);
}

static gboolean
read_inline (AleaMacroReader *self, AleaRun inside, AleaRun *after)
{
  AleaLetter *closer = alea_run_peek (*after, 0) == '{' ? alea_run_find (*after, "}") : NULL;
  AleaRun caption = closer ? (AleaRun){ after->at + 1, closer } : (AleaRun){ after->at, after->at };

  if (!accept_roll_command (self, &inside) && alea_run_peek (inside, 0) == '/')
    {
      AleaRun command = alea_run_take_word (&inside);

      self->text = inside;
      return alea_macro_refuse (
                 self, command,
                 _ ("“%s” belongs to a game system in Foundry; use [[/r …]] with the formula"),
                 alea_macro_quote (self, command)) != NULL;
    }
  if (closer != NULL)
    after->at = closer + 1;
  return read_roll (self, inside, caption);
}

/* One word, or a list in [ ]. */
static void
skip_listeners (AleaRun *line)
{
  AleaLetter *closer;

  alea_run_skip_blanks (line);
  if (alea_run_starts_with (*line, "[["))
    return;
  if (alea_run_peek (*line, 0) == '[' && (closer = alea_run_find (*line, "]")) != NULL)
    line->at = closer + 1;
  else
    {
      AleaLetter *roll = alea_run_find (alea_run_take_word (line), "[[");

      line->at = roll ? roll : line->at;
    }
}

static gboolean
read_line (AleaMacroReader *self, AleaRun line)
{
  gboolean names_listeners;

  if (accept_roll_command (self, &line) || (self->is_bare && alea_run_peek (line, 0) != '/'))
    return read_roll (self, line, (AleaRun){ line.end, line.end });

  if ((names_listeners = alea_run_accept_word (&line, "/w /whisper")) ||
      alea_run_accept_word (&line, "/gm"))
    self->formula->is_secret = TRUE;
  else if (!alea_run_accept_word (&line, "/ic /ooc /em /emote /me") &&
           alea_run_peek (line, 0) == '/')
    {
      AleaRun command = alea_run_take_word (&line);

      self->text = command;
      return alea_macro_refuse (self, command,
                                _ ("“%s” needs Foundry. Alea runs no scripts; paste the formula"),
                                alea_macro_quote (self, command)) != NULL;
    }
  if (names_listeners)
    skip_listeners (&line);
  return alea_macro_read_flat_chat (self, line, read_inline);
}

gboolean
alea_read_foundry (AleaMacroReader *self)
{
  static const char *const scripts[] = { "new Roll(", "ChatMessage.", "canvas.tokens" };
  AleaRun text = alea_macro_start_lines (self);

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      AleaLetter *found = alea_run_find (text, scripts[i]);

      if (found == NULL)
        continue;
      self->text = (AleaRun){ text.end, text.end };
      return alea_macro_refuse (
                 self, ((AleaRun){ found, found + strlen (scripts[i]) }),
                 _ ("This is a script for Foundry. Alea runs no scripts; paste the formula")) !=
             NULL;
    }
  do
    {
      AleaRun line = alea_run_take_line (&text);

      if ((line.at < line.end || self->is_bare) && !read_line (self, line))
        return FALSE;
    }
  while (text.at < text.end);
  return TRUE;
}
