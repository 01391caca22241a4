/* What a line of the log is, found without parsing it. json-glib would take a hundred times as
 * long, which is too much for counting or searching a million lines. */

#pragma once

#include "store/log/scanner.h"

/* Every line that refers to an earlier one contains this. */
#define ALEA_REFERENCE_NEEDLE "\"amends\""

typedef enum
{
  ALEA_LINE_DAMAGED,
  ALEA_LINE_UNKNOWN,
  ALEA_LINE_ROLL,
  ALEA_LINE_MARK,
  ALEA_LINE_NAME,
  ALEA_LINE_DAMAGE_SEEN,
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
  gboolean supersedes;
  gboolean is_private;
} AleaPeek;

void alea_peek (AleaSlice line, AleaPeek *peek);

/* A text, number or flag of a line. An item of a list goes by the last name before it. */
typedef struct
{
  AleaSlice name;
  AleaSlice value;
  gboolean is_text;
  guint depth;

  /*< private >*/
  const char *at;
  const char *end;
} AleaWalk;

AleaWalk alea_walk_start (AleaSlice line);
gboolean alea_walk_next (AleaWalk *walk);

/* Reads the escape at *@at, which is a backslash, and moves past it. */
gunichar alea_read_escape (const char **at, const char *end);

/* The text as valid UTF-8 without its escapes, or NULL if it is missing. */
char *alea_slice_dup_text (AleaSlice slice);
