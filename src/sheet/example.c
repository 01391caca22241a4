#include "sheet/example.h"

#include <glib/gi18n-lib.h>

static AleaAction *
add_action (AleaSheet *sheet, const char *name, AleaActionKind kind, const char *check)
{
  AleaAction *action = alea_action_new (name, kind, check);

  g_ptr_array_add (sheet->actions, action);
  return action;
}

static void
add_attacks (AleaSheet *sheet)
{
  AleaAction *hammer = add_action (sheet, _ ("Warhammer"), ALEA_KIND_ATTACK, "1d20+@str+@prof");
  AleaAction *javelin = add_action (sheet, _ ("Javelin"), ALEA_KIND_ATTACK, "1d20+@str+@prof");
  AleaAction *cure = add_action (sheet, _ ("Cure Wounds"), ALEA_KIND_OTHER, NULL);
  /* Translators: short for "two-handed", on a small button. */
  AleaOption *two_handed = alea_option_new (_ ("2H"), NULL);

  g_ptr_array_add (hammer->damage,
                   alea_damage_new ("1d8+@str", _ ("bludgeoning"), ALEA_ROLE_WEAPON));
  g_ptr_array_add (two_handed->damage,
                   alea_damage_new ("1d10+@str", _ ("bludgeoning"), ALEA_ROLE_WEAPON));
  g_ptr_array_add (hammer->variants, two_handed);
  g_ptr_array_add (javelin->damage, alea_damage_new ("1d6+@str", _ ("piercing"), ALEA_ROLE_WEAPON));
  g_ptr_array_add (cure->damage, alea_damage_new ("1d8+@cha", _ ("healing"), ALEA_ROLE_EXTRA));
}

static void
add_toggles (AleaSheet *sheet)
{
  AleaOption *bless = alea_option_new (_ ("Bless"), "1d4");
  AleaOption *smite = alea_option_new (_ ("Divine Smite"), NULL);

  bless->applies_to = 1U << ALEA_KIND_ATTACK | 1U << ALEA_KIND_SAVE;
  smite->applies_to = 1U << ALEA_KIND_ATTACK;
  smite->once = TRUE;
  g_ptr_array_add (smite->damage, alea_damage_new ("2d8", _ ("radiant"), ALEA_ROLE_EXTRA));
  g_ptr_array_add (sheet->toggles, bless);
  g_ptr_array_add (sheet->toggles, smite);
}

AleaSheet *
alea_sheet_new_example (void)
{
  static const char *const values[][2] = {
    { "str", "+4" }, { "dex", "+0" }, { "con", "+2" },  { "int", "-1" },
    { "wis", "+1" }, { "cha", "+2" }, { "level", "5" }, { "prof", "+floor((@level+7)/4)" },
  };
  AleaSheet *sheet = alea_sheet_new (_ ("Paladin"), alea_rules_find ("dnd5e"));

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_ptr_array_add (sheet->values, alea_named_value_new (values[i][0], values[i][1]));

  add_toggles (sheet);
  add_attacks (sheet);
  add_action (sheet, _ ("Initiative"), ALEA_KIND_CHECK, "1d20+@dex");
  add_action (sheet, _ ("Death save"), ALEA_KIND_SAVE, "1d20");
  add_action (sheet, _ ("Wisdom save"), ALEA_KIND_SAVE, "1d20+@wis+@prof");
  add_action (sheet, _ ("Charisma save"), ALEA_KIND_SAVE, "1d20+@cha+@prof");
  add_action (sheet, _ ("Athletics"), ALEA_KIND_CHECK, "1d20+@str+@prof");
  add_action (sheet, _ ("Persuasion"), ALEA_KIND_CHECK, "1d20+@cha+@prof");
  add_action (sheet, _ ("Insight"), ALEA_KIND_CHECK, "1d20+@wis+@prof");
  add_action (sheet, _ ("Perception"), ALEA_KIND_CHECK, "1d20+@wis");
  return sheet;
}
