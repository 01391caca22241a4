/* The ways that people type rolls which no notation has. Tried last, on what would be refused. */

#include <glib/gi18n-lib.h>

#include "engine/macro.h"
#include "engine/notation/attempt.h"
#include "engine/notation/reader.h"
#include "engine/notation/rivals.h"
#include "engine/notation/scope.h"
#include "engine/notation/tools/letters.h"
#include "engine/roll/check.h"

/* Each is one more reading of the text. */
#define MOST_SPLITS 8
#define MOST_PARTS 100

/* Words that ask for other dice, in English and Portuguese, and a sum of dice that has none of it.
 */
#define ADVANTAGE_PATTERN "(?i)\\b((dis)?adv(antage)?|(des)?vantagem)\\b"
#define OPERATION_PATTERN                                                                          \
  "(?i)^(drop|keep|reroll|explod(e|ing)|plus|minus|times|mais|menos|vezes)\\b"
#define PLAIN_DICE_PATTERN "(?i)^ *[0-9]*d[0-9]++( *[-+] *([0-9]*d)?[0-9]++)*+$"
#define COMMAND_PATTERN "^[/!][a-z]++( |$)"

static void
read_without_habits (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  alea_attempt_read_in (attempt, text, ALEA_DIALECT_AUTO, scope);
  if (!attempt->is_well_formed)
    alea_attempt_other_tools (attempt, text, scope);
}

/* The letters of @run where they were typed, so that errors point at the right place. */
static char *
dup_in_place (const char *text, AleaRun run)
{
  AleaSpan span = alea_run_get_span (run);
  g_autofree char *part = g_utf8_substring (text, span.start, span.end);

  return g_strdup_printf ("%*s%s", (int)span.start, "", part);
}

/* Notes that the formula was typed as @text, and is written @lasting without the habit. */
static void
note_habit (AleaFormula *formula, const char *text, const char *lasting)
{
  AleaGuess *guess = alea_formula_ensure_guess (formula);

  guess->core = formula->text;
  guess->lasting_text = alea_arena_strdup (&formula->arena, lasting);
  guess->lasting_dialect = formula->dialect;
  formula->text = alea_arena_strdup (&formula->arena, text);
}

/* Words after a formula */

static void
warn_of_values (AleaFormula *formula, AleaRun words, const AleaScope *scope)
{
  while (words.at < words.end && formula->warning == NULL)
    {
      g_autofree char *word = alea_run_dup_text (alea_run_take_word (&words));
      g_autofree char *warning = NULL;

      if (alea_scope_has (scope, word))
        warning = g_strdup_printf (_ ("“%s” was read as a label; to add that value, write +@%s"),
                                   word, word);
      formula->warning = alea_arena_strdup (&formula->arena, warning);
    }
}

static void
warn_of_wishes (AleaFormula *formula, const char *core, const char *words)
{
  g_autofree char *warning = NULL;

  if (formula->warning != NULL || !alea_keys_match (core, PLAIN_DICE_PATTERN))
    return;
  if (alea_keys_match (words, ADVANTAGE_PATTERN))
    warning =
        g_strdup_printf (_ ("“%s” was read as a label; for a second d20, write adv or dis"), words);
  else if (alea_keys_match (words, OPERATION_PATTERN))
    warning = g_strdup_printf (_ ("“%s” was read as a label, not as dice"), words);
  formula->warning = alea_arena_strdup (&formula->arena, warning);
}

static void
add_words (AleaFormula *formula, const char *text, const char *words)
{
  g_autofree char *label =
      formula->label ? g_strjoin (" ", formula->label, words, NULL) : g_strdup (words);
  g_autofree char *lasting = g_strchug (g_strjoin (" # ", formula->text, words, NULL));

  formula->label = alea_arena_strdup (&formula->arena, label);
  note_habit (formula, text, lasting);
}

/* Avrae finds its "adv" anywhere among the words, and takes the rest for a comment. */
static gboolean
read_advantage_and_words (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  g_auto (AleaAttempt) other = { NULL };
  g_autoptr (GArray) letters = alea_letters_new (text);
  AleaRun words = alea_letters_get_run (letters);

  alea_attempt_read_in (&other, text, ALEA_DIALECT_AVRAE, scope);
  if (other.formula == NULL || other.stray_comment == NULL || other.stray_is_suspect)
    return FALSE;
  while (words.at < words.end && words.at->from.start < other.stray_span.start)
    words.at++;
  for (const AleaLetter *letter = words.at; letter < words.end; letter++)
    if (g_unichar_isdigit (letter->key) || alea_is_one_of (letter->key, "@+"))
      return FALSE;

  warn_of_values (other.formula, words, scope);
  alea_formula_ensure_guess (other.formula)->is_settled = TRUE;
  alea_attempt_take (attempt, &other);
  return TRUE;
}

static gboolean
read_words (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  g_autoptr (GArray) letters = alea_letters_new (text);
  AleaRun all = alea_run_unwrap (alea_letters_get_run (letters));
  g_autofree char *keys = alea_run_dup_keys (all);
  AleaRun words = { all.end, all.end };

  /* After a command, its tool decides what a comment is. */
  if (strchr (keys, '\n') != NULL || strstr (keys, "[[") != NULL ||
      alea_keys_match (keys, COMMAND_PATTERN))
    return FALSE;
  if (alea_keys_match (keys, " (adv|dis)( |$)"))
    return read_advantage_and_words (attempt, text, scope);

  /* What looks like more arithmetic must not vanish into a label. */
  while (words.at > all.at && !g_unichar_isdigit (words.at[-1].key) &&
         !alea_is_one_of (words.at[-1].key, "@+"))
    words.at--;
  for (guint n_tries = 0; words.at < words.end && n_tries < MOST_SPLITS; words.at++)
    {
      g_auto (AleaAttempt) other = { NULL };
      g_autofree char *core = NULL;
      g_autofree char *label = NULL;

      if (words.at == all.at || words.at[-1].key != ' ' || !g_unichar_isalpha (words.at->key))
        continue;
      n_tries++;
      core = dup_in_place (text, alea_run_trim ((AleaRun){ all.at, words.at }));
      read_without_habits (&other, core, scope);
      if (!other.is_well_formed)
        continue;
      if (other.formula != NULL)
        {
          add_words (other.formula, text, label = alea_run_dup_text (words));
          warn_of_values (other.formula, words, scope);
          warn_of_wishes (other.formula, core, label);
        }
      alea_attempt_take (attempt, &other);
      return TRUE;
    }
  return FALSE;
}

/* Several rolls */

/* Moves past the next comma outside brackets, and returns what stood before it. */
static AleaRun
take_part (AleaRun *text)
{
  AleaRun part = { text->at, text->at };

  for (int depth = 0; part.end < text->end && (depth > 0 || part.end->key != ','); part.end++)
    depth += alea_is_one_of (part.end->key, "([{") - alea_is_one_of (part.end->key, ")]}");
  text->at = MIN (part.end + 1, text->end);
  return alea_run_trim (part);
}

/* The rolls as lines of a tool's macro, if one can spell them. */
static void
write_lasting_lines (AleaFormula *formula)
{
  AleaGuess *guess = formula->guess;

  for (AleaDialect dialect = MAX (formula->dialect, ALEA_DIALECT_ROLL20);
       dialect < ALEA_N_DIALECTS && guess->lasting_text == NULL; dialect++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint i = 0; i < formula->macro->n_rolls; i++)
        {
          const char *label = formula->macro->rolls[i].label;

          g_string_append (g_string_append (text, i > 0 ? "\n" : ""),
                           dialect == ALEA_DIALECT_AVRAE ? "!r "
                           : formula->is_secret          ? "/gmroll "
                                                         : "/r ");
          alea_dialect_get_conventions (dialect)->print (text, formula->root->children[i]);
          if (label != NULL)
            g_string_append (g_string_append (text, " # "), label);
        }
      guess->lasting_dialect = dialect;
      guess->lasting_text =
          strstr (text->str, "…") ? NULL : alea_arena_strdup (&formula->arena, text->str);
    }
}

/* Fails if the part is no single roll with dice, or is in a third notation. */
static gboolean
add_part (AleaFormula *formula, AleaMacro *macro, AleaNodeList *rolls, AleaFormula *part)
{
  const AleaNode *roll = alea_formula_get_expression (part);
  gboolean is_plain = part->dialect == ALEA_DIALECT_STANDARD;

  if (roll == NULL || !roll->has_dice || part->answers != NULL ||
      part->conventions->has_final_text ||
      (!is_plain && formula->dialect != ALEA_DIALECT_STANDARD && formula->dialect != part->dialect))
    return FALSE;
  alea_formula_borrow (formula, part);
  formula->dialect = is_plain ? formula->dialect : part->dialect;
  formula->is_secret |= part->is_secret;
  formula->value_depth = MAX (formula->value_depth, part->value_depth);
  formula->warning = formula->warning ? formula->warning : part->warning;
  macro->rolls[macro->n_rolls++] = (AleaMacroRoll){ rolls->length > 0 ? ", " : "", part->label, 1 };
  alea_node_list_add (rolls, &formula->arena, roll);
  return TRUE;
}

static gboolean
read_parts (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  g_autoptr (GArray) letters = alea_letters_new (text);
  g_autoptr (AleaFormula) formula = alea_formula_new ();
  AleaRun all = alea_run_unwrap (alea_letters_get_run (letters));
  AleaMacro *macro = alea_arena_new (&formula->arena, AleaMacro, 1);
  AleaNodeList rolls = { 0 };

  if (alea_run_find (all, ",") == NULL || all.end[-1].key == ',')
    return FALSE;
  macro->rolls = alea_arena_new (&formula->arena, AleaMacroRoll, MOST_PARTS);
  macro->tail = "";
  formula->dialect = ALEA_DIALECT_STANDARD;
  for (AleaRun rest = all; rest.at < rest.end;)
    {
      g_autofree char *part_text = dup_in_place (text, take_part (&rest));
      g_auto (AleaAttempt) part = { NULL };

      if (rolls.length == MOST_PARTS || (rolls.length == 0 && rest.at == rest.end))
        return FALSE;
      read_without_habits (&part, part_text, scope);
      if (!part.is_well_formed && !read_words (&part, part_text, scope))
        return FALSE;
      if (part.error != NULL)
        {
          alea_attempt_take (attempt, &part);
          return TRUE;
        }
      if (!add_part (formula, macro, &rolls, part.formula))
        return FALSE;
    }

  formula->root =
      alea_node_list_to_node (&rolls, &formula->arena, ALEA_NODE_SEQUENCE, alea_run_get_span (all));
  formula->conventions = alea_dialect_get_conventions (formula->dialect);
  formula->macro = macro;
  formula->text = alea_arena_strdup (&formula->arena, text);
  note_habit (formula, text, NULL);
  formula->guess->is_settled = TRUE;

  alea_attempt_clear (attempt);
  attempt->is_well_formed = TRUE;
  if (!alea_formula_check (formula, &attempt->error))
    return TRUE;
  write_lasting_lines (formula);
  attempt->formula = g_steal_pointer (&formula);
  return TRUE;
}

/* A command that touches its formula */

static gboolean
read_touching_command (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  static const char *const commands[] = { "/r",   "/roll",       "/gr",        "/gmr",  "/gmroll",
                                          "/br",  "/broll",      "/blindroll", "/sr",   "/selfroll",
                                          "/pr",  "/publicroll", "!r",         "!roll", "!rr",
                                          "!rrr", "!multiroll",  "!iterroll" };
  g_autoptr (GArray) letters = alea_letters_new (text);
  AleaRun all = alea_run_unwrap (alea_letters_get_run (letters));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_auto (AleaAttempt) other = { NULL };
      g_autoptr (GString) spaced = NULL;
      AleaRun rest = all;
      guint start;
      guint end;

      if (!alea_run_accept_any_case (&rest, commands[i]) ||
          !alea_is_one_of (alea_run_peek (rest, 0), "0123456789dD({["))
        continue;
      spaced = g_string_insert_c (g_string_new (text),
                                  g_utf8_offset_to_pointer (text, rest.at->from.start) - text, ' ');
      read_without_habits (&other, spaced->str, scope);
      if (!other.is_well_formed)
        return FALSE;
      if (other.error != NULL && alea_error_get_span (other.error, &start, &end))
        alea_error_move (&other.error, (AleaSpan){ MAX (start, 1) - 1, MAX (end, 1) - 1 });
      if (other.formula != NULL)
        {
          /* Its spans are one off, so later errors point at the whole text. */
          other.formula->is_shifted = TRUE;
          note_habit (other.formula, text, spaced->str);
        }
      alea_attempt_take (attempt, &other);
      return TRUE;
    }
  return FALSE;
}

void
alea_attempt_habits (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  if (!read_words (attempt, text, scope) && !read_parts (attempt, text, scope))
    read_touching_command (attempt, text, scope);
}
