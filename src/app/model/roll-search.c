#include "app/model/roll-search.h"

#include "app/model/alea-roll-item.h"
#include "store/log/info.h"
#include "store/log/logs.h"

/* Some sixty rolls, which fill a tall window. */
#define OLDEST_SIZE 32768

#define STEP_DURATION (100 * G_TIME_SPAN_MILLISECOND)

struct AleaRollSearch
{
  GHashTable *snapshot;
  char *first_id;
  AleaFilter *filter;
  gboolean spans_all_logs;
  gboolean includes_events;

  /* The AleaLogInfo that are yet to be searched; NULL until the first log is done. */
  GPtrArray *waiting;
  /* One for all the logs, so that a roll is found once. NULL before the first. */
  AleaLogReader *reader;
  /* Of the log at hand; NULL before the first and between two. */
  AleaLogFile *file;
  char *title;
  gboolean has_found_in_it;

  gboolean has_started;
  guint n_found_logs;
};

void
alea_found_log_free (AleaFoundLog *log)
{
  alea_log_file_unref (log->file);
  g_free (log->title);
  g_free (log);
}

void
alea_search_step_free (AleaSearchStep *step)
{
  g_array_unref (step->entries);
  g_ptr_array_unref (step->logs);
  g_ptr_array_unref (step->items);
  g_free (step);
}

AleaRollSearch *
alea_roll_search_new (GHashTable *snapshot, const char *log_id, AleaFilter *filter,
                      gboolean spans_all_logs, gboolean includes_events)
{
  AleaRollSearch *search = g_new (AleaRollSearch, 1);

  *search = (AleaRollSearch){ g_hash_table_ref (snapshot), g_strdup (log_id),
                              alea_filter_ref (filter), spans_all_logs, includes_events };
  return search;
}

static void
close_log (AleaRollSearch *search)
{
  g_clear_pointer (&search->file, alea_log_file_unref);
  g_clear_pointer (&search->title, g_free);
  search->has_found_in_it = FALSE;
}

void
alea_roll_search_free (AleaRollSearch *search)
{
  close_log (search);
  g_clear_pointer (&search->reader, alea_log_reader_free);
  g_hash_table_unref (search->snapshot);
  g_free (search->first_id);
  alea_filter_unref (search->filter);
  g_clear_pointer (&search->waiting, g_ptr_array_unref);
  g_free (search);
}

/* A log that cannot be read is passed over; the window says why when it is the current one. */
static void
open_log (AleaRollSearch *search, const char *id, const char *title)
{
  if ((search->file = alea_logs_open (id, search->snapshot, NULL)) == NULL)
    return;
  if (search->reader == NULL)
    search->reader = alea_log_reader_new (search->file, search->filter);
  else
    alea_log_reader_move_on (search->reader, search->file);
  if (search->includes_events)
    alea_log_reader_include_events (search->reader);
  search->title = g_strdup (title);
}

/* FALSE when there are no more. */
static gboolean
open_next_log (AleaRollSearch *search, GCancellable *cancellable)
{
  g_autoptr (AleaLogInfo) info = NULL;

  if (!search->has_started)
    {
      search->has_started = TRUE;
      open_log (search, search->first_id, NULL);
      return TRUE;
    }

  if (search->spans_all_logs && search->waiting == NULL)
    search->waiting = alea_logs_list (search->snapshot, cancellable, NULL);
  if (search->waiting == NULL || search->waiting->len == 0)
    return FALSE;

  info = g_ptr_array_steal_index (search->waiting, 0);
  if (!g_str_equal (info->id, search->first_id))
    open_log (search, info->id, alea_log_info_get_title (info));
  return TRUE;
}

static void
load_items (const AleaRollSearch *search, AleaSearchStep *step)
{
  while (step->items->len < step->entries->len)
    {
      AleaLogFaults faults = { 0 };
      AleaRollItem *item = alea_roll_item_load (
          &g_array_index (step->entries, AleaLogEntry, step->items->len), search->file, &faults);

      if (item != NULL)
        g_ptr_array_add (step->items, item);
      else
        g_array_remove_index (step->entries, step->items->len);
    }
}

static void
read_log (AleaRollSearch *search, guint most, gboolean loads_items, AleaSearchStep *step)
{
  guint first = step->entries->len;
  gboolean goes_on = alea_log_reader_read (search->reader, most - first, step->entries, NULL) &&
                     !alea_log_reader_is_done (search->reader);

  if (loads_items)
    load_items (search, step);
  if (step->entries->len > first && !search->has_found_in_it)
    {
      AleaFoundLog found = { alea_log_file_ref (search->file), g_strdup (search->title) };

      g_ptr_array_add (step->logs, g_memdup2 (&found, sizeof found));
      search->has_found_in_it = TRUE;
      search->n_found_logs++;
    }

  for (guint i = first; i < step->entries->len; i++)
    g_array_index (step->entries, AleaLogEntry, i).source =
        (search->n_found_logs - 1) & (G_MAXINT >> 2);
  if (!goes_on)
    close_log (search);
}

AleaSearchStep *
alea_roll_search_step (AleaRollSearch *search, guint most, gboolean loads_items,
                       GCancellable *cancellable)
{
  gint64 deadline = g_get_monotonic_time () + STEP_DURATION;
  gboolean is_awaited = search->n_found_logs == 0;
  AleaSearchStep *step = g_new0 (AleaSearchStep, 1);

  step->entries = g_array_new (FALSE, FALSE, sizeof (AleaLogEntry));
  step->logs = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_found_log_free);
  step->items = g_ptr_array_new_with_free_func (g_object_unref);

  while (!step->is_last && !g_cancellable_is_cancelled (cancellable))
    if (search->file == NULL)
      step->is_last = !open_next_log (search, cancellable);
    else if (step->entries->len >= (is_awaited ? 1 : most) || g_get_monotonic_time () > deadline)
      break;
    else
      read_log (search, most, loads_items, step);

  if (step->is_last)
    g_clear_pointer (&search->reader, alea_log_reader_free);
  return step;
}

GPtrArray *
alea_load_oldest_rolls (AleaLogFile *file, gboolean includes_events)
{
  g_autoptr (AleaLogReader) reader = alea_log_reader_new (file, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (AleaLogEntry));
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean goes_on = TRUE;

  alea_log_reader_keep_to_start (reader, OLDEST_SIZE);
  if (includes_events)
    alea_log_reader_include_events (reader);
  while (goes_on && !alea_log_reader_is_done (reader))
    goes_on = alea_log_reader_read (reader, G_MAXUINT, entries, NULL);

  for (guint i = entries->len; i-- > 0;)
    {
      AleaRollItem *item = alea_roll_item_load (&g_array_index (entries, AleaLogEntry, i), file,
                                                &(AleaLogFaults){ 0 });

      if (item != NULL)
        g_ptr_array_add (items, item);
    }
  return items;
}
