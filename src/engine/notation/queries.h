/* What a macro asks before it rolls. Answers reach it through its scope. */

#pragma once

#include "engine/alea.h"

typedef struct
{
  char *prompt;
  /* The labels of a drop-down, or NULL where any text will do. */
  GStrv options;
  /* The text or label that stands now; NULL if there is neither an answer nor a default. */
  char *answer;
} AleaQuery;

void alea_query_free (AleaQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaQuery, alea_query_free)

/* Fails for a drop-down that has no such label. */
gboolean alea_query_check_answer (const AleaQuery *query, const char *answer, GError **error);

/* The AleaQuery that @text asks with the answers as they stand, in order; NULL if it asks none. */
GPtrArray *alea_list_queries (const char *text, AleaDialect dialect, AleaScope *scope);
