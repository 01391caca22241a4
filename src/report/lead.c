#include "report/lead.h"

char *
alea_summary_dup_lead (const AleaSummary *summary, const AleaRecord *record)
{
  AleaTally tally = { 0 };

  if (summary->calls->len == 0 || !alea_record_has_rolls (record))
    return g_strdup (summary->verdict);

  for (guint i = 0; i < record->outcomes->len; i++)
    alea_tally_add (&tally, alea_record_get_outcome (record, i));
  tally.has_damage = FALSE;
  tally.healing = 0;
  return alea_tally_describe (&tally);
}
