/* The part of a card that changes its roll: dice that reroll, and the menus and questions of rows.
 */

#include <glib/gi18n.h>

#include "app/playing/playing.h"
#include "app/results/alea-amend-popover.h"
#include "app/results/alea-roll-card-private.h"
#include "app/results/card-menu.h"
#include "app/widgets/toasts.h"
#include "play/reroll.h"
#include "sheet/counters.h"

typedef struct
{
  const AleaRecord *record;
  const AleaLine *line;
} LineOfRecord;

static gboolean
may_reroll (guint place, gpointer data)
{
  const LineOfRecord *of = data;

  return alea_record_can_reroll (of->record, of->line->record_row, of->line->result, place);
}

void
alea_roll_card_arm_dice (AleaRollCard *self)
{
  if (self->is_armed || self->made.dice == NULL)
    return;

  self->is_armed = TRUE;
  for (guint i = 0; i < self->made.dice->len; i++)
    {
      LineOfRecord line = { alea_roll_item_get_record (self->item),
                            &g_array_index (alea_roll_item_get_summary (self->item)->lines,
                                            AleaLine, i) };

      if (self->made.dice->pdata[i] != NULL)
        self->has_rerolls |=
            alea_dice_view_offer_rerolls (self->made.dice->pdata[i], i, may_reroll, &line);
    }
}

/* Takes @popover. */
static void
pop_up_at (AleaRollCard *self, GtkWidget *anchor, GtkWidget *popover)
{
  graphene_rect_t box;

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = popover;
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  if (gtk_widget_compute_bounds (anchor ? anchor : GTK_WIDGET (self->menu_button),
                                 GTK_WIDGET (self), &box))
    gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                                 &(GdkRectangle){ (int)box.origin.x, (int)box.origin.y,
                                                  (int)box.size.width, (int)box.size.height });
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
open_row_menu (AleaRollCard *self, guint row)
{
  g_autoptr (GMenuModel) menu = alea_card_row_menu_new (self->context, self->item, row);

  if (g_menu_model_get_n_items (menu) > 0)
    pop_up_at (self, self->made.row_buttons->pdata[row], gtk_popover_menu_new_from_model (menu));
  else
    alea_show_toast (GTK_WIDGET (self), _ ("This roll cannot be changed"));
}

typedef struct
{
  AleaRollCard *card;
  AleaRollItem *item;
  guint row;
  guint amendment;
} Question;

static void
ask_cb (gpointer data)
{
  g_autofree Question *question = data;
  g_autoptr (AleaRollCard) self = question->card;
  g_autoptr (AleaRollItem) item = question->item;

  if (self->item == item && self->made.row_buttons != NULL &&
      gtk_widget_get_mapped (GTK_WIDGET (self)))
    pop_up_at (self, self->made.row_buttons->pdata[question->row],
               alea_amend_popover_new (self->context, item, question->row, question->amendment));
}

/* The menu that asks must have closed first. */
static void
ask (AleaRollCard *self, GVariant *parameter)
{
  Question question = { g_object_ref (self), g_object_ref (self->item) };

  g_variant_get (parameter, "(uu)", &question.row, &question.amendment);
  g_idle_add_once (ask_cb, g_memdup2 (&question, sizeof question));
}

static gboolean
focus_first_die_cb (gpointer data)
{
  AleaRollCard *self = data;
  gboolean has_focused = FALSE;

  for (guint i = 0; self->made.dice != NULL && i < self->made.dice->len; i++)
    if (self->made.dice->pdata[i] != NULL)
      {
        gtk_widget_add_css_class (self->made.dice->pdata[i], "asking");
        has_focused =
            has_focused || gtk_widget_child_focus (self->made.dice->pdata[i], GTK_DIR_TAB_FORWARD);
      }
  return G_SOURCE_REMOVE;
}

/* Asks whether a counter pays, and returns FALSE if the sheet has none that could. */
static gboolean
offer_payers (AleaRollCard *self, guint row, guint line, guint place)
{
  const AleaRecord *record = alea_roll_item_get_record (self->item);
  AleaSheetItem *owner =
      alea_context_find (self->context, alea_record_get_sheet_id_of (record, row));
  g_auto (GStrv) payers =
      alea_sheet_list_reroll_payers (owner ? alea_sheet_item_get_sheet (owner) : NULL);
  g_autoptr (GMenuModel) menu = NULL;

  if (payers[0] == NULL)
    return FALSE;
  menu = alea_card_reroll_menu_new (payers, line, place);
  pop_up_at (self, self->made.dice->pdata[line], gtk_popover_menu_new_from_model (menu));
  return TRUE;
}

/* Each takes a row, or for a die a line of the summary, and then what to change. */
static void
amend_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaRollCard *self = ALEA_ROLL_CARD (widget);
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  g_autoptr (AleaRollItem) item = self->item ? g_object_ref (self->item) : NULL;
  AleaRequest request = { 0 };
  guint number;

  if (item == NULL || window == NULL)
    return;

  if (g_str_equal (name, "card.amend"))
    {
      g_variant_get (parameter, "(uu)", &request.row, &number);
      request.amendment = number;
    }
  else if (g_str_has_prefix (name, "card.reroll"))
    {
      gboolean has_chosen = g_str_equal (name, "card.reroll-for");
      const char *payer = "";
      const AleaLine *line;
      guint index;

      g_variant_get (parameter, has_chosen ? "(uu&s)" : "(uu)", &index, &number, &payer);
      line = &g_array_index (alea_roll_item_get_summary (item)->lines, AleaLine, index);
      if (!has_chosen && offer_payers (self, line->record_row, index, number))
        return;
      request = (AleaRequest){ .amendment = ALEA_AMEND_REROLL,
                               .row = line->record_row,
                               .rerolled = line->result,
                               .payer = payer[0] ? payer : NULL,
                               .chosen = &number,
                               .n_chosen = 1 };
    }
  else
    {
      gboolean is_rider = g_str_equal (name, "card.add-rider");

      g_variant_get (parameter, "(u&s)", &request.row,
                     is_rider ? &request.rider : &request.follow_up);
      request.amendment = is_rider ? ALEA_AMEND_RIDER : ALEA_AMEND_FOLLOW_UP;
    }
  request = alea_request_for_item (item, request);
  alea_play (self->context, window, &request);
}

static void
offer_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaRollCard *self = ALEA_ROLL_CARD (widget);

  if (self->made.row_buttons == NULL)
    return;

  if (g_str_equal (name, "card.choose-die"))
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, focus_first_die_cb, g_object_ref (self),
                     g_object_unref);
  else if (g_str_equal (name, "card.row-menu"))
    open_row_menu (self, g_variant_get_uint32 (parameter));
  else
    ask (self, parameter);
}

void
alea_roll_card_install_amendments (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "card.choose-die", NULL, offer_action);
  gtk_widget_class_install_action (klass, "card.row-menu", "u", offer_action);
  gtk_widget_class_install_action (klass, "card.ask", "(uu)", offer_action);
  gtk_widget_class_install_action (klass, "card.amend", "(uu)", amend_action);
  gtk_widget_class_install_action (klass, "card.reroll", "(uu)", amend_action);
  gtk_widget_class_install_action (klass, "card.reroll-for", "(uus)", amend_action);
  gtk_widget_class_install_action (klass, "card.add-rider", "(us)", amend_action);
  gtk_widget_class_install_action (klass, "card.follow-up-row", "(us)", amend_action);
}
