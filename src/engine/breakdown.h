/* How a total came about, for people. */

#pragma once

#include "engine/result.h"

/* Fills in the rows' headings, workings and captions from the formula. A fresh result needs this
 * once before it is shown or stored; it is kept out of rolling because it costs more. */
void alea_result_describe (AleaResult *result);

/* Appends how a die whose faces are linked came to its value, such as "1→1→4". */
void alea_result_append_faces (const AleaResult *result, const AleaDie *die, GString *out);

/* Appends a die with a sign for each of its marks, such as "~2~" or "1→6!". */
void alea_result_append_die (const AleaResult *result, const AleaDie *die, GString *out);

/* Append a die, and a piece of text, to a breakdown in some markup. */
typedef void (*AleaDieWriter) (const AleaResult *result, const AleaDie *die, GString *out);
typedef void (*AleaTextWriter) (GString *out, const char *text);

/* Appends a row's dice and arithmetic, such as "[6, ~2~, 3, 5] + 4", without its total. */
void alea_result_append_dice (const AleaResult *result, const AleaRow *row, AleaDieWriter write_die,
                              AleaTextWriter write_text, GString *out);

/* Every row with its total, parted by "; ". */
char *alea_result_dup_breakdown (const AleaResult *result);
