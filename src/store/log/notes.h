/* The lines of a log that are not rolls. Each function appends one, with its line break. */

#pragma once

#include <glib.h>

void alea_note_name (const char *name, GString *out);
void alea_note_mark (const char *roll_id, gboolean is_private, GString *out);

/* Whether the roll's damage or healing stands dealt. */
void alea_note_applied (const char *roll_id, gboolean is_applied, GString *out);

/* The user has been told of the corrupt lines before this one. */
void alea_note_faults_seen (GString *out);
