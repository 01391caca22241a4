#include "import/import.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/format.h"
#include "import/merge.h"
#include "import/reading.h"
#include "import/stat-block/stat-block.h"
#include "import/table/table-sheet.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"
#include "json/text.h"

#define MAX_NAME_LENGTH 60

/* Where the sheets of a file go. */
typedef struct
{
  const char *file_name;
  AleaImportFunc func;
  gpointer data;
} Receiver;

void
alea_import_free (AleaImport *import)
{
  if (import == NULL)
    return;

  g_clear_pointer (&import->sheet, alea_sheet_unref);
  g_free (import->source);
  g_strfreev (import->warnings);
  g_free (import);
}

AleaImport *
alea_import_wrap (AleaSheet *sheet, const char *source, const GPtrArray *warnings)
{
  AleaImport *import;

  if (sheet == NULL)
    return NULL;

  import = g_new (AleaImport, 1);
  *import =
      (AleaImport){ sheet, g_strdup (source), g_new0 (char *, (warnings ? warnings->len : 0) + 1) };
  for (guint i = 0; warnings != NULL && i < warnings->len; i++)
    import->warnings[i] = g_strdup (warnings->pdata[i]);
  return import;
}

AleaImport *
alea_import_from_creature (AleaCreature *creature, const char *name, const char *source,
                           GError **error)
{
  g_autoptr (AleaSheet) sheet = alea_creature_build_sheet (creature);
  /* The goblins of two bestiaries are not one. */
  const char *trait = creature->trait || creature->base ? creature->trait : name;

  if (sheet != NULL)
    return alea_import_wrap (alea_sheet_mark_imported (sheet, name, trait, error), source,
                             creature->reading->warnings);

  g_propagate_error (error, g_error_copy (creature->reading->error));
  return NULL;
}

static AleaImport *
read_creature (const AleaFormat *format, JsonNode *node, JsonNode *siblings, GError **error)
{
  AleaImport *import;
  AleaReading reading;
  AleaCreature creature;

  alea_reading_init (&reading);
  alea_creature_init (&creature, &reading);
  creature.game = format->game;
  creature.siblings = siblings;
  format->describe (&creature, node);
  if ((import = alea_import_from_creature (&creature, format->name, format->title, error)) == NULL)
    /* Translators: the name of a tool, such as Pathbuilder 2e; another error message follows. */
    g_prefix_error (error, _ ("It looks like a file from %s, but cannot be used. "), format->title);

  alea_creature_clear (&creature);
  alea_reading_clear (&reading);
  return import;
}

/* What people pick by mistake deserves to be named. */
static const char *
explain_refusal (JsonNode *root)
{
  gboolean is_foundry = alea_at (root, "type") &&
                        (alea_has_object (root, "system") || alea_has_object (root, "data"));

  if (alea_at (root, "0.pattern") != NULL || alea_has_array (root, "aliases"))
    return _ ("It holds Rolisteam aliases, not a character. Import it in the list of aliases");
  if (alea_number_at (root, "success") == 0)
    return _ ("It holds a website’s refusal, not a character. Is the character public?");
  if (is_foundry && alea_at (root, "items") != NULL)
    return _ (
        "It is a Foundry VTT actor, but not a character of the dnd5e, pf2e or Tormenta20 system");
  if (is_foundry)
    return _ ("It is an item or another document from Foundry VTT, not a character");
  return _ (
      "It is not an Alea sheet, nor a character from Foundry VTT, Pathbuilder 2e or D&D Beyond, "
      "nor a creature of a known bestiary, nor a RollTable");
}

/* Takes @import, which may be NULL. */
static gboolean
hand_over (const Receiver *receiver, AleaImport *import)
{
  if (import != NULL)
    receiver->func (import, NULL, 1, receiver->data);
  return import != NULL;
}

static AleaImport *
read_found (const AleaFound *found, GError **error)
{
  if (found->format == NULL)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It is not a creature of a known format"));
  return found->format ? read_creature (found->format, found->node, found->siblings, error) : NULL;
}

static char *
dup_name (const AleaFound *found, guint index)
{
  const char *name = alea_json_get_string (alea_at (found->node, "name"));

  if (name == NULL)
    name = alea_json_get_string (alea_at (found->node, "Name"));
  return name ? alea_shorten (name, MAX_NAME_LENGTH) : g_strdup_printf ("#%u", index + 1);
}

static gboolean
read_all (const Receiver *receiver, const GArray *found, GError **error)
{
  if (found->len == 1)
    return hand_over (receiver, read_found (&g_array_index (found, AleaFound, 0), error));
  if (found->len > ALEA_IMPORT_MAX_CREATURES)
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("There are more than %d creatures"),
                      ALEA_IMPORT_MAX_CREATURES);
      return FALSE;
    }

  for (guint i = 0; i < found->len; i++)
    {
      g_autoptr (GError) fault = NULL;
      g_autofree char *name = dup_name (&g_array_index (found, AleaFound, i), i);
      AleaImport *import = read_found (&g_array_index (found, AleaFound, i), &fault);

      g_prefix_error (&fault, _ ("In “%s”: "), name);
      if (!receiver->func (import, fault, found->len, receiver->data))
        break;
    }
  return TRUE;
}

static gboolean
read_root (const Receiver *receiver, JsonNode *root, GError **error)
{
  gboolean is_table = alea_is_foundry_table (root);
  gboolean is_sheet = alea_at (root, "format") != NULL;
  g_autoptr (GArray) found =
      alea_find_creatures (root, !is_table && !alea_text_is (root, "format", "alea-sheet"));

  if (found->len > 0)
    return read_all (receiver, found, error);
  if (is_table)
    return hand_over (receiver, alea_import_foundry_table (root, receiver->file_name, error));
  if (is_sheet)
    return hand_over (receiver, alea_import_wrap (alea_sheet_from_json (root, error), NULL, NULL));

  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", explain_refusal (root));
  return FALSE;
}

/* Foundry's older compendiums have one object on each line. */
static JsonNode *
parse_lines (const char *text)
{
  g_autoptr (GString) list = g_string_new ("[");

  for (gsize length; *(text += strspn (text, " \t\r\n")) != '\0'; text += length)
    {
      if (*text != '{')
        return NULL;
      length = strcspn (text, "\r\n");
      g_string_append_len (g_string_append (list, list->len > 1 ? "," : ""), text, (gssize)length);
    }
  g_string_append_c (list, ']');
  return alea_json_parse (list->str, list->len, NULL);
}

static gboolean
read_json (const Receiver *receiver, const char *text, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), error);

  if (root == NULL && (root = parse_lines (text)) != NULL)
    g_clear_error (error);
  return root != NULL && read_root (receiver, root, error);
}

/* The first of *@text, which then is what follows that, or NULL. */
static AleaImport *
read_stat_block (char **text, const char *file_name, GError **error)
{
  const char *dot = strrchr (file_name, '.');
  AleaImport *import;
  AleaReading reading;
  AleaCreature creature;
  char *rest;

  alea_reading_init (&reading);
  alea_creature_init (&creature, &reading);
  rest = g_strdup (alea_stat_block_read (&creature, *text));
  if (creature.name == NULL && dot != NULL)
    creature.name = alea_keep (&reading, "%.*s", (int)(dot - file_name), file_name);
  import = alea_import_from_creature (&creature, "stat-block", file_name, error);

  alea_creature_clear (&creature);
  alea_reading_clear (&reading);
  g_free (*text);
  *text = rest;
  return import;
}

static gboolean
read_stat_blocks (const Receiver *receiver, char **text, GError **error)
{
  double size = (double)strlen (*text);

  for (guint count = 1; *text != NULL && count <= ALEA_IMPORT_MAX_CREATURES + 1; count++)
    {
      g_autoptr (GError) fault = NULL;
      AleaImport *import = read_stat_block (text, receiver->file_name, &fault);
      double done = *text ? MAX (size - (double)strlen (*text), 1) : size;

      if (*text == NULL && count == 1 && import == NULL)
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return FALSE;
        }
      /* How many there are can only be guessed from how far these have reached. */
      if (!receiver->func (import, fault,
                           *text ? MAX ((guint)(count * size / done), count + 1) : count,
                           receiver->data))
        break;
    }
  return TRUE;
}

/* A row of a table may start with a bracket too, as "[[2d6]] gold" does. */
static gboolean
is_json (const char *text, const char *file_name)
{
  return g_regex_match_simple ("\\.json$", file_name, G_REGEX_CASELESS, 0) ||
         g_regex_match_simple ("^\\s*+(\\{|/[/*]|\\[(?!\\[?[^][{\"\\n]++\\]))", text, 0, 0);
}

static gboolean
starts_with (const char *data, gsize length, const char *start)
{
  return length >= strlen (start) && memcmp (data, start, strlen (start)) == 0;
}

gboolean
alea_import_each (const char *data, gsize length, const char *file_name, AleaImportFunc func,
                  gpointer func_data, GError **error)
{
  Receiver receiver = { file_name, func, func_data };
  g_autofree char *text = NULL;

  if (starts_with (data, length, "PK\3\4") || starts_with (data, length, "\xd0\xcf\x11\xe0") ||
      starts_with (data, length, "%PDF-") || starts_with (data, length, "{\\rtf"))
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It is a spreadsheet, a document or an archive. Save a table as CSV, or "
                       "copy it and paste it into a sheet’s table"));
  else if ((text = alea_bytes_to_text (data, length, error)) == NULL)
    return FALSE;
  else if (text[strspn (text, " \t\r\n")] == '\0')
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It is empty"));
  else if (is_json (text, file_name))
    return read_json (&receiver, text, error);
  else if (alea_text_looks_like_stat_block (text))
    return read_stat_blocks (&receiver, &text, error);
  else if (g_regex_match_simple ("^\\s*+<(!doctype|html|\\?xml|table)", text, G_REGEX_CASELESS, 0))
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It is a web page or other markup. Copy a table from the page, and paste it "
                       "into a sheet’s table"));
  else
    return hand_over (&receiver, alea_import_table_text (text, file_name, error));
  return FALSE;
}

typedef struct
{
  AleaImport *import;
  GError **error;
} First;

static gboolean
keep_first (AleaImport *import, const GError *error, guint count, gpointer data)
{
  First *first = data;

  if ((first->import = import) == NULL)
    g_propagate_error (first->error, g_error_copy (error));
  return FALSE;
}

AleaImport *
alea_import_new (const char *data, gsize length, const char *file_name, GError **error)
{
  First first = { NULL, error };

  alea_import_each (data, length, file_name, keep_first, &first, error);
  return first.import;
}

AleaImport *
alea_import_from_json (JsonNode *root, const char *file_name, GError **error)
{
  First first = { NULL, error };

  read_root (&(Receiver){ file_name, keep_first, &first }, root, error);
  return first.import;
}
