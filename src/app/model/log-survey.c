#include "app/model/log-survey.h"

static void
read_info (GTask *task, gpointer object, gpointer file, GCancellable *cancellable)
{
  g_task_return_pointer (task, alea_log_info_read (file, NULL), (GDestroyNotify)alea_log_info_free);
}

static void
info_read_cb (GObject *owner, GAsyncResult *result, gpointer data)
{
  AleaLogSurvey *survey = data;
  AleaLogInfo *info = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (AleaLogFile) latest = g_steal_pointer (&survey->latest);

  survey->is_reading = FALSE;
  if (latest != NULL)
    alea_log_survey_read (survey, latest);
  if (info != NULL)
    survey->tell (owner, info);
}

void
alea_log_survey_read (AleaLogSurvey *survey, AleaLogFile *file)
{
  g_autoptr (GTask) task = NULL;

  if (survey->is_reading)
    {
      g_clear_pointer (&survey->latest, alea_log_file_unref);
      survey->latest = alea_log_file_ref (file);
      return;
    }

  survey->is_reading = TRUE;
  task = g_task_new (survey->owner, NULL, info_read_cb, survey);
  g_task_set_task_data (task, alea_log_file_ref (file), (GDestroyNotify)alea_log_file_unref);
  g_task_run_in_thread (task, read_info);
}
