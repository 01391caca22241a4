/* What to roll, with all that it needs, so that any thread can roll it. */

#pragma once

#include "store/record.h"

typedef struct
{
  /* Exactly one of these is set. */
  AleaFormula *formula;
  AleaPlan *plan;
  /* The stored sheet whose action or values are used, or NULL. */
  char *sheet_id;
} AleaRequest;

AleaRequest *alea_request_new_formula (AleaFormula *formula, const char *sheet_id);

/* Takes @plan. */
AleaRequest *alea_request_new_plan (AleaPlan *plan, const char *sheet_id);

void alea_request_free (AleaRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRequest, alea_request_free)

AleaRecord *alea_request_roll (const AleaRequest *request, AleaSource *source, GError **error);
