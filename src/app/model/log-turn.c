#include "app/model/log-turn.h"

#include "store/log/conflicts.h"
#include "store/log/notes.h"

void
alea_log_turn_free (AleaLogTurn *turn)
{
  g_clear_pointer (&turn->plan, alea_plan_unref);
  alea_source_free (turn->faces);
  g_strfreev (turn->arguments);
  g_clear_pointer (&turn->event, alea_event_unref);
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

void
alea_log_turn_take (AleaLogTurn *turn, AleaLogWriter *writer, AleaSource *source)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  alea_log_writer_catch_up (writer);
  if (turn->plan != NULL)
    turn->result = roll (turn, writer, turn->faces ? turn->faces : source);
  else if (turn->event != NULL)
    turn->result = alea_roll_item_store_event (turn->event, alea_log_writer_get_current (writer),
                                               alea_log_writer_edit (writer, NULL));
  else if (turn->work != NULL)
    turn->result = turn->work (writer, turn->arguments, &turn->error);
  alea_log_writer_flush (writer, &turn->news);
  if (turn->plan == NULL && turn->event == NULL)
    turn->conflict_copies = alea_logs_list_conflict_copies ();

  turn->arrivals = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < turn->news.arrivals->len; i++)
    g_ptr_array_add (turn->arrivals,
                     alea_roll_item_store (turn->news.arrivals->pdata[i],
                                           alea_log_writer_get_current (writer), scratch));
}
