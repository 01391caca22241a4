/* A text as it was copied from a PDF, a web page or Markdown, made plain. */

#pragma once

#include "import/reading.h"

/* Without markup, with plain signs and single blanks, and with hyphenated words made whole. Lines
 * stay. */
const char *alea_make_plain (AleaReading *reading, const char *text);

/* On one line. */
const char *alea_unwrap (AleaReading *reading, const char *text);

/* For a button or a sheet: with a capital, and not in capitals throughout. */
const char *alea_make_title (AleaReading *reading, const char *text);
