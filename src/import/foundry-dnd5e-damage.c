#include <string.h>

#include "import/foundry-dnd5e.h"

const char *
alea_dnd5e_roll_get_bonus (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll, const char *what)
{
  return alea_text_at (actor->reading, alea_member (alea_at (actor->system, "bonuses"), roll->mode),
                       what);
}

gboolean
alea_dnd5e_roll_has_dice (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll)
{
  for (guint i = 0; i < roll->parts->len; i++)
    if (alea_foundry_has_dice (&actor->scope, g_array_index (roll->parts, AleaDnd5ePart, i).text))
      return TRUE;
  return FALSE;
}

static gboolean
tells_level (const char *text)
{
  return strstr (text, "@item.level") != NULL || strstr (text, "@scaling") != NULL;
}

gboolean
alea_dnd5e_roll_scales (const AleaDnd5eRoll *roll)
{
  for (guint i = 0; i < roll->parts->len; i++)
    {
      const AleaDnd5ePart *part = &g_array_index (roll->parts, AleaDnd5ePart, i);

      if (part->dice_per_step != 0 || *part->step != '\0' || tells_level (part->text))
        return TRUE;
    }
  return tells_level (roll->other);
}

static const char *
name_type (AleaReading *r, const char *flavor, const char *type)
{
  const char *name = alea_name_damage (alea_squash (r, flavor));

  if (name == NULL)
    name = alea_name_damage (alea_squash (r, type));
  return name ? name : alea_tidy (r, g_str_equal (type, "none") ? "" : type, NULL);
}

/* The first term of a part is the one that grows. */
static void
add_first_term (AleaDnd5eActor *actor, const AleaDnd5ePart *part, AleaDamage damage,
                const AleaCast *cast, GPtrArray *parts)
{
  g_autoptr (GArray) terms = alea_foundry_split (&actor->scope, cast->steps ? part->step : "");
  int interval = part->scales_by_halves ? 2 : 1;
  const char *own = "";
  int count;
  int sides;

  if (part->dice_per_step != 0 && alea_scan_dice (damage.formula, &count, &sides) != NULL)
    own = alea_keep (actor->reading, "%dd%d", part->dice_per_step > 0 ? part->dice_per_step : count,
                     sides);
  for (guint i = 0; i < terms->len; i++)
    {
      const char *step = g_array_index (terms, AleaFoundryTerm, i).formula;

      if (*own == '\0' || (cast->follows_slot && interval == 1))
        own = alea_sum (actor->reading, own, step);
      else
        damage.formula = (char *)alea_dnd5e_scale (
            actor->creature, damage.formula, step,
            interval > 1 ? alea_keep (actor->reading, "floor(%s/2)", cast->steps) : cast->steps);
    }
  alea_dnd5e_add_scaled (actor->creature, parts, &damage, own, interval, cast);
}

void
alea_dnd5e_roll_add_damage (AleaDnd5eActor *actor, const AleaDnd5eRoll *roll,
                            const AleaDnd5eDamageOptions *options, GPtrArray *parts)
{
  AleaReading *r = actor->reading;
  const AleaDamage *lead;

  for (guint i = 0; i < roll->parts->len; i++)
    {
      const AleaDnd5ePart *part = &g_array_index (roll->parts, AleaDnd5ePart, i);
      gboolean is_base = i == 0 && roll->has_base;
      g_autoptr (GArray) terms = alea_foundry_split (
          &actor->scope, i == 0 && *options->first ? options->first : part->text);

      for (guint j = 0; j < terms->len; j++)
        {
          const AleaFoundryTerm *term = &g_array_index (terms, AleaFoundryTerm, j);
          AleaDamage damage = {
            .formula = (char *)alea_dnd5e_modify_dice (r, term->formula,
                                                       is_base ? options->dice_rule : NULL),
            .type = (char *)name_type (r, term->flavor, part->type),
            .role = is_base ? ALEA_ROLE_WEAPON : ALEA_ROLE_EXTRA,
          };

          if (j == 0)
            add_first_term (actor, part, damage, &options->cast, parts);
          else
            alea_creature_add_damage (actor->creature, parts, damage.formula, damage.type,
                                      damage.role);
        }
    }
  if (parts->len == 0)
    return;

  lead = parts->pdata[0];
  if (roll->has_base)
    alea_creature_add_damage (actor->creature, parts, options->magic, lead->type, lead->role);
  alea_dnd5e_actor_add_damage (actor, parts, alea_dnd5e_roll_get_bonus (actor, roll, "damage"),
                               lead->type, lead->role);
  if (!roll->is_attack)
    return;

  alea_dnd5e_actor_add_damage (actor, parts, roll->critical_damage, lead->type,
                               ALEA_ROLE_CRIT_ONLY);
  if (g_str_equal (roll->mode, "mwak"))
    alea_dnd5e_add_critical_dice (actor->creature, parts,
                                  alea_int_at (r, actor->flags, "meleeCriticalDamageDice",
                                               alea_flag_at (actor->flags, "savageAttacks")));
}
