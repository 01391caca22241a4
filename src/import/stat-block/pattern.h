/* Regular expressions for a reading. Each is compiled once, so a pattern must be a literal. */

#pragma once

#include "import/reading.h"

#define ALEA_MAX_GROUPS 8

typedef struct
{
  const char *start;
  const char *end;
  /* From 1. They live as long as the reading, and are "" where they took no part. */
  const char *group[ALEA_MAX_GROUPS + 1];
} AleaMatch;

/* The first match in @text from @from on; "\G" ties a pattern to that place. @match may be NULL.
 * Nothing matches once the reading has failed. */
gboolean alea_match_from (AleaReading *reading, const char *pattern, const char *text,
                          const char *from, AleaMatch *match);

static inline gboolean
alea_match (AleaReading *reading, const char *pattern, const char *text, AleaMatch *match)
{
  return alea_match_from (reading, pattern, text, text, match);
}

/* The first group of the first match, or NULL. */
const char *alea_capture (AleaReading *reading, const char *pattern, const char *text);

/* @replacement may refer to groups, as "\\1". */
const char *alea_substitute (AleaReading *reading, const char *pattern, const char *text,
                             const char *replacement);

const char *alea_keep_span (AleaReading *reading, const char *start, const char *end);
