#include "report/stats/chance-text.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/number.h"

#define MOST_NAME_LENGTH 60
/* Less than this is what cutting off far tails loses, which is not worth a sentence. */
#define NOTABLE_LEFTOVER 1e-30

static char *
format_percent (const char *sign, double percent, int decimals)
{
  g_autofree char *digits = g_strdup_printf ("%s%.*f", sign, decimals, percent);

  /* Translators: a percentage; %s is its number, maybe after a sign such as "<". */
  return g_strdup_printf (_ ("%s%%"), digits);
}

static char *
format_chance (double chance, guint n_samples, int decimals, int most_decimals)
{
  double percent = chance * 100;
  double from_end = MIN (percent, 100 - percent);
  double least;

  if (chance == 0 || chance == 1)
    return format_percent ("", percent, 0);

  /* What a sample never saw can still have about three chances in its size. */
  if (n_samples > 0)
    {
      most_decimals = CLAMP ((int)floor (log10 (n_samples / 300.0)), 0, most_decimals);
      decimals = MIN (decimals, n_samples >= 10000 ? 1 : 0);
    }
  least = n_samples > 0 ? MAX (pow (10, -most_decimals), MIN (floor (300.0 / n_samples), 49))
                        : pow (10, -most_decimals);
  if (from_end < least * (1 - 1e-9))
    return percent < 50 ? format_percent ("<", least, most_decimals)
                        : format_percent (">", 100 - least, most_decimals);

  while (decimals < most_decimals &&
         from_end < (decimals == 0 ? 0.5001 : 4.999) * pow (10, -decimals))
    decimals++;
  return format_percent (n_samples > 0 ? "≈" : "", percent + 1e-9, decimals);
}

char *
alea_format_chance (double chance, guint n_samples)
{
  return format_chance (chance, n_samples, 0, 2);
}

char *
alea_format_chance_roundly (double chance, guint n_samples)
{
  return format_chance (chance, n_samples, 0, 0);
}

char *
alea_format_chance_finely (double chance, guint n_samples)
{
  return format_chance (chance, n_samples, 2, 4);
}

char *
alea_format_average (double number)
{
  double hundredths = round (number * 100 + copysign (1e-7, number));
  int decimals = fabs (number) < 10 && fmod (hundredths, 10) != 0 ? 2 : 1;

  if (fabs (number) >= 1e12)
    return g_strdup_printf ("%.3g", number);
  if (fabs (number - round (number)) < 1e-7)
    decimals = 0;
  return g_strdup_printf ("%.*f", decimals, hundredths == 0 ? 0 : number + copysign (1e-9, number));
}

char *
alea_format_value (double value)
{
  GString *text;

  if (isfinite (value) && fabs (value) > ALEA_MAX_EXACT)
    return g_strdup_printf ("%.4g", value);

  text = g_string_new (NULL);
  alea_append_total (text, value);
  g_string_replace (text, ".", nl_langinfo (RADIXCHAR), 1);
  return g_string_free (text, FALSE);
}

double
alea_odds_suggest_threshold (const AleaOdds *odds, gboolean low_is_good)
{
  guint middle = alea_odds_find (odds, alea_odds_get_quantile (odds, 0.500001));
  guint last = odds->n_values - 1;

  if (last == 0)
    return odds->values[0];
  return odds->values[low_is_good ? MIN (middle, last - 1) : MAX (middle, 1)];
}

char *
alea_odds_describe_threshold (const AleaOdds *odds, double threshold, gboolean low_is_good)
{
  g_autofree char *value = alea_format_value (threshold);
  g_autofree char *chance =
      alea_format_chance (low_is_good ? alea_odds_get_at_most (odds, threshold)
                                      : alea_odds_get_at_least (odds, threshold),
                          odds->n_samples);

  if (low_is_good)
    /* Translators: a chance and a total, as in "45% for 45 or less". */
    return g_strdup_printf (_ ("%s for %s or less"), chance, value);
  /* Translators: a chance and a total, as in "75% for 18 or more". */
  return g_strdup_printf (_ ("%s for %s or more"), chance, value);
}

char *
alea_odds_describe_amount (const AleaOdds *odds, double least, gboolean heals)
{
  g_autofree char *value = alea_format_value (least);
  g_autofree char *chance =
      alea_format_chance (alea_odds_get_at_least (odds, least), odds->n_samples);

  /* Translators: a chance and the least total, as in "75% for 18+ damage". Keep it short. */
  return g_strdup_printf (heals ? _ ("%s for %s+ healing") : _ ("%s for %s+ damage"), chance,
                          value);
}

static char *
describe_range (const AleaOdds *odds)
{
  g_autofree char *min = alea_format_value (odds->min);
  g_autofree char *max = alea_format_value (odds->max);

  /* Translators: the lowest and the highest total that can be rolled. */
  return g_strdup_printf (C_ ("range", "%s to %s"), min, max);
}

char *
alea_odds_summarize (const AleaOdds *odds)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) parts = NULL;
  double mean = alea_odds_get_mean (odds);

  if (!isnan (mean))
    {
      g_autofree char *number = alea_format_average (mean);
      /* Translators: %s is the average total of a roll. */
      g_autofree char *part =
          g_strdup_printf (alea_odds_is_exact (odds) ? _ ("mean %s") : _ ("mean ≈%s"), number);

      g_strv_builder_add (builder, part);
    }
  if (odds->n_values > 0 && odds->min < odds->max)
    {
      g_autofree char *range = describe_range (odds);

      g_strv_builder_add (builder, range);
    }

  if (alea_odds_is_exact (odds))
    /* Translators: the odds were calculated, not estimated. */
    g_strv_builder_add (builder, C_ ("odds", "exact"));
  else
    {
      double margin = 100 * alea_sampling_margin (odds->n_samples);
      g_autofree char *error = format_percent ("±", ceil (margin * 10) / 10, 1);
      /* Translators: %s is a margin of error, such as "±0.3%". */
      g_autofree char *part = g_strdup_printf (_ ("estimate %s"), error);

      g_strv_builder_add (builder, part);
    }

  parts = g_strv_builder_end (builder);
  return g_strjoinv (" · ", parts);
}

char *
alea_odds_describe_caveats (const AleaOdds *odds)
{
  GString *out = g_string_new (NULL);

  if (!alea_odds_is_exact (odds))
    g_string_append_printf (
        out,
        g_dngettext (
            GETTEXT_PACKAGE,
            "Estimated from %u trial roll: 19 times in 20, a chance is within %.1f percentage points of the truth.",
            "Estimated from %u trial rolls: 19 times in 20, a chance is within %.1f percentage points of the truth.",
            odds->n_samples),
        odds->n_samples, ceil (1000 * alea_sampling_margin (odds->n_samples)) / 10);
  else if (odds->leftover > NOTABLE_LEFTOVER)
    /* Translators: the number is a tiny probability, such as 3e-21. */
    g_string_append_printf (out, _ ("Outcomes too rare to list have a chance of %.0e together."),
                            odds->leftover);

  if (odds->undefined > 0)
    {
      g_autofree char *chance =
          alea_format_chance (alea_hedge_chance (odds->undefined), odds->n_samples);

      g_string_append (out, out->len > 0 ? " " : "");
      /* Translators: %s is a percentage. */
      g_string_append_printf (out, _ ("%s of rolls are refused and have no result."), chance);
    }
  return g_string_free (out, FALSE);
}

char *
alea_text_chance_dup_name (const AleaTextChance *outcome)
{
  GString *name = g_string_new (NULL);
  const char *at = outcome->text;

  for (guint n = 0; *at != '\0' && n < MOST_NAME_LENGTH; n++, at = g_utf8_next_char (at))
    g_string_append_unichar (name,
                             g_unichar_iscntrl (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at));
  return g_string_free (g_string_append (name, *at != '\0' ? "…" : ""), FALSE);
}
