/* One entry of the log: what rolling a plan gave. It never changes.
 */

#pragma once

#include "engine/roll/source.h"
#include "play/outcome.h"
#include "play/step.h"

/* How a record differs from the one that it amends. */
typedef enum
{
  ALEA_AMEND_NOTHING,
  ALEA_AMEND_AGAIN,
  ALEA_AMEND_RIDER,
  ALEA_AMEND_ADVANTAGE,
  ALEA_AMEND_DISADVANTAGE,
  ALEA_AMEND_CRITICAL,
  ALEA_AMEND_ORDINARY,
  ALEA_AMEND_HALF,
  ALEA_AMEND_WHOLE,
  ALEA_AMEND_FOLLOW_UP,
  ALEA_AMEND_JUDGE,
  ALEA_AMEND_TAKE_BACK,
  ALEA_AMEND_BONUS,
  ALEA_AMEND_REROLL,
  ALEA_AMEND_TARGET,
} AleaAmendment;

/* The names of AleaOrigin and AleaAmendment in files, ended by NULL. */
extern const char *const alea_origin_names[];
extern const char *const alea_amendment_names[];

/* What a check's effects asked of a counter, and how much of that its range allowed. */
typedef struct
{
  char *counter;
  int asked;
  int made;
} AleaChange;

typedef struct
{
  char *id;
  GDateTime *time;
  AleaOrigin origin;
  /* The stored sheet whose action or values were used, or NULL. */
  char *sheet_id;

  /* The id of the record that this one amends, or NULL; and whether it takes that one's place. */
  char *amends;
  AleaAmendment amendment;
  gboolean supersedes;
  /* Of one that does: the dice thrown for it, and the earlier dice that no longer count. Either may
   * be NULL. */
  AleaResult *thrown;
  AleaResult *set_aside;

  /* An AleaOutcome for each step; never empty. */
  GPtrArray *outcomes;
  /* Each AleaChange of the roll as it now stands, whatever it amends. */
  GPtrArray *changes;

  /* As it was rolled; the log may reveal it later. */
  gboolean is_secret;
  /* The table may know only its totals and outcomes. */
  gboolean is_veiled;

  /* Of a button with a count or steps, or of several attackers: the button's name, and how many
   * times it was pressed. Otherwise NULL and 0. */
  char *series;
  guint times;
  /* Each AleaTarget; may be empty. */
  GPtrArray *targets;
} AleaRecord;

/* Blank, to be filled in. */
AleaRecord *alea_record_new (void);
/* The same with a fresh id and the present time. */
AleaRecord *alea_record_new_now (AleaOrigin origin, const char *sheet_id);
AleaRecord *alea_record_ref (AleaRecord *record);
void alea_record_unref (AleaRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRecord, alea_record_unref)

const AleaOutcome *alea_record_get_outcome (const AleaRecord *record, guint index);

/* Its rows, each of which can be amended alone, are its outcomes and then the saves of all these.
 */
guint alea_record_count_rows (const AleaRecord *record);
/* NULL beyond the last. */
const AleaOutcome *alea_record_get_row (const AleaRecord *record, guint row);
/* For a row that is a save: the outcome that it is against, and the index of its blow there. */
gboolean alea_record_find_save (const AleaRecord *record, guint row, guint *outcome, guint *blow);
/* The id of the sheet that rolled it, whose toggles and counters an amendment uses; may be NULL. */
const char *alea_record_get_sheet_id_of (const AleaRecord *record, guint row);

/* The button that was pressed; NULL for a typed roll. */
const char *alea_record_get_action (const AleaRecord *record);

/* Whether its JSON has a list of rolls, though that may hold only one. */
static inline gboolean
alea_record_has_rolls (const AleaRecord *record)
{
  return record->series != NULL || record->outcomes->len > 1;
}

/* All that the target at @place takes, or with @heals is given in that way. */
double alea_record_get_taken (const AleaRecord *record, guint place, AleaHealing heals);

/* That of its first outcome, which names the record. */
const AleaStep *alea_record_get_step (const AleaRecord *record);

/* NULL unless it is a typed roll. */
const AleaResult *alea_record_get_typed_roll (const AleaRecord *record);

/* The AleaResult that hold, between them and once each, the dice thrown for this record. Dice that
 * an amendment kept from the roll that it amends are not among them. */
GPtrArray *alea_record_list_throws (const AleaRecord *record);

/* The first outcome's check; NULL for an action without one. */
const AleaResult *alea_record_get_main_roll (const AleaRecord *record);

/* The number to sort by: the highest total of any of its rolls. NaN if they gave only texts. */
double alea_record_get_total (const AleaRecord *record);

/* Of all its outcomes together, after any halving. NaN if no damage was rolled. */
double alea_record_get_damage (const AleaRecord *record);

/* ISO 8601, with the offset of the place where it was rolled. */
char *alea_record_format_time (const AleaRecord *record);
