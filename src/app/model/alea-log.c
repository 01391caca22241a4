#include "app/model/alea-log.h"

#include <glib/gi18n.h>

#include "app/model/log-survey.h"
#include "app/model/log-troubles.h"
#include "app/model/log-turn.h"
#include "app/model/properties.h"
#include "app/model/queue.h"
#include "app/model/watcher.h"
#include "store/log/logs.h"
#include "json/text.h"

struct _AleaLog
{
  GObject parent_instance;

  /* NULL once closed. */
  AleaQueue *queue;
  AleaWatcher *watcher;
  /* Used by the queue alone. */
  AleaLogWriter *writer;
  AleaSource *source;

  char *id;
  AleaItemRegistry *registry;
  /* What is shown, and what will be as soon as it has anything. Either may be NULL. */
  AleaRollList *rolls;
  AleaRollList *next_rolls;
  AleaRollItem *newest;
  gboolean hides_events;
  /* Those of one change to many sheets take one turn. NULL if none waits. */
  GPtrArray *waiting_events;
  guint events_source;

  AleaLogInfo *info;
  AleaLogSurvey survey;

  AleaLogTroubles troubles;
};

G_DEFINE_FINAL_TYPE (AleaLog, alea_log, G_TYPE_OBJECT)

enum
{
  PROP_ROLLS = 1,
  PROP_NEWEST,
  PROP_INFO,
  PROP_PROBLEMS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint events_listed_signal;
static guint added_signal;
static guint rolled_signal;
static guint event_added_signal;
static guint privacy_changed_signal;
static guint retry_signal;

static void
take_turn (GTask *task, gpointer object, gpointer turn, GCancellable *cancellable)
{
  AleaLog *self = object;

  alea_log_turn_take (turn, self->writer, self->source);
  g_task_return_boolean (task, TRUE);
}

/* Takes @info, which may be NULL. */
static void
set_info (AleaLog *self, AleaLogInfo *info)
{
  g_clear_pointer (&self->info, alea_log_info_free);
  self->info = info;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_INFO]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEMS]);
}

static void
take_info (GObject *object, AleaLogInfo *info)
{
  AleaLog *self = ALEA_LOG (object);

  if (self->queue != NULL && g_str_equal (info->id, self->id))
    set_info (self, info);
  else
    alea_log_info_free (info);
}

static void
set_newest (AleaLog *self, AleaRollItem *item)
{
  if (g_set_object (&self->newest, item))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NEWEST]);
}

static void
rolls_changed_cb (AleaLog *self, AleaRollList *rolls)
{
  if (rolls == self->next_rolls)
    {
      AleaRollList *earlier = self->rolls;

      self->rolls = g_steal_pointer (&self->next_rolls);
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ROLLS]);
      g_clear_pointer (&earlier, alea_roll_list_close);
    }

  /* While the newest roll is being read again, the one from before stands in. */
  if (rolls == self->rolls && self->next_rolls == NULL &&
      (alea_roll_list_peek (rolls, 0) != NULL ||
       (alea_roll_list_is_complete (rolls) && alea_roll_list_count_at_hand (rolls) == 0)))
    set_newest (self, alea_roll_list_peek (rolls, 0));
}

void
alea_log_renew_rolls (AleaLog *self)
{
  AleaRollList *rolls =
      alea_log_search (self, &(AleaListOptions){ .includes_events = !self->hides_events });

  g_clear_pointer (&self->next_rolls, alea_roll_list_close);
  self->next_rolls = rolls;
  alea_roll_list_load_older (rolls);
  g_signal_connect_object (rolls, "progress", G_CALLBACK (rolls_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rolls, "row-loaded", G_CALLBACK (rolls_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
alea_log_show_events (AleaLog *self, gboolean shows_events)
{
  if (self->hides_events == !shows_events)
    return;

  self->hides_events = !shows_events;
  if (self->rolls != NULL || self->next_rolls != NULL)
    alea_log_renew_rolls (self);
}

static void
open_afresh (AleaLog *self, AleaLogFile *file)
{
  AleaItemRegistry *earlier = self->registry;

  if (!g_str_equal (self->id, file->id))
    {
      alea_replace_text (&self->id, file->id);
      set_newest (self, NULL);
      set_info (self, NULL);
    }

  /* Another program may have marked a roll since its item was made. */
  self->registry = alea_item_registry_new (earlier);
  alea_item_registry_unref (earlier);
  alea_log_renew_rolls (self);
}

static void
add_item (AleaLog *self, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autoptr (AleaRollItem) replaced =
      record->supersedes ? alea_item_registry_find_id (self->registry, record->amends) : NULL;

  g_object_unref (alea_item_registry_adopt (self->registry, item));
  set_newest (self, item);
  g_signal_emit (self, added_signal, 0, item, replaced);
}

static void
add_events (AleaLog *self, GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    g_object_unref (alea_item_registry_adopt (self->registry, items->pdata[i]));
  g_signal_emit (self, events_listed_signal, 0, items);
  for (guint i = 0; i < items->len; i++)
    g_signal_emit (self, event_added_signal, 0, alea_roll_item_get_event (items->pdata[i]),
                   alea_roll_item_get_private (items->pdata[i]));
}

static void
tell_news (AleaLog *self, const AleaLogTurn *turn)
{
  const AleaLogNews *news = &turn->news;

  if (news->fresh != NULL)
    open_afresh (self, news->fresh);
  if (news->changed != NULL)
    alea_log_survey_read (&self->survey, news->changed);
  for (guint i = 0; i < turn->arrivals->len; i++)
    add_item (self, turn->arrivals->pdata[i]);

  if (alea_log_troubles_note_news (&self->troubles, news, turn->conflict_copies))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEMS]);
  if (!news->is_settled)
    alea_watcher_remind (self->watcher, news->write_error != NULL);

  if (turn->plan != NULL && turn->result != NULL)
    {
      add_item (self, turn->result);
      g_signal_emit (self, rolled_signal, 0, turn->result);
    }
  else if (turn->events != NULL && turn->result != NULL)
    add_events (self, turn->result);
}

static void
turn_taken_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLogTurn *turn = g_task_get_task_data (G_TASK (result));
  AleaLog *self = ALEA_LOG (object);
  g_autoptr (GTask) outer = data;

  if (self->queue != NULL)
    tell_news (self, turn);
  if (turn->error != NULL)
    g_task_return_error (outer, g_steal_pointer (&turn->error));
  else
    g_task_return_pointer (outer, g_steal_pointer (&turn->result), turn->free_result);
}

static void
send_turn (AleaLog *self, AleaLogTurn turn, GAsyncReadyCallback callback, gpointer data)
{
  GTask *outer = g_task_new (self, NULL, callback, data);
  g_autoptr (GTask) task = g_task_new (self, NULL, turn_taken_cb, outer);

  g_task_set_task_data (task, g_memdup2 (&turn, sizeof turn), (GDestroyNotify)alea_log_turn_free);
  if (self->queue != NULL)
    alea_queue_run (self->queue, task, take_turn);
  else
    g_task_return_boolean (task, FALSE);
}

static gboolean
send_events (gpointer data)
{
  AleaLog *self = data;

  if (self->waiting_events != NULL)
    send_turn (self,
               (AleaLogTurn){ .events = g_steal_pointer (&self->waiting_events),
                              .free_result = (GDestroyNotify)g_ptr_array_unref },
               NULL, NULL);
  g_clear_handle_id (&self->events_source, g_source_remove);
  return G_SOURCE_REMOVE;
}

static void
queue_turn (AleaLog *self, AleaLogTurn turn, GAsyncReadyCallback callback, gpointer data)
{
  send_events (self);
  send_turn (self, turn, callback, data);
}

static void
look_again (gpointer self)
{
  queue_turn (self, (AleaLogTurn){ 0 }, NULL, NULL);
}

void
alea_log_run_async (AleaLog *self, AleaLogWork work, const char *const *arguments,
                    GDestroyNotify free_result, GAsyncReadyCallback callback, gpointer data)
{
  queue_turn (self,
              (AleaLogTurn){ .work = work,
                             .arguments = g_strdupv ((GStrv)arguments),
                             .free_result = free_result },
              callback, data);
}

gpointer
alea_log_run_finish (AleaLog *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
alea_log_snapshot_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data)
{
  alea_log_run_async (self, alea_work_snapshot, NULL, (GDestroyNotify)g_hash_table_unref, callback,
                      data);
}

/* The snapshot has every roll that "added" has told of, and none that it will. */
static void
snapshot_taken_cb (GObject *log, GAsyncResult *result, gpointer data)
{
  g_autoptr (GHashTable) snapshot = alea_log_run_finish (ALEA_LOG (log), result, NULL);
  g_autoptr (AleaRollList) list = data;

  if (snapshot == NULL || ALEA_LOG (log)->queue == NULL)
    return;

  g_signal_connect_object (log, "events-listed", G_CALLBACK (alea_roll_list_add_events), list,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "added", G_CALLBACK (alea_roll_list_add), list, G_CONNECT_SWAPPED);
  alea_roll_list_start (list, snapshot, ALEA_LOG (log)->id);
}

static void
unreadable_cb (AleaLog *self, const AleaLogEntry *entry, const AleaLogFaults *faults)
{
  if (alea_log_troubles_note_line (&self->troubles, entry->offset, faults))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEMS]);
}

AleaRollList *
alea_log_search (AleaLog *self, const AleaListOptions *options)
{
  AleaRollList *list = alea_roll_list_new (self->registry, options);

  g_signal_connect_object (list, "unreadable", G_CALLBACK (unreadable_cb), self, G_CONNECT_SWAPPED);
  alea_log_snapshot_async (self, snapshot_taken_cb, g_object_ref (list));
  return list;
}

/* Rolling */

void
alea_log_roll_async (AleaLog *self, AleaPlan *plan, AleaSource *faces, GAsyncReadyCallback callback,
                     gpointer data)
{
  queue_turn (self, (AleaLogTurn){ alea_plan_ref (plan), faces, .free_result = g_object_unref },
              callback, data);
}

AleaRollItem *
alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error)
{
  return alea_log_run_finish (self, result, error);
}

void
alea_log_set_private (AleaLog *self, AleaRollItem *item, gboolean is_private)
{
  const AleaRecord *record = alea_roll_item_get_record (item);

  if (alea_roll_item_get_private (item) == !!is_private)
    return;

  g_object_set (item, "private", is_private, NULL);
  alea_item_registry_keep (self->registry, item);
  alea_item_registry_mark_events (self->registry, record->id, is_private);
  if (record->supersedes)
    alea_item_registry_mark_events (self->registry, record->amends, is_private);
  alea_log_run_async (self, alea_work_mark,
                      (const char *[]){ alea_roll_item_get_log_id (item), record->id,
                                        is_private ? "private" : NULL, NULL },
                      NULL, NULL, NULL);
  g_signal_emit (self, privacy_changed_signal, 0, item);
}

gboolean
alea_log_is_private (AleaLog *self, const char *id)
{
  g_autoptr (AleaRollItem) item = id ? alea_item_registry_find_id (self->registry, id) : NULL;

  return item != NULL && alea_roll_item_get_private (item);
}

void
alea_log_add_event (AleaLog *self, const AleaEvent *event)
{
  AleaEvent *copy = alea_event_copy (event);

  copy->follows_secret |= alea_log_is_private (self, event->roll_id);
  /* A frame that is due shows the change itself first. */
  if (self->waiting_events == NULL)
    {
      self->waiting_events = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_event_unref);
      self->events_source = g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, send_events,
                                             g_object_ref (self), g_object_unref);
    }
  g_ptr_array_add (self->waiting_events, copy);
}

gboolean
alea_log_is_applied (AleaLog *self, const char *id)
{
  return alea_item_registry_is_applied (self->registry, id);
}

void
alea_log_set_applied (AleaLog *self, const char *id, gboolean is_applied)
{
  g_autoptr (AleaRollItem) item = alea_item_registry_find_id (self->registry, id);

  if (item != NULL && alea_log_is_applied (self, id) != is_applied)
    alea_log_run_async (self, alea_work_note_applied,
                        (const char *[]){ alea_roll_item_get_log_id (item), id,
                                          is_applied ? "applied" : NULL, NULL },
                        NULL, NULL, NULL);
  alea_item_registry_set_applied (self->registry, id, is_applied);
}

void
alea_log_set_delivery (AleaLog *self, const char *roll_id, AleaDelivery delivery)
{
  alea_item_registry_set_delivery (self->registry, roll_id, delivery);
}

void
alea_log_retry (AleaLog *self, AleaRollItem *item)
{
  g_signal_emit (self, retry_signal, 0, item);
}

/* Problems */

GStrv
alea_log_list_remarks (AleaLog *self)
{
  return alea_log_troubles_list_remarks (&self->troubles, self->info);
}

void
alea_log_dismiss_remarks (AleaLog *self)
{
  g_autofree char *faults = alea_log_troubles_describe_faults (&self->troubles, self->info);

  if (faults != NULL)
    alea_log_run_async (self, alea_work_note_faults_seen, (const char *[]){ self->id, NULL }, NULL,
                        NULL, NULL);

  alea_log_troubles_dismiss (&self->troubles);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROBLEMS]);
}

const char *const *
alea_log_get_conflict_copies (AleaLog *self)
{
  return (const char *const *)self->troubles.conflict_copies;
}

void
alea_log_merge_copies_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data)
{
  alea_log_run_async (self, alea_work_merge_copies, alea_log_get_conflict_copies (self), NULL,
                      callback, data);
}

gboolean
alea_log_has_unsaved (AleaLog *self)
{
  return self->troubles.write_fault != NULL;
}

GStrv
alea_log_list_problems (AleaLog *self)
{
  return alea_log_troubles_list_problems (&self->troubles);
}

/* The current log */

const char *
alea_log_get_id (AleaLog *self)
{
  return self->id;
}

const AleaLogInfo *
alea_log_get_info (AleaLog *self)
{
  return self->info;
}

const char *
alea_log_get_name (AleaLog *self)
{
  const AleaLogInfo *info = alea_log_get_info (self);

  return info ? alea_log_info_get_title (info) : _ ("Roll Log");
}

AleaRollList *
alea_log_get_rolls (AleaLog *self)
{
  return self->rolls;
}

AleaRollItem *
alea_log_get_newest (AleaLog *self)
{
  return self->newest;
}

void
alea_log_close (AleaLog *self)
{
  g_autoptr (GError) error = NULL;

  send_events (self);
  g_clear_pointer (&self->watcher, alea_watcher_free);
  g_clear_pointer (&self->queue, alea_queue_free);
  g_clear_pointer (&self->rolls, alea_roll_list_close);
  g_clear_pointer (&self->next_rolls, alea_roll_list_close);
  if (!alea_log_writer_close (g_steal_pointer (&self->writer), &error))
    g_printerr ("%s\n", error->message);
}

static void
alea_log_finalize (GObject *object)
{
  AleaLog *self = ALEA_LOG (object);

  g_clear_object (&self->newest);
  g_clear_pointer (&self->info, alea_log_info_free);
  alea_item_registry_unref (self->registry);
  alea_source_free (self->source);
  g_free (self->id);
  alea_log_troubles_clear (&self->troubles);
  G_OBJECT_CLASS (alea_log_parent_class)->finalize (object);
}

static void
alea_log_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  AleaLog *self = ALEA_LOG (object);

  if (id == PROP_INFO)
    g_value_set_pointer (value, self->info);
  else if (id == PROP_PROBLEMS)
    g_value_take_boxed (value, alea_log_list_problems (self));
  else
    g_value_set_object (value, id == PROP_ROLLS ? (gpointer)self->rolls : self->newest);
}

static void
alea_log_class_init (AleaLogClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = alea_log_get_property;
  object_class->finalize = alea_log_finalize;

  properties[PROP_ROLLS] =
      g_param_spec_object ("rolls", NULL, NULL, ALEA_TYPE_ROLL_LIST, ALEA_PARAM_DERIVED);
  properties[PROP_NEWEST] =
      g_param_spec_object ("newest", NULL, NULL, ALEA_TYPE_ROLL_ITEM, ALEA_PARAM_DERIVED);
  properties[PROP_INFO] = g_param_spec_pointer ("info", NULL, NULL, ALEA_PARAM_DERIVED);
  properties[PROP_PROBLEMS] =
      g_param_spec_boxed ("problems", NULL, NULL, G_TYPE_STRV, ALEA_PARAM_DERIVED);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  events_listed_signal = g_signal_new ("events-listed", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  added_signal = g_signal_new ("added", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, ALEA_TYPE_ROLL_ITEM, ALEA_TYPE_ROLL_ITEM);
  rolled_signal = g_signal_new ("rolled", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, ALEA_TYPE_ROLL_ITEM);
  event_added_signal = g_signal_new ("event-added", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  privacy_changed_signal = g_signal_new ("privacy-changed", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, ALEA_TYPE_ROLL_ITEM);
  retry_signal = g_signal_new ("retry", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, ALEA_TYPE_ROLL_ITEM);
}

static void
alea_log_init (AleaLog *self)
{
  self->id = g_strdup (ALEA_DEFAULT_LOG);
  self->survey = (AleaLogSurvey){ G_OBJECT (self), take_info };
  self->registry = alea_item_registry_new (NULL);
  alea_log_troubles_init (&self->troubles);
  self->writer = alea_log_writer_new ();
  self->source = alea_source_new_system ();
  self->queue = alea_queue_new ();
}

AleaLog *
alea_log_new (void)
{
  AleaLog *self = g_object_new (ALEA_TYPE_LOG, NULL);

  self->watcher = alea_watcher_new ((const char *[]){ "history", NULL }, look_again, self);
  alea_log_run_async (self, alea_work_tidy_up, NULL, NULL, NULL, NULL);
  return self;
}
