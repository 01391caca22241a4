#include "store/library/imports.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/error.h"
#include "import/merge.h"
#include "sheet/sheet-json.h"
#include "store/files.h"

static gboolean
differs_only_by_number (const char *name, const char *plain)
{
  const char *rest = g_str_has_prefix (name, plain) ? name + strlen (plain) : NULL;

  return rest != NULL && rest[strspn (rest, " 0123456789")] == '\0';
}

/* Takes @opened, which may be NULL. */
static gboolean
are_same_but_for_name (AleaSheet *opened, const AleaSheet *imported)
{
  g_autoptr (AleaSheet) sheet = opened;
  g_autoptr (JsonNode) a = sheet ? alea_sheet_to_node (sheet) : NULL;
  g_autoptr (JsonNode) b = alea_sheet_to_node (imported);

  if (a != NULL)
    json_object_set_string_member (json_node_get_object (a), "name", imported->name);
  return a != NULL && json_node_equal (a, b);
}

gboolean
alea_import_can_update (const AleaImport *import, const AleaSheetEntry *entry)
{
  g_autofree char *origin = alea_sheet_dup_origin (import->sheet);

  return g_str_equal (entry->game->name, import->sheet->game->name) && entry->origin[0] != '\0' &&
         ((!entry->is_creature && !import->sheet->is_creature) ||
          g_str_equal (entry->origin, origin));
}

const AleaSheetEntry *
alea_import_find_sheet (const AleaImport *import, const GPtrArray *entries, AleaOpenSheetFunc open,
                        gpointer data)
{
  g_autoptr (AleaSheetEntry) wanted = alea_sheet_entry_new ("", import->sheet);
  const AleaSheetEntry *found = NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const AleaSheetEntry *entry = entries->pdata[i];

      /* Of a sheet and its duplicates, the one that still has the character's name. */
      if (found != NULL && !g_str_equal (entry->name, wanted->name))
        continue;
      if (import->source != NULL
              ? alea_import_can_update (import, entry) &&
                    g_str_equal (entry->origin, wanted->origin)
              : differs_only_by_number (entry->name, wanted->name) &&
                    g_str_equal (entry->buttons, wanted->buttons) &&
                    are_same_but_for_name (open (entry->id, data), import->sheet))
        found = entry;
    }
  return found;
}

static char *
dup_earlier_path (const char *id)
{
  g_autofree char *name = g_strconcat (id, ".json", NULL);

  return alea_data_path ("previous", "imports", name, NULL);
}

gboolean
alea_import_keep_earlier (const char *id, const char *text, GError **error)
{
  g_autofree char *path = dup_earlier_path (id);

  return alea_write_bytes (path, text, strlen (text), error);
}

gboolean
alea_import_replace (const AleaStoredSheet *stored, const AleaSheet *sheet, GError **error)
{
  g_autofree char *path = alea_sheets_dup_path (stored->id);
  g_autofree char *earlier = alea_sheet_to_json (stored->sheet);
  g_autofree char *text = alea_sheet_to_json (sheet);

  /* An import that changes nothing must not use up the undo. */
  return g_str_equal (earlier, text) || (alea_import_keep_earlier (stored->id, earlier, error) &&
                                         alea_write_file (path, text, error));
}

AleaSheet *
alea_import_load_earlier (const AleaStoredSheet *stored, GError **error)
{
  g_autofree char *path = stored->id ? dup_earlier_path (stored->id) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return alea_sheet_load (path, error);

  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                  _ ("No import has updated “%s”, so there is nothing to undo"),
                  stored->sheet->name);
  return NULL;
}
