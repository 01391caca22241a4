#include "app/sheets/playing.h"

#include <glib/gi18n.h>

#include "app/helpers.h"
#include "sheet/preview.h"

void
alea_aim_roll_button (gpointer button, guint index, int variant, gboolean is_usable)
{
  gtk_actionable_set_action_target (button, "(ui)", index, variant);
  /* An action decides by itself whether its button is sensitive. */
  gtk_actionable_set_action_name (button, is_usable ? ALEA_ROLL_ACTION : NULL);
  gtk_widget_set_sensitive (button, is_usable);
}

int
alea_read_edge_keys (GtkWidget *widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *keyboard = seat ? gdk_seat_get_keyboard (seat) : NULL;
  GdkModifierType keys = keyboard ? gdk_device_get_modifier_state (keyboard) : 0;

  return ((keys & GDK_SHIFT_MASK) != 0) - ((keys & GDK_CONTROL_MASK) != 0);
}

static void
undo_edit (gpointer game)
{
  alea_game_step (game, FALSE);
}

void
alea_offer_to_undo_edit (AleaGame *game, GtkWidget *widget, const char *text)
{
  AdwToast *toast = alea_show_undo_toast (widget, text, undo_edit, game, NULL);

  /* After any further change the button would undo something else. */
  if (toast != NULL)
    g_signal_connect_object (alea_game_get_library (game), "changed",
                             G_CALLBACK (alea_withdraw_toast), toast, G_CONNECT_SWAPPED);
}

static AleaScope *
new_scope (AleaGame *game, const AleaStoredSheet *stored)
{
  return alea_sheet_new_scope (stored ? stored->sheet : NULL,
                               alea_library_get_aliases (alea_game_get_library (game)));
}

/* @earlier is the record that is rolled again, or NULL. */
static gboolean
play (AleaGame *game, GtkWidget *widget, const AleaStoredSheet *stored, const AleaAction *action,
      const AleaChoices *choices, guint times, const AleaRecord *earlier)
{
  g_autoptr (AleaScope) scope = new_scope (game, stored);
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) plan = alea_action_only_spends (action)
                                  ? NULL
                                  : alea_plan_new (stored->sheet, scope, action, choices, &error);
  g_autoptr (AleaBill) bill =
      error ? NULL
            : alea_bill_new (stored->sheet, scope, action,
                             plan ? &plan->choices : &(AleaChoices){ .variant = choices->variant },
                             times, &error);
  g_autofree char *spent = NULL;
  AleaRequest *request;

  if (bill == NULL)
    {
      alea_show_toast (widget, "%s", error->message);
      return FALSE;
    }

  if (plan == NULL)
    {
      spent = alea_bill_describe (bill);
      alea_game_pay (game, stored->id, bill);
      if (stored->sheet == alea_game_get_sheet (game))
        alea_offer_to_undo_edit (game, widget, spent);
      return TRUE;
    }

  request = alea_request_new_plan (g_steal_pointer (&plan), stored->id);
  request->times = times;
  if (earlier != NULL)
    alea_request_set_amendment (request, ALEA_AMEND_AGAIN, earlier);
  alea_game_roll_and_pay (game, widget, request, g_steal_pointer (&bill));
  return TRUE;
}

gboolean
alea_play_action (AleaGame *game, GtkWidget *widget, const AleaStoredSheet *stored,
                  const AleaAction *action, const char *variant, int more_edge)
{
  g_auto (AleaChoices) choices = alea_game_choose (game, stored->sheet, variant, more_edge);
  guint times = stored->sheet == alea_game_get_sheet (game) ? alea_game_get_times (game) : 1;

  if (times == 0)
    alea_show_toast (widget, _ ("The target must be a whole number, and the times from 1 to %d"),
                     ALEA_MAX_TIMES);
  return times > 0 && play (game, widget, stored, action, &choices, times, NULL);
}

static const AleaStoredSheet *
find_sheet (AleaGame *game, const AleaRecord *record)
{
  return alea_library_find (alea_game_get_library (game), record->sheet_id);
}

static void
play_typed (AleaGame *game, GtkWidget *widget, const AleaRecord *record, AleaAmendment amendment)
{
  g_autoptr (AleaScope) scope = new_scope (game, find_sheet (game, record));
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaFormula) formula =
      alea_formula_parse (record->roll->notation, record->roll->dialect, scope, &error);
  AleaRequest *request;

  if (formula == NULL)
    {
      alea_show_toast (widget, "%s", error->message);
      return;
    }

  /* An amended roll's notation is printed without its label. */
  if (formula->label == NULL && record->roll->label != NULL)
    formula->label = alea_arena_strdup (&formula->arena, record->roll->label);
  request = alea_request_new_formula (formula, record->sheet_id);
  alea_request_set_amendment (request, amendment, record);
  alea_game_roll (game, widget, request);
}

/* A toggle that was for one roll is not bought again unasked, but one that is on now applies. */
static GStrv
list_toggles_again (const AleaSheet *sheet, GStrv earlier)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->once
              ? toggle->is_on
              : earlier != NULL && g_strv_contains ((const char *const *)earlier, toggle->name))
        g_strv_builder_add (names, toggle->name);
    }
  return g_strv_builder_end (names);
}

void
alea_play_again (AleaGame *game, GtkWidget *widget, const AleaRecord *record)
{
  const AleaStoredSheet *stored = find_sheet (game, record);
  const AleaOutcome *outcome = record->outcome;
  const AleaAction *action =
      stored && outcome ? alea_find_by_name (stored->sheet->actions, outcome->action) : NULL;

  if (outcome == NULL)
    play_typed (game, widget, record, ALEA_AMEND_AGAIN);
  else if (stored == NULL)
    alea_show_toast (widget, _ ("There is no sheet named “%s”"), outcome->sheet);
  else if (action == NULL)
    alea_show_toast (widget, _ ("“%s” has no button named “%s”"), stored->sheet->name,
                     outcome->action);
  else
    {
      g_auto (GStrv) toggles = list_toggles_again (stored->sheet, outcome->choices.toggles);
      AleaChoices choices = outcome->choices;

      choices.toggles = toggles;
      play (game, widget, stored, action, &choices, alea_record_count_outcomes (record), record);
    }
}

void
alea_play_amendment (AleaGame *game, GtkWidget *widget, const AleaRecord *record,
                     AleaAmendment amendment, const char *toggle_name)
{
  const AleaStoredSheet *stored = find_sheet (game, record);
  const AleaOption *toggle =
      stored && toggle_name ? alea_find_by_name (stored->sheet->toggles, toggle_name) : NULL;
  g_autoptr (AleaScope) scope = toggle ? new_scope (game, stored) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) rider =
      toggle ? alea_plan_new_for_toggle (stored->sheet, scope, toggle, &error) : NULL;
  AleaBill *bill = rider ? alea_bill_new_for_rider (stored->sheet, scope, toggle, &error) : NULL;

  if (error != NULL)
    alea_show_toast (widget, "%s", error->message);
  else if (record->roll != NULL)
    play_typed (game, widget, record, amendment);
  else if (amendment != ALEA_AMEND_RIDER || rider != NULL)
    {
      AleaRequest *request = alea_request_new_plan (g_steal_pointer (&rider), record->sheet_id);

      alea_request_set_amendment (request, amendment, record);
      alea_game_roll_and_pay (game, widget, request, g_steal_pointer (&bill));
    }
  g_clear_pointer (&bill, alea_bill_free);
}
