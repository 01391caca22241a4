#include "play/hit-points.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/quick-roll.h"
#include "sheet/active.h"
#include "sheet/edit.h"
#include "sheet/guard.h"
#include "sheet/toggles.h"

#define MAX_TYPED_LENGTH 200

static gboolean
has_formula (const AleaCounter *counter)
{
  return counter != NULL && counter->max[strspn (counter->max, G_CSET_DIGITS)] != '\0';
}

/* A fight asks this very often, and most maximums are plain numbers, which need no scope. */
gboolean
alea_sheet_read_health (const AleaSheet *sheet, AleaHealth *health)
{
  const AleaCounter *counter = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);
  const AleaCounter *temporary = alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);
  g_autoptr (AleaScope) scope = has_formula (counter) || has_formula (temporary)
                                    ? alea_sheet_new_active_scope (sheet, NULL)
                                    : NULL;
  AleaGauge buffer;

  health->temporary =
      temporary != NULL && alea_counter_read (temporary, sheet, scope, &buffer, NULL)
          ? MAX (buffer.left, 0)
          : 0;
  return counter != NULL && alea_counter_read (counter, sheet, scope, &health->gauge, NULL);
}

/* Changing */

static void
set_max (AleaCounter *counter, int max)
{
  g_free (counter->max);
  counter->max = g_strdup_printf ("%d", max);
  counter->spent = 0;
}

static AleaCounter *
ensure_temporary (AleaSheet *sheet)
{
  AleaCounter *counter = alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);
  AleaNames names = sheet->game->combat.temporary ? sheet->game->combat.temporary
                                                  : alea_game_get_plain ()->combat.temporary;
  g_autofree char *name = NULL;

  if (counter != NULL)
    return counter;
  name = alea_sheet_make_name (sheet, ALEA_PART_COUNTER, names[0]);
  counter = alea_counter_new (name, "0", ALEA_REST_LONG);
  counter->role = ALEA_COUNTER_TEMPORARY;
  g_ptr_array_add (sheet->counters, counter);
  return counter;
}

static AleaHealth
work_out (AleaHealth health, AleaHealthChange change)
{
  int amount = MAX (change.amount, 0);
  int absorbed = change.kind == ALEA_HEALTH_DAMAGE ? MIN (amount, health.temporary) : 0;
  gint64 left = health.gauge.left;

  switch (change.kind)
    {
    case ALEA_HEALTH_DAMAGE:
      health.temporary -= absorbed;
      left -= amount - absorbed;
      break;
    case ALEA_HEALTH_HEALING:
      left += amount;
      break;
    case ALEA_HEALTH_TEMPORARY:
      health.temporary = CLAMP (amount, health.temporary, ALEA_MAX_SHEET_NUMBER);
      break;
    default:
      left = change.amount;
    }
  health.gauge.left = (int)CLAMP (left, health.gauge.min, health.gauge.max);
  return health;
}

static void
empty_tallies (AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_active_scope (sheet, NULL);
  const GPtrArray *tallies = sheet->game->combat.tallies;

  for (guint i = 0; i < sheet->counters->len; i++)
    for (guint t = 0; t < tallies->len; t++)
      {
        AleaCounter *counter = sheet->counters->pdata[i];
        AleaGauge gauge;

        if (alea_names_include (tallies->pdata[t], counter->name) &&
            alea_counter_read (counter, sheet, scope, &gauge, NULL))
          counter->spent = gauge.max - gauge.min;
      }
}

static void
end_concentration (AleaSheet *sheet)
{
  for (const AleaOption *toggle; (toggle = alea_sheet_find_concentration (sheet)) != NULL;)
    alea_toggle_end ((AleaOption *)toggle);
}

/* 0 if no save is called for. */
static int
find_concentration_dc (const AleaSheet *sheet, int damage)
{
  const char *formula = sheet->game->combat.concentration_dc;
  g_autoptr (AleaScope) scope = NULL;
  int dc;

  if (damage <= 0 || formula == NULL || alea_sheet_find_concentration (sheet) == NULL)
    return 0;
  scope = alea_sheet_new_active_scope (sheet, NULL);
  alea_scope_set_number (scope, "damage", damage);
  return alea_rule_compute (formula, scope, &dc, NULL) ? MAX (dc, 0) : 0;
}

gboolean
alea_sheet_change_health (AleaSheet *sheet, AleaHealthChange change, AleaHealthReport *report)
{
  AleaHealth before;
  AleaHealth after;

  if (!alea_sheet_read_health (sheet, &before))
    return FALSE;

  after = work_out (before, change);
  alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS)->spent =
      after.gauge.max - after.gauge.left;
  if (after.temporary > before.temporary)
    set_max (ensure_temporary (sheet), after.temporary);
  else if (after.temporary < before.temporary)
    ensure_temporary (sheet)->spent += before.temporary - after.temporary;

  if (alea_health_is_down (&after) && !alea_health_is_down (&before))
    end_concentration (sheet);
  else if (alea_health_is_down (&before) && !alea_health_is_down (&after))
    empty_tallies (sheet);

  if (report != NULL)
    *report = (AleaHealthReport){
      before, after,
      find_concentration_dc (sheet, change.kind == ALEA_HEALTH_DAMAGE ? change.amount : 0)
    };
  return TRUE;
}

gboolean
alea_sheet_roll_hit_points (AleaSheet *sheet, AleaSource *source, GError **error)
{
  AleaCounter *counter = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);
  g_autoptr (AleaScope) scope = NULL;
  g_auto (AleaQuickRoll) roll = { 0 };

  if (counter == NULL || counter->dice == NULL)
    return TRUE;
  scope = alea_sheet_new_active_scope (sheet, NULL);
  if (!alea_quick_roll (&roll, counter->dice, sheet->dialect, scope, source, error))
    return FALSE;
  set_max (counter, MAX (roll.total, 1));
  return TRUE;
}

/* The field */

static gboolean
means_temporary (const char *words)
{
  /* Translators: typed after a number of temporary hit points, as in “+5 temp”. */
  const char *const names[] = { "temp", "temporary", C_ ("hit points", "temp"),
                                C_ ("hit points", "temporary"), NULL };

  return alea_names_include (names, words);
}

static gboolean
lists_type (const GPtrArray *changes, const char *words)
{
  for (guint i = 0; i < changes->len; i++)
    if (alea_names_include (
            (const char *const[]){ ((const AleaDamageChange *)changes->pdata[i])->type, NULL },
            words))
      return TRUE;
  return FALSE;
}

/* A slip of the finger must not get past a resistance, so a game's list of types is binding. */
static gboolean
knows_type (const AleaSheet *sheet, const char *words)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    if (lists_type (((const AleaOption *)sheet->toggles->pdata[i])->damage_changes, words))
      return TRUE;
  return sheet->game->combat.damage_types->len == 0 || lists_type (sheet->damage_changes, words) ||
         alea_find_damage_type (&sheet->game->combat, words) != NULL;
}

/* Cuts off the words at the end of @text, and gives them; NULL if there are none. */
static char *
cut_words (char *text)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("(?:[\\s\\[]+|(?<=\\d)(?=\\pL{3}))(\\pL[\\pL\\pM\\s'’-]*)\\]?$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  char *words;
  int start;

  if (!g_regex_match (regex, text, 0, &match))
    return NULL;
  words = g_strstrip (g_match_info_fetch (match, 1));
  g_match_info_fetch_pos (match, 0, &start, NULL);
  text[start] = '\0';
  return words;
}

/* The notation would take them for a label, and drop them. */
static gboolean
has_more_words (const char *text)
{
  return g_regex_match_simple ("[\\[#]|\\d\\s+\\pL{2}", text, 0, 0);
}

static gboolean
choose_kind (const AleaSheet *sheet, int sign, const char *words, AleaHealthChangeKind *kind,
             GError **error)
{
  *kind = sign == '-'               ? ALEA_HEALTH_DAMAGE
          : means_temporary (words) ? ALEA_HEALTH_TEMPORARY
          : sign == '+'             ? ALEA_HEALTH_HEALING
                                    : ALEA_HEALTH_SET;
  if (words == NULL || *kind == ALEA_HEALTH_TEMPORARY || (sign == '-' && means_temporary (words)))
    return TRUE;
  if (sign != '-')
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Only damage has a type, as in -12 fire"));
  return knows_type (sheet, words) ||
         alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("%s has no type of damage named “%s”"), sheet->game->title, words);
}

static GString *
tidy_typed (const char *text)
{
  GString *typed = g_string_new (text);

  g_string_replace (typed, "−", "-", 0);
  g_string_replace (typed, "–", "-", 0);
  g_string_replace (typed, "\u00a0", " ", 0);
  return g_string_truncate (typed, strlen (g_strstrip (typed->str)));
}

gboolean
alea_sheet_parse_health_change (const AleaSheet *sheet, const char *text, AleaSource *source,
                                AleaHealthChange *change, char **working, GError **error)
{
  g_autoptr (GString) typed = tidy_typed (text);
  g_autoptr (AleaScope) scope = alea_sheet_new_active_scope (sheet, NULL);
  g_auto (AleaQuickRoll) roll = { 0 };
  int sign = typed->str[0] == '-' || typed->str[0] == '+' ? typed->str[0] : '\0';
  char *formula = g_strchug (typed->str + (sign != '\0'));
  g_autofree char *words = NULL;

  if (*formula == '\0' || typed->len > MAX_TYPED_LENGTH || !g_utf8_validate (formula, -1, NULL))
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Type what is left, or a change such as -7 or +2d4+2"));

  words = cut_words (formula);
  if (has_more_words (formula))
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Give one type of damage at a time, after the number"));
  if (!choose_kind (sheet, sign, words, &change->kind, error) ||
      !alea_quick_roll (&roll, formula, ALEA_DIALECT_STANDARD, scope, source, error))
    return FALSE;
  if (change->kind == ALEA_HEALTH_SET && roll.working != NULL)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Start with - for damage, or with + for healing"));

  change->amount = change->kind == ALEA_HEALTH_SET ? roll.total : MAX (roll.total, 0);
  if (change->kind == ALEA_HEALTH_DAMAGE && words != NULL && !means_temporary (words))
    {
      double taken;

      if (!alea_sheet_compute_taken (sheet, change->amount, words, &taken, error))
        return FALSE;
      change->amount = (int)MIN (taken, ALEA_MAX_SHEET_NUMBER);
    }
  if (working != NULL)
    *working = g_steal_pointer (&roll.working);
  return TRUE;
}

static gboolean
is_tally (const AleaGame *game, const char *name)
{
  for (guint i = 0; i < game->combat.tallies->len; i++)
    if (alea_names_include (game->combat.tallies->pdata[i], name))
      return TRUE;
  return FALSE;
}

static gboolean
counts_on_tally (const AleaGame *game, const AleaAction *action)
{
  int place = action->game_check ? alea_find_id (game->checks, action->game_check) : -1;
  const AleaGameCheck *check = place >= 0 ? game->checks->pdata[place] : NULL;

  for (guint i = 0; check != NULL && i < check->effects->len; i++)
    if (is_tally (game, ((const AleaEffectRule *)check->effects->pdata[i])->counter[0]))
      return TRUE;
  return FALSE;
}

const AleaAction *
alea_sheet_find_dying_roll (const AleaSheet *sheet)
{
  AleaHealth health;

  if (!alea_sheet_read_health (sheet, &health) || !alea_health_is_down (&health))
    return NULL;

  for (guint i = 0; i < sheet->counters->len; i++)
    if (is_tally (sheet->game, alea_name_of (sheet->counters->pdata[i])) &&
        ((const AleaCounter *)sheet->counters->pdata[i])->spent <= 0)
      return NULL;
  for (guint i = 0; i < sheet->actions->len; i++)
    if (counts_on_tally (sheet->game, sheet->actions->pdata[i]))
      return sheet->actions->pdata[i];
  return NULL;
}
