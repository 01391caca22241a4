#include "app/playing/playing.h"

#include <glib/gi18n.h>

#include "app/playing/alea-faces-dialog.h"
#include "app/playing/macros.h"
#include "app/widgets/toasts.h"

void
alea_aim_roll_button (gpointer button, guint index, int variant, gboolean is_usable)
{
  gtk_actionable_set_action_target (button, "(ui)", index, variant);
  /* An action decides by itself whether its button is sensitive. */
  gtk_actionable_set_action_name (button, is_usable ? ALEA_ROLL_ACTION : NULL);
  gtk_widget_set_sensitive (button, is_usable);
}

static void
approached_cb (AleaContext *context, GtkEventController *controller)
{
  const char *name =
      g_object_get_data (G_OBJECT (gtk_event_controller_get_widget (controller)), "odds-of");

  if (name != NULL)
    alea_context_aim (context, name);
}

static void
pointer_entered_cb (AleaContext *context, double x, double y, GtkEventController *controller)
{
  approached_cb (context, controller);
}

static void
add_controller (GtkWidget *widget, GtkEventController *controller, GCallback entered,
                AleaContext *context)
{
  g_signal_connect_object (controller, "enter", entered, context, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, controller);
}

void
alea_show_odds_on_approach (gpointer widget, AleaContext *context, const char *name)
{
  g_object_set_data_full (widget, "odds-of", g_strdup (name), g_free);
  if (name == NULL || g_object_get_data (widget, "is-approachable") != NULL)
    return;

  g_object_set_data (widget, "is-approachable", GINT_TO_POINTER (TRUE));
  add_controller (widget, gtk_event_controller_motion_new (), G_CALLBACK (pointer_entered_cb),
                  context);
  add_controller (widget, gtk_event_controller_focus_new (), G_CALLBACK (approached_cb), context);
}

int
alea_read_advantage_keys (GtkWidget *widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *keyboard = seat ? gdk_seat_get_keyboard (seat) : NULL;
  GdkModifierType keys = keyboard ? gdk_device_get_modifier_state (keyboard) : 0;

  return ((keys & GDK_SHIFT_MASK) != 0) - ((keys & GDK_CONTROL_MASK) != 0);
}

void
alea_undo_sheet_from_field (gpointer field)
{
  static const char *const keys[][2] = { { "<Control>z", "sheet.undo" },
                                         { "<Control><Shift>z|<Control>y", "sheet.redo" } };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]),
                          gtk_named_action_new (keys[i][1])));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (field, controller);
  gtk_editable_set_enable_undo (field, FALSE);
}

static void
undo_edit (gpointer context)
{
  g_free (alea_context_step (context, FALSE));
}

void
alea_offer_to_undo_edit (AleaContext *context, GtkWidget *widget, const char *text)
{
  AdwToast *toast = alea_show_undo_toast (widget, text, undo_edit, context, NULL);

  if (toast == NULL)
    return;
  /* After any further change the button would undo something else. */
  g_signal_connect_object (alea_context_get_library (context), "notify::sheet",
                           G_CALLBACK (alea_withdraw_toast), toast, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (alea_withdraw_toast), toast,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (alea_withdraw_toast), toast,
                           G_CONNECT_SWAPPED);
}

typedef struct
{
  AleaContext *context;
  AleaPlan *plan;
  AleaRollItem *roll;
} Throw;

static void
throw_free (gpointer throw)
{
  alea_plan_unref (((Throw *) throw)->plan);
  g_clear_object (&((Throw *) throw)->roll);
  g_free (throw);
}

/* No card tells of a button that only spends. */
static void
offer_refund (AleaContext *context, GtkWidget *widget, const AleaPlan *plan)
{
  g_autofree char *spent = plan->bill ? alea_bill_describe (plan->bill) : NULL;

  if (spent != NULL && g_strcmp0 (plan->sheet_id, alea_context_get_sheet_id (context)) == 0)
    alea_offer_to_undo_edit (context, widget, spent);
}

typedef struct
{
  AleaContext *context;
  GtkWidget *window;
  AleaPlan *plan;
  AleaRollItem *item;
} Followed;

static void
followed_free (gpointer data)
{
  g_autofree Followed *followed = data;

  alea_plan_unref (followed->plan);
  g_object_unref (followed->item);
}

static void
take_back (gpointer data)
{
  const Followed *followed = data;

  alea_play (followed->context, followed->window,
             &(AleaRequest){ .sheet_id = followed->plan->sheet_id,
                             .earlier = alea_roll_item_get_record (followed->item),
                             .amendment = ALEA_AMEND_TAKE_BACK,
                             .is_private = alea_roll_item_get_private (followed->item),
                             .restored = followed->plan->earlier,
                             .refund = followed->plan->bill,
                             .row = followed->plan->row });
}

static void
offer_to_take_back (AleaContext *context, GtkWidget *widget, AleaPlan *plan, AleaRollItem *item)
{
  g_autofree char *spent = plan->bill ? alea_bill_describe (plan->bill) : NULL;
  Followed followed = { context, GTK_WIDGET (gtk_widget_get_root (widget)), alea_plan_ref (plan),
                        g_object_ref (item) };
  AdwToast *toast =
      alea_show_undo_toast (widget, spent ? spent : _ ("The roll was changed"), take_back,
                            g_memdup2 (&followed, sizeof followed), followed_free);

  if (toast == NULL)
    return;
  /* The cost may have been undone on the sheet, or the roll changed further. */
  g_signal_connect_object (alea_context_get_library (context), "notify::sheet",
                           G_CALLBACK (alea_withdraw_toast), toast, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_log (context), "rolled",
                           G_CALLBACK (alea_withdraw_toast), toast, G_CONNECT_SWAPPED);
}

static void
rolled_cb (GObject *context, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Throw *throw = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (AleaRollItem) item = alea_context_roll_finish (ALEA_CONTEXT (context), result, &error);

  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (throw->plan->amendment == ALEA_AMEND_FOLLOW_UP)
    offer_to_take_back (throw->context, g_task_get_source_object (task), throw->plan, item);
  throw->roll = g_steal_pointer (&item);
  g_task_return_boolean (task, TRUE);
}

/* Takes both. */
static void
faces_given_cb (AleaSource *faces, gpointer task)
{
  const Throw *throw = g_task_get_task_data (task);

  if (faces != NULL)
    {
      alea_context_roll_async (throw->context, throw->plan, faces, rolled_cb, task);
      return;
    }

  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The roll was canceled"));
  g_object_unref (task);
}

gboolean
alea_play_async (AleaContext *context, GtkWidget *widget, const AleaRequest *request,
                 GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (widget, NULL, callback, data);
  GError *error = NULL;
  Throw throw = { context, alea_context_plan (context, request, &error) };

  if (throw.plan == NULL)
    {
      g_task_return_error (task, error);
      g_object_unref (task);
      return FALSE;
    }

  g_task_set_task_data (task, g_memdup2 (&throw, sizeof throw), throw_free);
  if (throw.plan->steps->len == 0 ||
      !g_settings_get_boolean (alea_context_get_settings (context), "physical-dice") ||
      !alea_ask_for_faces (widget, throw.plan, faces_given_cb, task))
    alea_context_roll_async (context, throw.plan, NULL, rolled_cb, task);

  if (throw.plan->steps->len == 0)
    offer_refund (context, widget, throw.plan);
  return TRUE;
}

gboolean
alea_play_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

AleaRollItem *
alea_play_get_roll (GAsyncResult *result)
{
  return ((const Throw *)g_task_get_task_data (G_TASK (result)))->roll;
}

static void
played_cb (GObject *widget, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (!alea_play_finish (result, &error) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    alea_show_toast (GTK_WIDGET (widget), "%s", error->message);
}

gboolean
alea_play (AleaContext *context, GtkWidget *widget, const AleaRequest *request)
{
  return alea_play_async (context, widget, request, played_cb, NULL);
}

static gboolean
play_action (AleaContext *context, GtkWidget *widget, AleaSheetItem *item, const AleaAction *action,
             const char *variant, int more_advantage)
{
  g_auto (AleaChoices) choices =
      alea_context_choose (context, item, action, variant, more_advantage);
  g_autoptr (GArray) allies = alea_context_list_allies (context, item, action);
  AleaRequest request = { .sheet_id = alea_sheet_item_get_id (item),
                          .action = action,
                          .choices = &choices,
                          .allies = (gconstpointer)allies->data,
                          .n_allies = allies->len,
                          .times = item == alea_context_get_item (context)
                                       ? alea_context_get_times (context)
                                       : 1 };
  g_autoptr (GError) error = NULL;

  if (item == alea_context_get_item (context) && !alea_context_check_bonus (context, &error))
    {
      alea_show_toast (widget, "%s", error->message);
      return FALSE;
    }
  if (request.times == 0)
    alea_show_toast (widget, _ ("Target must be a whole number, and Times must be from 1 to %d"),
                     ALEA_MAX_TIMES);
  return request.times > 0 && alea_play (context, widget, &request);
}

gboolean
alea_play_action (AleaContext *context, GtkWidget *widget, AleaSheetItem *item,
                  const AleaAction *action, const char *variant, int more_advantage)
{
  return alea_ask_and_play (play_action, context, widget, item, action, variant, more_advantage);
}

void
alea_play_amendment (AleaContext *context, GtkWidget *widget, AleaRollItem *item,
                     AleaAmendment amendment, const char *rider)
{
  const AleaRecord *record = alea_roll_item_get_record (item);

  alea_play (context, widget,
             &(AleaRequest){ .sheet_id = record->sheet_id,
                             .earlier = record,
                             .amendment = amendment,
                             .rider = rider,
                             .is_private = alea_roll_item_get_private (item) });
}

void
alea_play_judgement (AleaContext *context, GtkWidget *widget, AleaRollItem *item)
{
  alea_play (
      context, widget,
      &(AleaRequest){ .sheet_id = alea_context_get_sheet_id (context),
                      .choices = &(AleaChoices){ .target = alea_context_get_target (context) },
                      .earlier = alea_roll_item_get_record (item),
                      .amendment = ALEA_AMEND_JUDGE,
                      .is_private = alea_roll_item_get_private (item) });
}
