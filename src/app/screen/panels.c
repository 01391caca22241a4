#include "app/screen/panels.h"

#include <glib/gi18n.h>

#include "report/summary.h"
#include "json/text.h"

#define MOST_FIGURES 6
#define MOST_LARGE_FIGURES 2
#define MOST_EARLIER_FIGURES 2
#define MOST_TURNS 8
#define MAX_TEXT_LENGTH 240

static GtkBox *
add_box (GtkBox *parent, GtkOrientation orientation, int spacing)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);

  gtk_box_append (parent, box);
  return GTK_BOX (box);
}

/* One line that takes as much room as it is given. */
static GtkWidget *
add_label (GtkBox *parent, const char *text, const char *css_class)
{
  g_autofree char *line = g_strdelimit (alea_shorten (text, MAX_TEXT_LENGTH), "\r\n", ' ');
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", line, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                    "max-width-chars", 1, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (parent, label);
  return label;
}

/* One that takes as much as it needs, up to @most_chars. */
static GtkWidget *
add_short_label (GtkBox *parent, const char *text, const char *css_class, int most_chars)
{
  GtkWidget *label = add_label (parent, text, css_class);

  g_object_set (label, "max-width-chars", most_chars, "hexpand", FALSE, "valign", GTK_ALIGN_CENTER,
                NULL);
  return label;
}

static GtkBox *
panel_new (GtkOrientation orientation, int spacing, const char *css_class)
{
  GtkWidget *panel = gtk_box_new (orientation, spacing);

  gtk_widget_add_css_class (panel, "panel");
  gtk_widget_add_css_class (panel, css_class);
  return GTK_BOX (panel);
}

/* Rolls */

/* The numbers to say aloud, as AleaCall that point into @summary. */
static GArray *
list_figures (const AleaSummary *summary)
{
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (AleaCall));

  if (summary->calls != NULL && summary->calls->len > 0)
    return g_array_append_vals (figures, summary->calls->data, summary->calls->len);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      if (line->outcome != NULL && !line->is_text && line->role != ALEA_LINE_ROLE_ASIDE &&
          summary->text == NULL)
        g_array_append_vals (figures, &(AleaCall){ line->outcome, line->heading }, 1);
    }
  return figures;
}

/* What a table gave, what a game read from the dice, and how each target fared. */
static char *
describe_rest (const AleaSummary *summary)
{
  GString *text = g_string_new (summary->text ? summary->text : summary->readings);

  for (guint i = 0; i < summary->lines->len && text->len < 4 * (gsize)MAX_TEXT_LENGTH; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);
      const char *fate = line->verdict ? line->verdict : line->taken;

      if (line->role == ALEA_LINE_ROLE_TARGET && line->heading != NULL)
        g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? " · " : "", line->heading,
                                fate ? ": " : "", fate ? fate : "");
      else if (line->is_text && line->outcome != NULL)
        g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", line->outcome);
    }
  return g_string_free (text, text->len == 0);
}

static void
add_verdict (GtkBox *parent, const AleaSummary *summary)
{
  g_autofree char *headline = alea_summary_dup_headline (summary);
  const char *sign = alea_tone_get_sign (summary->tone);
  g_autofree char *text = g_strconcat (sign, *sign ? " " : "", headline, NULL);

  if (headline != NULL)
    gtk_widget_add_css_class (add_short_label (parent, text, "outcome", 30),
                              alea_tone_names[summary->tone]);
}

static void
add_figures (GtkBox *panel, const GArray *figures)
{
  GtkBox *row = add_box (panel, GTK_ORIENTATION_HORIZONTAL, 32);
  guint n_shown = MIN (figures->len, MOST_FIGURES);
  g_autofree char *more = g_strdup_printf ("+%u", figures->len - n_shown);

  gtk_widget_add_css_class (GTK_WIDGET (row), n_shown > MOST_LARGE_FIGURES ? "many" : "few");
  for (guint i = 0; i < n_shown; i++)
    {
      const AleaCall *figure = &g_array_index (figures, AleaCall, i);
      GtkBox *box = add_box (
          row, n_shown > MOST_LARGE_FIGURES ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
          n_shown > MOST_LARGE_FIGURES ? 0 : 10);

      /* A number that was cut short would be another number. */
      gtk_label_set_ellipsize (GTK_LABEL (add_short_label (box, figure->number, "figure", -1)),
                               PANGO_ELLIPSIZE_NONE);
      if (figure->label != NULL)
        add_short_label (box, figure->label, "quiet", 20);
    }
  if (n_shown < figures->len)
    add_short_label (row, more, "quiet", -1);
}

GtkWidget *
alea_newest_panel_new (const AleaRecord *record, const char *character)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (record);
  g_autoptr (GArray) figures = list_figures (summary);
  g_autofree char *rest = describe_rest (summary);
  GtkBox *panel = panel_new (GTK_ORIENTATION_VERTICAL, 0, "newest");
  GtkBox *top = add_box (panel, GTK_ORIENTATION_HORIZONTAL, 12);
  GtkBox *names = add_box (top, GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_size_request (GTK_WIDGET (names), 240, -1);
  if (character != NULL)
    add_label (names, character, "quiet");
  add_label (names, summary->title, "deed");
  add_verdict (top, summary);
  if (figures->len > 0)
    add_figures (panel, figures);
  if (rest != NULL && figures->len > 0)
    add_label (panel, rest, "quiet");
  else if (rest != NULL)
    g_object_set (add_label (panel, rest, "prose"), "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                  "lines", 3, NULL);
  return GTK_WIDGET (panel);
}

GtkWidget *
alea_earlier_panel_new (const AleaRecord *record, const char *character)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (record);
  g_autoptr (GArray) figures = list_figures (summary);
  g_autoptr (GString) numbers = g_string_new (NULL);
  const char *outcome = summary->verdict ? summary->verdict : summary->text;
  g_autofree char *below =
      character ? g_strjoin (" · ", character, outcome, NULL) : g_strdup (outcome);
  GtkBox *panel = panel_new (GTK_ORIENTATION_HORIZONTAL, 8, "earlier");
  GtkBox *names = add_box (panel, GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_valign (GTK_WIDGET (names), GTK_ALIGN_CENTER);
  add_label (names, summary->title, "deed");
  if (below != NULL)
    add_label (names, below, "quiet");

  for (guint i = 0; i < MIN (figures->len, MOST_EARLIER_FIGURES); i++)
    g_string_append_printf (numbers, "%s%s", i > 0 ? " · " : "",
                            g_array_index (figures, AleaCall, i).number);
  g_string_append (numbers, figures->len > MOST_EARLIER_FIGURES ? "…" : "");
  gtk_widget_add_css_class (add_short_label (panel, numbers->str, "figure", 9),
                            alea_tone_names[summary->tone]);
  return GTK_WIDGET (panel);
}

/* The turn order */

static void
add_turn (GtkBox *panel, const AleaCombatant *combatant, gboolean is_current)
{
  GtkBox *row = add_box (panel, GTK_ORIENTATION_HORIZONTAL, 6);
  g_autofree char *name = g_strconcat (is_current ? "▸ " : "", combatant->sheet->name, NULL);
  AleaLooks looks = alea_combatant_get_looks (combatant);

  gtk_widget_add_css_class (GTK_WIDGET (row), is_current ? "current" : "turn");
  add_label (row, name, "name");
  if (looks == ALEA_LOOKS_DOWN)
    {
      gtk_widget_add_css_class (GTK_WIDGET (row), "down");
      add_short_label (row, C_ ("without hit points", "down"), "health", -1);
    }
  else if (looks == ALEA_LOOKS_WOUNDED)
    add_short_label (row, _ ("wounded"), "health", -1);
}

GtkWidget *
alea_order_panel_new (const AleaEncounter *encounter)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new ();
  g_autofree char *round = NULL;
  g_autofree char *more = NULL;
  guint n_passed = 0;
  guint current;
  GtkBox *panel;

  if (encounter == NULL || encounter->round == 0)
    return NULL;

  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (encounter, i);

      if (!combatant->sheet->is_secret)
        g_ptr_array_add (seen, combatant);
      n_passed = combatant == encounter->current ? seen->len : n_passed;
    }
  /* A turn that is nobody's would give an ambush away, so the last one seems to go on. */
  current = MAX (n_passed, 1) - 1;

  panel = panel_new (GTK_ORIENTATION_VERTICAL, 0, "order");
  add_label (panel, round = g_strdup_printf (_ ("Round %d"), (int)encounter->round), "quiet");
  /* A long order starts from whoever is up, and goes round. */
  for (guint i = 0; i < MIN (seen->len, MOST_TURNS); i++)
    {
      guint place = (i + (seen->len > MOST_TURNS ? current : 0)) % seen->len;

      add_turn (panel, seen->pdata[place], place == current);
    }
  if (seen->len > MOST_TURNS)
    add_label (panel,
               more =
                   g_strdup_printf (ngettext ("and %u more", "and %u more", seen->len - MOST_TURNS),
                                    seen->len - MOST_TURNS),
               "quiet");
  return GTK_WIDGET (panel);
}
