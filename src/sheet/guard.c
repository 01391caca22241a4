#include "sheet/guard.h"

#include <math.h>

#include "sheet/active.h"

AleaShare
alea_save_get_share (AleaSaveSuccess success, AleaVerdict verdict)
{
  if (success == ALEA_SAVE_BASIC && verdict == ALEA_VERDICT_CRITICAL_SUCCESS)
    return ALEA_SHARE_NONE;
  if (success == ALEA_SAVE_BASIC && verdict == ALEA_VERDICT_CRITICAL_FAILURE)
    return ALEA_SHARE_DOUBLE;
  if (alea_verdict_is_success (verdict))
    return success == ALEA_SAVE_NONE ? ALEA_SHARE_NONE : ALEA_SHARE_HALF;
  return ALEA_SHARE_FULL;
}

double
alea_share_of (AleaShare share, double amount)
{
  static const double factors[] = { 0, 0.5, 1, 2 };

  return floor (MAX (amount, 0) * factors[share]);
}

static void
clear_ward (gpointer ward)
{
  g_free (((AleaWard *)ward)->type);
}

AleaGuard *
alea_guard_new (const AleaGame *game)
{
  AleaGuard *guard = g_new (AleaGuard, 1);

  guard->game = game;
  guard->wards = g_array_new (FALSE, FALSE, sizeof (AleaWard));
  g_array_set_clear_func (guard->wards, clear_ward);
  return guard;
}

void
alea_guard_free (AleaGuard *guard)
{
  g_array_unref (guard->wards);
  g_free (guard);
}

/* @active is NULL for the sheet's own. */
static gboolean
add_wards (AleaGuard *guard, const AleaSheet *sheet, AleaScope *scope, const AleaActive *active,
           GError **error)
{
  const GPtrArray *changes = active ? active->toggle->damage_changes : sheet->damage_changes;

  for (guint i = 0; i < changes->len; i++)
    {
      const AleaDamageChange *change = changes->pdata[i];
      g_autofree char *text =
          active ? alea_active_fill (active, change->amount) : g_strdup (change->amount);
      int amount = 0;

      if (text != NULL && !alea_sheet_compute (sheet, scope, text, &amount, error))
        return FALSE;
      g_array_append_vals (guard->wards,
                           &(AleaWard){ g_strdup (change->type), change->effect,
                                        text ? (double)MAX (amount, 0) : (double)NAN },
                           1);
    }
  return TRUE;
}

AleaGuard *
alea_guard_new_for_sheet (const AleaSheet *sheet, GError **error)
{
  g_autoptr (AleaGuard) guard = alea_guard_new (sheet->game);
  g_autoptr (AleaScope) scope = alea_sheet_new_active_scope (sheet, NULL);

  if (!add_wards (guard, sheet, scope, NULL, error))
    return NULL;

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      AleaActive active;

      if (toggle->is_on && toggle->damage_changes->len > 0 &&
          (!alea_active_init (&active, toggle, sheet, scope, NULL, error) ||
           !add_wards (guard, sheet, scope, &active, error)))
        return NULL;
    }
  return g_steal_pointer (&guard);
}

/* Wards with the same effect do not stack: the greatest amount counts, and one halving. */
typedef struct
{
  gboolean scales[ALEA_DAMAGE_IMMUNE + 1];
  double amounts[ALEA_DAMAGE_IMMUNE + 1];
} Cover;

static gboolean
covers (const AleaGuard *guard, const AleaWard *ward, const char *type)
{
  return ward->type == NULL || alea_damage_types_match (&guard->game->combat, ward->type, type);
}

gboolean
alea_guard_has (const AleaGuard *guard, const char *type, AleaDamageEffect effect)
{
  if (effect != ALEA_DAMAGE_IMMUNE && alea_guard_has (guard, type, ALEA_DAMAGE_IMMUNE))
    return FALSE;

  for (guint i = 0; i < guard->wards->len; i++)
    {
      const AleaWard *ward = &g_array_index (guard->wards, AleaWard, i);

      if (ward->effect == effect && covers (guard, ward, type))
        return TRUE;
    }
  return FALSE;
}

static double
shift (const Cover *cover, double amount)
{
  return amount > 0 ? MAX (amount + cover->amounts[ALEA_DAMAGE_VULNERABLE] -
                               cover->amounts[ALEA_DAMAGE_RESISTANT],
                           0)
                    : 0;
}

double
alea_guard_take_type (const AleaGuard *guard, const char *type, double amount)
{
  Cover cover = { 0 };

  for (guint i = 0; i < guard->wards->len; i++)
    {
      const AleaWard *ward = &g_array_index (guard->wards, AleaWard, i);

      if (!covers (guard, ward, type))
        continue;
      if (ward->effect == ALEA_DAMAGE_IMMUNE)
        return 0;
      if (isnan (ward->amount))
        cover.scales[ward->effect] = TRUE;
      else if (ward->type != NULL)
        cover.amounts[ward->effect] = MAX (cover.amounts[ward->effect], ward->amount);
    }

  amount = shift (&cover, amount);
  if (cover.scales[ALEA_DAMAGE_RESISTANT])
    amount = floor (amount / 2);
  return cover.scales[ALEA_DAMAGE_VULNERABLE]
             ? floor (amount * guard->game->combat.vulnerability / 100)
             : amount;
}

double
alea_guard_take_total (const AleaGuard *guard, double total)
{
  Cover cover = { 0 };

  for (guint i = 0; i < guard->wards->len; i++)
    {
      const AleaWard *ward = &g_array_index (guard->wards, AleaWard, i);

      if (ward->type == NULL)
        cover.amounts[ward->effect] = fmax (cover.amounts[ward->effect], ward->amount);
    }
  return shift (&cover, total);
}

double
alea_guard_take (const AleaGuard *guard, const AleaHarm *harms, guint n_harms, AleaShare share)
{
  double total = 0;

  for (guint i = 0; i < n_harms; i++)
    total += alea_guard_take_type (guard, harms[i].type,
                                   alea_share_of (share, harms[i].amount) +
                                       alea_share_of (ALEA_SHARE_FULL, harms[i].beyond_save));
  return alea_guard_take_total (guard, total);
}

gboolean
alea_sheet_compute_taken (const AleaSheet *sheet, double amount, const char *type, double *taken,
                          GError **error)
{
  g_autoptr (AleaGuard) guard = alea_guard_new_for_sheet (sheet, error);

  if (guard != NULL)
    *taken = alea_guard_take (guard, &(AleaHarm){ type, amount }, 1, ALEA_SHARE_FULL);
  return guard != NULL;
}
