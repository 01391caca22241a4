#include "app/playing/resting.h"

#include "app/playing/alea-faces-dialog.h"
#include "app/playing/playing.h"
#include "app/widgets/toasts.h"
#include "play/rests.h"
#include "play/sheet-events.h"
#include "sheet/sheet-json.h"

typedef struct
{
  AleaContext *context;
  GtkWidget *window;
  AleaSheetItem *item;
  AleaRest rest;
  GPtrArray *questions;
} Rest;

/* Gives a line about it. */
static char *
rest_sheet (const Rest *rest, AleaSheet *sheet, AleaSource *source, GError **error)
{
  g_autofree char *working = NULL;

  return alea_sheet_take_rest (sheet, rest->rest, rest->questions, source, &working, error)
             ? g_strjoin (" · ", alea_game_get_rest_label (sheet->game, rest->rest), working, NULL)
             : NULL;
}

static char *
try_rest (AleaSource *source, gpointer rest, GError **error)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_copy (alea_sheet_item_get_sheet (((Rest *)rest)->item));

  return rest_sheet (rest, sheet, source, error);
}

static void
take_rest (const Rest *rest, AleaSource *source)
{
  AleaTransaction *transaction = alea_context_begin (rest->context, NULL);
  AleaSheet *sheet = alea_transaction_edit (transaction, rest->item);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = rest_sheet (rest, sheet, source, &error);

  if (text == NULL)
    {
      alea_transaction_abandon (transaction);
      alea_show_toast (rest->window, "%s", error->message);
      return;
    }

  alea_transaction_add_event (
      transaction,
      alea_sheet_new_event (sheet, alea_sheet_item_get_id (rest->item), ALEA_EVENT_REST,
                            alea_game_get_rest_label (sheet->game, rest->rest), 0));
  alea_transaction_commit (transaction);
  alea_offer_to_undo_edit (rest->context, rest->window, text);
}

/* Takes both. */
static void
faces_given_cb (AleaSource *faces, gpointer data)
{
  g_autoptr (AleaSource) source = faces;
  g_autofree Rest *rest = data;

  if (source != NULL)
    take_rest (rest, source);
  g_object_unref (rest->item);
  g_ptr_array_unref (rest->questions);
}

void
alea_play_rest (AleaContext *context, GtkWidget *widget, AleaSheetItem *item, AleaRest kind,
                GPtrArray *questions)
{
  Rest *rest = g_new (Rest, 1);

  *rest = (Rest){ context, GTK_WIDGET (gtk_widget_get_root (widget)), g_object_ref (item), kind,
                  g_ptr_array_ref (questions) };
  if (!g_settings_get_boolean (alea_context_get_settings (context), "physical-dice") ||
      !alea_ask_for_trial_faces (widget, try_rest, faces_given_cb, rest))
    faces_given_cb (alea_source_new_system (), rest);
}
