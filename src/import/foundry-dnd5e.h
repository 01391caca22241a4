/* An actor of Foundry's dnd5e system, as the parts of its format share it. */

#pragma once

#include "import/dnd5e-spells.h"
#include "import/foundry-terms.h"
#include "import/reading.h"

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  AleaFoundryScope scope;

  JsonNode *document;
  JsonNode *system;
  JsonNode *flags;
  JsonNode **items;
  gboolean is_npc;
  int level;
  guint n_classes;
  AleaSpellcasting casting;

  /* What `@mod`, `@item.level` and `@scaling.increase` stand for in the item that is being read, or
   * NULL. */
  const char *modifier;
  const char *spell_level;
  const char *steps;
  /* What Great Weapon Fighting does to dice, or NULL. */
  const char *great_weapon_rule;
  /* The AleaPower of each melee attack with a weapon. */
  GPtrArray *melee;
} AleaDnd5eActor;

/* foundry-dnd5e-data.c: what formulas refer to, and effects that are in force. */

const char *alea_dnd5e_actor_resolve (gpointer data, const char *path);
const char *alea_dnd5e_actor_get_spell_modifier (AleaDnd5eActor *actor, JsonNode *item);
const char *alea_dnd5e_actor_get_class_level (AleaDnd5eActor *actor, JsonNode *class_item);

/* The levels in the class of a class or a subclass; for any other item, the character's. */
int alea_dnd5e_actor_count_levels (AleaDnd5eActor *actor, JsonNode *item);
int alea_dnd5e_actor_get_npc_caster_level (AleaDnd5eActor *actor);

JsonNode **alea_dnd5e_actor_list_advancements (AleaDnd5eActor *actor, JsonNode *item);
gboolean alea_dnd5e_item_lacks_attunement (JsonNode *item);
void alea_dnd5e_actor_apply_effects (AleaDnd5eActor *actor);
void alea_dnd5e_actor_apply_enchantments (AleaDnd5eActor *actor, JsonNode *item);

/* Those that are in force, or else those that the player could put in force. Of the second, only
 * the ones that @item gives; with NULL, those that no item does. */
GPtrArray *alea_dnd5e_actor_list_effects (AleaDnd5eActor *actor, gboolean are_on, JsonNode *item);
gboolean alea_dnd5e_change_matters (const char *key);

/* The squashed identifier, or else name, which says what an item is in any language. */
const char *alea_dnd5e_item_get_key (AleaDnd5eActor *actor, JsonNode *item);

/* Adds each term of a Foundry formula, under the type in its [ ] or else under @type. */
void alea_dnd5e_actor_add_damage (AleaDnd5eActor *actor, GPtrArray *parts, const char *text,
                                  const char *type, AleaDamageRole role);

/* foundry-dnd5e-rolls.c: what an item can roll, whichever layout it has. */

typedef struct
{
  /* In Foundry's notation. @step is added for each level of a spell above its own. */
  const char *text;
  const char *step;
  /* More of its own dice for each such level (-1 for all of them again), and whether only every
   * other level counts. */
  int dice_per_step;
  gboolean scales_by_halves;
  const char *type;
} AleaDnd5ePart;

typedef struct
{
  /* "" unless it is one of the item's several activities. */
  const char *name;
  /* Foundry's key for the bonuses that apply: "mwak", "rsak", "heal", "save" and so on. */
  const char *mode;
  gboolean is_attack;
  /* Only the first, in one or two hands, is a weapon's own die. */
  gboolean has_base;
  GArray *parts;
  const char *versatile;
  const char *modifier;
  const char *to_hit;
  gboolean is_flat;
  int threshold;
  const char *critical_damage;
  /* Dice that are no damage, such as Bardic Inspiration. */
  const char *other;
  const char *save;
  const char *save_dc;
  /* "half", "none" or "full"; "" if the file does not say. */
  const char *success;
  gboolean spends_slot;
  gboolean spends_use;
} AleaDnd5eRoll;

/* A list of AleaDnd5eRoll. */
GArray *alea_dnd5e_item_list_rolls (AleaDnd5eActor *actor, JsonNode *item);
gboolean alea_dnd5e_item_has_property (AleaDnd5eActor *actor, JsonNode *item, const char *property);
const char *alea_dnd5e_item_get_category (AleaDnd5eActor *actor, JsonNode *item);

/* foundry-dnd5e-damage.c */

/* What a roll's damage is made of besides its parts. */
typedef struct
{
  AleaCast cast;
  /* Unless it is "", it stands in for the first part. */
  const char *first;
  const char *magic;
  /* For a weapon's own dice, or NULL. */
  const char *dice_rule;
} AleaDnd5eDamageOptions;

void alea_dnd5e_roll_add_damage (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll,
                                 const AleaDnd5eDamageOptions *options, GPtrArray *parts);
gboolean alea_dnd5e_roll_has_dice (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll);
gboolean alea_dnd5e_roll_scales (const AleaDnd5eRoll *roll);

/* What the actor adds to the "attack" or the "damage" of such rolls, in Foundry's notation. */
const char *alea_dnd5e_roll_get_bonus (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll,
                                       const char *what);

/* foundry-dnd5e-items.c */

void alea_dnd5e_actor_add_items (AleaDnd5eActor *actor);

/* foundry-dnd5e-toggles.c */

/* Of the effects that are off, such as Rage, which @item gives; with NULL, of those that none does.
 * If it @is_hostile, those for its target are left out. Gives the first toggle, or NULL. */
AleaOption *alea_dnd5e_actor_add_toggles (AleaDnd5eActor *actor, JsonNode *item,
                                          gboolean is_hostile);

/* foundry-dnd5e-defenses.c */

void alea_dnd5e_actor_read_defenses (AleaDnd5eActor *actor);
