/* Characters and threats of Foundry VTT's Tormenta20 system, from its version 1.2 on. Its stored
 * totals are zero or stale, so all are worked out again. */

#include "import/foundry-tormenta20.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/format.h"
#include "import/foundry.h"
#include "import/reading.h"

#define TOP_LEVEL 20
/* The first level of the first class gives this many times a later one's hit points. */
#define FIRST_LEVEL_FACTOR 4

typedef struct
{
  /* Foundry's key, and the one that it had before version 1.3. */
  const char *key;
  const char *old_key;
  /* The value on the sheet. */
  const char *name;
  const char *attribute;
} Skill;

static const Skill skills[] = {
  { "acro", "acr", "acrobacia", "des" },   { "ades", "ade", "adestramento", "car" },
  { "atle", "atl", "atletismo", "for" },   { "atua", "atu", "atuacao", "car" },
  { "cava", "cav", "cavalgar", "des" },    { "conh", "con", "conhecimento", "int" },
  { "cura", "cur", "cura", "sab" },        { "dipl", "dip", "diplomacia", "car" },
  { "enga", "eng", "enganacao", "car" },   { "fort", "for", "fortitude", "con" },
  { "furt", "fur", "furtividade", "des" }, { "guer", "gue", "guerra", "int" },
  { "inic", "ini", "iniciativa", "des" },  { "inti", "int", "intimidacao", "car" },
  { "intu", "intu", "intuicao", "sab" },   { "inve", "inv", "investigacao", "int" },
  { "joga", "jog", "jogatina", "car" },    { "ladi", "lad", "ladinagem", "des" },
  { "luta", "lut", "luta", "for" },        { "mist", "mis", "misticismo", "int" },
  { "nobr", "nob", "nobreza", "int" },     { "ofic", "ofi", "oficio", "int" },
  { "perc", "per", "percepcao", "sab" },   { "pilo", "pil", "pilotagem", "des" },
  { "pont", "pon", "pontaria", "des" },    { "refl", "ref", "reflexos", "des" },
  { "reli", "rel", "religiao", "sab" },    { "sobr", "sob", "sobrevivencia", "sab" },
  { "vont", "von", "vontade", "sab" },
};

static const char *const attributes[] = { "@for", "@des", "@con", "@int", "@sab", "@car" };

static JsonNode *
recognise (JsonNode *root)
{
  return alea_at (alea_foundry_get_system (root), "atributos.for") ? root : NULL;
}

const char *
alea_tormenta_get_attribute (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    if (g_str_equal (attributes[i] + 1, key))
      return attributes[i];
  return NULL;
}

JsonNode *
alea_tormenta_get_flags (JsonNode *document)
{
  return alea_at (document, alea_at (document, "flags.t20") ? "flags.t20" : "flags.tormenta20");
}

static const char *
bonus_at (AleaTormentaActor *actor, JsonNode *node, const char *path)
{
  return alea_foundry_bonus_at (&actor->scope, node, path);
}

static const char *
resolve_class_level (AleaTormentaActor *actor, const char *name)
{
  AleaReading *r = actor->reading;

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "classe") &&
        g_str_equal (alea_squash (r, alea_foundry_get_name (r, *item)), alea_squash (r, name)))
      return alea_digits (r, alea_int_at (r, alea_foundry_get_system (*item), "niveis", 0));
  return NULL;
}

static const char *
resolve (gpointer data, const char *path)
{
  AleaTormentaActor *actor = data;
  g_auto (GStrv) names = g_strsplit (path, ".", 4);
  guint n_names = g_strv_length (names);

  if (alea_is_among (path, "nivel attributes.nivel.value"))
    return "@nivel";
  if (alea_is_among (path, "treino attributes.treino"))
    return "@treino";
  if (g_str_equal (path, "meionivel"))
    return "floor(@nivel/2)";
  if (g_str_equal (path, "patamar"))
    return "(1+floor((@nivel+1)/6))";
  if (g_str_equal (path, "atributoChave"))
    return alea_tormenta_get_attribute (
        alea_text_at (actor->reading, actor->system,
                      alea_at (actor->system, path) ? path : "attributes.conjuracao"));
  if (n_names == 2 && g_str_equal (names[0], "nvl"))
    return resolve_class_level (actor, names[1]);
  if (n_names == 3 && g_str_equal (names[0], "atributos") &&
      g_str_equal (names[2], actor->has_scores ? "mod" : "value"))
    return alea_tormenta_get_attribute (names[1]);
  return alea_tormenta_get_attribute (path);
}

static int
read_threat_level (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;
  const char *path = alea_at (actor->system, "attributes.nd") ? "attributes.nd" : "detalhes.nd";
  const char *rating = alea_text_at (r, actor->system, path);
  double number = alea_number_at (actor->system, path);

  if (g_ascii_toupper (*rating) == 'S')
    return TOP_LEVEL;
  if (!isnan (number))
    return (int)CLAMP (number, 1, ALEA_MAX_LEVEL);
  return strchr (rating, '/') ? 1 : 0;
}

static void
read_level (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;
  int level = 0;

  for (JsonNode **item = actor->items; *item != NULL && !actor->is_npc; item++)
    if (alea_foundry_is_type (*item, "classe"))
      {
        alea_reading_set_subject (r, alea_foundry_get_name (r, *item));
        level += alea_require_int (r, alea_foundry_get_system (*item), "niveis", 0, ALEA_MAX_LEVEL);
        alea_reading_set_subject (r, NULL);
      }
  if (actor->is_npc)
    level = read_threat_level (actor);

  if (level == 0)
    {
      level = MAX (alea_int_at (r, actor->system, "attributes.nivel.value", 1), 1);
      alea_reading_warn (r, _ ("The character has no class, so its level was taken to be %d"),
                         level);
    }
  alea_character_set_number (actor->creature, "nivel", level);
}

int
alea_tormenta_compute_bonus (AleaTormentaActor *actor, const char *bonus)
{
  int number = 0;

  if (!alea_character_compute (actor->creature, bonus, &number))
    alea_reading_warn (actor->reading, _ ("The formula “%s” was not understood, and was left out"),
                       bonus);
  return CLAMP (number, -ALEA_MAX_SCORE, ALEA_MAX_SCORE);
}

/* Twice, since a bonus may refer to another attribute. */
static void
read_attributes (AleaTormentaActor *actor, gboolean with_bonuses)
{
  AleaReading *r = actor->reading;

  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    {
      const char *path = alea_keep (r, "atributos.%s", attributes[i] + 1);
      JsonNode *node = alea_at (actor->system, path);
      int number =
          alea_require_int (r, actor->system,
                            alea_keep (r, "%s.%s", path, actor->has_scores ? "value" : "base"),
                            -ALEA_MAX_SCORE, ALEA_MAX_SCORE) +
          alea_int_at (r, node, "racial", 0);

      if (with_bonuses)
        number += alea_tormenta_compute_bonus (
            actor, alea_sum (r, bonus_at (actor, node, "bonus"), bonus_at (actor, node, "temp")));
      alea_character_set_modifier (actor->creature, attributes[i] + 1,
                                   actor->has_scores ? (int)floor ((number - 10) / 2.0) : number);
    }
}

static void
read_attribute_checks (AleaTormentaActor *actor)
{
  JsonNode *bonuses = alea_at (actor->system, "modificadores.atributos");

  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    alea_character_add_bonus (
        actor->creature, alea_character_find_ability_check (actor->creature, attributes[i]),
        alea_sum (
            actor->reading, bonus_at (actor, bonuses, "geral"),
            bonus_at (actor, bonuses, i < G_N_ELEMENTS (attributes) / 2 ? "fisicos" : "mentais"),
            bonus_at (actor, bonuses, attributes[i] + 1)));
}

/* Skills */

/* Files of version 1.4 can have the flags "pda" and "st" swapped. */
static gboolean
suffers_from_armour (AleaTormentaActor *actor, const char *name, JsonNode *node)
{
  JsonNode *all = alea_at (actor->system, "pericias");
  gboolean are_swapped = alea_flag_at (all, "acro.st") && alea_flag_at (all, "reli.pda") &&
                         alea_flag_at (all, "guer.pda");

  return alea_is_among (name, "acrobacia furtividade ladinagem") ||
         alea_flag_at (node, are_swapped ? "st" : "pda");
}

static const char *
get_size_bonus (AleaTormentaActor *actor)
{
  static const char *const bonuses[][2] = {
    { "min", "5" }, { "peq", "2" }, { "gra", "-2" }, { "eno", "-5" }, { "col", "-10" }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (bonuses); i++)
    if (alea_text_is (actor->system, "tracos.tamanho", bonuses[i][0]))
      return bonuses[i][1];
  return "";
}

/* @name is the value that holds the training. */
static const char *
make_check (AleaTormentaActor *actor, const char *name, JsonNode *node, const char *usual,
            const char *attribute)
{
  AleaReading *r = actor->reading;
  JsonNode *bonuses = alea_at (actor->system, "modificadores.pericias");

  if (attribute == NULL)
    attribute = alea_tormenta_get_attribute (alea_text_at (r, node, "atributo"));
  if (attribute == NULL)
    attribute = alea_tormenta_get_attribute (usual);

  return alea_sum (
      r, "floor(@nivel/2)", attribute, alea_keep (r, "@%s*@treino", name),
      suffers_from_armour (actor, name, node) ? "-abs(@penalidade)" : "",
      alea_flag_at (node, "size") || g_str_equal (name, "furtividade") ? get_size_bonus (actor)
                                                                       : "",
      bonus_at (actor, node, "outros"), bonus_at (actor, node, "condi"),
      bonus_at (actor, node, "temp"), bonus_at (actor, node, "bonus"),
      bonus_at (actor, bonuses, "geral"),
      alea_is_among (name, "fortitude reflexos vontade") ? bonus_at (actor, bonuses, "resistencia")
                                                         : "",
      bonus_at (actor, bonuses, alea_is_among (name, "luta pontaria") ? "ataque" : "semataque"),
      *attribute == '@' ? bonus_at (actor, bonuses, alea_keep (r, "atr.%s", attribute + 1)) : "");
}

static const Skill *
find_skill (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    if (g_str_equal (skills[i].key, key) || g_str_equal (skills[i].old_key, key))
      return &skills[i];
  return NULL;
}

static JsonNode *
get_skill_node (AleaTormentaActor *actor, const Skill *skill)
{
  JsonNode *all = alea_at (actor->system, "pericias");

  return alea_member (all, alea_member (all, skill->key) ? skill->key : skill->old_key);
}

const char *
alea_tormenta_make_check (AleaTormentaActor *actor, const char *key, const char *attribute)
{
  const Skill *skill = find_skill (key);

  return skill ? make_check (actor, skill->name, get_skill_node (actor, skill), skill->attribute,
                             attribute)
               : NULL;
}

const AleaStat *
alea_tormenta_find_skill (AleaTormentaActor *actor, const char *key)
{
  const Skill *skill = find_skill (key);

  return skill ? alea_character_find_stat (actor->creature, skill->name) : NULL;
}

/* A craft, or a skill of the table's own. */
static void
add_skill (AleaTormentaActor *actor, const char *key, JsonNode *node)
{
  static const char *const crafts[][2] = {
    { "alfa", "Alfaiate" }, { "alqu", "Alquimista" }, { "arme", "Armeiro" },
    { "arte", "Artesão" },  { "cozi", "Cozinheiro" }, { "enge", "Engenhoqueiro" },
  };
  AleaReading *r = actor->reading;
  const char *title = alea_tidy (r, alea_text_at (r, node, "label"), NULL);
  gboolean is_trained = alea_flag_at (node, "treinado");
  const char *name;

  for (gsize i = 0; i < G_N_ELEMENTS (crafts); i++)
    if (g_str_equal (crafts[i][0], key))
      title = is_trained ? alea_keep (r, "Ofício (%s)", crafts[i][1]) : NULL;
  if (alea_is_among (key, "ofi0 _pc0") || (title == NULL && !is_trained))
    return;

  title = title ? title : alea_tidy (r, key, "?");
  name = alea_keep (r, "pericia_%s", alea_squash (r, title));
  alea_character_define_rank (actor->creature, name, title, is_trained, "oficio");
  alea_creature_set_skill (actor->creature, title, make_check (actor, name, node, "int", NULL));
}

/* A threat's totals are typed in from a book, so one that is there should be right. */
static void
compare_with_stored (AleaTormentaActor *actor, const AleaStat *stat, JsonNode *node)
{
  int stored = alea_int_at (actor->reading, node, "value", 0);
  int computed = 0;

  if (stored != 0 && alea_character_compute (actor->creature, stat->bonus, &computed) &&
      computed != stored)
    alea_reading_warn (actor->reading, _ ("%s comes to %+d, but the file’s own total is %+d"),
                       stat->name, computed, stored);
}

static void
read_skills (AleaTormentaActor *actor)
{
  static const char *const old_lists[] = { "pericias.ofi.mais", "periciasCustom" };
  AleaReading *r = actor->reading;

  for (const Skill *skill = skills; skill < skills + G_N_ELEMENTS (skills); skill++)
    {
      AleaStat *stat = alea_character_find_stat (actor->creature, skill->name);
      JsonNode *node = get_skill_node (actor, skill);

      alea_character_set_number (actor->creature, skill->name, alea_flag_at (node, "treinado"));
      stat->bonus = alea_tormenta_make_check (actor, skill->key, NULL);
      if (alea_flag_at (node, "treinado") || alea_flag_at (node, "value") ||
          alea_flag_at (node, "outros") || alea_is_among (skill->name, "percepcao furtividade"))
        stat->is_ordinary = FALSE;
      if (actor->is_npc && r->error == NULL)
        compare_with_stored (actor, stat, node);
    }

  for (const char **key = alea_keys_at (r, actor->system, "pericias");
       *key != NULL && r->error == NULL; key++)
    if (find_skill (*key) == NULL)
      add_skill (actor, *key, alea_member (alea_at (actor->system, "pericias"), *key));
  for (gsize i = 0; i < G_N_ELEMENTS (old_lists); i++)
    for (JsonNode **node = alea_list_at (r, actor->system, old_lists[i]);
         *node != NULL && r->error == NULL; node++)
      add_skill (actor, "", *node);
}

/* Hit points and mana */

/* What the classes give of @pool, "pv" or "pm"; "" if there are none. */
static const char *
sum_class_points (AleaTormentaActor *actor, const char *pool)
{
  AleaReading *r = actor->reading;
  const char *path = alea_keep (r, "%sPorNivel", pool);
  JsonNode *first = NULL;
  const char *sum = "";
  guint n_classes = 0;
  int per_level = 0;

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "classe"))
      {
        JsonNode *system = alea_foundry_get_system (*item);

        per_level = alea_int_at (r, system, path, 0);
        sum = alea_sum (r, sum,
                        alea_keep (r, "%d*%d", per_level, alea_int_at (r, system, "niveis", 0)));
        first = first == NULL || alea_flag_at (system, "inicial") ? system : first;
        n_classes++;
      }

  if (n_classes == 1)
    sum = alea_keep (r, "%d*@nivel", per_level);
  if (n_classes == 0 || g_str_equal (pool, "pm"))
    return sum;
  return alea_sum (r, alea_digits (r, (FIRST_LEVEL_FACTOR - 1) * alea_int_at (r, first, path, 0)),
                   sum, "@con*@nivel");
}

static void
read_pool (AleaTormentaActor *actor, const char *pool)
{
  AleaReading *r = actor->reading;
  JsonNode *node = alea_member (alea_at (actor->system, "attributes"), pool);
  JsonNode *settings = alea_at (alea_tormenta_get_flags (actor->document), "lvlconfig");
  const char *max = actor->is_npc ? "" : sum_class_points (actor, pool);
  const char *per_level = alea_sum (r, bonus_at (actor, settings, alea_keep (r, "%sBonus.1", pool)),
                                    bonus_at (actor, node, "bonus.nivel"));
  int stored = alea_int_at (r, node, "max", 0);
  int computed = 0;

  if (*max == '\0' || (stored > 0 && (actor->has_scores || alea_flag_at (settings, "manual"))))
    {
      alea_character_set_pool (
          actor->creature, pool,
          alea_digits (r, stored > 0 ? stored : MAX (alea_int_at (r, node, "value", 0), 0)),
          alea_number_at (node, "value"));
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    if (alea_flag_at (alea_member (settings, pool), attributes[i] + 1) ||
        alea_flag_at (alea_at (node, "atributos"), attributes[i] + 1))
      max = alea_sum (r, max, attributes[i]);
  max = alea_sum (r, max, bonus_at (actor, settings, alea_keep (r, "%sBonus.0", pool)),
                  bonus_at (actor, node, "bonus.total"),
                  *per_level ? alea_keep (r, "(%s)*@nivel", per_level) : "");
  alea_character_set_pool (actor->creature, pool, max, alea_number_at (node, "value"));

  stored = MAX (stored, alea_int_at (r, node, "value", 0));
  if (alea_character_compute (actor->creature, max, &computed) &&
      (stored > computed || alea_at (node, "bonus.nivelPar.0") ||
       alea_at (node, "bonus.nivelImpar.0")))
    alea_reading_warn (r, _ ("The maximum of “%s” is an estimate from the classes"),
                       alea_character_find_pool (actor->creature, pool)->name);
}

static void
read_actor (AleaCreature *creature, JsonNode *document)
{
  AleaReading *r = creature->reading;
  JsonNode *system = alea_foundry_get_system (document);
  AleaTormentaActor actor = {
    .creature = creature,
    .reading = r,
    .scope = { r, resolve, &actor },
    .document = document,
    .system = system,
    .items = alea_foundry_get_items (r, document),
    .is_npc = !alea_foundry_is_type (document, "character"),
    .has_scores = alea_at (system, "atributos.for.base") == NULL,
  };

  alea_character_start (creature, !actor.is_npc);
  creature->name = alea_foundry_get_name (r, document);
  alea_tormenta_apply_effects (&actor);
  read_level (&actor);
  read_attributes (&actor, FALSE);
  read_attributes (&actor, TRUE);
  if (r->error != NULL)
    return;

  if (actor.has_scores)
    alea_reading_warn (r, _ ("The file is from an old version of the system; check its numbers"));
  read_attribute_checks (&actor);
  alea_tormenta_read_defenses (&actor);
  read_skills (&actor);
  read_pool (&actor, "pv");
  read_pool (&actor, "pm");
  alea_tormenta_read_spell_dc (&actor);
  alea_tormenta_add_items (&actor);
  alea_tormenta_add_toggles (&actor);
}

const AleaFormat alea_format_foundry_tormenta20 = {
  "foundry-tormenta20", "Foundry VTT (Tormenta20)", "tormenta20", recognise, read_actor,
};
