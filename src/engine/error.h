#pragma once

#include "engine/alea.h"

/* Characters [start, end) of the text as it was typed. */
typedef struct
{
  guint start;
  guint end;
} AleaSpan;

#define ALEA_NO_SPAN ((AleaSpan){ G_MAXUINT, G_MAXUINT })

void alea_set_error (GError **error, AleaError code, AleaSpan span, const char *format, ...)
    G_GNUC_PRINTF (4, 5) __attribute__ ((cold));

/* Sets the error and is FALSE, for `return alea_fail (…)`. */
#define alea_fail(...) (alea_set_error (__VA_ARGS__), FALSE)

/* Points an error, if there is one, at another part of the text. */
void alea_error_move (GError **error, AleaSpan span);

/* The class of any error, as alea-cli names it. Errors of other domains are about files. */
const char *alea_error_get_kind (const GError *error);
