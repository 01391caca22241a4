#include "import/stat-block/layout.h"

#include "import/stat-block/passage.h"

void
alea_read_skills (AleaCreature *creature, const char *list)
{
  AleaReading *reading = creature->reading;
  AleaMatch skill;
  AleaMatch special;

  /* Brackets with a sign hold bonuses for special cases; others belong to the name. */
  for (const char *from = list;
       list != NULL &&
       alea_match_from (reading,
                        "(\\p{L}[\\p{L}'() ]{0,60}?):? ?" ALEA_SIGNED "(?: ?\\(([^()]*+)\\))?",
                        list, from, &skill);
       from = skill.end)
    {
      alea_creature_set_skill (creature, skill.group[1], alea_as_formula (reading, skill.group[2]));
      for (const char *at = skill.group[3]; alea_match_from (
               reading, ALEA_SIGNED " (\\p{L}[^,;+]{0,60})", skill.group[3], at, &special);
           at = special.end)
        alea_creature_set_skill (creature,
                                 alea_keep (reading, "%s (%s)", skill.group[1], special.group[2]),
                                 alea_as_formula (reading, special.group[1]));
    }
}

const char *
alea_read_thousands (AleaReading *reading, const char *number)
{
  return number ? alea_substitute (reading, "[.,]", number, "") : NULL;
}
