#include "import/bestiary/bestiary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "import/stat-block/passage.h"
#include "import/stat-block/plain-text.h"
#include "import/stat-block/resistances.h"

const char *const alea_bestiary_abilities[6] = { "strength",     "dexterity", "constitution",
                                                 "intelligence", "wisdom",    "charisma" };

const char *
alea_bestiary_number (AleaReading *reading, JsonNode *node, const char *path)
{
  return isnan (alea_number_at (node, path))
             ? NULL
             : alea_digits (reading, alea_int_at (reading, node, path, 0));
}

const char *
alea_bestiary_dice (AleaReading *reading, const char *text)
{
  return alea_as_formula (
      reading,
      alea_capture (reading, "(\\d{1,3}d(?!1\\b)\\d{1,3}(?: ?[+-] ?\\d{1,4}(?:d\\d{1,3})?){0,4})",
                    alea_make_plain (reading, text)));
}

void
alea_bestiary_read_bonuses (AleaCreature *creature, JsonNode *node, const char *path,
                            AleaStat *(*set) (AleaCreature *, const char *, const char *))
{
  JsonNode *bonuses = alea_at (node, path);

  if (!alea_has_object (node, path))
    return;
  for (const char **name = alea_keys_at (creature->reading, node, path); *name != NULL; name++)
    {
      JsonNode *bonus = alea_member (bonuses, *name);
      const char *text =
          bonus && JSON_NODE_HOLDS_VALUE (bonus) ? alea_text_at (creature->reading, bonus, "") : "";
      const char *number = alea_capture (creature->reading, "^\\+?(-?\\d{1,3})\\b", text);

      if (number != NULL)
        set (creature, *name, number);
    }
}

void
alea_bestiary_read_resistances (AleaCreature *creature, AleaDamageEffect effect, JsonNode *node)
{
  AleaReading *reading = creature->reading;
  const char *list = alea_has_array (node, "") ? "" : alea_text_at (reading, node, "");

  for (JsonNode **item = alea_list_at (reading, alea_has_array (node, "") ? node : NULL, "");
       *item != NULL && alea_reading_spend (reading, strlen (list)); item++)
    list = alea_keep (reading, "%s; %s", list,
                      alea_text_at (reading, *item, alea_has_object (*item, "") ? "name" : ""));
  /* A list that was cut at its commas has parted these from the condition that they share. */
  alea_read_resistances (
      creature, effect,
      alea_substitute (reading, "(?i)(bludgeoning|piercing); (?=(?:and )?(?:piercing|slashing))",
                       list, "\\1, "));
}

void
alea_bestiary_favor_initiative (AleaCreature *creature, int advantage)
{
  if (advantage != 0)
    alea_creature_set_skill (creature, _ ("Initiative"),
                             creature->initiative ? creature->initiative : creature->abilities[1])
        ->advantage = advantage;
}

void
alea_bestiary_add_entry (AleaReading *reading, GArray *entries, const char *name, const char *text)
{
  name = alea_substitute (reading, "[.:]$", alea_make_plain (reading, name), "");
  alea_cut_at_stops (reading, *name ? name : NULL, alea_make_plain (reading, text), entries);
}
