#include "app/sheets/library-commands.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/editor/restoring.h"
#include "app/widgets/toasts.h"
#include "sheet/sheet-json.h"
#include "store/sandbox.h"
#include "json/text.h"

#define MAX_FILE_NAME_LENGTH 60

void
alea_delete_sheet (AleaContext *context, GtkWidget *widget)
{
  g_autoptr (AleaSheetItem) item = alea_library_delete_current (alea_context_get_library (context));

  alea_offer_to_restore_sheet (context, widget, item);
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
file_chosen_cb (GtkWidget *widget, GFile *file, gpointer context)
{
  char *text = alea_context_get_sheet (context)
                   ? alea_sheet_to_json (alea_context_get_sheet (context))
                   : NULL;
  g_autoptr (GBytes) bytes = text ? g_bytes_new_take (text, strlen (text)) : NULL;

  if (bytes == NULL)
    return;

  g_application_hold (g_application_get_default ());
  g_file_replace_contents_bytes_async (file, bytes, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                       exported_cb, g_object_ref (widget));
}

void
alea_export_sheet (AleaContext *context, GtkWidget *widget)
{
  g_autofree char *name =
      g_strdelimit (alea_shorten (alea_context_get_sheet (context)->name, MAX_FILE_NAME_LENGTH),
                    "/\\:*?\"<>|\r\n\t", '-');
  /* A Flatpak cannot be the opener of anything that ends in .json. */
  const char *suffix = alea_is_in_flatpak () ? ".alea" : ".alea.json";
  g_autofree char *file_name = g_strconcat (name + strspn (name, ".-"), suffix, NULL);

  alea_compat_choose_file (widget, _ ("Export Sheet"), file_name + (file_name[0] == '.'),
                           file_chosen_cb, context);
}

/* Characters and creatures each go round by themselves. */
void
alea_cycle_sheets (AleaContext *context, gboolean forward)
{
  AleaLibrary *library = alea_context_get_library (context);
  g_autoptr (GPtrArray) entries = g_ptr_array_ref (alea_library_get_entries (library));
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  guint place;

  for (guint i = 0; i < entries->len; i++)
    if (((AleaSheetEntry *)entries->pdata[i])->is_creature ==
        alea_context_get_sheet (context)->is_creature)
      g_ptr_array_add (ids, ((AleaSheetEntry *)entries->pdata[i])->id);

  if (g_ptr_array_find_with_equal_func (ids, alea_context_get_sheet_id (context), g_str_equal,
                                        &place))
    alea_library_set_current (
        library,
        alea_library_find (library, ids->pdata[(place + (forward ? 1 : ids->len - 1)) % ids->len]));
  else
    alea_library_return (library);
}
