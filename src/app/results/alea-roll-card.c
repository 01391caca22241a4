#include "app/results/alea-roll-card.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/helpers.h"
#include "app/results/alea-dice-view.h"
#include "app/results/card-commands.h"
#include "app/sheets/alea-action-dialog.h"

/* How much a card shows, folded and unfolded. Copying and exporting always give everything. */
static const guint most_lines[] = { 10, 100 };
static const guint most_dice[] = { 60, 600 };
static const glong most_characters[] = { 600, 3000 };
#define FEWEST_DICE_PER_LINE 12

#define MAX_TITLE_LENGTH 120
/* A longer total gets a line of its own. */
#define MAX_TOTAL_LENGTH_BESIDE 7

struct _AleaRollCard
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *verdict;
  GtkWidget *save_button;
  GtkBox *lines;
  GtkButton *fold_button;

  AleaGame *game;
  GSettings *settings;
  AleaRollItem *item;
};

G_DEFINE_FINAL_TYPE (AleaRollCard, alea_roll_card, ADW_TYPE_BIN)

/* Indexed by AleaTone. */
static const char *const tone_classes[] = { "plain", "good", "bad", "great", "awful" };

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
  g_autofree char *details = g_strdelimit (
      alea_shorten (summary->details ? summary->details : "", MAX_TITLE_LENGTH), "\r\n", ' ');
  g_autofree char *time = format_time (alea_roll_item_get_record (self->item)->time);
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b>  <span size='small' alpha='70%%'>%s%s%s</span>", title,
                               details, details[0] ? " · " : "", time);

  gtk_label_set_markup (self->title, markup);
}

static GtkWidget *
new_label (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, NULL);

  alea_label_show_text (GTK_LABEL (label), text);
  gtk_widget_add_css_class (label, css_class);
  return label;
}

static void
add_label (AleaRollCard *self, const char *text, const char *css_class)
{
  if (text != NULL)
    gtk_box_append (self->lines, new_label (text, css_class));
}

static void
add_text (AleaRollCard *self, const char *text)
{
  g_autofree char *shown =
      text ? alea_shorten (text, most_characters[alea_roll_item_get_unfolded (self->item) ? 1 : 0])
           : NULL;

  add_label (self, shown, "result-text");
}

static gboolean
is_long_text (const char *text)
{
  g_autofree char *shown = text ? alea_shorten (text, most_characters[0]) : NULL;

  return g_strcmp0 (shown, text) != 0;
}

static void
add_line (AleaRollCard *self, const AleaLine *line, const AleaDiceOptions *options, AleaTone tone,
          GtkSizeGroup *headings)
{
  g_autoptr (GtkBox) box =
      g_object_ref_sink (GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10)));
  gboolean has_dice = line->row != NULL && line->row->n_dice + line->row->n_captions > 0;

  if (headings != NULL)
    {
      GtkWidget *heading =
          g_object_new (GTK_TYPE_LABEL, "label", line->heading, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL);

      gtk_widget_add_css_class (heading, "line-heading");
      gtk_size_group_add_widget (headings, heading);
      gtk_box_append (box, heading);
    }
  if (has_dice)
    gtk_box_append (box, alea_dice_view_new (line, options));

  if (has_dice || headings != NULL || !line->is_text)
    gtk_box_append (self->lines, GTK_WIDGET (box));

  if (line->outcome != NULL && !line->is_text)
    {
      GtkWidget *total = new_label (line->outcome, "total");
      gboolean is_long = strlen (line->outcome) > MAX_TOTAL_LENGTH_BESIDE;

      g_object_set (total, "xalign", 1.0, "hexpand", !has_dice, "wrap", is_long, NULL);
      gtk_widget_add_css_class (total, tone_classes[tone]);
      gtk_box_append (is_long ? self->lines : box, total);
    }

  if (has_dice && line->row->n_dice > options->most_dice)
    {
      g_autofree char *pool = alea_describe_pool (line->result, line->row);

      add_label (self, pool, "remark");
    }
  add_label (self, line->row ? line->row->working : NULL, "remark");
  add_text (self, line->is_text ? line->outcome : NULL);
}

/* Returns whether the folded form would leave anything out. */
static gboolean
show_lines (AleaRollCard *self, const AleaSummary *summary, AleaTone tone)
{
  guint unfolded = alea_roll_item_get_unfolded (self->item) ? 1 : 0;
  guint n_lines = MIN (summary->lines->len, most_lines[unfolded]);
  guint folded_dice =
      MAX (most_dice[0] / CLAMP (summary->lines->len, 1, most_lines[0]), FEWEST_DICE_PER_LINE);
  AleaDiceOptions options = {
    .order = (AleaDiceOrder)g_settings_get_enum (self->settings, "dice-order"),
    .marks_naturals = g_settings_get_boolean (self->settings, "mark-naturals"),
    .most_dice = unfolded ? MAX (most_dice[1] / MAX (n_lines, 1), folded_dice) : folded_dice,
  };
  gboolean folds = summary->lines->len > most_lines[0] || is_long_text (summary->text);
  g_autoptr (GtkSizeGroup) headings = NULL;

  for (guint i = 0; i < n_lines && headings == NULL; i++)
    if (g_array_index (summary->lines, AleaLine, i).heading != NULL)
      headings = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  for (guint i = 0; i < n_lines; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      add_line (self, line, &options, i == 0 ? tone : ALEA_TONE_PLAIN, headings);
      folds |=
          (line->row != NULL && line->row->n_dice > folded_dice) || is_long_text (line->outcome);
    }

  if (n_lines < summary->lines->len)
    {
      guint n_more = summary->lines->len - n_lines;
      g_autofree char *more =
          g_strdup_printf (ngettext ("and %u more result", "and %u more results", n_more), n_more);

      add_label (self, more, "remark");
    }
  return folds;
}

static void
refresh (AleaRollCard *self)
{
  const AleaSummary *summary = self->item ? alea_roll_item_get_summary (self->item) : NULL;
  gboolean has_verdict;
  AleaTone tone;

  alea_widget_remove_children (self->lines);
  if (summary == NULL)
    return;

  has_verdict = !summary->is_natural || g_settings_get_boolean (self->settings, "mark-naturals");
  tone = has_verdict ? summary->tone : ALEA_TONE_PLAIN;
  show_title (self, summary);
  alea_label_show_text (self->verdict, has_verdict ? summary->verdict : NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict),
                              (const char *[]){ "verdict", tone_classes[tone], NULL });
  gtk_widget_set_visible (self->save_button, alea_roll_item_get_record (self->item)->roll != NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->fold_button), show_lines (self, summary, tone));
  gtk_button_set_label (self->fold_button, alea_roll_item_get_unfolded (self->item)
                                               ? _ ("Show Less")
                                               : _ ("Show More"));
  add_text (self, summary->text);
  add_label (self, summary->note, "note");
  add_label (self, summary->warning, "caution");
}

static void
fold_cb (AleaRollCard *self)
{
  alea_roll_item_set_unfolded (self->item, !alea_roll_item_get_unfolded (self->item));
  refresh (self);
}

static void
roll_again_cb (AleaRollCard *self)
{
  alea_roll_item_again (self->game, GTK_WIDGET (self), self->item);
}

static void
copy_cb (AleaRollCard *self)
{
  alea_copy_roll_item (self->game, GTK_WIDGET (self), self->item);
}

static void
save_cb (AleaRollCard *self)
{
  alea_action_dialog_present_for_roll (GTK_WIDGET (self), alea_game_get_library (self->game),
                                       alea_roll_item_get_record (self->item)->roll);
}

void
alea_roll_card_set_item (AleaRollCard *self, AleaRollItem *item)
{
  if (g_set_object (&self->item, item))
    refresh (self);
}

static void
alea_roll_card_dispose (GObject *object)
{
  AleaRollCard *self = ALEA_ROLL_CARD (object);

  g_clear_object (&self->item);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (alea_roll_card_parent_class)->dispose (object);
}

static void
alea_roll_card_class_init (AleaRollCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_roll_card_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("results/alea-roll-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, title);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, verdict);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, save_button);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, lines);
  gtk_widget_class_bind_template_child (widget_class, AleaRollCard, fold_button);
  gtk_widget_class_bind_template_callback (widget_class, fold_cb);
  gtk_widget_class_bind_template_callback (widget_class, roll_again_cb);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
}

static void
alea_roll_card_init (AleaRollCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_label_forbid_hyphens (self->title);
}

GtkWidget *
alea_roll_card_new (AleaGame *game)
{
  GSettings *settings = alea_game_get_settings (game);
  AleaRollCard *self = g_object_new (ALEA_TYPE_ROLL_CARD, NULL);

  self->game = game;
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::dice-order", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::mark-naturals", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
