/* What to roll, with all that it needs, so that any thread can roll it. */

#pragma once

#include "store/record.h"

#define ALEA_MAX_TIMES 100

typedef struct
{
  /* What is rolled: one of these. An amendment has a typed roll's formula, a rider's plan, or
   * neither. */
  AleaFormula *formula;
  AleaPlan *plan;
  /* How many rolls of the plan the record holds. */
  guint times;
  /* The stored sheet whose action or values are used, or NULL. */
  char *sheet_id;

  AleaAmendment amendment;
  AleaRecord *amended;

  /* The gint64 faces of physical dice, to be used instead of the source; or NULL. */
  GArray *faces;
} AleaRequest;

/* @formula may be NULL. */
AleaRequest *alea_request_new_formula (AleaFormula *formula, const char *sheet_id);

/* Takes @plan, which may be NULL. */
AleaRequest *alea_request_new_plan (AleaPlan *plan, const char *sheet_id);

void alea_request_free (AleaRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaRequest, alea_request_free)

void alea_request_set_amendment (AleaRequest *request, AleaAmendment amendment,
                                 const AleaRecord *amended);

AleaRecord *alea_request_roll (const AleaRequest *request, AleaSource *source, GError **error);
