/* Cutting a plain stat block into its named paragraphs, however its lines were wrapped. */

#pragma once

#include "import/reading.h"

/* Stands for the symbols after a name that say how many actions it takes. A plain text has none. */
#define ALEA_ACTION_MARK "|"

typedef struct
{
  /* NULL for text under no name. */
  const char *name;
  const char *text;
} AleaEntry;

GArray *alea_entries_new (void);

/* Where a name ends in a full stop, as in D&D. Text before the first name goes under @name, which
 * may be NULL; that entry is always added. */
void alea_cut_at_stops (AleaReading *reading, const char *name, const char *text, GArray *entries);

/* Where only bold type told a name from its text. A line that matches the pattern @keywords starts
 * an entry without a name. @openers are words that start a sentence and never a name. */
void alea_cut_at_capitals (AleaReading *reading, const char *text, const char *keywords,
                           const char *openers, GArray *entries);
