#include "sheet/templates/builder.h"

static const AleaTrait skills[] = {
  { "athletics", N_ ("Athletics") },
  { "burglary", N_ ("Burglary") },
  { "contacts", N_ ("Contacts") },
  { "crafts", N_ ("Crafting") },
  { "deceive", N_ ("Deception") },
  { "drive", N_ ("Drive") },
  { "empathy", N_ ("Empathy") },
  { "fight", N_ ("Fight") },
  { "investigate", N_ ("Investigation") },
  { "lore", N_ ("Lore") },
  { "notice", N_ ("Notice") },
  { "physique", N_ ("Physique") },
  { "provoke", N_ ("Provoke") },
  { "rapport", N_ ("Rapport") },
  { "resources", N_ ("Resources") },
  { "shoot", N_ ("Shoot") },
  { "stealth", N_ ("Stealth") },
  { "will", N_ ("Will") },
};

void
alea_build_fate (AleaSheet *sheet)
{
  /* Translators: in Fate, the fate points that a character starts each game with. */
  alea_build_value (sheet, _ ("Basics"), "refresh", C_ ("Fate", "Refresh"), "3");
  alea_build_boost (sheet, _ ("Invoked Aspect"), "2",
                    alea_build_counter (sheet, _ ("Fate points"), "@refresh", ALEA_REST_LONG));
  alea_build_counter (sheet, _ ("Physical stress"), "2+min(2,ceil(@physique/2))", ALEA_REST_SHORT);
  alea_build_counter (sheet, _ ("Mental stress"), "2+min(2,ceil(@will/2))", ALEA_REST_SHORT);

  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    {
      alea_build_value (sheet, _ ("Skills"), skills[i].name, _ (skills[i].title), "+0");
      alea_build_action (sheet, _ ("Skills"), _ (skills[i].title), ALEA_KIND_CHECK, "4dF+@%s",
                         skills[i].name);
    }
}
