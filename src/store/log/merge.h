/* Bringing a copy of a log together with the log itself. */

#pragma once

#include "store/log/file.h"

/* Appends to the log of the same id each line of @copy that it lacks. If the two have no line in
 * common they only share an id by chance, and the copy becomes a log of its own. */
gboolean alea_log_merge (AleaLogFile *copy, gboolean *has_changed, GError **error);
