#include "games/game-file.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

#include "games/check-file.h"
#include "json/reader.h"
#include "json/writer.h"

#define VERSION 1
#define MAX_CHECKS 32
#define MAX_SPARE_DICE 2
/* More than any part of a check may have, even with as many again that are null. */
#define MAX_MERGED_MEMBERS 256

void
alea_game_free (AleaGame *game)
{
  alea_game_memory_free (game->memory);
  g_free (game);
}

static JsonNode *
new_object (void)
{
  g_autoptr (JsonObject) object = json_object_new ();

  return json_node_init_object (json_node_alloc (), object);
}

static const char *
pick_known (JsonNode *label, AleaTextTest is_known, gconstpointer data)
{
  g_autoptr (GList) texts = NULL;

  if (is_known == NULL || !JSON_NODE_HOLDS_OBJECT (label) ||
      is_known (alea_pick_language (label), data))
    return alea_pick_language (label);
  texts = json_object_get_values (json_node_get_object (label));
  for (const GList *text = texts; text != NULL; text = text->next)
    if (alea_json_get_string (text->data) != NULL &&
        is_known (alea_json_get_string (text->data), data))
      return alea_json_get_string (text->data);
  return alea_pick_language (label);
}

JsonNode *
alea_translate_labels (JsonNode *node)
{
  return alea_translate_labels_to_known (node, NULL, NULL);
}

JsonNode *
alea_translate_labels_to_known (JsonNode *node, AleaTextTest is_known, gconstpointer data)
{
  g_autoptr (GList) names = NULL;
  g_autoptr (JsonArray) items = NULL;
  JsonNode *copy;

  if (alea_pick_language (node) != NULL)
    return json_node_init_string (json_node_alloc (), pick_known (node, is_known, data));
  if (JSON_NODE_HOLDS_ARRAY (node))
    {
      items = json_array_new ();
      for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
        json_array_add_element (
            items, alea_translate_labels_to_known (
                       json_array_get_element (json_node_get_array (node), i), is_known, data));
      return json_node_init_array (json_node_alloc (), items);
    }
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return json_node_copy (node);

  copy = new_object ();
  names = json_object_get_members (json_node_get_object (node));
  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_member (
        json_node_get_object (copy), name->data,
        alea_translate_labels_to_known (
            json_object_get_member (json_node_get_object (node), name->data), is_known, data));
  return copy;
}

/* Checks */

/* Those of @base keep their order, and a new one goes before the next of them that @own names. */
static GList *
merge_names (JsonObject *base, JsonObject *own)
{
  g_autoptr (GList) own_names = json_object_get_members (own);
  GList *names = json_object_get_members (base);
  GList *next = NULL;

  for (const GList *name = g_list_last (own_names); name != NULL; name = name->prev)
    {
      if (!json_object_has_member (base, name->data))
        names = g_list_insert_before (names, next, name->data);
      next = g_list_find_custom (names, name->data, (GCompareFunc)g_strcmp0);
    }
  return names;
}

/* A label is replaced whole. */
static JsonNode *
overlay (JsonNode *base, JsonNode *own)
{
  g_autoptr (GList) names = NULL;
  JsonNode *both;

  if (base == NULL || own == NULL || !JSON_NODE_HOLDS_OBJECT (base) ||
      !JSON_NODE_HOLDS_OBJECT (own) || alea_pick_language (own) != NULL ||
      json_object_get_size (json_node_get_object (own)) > MAX_MERGED_MEMBERS ||
      json_object_get_size (json_node_get_object (base)) > MAX_MERGED_MEMBERS)
    return json_node_copy (own ? own : base);

  both = new_object ();
  names = merge_names (json_node_get_object (base), json_node_get_object (own));
  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_member (
        json_node_get_object (both), name->data,
        overlay (json_object_get_member (json_node_get_object (base), name->data),
                 json_object_get_member (json_node_get_object (own), name->data)));
  return both;
}

static gboolean
looks_at_result (const AleaGameCheck *check)
{
  return check->judges_formula && (check->reducers->len > 0 || check->asks_first_sides);
}

static void
add_check (AleaGame *game, AleaMember member)
{
  AleaGameCheck *check = alea_check_read (member);

  g_ptr_array_add (game->checks, check);
  game->reads_dice |= looks_at_result (check);
  for (guint kind = 0; kind < G_N_ELEMENTS (game->judges); kind++)
    if (check->kinds >> kind & 1 && game->judges[kind] != NULL)
      alea_member_fail (alea_member_get (member, "judges"), _ ("“%s” judges that kind already"),
                        game->judges[kind]->id);
    else if (check->kinds >> kind & 1)
      game->judges[kind] = check;
}

/* About the least that it can be written in. */
static gsize
measure (JsonNode *node)
{
  const char *text = alea_json_get_string (node);
  gsize size = 2 + (text ? strlen (text) : 0);
  JsonObjectIter members;

  for (guint i = 0;
       JSON_NODE_HOLDS_ARRAY (node) && i < json_array_get_length (json_node_get_array (node)); i++)
    size += measure (json_array_get_element (json_node_get_array (node), i));
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return size;

  json_object_iter_init (&members, json_node_get_object (node));
  while (json_object_iter_next (&members, &text, &node))
    size += strlen (text) + 3 + measure (node);
  return size;
}

/* Values may ask whether a follow-up was taken, so those stay, but are never offered. */
static JsonObject *
outline_check (const AleaGameCheck *check, JsonObject *whole)
{
  static const char *const kept[] = { "label", "inputs", "dice", "values", "readings" };
  JsonObject *outline = json_object_new ();
  g_autoptr (JsonObject) follow_ups = json_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    if (json_object_has_member (whole, kept[i]))
      json_object_set_member (outline, kept[i], json_object_dup_member (whole, kept[i]));
  for (guint i = 0; i < check->follow_ups->len; i++)
    {
      JsonObject *never = json_object_new ();

      json_object_set_string_member (never, "when", "0");
      json_object_set_object_member (
          follow_ups, ((const AleaFollowUp *)check->follow_ups->pdata[i])->id, never);
    }
  if (check->follow_ups->len > 0)
    json_object_set_object_member (outline, "follow_ups", g_steal_pointer (&follow_ups));
  return outline;
}

/* @nodes are what each check was read from. */
static const char *
keep_outline (const AleaGame *game, const GPtrArray *nodes)
{
  g_autoptr (JsonNode) outline = new_object ();

  for (guint i = 0; i < game->checks->len; i++)
    {
      const AleaGameCheck *check = game->checks->pdata[i];

      if (!check->judges_formula)
        json_object_set_object_member (
            json_node_get_object (outline), check->id,
            outline_check (check, json_node_get_object (nodes->pdata[i])));
    }
  return json_object_get_size (json_node_get_object (outline)) > 0
             ? alea_game_memory_keep (game->memory, json_to_string (outline, FALSE))
             : NULL;
}

static void
read_checks (AleaGame *game, AleaMember checks)
{
  g_autoptr (GArray) members = alea_member_list_members (checks, MAX_CHECKS);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify)json_node_unref);
  gsize size = 0;

  for (guint i = 0; i < members->len && checks.reader->error == NULL; i++)
    {
      AleaMember member = alea_member_at (members, i);
      const char *like = alea_member_read_text (alea_member_get (member, "like"));
      int base = like ? alea_find_id (game->checks, like) : -1;

      if (like != NULL && base < 0)
        alea_member_fail (alea_member_get (member, "like"),
                          _ ("No check before this is named “%s”"), like);
      g_ptr_array_add (nodes,
                       member.node = overlay (base >= 0 ? nodes->pdata[base] : NULL, member.node));
      if ((size += measure (member.node)) > ALEA_MAX_GAME_FILE_SIZE)
        alea_member_fail (member, _ ("With what “like” copies, the checks come to more than %d kB"),
                          ALEA_MAX_GAME_FILE_SIZE / 1000);
      add_check (game, member);
    }
  if (game->path != NULL && checks.reader->error == NULL)
    game->outline = keep_outline (game, nodes);
}

/* Formulas */

static guint
read_sides (AleaMember member)
{
  return (guint)alea_member_read_integer (member, 2, ALEA_MAX_GAME_SIDES, 0);
}

static void
read_critical (AleaGame *game, AleaMember member)
{
  static const char *const names[] = { "same",    "dice",      "total",     "dice-total",
                                       "maximum", "best-half", "maximized", NULL };

  alea_member_allow (member, "weapon extra adds_die range multiplier traits");
  for (AleaDamageRole role = 0; role < G_N_ELEMENTS (game->critical); role++)
    game->critical[role] = alea_member_read_choice (alea_member_get (member, alea_role_names[role]),
                                                    names, ALEA_CRITICAL_SAME);
  game->critical_die = (int)read_sides (alea_member_get (member, "adds_die"));
  game->has_crit_range = alea_member_read_flag (alea_member_get (member, "range"));
  game->has_crit_multiplier = alea_member_read_flag (alea_member_get (member, "multiplier"));
  game->has_critical_traits = alea_member_read_flag (alea_member_get (member, "traits"));
}

static void
read_formulas (AleaGame *game, AleaMember member)
{
  AleaMember advantage = alea_member_get (member, "advantage");
  AleaMember target = alea_member_get (member, "target");

  alea_member_allow (member,
                     "advantage target rival_die explodes least_damage critical house_rules");
  game->rival_die = read_sides (alea_member_get (member, "rival_die"));
  game->explodes = alea_member_read_flag (alea_member_get (member, "explodes"));
  game->least_damage = alea_member_read_integer (alea_member_get (member, "least_damage"), 0,
                                                 ALEA_MAX_GAME_NUMBER, 0);
  game->house_rules =
      alea_member_read_choices (alea_member_get (member, "house_rules"), alea_house_rule_names);
  read_critical (game, alea_member_get (member, "critical"));

  alea_member_allow (target, "usual low_is_good per_die");
  game->usual_target =
      alea_member_read_integer (alea_member_get (target, "usual"), 1, ALEA_MAX_GAME_NUMBER, 0);
  game->low_is_good = alea_member_read_flag (alea_member_get (target, "low_is_good"));
  game->target_is_per_die = read_sides (alea_member_get (target, "per_die"));

  if (advantage.node == NULL)
    return;
  alea_member_allow (advantage, "sides most shares_units");
  game->advantage_sides = read_sides (alea_member_get (advantage, "sides"));
  game->max_advantage =
      (guint)alea_member_read_integer (alea_member_get (advantage, "most"), 1, MAX_SPARE_DICE, 1);
  game->advantage_shares_units =
      alea_member_read_flag (alea_member_get (advantage, "shares_units"));
}

/* The whole */

/* It is read as a sheet's part, by the layer that knows those. */
static const char *
keep_object (AleaMember member)
{
  g_autoptr (GArray) members = alea_member_list_members (member, G_MAXUINT);

  return members->len > 0
             ? alea_game_memory_keep (member.reader->memory, alea_json_print_document (member.node))
             : NULL;
}

static void
read_game (AleaGame *game, AleaMember root)
{
  alea_member_read_choice (alea_member_require (root, "format"),
                           (const char *const[]){ "alea-game", NULL }, 0);
  if (alea_member_read_integer (alea_member_require (root, "version"), 1, G_MAXINT, VERSION) >
      VERSION)
    alea_member_fail (alea_member_get (root, "version"), _ ("It needs a newer version of Alea"));
  alea_member_allow (root,
                     "format version id name checks formulas hit_points damage saves concentration "
                     "initiative rests effects sheet creature attack builders");

  game->name = alea_member_read_text (alea_member_require (root, "id"));
  alea_member_check_id (alea_member_get (root, "id"), game->name);
  game->title = alea_member_read_label (alea_member_require (root, "name"));
  read_checks (game, alea_member_require (root, "checks"));
  read_formulas (game, alea_member_get (root, "formulas"));

  alea_combat_rules_read (&game->combat, root);
  game->sheet = keep_object (alea_member_get (root, "sheet"));
  game->creature = keep_object (alea_member_get (root, "creature"));
  game->effects = keep_object (alea_member_get (root, "effects"));
  game->builders = keep_object (alea_member_get (root, "builders"));
  game->attack = keep_object (alea_member_get (root, "attack"));
}

static AleaGame *
new_blank (void)
{
  AleaGame *game = g_new0 (AleaGame, 1);

  game->memory = alea_game_memory_new ();
  game->checks = alea_game_memory_new_list (game->memory);
  alea_combat_rules_init (&game->combat, game->memory);
  return game;
}

AleaGame *
alea_game_new_stand_in (const char *id, const char *outline)
{
  g_autoptr (GStringChunk) paths = g_string_chunk_new (BUFSIZ);
  g_autoptr (JsonNode) checks = outline ? alea_json_parse (outline, strlen (outline), NULL) : NULL;
  AleaGame *game = new_blank ();
  AleaGameReader reader = { game->memory, paths };

  read_checks (game, (AleaMember){ &reader, checks, "", "" });
  if (reader.error != NULL)
    {
      g_error_free (reader.error);
      alea_game_free (game);
      game = new_blank ();
    }
  game->name = game->title = alea_game_memory_keep (game->memory, g_strdup (id));
  game->outline = alea_game_memory_keep (game->memory, g_strdup (outline));
  game->is_missing = TRUE;
  return game;
}

AleaGame *
alea_game_from_json (JsonNode *root, const char *path, GError **error)
{
  g_autoptr (GStringChunk) paths = g_string_chunk_new (BUFSIZ);
  g_autoptr (AleaGame) game = new_blank ();
  AleaGameReader reader = { game->memory, paths };

  game->path = alea_game_memory_keep (game->memory, g_strdup (path));
  read_game (game, (AleaMember){ &reader, root, "", "" });
  if (reader.error == NULL)
    return g_steal_pointer (&game);

  g_propagate_error (error, reader.error);
  return NULL;
}
