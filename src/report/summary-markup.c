#include "report/summary.h"

#include "report/game-text.h"

static void
write_plain_text (GString *out, const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      g_string_append_unichar (out, c != '\n' && g_unichar_iscntrl (c) ? ' ' : c);
    }
}

const AleaMarkup alea_plain_markup = {
  write_plain_text, alea_result_append_die, { "", "" }, { "\n  ", "" }
};

static void
write_between (const AleaMarkup *markup, const char *const around[2], const char *text,
               GString *out)
{
  if (text == NULL)
    return;
  markup->write_text (g_string_append (out, around[0]), text);
  g_string_append (out, around[1]);
}

static gboolean
has_symbols (const AleaResult *result)
{
  for (guint i = 0; i < result->terms->len; i++)
    if (alea_result_term (result, i)->symbols != NULL)
      return TRUE;
  return FALSE;
}

static void
write_symbols (const AleaResult *result, const AleaDie *die, const AleaMarkup *markup, GString *out)
{
  const char *symbols = alea_result_get_symbols (result, die);
  g_autofree char *words = symbols ? alea_symbols_describe (symbols) : NULL;

  if (words != NULL && g_ascii_strtod (words, NULL) != die->value)
    write_between (markup, (const char *[]){ " (", ")" }, words, out);
}

/* A game's dice have no arithmetic between them, only the names of their groups. */
static void
write_dice_with_symbols (const AleaLine *line, const AleaMarkup *markup, GString *out)
{
  for (guint i = 0; i < line->row->n_dice; i++)
    {
      const AleaDie *die = alea_result_die (line->result, line->row->first_die + i);

      if (i == 0 || die->term != die[-1].term)
        {
          markup->write_text (out, i > 0 ? "] " : "");
          write_between (markup, (const char *[]){ "", " " },
                         alea_result_term (line->result, die->term)->role, out);
          markup->write_text (out, "[");
        }
      else
        markup->write_text (out, ", ");
      markup->write_die (line->result, die, out);
      write_symbols (line->result, die, markup, out);
    }
  markup->write_text (out, line->row->n_dice > 0 ? "]" : "");
}

void
alea_line_write (const AleaLine *line, const AleaMarkup *markup, GString *out)
{
  gsize start = out->len;

  if (line->row != NULL && has_symbols (line->result))
    write_dice_with_symbols (line, markup, out);
  else if (line->row != NULL && line->row->working != NULL && line->factor == NULL)
    {
      alea_result_append_dice (line->result, line->row, markup->write_die, markup->write_text, out);
      write_between (markup, (const char *[]){ " = ", "" }, line->row->working, out);
    }
  else if (line->row != NULL)
    {
      gboolean groups = line->factor != NULL && line->row->n_captions > 0;

      alea_result_append_dice (line->result, line->row, markup->write_die, markup->write_text,
                               g_string_append (out, groups ? "(" : ""));
      g_string_append (out, groups ? ")" : "");
    }

  if (out->len > start)
    write_between (markup, (const char *[]){ " ", "" }, line->factor, out);
  write_between (markup, (const char *[]){ " ", "" }, line->bonus, out);
  if (out->len > start && line->outcome != NULL)
    g_string_append (out, " = ");
  write_between (markup, markup->strong, line->outcome, out);
  write_between (markup, (const char *[]){ out->len > start ? " — " : "", "" }, line->verdict, out);
  write_between (markup, (const char *[]){ out->len > start ? " → " : "", "" }, line->target, out);
  write_between (markup, (const char *[]){ out->len > start ? ", " : "", "" }, line->taken, out);
}

void
alea_summary_write (const AleaSummary *summary, const AleaMarkup *markup, GString *out)
{
  g_autofree char *headline = alea_summary_dup_headline (summary);

  write_between (markup, markup->strong, summary->title, out);
  write_between (markup, (const char *[]){ " (", ")" }, summary->details, out);
  write_between (markup, (const char *[]){ " — ", "" }, headline, out);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      write_between (markup, (const char *[]){ "", ": " }, line->heading,
                     g_string_append (out, markup->line[0]));
      alea_line_write (line, markup, out);
      g_string_append (out, markup->line[1]);
    }

  write_between (markup, markup->line, summary->readings, out);
  write_between (markup, markup->line, summary->effects, out);
  write_between (markup, markup->line, summary->text, out);
  write_between (markup, markup->line, summary->note, out);
  write_between (markup, markup->line, summary->warning, out);
}
