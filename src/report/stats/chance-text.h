/* Odds in words, for the window and the terminal alike. Each text is translated. */

#pragma once

#include "engine/odds/odds.h"

/* A percentage that reads 0% or 100% only if @chance is exactly that. One from @n_samples rolls is
 * marked as approximate, and has no more digits than they support. */
char *alea_format_chance (double chance, guint n_samples);

/* For chances that stand side by side: always a whole percentage, or "<1%" or ">99%". */
char *alea_format_chance_roundly (double chance, guint n_samples);

/* The same with up to four decimals, for tables. */
char *alea_format_chance_finely (double chance, guint n_samples);

/* A mean or a deviation, to one or two decimals in the user's locale. */
char *alea_format_average (double number);

/* A total, likewise in the user's locale; an endless one is ∞ and a huge one has an exponent. */
char *alea_format_value (double value);

/* The middle value, or the next better one where any roll would reach that. There must be values.
 */
double alea_odds_suggest_threshold (const AleaOdds *odds, gboolean low_is_good);

/* Such as "75% for 18 or more", or "… or less". */
char *alea_odds_describe_threshold (const AleaOdds *odds, double threshold, gboolean low_is_good);

/* Such as "75% for 18+ damage". */
char *alea_odds_describe_amount (const AleaOdds *odds, double least, gboolean heals);

/* Such as "mean 10.5 · 3 to 18 · exact". */
char *alea_odds_summarize (const AleaOdds *odds);

/* Whole sentences on what the listed outcomes leave out and on an estimate's error; may be "". */
char *alea_odds_describe_caveats (const AleaOdds *odds);

/* A text outcome on one line, cut short if it is long. */
char *alea_text_chance_dup_name (const AleaTextChance *outcome);
