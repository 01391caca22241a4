/* The window's way to change hit points. Each change is one step of undo, and offers the save that
 * keeps up concentration. */

#pragma once

#include <adwaita.h>

#include "app/model/applying.h"
#include "play/hit-points.h"

/* See alea_sheet_parse_health_change() for @text. */
gboolean alea_play_health_change (AleaContext *context, GtkWidget *widget, AleaSheetItem *item,
                                  const char *text, GError **error);

/* Applies the damage or healing of @roll; see alea_context_apply(). */
void alea_play_apply (AleaContext *context, GtkWidget *widget, AleaRollItem *roll);

/* For a player whose turn was passed over: says so, with the roll that is still due, if any.
 * Returns the toast that offers it, which stays until the sheet changes, or NULL. */
AdwToast *alea_tell_of_downed (AleaContext *context, GtkWidget *widget, AleaSheetItem *item);

/* The same for the target at @place, who rolls their own save. */
void alea_play_own_save (AleaContext *context, GtkWidget *widget, AleaRollItem *roll, guint place,
                         gboolean has_saved);
