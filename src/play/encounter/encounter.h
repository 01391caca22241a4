/* A fight: who is in it, in what order, and whose turn it is. A combatant is a sheet, so its hit
 * points, counters, conditions and buttons are those of any character. */

#pragma once

#include "sheet/sheet.h"

#define ALEA_MAX_COMBATANTS 500
/* The JSON values in all their sheets together, which bounds the memory that a file can ask for. */
#define ALEA_MAX_ENCOUNTER_WEIGHT 1000000
#define ALEA_MAX_ENCOUNTER_ROUND 999999
/* Either way from 0. */
#define ALEA_MAX_INITIATIVE 999999

/* A sheet as it was when it joined. Those who were made from it are of one kind. It never changes.
 */
typedef struct
{
  AleaSheet *sheet;
  /* The same as a tree and as text, and how many values those have. */
  JsonNode *node;
  char *json;
  guint weight;
} AleaOriginal;

AleaOriginal *alea_original_new (const AleaSheet *sheet);
AleaOriginal *alea_original_ref (AleaOriginal *original);
void alea_original_unref (AleaOriginal *original);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOriginal, alea_original_unref)

/* How a combatant looks to the table. */
typedef enum
{
  ALEA_LOOKS_WELL,
  ALEA_LOOKS_WOUNDED,
  ALEA_LOOKS_DOWN,
} AleaLooks;

typedef struct
{
  char *id;
  AleaOriginal *original;
  AleaSheet *sheet;
  /* The id of the stored sheet that a player plays from, or NULL. While that exists, `sheet` only
   * mirrors it. */
  char *character;
  /* NaN until it is known. */
  double initiative;
  /* Its hit points last changed in secret, so it keeps the looks that it had before, until the roll
   * with that id, which may be NULL, is revealed. */
  gboolean keeps_looks;
  AleaLooks looks;
  char *secret_roll;

  /* How the sheet differs from its original, once that has been worked out for the file. */
  GRefString *changes;
} AleaCombatant;

/* With a fresh id. */
AleaCombatant *alea_combatant_new (AleaOriginal *original, const AleaSheet *sheet);
AleaCombatant *alea_combatant_copy (const AleaCombatant *combatant);
void alea_combatant_free (AleaCombatant *combatant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaCombatant, alea_combatant_free)

void alea_combatant_set_sheet (AleaCombatant *combatant, const AleaSheet *sheet);
/* Gives it a fork of its sheet, to be changed. */
AleaSheet *alea_combatant_edit (AleaCombatant *combatant);

/* Sets its sheet after a change in play, which @roll_id caused unless that is NULL. */
void alea_combatant_follow_change (AleaCombatant *combatant, const AleaSheet *sheet,
                                   gboolean is_secret, const char *roll_id);

AleaLooks alea_combatant_get_looks (const AleaCombatant *combatant);
gboolean alea_combatant_is_down (const AleaCombatant *combatant);

static inline gboolean
alea_combatant_is_player (const AleaCombatant *combatant)
{
  return !combatant->sheet->is_creature;
}

typedef struct
{
  char *name;
  /* Each AleaCombatant, in the order of their turns. */
  GPtrArray *combatants;
  /* 0 until the fight starts, and only until then is nobody current. */
  guint round;
  AleaCombatant *current;
} AleaEncounter;

AleaEncounter *alea_encounter_new (const char *name);
/* Cheap, since the two share their sheets until one changes them. */
AleaEncounter *alea_encounter_copy (const AleaEncounter *encounter);
void alea_encounter_free (AleaEncounter *encounter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaEncounter, alea_encounter_free)

static inline AleaCombatant *
alea_encounter_get (const AleaEncounter *encounter, guint place)
{
  return encounter->combatants->pdata[place];
}

/* NULL if there is none with @id, which may be NULL too. */
AleaCombatant *alea_encounter_find (const AleaEncounter *encounter, const char *id);
AleaCombatant *alea_encounter_find_character (const AleaEncounter *encounter, const char *id);
guint alea_encounter_get_place (const AleaEncounter *encounter, const AleaCombatant *combatant);

guint alea_encounter_count_creatures (const AleaEncounter *encounter);

/* That of its first creature with a game, or else of its first player with one. */
const AleaGame *alea_encounter_get_game (const AleaEncounter *encounter);

/* Fails, naming the limit, unless @count more of @original fit. */
gboolean alea_encounter_has_room (const AleaEncounter *encounter, const AleaOriginal *original,
                                  guint count, GError **error);
