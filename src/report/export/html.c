/* One page that needs no other file and runs no script. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "report/dice-layout.h"
#include "report/event-text.h"
#include "report/export/formats.h"
#include "report/game-text.h"
#include "report/lead.h"

#define MAX_LAID_OUT 200

static const char style[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fafafa;max-width:46em;"
    "margin:auto;padding:1em;overflow-wrap:anywhere}\n"
    "h1{font-size:1.6em} h1,h2,.day,header{break-after:avoid} p{margin:0;white-space:pre-wrap}\n"
    "h2{font-size:1.15em;margin:1.2em 0 .4em;border-bottom:1px solid #ccc}\n"
    "section{margin-bottom:1.5em;overflow-x:auto}\n"
    "table{width:100%;margin-bottom:.5em;border-collapse:collapse;overflow-wrap:normal}\n"
    "th,td{padding:.3em 0 .3em .7em;text-align:right;border-bottom:1px solid #ddd}\n"
    "thead{font-size:.85em} th:first-child{text-align:left;padding-left:0}\n"
    "article{background:#fff;border:1px solid #ddd;border-radius:.75em;padding:.5em .9em;"
    "margin:.5em 0;break-inside:avoid}\n"
    "article:target{outline:2px solid #3584e4}\n"
    "article.replaced{background:none;border-style:dashed;color:#666}\n"
    ".replaced .total,.replaced .calls b{text-decoration:line-through}\n"
    "header a{float:right;margin:.15em 0 0 .8em;text-decoration:none}\n"
    "header a,small,.remark,.event,.day{color:#666;font-size:.85em;font-weight:400}\n"
    ".day{margin:1em 0 .5em;text-align:center} .event{margin:.2em 1em}\n"
    ".turn{display:inline-block;margin-right:0;font-weight:700}\n"
    ".calls,.line{display:flex;gap:.1em .6em;align-items:baseline;clear:both}\n"
    ".calls{flex-wrap:wrap;column-gap:1em} .calls b,.lone .total{font-size:1.5em;font-weight:800}\n"
    ".line{margin:.2em 0;break-inside:avoid} .name small{display:block}\n"
    ".name{flex:0 0 11em;color:#666} .leading .name{color:inherit;font-weight:700}\n"
    ".leading{border-top:1px solid #eee;padding-top:.3em} .aside{color:#666}\n"
    ".dice{flex:1 1 0;min-width:3em;line-height:1.9} .text{font-weight:600}\n"
    ".taken{margin-top:-.2em;text-align:right;font-size:.85em}\n"
    ".end{display:flex;flex:0 1 auto;max-width:60%;margin-left:auto;gap:0 .5em;flex-wrap:wrap;"
    "justify-content:end;align-items:baseline;text-align:right}\n"
    ".verdict{display:inline-block;border-radius:1em;padding:.1em .7em;font-size:.85em;"
    "font-weight:700;background:#e8e8e8;color:#222}\n"
    ".verdict.good{background:#d3efde;color:#14613a} .verdict.mixed{background:#f9e6b3}\n"
    ".verdict.great{background:#1b7d4b;color:#fff} .verdict.awful{background:#c01c28;color:#fff}\n"
    ".die{display:inline-block;min-width:1.1em;padding:0 .35em;border-radius:.35em;"
    "line-height:1.6;text-align:center;font-weight:600;background:#e8e8e8}\n"
    ".die,.verdict{-webkit-print-color-adjust:exact;print-color-adjust:exact}\n"
    ".rerolled{background:#e9dcf4} .exploded{background:#f6c343} .success{background:#cfe2fb}\n"
    ".failure{background:#fbd5d5} .crit{background:#1b7d4b;color:#fff}\n"
    ".fumble{background:#c01c28;color:#fff} .sizing{background:none;outline:1px dotted}\n"
    ".dropped{text-decoration:line-through;background:none;color:#777;outline:1px dashed}\n"
    "@media (max-width:30em){body{padding:.6em;font-size:15px} table{font-size:.85em}"
    " thead{font-size:.75em} .name{flex-basis:6.5em} .name:has(+.end){flex:1}}\n"
    "@page{margin:15mm}\n"
    "@media print{body{font-size:10pt;background:none;max-width:none;padding:0}}\n";

static void
write_text (GString *out, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append (out, escaped);
}

static void
write_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  static const char *const classes[] = { " dropped", " exploded", " rerolled", " success",
                                         " failure", " crit",     " fumble",   " sizing" };
  const char *color = alea_result_get_color (result, die);
  const char *symbols = alea_result_get_symbols (result, die);
  g_autofree char *words = symbols ? alea_symbols_describe (symbols) : NULL;
  AleaDie shown = *die;

  shown.marks = alea_result_get_marks_with_naturals (result, die);
  g_string_append (out, "<span class=\"die");
  for (guint bit = 0; bit < G_N_ELEMENTS (classes); bit++)
    g_string_append (out, shown.marks & (1U << bit) ? classes[bit] : "");

  /* The log could have been edited, so the colour is not trusted to be one. */
  if (color != NULL &&
      strspn (color, "#" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) == strlen (color))
    g_string_append_printf (out, "\" style=\"box-shadow:inset 0 0 0 2px %s", color);

  shown.marks &= ~(guint)ALEA_MARK_DROPPED;
  g_string_append (out, "\">");
  /* The number of a face means nothing on a die with symbols. */
  if (words != NULL)
    write_text (out, words);
  else
    alea_result_append_die (result, &shown, out);
  g_string_append (out, "</span>");
}

static const AleaMarkup markup = {
  write_text, write_die, { "<strong>", "</strong>" }, { "<p class=\"remark\">", "</p>" }
};

/* @css_class and @text may be NULL. Without a text there is no element. */
static void
write_element (GString *out, const char *tag, const char *css_class, const char *text)
{
  if (text == NULL)
    return;

  g_string_append_printf (out, "<%s", tag);
  if (css_class != NULL)
    g_string_append_printf (out, " class=\"%s\"", css_class);
  write_text (g_string_append_c (out, '>'), text);
  g_string_append_printf (out, "</%s> ", tag);
}

/* The summary */

static void
write_standing (const AleaStanding *standing, GString *out)
{
  g_autofree char *damage = alea_format_total (standing->damage);
  double luck = alea_standing_get_luck (standing);

  write_text (g_string_append (out, "<tr><th scope=\"row\">"),
              standing->name ? standing->name : _ ("Typed rolls"));
  g_string_append_printf (out, "</th><td>%u</td><td>%u</td><td>%u</td><td>%s</td>",
                          standing->n_rolls, standing->n_crits, standing->n_fumbles, damage);
  if (isnan (luck))
    g_string_append (out, "<td>–</td></tr>\n");
  else
    g_string_append_printf (out, "<td>%.0f%%</td></tr>\n", 100 * luck);
}

static void
write_standings (const AleaStandings *standings, GString *out)
{
  const char *const headings[] = { _ ("Character"), _ ("Rolls"),  _ ("Crits"),
                                   _ ("Fumbles"),   _ ("Damage"), _ ("Luck") };

  g_string_append (out, "<section><table>\n<thead><tr>");
  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    write_element (out, "th", NULL, headings[i]);
  g_string_append (out, "</tr></thead>\n<tbody>\n");
  for (guint i = 0; i < standings->rows->len; i++)
    write_standing (standings->rows->pdata[i], out);
  g_string_append (out, "</tbody></table>\n");
  write_element (
      out, "p", "remark",
      _ ("Luck is how often another throw would have been worse, by the exact odds. More than half is lucky."));
  g_string_append (out, "</section>\n");
}

static void
write_heading (const char *log_name, GString *out)
{
  write_text (g_string_append (out, "<h1>"), log_name ? log_name : _ ("Roll Log"));
  g_string_append (out, "</h1>\n");
}

static void
begin (const AleaExportOutline *outline, GString *out)
{
  const char *title = outline->spans_logs ? _ ("All Logs") : outline->log_name;
  g_autofree char *language = g_strdup (C_ ("language of labels", "en"));

  g_string_append_printf (out, "<!DOCTYPE html>\n<html lang=\"%s\">\n",
                          g_strdelimit (language, "_", '-'));
  g_string_append (out, "<head>\n<meta charset=\"utf-8\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
  write_text (out, title ? title : _ ("Roll Log"));
  g_string_append_printf (out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", style);
  write_heading (title, out);
  if (outline->standings->rows->len > 0)
    write_standings (outline->standings, out);
}

/* Cards */

static void
write_verdict (const char *verdict, AleaTone tone, GString *out)
{
  const char *sign = alea_tone_get_sign (tone);
  g_autofree char *css_class = g_strconcat ("verdict ", alea_tone_names[tone], NULL);
  g_autofree char *text = verdict ? g_strjoin (sign[0] ? " " : "", sign, verdict, NULL) : NULL;

  write_element (out, "span", css_class, text);
}

static void
write_calls (const AleaSummary *summary, const char *headline, GString *out)
{
  g_string_append (out, "<div class=\"calls\">");
  write_verdict (headline, summary->tone, out);
  for (guint i = 0; i < summary->calls->len; i++)
    {
      write_element (g_string_append (out, "<span>"), "b", NULL,
                     g_array_index (summary->calls, AleaCall, i).number);
      write_element (out, "small", NULL, g_array_index (summary->calls, AleaCall, i).label);
      g_string_append (out, "</span>");
    }
  g_string_append (out, "</div>");
}

/* As in the window, without brackets, unless a working or sheer number need the written
 * form. */
static void
write_dice (const AleaLine *line, GString *out)
{
  const AleaRow *row = line->row;
  gboolean is_plain =
      row->working == NULL && line->factor == NULL && row->n_dice + row->n_captions <= MAX_LAID_OUT;
  g_autoptr (GArray) pieces = NULL;

  if (!is_plain)
    {
      alea_line_write (
          &(AleaLine){
              .result = line->result, .row = row, .factor = line->factor, .bonus = line->bonus },
          &markup, out);
      return;
    }

  pieces = alea_lay_out_dice (line->result, row, &(AleaDiceOptions){ .most_dice = MAX_LAID_OUT });
  for (guint i = 0; i < pieces->len; i++)
    {
      const AleaPiece *piece = &g_array_index (pieces, AleaPiece, i);

      if (piece->text != NULL)
        write_text (out, piece->text);
      else
        write_die (line->result, alea_result_die (line->result, piece->place), out);
      g_string_append_c (out, ' ');
    }
  write_text (out, line->bonus ? line->bonus : "");
}

static void
write_name (const AleaLine *line, GString *out)
{
  g_autofree char *target = line->target ? g_strconcat ("→ ", line->target, NULL) : NULL;

  write_text (g_string_append (out, "<span class=\"name\">"), line->heading ? line->heading : "");
  write_element (out, "small", NULL, target);
  g_string_append (out, "</span>");
}

static void
write_line (const AleaLine *line, const AleaRecord *record, const char *css_class, GString *out)
{
  gboolean names_total = alea_line_names_total (line, record);

  g_string_append_printf (out, "<div class=\"line%s\">", css_class);
  if ((line->heading != NULL || line->target != NULL) && !names_total)
    write_name (line, out);
  if (alea_line_has_dice (line))
    {
      write_dice (line, g_string_append (out, "<span class=\"dice\">"));
      g_string_append (out, "</span> ");
    }
  g_string_append (out, "<div class=\"end\">");
  write_verdict (line->verdict, line->tone, out);
  write_element (out, "small", NULL, names_total ? line->heading : NULL);
  write_element (out, "b", "total",
                 line->is_text   ? NULL
                 : line->outcome ? line->outcome
                                 : line->taken);
  g_string_append (out, "</div></div>");
  write_element (out, "p", "text", line->is_text ? line->outcome : NULL);
  write_element (out, "p", "taken", line->outcome ? line->taken : NULL);
}

static void
write_lines (const AleaSummary *summary, const AleaRecord *record, GString *out)
{
  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      if (alea_summary_calls_line (summary, record, line))
        continue;
      write_line (line, record,
                  line->number > 0 && (i == 0 || line[-1].number != line->number) ? " leading"
                  : line->role == ALEA_LINE_ROLE_ASIDE                            ? " aside"
                  : line->number == 0 && summary->calls->len == 0                 ? " lone"
                                                                                  : "",
                  out);
    }
}

static void
write_card (const AleaExportRow *row, GString *out)
{
  g_autofree char *time = g_date_time_format (row->record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autofree char *hour = g_date_time_format (row->record->time, _ ("%H:%M"));
  g_autoptr (AleaSummary) summary = alea_summary_new (row->record);
  g_autofree char *subtitle = alea_summary_dup_subtitle (summary, row->record);
  g_autofree char *headline = alea_record_has_rolls (row->record)
                                  ? alea_summary_dup_lead (summary, row->record)
                                  : alea_summary_dup_headline (summary);

  g_string_append_printf (out, "<article id=\"roll-%u\" class=\"%s%s\"><header>", row->number,
                          alea_tone_names[summary->tone], row->is_replaced ? " replaced" : "");
  g_string_append_printf (out, "<a href=\"#roll-%u\">%u · <time datetime=\"%s\">%s</time></a>",
                          row->number, row->number, time, hour);
  write_element (out, "strong", NULL, summary->title);
  write_element (out, "small", NULL, subtitle[0] ? subtitle : NULL);
  write_verdict (summary->calls->len == 0 ? headline : NULL, summary->tone, out);
  g_string_append (out, "</header>");

  if (summary->calls->len > 0)
    write_calls (summary, headline, out);
  write_lines (summary, row->record, out);
  write_element (out, "p", NULL, summary->readings);
  write_element (out, "p", NULL, summary->effects);
  write_element (out, "p", "text", summary->text);
  write_element (out, "p", NULL, summary->note);
  write_element (out, "p", "remark", summary->warning);
  alea_write_document_remarks (row, summary, &markup, out);
  g_string_append (out, "</article>");
}

static void
write_event (const AleaEvent *event, GString *out)
{
  g_autofree char *text = alea_event_describe (event);

  if (event->kind == ALEA_EVENT_ROUND)
    write_element (out, "h2", NULL, text);
  else
    write_element (out, "p", event->kind == ALEA_EVENT_TURN ? "event turn" : "event", text);
}

static void
write_day (GDateTime *time, GString *out)
{
  g_autofree char *day = g_date_time_format (time, _ ("%-d %b %Y"));

  write_element (out, "p", "day", day);
}

static void
write_html (const AleaExportRow *row, GString *out)
{
  if (row->starts_log && row->outline->spans_logs)
    write_heading (row->log_name, out);
  if (row->starts_day)
    write_day (row->event ? row->event->time : row->record->time, out);

  if (row->event != NULL)
    write_event (row->event, out);
  else
    write_card (row, out);
  g_string_append_c (out, '\n');
}

const AleaExporter alea_html_exporter = { "html",     "html", begin,
                                          write_html, "",     "</body>\n</html>\n",
                                          TRUE };
