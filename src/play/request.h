/* What a player asked for, by a button, the entry or a command. It owns nothing, and is made into a
 * plan at once. */

#pragma once

#include "play/bill.h"
#include "play/record.h"

#define ALEA_MAX_TIMES 100
/* Of one card: its attacks, and the saves against them. */
#define ALEA_MAX_ROLLS 500
#define ALEA_MAX_SAVES 2000

/* A target, or a further attacker. */
typedef struct
{
  const char *id;   /* may be NULL */
  const char *name; /* NULL for the sheet's */
  const AleaSheet *sheet;
} AleaParty;

/* It has a formula, an action, or an earlier record. Whatever does not apply is left zero. */
typedef struct
{
  /* The stored sheet whose values and buttons are meant. */
  const char *sheet_id;

  AleaFormula *formula;

  const AleaAction *action;
  const AleaChoices *choices;
  guint times;

  /* To be rolled again or changed, and for ALEA_AMEND_RIDER the name of the toggle. */
  const AleaRecord *earlier;
  AleaAmendment amendment;
  const char *rider;

  /* Nothing is spent, nor refused for want of it. */
  gboolean is_free;
  gboolean is_private;
  /* It has its bill, but is not refused for want of anything: it will not be rolled. */
  gboolean is_quote;

  /* For ALEA_AMEND_FOLLOW_UP: its id, and the places of the dice that the player picked. For
   * ALEA_AMEND_JUDGE, the choices may have a target. */
  const char *follow_up;
  const guint *chosen;
  guint n_chosen;
  /* For ALEA_AMEND_TAKE_BACK: the record that the earlier one followed up, and what that cost. The
   * second may be NULL. */
  const AleaRecord *restored;
  const AleaBill *refund;

  /* The action is on no stored sheet, so rolling it again repeats it as it was. */
  gboolean has_no_button;

  /* For an action, or for rolling one again. Attacks are dealt to the targets in turn, a save is
   * rolled by each, and a roll that does nothing to a target has none. */
  const AleaParty *targets;
  guint n_targets;
  /* Each is in the record, and none is left to roll a save at the table. */
  gboolean needs_every_target;
  /* Others who use their button of the same name after the sheet, on the same card. They have its
   * choices, but their own toggles that are on. */
  const AleaParty *allies;
  guint n_allies;

  /* The row of the earlier record to change; the sheet is then that of the row. ALEA_AMEND_BONUS
   * takes the bonus of the choices, ALEA_AMEND_TARGET their target, and ALEA_AMEND_REROLL the
   * chosen dice of this result of the row, for a point of the counter @payer if that is set. */
  guint row;
  const AleaResult *rerolled;
  const char *payer;
} AleaRequest;
