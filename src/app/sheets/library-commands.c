#include "app/sheets/library-commands.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/helpers.h"
#include "sheet/sheet-json.h"

#define MAX_FILE_NAME_LENGTH 60

void
alea_add_sheet (AleaGame *game, AleaSheet *sheet)
{
  g_autofree char *name = sheet->name;

  sheet->name = alea_library_make_name (alea_game_get_library (game), name);
  alea_library_add (alea_game_get_library (game), sheet);
}

typedef struct
{
  AleaLibrary *library;
  AleaStoredSheet *stored;
} Deletion;

static void
undo_deletion (gpointer data)
{
  Deletion *deletion = data;

  if (deletion->stored != NULL)
    alea_library_restore (deletion->library, g_steal_pointer (&deletion->stored));
}

static void
deletion_free (gpointer data)
{
  alea_stored_sheet_free (((Deletion *)data)->stored);
  g_free (data);
}

void
alea_delete_sheet (AleaGame *game, GtkWidget *widget)
{
  AleaLibrary *library = alea_game_get_library (game);
  Deletion *deletion = g_new (Deletion, 1);

  *deletion = (Deletion){ library, alea_library_delete_current (library) };
  alea_offer_undo (widget, deletion->stored->sheet->name, undo_deletion, deletion, deletion_free);
}

static void
exported_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;

  if (g_file_replace_contents_finish (G_FILE (file), result, NULL, &error))
    alea_show_toast (widget, _ ("Sheet exported"));
  else
    alea_show_toast (widget, _ ("The sheet was not exported. %s"), error->message);
  g_application_release (g_application_get_default ());
}

static void
file_chosen_cb (GtkWidget *widget, GFile *file, gpointer game)
{
  char *text = alea_game_get_sheet (game) ? alea_sheet_to_json (alea_game_get_sheet (game)) : NULL;
  g_autoptr (GBytes) bytes = text ? g_bytes_new_take (text, strlen (text)) : NULL;

  if (bytes == NULL)
    return;

  g_application_hold (g_application_get_default ());
  g_file_replace_contents_bytes_async (file, bytes, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                       exported_cb, g_object_ref (widget));
}

void
alea_export_sheet (AleaGame *game, GtkWidget *widget)
{
  g_autofree char *name =
      g_strdelimit (alea_shorten (alea_game_get_sheet (game)->name, MAX_FILE_NAME_LENGTH),
                    "/\\:*?\"<>|\r\n\t", '-');
  g_autofree char *file_name = g_strconcat (name + strspn (name, ".-"), ".alea.json", NULL);

  alea_compat_choose_file (widget, _ ("Export Sheet"), file_name + (file_name[0] == '.'),
                           file_chosen_cb, game);
}

void
alea_cycle_sheets (AleaGame *game, gboolean forward)
{
  AleaLibrary *library = alea_game_get_library (game);
  const GPtrArray *sheets = alea_library_get_sheets (library);
  guint index;

  if (g_ptr_array_find ((GPtrArray *)sheets, alea_library_get_current (library), &index))
    alea_library_switch (
        library, ((const AleaStoredSheet *)
                      sheets->pdata[(index + (forward ? 1 : sheets->len - 1)) % sheets->len])
                     ->id);
}
