/* A request with its sheet filled in. It never changes, and any thread may roll it. */

#pragma once

#include "play/bill.h"
#include "play/request.h"

typedef struct
{
  /* The AleaStep to roll, in order. There is none for a button that only spends. */
  GPtrArray *steps;

  /* The stored sheet that was used, and what it owes once the record exists. Either may be NULL. */
  char *sheet_id;
  AleaBill *bill;

  /* What it rolls again or changes, and for a change the tapes of that. Either may be NULL. */
  AleaRecord *earlier;
  AleaAmendment amendment;
  GPtrArray *tapes;
  /* For a follow-up: the faces of a formula that is thrown again, or the guint places of a game's
   * dice that will be new. Either may be NULL. */
  GArray *spent_tape;
  GArray *new_dice;

  /* The sheet's counters, if the check has effects on them; otherwise NULL. */
  GPtrArray *purses;

  /* Also if the button or a sheet is secret. */
  gboolean is_private;
  gboolean is_veiled;

  /* As in its record. */
  char *series;
  guint times;
  GPtrArray *targets;
  /* An AleaPlan for each further attacker, or NULL. Their steps are among this one's, and each has
   * a sheet and a bill of its own to be settled. */
  GPtrArray *allies;
  /* The AleaBill, by name, of each toggle that is paid for only if it joins a hit; or NULL. */
  GHashTable *rider_bills;
  /* The one of the earlier record that it changes. */
  guint row;
} AleaPlan;

/* @sheet may be NULL; @scope has its values and the aliases. */
AleaPlan *alea_plan_new (const AleaRequest *request, const AleaSheet *sheet, AleaScope *scope,
                         GError **error);
AleaPlan *alea_plan_new_blank (void);
AleaPlan *alea_plan_ref (AleaPlan *plan);
void alea_plan_unref (AleaPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaPlan, alea_plan_unref)

/* It must have a step. */
AleaRecord *alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error);

/* All that the sheet owes for the plan's @record: the bill, and the effects of the check, less
 * those of a record that it takes the place of. */
AleaBill *alea_plan_settle (const AleaPlan *plan, const AleaRecord *record);
