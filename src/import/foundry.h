/* What the actors of all Foundry VTT systems share: their layout, and active effects. */

#pragma once

#include "import/reading.h"

/* The fields of an actor or an item, which are under "system" or, before Foundry 10, "data". */
JsonNode *alea_foundry_get_system (JsonNode *document);

/* Fails unless @actor is a character or a creature with a list of items, and gives that. */
JsonNode **alea_foundry_get_items (AleaReading *reading, JsonNode *actor);

const char *alea_foundry_get_name (AleaReading *reading, JsonNode *document);
gboolean alea_foundry_is_type (JsonNode *document, const char *type);

/* Says that @document, which is called @name, was left out for its type. */
void alea_foundry_warn_of_type (AleaReading *reading, const char *name, JsonNode *document);

/* The one of @items that gave @effect, or NULL. */
JsonNode *alea_foundry_find_origin (AleaReading *reading, JsonNode *effect, JsonNode **items);

typedef enum
{
  ALEA_CHANGE_CUSTOM,
  ALEA_CHANGE_MULTIPLY,
  ALEA_CHANGE_ADD,
  ALEA_CHANGE_DOWNGRADE,
  ALEA_CHANGE_UPGRADE,
  ALEA_CHANGE_OVERRIDE,
} AleaChangeMode;

typedef struct
{
  const char *effect;
  /* Without "system." or "data." before it. */
  const char *key;
  const char *value;
  AleaChangeMode mode;
  int priority;
  gboolean is_temporary;
} AleaChange;

GArray *alea_foundry_new_changes (void);
void alea_foundry_list_changes (AleaReading *reading, JsonNode *effect, GArray *changes);
void alea_foundry_warn_of_change (AleaReading *reading, const AleaChange *change);

typedef enum
{
  ALEA_FOUNDRY_UNREAD,
  ALEA_FOUNDRY_IRRELEVANT,
  ALEA_FOUNDRY_NUMBER,
  ALEA_FOUNDRY_FORMULA,
  ALEA_FOUNDRY_TEXT,
  ALEA_FOUNDRY_SET,
} AleaFoundryKind;

/* @patterns are set apart by blanks, and may hold `*`. */
typedef struct
{
  AleaFoundryKind kind;
  const char *patterns;
} AleaFieldRule;

AleaFoundryKind alea_foundry_classify (const char *key, const AleaFieldRule *rules);

/* Writes @changes into @document, as Foundry does before it works anything out. The first of
 * @rules that matches a key says how; they end with one that has no patterns. A change that might
 * matter but cannot be made gives a warning. */
void alea_foundry_apply_changes (AleaReading *reading, JsonNode *document, GArray *changes,
                                 const AleaFieldRule *rules);

/* Sets a field to a text, making the objects on its way. */
void alea_foundry_set_text (JsonNode *node, const char *path, const char *text);

/* See alea_description_at(). */
const char *alea_foundry_get_description (AleaReading *reading, JsonNode *item);

/* How many rounds @effect lasts; 0 if it does not say, or outlasts any fight. */
int alea_foundry_count_rounds (AleaReading *reading, JsonNode *effect);
