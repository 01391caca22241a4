/* What a roll costs. */

#pragma once

#include "play/step.h"

/* What a roll takes from its sheet once it is made. */
typedef struct
{
  /* The amount, as a pointer, by the counter's name. */
  GHashTable *amounts;
  /* The names of the toggles that switch off. */
  GPtrArray *toggles;
  /* And of those that start. */
  GPtrArray *started;
} AleaBill;

/* Each fails if a counter is unknown or has too little left. With @times 0 nothing is too little.
 */
AleaBill *alea_bill_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                         const AleaChoices *choices, guint times, GError **error);
AleaBill *alea_bill_new_for_rider (const AleaSheet *sheet, AleaScope *scope,
                                   const AleaOption *toggle, GError **error);
AleaBill *alea_bill_new_for_point (const AleaSheet *sheet, AleaScope *scope, const char *counter,
                                   GError **error);
/* These add to @bill. A button's is its own cost and the toggle that it starts; @variant may be
 * NULL. */
gboolean alea_bill_charge_action (AleaBill *bill, const AleaSheet *sheet, AleaScope *scope,
                                  const AleaAction *action, const char *variant, guint times,
                                  GError **error);
gboolean alea_bill_charge_toggle (AleaBill *bill, const AleaSheet *sheet, AleaScope *scope,
                                  const AleaOption *toggle, GHashTable *amounts, guint times,
                                  GError **error);
/* For the AleaEffect of a follow-up. A counter that the sheet lacks costs nothing. */
AleaBill *alea_bill_new_for_effects (const AleaSheet *sheet, AleaScope *scope,
                                     const GArray *effects, guint times, GError **error);
/* An empty one for NULL. */
AleaBill *alea_bill_copy (const AleaBill *original);
void alea_bill_free (AleaBill *bill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaBill, alea_bill_free)

void alea_bill_add (AleaBill *bill, const char *counter, int amount);

/* Takes the amounts of @refund off, and leaves its toggles on. */
void alea_bill_refund (AleaBill *bill, const AleaBill *refund);

/* The one of @counters, or of other named things, that @effect is about; NULL if there is none. */
gpointer alea_effect_find_counter (const AleaEffect *effect, const GPtrArray *counters);

gboolean alea_bill_spends (const AleaBill *bill);
gboolean alea_bill_is_empty (const AleaBill *bill);

/* Such as "Level 1 slots −1", or NULL if it takes from no counter. */
char *alea_bill_describe (const AleaBill *bill);

void alea_sheet_pay (AleaSheet *sheet, const AleaBill *bill);
