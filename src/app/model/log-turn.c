#include "app/model/log-turn.h"

#include "store/backup/backup.h"
#include "store/log/conflicts.h"
#include "store/log/notes.h"

void
alea_log_turn_free (AleaLogTurn *turn)
{
  g_clear_pointer (&turn->plan, alea_plan_unref);
  alea_source_free (turn->faces);
  g_strfreev (turn->arguments);
  g_clear_pointer (&turn->events, g_ptr_array_unref);
  if (turn->result != NULL && turn->free_result != NULL)
    turn->free_result (turn->result);
  g_clear_error (&turn->error);
  alea_log_news_clear (&turn->news);
  g_clear_pointer (&turn->arrivals, g_ptr_array_unref);
  g_strfreev (turn->conflict_copies);
  g_free (turn);
}

static AleaRollItem *
roll (AleaLogTurn *turn, AleaLogWriter *writer, AleaSource *source)
{
  g_autoptr (AleaRecord) record = alea_plan_roll (turn->plan, source, &turn->error);
  AleaRollItem *item;
  GString *lines;

  if (record == NULL)
    return NULL;

  lines = alea_log_writer_edit (writer, NULL);
  item = alea_roll_item_store (record, alea_log_writer_get_current (writer), lines);

  /* Its own line says so too, but an older release on a shared folder knows only marks. */
  if (record->is_secret)
    alea_note_mark (record->id, TRUE, lines);
  return item;
}

static GPtrArray *
store_events (const GPtrArray *events, AleaLogWriter *writer)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  GString *lines = alea_log_writer_edit (writer, NULL);

  for (guint i = 0; i < events->len; i++)
    g_ptr_array_add (items, alea_roll_item_store_event (
                                events->pdata[i], alea_log_writer_get_current (writer), lines));
  return items;
}

void
alea_log_turn_take (AleaLogTurn *turn, AleaLogWriter *writer, AleaSource *source)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  alea_log_writer_catch_up (writer);
  if (turn->plan != NULL)
    turn->result = roll (turn, writer, turn->faces ? turn->faces : source);
  else if (turn->events != NULL)
    turn->result = store_events (turn->events, writer);
  else if (turn->work != NULL)
    turn->result = turn->work (writer, turn->arguments, &turn->error);
  alea_log_writer_flush (writer, &turn->news);
  if (turn->plan == NULL && turn->events == NULL)
    turn->conflict_copies = alea_logs_list_conflict_copies ();

  turn->arrivals = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < turn->news.arrivals->len; i++)
    g_ptr_array_add (turn->arrivals,
                     alea_roll_item_store (turn->news.arrivals->pdata[i],
                                           alea_log_writer_get_current (writer), scratch));
}

/* Work */

gpointer
alea_work_snapshot (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  return alea_log_writer_snapshot (writer);
}

gpointer
alea_work_mark (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  alea_note_mark (arguments[1], arguments[2] != NULL, alea_log_writer_edit (writer, arguments[0]));
  return NULL;
}

gpointer
alea_work_note_applied (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  alea_note_applied (arguments[1], arguments[2] != NULL,
                     alea_log_writer_edit (writer, arguments[0]));
  return NULL;
}

gpointer
alea_work_note_faults_seen (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  alea_note_faults_seen (alea_log_writer_edit (writer, arguments[0]));
  return NULL;
}

gpointer
alea_work_merge_copies (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  g_auto (GStrv) present = alea_logs_list_conflict_copies ();

  /* One that fails does not hold up the rest. */
  for (GStrv ids = arguments; *ids != NULL; ids++)
    if (g_strv_contains ((const char *const *)present, *ids))
      alea_log_writer_merge_copy (writer, *ids, *error ? NULL : error);
  return NULL;
}

gpointer
alea_work_tidy_up (AleaLogWriter *writer, GStrv arguments, GError **error)
{
  alea_sweep_killed_restores ();
  return NULL;
}
