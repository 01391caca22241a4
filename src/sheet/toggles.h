/* Effects and conditions, which are toggles: starting them, ending them, and those of a game. */

#pragma once

#include "sheet/sheet.h"

/* Switches @toggle of @sheet on, with all its rounds ahead. If it needs concentration, any other
 * that does ends. Gives the names of those. */
GStrv alea_sheet_start_toggle (AleaSheet *sheet, AleaOption *toggle);
void alea_toggle_end (AleaOption *toggle);

/* Whether it is on, and ends by itself as rounds pass. */
gboolean alea_toggle_is_running_out (const AleaOption *toggle);

/* The first button with one of @names, which may be NULL. */
const AleaAction *alea_sheet_find_named_action (const AleaSheet *sheet, AleaNames names);

/* The toggle that is on and needs concentration, or NULL. */
const AleaOption *alea_sheet_find_concentration (const AleaSheet *sheet);

/* The button that keeps it up after damage; NULL if the game or the sheet has none. */
const AleaAction *alea_sheet_find_concentration_save (const AleaSheet *sheet);

/* The effects of the sheet's game as AleaOption, by name, each fitted to the sheet and with its id
 * in `effect`. */
GPtrArray *alea_sheet_list_game_effects (const AleaSheet *sheet);

/* The sheet's toggle that was made from that one of them, or has its name; or NULL. */
AleaOption *alea_sheet_find_effect (const AleaSheet *sheet, const AleaOption *effect);

/* That toggle, or else a copy of @effect, added to the sheet and still off. */
AleaOption *alea_sheet_add_effect (AleaSheet *sheet, const AleaOption *effect);

/* Whether the game's `effects` can be read, and work on @starter. An error names the field. */
gboolean alea_game_effects_check (const AleaSheet *starter, GError **error);
