/* What every notation's parser is given, and the chores that they share. */

#pragma once

#include "engine/formula.h"

typedef struct
{
  const char *name;
  AleaSpan span;
  gboolean needs_integer;

  /* Known on the second reading. */
  const AleaNode *value;
} AleaNameUse;

/* A text with names is read twice: once to list them, and again when they have been looked up. So
 * a mistake in the text is reported first, and one parser never runs on top of another. */
typedef struct
{
  AleaFormula *formula;
  AleaArena *arena;
  const gunichar *chars;
  AleaSpan span;
  guint bracket_depth;

  AleaNameUse *names;
  guint n_names;

  /* For choosing between notations: where reading stopped, and what else the text could be. */
  guint reached;
  gboolean has_repeat_marker;
  AleaSpan *bracket_labels;
  guint n_bracket_labels;

  GError **error;
} AleaReader;

/* Returns the formula's root, a SEQUENCE, and sets its label. */
typedef const AleaNode *(*AleaParseFunc) (AleaReader *reader);

/* Counts the characters. Fails on text that is too long or not UTF-8. */
gboolean alea_check_text (const char *text, gsize *length, GError **error);

/* Decodes @text into @formula's arena. Fails on text that is too long or not UTF-8. */
gboolean alea_reader_init (AleaReader *reader, AleaFormula *formula, const char *text,
                           GError **error);

/* Reports a syntax error, having read as far as @reached. Is NULL, for `return`. */
#define alea_reader_refuse(reader, reached_, span, ...)                                            \
  ((reader)->reached = (reached_),                                                                 \
   alea_set_error ((reader)->error, ALEA_ERROR_SYNTAX, span, __VA_ARGS__), NULL)

/* Reports the character at @at, or the end of the text, as out of place. */
void alea_reader_refuse_unexpected (AleaReader *reader, guint at);
void alea_reader_refuse_unclosed (AleaReader *reader, guint opened_at, char closer, guint reached);

gboolean alea_reader_enter_bracket (AleaReader *reader, guint at);

/* The text of @span as it was typed, in the arena. */
const char *alea_reader_quote (AleaReader *reader, AleaSpan span);

/* Returns the value of the name in @name_span, or NULL on the first reading. */
const AleaNode *alea_reader_use_name (AleaReader *reader, AleaSpan name_span, AleaSpan span,
                                      gboolean needs_integer);

gboolean alea_is_name_char (gunichar c);

#define alea_is_digit(c) ((c) >= '0' && (c) <= '9')
