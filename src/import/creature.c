#include "import/creature.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_DAMAGE_PARTS 32

static GPtrArray *
new_damage_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_free);
}

static void
power_free (gpointer data)
{
  AleaPower *power = data;

  g_ptr_array_unref (power->damage);
  g_ptr_array_unref (power->save_damage);
  g_ptr_array_unref (power->variants);
  g_array_unref (power->steps);
  g_free (power);
}

void
alea_creature_init (AleaCreature *creature, AleaReading *reading)
{
  *creature = (AleaCreature){
    .reading = reading,
    .stats = g_ptr_array_new_with_free_func (g_free),
    .resistances = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_change_free),
    .powers = g_ptr_array_new_with_free_func (power_free),
    .toggles = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_option_free),
    .mentions = g_array_new (FALSE, FALSE, sizeof (AleaMention)),
  };
}

void
alea_creature_clear (AleaCreature *creature)
{
  g_clear_pointer (&creature->base, alea_sheet_unref);
  g_ptr_array_unref (creature->stats);
  g_ptr_array_unref (creature->resistances);
  g_ptr_array_unref (creature->powers);
  g_ptr_array_unref (creature->toggles);
  g_array_unref (creature->mentions);
}

void
alea_creature_count_part (AleaCreature *creature)
{
  if (++creature->n_parts <= ALEA_IMPORT_MAX_PARTS)
    return;

  alea_reading_set_subject (creature->reading, NULL);
  alea_reading_fail (creature->reading,
                     _ ("It would make more than %d buttons, values and counters"),
                     ALEA_IMPORT_MAX_PARTS);
}

static AleaStat *
add_stat (AleaCreature *creature, const char *name, gboolean is_save, const char *bonus)
{
  AleaStat *stat = g_new (AleaStat, 1);

  *stat = (AleaStat){ alea_tidy (creature->reading, name, _ ("Unnamed")), is_save, bonus };
  g_ptr_array_add (creature->stats, stat);
  return stat;
}

AleaStat *
alea_creature_set_save (AleaCreature *creature, const char *name, const char *bonus)
{
  return add_stat (creature, name, TRUE, bonus);
}

AleaStat *
alea_creature_set_skill (AleaCreature *creature, const char *name, const char *bonus)
{
  return add_stat (creature, name, FALSE, bonus);
}

const char *
alea_name_damage (const char *type)
{
  /* Translators: these are types of damage, as in "1d8 slashing". */
  static const char *const types[] = {
    N_ ("acid"),      N_ ("bludgeoning"), N_ ("cold"),     N_ ("fire"),    N_ ("force"),
    N_ ("lightning"), N_ ("necrotic"),    N_ ("piercing"), N_ ("poison"),  N_ ("psychic"),
    N_ ("radiant"),   N_ ("slashing"),    N_ ("thunder"),  N_ ("healing"), N_ ("electricity"),
    N_ ("mental"),    N_ ("precision"),   N_ ("sonic"),    N_ ("spirit"),  N_ ("vitality"),
    N_ ("void"),
  };

  if (g_str_equal (type, "temphp"))
    return _ ("temporary hit points");
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_ascii_strcasecmp (types[i], type) == 0)
      return _ (types[i]);
  return NULL;
}

static const char *
name_type (AleaCreature *creature, const char *type)
{
  const char *name = type ? alea_name_damage (type) : NULL;

  return name != NULL || type == NULL ? name : alea_tidy (creature->reading, type, NULL);
}

void
alea_creature_add_resistance (AleaCreature *creature, const char *effect, const char *type,
                              int amount)
{
  static const char *const physical[] = { "bludgeoning", "piercing", "slashing" };
  gboolean is_physical = type != NULL && g_ascii_strcasecmp (type, "physical") == 0;
  AleaDamageEffect kind = g_str_equal (effect, "immune")       ? ALEA_DAMAGE_IMMUNE
                          : g_str_equal (effect, "vulnerable") ? ALEA_DAMAGE_VULNERABLE
                                                               : ALEA_DAMAGE_RESISTANT;

  for (gsize i = 0; i < G_N_ELEMENTS (physical) && is_physical; i++)
    alea_creature_add_resistance (creature, effect, physical[i], amount);
  if (is_physical)
    return;

  type = name_type (creature, type);
  for (guint i = 0; i < creature->resistances->len; i++)
    {
      const AleaDamageChange *known = creature->resistances->pdata[i];

      if (known->effect == kind && g_strcmp0 (known->type, type) == 0)
        return;
    }
  if (creature->resistances->len >= ALEA_MAX_LIST_LENGTH)
    alea_reading_fail (creature->reading, _ ("“%s” has more than %d items"), _ ("Resistances"),
                       ALEA_MAX_LIST_LENGTH);
  else
    g_ptr_array_add (creature->resistances,
                     alea_damage_change_new (
                         type, kind, amount > 0 ? alea_digits (creature->reading, amount) : NULL));
}

void
alea_creature_add_unused (AleaCreature *creature, const char *line)
{
  alea_reading_warn (creature->reading, _ ("Has dice that no button rolls: %s"),
                     alea_excerpt (creature->reading, line));
}

gboolean
alea_power_rolls (const AleaPower *power)
{
  return power->attack != NULL || power->roll != NULL || power->save != NULL ||
         power->damage->len > 0 || power->steps->len > 0;
}

AleaPower *
alea_creature_add_power (AleaCreature *creature, const char *name)
{
  AleaPower *power = g_new (AleaPower, 1);

  *power = (AleaPower){
    .name = alea_tidy (creature->reading, name ? name : "", _ ("Unnamed")),
    .damage = new_damage_list (),
    .save_damage = new_damage_list (),
    .variants = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_option_free),
    .steps = g_array_new (FALSE, FALSE, sizeof (AleaPowerStep)),
    .rest = ALEA_REST_LONG,
  };
  g_ptr_array_add (creature->powers, power);
  return power;
}

AleaPower *
alea_creature_start_power (AleaCreature *creature, const char *name)
{
  AleaPower *power = alea_creature_add_power (creature, name);

  alea_reading_set_subject (creature->reading, power->name);
  return power;
}

void
alea_creature_finish_power (AleaCreature *creature, AleaPower *power)
{
  alea_creature_add_note (creature, power, creature->reading->doubts->str);
  alea_reading_set_subject (creature->reading, NULL);
}

AleaDamage *
alea_creature_add_damage (AleaCreature *creature, GPtrArray *parts, const char *formula,
                          const char *type, AleaDamageRole role)
{
  if (formula == NULL || *formula == '\0' || (g_str_equal (formula, "0") && parts->len > 0))
    return NULL;

  type = name_type (creature, type);
  for (guint i = 0; i < parts->len; i++)
    {
      AleaDamage *part = parts->pdata[i];

      if (part->role == role && g_strcmp0 (part->type, type) == 0)
        {
          const char *sum = alea_sum (creature->reading, part->formula, formula);

          alea_set_text (&part->formula, *sum ? sum : "0");
          return part;
        }
    }

  if (parts->len >= MAX_DAMAGE_PARTS)
    {
      alea_reading_fail (creature->reading, _ ("Its damage has more than %d parts"),
                         MAX_DAMAGE_PARTS);
      return NULL;
    }
  g_ptr_array_add (parts, alea_damage_new (formula, type, role));
  return parts->pdata[parts->len - 1];
}

void
alea_creature_copy_damage (AleaCreature *creature, const GPtrArray *from, GPtrArray *to)
{
  for (guint i = 0; i < from->len; i++)
    {
      const AleaDamage *part = from->pdata[i];
      AleaDamage *copy =
          alea_creature_add_damage (creature, to, part->formula, part->type, part->role);

      if (copy != NULL && part->per_level != NULL)
        alea_set_text (&copy->per_level, part->per_level);
    }
}

void
alea_creature_add_note (AleaCreature *creature, AleaPower *power, const char *note)
{
  if (*note != '\0' && (power->note == NULL || strstr (power->note, note) == NULL))
    power->note = power->note ? alea_keep (creature->reading, "%s\n%s", power->note, note)
                              : alea_keep (creature->reading, "%s", note);
}

AleaOption *
alea_power_add_variant (AleaPower *power, const char *name, const char *bonus)
{
  AleaOption *variant = alea_option_new (name, bonus != NULL && *bonus != '\0' ? bonus : NULL);

  g_ptr_array_add (power->variants, variant);
  return variant;
}

void
alea_power_add_step (AleaPower *power, const char *name, int count)
{
  AleaPowerStep step = { name, count };

  if (power->steps->len < ALEA_MAX_LIST_LENGTH && count > 0)
    g_array_append_val (power->steps, step);
}

AleaOption *
alea_creature_add_toggle (AleaCreature *creature, const char *name)
{
  AleaOption *toggle = alea_option_new (alea_tidy (creature->reading, name, _ ("Unnamed")), NULL);

  toggle->applies_to = 1U << ALEA_KIND_ATTACK;
  g_ptr_array_add (creature->toggles, toggle);
  return toggle;
}

AleaOption *
alea_creature_start_toggle (AleaCreature *creature, const char *name, guint kinds)
{
  AleaOption *toggle = alea_creature_add_toggle (creature, name);

  toggle->applies_to = kinds;
  alea_reading_set_subject (creature->reading, name);
  return toggle;
}

void
alea_toggle_keep_to (AleaOption *toggle, const char *name)
{
  guint length = toggle->only ? g_strv_length (toggle->only) : 0;

  if (length >= ALEA_MAX_LIST_LENGTH ||
      (length > 0 && g_strv_contains ((const char *const *)toggle->only, name)))
    return;

  toggle->only = g_renew (char *, toggle->only, length + 2);
  toggle->only[length] = g_strdup (name);
  toggle->only[length + 1] = NULL;
}

gboolean
alea_toggle_changes_rolls (const AleaOption *toggle)
{
  return toggle->check != NULL || toggle->damage->len > 0 || toggle->advantage != 0 ||
         toggle->adds->len > 0 || toggle->crit_range_change != 0 ||
         toggle->crit_multiplier_change != 0 || toggle->advantage_dice > 0;
}

gboolean
alea_toggle_changes_anything (const AleaOption *toggle)
{
  return alea_toggle_changes_rolls (toggle) || toggle->defense != NULL ||
         toggle->damage_changes->len > 0;
}
