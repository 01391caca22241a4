/* Every game by its id: the bundled ones, and the user's, which come before them. Any thread may
 * use this. A game is read at its first use, and stays until the program ends, even once it is
 * replaced. */

#pragma once

#include "games/game.h"

/* NULL if there is none. Case is ignored. */
const AleaGame *alea_game_find (const char *id);

/* The same, whatever games the user has. */
const AleaGame *alea_game_find_bundled (const char *id);

/* For a game that may be missing: a stand-in then keeps its id, and judges nothing. */
const AleaGame *alea_game_find_or_stand_in (const char *id);

/* The same, but a stand-in still throws the dice of the game's @outline, which may be NULL. */
const AleaGame *alea_game_find_or_outline (const char *id, const char *outline);

/* What takes the place of @game now: itself, a later version, or a stand-in. */
const AleaGame *alea_game_get_present (const AleaGame *game);

/* The game "none", which judges a total against a target. */
const AleaGame *alea_game_get_plain (void);

/* All but that one, by title. */
GPtrArray *alea_games_list (void);

/* Takes a game that is not to be found by its id, and keeps it like the others. It may be NULL. */
const AleaGame *alea_games_keep (AleaGame *game);

/* Takes the list of AleaGame that are the user's games from now on. Each is kept already.
 */
void alea_games_set_users (GPtrArray *users);
