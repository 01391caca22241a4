#include "engine/notation/attempt.h"

#include "engine/notation/queries.h"

void
alea_attempt_clear (AleaAttempt *attempt)
{
  alea_formula_unref (attempt->formula);
  g_clear_error (&attempt->error);
  g_free (attempt->stray_comment);
  g_clear_pointer (&attempt->queries, g_ptr_array_unref);
  *attempt = (AleaAttempt){ NULL };
}

void
alea_attempt_take (AleaAttempt *attempt, AleaAttempt *other)
{
  alea_attempt_clear (attempt);
  *attempt = *other;
  *other = (AleaAttempt){ NULL };
}

void
alea_query_free (AleaQuery *query)
{
  g_free (query->prompt);
  g_strfreev (query->options);
  g_free (query->answer);
  g_free (query);
}

GPtrArray *
alea_list_queries (const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_auto (AleaAttempt) attempt = { NULL };

  if (dialect == ALEA_DIALECT_AUTO || dialect == ALEA_DIALECT_ROLL20)
    alea_attempt_read (&attempt, text, dialect, scope);
  return g_steal_pointer (&attempt.queries);
}
