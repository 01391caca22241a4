/* What --post does. */

#pragma once

#include "share/poster.h"

/* Waits until the public @record is posted for the log. *@poster starts as NULL, and is the
 * caller's to free after the last roll. */
gboolean alea_post_and_wait (AleaPoster **poster, const char *log_id, const AleaRecord *record,
                             GError **error);
