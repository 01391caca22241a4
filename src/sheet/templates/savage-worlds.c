#include "sheet/templates/builder.h"

#define UNTRAINED "1d4-2"

static const AleaTrait attributes[] = {
  { "agility", N_ ("Agility"), "1d6" }, { "smarts", N_ ("Smarts"), "1d6" },
  { "spirit", N_ ("Spirit"), "1d6" },   { "strength", N_ ("Strength"), "1d6" },
  { "vigor", N_ ("Vigor"), "1d6" },
};

static const AleaTrait skills[] = {
  { "athletics", N_ ("Athletics"), "1d4" },   { "knowledge", N_ ("Common Knowledge"), "1d4" },
  { "driving", N_ ("Drive"), UNTRAINED },     { "fighting", N_ ("Fight"), UNTRAINED },
  { "healing", N_ ("Healing"), UNTRAINED },   { "intimidation", N_ ("Intimidation"), UNTRAINED },
  { "notice", N_ ("Notice"), "1d4" },         { "persuasion", N_ ("Persuasion"), "1d4" },
  { "repair", N_ ("Repair"), UNTRAINED },     { "research", N_ ("Research"), UNTRAINED },
  { "shooting", N_ ("Shoot"), UNTRAINED },    { "stealth", N_ ("Stealth"), "1d4" },
  { "survival", N_ ("Survival"), UNTRAINED }, { "thievery", N_ ("Thievery"), UNTRAINED },
};

static AleaNamedValue *
build_trait (AleaSheet *sheet, const char *group, const AleaTrait *trait)
{
  alea_build_action (sheet, group, _ (trait->title), ALEA_KIND_CHECK, "@%s-@penalty", trait->name);
  return alea_build_value (sheet, group, trait->name, _ (trait->title), trait->basis);
}

void
alea_build_savage_worlds (AleaSheet *sheet)
{
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    build_trait (sheet, _ ("Attributes"), &attributes[i])->is_shown = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    build_trait (sheet, _ ("Skills"), &skills[i]);

  alea_build_prompt (sheet, "wounds", _ ("Wounds"), 0, 0, 3);
  alea_build_prompt (sheet, "fatigue", _ ("Fatigue"), 0, 0, 2);
  alea_build_value (sheet, _ ("Derived"), "penalty", _ ("Penalty"), "@wounds+@fatigue");
  alea_build_counter (sheet, _ ("Bennies"), "3", ALEA_REST_LONG);
}
