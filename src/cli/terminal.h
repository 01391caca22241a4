/* Arguments in, and text or JSON out. Text is UTF-8 whatever the locale. */

#pragma once

#include "cli/commands.h"
#include "play/record.h"

/* For @n_operands: one or more. */
#define ALEA_SOME_OPERANDS G_MAXUINT

/* Parses the options, adding --json if @json is given, and expects @n_operands other arguments.
 * Returns those, or NULL after saying what was wrong. */
GStrv alea_parse_arguments (int argc, char **argv, const char *synopsis,
                            const GOptionEntry *entries, const GOptionEntry *more_entries,
                            gboolean *json, guint n_operands);

AleaExit alea_wrong_usage (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* @text, which may be NULL, is what the error's span points into. */
AleaExit alea_refuse (const GError *error, const char *text, gboolean json);

void alea_warn (const char *message);

/* Prints a line. FALSE once the output has failed. */
gboolean alea_print (const GString *line);
void alea_print_plain (const char *text);
gboolean alea_print_record (const AleaRecord *record, gboolean json, gboolean is_logged);
