/* Plain words beside a formula, as in "+2 flanking" or "8d6 fire". */

#pragma once

#include <glib.h>

/* Parted at spaces, but for those in brackets. */
GStrv alea_split_words (const char *text);

/* Whether it has only letters, and is no die. */
gboolean alea_is_word (const char *token);

/* Whether it is one of @words, which are folded and parted by spaces, whatever its case and
 * accents. */
gboolean alea_word_is (const char *token, const char *words);

/* Whether it says "damage", in English or Portuguese. */
gboolean alea_word_is_damage (const char *token);

/* The first @n_tokens with spaces between them; NULL if there are none. */
char *alea_join_words (char *const *tokens, guint n_tokens);

/* The same without those that only say "damage". */
char *alea_join_damage_type (char *const *tokens, guint n_tokens);
