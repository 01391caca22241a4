#include "engine/odds/die.h"

#include <math.h>
#include <string.h>

#include "engine/roll/check.h"

/* Of the faces that keep a chain going, how many at each end are tried for its range. */
#define END_FACES 8
/* Every notation lets a die be rerolled this often. */
#define MOST_REROLLS 1000

typedef struct
{
  double at[ALEA_DIE_PROBES + ALEA_MAX_PROBES];
} State;

void
alea_die_states_clear (AleaDieStates *die)
{
  alea_table_clear (&die->states);
}

void
alea_die_states_init (AleaDieStates *die, const AleaShape *shape, const AleaProbes *probes)
{
  *die = (AleaDieStates){ .shape = *shape,
                          .probes = probes,
                          .states = ALEA_TABLE (ALEA_DIE_PROBES + probes->n_tests),
                          .n_draws = 1 };
}

static gboolean
is_rerolled (const AleaDieStates *die, const AleaTest *test, gint64 face)
{
  return test->n_clauses > 0 && alea_test_holds (test, &die->shape, (double)face, (double)face);
}

static void
weigh_rerolls (AleaDieStates *die)
{
  die->stands = die->goes_once = 0;
  for (gint64 face = die->shape.min; face <= die->shape.max; face++)
    if (!is_rerolled (die, &die->probes->rerolled, face))
      {
        die->stands += alea_face_chance (&die->shape, face);
        if (is_rerolled (die, &die->probes->rerolled_once, face))
          die->goes_once += alea_face_chance (&die->shape, face);
      }
}

/* The chance that a throw ends on @face. */
static double
get_throw_chance (const AleaDieStates *die, gint64 face)
{
  double chance = alea_face_chance (&die->shape, face);

  if (die->stands == 0)
    return chance;
  if (is_rerolled (die, &die->probes->rerolled, face))
    return 0;
  return chance / die->stands *
         (die->goes_once / die->stands + !is_rerolled (die, &die->probes->rerolled_once, face));
}

static State
get_state (const AleaTable *table, guint index)
{
  State state = { { 0 } };

  memcpy (state.at, alea_table_key (table, index), table->width * sizeof (double));
  return state;
}

/* Gives @state a sub-roll so many times, which may be -1 to take it back. */
static State
add_roll (const AleaDieStates *die, State state, double roll, double times)
{
  state.at[ALEA_DIE_TOTAL] += roll * times;
  state.at[ALEA_DIE_LATEST] = times > 0 ? roll : 0;
  for (guint i = 0; i < die->probes->n_tests; i++)
    if (alea_test_holds (die->probes->tests[i], &die->shape, roll, roll))
      state.at[ALEA_DIE_PROBES + i] += times;
  return state;
}

static State
without_latest (const AleaDieStates *die, State state)
{
  return add_roll (die, state, state.at[ALEA_DIE_LATEST], -1);
}

void
alea_die_states_add (AleaDieStates *die, double value, gboolean is_rolled, double chance)
{
  State state = { { value } };

  if (is_rolled)
    state = add_roll (die, (State){ { 0 } }, value, 1);
  alea_table_add (&die->states, state.at, chance);
}

static gboolean
afford_faces (const AleaDieStates *die, const AleaTable *table, AleaBudget *budget,
              const AleaTest *test)
{
  double n_faces = (double)alea_shape_count_values (&die->shape);
  double n_clauses = (test ? test->n_clauses : 0) + die->probes->rerolled.n_clauses +
                     die->probes->rerolled_once.n_clauses;

  for (guint i = 0; i < die->probes->n_tests; i++)
    n_clauses += die->probes->tests[i]->n_clauses;
  return n_faces * table->width <= ALEA_MAX_OUTCOMES &&
         alea_table_afford (table, budget, n_faces * (2 + n_clauses / 2));
}

gboolean
alea_die_states_throw (AleaDieStates *die, AleaBudget *budget, double penalty)
{
  if ((double)MAX (ABS (die->shape.min), ABS (die->shape.max)) > sqrt (ALEA_ENDLESS) * 64 ||
      !afford_faces (die, &die->states, budget, NULL))
    return FALSE;

  if (die->probes->rerolled.n_clauses + die->probes->rerolled_once.n_clauses > 0)
    {
      weigh_rerolls (die);
      if (pow (1 - die->stands, MOST_REROLLS) > ALEA_NEGLIGIBLE)
        return FALSE;
      die->n_draws = (1 + die->goes_once / die->stands) / die->stands;
    }
  for (gint64 face = die->shape.min; face <= die->shape.max; face++)
    if (get_throw_chance (die, face) > 0)
      alea_die_states_add (die, (double)face - penalty, TRUE, get_throw_chance (die, face));
  return TRUE;
}

static double
sum_chances (const AleaTable *table)
{
  double sum = 0;

  for (guint i = 0; i < table->length; i++)
    sum += alea_table_chance (table, i);
  return sum;
}

static double
scale_to_whole (AleaTable *table)
{
  double sum = sum_chances (table);

  for (guint i = 0; sum > 0 && i < table->length; i++)
    table->rows[(gsize)i * (table->width + 1) + table->width] /= sum;
  return sum;
}

double
alea_die_states_split (AleaDieStates *die, const AleaTest *test, double penalty,
                       AleaDieStates *passing)
{
  g_auto (AleaTable) failing = ALEA_TABLE (die->states.width);
  double chance;

  alea_die_states_init (passing, &die->shape, die->probes);
  for (guint i = 0; i < die->states.length; i++)
    {
      const double *state = alea_table_key (&die->states, i);
      double face = state[ALEA_DIE_TOTAL] + penalty;

      alea_table_add (alea_test_holds (test, &die->shape, face, face) ? &passing->states : &failing,
                      state, alea_table_chance (&die->states, i));
    }

  alea_table_take (&die->states, &failing);
  chance = scale_to_whole (&passing->states);
  return scale_to_whole (&die->states) > 0 ? chance : 1;
}

static void
clamp (AleaDieStates *die, const AleaNode *step)
{
  g_auto (AleaTable) before = ALEA_TABLE (die->states.width);
  double bound = step->as.clamp.bound;

  alea_table_take (&before, &die->states);
  for (guint i = 0; i < before.length; i++)
    {
      double total = alea_table_key (&before, i)[ALEA_DIE_TOTAL];

      if (step->as.clamp.is_ceiling ? total > bound : total < bound)
        alea_die_states_add (die, bound, TRUE, alea_table_chance (&before, i));
      else
        alea_table_add (&die->states, alea_table_key (&before, i), alea_table_chance (&before, i));
    }
}

/* A REROLL, a REPLACE or an EXPLODE at work on the states that set it off. */
typedef struct
{
  AleaDieStates *die;
  AleaBudget *budget;
  const AleaNode *step;
  AleaTest test;
  guint most_draws;
  gboolean is_last;
  AleaTable rolling;
} Redraw;

static void
redraw_clear (Redraw *redraw)
{
  alea_test_clear (&redraw->test);
  alea_table_clear (&redraw->rolling);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Redraw, redraw_clear)

static gboolean
triggers (const Redraw *redraw, double face, State state)
{
  return alea_test_holds (&redraw->test, &redraw->die->shape, face, state.at[ALEA_DIE_TOTAL]);
}

/* States merge once what nothing will read again is forgotten. */
static void
put (Redraw *redraw, AleaTable *table, State state, double chance)
{
  if (redraw->is_last || table != &redraw->die->states)
    state.at[ALEA_DIE_LATEST] = 0;
  if (redraw->is_last && !redraw->die->probes->needs_total && !redraw->test.reads_totals)
    state.at[ALEA_DIE_TOTAL] = 0;
  alea_table_add (table, state.at, chance);
}

static void
find_triggered (Redraw *redraw)
{
  AleaDieStates *die = redraw->die;
  g_auto (AleaTable) before = ALEA_TABLE (die->states.width);
  AleaNodeKind kind = redraw->step->kind;
  gboolean is_whole = kind == ALEA_STEP_REROLL && !redraw->step->as.redraw.latest_roll_only;

  alea_table_take (&before, &die->states);
  for (guint i = 0; i < before.length; i++)
    {
      State state = get_state (&before, i);
      gboolean matches =
          triggers (redraw, state.at[is_whole ? ALEA_DIE_TOTAL : ALEA_DIE_LATEST], state);

      if (matches && kind != ALEA_STEP_EXPLODE)
        state =
            is_whole || kind == ALEA_STEP_REPLACE ? (State){ { 0 } } : without_latest (die, state);
      put (redraw, matches ? &redraw->rolling : &die->states, state,
           alea_table_chance (&before, i));
    }
}

static gboolean
reroll (Redraw *redraw, State rest, double chance)
{
  AleaDieStates *die = redraw->die;
  gboolean once = redraw->step->as.redraw.once;
  double again = 0;
  double stop = 0;
  double endless;

  if (!afford_faces (die, &die->states, redraw->budget, &redraw->test))
    return FALSE;

  for (gint64 face = die->shape.min; face <= die->shape.max; face++)
    *(!once && triggers (redraw, (double)face, add_roll (die, rest, (double)face, 1)) ? &again
                                                                                      : &stop) +=
        alea_face_chance (&die->shape, face);
  if (stop == 0)
    return FALSE;

  endless = pow (again, redraw->most_draws);
  *(endless > ALEA_NEGLIGIBLE ? &die->undefined : &die->leftover) += chance * endless;
  die->n_draws += chance / stop;

  for (gint64 face = die->shape.min; face <= die->shape.max; face++)
    {
      State next = add_roll (die, rest, (double)face, 1);

      if (once || !triggers (redraw, (double)face, next))
        put (redraw, &die->states, next,
             chance * (1 - endless) * alea_face_chance (&die->shape, face) / stop);
    }
  return TRUE;
}

static double
get_roll (const Redraw *redraw, gint64 face)
{
  return (double)face - (redraw->step->as.explode.penetrates ? 1 : 0);
}

/* Draws once more for @state; into the die's own states whatever the face, if @rolling is NULL. */
static gboolean
extend (Redraw *redraw, State state, double chance, AleaTable *rolling)
{
  AleaDieStates *die = redraw->die;

  if (!afford_faces (die, &die->states, redraw->budget, &redraw->test) ||
      (rolling != NULL && !alea_table_afford (rolling, redraw->budget, 0)))
    return FALSE;

  for (gint64 face = die->shape.min; face <= die->shape.max; face++)
    {
      State next = add_roll (die, state, get_roll (redraw, face), 1);

      if (get_throw_chance (die, face) > 0)
        put (redraw, rolling && triggers (redraw, (double)face, next) ? rolling : &die->states,
             next, chance * get_throw_chance (die, face));
    }
  return TRUE;
}

/* Adds the states that @state reaches by showing one face until @n_left draws are used up. */
static gboolean
add_longest_chains (Redraw *redraw, State state, double n_left)
{
  const AleaShape *shape = &redraw->die->shape;
  g_auto (AleaTable) unfinished = ALEA_TABLE (redraw->rolling.width);

  for (int direction = -1; direction <= 1; direction += 2)
    for (gint64 face = direction > 0 ? shape->min : shape->max, n_tried = 0;
         face >= shape->min && face <= shape->max && n_tried < END_FACES; face += direction)
      {
        State far =
            add_roll (redraw->die, state, get_roll (redraw, face), MIN (n_left - 1, ALEA_ENDLESS));

        if (!triggers (redraw, (double)face, far) || get_throw_chance (redraw->die, face) == 0)
          continue;
        n_tried++;
        if (!extend (redraw, far, 0, isinf (n_left) ? &unfinished : NULL))
          return FALSE;
      }
  return TRUE;
}

static gboolean
cut_chains_short (Redraw *redraw, double n_left)
{
  const AleaTable *rolling = &redraw->rolling;
  guint lowest = 0;
  guint highest = 0;

  for (guint i = 1; i < rolling->length; i++)
    {
      double total = alea_table_key (rolling, i)[ALEA_DIE_TOTAL];

      lowest = total < alea_table_key (rolling, lowest)[ALEA_DIE_TOTAL] ? i : lowest;
      highest = total >= alea_table_key (rolling, highest)[ALEA_DIE_TOTAL] ? i : highest;
    }
  return add_longest_chains (redraw, get_state (rolling, lowest), n_left) &&
         add_longest_chains (redraw, get_state (rolling, highest), n_left);
}

static gboolean
explode (Redraw *redraw, double cap)
{
  for (guint n = 0; redraw->rolling.length > 0; n++)
    {
      g_auto (AleaTable) next = ALEA_TABLE (redraw->rolling.width);
      double chance = sum_chances (&redraw->rolling);

      if (n == redraw->most_draws || (chance < ALEA_NEGLIGIBLE && n + 1 < cap && n > 0))
        {
          *(n == redraw->most_draws ? &redraw->die->undefined : &redraw->die->leftover) += chance;
          return cut_chains_short (redraw, cap - n);
        }

      redraw->die->n_draws += chance;
      for (guint i = 0; i < redraw->rolling.length; i++)
        if (!extend (redraw, get_state (&redraw->rolling, i),
                     alea_table_chance (&redraw->rolling, i), n + 1 < cap ? &next : NULL))
          return FALSE;
      alea_table_take (&redraw->rolling, &next);
    }
  return TRUE;
}

static gboolean
redraw_states (AleaDieStates *die, AleaDeriver *deriver, const AleaNode *step, gboolean is_last)
{
  g_auto (Redraw) redraw = { .die = die,
                             .budget = deriver->budget,
                             .step = step,
                             .most_draws = deriver->formula->conventions->max_draws_per_die,
                             .is_last = is_last,
                             .rolling = ALEA_TABLE (die->states.width) };
  double cap = HUGE_VAL;

  if (!alea_test_init (&redraw.test, step->children[0], alea_derive_argument, deriver) ||
      redraw.test.reads_list ||
      (alea_step_must_end (step) && alea_test_holds_for_every_face (&redraw.test, &die->shape)))
    return FALSE;
  if (step->kind == ALEA_STEP_EXPLODE && step->children[1] != NULL &&
      !alea_derive_certain (deriver, step->children[1], &cap))
    return FALSE;
  if (cap < 1)
    return TRUE;

  find_triggered (&redraw);
  if (step->kind == ALEA_STEP_EXPLODE)
    return explode (&redraw, trunc (cap));
  if (step->kind == ALEA_STEP_REPLACE)
    die->shape = step->children[1]->as.dice.shape;

  for (guint i = 0; i < redraw.rolling.length; i++)
    if (!reroll (&redraw, get_state (&redraw.rolling, i), alea_table_chance (&redraw.rolling, i)))
      return FALSE;
  return TRUE;
}

/* Moves the states in @unmatched that a CASE takes to the die, with their latest roll replaced. */
static gboolean
transform_case (AleaDieStates *die, AleaDeriver *deriver, const AleaNode *node,
                AleaTable *unmatched)
{
  g_auto (AleaTable) before = ALEA_TABLE (unmatched->width);
  g_autoptr (AleaOdds) block = alea_derive_number (deriver, node->children[1]);
  g_auto (AleaTest) test = { 0 };

  if (block == NULL || block->undefined + block->leftover > 0 ||
      (node->children[0] &&
       !alea_test_init (&test, node->children[0], alea_derive_argument, deriver)) ||
      test.reads_list)
    return FALSE;

  alea_table_take (&before, unmatched);
  for (guint i = 0; i < before.length; i++)
    {
      State state = get_state (&before, i);
      double chance = alea_table_chance (&before, i);

      if (!alea_table_afford (&die->states, deriver->budget, block->n_values + test.n_clauses))
        return FALSE;
      if (node->children[0] != NULL &&
          !alea_test_holds (&test, &die->shape, state.at[ALEA_DIE_LATEST],
                            state.at[ALEA_DIE_TOTAL]))
        {
          alea_table_add (unmatched, state.at, chance);
          continue;
        }
      for (guint v = 0; v < block->n_values; v++)
        {
          State next = add_roll (die, without_latest (die, state), trunc (block->values[v]), 1);

          alea_table_add (&die->states, next.at, chance * block->chances[v]);
        }
    }
  return TRUE;
}

static gboolean
transform (AleaDieStates *die, AleaDeriver *deriver, const AleaNode *step)
{
  g_auto (AleaTable) unmatched = ALEA_TABLE (die->states.width);

  alea_table_take (&unmatched, &die->states);
  for (guint c = 0; c < step->n_children; c++)
    if (!transform_case (die, deriver, step->children[c], &unmatched))
      return FALSE;
  for (guint i = 0; i < unmatched.length; i++)
    alea_table_add (&die->states, alea_table_key (&unmatched, i),
                    alea_table_chance (&unmatched, i));
  return TRUE;
}

gboolean
alea_die_states_apply (AleaDieStates *die, AleaDeriver *deriver, const AleaNode *step,
                       gboolean is_last)
{
  if (die->shape.kind == ALEA_DIE_LIST ||
      !alea_table_afford (&die->states, deriver->budget, (double)die->states.length * step->weight))
    return FALSE;

  switch (step->kind)
    {
    case ALEA_STEP_CLAMP:
      clamp (die, step);
      return TRUE;
    case ALEA_STEP_EXPLODE:
    case ALEA_STEP_REROLL:
      return redraw_states (die, deriver, step, is_last);
    case ALEA_STEP_REPLACE:
      /* A later step would have to tell the two shapes apart. */
      return is_last && alea_node_is_plain_dice (step->children[1]) &&
             step->children[1]->as.dice.count == 1 && redraw_states (die, deriver, step, is_last);
    case ALEA_STEP_TRANSFORM:
      return transform (die, deriver, step);
    default:
      return FALSE;
    }
}
