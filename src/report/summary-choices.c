/* What was chosen for a roll, in words. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"
#include "report/summary-parts.h"

static const char *
describe_advantage (const AleaStep *step)
{
  gboolean is_good = step->choices.advantage > 0;

  if (step->choices.advantage == 0)
    return NULL;
  if (!alea_step_shares_units (step))
    return is_good ? _ ("advantage") : _ ("disadvantage");
  if (ABS (step->choices.advantage) > 1)
    return is_good ? _ ("two bonus dice") : _ ("two penalty dice");
  return is_good ? _ ("bonus die") : _ ("penalty die");
}

/* Takes @text, which may be NULL. */
static void
add (GPtrArray *texts, char *text)
{
  if (text != NULL && text[0] != '\0')
    g_ptr_array_add (texts, text);
  else
    g_free (text);
}

char *
alea_step_describe_save (const AleaStep *step)
{
  if (step->save == NULL || step->dc == 0)
    return g_strdup (step->save);
  /* Translators: a difficulty, then the name of a saving throw. */
  return g_strdup_printf (_ ("DC %d %s"), step->dc, step->save);
}

char *
alea_step_describe_slot (const AleaStep *step)
{
  /* Translators: the level at which a spell is cast. */
  return step->slot > 0 ? g_strdup_printf (_ ("level %d"), step->slot) : NULL;
}

char *
alea_outcome_describe_target (const AleaOutcome *outcome)
{
  const char *name = alea_outcome_count_blows (outcome) == 1
                         ? alea_outcome_get_blow (outcome, 0)->target->name
                         : NULL;
  g_autofree char *number = NULL;

  if (name == NULL || isnan (outcome->step->choices.target) || alea_outcome_has_own_dice (outcome))
    return g_strdup (name);
  number = alea_format_total (outcome->step->choices.target);
  return g_strdup_printf ("%s (%s)", name, number);
}

static char *
describe_against (const AleaOutcome *outcome)
{
  const AleaStep *step = outcome->step;
  g_autofree char *target = outcome->check ? alea_outcome_describe_target (outcome) : NULL;

  if (target != NULL)
    return g_strdup_printf (_ ("against %s"), target);
  if (isnan (step->choices.target) || alea_outcome_has_own_dice (outcome))
    return NULL;
  target = alea_format_total (step->choices.target);
  return g_strdup_printf (step->game->target_is_per_die ? _ ("difficulty %s") : _ ("against %s"),
                          target);
}

static gboolean
heads_a_line (const AleaOutcome *outcome, const char *toggle)
{
  for (guint i = 0; i < outcome->damage->len; i++)
    {
      const AleaDamageRoll *part = outcome->damage->pdata[i];

      if (g_strcmp0 (part->source, toggle) == 0 && part->roll->dice->len > 0)
        return TRUE;
    }
  return FALSE;
}

static void
add_toggles (GPtrArray *texts, const AleaOutcome *outcome, gboolean is_one_of_several)
{
  const AleaChoices *choices = &outcome->step->choices;
  gpointer amount;

  for (GStrv toggle = choices->toggles; toggle != NULL && *toggle != NULL; toggle++)
    if (choices->amounts != NULL &&
        g_hash_table_lookup_extended (choices->amounts, *toggle, NULL, &amount))
      add (texts, g_strdup_printf ("%s %d", *toggle, GPOINTER_TO_INT (amount)));
    else if (!is_one_of_several || !heads_a_line (outcome, *toggle))
      add (texts, g_strdup (*toggle));
}

GPtrArray *
alea_outcome_list_choices (const AleaOutcome *outcome, gboolean is_one_of_several)
{
  const AleaStep *step = outcome->step;
  const AleaWording *wording = outcome->wording;
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  add (texts, g_strdup (step->choices.variant));
  add (texts, alea_step_describe_slot (step));
  add (texts, alea_outcome_has_own_dice (outcome) ? alea_figures_describe (wording->inputs, 0)
                                                  : g_strdup (describe_advantage (step)));
  add_toggles (texts, outcome, is_one_of_several);
  add (texts, g_strdup (step->choices.bonus));
  if (!is_one_of_several || alea_outcome_count_blows (outcome) == 0)
    add (texts, describe_against (outcome));
  add (texts, alea_step_describe_save (step));

  for (guint i = 0; wording != NULL && i < wording->sequels->len; i++)
    add (texts, g_strdup (((const AleaSequel *)wording->sequels->pdata[i])->label));
  if (step->ruling != ALEA_RULING_NONE)
    add (texts, g_strdup (step->ruling == ALEA_RULING_CRITICAL ? _ ("ruled critical")
                                                               : _ ("ruled not critical")));
  return texts;
}

char *
alea_outcome_describe_choices (const AleaOutcome *outcome)
{
  g_autoptr (GPtrArray) texts = alea_outcome_list_choices (outcome, FALSE);

  g_ptr_array_add (texts, NULL);
  return g_strjoinv (ALEA_SEPARATOR, (GStrv)texts->pdata);
}
