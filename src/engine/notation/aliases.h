/* Aliases rewrite a Rolisteam command before it is parsed: each once, in order. */

#pragma once

#include "engine/error.h"

/* Never changes once made, so lists of them can be shared between threads. */
typedef struct
{
  char *pattern;
  char *replacement;
  char *comment;
  gboolean is_regex;
  gboolean is_enabled;

  GRegex *regex;
  /* Why the pattern cannot be used, or NULL. */
  char *fault;
} AleaAlias;

AleaAlias *alea_alias_new (const char *pattern, const char *replacement, const char *comment,
                           gboolean is_regex, gboolean is_enabled);
AleaAlias *alea_alias_ref (AleaAlias *alias);
void alea_alias_unref (AleaAlias *alias);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaAlias, alea_alias_unref)

/* An array that owns its aliases. @source, which may be NULL, is copied. */
GPtrArray *alea_aliases_copy (const GPtrArray *source);

typedef void (*AleaAliasStepFunc) (const AleaAlias *alias, const char *rewritten, gpointer data);

/* @on_step, unless NULL, hears of each alias that changed the text. */
char *alea_aliases_apply (const GPtrArray *aliases, const char *text, AleaAliasStepFunc on_step,
                          gpointer data, GError **error);

/* The earlier alias that rewrites the pattern of the one at @index before it is seen, or NULL. */
const AleaAlias *alea_aliases_find_swallower (const GPtrArray *aliases, guint index);

/* The answer to the command `la`. @aliases may be NULL. */
char *alea_aliases_list (const GPtrArray *aliases);
