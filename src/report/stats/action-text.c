#include "report/stats/action-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "report/stats/chance-text.h"

/* Takes @part. */
static void
add (GString *out, const char *separator, char *part)
{
  g_string_append (g_string_append (out, out->len > 0 ? separator : ""), part);
  g_free (part);
}

/* NULL if that never happens, or if only a target could tell how often. */
static char *
format_verdict (const AleaActionOdds *odds, AleaVerdict verdict, gboolean is_fine)
{
  double chance = alea_action_odds_get_at_least (odds, verdict);

  if (verdict == ALEA_VERDICT_SUCCESS ? !alea_action_odds_is_decided (odds)
                                      : chance == 0 || odds->has_open_threats)
    return NULL;
  return (is_fine ? alea_format_chance_finely
                  : alea_format_chance_roundly) (chance, odds->verdicts->n_samples);
}

/* NULL if there is none. */
static char *
format_mean (const AleaOdds *odds)
{
  double mean = odds ? alea_odds_get_mean (odds) : (double)NAN;
  g_autofree char *number = NULL;

  if (odds == NULL || isnan (mean))
    return NULL;
  number = alea_format_average (mean);
  return g_strconcat (alea_odds_is_exact (odds) ? "" : "≈", number, NULL);
}

static void
add_chance (GString *out, const char *label, double chance, guint n_samples)
{
  g_autofree char *share = alea_format_chance_finely (chance, n_samples);

  /* Translators: an outcome of a roll, then its chance. */
  add (out, "\n", g_strdup_printf (C_ ("chance", "%s: %s"), label, share));
}

char *
alea_chances_describe (const AleaChances *chances)
{
  GString *out = g_string_new (NULL);

  /* What could happen with a target that was not told is not impossible. */
  for (guint i = chances->n_outcomes; i > 0; i--)
    if (chances->outcomes[i - 1].chance > 0 || chances->undecided == 0)
      add_chance (out, chances->outcomes[i - 1].label, chances->outcomes[i - 1].chance,
                  chances->n_samples);
  if (chances->n_outcomes > 0 && chances->undecided > 0)
    add_chance (out, _ ("Undecided"), chances->undecided, chances->n_samples);

  for (guint i = 0; i < chances->n_tags; i++)
    if (chances->tags[i].chance > 0)
      add_chance (out, chances->tags[i].label, chances->tags[i].chance, chances->n_samples);
  return g_string_free (out, FALSE);
}

/* NULL if @chance is NaN. */
static char *
format_known (double chance, guint n_samples, gboolean is_fine)
{
  return isnan (chance) ? NULL
                        : (is_fine ? alea_format_chance_finely
                                   : alea_format_chance_roundly) (chance, n_samples);
}

static char *
format_drop (const AleaActionOdds *odds, gboolean is_fine)
{
  return odds->damage ? format_known (odds->drop, odds->damage->n_samples, is_fine) : NULL;
}

#define drop_at(odds, index) (&g_array_index ((odds)->drops, AleaDrop, index))

/* How many of several targets go down, on average. */
static char *
format_mean_drops (const AleaActionOdds *odds)
{
  g_autofree char *number = NULL;
  gboolean is_exact = TRUE;
  double sum = 0;

  for (guint i = 0; i < odds->drops->len; i++)
    {
      sum += drop_at (odds, i)->chance;
      is_exact &= drop_at (odds, i)->n_samples == 0;
    }
  number = alea_format_average (sum);
  return g_strconcat (is_exact ? "" : "≈", number, NULL);
}

/* The first target's chance must not pass for that of others which differ. */
static gboolean
has_one_save (const AleaActionOdds *odds)
{
  for (guint i = 0; odds->drops != NULL && i < odds->drops->len; i++)
    if (!(fabs (drop_at (odds, i)->failed_save - odds->failed_save) < 1e-9))
      return FALSE;
  return TRUE;
}

/* Whether its damage is more than that of one roll as it falls. */
static gboolean
has_total (const AleaActionOdds *odds)
{
  return odds->damage != NULL && (odds->n_rolls > 1 || odds->victim != NULL) &&
         odds->heals == ALEA_HEALS_NOTHING;
}

/* The first check's chance must not pass for that of others which differ. */
static gboolean
has_one_chance (const AleaActionOdds *odds)
{
  return odds->hits == NULL ||
         fabs (alea_odds_get_mean (odds->hits) -
               odds->n_checks * alea_action_odds_get_at_least (odds, ALEA_VERDICT_SUCCESS)) < 1e-9;
}

static void
summarize_checks (const AleaActionOdds *odds, GString *out)
{
  gboolean is_attack = odds->kind == ALEA_KIND_ATTACK;
  g_autofree char *success = format_verdict (odds, ALEA_VERDICT_SUCCESS, FALSE);
  g_autofree char *critical = format_verdict (odds, ALEA_VERDICT_CRITICAL_SUCCESS, FALSE);
  g_autofree char *hits = format_mean (odds->hits);
  g_autofree char *failure = format_known (odds->failed_save, odds->n_save_samples, FALSE);

  if (success != NULL && has_one_chance (odds))
    /* Translators: %s is a chance. This and the next few share one short line under a button. */
    add (out, " · ", g_strdup_printf (is_attack ? _ ("hits %s") : _ ("succeeds %s"), success));
  if (hits != NULL)
    /* Translators: %s is an average, and %u the number of rolls, as in "1.3 of 2 hit". */
    add (out, " · ",
         g_strdup_printf (is_attack ? _ ("%s of %u hit") : _ ("%s of %u succeed"), hits,
                          odds->n_checks));
  else if (critical != NULL && is_attack && isnan (odds->drop))
    /* Translators: %s is the chance of a critical hit. */
    add (out, " · ", g_strdup_printf (_ ("crits %s"), critical));
  if (failure != NULL && odds->verdicts == NULL && has_one_save (odds))
    /* Translators: %s is the chance that a target fails its saving throw. */
    add (out, " · ", g_strdup_printf (_ ("save fails %s"), failure));
}

char *
alea_action_odds_summarize (const AleaActionOdds *odds)
{
  g_autofree char *damage = format_mean (odds->damage ? odds->damage : odds->hit_damage);
  g_autofree char *drop = format_drop (odds, FALSE);
  g_autofree char *all_hit = format_mean (odds->all_hit);
  GString *out = g_string_new (NULL);

  summarize_checks (odds, out);
  if (odds->drops != NULL)
    {
      g_autofree char *mean = format_mean_drops (odds);

      /* Translators: how many targets are left without hit points on average, and of how many. */
      add (out, " · ", g_strdup_printf (_ ("drops %s of %u"), mean, odds->drops->len));
      return g_string_free (out, FALSE);
    }

  if (all_hit != NULL)
    /* Translators: %s is the average damage of several attacks. */
    add (out, " · ", g_strdup_printf (_ ("%s if all hit"), all_hit));
  else if (damage != NULL && has_total (odds) && odds->has_other_targets)
    /* Translators: an average, then the name of a target. */
    add (out, " · ", g_strdup_printf (_ ("%s damage to %s"), damage, odds->victim));
  else if (damage != NULL &&
           ((odds->verdicts == NULL && !has_total (odds)) || odds->heals != ALEA_HEALS_NOTHING))
    add (out, " · ", g_strdup_printf (_ ("mean %s"), damage));
  else if (damage != NULL && odds->damage != NULL)
    /* Translators: %s is the average damage, misses included. */
    add (out, " · ", g_strdup_printf (_ ("%s damage"), damage));
  else if (damage != NULL)
    /* Translators: %s is the average damage of a hit. */
    add (out, " · ", g_strdup_printf (_ ("%s per hit"), damage));
  if (drop != NULL)
    /* Translators: %s is the chance of leaving the target without hit points. */
    add (out, " · ", g_strdup_printf (_ ("drops %s"), drop));
  return g_string_free (out, FALSE);
}

/* More would not be read. */
#define MOST_HIT_LINES 6
#define MOST_DROP_LINES 12

static void
describe_hits (const AleaActionOdds *odds, GString *out)
{
  gboolean is_attack = odds->kind == ALEA_KIND_ATTACK;
  g_autofree char *mean = format_mean (odds->hits);

  add (
      out, "\n",
      g_strdup_printf (is_attack ? _ ("Average hits: %s of %u") : _ ("Average successes: %s of %u"),
                       mean, odds->n_checks));
  for (guint n = 1; n <= (odds->n_checks <= MOST_HIT_LINES ? odds->n_checks : 1); n++)
    {
      g_autofree char *label = g_strdup_printf (
          is_attack
              ? g_dngettext (GETTEXT_PACKAGE, "At least %u hit", "At least %u hits", n)
              : g_dngettext (GETTEXT_PACKAGE, "At least %u success", "At least %u successes", n),
          n);

      add_chance (out, label, alea_odds_get_at_least (odds->hits, n), odds->hits->n_samples);
    }
}

static void
describe_drops (const AleaActionOdds *odds, GString *out)
{
  g_autofree char *mean = format_mean_drops (odds);

  add (out, "\n",
       g_strdup_printf (_ ("Targets dropped on average: %s of %u"), mean, odds->drops->len));
  for (guint i = 0; i < MIN (odds->drops->len, MOST_DROP_LINES); i++)
    {
      const AleaDrop *drop = drop_at (odds, i);
      g_autofree char *chance = alea_format_chance_finely (drop->chance, drop->n_samples);

      add (out, "\n", g_strdup_printf (_ ("Chance to drop %s: %s"), drop->name, chance));
    }
}

static void
describe_plan (const AleaActionOdds *odds, GString *out)
{
  g_autofree char *failure = format_known (odds->failed_save, odds->n_save_samples, TRUE);
  g_autofree char *total = has_total (odds) ? format_mean (odds->damage) : NULL;
  g_autofree char *drop = format_drop (odds, TRUE);

  if (odds->hits != NULL)
    describe_hits (odds, out);
  if (failure != NULL)
    add (out, "\n",
         g_strdup_printf (_ ("Chance that %s fails the save: %s"), odds->victim, failure));
  if (total != NULL && odds->victim != NULL)
    add (out, "\n", g_strdup_printf (_ ("Expected damage to %s: %s"), odds->victim, total));
  else if (total != NULL)
    add (out, "\n",
         g_strdup_printf (_ ("Expected damage of all %u rolls: %s"), odds->n_rolls, total));
  if (odds->drops != NULL)
    describe_drops (odds, out);
  else if (drop != NULL)
    add (out, "\n", g_strdup_printf (_ ("Chance to drop %s: %s"), odds->victim, drop));
}

char *
alea_action_odds_describe (const AleaActionOdds *odds)
{
  gboolean is_attack = odds->kind == ALEA_KIND_ATTACK;
  g_autofree char *success = format_verdict (odds, ALEA_VERDICT_SUCCESS, TRUE);
  g_autofree char *critical = format_verdict (odds, ALEA_VERDICT_CRITICAL_SUCCESS, TRUE);
  g_autofree char *hit = format_mean (odds->hit_damage);
  g_autofree char *critical_hit = format_mean (odds->critical_damage);
  g_autofree char *damage = odds->verdicts && odds->n_rolls <= 1 && odds->victim == NULL
                                ? format_mean (odds->damage)
                                : NULL;
  GString *out = g_string_new (NULL);

  if (odds->has_own_dice)
    add (out, "", alea_chances_describe (&odds->chances));
  if (success != NULL && !odds->has_own_dice && has_one_chance (odds))
    add (out, "\n",
         g_strdup_printf (is_attack ? _ ("Chance to hit: %s") : _ ("Chance to succeed: %s"),
                          success));
  if (critical != NULL && !odds->has_own_dice)
    add (out, "\n",
         g_strdup_printf (is_attack ? _ ("Chance of a critical hit: %s")
                                    : _ ("Chance of a critical success: %s"),
                          critical));
  if (hit != NULL)
    add (out, "\n",
         g_strdup_printf (
             odds->verdicts ? _ ("Average damage of a hit: %s") : _ ("Average total: %s"), hit));
  if (critical_hit != NULL)
    add (out, "\n", g_strdup_printf (_ ("Average damage of a critical hit: %s"), critical_hit));
  if (damage != NULL)
    add (out, "\n", g_strdup_printf (_ ("Expected damage, counting misses: %s"), damage));
  describe_plan (odds, out);
  if (is_attack && odds->check != NULL && success == NULL && isnan (odds->target))
    add (out, "\n", g_strdup (_ ("Set a target to see the chance to hit")));
  if (odds->verdicts != NULL && !alea_odds_is_exact (odds->verdicts) && (success || critical))
    add (out, "\n", alea_odds_describe_caveats (odds->verdicts));
  return g_string_free (out, FALSE);
}
