#include "play/saves.h"

#include <string.h>

#include "play/words.h"
#include "json/fold.h"
#include "json/reader.h"

#define LEAST_LETTERS 3

/* The first word that does not only say "saving throw"; NULL if there is none. */
static char *
dup_ability (const char *name)
{
  g_auto (GStrv) tokens = alea_split_words (name);

  for (GStrv token = tokens; *token != NULL; token++)
    if (!alea_word_is (
            *token,
            "save saves saving throw basic vs against salv salvaguarda teste resistencia de contra"))
      {
        g_autofree char *folded = alea_fold_text (*token);
        const char *start = folded + (folded[0] == '(');

        return g_strndup (start, strcspn (start, ".,:)"));
      }
  return NULL;
}

static gboolean
is_about (const char *name, const char *ability)
{
  g_autofree char *own = name ? dup_ability (name) : NULL;
  gsize shared = own ? MIN (strlen (own), strlen (ability)) : 0;

  return shared >= LEAST_LETTERS && strncmp (own, ability, shared) == 0;
}

static const AleaAction *
find_by_ability (const AleaSheet *sheet, const char *name)
{
  g_autofree char *ability = name ? dup_ability (name) : NULL;

  for (guint i = 0; ability != NULL && i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];

      if (action->kind == ALEA_KIND_SAVE && alea_action_has_check (action) &&
          is_about (action->name, ability))
        return action;
    }
  return NULL;
}

/* @button is one of a starter sheet, whose name may be given in several languages. */
static const AleaAction *
find_by_translation (const AleaSheet *sheet, JsonNode *button, const char *ability)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (button) ? json_node_get_object (button) : NULL;
  JsonNode *name = object ? json_object_get_member (object, "name") : NULL;
  g_autoptr (GList) labels = NULL;
  const AleaAction *found = NULL;
  gboolean is_meant = FALSE;

  if (name == NULL || !JSON_NODE_HOLDS_OBJECT (name) ||
      g_strcmp0 (alea_json_get_string (json_object_get_member (object, "kind")),
                 alea_kind_names[ALEA_KIND_SAVE]) != 0)
    return NULL;

  labels = json_object_get_values (json_node_get_object (name));
  for (const GList *label = labels; label != NULL; label = label->next)
    is_meant |= is_about (alea_json_get_string (label->data), ability);
  for (const GList *label = labels; is_meant && found == NULL && label != NULL; label = label->next)
    found = find_by_ability (sheet, alea_json_get_string (label->data));
  return found;
}

static const AleaAction *
find_in_other_language (const AleaSheet *sheet, const char *name)
{
  const char *starter = sheet->game->sheet;
  g_autoptr (JsonNode) root = starter ? alea_json_parse (starter, strlen (starter), NULL) : NULL;
  g_autofree char *ability = dup_ability (name);
  const AleaAction *found = NULL;
  AleaFields fields;
  JsonArray *buttons;

  if (root == NULL || ability == NULL)
    return NULL;

  fields = alea_fields_from_node (root, NULL);
  buttons = alea_fields_get_array (&fields, "actions");
  for (guint i = 0; buttons != NULL && found == NULL && i < json_array_get_length (buttons); i++)
    found = find_by_translation (sheet, json_array_get_element (buttons, i), ability);
  return found;
}

const AleaAction *
alea_sheet_find_save (const AleaSheet *sheet, const char *name)
{
  const AleaAction *named = alea_find_by_name (sheet->actions, name);
  const AleaAction *save;

  if (named != NULL && !alea_action_has_check (named))
    named = NULL;
  if (named != NULL && named->kind == ALEA_KIND_SAVE)
    return named;

  /* "Dexterity" means the save, though the sheet has a check of that name too. */
  if ((save = find_by_ability (sheet, name)) == NULL)
    save = find_in_other_language (sheet, name);
  return save ? save : named;
}
