#include "sheet/templates/builder.h"

static const AleaTrait attributes[] = {
  { "strength", N_ ("Strength") },
  { "dexterity", N_ ("Dexterity") },
  { "stamina", N_ ("Stamina") },
  { "charisma", N_ ("Charisma") },
  { "manipulation", N_ ("Manipulation") },
  { "appearance", N_ ("Appearance") },
  { "perception", N_ ("Perception") },
  { "intelligence", N_ ("Intelligence") },
  { "wits", N_ ("Wits") },
};

/* Each with the attribute that it is most often rolled with. */
static const AleaTrait abilities[] = {
  { "alertness", N_ ("Alertness"), "perception" },
  { "athletics", N_ ("Athletics"), "dexterity" },
  { "brawl", N_ ("Brawl"), "dexterity" },
  { "drive", N_ ("Drive"), "dexterity" },
  { "empathy", N_ ("Empathy"), "perception" },
  { "firearms", N_ ("Firearms"), "dexterity" },
  { "intimidation", N_ ("Intimidation"), "manipulation" },
  { "investigation", N_ ("Investigation"), "perception" },
  { "leadership", N_ ("Leadership"), "charisma" },
  { "medicine", N_ ("Medicine"), "intelligence" },
  { "melee", N_ ("Melee"), "dexterity" },
  { "occult", N_ ("Occultism"), "intelligence" },
  { "stealth", N_ ("Stealth"), "dexterity" },
  { "subterfuge", N_ ("Subterfuge"), "manipulation" },
};

void
alea_build_wod (AleaSheet *sheet)
{
  alea_build_value (sheet, _ ("Basics"), "will", _ ("Willpower"), "5");
  alea_build_counter (sheet, _ ("Health"), "7", ALEA_REST_NEVER);
  alea_build_boost (sheet, _ ("Willpower Point"), "1",
                    alea_build_counter (sheet, _ ("Willpower"), "@will", ALEA_REST_LONG));

  alea_build_action (sheet, _ ("Basics"), _ ("Pool"), ALEA_KIND_CHECK, "(@pool)d10");
  alea_build_action (sheet, _ ("Basics"), _ ("Initiative"), ALEA_KIND_OTHER,
                     "1d10+@dexterity+@wits");
  alea_build_action (sheet, _ ("Basics"), _ ("Soak"), ALEA_KIND_SAVE, "(@stamina)d10");
  alea_build_action (sheet, _ ("Basics"), _ ("Willpower"), ALEA_KIND_SAVE, "(@will)d10");

  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    alea_build_value (sheet, _ ("Attributes"), attributes[i].name, _ (attributes[i].title), "2")
        ->is_shown = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (abilities); i++)
    {
      alea_build_value (sheet, _ ("Skills"), abilities[i].name, _ (abilities[i].title), "0");
      alea_build_action (sheet, _ ("Skills"), _ (abilities[i].title), ALEA_KIND_CHECK,
                         "(@%s+@%s)d10", abilities[i].basis, abilities[i].name);
    }
  alea_build_prompt (sheet, "pool", _ ("Pool size"), 5, 1, 30);
}
