#include "app/playing/macros.h"

#include <glib/gi18n.h>

#include "app/playing/alea-query-popover.h"
#include "app/playing/playing.h"
#include "app/widgets/toasts.h"
#include "engine/notation/rivals.h"
#include "sheet/references.h"

typedef struct
{
  AleaPlayActionFunc play;
  AleaContext *context;
  GtkWidget *widget;
  AleaSheetItem *item;
  char *action;
  char *variant;
  int more_advantage;
} Click;

static void
click_free (gpointer data, GClosure *closure)
{
  Click *click = data;

  g_object_unref (click->item);
  g_free (click->action);
  g_free (click->variant);
  g_free (click);
}

/* The sheet may have changed while the popover was open. */
static void
answered_cb (const Click *click)
{
  g_autoptr (GError) error = NULL;
  const AleaAction *action =
      alea_sheet_find_action (alea_sheet_item_get_sheet (click->item), click->action, &error);

  if (action != NULL)
    click->play (click->context, click->widget, click->item, action, click->variant,
                 click->more_advantage);
  else
    alea_show_toast (click->widget, "%s", error->message);
}

gboolean
alea_ask_and_play (AleaPlayActionFunc play, AleaContext *context, GtkWidget *widget,
                   AleaSheetItem *item, const AleaAction *action, const char *variant,
                   int more_advantage)
{
  const AleaSheet *sheet = alea_sheet_item_get_sheet (item);
  g_auto (GStrv) texts = alea_action_list_rolled_formulas (action);
  AleaQueryPopover *popover = alea_query_popover_new (context, sheet, (const char *const *)texts,
                                                      alea_sheet_get_dialect_of (sheet, action));
  Click *click;

  if (popover == NULL)
    return play (context, widget, item, action, variant, more_advantage);

  click = g_new (Click, 1);
  *click = (Click){ play,
                    context,
                    widget,
                    g_object_ref (item),
                    g_strdup (action->name),
                    g_strdup (variant),
                    more_advantage };
  g_signal_connect_data (popover, "answered", G_CALLBACK (answered_cb), click, click_free,
                         G_CONNECT_SWAPPED);
  alea_query_popover_present (popover, widget);
  return TRUE;
}

typedef struct
{
  GSettings *settings;
  AleaDialect dialect;
} Choice;

static void
keep_choice (gpointer data)
{
  const Choice *choice = data;

  g_settings_set_enum (choice->settings, "dialect", (int)choice->dialect);
}

static void
offer_to_keep (AleaContext *context, GtkWidget *widget, AleaDialect dialect)
{
  Choice choice = { alea_context_get_settings (context), dialect };
  const char *title = alea_dialect_get_title (dialect);
  g_autofree char *text = g_strdup_printf (_ ("Rolled as %s"), title);
  /* Translators: %s is a notation, such as "Foundry". */
  g_autofree char *button = g_strdup_printf (_ ("Always Use %s"), title);
  AdwToast *toast =
      alea_show_undo_toast (widget, text, keep_choice, g_memdup2 (&choice, sizeof choice), g_free);

  if (toast != NULL)
    adw_toast_set_button_label (toast, button);
}

void
alea_play_as (AleaContext *context, GtkWidget *widget, AleaRollItem *item, const char *name)
{
  const AleaResult *roll = alea_record_get_typed_roll (alea_roll_item_get_record (item));
  AleaScope *scope = alea_library_get_active_scope (alea_context_get_library (context));
  g_autoptr (AleaFormula) before = NULL;
  g_autoptr (AleaFormula) formula = NULL;
  g_autoptr (GError) error = NULL;
  const char *text;
  AleaDialect dialect;

  if (roll == NULL || !alea_dialect_from_name (name, &dialect))
    return;
  before = alea_result_read_again (roll, scope, NULL);
  text = before ? alea_formula_get_lasting_text (before, &(AleaDialect){ 0 }) : NULL;
  if ((formula = alea_formula_parse (text ? text : roll->notation, dialect, scope, &error)) == NULL)
    alea_show_toast (widget, "%s", error->message);
  else if (alea_play (context, widget,
                      &(AleaRequest){ alea_context_get_sheet_id (context), formula,
                                      .is_private = alea_roll_item_get_private (item) }) &&
           g_settings_get_enum (alea_context_get_settings (context), "dialect") != (int)dialect)
    offer_to_keep (context, widget, dialect);
}
