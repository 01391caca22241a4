#include "app/results/card-lines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/results/alea-card-line.h"
#include "app/results/alea-dice-view.h"
#include "app/results/card-buttons.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/labels.h"
#include "play/request.h"
#include "report/lead.h"
#include "json/text.h"

/* How much a card shows, folded and unfolded. Copying and exporting always give everything. */
static const guint most_lines[] = { 10, 100 };
static const guint most_batch_rolls[] = { 20, ALEA_MAX_TIMES };
static const guint most_batch_lines[] = { 80, 400 };
static const guint most_dice[] = { 60, 600 };
static const glong most_characters[] = { 600, 3000 };
#define FEWEST_DICE_PER_LINE 12

/* A longer total gets a line of its own. */
#define MAX_TOTAL_LENGTH_BESIDE 7
#define MAX_NAME_LENGTH 32

typedef struct
{
  GtkBox *lines;
  AleaRollItem *item;
  GSettings *settings;
  AleaCardLines made;
  /* NULL if no line has a name. Those of targets, which are long, line up apart. */
  GtkSizeGroup *names;
  GtkSizeGroup *targets;
  gboolean has_row_buttons;
} Card;

void
alea_label_set_tone (gpointer label, const char *css_class, AleaTone tone)
{
  static const char *const tones[] = { "plain", "good", "bad", "great", "awful", "mixed" };

  gtk_widget_set_css_classes (label, (const char *[]){ css_class, tones[tone], NULL });
}

void
alea_label_show_verdict (GtkLabel *label, const char *text, const char *css_class, AleaTone tone)
{
  const char *sign = alea_tone_get_sign (tone);
  g_autofree char *signed_text = text ? g_strjoin (sign[0] ? " " : "", sign, text, NULL) : NULL;

  alea_label_show_brief (label, signed_text);
  alea_widget_set_label (label, "%s", text ? text : "");
  alea_label_set_tone (label, css_class, tone);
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

static GtkWidget *
new_verdict (const char *text, AleaTone tone)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "halign", GTK_ALIGN_END, "valign",
                                   GTK_ALIGN_CENTER, "wrap", TRUE, NULL);

  alea_label_show_verdict (GTK_LABEL (label), text, "verdict", tone);
  return label;
}

static void
add_label (Card *self, const char *text, const char *css_class)
{
  if (text != NULL)
    gtk_box_append (self->lines, new_label (text, css_class));
}

static void
add_text (Card *self, const char *text)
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

static GtkWidget *
name_total (GtkWidget *total, const char *name)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 1.0, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 16, "css-classes",
                                (const char *[]){ "total-name", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), total);
  return box;
}

/* Several words may take two lines. One word is not broken. */
static GtkWidget *
new_short_label (const char *text, const char *css_class)
{
  gboolean wraps = text != NULL && strchr (text, ' ') != NULL;

  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                       PANGO_ELLIPSIZE_END, "wrap", wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                       "lines", wraps ? 2 : -1, "max-width-chars", MAX_NAME_LENGTH, "css-classes",
                       (const char *[]){ css_class, NULL }, NULL);
}

/* @upper with @lower in small print below it. */
static GtkWidget *
new_pair (GtkWidget *upper, GtkWidget *lower)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (box), upper);
  gtk_box_append (GTK_BOX (box), lower);
  return box;
}

static GtkWidget *
new_name (Card *self, const AleaLine *line, gboolean is_leading)
{
  gboolean is_strong = (line->number > 0 && is_leading) || line->role == ALEA_LINE_ROLE_TARGET;
  g_autofree char *target = line->target ? g_strconcat ("→ ", line->target, NULL) : NULL;
  const char *beneath = target ? target : line->row ? line->taken : NULL;
  GtkWidget *name;

  if (self->names == NULL || alea_line_names_total (line, alea_roll_item_get_record (self->item)))
    return NULL;

  name = new_short_label (line->heading, is_strong ? "heading" : "line-heading");
  if (beneath != NULL)
    name = new_pair (name, new_short_label (beneath, target ? "line-target" : "line-taken"));
  gtk_size_group_add_widget (line->role == ALEA_LINE_ROLE_TARGET ? self->targets : self->names,
                             name);
  return name;
}

/* Where the numbers to say aloud are on top, or a line is only part of a roll, its total is small.
 */
static GtkWidget *
new_total (Card *self, const AleaLine *line, AleaTone tone, gboolean is_leading)
{
  gboolean has_calls = alea_roll_item_get_summary (self->item)->calls->len > 0;
  gboolean is_minor =
      has_calls ? line->number == 0 || !is_leading : line->number > 0 && !is_leading;
  GtkWidget *total = new_label (line->outcome, "total");

  g_object_set (total, "xalign", 1.0, "wrap", strlen (line->outcome) > MAX_TOTAL_LENGTH_BESIDE,
                NULL);
  alea_label_set_tone (total,
                       line->role == ALEA_LINE_ROLE_ASIDE ? "aside-total"
                       : is_minor                         ? "minor-total"
                       : has_calls                        ? "row-total"
                                                          : "total",
                       tone);
  return alea_line_names_total (line, alea_roll_item_get_record (self->item))
             ? name_total (total, line->heading)
             : total;
}

/* Where a line has no menu of its own, a gap keeps the totals in one column. */
static GtkWidget *
new_row_button (Card *self, const AleaLine *line)
{
  const AleaRecord *record = alea_roll_item_get_record (self->item);
  GPtrArray *buttons = self->made.row_buttons;
  GtkWidget *button;

  if (line->record_row >= buttons->len || buttons->pdata[line->record_row] != NULL ||
      (line->record_row == 0 && !alea_record_has_rolls (record)))
    return g_object_new (ADW_TYPE_BIN, "css-classes", (const char *[]){ "row-action", NULL }, NULL);

  button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "pan-down-symbolic", "valign",
                         GTK_ALIGN_CENTER, "focus-on-click", FALSE, "css-classes",
                         (const char *[]){ "flat", "row-action", NULL }, NULL);
  /* Translators: %s names a row of a card, such as "#2" or "Goblin 3". */
  alea_widget_set_label (button, _ ("Change %s"), line->heading ? line->heading : "");
  alea_widget_set_tip (button, _ ("Change This Roll"));
  alea_card_connect_button (button, "card.row-menu", g_variant_new_uint32 (line->record_row));
  return buttons->pdata[line->record_row] = button;
}

static GtkWidget *
new_tail (Card *self, const AleaLine *line, GtkWidget *total)
{
  GtkWidget *box;

  if (!self->has_row_buttons)
    return total;

  box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  if (total != NULL)
    gtk_box_append (GTK_BOX (box), total);
  gtk_box_append (GTK_BOX (box), new_row_button (self, line));
  return box;
}

static GtkWidget *
new_dice (Card *self, const AleaLine *line, const AleaDiceOptions *options)
{
  const GArray *all = alea_roll_item_get_summary (self->item)->lines;
  GtkWidget *view = alea_dice_view_new (line, options);

  self->made.dice->pdata[line - &g_array_index (all, AleaLine, 0)] = view;
  if (self->made.main_dice == NULL &&
      line->result == alea_record_get_main_roll (alea_roll_item_get_record (self->item)))
    self->made.main_dice = ALEA_DICE_VIEW (view);
  return view;
}

static void
add_line (Card *self, const AleaLine *line, const AleaDiceOptions *options, AleaTone tone,
          gboolean is_leading)
{
  gboolean has_dice = alea_line_has_dice (line);
  GtkWidget *total =
      line->outcome && !line->is_text ? new_total (self, line, tone, is_leading) : NULL;
  gboolean is_long = total != NULL && strlen (line->outcome) > MAX_TOTAL_LENGTH_BESIDE;

  if (has_dice || line->heading != NULL || line->verdict != NULL || !line->is_text)
    {
      GtkWidget *row =
          alea_card_line_new (new_name (self, line, is_leading),
                              has_dice                           ? new_dice (self, line, options)
                              : line->taken && line->row == NULL ? new_label (line->taken, "taken")
                                                                 : NULL,
                              line->verdict ? new_verdict (line->verdict, line->tone) : NULL,
                              new_tail (self, line, is_long ? NULL : total));

      if (is_leading && line->number > 0 && alea_roll_item_get_summary (self->item)->calls->len > 0)
        gtk_widget_add_css_class (row, "leading-line");
      gtk_box_append (self->lines, row);
    }
  if (is_long)
    gtk_box_append (self->lines, total);

  if (has_dice && line->row->n_dice > options->most_dice)
    {
      g_autofree char *pool = alea_describe_pool (line->result, line->row);

      add_label (self, pool, "remark");
    }
  add_label (self, line->row ? line->row->working : NULL, "remark");
  add_text (self, line->is_text ? line->outcome : NULL);
}

static GtkWidget *
new_call (const AleaCall *call)
{
  GtkWidget *label = new_label (NULL, "call");
  g_autofree char *words = alea_shorten (call->label, 2L * MAX_NAME_LENGTH);
  g_autofree char *markup =
      g_markup_printf_escaped ("<span size='170%%' weight='800'>%s </span>%s", call->number, words);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  gtk_widget_set_visible (label, TRUE);
  return label;
}

static void
add_calls (Card *self, const AleaSummary *summary)
{
  AleaWrapBox *box = g_object_new (ALEA_TYPE_WRAP_BOX, NULL);
  g_autofree char *lead = alea_summary_dup_lead (summary, alea_roll_item_get_record (self->item));
  GtkWidget *verdict = lead && !summary->is_natural ? new_verdict (lead, summary->tone) : NULL;

  if (verdict != NULL)
    {
      gtk_widget_set_halign (verdict, GTK_ALIGN_START);
      gtk_widget_add_css_class (verdict, "lead");
      alea_wrap_box_append (box, verdict);
    }
  for (guint i = 0; i < summary->calls->len; i++)
    alea_wrap_box_append (box, new_call (&g_array_index (summary->calls, AleaCall, i)));
  gtk_box_append (self->lines, GTK_WIDGET (box));
}

static void
add_findings (Card *self, const AleaSummary *summary)
{
  AleaWrapBox *box;

  if (summary->tags->len == 0 && summary->readings == NULL && summary->effects == NULL)
    return;

  box = g_object_new (ALEA_TYPE_WRAP_BOX, NULL);
  for (guint i = 0; i < summary->tags->len; i++)
    {
      const AleaTag *tag = summary->tags->pdata[i];
      GtkWidget *label = new_label (NULL, "tag");

      alea_label_show_verdict (GTK_LABEL (label), tag->label, "tag", tag->tone);
      alea_wrap_box_append (box, label);
    }
  if (summary->readings != NULL)
    alea_wrap_box_append (box, new_label (summary->readings, "readings"));
  if (summary->effects != NULL)
    alea_wrap_box_append (box, new_label (summary->effects, "effects"));
  gtk_box_append (self->lines, GTK_WIDGET (box));
}

/* Returns whether the folded form would leave anything out. */
static gboolean
show_lines (Card *self, const AleaSummary *summary, AleaTone tone)
{
  guint unfolded = alea_roll_item_get_unfolded (self->item) ? 1 : 0;
  const guint *limits =
      alea_record_count_rows (alea_roll_item_get_record (self->item)) > 1 || summary->calls->len > 0
          ? most_batch_lines
          : most_lines;
  g_autoptr (GPtrArray) lines = alea_summary_list_lines (
      summary, alea_roll_item_get_record (self->item), alea_roll_item_get_sorted (self->item));
  AleaFold fold = alea_fold_lines (lines, most_batch_rolls[unfolded], limits[unfolded]);
  guint n_lines = fold.n_lines;
  guint folded_dice =
      MAX (most_dice[0] / CLAMP (summary->lines->len, 1, most_lines[0]), FEWEST_DICE_PER_LINE);
  AleaDiceOptions options = {
    .order = (AleaDiceOrder)g_settings_get_enum (self->settings, "dice-order"),
    .marks_naturals = g_settings_get_boolean (self->settings, "mark-naturals"),
    .most_dice = unfolded ? MAX (most_dice[1] / MAX (n_lines, 1), folded_dice) : folded_dice,
  };
  gboolean folds = alea_fold_lines (lines, most_batch_rolls[0], limits[0]).n_lines < lines->len ||
                   is_long_text (summary->text);

  for (guint i = 0; i < n_lines && self->names == NULL; i++)
    if (g_array_index (summary->lines, AleaLine, i).heading != NULL)
      {
        self->names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
        self->targets = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
      }

  for (guint i = 0; i < n_lines; i++)
    {
      const AleaLine *line = lines->pdata[i];
      gboolean is_leading =
          i == 0 || line->number != ((const AleaLine *)lines->pdata[i - 1])->number;

      if (!alea_summary_calls_line (summary, alea_roll_item_get_record (self->item), line))
        add_line (self, line, &options, line->number > 0 || i > 0 ? line->tone : tone, is_leading);
      if (i == 0)
        add_findings (self, summary);
      folds |=
          (line->row != NULL && line->row->n_dice > folded_dice) || is_long_text (line->outcome);
    }

  if (n_lines < summary->lines->len)
    {
      guint n_more = fold.n_more_rolls + fold.n_more_lines;
      g_autofree char *more = g_strdup_printf (
          fold.n_more_rolls > 0 ? ngettext ("and %u more roll", "and %u more rolls", n_more)
                                : ngettext ("and %u more result", "and %u more results", n_more),
          n_more);

      add_label (self, more, "remark");
    }
  g_clear_object (&self->names);
  g_clear_object (&self->targets);
  return folds;
}

gboolean
alea_card_lines_have_verdict (AleaRollItem *item)
{
  const AleaSummary *summary = alea_roll_item_get_summary (item);

  return alea_record_has_rolls (alea_roll_item_get_record (item)) ||
         (summary->calls->len > 0 && !summary->is_natural);
}

static GPtrArray *
new_slots (guint count)
{
  GPtrArray *slots = g_ptr_array_sized_new (count);

  g_ptr_array_set_size (slots, (int)count);
  return slots;
}

void
alea_card_lines_clear (AleaCardLines *lines)
{
  g_clear_pointer (&lines->dice, g_ptr_array_unref);
  g_clear_pointer (&lines->row_buttons, g_ptr_array_unref);
  *lines = (AleaCardLines){ 0 };
}

AleaCardLines
alea_card_add_lines (GtkBox *box, AleaRollItem *item, GSettings *settings, AleaTone tone)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const AleaSummary *summary = alea_roll_item_get_summary (item);
  guint n_rows = alea_record_count_rows (record);
  Card card = {
    box,
    item,
    settings,
    .made = { .dice = new_slots (summary->lines->len), .row_buttons = new_slots (n_rows) },
    .has_row_buttons = (alea_record_has_rolls (record) || n_rows > 1) &&
                       alea_record_get_outcome (record, 0)->text == NULL,
  };

  if (summary->calls->len > 0)
    add_calls (&card, summary);
  card.made.folds = show_lines (&card, summary, tone);

  /* At the end, which stays in view when a batch is taller than the list. */
  if (summary->calls->len == 0 && alea_record_has_rolls (record) && summary->verdict != NULL)
    gtk_box_append (box, new_verdict (summary->verdict, summary->tone));
  add_text (&card, summary->text);
  add_label (&card, summary->note, "note");
  add_label (&card, summary->warning, "caution");
  return card.made;
}
