/* Changing a roll afterwards. The changed formulas are rolled again on the faces that fell, so only
 * dice that were not there before are thrown, and undoing and redoing a change throws none. */

#pragma once

#include "play/plan.h"

/* For those from ALEA_AMEND_RIDER to ALEA_AMEND_WHOLE, and from ALEA_AMEND_BONUS on. */
gboolean alea_record_can_amend_row (const AleaRecord *record, guint row, AleaAmendment amendment);

/* Whether the toggle of @sheet, which rolled the row, has something to add and is not in it yet. */
gboolean alea_record_row_takes_rider (const AleaRecord *record, guint row, const AleaSheet *sheet,
                                      const AleaOption *toggle);

/* The same for a record as a whole, which one of several rolls cannot be. */
gboolean alea_record_can_amend (const AleaRecord *record, AleaAmendment amendment);
gboolean alea_record_takes_rider (const AleaRecord *record, const AleaSheet *sheet,
                                  const AleaOption *toggle);

/* Rolls @step on @tapes alone. NULL unless that gives @outcome again: what was stored then does not
 * tell the whole roll, or the game has changed, and amending it would give a wrong answer. */
AleaOutcome *alea_outcome_replay (const AleaOutcome *outcome, AleaStep *step,
                                  const GPtrArray *tapes);
gboolean alea_fail_to_amend (GError **error);

gboolean alea_result_has_dice_of (const AleaResult *result, guint sides);

/* A typed roll's step, with today's values and aliases. */
AleaStep *alea_step_read_typed_again (const AleaResult *roll, AleaScope *scope, GError **error);

/* Fills in @plan for a request with one of those amendments. */
gboolean alea_plan_amendment (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                              AleaScope *scope, GError **error);
