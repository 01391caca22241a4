/* What an outcome's damage comes to for those who take it. */

#pragma once

#include "play/record.h"

/* An AleaHarm for each type of its damage, after any halving. They point into @outcome. */
GArray *alea_outcome_list_harms (const AleaOutcome *outcome);

/* Through @guard, which may be NULL and which healing passes by. */
double alea_outcome_compute_taken (const AleaOutcome *outcome, const AleaGuard *guard,
                                   AleaShare share);

/* How much of it was due, by its save. None is, of what hangs on a save that was left to the table.
 */
AleaShare alea_blow_get_share (const AleaBlow *blow, const AleaStep *step);

/* Gives a fresh @outcome a blow for each aim of its step. Saves are those of the @earlier outcome,
 * if it is not NULL and has them; the rest are rolled. */
gboolean alea_outcome_strike (AleaOutcome *outcome, const AleaOutcome *earlier, AleaSource *source,
                              GError **error);

/* Puts @save, which it takes, in the place of the blow's. */
void alea_outcome_replace_save (AleaOutcome *outcome, guint index, AleaOutcome *save);

/* What @sheet, which was no target, would take of @record, hit by hit; or with @heals be given in
 * that way. A typed roll counts as damage without a type, or as any healing. */
gboolean alea_record_compute_taken (const AleaRecord *record, const AleaSheet *sheet,
                                    AleaShare share, AleaHealing heals, double *taken,
                                    GError **error);
