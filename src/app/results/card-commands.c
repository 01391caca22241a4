#include "app/results/card-commands.h"

#include <glib/gi18n.h>

#include "app/helpers.h"

static AleaRequest *
request_again (AleaLibrary *library, const AleaRecord *record, GError **error)
{
  const AleaStoredSheet *stored = alea_library_find (library, record->sheet_id);
  g_autoptr (AleaScope) scope =
      alea_sheet_new_scope (stored ? stored->sheet : NULL, alea_library_get_aliases (library));
  const AleaOutcome *outcome = record->outcome;
  g_autoptr (AleaFormula) formula = NULL;
  const AleaAction *action;
  AleaPlan *plan = NULL;

  if (outcome == NULL)
    {
      formula = alea_formula_parse (record->roll->notation, record->roll->dialect, scope, error);
      return formula ? alea_request_new_formula (formula, record->sheet_id) : NULL;
    }

  if (stored == NULL)
    alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                    outcome->sheet);
  else if ((action = alea_find_by_name (stored->sheet->actions, outcome->action)) == NULL)
    alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("“%s” has no button named “%s”"),
                    stored->sheet->name, outcome->action);
  else
    plan = alea_plan_new (stored->sheet, scope, action, &outcome->choices, error);
  return plan ? alea_request_new_plan (plan, record->sheet_id) : NULL;
}

void
alea_roll_item_again (AleaGame *game, GtkWidget *widget, AleaRollItem *item)
{
  g_autoptr (GError) error = NULL;
  AleaRequest *request =
      request_again (alea_game_get_library (game), alea_roll_item_get_record (item), &error);

  if (request != NULL)
    alea_game_roll (game, widget, request);
  else
    alea_show_toast (widget, "%s", error->message);
}

static void
write_text (GTask *task, gpointer object, gpointer item, GCancellable *cancellable)
{
  GString *text = g_string_new (NULL);

  alea_summary_write (alea_roll_item_get_summary (item), &alea_plain_markup, text);
  g_task_return_pointer (task, g_string_free (text, FALSE), g_free);
}

static void
text_written_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (object)), text);
  alea_show_toast (GTK_WIDGET (object), _ ("Roll copied"));
}

void
alea_copy_roll_item (AleaGame *game, GtkWidget *widget, AleaRollItem *item)
{
  g_autoptr (GTask) task = g_task_new (widget, NULL, text_written_cb, NULL);

  g_task_set_task_data (task, g_object_ref (item), g_object_unref);
  g_task_run_in_thread (task, write_text);
}
