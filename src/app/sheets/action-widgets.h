/* The two ways in which an action appears on a sheet. */

#pragma once

#include <adwaita.h>

#include "sheet/plan.h"

/* Their buttons activate this with the action's index and the variant's, or -1. */
#define ALEA_ROLL_ACTION "view.roll"

/* Whether it is a plain save or check, which needs no more than its name and bonus. */
gboolean alea_action_fits_tile (const AleaAction *action);
GtkWidget *alea_action_tile_new (const AleaPlan *plan, guint index);

/* A row with the name and what is rolled, or with @fault in its place if @plan is NULL. */
GtkWidget *alea_action_row_new_bare (const AleaAction *action, const AleaPlan *plan,
                                     const GError *fault, gboolean spells_out_check);

/* The same with a button for the action and for each variant. */
GtkWidget *alea_action_row_new (const AleaAction *action, const AleaPlan *plan, const GError *fault,
                                guint index);
