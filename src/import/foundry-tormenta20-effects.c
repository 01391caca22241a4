#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/foundry-tormenta20.h"
#include "import/foundry.h"

#define MAX_CRIT_CHANGE 20
#define MAX_VARIANTS 8

static const AleaFieldRule rules[] = {
  { ALEA_FOUNDRY_IRRELEVANT, "modificadores.custoPM attributes.p?.temp" },
  { ALEA_FOUNDRY_NUMBER,
    "atributos.???.value atributos.???.base atributos.???.racial attributes.p?.max "
    "tracos.resistencias.*.base tracos.resistencias.*.value" },
  { ALEA_FOUNDRY_FORMULA,
    "atributos.???.bonus atributos.???.temp pericias.*.bonus pericias.*.outros pericias.*.condi pericias.*.temp "
    "modificadores.pericias.geral modificadores.pericias.resistencia modificadores.pericias.ataque "
    "modificadores.pericias.semataque modificadores.pericias.atr.??? modificadores.atributos.* "
    "modificadores.ataque.* modificadores.dano.* modificadores.cura.* attributes.defesa.pda attributes.p?.bonus.* "
    "attributes.defesa.bonus attributes.defesa.outros attributes.defesa.condi tracos.resistencias.*.bonus" },
  { ALEA_FOUNDRY_TEXT,
    "pericias.*.atributo pericias.*.treinado pericias.*.pda tracos.tamanho attributes.conjuracao attributes.p?.atributos.??? "
    "attributes.defesa.atributo tracos.resistencias.*.imunidade tracos.resistencias.*.vulnerabilidade" },
  { ALEA_FOUNDRY_UNREAD,
    "atributos.* pericias.* modificadores.* attributes.pv.* attributes.pm.* attributes.treino attributes.defesa.* attributes.cd" },
  { ALEA_FOUNDRY_IRRELEVANT, "*" },
  { 0 },
};

/* The items hold only copies of the actor's effects. */
void
alea_tormenta_apply_effects (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;
  g_autoptr (GArray) changes = alea_foundry_new_changes ();

  for (JsonNode **effect = alea_objects_at (r, actor->document, "effects"); *effect != NULL;
       effect++)
    if (!alea_flag_at (*effect, "disabled") &&
        !alea_flag_at (alea_tormenta_get_flags (*effect), "onuse"))
      alea_foundry_list_changes (r, *effect, changes);

  /* What is added to an attribute's total, which is worked out here, is a bonus. */
  for (guint i = 0; i < changes->len && !actor->has_scores; i++)
    {
      AleaChange *change = &g_array_index (changes, AleaChange, i);

      if (!g_pattern_match_simple ("atributos.???.value", change->key))
        continue;
      if (change->mode == ALEA_CHANGE_ADD)
        change->key = alea_keep (r, "%.*s.bonus", (int)(strrchr (change->key, '.') - change->key),
                                 change->key);
      else
        alea_foundry_warn_of_change (r, change);
    }
  alea_foundry_apply_changes (r, actor->document, changes, rules);
}

/* Effects that are picked for one roll */

static void
set_mana_cost (AleaTormentaActor *actor, AleaCost *cost, int amount)
{
  if (amount <= 0)
    return;
  alea_set_text (&cost->counter, alea_character_find_pool (actor->creature, "pm")->name);
  alea_set_text (&cost->amount, alea_digits (actor->reading, amount));
}

static void
add_to (AleaTormentaActor *actor, char **formula, const char *text)
{
  alea_set_text (formula, alea_sum (actor->reading, *formula ? *formula : "",
                                    alea_foundry_translate (&actor->scope, text)));
}

static void
read_boost (AleaTormentaActor *actor, JsonNode *effect, AleaOption *option)
{
  AleaReading *r = actor->reading;
  g_autoptr (GArray) changes = alea_foundry_new_changes ();

  alea_foundry_list_changes (r, effect, changes);
  for (guint i = 0; i < changes->len; i++)
    {
      const AleaChange *change = &g_array_index (changes, AleaChange, i);
      gboolean adds = change->mode == ALEA_CHANGE_ADD;
      gint64 amount = 0;
      int count;
      int sides;

      if (adds && alea_is_among (change->key, "ataque roll"))
        add_to (actor, &option->check, change->value);
      /* In the custom mode, dice join the roll's own. */
      else if (g_str_equal (change->key, "dano") &&
               (adds || (change->mode == ALEA_CHANGE_CUSTOM &&
                         alea_scan_dice (change->value, &count, &sides))))
        alea_tormenta_add_terms (actor, option->damage, change->value,
                                 adds || !alea_flag_at (alea_tormenta_get_flags (effect), "attack")
                                     ? ""
                                     : "danoMultiplicavel",
                                 FALSE);
      else if (adds && alea_is_among (change->key, "criticoM criticoX") &&
               g_ascii_string_to_signed (change->value, 10, -MAX_CRIT_CHANGE, MAX_CRIT_CHANGE,
                                         &amount, NULL))
        *(g_str_equal (change->key, "criticoM") ? &option->crit_range_change
                                                : &option->crit_multiplier_change) = (int)amount;
      else if (g_str_equal (change->key, "roll") && alea_is_among (change->value, "kh kl"))
        option->advantage = g_str_equal (change->value, "kh") ? 1 : -1;
      else if (g_str_has_prefix (change->key, "dano") ||
               alea_is_among (change->key, "ataque roll criticoM criticoX passos"))
        alea_foundry_warn_of_change (r, change);
    }
}

static gboolean
is_own_boost (JsonNode *effect)
{
  return alea_flag_at (alea_tormenta_get_flags (effect), "onuse") &&
         alea_flag_at (alea_tormenta_get_flags (effect), "self");
}

void
alea_tormenta_apply_upgrades (AleaTormentaActor *actor, JsonNode *item, AleaPower *power)
{
  for (JsonNode **effect = alea_objects_at (actor->reading, item, "effects"); *effect != NULL;
       effect++)
    if (is_own_boost (*effect) && !alea_flag_at (*effect, "disabled") &&
        !alea_flag_at (alea_tormenta_get_flags (*effect), "custo"))
      {
        g_autoptr (AleaOption) boost = alea_option_new (NULL, NULL);

        alea_creature_copy_damage (actor->creature, power->damage, boost->damage);
        read_boost (actor, *effect, boost);
        g_ptr_array_set_size (power->damage, 0);
        alea_creature_copy_damage (actor->creature, boost->damage, power->damage);
        power->crit_range += boost->crit_range_change;
        power->crit_multiplier += boost->crit_multiplier_change;
        if (power->attack != NULL && boost->check != NULL)
          power->attack = alea_sum (actor->reading, power->attack, boost->check);
        alea_reading_warn (actor->reading, _ ("“%s” is counted in every roll"),
                           alea_foundry_get_name (actor->reading, *effect));
      }
}

static gboolean
only_adds (AleaReading *r, JsonNode *effect)
{
  g_autoptr (GArray) changes = alea_foundry_new_changes ();
  gboolean adds = FALSE;

  alea_foundry_list_changes (r, effect, changes);
  for (guint i = 0; i < changes->len; i++)
    if (g_array_index (changes, AleaChange, i).mode == ALEA_CHANGE_OVERRIDE)
      return FALSE;
    else if (alea_is_among (g_array_index (changes, AleaChange, i).key, "dano ataque"))
      adds = TRUE;
  return adds;
}

/* Many are named with a whole sentence after a colon. */
static const char *
get_short_name (AleaReading *r, JsonNode *effect)
{
  const char *name = alea_foundry_get_name (r, effect);

  return alea_tidy (r, alea_keep (r, "%.*s", (int)strcspn (name, ":"), name), name);
}

/* A variant cannot change a critical hit, so what does is a toggle for this button alone. */
static void
add_own_toggle (AleaTormentaActor *actor, JsonNode *effect, const AleaPower *power, int cost)
{
  AleaOption *toggle =
      alea_creature_add_toggle (actor->creature, get_short_name (actor->reading, effect));

  read_boost (actor, effect, toggle);
  alea_toggle_keep_to (toggle, power->name);
  set_mana_cost (actor, &toggle->cost, cost);
  toggle->once = cost > 0;
}

/* Each is bought once. */
void
alea_tormenta_add_enhancements (AleaTormentaActor *actor, JsonNode *item, AleaPower *power,
                                int base_cost)
{
  AleaReading *r = actor->reading;

  for (JsonNode **effect = alea_objects_at (r, item, "effects");
       *effect != NULL && power->variants->len < MAX_VARIANTS; effect++)
    {
      int cost = alea_int_at (r, alea_tormenta_get_flags (*effect), "custo", 0);
      const char *name =
          cost > 0 ? alea_keep (r, "+%d PM", cost) : alea_foundry_get_name (r, *effect);
      AleaOption *variant;

      if (!is_own_boost (*effect) || (cost == 0 && !alea_flag_at (*effect, "disabled")))
        continue;
      if (power->attack != NULL && !power->is_spell)
        add_own_toggle (actor, *effect, power, cost);
      if ((power->attack != NULL && !power->is_spell) || power->damage->len == 0 ||
          !only_adds (r, *effect) || alea_find_by_name (power->variants, name) != NULL)
        continue;

      variant = alea_power_add_variant (power, name, NULL);
      alea_creature_copy_damage (actor->creature, power->damage, variant->damage);
      read_boost (actor, *effect, variant);
      set_mana_cost (actor, &variant->cost, base_cost + cost);
    }
}

/* Toggles */

/* @names are set apart by semicolons or commas. */
static void
keep_to_items (AleaTormentaActor *actor, AleaOption *toggle, const char *names)
{
  AleaReading *r = actor->reading;
  g_auto (GStrv) wanted = g_strsplit_set (names, ";,", -1);

  for (GStrv name = wanted; *name != NULL; name++)
    for (guint i = 0; i < actor->creature->powers->len && r->error == NULL; i++)
      {
        const AleaPower *power = actor->creature->powers->pdata[i];
        const char *key = alea_squash (r, *name);

        if (*key != '\0' && g_str_has_prefix (alea_squash (r, power->name), key))
          alea_toggle_keep_to (toggle, power->name);
      }
  if (toggle->only != NULL)
    return;

  alea_toggle_keep_to (toggle, names);
  if (alea_toggle_changes_anything (toggle))
    alea_reading_warn (r, _ ("It is meant only for %s"), names);
}

static void
multiply (AleaReading *r, char **formula)
{
  int count;
  int sides;
  const char *rest = *formula ? alea_scan_dice (*formula, &count, &sides) : NULL;

  if (rest != NULL && *rest == '\0')
    alea_set_text (formula, alea_keep (r, "(%d*@amount)d%d", count, sides));
  else if (*formula != NULL)
    alea_set_text (formula, alea_keep (r, "(%s)*@amount", *formula));
}

/* One may spend as many PM on it as one has levels. */
static void
let_repeat (AleaReading *r, AleaOption *toggle, int cost)
{
  toggle->amount.max = g_strdup_printf ("max(1,floor(@nivel/%d))", cost);
  multiply (r, &toggle->cost.amount);
  multiply (r, &toggle->check);
  for (guint i = 0; i < toggle->damage->len; i++)
    multiply (r, &((AleaDamage *)toggle->damage->pdata[i])->formula);
}

static void
add_boost_toggle (AleaTormentaActor *actor, JsonNode *effect)
{
  AleaReading *r = actor->reading;
  JsonNode *flags = alea_tormenta_get_flags (effect);
  const char *only_for = alea_tidy (r, alea_text_at (r, flags, "items"), NULL);
  int cost = alea_int_at (r, flags, "custo", 0);
  guint kinds = (alea_flag_at (flags, "attack") ? 1U << ALEA_KIND_ATTACK : 0) |
                (alea_flag_at (flags, "skill") ? 1U << ALEA_KIND_CHECK | 1U << ALEA_KIND_SAVE : 0) |
                (alea_flag_at (flags, "ability") ? 1U << ALEA_KIND_CHECK : 0);
  AleaOption *toggle;

  if (kinds == 0)
    {
      if (only_adds (r, effect))
        alea_reading_warn (r, _ ("“%s” is not counted in the numbers"),
                           alea_foundry_get_name (r, effect));
      return;
    }

  toggle = alea_creature_start_toggle (actor->creature, get_short_name (r, effect), kinds);
  read_boost (actor, effect, toggle);
  set_mana_cost (actor, &toggle->cost, cost);
  toggle->once = cost > 0;
  if (cost > 0 && alea_flag_at (flags, "aumenta"))
    let_repeat (r, toggle, cost);
  if (only_for != NULL)
    keep_to_items (actor, toggle, only_for);
}

static gboolean
add_to_check (AleaTormentaActor *actor, AleaOption *toggle, const AleaChange *change, guint kinds,
              const AleaStat *only)
{
  const char *bonus = alea_foundry_translate (&actor->scope, change->value);

  if (toggle->check != NULL &&
      (!g_str_equal (toggle->check, bonus) || (only == NULL) != (toggle->only == NULL)))
    return FALSE;
  if (only != NULL && toggle->only == NULL && toggle->applies_to != 0)
    return FALSE;

  alea_set_text (&toggle->check, bonus);
  toggle->applies_to |= kinds;
  if (only != NULL)
    alea_toggle_keep_to (toggle, only->name);
  return TRUE;
}

/* FALSE if a toggle cannot make that change. */
static gboolean
add_passive_change (AleaTormentaActor *actor, AleaOption *toggle, const AleaChange *change)
{
  g_auto (GStrv) names = g_strsplit (change->key, ".", 4);
  guint n_names = g_strv_length (names);
  guint tests = 1U << ALEA_KIND_CHECK | 1U << ALEA_KIND_SAVE;
  const AleaStat *skill = n_names == 3 && g_str_equal (names[0], "pericias")
                              ? alea_tormenta_find_skill (actor, names[1])
                              : NULL;

  if (change->mode != ALEA_CHANGE_ADD)
    return FALSE;
  if (skill != NULL)
    return add_to_check (actor, toggle, change, tests, skill);
  if (alea_is_among (
          change->key,
          "modificadores.ataque.geral modificadores.ataque.cac modificadores.ataque.ad modificadores.pericias.ataque"))
    return add_to_check (actor, toggle, change, 1U << ALEA_KIND_ATTACK, NULL);
  if (g_str_equal (change->key, "modificadores.pericias.resistencia"))
    return add_to_check (actor, toggle, change, 1U << ALEA_KIND_SAVE, NULL);
  if (g_str_equal (change->key, "modificadores.pericias.geral"))
    return add_to_check (actor, toggle, change, tests | 1U << ALEA_KIND_ATTACK, NULL);

  if (alea_is_among (change->key,
                     "attributes.defesa.bonus attributes.defesa.outros attributes.defesa.condi"))
    add_to (actor, &toggle->defense, change->value);
  else if (n_names == 3 && g_str_equal (names[0], "atributos") && !actor->has_scores &&
           alea_tormenta_get_attribute (names[1]) != NULL)
    add_to (actor, alea_inputs_ensure (toggle->adds, names[1]), change->value);
  else if (g_str_has_prefix (change->key, "modificadores.dano.") && toggle->damage->len == 0 &&
           toggle->only == NULL &&
           (toggle->check == NULL || toggle->applies_to & 1U << ALEA_KIND_ATTACK))
    {
      alea_tormenta_add_terms (actor, toggle->damage, change->value, "", FALSE);
      toggle->applies_to |= 1U << ALEA_KIND_ATTACK;
    }
  else if (n_names == 4 && g_str_equal (names[1], "resistencias") &&
           toggle->damage_changes->len < ALEA_MAX_LIST_LENGTH &&
           alea_is_among (names[3], "bonus base value") &&
           *alea_foundry_translate (&actor->scope, change->value))
    g_ptr_array_add (toggle->damage_changes,
                     alea_damage_change_new (
                         alea_tormenta_name_type (actor->reading, names[2]), ALEA_DAMAGE_RESISTANT,
                         alea_foundry_translate (&actor->scope, change->value)));
  else
    return FALSE;
  return TRUE;
}

/* A lasting effect that is off, such as a wild shape. */
static void
add_passive_toggle (AleaTormentaActor *actor, JsonNode *effect)
{
  AleaReading *r = actor->reading;
  AleaOption *toggle = alea_creature_start_toggle (actor->creature, get_short_name (r, effect), 0);
  g_autoptr (GArray) changes = alea_foundry_new_changes ();

  alea_foundry_list_changes (r, effect, changes);
  for (guint i = 0; i < changes->len; i++)
    {
      const AleaChange *change = &g_array_index (changes, AleaChange, i);

      if (alea_foundry_classify (change->key, rules) != ALEA_FOUNDRY_IRRELEVANT &&
          !add_passive_change (actor, toggle, change))
        alea_foundry_warn_of_change (r, change);
    }
  if (toggle->adds->len > 0 && toggle->check == NULL)
    toggle->applies_to = toggle->damage->len > 0 ? toggle->applies_to : ALEA_ALL_KINDS;
  toggle->rounds = alea_foundry_count_rounds (r, effect);
}

static gboolean
has_changes (JsonNode *effect)
{
  return alea_at (effect, "changes.0") != NULL || alea_at (effect, "system.changes.0") != NULL;
}

void
alea_tormenta_mention_item (AleaTormentaActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  const char *text = alea_foundry_get_description (r, item);

  if (alea_foundry_is_type (item, "classe"))
    return;

  /* The actor has a copy of each effect that it gets from an item; a spell's are for its target. */
  for (JsonNode **effect = alea_objects_at (r, item, "effects"); *effect != NULL; effect++)
    if (has_changes (*effect) && !is_own_boost (*effect))
      {
        if (alea_number_at (*effect, "transfer") != 0 && alea_find_dice (text ? text : "") == NULL)
          return;
        text = text && alea_find_dice (text) ? text : NULL;
      }
  alea_creature_mention (actor->creature, alea_foundry_get_name (r, item), text);
}

void
alea_tormenta_add_toggles (AleaTormentaActor *actor)
{
  AleaReading *r = actor->reading;

  for (JsonNode **effect = alea_objects_at (r, actor->document, "effects");
       *effect != NULL && r->error == NULL; effect++)
    {
      if (alea_flag_at (alea_tormenta_get_flags (*effect), "onuse"))
        add_boost_toggle (actor, *effect);
      else if (alea_flag_at (*effect, "disabled"))
        add_passive_toggle (actor, *effect);
      alea_reading_set_subject (r, NULL);
    }
}
