/* The library's memory of the games that were last chosen. */

#include "app/model/alea-library.h"

#define MAX_RECENT_GAMES 5

GPtrArray *
alea_library_list_games (AleaLibrary *self, guint *n_recent)
{
  g_auto (GStrv) ids = g_settings_get_strv (alea_library_get_settings (self), "recent-games");
  GPtrArray *games = alea_games_list ();
  guint place;

  *n_recent = 0;
  for (GStrv id = ids; *id != NULL; id++)
    if (g_ptr_array_find (games, alea_game_find (*id), &place) && place >= *n_recent)
      g_ptr_array_insert (games, (int)(*n_recent)++, g_ptr_array_steal_index (games, place));
  return games;
}

void
alea_library_note_game (AleaLibrary *self, const AleaGame *game)
{
  g_auto (GStrv) before = g_settings_get_strv (alea_library_get_settings (self), "recent-games");
  const char *ids[MAX_RECENT_GAMES + 1] = { game->name };
  guint n_ids = 1;

  for (GStrv id = before; *id != NULL && n_ids < MAX_RECENT_GAMES; id++)
    if (!g_str_equal (*id, game->name))
      ids[n_ids++] = *id;
  if (game != alea_game_get_plain ())
    g_settings_set_strv (alea_library_get_settings (self), "recent-games", ids);
}
