/* Reading a game's file, as docs/games.md describes it. */

#pragma once

#include "games/game.h"

#define ALEA_MAX_GAME_FILE_SIZE 256000

/* An error names the field and the reason. @path is NULL for a bundled game. */
AleaGame *alea_game_from_json (JsonNode *root, const char *path, GError **error);

/* Stands in for a missing game, with the checks of its @outline if that can be read. It may be
 * NULL. */
AleaGame *alea_game_new_stand_in (const char *id, const char *outline);

/* Only for a game that nothing has used. */
void alea_game_free (AleaGame *game);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaGame, alea_game_free)

/* A copy of @node with each label, an object that has a text for "en", in the user's language. */
JsonNode *alea_translate_labels (JsonNode *node);

/* The same, but a label that has a text for which @is_known holds becomes that text. */
typedef gboolean (*AleaTextTest) (const char *text, gconstpointer data);
JsonNode *alea_translate_labels_to_known (JsonNode *node, AleaTextTest is_known,
                                          gconstpointer data);
