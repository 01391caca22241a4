/* Makes the window's rolls and keeps them. A roll is in the file before it is in the list.
 *
 * Signals: "rolled" (AleaRollItem) after a new roll joins the list, "loaded" after older ones do,
 * and "problems-changed". */

#pragma once

#include <gio/gio.h>

#include "app/alea-roll-item.h"
#include "store/request.h"

#define ALEA_TYPE_LOG (alea_log_get_type ())
G_DECLARE_FINAL_TYPE (AleaLog, alea_log, ALEA, LOG, GObject)

/* Starts loading the newest rolls. */
AleaLog *alea_log_new (void);

/* Finishes every write. Nothing may be rolled afterwards. */
void alea_log_close (AleaLog *self);

/* The AleaRollItem that are loaded, oldest first. */
GListModel *alea_log_get_items (AleaLog *self);
void alea_log_load_older (AleaLog *self);

/* Takes @request and rolls it. */
void alea_log_roll_async (AleaLog *self, AleaRequest *request, GAsyncReadyCallback callback,
                          gpointer data);
gboolean alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error);

/* Adds a message for whatever is not being read or saved. */
void alea_log_list_problems (AleaLog *self, GStrvBuilder *problems);
