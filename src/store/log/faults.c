#include "store/log/faults.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/record-json.h"
#include "store/log/peek.h"

static gboolean
is_from_newer_version (AleaSlice line)
{
  for (AleaSkim skim = alea_skim_start (line); alea_skim_next (&skim);)
    if (skim.depth == 1 && alea_slice_equals (skim.name, "version"))
      return !skim.is_text && skim.value.text[0] > '1' && skim.value.text[0] <= '9';
  return FALSE;
}

void
alea_log_faults_add (AleaLogFaults *faults, const AleaLogLine *line)
{
  AleaSlice slice = line->slice;
  gboolean is_whole = slice.text[slice.length - 1] == '}';
  AleaPeek peek;

  alea_peek (slice, &peek);
  if (line->is_unfinished && peek.kind == ALEA_LINE_CORRUPT && slice.text[0] == '{')
    return;

  faults->n_lines++;
  faults->has_newer_version |= is_whole && is_from_newer_version (slice);
  faults->has_other_encoding |= is_whole && memchr (slice.text, '\0', slice.length) == NULL &&
                                !g_utf8_validate_len (slice.text, slice.length, NULL);
}

void
alea_log_faults_merge (AleaLogFaults *faults, const AleaLogFaults *more)
{
  faults->n_lines += more->n_lines;
  faults->has_other_encoding |= more->has_other_encoding;
  faults->has_newer_version |= more->has_newer_version;
}

char *
alea_log_faults_describe (const AleaLogFaults *faults)
{
  g_autofree char *count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u line of the log could not be read; it stays in the file.",
                   "%u lines of the log could not be read; they stay in the file.",
                   faults->n_lines),
      faults->n_lines);
  const char *cause = faults->has_other_encoding ? _ ("Save the log as UTF-8 text.")
                      : faults->has_newer_version
                          ? _ ("The log was written by a newer version of Alea.")
                          : NULL;

  return faults->n_lines > 0 ? g_strjoin (" ", count, cause, NULL) : NULL;
}

AleaRecord *
alea_log_line_load (const AleaLogLine *line, AleaLogFaults *faults)
{
  AleaRecord *record = alea_record_load (line->slice.text, line->slice.length, NULL);

  if (record == NULL)
    alea_log_faults_add (faults, line);
  return record;
}

AleaEvent *
alea_log_line_load_event (const AleaLogLine *line, AleaLogFaults *faults)
{
  g_autoptr (GError) error = NULL;
  AleaEvent *event = alea_event_load (line->slice.text, line->slice.length, &error);

  if (error != NULL)
    alea_log_faults_add (faults, line);
  return event;
}
