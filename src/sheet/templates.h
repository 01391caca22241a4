/* Sheets to start from, which the games' files hold. Value names are never translated; what people
 * read is. */

#pragma once

#include "sheet/sheet.h"

/* The game's abilities, saves, skills and counters, wired to values. Blank for "none". */
AleaSheet *alea_template_new_sheet (const AleaGame *game, const char *name);

/* A short sheet for a game master's creature: defence, hit points, saves and an attack. */
AleaSheet *alea_template_new_creature (const AleaGame *game, const char *name);

/* A typical attack over the template's values, to be adapted. */
AleaAction *alea_template_new_attack (const AleaGame *game);

/* The same, in the group of the sheet's attacks, and plain if the sheet lacks those values. */
AleaAction *alea_template_suggest_attack (const AleaSheet *sheet);

/* A copy of @node, a part of a game's file, with its labels in the user's language; but a label of
 * one of the sheet's buttons, groups or counters is in the language that the sheet has it in. */
JsonNode *alea_sheet_translate_labels (const AleaSheet *sheet, JsonNode *node);

/* Takes @parts, which are a sheet's JSON but for what says that it is one. */
AleaSheet *alea_template_read_parts (JsonNode *parts, const AleaGame *game, const char *name,
                                     GError **error);

/* Adds the values and counters that the buttons and toggles of @parts use and @sheet lacks, from
 * @parts or else from the starter sheet, with those that these use. */
void alea_template_supply (AleaSheet *sheet, const AleaSheet *parts);

/* Whether what the game has for sheets can be read and rolled. An error names the field. */
gboolean alea_template_check (const AleaGame *game, GError **error);

/* A level 5 paladin. */
AleaSheet *alea_template_new_example (void);
