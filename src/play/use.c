#include "play/use.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "engine/rewrite.h"
#include "play/request.h"
#include "sheet/active.h"
#include "sheet/references.h"

gboolean
alea_toggle_reaches (const AleaOption *toggle, const AleaAction *action, const GPtrArray *within)
{
  AleaOption loose = *toggle;

  /* A condition that is for no kind of roll still changes values for them all. */
  if (toggle->applies_to == 0 && toggle->adds->len > 0)
    loose.applies_to = ALEA_ALL_KINDS;
  for (guint i = 0; within != NULL && i < within->len; i++)
    if (alea_option_names (toggle, within->pdata[i]))
      loose.only = NULL;
  return alea_option_applies_to (&loose, action);
}

gboolean
alea_toggle_adds_damage_to (const AleaOption *toggle, const AleaAction *action)
{
  gboolean deals_none =
      action->heals != ALEA_HEALS_NOTHING ||
      (action->save.action != NULL && action->damage->len == 0 && !alea_action_has_check (action));

  return toggle->damage->len > 0 && (!deals_none || toggle->only != NULL || toggle->group != NULL);
}

gboolean
alea_toggle_waits_for_hit (const AleaOption *toggle)
{
  return toggle->once && toggle->damage->len > 0 && toggle->check == NULL &&
         toggle->inputs->len == 0 && toggle->adds->len == 0 && toggle->advantage == 0 &&
         toggle->advantage_dice == 0 && toggle->crit_range_change == 0 &&
         toggle->crit_multiplier_change == 0 && toggle->reroll_damage == 0;
}

static gboolean
choose_toggles (AleaUse *use, const GPtrArray *within, const AleaChoices *choices, GError **error)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  for (GStrv name = choices->toggles; name != NULL && *name != NULL; name++)
    {
      AleaOption *toggle = alea_find_by_name (use->sheet->toggles, *name);

      if (toggle == NULL)
        return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                          _ ("“%s” has no effect named “%s”"), use->sheet->name, *name);
      g_ptr_array_add (chosen, toggle);
    }

  for (guint i = 0; chosen->len > 0 && i < use->sheet->toggles->len; i++)
    {
      const AleaOption *toggle = use->sheet->toggles->pdata[i];
      AleaActive active;

      if (!g_ptr_array_find (chosen, toggle, NULL) ||
          !alea_toggle_reaches (toggle, use->action, within))
        continue;
      if (!alea_active_init (&active, toggle, use->sheet, use->scope, choices->amounts, error))
        return FALSE;
      g_array_append_val (use->actives, active);
    }
  return TRUE;
}

gboolean
alea_use_init (AleaUse *use, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               const GPtrArray *within, const AleaChoices *choices, GError **error)
{
  gboolean changes_values = action->level > 0;

  *use = (AleaUse){ sheet, action, scope, g_array_new (FALSE, FALSE, sizeof (AleaActive)) };
  if (!choose_toggles (use, within, choices, error) ||
      !alea_action_read_slot (action, sheet, scope, &use->slot, error))
    return FALSE;

  for (guint i = 0; i < use->actives->len; i++)
    changes_values |= g_array_index (use->actives, AleaActive, i).toggle->adds->len > 0;
  if (!changes_values)
    return TRUE;

  use->scope = use->own_scope = alea_sheet_new_scope_with (sheet, scope, use->actives, error);
  if (use->scope != NULL)
    alea_scope_set_slot (use->scope, use->slot);
  return use->scope != NULL;
}

void
alea_use_clear (AleaUse *use)
{
  g_clear_pointer (&use->actives, g_array_unref);
  g_clear_pointer (&use->own_scope, alea_scope_free);
}

static gboolean
check_count (const AleaUse *use, gint64 number, guint *count, GError **error)
{
  *count = (guint)CLAMP (number, 0, ALEA_MAX_ROLLS);
  return *count == number ||
         alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("A count in “%s” must be from 0 to %d"), use->action->name, ALEA_MAX_ROLLS);
}

gboolean
alea_use_count (const AleaUse *use, const char *formula, guint *count, GError **error)
{
  int number = 1;

  return (formula == NULL ||
          alea_sheet_compute (use->sheet, use->scope, formula, &number, error)) &&
         check_count (use, number, count, error);
}

gboolean
alea_use_count_rolls (const AleaUse *use, guint *count, GError **error)
{
  const AleaAction *action = use->action;
  guint more = 0;

  return alea_use_count (use, action->count, count, error) &&
         (action->count_per_level == NULL ||
          alea_use_count (use, action->count_per_level, &more, error)) &&
         check_count (use, *count + (gint64)more * (use->slot - action->level), count, error);
}

/* The values that some texts name, and those that these name in turn. */
typedef struct
{
  const AleaSheet *sheet;
  GPtrArray *values;
} Needs;

static char *
need_value (const char *name, char sign, gpointer data)
{
  Needs *needs = data;
  AleaNamedValue *value = alea_find_by_name (needs->sheet->values, name);

  if (value != NULL && !g_ptr_array_find (needs->values, value, NULL))
    g_ptr_array_add (needs->values, value);
  return NULL;
}

static void
need_text (char **text, gpointer needs)
{
  if (*text != NULL)
    g_free (alea_replace_references (*text, need_value, needs));
}

gboolean
alea_use_feels_additions (const AleaUse *use, const AleaOption *toggle)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  Needs needs = { use->sheet, values };

  if (toggle->adds->len == 0)
    return FALSE;

  alea_action_visit_texts ((AleaAction *)use->action, need_text, &needs);
  for (guint i = 0; i < use->actives->len; i++)
    {
      AleaOption *other = (AleaOption *)g_array_index (use->actives, AleaActive, i).toggle;

      if (other->check != NULL || other->damage->len > 0 || other->inputs->len > 0)
        alea_option_visit_formulas (other, need_text, &needs);
    }

  for (guint i = 0; i < values->len; i++)
    {
      AleaNamedValue *value = values->pdata[i];

      if (alea_find_by_name (toggle->adds, value->name) != NULL)
        return TRUE;
      need_text (&value->formula, &needs);
    }
  return FALSE;
}

/* What is no value stays as it was written. */
static char *
write_value (const char *name, char sign, gpointer scope)
{
  AleaFormula *formula = alea_scope_look_up (scope, name, NULL);
  g_autoptr (AleaFormula) simple = formula ? alea_formula_simplify (formula, NULL) : NULL;

  return simple ? g_strdup (simple->text) : NULL;
}

char *
alea_use_dup_note (const AleaUse *use)
{
  const AleaAction *action = use->action;
  g_autofree char *note =
      action->note ? alea_replace_references (action->note, write_value, use->scope) : NULL;
  gboolean is_spell = action->save.action != NULL || action->level > 0 ||
                      action->heals != ALEA_HEALS_NOTHING || action->starts != NULL;

  return note != NULL && (is_spell || strcmp (note, action->note) != 0) ? g_steal_pointer (&note)
                                                                        : NULL;
}
