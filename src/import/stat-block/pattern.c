#include "import/stat-block/pattern.h"

#include <string.h>

/* Searching is much quicker, byte for byte, than the work that a reading counts in. */
#define BYTES_PER_WORK 4

static GRegex *
compile (const char *pattern)
{
  static GHashTable *compiled;
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GRegex *regex;

  if (compiled == NULL)
    compiled = g_hash_table_new (NULL, NULL);
  if ((regex = g_hash_table_lookup (compiled, pattern)) == NULL)
    {
      g_autoptr (GError) error = NULL;

      regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, &error);
      g_assert_no_error (error);
      g_hash_table_insert (compiled, (gpointer)pattern, regex);
    }
  return regex;
}

const char *
alea_keep_span (AleaReading *reading, const char *start, const char *end)
{
  return end > start ? alea_keep (reading, "%.*s", (int)(end - start), start) : "";
}

gboolean
alea_match_from (AleaReading *reading, const char *pattern, const char *text, const char *from,
                 AleaMatch *match)
{
  g_autoptr (GMatchInfo) info = NULL;
  gsize length = strlen (text);
  int start;
  int end;

  if (!alea_reading_spend (reading, length / BYTES_PER_WORK + 1) ||
      !g_regex_match_full (compile (pattern), text, (gssize)length, (int)(from - text), 0, &info,
                           NULL))
    return FALSE;
  if (match == NULL)
    return TRUE;

  g_match_info_fetch_pos (info, 0, &start, &end);
  *match = (AleaMatch){ text + start, text + end };
  for (int i = 1; i <= ALEA_MAX_GROUPS; i++)
    match->group[i] = i < g_match_info_get_match_count (info) &&
                              g_match_info_fetch_pos (info, i, &start, &end) && start >= 0
                          ? alea_keep_span (reading, text + start, text + end)
                          : "";
  return TRUE;
}

const char *
alea_capture (AleaReading *reading, const char *pattern, const char *text)
{
  AleaMatch match;

  return alea_match (reading, pattern, text, &match) ? match.group[1] : NULL;
}

const char *
alea_substitute (AleaReading *reading, const char *pattern, const char *text,
                 const char *replacement)
{
  g_autofree char *changed =
      alea_match (reading, pattern, text, NULL)
          ? g_regex_replace (compile (pattern), text, -1, 0, replacement, 0, NULL)
          : NULL;

  return changed ? alea_keep (reading, "%s", changed) : text;
}
