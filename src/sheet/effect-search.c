#include "sheet/effect-search.h"

#include "sheet/toggles.h"
#include "json/fold.h"

static GPtrArray *
search (const AleaSheet *sheet, const GPtrArray *effects, const char *folded, gboolean needs_amount)
{
  GPtrArray *found = g_ptr_array_new ();
  GPtrArray *rest = g_ptr_array_new ();
  guint n_own = sheet->toggles->len;

  for (guint i = 0; i < n_own + effects->len; i++)
    {
      AleaOption *toggle = i < n_own ? sheet->toggles->pdata[i] : effects->pdata[i - n_own];
      g_autofree char *name = alea_fold_text (toggle->name);
      const char *place = strstr (name, folded);

      if (place != NULL && (i < n_own || alea_sheet_find_effect (sheet, toggle) == NULL) &&
          (!needs_amount || toggle->amount.max != NULL))
        g_ptr_array_add (place == name ? found : rest, toggle);
    }
  g_ptr_array_extend_and_steal (found, rest);
  return found;
}

GPtrArray *
alea_sheet_search_effects (const AleaSheet *sheet, const GPtrArray *effects, const char *text,
                           int *amount)
{
  g_autofree char *folded = g_strstrip (alea_fold_text (text));
  GPtrArray *found = search (sheet, effects, folded, FALSE);
  char *blank = strrchr (folded, ' ');
  gint64 number;

  *amount = 0;
  if (found->len > 0 || blank == NULL ||
      !g_ascii_string_to_signed (blank + 1, 10, 1, ALEA_MAX_SHEET_NUMBER, &number, NULL))
    return found;

  *amount = (int)number;
  *blank = '\0';
  g_ptr_array_unref (found);
  return search (sheet, effects, g_strchomp (folded), TRUE);
}
