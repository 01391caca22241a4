#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/description.h"
#include "import/foundry-tormenta20.h"
#include "import/foundry.h"
#include "import/reading.h"
#include "import/stat-block/pattern.h"
#include "import/stat-block/stat-block.h"

typedef struct
{
  AleaTormentaActor *actor;
  JsonNode *node;
  JsonNode *system;
  gboolean is_weapon;
  /* The skill of its attack, or "". */
  const char *skill;
} Item;

const char *
alea_tormenta_name_type (AleaReading *r, const char *type)
{
  static const char *const names[][2] = {
    { "acido", "ácido" },
    { "essencia", "essência" },
    { "perfuracao", "perfuração" },
    { "psiquico", "psíquico" },
    { "curapv", "cura" },
    { "curatpv", "PV temporários" },
    { "curapm", "PM" },
    { "curatpm", "PM temporários" },
    { "perda", "perda de vida" },
  };
  const char *key = alea_squash (r, type);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i][0], key))
      return names[i][1];
  return *key == '\0' || alea_is_among (key, "dano danocritico danomultiplicavel") ? NULL : key;
}

void
alea_tormenta_add_terms (AleaTormentaActor *actor, GPtrArray *parts, const char *text,
                         const char *type, gboolean may_multiply)
{
  AleaReading *r = actor->reading;
  g_autoptr (GArray) terms = alea_foundry_split (&actor->scope, text);

  for (guint i = 0; i < terms->len; i++)
    {
      const AleaFoundryTerm *term = &g_array_index (terms, AleaFoundryTerm, i);
      const AleaDamage *lead = parts->len > 0 ? parts->pdata[0] : NULL;
      const char *marker = *term->flavor ? term->flavor : type;
      const char *name = alea_tormenta_name_type (r, marker);
      AleaDamageRole role = ALEA_ROLE_EXTRA;

      if (name == NULL)
        name = alea_tormenta_name_type (r, type) ? alea_tormenta_name_type (r, type)
               : lead                            ? lead->type
                                                 : NULL;
      if (g_str_equal (marker, "danoCritico"))
        role = ALEA_ROLE_CRIT_ONLY;
      else if (g_str_equal (marker, "danoMultiplicavel") ||
               (may_multiply && term->has_dice &&
                (lead == NULL || !alea_foundry_has_dice (&actor->scope, lead->formula))))
        role = ALEA_ROLE_WEAPON;
      else if (!term->has_dice && lead != NULL && lead->role == ALEA_ROLE_WEAPON &&
               g_strcmp0 (name, lead->type) == 0)
        role = lead->role;

      /* A multiplier leaves flat bonuses alone, but for one that asks for it. */
      if (g_str_equal (marker, "danoMultiplicavel") && !term->has_dice)
        alea_reading_warn (r, _ ("A critical hit does not multiply “%s” here"), term->formula);
      alea_creature_add_damage (actor->creature, parts, term->formula, name, role);
    }
}

static gboolean
is_ranged (const Item *item)
{
  return alea_is_among (item->skill, "pont pon");
}

static void
add_actor_damage (const Item *item, GPtrArray *parts)
{
  AleaTormentaActor *actor = item->actor;
  const char *lead_type = parts->len > 0 ? ((AleaDamage *)parts->pdata[0])->type : NULL;
  gboolean heals = g_strcmp0 (lead_type, "cura") == 0;
  const char *keys[] = {
    "geral",
    item->is_weapon                                  ? (is_ranged (item) ? "ad" : "cac")
    : alea_foundry_is_type (item->node, "magia")     ? "mag"
    : alea_text_is (item->system, "tipo", "alchemy") ? "alq"
                                                     : "-",
  };
  JsonNode *bonuses = alea_at (actor->system, heals ? "modificadores.cura" : "modificadores.dano");

  for (gsize i = 0; i < G_N_ELEMENTS (keys) && parts->len > 0; i++)
    if (alea_has_array (bonuses, keys[i]))
      for (JsonNode **bonus = alea_list_at (actor->reading, bonuses, keys[i]); *bonus != NULL;
           bonus++)
        alea_tormenta_add_terms (actor, parts, alea_text_at (actor->reading, *bonus, ""), "",
                                 FALSE);
    else
      alea_tormenta_add_terms (actor, parts, alea_text_at (actor->reading, bonuses, keys[i]), "",
                               FALSE);
}

static void
read_damage (const Item *item, JsonNode *roll, GPtrArray *parts)
{
  AleaReading *r = item->actor->reading;

  for (JsonNode **part = alea_list_at (r, roll, "parts"); *part != NULL; part++)
    {
      const char *text = alea_text_at (r, *part, "0");

      if (!alea_has_array (*part, ""))
        alea_reading_fail (r, _ ("“%s” must be a list in [ ]"), "parts");
      if (g_str_equal (text, "padrao"))
        text = alea_text_is (item->system, "proposito", "disparo") ? "" : "@for";
      alea_tormenta_add_terms (item->actor, parts, text, alea_text_at (r, *part, "1"),
                               *item->skill != '\0');
    }
  add_actor_damage (item, parts);
}

static void
set_attack (const Item *item, AleaPower *power, const char *attribute, const char *bonus)
{
  AleaTormentaActor *actor = item->actor;
  AleaReading *r = actor->reading;
  JsonNode *bonuses = alea_at (actor->system, "modificadores.ataque");
  const char *check = alea_tormenta_make_check (actor, item->skill, attribute);

  /* A threat's attack may be a bare bonus. */
  if (check == NULL && !alea_is_among (item->skill, "- 0"))
    {
      alea_reading_warn (r, _ ("The skill “%s” is unknown, and was left out"),
                         alea_tidy (r, item->skill, ""));
      return;
    }

  power->attack =
      alea_sum (r, check ? check : "", check || attribute == NULL ? "" : attribute,
                alea_foundry_bonus (&actor->scope, bonus),
                alea_foundry_bonus_at (&actor->scope, bonuses, "geral"),
                alea_foundry_bonus_at (&actor->scope, bonuses, is_ranged (item) ? "ad" : "cac"));
  power->crit_range = alea_int_at (r, item->system, "criticoM", power->crit_range);
  power->crit_multiplier = alea_int_at (r, item->system, "criticoX", power->crit_multiplier);
  if (alea_flag_at (item->system, "encantos.lancinante") ||
      alea_flag_at (item->system, "lancinante"))
    alea_reading_warn (r, _ ("“%s” is not counted in the numbers"), "Lancinante");
}

static void
read_attack (const Item *item, JsonNode *roll, AleaPower *power)
{
  AleaReading *r = item->actor->reading;
  const char *die = alea_text_at (r, roll, "parts.0.0");
  const char *bonus = "";

  for (guint i = 2; alea_at (roll, alea_keep (r, "parts.%u", i)) != NULL && r->error == NULL; i++)
    bonus = alea_sum (r, bonus, alea_text_at (r, roll, alea_keep (r, "parts.%u.0", i)));
  if (*die != '\0' && !alea_is_among (die, "1d20 d20"))
    alea_reading_warn (r, _ ("The formula “%s” was not understood, and was left out"),
                       alea_tidy (r, die, ""));
  set_attack (item, power, alea_tormenta_get_attribute (alea_text_at (r, roll, "parts.1.1")),
              bonus);
}

/* Before version 1.3 a weapon had its roll in its own fields, with "0" for no attribute. */
static void
read_flat_weapon (const Item *item, AleaPower *power)
{
  AleaReading *r = item->actor->reading;
  const char *type = alea_text_at (r, item->system, "tipo");
  gboolean has_no_attribute = alea_number_at (item->system, "atrAtq") == 0;
  const char *attribute = alea_tormenta_get_attribute (alea_text_at (r, item->system, "atrDan"));

  if (has_no_attribute)
    alea_reading_warn (r, _ ("The file gives its attack no attribute, so none was added"));
  set_attack (item, power,
              has_no_attribute
                  ? "0"
                  : alea_tormenta_get_attribute (alea_text_at (r, item->system, "atrAtq")),
              alea_text_at (r, item->system, "atqBns"));
  alea_tormenta_add_terms (item->actor, power->damage,
                           alea_sum (r, alea_text_at (r, item->system, "dano"),
                                     attribute ? attribute : "",
                                     alea_text_at (r, item->system, "danoBns")),
                           type, TRUE);
  add_actor_damage (item, power->damage);
}

static void
add_two_handed (const Item *item, AleaPower *power, const char *text)
{
  AleaCreature *creature = item->actor->creature;
  const AleaDamage *lead = power->damage->pdata[0];
  const char *dice = alea_foundry_translate (&item->actor->scope, text);
  int count;
  int sides;
  const char *rest = alea_scan_dice (lead->formula, &count, &sides);
  AleaOption *variant;
  AleaDamage *changed;

  if (rest == NULL || *dice == '\0')
    return;

  variant = alea_power_add_variant (power, _ ("2H"), NULL);
  alea_creature_copy_damage (creature, power->damage, variant->damage);
  changed = variant->damage->pdata[0];
  g_free (changed->formula);
  changed->formula = g_strconcat (dice, rest, NULL);
}

/* As in "Reflexos reduz à metade". */
static void
read_save (const Item *item, AleaPower *power)
{
  AleaTormentaActor *actor = item->actor;
  AleaReading *r = actor->reading;
  JsonNode *node = alea_at (item->system, "resistencia");
  const char *text =
      alea_tidy (r, alea_text_at (r, node, alea_has_object (node, "") ? "txt" : ""), "");
  const char *attribute = alea_tormenta_get_attribute (alea_text_at (r, node, "atributo"));

  alea_creature_add_note (actor->creature, power, text);
  if ((power->save = alea_capture (r, "(?i)\\b(fortitude|reflexos|vontade)\\b", text)) == NULL)
    return;

  power->dc = alea_sum (r,
                        actor->has_own_dc || attribute == NULL
                            ? "@cd"
                            : alea_sum (r, "10+floor(@nivel/2)", attribute),
                        alea_foundry_bonus_at (&actor->scope, node, "bonus"));
  if (power->damage->len > 0 && strstr (text, "anula") == NULL)
    power->success = "half";
}

/* Either roll may be NULL. */
static void
add_button (Item *item, const char *name, JsonNode *attack, JsonNode *damage)
{
  AleaTormentaActor *actor = item->actor;
  AleaReading *r = actor->reading;
  gboolean is_flat = item->is_weapon && alea_at (item->system, "rolls") == NULL;
  AleaPower *power = alea_creature_start_power (actor->creature, name);
  const char *two_handed = alea_text_at (r, damage, "versatil");
  int cost = alea_int_at (r, item->system, "ativacao.custo", 0);
  const char *type;

  power->is_spell = !item->is_weapon;
  power->crit_range = ALEA_DEFAULT_CRIT_RANGE;
  power->crit_multiplier = ALEA_DEFAULT_CRIT_MULTIPLIER;
  item->skill = is_flat  ? alea_tidy (r, alea_text_at (r, item->system, "pericia"), "-")
                : attack ? alea_tidy (r, alea_text_at (r, attack, "parts.1.0"), "-")
                         : "";
  if (is_flat)
    read_flat_weapon (item, power);
  if (attack != NULL)
    read_attack (item, attack, power);
  if (damage != NULL)
    read_damage (item, damage, power->damage);
  type = power->damage->len > 0 ? ((AleaDamage *)power->damage->pdata[0])->type : NULL;
  power->heals = g_strcmp0 (type, alea_tormenta_name_type (r, "curapv")) == 0;
  power->is_temporary = g_strcmp0 (type, alea_tormenta_name_type (r, "curatpv")) == 0;

  alea_tormenta_apply_upgrades (actor, item->node, power);
  if (*two_handed != '\0' && power->damage->len > 0)
    add_two_handed (item, power, two_handed);
  alea_tormenta_add_enhancements (actor, item->node, power, cost);
  if (cost > 0)
    {
      power->spends = alea_character_find_pool (actor->creature, "pm")->name;
      power->cost = alea_digits (r, cost);
    }
  if (!power->heals)
    read_save (item, power);

  if (item->is_weapon && power->attack == NULL && power->damage->len == 0)
    alea_reading_warn (r, _ ("It has no attack or damage, so it was left out"));
  alea_creature_finish_power (actor->creature, power);
}

static void
add_formula (const Item *item, const char *name, const char *text)
{
  AleaTormentaActor *actor = item->actor;
  AleaPower *power;

  if (!alea_foundry_has_dice (&actor->scope, text))
    return;

  power = alea_creature_start_power (actor->creature, name);
  actor->scope.keeps_dialect = power->is_foundry = alea_foundry_needs_dialect (&actor->scope, text);
  power->roll = alea_foundry_translate (&actor->scope, text);
  actor->scope.keeps_dialect = FALSE;
  alea_creature_finish_power (actor->creature, power);
}

static void
add_item (AleaTormentaActor *actor, JsonNode *node)
{
  AleaReading *r = actor->reading;
  Item item = { actor, node, alea_foundry_get_system (node), alea_foundry_is_type (node, "arma"),
                "" };
  const char *name = alea_foundry_get_name (r, node);
  JsonNode *attack = NULL;
  guint n_buttons = 0;
  JsonNode **rolls;

  alea_reading_set_subject (r, name);
  rolls = alea_objects_at (r, item.system, "rolls");
  for (JsonNode **roll = rolls; *roll != NULL && attack == NULL; roll++)
    if (alea_foundry_is_type (*roll, "ataque"))
      attack = *roll;

  for (JsonNode **roll = rolls; *roll != NULL && r->error == NULL; roll++)
    {
      const char *own_name = alea_keep (r, "%s (%s)", name, alea_foundry_get_name (r, *roll));

      if (alea_foundry_is_type (*roll, "dano"))
        add_button (&item, n_buttons++ == 0 ? name : own_name, attack, *roll);
      else if (alea_foundry_is_type (*roll, "formula"))
        add_formula (&item, rolls[1] == NULL ? name : own_name,
                     alea_text_at (r, *roll, "parts.0.0"));
      else if (*roll != attack && alea_foundry_is_type (*roll, "ataque"))
        add_button (&item, own_name, *roll, NULL);
      else if (*roll != attack)
        alea_foundry_warn_of_type (r, own_name, *roll);
    }

  if (n_buttons == 0 && (item.is_weapon || attack != NULL))
    add_button (&item, name, attack, NULL);
  else if (*rolls == NULL && actor->has_scores)
    add_formula (
        &item, name,
        alea_text_at (r, item.system, alea_at (item.system, "efeito") ? "efeito" : "roll"));
  else if (*rolls == NULL && *alea_text_at (r, item.system, "resistencia.txt") != '\0')
    add_button (&item, name, NULL, NULL);
  alea_tormenta_mention_item (actor, node);
  alea_reading_set_subject (r, NULL);
}

/* "Duas adagas" is the weapon "Adaga". */
static const AleaPower *
find_weapon (AleaTormentaActor *actor, guint n_weapons, const char *name)
{
  const char *key = alea_squash (actor->reading, name);

  for (guint i = 0; i < n_weapons && actor->reading->error == NULL; i++)
    {
      const AleaPower *weapon = actor->creature->powers->pdata[i];
      const char *own = alea_squash (actor->reading, weapon->name);

      if (weapon->attack != NULL && (strstr (key, own) != NULL || strstr (own, key) != NULL))
        return weapon;
    }
  return NULL;
}

/* A threat's attacks as its book prints them. They may be all that it has, and they alone tell how
 * many it makes. */
static void
read_attack_texts (AleaTormentaActor *actor)
{
  static const char *const texts[][2] = { { "detalhes.ataquescac", "Corpo a Corpo" },
                                          { "detalhes.ataquesad", "À Distância" } };
  AleaReading *r = actor->reading;
  GPtrArray *powers = actor->creature->powers;
  guint n_weapons = powers->len;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const char *text = alea_description_at (r, actor->system, texts[i][0]);

      if (*text != '\0')
        alea_stat_block_read_tormenta20_attacks (actor->creature,
                                                 g_str_has_prefix (text, texts[i][1])
                                                     ? text
                                                     : alea_keep (r, "%s %s", texts[i][1], text));
    }

  for (guint i = powers->len; i > n_weapons; i--)
    if (((AleaPower *)powers->pdata[i - 1])->attack != NULL &&
        find_weapon (actor, n_weapons, ((AleaPower *)powers->pdata[i - 1])->name) != NULL)
      g_ptr_array_remove_index (powers, i - 1);
}

void
alea_tormenta_add_items (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "arma"))
      add_item (actor, *item);
  read_attack_texts (actor);
  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (!alea_foundry_is_type (*item, "arma"))
      add_item (actor, *item);
}
