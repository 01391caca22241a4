#include "engine/notation/scope.h"

#include <glib/gi18n-lib.h>

#include "engine/bounds.h"
#include "engine/notation/aliases.h"

typedef struct
{
  char *name;
  char *text;
  AleaFormula *formula;
  gboolean is_being_read;
} Value;

struct AleaScope
{
  AleaDialect dialect;
  GHashTable *values;
  gboolean has_formulas;
  GPtrArray *aliases;
  gboolean pastes_as_given;
  const char *const *answers;
  GHashTable *remembered_answers;

  /* The values being read, each needed by the one before. */
  GPtrArray *chain;
  /* Whether the error on its way up already says which value is at fault. */
  gboolean error_is_placed;
};

static void
value_free (gpointer data)
{
  Value *value = data;

  g_free (value->name);
  g_free (value->text);
  alea_formula_unref (value->formula);
  g_free (value);
}

AleaScope *
alea_scope_new (AleaDialect dialect)
{
  AleaScope *scope = g_new0 (AleaScope, 1);

  scope->dialect = dialect;
  scope->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, value_free);
  scope->chain = g_ptr_array_new ();
  return scope;
}

void
alea_scope_free (AleaScope *scope)
{
  if (scope == NULL)
    return;

  g_hash_table_unref (scope->values);
  g_ptr_array_unref (scope->chain);
  g_clear_pointer (&scope->aliases, g_ptr_array_unref);
  g_clear_pointer (&scope->remembered_answers, g_hash_table_unref);
  g_free (scope);
}

char *
alea_name_fold (const char *name)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (name, -1));
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

static void
forget_formula (gpointer key, gpointer value, gpointer data)
{
  g_clear_pointer (&((Value *)value)->formula, alea_formula_unref);
}

static void
forget_formulas (AleaScope *scope)
{
  if (scope->has_formulas)
    g_hash_table_foreach (scope->values, forget_formula, NULL);
  scope->has_formulas = FALSE;
}

void
alea_scope_set_aliases (AleaScope *scope, const GPtrArray *aliases)
{
  forget_formulas (scope);
  g_clear_pointer (&scope->aliases, g_ptr_array_unref);
  if (aliases != NULL && aliases->len > 0)
    scope->aliases = alea_aliases_copy (aliases);
}

const GPtrArray *
alea_scope_get_aliases (const AleaScope *scope)
{
  return scope ? scope->aliases : NULL;
}

void
alea_scope_set (AleaScope *scope, const char *name, const char *formula)
{
  Value *value;

  g_return_if_fail (scope != NULL && name != NULL && formula != NULL);

  forget_formulas (scope);
  value = g_new0 (Value, 1);
  value->name = g_utf8_make_valid (name, -1);
  value->text = g_strdup (formula);
  g_hash_table_insert (scope->values, alea_name_fold (name), value);
}

static void
refuse_cycle (AleaScope *scope, const Value *value, GError **error)
{
  g_autoptr (GString) path = g_string_new (NULL);
  guint first = 0;

  g_ptr_array_find (scope->chain, value, &first);
  for (guint i = first; i < scope->chain->len; i++)
    if (i - first < 4 || i + 1 == scope->chain->len)
      g_string_append_printf (path, "%s → ", ((const Value *)scope->chain->pdata[i])->name);
    else if (i - first == 4)
      g_string_append (path, "… → ");

  alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                  _ ("The value “%s” depends on itself: %s%s"), value->name, path->str,
                  value->name);
  scope->error_is_placed = TRUE;
}

static void
refuse_long_chain (AleaScope *scope, GError **error)
{
  alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                  _ ("More than %d values depend on one another in a row"), ALEA_MAX_VALUE_CHAIN);
  scope->error_is_placed = TRUE;
}

static AleaFormula *
read_value (AleaScope *scope, Value *value, GError **error)
{
  g_autoptr (AleaFormula) formula = NULL;

  value->is_being_read = TRUE;
  g_ptr_array_add (scope->chain, value);
  formula = alea_formula_parse (value->text, scope->dialect, scope, error);
  g_ptr_array_set_size (scope->chain, (int)scope->chain->len - 1);
  value->is_being_read = FALSE;

  if (formula != NULL && formula->value_depth >= ALEA_MAX_VALUE_CHAIN)
    refuse_long_chain (scope, error);
  else if (formula != NULL && alea_formula_get_expression (formula) == NULL)
    alea_set_error (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                    _ ("A value must give one result, not several"));
  else if (formula != NULL)
    return g_steal_pointer (&formula);

  if (!scope->error_is_placed)
    /* Translators: another error message follows. */
    g_prefix_error (error, _ ("In the value “%s”: "), value->name);
  scope->error_is_placed = TRUE;
  alea_error_move (error, ALEA_NO_SPAN);
  return NULL;
}

AleaFormula *
alea_scope_look_up (AleaScope *scope, const char *name, GError **error)
{
  g_autofree char *key = alea_name_fold (name);
  Value *value = scope ? g_hash_table_lookup (scope->values, key) : NULL;

  if (scope != NULL)
    scope->error_is_placed = FALSE;

  if (value == NULL)
    alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no value named “%s”"),
                    name);
  else if (value->is_being_read)
    refuse_cycle (scope, value, error);
  else if (value->formula == NULL && scope->chain->len == ALEA_MAX_VALUE_CHAIN)
    refuse_long_chain (scope, error);
  else
    {
      if (value->formula == NULL)
        value->formula = read_value (scope, value, error);
      scope->has_formulas = TRUE;
      return value->formula;
    }
  return NULL;
}

static const Value *
find_value (const AleaScope *scope, const char *name)
{
  g_autofree char *key = alea_name_fold (name);

  return scope ? g_hash_table_lookup (scope->values, key) : NULL;
}

gboolean
alea_scope_has (const AleaScope *scope, const char *name)
{
  return find_value (scope, name) != NULL;
}

gboolean
alea_scope_is_reading (const AleaScope *scope)
{
  return scope != NULL && scope->chain->len > 0;
}

void
alea_scope_paste_as_given (AleaScope *scope)
{
  scope->pastes_as_given = TRUE;
}

const char *
alea_scope_get_given_text (const AleaScope *scope, const char *name)
{
  const Value *value = scope && scope->pastes_as_given ? find_value (scope, name) : NULL;

  return value ? value->text : NULL;
}

const char *const *
alea_scope_swap_answers (AleaScope *scope, const char *const *answers)
{
  const char *const *before = scope->answers;

  scope->answers = answers;
  return before;
}

void
alea_scope_remember_answers (AleaScope *scope, GHashTable *by_prompt)
{
  g_hash_table_ref (by_prompt);
  g_clear_pointer (&scope->remembered_answers, g_hash_table_unref);
  scope->remembered_answers = by_prompt;
}

const char *
alea_scope_get_answer (const AleaScope *scope, guint index)
{
  for (guint i = 0; scope != NULL && scope->answers != NULL && scope->answers[i] != NULL; i++)
    if (i == index)
      return scope->answers[i];
  return NULL;
}

const char *
alea_scope_get_remembered_answer (const AleaScope *scope, const char *prompt)
{
  return scope && scope->remembered_answers
             ? g_hash_table_lookup (scope->remembered_answers, prompt)
             : NULL;
}

void
alea_scope_share_answers (AleaScope *scope, const AleaScope *other)
{
  scope->answers = other ? other->answers : NULL;
  if (other != NULL && other->remembered_answers != NULL)
    alea_scope_remember_answers (scope, other->remembered_answers);
}
