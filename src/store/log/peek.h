/* What a line of the log is, found without parsing it. json-glib would take a hundred times as
 * long, which is too much for counting or searching a million lines. */

#pragma once

#include "json/skim.h"

/* Every line that refers to an earlier one contains this. */
#define ALEA_REFERENCE_NEEDLE "\"amends\""

/* Every line that was private from the start contains this. */
#define ALEA_SECRET_NEEDLE "\"secret\""

typedef enum
{
  ALEA_LINE_CORRUPT,
  ALEA_LINE_UNKNOWN,
  ALEA_LINE_ROLL,
  ALEA_LINE_EVENT,
  ALEA_LINE_MARK,
  ALEA_LINE_NAME,
  ALEA_LINE_FAULTS_SEEN,
  ALEA_LINE_APPLIED,
  ALEA_LINE_UNAPPLIED,
} AleaLineKind;

/* Texts are as they stand in the line, escapes included, and NULL where they are missing. */
typedef struct
{
  AleaLineKind kind;
  AleaSlice id;
  AleaSlice time;
  AleaSlice sheet;
  AleaSlice sheet_id;
  AleaSlice amends;
  AleaSlice name;
  AleaSlice follows;
  gboolean supersedes;
  gboolean is_secret;
  gboolean follows_secret;
  gboolean has_privacy;
  gboolean is_private;
} AleaPeek;

void alea_peek (AleaSlice line, AleaPeek *peek);

#define ALEA_NO_TIME G_MININT64

/* In microseconds since 1970, or ALEA_NO_TIME if the line has none that can be read. */
gint64 alea_peek_get_time (const AleaPeek *peek);
gint64 alea_time_to_microseconds (GDateTime *time);
