/* An outcome as JSON members. The log's form and alea-cli's differ only in how they write a result.
 */

#pragma once

#include "play/outcome.h"
#include "json/reader.h"

typedef void (*AleaResultWriter) (const AleaResult *result, GString *out);

/* Each appends to the object that is open in @out. */
void alea_outcome_write (const AleaOutcome *outcome, AleaResultWriter write, GString *out);

/* What only an amendment needs: the formulas of the step, and the tapes. */
void alea_outcome_write_recipe (const AleaOutcome *outcome, GString *out);

/* The member "save", which the step must have. */
void alea_step_write_save (const AleaStep *step, GString *out);

void alea_write_result_member (GString *out, const char *name, const AleaResult *result,
                               AleaResultWriter write);

/* From the log's form. NULL after a failure, and for a result that is absent. */
AleaOutcome *alea_outcome_load (AleaFields *fields);
AleaResult *alea_load_result_member (AleaFields *fields, const char *name);
