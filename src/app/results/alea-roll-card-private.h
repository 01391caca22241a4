#pragma once

#include "app/odds/alea-chance-label.h"
#include "app/results/alea-follow-ups.h"
#include "app/results/alea-roll-card.h"
#include "app/results/card-lines.h"
#include "app/widgets/alea-wrap-box.h"

struct _AleaRollCard
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkWidget *private_mark;
  GtkLabel *verdict;
  GtkWidget *copy_button;
  GtkWidget *again_button;
  GtkMenuButton *menu_button;
  GtkBox *lines;
  AleaWrapBox *buttons;
  AleaChanceLabel *chance;

  AleaContext *context;
  GSettings *settings;
  AleaRollItem *item;
  AleaCardLines made;
  /* In `lines`, or NULL. */
  AleaFollowUps *follow_ups;
  /* A row's menu or a question, or NULL. */
  GtkWidget *popover;
  gboolean is_armed;
  gboolean has_rerolls;
  gboolean is_newest;
  gboolean shows_failure;
  /* As it was when the buttons were made. */
  gboolean is_applied;
  gboolean needs_correction;
};

/* These are in card-amending.c. The second makes buttons of the dice that can be rerolled. */
void alea_roll_card_install_amendments (GtkWidgetClass *klass);
void alea_roll_card_arm_dice (AleaRollCard *self);
