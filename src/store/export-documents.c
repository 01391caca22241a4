/* The formats for reading: each is the summary of every roll, in a markup of its own. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "store/export-formats.h"
#include "store/summary.h"

static void
write_entry (const AleaRecord *record, const AleaMarkup *markup, const char *const around[3],
             GString *out)
{
  g_autofree char *time = g_date_time_format (record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autoptr (AleaSummary) summary = alea_summary_new (record);

  g_string_append_printf (out, "%s%s%s", around[0], time, around[1]);
  alea_summary_write (summary, markup, out);
  g_string_append (out, around[2]);
}

static void
write_plain (const AleaRecord *record, GString *out)
{
  write_entry (record, &alea_plain_markup, (const char *[]){ "", "  ", "\n" }, out);
}

const AleaExporter alea_text_exporter = { "text", "txt", NULL, write_plain, "\n", "" };

static void
write_markdown_text (GString *out, const char *text)
{
  /* Any of these could start a list or a heading, where a text starts a line. */
  gboolean may_open_block = TRUE;

  for (; *text; text++)
    {
      if (strchr ("\\`*_[]<>#|~&$", *text) != NULL ||
          (may_open_block && strchr ("+-=.)", *text) != NULL &&
           (text[1] == ' ' || text[1] == *text)))
        g_string_append_c (out, '\\');
      g_string_append_c (out, g_ascii_iscntrl (*text) ? ' ' : *text);
      may_open_block &= g_ascii_isdigit (*text) || *text == ' ';

      /* A zero-width space keeps a chat from calling anyone, and from making a link. */
      if (*text == '@' || (text[0] == ':' && text[1] == '/'))
        g_string_append (out, "\u200b");
    }
}

static void
write_markdown_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  const char *strike = die->marks & ALEA_MARK_DROPPED ? "~~" : "";
  AleaDie unstruck = *die;

  unstruck.marks &= ~(guint)ALEA_MARK_DROPPED;
  alea_result_append_die (result, &unstruck, g_string_append (out, strike));
  g_string_append (out, strike);
}

static void
begin_markdown (GString *out)
{
  g_string_append_printf (out, "# %s\n\n", _ ("Roll Log"));
}

static void
write_markdown (const AleaRecord *record, GString *out)
{
  static const AleaMarkup markup = {
    write_markdown_text, write_markdown_die, { "**", "**" }, { "\n  - ", "" }
  };

  write_entry (record, &markup, (const char *[]){ "- ", " ", "\n" }, out);
}

const AleaExporter alea_markdown_exporter = { "markdown",     "md", begin_markdown,
                                              write_markdown, "",   "" };

static void
write_html_text (GString *out, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append (out, escaped);
}

static void
write_html_die (const AleaResult *result, const AleaDie *die, GString *out)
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

static void
begin_html (GString *out)
{
  g_autofree char *title = g_markup_escape_text (_ ("Roll Log"), -1);

  g_string_append_printf (out,
                          "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
                          "<meta name=\"viewport\" content=\"width=device-width\">\n"
                          "<title>%s</title>\n<style>\n"
                          "body{font:16px/1.7 sans-serif;max-width:50em;margin:auto;padding:1em}\n"
                          "article{border-top:1px solid #ccc;padding:.5em 0;break-inside:avoid}\n"
                          "time{float:right;color:#666} p{margin:0;white-space:pre-wrap}\n"
                          ".die{background:#e8e8e8;border-radius:.3em;padding:.1em .4em;"
                          "print-color-adjust:exact}\n"
                          ".exploded{background:#f6c343} .success{background:#cfe2fb}\n"
                          ".failure{background:#fbd5d5} .crit{background:#1b7d4b;color:#fff}\n"
                          ".fumble{background:#c01c28;color:#fff} .sizing{font-style:italic}\n"
                          ".dropped{text-decoration:line-through;opacity:.55}\n"
                          "</style>\n</head>\n<body>\n<h1>%s</h1>\n",
                          title, title);
}

static void
write_html (const AleaRecord *record, GString *out)
{
  static const AleaMarkup markup = {
    write_html_text, write_html_die, { "<strong>", "</strong>" }, { "<p>", "</p>" }
  };

  write_entry (record, &markup, (const char *[]){ "<article><time>", "</time> ", "</article>\n" },
               out);
}

const AleaExporter alea_html_exporter = { "html",     "html", begin_html,
                                          write_html, "",     "</body>\n</html>\n" };
