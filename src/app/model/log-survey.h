/* Reads the AleaLogInfo of a log that keeps changing, on a thread. Of the changes that come
 * meanwhile, only the last is read. */

#pragma once

#include <gio/gio.h>

#include "store/log/info.h"

/* It is a part of its owner, which is kept alive while it reads. */
typedef struct
{
  GObject *owner;
  /* Takes @info. */
  void (*tell) (GObject *owner, AleaLogInfo *info);

  /*< private >*/
  AleaLogFile *latest;
  gboolean is_reading;
} AleaLogSurvey;

void alea_log_survey_read (AleaLogSurvey *survey, AleaLogFile *file);
