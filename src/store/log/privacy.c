#include "store/log/privacy.h"

#include <string.h>

#include "store/log/conflicts.h"
#include "store/log/logs.h"
#include "store/log/marks.h"
#include "store/log/notes.h"

typedef struct
{
  /* Of two marks on a roll, the higher counts. Within a log it is the mark's offset. */
  gint64 rank;
  gboolean is_private;
  const char *lost_place;
} Mark;

/* Among logs. */
enum
{
  RANK_PUBLIC,
  RANK_LOST,
  RANK_PRIVATE,
};

typedef struct
{
  /* Of the id. It comes first, as the key. */
  guint64 digest;
  Mark mark;
  char id[];
} MarkedRoll;

struct AleaPrivacy
{
  GHashTable *rolls;
};

AleaPrivacy *
alea_privacy_new (void)
{
  AleaPrivacy *privacy = g_new (AleaPrivacy, 1);

  privacy->rolls = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return privacy;
}

void
alea_privacy_free (AleaPrivacy *privacy)
{
  g_hash_table_unref (privacy->rolls);
  g_free (privacy);
}

static gboolean
is_empty (const AleaPrivacy *privacy)
{
  return g_hash_table_size (privacy->rolls) == 0;
}

static AleaSlice
get_id (const MarkedRoll *roll)
{
  return (AleaSlice){ roll->id, strlen (roll->id) };
}

static const Mark *
find_mark (const AleaPrivacy *privacy, AleaSlice id)
{
  guint64 digest = alea_digest (id.text, id.length);
  const MarkedRoll *roll = g_hash_table_lookup (privacy->rolls, &digest);

  return roll ? &roll->mark : NULL;
}

/* Gives @id the @mark, which may be NULL, unless it has a higher one. */
static void
spread_mark (AleaPrivacy *privacy, const Mark *mark, AleaSlice id)
{
  const Mark *own = mark ? find_mark (privacy, id) : NULL;
  MarkedRoll *roll;

  if (mark == NULL || (own != NULL && own->rank >= mark->rank))
    return;

  roll = g_malloc0 (sizeof *roll + id.length + 1);
  roll->digest = alea_digest (id.text, id.length);
  roll->mark = *mark;
  memcpy (roll->id, id.text, id.length);
  g_hash_table_add (privacy->rolls, roll);
}

static void
note_amendment (AleaPrivacy *privacy, const AleaPeek *peek)
{
  if (peek->kind != ALEA_LINE_ROLL || !peek->supersedes || peek->amends.text == NULL)
    return;

  spread_mark (privacy, find_mark (privacy, peek->id), peek->amends);
  spread_mark (privacy, find_mark (privacy, peek->amends), peek->id);
}

void
alea_privacy_note (AleaPrivacy *privacy, const AleaLogLine *line, const AleaPeek *peek)
{
  if (peek->kind == ALEA_LINE_ROLL && peek->is_secret)
    spread_mark (privacy, &(Mark){ line->offset, TRUE }, peek->id);

  if (peek->kind == ALEA_LINE_MARK)
    spread_mark (privacy, &(Mark){ line->offset, peek->is_private }, peek->amends);
  else if (alea_line_may_be_mark (line->slice, peek))
    for (AleaSlice rest = line->slice, id; alea_mark_next_id (&rest, &id);)
      spread_mark (privacy, &(Mark){ line->offset, TRUE }, id);
  else
    note_amendment (privacy, peek);
}

gboolean
alea_privacy_covers_line (const AleaPrivacy *privacy, const AleaPeek *peek)
{
  gboolean is_event = peek->kind == ALEA_LINE_EVENT;
  AleaSlice id = is_event ? peek->follows : peek->id;
  const Mark *mark = is_empty (privacy) || id.text == NULL ? NULL : find_mark (privacy, id);

  if (is_event && peek->is_secret)
    return TRUE;
  return mark ? mark->is_private : peek->is_secret || peek->follows_secret;
}

const char *
alea_privacy_get_lost_mark (const AleaPrivacy *privacy, AleaSlice id)
{
  const Mark *mark = find_mark (privacy, id);

  return mark ? mark->lost_place : NULL;
}

/* One log */

static gboolean
note_line (const AleaLogLine *line, gpointer privacy, GError **error)
{
  AleaPeek peek;

  alea_peek (line->slice, &peek);
  alea_privacy_note (privacy, line, &peek);
  return TRUE;
}

static gboolean
note_references (AleaPrivacy *privacy, AleaLogFile *file, AleaDirection direction,
                 AleaLineFunc note, GError **error)
{
  g_auto (AleaScanner) scanner = { 0 };

  alea_scanner_init (&scanner, file, 0, file->size, direction);
  return alea_scanner_for_each (&scanner, ALEA_REFERENCE_NEEDLE, note, privacy, error);
}

static AleaPrivacy *
read_log (AleaLogFile *file, GError **error)
{
  g_autoptr (AleaPrivacy) privacy = alea_privacy_new ();
  g_auto (AleaScanner) scanner = { 0 };

  alea_scanner_init (&scanner, file, 0, file->size, ALEA_OLDEST_FIRST);
  if (!alea_scanner_for_each (&scanner, ALEA_SECRET_NEEDLE, note_line, privacy, error))
    return NULL;

  /* Going back carries each mark to the first roll of its chain, and going on to all the others. */
  if (!note_references (privacy, file, ALEA_NEWEST_FIRST, note_line, error) ||
      (!is_empty (privacy) &&
       !note_references (privacy, file, ALEA_OLDEST_FIRST, note_line, error)))
    return NULL;
  return g_steal_pointer (&privacy);
}

/* Among logs */

static void
add_private_marks (AleaPrivacy *privacy, const AleaPrivacy *of_log)
{
  GHashTableIter iter;
  MarkedRoll *roll;

  g_hash_table_iter_init (&iter, of_log->rolls);
  while (g_hash_table_iter_next (&iter, (gpointer *)&roll, NULL))
    if (roll->mark.is_private)
      spread_mark (privacy, &(Mark){ RANK_PRIVATE, TRUE }, get_id (roll));
}

/* An event that followed from a secret needs to know that it was revealed. */
static void
add_public_marks (AleaPrivacy *privacy, const AleaPrivacy *of_log)
{
  GHashTableIter iter;
  MarkedRoll *roll;

  g_hash_table_iter_init (&iter, of_log->rolls);
  while (g_hash_table_iter_next (&iter, (gpointer *)&roll, NULL))
    if (!roll->mark.is_private)
      spread_mark (privacy, &(Mark){ RANK_PUBLIC, FALSE }, get_id (roll));
}

static gboolean
note_amendment_line (const AleaLogLine *line, gpointer privacy, GError **error)
{
  AleaPeek peek;

  alea_peek (line->slice, &peek);
  note_amendment (privacy, &peek);
  return TRUE;
}

/* A roll may be private in one copy of a log, and be amended in another. */
static gboolean
add_amendments (AleaPrivacy *privacy, AleaLogFile *file, GError **error)
{
  return note_references (privacy, file, ALEA_OLDEST_FIRST, note_amendment_line, error);
}

static gboolean
mark_again (const AleaPrivacy *own, const AleaPrivacy *other, AleaLogFile *other_file,
            GString *lines, GError **error)
{
  g_autoptr (AleaPrivacy) secrets = alea_privacy_new ();
  GHashTableIter iter;
  MarkedRoll *roll;

  add_private_marks (secrets, own);
  if (!is_empty (secrets) && !add_amendments (secrets, other_file, error))
    return FALSE;

  g_hash_table_iter_init (&iter, secrets->rolls);
  while (g_hash_table_iter_next (&iter, (gpointer *)&roll, NULL))
    {
      const Mark *mark = find_mark (other, get_id (roll));
      g_autofree char *id = alea_slice_dup_text (get_id (roll));

      if (mark ? !mark->is_private : find_mark (own, get_id (roll)) == NULL)
        alea_note_mark (id, TRUE, lines);
    }
  return TRUE;
}

gboolean
alea_privacy_reconcile (AleaLogFile *first, AleaLogFile *second, GString *lines, GError **error)
{
  g_autoptr (AleaPrivacy) of_first = read_log (first, error);
  g_autoptr (AleaPrivacy) of_second = of_first ? read_log (second, error) : NULL;

  return of_second != NULL && mark_again (of_first, of_second, second, lines, error) &&
         mark_again (of_second, of_first, first, lines, error);
}

typedef struct
{
  AleaPrivacy *privacy;
  Mark mark;
} Covering;

static gboolean
cover_roll (const AleaLogLine *line, gpointer data, GError **error)
{
  Covering *covering = data;
  AleaPeek peek;

  alea_peek (line->slice, &peek);
  if (peek.kind == ALEA_LINE_ROLL)
    spread_mark (covering->privacy, &covering->mark, peek.id);
  return TRUE;
}

static gboolean
cover_before_lost_mark (AleaPrivacy *privacy, AleaLogFile *file, GError **error)
{
  g_auto (AleaScanner) scanner = { 0 };
  g_autofree char *place = NULL;
  gint64 offset;

  if (!alea_log_find_lost_mark (file, &offset, error))
    return FALSE;
  if (offset < 0)
    return TRUE;

  place = g_strdup_printf ("%s%s:%u", file->id, ALEA_LOG_SUFFIX,
                           alea_log_file_find_line_number (file, offset));
  alea_scanner_init (&scanner, file, 0, offset, ALEA_OLDEST_FIRST);
  return alea_scanner_for_each (
      &scanner, NULL, cover_roll,
      &(Covering){ privacy, { RANK_LOST, TRUE, g_intern_string (place) } }, error);
}

static gboolean
add_private_rolls (AleaPrivacy *privacy, AleaLogFile *file, GError **error)
{
  g_autoptr (AleaPrivacy) own = read_log (file, error);

  if (own == NULL)
    return FALSE;
  add_private_marks (privacy, own);
  add_public_marks (privacy, own);
  return cover_before_lost_mark (privacy, file, error);
}

static gboolean
add_logs (AleaPrivacy *privacy, gboolean (*add) (AleaPrivacy *, AleaLogFile *, GError **),
          GHashTable *unsaved, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) ids = alea_logs_list_ids (unsaved, error);
  GHashTableIter iter;
  gpointer id;

  if (ids == NULL)
    return FALSE;

  for (g_hash_table_iter_init (&iter, ids); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      /* A log that does not open stops the export of others only if it may have their marks. */
      gboolean is_needed = alea_log_is_conflict_copy (id);
      g_autoptr (AleaLogFile) file = alea_logs_open (id, unsaved, is_needed ? error : NULL);

      if ((file ? !add (privacy, file, error) : is_needed) ||
          g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }
  return TRUE;
}

AleaPrivacy *
alea_privacy_read_all (GHashTable *unsaved, GCancellable *cancellable, GError **error)
{
  g_autoptr (AleaPrivacy) privacy = alea_privacy_new ();

  if (!add_logs (privacy, add_private_rolls, unsaved, cancellable, error) ||
      (!is_empty (privacy) && !add_logs (privacy, add_amendments, unsaved, cancellable, error)))
    return NULL;
  return g_steal_pointer (&privacy);
}
