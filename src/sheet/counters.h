/* What changes on a sheet during a game: counters and toggles. */

#pragma once

#include "sheet/sheet.h"

typedef struct
{
  int left;
  int min;
  int max;
} AleaGauge;

gboolean alea_counter_read (const AleaCounter *counter, const AleaSheet *sheet, AleaScope *scope,
                            AleaGauge *gauge, GError **error);

/* The counter's own role; or, if no counter of the sheet has that one, the role that its name has
 * in the sheet's game. */
AleaCounterRole alea_counter_get_role (const AleaCounter *counter, const AleaSheet *sheet);

/* The first with that role, or NULL. */
AleaCounter *alea_sheet_find_counter (const AleaSheet *sheet, AleaCounterRole role);

/* The counters for rerolls that have a point left. @sheet may be NULL. */
GStrv alea_sheet_list_reroll_payers (const AleaSheet *sheet);

/* Reads "12" as that many left, and "-7" or "+3" as a change. Keeps within the gauge. */
gboolean alea_gauge_enter (AleaGauge *gauge, const char *text);

GStrv alea_sheet_list_active_toggles (const AleaSheet *sheet);

gboolean alea_action_only_spends (const AleaAction *action);

/* What a cost may name: each counter, and then each family of numbered ones with a prompt for the
 * number, as in "Level @slot slots". */
GStrv alea_sheet_list_payers (const AleaSheet *sheet);

/* Whether @counter, which may be NULL, names a counter or a family of them on the sheet. */
gboolean alea_sheet_has_payer (const AleaSheet *sheet, const char *counter);
void alea_cost_waive (AleaCost *cost);

/* For the formulas of a game's file, which are in standard notation whatever a sheet's are. */
gboolean alea_rule_compute (const char *formula, AleaScope *scope, int *number, GError **error);
void alea_scope_set_number (AleaScope *scope, const char *name, int number);
