/* A file that appears whole or not at all, even after a crash or a power cut. */

#pragma once

#include <glib.h>

typedef struct AleaOutput AleaOutput;

/* A new file gets @mode, less the umask; one that is replaced keeps its own. A symbolic link is
 * followed. A device, a pipe or an open descriptor such as /dev/stdout cannot be replaced, and is
 * written to directly. */
AleaOutput *alea_output_open (const char *path, int mode, GError **error);

/* For a path that the user chose, which must not be one of Alea's own, nor one that is lost with a
 * sandbox. "-" is standard output. */
AleaOutput *alea_output_open_chosen (const char *path, GError **error);
AleaOutput *alea_output_open_stdout (void);

gboolean alea_output_write (AleaOutput *output, const void *data, gsize length, GError **error);

/* Writes all that the file @source holds. */
gboolean alea_output_copy (AleaOutput *output, int source, GError **error);

/* Syncs what was written and gives it its name. */
gboolean alea_output_commit (AleaOutput *output, GError **error);

/* Discards what was not committed. */
void alea_output_free (AleaOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOutput, alea_output_free)
