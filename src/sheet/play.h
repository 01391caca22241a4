/* What changes on a sheet during a game: counters and toggles. */

#pragma once

#include "sheet/outcome.h"
#include "sheet/sheet.h"

typedef struct
{
  int left;
  int min;
  int max;
} AleaGauge;

gboolean alea_counter_read (const AleaCounter *counter, const AleaSheet *sheet, AleaScope *scope,
                            AleaGauge *gauge, GError **error);

/* Reads "12" as that many left, and "-7" or "+3" as a change. Keeps within the gauge. */
gboolean alea_gauge_enter (AleaGauge *gauge, const char *text);

/* Whether that rest would refill anything. */
gboolean alea_sheet_needs_rest (const AleaSheet *sheet, AleaRest rest);
void alea_sheet_rest (AleaSheet *sheet, AleaRest rest);

GStrv alea_sheet_list_active_toggles (const AleaSheet *sheet);

/* What a roll takes from its sheet once it is made. */
typedef struct
{
  /* The amount, as a pointer, by the counter's name. */
  GHashTable *amounts;
  /* The names of the toggles that switch off. */
  GPtrArray *toggles;
} AleaBill;

/* Each fails if a counter is unknown or has too little left. With @times 0 nothing is too little.
 */
AleaBill *alea_bill_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                         const AleaChoices *choices, guint times, GError **error);
AleaBill *alea_bill_new_for_rider (const AleaSheet *sheet, AleaScope *scope,
                                   const AleaOption *toggle, GError **error);
void alea_bill_free (AleaBill *bill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaBill, alea_bill_free)

/* Such as "Level 1 slots −1", or NULL if it takes from no counter. */
char *alea_bill_describe (const AleaBill *bill);

void alea_sheet_pay (AleaSheet *sheet, const AleaBill *bill);
