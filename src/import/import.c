#include "import/import.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/format.h"
#include "import/merge.h"
#include "import/reading.h"
#include "import/table/table-sheet.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"
#include "json/text.h"

static const AleaFormat *const formats[] = {
  &alea_format_foundry_dnd5e,
  &alea_format_foundry_tormenta20,
  &alea_format_pathbuilder,
  &alea_format_dndbeyond,
};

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

  if (sheet != NULL)
    return alea_import_wrap (alea_sheet_mark_imported (sheet, name, creature->trait, error), source,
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

static AleaImport *
read_character (const AleaFormat *format, JsonNode *character, GError **error)
{
  AleaImport *import = NULL;
  AleaReading reading;
  AleaDraft draft;

  alea_reading_init (&reading);
  alea_draft_init (&draft, &reading, alea_game_find_bundled (format->game));
  format->read (&draft, character);
  alea_draft_verify (&draft);

  if (reading.error != NULL)
    /* Translators: the name of a tool, such as Pathbuilder 2e; another error message follows. */
    g_propagate_prefixed_error (error, g_steal_pointer (&reading.error),
                                _ ("It looks like a file from %s, but cannot be used. "),
                                format->title);
  else
    import =
        alea_import_wrap (alea_sheet_mark_imported (draft.sheet, format->name, draft.trait, error),
                          format->title, reading.warnings);

  alea_draft_clear (&draft);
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
    return _ ("It is a Foundry VTT actor, but no character of the dnd5e or Tormenta20 system");
  if (is_foundry)
    return _ ("It is an item or another document from Foundry VTT, not a character");
  return _ (
      "It is not an Alea sheet, nor a character from Foundry VTT, Pathbuilder 2e or D&D Beyond, "
      "nor a RollTable");
}

AleaImport *
alea_import_from_json (JsonNode *root, const char *file_name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      JsonNode *character = formats[i]->recognise (root);

      if (character != NULL)
        return formats[i]->describe ? read_creature (formats[i], character, NULL, error)
                                    : read_character (formats[i], character, error);
    }

  if (alea_is_foundry_table (root))
    return alea_import_foundry_table (root, file_name, error);
  if (alea_at (root, "format") != NULL)
    return alea_import_wrap (alea_sheet_from_json (root, error), NULL, NULL);

  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", explain_refusal (root));
  return NULL;
}

static AleaImport *
read_json (const char *text, const char *file_name, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), error);

  return root ? alea_import_from_json (root, file_name, error) : NULL;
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

AleaImport *
alea_import_new (const char *data, gsize length, const char *file_name, GError **error)
{
  g_autofree char *text = NULL;

  if (starts_with (data, length, "PK\3\4") || starts_with (data, length, "\xd0\xcf\x11\xe0") ||
      starts_with (data, length, "%PDF-") || starts_with (data, length, "{\\rtf"))
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It is a spreadsheet, a document or an archive. Save a table as CSV, or "
                       "copy it and paste it into a sheet’s table"));
  else if ((text = alea_bytes_to_text (data, length, error)) == NULL)
    return NULL;
  else if (text[strspn (text, " \t\r\n")] == '\0')
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It is empty"));
  else if (is_json (text, file_name))
    return read_json (text, file_name, error);
  else if (g_regex_match_simple ("^\\s*+<(!doctype|html|\\?xml|table)", text, G_REGEX_CASELESS, 0))
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("It is a web page or other markup. Copy a table from the page, and paste it "
                       "into a sheet’s table"));
  else
    return alea_import_table_text (text, file_name, error);
  return NULL;
}
