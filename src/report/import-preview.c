#include "report/import-preview.h"

#include <glib/gi18n-lib.h>

#include "play/step.h"
#include "play/table-odds.h"
#include "report/stats/chance-text.h"
#include "sheet/counters.h"

static void
line_free (gpointer data)
{
  AleaPreviewLine *line = data;

  g_free (line->group);
  g_free (line->name);
  g_free (line->text);
  g_free (line->old_text);
  g_free (line);
}

/* Takes @text. */
static void
add_line (GPtrArray *lines, const char *group, const char *name, char *text)
{
  AleaPreviewLine *line = g_new (AleaPreviewLine, 1);

  *line = (AleaPreviewLine){ g_strdup (group), g_strdup (name), text };
  g_ptr_array_add (lines, line);
}

/* Takes @step, which is NULL after @error. */
static char *
describe_plan (AleaStep *step, GError **error)
{
  g_autofree char *damage = step ? alea_step_describe_damage (step) : NULL;
  g_autofree char *roll = step ? alea_step_describe_roll (step) : NULL;
  GString *text = g_string_new (step ? roll : (*error)->message);

  if (damage != NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", damage);
  g_clear_pointer (&step, alea_step_unref);
  g_clear_error (error);
  return g_string_free (text, FALSE);
}

static void
append (GString *text, const char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", part);
}

static void append_printf (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
append_printf (GString *text, const char *format, ...)
{
  g_autofree char *part = NULL;
  va_list arguments;

  va_start (arguments, format);
  part = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  append (text, part);
}

static int
compute (const AleaSheet *sheet, AleaScope *scope, const char *formula, int fallback)
{
  int number;

  return formula != NULL && alea_sheet_compute (sheet, scope, formula, &number, NULL) ? number
                                                                                      : fallback;
}

static void
append_save (GString *text, const AleaSheet *sheet, AleaScope *scope, const AleaSave *save)
{
  int dc = compute (sheet, scope, save->dc, 0);

  if (dc != 0)
    /* Translators: a saving throw and its difficulty class, as in "Dexterity save, DC 13". */
    append_printf (text, _ ("%s, DC %d"), save->action, dc);
  else
    append (text, save->action);
  if (save->action != NULL && save->success != ALEA_SAVE_NONE)
    append (text, save->success == ALEA_SAVE_HALF ? _ ("half on a success") : _ ("basic save"));
}

static char *
describe_action (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action)
{
  const AleaCounter *counter =
      action->cost.counter ? alea_find_by_name (sheet->counters, action->cost.counter) : NULL;
  int count = compute (sheet, scope, action->count, 1);
  GString *text = g_string_new (NULL);
  GError *error = NULL;

  if (alea_action_has_check (action) || action->damage->len > 0 || action->table->len > 0)
    {
      g_autofree char *roll =
          describe_plan (alea_step_new (sheet, scope, action, NULL, &error), &error);

      if (count != 1)
        g_string_printf (text, "%d × ", count);
      g_string_append (text, roll);
    }
  if (action->crit_range != ALEA_DEFAULT_CRIT_RANGE ||
      action->crit_multiplier != ALEA_DEFAULT_CRIT_MULTIPLIER)
    append_printf (text, "%d/×%d", action->crit_range, action->crit_multiplier);

  for (guint i = 0; i < action->steps->len; i++)
    {
      const AleaActionStep *step = action->steps->pdata[i];

      if (step->action != NULL)
        append_printf (text, "%d × %s", compute (sheet, scope, step->count, 1), step->action);
    }
  append_save (text, sheet, scope, &action->save);
  if (action->starts != NULL)
    /* Translators: %s is a toggle. */
    append_printf (text, _ ("switches on “%s”"), action->starts);
  if (counter != NULL && counter->recharge != NULL)
    /* Translators: %s is a roll, such as 1d6>=5. */
    append_printf (text, _ ("recharges on %s"), counter->recharge);
  return g_string_free (text, FALSE);
}

static void
append_change (GString *text, const AleaSheet *sheet, AleaScope *scope,
               const AleaDamageChange *change)
{
  const char *type = change->type ? change->type : _ ("all damage");

  if (change->amount != NULL)
    append_printf (text, "%s %d", type, compute (sheet, scope, change->amount, 0));
  else
    append (text, type);
}

/* The changes that have @effect, or NULL if there are none. */
static char *
describe_changes (const AleaSheet *sheet, AleaScope *scope, const GPtrArray *changes,
                  AleaDamageEffect effect)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < changes->len; i++)
    if (((const AleaDamageChange *)changes->pdata[i])->effect == effect)
      append_change (text, sheet, scope, changes->pdata[i]);
  return g_string_free (text, text->len == 0);
}

static const char *
name_effect (AleaDamageEffect effect)
{
  const char *const names[] = { _ ("Resistances"), _ ("Vulnerabilities"), _ ("Immunities") };

  return names[effect];
}

static char *
describe_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle)
{
  g_autofree char *only = toggle->only ? g_strjoinv (", ", toggle->only) : NULL;
  GString *text = g_string_new (NULL);
  GError *error = NULL;

  if (toggle->check != NULL || toggle->damage->len > 0)
    {
      g_autofree char *roll =
          describe_plan (alea_step_new_for_toggle (sheet, scope, toggle, &error), &error);

      append (text, roll);
    }
  if (toggle->advantage != 0)
    append (text, toggle->advantage > 0 ? _ ("Advantage") : _ ("Disadvantage"));
  for (guint i = 0; i < toggle->adds->len; i++)
    {
      const AleaInputFormula *add = toggle->adds->pdata[i];
      const AleaNamedValue *value = alea_find_by_name (sheet->values, add->id);

      append_printf (text, "%s %+d", value && value->title ? value->title : add->id,
                     compute (sheet, scope, add->formula, 0));
    }
  if (toggle->crit_range_change != 0)
    append_printf (text, _ ("critical range %+d"), -toggle->crit_range_change);
  if (toggle->crit_multiplier_change != 0)
    append_printf (text, _ ("critical multiplier %+d"), toggle->crit_multiplier_change);
  if (toggle->defense != NULL)
    append_printf (text, "%s %+d", _ ("Defense"), compute (sheet, scope, toggle->defense, 0));
  for (AleaDamageEffect effect = 0; effect <= ALEA_DAMAGE_IMMUNE; effect++)
    {
      g_autofree char *changes = describe_changes (sheet, scope, toggle->damage_changes, effect);

      if (changes != NULL)
        append_printf (text, "%s: %s", name_effect (effect), changes);
    }
  if (only != NULL)
    g_string_append_printf (text, " (%s)", only);
  return g_string_free (text, FALSE);
}

/* Gives the counter of hit points, which is then listed, or NULL. */
static const AleaCounter *
add_defenses (GPtrArray *lines, const AleaSheet *sheet, AleaScope *scope)
{
  const AleaCounter *pool = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);
  const char *group = _ ("Defenses");

  if (sheet->defense != NULL)
    add_line (lines, group, _ ("Defense"),
              g_strdup_printf ("%d", compute (sheet, scope, sheet->defense, 0)));
  if (pool != NULL)
    add_line (lines, group, pool->name,
              pool->dice
                  ? g_strdup_printf ("%d (%s)", compute (sheet, scope, pool->max, 0), pool->dice)
                  : g_strdup_printf ("%d", compute (sheet, scope, pool->max, 0)));
  for (AleaDamageEffect effect = 0; effect <= ALEA_DAMAGE_IMMUNE; effect++)
    {
      char *changes = describe_changes (sheet, scope, sheet->damage_changes, effect);

      if (changes != NULL)
        add_line (lines, group, name_effect (effect), changes);
    }
  return pool;
}

static void
add_table_rows (GPtrArray *lines, const AleaSheet *sheet, AleaScope *scope, const AleaAction *table)
{
  g_autoptr (AleaTableOdds) odds = alea_table_odds_new (sheet, scope, table, NULL);

  if (odds == NULL || !alea_table_odds_compute (odds, &(AleaOddsOptions){ .is_hasty = TRUE }, NULL))
    return;

  for (guint i = 0; i < odds->rows->len; i++)
    {
      const AleaRowOdds *row = &g_array_index (odds->rows, AleaRowOdds, i);
      g_autofree char *chance = alea_format_chance_finely (row->chance, odds->n_samples);

      add_line (lines, table->name, row->text,
                row->range ? g_strdup_printf ("%s · %s", row->range, chance) : g_strdup (chance));
    }
}

static void
add_number (GPtrArray *lines, const AleaSheet *sheet, AleaScope *scope, const char *group,
            const char *name, const char *formula)
{
  gboolean is_modifier = formula[0] == '+' || formula[0] == '-';
  int number = 0;

  if (alea_sheet_compute (sheet, scope, formula, &number, NULL) && (number != 0 || is_modifier))
    add_line (lines, group, name, g_strdup_printf (is_modifier ? "%+d" : "%d", number));
}

static GPtrArray *
list_lines (const AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  GPtrArray *lines = g_ptr_array_new_with_free_func (line_free);
  const AleaCounter *pool = sheet->is_creature ? add_defenses (lines, sheet, scope) : NULL;

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];
      gboolean is_table = action->table->len > 0;
      const char *group = action->group ? action->group : _ ("Other Buttons");

      add_line (lines, is_table ? action->name : group, is_table ? _ ("Dice") : action->name,
                describe_action (sheet, scope, action));
      if (is_table)
        add_table_rows (lines, sheet, scope, action);
    }
  for (guint i = 0; i < sheet->toggles->len; i++)
    add_line (lines, _ ("Effects"), alea_name_of (sheet->toggles->pdata[i]),
              describe_toggle (sheet, scope, sheet->toggles->pdata[i]));
  if (!sheet->is_creature)
    pool = add_defenses (lines, sheet, scope);
  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];

      if (counter != pool && counter->recharge == NULL)
        add_number (lines, sheet, scope, _ ("Counters"), counter->name, counter->max);
    }
  for (guint i = 0; i < sheet->values->len; i++)
    {
      const AleaNamedValue *value = sheet->values->pdata[i];

      /* Every template starts with the level. */
      if (i == 0 || value->is_shown)
        add_number (lines, sheet, scope, _ ("Values"), value->title ? value->title : value->name,
                    value->formula);
    }
  return lines;
}

/* Rows of a table may share a text, so @counts tells those of one name apart. */
static char *
make_key (const AleaPreviewLine *line, GHashTable *counts)
{
  char *name = g_strconcat (line->group, "\n", line->name, NULL);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name));
  char *key = g_strdup_printf ("%s\n%u", name, count);

  g_hash_table_replace (counts, name, GUINT_TO_POINTER (count + 1));
  return key;
}

static void
add_old_texts (GPtrArray *lines, const GPtrArray *before)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < lines->len; i++)
    g_hash_table_insert (by_key, make_key (lines->pdata[i], counts), lines->pdata[i]);

  g_hash_table_remove_all (counts);
  for (guint i = 0; i < before->len; i++)
    {
      AleaPreviewLine *earlier = before->pdata[i];
      g_autofree char *key = make_key (earlier, counts);
      AleaPreviewLine *line = g_hash_table_lookup (by_key, key);

      if (line == NULL)
        {
          add_line (lines, earlier->group, earlier->name, NULL);
          line = lines->pdata[lines->len - 1];
        }
      line->old_text = g_steal_pointer (&earlier->text);
    }
}

GPtrArray *
alea_import_preview_new (const AleaSheet *sheet, const AleaSheet *old)
{
  g_autoptr (GPtrArray) before = old ? list_lines (old) : NULL;
  GPtrArray *lines = list_lines (sheet);

  if (before != NULL)
    add_old_texts (lines, before);
  return lines;
}
