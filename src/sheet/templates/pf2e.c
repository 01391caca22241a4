#include "sheet/templates/builder.h"

static const AleaTrait perception = { "perception", N_ ("Perception"), "wis" };

static const AleaTrait saves[] = {
  { "fortitude", N_ ("Fortitude"), "con" },
  { "reflex", N_ ("Reflex"), "dex" },
  { "will", N_ ("Will"), "wis" },
};

static const AleaTrait skills[] = {
  { "acrobatics", N_ ("Acrobatics"), "dex" },
  { "arcana", N_ ("Arcana"), "int" },
  { "athletics", N_ ("Athletics"), "str" },
  { "crafting", N_ ("Crafting"), "int" },
  { "deception", N_ ("Deception"), "cha" },
  { "diplomacy", N_ ("Diplomacy"), "cha" },
  { "intimidation", N_ ("Intimidation"), "cha" },
  { "medicine", N_ ("Medicine"), "wis" },
  { "nature", N_ ("Nature"), "wis" },
  { "occultism", N_ ("Occultism"), "int" },
  { "performance", N_ ("Performance"), "cha" },
  { "religion", N_ ("Religion"), "wis" },
  { "society", N_ ("Society"), "int" },
  { "stealth", N_ ("Stealth"), "dex" },
  { "survival", N_ ("Survival"), "wis" },
  { "thievery", N_ ("Thievery"), "dex" },
};

static const char *const ranks[] = { N_ ("Untrained"), N_ ("Trained"),   N_ ("Expert"),
                                     N_ ("Master"),    N_ ("Legendary"), NULL };

static void
build_skill (AleaSheet *sheet, const char *group, const AleaTrait *skill, AleaActionKind kind)
{
  alea_build_rank (sheet, group, skill->name, _ (skill->title), ranks);
  alea_build_action (sheet, group, _ (skill->title), kind, "1d20+@%s+min(@%s,1)*@level+2*@%s",
                     skill->basis, skill->name, skill->name);
}

void
alea_build_pf2e (AleaSheet *sheet)
{
  alea_build_value (sheet, _ ("Basics"), "level", _ ("Level"), "1");
  alea_build_value (sheet, _ ("Basics"), "hp", _ ("Hit points"), "18");
  alea_build_rank (sheet, _ ("Basics"), "weapons", _ ("Weapons"), ranks);
  alea_build_counter (sheet, _ ("Hit points"), "@hp", ALEA_REST_LONG);

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    alea_build_value (sheet, _ ("Abilities"), alea_abilities[i].name, _ (alea_abilities[i].title),
                      "+0")
        ->is_shown = TRUE;
  build_skill (sheet, _ ("Saves"), &perception, ALEA_KIND_CHECK);
  for (gsize i = 0; i < G_N_ELEMENTS (saves); i++)
    build_skill (sheet, _ ("Saves"), &saves[i], ALEA_KIND_SAVE);
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    build_skill (sheet, _ ("Skills"), &skills[i], ALEA_KIND_CHECK);
}
