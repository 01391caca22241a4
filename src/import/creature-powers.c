#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/creature-sheet.h"
#include "import/stat-block/pattern.h"
#include "sheet/sheet-json.h"

#define RECHARGE_SIDES 6
#define MAX_MULTIPLIER 20
#define MAX_VARIANTS 24
#define MAX_TRAIT_SIDES 100
/* A shorter name is too likely to be part of another by chance. */
#define LEAST_STEP_KEY_LENGTH 3

static gboolean
is_given (const char *text)
{
  return text != NULL && *text != '\0';
}

static void
sign_damage (GString *signature, const GPtrArray *damage)
{
  for (guint i = 0; i < damage->len; i++)
    {
      const AleaDamage *part = damage->pdata[i];

      g_string_append_printf (signature, "\n%s %s", part->formula, part->type ? part->type : "");
    }
}

/* Three daggers in a pack are one button. */
static gboolean
is_repeat (GHashTable *seen, const char *name, const char *check, const GPtrArray *damage,
           int detail)
{
  GString *signature = g_string_new (NULL);

  g_string_printf (signature, "%s\n%s\n%d", name, check ? check : "", detail);
  sign_damage (signature, damage);
  return !g_hash_table_add (seen, g_string_free (signature, FALSE));
}

/* Toggles */

void
alea_build_toggles (AleaBuild *build)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *toggles = build->creature->toggles;

  while (toggles->len > 0 && build->reading->error == NULL)
    {
      g_autoptr (AleaOption) toggle = g_ptr_array_steal_index (toggles, 0);

      if (!alea_toggle_changes_anything (toggle) ||
          is_repeat (seen, toggle->name, toggle->check, toggle->damage, (int)toggle->applies_to))
        continue;
      /* One that only protects has no part in any roll. */
      if (!alea_toggle_changes_rolls (toggle))
        toggle->applies_to = 0;
      alea_build_make_unique (build, build->sheet->toggles, &toggle->name);
      g_ptr_array_add (build->sheet->toggles, g_steal_pointer (&toggle));
    }
}

/* Buttons */

static void
add_line (char **note, const char *line)
{
  g_autofree char *old = *note;

  *note = old ? g_strconcat (old, "\n", line, NULL) : g_strdup (line);
}

static void
set_save (AleaBuild *build, const AleaPower *power, AleaAction *action)
{
  const AleaAction *save =
      alea_starter_find_save (build->starter, alea_squash (build->reading, power->save));

  action->save.action = g_strdup (save ? save->name : alea_tidy (build->reading, power->save, "?"));
  alea_set_text (&action->save.dc, power->dc);
  action->save.success = g_strcmp0 (power->success, "half") == 0    ? ALEA_SAVE_HALF
                         : g_strcmp0 (power->success, "basic") == 0 ? ALEA_SAVE_BASIC
                                                                    : ALEA_SAVE_NONE;
}

static void
set_cost (AleaBuild *build, const AleaPower *power, AleaAction *action)
{
  AleaCounter *counter;

  alea_set_text (&action->cost.counter, power->spends);
  alea_set_text (&action->cost.amount, power->spends ? power->cost : NULL);
  if (power->recharge <= 0 && power->uses <= 0)
    return;

  counter = alea_counter_new (action->name, alea_digits (build->reading, MAX (power->uses, 1)),
                              power->recharge > 0 ? ALEA_REST_SHORT : power->rest);
  if (power->recharge > 0)
    counter->recharge =
        g_strdup_printf ("1d%d>=%d", RECHARGE_SIDES, MIN (power->recharge, RECHARGE_SIDES));
  /* In a cost it would start the name of a value. */
  g_strdelimit (counter->name, "@", ' ');
  alea_build_make_unique (build, build->sheet->counters, &counter->name);
  g_ptr_array_add (build->sheet->counters, counter);
  alea_set_text (&action->cost.counter, counter->name);
}

static void
add_variant (AleaBuild *build, AleaAction *action, const AleaOption *model, int number, int penalty)
{
  /* Translators: the second and the third attack of a turn, on small buttons. */
  const char *const names[] = { "", _ ("2nd"), _ ("3rd") };
  AleaReading *r = build->reading;
  AleaOption *variant = model ? alea_option_copy (model) : alea_option_new (NULL, NULL);

  if (variant == NULL)
    return;

  alea_set_text (
      &variant->name,
      alea_tidy (r, alea_keep (r, "%s %s", model ? model->name : "", names[number]), "?"));
  alea_set_text (&variant->check, alea_sum (r, variant->check ? variant->check : "",
                                            alea_digits (r, -penalty * number)));
  if (action->variants->len < MAX_VARIANTS && !alea_find_by_name (action->variants, variant->name))
    g_ptr_array_add (action->variants, variant);
  else
    alea_option_free (variant);
}

static void
add_variants (AleaBuild *build, const AleaPower *power, AleaAction *action)
{
  int n_attacks = power->repeat_penalty > 0 && power->attack != NULL ? 3 : 1;

  for (int number = 1; number < n_attacks; number++)
    add_variant (build, action, NULL, number, power->repeat_penalty);
  for (guint i = 0; i < power->variants->len; i++)
    for (int number = 0; number < n_attacks; number++)
      add_variant (build, action, power->variants->pdata[i], number, power->repeat_penalty);
}

/* There a hyphen after a name would be part of it, and "r" is what rerolls once. */
static void
respell (AleaBuild *build, char **formula)
{
  if (*formula != NULL)
    alea_set_text (formula,
                   alea_substitute (build->reading, "(?<=\\d)ro(?==)",
                                    alea_substitute (build->reading, "(@\\w+)-", *formula, "\\1 -"),
                                    "r"));
}

static void
respell_rolls (AleaBuild *build, char **check, const GPtrArray *damage)
{
  respell (build, check);
  for (guint i = 0; i < damage->len; i++)
    respell (build, &((AleaDamage *)damage->pdata[i])->formula);
}

static AleaAction *
new_action (AleaBuild *build, const AleaPower *power)
{
  gboolean is_attack = power->attack != NULL;
  AleaAction *action =
      alea_action_new (power->name, is_attack ? ALEA_KIND_ATTACK : ALEA_KIND_OTHER, NULL);

  alea_set_text (&action->check,
                 is_attack ? alea_build_check (build, NULL, power->attack) : power->roll);
  action->group = g_strdup ((is_attack || power->steps->len > 0) && !power->is_spell
                                ? _ ("Attacks")
                                : _ ("Spells and Features"));
  alea_creature_copy_damage (build->creature, power->damage, action->damage);
  if (!is_attack)
    alea_creature_copy_damage (build->creature, power->save_damage, action->damage);
  if (!is_attack && is_given (power->save))
    set_save (build, power, action);

  if (power->crit_range > 0)
    action->crit_range = MIN (power->crit_range, ALEA_DEFAULT_CRIT_RANGE);
  if (power->crit_multiplier > 0)
    action->crit_multiplier = MIN (power->crit_multiplier, MAX_MULTIPLIER);
  action->deadly = CLAMP (power->deadly, 0, MAX_TRAIT_SIDES);
  action->fatal = CLAMP (power->fatal, 0, MAX_TRAIT_SIDES);
  action->level = CLAMP (power->level, 0, ALEA_MAX_ACTION_LEVEL);
  action->advantage_dice = CLAMP (power->advantage_dice, 0, ALEA_MAX_ADVANTAGE_DICE);
  action->heals = power->is_temporary ? ALEA_HEALS_TEMPORARY
                  : power->heals      ? ALEA_HEALS_HIT_POINTS
                                      : ALEA_HEALS_NOTHING;
  alea_set_text (&action->count, g_strcmp0 (power->count, "1") != 0 ? power->count : NULL);
  alea_set_text (&action->count_per_level, power->count_per_level);
  alea_set_text (&action->note, power->note);
  if (power->starts != NULL && alea_find_by_name (build->sheet->toggles, power->starts) != NULL)
    action->starts = g_strdup (power->starts);
  add_variants (build, power, action);
  if (!power->is_foundry)
    return action;

  action->dialect = ALEA_DIALECT_FOUNDRY;
  respell_rolls (build, &action->check, action->damage);
  for (guint i = 0; i < action->variants->len; i++)
    respell_rolls (build, &((AleaOption *)action->variants->pdata[i])->check,
                   ((AleaOption *)action->variants->pdata[i])->damage);
  return action;
}

/* The save that follows a hit is rolled apart, as it is not judged by the attack. */
static AleaAction *
new_rider (AleaBuild *build, const AleaPower *power, AleaAction *attack)
{
  /* Translators: %s is an attack whose hit calls for a saving throw. */
  AleaAction *action = alea_action_new (alea_keep (build->reading, _ ("%s (save)"), attack->name),
                                        ALEA_KIND_OTHER, NULL);

  action->group = g_strdup (attack->group);
  alea_creature_copy_damage (build->creature, power->save_damage, action->damage);
  set_save (build, power, action);
  /* Translators: %s is another button. */
  add_line (&attack->note, alea_keep (build->reading, _ ("On a hit, roll “%s”"), action->name));
  return action;
}

/* Of the buttons that @name is most like, the one that is rolled first. */
static const AleaAction *
find_step (AleaBuild *build, const GPtrArray *actions, const AleaAction *whole, const char *name)
{
  const char *wanted = alea_squash (build->reading, name);
  const AleaAction *found = NULL;
  int best = 0;

  for (guint i = 0; i < actions->len && build->reading->error == NULL; i++)
    {
      const AleaAction *action = actions->pdata[i];
      const char *key = alea_squash (build->reading, action->name);
      int likeness = g_str_equal (key, wanted)                                     ? 3
                     : MIN (strlen (key), strlen (wanted)) < LEAST_STEP_KEY_LENGTH ? 0
                     : g_str_has_prefix (wanted, key) || g_str_has_prefix (key, wanted)
                         ? 2
                         : strstr (wanted, key) != NULL || strstr (key, wanted) != NULL;

      if (likeness > best && action != whole &&
          (action->check != NULL || action->damage->len > 0 || action->save.action != NULL))
        {
          best = likeness;
          found = action;
        }
    }
  return found;
}

static void
add_steps (AleaBuild *build, const GPtrArray *actions, const AleaPower *power, AleaAction *action)
{
  for (guint i = 0; i < power->steps->len; i++)
    {
      const AleaPowerStep *step = &g_array_index (power->steps, AleaPowerStep, i);
      const AleaAction *found = find_step (build, actions, action, step->name);

      if (found != NULL)
        g_ptr_array_add (
            action->steps,
            alea_action_step_new (
                found->name, step->count > 1 ? alea_digits (build->reading, step->count) : NULL));
      else
        alea_reading_warn (build->reading, _ ("%s: “%s” is not a button, so it is not rolled"),
                           action->name, alea_tidy (build->reading, step->name, ""));
    }
}

gboolean
alea_action_does_anything (const AleaAction *action)
{
  return alea_action_has_check (action) || action->damage->len > 0 || action->save.action != NULL ||
         action->steps->len > 0 || action->starts != NULL;
}

static void
append (AleaBuild *build, GPtrArray *actions, AleaAction *action)
{
  alea_build_make_unique (build, build->sheet->actions, &action->name);
  g_ptr_array_add (build->sheet->actions, action);
  g_ptr_array_add (actions, action);
}

void
alea_build_powers (AleaBuild *build)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) wholes = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  GPtrArray *actions = build->sheet->actions;
  guint n_attacks = 0;
  guint n_leading = 0;

  for (guint i = 0; i < build->creature->powers->len && build->reading->error == NULL; i++)
    {
      AleaPower *power = build->creature->powers->pdata[i];
      AleaAction *action = new_action (build, power);

      if ((!alea_action_does_anything (action) && power->steps->len == 0) ||
          is_repeat (seen, action->name, action->check, action->damage,
                     action->crit_range * 1000 + action->crit_multiplier))
        {
          if (!alea_power_rolls (power) && !build->creature->is_player &&
              alea_find_by_name (build->sheet->counters, action->name) == NULL)
            set_cost (build, power, action);
          alea_action_free (action);
          continue;
        }
      append (build, added, action);
      set_cost (build, power, action);
      if (power->steps->len > 0)
        g_hash_table_insert (wholes, action, power);
      if (power->attack != NULL && is_given (power->save))
        append (build, added, new_rider (build, power, action));
    }

  if (added->len == 0 && build->creature->base == NULL)
    alea_reading_warn (build->reading, _ ("No attack was found"));
  for (guint i = 0; i < added->len; i++)
    if (g_hash_table_contains (wholes, added->pdata[i]))
      add_steps (build, added, g_hash_table_lookup (wholes, added->pdata[i]), added->pdata[i]);

  /* Attacks lead the sheet, then come the other things that are rolled in a fight. */
  for (guint i = actions->len - added->len; i < actions->len; i++)
    {
      AleaAction *action = g_ptr_array_steal_index (actions, i);

      if (!alea_action_does_anything (action))
        {
          alea_action_free (action);
          i--;
          continue;
        }
      g_ptr_array_insert (
          actions, (int)(g_str_equal (action->group, _ ("Attacks")) ? n_attacks++ : n_leading),
          action);
      n_leading++;
    }
}
