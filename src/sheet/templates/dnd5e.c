#include "sheet/templates/builder.h"

#define N_SLOT_LEVELS 9

static const char *const save_titles[ALEA_N_ABILITIES] = {
  N_ ("Strength save"),     N_ ("Dexterity save"), N_ ("Constitution save"),
  N_ ("Intelligence save"), N_ ("Wisdom save"),    N_ ("Charisma save"),
};

static const AleaTrait skills[] = {
  { "acrobatics", N_ ("Acrobatics"), "dex" },
  { "animal_handling", N_ ("Animal Handling"), "wis" },
  { "arcana", N_ ("Arcana"), "int" },
  { "athletics", N_ ("Athletics"), "str" },
  { "deception", N_ ("Deception"), "cha" },
  { "history", N_ ("History"), "int" },
  { "insight", N_ ("Insight"), "wis" },
  { "intimidation", N_ ("Intimidation"), "cha" },
  { "investigation", N_ ("Investigation"), "int" },
  { "medicine", N_ ("Medicine"), "wis" },
  { "nature", N_ ("Nature"), "int" },
  { "perception", N_ ("Perception"), "wis" },
  { "performance", N_ ("Performance"), "cha" },
  { "persuasion", N_ ("Persuasion"), "cha" },
  { "religion", N_ ("Religion"), "int" },
  { "sleight_of_hand", N_ ("Sleight of Hand"), "dex" },
  { "stealth", N_ ("Stealth"), "dex" },
  { "survival", N_ ("Survival"), "wis" },
};

static const char *const save_ranks[] = { N_ ("Not proficient"), N_ ("Proficient"), NULL };
static const char *const skill_ranks[] = { N_ ("Not proficient"), N_ ("Proficient"),
                                           N_ ("Expertise"), NULL };

static char *
name_slots (const char *level)
{
  /* Translators: spell slots; %s is their level. */
  return g_strdup_printf (_ ("Level %s slots"), level);
}

static void
build_slots (AleaSheet *sheet)
{
  for (char level[] = "1"; level[0] <= '0' + N_SLOT_LEVELS; level[0]++)
    {
      g_autofree char *title = name_slots (level);
      g_autofree char *reference = g_strconcat ("@slots_", level, NULL);

      alea_build_value (sheet, _ ("Spell Slots"), reference + 1, title, "0");
      alea_build_counter (sheet, title, reference, ALEA_REST_LONG);
    }
}

void
alea_build_dnd5e (AleaSheet *sheet)
{
  alea_build_value (sheet, _ ("Basics"), "level", _ ("Level"), "1");
  alea_build_value (sheet, _ ("Basics"), "hp", _ ("Hit points"), "10");
  alea_build_counter (sheet, _ ("Hit points"), "@hp", ALEA_REST_LONG);
  alea_build_action (sheet, _ ("Basics"), _ ("Initiative"), ALEA_KIND_CHECK, "1d20+@dex");
  alea_build_action (sheet, _ ("Basics"), _ ("Death save"), ALEA_KIND_SAVE, "1d20")->target =
      g_strdup ("10");

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      g_autofree char *score = g_strconcat (alea_abilities[i].name, "_score", NULL);

      alea_build_value (sheet, _ ("Abilities"), score, _ (alea_abilities[i].title), "10");
    }

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      g_autofree char *save = g_strconcat (alea_abilities[i].name, "_save", NULL);

      alea_build_rank (sheet, _ ("Saves"), save, _ (save_titles[i]), save_ranks);
      alea_build_action (sheet, _ ("Saves"), _ (save_titles[i]), ALEA_KIND_SAVE,
                         "1d20+@%s+@%s*@prof", alea_abilities[i].name, save);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    {
      alea_build_rank (sheet, _ ("Skills"), skills[i].name, _ (skills[i].title), skill_ranks);
      alea_build_action (sheet, _ ("Skills"), _ (skills[i].title), ALEA_KIND_CHECK,
                         "1d20+@%s+@%s*@prof", skills[i].basis, skills[i].name);
    }

  build_slots (sheet);
  alea_build_value (sheet, _ ("Derived"), "prof", _ ("Proficiency bonus"), "+floor((@level+7)/4)");
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      const AleaTrait *ability = &alea_abilities[i];
      g_autofree char *modifier = g_strdup_printf ("+floor((@%s_score-10)/2)", ability->name);

      alea_build_value (sheet, _ ("Derived"), ability->name, _ (ability->title), modifier)
          ->is_shown = TRUE;
      alea_build_action (sheet, _ ("Abilities"), _ (ability->title), ALEA_KIND_CHECK, "1d20+@%s",
                         ability->name);
    }
}

/* The example */

static AleaAction *
insert_action (AleaSheet *sheet, int index, const char *name, const char *check, AleaDamage *damage)
{
  AleaAction *action = alea_action_new (name, check ? ALEA_KIND_ATTACK : ALEA_KIND_OTHER, check);

  action->group = g_strdup (_ ("Attacks and Spells"));
  g_ptr_array_add (action->damage, damage);
  g_ptr_array_insert (sheet->actions, index, action);
  return action;
}

AleaSheet *
alea_template_new_example (void)
{
  static const char *const values[][2] = {
    { "level", "5" },     { "hp", "44" },        { "str_score", "18" }, { "con_score", "14" },
    { "int_score", "8" }, { "wis_score", "12" }, { "cha_score", "14" }, { "wis_save", "1" },
    { "cha_save", "1" },  { "athletics", "1" },  { "insight", "1" },    { "persuasion", "1" },
    { "slots_1", "4" },   { "slots_2", "2" },
  };
  AleaSheet *sheet = alea_template_new_sheet (alea_rules_find ("dnd5e"), _ ("Paladin"));
  AleaOption *bless = alea_option_new (_ ("Bless"), "1d4");
  AleaOption *smite = alea_option_new (_ ("Divine Smite"), NULL);
  /* Translators: short for "two-handed", on a small button. */
  AleaOption *two_handed = alea_option_new (_ ("2H"), NULL);
  AleaAction *action;

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      AleaNamedValue *value = alea_find_by_name (sheet->values, values[i][0]);

      g_free (value->formula);
      value->formula = g_strdup (values[i][1]);
    }
  alea_build_prompt (sheet, "slot", _ ("Slot level"), 1, 1, 2);

  bless->applies_to = 1U << ALEA_KIND_ATTACK | 1U << ALEA_KIND_SAVE;
  smite->applies_to = 1U << ALEA_KIND_ATTACK;
  smite->once = TRUE;
  smite->cost.counter = name_slots ("@slot");
  g_ptr_array_add (smite->damage, alea_damage_new ("(1+@slot)d8", _ ("radiant"), ALEA_ROLE_EXTRA));
  g_ptr_array_add (sheet->toggles, bless);
  g_ptr_array_add (sheet->toggles, smite);

  action = insert_action (sheet, 0, _ ("Warhammer"), "1d20+@str+@prof",
                          alea_damage_new ("1d8+@str", _ ("bludgeoning"), ALEA_ROLE_WEAPON));
  g_ptr_array_add (two_handed->damage,
                   alea_damage_new ("1d10+@str", _ ("bludgeoning"), ALEA_ROLE_WEAPON));
  g_ptr_array_add (action->variants, two_handed);
  insert_action (sheet, 1, _ ("Javelin"), "1d20+@str+@prof",
                 alea_damage_new ("1d6+@str", _ ("piercing"), ALEA_ROLE_WEAPON));
  action = insert_action (sheet, 2, _ ("Cure Wounds"), NULL,
                          alea_damage_new ("(@slot)d8+@cha", _ ("healing"), ALEA_ROLE_EXTRA));
  action->cost.counter = name_slots ("@slot");
  return sheet;
}
