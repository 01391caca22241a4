/* What leads a card, before its numbers. */

#pragma once

#include "report/summary.h"

/* The summary's verdict, less the damage of several rolls if a call tells that. May be NULL. */
char *alea_summary_dup_lead (const AleaSummary *summary, const AleaRecord *record);
