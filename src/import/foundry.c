#include "import/foundry.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/creature.h"
#include "import/description.h"
#include "import/reading.h"
#include "json/reader.h"

#define WORK_PER_CHANGE 1000
#define SECONDS_PER_ROUND 6

JsonNode *
alea_foundry_get_system (JsonNode *document)
{
  return alea_at (document, alea_has_object (document, "system") ? "system" : "data");
}

gboolean
alea_foundry_is_type (JsonNode *document, const char *type)
{
  return alea_text_is (document, "type", type);
}

JsonNode **
alea_foundry_get_items (AleaReading *reading, JsonNode *actor)
{
  const char *type = alea_tidy (reading, alea_text_at (reading, actor, "type"), "character");

  if (!alea_is_among (type, "character npc simple"))
    alea_reading_fail (reading, _ ("It is a Foundry VTT actor of type “%s”, not a character"),
                       type);
  if (!alea_has_array (actor, "items"))
    alea_reading_fail (reading, _ ("“%s” must be a list in [ ]"), "items");
  return alea_objects_at (reading, actor, "items");
}

const char *
alea_foundry_get_name (AleaReading *reading, JsonNode *document)
{
  return alea_tidy (reading,
                    alea_text_at (reading, document, alea_at (document, "name") ? "name" : "label"),
                    _ ("Unnamed"));
}

void
alea_foundry_warn_of_type (AleaReading *reading, const char *name, JsonNode *document)
{
  alea_reading_set_subject (reading, name);
  alea_reading_warn (reading, _ ("Its type, “%s”, is unknown, so it was left out"),
                     alea_tidy (reading, alea_text_at (reading, document, "type"), ""));
  alea_reading_set_subject (reading, NULL);
}

JsonNode *
alea_foundry_find_origin (AleaReading *reading, JsonNode *effect, JsonNode **items)
{
  const char *id = strrchr (alea_text_at (reading, effect, "origin"), '.');

  for (; id != NULL && *items != NULL && alea_reading_spend (reading, ALEA_WORK_PER_LOOK); items++)
    if (alea_text_is (*items, "_id", id + 1))
      return *items;
  return NULL;
}

GArray *
alea_foundry_new_changes (void)
{
  return g_array_new (FALSE, FALSE, sizeof (AleaChange));
}

/* Foundry 14 names the mode in "type". */
static AleaChangeMode
read_mode (AleaReading *reading, JsonNode *change)
{
  static const char *const names[] = { "custom",    "multiply", "add",
                                       "downgrade", "upgrade",  "override" };
  int mode = alea_int_at (reading, change, "mode", alea_at (change, "type") ? -1 : ALEA_CHANGE_ADD);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (mode == (int)i || alea_foundry_is_type (change, names[i]))
      return i;
  return ALEA_CHANGE_CUSTOM;
}

void
alea_foundry_list_changes (AleaReading *reading, JsonNode *effect, GArray *changes)
{
  const char *path = alea_at (effect, "changes") ? "changes" : "system.changes";

  for (JsonNode **node = alea_objects_at (reading, effect, path); *node != NULL; node++)
    {
      JsonNode *value = alea_at (*node, "value");
      AleaChange change = {
        .effect = alea_foundry_get_name (reading, effect),
        .key = alea_tidy (reading, alea_text_at (reading, *node, "key"), ""),
        .mode = read_mode (reading, *node),
        .is_temporary =
            alea_flag_at (effect, "duration.seconds") || alea_flag_at (effect, "duration.rounds") ||
            alea_flag_at (effect, "duration.turns") || alea_flag_at (effect, "duration.value") ||
            alea_flag_at (effect, "flags.tormenta20.durationScene"),
      };

      if (value != NULL && !JSON_NODE_HOLDS_VALUE (value))
        change.value = "{}";
      else if (value != NULL && json_node_get_value_type (value) == G_TYPE_BOOLEAN)
        change.value = json_node_get_boolean (value) ? "true" : "false";
      else
        change.value = alea_text_at (reading, value, "");

      change.priority = alea_int_at (reading, *node, "priority", (int)change.mode * 10);
      if (g_str_has_prefix (change.key, "system.") || g_str_has_prefix (change.key, "data."))
        change.key = strchr (change.key, '.') + 1;
      if (change.key[0] != '\0' && alea_reading_spend (reading, WORK_PER_CHANGE) &&
          !(change.mode == ALEA_CHANGE_ADD && alea_is_among (change.value, "0 +0")))
        g_array_append_val (changes, change);
    }
}

void
alea_foundry_warn_of_change (AleaReading *reading, const AleaChange *change)
{
  if (g_strcmp0 (reading->subject, change->effect) == 0)
    alea_reading_warn (reading, _ ("Its change to “%s” was left out"), change->key);
  else
    alea_reading_warn (reading, _ ("The effect “%s” changes “%s”, which was left out"),
                       change->effect, change->key);
}

AleaFoundryKind
alea_foundry_classify (const char *key, const AleaFieldRule *rules)
{
  for (; rules->patterns != NULL; rules++)
    {
      g_auto (GStrv) patterns = g_strsplit (rules->patterns, " ", -1);

      for (GStrv pattern = patterns; *pattern != NULL; pattern++)
        if (g_pattern_match_simple (*pattern, key))
          return rules->kind;
    }
  return ALEA_FOUNDRY_UNREAD;
}

/* Takes @value. */
static void
set_node (JsonNode *node, const char *path, JsonNode *value)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  GStrv name = names;

  for (; name[1] != NULL; node = alea_member (node, *name++))
    if (!alea_has_object (alea_member (node, *name), ""))
      json_object_set_object_member (json_node_get_object (node), *name, json_object_new ());
  json_object_set_member (json_node_get_object (node), *name, value);
}

void
alea_foundry_set_text (JsonNode *node, const char *path, const char *text)
{
  set_node (node, path, json_node_init_string (json_node_alloc (), text));
}

static gboolean
change_number (JsonNode *node, const AleaChange *change)
{
  g_autoptr (JsonNode) given = json_node_init_string (json_node_alloc (), change->value);
  double old = alea_number_at (node, change->key);
  double number = alea_number_at (given, "");

  if (isnan (number) || (isnan (old) && change->mode == ALEA_CHANGE_MULTIPLY))
    return FALSE;

  if (change->mode == ALEA_CHANGE_ADD && !isnan (old))
    number += old;
  else if (change->mode == ALEA_CHANGE_MULTIPLY)
    number *= old;
  else if (change->mode == ALEA_CHANGE_DOWNGRADE)
    number = fmin (old, number);
  else if (change->mode == ALEA_CHANGE_UPGRADE)
    number = fmax (old, number);

  if (isfinite (number))
    set_node (node, change->key, json_node_init_double (json_node_alloc (), number));
  return isfinite (number);
}

static gboolean
change_formula (AleaReading *reading, JsonNode *node, const AleaChange *change)
{
  JsonNode *field = alea_at (node, change->key);
  gboolean adds = change->mode == ALEA_CHANGE_ADD || change->mode == ALEA_CHANGE_CUSTOM;

  if (adds && alea_has_array (field, ""))
    json_array_add_string_element (json_node_get_array (field), change->value);
  else if (adds)
    alea_foundry_set_text (
        node, change->key,
        alea_sum (reading, alea_text_at (reading, node, change->key), change->value));
  else if (change->mode == ALEA_CHANGE_OVERRIDE)
    alea_foundry_set_text (node, change->key, change->value);
  else
    return (!isnan (alea_number_at (field, "")) ||
            alea_text_at (reading, node, change->key)[0] == '\0') &&
           change_number (node, change);
  return TRUE;
}

/* A word with a minus before it is taken out. */
static gboolean
change_set (AleaReading *reading, JsonNode *node, const AleaChange *change)
{
  gboolean removes = change->value[0] == '-';
  JsonArray *set = json_array_new ();

  if (change->mode != ALEA_CHANGE_OVERRIDE)
    for (JsonNode **item = alea_list_at (reading, node, change->key); *item != NULL; item++)
      if (g_strcmp0 (alea_json_get_string (*item), change->value + removes) != 0)
        json_array_add_element (set, json_node_copy (*item));
  if (!removes)
    json_array_add_string_element (set, change->value);

  set_node (node, change->key, json_node_init_array (json_node_alloc (), set));
  json_array_unref (set);
  return TRUE;
}

static gboolean
apply_change (AleaReading *reading, JsonNode *node, const AleaChange *change, AleaFoundryKind kind)
{
  switch (kind)
    {
    case ALEA_FOUNDRY_NUMBER:
      return change_number (node, change);
    case ALEA_FOUNDRY_FORMULA:
      return change_formula (reading, node, change);
    case ALEA_FOUNDRY_SET:
      return change_set (reading, node, change);
    case ALEA_FOUNDRY_TEXT:
      alea_foundry_set_text (node, change->key, change->value);
      return TRUE;
    default:
      return FALSE;
    }
}

static int
compare_priorities (gconstpointer a, gconstpointer b)
{
  return ((const AleaChange *)a)->priority - ((const AleaChange *)b)->priority;
}

void
alea_foundry_apply_changes (AleaReading *reading, JsonNode *document, GArray *changes,
                            const AleaFieldRule *rules)
{
  g_array_sort (changes, compare_priorities);
  for (guint i = 0; i < changes->len && reading->error == NULL; i++)
    {
      const AleaChange *change = &g_array_index (changes, AleaChange, i);
      AleaFoundryKind kind = alea_foundry_classify (change->key, rules);
      JsonNode *node =
          g_str_has_prefix (change->key, "flags.") ? document : alea_foundry_get_system (document);

      if (kind == ALEA_FOUNDRY_IRRELEVANT)
        continue;
      if (!alea_has_object (node, "") || !apply_change (reading, node, change, kind))
        alea_foundry_warn_of_change (reading, change);
      else if (change->is_temporary)
        alea_reading_warn (reading,
                           _ ("The temporary effect “%s” was on, and is counted in the numbers"),
                           change->effect);
    }
}

const char *
alea_foundry_get_description (AleaReading *reading, JsonNode *item)
{
  JsonNode *description = alea_at (alea_foundry_get_system (item), "description");

  return alea_description_at (reading, description,
                              alea_has_object (description, "") ? "value" : "");
}

int
alea_foundry_count_rounds (AleaReading *reading, JsonNode *effect)
{
  int rounds = alea_int_at (reading, effect, "duration.rounds", 0);

  if (rounds <= 0)
    rounds = alea_int_at (reading, effect, "duration.seconds", 0) / SECONDS_PER_ROUND;
  return rounds > 0 && rounds <= ALEA_MAX_COUNTED_ROUNDS ? rounds : 0;
}
