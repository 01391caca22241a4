/* Nothing that has dice or changes a roll may go missing in silence. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/creature-sheet.h"
#include "import/stat-block/pattern.h"

#define NAMES_PER_WARNING 10

#define CHANGES_ROLL                                                                               \
  "(?i)\\b(?:(?:dis)?advantage (?:on|to)|re-?rolls?|roll twice|(?:des)?vantagem em|"               \
  "(?:bonus|penalty) to (?:[\\w']+ ){0,4}(?:rolls?|throws?|checks?|saves?)|"                       \
  "add (?:half )?your [\\w ]{1,30} (?:modifier|bonus) to)\\b|"                                     \
  "[+–-]\\d+ (?:em|n[oa]s?) (?:testes?|rolage)"

void
alea_creature_mention (AleaCreature *creature, const char *name, const char *text)
{
  const char *dice = text ? alea_find_dice (text) : NULL;
  AleaMention mention = { name };

  if (dice != NULL)
    mention.dice = alea_keep (creature->reading, "%.*s", (int)strspn (dice, "0123456789dD"), dice);
  if (dice != NULL || text == NULL || alea_match (creature->reading, CHANGES_ROLL, text, NULL))
    g_array_append_val (creature->mentions, mention);
}

/* "Bless" is accounted for by "Bless (save)" and "Bless 2", but not by "Blessed Strikes". */
static gboolean
is_named_after (const char *text, const char *name)
{
  const char *rest = g_str_has_prefix (text, name) ? text + strlen (name) : NULL;

  return rest != NULL && (*rest == '\0' || *rest == ':' ||
                          (*rest == ' ' && (rest[1] == '(' || g_ascii_isdigit (rest[1]))));
}

static gboolean
has_trace (AleaBuild *build, const char *name)
{
  const GPtrArray *lists[] = { build->sheet->actions, build->sheet->toggles };
  const GPtrArray *warnings = build->reading->warnings;
  const char *quoted = alea_keep (build->reading, "“%s”", name);

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < lists[i]->len; j++)
      if (is_named_after (alea_name_of (lists[i]->pdata[j]), name))
        return TRUE;
  for (guint i = 0; i < warnings->len; i++)
    if (is_named_after (warnings->pdata[i], name) || strstr (warnings->pdata[i], quoted) != NULL)
      return TRUE;
  return FALSE;
}

static void
warn_of (AleaBuild *build, const GPtrArray *names, gboolean have_dice)
{
  for (guint first = 0; first < names->len; first += NAMES_PER_WARNING)
    {
      g_autoptr (GString) list = g_string_new (NULL);

      for (guint i = first; i < MIN (names->len, first + NAMES_PER_WARNING); i++)
        g_string_append_printf (list, "%s%s", i > first ? "; " : "", (const char *)names->pdata[i]);
      if (have_dice)
        alea_reading_warn (build->reading, _ ("Has dice that no button rolls: %s"), list->str);
      else
        alea_reading_warn (build->reading, _ ("May change a roll, but got no effect: %s"),
                           list->str);
    }
}

void
alea_build_list_mentions (AleaBuild *build)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) with_dice = g_ptr_array_new ();
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < build->creature->mentions->len && build->reading->error == NULL; i++)
    {
      const AleaMention *mention = &g_array_index (build->creature->mentions, AleaMention, i);

      if (!g_hash_table_add (seen, (gpointer)mention->name) || has_trace (build, mention->name))
        continue;
      if (mention->dice != NULL)
        g_ptr_array_add (with_dice, (gpointer)alea_keep (build->reading, "%s (%s)", mention->name,
                                                         mention->dice));
      else
        g_ptr_array_add (others, (gpointer)mention->name);
    }
  warn_of (build, with_dice, TRUE);
  warn_of (build, others, FALSE);
}
