#include "play/saves.h"

#include <string.h>

#include "play/words.h"
#include "json/fold.h"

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

static const AleaAction *
find_by_other_names (const AleaSheet *sheet, const char *name)
{
  g_autofree char *ability = dup_ability (name);
  AleaNames names = alea_find_save (&sheet->game->combat, name);
  const AleaAction *found = NULL;

  if (names == NULL && ability != NULL)
    names = alea_find_save (&sheet->game->combat, ability);
  for (; names != NULL && *names != NULL && found == NULL; names++)
    found = find_by_ability (sheet, *names);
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
    save = find_by_other_names (sheet, name);
  return save ? save : named;
}

gboolean
alea_sheet_saves_by_hand (const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->actions->len; i++)
    if (((const AleaAction *)sheet->actions->pdata[i])->kind == ALEA_KIND_SAVE)
      return FALSE;
  return !sheet->is_creature;
}
