/* Which rolls have been applied is kept in the log, which outlasts the history of undo. */

#include "app/model/alea-context-private.h"

gboolean
alea_context_recalls_applying (AleaContext *self, const AleaRecord *record)
{
  return alea_log_is_applied (self->log, record->id) ||
         (record->supersedes && alea_log_is_applied (self->log, record->amends));
}

void
alea_context_note_applying (AleaContext *self, const char *first_id, gboolean is_applied)
{
  GHashTableIter iter;
  gpointer id, first;

  alea_log_set_applied (self->log, first_id, is_applied);
  g_hash_table_iter_init (&iter, self->first_ids);
  while (g_hash_table_iter_next (&iter, &id, &first))
    if (g_str_equal (first, first_id))
      alea_log_set_applied (self->log, id, is_applied);
}
