#include "sheet/effect-search.h"

#include "sheet/toggles.h"
#include "json/fold.h"
#include "json/reader.h"

/* A game's effect is known by its name in any language: a table may play from a book in another.
 * @catalog is the game's effects as written. */
static gboolean
has_other_name (JsonNode *catalog, const AleaOption *toggle, const char *folded)
{
  JsonNode *effect = catalog && toggle->effect
                         ? json_object_get_member (json_node_get_object (catalog), toggle->effect)
                         : NULL;
  JsonNode *label = effect && JSON_NODE_HOLDS_OBJECT (effect)
                        ? json_object_get_member (json_node_get_object (effect), "name")
                        : NULL;
  g_autoptr (GList) names = label && JSON_NODE_HOLDS_OBJECT (label)
                                ? json_object_get_values (json_node_get_object (label))
                                : NULL;

  for (const GList *link = names; link != NULL; link = link->next)
    {
      const char *text =
          JSON_NODE_HOLDS_VALUE (link->data) ? json_node_get_string (link->data) : NULL;
      g_autofree char *name = text ? alea_fold_text (text) : NULL;

      if (name != NULL && strstr (name, folded) != NULL)
        return TRUE;
    }
  return FALSE;
}

static GPtrArray *
search (const AleaSheet *sheet, const GPtrArray *effects, const char *folded, gboolean needs_amount)
{
  const char *written = folded[0] ? sheet->game->effects : NULL;
  g_autoptr (JsonNode) catalog = written ? alea_json_parse (written, strlen (written), NULL) : NULL;
  GPtrArray *found = g_ptr_array_new ();
  GPtrArray *rest = g_ptr_array_new ();
  GPtrArray *foreign = g_ptr_array_new ();
  guint n_own = sheet->toggles->len;

  for (guint i = 0; i < n_own + effects->len; i++)
    {
      AleaOption *toggle = i < n_own ? sheet->toggles->pdata[i] : effects->pdata[i - n_own];
      g_autofree char *name = alea_fold_text (toggle->name);
      const char *place = strstr (name, folded);

      if ((place != NULL || has_other_name (catalog, toggle, folded)) &&
          (i < n_own || alea_sheet_find_effect (sheet, toggle) == NULL) &&
          (!needs_amount || toggle->amount.max != NULL))
        g_ptr_array_add (place == name ? found : place ? rest : foreign, toggle);
    }
  g_ptr_array_extend_and_steal (found, rest);
  g_ptr_array_extend_and_steal (found, foreign);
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
