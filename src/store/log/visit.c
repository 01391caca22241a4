#include "store/log/visit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/record.h"
#include "store/log/info.h"
#include "store/log/logs.h"
#include "store/log/privacy.h"
#include "store/log/repeats.h"

/* One log that is being read. */
typedef struct
{
  const AleaLogInfo *info;
  AleaScanner scanner;
  /* The next record or event, with its id and time. All are NULL at the end. */
  AleaRecord *record;
  AleaEvent *event;
  const char *id;
  GDateTime *time;
} Cursor;

typedef struct
{
  const AleaSelection *selection;
  AleaVisitCounts *counts;
  GString *scratch;
  AleaRepeats *repeats;
  /* NULL if private rolls are included. */
  AleaPrivacy *privacy;
  AleaIdSet *left_out;
  AleaIdSet *replaced;
  double size;
  double size_read;
} Visit;

static void
drop_next (Cursor *cursor)
{
  g_clear_pointer (&cursor->record, alea_record_unref);
  g_clear_pointer (&cursor->event, alea_event_unref);
  cursor->id = NULL;
  cursor->time = NULL;
}

static void
cursor_free (Cursor *cursor)
{
  alea_scanner_clear (&cursor->scanner);
  drop_next (cursor);
  g_free (cursor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cursor, cursor_free)

static void
count_left_out (Visit *visit, AleaSlice id)
{
  const char *lost_mark = alea_privacy_get_lost_mark (visit->privacy, id);

  if (!alea_id_set_add (visit->left_out, id) || alea_id_set_contains (visit->replaced, id))
    return;

  visit->counts->n_private += lost_mark == NULL;
  visit->counts->n_withheld += lost_mark != NULL;
  if (lost_mark != NULL)
    visit->counts->lost_mark = lost_mark;
}

static void
load_next (Visit *visit, const AleaLogLine *line, gboolean is_event, Cursor *cursor)
{
  AleaLogFaults *faults = &visit->counts->faults;

  if (is_event && (cursor->event = alea_log_line_load_event (line, faults)) != NULL)
    {
      cursor->id = cursor->event->id;
      cursor->time = cursor->event->time;
    }
  else if (!is_event && (cursor->record = alea_log_line_load (line, faults)) != NULL)
    {
      cursor->id = cursor->record->id;
      cursor->time = cursor->record->time;
    }
}

static void
select_line (Visit *visit, const AleaLogLine *line, Cursor *cursor)
{
  const AleaFilter *filter = visit->selection->filter;
  gboolean is_event;
  AleaPeek peek;

  if (!alea_filter_may_match (filter, line->slice, visit->scratch))
    return;

  alea_peek (line->slice, &peek);
  is_event = peek.kind == ALEA_LINE_EVENT;
  if (peek.kind == ALEA_LINE_CORRUPT)
    alea_log_faults_add (&visit->counts->faults, line);
  if ((is_event ? !visit->selection->includes_events : peek.kind != ALEA_LINE_ROLL) ||
      !alea_filter_matches (filter, line->slice, &peek, visit->scratch))
    return;

  if (visit->privacy == NULL || !alea_privacy_covers_line (visit->privacy, &peek))
    load_next (visit, line, is_event, cursor);
  else if (!is_event)
    count_left_out (visit, peek.id);
}

static gboolean
read_block (Visit *visit, AleaScanner *scanner, GError **error)
{
  const AleaSelection *selection = visit->selection;

  if (g_cancellable_set_error_if_cancelled (selection->cancellable, error) ||
      !alea_scanner_read_block (scanner, error))
    return FALSE;

  if (selection->progress != NULL)
    selection->progress (MIN (visit->size_read / MAX (visit->size, 1), 1),
                         selection->progress_data);
  visit->size_read += (double)scanner->block.length;
  if (!alea_filter_may_match (selection->filter, scanner->block, visit->scratch))
    scanner->block.length = 0;
  return TRUE;
}

static gboolean
advance (Visit *visit, Cursor *cursor, GError **error)
{
  AleaLogLine line;

  drop_next (cursor);
  while (cursor->id == NULL)
    if (alea_scanner_next_line (&cursor->scanner, &line))
      select_line (visit, &line, cursor);
    else if (!alea_scanner_has_blocks (&cursor->scanner))
      break;
    else if (!read_block (visit, &cursor->scanner, error))
      return FALSE;
  return TRUE;
}

static gboolean
open_cursor (Visit *visit, const AleaLogInfo *info, GPtrArray *cursors, GError **error)
{
  g_autoptr (AleaLogFile) file = alea_logs_open (info->id, visit->selection->unsaved, error);
  g_autoptr (Cursor) cursor = g_new0 (Cursor, 1);

  if (file == NULL)
    return FALSE;

  cursor->info = info;
  alea_scanner_init (&cursor->scanner, file, 0, file->size, ALEA_OLDEST_FIRST);
  if (!advance (visit, cursor, error))
    return FALSE;

  if (cursor->id != NULL)
    g_ptr_array_add (cursors, g_steal_pointer (&cursor));
  return TRUE;
}

static Cursor *
find_earliest (const GPtrArray *cursors)
{
  Cursor *earliest = NULL;

  for (guint i = 0; i < cursors->len; i++)
    {
      Cursor *cursor = cursors->pdata[i];

      if (earliest == NULL || g_date_time_compare (cursor->time, earliest->time) < 0)
        earliest = cursor;
    }
  return earliest;
}

static int
compare_by_start (gconstpointer a, gconstpointer b)
{
  GDateTime *left = (*(AleaLogInfo *const *)a)->first_time;
  GDateTime *right = (*(AleaLogInfo *const *)b)->first_time;

  return left && right ? g_date_time_compare (left, right) : (left != NULL) - (right != NULL);
}

static GPtrArray *
list_selected (const AleaSelection *selection, GError **error)
{
  g_autoptr (AleaLogFile) file = NULL;
  AleaLogInfo *info;
  GPtrArray *logs;

  if (selection->log_id == NULL)
    return alea_logs_list (selection->unsaved, selection->cancellable, error);

  if ((file = alea_logs_open (selection->log_id, selection->unsaved, error)) == NULL ||
      (info = alea_log_info_read (file, error)) == NULL)
    return NULL;
  logs = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_log_info_free);
  g_ptr_array_add (logs, info);
  return logs;
}

static gboolean
deliver (Visit *visit, const Cursor *cursor, AleaVisitedFunc function, gpointer data,
         GError **error)
{
  AleaVisited visited = { cursor->record, cursor->event, cursor->info->name };

  if (!alea_repeats_admit (visit->repeats, cursor->id, cursor->time))
    return TRUE;

  visited.is_replaced =
      alea_id_set_contains (visit->replaced, (AleaSlice){ cursor->id, strlen (cursor->id) });
  visit->counts->n_rolls += cursor->record != NULL && !visited.is_replaced;
  return function (&visited, data, error);
}

/* A log is opened only when its time has come, since there may be more of them than can be open. */
static gboolean
merge (Visit *visit, const GPtrArray *logs, AleaVisitedFunc function, gpointer data, GError **error)
{
  g_autoptr (GPtrArray) cursors = g_ptr_array_new_with_free_func ((GDestroyNotify)cursor_free);

  for (guint n_opened = 0; n_opened < logs->len || cursors->len > 0;)
    {
      const AleaLogInfo *waiting = n_opened < logs->len ? logs->pdata[n_opened] : NULL;
      Cursor *cursor = find_earliest (cursors);

      if (waiting != NULL && (cursor == NULL || waiting->first_time == NULL ||
                              g_date_time_compare (waiting->first_time, cursor->time) < 0))
        {
          if (!open_cursor (visit, logs->pdata[n_opened++], cursors, error))
            return FALSE;
          continue;
        }

      g_assert (cursor != NULL);
      if (!deliver (visit, cursor, function, data, error) || !advance (visit, cursor, error))
        return FALSE;
      if (cursor->id == NULL)
        g_ptr_array_remove (cursors, cursor);
    }
  return TRUE;
}

/* An amendment that is corrupt replaces nothing. */
static gboolean
note_replaced (const AleaLogLine *line, gpointer replaced, GError **error)
{
  g_autoptr (AleaRecord) record = alea_log_line_load (line, &(AleaLogFaults){ 0 });

  if (record != NULL && record->supersedes)
    alea_id_set_add (replaced, (AleaSlice){ record->amends, strlen (record->amends) });
  return TRUE;
}

static gboolean
find_replaced (Visit *visit, AleaLogFile *file, GError **error)
{
  g_auto (AleaScanner) scanner = { 0 };

  alea_scanner_init (&scanner, file, 0, file->size, ALEA_OLDEST_FIRST);
  return alea_scanner_for_each (&scanner, "\"supersedes\"", note_replaced, visit->replaced, error);
}

static gboolean
prepare_log (Visit *visit, const AleaLogInfo *info, GError **error)
{
  const AleaSelection *selection = visit->selection;
  g_autoptr (AleaLogFile) file = alea_logs_open (info->id, selection->unsaved, error);

  visit->size += (double)info->size;
  return file != NULL && find_replaced (visit, file, error) &&
         alea_repeats_add_log (visit->repeats, file, info->first_time, selection->filter,
                               selection->cancellable, error);
}

gboolean
alea_logs_visit_lines (const AleaSelection *selection, AleaVisitedFunc visit, gpointer data,
                       AleaVisitCounts *counts, GError **error)
{
  g_autoptr (GPtrArray) logs = list_selected (selection, error);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (AleaPrivacy) privacy = NULL;
  g_auto (AleaRepeats) repeats = { 0 };
  g_auto (AleaIdSet) left_out = { 0 };
  g_auto (AleaIdSet) replaced = { 0 };
  AleaVisitCounts unused;
  Visit state = { selection, counts ? counts : &unused, scratch,
                  &repeats,  .left_out = &left_out,     .replaced = &replaced };

  *state.counts = (AleaVisitCounts){ 0 };
  if (logs == NULL)
    return FALSE;

  g_ptr_array_sort (logs, compare_by_start);
  for (guint i = 0; i < logs->len; i++)
    if (!prepare_log (&state, logs->pdata[i], error))
      return FALSE;

  if (!selection->includes_private &&
      (state.privacy = privacy =
           alea_privacy_read_all (selection->unsaved, selection->cancellable, error)) == NULL)
    return FALSE;
  return merge (&state, logs, visit, data, error);
}

typedef struct
{
  AleaVisitFunc visit;
  gpointer data;
} RecordVisitor;

static gboolean
visit_record (const AleaVisited *visited, gpointer data, GError **error)
{
  const RecordVisitor *visitor = data;

  return visited->record == NULL ||
         visitor->visit (visited->record, visited->log_name, visitor->data, error);
}

gboolean
alea_logs_visit (const AleaSelection *selection, AleaVisitFunc visit, gpointer data,
                 AleaVisitCounts *counts, GError **error)
{
  return alea_logs_visit_lines (selection, visit_record, &(RecordVisitor){ visit, data }, counts,
                                error);
}

char *
alea_visit_counts_describe_faults (const AleaVisitCounts *counts)
{
  g_autofree char *faults = alea_log_faults_describe (&counts->faults);
  g_autofree char *withheld = NULL;

  if (counts->n_withheld == 0)
    return g_steal_pointer (&faults);

  withheld = g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE,
          /* Translators: %s is a file and the number of a line, as in default.jsonl:12. */
          "%u roll was left out, as the corrupt line at %s may have made it secret. Fix or remove that line, or include secret rolls.",
          "%u rolls were left out, as the corrupt line at %s may have made one of them secret. Fix or remove that line, or include secret rolls.",
          counts->n_withheld),
      counts->n_withheld, counts->lost_mark);
  return g_strjoin (" ", withheld, faults, NULL);
}
