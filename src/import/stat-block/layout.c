#include "import/stat-block/layout.h"

#include "import/stat-block/passage.h"

void
alea_read_skills (AleaCreature *creature, const char *list)
{
  AleaReading *reading = creature->reading;
  AleaMatch skill;

  if (list == NULL)
    return;
  /* Brackets with a sign hold a bonus for special cases; others belong to the name. */
  list = alea_substitute (reading, "\\([^()]*[+-] ?\\d[^()]*\\)", list, "");
  for (const char *from = list;
       alea_match_from (reading, "(\\p{L}[\\p{L}'() ]{0,60}?):? ?" ALEA_SIGNED, list, from, &skill);
       from = skill.end)
    alea_creature_set_skill (creature, skill.group[1], alea_as_formula (reading, skill.group[2]));
}

const char *
alea_read_thousands (AleaReading *reading, const char *number)
{
  return number ? alea_substitute (reading, "[.,]", number, "") : NULL;
}
