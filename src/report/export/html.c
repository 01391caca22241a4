/* One page that needs no other file and runs no script. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "report/dice-layout.h"
#include "report/event-text.h"
#include "report/export/formats.h"
#include "report/lead.h"

#define MAX_LAID_OUT 200

static const char style[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fafafa;max-width:46em;"
    "margin:auto;padding:1em;overflow-wrap:anywhere}\n"
    "h1{font-size:1.6em} h1,h2{break-after:avoid} p{margin:0;white-space:pre-wrap}\n"
    "h2{font-size:1.15em;margin:1.4em 0 .5em;border-bottom:1px solid #ccc}\n"
    "table{width:100%;border-collapse:collapse;overflow-wrap:normal} thead{font-size:.85em}\n"
    "th,td{padding:.3em .4em;text-align:right;border-bottom:1px solid #ddd}\n"
    "th:first-child{text-align:left} section{margin-bottom:1.5em;overflow-x:auto}\n"
    "article{background:#fff;border:1px solid #ddd;border-radius:.75em;padding:.5em .9em;"
    "margin:.5em 0;break-inside:avoid}\n"
    "article:target{outline:2px solid #3584e4}\n"
    "article.replaced{background:none;border-style:dashed;color:#666}\n"
    ".replaced .total,.replaced .calls b{text-decoration:line-through}\n"
    "header,.calls,.line{display:flex;flex-wrap:wrap;gap:.1em .6em;align-items:baseline}\n"
    "header a{margin-left:auto;text-decoration:none}\n"
    "header a,small,.remark,.event{color:#666;font-size:.85em}\n"
    ".event{margin:.2em 1em} .turn{font-weight:700}\n"
    ".calls{column-gap:1.2em} .calls b,.lone .total{font-size:1.5em;font-weight:800}\n"
    ".line{margin:.2em 0} .name{min-width:7em;color:#666} .leading .name{color:inherit;"
    "font-weight:700}\n"
    ".leading{border-top:1px solid #eee;padding-top:.3em} .aside{color:#666}\n"
    ".dice{flex:1 1 4em;line-height:1.9} .total{margin-left:auto} .text{font-weight:600}\n"
    ".verdict{border-radius:1em;padding:.1em .7em;font-size:.85em;font-weight:700;"
    "background:#e8e8e8;color:#222}\n"
    ".verdict.good{background:#d3efde;color:#14613a} .verdict.mixed{background:#f9e6b3}\n"
    ".verdict.great{background:#1b7d4b;color:#fff} .verdict.awful{background:#c01c28;color:#fff}\n"
    ".die{display:inline-block;min-width:1.1em;padding:0 .35em;border-radius:.35em;"
    "line-height:1.6;text-align:center;font-weight:600;background:#e8e8e8}\n"
    ".die,.verdict{-webkit-print-color-adjust:exact;print-color-adjust:exact}\n"
    ".rerolled{background:#e9dcf4} .exploded{background:#f6c343} .success{background:#cfe2fb}\n"
    ".failure{background:#fbd5d5} .crit{background:#1b7d4b;color:#fff}\n"
    ".fumble{background:#c01c28;color:#fff} .sizing{background:none;outline:1px dotted}\n"
    ".dropped{text-decoration:line-through;background:none;color:#777;outline:1px dashed}\n"
    "@media (max-width:30em){body{padding:.6em} table{font-size:.8em} th,td{padding:.3em .2em}}\n"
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
  AleaDie shown = *die;

  shown.marks = alea_result_get_marks_with_naturals (result, die);
  g_string_append (out, "<span class=\"die");
  for (guint bit = 0; bit < G_N_ELEMENTS (classes); bit++)
    g_string_append (out, shown.marks & (1U << bit) ? classes[bit] : "");

  /* The log could have been edited, so the colour is not trusted to be one. */
  if (color != NULL &&
      strspn (color, "#" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) == strlen (color))
    g_string_append_printf (out, "\" style=\"box-shadow:0 0 0 3px %s", color);

  shown.marks &= ~(guint)ALEA_MARK_DROPPED;
  alea_result_append_die (result, &shown, g_string_append (out, "\">"));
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
      _ ("Luck is the share of possible results that a throw beat, on average, by the exact odds. Even luck is one half."));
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

  g_string_append (out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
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

/* As in the window, without brackets, unless symbols, a working or sheer number need the written
 * form. */
static void
write_dice (const AleaLine *line, GString *out)
{
  const AleaRow *row = line->row;
  gboolean is_plain =
      row->working == NULL && line->factor == NULL && row->n_dice + row->n_captions <= MAX_LAID_OUT;
  g_autoptr (GArray) pieces = NULL;

  for (guint i = 0; i < line->result->terms->len; i++)
    is_plain &= alea_result_term (line->result, i)->symbols == NULL;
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
write_line (const AleaLine *line, const char *css_class, GString *out)
{
  g_autofree char *name = line->target ? g_strjoin (" → ", line->heading, line->target, NULL)
                                       : g_strdup (line->heading);

  g_string_append_printf (out, "<div class=\"line%s\">", css_class);
  write_element (out, "span", "name", name);
  if (line->row != NULL)
    {
      write_dice (line, g_string_append (out, "<span class=\"dice\">"));
      g_string_append (out, "</span> ");
    }
  write_verdict (line->verdict, line->tone, out);
  write_element (out, line->is_text ? "p" : "b", line->is_text ? "text" : "total", line->outcome);
  write_element (out, "b", line->outcome ? NULL : "total", line->taken);
  g_string_append (out, "</div>");
}

static void
write_lines (const AleaSummary *summary, GString *out)
{
  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      write_line (line,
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
  g_autoptr (AleaSummary) summary = alea_summary_new (row->record);
  g_autofree char *headline = alea_record_has_rolls (row->record)
                                  ? alea_summary_dup_lead (summary, row->record)
                                  : alea_summary_dup_headline (summary);

  g_string_append_printf (out, "<article id=\"roll-%u\" class=\"%s%s\"><header>", row->number,
                          alea_tone_names[summary->tone], row->is_replaced ? " replaced" : "");
  write_element (out, "strong", NULL, summary->title);
  write_element (out, "small", NULL, summary->details);
  write_verdict (summary->calls->len == 0 ? headline : NULL, summary->tone, out);
  g_string_append_printf (out, "<a href=\"#roll-%u\">%u · <time>%s</time></a></header>",
                          row->number, row->number, time);

  if (summary->calls->len > 0)
    write_calls (summary, headline, out);
  write_lines (summary, out);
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
write_html (const AleaExportRow *row, GString *out)
{
  if (row->starts_log && row->outline->spans_logs)
    write_heading (row->log_name, out);
  if (row->event != NULL)
    write_event (row->event, out);
  else
    write_card (row, out);
  g_string_append_c (out, '\n');
}

const AleaExporter alea_html_exporter = { "html",     "html", begin,
                                          write_html, "",     "</body>\n</html>\n",
                                          TRUE };
