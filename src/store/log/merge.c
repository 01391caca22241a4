#include "store/log/merge.h"

#include <errno.h>
#include <string.h>

#include "play/event.h"
#include "play/record-json.h"
#include "store/files.h"
#include "store/log/logs.h"
#include "store/log/peek.h"
#include "store/log/privacy.h"
#include "store/log/splice.h"

#define BLOCK_SIZE 65536

/* The log may be replaced while the merge is worked out. */
#define MAX_ATTEMPTS 4

enum
{
  LACKING = -1,
  INSERTED = -2,
};

/* A line of the copy. */
typedef struct
{
  guint64 identity;
  guint64 digest;
  /* Where it starts in the log, or one of the above. */
  gint64 place;
} Line;

typedef struct
{
  const AleaMerge *merge;
  AleaLogFile *copy;
  AleaLogFile *log;
  /* Up to here the two are the same, and nothing need be learnt. */
  gint64 common_size;
  /* The copy's lines after that, sorted. */
  GArray *lines;
  guint64 first_identity;
  gboolean is_related;
  gboolean log_has_own_lines;

  /* The next line of the log that nothing has been put before. */
  AleaScanner scanner;
  gint64 next_offset;
  gint64 next_time;
  /* The latest line of the log that the copy has too, so far. What follows may refer to it. */
  gint64 last_shared;

  AleaSplice splice;
  guint n_lines;
  guint n_rolls;
} Plan;

static void
plan_clear (Plan *plan)
{
  g_clear_pointer (&plan->log, alea_log_file_unref);
  g_clear_pointer (&plan->lines, g_array_unref);
  alea_scanner_clear (&plan->scanner);
  alea_splice_clear (&plan->splice);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, plan_clear)

/* Comparing */

static gboolean
measure_common_start (Plan *plan, GError **error)
{
  gint64 size = MIN (plan->copy->size, plan->log->size);
  g_autofree char *ours = g_malloc (BLOCK_SIZE);
  g_autofree char *theirs = g_malloc (BLOCK_SIZE);

  for (gint64 at = 0; at < size; at += BLOCK_SIZE)
    {
      gsize length = (gsize)MIN (size - at, BLOCK_SIZE);
      const char *line_end;
      gsize n_same;

      if (!alea_log_file_read (plan->log, at, ours, length, error) ||
          !alea_log_file_read (plan->copy, at, theirs, length, error))
        return FALSE;

      n_same = memcmp (ours, theirs, length) == 0 ? length : 0;
      while (n_same < length && ours[n_same] == theirs[n_same])
        n_same++;
      if ((line_end = memrchr (ours, '\n', n_same)) != NULL)
        plan->common_size = at + (line_end + 1 - ours);
      if (n_same < length)
        break;
    }
  return TRUE;
}

/* It goes by its id, which is the same however an editor has spaced or escaped the line. */
static Line
identify (const AleaLogLine *line, AleaPeek *peek)
{
  guint64 digest = alea_digest (line->slice.text, line->slice.length);

  alea_peek (line->slice, peek);
  return (Line){ peek->kind != ALEA_LINE_CORRUPT && peek->id.text != NULL
                     ? alea_digest (peek->id.text, peek->id.length)
                     : digest,
                 digest, LACKING };
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  const Line *left = a;
  const Line *right = b;

  return left->identity != right->identity
             ? (left->identity > right->identity) - (left->identity < right->identity)
             : (left->digest > right->digest) - (left->digest < right->digest);
}

static void
sort_without_repeats (GArray *lines)
{
  guint length = 0;

  g_array_sort (lines, compare_lines);
  for (guint i = 0; i < lines->len; i++)
    if (length == 0 || compare_lines (&g_array_index (lines, Line, length - 1),
                                      &g_array_index (lines, Line, i)) != 0)
      g_array_index (lines, Line, length++) = g_array_index (lines, Line, i);
  g_array_set_size (lines, length);
}

/* The index of the first line that does not sort before @key. */
static guint
find_line (const Plan *plan, Line key)
{
  guint low = 0;

  for (guint high = plan->lines->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (compare_lines (&g_array_index (plan->lines, Line, middle), &key) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
learn_copied_line (const AleaLogLine *line, gpointer data, GError **error)
{
  Plan *plan = data;
  AleaPeek peek;
  Line copied = identify (line, &peek);

  if (plan->lines->len == 0)
    plan->first_identity = copied.identity;
  g_array_append_val (plan->lines, copied);
  return TRUE;
}

static gboolean
can_load (const AleaLogLine *line)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (AleaRecord) record = alea_record_load (line->slice.text, line->slice.length, &fault);
  g_autoptr (AleaEvent) event =
      record || fault ? NULL : alea_event_load (line->slice.text, line->slice.length, &fault);

  return record != NULL || event != NULL || fault == NULL;
}

/* A roll that has been corrupt since the copy was made counts as missing. */
static gboolean
match_line (const AleaLogLine *line, gpointer data, GError **error)
{
  Plan *plan = data;
  AleaPeek peek;
  Line own = identify (line, &peek);
  gboolean is_shared = FALSE;

  for (guint i = find_line (plan, (Line){ own.identity }); i < plan->lines->len; i++)
    {
      Line *copied = &g_array_index (plan->lines, Line, i);

      if (copied->identity != own.identity)
        break;
      is_shared = TRUE;
      if (copied->place == LACKING && (copied->digest == own.digest || can_load (line)))
        copied->place = line->offset;
    }

  plan->is_related |= is_shared;
  plan->log_has_own_lines |= !is_shared;
  return TRUE;
}

static gboolean
compare (Plan *plan, const char *id, GError **error)
{
  if ((plan->log = alea_logs_open (id, NULL, error)) == NULL || !measure_common_start (plan, error))
    return FALSE;

  plan->is_related = plan->common_size > 0;
  plan->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  if (!alea_log_for_each_line (plan->copy, plan->common_size, learn_copied_line, plan, error))
    return FALSE;

  sort_without_repeats (plan->lines);
  return plan->lines->len == 0 ||
         alea_log_for_each_line (plan->log, plan->common_size, match_line, plan, error);
}

/* Finding a place for each line that is lacking */

static gboolean
pass_log_line (Plan *plan, GError **error)
{
  AleaLogLine line;
  AleaPeek peek;

  plan->next_offset = plan->log->size;
  while (!alea_scanner_next_line (&plan->scanner, &line))
    if (!alea_scanner_has_blocks (&plan->scanner))
      return TRUE;
    else if (!alea_scanner_read_block (&plan->scanner, error))
      return FALSE;

  alea_peek (line.slice, &peek);
  plan->next_offset = line.offset;
  plan->next_time = alea_peek_get_time (&peek);
  return TRUE;
}

static gboolean
place_line (const AleaLogLine *line, gpointer data, GError **error)
{
  Plan *plan = data;
  AleaPeek peek;
  Line key = identify (line, &peek);
  guint index = find_line (plan, key);
  Line *copied;
  gint64 time;

  /* Only if the copy is being overwritten. */
  if (index == plan->lines->len)
    return alea_fail_reading (error, plan->copy->path, ESTALE);

  copied = &g_array_index (plan->lines, Line, index);
  plan->last_shared = MAX (plan->last_shared, copied->place);
  if (copied->place != LACKING ||
      (peek.kind == ALEA_LINE_CORRUPT && plan->merge->skips_corrupt_lines))
    return TRUE;

  time = plan->next_offset < plan->log->size ? alea_peek_get_time (&peek) : ALEA_NO_TIME;
  while (plan->next_offset < plan->log->size &&
         (plan->next_offset <= plan->last_shared || plan->next_time <= time))
    if (!pass_log_line (plan, error))
      return FALSE;

  alea_splice_insert (&plan->splice, plan->next_offset, line);
  copied->place = INSERTED;
  plan->n_lines++;
  plan->n_rolls += peek.kind == ALEA_LINE_ROLL && !peek.supersedes;
  return TRUE;
}

static gboolean
place_lines (Plan *plan, GError **error)
{
  plan->last_shared = LACKING;
  alea_splice_init (&plan->splice, plan->log, plan->copy);
  alea_scanner_init (&plan->scanner, plan->log, plan->common_size, plan->log->size,
                     ALEA_OLDEST_FIRST);
  if (!pass_log_line (plan, error) ||
      !alea_log_for_each_line (plan->copy, plan->common_size, place_line, plan, error))
    return FALSE;

  /* Where one only continues the other, its later marks were made knowing the earlier ones. */
  return !(plan->merge->retires_copy || (plan->n_lines > 0 && plan->log_has_own_lines)) ||
         alea_privacy_reconcile (plan->log, plan->copy, plan->splice.ending, error);
}

/* Merging */

static gboolean
attempt (AleaLogFile *copy, AleaMerge *merge, gboolean *is_stale, GError **error)
{
  g_auto (Plan) plan = { merge, copy };
  g_autoptr (GError) fault = NULL;

  *is_stale = FALSE;
  if (!compare (&plan, merge->id, error))
    return FALSE;

  merge->is_related |= plan.is_related;
  if (!plan.is_related && merge->stranger == ALEA_STRANGER_STAYS_OUT)
    return TRUE;
  if (!plan.is_related && merge->stranger == ALEA_STRANGER_STANDS_ALONE && plan.log_has_own_lines)
    {
      /* The same id each time, so that merging again adds nothing. */
      g_autofree char *id = g_strdup_printf ("%s-%08x", merge->id, (guint32)plan.first_identity);

      plan_clear (&plan);
      plan = (Plan){ merge, copy };
      if (!compare (&plan, id, error))
        return FALSE;
    }

  if (!place_lines (&plan, error))
    return FALSE;

  if (alea_splice_write (&plan.splice, is_stale, &fault) ||
      (merge->unsaved != NULL && alea_splice_take_lines (&plan.splice, merge->unsaved, NULL)))
    {
      merge->n_lines += *is_stale ? 0 : plan.n_lines;
      merge->n_rolls += *is_stale ? 0 : plan.n_rolls;
      return TRUE;
    }

  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

gboolean
alea_log_merge (AleaLogFile *copy, AleaMerge *merge, GError **error)
{
  g_autofree char *path = alea_logs_dup_path (merge->id);
  gboolean is_stale = TRUE;

  for (guint i = 0; is_stale && i < MAX_ATTEMPTS; i++)
    if (!attempt (copy, merge, &is_stale, error))
      return FALSE;
  return !is_stale || alea_fail_writing (error, path, EBUSY);
}
