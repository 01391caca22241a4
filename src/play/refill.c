#include "play/refill.h"

#include <math.h>

#include "play/taken.h"
#include "play/use.h"

#define SWAP(type, one, other)                                                                     \
  G_STMT_START                                                                                     \
  {                                                                                                \
    type held = (one);                                                                             \
    (one) = (other);                                                                               \
    (other) = held;                                                                                \
  }                                                                                                \
  G_STMT_END

/* Each part of damage has its own tape, so @parts must stand as in @like; new ones come last. */
static void
align_damage (GPtrArray *parts, const GPtrArray *like)
{
  for (guint place = 0; place < like->len; place++)
    for (guint i = place; i < parts->len; i++)
      if (g_strcmp0 (((const AleaStepDamage *)parts->pdata[i])->source,
                     ((const AleaStepDamage *)like->pdata[place])->source) == 0)
        {
          g_ptr_array_insert (parts, (int)place, g_ptr_array_steal_index (parts, i));
          break;
        }
}

/* With the choices of @step, and the toggle named @more unless that is NULL. */
static AleaStep *
fill_in_like (const AleaStep *step, const AleaSheet *sheet, AleaScope *scope,
              const AleaAction *action, const GPtrArray *within, const char *more)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) toggles = NULL;
  g_auto (AleaUse) use = { 0 };
  AleaChoices choices = step->choices;
  AleaStep *filled;

  if (choices.toggles != NULL)
    g_strv_builder_addv (builder, (const char **)choices.toggles);
  if (more != NULL)
    g_strv_builder_add (builder, more);
  choices.toggles = toggles = g_strv_builder_end (builder);
  choices.advantage = step->chosen_advantage;

  filled = alea_use_init (&use, sheet, scope, action, within, &choices, NULL)
               ? alea_step_new_for_use (&use, &choices, NULL)
               : NULL;
  if (filled != NULL)
    align_damage (filled->damage, step->damage);
  return filled;
}

static gboolean
have_same_dice (const AleaStep *one, const AleaStep *other)
{
  g_autofree char *roll = alea_step_describe_roll (one);
  g_autofree char *other_roll = alea_step_describe_roll (other);

  for (guint i = 0; alea_step_throws_own_dice (one) && i < one->game_check->inputs->len; i++)
    if (islessgreater (one->inputs.of[i], other->inputs.of[i]))
      return FALSE;
  return g_strcmp0 (roll, other_roll) == 0;
}

static gboolean
are_alike (const AleaStep *one, const AleaStep *other)
{
  g_autofree char *damage = alea_step_describe_damage (one);
  g_autofree char *other_damage = alea_step_describe_damage (other);

  return have_same_dice (one, other) && g_strcmp0 (damage, other_damage) == 0 &&
         one->damage->len == other->damage->len && one->dc == other->dc &&
         one->slot == other->slot && one->crit_range == other->crit_range &&
         one->crit_multiplier == other->crit_multiplier &&
         !islessgreater (one->choices.target, other->choices.target);
}

gboolean
alea_step_refill (AleaStep *step, const AleaSheet *sheet, AleaScope *scope,
                  const AleaAction *action, const GPtrArray *within, const AleaOption *toggle)
{
  g_autoptr (AleaStep) with = fill_in_like (step, sheet, scope, action, within, toggle->name);
  g_autoptr (AleaStep) without = NULL;

  /* A game's own dice have fallen, and so have the saves against the DC. */
  if (with == NULL || !alea_step_has_toggle (with, toggle->name) || are_alike (step, with) ||
      alea_step_keeps_earlier_total (step) || with->damage->len < step->damage->len ||
      (alea_step_throws_own_dice (step) && !have_same_dice (step, with)) ||
      (step->aims != NULL && with->dc != step->dc))
    return FALSE;

  without = fill_in_like (step, sheet, scope, action, within, NULL);
  if (without == NULL || !are_alike (step, without))
    return FALSE;

  SWAP (AleaChoices, step->choices, with->choices);
  SWAP (AleaFormula *, step->check, with->check);
  SWAP (GPtrArray *, step->damage, with->damage);
  SWAP (char *, step->note, with->note);
  step->crit_range = with->crit_range;
  step->crit_multiplier = with->crit_multiplier;
  step->advantage_dice = with->advantage_dice;
  step->dc = with->dc;
  return TRUE;
}
