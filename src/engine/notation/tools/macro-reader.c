#include "engine/notation/tools/macro-reader.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/dialect.h"
#include "engine/notation/scope.h"
#include "engine/rewrite.h"
#include "engine/roll/check.h"

/* Values and answers together. Each paste moves the rest of the text, so this bounds the time. */
#define MAX_PASTES 5000
/* A longer one would bury its message. */
#define QUOTED_COMMENT_LENGTH 40

gpointer
alea_macro_fail (AleaMacroReader *self, AleaError code, AleaRun run, const char *format, ...)
{
  AleaAttempt *attempt = self->attempt;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_clear_error (&attempt->error);
  alea_set_error (&attempt->error, code, alea_run_get_span (run), "%s", message);
  attempt->reached =
      MAX (alea_run_get_span (run).start, self->text.at ? self->text.at->from.start : 0);
  return NULL;
}

gpointer
alea_macro_refuse_next (AleaMacroReader *self)
{
  AleaRun next = { self->text.at, self->text.at + 1 };

  if (self->text.at < self->text.end)
    return g_unichar_isgraph (next.at->key)
               ? alea_macro_refuse (self, next, _ ("“%s” does not belong here"),
                                    alea_macro_quote (self, next))
               : alea_macro_refuse (self, next, _ ("The character U+%04X does not belong here"),
                                    next.at->c);

  while (next.at > self->formula_start && next.at[-1].key == ' ')
    next.at--;
  if (next.at == self->formula_start)
    return alea_macro_refuse (self, self->text, _ ("There is nothing to roll; try 1d20+5"));
  next = (AleaRun){ next.at - 1, next.at };
  return alea_macro_refuse (self, next, _ ("Something is missing after “%s”"),
                            alea_macro_quote (self, next));
}

gpointer
alea_macro_refuse_unclosed (AleaMacroReader *self, AleaRun opener, const char *closer)
{
  return alea_macro_refuse (self, opener, _ ("This “%s” is never closed; add “%s”"),
                            alea_macro_quote (self, opener), closer);
}

const char *
alea_macro_quote (AleaMacroReader *self, AleaRun run)
{
  g_autofree char *text = alea_run_dup_text (run);

  return alea_arena_strdup (self->arena, text);
}

/* Pasting */

/* A sheet's value is its number, or its filled-in formula as this notation spells it. */
static char *
spell_value (AleaMacroReader *self, const char *name, GError **error)
{
  AleaFormula *value = alea_scope_look_up (self->scope, name, error);
  g_autoptr (AleaFormula) simple = value ? alea_formula_simplify (value, error) : NULL;
  GString *text;

  if (simple == NULL)
    return NULL;
  self->formula->value_depth = MAX (self->formula->value_depth, value->value_depth + 1);
  self->formula->conventions->print (text = g_string_new (NULL), simple->root);
  return g_string_free (text, FALSE);
}

char *
alea_macro_dup_value (AleaMacroReader *self, const char *const *names, AleaRun use)
{
  const char *given;
  char *text;

  /* The macro is refused already, and a faulty value would be read again at each use. */
  if (self->lacks_value)
    return g_strdup ("1");

  while (names[1] != NULL && !alea_scope_has (self->scope, names[0]))
    names++;
  self->formula->value_depth = MAX (self->formula->value_depth, 1);
  given = alea_scope_get_given_text (self->scope, names[0]);
  text = given ? g_utf8_make_valid (given, -1)
               : spell_value (self, names[0], alea_macro_postpone (self));
  if (text != NULL)
    return text;

  self->lacks_value = TRUE;
  alea_error_move (&self->postponed, alea_run_get_span (use));
  return g_strdup ("1");
}

gboolean
alea_macro_paste (AleaMacroReader *self, GArray *letters, guint first, guint end, const char *text,
                  guint *n_pasted)
{
  AleaLetter *all = alea_letters_get_run (letters).at;
  AleaRun place = { all + first, all + end };

  if (++self->n_pastes > MAX_PASTES)
    return alea_macro_fail (self, ALEA_ERROR_LIMIT, place,
                            _ ("This macro pastes in more than %d values and answers"),
                            MAX_PASTES) != NULL;
  if (letters->len - 1 - (end - first) + (gsize)g_utf8_strlen (text, -1) > ALEA_MAX_TEXT_LENGTH)
    return alea_macro_fail (
               self, ALEA_ERROR_LIMIT, place,
               _ ("With its values and answers, the text is longer than %d characters"),
               ALEA_MAX_TEXT_LENGTH) != NULL;
  *n_pasted = alea_letters_paste (letters, first, end, text);
  return TRUE;
}

/* Lines */

AleaRun
alea_macro_start_lines (AleaMacroReader *self)
{
  AleaRun all = alea_run_unwrap (alea_letters_get_run (self->letters));
  AleaRun rest = all;

  alea_run_take_line (&rest);
  self->is_bare = rest.at == rest.end && alea_run_find (all, "[[") == NULL;
  self->copied = all.at;
  return all;
}

void
alea_macro_add_label (AleaMacroReader *self, AleaRun label)
{
  g_autofree char *text = alea_run_dup_text (alea_run_trim (label));

  if (text[0] != '\0')
    g_string_append (g_string_append (self->label, self->label->len > 0 ? " " : ""), text);
}

/* Whether it starts like something that was meant as notation. */
static gboolean
looks_like_dice (AleaRun comment)
{
  static const char *const modifiers[] = { "d",  "dh", "dl", "k",  "kh",  "kl", "p",  "ph",
                                           "pl", "r",  "rr", "ro", "ra",  "x",  "xo", "e",
                                           "cs", "cf", "mi", "ma", "min", "max" };
  AleaRun rest = comment;

  if (alea_is_one_of (alea_run_peek (comment, 0), "0123456789!") ||
      ((alea_run_accept_any_case (&rest, "adv") || alea_run_accept_any_case (&rest, "dis")) &&
       !g_unichar_isalnum (alea_run_peek (rest, 0))))
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (modifiers); i++)
    {
      rest = comment;
      if (alea_run_accept_any_case (&rest, modifiers[i]) &&
          alea_is_one_of (alea_run_peek (rest, 0), "0123456789<=>"))
        return TRUE;
    }
  return FALSE;
}

/* As in "1d8 slashing + 1d6 fire", where the tools too stop at the first word. */
static gboolean
hides_terms (AleaRun comment)
{
  g_autofree char *keys = alea_run_dup_keys (comment);

  return !alea_is_one_of (alea_run_peek (comment, 0), "\\#") &&
         alea_keys_match (keys, "[+] *d?[0-9]| - *[0-9]*d[0-9]");
}

void
alea_macro_warn (AleaMacroReader *self, const char *format, ...)
{
  g_autofree char *warning = NULL;
  va_list arguments;

  if (self->formula->warning != NULL)
    return;
  va_start (arguments, format);
  warning = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->formula->warning = alea_arena_strdup (self->arena, warning);
}

void
alea_macro_check_comment (AleaMacroReader *self, AleaRun comment, gboolean touches_formula)
{
  AleaAttempt *attempt = self->attempt;
  AleaRun quoted = comment = alea_run_trim (comment);
  gboolean is_suspect;

  if (comment.at == comment.end || attempt->stray_comment != NULL)
    return;

  quoted.end = comment.at + MIN (comment.end - comment.at, QUOTED_COMMENT_LENGTH);
  is_suspect = looks_like_dice (comment) || (touches_formula && alea_run_peek (comment, 0) != '\\');
  if (is_suspect || hides_terms (comment))
    alea_macro_warn (self, _ ("“%s” was read as a comment, not as dice"),
                     alea_macro_quote (self, quoted));
  if (!is_suspect && !self->is_bare)
    return;

  attempt->stray_span = alea_run_get_span (comment);
  attempt->stray_is_apart = !touches_formula;
  attempt->stray_is_suspect = is_suspect;
  attempt->stray_comment = alea_run_dup_text (quoted);
}

void
alea_macro_add_comment (AleaMacroReader *self, AleaRun comment, gboolean touches_formula)
{
  alea_macro_check_comment (self, comment, touches_formula);
  alea_run_skip_blanks (&comment);
  if (!alea_run_accept (&comment, "\\"))
    alea_run_accept (&comment, "#");
  alea_macro_add_label (self, comment);
}

guint
alea_macro_add_roll (AleaMacroReader *self, const AleaNode *node, AleaRun source)
{
  AleaMacro *macro = &self->macro;
  guint first_row = self->n_rows;
  g_autofree char *lead = alea_run_dup_text ((AleaRun){ self->copied, source.at });
  /* A command that stands alone has no blank after it yet. */
  g_autofree char *spaced = g_strconcat (lead, source.at == source.end ? " " : "", NULL);

  macro->rolls =
      alea_arena_grow (self->arena, macro->rolls, macro->n_rolls, sizeof (AleaMacroRoll));
  macro->rolls[macro->n_rolls] = (AleaMacroRoll){
    alea_arena_strdup (self->arena, spaced),
    self->label->len > 0 ? alea_arena_strdup (self->arena, self->label->str) : NULL,
    node->kind == ALEA_NODE_REPEAT ? (guint)node->children[0]->as.number : 1,
  };
  self->n_rows += macro->rolls[macro->n_rolls++].n_rows;
  self->copied = source.end;
  g_string_truncate (self->label, 0);
  alea_node_list_add (&self->rolls, self->arena, node);
  return first_row;
}

void
alea_macro_say (AleaMacroReader *self, AleaPhrase *phrase, AleaRun text)
{
  if (text.at < text.end)
    alea_phrase_add (phrase, self->arena, (AleaPiece){ .text = alea_macro_quote (self, text) });
}

AleaPhrase *
alea_macro_start_chat (AleaMacroReader *self)
{
  if (self->macro.chat.first != NULL)
    alea_phrase_add (&self->macro.chat, self->arena, (AleaPiece){ .text = "\n" });
  return &self->macro.chat;
}

gboolean
alea_macro_read_flat_chat (AleaMacroReader *self, AleaRun text, AleaInlineFunc read_inline)
{
  AleaPhrase *chat = alea_macro_start_chat (self);

  alea_run_skip_blanks (&text);
  for (AleaLetter *opener; (opener = alea_run_find (text, "[[")) != NULL;)
    {
      AleaRun inside = { opener + 2, alea_run_find ((AleaRun){ opener + 2, text.end }, "]]") };

      self->text = (AleaRun){ opener, text.end };
      if (inside.end == NULL)
        return alea_macro_refuse_unclosed (self, (AleaRun){ opener, inside.at }, "]]") != NULL;
      if (alea_run_starts_with ((AleaRun){ inside.end, text.end }, "]]]"))
        inside.end++;

      alea_macro_say (self, chat, (AleaRun){ text.at, opener });
      alea_phrase_add (chat, self->arena,
                       (AleaPiece){ .kind = ALEA_PIECE_ROW, .index = self->n_rows });
      text.at = inside.end + 2;
      if (!read_inline (self, alea_run_unwrap (inside), &text))
        return FALSE;
    }
  alea_macro_say (self, chat, text);
  return TRUE;
}

/* The whole */

static gboolean
finish_formula (AleaMacroReader *self)
{
  AleaRun all = alea_run_unwrap (alea_letters_get_run (self->letters));
  AleaFormula *formula = self->formula;
  AleaMacro *macro = &self->macro;

  self->text = (AleaRun){ all.end, all.end };
  if (macro->n_rolls == 0)
    return alea_macro_refuse (
               self, all,
               _ ("There is no roll in this text; start a line with a roll command, or write [[1d20]]")) !=
           NULL;

  formula->root = alea_node_list_to_node (&self->rolls, self->arena, ALEA_NODE_SEQUENCE,
                                          alea_run_get_span (all));
  if (macro->n_rolls == 1)
    formula->label = macro->rolls[0].label;
  macro->tail = alea_macro_quote (self, (AleaRun){ self->copied, MAX (self->copied, all.end) });
  /* A lone roll is printed as a bare formula, unless that would make it chat text. */
  if (macro->n_rolls > 1 || macro->chat.first != NULL || macro->has_card || formula->is_secret ||
      macro->unanswered != NULL || alea_run_find (all, "[[") != NULL)
    formula->macro = memcpy (alea_arena_new (self->arena, AleaMacro, 1), macro, sizeof *macro);
  return TRUE;
}

void
alea_attempt_macro (AleaAttempt *attempt, const char *text, AleaDialect dialect,
                    AleaMacroFunc *read, AleaScope *scope)
{
  g_autoptr (AleaFormula) formula = alea_formula_new ();
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GArray) letters = NULL;
  g_autoptr (GError) postponed = NULL;
  AleaMacroReader self = { attempt, formula, &formula->arena, scope, .label = label };

  attempt->dialect = formula->dialect = dialect;
  if (!alea_check_text (text, &(gsize){ 0 }, &attempt->error))
    return;
  formula->conventions = alea_dialect_get_conventions (dialect);
  formula->text = alea_arena_strdup (&formula->arena, text);
  self.letters = letters = alea_letters_new (text);

  attempt->is_well_formed = read (&self) && finish_formula (&self);
  postponed = self.postponed;
  if (attempt->is_well_formed)
    {
      if (alea_formula_check (formula, postponed ? NULL : &postponed))
        attempt->formula = g_steal_pointer (&formula);
    }
  else if (g_error_matches (attempt->error, ALEA_ERROR, ALEA_ERROR_LIMIT))
    attempt->is_well_formed = TRUE;

  /* What stood in for a missing value or answer may be the very cause of a mistake. */
  if (!self.lacks_value && self.macro.unanswered != NULL &&
      (attempt->error != NULL || postponed != NULL))
    {
      g_clear_error (&postponed);
      self.lacks_value = !alea_macro_check_answered (&self.macro, &postponed);
    }
  if (postponed != NULL && (attempt->error == NULL || self.lacks_value))
    {
      g_clear_error (&attempt->error);
      attempt->error = g_steal_pointer (&postponed);
    }
}
