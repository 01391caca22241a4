/* The members of a record's JSON that tell of its targets and their saves. */

#pragma once

#include "play/outcome-json.h"
#include "play/record.h"

/* An outcome as one of several rows. @is_stored adds what only the log needs. */
void alea_row_write (const AleaOutcome *outcome, AleaResultWriter write, gboolean is_stored,
                     GString *out);
gpointer alea_row_load (JsonNode *node, GError **error);

void alea_record_write_targets (const AleaRecord *record, AleaResultWriter write,
                                gboolean is_stored, GString *out);

/* Once the record has its outcomes. */
void alea_record_load_targets (AleaRecord *record, AleaFields *fields);
