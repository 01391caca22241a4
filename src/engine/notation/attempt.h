/* One try at reading a text, with what choosing between notations needs to know of it. */

#pragma once

#include "engine/formula.h"

/* Starts zeroed. */
typedef struct
{
  /* A text that is well formed but refused may have both; a missing value then stands as 1. */
  AleaFormula *formula;
  GError *error;
  gboolean is_well_formed;
  /* How far a text that is not well formed was read. */
  guint reached;

  AleaDialect dialect;
  /* Words after a formula that may be a slip, or NULL: a suspect comment, or a free one on a bare
   * formula. */
  char *stray_comment;
  AleaSpan stray_span;
  gboolean stray_is_apart; /* a blank stands before it */
  gboolean stray_is_suspect;

  /* The AleaQuery that it asked, or NULL. */
  GPtrArray *queries;
} AleaAttempt;

void alea_attempt_clear (AleaAttempt *attempt);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaAttempt, alea_attempt_clear)

/* Gives @attempt what @other has, and leaves that zeroed. */
void alea_attempt_take (AleaAttempt *attempt, AleaAttempt *other);

/* dialect.c: as alea_formula_parse() reads. */
void alea_attempt_read (AleaAttempt *attempt, const char *text, AleaDialect dialect,
                        AleaScope *scope);

/* The same, but automatically means only standard, classic or Rolisteam. */
void alea_attempt_read_in (AleaAttempt *attempt, const char *text, AleaDialect dialect,
                           AleaScope *scope);

/* guess.c and habits.c. Each replaces an automatic reading that is not well formed, if it can. */
void alea_attempt_other_tools (AleaAttempt *attempt, const char *text, AleaScope *scope);
void alea_attempt_habits (AleaAttempt *attempt, const char *text, AleaScope *scope);

/* guess.c: the text as alea_run_dup_keys() gives it, and a search in that. */
char *alea_dup_search_keys (const char *text);
gboolean alea_keys_match (const char *keys, const char *pattern);

/* "cs" or "cf" straight after a written term of three or more dice. */
#define ALEA_COUNTED_POOL_PATTERN "(?<![\\d.])0*+([3-9]|[1-9]\\d++)d\\d++c[sf]"
