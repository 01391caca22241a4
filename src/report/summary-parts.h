/* What the files that make a summary share. */

#pragma once

#include "report/summary.h"

#define ALEA_SEPARATOR " · "

/* summary-lines.c. @heading may be NULL. */
void alea_summary_add_rows (AleaSummary *summary, const AleaResult *result, const char *heading);
void alea_summary_add_damage (AleaSummary *summary, const AleaOutcome *outcome);
/* @aside may be NULL. */
void alea_summary_add_set_aside (AleaSummary *summary, const AleaResult *aside, guint record_row);

/* summary-targets.c. Each save of @outcome takes the next row from *@row. */
void alea_summary_add_blows (AleaSummary *summary, const AleaRecord *record,
                             const AleaOutcome *outcome, guint *row);
/* What each target takes of all the rolls together. */
void alea_summary_add_targets (AleaSummary *summary, const AleaRecord *record);
/* Such as "2 of 6 saved"; NULL for fewer than two saves. */
char *alea_record_describe_saves (const AleaRecord *record);

/* summary-calls.c */
GArray *alea_record_list_calls (const AleaRecord *record);

/* summary-choices.c: a text for each. With @is_one_of_several, not what its own lines tell. */
GPtrArray *alea_outcome_list_choices (const AleaOutcome *outcome, gboolean is_one_of_several);
/* Whom it alone is against, with the number to beat; NULL if that is nobody, or several. */
char *alea_outcome_describe_target (const AleaOutcome *outcome);
