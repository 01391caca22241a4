#include "app/model/switching.h"

#include <glib/gi18n.h>

#include "play/sheet-events.h"
#include "play/turns.h"
#include "sheet/toggles.h"

GStrv
alea_context_switch_toggle (AleaContext *self, AleaSheetItem *item, const char *name,
                            gboolean is_on)
{
  AleaOption *toggle = alea_find_by_name (alea_sheet_item_get_sheet (item)->toggles, name);
  AleaTransaction *transaction;
  AleaSheet *sheet;
  GStrv ended = NULL;

  if (toggle == NULL || toggle->is_on == is_on)
    return NULL;

  transaction = alea_toggle_is_effect (toggle) ? alea_context_begin (self, NULL) : NULL;
  sheet =
      transaction ? alea_transaction_edit (transaction, item) : alea_sheet_item_begin_choice (item);
  toggle = alea_find_by_name (sheet->toggles, name);
  if (is_on)
    ended = alea_sheet_start_toggle (sheet, toggle);
  else
    alea_toggle_end (toggle);

  if (transaction != NULL)
    alea_transaction_commit (transaction);
  else
    alea_sheet_item_end_change (item);
  return ended;
}

GStrv
alea_context_start_effect (AleaContext *self, AleaSheetItem *item, const AleaOption *effect,
                           int amount)
{
  AleaTransaction *transaction = alea_context_begin (self, NULL);
  AleaSheet *sheet = alea_transaction_edit (transaction, item);
  AleaOption *toggle = alea_sheet_add_effect (sheet, effect);
  GStrv ended = alea_sheet_start_toggle (sheet, toggle);

  if (toggle->amount.max != NULL)
    toggle->amount.chosen = amount;
  alea_transaction_commit (transaction);
  return ended;
}

/* A game's effect is fitted to each sheet anew. */
static AleaOption *
add_fitted_effect (AleaSheet *sheet, const AleaOption *effect)
{
  g_autoptr (GPtrArray) effects = alea_sheet_list_game_effects (sheet);
  const AleaOption *fitted = effect->effect ? alea_find_by_name (effects, effect->name) : NULL;

  return alea_sheet_add_effect (sheet, fitted ? fitted : effect);
}

void
alea_context_switch_effect_of_targets (AleaContext *self, const AleaOption *effect, int amount)
{
  const GPtrArray *targets = alea_context_get_targets (self);
  AleaTransaction *transaction = alea_context_begin (self, NULL);
  gboolean ends = effect->is_on && amount == 0;

  for (guint i = 0; i < targets->len; i++)
    {
      AleaSheet *sheet = alea_transaction_edit (transaction, targets->pdata[i]);
      AleaOption *toggle = alea_sheet_find_effect (sheet, effect);

      if (toggle == NULL && !ends)
        toggle = add_fitted_effect (sheet, effect);
      if (toggle != NULL && ends)
        alea_toggle_end (toggle);
      else if (toggle != NULL)
        g_strfreev (alea_sheet_start_toggle (sheet, toggle));
      if (toggle != NULL && !ends && toggle->amount.max != NULL)
        toggle->amount.chosen = amount;
    }
  alea_transaction_commit (transaction);
}

void
alea_context_end_round (AleaContext *self, AleaSheetItem *item)
{
  AleaTransaction *transaction = alea_context_begin (self, _ ("End Round"));

  g_strfreev (alea_sheet_end_turn (alea_transaction_edit (transaction, item)));
  alea_transaction_commit (transaction);
}
