/* One entry of the log: a typed roll, or a roll of a sheet's action. It never changes. */

#pragma once

#include "engine/roll/source.h"
#include "sheet/plan.h"

/* The names of AleaOrigin in files, ended by NULL. */
extern const char *const alea_origin_names[];

typedef struct
{
  char *id;
  GDateTime *time;
  AleaOrigin origin;
  /* The stored sheet whose action or values were used, or NULL. */
  char *sheet_id;
  /* The id of the record that this one amends, or NULL; and whether it takes that one's place. */
  char *amends;
  gboolean supersedes;

  /* Exactly one of these is set. */
  AleaResult *roll;
  AleaOutcome *outcome;
} AleaRecord;

/* Blank, to be filled in. */
AleaRecord *alea_record_new (void);
AleaRecord *alea_record_ref (AleaRecord *record);
void alea_record_unref (AleaRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRecord, alea_record_unref)

/* Rolls @formula, or else @plan, now. */
AleaRecord *alea_record_roll (AleaFormula *formula, const AleaPlan *plan, const char *sheet_id,
                              AleaSource *source, GError **error);

/* The outcomes of an action, which may have been rolled several times at once; 0 if typed. */
guint alea_record_count_outcomes (const AleaRecord *record);
const AleaOutcome *alea_record_get_outcome (const AleaRecord *record, guint index);

/* The AleaResult that hold, between them and once each, the dice thrown for this record. Dice that
 * an amendment kept from the roll that it amends are not among them. */
GPtrArray *alea_record_list_throws (const AleaRecord *record);

/* The typed roll, or the action's check; NULL for an action without one. */
const AleaResult *alea_record_get_main_roll (const AleaRecord *record);

/* The number to sort by: the main roll's first total, or else the damage. NaN for a text. */
double alea_record_get_total (const AleaRecord *record);

/* ISO 8601, with the offset of the place where it was rolled. */
char *alea_record_format_time (const AleaRecord *record);
