/* A random table as lines of text: as it is pasted, and as it is edited. */

#pragma once

#include "sheet/sheet.h"

/* Reads cells from a spreadsheet, CSV, a Markdown table, or a numbered, bulleted or plain list, as
 * AleaTableRow. @dice gets the notation that heads the first column, or NULL. */
GPtrArray *alea_table_from_text (const char *text, char **dice);

/* One line a row: "1-3 | text" with a range, "x3 | text" with a weight, otherwise the text. */
char *alea_table_to_text (const GPtrArray *rows);
