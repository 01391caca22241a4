/* A creature's description as a line for each part, for tests to compare. */

#pragma once

#include "import/creature.h"

static void
append_parts (GString *out, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      const AleaDamage *part = parts->pdata[i];

      g_string_append_printf (out, "%s%s%s%s%s", i > 0 ? " + " : " ", part->formula,
                              part->type ? " " : "", part->type ? part->type : "",
                              part->role == ALEA_ROLE_CRIT_ONLY ? " on a crit" : "");
    }
}

static void
append_number (GString *out, const char *name, int number)
{
  if (number != 0)
    g_string_append_printf (out, " %s %d", name, number);
}

static void
append_power (GString *out, const AleaPower *power)
{
  if (!alea_power_rolls (power) && power->recharge == 0 && power->uses == 0)
    return;
  g_string_append_printf (out, "%s:", power->name);
  if (power->attack != NULL)
    g_string_append_printf (out, " hits %s", power->attack);
  if (power->heals)
    g_string_append (out, " heals");
  append_parts (out, power->damage);
  for (guint i = 0; i < power->variants->len; i++)
    {
      g_string_append_printf (out, " | %s", alea_name_of (power->variants->pdata[i]));
      append_parts (out, ((const AleaOption *)power->variants->pdata[i])->damage);
    }
  if (power->save != NULL)
    g_string_append_printf (out, " (%s %s %s)", power->save, power->dc,
                            power->success ? power->success : "none");
  append_parts (out, power->save_damage);
  for (guint i = 0; i < power->steps->len; i++)
    g_string_append_printf (out, " %d×%s", g_array_index (power->steps, AleaPowerStep, i).count,
                            g_array_index (power->steps, AleaPowerStep, i).name);
  append_number (out, "range", power->crit_range);
  append_number (out, "times", power->crit_multiplier);
  append_number (out, "fatal", power->fatal);
  append_number (out, "less", power->repeat_penalty);
  append_number (out, "recharge", power->recharge);
  append_number (out, power->rest == ALEA_REST_SHORT ? "short" : "daily", power->uses);
  if (power->spends != NULL)
    g_string_append_printf (out, " spends %s %s", power->cost ? power->cost : "1", power->spends);
  g_string_append_c (out, '\n');
}

static void
append_changes (GString *out, const GPtrArray *changes)
{
  for (guint i = 0; i < changes->len; i++)
    {
      const AleaDamageChange *change = changes->pdata[i];

      g_string_append_printf (out, " %s %s%s%s", alea_damage_effect_names[change->effect],
                              change->type ? change->type : "all", change->amount ? " " : "",
                              change->amount ? change->amount : "");
    }
}

static void
append_toggle (GString *out, const AleaOption *toggle)
{
  g_string_append_printf (out, "toggle %s:", toggle->name);
  if (toggle->check != NULL)
    g_string_append_printf (out, " adds %s", toggle->check);
  append_number (out, "advantage", toggle->advantage);
  append_parts (out, toggle->damage);
  append_changes (out, toggle->damage_changes);
  g_string_append_c (out, '\n');
}

static const char *
or_dash (const char *text)
{
  return text ? text : "-";
}

static char *
describe_creature (const AleaCreature *creature)
{
  GString *out = g_string_new (NULL);

  g_string_append_printf (out, "%s, %s: defense %s, hp %s %s, initiative %s\n",
                          or_dash (creature->name), or_dash (creature->game),
                          or_dash (creature->defense), or_dash (creature->hit_points),
                          or_dash (creature->hit_point_dice), or_dash (creature->initiative));
  for (gsize i = 0; i < G_N_ELEMENTS (creature->abilities) && creature->abilities[0] != NULL; i++)
    g_string_append_printf (out, "%s ", or_dash (creature->abilities[i]));
  for (guint i = 0; i < creature->stats->len; i++)
    {
      const AleaStat *stat = creature->stats->pdata[i];

      g_string_append_printf (out, "%s %s", stat->name, stat->bonus);
      append_number (out, "advantage", stat->advantage);
      g_string_append (out, ", ");
    }
  append_changes (out, creature->resistances);
  g_string_truncate (out, strlen (g_strchomp (out->str)));
  g_string_append_c (out, '\n');
  for (guint i = 0; i < creature->powers->len; i++)
    append_power (out, creature->powers->pdata[i]);
  for (guint i = 0; i < creature->toggles->len; i++)
    append_toggle (out, creature->toggles->pdata[i]);
  for (guint i = 0; i < creature->reading->warnings->len; i++)
    g_string_append_printf (out, "! %s\n", (const char *)creature->reading->warnings->pdata[i]);
  if (creature->reading->error != NULL)
    g_string_append_printf (out, "error: %s\n", creature->reading->error->message);
  return g_string_free (out, FALSE);
}
