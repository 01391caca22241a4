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

void
alea_context_end_round (AleaContext *self, AleaSheetItem *item)
{
  AleaTransaction *transaction = alea_context_begin (self, _ ("End Round"));

  g_strfreev (alea_sheet_end_turn (alea_transaction_edit (transaction, item)));
  alea_transaction_commit (transaction);
}
