#pragma once

#include "engine/formula.h"

/* The form in which names are compared: case and Unicode composition are ignored. */
char *alea_name_fold (const char *name);

/* The parsed value, which the scope keeps. An error has no span. @scope may be NULL. */
AleaFormula *alea_scope_look_up (AleaScope *scope, const char *name, GError **error);

/* Keeps a copy of the list of AleaAlias, for the Rolisteam text that is read in this scope. */
void alea_scope_set_aliases (AleaScope *scope, const GPtrArray *aliases);

/* NULL if there are none, or if @scope is NULL. */
const GPtrArray *alea_scope_get_aliases (const AleaScope *scope);

/* Both are FALSE for a NULL @scope. The second is whether one of its values is being read. */
gboolean alea_scope_has (const AleaScope *scope, const char *name);
gboolean alea_scope_is_reading (const AleaScope *scope);

/* Has macros paste each value as it was given, and not as what it comes to. */
void alea_scope_paste_as_given (AleaScope *scope);

/* The text of a value that is pasted so, otherwise NULL. */
const char *alea_scope_get_given_text (const AleaScope *scope, const char *name);

/* Answers for a macro's queries in the order of asking, which must outlive their use. Returns those
 * that were set before. Either may be NULL. */
const char *const *alea_scope_swap_answers (AleaScope *scope, const char *const *answers);

/* Where those run out, queries look in @by_prompt, a table of texts that the scope then shares. */
void alea_scope_remember_answers (AleaScope *scope, GHashTable *by_prompt);

/* Gives @scope the answers of @other, which may be NULL. */
void alea_scope_share_answers (AleaScope *scope, const AleaScope *other);

/* NULL if there is none, or if @scope is NULL. */
const char *alea_scope_get_answer (const AleaScope *scope, guint index);
const char *alea_scope_get_remembered_answer (const AleaScope *scope, const char *prompt);
