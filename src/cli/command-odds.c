#include <glib/gi18n.h>
#include <math.h>

#include "cli/notation-options.h"
#include "engine/notation/dialect.h"
#include "engine/notation/rivals.h"
#include "report/stats/chance-text.h"
#include "report/stats/histogram.h"
#include "report/stats/text-table.h"
#include "json/writer.h"

#define MOST_ROWS 40
#define BAR_CELLS 40
#define EIGHTHS 8

/* Tiny chances would take hundreds of digits without an exponent. */
static void
write_chance (GString *out, const char *name, double chance)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  alea_json_raw (out, name, g_ascii_formatd (digits, sizeof digits, "%.15g", chance));
}

static void
write_json (const AleaFormula *formula, const AleaOdds *odds, double least, GString *out)
{
  g_autofree char *warning = alea_formula_dup_warning (formula);
  gboolean has_numbers = odds->n_values > 0;
  gboolean has_range = !isnan (odds->min) && !isnan (odds->max);
  double min = (double)NAN;
  double max = (double)NAN;

  if (has_numbers)
    {
      min = has_range ? odds->min : odds->values[0];
      max = has_range ? odds->max : odds->values[odds->n_values - 1];
    }

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "notation", formula->text);
  alea_json_string (out, "dialect", alea_dialect_get_name (formula->dialect));
  alea_json_raw (out, "exact", alea_odds_is_exact (odds) ? "true" : "false");
  if (!alea_odds_is_exact (odds))
    {
      alea_json_number (out, "samples", odds->n_samples);
      write_chance (out, "margin", alea_sampling_margin (odds->n_samples));
    }
  alea_json_number (out, "mean", alea_odds_get_mean (odds));
  alea_json_number (out, "variance", alea_odds_get_variance (odds));
  alea_json_number (out, "min", min);
  alea_json_number (out, "max", max);
  if (has_numbers && !has_range)
    alea_json_raw (out, "range_known", "false");
  write_chance (out, "leftover", odds->leftover);
  write_chance (out, "undefined", odds->undefined);
  if (!isnan (least))
    write_chance (out, "at_least", alea_odds_get_at_least (odds, least));

  alea_json_open (out, "outcomes", '[');
  for (guint i = 0; i < odds->n_values; i++)
    {
      alea_json_open (out, NULL, '[');
      alea_json_number (out, NULL, odds->values[i]);
      write_chance (out, NULL, odds->chances[i]);
      alea_json_close (out, ']');
    }
  alea_json_close (out, ']');

  alea_json_open (out, "texts", '[');
  for (guint i = 0; i < odds->n_texts; i++)
    {
      alea_json_open (out, NULL, '[');
      alea_json_string (out, NULL, odds->texts[i].text);
      write_chance (out, NULL, odds->texts[i].chance);
      alea_json_close (out, ']');
    }
  alea_json_close (out, ']');
  alea_json_strings (out, "warnings", (const char *[]){ warning, NULL });
  alea_json_close (out, '}');
}

static void
write_bar (double share, GString *out)
{
  static const char *const ends[EIGHTHS] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
  long length = share > 0 ? MAX (lround (share * BAR_CELLS * EIGHTHS), 1) : 0;

  for (long i = 0; i < length / EIGHTHS; i++)
    g_string_append (out, "█");
  g_string_append (out, ends[length % EIGHTHS]);
}

/* The chance behind each row of the table, after its heading. */
static GArray *
list_chances (AleaOdds *odds)
{
  g_autoptr (GArray) bars = alea_histogram_new (&odds, 1, MOST_ROWS);
  GArray *chances = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), 1);

  for (guint i = 0; i < bars->len; i++)
    g_array_append_val (chances, g_array_index (bars, AleaBar, i).chances[0]);
  for (guint i = 0; i < MIN (odds->n_texts, MOST_ROWS); i++)
    g_array_append_val (chances, odds->texts[i].chance);
  return chances;
}

static void
write_rows (AleaOdds *odds, GString *out)
{
  g_autoptr (GPtrArray) table = alea_text_table_new_for_odds (&odds, NULL, 1, MOST_ROWS);
  g_autoptr (GArray) chances = list_chances (odds);
  glong widths[3] = { 0 };
  double likeliest = 0;

  for (guint r = 0; r < table->len; r++)
    {
      likeliest = MAX (likeliest, g_array_index (chances, double, r));
      for (gsize c = 0; c < G_N_ELEMENTS (widths); c++)
        widths[c] = MAX (widths[c], g_utf8_strlen (((GStrv)table->pdata[r])[c], -1));
    }

  for (guint r = 0; r < table->len; r++)
    {
      GStrv cells = table->pdata[r];

      g_string_append_c (out, '\n');
      for (gsize c = 0; c < G_N_ELEMENTS (widths) && widths[c] > 0; c++)
        g_string_append_printf (out, "%*s%s  ", (int)(widths[c] - g_utf8_strlen (cells[c], -1)), "",
                                cells[c]);
      write_bar (g_array_index (chances, double, r) / likeliest, out);
      while (out->str[out->len - 1] == ' ')
        g_string_truncate (out, out->len - 1);
    }
}

static void
write_text (AleaOdds *odds, double least, GString *out)
{
  g_autofree char *summary = alea_odds_summarize (odds);
  g_autofree char *caveats = alea_odds_describe_caveats (odds);
  guint n_hidden = odds->n_texts - MIN (odds->n_texts, MOST_ROWS);

  if (!isnan (least))
    {
      g_autofree char *answer = alea_odds_describe_threshold (odds, least, FALSE);

      g_string_append_printf (out, "%s\n", answer);
    }
  write_rows (odds, g_string_append_c (g_string_append (out, summary), '\n'));
  if (n_hidden > 0)
    g_string_append_printf (g_string_append_c (out, '\n'),
                            ngettext ("%u more text is listed with --json.",
                                      "%u more texts are listed with --json.", n_hidden),
                            n_hidden);
  if (caveats[0] != '\0')
    g_string_append_printf (out, "\n\n%s", caveats);
}

static gboolean
read_least (const char *text, double *least)
{
  char *end = NULL;

  *least = text ? g_ascii_strtod (text, &end) : (double)NAN;
  return text == NULL || (end != text && *end == '\0' && isfinite (*least));
}

AleaExit
alea_command_odds (int argc, char **argv)
{
  g_auto (AleaNotationOptions) notation = { 0 };
  g_autofree char *least_text = NULL;
  g_autofree char *aliases_path = NULL;
  g_autofree char *warning = NULL;
  const GOptionEntry entries[] = {
    ALEA_NOTATION_ENTRIES (notation),
    { "at-least", 0, 0, G_OPTION_ARG_FILENAME, &least_text,
      N_ ("Also give the chance of N or more"), "N" },
    { "aliases", 0, 0, G_OPTION_ARG_FILENAME, &aliases_path,
      N_ ("Use the aliases in a file, not the stored ones"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("odds NOTATION"), entries, NULL, &json, 1);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (AleaFormula) formula = NULL;
  g_autoptr (AleaOdds) odds = NULL;
  g_autoptr (GError) error = NULL;
  AleaExit status;
  double least;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (!read_least (least_text, &least))
    return alea_wrong_usage (_ ("--at-least takes a number, not “%s”"), least_text);

  status = alea_notation_options_parse (&notation, operands[0], aliases_path, json, &formula);
  if (formula == NULL)
    return status;
  if ((odds = alea_odds_compute (formula, NULL, &error)) == NULL)
    return alea_refuse (error, operands[0], json);

  if (json)
    write_json (formula, odds, least, out);
  else
    write_text (odds, least, out);
  if (!json && (warning = alea_formula_dup_warning (formula)) != NULL)
    alea_warn (warning);
  return alea_print (out) ? ALEA_EXIT_DONE : ALEA_EXIT_REFUSED;
}
