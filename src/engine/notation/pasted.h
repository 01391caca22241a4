/* Undoes what chats, word processors and input methods do to notation. */

#pragma once

#include "engine/error.h"

/* What alea_fold_char() gives for a character that is to be ignored. */
#define ALEA_INVISIBLE 0xffff

gunichar alea_fold_wide_char (gunichar c);

/* The ASCII form of a typographic or full-width character; any space or line break gives ' '. */
static inline gunichar
alea_fold_char (gunichar c)
{
  if (G_LIKELY (c >= ' ' && c < 0x80))
    return c;
  if (c < ' ')
    return g_ascii_isspace (c) ? ' ' : c;
  return alea_fold_wide_char (c);
}

/* Narrows @span past blanks, a chat prefix such as "/r ", and wrapping backticks or [[ ]]. */
AleaSpan alea_unwrap_text (const gunichar *chars, AleaSpan span);

AleaSpan alea_trim_text (const gunichar *chars, AleaSpan span);
