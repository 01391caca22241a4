#include "store/request.h"

AleaRequest *
alea_request_new_plan (AleaPlan *plan, const char *sheet_id)
{
  AleaRequest *request = g_new0 (AleaRequest, 1);

  request->plan = plan;
  request->sheet_id = g_strdup (sheet_id);
  return request;
}

AleaRequest *
alea_request_new_formula (AleaFormula *formula, const char *sheet_id)
{
  AleaRequest *request = alea_request_new_plan (NULL, sheet_id);

  request->formula = alea_formula_ref (formula);
  return request;
}

void
alea_request_free (AleaRequest *request)
{
  alea_formula_unref (request->formula);
  g_clear_pointer (&request->plan, alea_plan_free);
  g_free (request->sheet_id);
  g_free (request);
}

AleaRecord *
alea_request_roll (const AleaRequest *request, AleaSource *source, GError **error)
{
  return alea_record_roll (request->formula, request->plan, request->sheet_id, source, error);
}
