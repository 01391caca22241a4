#include "store/log/reader.h"

#include <string.h>

#include "store/log/id-set.h"
#include "store/log/privacy.h"

#define MOMENT (20 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  /* Of the id of the roll that is superseded. It comes first, as the key. */
  guint64 digest;
  AleaLogEntry amendment;
} Replacement;

struct AleaLogReader
{
  AleaScanner scanner;
  AleaFilter *filter;
  gboolean includes_events;
  GString *scratch;
  gboolean block_may_match;
  gboolean block_has_references;

  /* A line only refers to earlier ones, so what these need has been read by the time it is due. */
  AleaPrivacy *privacy;
  GHashTable *replacements;
  AleaIdSet found;
  /* The rolls of which a line has told whether they are applied, and those that are. */
  AleaIdSet settled;
  AleaIdSet applied;
};

AleaLogReader *
alea_log_reader_new (AleaLogFile *file, AleaFilter *filter)
{
  AleaLogReader *reader = g_new0 (AleaLogReader, 1);

  alea_scanner_init (&reader->scanner, file, 0, file->size, ALEA_NEWEST_FIRST);
  reader->filter = alea_filter_ref (filter);
  reader->scratch = g_string_new (NULL);
  reader->privacy = alea_privacy_new ();
  reader->replacements = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return reader;
}

void
alea_log_reader_free (AleaLogReader *reader)
{
  alea_scanner_clear (&reader->scanner);
  alea_filter_unref (reader->filter);
  g_string_free (reader->scratch, TRUE);
  alea_privacy_free (reader->privacy);
  g_hash_table_unref (reader->replacements);
  alea_id_set_clear (&reader->found);
  alea_id_set_clear (&reader->settled);
  alea_id_set_clear (&reader->applied);
  g_free (reader);
}

void
alea_log_reader_keep_to_start (AleaLogReader *reader, gsize size)
{
  g_autoptr (AleaLogFile) file = alea_log_file_ref (reader->scanner.file);
  gsize length = (gsize)MIN ((gint64)size, file->size);
  g_autofree char *start = g_malloc (length + 1);
  const char *end =
      alea_log_file_read (file, 0, start, length, NULL) ? memrchr (start, '\n', length) : NULL;

  alea_scanner_clear (&reader->scanner);
  alea_scanner_init (&reader->scanner, file, 0, end ? end + 1 - start : 0, ALEA_NEWEST_FIRST);
}

void
alea_log_reader_include_events (AleaLogReader *reader)
{
  reader->includes_events = TRUE;
}

void
alea_log_reader_move_on (AleaLogReader *reader, AleaLogFile *file)
{
  alea_scanner_clear (&reader->scanner);
  alea_scanner_init (&reader->scanner, file, 0, file->size, ALEA_NEWEST_FIRST);
  alea_privacy_free (reader->privacy);
  reader->privacy = alea_privacy_new ();
  g_hash_table_remove_all (reader->replacements);
}

gboolean
alea_log_reader_is_done (const AleaLogReader *reader)
{
  return reader->scanner.block.length == 0 && !alea_scanner_has_blocks (&reader->scanner);
}

AleaRecord *
alea_log_entry_load (const AleaLogEntry *entry, const AleaLogFile *file, AleaLogFaults *faults,
                     GError **error)
{
  g_autofree char *text = g_malloc (entry->length);

  if (!alea_log_file_read (file, entry->offset, text, entry->length, error))
    return NULL;
  return alea_log_line_load (&(AleaLogLine){ { text, entry->length }, entry->offset }, faults);
}

AleaEvent *
alea_log_entry_load_event (const AleaLogEntry *entry, const AleaLogFile *file,
                           AleaLogFaults *faults)
{
  g_autofree char *text = g_malloc (entry->length);

  if (!alea_log_file_read (file, entry->offset, text, entry->length, NULL))
    return NULL;
  return alea_log_line_load_event (&(AleaLogLine){ { text, entry->length }, entry->offset },
                                   faults);
}

static void
note_replacement (AleaLogReader *reader, const AleaLogLine *line, const AleaPeek *peek)
{
  Replacement *replacement = g_new0 (Replacement, 1);

  replacement->digest = alea_digest (peek->amends.text, peek->amends.length);
  replacement->amendment.offset = line->offset;
  replacement->amendment.length = (guint32)line->slice.length;
  g_hash_table_add (reader->replacements, replacement);
}

/* An amendment that is corrupt must not take the roll that it amends with it. */
static gboolean
is_superseded (AleaLogReader *reader, AleaSlice id)
{
  guint64 digest = alea_digest (id.text, id.length);
  g_autofree Replacement *replacement = NULL;
  g_autoptr (AleaRecord) amendment = NULL;
  AleaLogFaults faults = { 0 };

  if (g_hash_table_steal_extended (reader->replacements, &digest, (gpointer *)&replacement, NULL))
    amendment = alea_log_entry_load (&replacement->amendment, reader->scanner.file, &faults, NULL);
  return amendment != NULL;
}

static void
read_line (AleaLogReader *reader, const AleaLogLine *line, GArray *entries)
{
  gboolean may_match = reader->block_may_match &&
                       alea_filter_may_match (reader->filter, line->slice, reader->scratch);
  AleaLogEntry entry = { .offset = line->offset, .length = (guint32)line->slice.length };
  AleaPeek peek;

  if (!may_match &&
      !(reader->block_has_references && alea_slice_contains (line->slice, ALEA_REFERENCE_NEEDLE)))
    return;

  alea_peek (line->slice, &peek);
  alea_privacy_note (reader->privacy, line, &peek);
  if ((peek.kind == ALEA_LINE_APPLIED || peek.kind == ALEA_LINE_UNAPPLIED) &&
      alea_id_set_add (&reader->settled, peek.amends) && peek.kind == ALEA_LINE_APPLIED)
    alea_id_set_add (&reader->applied, peek.amends);
  entry.is_event = peek.kind == ALEA_LINE_EVENT;
  if (entry.is_event ? !reader->includes_events : peek.kind != ALEA_LINE_ROLL)
    return;

  if (may_match && alea_filter_matches (reader->filter, line->slice, &peek, reader->scratch) &&
      alea_id_set_add (&reader->found, peek.id) && !is_superseded (reader, peek.id))
    {
      entry.digest = alea_digest (line->slice.text, line->slice.length);
      entry.is_private = alea_privacy_covers_line (reader->privacy, &peek) != FALSE;
      entry.is_applied = alea_id_set_contains (&reader->applied, peek.id) != FALSE;
      g_array_append_val (entries, entry);
    }
  if (!entry.is_event && peek.supersedes && peek.amends.text != NULL)
    note_replacement (reader, line, &peek);
}

static gboolean
read_block (AleaLogReader *reader, GError **error)
{
  AleaSlice *block = &reader->scanner.block;

  if (!alea_scanner_read_block (&reader->scanner, error))
    return FALSE;

  reader->block_may_match = alea_filter_may_match (reader->filter, *block, reader->scratch);
  reader->block_has_references =
      reader->filter != NULL && alea_slice_contains (*block, ALEA_REFERENCE_NEEDLE);
  if (!reader->block_may_match && !reader->block_has_references)
    block->length = 0;
  return TRUE;
}

gboolean
alea_log_reader_read (AleaLogReader *reader, guint most, GArray *entries, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + MOMENT;
  guint first = entries->len;
  AleaLogLine line;

  while (entries->len - first < most && !alea_log_reader_is_done (reader))
    if (alea_scanner_next_line (&reader->scanner, &line))
      read_line (reader, &line, entries);
    else if (g_get_monotonic_time () > deadline)
      break;
    else if (alea_scanner_has_blocks (&reader->scanner) && !read_block (reader, error))
      return FALSE;
  return TRUE;
}
