#include "sheet/counters.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "sheet/references.h"

gboolean
alea_counter_read (const AleaCounter *counter, const AleaSheet *sheet, AleaScope *scope,
                   AleaGauge *gauge, GError **error)
{
  if (!alea_sheet_compute (sheet, scope, counter->max, &gauge->max, error))
    return FALSE;

  gauge->min = MIN (counter->min, gauge->max);
  gauge->left = (int)MAX ((gint64)gauge->max - counter->spent, gauge->min);
  return TRUE;
}

static gboolean
marks_role (const AleaSheet *sheet, AleaCounterRole role)
{
  for (guint i = 0; i < sheet->counters->len; i++)
    if (((const AleaCounter *)sheet->counters->pdata[i])->role == role)
      return TRUE;
  return FALSE;
}

static gboolean
is_named_for (const AleaCounter *counter, const AleaGame *game, AleaCounterRole role)
{
  AleaNames names = role == ALEA_COUNTER_HIT_POINTS  ? game->combat.hit_points
                    : role == ALEA_COUNTER_TEMPORARY ? game->combat.temporary
                                                     : game->combat.hit_dice;

  return alea_names_include (names, counter->name);
}

/* Sheets that were made by hand use the common words, whatever their game calls these. */
static gboolean
has_role (const AleaCounter *counter, const AleaSheet *sheet, AleaCounterRole role)
{
  if (counter->role != ALEA_COUNTER_PLAIN || marks_role (sheet, role))
    return counter->role == role;
  return is_named_for (counter, sheet->game, role) ||
         is_named_for (counter, alea_game_get_plain (), role);
}

AleaCounterRole
alea_counter_get_role (const AleaCounter *counter, const AleaSheet *sheet)
{
  for (AleaCounterRole role = ALEA_COUNTER_HIT_POINTS; role <= ALEA_COUNTER_HIT_DICE; role++)
    if (has_role (counter, sheet, role))
      return role;
  return counter->role;
}

AleaCounter *
alea_sheet_find_counter (const AleaSheet *sheet, AleaCounterRole role)
{
  for (guint i = 0; i < sheet->counters->len; i++)
    if (has_role (sheet->counters->pdata[i], sheet, role))
      return sheet->counters->pdata[i];
  return NULL;
}

GStrv
alea_sheet_list_reroll_payers (const AleaSheet *sheet)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  for (guint i = 0; sheet != NULL && i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];
      AleaGauge gauge;

      if (counter->role == ALEA_COUNTER_REROLLS &&
          alea_counter_read (counter, sheet, scope, &gauge, NULL) && gauge.left > gauge.min)
        g_strv_builder_add (names, counter->name);
    }
  return g_strv_builder_end (names);
}

gboolean
alea_gauge_enter (AleaGauge *gauge, const char *text)
{
  g_autoptr (GString) digits = g_string_new (text);
  gint64 number;

  g_string_replace (digits, "−", "-", 0);
  g_string_replace (digits, " ", "", 0);
  if (!g_ascii_string_to_signed (digits->str, 10, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER,
                                 &number, NULL))
    return FALSE;

  number += g_ascii_isdigit (digits->str[0]) ? 0 : gauge->left;
  gauge->left = (int)CLAMP (number, gauge->min, gauge->max);
  return TRUE;
}

GStrv
alea_sheet_list_active_toggles (const AleaSheet *sheet)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    if (((const AleaOption *)sheet->toggles->pdata[i])->is_on)
      g_strv_builder_add (names, alea_name_of (sheet->toggles->pdata[i]));
  return g_strv_builder_end (names);
}

gboolean
alea_action_only_spends (const AleaAction *action)
{
  return (action->cost.counter != NULL || action->starts != NULL) &&
         !alea_action_has_check (action) &&
         action->damage->len + action->table->len + action->steps->len == 0 &&
         action->save.action == NULL;
}

static void
add_families (GPtrArray *names, const AleaSheet *sheet, const AleaNamedValue *prompt)
{
  /* With braces where the name would run on into what follows it. */
  g_autofree char *bare = alea_spell_reference (prompt->name, '@');
  g_autofree char *braced = g_strdup_printf ("@{%s}", prompt->name);

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const char *name = alea_name_of (sheet->counters->pdata[i]);
      gsize start = strcspn (name, "0123456789");
      const char *rest = name + start + strspn (name + start, "0123456789");
      g_autofree char *family = g_strdup_printf (
          "%.*s%s%s", (int)start, name, *rest == '\0' || *rest == ' ' ? bare : braced, rest);

      if (name[start] != '\0' &&
          !g_ptr_array_find_with_equal_func (names, family, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&family));
    }
}

GStrv
alea_sheet_list_payers (const AleaSheet *sheet)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < sheet->counters->len; i++)
    g_ptr_array_add (names, g_strdup (alea_name_of (sheet->counters->pdata[i])));
  for (guint i = 0; i < sheet->values->len; i++)
    if (((const AleaNamedValue *)sheet->values->pdata[i])->is_prompt)
      add_families (names, sheet, sheet->values->pdata[i]);
  g_ptr_array_add (names, NULL);
  return (GStrv)g_ptr_array_free (names, FALSE);
}

static char *
replace_by_break (const char *name, char sign, gpointer data)
{
  return g_strdup ("\n");
}

/* Whether @name is @family with a number in place of its line break, which is at @gap. */
static gboolean
is_of_family (const char *name, const char *family, gsize gap)
{
  gsize n_digits =
      g_ascii_strncasecmp (name, family, gap) == 0 ? strspn (name + gap, G_CSET_DIGITS) : 0;

  return n_digits > 0 && g_ascii_strcasecmp (name + gap + n_digits, family + gap + 1) == 0;
}

gboolean
alea_sheet_has_payer (const AleaSheet *sheet, const char *counter)
{
  g_autofree char *family =
      counter ? alea_replace_references (counter, replace_by_break, NULL) : NULL;
  const char *gap = family ? strchr (family, '\n') : NULL;

  for (guint i = 0; gap != NULL && i < sheet->counters->len; i++)
    if (is_of_family (alea_name_of (sheet->counters->pdata[i]), family, (gsize)(gap - family)))
      return TRUE;
  return counter != NULL && gap == NULL && alea_find_by_name (sheet->counters, counter) != NULL;
}

void
alea_cost_waive (AleaCost *cost)
{
  g_clear_pointer (&cost->counter, g_free);
  g_clear_pointer (&cost->amount, g_free);
}

gboolean
alea_rule_compute (const char *formula, AleaScope *scope, int *number, GError **error)
{
  return alea_sheet_compute (&(AleaSheet){ .dialect = ALEA_DIALECT_STANDARD }, scope, formula,
                             number, error);
}

void
alea_scope_set_number (AleaScope *scope, const char *name, int number)
{
  g_autofree char *text = g_strdup_printf (number < 0 ? "0%d" : "%d", number);

  alea_scope_set (scope, name, text);
}
