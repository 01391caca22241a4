#include "import/stat-block/stat-block.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/layout.h"
#include "import/stat-block/pattern.h"
#include "import/stat-block/plain-text.h"

/* Pathfinder's numbers would pass for D&D's, so it comes first. */
static const AleaLayout *const layouts[] = {
  &alea_layout_pf2e,
  &alea_layout_tormenta20,
  &alea_layout_dnd5e,
};

/* Where whole lines end within the limit for one creature. */
static const char *
find_limit (const char *text)
{
  const char *end = text + strnlen (text, ALEA_MAX_STAT_BLOCK_SIZE);
  const char *line_end = *end ? g_strrstr_len (text, end - text, "\n") : end;

  return line_end ? line_end : text;
}

/* That of the first block from @from on. */
static const AleaLayout *
find_layout (AleaReading *reading, const char *text, const char *from, AleaMatch *anchor)
{
  const AleaLayout *found = NULL;
  AleaMatch match;

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    if (alea_match_from (reading, layouts[i]->anchor, text, from, &match) &&
        (found == NULL || match.start < anchor->start))
      {
        found = layouts[i];
        *anchor = match;
      }
  return found;
}

/* The last title between @from and the anchor. */
static gboolean
find_title (AleaReading *reading, const AleaLayout *layout, const char *text, const char *from,
            const AleaMatch *anchor, AleaMatch *title)
{
  gboolean is_found = FALSE;
  AleaMatch match;

  for (;
       alea_match_from (reading, layout->title, text, from, &match) && match.start < anchor->start;
       from = match.end, is_found = TRUE)
    *title = match;
  return is_found;
}

gboolean
alea_text_looks_like_stat_block (const char *text)
{
  AleaReading reading;
  AleaMatch anchor;
  gboolean is_block;

  alea_reading_init (&reading);
  text = alea_make_plain (&reading, alea_keep_span (&reading, text, find_limit (text)));
  is_block =
      find_layout (&reading, text, text, &anchor) != NULL &&
      /* A random table of creatures may give each one's defense and hit points. */
      alea_match (&reading, "(?i)\\b(?:Speed|S ?tr|Deslocamento|Fort|Actions|Attack)\\b", text,
                  NULL) &&
      !alea_match (&reading, "\\A(?:.*\\n){0,3}\\d+(?:-\\d+)?[ .,;)].*\\b(?:AC|CA|Defesa):? \\d",
                   text, NULL);
  alea_reading_clear (&reading);
  return is_block;
}

/* Where the block after the one with @anchor starts, or NULL. */
static const char *
find_next (AleaReading *reading, const char *text, const AleaMatch *anchor)
{
  const AleaLayout *layout;
  AleaMatch next;
  AleaMatch title;

  /* What a creature spins or summons may have a defense too, but has no title. */
  for (const char *from = anchor->end; (layout = find_layout (reading, text, from, &next)) != NULL;
       from = next.end)
    if (find_title (reading, layout, text, from, &next, &title))
      return title.start;
  return NULL;
}

const char *
alea_stat_block_read (AleaCreature *creature, const char *text)
{
  AleaReading *reading = creature->reading;
  const char *limit = find_limit (text);
  const char *plain = alea_make_plain (reading, alea_keep_span (reading, text, limit));
  AleaMatch anchor;
  AleaMatch title = { .end = plain, .group[1] = "" };
  const AleaLayout *layout = find_layout (reading, plain, plain, &anchor);
  const char *next = layout ? find_next (reading, plain, &anchor) : NULL;

  if (layout == NULL)
    alea_reading_fail (reading, _ ("It has no defense or hit points, so it is not a stat block"));
  else if (next == NULL && *limit != '\0')
    alea_reading_fail (reading, _ ("A stat block can have at most %d kB"),
                       ALEA_MAX_STAT_BLOCK_SIZE / 1000);
  if (layout == NULL || reading->error != NULL)
    return NULL;

  if (!find_title (reading, layout, plain, plain, &anchor, &title))
    alea_match (reading,
                "\\A\\s*+(?!(?:AC|Armor Class|Defesa|Perception|Iniciativa)\\b)([^\\n]{1,100})\\n",
                plain, &title);
  creature->game = layout->game;
  creature->name = *title.group[1] ? alea_make_title (reading, title.group[1]) : NULL;
  layout->read (creature, next ? alea_keep_span (reading, title.end, next) : title.end);
  return next ? alea_keep (reading, "%s%s", next, limit) : NULL;
}
