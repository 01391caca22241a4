#include "engine/notation/rivals.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/attempt.h"
#include "engine/result.h"
#include "engine/roll/source.h"

#define N_TRIALS 1000
#define MOST_DRAWS 100000
/* Nodes rolled in all trials together, which bounds the time where few dice are drawn. */
#define MOST_WEIGHT 20000000

#define BIT(dialect) (1U << (dialect))
#define ALL_TOOLS                                                                                  \
  (BIT (ALEA_DIALECT_ROLL20) | BIT (ALEA_DIALECT_FOUNDRY) | BIT (ALEA_DIALECT_AVRAE))

/* What the tools are known to read otherwise, in a bare formula. */
#define TELLTALE_PATTERN                                                                           \
  "rr|k[<>]|mt|ma\\d|sf|//\\d|d(\\d++|[%f)])[^-+*/(){}\\[#, r]*+r[^-+*/(){}\\[#, r]*+r|" ALEA_COUNTED_POOL_PATTERN

AleaGuess *
alea_formula_ensure_guess (AleaFormula *formula)
{
  if (formula->guess == NULL)
    formula->guess = alea_arena_new (&formula->arena, AleaGuess, 1);
  return formula->guess;
}

/* A bit for each tool that the text could have come from. */
static guint
list_sources (const char *text, gboolean is_fallback)
{
  g_autofree char *keys = alea_dup_search_keys (text);

  if (alea_keys_match (keys, "^ *+/[a-z]"))
    return ALL_TOOLS & ~BIT (ALEA_DIALECT_AVRAE);
  if (alea_keys_match (keys, "^ *+!r(oll)?( |$)"))
    return BIT (ALEA_DIALECT_AVRAE);
  return is_fallback || strstr (keys, "[[") != NULL || alea_keys_match (keys, TELLTALE_PATTERN)
             ? ALL_TOOLS
             : 0;
}

static void
ask_other_tools (AleaFormula *formula, AleaScope *scope)
{
  const AleaGuess *known = formula->guess;
  const char *text = known && known->core ? known->core : formula->text;
  guint sources = known && known->is_settled ? 0 : list_sources (text, known && known->is_fallback);

  for (AleaDialect dialect = ALEA_DIALECT_ROLL20; dialect < ALEA_N_DIALECTS; dialect++)
    {
      g_auto (AleaAttempt) attempt = { NULL };

      if (!(sources & BIT (dialect)) || dialect == formula->dialect)
        continue;
      alea_attempt_read_in (&attempt, text, dialect, scope);
      if (!attempt.is_well_formed || attempt.stray_comment != NULL)
        continue;
      if (attempt.formula == NULL ||
          (attempt.error != NULL && attempt.error->code != ALEA_ERROR_REFERENCE))
        alea_formula_ensure_guess (formula)->refusals |= BIT (dialect);
      else
        alea_formula_borrow (formula, alea_formula_ensure_guess (formula)->readings[dialect] =
                                          attempt.formula);
    }
}

AleaFormula *
alea_formula_parse_typed (const char *text, AleaDialect dialect, AleaScope *scope, GError **error)
{
  AleaFormula *formula = alea_formula_parse (text, dialect, scope, error);

  /* A plain sum is the same everywhere, and need not pay for the searching. */
  if (formula != NULL && dialect == ALEA_DIALECT_AUTO &&
      text[strspn (text, "0123456789d+- ")] != '\0')
    ask_other_tools (formula, scope);
  return formula;
}

/* Trials */

typedef struct
{
  guint64 trial;
  guint64 n_drawn;
} Stream;

/* The nth number of a trial stands for the same share of the faces, whatever the die. */
static gboolean
give_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data, GError **error)
{
  Stream *stream = data;
  guint64 state = stream->trial << 32 | stream->n_drawn++;
  double share = (double)(alea_next_seeded_word (&state) >> 11) / ALEA_MAX_EXACT;

  *face = MIN (shape->min + (gint64)(share * (double)alea_shape_count_values (shape)), shape->max);
  return TRUE;
}

/* Either is NULL if it was refused. */
static gboolean
have_same_totals (const AleaResult *one, const AleaResult *other)
{
  if (one == NULL || other == NULL)
    return one == other;
  for (guint r = 0; one->rows->len == other->rows->len && r < one->rows->len; r++)
    if (alea_result_get_total (one, r) != alea_result_get_total (other, r))
      return FALSE;
  return one->rows->len == other->rows->len;
}

gboolean
alea_formulas_differ (AleaFormula *one, AleaFormula *other)
{
  Stream stream;
  g_autoptr (AleaSource) source = alea_source_new_custom (give_face, &stream, ALEA_ORIGIN_SEED);
  guint64 weight = (guint64)one->root->weight + other->root->weight;
  guint64 n_draws = 0;

  for (guint64 trial = 0; trial < N_TRIALS && n_draws < MOST_DRAWS; trial++)
    {
      g_autoptr (AleaResult) first = NULL;
      g_autoptr (AleaResult) second = NULL;

      stream = (Stream){ trial };
      first = alea_formula_roll (one, source, NULL);
      n_draws += stream.n_drawn;
      stream = (Stream){ trial };
      second = alea_formula_roll (other, source, NULL);
      if (!have_same_totals (first, second))
        return TRUE;
      if (n_draws + stream.n_drawn == 0 ||
          (trial + 1) * weight * (first ? first->rows->len : 1) > MOST_WEIGHT)
        break;
    }
  return FALSE;
}

guint
alea_formula_find_rivals (const AleaFormula *formula)
{
  AleaGuess *guess = formula->guess;

  if (guess == NULL)
    return 0;
  if (g_once_init_enter (&guess->rivals))
    {
      guint rivals = guess->refusals;

      for (AleaDialect dialect = ALEA_DIALECT_ROLL20; dialect < ALEA_N_DIALECTS; dialect++)
        if (guess->readings[dialect] != NULL &&
            alea_formulas_differ ((AleaFormula *)formula, guess->readings[dialect]))
          rivals |= BIT (dialect);
      g_once_init_leave (&guess->rivals, (gsize)rivals + 1);
    }
  return (guint)guess->rivals - 1;
}

char *
alea_formula_dup_warning (const AleaFormula *formula)
{
  guint rivals = alea_formula_find_rivals (formula);
  const char *names[ALEA_N_DIALECTS] = { NULL };
  g_autofree char *warning = NULL;
  guint n_names = 0;

  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    if (rivals & BIT (dialect))
      names[n_names++] = alea_dialect_get_title (dialect);

  if (n_names == 0)
    return g_strdup (formula->warning);
  if (n_names == 1)
    warning = g_strdup_printf (_ ("%s would roll this differently"), names[0]);
  else if (n_names == 2)
    warning = g_strdup_printf (_ ("%s and %s would roll this differently"), names[0], names[1]);
  else
    warning = g_strdup_printf (_ ("%s, %s and %s would roll this differently"), names[0], names[1],
                               names[2]);
  return g_strjoin (". ", warning, formula->warning, NULL);
}

const char *
alea_formula_get_lasting_text (const AleaFormula *formula, AleaDialect *dialect)
{
  const AleaGuess *guess = formula->guess;
  gboolean has_habit = guess != NULL && guess->core != NULL;

  *dialect = has_habit ? guess->lasting_dialect : formula->dialect;
  return has_habit ? guess->lasting_text : formula->text;
}
