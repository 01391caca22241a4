#include "store/log/repeats.h"

#include <string.h>

#include "store/log/scanner.h"

void
alea_repeats_clear (AleaRepeats *repeats)
{
  alea_id_set_clear (&repeats->late);
  alea_id_set_clear (&repeats->late_seen);
  alea_id_set_clear (&repeats->seen_at_time);
  g_clear_pointer (&repeats->time, g_date_time_unref);
}

static void
note_if_late (AleaRepeats *repeats, AleaSlice line, gint64 *latest)
{
  AleaPeek peek;
  gint64 time;

  alea_peek (line, &peek);
  if (peek.kind != ALEA_LINE_ROLL && peek.kind != ALEA_LINE_EVENT)
    return;

  if ((time = alea_peek_get_time (&peek)) < *latest)
    alea_id_set_add (&repeats->late, peek.id);
  *latest = MAX (*latest, time);
}

gboolean
alea_repeats_add_log (AleaRepeats *repeats, AleaLogFile *file, GDateTime *first_time,
                      const AleaFilter *filter, GCancellable *cancellable, GError **error)
{
  gint64 latest = first_time ? alea_time_to_microseconds (first_time) : ALEA_NO_TIME;
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (AleaScanner) scanner = { 0 };
  AleaLogLine line;

  alea_scanner_init (&scanner, file, 0, file->size, ALEA_OLDEST_FIRST);
  while (alea_scanner_has_blocks (&scanner))
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !alea_scanner_read_block (&scanner, error))
        return FALSE;
      if (alea_filter_may_match (filter, scanner.block, scratch))
        while (alea_scanner_next_line (&scanner, &line))
          note_if_late (repeats, line.slice, &latest);
    }
  return TRUE;
}

gboolean
alea_repeats_admit (AleaRepeats *repeats, const char *line_id, GDateTime *time)
{
  AleaSlice id = { line_id, strlen (line_id) };

  if (alea_id_set_contains (&repeats->late, id))
    return alea_id_set_add (&repeats->late_seen, id);

  if (repeats->time == NULL || g_date_time_compare (time, repeats->time) > 0)
    {
      g_clear_pointer (&repeats->time, g_date_time_unref);
      repeats->time = g_date_time_ref (time);
      alea_id_set_clear (&repeats->seen_at_time);
    }
  return alea_id_set_add (&repeats->seen_at_time, id);
}
