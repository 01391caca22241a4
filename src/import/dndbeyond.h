/* A character from D&D Beyond, as the parts of its format share it. */

#pragma once

#include "import/dnd5e-spells.h"

typedef struct
{
  const char *type;
  const char *subtype;
  /* When it applies, in words; "" for always. */
  const char *restriction;
  JsonNode *node;
  /* The class that it comes from, or NULL. */
  JsonNode *class_node;
  /* What nothing has asked for in the end is reported. */
  gboolean is_used;
} AleaBeyondModifier;

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  JsonNode *node;
  JsonNode **classes;
  JsonNode **inventory;
  JsonNode **edits;
  /* Its AleaBeyondModifier that are in force. */
  GArray *modifiers;
  AleaSpellcasting casting;
  const char *spell_modifier;
  gboolean has_elven_accuracy;
  /* The AleaPower of each attack that Rage adds to. */
  GPtrArray *melee;
} AleaBeyondCharacter;

/* What the player changed by hand, in "characterValues". */
typedef enum
{
  ALEA_EDIT_ARMOR_CLASS = 1,
  ALEA_EDIT_ARMOR_MAGIC_BONUS = 2,
  ALEA_EDIT_ARMOR_BONUS = 3,
  ALEA_EDIT_BASE_ARMOR = 4,
  ALEA_EDIT_NAME = 8,
  ALEA_EDIT_DAMAGE_BONUS = 10,
  ALEA_EDIT_TO_HIT_BONUS = 12,
  ALEA_EDIT_TO_HIT = 13,
  ALEA_EDIT_OFF_HAND = 18,
  ALEA_EDIT_SKILL = 23,
  ALEA_EDIT_SKILL_BONUS = 24,
  ALEA_EDIT_SKILL_MAGIC_BONUS = 25,
  ALEA_EDIT_SKILL_PROFICIENCY = 26,
  ALEA_EDIT_SKILL_ABILITY = 27,
  ALEA_EDIT_PACT_WEAPON = 28,
  ALEA_EDIT_HEX_WEAPON = 29,
  ALEA_EDIT_WEAPON_PROFICIENCY = 33,
  ALEA_EDIT_SAVE = 38,
  ALEA_EDIT_SAVE_BONUS = 39,
  ALEA_EDIT_SAVE_MAGIC_BONUS = 40,
  ALEA_EDIT_SAVE_PROFICIENCY = 41,
} AleaBeyondEdit;

/* dndbeyond-modifiers.c */

void alea_beyond_list_modifiers (AleaBeyondCharacter *character);
void alea_beyond_warn_of_unused (AleaBeyondCharacter *character);

/* @subtypes are set apart by blanks. Only modifiers without a restriction count. */
gboolean alea_beyond_has (AleaBeyondCharacter *character, const char *type, const char *subtypes);
const char *alea_beyond_sum (AleaBeyondCharacter *character, const char *type,
                             const char *subtypes);

/* What one modifier adds. */
const char *alea_beyond_get_amount (AleaBeyondCharacter *character, JsonNode *modifier);
const char *alea_beyond_get_dice (AleaReading *reading, JsonNode *dice);

/* "str" for the ability 1, and so on; "" for any other. */
const char *alea_beyond_get_ability (JsonNode *node, const char *path);

/* The value of an edit to the skill or the save @id, or to an item, an action or a spell. */
JsonNode *alea_beyond_find_edit (AleaBeyondCharacter *character, AleaBeyondEdit edit, int id);
JsonNode *alea_beyond_find_edit_of (AleaBeyondCharacter *character, AleaBeyondEdit edit,
                                    JsonNode *entity);

/* A class lists the features of all its levels, and those that an optional one has replaced. */
gboolean alea_beyond_is_gained (AleaBeyondCharacter *character, JsonNode *class_node,
                                JsonNode *feature);

/* The class feature, the racial trait, the feat or the option that has one of the squashed @names.
 */
JsonNode *alea_beyond_find_feature (AleaBeyondCharacter *character, const char *names);

/* dndbeyond-attacks.c */

void alea_beyond_add_weapons (AleaBeyondCharacter *character);
const char *alea_beyond_get_name (AleaBeyondCharacter *character, JsonNode *entity);

/* An action that is an attack. */
void alea_beyond_add_attack (AleaBeyondCharacter *character, JsonNode *node, const char *uses,
                             gboolean is_custom);

/* Everyone has one, but only some files say so. */
void alea_beyond_add_unarmed_strike (AleaBeyondCharacter *character);

/* dndbeyond-features.c */

void alea_beyond_add_features (AleaBeyondCharacter *character);
void alea_beyond_add_items (AleaBeyondCharacter *character);

/* Gives the name of the counter, or NULL. @uses may be NULL. */
const char *alea_beyond_add_uses (AleaBeyondCharacter *character, const char *name, JsonNode *uses);
const char *alea_beyond_get_action_dice (AleaReading *reading, JsonNode *node);
const char *alea_beyond_get_action_type (JsonNode *node);

/* The type of the damage or healing that a modifier's dice are; NULL if they are neither. */
const char *alea_beyond_get_roll_type (AleaReading *reading, JsonNode *modifier);

/* dndbeyond-snippets.c */

/* The first dice of a feature's plain @text with what is added to them, as in "1d10 +
 * {{classlevel}}"; "" if there are none. @dice, unless it is "", stands in for those dice. */
const char *alea_beyond_read_snippet (AleaBeyondCharacter *character, JsonNode *action,
                                      const char *text, const char *dice);

/* dndbeyond-defenses.c */

void alea_beyond_read_defenses (AleaBeyondCharacter *character);

/* dndbeyond-spells.c */

void alea_beyond_add_spells (AleaBeyondCharacter *character);
