#include "games/registry.h"

#include <string.h>

#include "games/bundled.h"
#include "games/game-file.h"
#include "games/memory.h"
#include "json/reader.h"

#define PLAIN_ID "none"

/* Sheets, plans and records on any thread point to games without counting, so `kept` has them all.
 */
static struct
{
  GPtrArray *users;
  GPtrArray *bundled;
  GPtrArray *stand_ins;
  GSList *kept;
} games;

G_LOCK_DEFINE_STATIC (games);

static const AleaGame *
find_in (const GPtrArray *list, const char *id)
{
  for (guint i = 0; list != NULL && i < list->len; i++)
    if (g_ascii_strcasecmp (((const AleaGame *)list->pdata[i])->name, id) == 0)
      return list->pdata[i];
  return NULL;
}

static const AleaGame *
add_to (GPtrArray **list, AleaGame *game)
{
  if (*list == NULL)
    *list = g_ptr_array_new ();
  g_ptr_array_add (*list, game);
  games.kept = g_slist_prepend (games.kept, game);
  return game;
}

static AleaGame *
read_bundled (const AleaBundledGame *bundled)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = alea_json_parse (bundled->text, strlen (bundled->text), &error);
  AleaGame *game = root ? alea_game_from_json (root, NULL, &error) : NULL;

  if (game == NULL)
    g_error ("The bundled game %s does not load. %s", bundled->id, error->message);
  game->sheet = bundled->sheet;
  game->creature = bundled->creature;
  game->effects = bundled->effects;
  game->builders = bundled->builders;
  return game;
}

static const AleaGame *
find_bundled (const char *id)
{
  const AleaGame *game = find_in (games.bundled, id);

  for (const AleaBundledGame *bundled = alea_bundled_games; game == NULL && bundled->id != NULL;
       bundled++)
    if (g_ascii_strcasecmp (bundled->id, id) == 0)
      game = add_to (&games.bundled, read_bundled (bundled));
  return game;
}

const AleaGame *
alea_game_find (const char *id)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));
  const AleaGame *own = g_ascii_strcasecmp (id, PLAIN_ID) != 0 ? find_in (games.users, id) : NULL;

  return own ? own : find_bundled (id);
}

const AleaGame *
alea_game_find_bundled (const char *id)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));

  return find_bundled (id);
}

const AleaGame *
alea_game_get_plain (void)
{
  static const AleaGame *plain;

  if (g_once_init_enter (&plain))
    g_once_init_leave (&plain, alea_game_find (PLAIN_ID));
  return plain;
}

const AleaGame *
alea_game_find_or_outline (const char *id, const char *outline)
{
  const AleaGame *found = alea_game_find (id);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));

  for (guint i = 0; found == NULL && games.stand_ins != NULL && i < games.stand_ins->len; i++)
    {
      const AleaGame *stand_in = games.stand_ins->pdata[i];

      if (g_ascii_strcasecmp (stand_in->name, id) == 0 &&
          g_strcmp0 (stand_in->outline, outline) == 0)
        found = stand_in;
    }
  return found ? found : add_to (&games.stand_ins, alea_game_new_stand_in (id, outline));
}

const AleaGame *
alea_game_find_or_stand_in (const char *id)
{
  return alea_game_find_or_outline (id, NULL);
}

const AleaGame *
alea_game_get_present (const AleaGame *game)
{
  return alea_game_find_or_outline (game->name, game->outline);
}

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate ((*(AleaGame *const *)a)->title, (*(AleaGame *const *)b)->title);
}

GPtrArray *
alea_games_list (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));
  GPtrArray *list = games.users ? g_ptr_array_copy (games.users, NULL, NULL) : g_ptr_array_new ();

  for (const AleaBundledGame *bundled = alea_bundled_games; bundled->id != NULL; bundled++)
    if (!g_str_equal (bundled->id, PLAIN_ID) && find_in (games.users, bundled->id) == NULL)
      g_ptr_array_add (list, (gpointer)find_bundled (bundled->id));
  g_ptr_array_sort (list, compare_titles);
  return list;
}

const AleaGame *
alea_games_keep (AleaGame *game)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));

  if (game != NULL)
    games.kept = g_slist_prepend (games.kept, game);
  return game;
}

void
alea_games_set_users (GPtrArray *users)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&G_LOCK_NAME (games));

  g_clear_pointer (&games.users, g_ptr_array_unref);
  games.users = users;
}
