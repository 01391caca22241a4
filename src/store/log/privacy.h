/* Which rolls are private. Within a log, a roll and the amendments that supersede it share the
 * latest mark on any of them, and a secret roll's own line counts as a mark. Among logs, what is
 * private in one is private. It takes memory only for rolls that were marked. */

#pragma once

#include <gio/gio.h>

#include "store/log/peek.h"
#include "store/log/scanner.h"

typedef struct AleaPrivacy AleaPrivacy;

AleaPrivacy *alea_privacy_new (void);
void alea_privacy_free (AleaPrivacy *privacy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaPrivacy, alea_privacy_free)

/* Takes in one line of a log. Lines must come newest first. */
void alea_privacy_note (AleaPrivacy *privacy, const AleaLogLine *line, const AleaPeek *peek);

/* From every log; see logs.h for @unsaved. Where a mark no longer tells which roll it is about, it
 * covers every roll before it. */
AleaPrivacy *alea_privacy_read_all (GHashTable *unsaved, GCancellable *cancellable, GError **error);

/* For a roll or an event. An event is private if it is secret itself, or while the roll that it
 * follows from is private. */
gboolean alea_privacy_covers_line (const AleaPrivacy *privacy, const AleaPeek *peek);

/* If only such a mark covers the roll, where that is, as "default.jsonl:12"; an interned string. */
const char *alea_privacy_get_lost_mark (const AleaPrivacy *privacy, AleaSlice id);

/* Appends a new mark to @lines for each roll that one of two copies of a log has as private, and
 * the other has made public again, or has amended unawares. */
gboolean alea_privacy_reconcile (AleaLogFile *first, AleaLogFile *second, GString *lines,
                                 GError **error);
