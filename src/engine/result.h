/* What a roll gave, as plain data that can be stored and shown without its formula. */

#pragma once

#include "engine/array.h"
#include "engine/formula.h"

/* Values of AleaDie.rolls and .faces that are not links. */
#define ALEA_LINK_VALUE 0          /* one number, the die's value */
#define ALEA_LINK_NONE G_MAXUINT32 /* no number at all */

typedef struct
{
  double value;
  guint32 term;
  /* Shared by the copies of a die while rolling. */
  guint32 identity;
  /* The sub-rolls that add up to the value, and every face drawn, replaced ones too. Each is the
   * last link of a list that never changes, so a die is copied by assignment. */
  guint32 rolls;
  guint32 faces;
  guint32 color; /* from 1; 0 if not painted */
  AleaMarks marks;
} AleaDie;

typedef struct
{
  double number;
  guint32 previous;
} AleaLink;

typedef struct
{
  AleaShape shape;
  /* It has cs or cf, so natural 20s and 1s get no colour of their own. */
  gboolean has_own_crits;
  /* Of a game's dice: what they are called, and a text for each face. Either may be NULL. */
  const char *role;
  const char *const *symbols;

  /* Only in a fresh result. */
  const AleaNode *node;
  double value;
} AleaTerm;

/* Arithmetic to show between a row's dice, such as "+ 7". */
typedef struct
{
  guint before_die; /* counted within the row; its number of dice means after the last */
  const char *text;
} AleaCaption;

/* One repetition or instruction. */
typedef struct
{
  double total; /* NaN for a text */
  const char *text;
  guint first_die;
  guint n_dice;

  /* Filled in by alea_result_describe(). */
  const char *heading; /* the instruction, where there are several */
  const char *working; /* replaces the breakdown made from dice and captions */
  const AleaCaption *captions;
  guint n_captions;

  /* Only in a fresh result. */
  const AleaNode *node;
  guint first_term;
  double tested; /* the total, or the number behind a text, or NaN */
} AleaRow;

/* A labelled row of a template. */
typedef struct
{
  const char *key;
  const char *value;
  /* The rows of the result that were rolled for it. */
  guint first_row;
  guint n_rows;
} AleaTemplateRow;

typedef struct
{
  const char *title;
  AleaTemplateRow *fields;
  guint n_fields;
} AleaTemplate;

struct AleaResult
{
  AleaArena arena;
  AleaFormula *formula; /* NULL once it has been stored and read back */

  AleaDialect dialect;
  /* A bit for each dialect that would have rolled the text differently. */
  guint rivals;
  const char *notation;
  const char *label;
  const char *warning;
  const char *text;
  /* Of a macro; each may be NULL. */
  const AleaTemplate *card;
  const char *const *answers;

  AleaArray *rows;
  AleaArray *terms;
  AleaArray *dice;
  AleaArray *links;
  GPtrArray *colors; /* NULL until needed */
};

AleaResult *alea_result_new (void);

#define alea_result_row(result, index) alea_array_at ((result)->rows, AleaRow, index)
#define alea_result_die(result, index) alea_array_at ((result)->dice, AleaDie, index)
#define alea_result_term(result, index) alea_array_at ((result)->terms, AleaTerm, index)
#define alea_result_link(result, link) alea_array_at ((result)->links, AleaLink, (link)-1)
#define alea_result_shape(result, die) (&alea_result_term (result, (die)->term)->shape)

static inline void
alea_result_add_row (AleaResult *result, AleaRow row)
{
  *alea_array_add (result->rows, AleaRow, 1) = row;
}

static inline void
alea_result_add_term (AleaResult *result, AleaTerm term)
{
  *alea_array_add (result->terms, AleaTerm, 1) = term;
}

static inline void
alea_result_add_die (AleaResult *result, AleaDie die)
{
  *alea_array_add (result->dice, AleaDie, 1) = die;
}

/* Returns a list that is @previous (a link, or ALEA_LINK_NONE) followed by @number. */
guint32 alea_result_add_link (AleaResult *result, guint32 previous, double number);

/* @color must live as long as the result. */
guint32 alea_result_add_color (AleaResult *result, const char *color);
const char *alea_result_get_color (const AleaResult *result, const AleaDie *die);

/* Those of the face that it shows, or NULL if it has only numbers. */
const char *alea_result_get_symbols (const AleaResult *result, const AleaDie *die);

/* Replaces the doubles in @numbers with the list @link of @die, oldest first. */
void alea_result_read_links (const AleaResult *result, const AleaDie *die, guint32 link,
                             GArray *numbers);

/* Appends that list, parted by @separator. */
void alea_result_append_links (const AleaResult *result, const AleaDie *die, guint32 link,
                               const char *separator, GString *out);

/* Adds how many numbers its dice hold to @n_numbers, and fails once that is too many to keep. */
gboolean alea_result_check_size (const AleaResult *result, guint *n_numbers, AleaSpan span,
                                 GError **error);

gboolean alea_result_has_several_rolls (const AleaResult *result, const AleaDie *die);

/* The face of a d20 that counts toward the total, or 0. A clamped face is not natural. */
int alea_result_get_natural (const AleaResult *result, const AleaDie *die);

/* The die's marks, with a natural 20 or 1 as a crit unless its term marks its own. */
AleaMarks alea_result_get_marks_with_naturals (const AleaResult *result, const AleaDie *die);

static inline gboolean
alea_die_counts (const AleaDie *die)
{
  return (die->marks & (ALEA_MARK_DROPPED | ALEA_MARK_SIZING)) == 0;
}
