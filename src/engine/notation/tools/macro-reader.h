/* What the readers of the tools' macros share. */

#pragma once

#include "engine/macro.h"
#include "engine/notation/reader.h"
#include "engine/notation/tools/letters.h"
#include "engine/notation/tools/tools.h"

struct AleaMacroReader
{
  AleaAttempt *attempt;
  AleaFormula *formula;
  AleaArena *arena;
  AleaScope *scope;
  GArray *letters;

  /* What is left of the formula or the chat text being read, and where that formula began. */
  AleaRun text;
  const AleaLetter *formula_start;
  guint depth;
  GString *label;

  /* The macro so far. Its own text is copied up to @copied. */
  AleaMacro macro;
  AleaNodeList rolls;
  guint n_rows;
  AleaLetter *copied;
  gboolean is_bare;
  /* Some text shows an inline roll again, so even a constant one needs its slot. */
  gboolean has_echoes;

  /* A refusal of a text that may yet be well formed, and whether it is for want of a value. */
  GError *postponed;
  gboolean lacks_value;
  guint n_pastes;
};

/* macro-reader.c */

/* Ends the reading with an error about @run. Is NULL, for `return`. */
gpointer alea_macro_fail (AleaMacroReader *self, AleaError code, AleaRun run, const char *format,
                          ...) G_GNUC_PRINTF (4, 5);

#define alea_macro_refuse(self, run, ...)                                                          \
  alea_macro_fail (self, ALEA_ERROR_SYNTAX, run, __VA_ARGS__)

/* The same about the next letter, or about the end of the formula. */
gpointer alea_macro_refuse_next (AleaMacroReader *self);
gpointer alea_macro_refuse_unclosed (AleaMacroReader *self, AleaRun opener, const char *closer);

/* Where to set a refusal that waits for the end of the reading; NULL if there is one already. */
static inline GError **
alea_macro_postpone (AleaMacroReader *self)
{
  return self->postponed ? NULL : &self->postponed;
}

/* From @first up to where reading has got. */
static inline AleaRun
alea_macro_since (const AleaMacroReader *self, AleaLetter *first)
{
  return (AleaRun){ first, self->text.at };
}

static inline gunichar
alea_macro_peek (const AleaMacroReader *self)
{
  return alea_run_peek (self->text, 0);
}

const char *alea_macro_quote (AleaMacroReader *self, AleaRun run);

/* The text to paste for the first of @names, ended by NULL, that the scope has. If it has none the
 * text is 1, and the refusal is postponed. */
char *alea_macro_dup_value (AleaMacroReader *self, const char *const *names, AleaRun use);

/* As alea_letters_paste(), within the limits. */
gboolean alea_macro_paste (AleaMacroReader *self, GArray *letters, guint first, guint end,
                           const char *text, guint *n_pasted);

/* The whole text. Notes whether it is a bare formula, unless a line turns out to have a command. */
AleaRun alea_macro_start_lines (AleaMacroReader *self);

void alea_macro_add_label (AleaMacroReader *self, AleaRun label);

/* Adds a free comment to the label, and notes whether it may be a slip. */
void alea_macro_add_comment (AleaMacroReader *self, AleaRun comment, gboolean touches_formula);
void alea_macro_check_comment (AleaMacroReader *self, AleaRun comment, gboolean touches_formula);

/* Adds an instruction, written at @source, with the label so far. Returns its first row. */
guint alea_macro_add_roll (AleaMacroReader *self, const AleaNode *node, AleaRun source);

void alea_macro_say (AleaMacroReader *self, AleaPhrase *phrase, AleaRun text);

/* Starts a line of the chat text, and returns that. */
AleaPhrase *alea_macro_start_chat (AleaMacroReader *self);

/* Reads the text inside [[ ]], and any caption from the reader's text. Adds one roll. */
typedef gboolean (*AleaInlineFunc) (AleaMacroReader *self, AleaRun inside, AleaRun *after);

/* Chat text whose inline rolls do not nest. */
gboolean alea_macro_read_flat_chat (AleaMacroReader *self, AleaRun text,
                                    AleaInlineFunc read_inline);

/* arithmetic.c */

typedef struct
{
  const AleaNode *(*parse_atom) (AleaMacroReader *self);
  /* It has `**`, and a `[[` is no label. */
  gboolean has_powers_and_inline_rolls;
} AleaGrammar;

/* Leaves the reader straight after the last atom or label. */
const AleaNode *alea_macro_parse_sum (AleaMacroReader *self, const AleaGrammar *grammar);

/* sum { "," sum }, between the bracket that is next and @closer. */
gboolean alea_macro_parse_items (AleaMacroReader *self, const AleaGrammar *grammar,
                                 const char *closer, AleaNodeList *items);
const AleaNode *alea_macro_parse_parentheses (AleaMacroReader *self, const AleaGrammar *grammar);

gboolean alea_macro_open_bracket (AleaMacroReader *self);
gboolean alea_macro_close_bracket (AleaMacroReader *self, AleaLetter *opener, const char *closer);

/* NULL, without an error, unless a number is next. */
const AleaNode *alea_macro_read_number (AleaMacroReader *self, gboolean may_end_in_point);
const AleaNode *alea_macro_read_whole (AleaMacroReader *self);

/* Moves past =, <, <=, > or >= if one is next. */
gboolean alea_macro_read_sign (AleaMacroReader *self, AleaCompare *compare);

/* The same node, written from @first up to where reading has got. */
const AleaNode *alea_macro_widen (AleaMacroReader *self, const AleaNode *node, AleaLetter *first);

/* A NUMBER if @node is a constant that can be worked out, otherwise @node. */
const AleaNode *alea_macro_fold (AleaMacroReader *self, const AleaNode *node);

/* @node through @function, unless it is always whole. */
const AleaNode *alea_macro_make_whole (AleaMacroReader *self, const AleaNode *node,
                                       const AleaFunction *function);

/* A step's number: a NUMBER, or else an ARGUMENT. */
const AleaNode *alea_macro_new_argument (AleaMacroReader *self, const AleaNode *node);

/* Counts and sides that are whole numbers become written ones. @sides may be NULL. */
AleaNode *alea_macro_new_dice (AleaMacroReader *self, AleaLetter *first, const AleaNode *count,
                               const AleaNode *sides, AleaShape shape);

const AleaNode *alea_macro_new_number (AleaMacroReader *self, AleaLetter *first, double number);
const AleaNode *alea_macro_new_test (AleaMacroReader *self, AleaLetter *first, AleaCompare compare,
                                     const AleaNode *operand);

/* A TEST that either passes. @test may be NULL. */
const AleaNode *alea_macro_join_tests (AleaMacroReader *self, const AleaNode *test,
                                       const AleaNode *other);

/* Of equal dice it puts out the first. */
AleaNode *alea_macro_new_keep (AleaMacroReader *self, AleaLetter *first, const AleaNode *amount,
                               gboolean highest, gboolean drops);

#define alea_macro_new_node(self, kind, first, ...)                                                \
  alea_node_new_with ((self)->arena, kind, alea_run_get_span (alea_macro_since (self, first)),     \
                      __VA_ARGS__)

/* A formula keeps its first warning. */
void alea_macro_warn (AleaMacroReader *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
