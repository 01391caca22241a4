#include "app/entry/typed-text.h"

#include <glib/gi18n.h>

#include "app/model/typed-damage.h"
#include "engine/explain.h"
#include "engine/notation/dialect.h"
#include "engine/notation/pool-builder.h"
#include "engine/notation/queries.h"
#include "engine/notation/rivals.h"
#include "engine/rewrite.h"
#include "sheet/references.h"

#define MAX_COMPLETIONS 4

void
alea_typed_text_clear (AleaTypedText *typed)
{
  alea_formula_unref (typed->formula);
  g_clear_pointer (&typed->damage, alea_action_free);
  g_clear_error (&typed->error);
  g_free (typed->status);
  g_free (typed->completed);
  g_free (typed->remark);
  g_free (typed->offer);
  g_free (typed->offered_text);
  *typed = (AleaTypedText){ NULL };
}

/* What a macro will ask is said in place of a roll that its answers have yet to decide. */
static char *
describe_queries (const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (GPtrArray) queries =
      strstr (text, "?{") ? alea_list_queries (text, dialect, scope) : NULL;
  g_autoptr (GString) prompts = NULL;

  if (queries == NULL)
    return NULL;
  prompts = g_string_new (NULL);
  for (guint i = 0; i < queries->len; i++)
    g_string_append (g_string_append (prompts, i > 0 ? " · " : ""),
                     ((const AleaQuery *)queries->pdata[i])->prompt);
  /* Translators: Enter is the key; the questions of a macro follow. */
  return g_strdup_printf (_ ("Enter asks: %s"), prompts->str);
}

static char *
describe_formula (AleaFormula *formula, const char *text, AleaDialect dialect, AleaScope *scope)
{
  char *queries = describe_queries (text, dialect, scope);

  return queries ? queries : alea_formula_explain (formula);
}

/* A name that may only be unfinished is no mistake yet. */
static void
complete_name (AleaTypedText *typed, const char *text, const AleaSheet *sheet)
{
  g_auto (GStrv) completions = NULL;
  g_autofree char *before = NULL;
  g_autofree char *list = NULL;
  int name_start;
  guint start;
  guint end;

  if (sheet == NULL || !alea_error_get_span (typed->error, &start, &end))
    return;

  completions = alea_sheet_complete_reference (sheet, text, MAX_COMPLETIONS, &name_start);
  if (completions[0] == NULL || (int)start != name_start)
    return;

  before = g_utf8_substring (text, 0, name_start);
  list = g_strjoinv (", ", completions);
  typed->completed = g_strconcat (before, completions[0], NULL);
  /* Translators: Tab is the key; a list of names such as @str follows. */
  typed->status = g_strdup_printf (_ ("Tab completes the name: %s"), list);
  g_clear_error (&typed->error);
}

static gboolean
offer_tens_and_units (AleaTypedText *typed)
{
  typed->offered_text = typed->formula ? alea_formula_dup_tens_and_units (typed->formula) : NULL;
  if (typed->offered_text == NULL)
    return FALSE;

  typed->remark = g_strdup (_ ("Many games mean two d6, read as 11 to 66"));
  typed->offer = g_strdup (_ ("Use Tens and Units"));
  return TRUE;
}

static gboolean
offer_other_reading (AleaTypedText *typed, const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (AleaFormula) other = alea_find_other_reading (text, dialect, typed->formula, scope);
  g_autofree char *words = NULL;

  if (other == NULL)
    return FALSE;

  words = alea_formula_explain (other);
  /* Translators: the name of a notation, then what the typed text would roll in it. */
  typed->remark = g_strdup_printf (_ ("In %s: %s"), alea_dialect_get_title (other->dialect), words);
  typed->offer = g_strdup_printf (_ ("Read as %s"), alea_dialect_get_title (other->dialect));
  typed->offered_dialect = other->dialect;
  return TRUE;
}

void
alea_typed_text_read (AleaTypedText *typed, const char *text, AleaDialect dialect,
                      AleaContext *context, AleaScope *scope)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  alea_typed_text_clear (typed);
  if (trimmed[0] == '\0')
    {
      typed->status = g_strdup (_ ("Enter rolls, Up recalls, and # starts a label"));
      return;
    }
  if ((typed->damage = alea_context_read_damage (context, trimmed, dialect)) != NULL)
    {
      typed->status = alea_context_describe_damage (context, typed->damage);
      return;
    }

  /* Simplifying finds the arithmetic that fails whatever the dice show. */
  if ((typed->formula = alea_formula_parse_typed (text, dialect, scope, &typed->error)) != NULL)
    alea_formula_unref (alea_formula_simplify (typed->formula, &typed->error));
  if (typed->error == NULL)
    typed->status = describe_formula (typed->formula, text, dialect, scope);

  /* Rolisteam can read a mistyped @name as a row of operators, which nobody means. */
  if (g_error_matches (typed->error, ALEA_ERROR, ALEA_ERROR_REFERENCE))
    complete_name (typed, text, alea_context_get_sheet (context));
  else if (!offer_tens_and_units (typed) && !offer_other_reading (typed, text, dialect, scope) &&
           typed->formula != NULL)
    typed->remark = g_strdup (typed->formula->warning);
}
