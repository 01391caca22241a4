/* Where a text names a value: @name, @{name} or ${name}. For editing; rolling works on trees. */

#pragma once

#include "sheet/sheet.h"

/* Gives the text for a name, or NULL to leave it. @sign is '@' or '$'. */
typedef char *(*AleaReferenceFunc) (const char *name, char sign, gpointer data);
char *alea_replace_references (const char *text, AleaReferenceFunc replace, gpointer data);

char *alea_spell_reference (const char *name, char sign);

/* Makes whatever used the value or counter @old_name use @new_name. */
void alea_sheet_rename_references (AleaSheet *sheet, const char *old_name, const char *new_name);

/* Up to @most references that could finish the one being typed at the end of @typed, best first.
 * @start gets the character at which that one starts. */
GStrv alea_sheet_complete_reference (const AleaSheet *sheet, const char *typed, guint most,
                                     int *start);
