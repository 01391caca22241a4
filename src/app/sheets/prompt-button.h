/* The field in which one of the current sheet's prompts is answered. An answer is saved, but is no
 * step to undo. */

#pragma once

#include "app/alea-game.h"

GtkWidget *alea_prompt_button_new (AleaGame *game, const AleaNamedValue *prompt);
void alea_prompt_button_refresh (GtkWidget *widget, AleaGame *game);

const char *alea_prompt_get_title (const AleaNamedValue *prompt);
