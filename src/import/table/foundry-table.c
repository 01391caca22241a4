/* A RollTable as Foundry VTT exports it. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/error.h"
#include "import/foundry-terms.h"
#include "import/table/pattern.h"
#include "import/table/table-sheet.h"
#include "sheet/range.h"
#include "json/text.h"

#define SOURCE "Foundry VTT"
/* A sheet keeps the texts twice, and has to stay within the size of a stored file. */
#define MAX_TEXT_SIZE 1000000

typedef struct
{
  gint64 low;
  gint64 high;
  const char *text;
} Result;

gboolean
alea_is_foundry_table (JsonNode *root)
{
  return alea_has_array (root, "results") && alea_at (root, "format") == NULL &&
         (alea_at (root, "formula") != NULL || alea_at (root, "replacement") != NULL ||
          alea_has_array (root, "results.0.range"));
}

/* Texts */

static const char *
resolve_nothing (gpointer data, const char *path)
{
  return NULL;
}

static const char *
translate (AleaReading *reading, const char *formula)
{
  return alea_foundry_translate (&(AleaFoundryScope){ reading, resolve_nothing }, formula);
}

/* [[/r 2d6]]{label} becomes [[2d6]]; whatever is no formula stays as words. */
static gboolean
replace_roll (const GMatchInfo *match, GString *out, gpointer reading)
{
  g_autofree char *command = g_match_info_fetch (match, 1);
  g_autofree char *formula = g_match_info_fetch (match, 2);
  g_autofree char *label = g_match_info_fetch (match, 3);
  const char *translated =
      command[0] == '\0' || alea_is_among (command, "r roll gmr gmroll br blindroll sr selfroll pr")
          ? translate (reading, formula)
          : "";

  if (translated[0] != '\0')
    g_string_append_printf (out, "[[%s]]", translated);
  else
    g_string_append (out, label && label[0] != '\0' ? label : formula);
  return FALSE;
}

static gboolean
replace_entity (const GMatchInfo *match, GString *out, gpointer data)
{
  static const char *const named[][2] = {
    { "&amp;", "&" },   { "&lt;", "<" },    { "&gt;", ">" },     { "&quot;", "\"" },
    { "&apos;", "'" },  { "&nbsp;", " " },  { "&ndash;", "–" },  { "&mdash;", "—" },
    { "&lsquo;", "‘" }, { "&rsquo;", "’" }, { "&ldquo;", "“" },  { "&rdquo;", "”" },
    { "&times;", "×" }, { "&minus;", "−" }, { "&hellip;", "…" },
  };
  g_autofree char *entity = g_match_info_fetch (match, 0);
  gboolean is_hexadecimal = entity[2] == 'x';
  gunichar code = entity[1] == '#' ? (gunichar)g_ascii_strtoull (entity + 2 + is_hexadecimal, NULL,
                                                                 is_hexadecimal ? 16 : 10)
                                   : 0;
  const char *text = entity;

  for (gsize i = 0; i < G_N_ELEMENTS (named); i++)
    text = g_str_equal (entity, named[i][0]) ? named[i][1] : text;
  if (code > 0 && g_unichar_validate (code))
    g_string_append_unichar (out, code);
  else
    g_string_append (out, text);
  return FALSE;
}

static void
replace_each (AleaPattern *pattern, char **text, GRegexEvalCallback replace, gpointer data)
{
  g_autofree char *replaced =
      g_regex_replace_eval (alea_pattern_get (pattern), *text, -1, 0, 0, replace, data, NULL);

  if (replaced != NULL)
    alea_replace_text (text, replaced);
}

static const char *
read_html (AleaReading *reading, const char *html)
{
  static AleaPattern block = { "(?i)</?(p|br|div|li|ul|ol|h\\d|t[rdh]|hr)\\b[^<>]*+>" };
  static AleaPattern tag = { "</?[a-zA-Z][^<>]*+>" };
  static AleaPattern entity = { "&(#x[[:xdigit:]]{1,6}|#\\d{1,7}|[a-z]{2,6});" };
  static AleaPattern link = { "[@&]\\w++\\[[^][]*+\\]\\{([^{}]*+)\\}|[@&]\\w++\\[([^][]*+)\\]" };
  static AleaPattern roll = {
    "\\[\\[(?:/(\\w++) *+)?((?:[^][#]|\\[[^][]*+\\])*+)(?:#[^][]*+)?\\]\\]"
    "(?:\\{([^{}]*+)\\})?"
  };
  static AleaPattern blanks = { "[\\x01-\\x20\\x7f]+" };
  g_autofree char *text = g_strdup (html);

  alea_pattern_replace (&block, &text, " ");
  alea_pattern_replace (&tag, &text, "");
  replace_each (&entity, &text, replace_entity, NULL);
  alea_pattern_replace (&link, &text, "\\1\\2");
  replace_each (&roll, &text, replace_roll, reading);
  alea_pattern_replace (&blanks, &text, " ");
  return alea_keep (reading, "%s", g_strstrip (text));
}

/* Until Foundry 12 a result has a text; since then, a name and a description. */
static const char *
read_text (AleaReading *reading, JsonNode *result)
{
  const char *name = alea_text_at (reading, result, "name");
  const char *description = alea_text_at (reading, result, "description");
  const char *text = description[0] != '\0' || name[0] != '\0'
                         ? description
                         : alea_text_at (reading, result, "text");

  if (strlen (name) + strlen (text) > MAX_TEXT_SIZE)
    return text[0] != '\0' ? text : name;

  name = read_html (reading, name);
  text = read_html (reading, text);
  if (name[0] != '\0' && !g_str_equal (name, text))
    text = text[0] != '\0' ? alea_keep (reading, "%s: %s", name, text) : name;

  if (alea_text_is (result, "documentCollection", "RollTable") ||
      alea_text_is (result, "collection", "RollTable") ||
      strstr (alea_text_at (reading, result, "documentUuid"), "RollTable.") != NULL)
    alea_reading_warn (reading, _ ("“%s” is another table, which the file does not hold"),
                       alea_tidy (reading, text, ""));
  return text[0] != '\0' ? text : "—";
}

/* Rows */

static gint64
read_bound (AleaReading *reading, JsonNode *result, const char *path)
{
  return alea_require_int (reading, result, path, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER);
}

/* Foundry draws by range. A weight only says how wide to make one that is still missing. */
static GArray *
read_results (AleaReading *reading, JsonNode *root)
{
  GArray *results = g_array_new (FALSE, FALSE, sizeof (Result));
  gint64 next = 1;
  gsize size = 0;

  for (JsonNode **node = alea_objects_at (reading, root, "results");
       *node != NULL && size <= MAX_TEXT_SIZE; node++)
    {
      gboolean has_range = alea_at (*node, "range.0") != NULL;
      Result result = { has_range ? read_bound (reading, *node, "range.0") : next };

      result.high = has_range ? read_bound (reading, *node, "range.1")
                              : next + alea_int_at (reading, *node, "weight", 1) - 1;
      result.text = read_text (reading, *node);
      size += strlen (result.text);
      next = MAX (next, result.high + 1);
      if (result.high > ALEA_MAX_SHEET_NUMBER)
        alea_reading_fail (reading, _ ("The rows go past %d"), ALEA_MAX_SHEET_NUMBER);
      else if (result.low <= result.high)
        g_array_append_val (results, result);
      else
        alea_reading_warn (reading, _ ("“%s” can never be drawn, and was left out"),
                           alea_tidy (reading, result.text, ""));
    }
  return results;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* Foundry gives every result whose range holds the total, so those that overlap share a row. */
static void
add_rows (AleaReading *reading, const GArray *results, GPtrArray *rows)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (gint64));
  gsize size = 0;

  for (guint i = 0; i < results->len; i++)
    {
      const Result *result = &g_array_index (results, Result, i);

      g_array_append_vals (edges, ((gint64[]){ result->low, result->high + 1 }), 2);
    }
  g_array_sort (edges, compare_totals);

  for (guint e = 1; e < edges->len && size <= MAX_TEXT_SIZE; e++)
    {
      gint64 low = g_array_index (edges, gint64, e - 1);
      gint64 high = g_array_index (edges, gint64, e) - 1;
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint i = 0; i < results->len && low <= high; i++)
        {
          const Result *result = &g_array_index (results, Result, i);

          if (result->low <= low && low <= result->high)
            g_string_append (g_string_append (text, text->len > 0 ? "; " : ""), result->text);
        }

      if (text->len > 0)
        {
          AleaTableRow *row = alea_table_row_new (text->str);

          row->range = alea_write_range (low, high);
          g_ptr_array_add (rows, row);
          size += text->len;
        }
    }

  if (size > MAX_TEXT_SIZE)
    alea_reading_fail (reading, _ ("Its results hold more than %d bytes of text"), MAX_TEXT_SIZE);
}

static AleaAction *
read_table (AleaReading *reading, JsonNode *root)
{
  g_autoptr (GArray) results = read_results (reading, root);
  const char *formula = alea_text_at (reading, root, "formula");
  const char *dice = translate (reading, formula);
  AleaAction *action = alea_action_new (alea_text_at (reading, root, "name"), ALEA_KIND_OTHER,
                                        dice[0] != '\0' ? dice : NULL);

  if (formula[0] != '\0' && dice[0] == '\0')
    alea_reading_fail (reading, _ ("The formula “%s” was not understood"),
                       alea_tidy (reading, formula, ""));
  if (alea_at (root, "replacement") != NULL && !alea_flag_at (root, "replacement"))
    alea_reading_warn (reading,
                       _ ("Foundry VTT draws each result once, but here it can come up again"));
  add_rows (reading, results, action->table);
  return action;
}

AleaImport *
alea_import_foundry_table (JsonNode *root, const char *file_name, GError **error)
{
  g_autoptr (AleaAction) action = NULL;
  AleaImport *import = NULL;
  AleaReading reading;

  alea_reading_init (&reading);
  action = read_table (&reading, root);
  if (reading.error == NULL)
    import = alea_import_wrap (alea_table_sheet_new (g_steal_pointer (&action), file_name,
                                                     reading.warnings, &reading.error),
                               SOURCE, reading.warnings);
  if (reading.error != NULL)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It cannot be used as a random table. %s"), reading.error->message);

  alea_reading_clear (&reading);
  return import;
}
