#include "app/results/alea-roll-card.h"

#include <glib/gi18n.h>

#include "app/editor/part-form.h"
#include "app/playing/health.h"
#include "app/playing/macros.h"
#include "app/playing/playing.h"
#include "app/results/alea-roll-card-private.h"
#include "app/results/card-buttons.h"
#include "app/results/card-commands.h"
#include "app/results/card-menu.h"
#include "app/results/list-row.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/speech.h"
#include "json/text.h"

#define MAX_TITLE_LENGTH 120

/* A longer card gets the buttons of its dice only when the pointer or the focus comes to it. */
#define MAX_LINES_ARMED_AT_ONCE 12

G_DEFINE_FINAL_TYPE (AleaRollCard, alea_roll_card, ADW_TYPE_BIN)

static char *
format_time (GDateTime *time)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) local = g_date_time_to_local (time);
  gboolean is_today = g_date_time_get_year (now) == g_date_time_get_year (local) &&
                      g_date_time_get_day_of_year (now) == g_date_time_get_day_of_year (local);

  /* Translators: the time of a roll made today, and of an older one; see g_date_time_format(). */
  return g_date_time_format (local, is_today ? _ ("%H:%M") : _ ("%x %H:%M"));
}

static void
show_title (AleaRollCard *self, const AleaSummary *summary)
{
  g_autofree char *title =
      g_strdelimit (alea_shorten (summary->title, MAX_TITLE_LENGTH), "\r\n", ' ');
  g_autofree char *subtitle =
      alea_summary_dup_subtitle (summary, alea_roll_item_get_record (self->item));
  g_autofree char *details = g_strdelimit (alea_shorten (subtitle, MAX_TITLE_LENGTH), "\r\n", ' ');
  g_autofree char *time = format_time (alea_roll_item_get_record (self->item)->time);
  AleaDelivery delivery = alea_roll_item_get_delivery (self->item);
  const char *state = delivery == ALEA_DELIVERY_POSTED    ? _ ("posted")
                      : delivery == ALEA_DELIVERY_WAITING ? _ ("waiting to post")
                                                          : "";
  g_autofree char *markup = g_markup_printf_escaped (
      "<b>%s</b>  <span size='small' alpha='70%%'>%s%s%s%s%s</span>", title, details,
      details[0] ? " · " : "", time, state[0] ? " · " : "", state);

  gtk_label_set_markup (self->title, markup);
}

static gboolean
is_newest (AleaRollCard *self)
{
  return self->item != NULL &&
         self->item == alea_log_get_newest (alea_context_get_log (self->context));
}

static void
open_follow_ups (AleaRollCard *self)
{
  if (self->follow_ups != NULL)
    return;

  self->follow_ups = alea_follow_ups_new (self->context, self->item, self->made.main_dice);
  gtk_box_append (self->lines, GTK_WIDGET (self->follow_ups));
}

static void
add_urgent_buttons (AleaRollCard *self)
{
  const AleaRecord *record = alea_roll_item_get_record (self->item);

  self->is_applied = alea_context_is_applied (self->context, record);
  self->needs_correction = alea_context_needs_correction (self->context, record);
  alea_card_add_apply_button (self->buttons, self->context, self->item, self->is_newest);
  if (alea_roll_item_get_private (self->item))
    alea_card_add_button (self->buttons, _ ("Reveal"), "card.toggle-private", NULL, FALSE);

  self->shows_failure = alea_roll_item_get_delivery (self->item) == ALEA_DELIVERY_FAILED;
  if (self->shows_failure)
    {
      alea_wrap_box_append (
          self->buttons, g_object_new (GTK_TYPE_LABEL, "label", _ ("Not posted"), "css-classes",
                                       (const char *[]){ "caution", "beside-button", NULL }, NULL));
      alea_card_add_button (self->buttons, _ ("Retry"), "card.retry", NULL, FALSE);
    }
}

/* Only the newest card spends room on what may follow a roll; the others keep it in their menu. */
static void
show_buttons (AleaRollCard *self)
{
  gboolean is_shown = self->item != NULL && !alea_roll_item_get_held (self->item);

  alea_wrap_box_clear (self->buttons);
  self->is_newest = is_newest (self);
  if (is_shown)
    add_urgent_buttons (self);
  if (is_shown && self->made.folds)
    alea_card_add_button (
        self->buttons, alea_roll_item_get_unfolded (self->item) ? _ ("Show Less") : _ ("Show More"),
        "card.fold", NULL, TRUE);
  if (is_shown && alea_roll_item_get_record (self->item)->outcomes->len > 1 &&
      alea_roll_item_get_record (self->item)->series == NULL)
    alea_card_add_button (self->buttons,
                          alea_roll_item_get_sorted (self->item) ? _ ("Sort by Number")
                                                                 : _ ("Sort by Total"),
                          "card.sort", NULL, TRUE);
  if (is_shown && self->is_newest)
    {
      open_follow_ups (self);
      alea_card_add_likely_buttons (self->buttons, self->context, self->item);
    }
  else if (self->follow_ups != NULL)
    gtk_box_remove (self->lines, GTK_WIDGET (g_steal_pointer (&self->follow_ups)));
}

static void
newest_changed_cb (AleaRollCard *self)
{
  if (self->is_newest != is_newest (self))
    show_buttons (self);
}

static void
sheet_changed_cb (AleaRollCard *self)
{
  if (self->is_newest)
    show_buttons (self);
}

/* Most steps mean nothing to an older card, and new buttons would have it laid out again. */
static void
stepped_cb (AleaRollCard *self)
{
  const AleaRecord *record = self->item ? alea_roll_item_get_record (self->item) : NULL;

  if (record != NULL && (self->is_newest || self->needs_correction ||
                         self->is_applied != alea_context_is_applied (self->context, record) ||
                         alea_context_needs_correction (self->context, record)))
    show_buttons (self);
}

static void
refresh (AleaRollCard *self)
{
  const AleaSummary *summary = self->item ? alea_roll_item_get_summary (self->item) : NULL;
  gboolean marks_naturals = g_settings_get_boolean (self->settings, "mark-naturals");
  gboolean is_shown = summary != NULL && !alea_roll_item_get_held (self->item);
  gboolean has_verdict = is_shown && (!summary->is_natural || marks_naturals) &&
                         !alea_record_has_rolls (alea_roll_item_get_record (self->item));
  AleaTone tone = has_verdict ? summary->tone : ALEA_TONE_PLAIN;
  g_autofree char *sentence = is_shown ? alea_summary_speak (summary, marks_naturals) : NULL;
  g_autofree char *secret = NULL;

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  alea_card_lines_clear (&self->made);
  self->is_armed = self->has_rerolls = FALSE;
  self->follow_ups = NULL;
  alea_widget_remove_children (self->lines);
  if (is_shown)
    self->made = alea_card_add_lines (self->lines, self->item, self->settings, tone);
  show_buttons (self);
  if (is_shown && self->is_newest && summary->lines->len <= MAX_LINES_ARMED_AT_ONCE)
    alea_roll_card_arm_dice (self);
  alea_chance_label_set_record (self->chance,
                                is_shown ? alea_roll_item_get_record (self->item) : NULL);
  if (summary == NULL)
    return;

  show_title (self, summary);
  alea_label_show_verdict (self->verdict,
                           !is_shown ? _ ("Rolling…")
                           : has_verdict && !alea_card_lines_have_verdict (self->item)
                               ? summary->verdict
                               : NULL,
                           "verdict", tone);
  gtk_widget_set_visible (self->private_mark, alea_roll_item_get_private (self->item));
  alea_widget_set_css_class (self, "secret", alea_roll_item_get_private (self->item));
  gtk_widget_set_sensitive (self->copy_button, is_shown);
  gtk_widget_set_sensitive (GTK_WIDGET (self->menu_button), is_shown);
  if (sentence != NULL && alea_roll_item_get_private (self->item))
    secret = g_strdup_printf (_ ("Secret: %s"), sentence);
  alea_name_list_row (GTK_WIDGET (self), secret ? secret : sentence ? sentence : _ ("Rolling…"));
}

static void
item_changed_cb (AleaRollCard *self, GParamSpec *property)
{
  if (!g_str_equal (property->name, "delivery"))
    {
      refresh (self);
      return;
    }

  /* It changes at any moment, and must not take a button from under the pointer. */
  show_title (self, alea_roll_item_get_summary (self->item));
  if (self->shows_failure || alea_roll_item_get_delivery (self->item) == ALEA_DELIVERY_FAILED)
    show_buttons (self);
}

static void
make_menu (GtkMenuButton *button, gpointer data)
{
  AleaRollCard *self = data;
  g_autoptr (GMenuModel) menu = NULL;

  alea_roll_card_arm_dice (self);
  if (self->item != NULL)
    menu = alea_card_menu_new (self->context, self->item, self->has_rerolls);
  gtk_menu_button_set_menu_model (button, menu);
}

static void
card_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaRollCard *self = ALEA_ROLL_CARD (widget);
  /* The card may be given another roll, or dropped, before a command has finished. */
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  g_autoptr (AleaRollItem) item = self->item ? g_object_ref (self->item) : NULL;
  const AleaRecord *record = item ? alea_roll_item_get_record (item) : NULL;

  if (item == NULL || window == NULL)
    return;

  if (g_str_equal (name, "card.fold"))
    g_object_set (item, "unfolded", !alea_roll_item_get_unfolded (item), NULL);
  else if (g_str_equal (name, "card.sort"))
    g_object_set (item, "sorted", !alea_roll_item_get_sorted (item), NULL);
  else if (g_str_equal (name, "card.again"))
    alea_play_amendment (self->context, window, item, ALEA_AMEND_AGAIN, NULL);
  else if (g_str_equal (name, "card.copy"))
    alea_copy_roll_item (window, item);
  else if (g_str_equal (name, "card.copy-markdown"))
    alea_copy_roll_item_for_discord (window, item);
  else if (g_str_equal (name, "card.toggle-private"))
    alea_log_set_private (alea_context_get_log (self->context), item,
                          !alea_roll_item_get_private (item));
  else if (g_str_equal (name, "card.retry"))
    alea_log_retry (alea_context_get_log (self->context), item);
  else if (g_str_equal (name, "card.apply"))
    alea_play_apply (self->context, window, item);
  else if (g_str_equal (name, "card.follow-up"))
    {
      open_follow_ups (self);
      alea_follow_ups_take (self->follow_ups, g_variant_get_string (parameter, NULL));
    }
  else if (g_str_equal (name, "card.roll-as"))
    alea_play_as (self->context, window, item, g_variant_get_string (parameter, NULL));
  else if (g_str_equal (name, "card.judge"))
    alea_play_judgement (self->context, window, item);
  else if (alea_record_get_typed_roll (record) != NULL)
    alea_present_form_for_roll (window, self->context, alea_record_get_typed_roll (record));
}

void
alea_roll_card_set_item (AleaRollCard *self, AleaRollItem *item)
{
  if (self->item == item)
    return;

  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (item != NULL)
    g_signal_connect_object (item, "notify", G_CALLBACK (item_changed_cb), self, G_CONNECT_SWAPPED);
  refresh (self);
}

static void
alea_roll_card_dispose (GObject *object)
{
  AleaRollCard *self = ALEA_ROLL_CARD (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  alea_card_lines_clear (&self->made);
  g_clear_object (&self->item);
  g_clear_object (&self->settings);
  alea_template_dispose (object);
}

static gboolean
move_focus (GtkWidget *widget, GVariant *direction, gpointer unused)
{
  return gtk_widget_child_focus (widget, (GtkDirectionType)g_variant_get_int32 (direction));
}

/* A row of GTK 4.8 would let the focus reach only the first of its controls. */
static void
add_focus_keys (GtkWidgetClass *klass)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_Tab, 0, move_focus, "i", GTK_DIR_TAB_FORWARD);
  gtk_widget_class_add_binding (klass, GDK_KEY_Tab, GDK_SHIFT_MASK, move_focus, "i",
                                GTK_DIR_TAB_BACKWARD);
  gtk_widget_class_add_binding (klass, GDK_KEY_Left, 0, move_focus, "i", GTK_DIR_LEFT);
  gtk_widget_class_add_binding (klass, GDK_KEY_Right, 0, move_focus, "i", GTK_DIR_RIGHT);
}

static void
alea_roll_card_class_init (AleaRollCardClass *klass)
{
  static const char *const actions[][2] = {
    { "card.fold" },          { "card.sort" },           { "card.again" }, { "card.copy" },
    { "card.copy-markdown" }, { "card.toggle-private" }, { "card.apply" }, { "card.retry" },
    { "card.save" },          { "card.follow-up", "s" }, { "card.judge" }, { "card.roll-as", "s" },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_roll_card_dispose;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i][0], actions[i][1], card_action);
  alea_roll_card_install_amendments (widget_class);
  add_focus_keys (widget_class);

  g_type_ensure (ALEA_TYPE_CHANCE_LABEL);
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "results/alea-roll-card.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, title);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, private_mark);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, verdict);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, copy_button);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, again_button);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, menu_button);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, lines);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, buttons);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, chance);
  gtk_widget_class_bind_template_callback (widget_class, alea_roll_card_arm_dice);
}

static void
alea_roll_card_init (AleaRollCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->copy_button, _ ("Copy"));
  alea_widget_set_tip (self->again_button, _ ("Roll Again"));
  alea_widget_set_tip (self->menu_button, _ ("More"));
  alea_label_forbid_hyphens (self->title);
  alea_card_connect_button (self->copy_button, "card.copy", NULL);
  alea_card_connect_button (self->again_button, "card.again", NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, make_menu, self, NULL);
}

GtkWidget *
alea_roll_card_new (AleaContext *context)
{
  GSettings *settings = alea_context_get_settings (context);
  AleaRollCard *self = g_object_new (ALEA_TYPE_ROLL_CARD, NULL);

  self->context = context;
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::dice-order", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::mark-naturals", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_log (context), "notify::newest",
                           G_CALLBACK (newest_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::sheet",
                           G_CALLBACK (sheet_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::target", G_CALLBACK (sheet_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::targets", G_CALLBACK (sheet_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (stepped_cb), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
