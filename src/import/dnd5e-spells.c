#include "import/dnd5e-spells.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/passage.h"

int
alea_dnd5e_count_slots (int caster_level, int level)
{
  /* The caster levels that bring each further slot of a spell level. */
  static const int gains[ALEA_MAX_SPELL_LEVEL][4] = {
    { 1, 1, 2, 3 }, { 3, 3, 4 }, { 5, 5, 6 }, { 7, 8, 9 }, { 9, 10, 18 },
    { 11, 19 },     { 13, 20 },  { 15 },      { 17 },
  };
  int count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (gains[0]); i++)
    count += gains[level - 1][i] > 0 && gains[level - 1][i] <= caster_level;
  return count;
}

int
alea_dnd5e_count_pact_slots (int warlock_level)
{
  return (warlock_level >= 1) + (warlock_level >= 2) + (warlock_level >= 11) +
         (warlock_level >= 17);
}

int
alea_dnd5e_get_pact_level (int warlock_level)
{
  return CLAMP ((warlock_level + 1) / 2, 1, 5);
}

static const char *
name_slots (AleaCreature *creature, const char *level)
{
  /* Translators: spell slots; %s is their level. */
  return alea_keep (creature->reading, _ ("Level %s slots"), level);
}

void
alea_dnd5e_add_slots (AleaCreature *creature, AleaSpellcasting *casting, int level, int count,
                      int spent)
{
  if (count <= 0)
    return;

  casting->highest_slot = MAX (casting->highest_slot, level);
  alea_character_set_pool (creature, alea_keep (creature->reading, "slots_%d", level),
                           alea_digits (creature->reading, count), count - spent);
}

void
alea_dnd5e_add_pact_slots (AleaCreature *creature, AleaSpellcasting *casting, int level, int count,
                           int spent)
{
  if (alea_character_add_counter (creature, _ ("Pact slots"),
                                  alea_digits (creature->reading, count), ALEA_REST_SHORT,
                                  spent) != NULL)
    casting->pact_level = level;
}

void
alea_dnd5e_set_spell_dc (AleaCreature *creature, const char *modifier, const char *bonus)
{
  alea_character_set (creature, "spell_mod", modifier);
  alea_character_set (creature, "spell_dc",
                      alea_sum (creature->reading, "8+@spell_mod+@prof", bonus))
      ->is_shown = TRUE;
}

AleaCast
alea_dnd5e_choose_slot (AleaCreature *creature, const AleaSpellcasting *casting, int level,
                        AleaCastFlags flags)
{
  AleaReading *r = creature->reading;
  const char *slot = alea_keep (r, "cast_%d", level);

  /* Where a slot is asked for, the button's level would follow the answer. */
  if (casting->pact_level >= level && (flags & ALEA_CAST_PACT || casting->highest_slot < level))
    return (AleaCast){ _ ("Pact slots"),
                       casting->pact_level > level ? alea_digits (r, casting->pact_level - level)
                                                   : NULL,
                       casting->highest_slot == 0 ? casting->pact_level : 0 };
  if (casting->highest_slot < level)
    return (AleaCast){ 0 };
  if (!(flags & ALEA_CAST_SCALES) ||
      (flags & ALEA_CAST_BY_TOGGLE && casting->highest_slot == level))
    return (AleaCast){ name_slots (creature, alea_digits (r, level)) };

  if (casting->highest_slot > level)
    alea_character_ask_for_slot (creature, casting->highest_slot);
  if (!(flags & ALEA_CAST_BY_TOGGLE))
    return (AleaCast){ name_slots (creature, "@slot"), alea_keep (r, "(@slot-%d)", level), level,
                       TRUE };

  slot =
      alea_character_define (creature, slot, alea_keep (r, _ ("Slot for a level %d spell"), level),
                             alea_keep (r, "max(@slot,%d)", level));
  alea_set_text (&((AleaNamedValue *)alea_find_by_name (creature->base->values, slot + 1))->group,
                 _ ("Derived"));
  return (AleaCast){ name_slots (creature, slot), alea_keep (r, "(%s-%d)", slot, level) };
}

void
alea_dnd5e_pay (AleaPower *power, const AleaCast *cast)
{
  power->spends = cast->spends;
  power->level = cast->level;
}

const char *
alea_dnd5e_scale (AleaCreature *creature, const char *formula, const char *step, const char *steps)
{
  AleaReading *r = creature->reading;
  int count = 0;
  int sides = 0;
  int step_count = 0;
  int step_sides = 0;
  const char *rest = alea_scan_dice (formula, &count, &sides);
  const char *step_rest = alea_scan_dice (step, &step_count, &step_sides);

  if (steps == NULL || *step == '\0')
    return formula;
  if (step_rest == NULL)
    return alea_sum (r, formula, alea_keep (r, "(%s)*%s", step, steps));

  if (step_count != 1)
    steps = alea_keep (r, "%d*%s", step_count, steps);
  if (rest != NULL && sides == step_sides)
    return alea_keep (r, "(%d+%s)d%d%s", count, steps, sides, rest);
  return alea_sum (r, formula, alea_keep (r, "(%s)d%d%s", steps, step_sides, step_rest));
}

void
alea_dnd5e_add_scaled (AleaCreature *creature, GPtrArray *parts, const AleaDamage *damage,
                       const char *step, int interval, const AleaCast *cast)
{
  AleaReading *r = creature->reading;
  gboolean is_per_level = cast->follows_slot && interval == 1;
  const char *steps = cast->steps && interval > 1
                          ? alea_keep (r, "floor(%s/%d)", cast->steps, interval)
                          : cast->steps;
  AleaDamage *part = alea_creature_add_damage (
      creature, parts,
      is_per_level ? damage->formula : alea_dnd5e_scale (creature, damage->formula, step, steps),
      damage->type, damage->role);

  if (part != NULL && is_per_level)
    alea_set_text (&part->per_level, alea_sum (r, part->per_level ? part->per_level : "", step));
}

static gboolean
is_all_of_type (const GPtrArray *parts, const char *type)
{
  for (guint i = 0; i < parts->len; i++)
    if (g_strcmp0 (((const AleaDamage *)parts->pdata[i])->type, alea_name_damage (type)) != 0)
      return FALSE;
  return parts->len > 0;
}

void
alea_dnd5e_note_healing (AleaPower *power)
{
  power->is_temporary = is_all_of_type (power->damage, "temphp");
  power->heals |= is_all_of_type (power->damage, "healing");
}

/* What only a name or a text tells */

AleaRider
alea_dnd5e_classify_rider (AleaReading *reading, const char *key, const char *text)
{
  if (alea_is_among (key, "improveddivinesmite radiantstrikes"))
    return ALEA_RIDER_ALWAYS;
  if (alea_is_among (key, "hex huntersmark divinefavor spiritshroud crusadersmantle holyweapon "
                          "elementalweapon conjureminorelementals"))
    return ALEA_RIDER_LASTING;
  if (g_str_has_suffix (key, "smite") ||
      alea_is_among (
          key, "sneakattack divinestrike colossusslayer zephyrstrike absorbelements "
               "dreadfulstrikes divinefury favoredfoe planarwarrior psionicstrike brutalstrike"))
    return ALEA_RIDER_ONCE;

  if (!alea_match (
          reading,
          "(?i)\\b(?:extra|additional) (?:\\[\\[/\\w+ )?(?:\\d*d\\d|\\{\\{)[^.]{0,120}\\byou hit\\b|"
          "\\b(?:you hit|your (?:\\w+ )?attacks)\\b[^.]{0,160}\\b(?:extra|additional) (?:\\[\\[/\\w+ )?(?:\\d*d\\d|\\{\\{)",
          text, NULL))
    return ALEA_NO_RIDER;
  return alea_match (reading, "(?i)\\b(?:next|first) time|\\bonce (?:per|on each)", text, NULL) ||
                 !alea_match (reading, "(?i)\\b(?:until the spell ends|for the duration)", text,
                              NULL)
             ? ALEA_RIDER_ONCE
             : ALEA_RIDER_LASTING;
}

AleaOption *
alea_dnd5e_start_rider (AleaCreature *creature, const char *name, const char *key, AleaRider rider)
{
  AleaOption *toggle = alea_creature_start_toggle (creature, name, 1U << ALEA_KIND_ATTACK);

  toggle->once = rider == ALEA_RIDER_ONCE;
  toggle->is_on = rider == ALEA_RIDER_ALWAYS;
  /* The others are for weapons. */
  if (!alea_is_among (key, "hex huntersmark spiritshroud conjureminorelementals"))
    toggle->group = g_strdup (_ ("Attacks"));
  return toggle;
}

void
alea_dnd5e_add_switch (AleaCreature *creature, const char *name, const AleaOption *toggle,
                       const AleaCast *cast)
{
  AleaPower *power;

  if (cast->spends == NULL || !alea_toggle_changes_anything (toggle))
    return;

  power = alea_creature_add_power (creature, name);
  power->starts = alea_keep (creature->reading, "%s", toggle->name);
  alea_dnd5e_pay (power, cast);
}

AleaOption *
alea_dnd5e_add_known_toggle (AleaCreature *creature, const char *name, const char *key)
{
  static const struct
  {
    const char *key;
    const char *check;
    const char *defense;
    guint kinds;
    int advantage;
    int rounds;
  } known[] = {
    { "bless", "1d4", .kinds = 1U << ALEA_KIND_ATTACK | 1U << ALEA_KIND_SAVE,
      .rounds = ALEA_ROUNDS_PER_MINUTE },
    { "guidance", "1d4", .kinds = 1U << ALEA_KIND_CHECK, .rounds = ALEA_ROUNDS_PER_MINUTE },
    { "shield", .defense = "5", .rounds = 1 },
    { "shieldoffaith", .defense = "2", .rounds = 10 * ALEA_ROUNDS_PER_MINUTE },
    { "recklessattack", .kinds = 1U << ALEA_KIND_ATTACK, .advantage = 1, .rounds = 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (known[i].key, key))
      {
        AleaOption *toggle = alea_creature_add_toggle (creature, name);

        toggle->check = g_strdup (known[i].check);
        toggle->defense = g_strdup (known[i].defense);
        toggle->applies_to = known[i].kinds;
        toggle->advantage = known[i].advantage;
        toggle->rounds = known[i].rounds;
        toggle->needs_concentration = known[i].rounds > 1;
        return toggle;
      }
  return NULL;
}

int
alea_dnd5e_count_beams (AleaReading *reading, const char *key, const char *text)
{
  const char *word;

  if (alea_is_among (key, "magicmissile scorchingray"))
    return 3;
  if (g_str_equal (key, "eldritchblast") ||
      alea_match (reading,
                  "(?i)\\btwo (?:beams|rays|darts) (?:at|when you reach) (?:5th level|level 5)",
                  text, NULL))
    return 1;

  word = alea_capture (
      reading,
      "(?i)(?:^|\\byou (?:create|hurl|fire|launch) )(\\w+) (?:\\w+ ){0,2}(?:beams|rays|darts)\\b",
      text);
  return word ? alea_read_count (word) : 0;
}

void
alea_dnd5e_set_beams (AleaCreature *creature, AleaPower *power, int count, const AleaCast *cast)
{
  const AleaDamage *part = power->damage->len > 0 ? power->damage->pdata[0] : NULL;
  int n_dice = 0;
  int sides;

  /* Some files have made one roll of them all, which then grows by itself. */
  if (count == 0 || part == NULL || part->per_level != NULL ||
      alea_scan_dice (part->formula, &n_dice, &sides) == NULL || (count > 1 && n_dice % count == 0))
    return;

  power->count = alea_sum (creature->reading, alea_digits (creature->reading, count),
                           cast->steps && !cast->follows_slot ? cast->steps : "");
  power->count_per_level = cast->follows_slot ? "1" : NULL;
}

const char *
alea_dnd5e_read_success (AleaReading *reading, const char *text, gboolean is_cantrip)
{
  gboolean halves =
      *text
          ? alea_match (
                reading,
                "(?i)\\bhalf (?:as much|(?:the |that |this )?(?:\\w+ )?damage)|\\bhalved?\\b[^.]{0,20}damage|metade",
                text, NULL)
          : !is_cantrip;

  return halves ? "half" : "none";
}
