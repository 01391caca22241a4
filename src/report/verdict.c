#include "report/verdict.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"

#define LOWEST_TARGET 1

static const AleaTone tones[] = {
  [ALEA_VERDICT_CRITICAL_FAILURE] = ALEA_TONE_AWFUL,
  [ALEA_VERDICT_FAILURE] = ALEA_TONE_BAD,
  [ALEA_VERDICT_SUCCESS] = ALEA_TONE_GOOD,
  [ALEA_VERDICT_CRITICAL_SUCCESS] = ALEA_TONE_GREAT,
};

const char *
alea_tone_get_sign (AleaTone tone)
{
  static const char *const signs[] = {
    [ALEA_TONE_PLAIN] = "",  [ALEA_TONE_GOOD] = "✓",  [ALEA_TONE_BAD] = "✗",
    [ALEA_TONE_GREAT] = "▲", [ALEA_TONE_AWFUL] = "▼", [ALEA_TONE_MIXED] = "±",
  };

  return signs[tone];
}

static gboolean
is_threat (const AleaJudgement *judgement)
{
  return judgement->critical_up_to == judgement->succeeds_up_to;
}

char *
alea_outcome_describe_verdict (const AleaOutcome *outcome, AleaTone *tone)
{
  const AleaJudgement *judgement = &outcome->judgement;
  gboolean is_attack =
      outcome->step->kind == ALEA_KIND_ATTACK || outcome->step->ruling != ALEA_RULING_NONE;
  char *words = NULL;

  *tone = is_threat (judgement) ? ALEA_TONE_GOOD : tones[judgement->verdict];
  if (is_threat (judgement))
    return g_strdup (_ ("Critical if it hits"));

  if (outcome->wording != NULL)
    {
      if (outcome->step->ruling == ALEA_RULING_NONE)
        {
          *tone = outcome->wording->tone;
          words = g_strdup (outcome->wording->words);
        }
    }
  else if (outcome->check != NULL && outcome->check->rows->len == 1 && outcome->text == NULL)
    words = alea_game_describe (outcome->step->game, judgement, outcome->step->kind,
                                alea_result_get_total (outcome->check, 0));
  return words ? words : g_strdup (alea_verdict_get_words (judgement->verdict, is_attack));
}

gboolean
alea_outcome_may_be_critical (const AleaOutcome *outcome)
{
  return outcome->judgement.critical_up_to >= LOWEST_TARGET || is_threat (&outcome->judgement);
}

char *
alea_outcome_describe_reach (const AleaOutcome *outcome)
{
  const AleaJudgement *judgement = &outcome->judgement;
  gboolean is_attack = outcome->step->kind == ALEA_KIND_ATTACK;
  g_autofree char *success = NULL;
  g_autofree char *critical = NULL;

  if (isnan (judgement->succeeds_up_to) || is_threat (judgement))
    return NULL;
  if (judgement->succeeds_up_to < LOWEST_TARGET)
    return g_strdup (is_attack ? _ ("Misses any target") : _ ("Fails against any target"));

  success = alea_format_total (judgement->succeeds_up_to);
  if (!alea_outcome_may_be_critical (outcome))
    return g_strdup_printf (is_attack ? _ ("Hits %s or less") : _ ("Succeeds against %s or less"),
                            success);

  critical = alea_format_total (judgement->critical_up_to);
  return g_strdup_printf (is_attack ? _ ("Hits %s or less, critical %s or less")
                                    : _ ("Succeeds against %s or less, critical %s or less"),
                          success, critical);
}

const char *
alea_healing_get_noun (AleaHealing heals)
{
  return heals == ALEA_HEALS_NOTHING      ? _ ("damage")
         : heals == ALEA_HEALS_HIT_POINTS ? _ ("healing")
                                          : _ ("temporary hit points");
}

char *
alea_describe_damage_effect (AleaDamageEffect effect, const char *type)
{
  /* Translators: %s is a type of damage. */
  return g_strdup_printf (effect == ALEA_DAMAGE_RESISTANT    ? _ ("resists %s")
                          : effect == ALEA_DAMAGE_VULNERABLE ? _ ("vulnerable to %s")
                                                             : _ ("immune to %s"),
                          type);
}

static void
count_label (AleaTally *tally, const char *label)
{
  const char *interned = g_intern_string (label);

  for (guint i = 0; i < G_N_ELEMENTS (tally->labels); i++)
    if (tally->labels[i] == interned || tally->labels[i] == NULL)
      {
        tally->labels[i] = interned;
        tally->n_labelled[i]++;
        return;
      }
}

void
alea_tally_add (AleaTally *tally, const AleaOutcome *outcome)
{
  if (alea_outcome_has_own_dice (outcome) && outcome->wording->label != NULL)
    count_label (tally, outcome->wording->label);
  tally->is_attack |= outcome->step->kind == ALEA_KIND_ATTACK;
  /* Damage that waits for the table's verdict is not dealt yet. */
  tally->n_undecided += outcome->check != NULL && outcome->judgement.verdict == ALEA_VERDICT_NONE;
  tally->has_damage |= outcome->damage->len > 0 && outcome->step->heals == ALEA_HEALS_NOTHING;
  tally->n_rolls++;
  tally->n_successes += alea_verdict_is_success (outcome->judgement.verdict) ? 1 : 0;
  tally->n_critical_successes += outcome->judgement.verdict == ALEA_VERDICT_CRITICAL_SUCCESS;
  tally->n_critical_failures += outcome->judgement.verdict == ALEA_VERDICT_CRITICAL_FAILURE;
  tally->n_checks += outcome->check != NULL;
  *(outcome->step->heals == ALEA_HEALS_NOTHING ? &tally->damage : &tally->healing) +=
      alea_outcome_total_damage (outcome, outcome->damage);
}

static gboolean
is_all_judged (const AleaTally *tally)
{
  return tally->n_checks > 0 && tally->n_undecided == 0;
}

AleaTone
alea_tally_get_tone (const AleaTally *tally)
{
  if (!is_all_judged (tally))
    return ALEA_TONE_PLAIN;
  return tally->n_successes > 0 ? ALEA_TONE_GOOD : ALEA_TONE_BAD;
}

static char *
describe_labels (const AleaTally *tally)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (tally->labels) && tally->labels[i] != NULL; i++)
    g_string_append_printf (text, "%s%" G_GUINT64_FORMAT " × %s", i > 0 ? ", " : "",
                            tally->n_labelled[i], tally->labels[i]);
  return g_string_free (text, FALSE);
}

static char *
describe_sum (const AleaTally *tally)
{
  gboolean is_decided = is_all_judged (tally);
  gulong count = (gulong)(is_decided ? tally->n_successes : tally->n_rolls);
  g_autofree char *damage = alea_format_total (alea_round_total (tally->damage));
  g_autofree char *counted =
      is_decided && tally->labels[0]
          ? describe_labels (tally)
          : g_strdup_printf (
                !is_decided ? g_dngettext (GETTEXT_PACKAGE, "%lu roll", "%lu rolls", count)
                : tally->is_attack
                    ? g_dngettext (GETTEXT_PACKAGE, "%lu hit", "%lu hits", count)
                    : g_dngettext (GETTEXT_PACKAGE, "%lu success", "%lu successes", count),
                count);

  if (!tally->has_damage && tally->healing > 0)
    {
      g_autofree char *healing = alea_format_total (alea_round_total (tally->healing));

      /* Translators: such as "3 rolls, 17 healing". */
      return g_strdup_printf (_ ("%s, %s healing"), counted, healing);
    }
  if (!tally->has_damage || tally->n_undecided > 0)
    return g_steal_pointer (&counted);
  /* Translators: such as "3 hits, 17 damage". */
  return g_strdup_printf (_ ("%s, %s damage"), counted, damage);
}

char *
alea_tally_describe (const AleaTally *tally)
{
  g_autofree char *sum = describe_sum (tally);
  GString *text = g_string_new (sum);
  gulong n_best = (gulong)tally->n_critical_successes;
  gulong n_worst = (gulong)tally->n_critical_failures;

  if (tally->labels[0] != NULL)
    {
      g_autofree char *labels = is_all_judged (tally) ? NULL : describe_labels (tally);

      if (labels != NULL)
        g_string_append_printf (text, " (%s)", labels);
      return g_string_free (text, FALSE);
    }

  if (n_best > 0)
    g_string_append_printf (g_string_append (text, " ("),
                            tally->is_attack ? g_dngettext (GETTEXT_PACKAGE, "%lu critical hit",
                                                            "%lu critical hits", n_best)
                                             : g_dngettext (GETTEXT_PACKAGE, "%lu critical success",
                                                            "%lu critical successes", n_best),
                            n_best);
  if (n_worst > 0)
    g_string_append_printf (g_string_append (text, n_best > 0 ? ", " : " ("),
                            tally->is_attack ? g_dngettext (GETTEXT_PACKAGE, "%lu critical miss",
                                                            "%lu critical misses", n_worst)
                                             : g_dngettext (GETTEXT_PACKAGE, "%lu critical failure",
                                                            "%lu critical failures", n_worst),
                            n_worst);
  return g_string_free (g_string_append (text, n_best + n_worst > 0 ? ")" : ""), FALSE);
}
