/* Who a game master means by a line such as "goblin x6" or "Ana 16, Bo 14 31". */

#pragma once

#include "app/model/alea-context.h"

typedef struct
{
  char *name;
  /* A sheet of the library, or NULL for a player who keeps their own. */
  char *sheet_id;
  /* How many creatures to make of that sheet; 0 for a player. */
  guint count;
  /* Of a player without a sheet. Either may be NULL. */
  char *defense;
  char *hit_points;
} AleaArrival;

/* The readings of @text, the likeliest first, each a list of AleaArrival. @entries are the
 * library's, and @count is for a text that gives none. Where there is none, @error may say why. */
GPtrArray *alea_suggest_arrivals (const char *text, guint count, const GPtrArray *entries,
                                  GError **error);

/* Adds them to the open encounter, or to a new one, as one step. Creatures that join a fight under
 * way roll their initiative. */
gboolean alea_add_arrivals (AleaContext *context, const GPtrArray *arrivals, GError **error);
gboolean alea_add_creatures (AleaContext *context, const AleaSheet *sheet, guint count,
                             GError **error);

/* Takes @sheet into the library for later encounters, and leaves the sheet in view as it is. */
void alea_keep_creature (AleaContext *context, AleaSheet *sheet);
