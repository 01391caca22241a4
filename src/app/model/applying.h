/* Taking a roll's damage, or its healing, to hit points. It goes to the roll's own targets; or if
 * it had none, to the selected ones; or else to the current sheet, unless that made the attack. */

#pragma once

#include "app/model/alea-context.h"

/* Whether there is anything to apply, and anyone with hit points to take it. */
gboolean alea_context_can_apply (AleaContext *self, const AleaRecord *record);

/* Whether it was applied before an amendment that changed what it deals. Applying it then makes
 * only the difference, to those who took it. */
gboolean alea_context_needs_correction (AleaContext *self, const AleaRecord *record);

/* Whether it has been applied as it now stands, and not undone. One that was applied in an earlier
 * run cannot be corrected, and counts whatever has become of it. */
gboolean alea_context_is_applied (AleaContext *self, const AleaRecord *record);

/* Such as "Goblin 2" or "3 targets"; NULL if it cannot be applied. */
char *alea_context_describe_receivers (AleaContext *self, const AleaRecord *record);

/* What it takes to keep up concentration. */
typedef struct
{
  AleaSheetItem *item;
  int difficulty;
} AleaDueSave;

typedef struct
{
  guint serial;
  /* What happened, in a line. */
  char *text;
  /* Each AleaDueSave. */
  GArray *saves;
} AleaApplied;

void alea_applied_clear (AleaApplied *applied);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaApplied, alea_applied_clear)

/* As one step of undo. Fails if it is applied already. */
gboolean alea_context_apply (AleaContext *self, const AleaRecord *record, AleaApplied *applied,
                             GError **error);

/* Makes the temporary hit points @amount, be that more or fewer than there are. */
void alea_context_set_temporary (AleaContext *self, AleaSheetItem *item, int amount);
