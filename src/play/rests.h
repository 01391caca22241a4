/* Resting by the rules of a sheet's game. */

#pragma once

#include "sheet/counters.h"

/* Such as "Short Rest"; NULL if the game has no such rest. */
const char *alea_game_get_rest_label (const AleaGame *game, AleaRest rest);

/* Whether that rest could change anything. */
gboolean alea_sheet_can_rest (const AleaSheet *sheet, AleaRest kind);

typedef struct
{
  char *label;
  /* A name for each number from `min` to `max`; NULL if it asks for a plain number. */
  GStrv choices;
  int min;
  int max;
  /* A suggestion, until the caller sets it. */
  int answer;
} AleaRestQuestion;

/* The AleaRestQuestion to ask first, such as how many hit dice to spend. Often there is none. */
GPtrArray *alea_sheet_list_rest_questions (const AleaSheet *sheet, AleaRest kind);

/* Spends and rolls hit dice, refills counters and ends effects. @questions are those of this sheet
 * and rest, answered. @working, which may be NULL, gets the dice or the choice, as in
 * "2 × (1d8+2): 5 + 9 = 14", or NULL. On failure the sheet is as it was. */
gboolean alea_sheet_take_rest (AleaSheet *sheet, AleaRest kind, const GPtrArray *questions,
                               AleaSource *source, char **working, GError **error);
