#include "sheet/references.h"

#include <string.h>

#include "engine/notation/scope.h"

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
rename_in (char **text, Renaming *renaming)
{
  g_autofree char *old = *text;

  *text = old ? alea_replace_references (old, respell, renaming) : NULL;
}

static void
rename_in_button (char **check, const GPtrArray *damage, AleaCost *cost, Renaming *renaming)
{
  rename_in (check, renaming);
  rename_in (&cost->amount, renaming);
  if (cost->counter != NULL && is_renamed (renaming, cost->counter))
    {
      g_free (cost->counter);
      cost->counter = g_strdup (renaming->name);
    }
  else
    rename_in (&cost->counter, renaming);

  for (guint i = 0; i < damage->len; i++)
    {
      rename_in (&((AleaDamage *)damage->pdata[i])->formula, renaming);
      rename_in (&((AleaDamage *)damage->pdata[i])->crit_formula, renaming);
    }
}

static void
rename_in_option (gpointer data, gpointer renaming)
{
  AleaOption *option = data;

  rename_in_button (&option->check, option->damage, &option->cost, renaming);
}

void
alea_sheet_rename_references (AleaSheet *sheet, const char *old_name, const char *new_name)
{
  g_autofree char *folded = alea_name_fold (old_name);
  Renaming renaming = { folded, new_name };

  for (guint i = 0; i < sheet->values->len; i++)
    rename_in (&((AleaNamedValue *)sheet->values->pdata[i])->formula, &renaming);
  for (guint i = 0; i < sheet->counters->len; i++)
    rename_in (&((AleaCounter *)sheet->counters->pdata[i])->max, &renaming);
  g_ptr_array_foreach (sheet->toggles, rename_in_option, &renaming);

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      AleaAction *action = sheet->actions->pdata[i];

      rename_in_button (&action->check, action->damage, &action->cost, &renaming);
      rename_in (&action->target, &renaming);
      g_ptr_array_foreach (action->variants, rename_in_option, &renaming);
      for (guint r = 0; r < action->table->len; r++)
        rename_in (&((AleaTableRow *)action->table->pdata[r])->text, &renaming);
    }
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
  for (guint i = 0; i < MIN (names->len, most); i++)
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
