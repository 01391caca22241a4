#include "import/character.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/starter.h"
#include "sheet/templates.h"

#define WORK_PER_PART 64
#define D20 "1d20"

const AleaAbility alea_abilities[] = {
  { "str", N_ ("Strength") },     { "dex", N_ ("Dexterity") }, { "con", N_ ("Constitution") },
  { "int", N_ ("Intelligence") }, { "wis", N_ ("Wisdom") },    { "cha", N_ ("Charisma") },
};

void
alea_character_start (AleaCreature *creature, gboolean is_player)
{
  const AleaSheet *starter = alea_starter_get_sheet (alea_starter_get (creature->game));

  creature->is_player = is_player;
  creature->base = alea_template_new_sheet (starter->game, "");
  g_ptr_array_set_size (creature->base->actions, 0);
  for (guint i = 0; i < starter->actions->len; i++)
    {
      const AleaAction *action = starter->actions->pdata[i];
      const char *bonus = action->check && g_str_has_prefix (action->check, D20)
                              ? action->check + strlen (D20)
                              : NULL;
      AleaStat *stat;

      if (bonus == NULL)
        continue;
      stat = (action->kind == ALEA_KIND_SAVE ? alea_creature_set_save : alea_creature_set_skill) (
          creature, action->name, bonus + (*bonus == '+'));
      stat->is_ordinary =
          action->game_check != NULL || g_strcmp0 (action->group, _ ("Skills")) == 0;
    }
}

static gpointer
find (AleaCreature *creature, const GPtrArray *parts, const char *name)
{
  alea_reading_spend (creature->reading, (gsize)parts->len * WORK_PER_PART / 4);
  return alea_find_by_name (parts, name);
}

AleaNamedValue *
alea_character_set (AleaCreature *creature, const char *name, const char *formula)
{
  AleaNamedValue *value = find (creature, creature->base->values, name);

  if (value == NULL)
    {
      alea_creature_count_part (creature);
      value = alea_named_value_new (name, "0");
      value->group = g_strdup (_ ("Basics"));
      g_ptr_array_add (creature->base->values, value);
    }
  alea_set_text (&value->formula, *formula ? formula : "0");
  return value;
}

void
alea_character_set_number (AleaCreature *creature, const char *name, int number)
{
  alea_character_set (creature, name, alea_digits (creature->reading, number));
}

void
alea_character_set_modifier (AleaCreature *creature, const char *name, int number)
{
  alea_character_set (creature, name, alea_keep (creature->reading, "%+d", number));
}

const char *
alea_character_define (AleaCreature *creature, const char *name, const char *title,
                       const char *formula)
{
  AleaNamedValue *value = alea_character_set (creature, name, formula);

  if (value->title == NULL)
    alea_set_text (&value->title, title);
  return alea_keep (creature->reading, "@%s", name);
}

const char *
alea_character_define_rank (AleaCreature *creature, const char *name, const char *title, int rank,
                            const char *model)
{
  const char *reference =
      alea_character_define (creature, name, title, alea_digits (creature->reading, rank));
  const AleaNamedValue *like = find (creature, creature->base->values, model);
  AleaNamedValue *value = find (creature, creature->base->values, name);

  if (value->levels == NULL)
    {
      value->levels = g_strdupv (like->levels);
      alea_set_text (&value->group, like->group);
    }
  return reference;
}

/* NULL once the file has had its share of work. */
static AleaScope *
new_scope (AleaCreature *creature)
{
  return alea_reading_spend (creature->reading, (gsize)creature->base->values->len * WORK_PER_PART)
             ? alea_sheet_new_scope (creature->base, NULL)
             : NULL;
}

gboolean
alea_character_compute (AleaCreature *creature, const char *formula, int *number)
{
  g_autoptr (AleaScope) scope = new_scope (creature);

  return scope != NULL &&
         alea_sheet_compute (creature->base, scope, *formula ? formula : "0", number, NULL);
}

AleaFormula *
alea_character_read_formula (AleaCreature *creature, const char *formula)
{
  g_autoptr (AleaScope) scope = new_scope (creature);

  return scope ? alea_read_filled_formula (formula, creature->base->dialect, scope, NULL) : NULL;
}

const char *
alea_character_add_counter (AleaCreature *creature, const char *name, const char *max,
                            AleaRest reset, int spent)
{
  AleaCounter *counter = find (creature, creature->base->counters, name);
  int count = 0;

  if (!alea_character_compute (creature, max, &count) || count <= 0)
    return NULL;

  if (counter == NULL)
    {
      alea_creature_count_part (creature);
      counter = alea_counter_new (name, max, reset);
      g_ptr_array_add (creature->base->counters, counter);
      counter->spent = CLAMP (spent, 0, count);
    }
  return counter->name;
}

void
alea_character_ask_for_slot (AleaCreature *creature, int highest)
{
  AleaNamedValue *value = find (creature, creature->base->values, ALEA_SLOT_NAME);

  if (value == NULL)
    {
      value = alea_character_set (creature, ALEA_SLOT_NAME, "1");
      alea_set_text (&value->title, _ ("Slot level"));
      alea_set_text (&value->group, _ ("Prompts"));
      value->is_prompt = TRUE;
      value->min = value->max = 1;
    }
  value->max = MAX (value->max, highest);
}

AleaStat *
alea_character_find_stat (AleaCreature *creature, const char *name)
{
  const AleaAction *model = alea_starter_find_check (alea_starter_get (creature->game),
                                                     alea_squash (creature->reading, name));

  for (guint i = 0; model != NULL && i < creature->stats->len; i++)
    if (g_str_equal (((AleaStat *)creature->stats->pdata[i])->name, model->name))
      return creature->stats->pdata[i];
  return NULL;
}

AleaStat *
alea_character_find_ability_check (AleaCreature *creature, const char *modifier)
{
  const GPtrArray *actions = alea_starter_get_sheet (alea_starter_get (creature->game))->actions;
  const char *check = alea_sum (creature->reading, D20, modifier);

  /* Initiative may roll the same, and comes earlier. */
  for (guint i = actions->len; i > 0; i--)
    if (g_strcmp0 (((const AleaAction *)actions->pdata[i - 1])->check, check) == 0)
      return alea_character_find_stat (creature, alea_name_of (actions->pdata[i - 1]));
  return NULL;
}

void
alea_character_add_bonus (AleaCreature *creature, AleaStat *stat, const char *bonus)
{
  if (stat != NULL)
    stat->bonus = alea_sum (creature->reading, stat->bonus, bonus);
}

const char *
alea_character_add_recharge (AleaCreature *creature, const char *name, int least)
{
  AleaCounter *counter;

  if ((name = alea_character_add_counter (creature, name, "1", ALEA_REST_SHORT, 0)) != NULL &&
      (counter = find (creature, creature->base->counters, name)) != NULL)
    alea_set_text (&counter->recharge, alea_keep (creature->reading, "1d6>=%d", least));
  return name;
}

AleaCounter *
alea_character_find_pool (AleaCreature *creature, const char *name)
{
  return alea_find_pool (creature->base, name);
}

AleaCounter *
alea_character_set_pool (AleaCreature *creature, const char *name, const char *max, double current)
{
  AleaCounter *counter = alea_character_find_pool (creature, name);
  int full = 0;

  alea_character_set (creature, name, max);
  if (!alea_character_compute (creature, max, &full))
    {
      alea_reading_warn (creature->reading, _ ("The maximum of “%s” could not be worked out"),
                         counter->name);
      alea_character_set_number (creature, name, 0);
    }
  else if (current < full)
    counter->spent = (int)fmax (full - fmax (current, counter->min), 0);
  return counter;
}

void
alea_character_set_rerolls (AleaCreature *creature, double left)
{
  for (guint i = 0; !isnan (left) && i < creature->base->counters->len; i++)
    {
      AleaCounter *counter = creature->base->counters->pdata[i];
      int full;

      if (counter->role == ALEA_COUNTER_REROLLS &&
          alea_character_compute (creature, counter->max, &full))
        counter->spent = full - (int)CLAMP (left, 0, full);
    }
}
