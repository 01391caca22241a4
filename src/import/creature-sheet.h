/* The parts of alea_creature_build_sheet(). */

#pragma once

#include "import/creature.h"
#include "import/starter.h"

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  const AleaStarter *starter;
  AleaSheet *sheet;
} AleaBuild;

/* creature-sheet.c */

/* Numbers *@name if one of @parts has it already. */
void alea_build_make_unique (AleaBuild *build, const GPtrArray *parts, char **name);

/* A d20, with @die as its modifier, plus @bonus. Either may be NULL. */
const char *alea_build_check (AleaBuild *build, const char *die, const char *bonus);

/* creature-powers.c: these put the powers before the sheet's other buttons. */

void alea_build_toggles (AleaBuild *build);
void alea_build_powers (AleaBuild *build);
gboolean alea_action_does_anything (const AleaAction *action);

/* creature-verify.c: takes out, with a warning, whatever cannot be rolled. */

void alea_build_verify (AleaBuild *build);

/* creature-mentions.c: warns of whatever was mentioned, and has left no other trace. */

void alea_build_list_mentions (AleaBuild *build);
