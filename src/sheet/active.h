/* What toggles that are on do to a sheet's numbers. */

#pragma once

#include "sheet/sheet.h"

typedef struct
{
  int min;
  int max;
  int chosen;
} AleaAmountRange;

/* The toggle must have an amount. */
gboolean alea_toggle_read_amount (const AleaOption *toggle, const AleaSheet *sheet,
                                  AleaScope *scope, AleaAmountRange *range, GError **error);

/* A toggle that is on. */
typedef struct
{
  const AleaOption *toggle;
  int amount;
} AleaActive;

/* @amounts, which may be NULL, has amounts as pointers by name, in place of those on the sheet. */
gboolean alea_active_init (AleaActive *active, const AleaOption *toggle, const AleaSheet *sheet,
                           AleaScope *scope, GHashTable *amounts, GError **error);

/* One of the toggle's formulas, which may be NULL, with its amount filled in. */
char *alea_active_fill (const AleaActive *active, const char *formula);

/* What a bonus comes to on average; 0 for NULL. */
double alea_formula_get_worth (AleaFormula *bonus);

/* Whether another of the AleaActive has a better bonus, or a worse penalty, of the same type than
 * the one at @index. @worths has a number for each. */
gboolean alea_active_is_outdone (const GArray *actives, const double *worths, guint index);

/* The sheet's scope anew, with the aliases of @scope and what each AleaActive adds to values. */
AleaScope *alea_sheet_new_scope_with (const AleaSheet *sheet, AleaScope *scope,
                                      const GArray *actives, GError **error);

/* With what is added by the toggles that are on and keep to no buttons. If one of those is broken,
 * it is the plain scope. */
AleaScope *alea_sheet_new_active_scope (const AleaSheet *sheet, const GPtrArray *aliases);

/* The level that @action is cast at: the sheet's slot, and at least its own. 0 if it has none. */
gboolean alea_action_read_slot (const AleaAction *action, const AleaSheet *sheet, AleaScope *scope,
                                int *slot, GError **error);
void alea_scope_set_slot (AleaScope *scope, int slot);

/* With the toggles that are on; NaN if the sheet has none. */
gboolean alea_sheet_compute_defense (const AleaSheet *sheet, double *defense, GError **error);
