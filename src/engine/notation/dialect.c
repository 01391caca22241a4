#include "engine/notation/dialect.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/bounds.h"
#include "engine/notation/aliases.h"
#include "engine/notation/attempt.h"
#include "engine/notation/likeness.h"
#include "engine/notation/pasted.h"
#include "engine/notation/queries.h"
#include "engine/notation/rivals.h"
#include "engine/notation/rolisteam.h"
#include "engine/notation/scope.h"
#include "engine/notation/standard.h"
#include "engine/notation/tools/tools.h"
#include "engine/number.h"
#include "engine/result.h"
#include "engine/roll/check.h"
#include "engine/roll/constant.h"

/* Those that read one formula, and not a macro. */
#define N_OWN_DIALECTS (ALEA_DIALECT_ROLISTEAM + 1)

#define STANDARD_LIMITS                                                                            \
  .max_dice = 9999, .max_draws = 100000, .max_draws_per_die = 1000, .max_repeats = 100,            \
  .max_sides = 4294967296.0

static const struct
{
  const char *name;
  const char *title;
  AleaParseFunc parse;
  AleaConventions conventions;
  AleaMacroFunc *read_macro;
} dialects[ALEA_N_DIALECTS] = {
  [ALEA_DIALECT_AUTO] = { "auto", NC_ ("notation", "Automatic"), NULL, { 0 } },
  [ALEA_DIALECT_STANDARD] = { "standard",
                              NC_ ("notation", "Standard"),
                              alea_parse_standard,
                              { STANDARD_LIMITS, .rounds_totals = TRUE,
                                .print = alea_print_standard } },
  [ALEA_DIALECT_CLASSIC] = { "classic",
                             NC_ ("notation", "Classic"),
                             alea_parse_classic,
                             { STANDARD_LIMITS, .rounds_totals = TRUE, .groups_constants = TRUE,
                               .print = alea_print_classic } },
  [ALEA_DIALECT_ROLISTEAM] = { "rolisteam",
                               NC_ ("notation", "Rolisteam"),
                               alea_parse_rolisteam,
                               { .max_dice = 1000000,
                                 .max_draws = 2000000,
                                 .max_draws_per_die = G_MAXUINT,
                                 .max_repeats = 1000000,
                                 .max_sides = ALEA_MAX_EXACT,
                                 .has_final_text = TRUE,
                                 .may_lose_dice = TRUE,
                                 .print = alea_print_rolisteam } },
  [ALEA_DIALECT_ROLL20] = { "roll20",
                            NC_ ("notation", "Roll20"),
                            NULL,
                            { STANDARD_LIMITS, .rounds_totals = TRUE, .print = alea_print_roll20 },
                            alea_read_roll20 },
  [ALEA_DIALECT_FOUNDRY] = { "foundry",
                             NC_ ("notation", "Foundry"),
                             NULL,
                             { STANDARD_LIMITS, .rounds_totals = TRUE,
                               .print = alea_print_foundry },
                             alea_read_foundry },
  [ALEA_DIALECT_AVRAE] = { "avrae",
                           NC_ ("notation", "Avrae"),
                           NULL,
                           { STANDARD_LIMITS, .cuts_totals = TRUE, .print = alea_print_avrae },
                           alea_read_avrae },
};

const char *
alea_dialect_get_name (AleaDialect dialect)
{
  return dialects[dialect].name;
}

const AleaConventions *
alea_dialect_get_conventions (AleaDialect dialect)
{
  return &dialects[dialect].conventions;
}

const char *
alea_dialect_get_title (AleaDialect dialect)
{
  return g_dpgettext2 (GETTEXT_PACKAGE, "notation", dialects[dialect].title);
}

gboolean
alea_dialect_from_name (const char *name, AleaDialect *dialect)
{
  for (AleaDialect candidate = 0; candidate < ALEA_N_DIALECTS; candidate++)
    if (g_ascii_strcasecmp (name, dialects[candidate].name) == 0)
      {
        *dialect = candidate;
        return TRUE;
      }
  return FALSE;
}

const char *
alea_dialect_spell_die (AleaDialect dialect, const char *die)
{
  if (dialect == ALEA_DIALECT_ROLISTEAM && strcmp (die, "dF") == 0)
    return "d[-1..1]";
  return dialect >= ALEA_DIALECT_ROLISTEAM && strcmp (die, "d%") == 0 ? "d100" : die;
}

/* A text as one dialect reads it. Its names have not been looked up yet. */
typedef struct
{
  AleaFormula *formula;
  AleaReader reader;
  GError *error;
  gboolean has_bang;
} Reading;

static void
reading_clear (Reading *reading)
{
  g_clear_pointer (&reading->formula, alea_formula_unref);
  g_clear_pointer (&reading->error, g_error_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

/* `help` and `la` are whole commands, whose answer is a text. */
static gboolean
answer_command (AleaReader *reader, const char *command, const GPtrArray *aliases)
{
  g_autofree char *answer = NULL;
  AleaNode *text;

  if (strcmp (command, "la") == 0)
    answer = alea_aliases_list (aliases);
  else if (strcmp (command, "help") == 0)
    answer = g_strdup (
        _ ("Dice: 3d6, 4d[-1..1], 1L[yes,no], [2,5,9]\n"
           "Keep and sort: k3, kl1, K3, s, sl\n"
           "Test with [>7]: c counts, f filters, r and R reroll, a and e explode\n"
           "Decide: i:[>7]{\"hit\"}{\"miss\"}, S[=1]{\"a\"}{\"b\"}, T[=1]{0}\n"
           "Others: u unique, y spread, t doubles, o tally, g group, p paint, m merge, b bind\n"
           "Instructions: 1d20;1d6;\"Attack $1, damage $2\" # comment\n"
           "Also: repeat(1d6,3), floor(), ceil(), round(), ${value}; la lists the aliases"));
  else
    return FALSE;

  text = alea_node_new (reader->arena, ALEA_NODE_TEXT, reader->span, NULL, 0);
  text->text = alea_arena_strdup (reader->arena, answer);
  text->as.is_literal = TRUE;
  reader->formula->root =
      alea_node_new_with (reader->arena, ALEA_NODE_SEQUENCE, reader->span, text);
  return TRUE;
}

/* Points the reader at what the aliases make of @command, if they change it. */
static gboolean
expand_aliases (AleaReader *reader, const char *command, const GPtrArray *aliases)
{
  g_autofree char *expansion = alea_aliases_apply (aliases, command, NULL, NULL, reader->error);

  if (expansion == NULL)
    {
      reader->reached = reader->span.end;
      alea_error_move (reader->error, reader->span);
      return FALSE;
    }
  if (strcmp (expansion, command) == 0)
    return TRUE;

  reader->formula->expansion = alea_arena_strdup (reader->arena, expansion);
  return alea_reader_init (reader, reader->formula, expansion, reader->error);
}

static gboolean
read_as (Reading *reading, const char *text, AleaDialect dialect, const GPtrArray *aliases)
{
  AleaFormula *formula = reading->formula = alea_formula_new ();
  AleaReader *reader = &reading->reader;

  if (!alea_reader_init (reader, formula, text, &reading->error))
    return FALSE;

  formula->dialect = dialect;
  formula->conventions = &dialects[dialect].conventions;
  formula->text = alea_arena_strdup (&formula->arena, text);
  reader->span = alea_unwrap_text (reader->chars, reader->span);
  reading->has_bang = reader->span.start < reader->span.end &&
                      alea_fold_char (reader->chars[reader->span.start]) == '!';

  if (dialect == ALEA_DIALECT_ROLISTEAM)
    {
      const char *command;

      reader->span = alea_trim_text (
          reader->chars,
          (AleaSpan){ reader->span.start + (reading->has_bang ? 1 : 0), reader->span.end });
      command = alea_reader_quote (reader, reader->span);
      if (answer_command (reader, command, aliases))
        return TRUE;
      if (aliases != NULL && !expand_aliases (reader, command, aliases))
        return FALSE;
    }

  formula->root = dialects[dialect].parse (reader);
  return formula->root != NULL;
}

static gboolean
look_up_name (AleaReader *reader, AleaNameUse *use, AleaScope *scope)
{
  AleaFormula *formula = reader->formula;
  AleaFormula *value = alea_scope_look_up (scope, use->name, reader->error);
  double number = (double)NAN;

  if (value == NULL)
    return FALSE;

  alea_formula_borrow (formula, value);
  formula->value_depth = MAX (formula->value_depth, value->value_depth + 1);
  use->value = alea_formula_get_expression (value);
  if (!use->needs_integer)
    return TRUE;

  if (use->value->is_constant && !alea_node_compute (use->value, &number, reader->error))
    return FALSE;
  if (!alea_is_whole (number) || fabs (number) > ALEA_MAX_EXACT)
    return alea_fail (reader->error, ALEA_ERROR_REFERENCE, use->span,
                      _ ("The value “%s” must come to a whole number, without dice"), use->name);
  use->value = alea_node_new_number (reader->arena, use->span, number);
  return TRUE;
}

/* Fills in the names and checks the limits. */
static gboolean
complete (Reading *reading, AleaScope *scope)
{
  AleaReader *reader = &reading->reader;
  AleaFormula *formula = reading->formula;

  for (guint i = 0; i < reader->n_names; i++)
    if (!look_up_name (reader, &reader->names[i], scope))
      {
        alea_error_move (reader->error, reader->names[i].span);
        return FALSE;
      }

  if (reader->n_names > 0 && (formula->root = dialects[formula->dialect].parse (reader)) == NULL)
    return FALSE;
  return alea_formula_check (formula, reader->error);
}

/* A label in [ ] that Rolisteam would take for a test or a range, or NULL. */
static const AleaSpan *
find_disguised_test (const AleaReader *reader)
{
  for (guint i = 0; i < reader->n_bracket_labels; i++)
    if (alea_rolisteam_is_validator (reader, reader->bracket_labels[i]))
      return &reader->bracket_labels[i];
  return NULL;
}

/* To Rolisteam "6#4d6k0" is the number 6 with a comment, which nobody means. */
static gboolean
is_failed_repeat (const AleaReader *reader)
{
  for (guint at = reader->span.start + 1; reader->has_repeat_marker && at < reader->span.end; at++)
    {
      gunichar before = g_unichar_tolower (alea_fold_char (reader->chars[at - 1]));
      gunichar c = g_unichar_tolower (alea_fold_char (reader->chars[at]));

      if ((before == 'd' && g_unichar_isdigit (c)) || (g_unichar_isdigit (before) && c == 'd'))
        return TRUE;
    }
  return FALSE;
}

static Reading *
choose (Reading readings[N_OWN_DIALECTS], const char *text, const GPtrArray *aliases)
{
  Reading *standard = &readings[ALEA_DIALECT_STANDARD];
  Reading *classic = &readings[ALEA_DIALECT_CLASSIC];
  Reading *rolisteam = &readings[ALEA_DIALECT_ROLISTEAM];
  Reading *best = standard;

  if (read_as (standard, text, ALEA_DIALECT_STANDARD, NULL))
    {
      if ((aliases == NULL || aliases->len == 0) && standard->reader.n_bracket_labels == 0 &&
          !alea_rolisteam_may_roll_otherwise (&standard->reader))
        return standard;
    }
  else if (read_as (classic, text, ALEA_DIALECT_CLASSIC, NULL) ||
           classic->reader.reached > standard->reader.reached)
    best = classic;
  if (best->error != NULL && is_failed_repeat (&best->reader))
    return best;

  read_as (rolisteam, text, ALEA_DIALECT_ROLISTEAM, aliases);
  if (rolisteam->has_bang)
    return rolisteam;
  if (best->error == NULL)
    return rolisteam->error == NULL && find_disguised_test (&best->reader) ? rolisteam : best;

  /* Positions in an expansion say nothing, but an alias that matched shows what was meant. */
  return rolisteam->error == NULL || rolisteam->formula->expansion != NULL ||
                 rolisteam->reader.reached > best->reader.reached
             ? rolisteam
             : best;
}

static void
warn_of_other_reading (Reading *chosen, Reading *rolisteam)
{
  AleaReader *reader = &chosen->reader;
  const AleaSpan *test = find_disguised_test (reader);
  const char *label = test ? alea_reader_quote (reader, *test) : NULL;
  g_autofree char *warning = NULL;

  /* A label that is only a number is innocent, unless it would have worked as a test. */
  if (label != NULL && (strspn (label, "0123456789 ") < strlen (label) || rolisteam->error == NULL))
    warning = g_strdup_printf (
        _ ("[%s] was read as a label; only Rolisteam notation takes it for a test or a range"),
        label);
  else if (rolisteam->error == NULL && !reader->has_repeat_marker &&
           alea_formula_check (rolisteam->formula, NULL) &&
           !alea_formulas_roll_alike (chosen->formula, rolisteam->formula))
    warning = g_strdup (
        _ ("Rolisteam notation would roll or keep other dice for this; start with ! to use it"));

  chosen->formula->warning = alea_arena_strdup (reader->arena, warning);
}

/* Roll20 reads such a name as an owner and an attribute. */
static gboolean
lacks_owned_value (const AleaReader *reader, const AleaScope *scope)
{
  for (guint i = 0; i < reader->n_names; i++)
    if (strchr (reader->names[i].name, '|') != NULL &&
        !alea_scope_has (scope, reader->names[i].name))
      return TRUE;
  return FALSE;
}

void
alea_attempt_read_in (AleaAttempt *attempt, const char *text, AleaDialect dialect, AleaScope *scope)
{
  const GPtrArray *aliases = alea_scope_get_aliases (scope);
  Reading readings[N_OWN_DIALECTS] = { { NULL } };
  Reading *rolisteam = &readings[ALEA_DIALECT_ROLISTEAM];
  Reading *chosen;

  if (dialects[dialect].read_macro != NULL)
    {
      alea_attempt_macro (attempt, text, dialect, dialects[dialect].read_macro, scope);
      return;
    }

  chosen = &readings[dialect];
  if (dialect == ALEA_DIALECT_AUTO)
    chosen = choose (readings, text, aliases);
  else if (read_as (chosen, text, dialect, aliases) && find_disguised_test (&chosen->reader))
    read_as (rolisteam, text, ALEA_DIALECT_ROLISTEAM, NULL);

  attempt->is_well_formed = chosen->error == NULL || chosen->error->code != ALEA_ERROR_SYNTAX;
  attempt->dialect = chosen->formula->dialect;
  if (chosen->error == NULL && complete (chosen, scope))
    {
      if (chosen != rolisteam && rolisteam->formula != NULL)
        warn_of_other_reading (chosen, rolisteam);
      attempt->formula = g_steal_pointer (&chosen->formula);
    }
  else
    {
      attempt->is_well_formed &= !lacks_owned_value (&chosen->reader, scope);
      attempt->reached = chosen->reader.reached;
      alea_formula_locate_error (chosen->formula, &chosen->error);
      attempt->error = g_steal_pointer (&chosen->error);
    }
  for (guint i = ALEA_DIALECT_STANDARD; i < N_OWN_DIALECTS; i++)
    if (readings[i].formula != NULL)
      reading_clear (&readings[i]);
}

void
alea_attempt_read (AleaAttempt *attempt, const char *text, AleaDialect dialect, AleaScope *scope)
{
  alea_attempt_read_in (attempt, text, dialect, scope);
  /* A value gets one reading only, or each in a chain would multiply the tries at the next. */
  if (attempt->is_well_formed || dialect != ALEA_DIALECT_AUTO || alea_scope_is_reading (scope) ||
      !g_utf8_validate (text, -1, NULL))
    return;
  alea_attempt_other_tools (attempt, text, scope);
  if (!attempt->is_well_formed)
    alea_attempt_habits (attempt, text, scope);
}

AleaFormula *
alea_formula_parse (const char *text, AleaDialect dialect, AleaScope *scope, GError **error)
{
  AleaAttempt attempt = { NULL };
  AleaFormula *formula = NULL;

  g_return_val_if_fail (text != NULL && (guint)dialect < ALEA_N_DIALECTS, NULL);

  alea_attempt_read (&attempt, text, dialect, scope);
  if (attempt.error != NULL)
    g_propagate_error (error, g_steal_pointer (&attempt.error));
  else
    formula = g_steal_pointer (&attempt.formula);
  if (formula == NULL || attempt.queries != NULL || attempt.stray_comment != NULL)
    alea_attempt_clear (&attempt);
  return formula;
}

/* Only the automatic reading knows the habits, and a tool may take their commas for a comment. */
static AleaFormula *
read_by_habit (const AleaResult *result, AleaScope *scope)
{
  g_autoptr (AleaFormula) formula =
      alea_formula_parse (result->notation, ALEA_DIALECT_AUTO, scope, NULL);

  return formula != NULL && formula->dialect == result->dialect ? g_steal_pointer (&formula) : NULL;
}

AleaFormula *
alea_result_read_again (const AleaResult *result, AleaScope *scope, GError **error)
{
  g_autoptr (AleaScope) empty = scope ? NULL : alea_scope_new (ALEA_DIALECT_STANDARD);
  AleaScope *values = scope ? scope : empty;
  const char *const *answers = alea_scope_swap_answers (values, result->answers);
  g_autoptr (GError) refusal = NULL;
  g_autoptr (AleaFormula) formula =
      alea_formula_parse (result->notation, result->dialect, values, &refusal);
  AleaFormula *habitual = NULL;

  if (formula == NULL || (result->rows->len > 1 && alea_formula_get_expression (formula) != NULL))
    habitual = read_by_habit (result, values);
  alea_scope_swap_answers (values, answers);
  if (habitual == NULL && formula == NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  return habitual ? habitual : g_steal_pointer (&formula);
}

AleaFormula *
alea_find_other_reading (const char *text, AleaDialect dialect, const AleaFormula *reading,
                         AleaScope *scope)
{
  g_autoptr (AleaFormula) automatic = NULL;

  if (reading != NULL && alea_dialect_has_macros (reading->dialect))
    return NULL;
  for (AleaDialect other = ALEA_DIALECT_STANDARD; other < N_OWN_DIALECTS; other++)
    {
      g_auto (Reading) candidate = { NULL };

      if (other == (reading ? reading->dialect : dialect) ||
          !read_as (&candidate, text, other, alea_scope_get_aliases (scope)) ||
          !complete (&candidate, scope))
        continue;

      /* No one wants their dice read as a comment, or their test as a label. */
      if (candidate.formula->root->is_constant && candidate.formula->label != NULL)
        continue;
      if (find_disguised_test (&candidate.reader) == NULL &&
          (reading == NULL || !alea_formulas_mean_alike (reading, candidate.formula)))
        return g_steal_pointer (&candidate.formula);
    }
  if (reading == NULL && dialect != ALEA_DIALECT_AUTO)
    automatic = alea_formula_parse (text, ALEA_DIALECT_AUTO, scope, NULL);
  return automatic && alea_dialect_has_macros (automatic->dialect) && automatic->dialect != dialect
             ? g_steal_pointer (&automatic)
             : NULL;
}

char *
alea_formula_dup_unambiguous_text (const AleaFormula *formula)
{
  g_autoptr (AleaFormula) reread =
      alea_formula_parse (formula->text, ALEA_DIALECT_AUTO, NULL, NULL);
  GString *text;

  if (reread != NULL && (alea_dialect_has_macros (formula->dialect)
                             ? reread->dialect == formula->dialect ||
                                   !alea_formulas_differ ((AleaFormula *)formula, reread)
                             : alea_formulas_mean_alike (formula, reread)))
    return g_strdup (formula->text);
  /* Each gets a sign that only its own tool has. */
  if (formula->dialect == ALEA_DIALECT_ROLL20)
    return g_strconcat (formula->text, " &{noerror}", NULL);
  if (alea_dialect_has_macros (formula->dialect))
    return g_strconcat (formula->macro                             ? ""
                        : formula->dialect == ALEA_DIALECT_FOUNDRY ? "/pr "
                                                                   : "!rr 1 ",
                        formula->text, NULL);
  if (formula->dialect == ALEA_DIALECT_ROLISTEAM)
    return g_strconcat ("!", formula->text, NULL);

  /* Classic reads the standard spelling too. */
  text = g_string_new (NULL);
  alea_print_standard (text, formula->root);
  return g_string_free (text, FALSE);
}
