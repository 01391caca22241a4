#include "import/creature-sheet.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "sheet/sheet-json.h"

#define WORK_PER_NAME 16

void
alea_build_make_unique (AleaBuild *build, const GPtrArray *parts, char **name)
{
  g_autofree char *wanted = g_strdup (*name);

  alea_creature_count_part (build->creature);
  for (int number = 2; alea_reading_spend (build->reading, (gsize)parts->len * WORK_PER_NAME) &&
                       alea_find_by_name (parts, *name) != NULL;
       number++)
    alea_set_text (name, alea_keep (build->reading, "%s %d", wanted, number));
}

const char *
alea_build_check (AleaBuild *build, const char *die, const char *bonus)
{
  const char *all = build->creature->die;

  bonus = bonus ? bonus + (*bonus == '+') : "";
  return alea_sum (build->reading,
                   alea_keep (build->reading, "1d20%s%s", all ? all : "", die ? die : ""), bonus);
}

/* A creature with flat numbers */

static void
add_abilities (AleaBuild *build)
{
  for (guint i = 0; i < G_N_ELEMENTS (build->creature->abilities); i++)
    {
      const char *modifier = build->creature->abilities[i];
      const AleaNamedValue *model = alea_starter_get_ability (build->starter, i);
      AleaNamedValue *value;

      if (modifier == NULL || *modifier == '\0')
        continue;
      value = alea_named_value_new (
          model->name,
          alea_keep (build->reading, "%s%s", strchr ("+-", *modifier) ? "" : "+", modifier));
      value->title = g_strdup (model->title);
      value->group = g_strdup (model->group);
      value->is_shown = TRUE;
      g_ptr_array_add (build->sheet->values, value);
    }
}

/* @name is the value that is the maximum of the starter's counter. */
static AleaCounter *
add_pool (AleaBuild *build, const char *name, const char *max)
{
  const AleaCounter *model = alea_find_pool (alea_starter_get_sheet (build->starter), name);
  AleaCounter *counter =
      model && max && *max ? alea_counter_new (model->name, max, model->reset) : NULL;

  if (counter != NULL)
    g_ptr_array_add (build->sheet->counters, counter);
  return counter;
}

static void
add_pools (AleaBuild *build)
{
  AleaCounter *counter = add_pool (build, "hp", build->creature->hit_points);

  if (counter != NULL || (counter = add_pool (build, "pv", build->creature->hit_points)) != NULL)
    {
      counter->role = ALEA_COUNTER_HIT_POINTS;
      alea_set_text (&counter->dice, build->creature->hit_point_dice);
    }
  add_pool (build, "pm", build->creature->mana);
}

/* What the starter's @check comes to without training; NULL if its ability is not given. */
static const char *
get_untrained (AleaBuild *build, const char *check)
{
  for (guint i = 0; i < G_N_ELEMENTS (build->creature->abilities); i++)
    if (alea_find_reference (check, alea_keep (build->reading, "@%s",
                                               alea_starter_get_ability (build->starter, i)->name)))
      return build->creature->abilities[i];
  return NULL;
}

/* Saves and skills */

static void
add_check (AleaBuild *build, const char *name, const AleaStat *stat, const AleaAction *model,
           const char *group)
{
  const GPtrArray *actions = build->sheet->actions;
  const char *check = alea_build_check (build, stat->die, stat->bonus);
  guint position = actions->len;
  AleaAction *action;

  if (model == NULL)
    {
      const AleaAction *namesake = alea_find_by_name (actions, name);

      if (namesake != NULL && g_strcmp0 (namesake->check, check) == 0)
        return;
      while (position > 0 &&
             g_strcmp0 (((AleaAction *)actions->pdata[position - 1])->group, group) != 0)
        position--;
      position = position > 0 ? position : actions->len;
    }

  /* A character's keeps whatever else the starter gives it, such as the rule for death saves. */
  action = model && build->creature->base
               ? alea_action_copy (model)
               : alea_action_new (name, stat->is_save ? ALEA_KIND_SAVE : ALEA_KIND_CHECK, NULL);
  alea_set_text (&action->check, check);
  alea_set_text (&action->group, group);
  if (model == NULL)
    alea_build_make_unique (build, actions, &action->name);
  g_ptr_array_insert (build->sheet->actions, (int)position, action);
}

static const AleaAction *
find_model (AleaBuild *build, const AleaStat *stat)
{
  const char *key = alea_squash (build->reading, stat->name);

  return stat->is_save ? alea_starter_find_save (build->starter, key)
                       : alea_starter_find_check (build->starter, key);
}

const char *
alea_name_check (AleaCreature *creature, const AleaStat *stat)
{
  const AleaAction *model = find_model (
      &(AleaBuild){ creature, creature->reading, alea_starter_get (creature->game) }, stat);

  return model ? model->name : stat->name;
}

static const AleaAction *
find_initiative (AleaBuild *build)
{
  const AleaAction *model =
      alea_starter_find_check (build->starter, alea_squash (build->reading, _ ("Initiative")));

  return model ? model : alea_starter_find_check (build->starter, "iniciativa");
}

/* Standing advantage is a toggle that is on, so that it can be seen, and cancelled. */
static void
add_standing_toggle (AleaBuild *build, GHashTable *names, int advantage)
{
  AleaOption *toggle = alea_creature_add_toggle (
      build->creature, advantage > 0 ? _ ("Standing advantage") : _ ("Standing disadvantage"));

  for (guint i = 0; i < build->creature->stats->len; i++)
    {
      const AleaStat *stat = build->creature->stats->pdata[i];

      if (stat->advantage * advantage > 0 && g_hash_table_contains (names, stat))
        alea_toggle_keep_to (toggle, g_hash_table_lookup (names, stat));
    }
  toggle->applies_to = 1U << ALEA_KIND_SAVE | 1U << ALEA_KIND_CHECK;
  toggle->advantage = toggle->only ? advantage : 0;
  toggle->is_on = TRUE;
}

/* The starter's own come in its order, and then the others. */
static void
add_checks (AleaBuild *build)
{
  AleaCreature *creature = build->creature;
  const GPtrArray *models = alea_starter_get_sheet (build->starter)->actions;
  const AleaAction *initiative = find_initiative (build);
  const AleaAction *perception = alea_starter_find_check (build->starter, "perception");
  g_autoptr (GHashTable) stats = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < creature->stats->len && build->reading->error == NULL; i++)
    {
      AleaStat *stat = creature->stats->pdata[i];
      const AleaAction *model = find_model (build, stat);

      if (stat->is_ordinary && !creature->is_player && model != initiative && stat->advantage == 0)
        continue;
      g_hash_table_insert (names, stat, (gpointer)(model ? model->name : stat->name));
      if (model != NULL)
        g_hash_table_insert (stats, (gpointer)model, stat);
      else
        g_ptr_array_add (others, stat);
    }

  for (guint i = 0; i < models->len; i++)
    {
      const AleaAction *model = models->pdata[i];
      const AleaStat *given = g_hash_table_lookup (stats, model);
      AleaStat stat = given ? *given : (AleaStat){ .is_save = model->kind == ALEA_KIND_SAVE };

      if (model == initiative && creature->initiative != NULL)
        stat.bonus = creature->initiative;
      else if (given == NULL && model->check != NULL && (model == initiative || stat.is_save))
        stat.bonus = get_untrained (build, model->check);
      if (stat.bonus != NULL)
        add_check (build, model->name, &stat, model, model->group);
      else if (creature->is_player && given == NULL && creature->base != NULL)
        g_ptr_array_add (build->sheet->actions, alea_action_copy (model));
    }

  if (initiative == NULL && creature->initiative != NULL)
    add_check (build, _ ("Initiative"), &(AleaStat){ .bonus = creature->initiative }, NULL,
               perception ? perception->group : _ ("Basics"));
  for (guint i = 0; i < others->len && build->reading->error == NULL; i++)
    {
      const AleaStat *stat = others->pdata[i];

      add_check (build, stat->name, stat, NULL, stat->is_save ? _ ("Saves") : _ ("Skills"));
    }
  add_standing_toggle (build, names, 1);
  add_standing_toggle (build, names, -1);
}

/* A game master's creature that was worked out like a character keeps only what it uses. */
static void
drop_unused (AleaBuild *build)
{
  AleaSheet *sheet = build->sheet;
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  const AleaSheet *starter = alea_starter_get_sheet (build->starter);
  g_autofree char *text = NULL;

  for (guint i = sheet->counters->len; i > 1; i--)
    {
      const AleaCounter *counter = sheet->counters->pdata[i - 1];
      int max = 0;

      if (alea_find_by_name (starter->counters, counter->name) != NULL &&
          (counter->max[0] != '@' || counter->role == ALEA_COUNTER_HIT_DICE ||
           (alea_sheet_compute (sheet, scope, counter->max, &max, NULL) && max == 0)))
        g_ptr_array_remove_index (sheet->counters, i - 1);
    }

  text = alea_sheet_to_json (sheet);
  for (guint i = sheet->values->len; i > 1; i--)
    {
      const AleaNamedValue *value = sheet->values->pdata[i - 1];

      if (!value->is_shown && !value->is_prompt &&
          !alea_find_reference (text, alea_keep (build->reading, "@%s", value->name)))
        g_ptr_array_remove_index (sheet->values, i - 1);
    }
}

AleaSheet *
alea_creature_build_sheet (AleaCreature *creature)
{
  AleaBuild build = { creature, creature->reading };
  g_autoptr (AleaSheet) sheet = NULL;

  alea_reading_set_subject (build.reading, NULL);
  if (build.reading->error != NULL)
    return NULL;

  build.starter = alea_starter_get (creature->game);
  build.sheet = sheet = creature->base
                            ? alea_sheet_ref (creature->base)
                            : alea_sheet_new ("", alea_starter_get_sheet (build.starter)->game);
  alea_set_text (&sheet->name,
                 alea_tidy (build.reading, creature->name ? creature->name : "", _ ("Unnamed")));
  alea_set_text (&sheet->note, creature->note);
  if (creature->defense != NULL)
    alea_set_text (&sheet->defense, creature->defense);
  sheet->is_creature = !creature->is_player;
  while (creature->resistances->len > 0)
    g_ptr_array_add (sheet->damage_changes, g_ptr_array_steal_index (creature->resistances, 0));
  if (creature->base == NULL)
    {
      if (creature->defense == NULL || creature->hit_points == NULL)
        alea_reading_warn (
            build.reading,
            _ ("Its defense or its hit points are not a plain number, and were left out"));
      add_abilities (&build);
      add_pools (&build);
    }
  else if (!creature->is_player && sheet->counters->len > 0)
    alea_set_text (&((AleaCounter *)sheet->counters->pdata[0])->dice, creature->hit_point_dice);

  add_checks (&build);
  alea_build_toggles (&build);
  alea_build_powers (&build);
  if (creature->base != NULL && !creature->is_player && build.reading->error == NULL)
    drop_unused (&build);
  alea_build_verify (&build);
  alea_build_list_mentions (&build);
  return build.reading->error ? NULL : g_steal_pointer (&sheet);
}
