/* A result as the log keeps it. */

#pragma once

#include "engine/result.h"
#include "json/reader.h"

/* Appends its members to the object that is open in @out. */
void alea_result_store (const AleaResult *result, GString *out);

/* NULL after a failure, which is reported through @fields. */
AleaResult *alea_result_load (AleaFields *fields);

/* Writes the member "card". The log also keeps the places of each field's rolls. */
void alea_template_write (const AleaTemplate *card, gboolean with_places, GString *out);
