#include "sheet/references.h"

#include <string.h>

#include "engine/notation/scope.h"
#include "json/text.h"

static const char *
skip_bare_name (const char *text)
{
  while (*text == '_' || g_unichar_isalnum (g_utf8_get_char (text)) ||
         g_unichar_ismark (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return text;
}

char *
alea_replace_references (const char *text, AleaReferenceFunc replace, gpointer data)
{
  GString *out = g_string_new (NULL);

  for (const char *sign; (sign = strpbrk (text, "@$")) != NULL;)
    {
      gboolean has_braces = sign[1] == '{';
      const char *start = sign + 1 + has_braces;
      const char *end = has_braces     ? start + strcspn (start, "}")
                        : *sign == '@' ? skip_bare_name (start)
                                       : start;
      const char *after = end + (has_braces && *end == '}');
      g_autofree char *name = g_strndup (start, (gsize)(end - start));
      g_autofree char *replacement = end > start ? replace (name, *sign, data) : NULL;

      g_string_append_len (out, text, (replacement ? sign : after) - text);
      g_string_append (out, replacement ? replacement : "");
      text = after;
    }
  return g_string_free (g_string_append (out, text), FALSE);
}

char *
alea_spell_reference (const char *name, char sign)
{
  return sign == '@' && *skip_bare_name (name) == '\0' ? g_strconcat ("@", name, NULL)
                                                       : g_strdup_printf ("%c{%s}", sign, name);
}

/* Walking */

static void
visit_damage (const GPtrArray *damage, AleaTextFunc visit, gpointer data)
{
  for (guint i = 0; i < damage->len; i++)
    {
      visit (&((AleaDamage *)damage->pdata[i])->formula, data);
      visit (&((AleaDamage *)damage->pdata[i])->crit_formula, data);
      visit (&((AleaDamage *)damage->pdata[i])->per_level, data);
    }
}

static void
visit_inputs (const GPtrArray *inputs, AleaTextFunc visit, gpointer data)
{
  for (guint i = 0; i < inputs->len; i++)
    visit (&((AleaInputFormula *)inputs->pdata[i])->formula, data);
}

static void
visit_damage_changes (const GPtrArray *changes, AleaTextFunc visit, gpointer data)
{
  for (guint i = 0; i < changes->len; i++)
    visit (&((AleaDamageChange *)changes->pdata[i])->amount, data);
}

void
alea_option_visit_formulas (AleaOption *option, AleaTextFunc visit, gpointer data)
{
  visit (&option->check, data);
  visit (&option->cost.amount, data);
  visit_damage (option->damage, visit, data);
  visit_inputs (option->inputs, visit, data);
  visit_inputs (option->adds, visit, data);
  visit (&option->amount.min, data);
  visit (&option->amount.max, data);
  visit (&option->defense, data);
  visit_damage_changes (option->damage_changes, visit, data);
}

static void
visit_options (const GPtrArray *options, AleaTextFunc visit, gpointer data)
{
  for (guint i = 0; i < options->len; i++)
    {
      alea_option_visit_formulas (options->pdata[i], visit, data);
      visit (&((AleaOption *)options->pdata[i])->cost.counter, data);
    }
}

void
alea_action_visit_texts (AleaAction *action, AleaTextFunc visit, gpointer data)
{
  char **texts[] = { &action->check,   &action->cost.counter, &action->cost.amount,
                     &action->target,  &action->count,        &action->count_per_level,
                     &action->save.dc, &action->note };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    visit (texts[i], data);
  visit_damage (action->damage, visit, data);
  visit_inputs (action->inputs, visit, data);
  visit_options (action->variants, visit, data);
  for (guint i = 0; i < action->steps->len; i++)
    visit (&((AleaActionStep *)action->steps->pdata[i])->count, data);
  for (guint i = 0; i < action->table->len; i++)
    visit (&((AleaTableRow *)action->table->pdata[i])->text, data);
}

void
alea_sheet_visit_other_texts (const AleaSheet *sheet, AleaTextFunc visit, gpointer data)
{
  for (guint i = 0; i < sheet->values->len; i++)
    visit (&((AleaNamedValue *)sheet->values->pdata[i])->formula, data);
  for (guint i = 0; i < sheet->counters->len; i++)
    {
      visit (&((AleaCounter *)sheet->counters->pdata[i])->max, data);
      visit (&((AleaCounter *)sheet->counters->pdata[i])->dice, data);
      visit (&((AleaCounter *)sheet->counters->pdata[i])->recharge, data);
    }
  visit_options (sheet->toggles, visit, data);
  visit ((char **)&sheet->defense, data);
  visit_damage_changes (sheet->damage_changes, visit, data);
}

/* Renaming */

typedef struct
{
  char *folded;
  const char *name;
} Renaming;

static gboolean
is_renamed (const Renaming *renaming, const char *name)
{
  g_autofree char *folded = alea_name_fold (name);

  return g_str_equal (folded, renaming->folded);
}

static char *
respell (const char *name, char sign, gpointer renaming)
{
  return is_renamed (renaming, name) ? alea_spell_reference (((Renaming *)renaming)->name, sign)
                                     : NULL;
}

static void
rename_in (char **text, gpointer renaming)
{
  g_autofree char *old = *text;

  *text = old ? alea_replace_references (old, respell, renaming) : NULL;
}

static void
rename_cost (AleaCost *cost, gpointer renaming)
{
  if (cost->counter == NULL || !is_renamed (renaming, cost->counter))
    return;
  g_free (cost->counter);
  cost->counter = g_strdup (((const Renaming *)renaming)->name);
}

void
alea_sheet_visit_costs (AleaSheet *sheet, AleaCostFunc visit, gpointer data)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    visit (&((AleaOption *)sheet->toggles->pdata[i])->cost, data);
  for (guint i = 0; i < sheet->actions->len; i++)
    {
      AleaAction *action = sheet->actions->pdata[i];

      visit (&action->cost, data);
      for (guint v = 0; v < action->variants->len; v++)
        visit (&((AleaOption *)action->variants->pdata[v])->cost, data);
    }
}

void
alea_sheet_rename_references (AleaSheet *sheet, const char *old_name, const char *new_name)
{
  g_autofree char *folded = alea_name_fold (old_name);
  Renaming renaming = { folded, new_name };

  alea_sheet_visit_other_texts (sheet, rename_in, &renaming);
  for (guint i = 0; i < sheet->actions->len; i++)
    alea_action_visit_texts (sheet->actions->pdata[i], rename_in, &renaming);
  alea_sheet_visit_costs (sheet, rename_cost, &renaming);
}

/* Of a list whose items start with a name. */
static void
follow_in_list (GPtrArray *items, const char *old_name, const char *new_name)
{
  for (guint i = items->len; i > 0; i--)
    if (alea_names_match (alea_name_of (items->pdata[i - 1]), old_name) && new_name != NULL)
      alea_replace_text (items->pdata[i - 1], new_name);
    else if (alea_names_match (alea_name_of (items->pdata[i - 1]), old_name))
      g_ptr_array_remove_index (items, i - 1);
}

/* A name that is also a group's stays, for that group. */
static void
follow_in_only (AleaOption *toggle, const char *old_name, const char *new_name, gboolean is_group)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) old = toggle->only;

  for (GStrv name = old; *name != NULL; name++)
    {
      if (is_group || !alea_names_match (*name, old_name))
        g_strv_builder_add (names, *name);
      if (new_name != NULL && alea_names_match (*name, old_name) &&
          (!is_group || g_strv_length (old) < ALEA_MAX_LIST_LENGTH))
        g_strv_builder_add (names, new_name);
    }
  toggle->only = g_strv_builder_end (names);
  if (toggle->only[0] != NULL)
    return;
  g_clear_pointer (&toggle->only, g_strfreev);
  toggle->applies_to = 0;
}

void
alea_sheet_follow_action (AleaSheet *sheet, const char *old_name, const char *new_name)
{
  /* A save is rolled on the target's sheet, where it stays, and one of the game's keeps its name.
   */
  gboolean is_own_save =
      new_name != NULL && alea_find_save (&sheet->game->combat, old_name) == NULL;
  gboolean is_group = FALSE;

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      AleaAction *action = sheet->actions->pdata[i];

      is_group |= alea_names_match (action->group, old_name);
      follow_in_list (action->steps, old_name, new_name);
      if (is_own_save && alea_names_match (action->save.action, old_name))
        alea_replace_text (&action->save.action, new_name);
    }
  for (guint i = 0; i < sheet->toggles->len; i++)
    if (((AleaOption *)sheet->toggles->pdata[i])->only != NULL)
      follow_in_only (sheet->toggles->pdata[i], old_name, new_name, is_group);
}

void
alea_sheet_follow_toggle (AleaSheet *sheet, const char *old_name, const char *new_name)
{
  for (guint i = 0; i < sheet->actions->len; i++)
    if (alea_names_match (((AleaAction *)sheet->actions->pdata[i])->starts, old_name))
      alea_replace_text (&((AleaAction *)sheet->actions->pdata[i])->starts, new_name);
}

void
alea_sheet_follow_value (AleaSheet *sheet, const char *old_name, const char *new_name)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    follow_in_list (((AleaOption *)sheet->toggles->pdata[i])->adds, old_name, new_name);
}

/* Completing */

/* What has been typed of the name, if @typed ends in a reference that is still open. */
static const char *
find_open_reference (const char *typed, const char **sign)
{
  *sign = NULL;
  for (const char *next = typed; (next = strpbrk (next, "@$")) != NULL; next++)
    *sign = next;

  if (*sign != NULL && (*sign)[1] == '{')
    return strchr (*sign, '}') ? NULL : *sign + 2;
  return *sign != NULL && **sign == '@' && *skip_bare_name (*sign + 1) == '\0' ? *sign + 1 : NULL;
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int)strlen (*(const char *const *)a) - (int)strlen (*(const char *const *)b);
}

static gboolean
starts_with (const char *text, const char *folded_start)
{
  g_autofree char *folded = text ? alea_name_fold (text) : NULL;

  return folded != NULL && g_str_has_prefix (folded, folded_start);
}

GStrv
alea_sheet_complete_reference (const AleaSheet *sheet, const char *typed, guint most, int *start)
{
  const char *sign;
  const char *begun = find_open_reference (typed, &sign);
  g_autofree char *folded = begun ? alea_name_fold (begun) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GStrvBuilder) references = g_strv_builder_new ();

  for (guint i = 0; begun != NULL && i < sheet->values->len; i++)
    {
      const AleaNamedValue *value = sheet->values->pdata[i];

      if (starts_with (value->name, folded) || starts_with (value->title, folded))
        g_ptr_array_add (names, value->name);
    }
  for (guint i = 0; begun != NULL && i < sheet->counters->len; i++)
    if (starts_with (alea_name_of (sheet->counters->pdata[i]), folded))
      g_ptr_array_add (names, (gpointer)alea_name_of (sheet->counters->pdata[i]));

  g_ptr_array_sort (names, compare_lengths);
  for (guint i = 0; begun != NULL && i < MIN (names->len, most); i++)
    {
      g_autofree char *reference = alea_spell_reference (names->pdata[i], *sign);

      /* A name that is whole already is most likely what was meant. */
      if (i == 0 && g_str_equal (reference, sign))
        break;
      g_strv_builder_add (references, reference);
    }

  *start = begun ? (int)g_utf8_pointer_to_offset (typed, sign) : 0;
  return g_strv_builder_end (references);
}

GStrv
alea_action_list_rolled_formulas (const AleaAction *action)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  if (action->check != NULL)
    g_strv_builder_add (texts, action->check);
  for (guint i = 0; i < action->damage->len; i++)
    if (((const AleaDamage *)action->damage->pdata[i])->formula != NULL)
      g_strv_builder_add (texts, ((const AleaDamage *)action->damage->pdata[i])->formula);
  return g_strv_builder_end (texts);
}
