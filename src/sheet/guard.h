/* What a creature takes of the damage that is dealt to it. */

#pragma once

#include "sheet/sheet.h"

/* How much of the damage is due, as after a save. */
typedef enum
{
  ALEA_SHARE_NONE,
  ALEA_SHARE_HALF,
  ALEA_SHARE_FULL,
  ALEA_SHARE_DOUBLE,
} AleaShare;

AleaShare alea_save_get_share (AleaSaveSuccess success, AleaVerdict verdict);

/* Rounded down. */
double alea_share_of (AleaShare share, double amount);

/* All of one type of damage in one hit. */
typedef struct
{
  const char *type; /* may be NULL */
  double amount;
  /* More of it, which no save changes. */
  double beyond_save;
} AleaHarm;

/* A resistance, a vulnerability or an immunity, worked out. */
typedef struct
{
  char *type; /* NULL for all damage */
  AleaDamageEffect effect;
  double amount; /* NaN for half or double */
} AleaWard;

typedef struct
{
  const AleaGame *game;
  /* Each AleaWard; it frees their types. */
  GArray *wards;
} AleaGuard;

/* Against nothing. */
AleaGuard *alea_guard_new (const AleaGame *game);
/* From the sheet and its toggles that are on. */
AleaGuard *alea_guard_new_for_sheet (const AleaSheet *sheet, GError **error);
void alea_guard_free (AleaGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaGuard, alea_guard_free)

/* What is taken of one hit. */
double alea_guard_take (const AleaGuard *guard, const AleaHarm *harms, guint n_harms,
                        AleaShare share);

/* Its two stages: for each type, and then once for their sum. */
double alea_guard_take_type (const AleaGuard *guard, const char *type, double amount);
double alea_guard_take_total (const AleaGuard *guard, double total);

/* Whether one of its wards has that effect on that type. An immunity hides the others. */
gboolean alea_guard_has (const AleaGuard *guard, const char *type, AleaDamageEffect effect);

/* What @sheet takes of an @amount of one @type, which may be NULL. */
gboolean alea_sheet_compute_taken (const AleaSheet *sheet, double amount, const char *type,
                                   double *taken, GError **error);
