#include "sheet/active.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/scope.h"
#include "engine/odds/odds.h"
#include "engine/roll/constant.h"
#include "sheet/references.h"

static gboolean
blame (const char *name, GError **error)
{
  g_prefix_error (error, _ ("In “%s”: "), name);
  return FALSE;
}

gboolean
alea_toggle_read_amount (const AleaOption *toggle, const AleaSheet *sheet, AleaScope *scope,
                         AleaAmountRange *range, GError **error)
{
  range->min = 1;
  if (!alea_sheet_compute (sheet, scope, toggle->amount.max, &range->max, error) ||
      (toggle->amount.min != NULL &&
       !alea_sheet_compute (sheet, scope, toggle->amount.min, &range->min, error)))
    return blame (toggle->name, error);

  range->max = MAX (range->min, range->max);
  range->chosen = CLAMP (toggle->amount.chosen, range->min, range->max);
  return TRUE;
}

gboolean
alea_active_init (AleaActive *active, const AleaOption *toggle, const AleaSheet *sheet,
                  AleaScope *scope, GHashTable *amounts, GError **error)
{
  gpointer given = NULL;
  gboolean is_given = amounts && g_hash_table_lookup_extended (amounts, toggle->name, NULL, &given);
  AleaAmountRange range;

  *active = (AleaActive){ toggle };
  if (toggle->amount.max == NULL)
    return !is_given || alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                                   _ ("“%s” takes no amount"), toggle->name);
  if (!alea_toggle_read_amount (toggle, sheet, scope, &range, error))
    return FALSE;

  active->amount = is_given ? GPOINTER_TO_INT (given) : range.chosen;
  return (active->amount >= range.min && active->amount <= range.max) ||
         alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("“%s” takes an amount from %d to %d, not %d"), toggle->name, range.min,
                    range.max, active->amount);
}

static char *
write_amount (const char *name, char sign, gpointer data)
{
  int amount = ((const AleaActive *)data)->amount;

  return g_ascii_strcasecmp (name, ALEA_AMOUNT_NAME) == 0
             ? g_strdup_printf (amount < 0 ? "(%d)" : "%d", amount)
             : NULL;
}

char *
alea_active_fill (const AleaActive *active, const char *formula)
{
  if (formula == NULL)
    return NULL;

  /* A bonus is often written with its sign, which not every notation allows. */
  formula += formula[0] == '+';
  return active->toggle->amount.max
             ? alea_replace_references (formula, write_amount, (gpointer)active)
             : g_strdup (formula);
}

double
alea_formula_get_worth (AleaFormula *bonus)
{
  const AleaNode *node = bonus ? alea_formula_get_expression (bonus) : NULL;
  g_autoptr (AleaOdds) odds = NULL;
  double worth = 0;

  if (node != NULL && node->is_constant)
    alea_node_compute (node, &worth, NULL);
  else if (node != NULL &&
           (odds = alea_odds_compute (bonus, &(AleaOddsOptions){ .is_hasty = TRUE }, NULL)) != NULL)
    worth = alea_odds_get_mean (odds);
  return isnan (worth) ? 0 : worth;
}

gboolean
alea_active_is_outdone (const GArray *actives, const double *worths, guint index)
{
  const char *type = g_array_index (actives, AleaActive, index).toggle->bonus_type;

  for (guint i = 0; type != NULL && i < actives->len; i++)
    if (worths[i] * worths[index] > 0 &&
        (fabs (worths[i]) > fabs (worths[index]) || (worths[i] == worths[index] && i < index)) &&
        alea_names_match (type, g_array_index (actives, AleaActive, i).toggle->bonus_type))
      return TRUE;
  return FALSE;
}

static const char *
find_addition (const AleaOption *toggle, const AleaNamedValue *value)
{
  const AleaInputFormula *addition = alea_find_by_name (toggle->adds, value->name);

  return addition ? addition->formula : NULL;
}

/* The additions are read in the plain @scope, so one may name the value that it adds to. */
static gboolean
add_to_value (AleaScope *changed, const AleaNamedValue *value, const AleaSheet *sheet,
              AleaScope *scope, const GArray *actives, GError **error)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree double *worths = g_new0 (double, actives->len);
  g_autoptr (GString) sum = g_string_new (NULL);

  for (guint i = 0; i < actives->len; i++)
    {
      const AleaActive *active = &g_array_index (actives, AleaActive, i);
      g_autofree char *text = alea_active_fill (active, find_addition (active->toggle, value));
      g_autoptr (AleaFormula) bonus =
          text ? alea_read_filled_formula (text, sheet->dialect, scope, error) : NULL;

      if (text != NULL && bonus == NULL)
        return blame (active->toggle->name, error);
      worths[i] = active->toggle->bonus_type ? alea_formula_get_worth (bonus) : 0;
      g_ptr_array_add (texts, bonus ? g_strdup (bonus->text) : NULL);
    }

  g_string_printf (sum, "(%s)", value->formula);
  for (guint i = 0; i < actives->len; i++)
    if (texts->pdata[i] != NULL && !alea_active_is_outdone (actives, worths, i))
      g_string_append_printf (sum, "+(%s)", (const char *)texts->pdata[i]);
  alea_scope_set (changed, value->name, sum->str);
  return TRUE;
}

AleaScope *
alea_sheet_new_scope_with (const AleaSheet *sheet, AleaScope *scope, const GArray *actives,
                           GError **error)
{
  g_autoptr (AleaScope) changed = alea_sheet_new_scope (sheet, alea_scope_get_aliases (scope));
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  alea_scope_share_answers (changed, scope);
  for (guint i = 0; i < actives->len; i++)
    {
      const AleaOption *toggle = g_array_index (actives, AleaActive, i).toggle;

      for (guint a = 0; a < toggle->adds->len; a++)
        {
          const AleaInputFormula *addition = toggle->adds->pdata[a];
          AleaNamedValue *value = alea_find_by_name (sheet->values, addition->id);

          if (addition->formula == NULL)
            continue;
          if (value == NULL)
            {
              alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                              _ ("There is no value named “%s”"), addition->id);
              blame (toggle->name, error);
              return NULL;
            }
          if (g_hash_table_add (done, value) &&
              !add_to_value (changed, value, sheet, scope, actives, error))
            return NULL;
        }
    }
  return g_steal_pointer (&changed);
}

static gboolean
adds_everywhere (const AleaOption *toggle)
{
  return toggle->adds->len > 0 &&
         (toggle->applies_to == ALEA_ALL_KINDS || toggle->applies_to == 0) &&
         toggle->group == NULL && toggle->only == NULL;
}

static gboolean
has_defense (const AleaOption *toggle)
{
  return toggle->defense != NULL;
}

static GArray *
list_actives (const AleaSheet *sheet, AleaScope *scope, gboolean (*matters) (const AleaOption *),
              GError **error)
{
  g_autoptr (GArray) actives = g_array_new (FALSE, FALSE, sizeof (AleaActive));

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      AleaActive active;

      if (!toggle->is_on || !matters (toggle))
        continue;
      if (!alea_active_init (&active, toggle, sheet, scope, NULL, error))
        return NULL;
      g_array_append_val (actives, active);
    }
  return g_steal_pointer (&actives);
}

static AleaScope *
make_active_scope (const AleaSheet *sheet, const GPtrArray *aliases, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, aliases);
  g_autoptr (GArray) actives = list_actives (sheet, scope, adds_everywhere, error);

  if (actives == NULL)
    return NULL;
  return actives->len > 0 ? alea_sheet_new_scope_with (sheet, scope, actives, error)
                          : g_steal_pointer (&scope);
}

AleaScope *
alea_sheet_new_active_scope (const AleaSheet *sheet, const GPtrArray *aliases)
{
  AleaScope *scope = sheet ? make_active_scope (sheet, aliases, NULL) : NULL;

  return scope ? scope : alea_sheet_new_scope (sheet, aliases);
}

gboolean
alea_sheet_compute_defense (const AleaSheet *sheet, double *defense, GError **error)
{
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (GArray) actives = NULL;
  g_autofree double *worths = NULL;
  int number;

  *defense = (double)NAN;
  if (sheet->defense == NULL)
    return TRUE;
  if ((scope = make_active_scope (sheet, NULL, error)) == NULL ||
      (actives = list_actives (sheet, scope, has_defense, error)) == NULL)
    return FALSE;

  worths = g_new (double, actives->len + 1);
  for (guint i = 0; i < actives->len; i++)
    {
      const AleaActive *active = &g_array_index (actives, AleaActive, i);
      g_autofree char *text = alea_active_fill (active, active->toggle->defense);

      if (!alea_sheet_compute (sheet, scope, text, &number, error))
        return blame (active->toggle->name, error);
      worths[i] = number;
    }

  if (!alea_sheet_compute (sheet, scope, sheet->defense, &number, error))
    return FALSE;
  *defense = number;
  for (guint i = 0; i < actives->len; i++)
    *defense += alea_active_is_outdone (actives, worths, i) ? 0 : worths[i];
  return TRUE;
}

gboolean
alea_action_read_slot (const AleaAction *action, const AleaSheet *sheet, AleaScope *scope,
                       int *slot, GError **error)
{
  const AleaNamedValue *value =
      action->level > 0 ? alea_find_by_name (sheet->values, ALEA_SLOT_NAME) : NULL;

  *slot = 0;
  if (value != NULL && !alea_sheet_compute (sheet, scope, value->formula, slot, error))
    return FALSE;
  *slot = MAX (*slot, action->level);
  return *slot <= ALEA_MAX_ACTION_LEVEL ||
         alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("A spell can be cast at level %d at most"), ALEA_MAX_ACTION_LEVEL);
}

void
alea_scope_set_slot (AleaScope *scope, int slot)
{
  g_autofree char *number = g_strdup_printf ("%d", slot);

  if (slot > 0)
    alea_scope_set (scope, ALEA_SLOT_NAME, number);
}
