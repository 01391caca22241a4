/* A text that other texts are pasted into, which still knows where each character was typed. */

#pragma once

#include "engine/error.h"

typedef struct
{
  gunichar c;   /* 0 once it is taken out */
  gunichar key; /* as alea_fold_char() gives it */
  AleaSpan from;
} AleaLetter;

/* The letters [at, end). One more letter can always be read at @end. */
typedef struct
{
  AleaLetter *at;
  AleaLetter *end;
} AleaRun;

/* An array of AleaLetter, whose last one only marks the end. @text is valid UTF-8. */
GArray *alea_letters_new (const char *text);
GArray *alea_letters_copy (AleaRun run);

/* Puts @text in the place of the letters [first, end), and returns how many it gave. */
guint alea_letters_paste (GArray *letters, guint first, guint end, const char *text);

static inline AleaRun
alea_letters_get_run (GArray *letters)
{
  AleaLetter *first = &g_array_index (letters, AleaLetter, 0);

  return (AleaRun){ first, first + letters->len - 1 };
}

/* The key of a letter, and 0 past the end. */
static inline gunichar
alea_run_peek (AleaRun run, gsize ahead)
{
  return ahead < (gsize)(run.end - run.at) ? run.at[ahead].key : 0;
}

static inline gboolean
alea_is_one_of (gunichar c, const char *set)
{
  return c != 0 && c < 0x80 && strchr (set, (int)c) != NULL;
}

static inline gboolean
alea_letter_ends_line (const AleaLetter *letter)
{
  return letter->c == '\n' || letter->c == '\r' || letter->c == 0x85 || letter->c == 0x2028 ||
         letter->c == 0x2029;
}

gboolean alea_run_starts_with (AleaRun run, const char *text);

/* Each moves past @text if it is next. The second takes it in lower case, and finds it in any. */
gboolean alea_run_accept (AleaRun *run, const char *text);
gboolean alea_run_accept_any_case (AleaRun *run, const char *text);

/* Likewise for one of @words, which are parted by spaces, before a blank or the end. */
gboolean alea_run_accept_word (AleaRun *run, const char *words);

/* Returns whether there were any. */
gboolean alea_run_skip_blanks (AleaRun *run);

/* Moves past the letters up to the next blank, and returns them. */
AleaRun alea_run_take_word (AleaRun *run);

/* The same for a line, which comes trimmed and may be empty. */
AleaRun alea_run_take_line (AleaRun *run);

gboolean alea_run_read_whole (AleaRun *run, double *number);

/* Where @text next stands, or NULL. */
AleaLetter *alea_run_find (AleaRun run, const char *text);

AleaRun alea_run_trim (AleaRun run);

/* Also takes off the backticks that a chat puts around code. */
AleaRun alea_run_unwrap (AleaRun run);

char *alea_run_dup_text (AleaRun run);

/* The keys in lower case, with line breaks kept, for searching. */
char *alea_run_dup_keys (AleaRun run);

/* Where it was typed. An empty run is taken as the place before its letter. */
AleaSpan alea_run_get_span (AleaRun run);
