/* The fields of one alias. Signals: "changed", "move" with -1 or 1, and "remove". */

#pragma once

#include <adwaita.h>

#include "engine/notation/aliases.h"

#define ALEA_TYPE_ALIAS_ROW (alea_alias_row_get_type ())
G_DECLARE_FINAL_TYPE (AleaAliasRow, alea_alias_row, ALEA, ALIAS_ROW, AdwExpanderRow)

GtkWidget *alea_alias_row_new (const AleaAlias *alias);

/* What the fields say. */
AleaAlias *alea_alias_row_dup_alias (AleaAliasRow *self);

/* Shows how the alias stands at @index of @aliases: its title, any warning, and where it can move.
 */
void alea_alias_row_show_place (AleaAliasRow *self, const GPtrArray *aliases, guint index);

/* Opens the row, with the focus in its pattern or on the button that moved it by @direction. */
void alea_alias_row_open (AleaAliasRow *self, int direction);
