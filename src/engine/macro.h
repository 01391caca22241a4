/* What a macro says around its rolls. It lives in its formula's arena. */

#pragma once

#include "engine/result.h"

typedef enum
{
  ALEA_PIECE_TEXT,
  ALEA_PIECE_ROW,      /* the total of a row */
  ALEA_PIECE_INLINE,   /* the value of the INLINE in a slot */
  ALEA_PIECE_SUM,      /* of some rows */
  ALEA_PIECE_REACHING, /* how many of some rows reach a number */
} AleaPieceKind;

typedef struct AleaPiece AleaPiece;

struct AleaPiece
{
  AleaPiece *next;
  AleaPieceKind kind;
  const char *text;
  guint index;
  guint n_rows;
  double least;
};

/* A text with places for totals. Starts zeroed. */
typedef struct
{
  AleaPiece *first;
  AleaPiece *last;
} AleaPhrase;

typedef struct
{
  AleaPhrase key;
  AleaPhrase value;
  guint first_row;
  guint n_rows;
} AleaMacroField;

/* One instruction of the formula. */
typedef struct
{
  /* The macro's own text since the roll before. */
  const char *lead;
  const char *label; /* may be NULL */
  guint n_rows;
} AleaMacroRoll;

struct AleaMacro
{
  AleaMacroRoll *rolls;
  guint n_rolls;
  /* Its own text after the last roll. */
  const char *tail;
  guint n_slots;
  /* The prompt of a query with neither an answer nor a default, or NULL. It stands as 1, so that a
   * button can be checked before it has asked, but the macro does not roll. */
  const char *unanswered;
  AleaSpan unanswered_span;

  AleaPhrase chat;
  gboolean has_card;
  AleaPhrase title;
  AleaMacroField *fields;
  guint n_fields;
};

AleaPiece *alea_phrase_add (AleaPhrase *phrase, AleaArena *arena, AleaPiece piece);

gboolean alea_macro_check_answered (const AleaMacro *macro, GError **error);

/* Gives a fresh result its text, card and headings. @slots has the value of each INLINE. */
void alea_macro_fill_in (const AleaMacro *macro, const double *slots, AleaResult *result);

/* Writes the formula in its notation, with the text around its rolls. */
void alea_formula_print (const AleaFormula *formula, GString *out);
