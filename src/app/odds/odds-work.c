#include "app/odds/odds-work.h"

typedef struct
{
  const AleaOddsWork *work;
  gpointer owner;
  GCancellable **slot;
  gpointer input;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  job->work->free_input (job->input);
  g_free (job);
}

static gboolean
is_cancelled (gpointer cancellable)
{
  return g_cancellable_is_cancelled (cancellable);
}

static void
run (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  const Job *job = g_task_get_task_data (task);
  AleaOddsOptions options = { .is_cancelled = is_cancelled, .data = g_task_get_cancellable (task) };
  GError *error = NULL;
  gpointer output;

  if (g_task_return_error_if_cancelled (task))
    return;

  output = job->work->compute (job->input, &options, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, output, output ? job->work->free_output : NULL);
}

static void
done_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gpointer output;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  output = g_task_propagate_pointer (G_TASK (result), &error);
  g_clear_object (job->slot);
  job->work->finish (job->owner, output, error);
}

void
alea_odds_work_start (const AleaOddsWork *work, gpointer owner, GCancellable **slot, gpointer input)
{
  /* One thread each, which also bounds the memory that odds can take at once. */
  static GThreadPool *lines[2];
  GThreadPool **line = &lines[work->is_background ? 1 : 0];
  GTask *task;

  alea_odds_work_cancel (slot);
  *slot = g_cancellable_new ();
  task = g_task_new (NULL, *slot, done_cb, NULL);
  g_task_set_task_data (task, g_memdup2 (&(Job){ work, owner, slot, input }, sizeof (Job)),
                        job_free);

  if (*line == NULL)
    *line = g_thread_pool_new (run, NULL, 1, FALSE, NULL);
  g_thread_pool_push (*line, task, NULL);
}

void
alea_odds_work_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
