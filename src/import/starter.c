#include "import/starter.h"

#include <string.h>

#include "import/reading.h"
#include "sheet/templates.h"

#define SAVE_KEY_LENGTH 3

struct AleaStarter
{
  AleaSheet *sheet;
  GHashTable *checks;
  GHashTable *saves;
};

static void
index_check (AleaStarter *starter, const char *key, AleaAction *action, gboolean is_value)
{
  g_hash_table_insert (starter->checks, g_strdup (key), action);
  if (action->kind == ALEA_KIND_SAVE && is_value)
    g_hash_table_insert (starter->saves, g_strndup (key, SAVE_KEY_LENGTH), action);
}

static AleaStarter *
starter_new (const char *game)
{
  AleaStarter *starter = g_new (AleaStarter, 1);
  AleaSheet *sheet = alea_template_new_sheet (alea_game_find_bundled (game), "");
  AleaReading reading;

  *starter = (AleaStarter){ sheet, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  alea_reading_init (&reading);
  for (guint i = 0; i < sheet->actions->len; i++)
    index_check (starter, alea_squash (&reading, alea_name_of (sheet->actions->pdata[i])),
                 sheet->actions->pdata[i], FALSE);

  /* A rank of training has the same name in every language. */
  for (guint i = 0; i < sheet->values->len; i++)
    {
      const AleaNamedValue *value = sheet->values->pdata[i];
      const char *reference = alea_keep (&reading, "@%s", value->name);

      for (guint j = 0; j < sheet->actions->len && value->levels != NULL; j++)
        {
          AleaAction *action = sheet->actions->pdata[j];

          if (action->check == NULL || alea_find_reference (action->check, reference) == NULL)
            continue;
          index_check (starter, alea_squash (&reading, value->name), action, TRUE);
          break;
        }
    }
  alea_reading_clear (&reading);
  return starter;
}

const AleaStarter *
alea_starter_get (const char *game)
{
  static GMutex mutex;
  static GHashTable *starters;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (starters == NULL)
    starters = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (starters, game))
    g_hash_table_insert (starters, g_strdup (game), starter_new (game));
  return g_hash_table_lookup (starters, game);
}

const AleaSheet *
alea_starter_get_sheet (const AleaStarter *starter)
{
  return starter->sheet;
}

const AleaAction *
alea_starter_find_check (const AleaStarter *starter, const char *key)
{
  return g_hash_table_lookup (starter->checks, key);
}

const AleaAction *
alea_starter_find_save (const AleaStarter *starter, const char *key)
{
  const AleaAction *whole = alea_starter_find_check (starter, key);
  char start[SAVE_KEY_LENGTH + 1];

  g_strlcpy (start, key, sizeof start);
  return whole != NULL && whole->kind == ALEA_KIND_SAVE
             ? whole
             : g_hash_table_lookup (starter->saves, start);
}

const AleaNamedValue *
alea_starter_get_ability (const AleaStarter *starter, guint ability)
{
  static const char *const names[] = { "str for", "dex des", "con", "int", "wis sab", "cha car" };

  for (guint i = 0; i < starter->sheet->values->len; i++)
    if (alea_is_among (alea_name_of (starter->sheet->values->pdata[i]), names[ability]))
      return starter->sheet->values->pdata[i];
  return NULL;
}

AleaCounter *
alea_find_pool (const AleaSheet *sheet, const char *name)
{
  for (guint i = 0; i < sheet->counters->len; i++)
    {
      AleaCounter *counter = sheet->counters->pdata[i];

      if (counter->max[0] == '@' && g_str_equal (counter->max + 1, name))
        return counter;
    }
  return NULL;
}
