#include "play/bill.h"

#include <glib/gi18n-lib.h>

#include "sheet/active.h"
#include "sheet/counters.h"
#include "sheet/references.h"
#include "sheet/toggles.h"

typedef struct
{
  const AleaSheet *sheet;
  AleaScope *scope;
  guint times;
  AleaBill *bill;
  GError *error;
} Billing;

void
alea_bill_free (AleaBill *bill)
{
  g_hash_table_unref (bill->amounts);
  g_ptr_array_unref (bill->toggles);
  g_ptr_array_unref (bill->started);
  g_free (bill);
}

void
alea_bill_add (AleaBill *bill, const char *counter, int amount)
{
  gint64 total = (gint64)GPOINTER_TO_INT (g_hash_table_lookup (bill->amounts, counter)) + amount;

  total = CLAMP (total, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER);
  if (total != 0)
    g_hash_table_insert (bill->amounts, g_strdup (counter), GINT_TO_POINTER ((int)total));
  else
    g_hash_table_remove (bill->amounts, counter);
}

static void
copy_amount (gpointer counter, gpointer amount, gpointer bill)
{
  alea_bill_add (bill, counter, GPOINTER_TO_INT (amount));
}

AleaBill *
alea_bill_copy (const AleaBill *original)
{
  AleaBill *bill = g_new (AleaBill, 1);

  bill->amounts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  bill->toggles = g_ptr_array_new_with_free_func (g_free);
  bill->started = g_ptr_array_new_with_free_func (g_free);
  if (original != NULL)
    g_hash_table_foreach (original->amounts, copy_amount, bill);
  for (guint i = 0; original != NULL && i < original->toggles->len; i++)
    g_ptr_array_add (bill->toggles, g_strdup (original->toggles->pdata[i]));
  for (guint i = 0; original != NULL && i < original->started->len; i++)
    g_ptr_array_add (bill->started, g_strdup (original->started->pdata[i]));
  return bill;
}

static void
give_back (gpointer counter, gpointer amount, gpointer bill)
{
  alea_bill_add (bill, counter, -GPOINTER_TO_INT (amount));
}

void
alea_bill_refund (AleaBill *bill, const AleaBill *refund)
{
  guint place;

  g_hash_table_foreach (refund->amounts, give_back, bill);
  for (guint i = 0; i < refund->toggles->len; i++)
    if (g_ptr_array_find_with_equal_func (bill->toggles, refund->toggles->pdata[i], g_str_equal,
                                          &place))
      g_ptr_array_remove_index (bill->toggles, place);
}

static Billing
start_billing (const AleaSheet *sheet, AleaScope *scope, guint times)
{
  return (Billing){ sheet, scope, times, alea_bill_copy (NULL) };
}

static AleaBill *
finish_billing (Billing *billing, GError **error)
{
  if (billing->error == NULL)
    return billing->bill;

  g_propagate_error (error, billing->error);
  alea_bill_free (billing->bill);
  return NULL;
}

static char *
fill_in_number (const char *name, char sign, gpointer data)
{
  Billing *billing = data;
  g_autofree char *reference = alea_spell_reference (name, sign);
  int number;

  if (billing->error != NULL ||
      !alea_sheet_compute (billing->sheet, billing->scope, reference, &number, &billing->error))
    return NULL;
  return g_strdup_printf ("%d", number);
}

static const AleaCounter *
find_counter (Billing *billing, const char *written)
{
  const AleaCounter *counter = alea_find_by_name (billing->sheet->counters, written);
  g_autofree char *name =
      counter ? NULL : alea_replace_references (written, fill_in_number, billing);

  if (counter == NULL && billing->error == NULL &&
      (counter = alea_find_by_name (billing->sheet->counters, name)) == NULL)
    alea_set_error (&billing->error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("There is no counter named “%s”"), name);
  return counter;
}

static void
take (Billing *billing, const AleaCounter *counter, const AleaGauge *gauge, gint64 amount)
{
  gint64 total = GPOINTER_TO_INT (g_hash_table_lookup (billing->bill->amounts, counter->name)) +
                 amount * MAX (billing->times, 1);

  total = CLAMP (total, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER);
  if (billing->times > 0 && total > gauge->left - gauge->min)
    alea_set_error (&billing->error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("Not enough “%s”: this costs %d, with %d left"), counter->name, (int)total,
                    gauge->left);
  else
    g_hash_table_insert (billing->bill->amounts, g_strdup (counter->name),
                         GINT_TO_POINTER ((int)total));
}

static void
charge (Billing *billing, const AleaCost *cost)
{
  const AleaCounter *counter =
      cost->counter && !billing->error ? find_counter (billing, cost->counter) : NULL;
  AleaGauge gauge;
  int amount = 1;

  if (counter != NULL &&
      alea_counter_read (counter, billing->sheet, billing->scope, &gauge, &billing->error) &&
      (cost->amount == NULL ||
       alea_sheet_compute (billing->sheet, billing->scope, cost->amount, &amount, &billing->error)))
    take (billing, counter, &gauge, amount);
}

gpointer
alea_effect_find_counter (const AleaEffect *effect, const GPtrArray *counters)
{
  gpointer counter = NULL;

  for (const char *const *name = effect->rule->counter; counter == NULL && *name != NULL; name++)
    counter = alea_find_by_name (counters, *name);
  return counter;
}

static void
charge_effect (Billing *billing, const AleaEffect *effect)
{
  const AleaCounter *counter = alea_effect_find_counter (effect, billing->sheet->counters);
  AleaGauge gauge;
  gint64 left;

  if (counter == NULL ||
      !alea_counter_read (counter, billing->sheet, billing->scope, &gauge, &billing->error))
    return;

  left = effect->rule->sets ? MAX (effect->amount, gauge.min) : (gint64)gauge.left + effect->amount;
  if (MIN (left, gauge.max) != gauge.left)
    take (billing, counter, &gauge, gauge.left - MIN (left, gauge.max));
}

AleaBill *
alea_bill_new_for_effects (const AleaSheet *sheet, AleaScope *scope, const GArray *effects,
                           guint times, GError **error)
{
  Billing billing = start_billing (sheet, scope, times);

  for (guint i = 0; i < effects->len && billing.error == NULL; i++)
    charge_effect (&billing, &g_array_index (effects, AleaEffect, i));
  return finish_billing (&billing, error);
}

static gboolean
report (Billing *billing, GError **error)
{
  if (billing->error != NULL)
    g_propagate_error (error, billing->error);
  return billing->error == NULL;
}

gboolean
alea_bill_charge_toggle (AleaBill *bill, const AleaSheet *sheet, AleaScope *scope,
                         const AleaOption *toggle, GHashTable *amounts, guint times, GError **error)
{
  Billing billing = { sheet, scope, times, bill };
  g_autofree char *counter = NULL;
  g_autofree char *amount = NULL;
  AleaActive active;

  if (!alea_active_init (&active, toggle, sheet, scope, amounts, error))
    return FALSE;

  counter = toggle->amount.max ? alea_active_fill (&active, toggle->cost.counter)
                               : g_strdup (toggle->cost.counter);
  amount = alea_active_fill (&active, toggle->cost.amount);
  charge (&billing, &(AleaCost){ counter, amount });
  if (toggle->once && toggle->is_on)
    g_ptr_array_add (bill->toggles, g_strdup (toggle->name));
  return report (&billing, error);
}

gboolean
alea_bill_charge_action (AleaBill *bill, const AleaSheet *sheet, AleaScope *scope,
                         const AleaAction *action, const char *variant, guint times, GError **error)
{
  const AleaOption *option = variant ? alea_find_by_name (action->variants, variant) : NULL;
  const AleaCost *cost = option && option->cost.counter ? &option->cost : &action->cost;
  const AleaOption *started =
      action->starts ? alea_find_by_name (sheet->toggles, action->starts) : NULL;
  g_autoptr (AleaScope) casting = NULL;
  Billing billing = { sheet, scope, times, bill };
  int slot;

  if (action->starts != NULL && started == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has no effect named “%s”"), sheet->name, action->starts);
  if (!alea_action_read_slot (action, sheet, scope, &slot, error))
    return FALSE;

  if (slot > 0 && cost->counter != NULL)
    alea_scope_set_slot (billing.scope = casting = alea_sheet_new_scope (sheet, NULL), slot);
  charge (&billing, cost);
  if (started != NULL)
    g_ptr_array_add (bill->started, g_strdup (started->name));
  return report (&billing, error);
}

AleaBill *
alea_bill_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               const AleaChoices *choices, guint times, GError **error)
{
  g_autoptr (AleaBill) bill = alea_bill_copy (NULL);

  if (!alea_bill_charge_action (bill, sheet, scope, action, choices->variant, times, error))
    return NULL;
  for (GStrv name = choices->toggles; name != NULL && *name != NULL; name++)
    {
      const AleaOption *toggle = alea_find_by_name (sheet->toggles, *name);

      if (toggle != NULL && !alea_bill_charge_toggle (bill, sheet, scope, toggle, choices->amounts,
                                                      toggle->once ? MIN (times, 1) : times, error))
        return NULL;
    }
  return g_steal_pointer (&bill);
}

AleaBill *
alea_bill_new_for_rider (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle,
                         GError **error)
{
  g_autoptr (AleaBill) bill = alea_bill_copy (NULL);

  return alea_bill_charge_toggle (bill, sheet, scope, toggle, NULL, 1, error)
             ? g_steal_pointer (&bill)
             : NULL;
}

AleaBill *
alea_bill_new_for_point (const AleaSheet *sheet, AleaScope *scope, const char *counter,
                         GError **error)
{
  Billing billing = start_billing (sheet, scope, 1);

  charge (&billing, &(AleaCost){ (char *)counter });
  return finish_billing (&billing, error);
}

gboolean
alea_bill_spends (const AleaBill *bill)
{
  return g_hash_table_size (bill->amounts) > 0;
}

gboolean
alea_bill_is_empty (const AleaBill *bill)
{
  return !alea_bill_spends (bill) && bill->toggles->len == 0 && bill->started->len == 0;
}

char *
alea_bill_describe (const AleaBill *bill)
{
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (bill->amounts), (GCompareFunc)g_utf8_collate);
  GString *text = g_string_new (NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      int amount = GPOINTER_TO_INT (g_hash_table_lookup (bill->amounts, name->data));

      g_string_append_printf (text, "%s%s %s%d", text->len > 0 ? ", " : "",
                              (const char *)name->data, amount < 0 ? "+" : "−", ABS (amount));
    }
  return g_string_free (text, text->len == 0);
}

void
alea_sheet_pay (AleaSheet *sheet, const AleaBill *bill)
{
  g_autoptr (AleaScope) scope = alea_bill_spends (bill) ? alea_sheet_new_scope (sheet, NULL) : NULL;

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      AleaCounter *counter = sheet->counters->pdata[i];
      gint64 spent = (gint64)counter->spent +
                     GPOINTER_TO_INT (g_hash_table_lookup (bill->amounts, counter->name));
      AleaGauge gauge;

      /* Effects are known only after the roll, so two quick ones may both count on the last point.
       */
      if (spent > counter->spent && alea_counter_read (counter, sheet, scope, &gauge, NULL))
        spent = MIN (spent, MAX (counter->spent, (gint64)gauge.max - gauge.min));
      counter->spent = (int)CLAMP (spent, 0, (gint64)2 * ALEA_MAX_SHEET_NUMBER);
    }

  for (guint i = 0; i < sheet->toggles->len; i++)
    if (g_ptr_array_find_with_equal_func (bill->toggles, alea_name_of (sheet->toggles->pdata[i]),
                                          g_str_equal, NULL))
      alea_toggle_end (sheet->toggles->pdata[i]);

  for (guint i = 0; i < bill->started->len; i++)
    {
      AleaOption *toggle = alea_find_by_name (sheet->toggles, bill->started->pdata[i]);

      if (toggle != NULL)
        g_strfreev (alea_sheet_start_toggle (sheet, toggle));
    }
}
