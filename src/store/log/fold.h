/* Text as a search compares it: in lower case and without accents, so "forca" finds "Força". */

#pragma once

#include "store/log/scanner.h"

/* @json is any part of a log, whose escapes are read too. */
void alea_fold_json (AleaSlice json, GString *out);

char *alea_fold_text (const char *text);
