/* The bestiaries of 5etools, whose prose is marked up with tags such as {@hit 4}. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/bestiary/bestiary.h"
#include "import/stat-block/passage.h"
#include "import/stat-block/resistances.h"
#include "json/reader.h"

#define MAX_COPIES 8
#define MAX_TAG_DEPTH 4

static const char *const lists[] = { "trait",     "action", "bonus",       "reaction",
                                     "legendary", "mythic", "spellcasting" };

/* Before the tag's first argument, and after it. Any other tag stands for its text. */
static const struct
{
  const char *tag;
  const char *before;
  const char *after;
} tags[] = {
  { "h", "Hit: ", "" },
  { "m", "Miss: ", "" },
  { "hom", "Hit or Miss: ", "" },
  { "dc", "DC ", "" },
  { "actSave", "", " Saving Throw:" },
  { "actSaveFail", "Failure:", "" },
  { "actSaveFailBy", "Failure by ", " or more:" },
  { "actSaveSuccess", "Success:", "" },
  { "actSaveSuccessOrFail", "Failure or Success:", "" },
  { "actTrigger", "Trigger:", "" },
  { "actResponse", "Response:", "" },
};

static JsonNode *
recognise (JsonNode *node)
{
  gboolean has_numbers = alea_has_object (node, "hp") && alea_member (node, "ac") != NULL &&
                         alea_member (node, "str") != NULL;

  return alea_member (node, "name") != NULL && (has_numbers || alea_at (node, "_copy.name") != NULL)
             ? node
             : NULL;
}

static const char *
spell_out_tag (AleaReading *reading, const char *tag, const char *arguments)
{
  g_auto (GStrv) parts = g_strsplit (arguments, "|", 4);
  const char *text = parts[0] ? parts[0] : "";

  if (alea_is_among (tag, "atk atkr"))
    return strchr (text, 'm') == NULL ? "Ranged Attack:"
           : strchr (text, 'r')       ? "Melee or Ranged Attack:"
                                      : "Melee Attack:";
  if (alea_is_among (tag, "hit d20"))
    return alea_keep (reading, "%s%s", g_ascii_isdigit (*text) ? "+" : "", text);
  if (g_str_equal (tag, "recharge"))
    return alea_keep (reading, "(Recharge %s)", *text ? text : "6");
  if (g_str_equal (tag, "actSaveFail"))
    text = "";
  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    if (g_str_equal (tag, tags[i].tag))
      return alea_keep (reading, "%s%s%s", tags[i].before, text, tags[i].after);
  /* A link may give its own words, after its source. */
  if (g_strv_length (parts) > 2 && *parts[2] &&
      !alea_is_among (tag, "dice damage scaledice scaledamage"))
    text = parts[2];
  return alea_keep (reading, "%s", text);
}

/* The innermost first. */
static const char *
spell_out (AleaReading *reading, const char *text)
{
  for (guint depth = 0; depth < MAX_TAG_DEPTH && strstr (text, "{@") != NULL; depth++)
    {
      g_autoptr (GString) plain = g_string_new (NULL);
      const char *from = text;
      AleaMatch tag;

      for (; alea_match_from (reading, "\\{@(\\w++) ?([^{}]*+)\\}", text, from, &tag);
           from = tag.end)
        g_string_append (g_string_append_len (plain, from, tag.start - from),
                         spell_out_tag (reading, tag.group[1], tag.group[2]));
      text = alea_keep (reading, "%s%s", plain->str, from);
    }
  return text;
}

/* Entries nest as lists and named items; JSON's own limit bounds how deep. */
static void
append_entries (AleaReading *reading, JsonNode *node, GString *out)
{
  static const char *const members[] = { "headerEntries", "entries", "entry",
                                         "items",         "rows",    "footerEntries" };

  if (node == NULL)
    return;
  if (JSON_NODE_HOLDS_VALUE (node))
    g_string_append_printf (out, "%s\n", alea_text_at (reading, node, ""));
  else if (JSON_NODE_HOLDS_OBJECT (node))
    for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
      append_entries (reading, alea_member (node, members[i]), out);
  else
    for (JsonNode **item = alea_list_at (reading, node, ""); *item != NULL; item++)
      {
        const char *name = alea_has_object (*item, "") ? alea_text_at (reading, *item, "name") : "";

        if (*name)
          g_string_append_printf (out, "\n%s. ",
                                  alea_substitute (reading, "^\\d+[.:] |[.:]$", name, ""));
        append_entries (reading, *item, out);
      }
}

/* An item is a type, a remark, or a list of the same with a note of when they hold. */
static void
read_resistances (AleaCreature *creature, AleaDamageEffect effect, JsonNode *node,
                  const char *field)
{
  AleaReading *reading = creature->reading;
  g_autoptr (GString) list = g_string_new (alea_text_at (reading, node, "preNote"));

  for (JsonNode **item = alea_list_at (reading, node, field); *item != NULL; item++)
    if (JSON_NODE_HOLDS_VALUE (*item))
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                              alea_text_at (reading, *item, ""));
    else if (alea_has_array (*item, field))
      read_resistances (creature, effect, *item, field);
    else
      alea_reading_warn (reading, _ ("“%s” is not counted in the numbers"),
                         alea_tidy (reading,
                                    spell_out (reading, alea_text_at (reading, *item, "special")),
                                    field));
  if (list->len > 0)
    alea_read_resistances (creature, effect,
                           alea_keep (reading, "%s %s", list->str,
                                      spell_out (reading, alea_text_at (reading, node, "note"))));
}

static void
read_initiative (AleaCreature *creature, JsonNode *node)
{
  AleaReading *reading = creature->reading;
  double challenge = alea_number_at (node, alea_has_object (node, "cr") ? "cr.cr" : "cr");
  int proficiency = challenge >= 5 && challenge <= 30 ? 2 + ((int)challenge - 1) / 4 : 2;

  creature->initiative = alea_bestiary_number (
      reading, node, alea_has_object (node, "initiative") ? "initiative.initiative" : "initiative");
  if (creature->initiative == NULL && alea_at (node, "initiative.proficiency") != NULL)
    creature->initiative = alea_digits (
        reading, (int)g_ascii_strtoll (creature->abilities[1], NULL, 10) +
                     proficiency * alea_int_at (reading, node, "initiative.proficiency", 0));
  alea_bestiary_favor_initiative (creature,
                                  alea_text_is (node, "initiative.advantageMode", "dis")
                                      ? -1
                                      : alea_text_is (node, "initiative.advantageMode", "adv"));
}

/* A copy's changes to one list, as far as they add, remove or replace whole entries. */
static void
modify_list (AleaReading *reading, JsonArray *list, JsonNode *change)
{
  const char *mode = alea_text_at (reading, change, "mode");
  const char *field = g_str_equal (mode, "removeArr") ? "names" : "replace";
  JsonNode *items = alea_member (change, "items");

  if (!alea_is_among (mode,
                      "appendArr prependArr insertArr replaceArr replaceOrAppendArr removeArr"))
    {
      alea_reading_warn (reading,
                         _ ("Some of its changes to the creature that it copies were not made"));
      return;
    }
  for (guint i = json_array_get_length (list);
       i-- > 0 && alea_reading_spend (reading, ALEA_WORK_PER_LOOK);)
    {
      const char *name = alea_text_at (reading, json_array_get_element (list, i), "name");

      if (alea_has_array (change, field) ? alea_holds (reading, change, field, name)
                                         : alea_text_is (change, field, name))
        json_array_remove_element (list, i);
    }
  if (alea_has_object (items, ""))
    json_array_add_element (list, json_node_copy (items));
  else
    for (JsonNode **item = alea_objects_at (reading, items, ""); *item != NULL; item++)
      json_array_add_element (list, json_node_copy (*item));
}

static void
modify (AleaReading *reading, JsonObject *whole, const char *field, JsonNode *changes)
{
  JsonNode *single[] = { changes, NULL };
  JsonNode *old = json_object_get_member (whole, field);
  g_autoptr (JsonArray) list = json_array_new ();
  gboolean is_list = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    is_list |= g_str_equal (field, lists[i]);
  for (JsonNode **item = alea_list_at (reading, is_list ? old : NULL, ""); *item != NULL; item++)
    json_array_add_element (list, json_node_copy (*item));

  for (JsonNode **change = alea_has_array (changes, "") ? alea_list_at (reading, changes, "")
                                                        : single;
       *change != NULL; change++)
    /* Changing words, as for a creature's name, changes no roll. */
    if (alea_text_is (*change, "mode", "replaceTxt") &&
        !alea_match (
            reading,
            "(?i)\\d|\\b(?:acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)\\b(?! \\p{L})|damage",
            alea_text_at (reading, *change, "with"), NULL))
      continue;
    else if (is_list)
      modify_list (reading, list, *change);
    else
      alea_reading_warn (reading,
                         _ ("Some of its changes to the creature that it copies were not made"));
  if (is_list)
    json_object_set_array_member (whole, field, g_steal_pointer (&list));
}

static JsonNode *
find_original (AleaCreature *creature, JsonNode *copy)
{
  const char *name = alea_text_at (creature->reading, copy, "_copy.name");
  const char *source = alea_text_at (creature->reading, copy, "_copy.source");
  JsonArray *all =
      alea_has_array (creature->siblings, "") ? json_node_get_array (creature->siblings) : NULL;

  for (guint i = 0; all != NULL && i < json_array_get_length (all); i++)
    {
      JsonNode *other = json_array_get_element (all, i);

      if (other != copy && alea_text_is (other, "name", name) &&
          alea_text_is (other, "source", source))
        return other;
    }
  alea_reading_fail (creature->reading, _ ("It is a copy of “%s”, which is not in this file"),
                     name);
  return NULL;
}

/* Gives @whole the members of @node, over those of what it copies. */
static void
gather (AleaCreature *creature, JsonNode *node, JsonObject *whole, guint depth)
{
  AleaReading *reading = creature->reading;

  if (alea_member (node, "_copy") != NULL && depth == MAX_COPIES)
    alea_reading_fail (reading, _ ("It is a copy of a copy more than %d times"), MAX_COPIES);
  else if (alea_member (node, "_copy") != NULL)
    gather (creature, find_original (creature, node), whole, depth + 1);

  for (const char **key = alea_keys_at (reading, node, ""); *key != NULL; key++)
    json_object_set_member (
        whole, *key, json_node_copy (json_object_get_member (json_node_get_object (node), *key)));
  for (const char **key = alea_keys_at (reading, node, "_copy._mod"); *key != NULL; key++)
    modify (reading, whole, *key, alea_member (alea_at (node, "_copy._mod"), *key));
  if (alea_at (node, "_copy._templates") != NULL || alea_at (node, "_copy._trait") != NULL)
    alea_reading_warn (reading,
                       _ ("Some of its changes to the creature that it copies were not made"));
}

static void
describe (AleaCreature *creature, JsonNode *own)
{
  AleaReading *reading = creature->reading;
  g_autoptr (GArray) entries = alea_entries_new ();
  g_autoptr (JsonObject) whole = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), whole);
  const char *defense = !alea_has_array (own, "ac") && alea_at (own, "ac") ? "ac" : NULL;

  gather (creature, own, whole, 0);
  if (reading->error != NULL)
    return;
  creature->name = alea_text_at (reading, own, "name");
  creature->trait = alea_text_at (reading, own, "source");
  creature->defense = alea_bestiary_number (reading, node,
                                            defense                          ? defense
                                            : alea_has_object (node, "ac.0") ? "ac.0.ac"
                                                                             : "ac.0");
  creature->hit_points = alea_bestiary_number (
      reading, node, alea_at (node, "hp.average") ? "hp.average" : "hp.special");
  creature->hit_point_dice =
      alea_bestiary_dice (reading, alea_text_at (reading, node, "hp.formula"));
  for (guint i = 0; i < G_N_ELEMENTS (alea_dnd5e_ability_ids); i++)
    alea_dnd5e_set_score (creature, i, alea_int_at (reading, node, alea_dnd5e_ability_ids[i], 10));
  read_initiative (creature, node);
  alea_bestiary_read_bonuses (creature, node, "save", alea_creature_set_save);
  alea_bestiary_read_bonuses (creature, node, "skill", alea_creature_set_skill);
  read_resistances (creature, ALEA_DAMAGE_RESISTANT, node, "resist");
  read_resistances (creature, ALEA_DAMAGE_VULNERABLE, node, "vulnerable");
  read_resistances (creature, ALEA_DAMAGE_IMMUNE, node, "immune");

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (JsonNode **action = alea_objects_at (reading, node, lists[i]); *action != NULL; action++)
      {
        g_autoptr (GString) text = g_string_new (NULL);

        append_entries (reading, *action, text);
        alea_bestiary_add_entry (reading, entries,
                                 spell_out (reading, alea_text_at (reading, *action, "name")),
                                 spell_out (reading, text->str));
      }
  alea_read_dnd5e_entries (creature, entries);

  for (JsonNode **variant = alea_objects_at (reading, node, "variant"); *variant != NULL; variant++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      append_entries (reading, *variant, text);
      alea_creature_mention (
          creature, alea_tidy (reading, alea_text_at (reading, *variant, "name"), _ ("Unnamed")),
          spell_out (reading, text->str));
    }
}

const AleaFormat alea_format_5etools = {
  .name = "5etools",
  .title = "5etools",
  .game = "dnd5e",
  .recognise = recognise,
  .describe = describe,
};
