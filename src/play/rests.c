#include "play/rests.h"

#include <glib/gi18n-lib.h>

#include "play/hit-points.h"
#include "play/quick-roll.h"
#include "sheet/active.h"
#include "sheet/sheet-json.h"
#include "sheet/templates.h"
#include "sheet/toggles.h"

#define MAX_HIT_DICE 100
#define USUAL_HIT_DIE 2

/* For a sheet that does not tell its own. */
static const char *const hit_dice[] = { "1d4", "1d6", "1d8", "1d10", "1d12", NULL };

const char *
alea_game_get_rest_label (const AleaGame *game, AleaRest rest)
{
  if (rest == ALEA_REST_NEVER)
    return NULL;
  if (game->combat.has_own_rests)
    return game->combat.rests[rest].label;
  return rest == ALEA_REST_SHORT ? _ ("Short Rest") : _ ("Long Rest");
}

typedef struct
{
  const AleaSheet *sheet;
  AleaRest rest;
  const AleaRestRule *rule;
  AleaScope *scope;
  /* A copy of each counter of hit dice that could be spent now. One may not be on the sheet yet. */
  GPtrArray *pools;
} Rest;

static Rest
make_rest (const AleaSheet *sheet, AleaRest kind)
{
  return (Rest){ sheet, kind, &sheet->game->combat.rests[kind == ALEA_REST_LONG],
                 alea_sheet_new_active_scope (sheet, NULL),
                 g_ptr_array_new_with_free_func ((GDestroyNotify)alea_counter_free) };
}

static void
rest_clear (Rest *rest)
{
  alea_scope_free (rest->scope);
  g_ptr_array_unref (rest->pools);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rest, rest_clear)

static int
count_left (const Rest *rest, const AleaCounter *counter)
{
  AleaGauge gauge;

  return alea_counter_read (counter, rest->sheet, rest->scope, &gauge, NULL) ? gauge.left : 0;
}

static void
add_pools (Rest *rest, const AleaSheet *owner)
{
  for (guint i = 0; i < owner->counters->len; i++)
    {
      const AleaCounter *counter = owner->counters->pdata[i];
      AleaCounter *pool;

      if (alea_counter_get_role (counter, owner) != ALEA_COUNTER_HIT_DICE ||
          count_left (rest, counter) <= 0)
        continue;
      g_ptr_array_add (rest->pools, pool = alea_counter_copy (counter));
      if (owner != rest->sheet)
        g_clear_pointer (&pool->dice, g_free);
    }
}

/* A character without hit dice gets those of the starter sheet, if its values tell how many. */
static Rest
begin_rest (const AleaSheet *sheet, AleaRest kind)
{
  Rest rest = make_rest (sheet, kind);
  g_autoptr (AleaSheet) starter = NULL;
  AleaHealth health;

  if (rest.rule->hit_die == NULL || !alea_sheet_read_health (sheet, &health) ||
      health.gauge.left == health.gauge.max)
    return rest;
  if (!sheet->is_creature && alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_DICE) == NULL)
    starter = alea_template_new_sheet (sheet->game, "");
  add_pools (&rest, starter ? starter : sheet);
  return rest;
}

static const AleaRecovery *
find_recovery (const Rest *rest, const AleaCounter *counter)
{
  const AleaCombatRules *rules = &rest->sheet->game->combat;
  AleaCounterRole role = alea_counter_get_role (counter, rest->sheet);
  /* A counter with a role goes by the game's name for that, whatever its own is. */
  AleaNames names = role == ALEA_COUNTER_HIT_POINTS ? rules->hit_points
                    : role == ALEA_COUNTER_HIT_DICE ? rules->hit_dice
                                                    : NULL;

  for (guint i = 0; counter->reset != ALEA_REST_NEVER && i < rest->rule->recoveries->len; i++)
    {
      const AleaRecovery *recovery = rest->rule->recoveries->pdata[i];

      if (alea_names_include (recovery->counter, names ? names[0] : counter->name))
        return recovery;
    }
  return NULL;
}

/* What the rest takes off the counter's `spent`. If the sheet lacks a value for the game's rule,
 * that is all of it. */
static int
count_regained (const Rest *rest, const AleaCounter *counter, int choice)
{
  const AleaRecovery *recovery = counter->spent > 0 ? find_recovery (rest, counter) : NULL;
  g_autoptr (AleaScope) scope = recovery ? alea_sheet_new_active_scope (rest->sheet, NULL) : NULL;
  AleaGauge gauge;
  int amount;

  if (recovery != NULL && alea_counter_read (counter, rest->sheet, rest->scope, &gauge, NULL))
    {
      alea_scope_set_number (scope, "max", gauge.max);
      alea_scope_set_number (scope, "choice", choice);
      /* More may be spent than there is, after a maximum has shrunk. */
      if (alea_rule_compute (recovery->amount, scope, &amount, NULL))
        return counter->spent - MAX (gauge.max - gauge.left - MAX (amount, 0), 0);
    }
  return counter->reset <= rest->rest ? counter->spent : 0;
}

static gboolean
is_temporary (const Rest *rest, const AleaCounter *counter)
{
  return alea_counter_get_role (counter, rest->sheet) == ALEA_COUNTER_TEMPORARY;
}

static gboolean
ends_toggle (AleaRest rest, const AleaOption *toggle)
{
  return toggle->is_on && (toggle->ends <= rest || alea_toggle_is_running_out (toggle));
}

gboolean
alea_sheet_can_rest (const AleaSheet *sheet, AleaRest kind)
{
  g_auto (Rest) rest = make_rest (sheet, kind);
  AleaHealth health;

  if (alea_game_get_rest_label (sheet->game, kind) == NULL)
    return FALSE;
  for (guint i = 0; i < sheet->toggles->len; i++)
    if (ends_toggle (kind, sheet->toggles->pdata[i]))
      return TRUE;
  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];

      if (is_temporary (&rest, counter)
              ? counter->reset <= kind && count_left (&rest, counter) > 0
              : counter->spent > 0 && (counter->reset <= kind || find_recovery (&rest, counter)))
        return TRUE;
    }
  return rest.rule->hit_die != NULL && alea_sheet_read_health (sheet, &health) &&
         health.gauge.left < health.gauge.max;
}

/* Questions */

static void
question_free (gpointer data)
{
  AleaRestQuestion *question = data;

  g_free (question->label);
  g_strfreev (question->choices);
  g_free (question);
}

static void
ask (GPtrArray *questions, const char *label, const char *const *choices, int max, int suggestion)
{
  AleaRestQuestion *question = g_new (AleaRestQuestion, 1);

  *question =
      (AleaRestQuestion){ g_strdup (label), g_strdupv ((GStrv)choices), 0,
                          choices ? (int)g_strv_length ((GStrv)choices) - 1 : max, suggestion };
  g_ptr_array_add (questions, question);
}

static gboolean
choice_matters (const Rest *rest)
{
  for (guint i = 0; rest->rule->question != NULL && i < rest->sheet->counters->len; i++)
    for (int choice = 1; rest->rule->choices[choice] != NULL; choice++)
      if (count_regained (rest, rest->sheet->counters->pdata[i], choice) !=
          count_regained (rest, rest->sheet->counters->pdata[i], 0))
        return TRUE;
  return FALSE;
}

static GPtrArray *
list_questions (const Rest *rest)
{
  GPtrArray *questions = g_ptr_array_new_with_free_func (question_free);

  for (guint i = 0; i < rest->pools->len; i++)
    {
      const AleaCounter *pool = rest->pools->pdata[i];

      ask (questions, pool->name, NULL, MIN (count_left (rest, pool), MAX_HIT_DICE),
           i == 0 && pool->dice != NULL);
      if (pool->dice == NULL)
        ask (questions, _ ("Hit Die"), hit_dice, 0, USUAL_HIT_DIE);
    }
  if (choice_matters (rest))
    ask (questions, rest->rule->question, rest->rule->choices, 0, rest->rule->usual_choice);
  return questions;
}

GPtrArray *
alea_sheet_list_rest_questions (const AleaSheet *sheet, AleaRest kind)
{
  g_auto (Rest) rest = begin_rest (sheet, kind);

  return list_questions (&rest);
}

static gboolean
check_answers (const Rest *rest, const GPtrArray *answers, GError **error)
{
  g_autoptr (GPtrArray) questions = list_questions (rest);
  gboolean fits = questions->len == (answers ? answers->len : 0);

  if (alea_game_get_rest_label (rest->sheet->game, rest->rest) == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("%s has no such rest"),
                      rest->sheet->game->title);
  for (guint i = 0; fits && answers != NULL && i < answers->len; i++)
    {
      int answer = ((const AleaRestQuestion *)answers->pdata[i])->answer;

      fits = answer >= 0 && answer <= ((const AleaRestQuestion *)questions->pdata[i])->max;
    }
  return fits || alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                            _ ("The sheet has changed since the rest began. Try again"));
}

/* -1 once all are taken. */
static int
take_answer (const GPtrArray *questions, guint *next)
{
  return questions != NULL && *next < questions->len
             ? ((const AleaRestQuestion *)questions->pdata[(*next)++])->answer
             : -1;
}

static int
take_die (const GPtrArray *questions, guint *next)
{
  int answer = take_answer (questions, next);

  return answer >= 0 ? answer : USUAL_HIT_DIE;
}

/* Resting */

static void
begin_phrase (GString *working)
{
  g_string_append (working, working->len > 0 ? "; " : "");
}

/* No die takes hit points away. A sheet without the values that the game adds rolls it bare. */
static gboolean
roll_hit_dice (const Rest *rest, AleaCounter *pool, int count, AleaSource *source, gint64 *healed,
               GString *working, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_active_scope (rest->sheet, NULL);
  g_autoptr (AleaFormula) whole = NULL;
  gint64 sum = 0;

  alea_scope_set (scope, "die", pool->dice);
  whole = alea_formula_parse (rest->rule->hit_die, ALEA_DIALECT_STANDARD, scope, NULL);
  begin_phrase (working);
  for (int i = 0; i < count; i++)
    {
      g_auto (AleaQuickRoll) roll = { 0 };

      if (!alea_quick_roll (&roll, whole ? rest->rule->hit_die : pool->dice,
                            whole ? ALEA_DIALECT_STANDARD : rest->sheet->dialect, scope, source,
                            error))
        return FALSE;
      if (i == 0)
        g_string_append_printf (working, count > 1 ? "%d × (%s): " : "%d × %s: ", count,
                                roll.notation);
      g_string_append_printf (working, i > 0 ? " + %d" : "%d", MAX (roll.total, 0));
      sum += MAX (roll.total, 0);
    }
  if (count > 1)
    g_string_append_printf (working, " = %" G_GINT64_FORMAT, sum);
  *healed += sum;
  return TRUE;
}

static void
refill (const Rest *rest, AleaSheet *sheet, int choice)
{
  const AleaCounter *hit_points = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      AleaCounter *counter = sheet->counters->pdata[i];
      int spent = counter->spent - count_regained (rest, counter, choice);
      AleaGauge gauge;

      if (is_temporary (rest, counter))
        spent = counter->spent +
                (counter->reset <= rest->rest ? MAX (count_left (rest, counter), 0) : 0);
      /* This way, getting back up has its usual consequences. */
      else if (counter == hit_points &&
               alea_counter_read (counter, sheet, rest->scope, &gauge, NULL))
        alea_sheet_change_health (sheet, (AleaHealthChange){ ALEA_HEALTH_SET, gauge.max - spent },
                                  NULL);
      counter->spent = spent;
    }
}

/* @pool has what is to be taken as its `spent`. */
static void
spend_pool (AleaSheet *sheet, const AleaCounter *pool)
{
  AleaCounter *counter = alea_find_by_name (sheet->counters, pool->name);

  if (counter == NULL && pool->spent > 0)
    g_ptr_array_add (sheet->counters, alea_counter_copy (pool));
  if (counter == NULL || pool->spent == 0)
    return;
  counter->spent += pool->spent;
  if (counter->dice == NULL)
    counter->dice = g_strdup (pool->dice);
}

gboolean
alea_sheet_take_rest (AleaSheet *sheet, AleaRest kind, const GPtrArray *questions,
                      AleaSource *source, char **working, GError **error)
{
  g_auto (Rest) rest = begin_rest (sheet, kind);
  g_autoptr (GString) words = g_string_new (NULL);
  gint64 healed = 0;
  guint next = 0;
  int choice;

  if (!check_answers (&rest, questions, error))
    return FALSE;
  for (guint i = 0; i < rest.pools->len; i++)
    {
      AleaCounter *pool = rest.pools->pdata[i];

      pool->spent = take_answer (questions, &next);
      if (pool->dice == NULL)
        pool->dice = g_strdup (hit_dice[take_die (questions, &next)]);
      if (pool->spent > 0 &&
          !roll_hit_dice (&rest, pool, pool->spent, source, &healed, words, error))
        return FALSE;
    }
  if ((choice = take_answer (questions, &next)) >= 0)
    {
      begin_phrase (words);
      g_string_append_printf (words, "%s: %s", rest.rule->question, rest.rule->choices[choice]);
    }

  refill (&rest, sheet, choice >= 0 ? choice : rest.rule->usual_choice);
  for (guint i = 0; i < rest.pools->len; i++)
    spend_pool (sheet, rest.pools->pdata[i]);
  if (healed > 0)
    alea_sheet_change_health (
        sheet, (AleaHealthChange){ ALEA_HEALTH_HEALING, (int)MIN (healed, ALEA_MAX_SHEET_NUMBER) },
        NULL);
  for (guint i = 0; i < sheet->toggles->len; i++)
    if (ends_toggle (kind, sheet->toggles->pdata[i]))
      alea_toggle_end (sheet->toggles->pdata[i]);

  if (working != NULL)
    *working = words->len > 0 ? g_strdup (words->str) : NULL;
  return TRUE;
}
