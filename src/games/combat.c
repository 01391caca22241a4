#include "games/combat.h"

#include <glib/gi18n-lib.h>

#include "json/fold.h"

#define MAX_DAMAGE_TYPES 64
#define MAX_SYNONYMS 8
#define MAX_CHOICES 16
#define MAX_NAMED 16
#define PLAIN_PERCENT 100
#define USUAL_VULNERABILITY 200
#define MAX_VULNERABILITY 1000

void
alea_combat_rules_init (AleaCombatRules *rules, AleaGameMemory *memory)
{
  rules->tallies = alea_game_memory_new_list (memory);
  rules->damage_types = alea_game_memory_new_list (memory);
  rules->saves = alea_game_memory_new_list (memory);
  rules->vulnerability = USUAL_VULNERABILITY;
  for (gsize i = 0; i < G_N_ELEMENTS (rules->rests); i++)
    rules->rests[i].recoveries = alea_game_memory_new_list (memory);
}

/* A label, or a list of labels that mean the same. */
static AleaNames
read_names (AleaMember member)
{
  g_autoptr (GArray) items = NULL;
  GPtrArray *names;

  if (member.node == NULL || !JSON_NODE_HOLDS_ARRAY (member.node))
    return alea_member_read_translations (member);

  items = alea_member_list_items (member, MAX_SYNONYMS);
  names = alea_game_memory_new_list (member.reader->memory);
  for (guint i = 0; i < items->len; i++)
    for (AleaNames name = alea_member_read_translations (alea_member_at (items, i));
         name != NULL && *name != NULL; name++)
      g_ptr_array_add (names, (gpointer)*name);
  if (names->len == 0)
    alea_member_fail (member, _ ("It is missing"));
  g_ptr_array_add (names, NULL);
  return (AleaNames)names->pdata;
}

static GPtrArray *
read_list_of_names (AleaMember member)
{
  g_autoptr (GArray) items = alea_member_list_items (member, MAX_NAMED);
  GPtrArray *list = alea_game_memory_new_list (member.reader->memory);

  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (list, (gpointer)read_names (alea_member_at (items, i)));
  return list;
}

static void
read_hit_points (AleaCombatRules *rules, AleaMember member)
{
  alea_member_allow (member, "counter temporary hit_dice tallies");
  rules->hit_points = read_names (alea_member_get (member, "counter"));
  rules->temporary = read_names (alea_member_get (member, "temporary"));
  rules->hit_dice = read_names (alea_member_get (member, "hit_dice"));
  rules->tallies = read_list_of_names (alea_member_get (member, "tallies"));
}

static void
read_damage (AleaCombatRules *rules, AleaMember member)
{
  g_autoptr (GArray) types =
      alea_member_list_members (alea_member_get (member, "types"), MAX_DAMAGE_TYPES);

  alea_member_allow (member, "types vulnerability");
  rules->vulnerability =
      alea_member_read_integer (alea_member_get (member, "vulnerability"), PLAIN_PERCENT,
                                MAX_VULNERABILITY, USUAL_VULNERABILITY);
  for (guint i = 0; i < types->len; i++)
    {
      AleaDamageType *type = alea_game_memory_take (member.reader->memory, AleaDamageType, 1);

      type->id = alea_member_keep_name (alea_member_at (types, i));
      type->names = read_names (alea_member_at (types, i));
      g_ptr_array_add (rules->damage_types, type);
    }
}

static void
read_concentration (AleaCombatRules *rules, AleaMember member)
{
  if (member.node == NULL)
    return;
  alea_member_allow (member, "save dc");
  rules->concentration_save = read_names (alea_member_require (member, "save"));
  rules->concentration_dc = alea_member_read_text (alea_member_require (member, "dc"));
}

static void
read_initiative (AleaCombatRules *rules, AleaMember member)
{
  static const char *const orders[] = { "highest", "lowest", "manual", NULL };

  alea_member_allow (member, "action formula order");
  rules->initiative_action = read_names (alea_member_get (member, "action"));
  rules->initiative_formula = alea_member_read_text (alea_member_get (member, "formula"));
  rules->order =
      alea_member_read_choice (alea_member_get (member, "order"), orders, ALEA_ORDER_HIGHEST);
}

static void
read_question (AleaRestRule *rest, AleaMember member)
{
  if (member.node == NULL)
    return;
  alea_member_allow (member, "label choices default");
  rest->question = alea_member_read_label (alea_member_require (member, "label"));
  rest->choices = alea_member_read_labels (alea_member_get (member, "choices"), MAX_CHOICES);
  if (rest->choices == NULL)
    alea_member_fail (alea_member_get (member, "choices"), _ ("It is missing"));
  else
    rest->usual_choice = alea_member_read_integer (
        alea_member_get (member, "default"), 0, (int)g_strv_length ((GStrv)rest->choices) - 1, 0);
}

/* A rest that only refills may be just its label. */
static void
read_rest (AleaRestRule *rest, AleaMember member)
{
  g_autoptr (GArray) recoveries = NULL;

  if (member.node == NULL || !JSON_NODE_HOLDS_OBJECT (member.node) ||
      alea_pick_language (member.node) != NULL)
    {
      rest->label = alea_member_read_label (member);
      return;
    }

  alea_member_allow (member, "label hit_die question restores");
  rest->label = alea_member_read_label (alea_member_require (member, "label"));
  rest->hit_die = alea_member_read_text (alea_member_get (member, "hit_die"));
  read_question (rest, alea_member_get (member, "question"));

  recoveries = alea_member_list_items (alea_member_get (member, "restores"), MAX_NAMED);
  for (guint i = 0; i < recoveries->len; i++)
    {
      AleaMember item = alea_member_at (recoveries, i);
      AleaRecovery *recovery = alea_game_memory_take (member.reader->memory, AleaRecovery, 1);

      alea_member_allow (item, "counter amount");
      recovery->counter = read_names (alea_member_require (item, "counter"));
      recovery->amount = alea_member_read_text (alea_member_require (item, "amount"));
      g_ptr_array_add (rest->recoveries, recovery);
    }
}

void
alea_combat_rules_read (AleaCombatRules *rules, AleaMember root)
{
  AleaMember rests = alea_member_get (root, "rests");

  read_hit_points (rules, alea_member_get (root, "hit_points"));
  read_damage (rules, alea_member_get (root, "damage"));
  rules->saves = read_list_of_names (alea_member_get (root, "saves"));
  read_concentration (rules, alea_member_get (root, "concentration"));
  read_initiative (rules, alea_member_get (root, "initiative"));

  alea_member_allow (rests, "short long");
  rules->has_own_rests = rests.node != NULL;
  read_rest (&rules->rests[0], alea_member_get (rests, "short"));
  read_rest (&rules->rests[1], alea_member_get (rests, "long"));
}

/* Folding takes time, and the first letters settle most cases. */
static gboolean
start_differently (const char *one, const char *other)
{
  return g_ascii_isalpha (one[0]) && g_ascii_isalpha (other[0]) &&
         g_ascii_tolower (one[0]) != g_ascii_tolower (other[0]);
}

gboolean
alea_names_include (AleaNames names, const char *name)
{
  g_autofree char *wanted = NULL;

  for (; name != NULL && names != NULL && *names != NULL; names++)
    {
      g_autofree char *folded = start_differently (*names, name) ? NULL : alea_fold_text (*names);

      if (folded != NULL && wanted == NULL)
        wanted = g_strstrip (alea_fold_text (name));
      if (folded != NULL && g_str_equal (folded, wanted))
        return TRUE;
    }
  return FALSE;
}

const AleaDamageType *
alea_find_damage_type (const AleaCombatRules *rules, const char *name)
{
  for (guint i = 0; name != NULL && i < rules->damage_types->len; i++)
    {
      const AleaDamageType *type = rules->damage_types->pdata[i];

      if (g_ascii_strcasecmp (type->id, name) == 0 || alea_names_include (type->names, name))
        return type;
    }
  return NULL;
}

gboolean
alea_damage_types_match (const AleaCombatRules *rules, const char *a, const char *b)
{
  const AleaDamageType *type;

  if (g_strcmp0 (a, b) == 0 || alea_names_include ((const char *const[]){ a, NULL }, b))
    return TRUE;
  type = alea_find_damage_type (rules, a);
  return type != NULL && type == alea_find_damage_type (rules, b);
}

AleaNames
alea_find_save (const AleaCombatRules *rules, const char *name)
{
  for (guint i = 0; i < rules->saves->len; i++)
    if (alea_names_include (rules->saves->pdata[i], name))
      return rules->saves->pdata[i];
  return NULL;
}
