/* Changing a roll afterwards. The changed formulas are rolled again on the faces that fell, so only
 * dice that were not there before are thrown, and undoing and redoing a change throws none. */

#pragma once

#include "store/record.h"

/* For any amendment that supersedes its record. */
gboolean alea_record_can_amend (const AleaRecord *record, AleaAmendment amendment);

/* Whether the toggle has something to add to the record, and is not in it yet. */
gboolean alea_record_takes_rider (const AleaRecord *record, const AleaSheet *sheet,
                                  const AleaOption *toggle);

/* @rider is a toggle's plan, for ALEA_AMEND_RIDER. @formula is what a typed roll's notation reads
 * as. */
AleaRecord *alea_record_amend (const AleaRecord *record, AleaAmendment amendment,
                               const AleaPlan *rider, AleaFormula *formula, AleaSource *source,
                               GError **error);
