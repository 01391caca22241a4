#include "app/playing/health.h"

#include <glib/gi18n.h>

#include "app/model/own-saves.h"
#include "app/playing/playing.h"
#include "app/widgets/toasts.h"
#include "sheet/toggles.h"

typedef struct
{
  AleaContext *context;
  GtkWidget *window;
  AleaSheetItem *item;
  int difficulty;
  /* Of the transaction that dealt the damage. */
  guint serial;
} Offer;

static void
offer_free (gpointer offer)
{
  g_object_unref (((Offer *)offer)->item);
  g_free (offer);
}

static Offer *
offer_copy (const Offer *offer)
{
  g_object_ref (offer->item);
  return g_memdup2 (offer, sizeof *offer);
}

static void
lose_concentration (const Offer *offer, const AleaRecord *save)
{
  const AleaOption *toggle =
      alea_sheet_find_concentration (alea_sheet_item_get_sheet (offer->item));
  g_autofree char *text =
      toggle ? g_strdup_printf (_ ("Concentration is lost, and %s ends"), toggle->name) : NULL;
  AleaTransaction *transaction;

  if (toggle == NULL)
    return;

  transaction = alea_history_begin (alea_context_get_history (offer->context), NULL, FALSE);
  alea_transaction_follow_roll (transaction, save->id);
  alea_toggle_end (
      alea_find_by_name (alea_transaction_edit (transaction, offer->item)->toggles, toggle->name));
  alea_transaction_commit (transaction);
  alea_offer_to_undo_edit (offer->context, offer->window, text);
}

static void
saved_cb (GObject *window, GAsyncResult *result, gpointer offer)
{
  g_autoptr (GError) error = NULL;

  if (alea_play_finish (result, &error))
    {
      const AleaRecord *record = alea_roll_item_get_record (alea_play_get_roll (result));

      if (alea_verdict_is_failure (alea_record_get_outcome (record, 0)->judgement.verdict))
        lose_concentration (offer, record);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    alea_show_toast (GTK_WIDGET (window), "%s", error->message);
  offer_free (offer);
}

static void
roll_save (gpointer data)
{
  const Offer *offer = data;
  const AleaAction *action =
      alea_sheet_find_concentration_save (alea_sheet_item_get_sheet (offer->item));
  g_auto (AleaChoices) choices = { 0 };

  if (action == NULL)
    return;

  choices = alea_context_choose (offer->context, offer->item, action, NULL,
                                 alea_read_advantage_keys (offer->window));
  choices.target = offer->difficulty;
  alea_play_async (offer->context, offer->window,
                   &(AleaRequest){ .sheet_id = alea_sheet_item_get_id (offer->item),
                                   .action = action,
                                   .choices = &choices,
                                   .times = 1 },
                   saved_cb, offer_copy (offer));
}

static void
review_offer (AdwToast *toast)
{
  const Offer *offer = alea_toast_get_data (toast);

  if (!alea_undo_has (alea_sheet_item_get_undo (offer->item), offer->serial, FALSE) ||
      alea_sheet_find_concentration (alea_sheet_item_get_sheet (offer->item)) == NULL)
    alea_withdraw_toast (toast);
}

/* Returns whether there is one to offer. @preface may be NULL. */
static gboolean
offer_save (AleaContext *context, GtkWidget *widget, AleaSheetItem *item, int difficulty,
            guint serial, const char *preface)
{
  const AleaSheet *sheet = alea_sheet_item_get_sheet (item);
  const AleaOption *toggle = alea_sheet_find_concentration (sheet);
  Offer offer = { context, GTK_WIDGET (gtk_widget_get_root (widget)), item, difficulty, serial };
  g_autofree char *text = NULL;
  g_autofree char *whole = NULL;
  AdwToast *toast;

  if (difficulty == 0 || toggle == NULL || alea_sheet_find_concentration_save (sheet) == NULL)
    return FALSE;

  /* Translators: a character, an effect and a number, as in "Mira must save to keep Hex: DC 10". */
  text =
      g_strdup_printf (_ ("%s must save to keep %s: DC %d"), sheet->name, toggle->name, difficulty);
  whole = preface ? g_strjoin ("\n", preface, text, NULL) : NULL;
  toast = alea_show_lasting_toast (widget, whole ? whole : text, _ ("Roll _Save"), roll_save,
                                   offer_copy (&offer), offer_free);
  if (toast != NULL)
    g_signal_connect_object (item, "notify::sheet", G_CALLBACK (review_offer), toast,
                             G_CONNECT_SWAPPED);
  return TRUE;
}

gboolean
alea_play_health_change (AleaContext *context, GtkWidget *widget, AleaSheetItem *item,
                         const char *text, GError **error)
{
  g_autoptr (AleaSource) source = alea_source_new_system ();
  g_autofree char *working = NULL;
  g_autofree char *dice = NULL;
  AleaHealthReport report;
  AleaTransaction *transaction;
  AleaHealthChange change;
  guint serial;

  if (!alea_sheet_parse_health_change (alea_sheet_item_get_sheet (item), text, source, &change,
                                       &working, error))
    return FALSE;

  transaction = alea_context_begin (context, NULL);
  report = alea_transaction_change_health (transaction, item, change);
  serial = alea_transaction_commit (transaction);
  dice = working ? g_strjoin (": ", text, working, NULL) : NULL;
  if (!offer_save (context, widget, item, report.concentration_dc, serial, dice) && dice != NULL)
    alea_show_toast (widget, "%s", dice);
  return TRUE;
}

static void
tell_of_applying (AleaContext *context, GtkWidget *window, const AleaApplied *applied)
{
  alea_offer_to_undo_edit (context, window, applied->text);
  for (guint i = 0; i < applied->saves->len; i++)
    {
      const AleaDueSave *save = &g_array_index (applied->saves, AleaDueSave, i);

      offer_save (context, window, save->item, save->difficulty, applied->serial, NULL);
    }
}

void
alea_play_apply (AleaContext *context, GtkWidget *widget, AleaRollItem *roll)
{
  /* The card that asks may be rebuilt by the change. */
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  g_autoptr (GError) error = NULL;
  g_auto (AleaApplied) applied = { 0 };

  if (!alea_context_apply (context, alea_roll_item_get_record (roll), &applied, &error))
    {
      alea_show_toast (window, "%s", error->message);
      return;
    }

  tell_of_applying (context, window, &applied);
}

void
alea_play_own_save (AleaContext *context, GtkWidget *widget, AleaRollItem *roll, guint place,
                    gboolean has_saved)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  const AleaRecord *record = alea_roll_item_get_record (roll);
  g_autoptr (GPtrArray) waiting = alea_context_list_own_saves (context, record);
  g_auto (AleaApplied) applied = { 0 };

  if (!g_ptr_array_find (waiting, record->targets->pdata[place], NULL))
    return;

  alea_context_settle_own_save (context, record, record->targets->pdata[place], has_saved,
                                &applied);
  tell_of_applying (context, window, &applied);
}

static void
roll_for_life (gpointer data)
{
  const Offer *offer = data;
  const AleaAction *action = alea_sheet_find_dying_roll (alea_sheet_item_get_sheet (offer->item));

  if (action != NULL)
    alea_play_action (offer->context, offer->window, offer->item, action, NULL,
                      alea_read_advantage_keys (offer->window));
}

AdwToast *
alea_tell_of_downed (AleaContext *context, GtkWidget *widget, AleaSheetItem *item)
{
  const AleaSheet *sheet = alea_sheet_item_get_sheet (item);
  const AleaAction *action = alea_sheet_find_dying_roll (sheet);
  Offer offer = { context, GTK_WIDGET (gtk_widget_get_root (widget)), item };
  g_autofree char *text = NULL;
  AdwToast *toast;

  if (action == NULL)
    {
      alea_show_toast (widget, _ ("%s is down, and misses a turn"), sheet->name);
      return NULL;
    }

  /* Translators: a character and a button, as in "Mira is down: Death save". */
  text = g_strdup_printf (_ ("%s is down: %s"), sheet->name, action->name);
  toast = alea_show_lasting_toast (widget, text, _ ("Roll"), roll_for_life, offer_copy (&offer),
                                   offer_free);
  if (toast != NULL)
    g_signal_connect_object (item, "notify::sheet", G_CALLBACK (alea_withdraw_toast), toast,
                             G_CONNECT_SWAPPED);
  return toast;
}
