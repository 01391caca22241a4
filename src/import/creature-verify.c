#include <glib/gi18n-lib.h>

#include "engine/rewrite.h"
#include "import/creature-sheet.h"

typedef struct
{
  AleaBuild *build;
  AleaScope *scope;
  AleaDialect dialect;
} Verifying;

static gboolean
can_be_rolled (const Verifying *v, const char *name, const char *formula)
{
  g_autoptr (AleaFormula) filled = NULL;
  g_autoptr (GError) error = NULL;

  if (formula == NULL ||
      (filled = alea_read_filled_formula (formula, v->dialect, v->scope, &error)))
    return TRUE;

  /* Translators: the name of a button, then an error message. */
  alea_reading_warn (v->build->reading, _ ("“%s” cannot be rolled, and was left out. %s"), name,
                     error->message);
  return FALSE;
}

static void
verify_number (const Verifying *v, const char *name, char **formula)
{
  g_autoptr (GError) error = NULL;
  int number;

  if (*formula == NULL || alea_sheet_compute (v->build->sheet, v->scope, *formula, &number, &error))
    return;

  alea_reading_warn (v->build->reading, _ ("“%s” cannot be rolled, and was left out. %s"), name,
                     error->message);
  g_clear_pointer (formula, g_free);
}

static gboolean
is_sound (const Verifying *v, const char *name, const char *check, const GPtrArray *damage)
{
  for (guint i = 0; i < damage->len; i++)
    {
      const AleaDamage *part = damage->pdata[i];

      if (!can_be_rolled (v, name, part->formula) || !can_be_rolled (v, name, part->per_level))
        return FALSE;
    }
  return can_be_rolled (v, name, check);
}

static void
verify_options (const Verifying *v, const char *owner, GPtrArray *options)
{
  for (guint i = options->len; i > 0; i--)
    {
      AleaOption *option = options->pdata[i - 1];
      const char *name =
          owner ? alea_keep (v->build->reading, "%s (%s)", owner, option->name) : option->name;

      verify_number (v, name, &option->defense);
      if (!is_sound (v, name, option->check, option->damage))
        g_ptr_array_remove_index (options, i - 1);
    }
}

static void
verify_save (AleaBuild *build, AleaAction *action)
{
  if (action->save.action == NULL || action->save.dc != NULL)
    return;

  alea_reading_set_subject (build->reading, action->name);
  alea_reading_warn (build->reading, _ ("The file does not give its DC"));
  alea_reading_set_subject (build->reading, NULL);
  if (action->note == NULL)
    action->note = g_strdup (action->save.action);
  g_clear_pointer (&action->save.action, g_free);
}

/* What refers to a part that went must not be left dangling. */
static void
verify_links (const AleaSheet *sheet, AleaAction *action)
{
  for (guint i = action->steps->len; i > 0; i--)
    if (!alea_find_by_name (sheet->actions,
                            ((AleaActionStep *)action->steps->pdata[i - 1])->action))
      g_ptr_array_remove_index (action->steps, i - 1);
  if (action->starts != NULL && alea_find_by_name (sheet->toggles, action->starts) == NULL)
    g_clear_pointer (&action->starts, g_free);
}

void
alea_build_verify (AleaBuild *build)
{
  AleaSheet *sheet = build->sheet;
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  Verifying v = { build, scope, sheet->dialect };

  /* A button or a toggle gives these itself when it is rolled. */
  if (alea_find_by_name (sheet->values, ALEA_SLOT_NAME) == NULL)
    alea_scope_set (scope, ALEA_SLOT_NAME, "9");
  alea_scope_set (scope, ALEA_AMOUNT_NAME, "1");

  for (guint i = sheet->actions->len; i > 0 && build->reading->error == NULL; i--)
    {
      AleaAction *action = sheet->actions->pdata[i - 1];

      v.dialect = alea_sheet_get_dialect_of (sheet, action);
      verify_number (&v, action->name, &action->save.dc);
      verify_save (build, action);
      verify_number (&v, action->name, &action->count);
      if (is_sound (&v, action->name, action->check, action->damage))
        verify_options (&v, action->name, action->variants);
      else
        g_ptr_array_remove_index (sheet->actions, i - 1);
    }
  v.dialect = sheet->dialect;
  verify_options (&v, NULL, sheet->toggles);
  verify_number (&v, _ ("Defense"), &sheet->defense);

  for (guint i = sheet->counters->len; i > 0; i--)
    {
      AleaCounter *counter = sheet->counters->pdata[i - 1];

      if (!can_be_rolled (&v, counter->name, counter->dice))
        g_clear_pointer (&counter->dice, g_free);
      verify_number (&v, counter->name, &counter->max);
      if (counter->max == NULL)
        counter->max = g_strdup ("0");
    }
  for (guint i = sheet->actions->len; i > 0; i--)
    {
      verify_links (sheet, sheet->actions->pdata[i - 1]);
      if (!alea_action_does_anything (sheet->actions->pdata[i - 1]))
        g_ptr_array_remove_index (sheet->actions, i - 1);
    }
}
