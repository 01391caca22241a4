#include "import/dndbeyond.h"

/* The file's "armorTypeId". */
enum
{
  LIGHT = 1,
  MEDIUM,
  HEAVY,
  SHIELD,
};

/* These edits belong to no item. */
static int
read_edit (AleaBeyondCharacter *character, AleaBeyondEdit edit)
{
  for (JsonNode **node = character->edits; *node != NULL; node++)
    if (alea_number_at (*node, "typeId") == (int)edit)
      return alea_int_at (character->reading, *node, "value", 0);
  return 0;
}

/* The best that is worn, of shields or else of armour; or NULL. */
static JsonNode *
find_worn (AleaBeyondCharacter *character, gboolean is_shield)
{
  JsonNode *best = NULL;

  for (JsonNode **item = character->inventory; *item != NULL; item++)
    {
      JsonNode *definition = alea_at (*item, "definition");
      double kind = alea_number_at (definition, "armorTypeId");

      if (alea_flag_at (*item, "equipped") &&
          (is_shield ? kind == SHIELD : kind >= LIGHT && kind <= HEAVY) &&
          !(alea_number_at (best, "armorClass") >= alea_number_at (definition, "armorClass")))
        best = definition;
    }
  return best;
}

/* Of several ways to do without armour, only the best counts. */
static const char *
work_out_unarmored (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  const char *best = "";

  for (guint i = 0; i < character->modifiers->len; i++)
    {
      const AleaBeyondModifier *modifier =
          &g_array_index (character->modifiers, AleaBeyondModifier, i);
      const char *amount = g_str_equal (modifier->type, "set") &&
                                   g_str_equal (modifier->subtype, "unarmored-armor-class")
                               ? alea_beyond_get_amount (character, modifier->node)
                               : "";

      if (*amount != '\0')
        best = *best ? alea_keep (r, "max(%s,%s)", best, amount) : amount;
    }
  return alea_sum (
      r, "10", alea_beyond_has (character, "ignore", "unarmored-dex-ac-bonus") ? "" : "@dex", best);
}

static const char *
work_out_base (AleaBeyondCharacter *character, JsonNode *armor)
{
  AleaReading *r = character->reading;
  double kind = alea_number_at (armor, "armorTypeId");
  int edited = read_edit (character, ALEA_EDIT_BASE_ARMOR);

  if (edited > 0)
    return alea_digits (r, edited);
  if (armor == NULL)
    return work_out_unarmored (character);
  return alea_sum (r, alea_digits (r, alea_int_at (r, armor, "armorClass", 0)),
                   kind == LIGHT   ? "@dex"
                   : kind == HEAVY ? ""
                   : alea_beyond_has (character, "set", "ac-max-dex-armored-modifier")
                       ? "min(@dex,3)"
                       : "min(@dex,2)");
}

static void
read_armor_class (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  JsonNode *armor = find_worn (character, FALSE);
  JsonNode *shield = find_worn (character, TRUE);
  const char *armored = alea_beyond_sum (character, "bonus", "armored-armor-class");
  const char *unarmored = alea_beyond_sum (character, "bonus", "unarmored-armor-class");
  const char *sum = alea_sum (r, work_out_base (character, armor),
                              alea_digits (r, alea_int_at (r, shield, "armorClass", 0)),
                              alea_beyond_sum (character, "bonus", "armor-class"),
                              armor    ? armored
                              : shield ? ""
                                       : unarmored,
                              alea_digits (r, read_edit (character, ALEA_EDIT_ARMOR_MAGIC_BONUS) +
                                                  read_edit (character, ALEA_EDIT_ARMOR_BONUS)));
  int edited = read_edit (character, ALEA_EDIT_ARMOR_CLASS);

  alea_character_set (character->creature, "ac", edited > 0 ? alea_digits (r, edited) : sum);
}

void
alea_beyond_read_defenses (AleaBeyondCharacter *character)
{
  static const char *const types[] = { "resistance", "vulnerability", "immunity" };

  read_armor_class (character);
  for (guint i = 0; i < character->modifiers->len; i++)
    for (AleaDamageEffect effect = 0; effect <= ALEA_DAMAGE_IMMUNE; effect++)
      {
        AleaBeyondModifier *modifier = &g_array_index (character->modifiers, AleaBeyondModifier, i);

        if (!g_str_equal (modifier->type, types[effect]) || *modifier->restriction != '\0' ||
            alea_name_damage (modifier->subtype) == NULL)
          continue;
        alea_creature_add_resistance (character->creature, alea_damage_effect_names[effect],
                                      modifier->subtype, 0);
        modifier->is_used = TRUE;
      }
}
