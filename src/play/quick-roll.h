/* A roll that gets no card, such as a hit die, a recharge or what is typed into hit points. */

#pragma once

#include "sheet/sheet.h"

typedef struct
{
  /* Rounded down. */
  int total;
  /* The formula with its values filled in. */
  char *notation;
  /* Such as "[3, 1] + 2"; NULL if no die was thrown. */
  char *working;
} AleaQuickRoll;

/* Fails unless @text gives one number of at most nine digits. @roll must be empty. */
gboolean alea_quick_roll (AleaQuickRoll *roll, const char *text, AleaDialect dialect,
                          AleaScope *scope, AleaSource *source, GError **error);
void alea_quick_roll_clear (AleaQuickRoll *roll);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaQuickRoll, alea_quick_roll_clear)
