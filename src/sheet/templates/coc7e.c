#include "sheet/templates/builder.h"

static const AleaTrait characteristics[] = {
  { "str", N_ ("Strength"), "50" },   { "con", N_ ("Constitution"), "50" },
  { "siz", N_ ("Size"), "50" },       { "dex", N_ ("Dexterity"), "50" },
  { "app", N_ ("Appearance"), "50" }, { "int", N_ ("Intelligence"), "50" },
  { "pow", N_ ("Power"), "50" },      { "edu", N_ ("Education"), "50" },
};

static const AleaTrait skills[] = {
  { "brawl", N_ ("Brawl"), "25" },
  { "charm", N_ ("Charm"), "15" },
  { "climb", N_ ("Climb"), "20" },
  { "credit_rating", N_ ("Credit Rating"), "0" },
  { "dodge", N_ ("Dodge"), "floor(@dex/2)" },
  { "drive", N_ ("Drive"), "20" },
  { "fast_talk", N_ ("Fast Talk"), "5" },
  { "first_aid", N_ ("First Aid"), "30" },
  { "handgun", N_ ("Handgun"), "20" },
  { "history", N_ ("History"), "5" },
  { "intimidate", N_ ("Intimidation"), "15" },
  { "jump", N_ ("Jump"), "20" },
  { "library_use", N_ ("Library Use"), "20" },
  { "listen", N_ ("Listen"), "20" },
  { "locksmith", N_ ("Locksmith"), "1" },
  { "medicine", N_ ("Medicine"), "1" },
  { "mythos", N_ ("Mythos"), "0" },
  { "occult", N_ ("Occultism"), "5" },
  { "persuade", N_ ("Persuasion"), "10" },
  { "psychology", N_ ("Psychology"), "10" },
  { "rifle", N_ ("Rifle"), "25" },
  { "spot_hidden", N_ ("Spot Hidden"), "25" },
  { "stealth", N_ ("Stealth"), "20" },
  { "swim", N_ ("Swim"), "20" },
  { "throw", N_ ("Throwing"), "20" },
  { "track", N_ ("Track"), "10" },
};

static AleaNamedValue *
build_trait (AleaSheet *sheet, const char *group, const AleaTrait *trait)
{
  alea_build_action (sheet, group, _ (trait->title), ALEA_KIND_CHECK, "1d100")->target =
      g_strconcat ("@", trait->name, NULL);
  return alea_build_value (sheet, group, trait->name, _ (trait->title), trait->basis);
}

/* These rise and fall in play, and are rolled against as they stand. */
static void
build_reserve (AleaSheet *sheet, const char *name)
{
  alea_build_counter (sheet, name, "99", ALEA_REST_NEVER)->spent = 49;
  alea_build_action (sheet, _ ("Saves"), name, ALEA_KIND_SAVE, "1d100")->target =
      g_strdup_printf ("@{%s}", name);
}

void
alea_build_coc7e (AleaSheet *sheet)
{
  alea_build_counter (sheet, _ ("Hit points"), "floor((@con+@siz)/10)", ALEA_REST_NEVER);
  alea_build_counter (sheet, _ ("Magic points"), "floor(@pow/5)", ALEA_REST_LONG);
  build_reserve (sheet, _ ("Sanity"));
  build_reserve (sheet, _ ("Luck"));

  for (gsize i = 0; i < G_N_ELEMENTS (characteristics); i++)
    build_trait (sheet, _ ("Attributes"), &characteristics[i])->is_shown = TRUE;
  alea_build_value (sheet, _ ("Attributes"), "damage_bonus", _ ("Damage bonus"), "0");
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    build_trait (sheet, _ ("Skills"), &skills[i]);
}
