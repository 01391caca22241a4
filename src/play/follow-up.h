/* What a game lets a player do about a roll after seeing it, such as pushing it. */

#pragma once

#include "play/plan.h"

typedef struct
{
  const char *id;
  const char *label;
  /* How many dice the player picks at most, or 0 if there is no choice; and the guint places, among
   * the dice of the record's main roll, of those that can be thrown again. */
  guint choose;
  GArray *dice;
  /* Such as "Willpower −1", and why the sheet cannot pay that. Either may be NULL. */
  char *cost;
  char *refusal;
} AleaOffer;

/* The AleaOffer that @record can take now. @sheet, which would pay, may be NULL. */
GPtrArray *alea_record_list_follow_ups (const AleaRecord *record, const AleaSheet *sheet);

/* The same for one of its rows; the first is for a record that has no others. */
GPtrArray *alea_record_list_row_follow_ups (const AleaRecord *record, guint row,
                                            const AleaSheet *sheet);

/* Fills in @plan for a request with ALEA_AMEND_FOLLOW_UP. */
gboolean alea_plan_follow_up (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                              AleaScope *scope, GError **error);

/* Likewise for ALEA_AMEND_TAKE_BACK. The dice that were thrown meanwhile stay in the log. */
gboolean alea_plan_take_back (AleaPlan *plan, const AleaRequest *request, GError **error);
