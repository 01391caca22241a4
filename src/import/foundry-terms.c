#include "import/foundry-terms.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/standard.h"
#include "import/stat-block/pattern.h"

#define MAX_LENGTH 1000
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* A path may hold hyphens, so `@mod-1` is read as the longest path that is known. */
static const char *
resolve (const AleaFoundryScope *scope, const char **at)
{
  g_autofree char *path = g_strndup (*at, strspn (*at, LETTERS DIGITS "._-"));
  const char *formula;

  while ((formula = scope->resolve (scope->data, path)) == NULL && strchr (path, '-') != NULL)
    *strrchr (path, '-') = '\0';
  *at += strlen (path);
  return formula;
}

/* @term without its flavor and blanks, and with the sheet's formulas for its paths. Also checks
 * it, with a number for each of those. NULL if Foundry would not roll it. */
static const char *
fill_in (const AleaFoundryScope *scope, const char *term, gboolean *has_dice)
{
  AleaReading *r = scope->reading;
  g_autoptr (GString) filled = g_string_new (NULL);
  g_autoptr (GString) sample = g_string_new (NULL);
  g_autoptr (AleaFormula) parsed = NULL;

  for (const char *at = alea_substitute (r, "\\[[^]]*\\]|Math\\.", term, ""); *at != '\0';)
    {
      char c = *at++;
      const char *formula = c == '@' ? resolve (scope, &at) : NULL;
      gboolean follows_letter = filled->len > 0 && g_ascii_isalpha (filled->str[filled->len - 1]);
      gboolean is_plain = formula != NULL && strchr (formula, '@') == NULL;

      if (c == '#' || (c == '@' && formula == NULL))
        return NULL;
      if (formula == NULL)
        {
          g_string_append_c (sample, c);
          g_string_append_len (filled, &c, !g_ascii_isspace (c));
          continue;
        }
      g_string_append (sample, is_plain ? formula : "(1)");
      g_string_append_printf (filled, !is_plain && (follows_letter || *at == 'd') ? "(%s)" : "%s",
                              formula);
    }

  if (filled->len > 0 &&
      (parsed = alea_formula_parse (sample->str, ALEA_DIALECT_FOUNDRY, NULL, NULL)) == NULL)
    return NULL;
  *has_dice = parsed != NULL && parsed->root->has_dice;
  return alea_keep (r, "%s", filled->str);
}

/* The standard's step that does to a sum what @step does; NULL if it has none. */
static const AleaNode *
find_standard_step (AleaArena *arena, const AleaNode *step)
{
  const AleaNode *bound = step->n_children > 1 ? step->children[1] : NULL;
  AleaNode *clamp;

  if (step->kind == ALEA_STEP_KEEP || (step->kind == ALEA_STEP_REROLL && bound == NULL) ||
      (step->kind == ALEA_STEP_EXPLODE && bound == NULL && !step->as.explode.once))
    return step;
  if (step->kind != ALEA_STEP_VALUE || step->as.valuation > ALEA_WORTH_AT_MOST || bound == NULL ||
      bound->kind != ALEA_NODE_NUMBER)
    return NULL;

  clamp = alea_node_new (arena, ALEA_STEP_CLAMP, step->span, NULL, 0);
  clamp->as.clamp.bound = bound->as.number;
  clamp->as.clamp.is_ceiling = step->as.valuation == ALEA_WORTH_AT_MOST;
  return clamp;
}

/* Of one die, as in "d6r<3". */
static gboolean
append_standard_die (GString *out, const char *die)
{
  g_autoptr (AleaFormula) parsed = alea_formula_parse (die, ALEA_DIALECT_FOUNDRY, NULL, NULL);
  const AleaNode *pool = parsed ? alea_formula_get_expression (parsed) : NULL;
  g_autoptr (GString) printed = g_string_new (NULL);
  AleaNodeList steps = { 0 };

  if (pool == NULL || pool->kind != ALEA_NODE_POOL)
    return FALSE;
  for (guint i = 0; i < pool->n_children; i++)
    {
      const AleaNode *step =
          i > 0 ? find_standard_step (&parsed->arena, pool->children[i]) : pool->children[0];

      if (step == NULL)
        return FALSE;
      alea_node_list_add (&steps, &parsed->arena, step);
    }
  alea_print_standard (printed, alea_node_list_to_pool (&steps, &parsed->arena));
  g_string_append (out, printed->str + strspn (printed->str, DIGITS));
  return TRUE;
}

/* Only the modifiers of dice are spelled in another way. NULL if the standard cannot say it. */
static const char *
make_standard (AleaReading *r, const char *term)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (AleaFormula) parsed = NULL;
  g_autoptr (GError) error = NULL;
  const char *at = term;
  AleaMatch die;

  for (; alea_match_from (r, "(?<![A-Za-z_@])[dD]\\d+[A-Za-z][\\w<>=]*", term, at, &die);
       at = die.end)
    if (*die.end == '(' || !append_standard_die (g_string_append_len (out, at, die.start - at),
                                                 alea_keep_span (r, die.start, die.end)))
      return NULL;
  g_string_append (out, at);
  if (alea_match (r, "[{%]|\\)(?![dD])[A-Za-z]", out->str, NULL))
    return NULL;

  /* Its names are checked later, against the finished sheet. */
  parsed = alea_formula_parse (out->str, ALEA_DIALECT_STANDARD, NULL, &error);
  return parsed != NULL || g_error_matches (error, ALEA_ERROR, ALEA_ERROR_REFERENCE)
             ? alea_substitute (r, "(?<![A-Za-z_@])D(?=\\d)", alea_keep (r, "%s", out->str), "d")
             : NULL;
}

/* The formula is NULL if @text is not understood. */
static AleaFoundryTerm
translate_term (const AleaFoundryScope *scope, const char *text, gboolean is_negative)
{
  AleaReading *r = scope->reading;
  const char *flavor = strchr (text, '[') ? alea_capture (r, "\\[([^]]*)\\]", text) : NULL;
  AleaFoundryTerm term = { .flavor = alea_tidy (r, flavor ? flavor : "", "") };

  term.formula = fill_in (scope, text, &term.has_dice);
  if (term.formula != NULL && *term.formula != '\0' && !scope->keeps_dialect)
    term.formula = make_standard (r, term.formula);
  if (term.formula != NULL && *term.formula != '\0' && is_negative)
    term.formula = alea_keep (r, "-%s", term.formula);
  return term;
}

/* Up to the next sign that is outside all brackets, and no part of a name or of a product. */
static gsize
measure_term (const char *text)
{
  gboolean is_in_path = FALSE;
  char before = '*';
  int depth = 0;
  gsize i;

  for (i = 0; text[i] != '\0'; i++)
    {
      char c = text[i];

      is_in_path = c == '@' || (is_in_path && (g_ascii_isalnum (c) || c == '.' || c == '_' ||
                                               (c == '-' && g_ascii_isalpha (text[i + 1]))));
      depth += (c == '(' || c == '[') - (c == ')' || c == ']');
      if ((c == '+' || c == '-') && depth == 0 && !is_in_path && before != '*' && before != '/')
        break;
      if (!g_ascii_isspace (c))
        before = c;
    }
  return i;
}

static void
warn_of (AleaReading *reading, const char *text)
{
  alea_reading_warn (reading, _ ("The formula “%s” was not understood, and was left out"),
                     alea_tidy (reading, text, ""));
}

static GArray *
split (const AleaFoundryScope *scope, const char *text, gboolean needs_all)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (AleaFoundryTerm));

  if (strlen (text) > MAX_LENGTH)
    {
      warn_of (scope->reading, text);
      return terms;
    }

  for (const char *at = text; *at != '\0' && alea_reading_spend (scope->reading, MAX_LENGTH / 4);)
    {
      gboolean is_negative = FALSE;
      g_autofree char *piece = NULL;
      AleaFoundryTerm term;

      for (; *at == '+' || *at == '-' || g_ascii_isspace (*at); at++)
        is_negative ^= *at == '-';
      piece = g_strndup (at, measure_term (at));
      at += strlen (piece);

      term = translate_term (scope, piece, is_negative);
      if (term.formula == NULL)
        warn_of (scope->reading, needs_all ? text : piece);
      if (term.formula == NULL && needs_all)
        return g_array_set_size (terms, 0);
      if (term.formula != NULL && term.formula[0] != '\0')
        g_array_append_val (terms, term);
    }
  return terms;
}

GArray *
alea_foundry_split (const AleaFoundryScope *scope, const char *text)
{
  return split (scope, text, TRUE);
}

static const char *
translate (const AleaFoundryScope *scope, const char *text, gboolean needs_all)
{
  g_autoptr (GArray) terms = split (scope, text, needs_all);
  const char *sum = "";

  for (guint i = 0; i < terms->len; i++)
    sum = alea_sum (scope->reading, sum, g_array_index (terms, AleaFoundryTerm, i).formula);
  return sum;
}

const char *
alea_foundry_translate (const AleaFoundryScope *scope, const char *text)
{
  return translate (scope, text, TRUE);
}

const char *
alea_foundry_bonus (const AleaFoundryScope *scope, const char *text)
{
  return translate (scope, text, FALSE);
}

const char *
alea_foundry_bonus_at (const AleaFoundryScope *scope, JsonNode *node, const char *path)
{
  AleaReading *reading = scope->reading;
  const char *sum = "";

  if (!alea_has_array (node, path))
    return translate (scope, alea_text_at (reading, node, path), FALSE);

  for (JsonNode **item = alea_list_at (reading, node, path); *item != NULL; item++)
    sum = alea_sum (reading, sum, translate (scope, alea_text_at (reading, *item, ""), FALSE));
  return sum;
}

gboolean
alea_foundry_needs_dialect (const AleaFoundryScope *scope, const char *text)
{
  gboolean has_dice;
  const char *filled = strlen (text) <= MAX_LENGTH ? fill_in (scope, text, &has_dice) : NULL;

  return filled != NULL && has_dice &&
         make_standard (scope->reading, filled + (*filled == '+')) == NULL;
}

gboolean
alea_foundry_has_dice (const AleaFoundryScope *scope, const char *text)
{
  for (const char *at = text; *at != '\0' && at < text + MAX_LENGTH; at++)
    if (*at == '@' && alea_reading_spend (scope->reading, MAX_LENGTH / 4))
      {
        g_autofree char *path = g_strndup (at + 1, strspn (at + 1, LETTERS DIGITS "._-"));
        const char *formula = scope->resolve (scope->data, path);
        int count;
        int sides;

        /* A scale that cannot be found is most likely dice, and so deserves its warning. */
        if (formula ? alea_scan_dice (formula, &count, &sides) != NULL
                    : g_str_has_prefix (path, "scale."))
          return TRUE;
        at += strlen (path);
      }
    else if (g_ascii_tolower (*at) == 'd' && (at == text || !g_ascii_isalpha (at[-1])) &&
             at[1] != '\0' && strchr (DIGITS "(@", at[1]) != NULL)
      return TRUE;
  return FALSE;
}
