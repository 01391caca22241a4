#include "store/request.h"

#include "store/amendment.h"

AleaRequest *
alea_request_new_plan (AleaPlan *plan, const char *sheet_id)
{
  AleaRequest *request = g_new0 (AleaRequest, 1);

  request->plan = plan;
  request->times = 1;
  request->sheet_id = g_strdup (sheet_id);
  return request;
}

AleaRequest *
alea_request_new_formula (AleaFormula *formula, const char *sheet_id)
{
  AleaRequest *request = alea_request_new_plan (NULL, sheet_id);

  request->formula = formula ? alea_formula_ref (formula) : NULL;
  return request;
}

void
alea_request_free (AleaRequest *request)
{
  alea_formula_unref (request->formula);
  g_clear_pointer (&request->plan, alea_plan_free);
  g_free (request->sheet_id);
  g_clear_pointer (&request->amended, alea_record_unref);
  g_clear_pointer (&request->faces, g_array_unref);
  g_free (request);
}

void
alea_request_set_amendment (AleaRequest *request, AleaAmendment amendment,
                            const AleaRecord *amended)
{
  request->amendment = amendment;
  request->amended = alea_record_ref ((AleaRecord *)amended);
}

static gboolean
check_size (const AleaOutcome *outcome, guint *n_numbers, GError **error)
{
  const GPtrArray *lists[] = { outcome->damage, outcome->critical_damage, outcome->inner_rolls };

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; i < lists[l]->len; i++)
      if (!alea_result_check_size (((const AleaDamageRoll *)lists[l]->pdata[i])->roll, n_numbers,
                                   ALEA_NO_SPAN, error))
        return FALSE;
  return outcome->check == NULL ||
         alea_result_check_size (outcome->check, n_numbers, ALEA_NO_SPAN, error);
}

static AleaRecord *
roll_batch (const AleaRequest *request, AleaSource *source, GError **error)
{
  g_autoptr (AleaRecord) record =
      alea_record_new_now (alea_source_get_origin (source), request->sheet_id);
  guint n_numbers = 0;

  for (guint i = 0; i < request->times; i++)
    {
      AleaOutcome *outcome = alea_plan_roll (request->plan, source, error);

      if (outcome == NULL)
        return NULL;
      g_clear_pointer (&outcome->recipe, alea_recipe_free);
      alea_record_add_outcome (record, outcome);
      if (!check_size (outcome, &n_numbers, error))
        return NULL;
    }
  return g_steal_pointer (&record);
}

AleaRecord *
alea_request_roll (const AleaRequest *request, AleaSource *source, GError **error)
{
  g_autoptr (AleaSource) given =
      request->faces ? alea_source_new_faces ((const gint64 *)(gconstpointer)request->faces->data,
                                              request->faces->len)
                     : NULL;
  AleaRecord *record;

  source = given ? given : source;
  if (request->amendment > ALEA_AMEND_AGAIN)
    return alea_record_amend (request->amended, request->amendment, request->plan, request->formula,
                              source, error);

  record = request->times > 1 ? roll_batch (request, source, error)
                              : alea_record_roll (request->formula, request->plan,
                                                  request->sheet_id, source, error);
  if (record != NULL && request->amended != NULL)
    {
      record->amends = g_strdup (request->amended->id);
      record->amendment = ALEA_AMEND_AGAIN;
    }
  return record;
}
