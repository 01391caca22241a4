/* Playing other tools' macros: asking a button's queries, and rolling a text as another tool would.
 */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

typedef gboolean (*AleaPlayActionFunc) (AleaContext *context, GtkWidget *widget,
                                        AleaSheetItem *item, const AleaAction *action,
                                        const char *variant, int more_advantage);

/* Calls @play with the other arguments: at once, or if the button has queries once they are
 * answered. */
gboolean alea_ask_and_play (AleaPlayActionFunc play, AleaContext *context, GtkWidget *widget,
                            AleaSheetItem *item, const AleaAction *action, const char *variant,
                            int more_advantage);

/* Rolls the typed roll of @item in the dialect with that name, and offers to keep to that one. */
void alea_play_as (AleaContext *context, GtkWidget *widget, AleaRollItem *item, const char *name);
