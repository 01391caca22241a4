/* A macro on a card: its title, its chat text, and a template's labelled rows. */

#pragma once

#include "report/summary.h"

/* What to call a typed roll. */
const char *alea_result_get_title (const AleaResult *roll);

/* Whether its text is what a macro said, and more than its one total. */
gboolean alea_result_has_chat (const AleaResult *roll);

/* Adds a line for each field of the roll's template, and for each other roll with dice. */
void alea_summary_add_template (AleaSummary *summary, const AleaResult *roll);
