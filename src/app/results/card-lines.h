#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-roll-item.h"
#include "app/results/alea-dice-view.h"

/* What a card needs to know of its lines. */
typedef struct
{
  /* Its folded form leaves something out. */
  gboolean folds;
  /* The view of its first roll, or NULL. */
  AleaDiceView *main_dice;
  /* For each line of the summary its AleaDiceView, and for each row of the record its menu's
   * button; NULL where there is none. */
  GPtrArray *dice;
  GPtrArray *row_buttons;
} AleaCardLines;

void alea_card_lines_clear (AleaCardLines *lines);

/* Adds a roll's numbers, lines, texts and notes to @box. */
AleaCardLines alea_card_add_lines (GtkBox *box, AleaRollItem *item, GSettings *settings,
                                   AleaTone tone);

/* Whether those begin with the verdict. */
gboolean alea_card_lines_have_verdict (AleaRollItem *item);

/* Gives a label the look of a verdict, or of a total, in that tone. */
void alea_label_set_tone (gpointer label, const char *css_class, AleaTone tone);

/* The same with a text, which may be NULL, after the sign of the tone. */
void alea_label_show_verdict (GtkLabel *label, const char *text, const char *css_class,
                              AleaTone tone);
