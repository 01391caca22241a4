/* Where a text names a value: @name, @{name} or ${name}. For editing; rolling works on trees. */

#pragma once

#include "sheet/sheet.h"

/* Gives the text for a name, or NULL to leave it. @sign is '@' or '$'. */
typedef char *(*AleaReferenceFunc) (const char *name, char sign, gpointer data);
char *alea_replace_references (const char *text, AleaReferenceFunc replace, gpointer data);

char *alea_spell_reference (const char *name, char sign);

/* Calls @visit on the place of each text that may name a value, which may hold NULL: those of one
 * action, or those of everything else on a sheet. */
typedef void (*AleaTextFunc) (char **text, gpointer data);
void alea_action_visit_texts (AleaAction *action, AleaTextFunc visit, gpointer data);
void alea_sheet_visit_other_texts (const AleaSheet *sheet, AleaTextFunc visit, gpointer data);

/* The same for a toggle's or a variant's formulas, without the name of the counter that it spends.
 */
void alea_option_visit_formulas (AleaOption *option, AleaTextFunc visit, gpointer data);

typedef void (*AleaCostFunc) (AleaCost *cost, gpointer data);
void alea_sheet_visit_costs (AleaSheet *sheet, AleaCostFunc visit, gpointer data);

/* Makes whatever used the value or counter @old_name use @new_name. */
void alea_sheet_rename_references (AleaSheet *sheet, const char *old_name, const char *new_name);

/* Make whatever names a button, or a toggle, follow its new name. With NULL it is gone: the steps
 * that rolled it go too, and a toggle that kept to it alone applies to nothing. */
void alea_sheet_follow_action (AleaSheet *sheet, const char *old_name, const char *new_name);
void alea_sheet_follow_toggle (AleaSheet *sheet, const char *old_name, const char *new_name);

/* Makes the toggles that add to a value add to @new_name, or with NULL no longer add. */
void alea_sheet_follow_value (AleaSheet *sheet, const char *old_name, const char *new_name);

/* Up to @most references that could finish the one being typed at the end of @typed, best first.
 * @start gets the character at which that one starts. */
GStrv alea_sheet_complete_reference (const AleaSheet *sheet, const char *typed, guint most,
                                     int *start);

/* Its check and then its damage, which are what a macro's queries are looked for in. */
GStrv alea_action_list_rolled_formulas (const AleaAction *action);
