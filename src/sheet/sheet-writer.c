#include "sheet/sheet-writer.h"

#include "engine/notation/dialect.h"
#include "json/reader.h"
#include "json/writer.h"

/* Writing starts from the members that were read, in their order, and sets the known ones anew. */

static JsonObject *
start_object (JsonObject *original)
{
  g_autoptr (GList) names = original ? json_object_get_members (original) : NULL;
  JsonObject *object = json_object_new ();

  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_member (object, name->data, json_object_dup_member (original, name->data));
  return object;
}

static void
write_text (JsonObject *object, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (object, name, text);
  else
    json_object_remove_member (object, name);
}

static void
write_integer (JsonObject *object, const char *name, int number, int usual)
{
  if (number != usual || json_object_has_member (object, name))
    json_object_set_int_member (object, name, number);
}

static void
write_label (JsonObject *object, const char *name, const char *text)
{
  if (text != NULL || alea_json_get_string (json_object_get_member (object, name)) != NULL)
    write_text (object, name, text);
}

static void
write_flag (JsonObject *object, const char *name, gboolean flag)
{
  if (flag || json_object_has_member (object, name))
    json_object_set_boolean_member (object, name, flag);
}

/* Those of @texts whose bit is set. */
static void
write_set (JsonObject *object, const char *name, const char *const *texts, guint bits, guint usual)
{
  JsonArray *array;

  if (bits == usual && !json_object_has_member (object, name))
    return;

  array = json_array_new ();
  for (guint i = 0; texts[i] != NULL; i++)
    if (bits & (1U << i))
      json_array_add_string_element (array, texts[i]);
  json_object_set_array_member (object, name, array);
}

static void
write_texts (JsonObject *object, const char *name, GStrv texts)
{
  JsonArray *array;

  if (texts == NULL)
    {
      json_object_remove_member (object, name);
      return;
    }

  array = json_array_new ();
  for (; *texts != NULL; texts++)
    json_array_add_string_element (array, *texts);
  json_object_set_array_member (object, name, array);
}

/* Gives the object in the field @name, to be written to; or without @is_there removes it. */
static JsonObject *
start_inner (JsonObject *object, const char *name, gboolean is_there)
{
  JsonNode *node = json_object_get_member (object, name);
  JsonObject *inner;

  if (!is_there)
    {
      json_object_remove_member (object, name);
      return NULL;
    }

  inner = start_object (node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node)
                                                                      : NULL);
  json_object_set_object_member (object, name, inner);
  return inner;
}

static void
write_cost (JsonObject *object, const AleaCost *cost)
{
  write_text (object, "spends", cost->counter);
  write_text (object, "cost", cost->amount);
}

static void
write_formulas (JsonObject *object, const char *name, const GPtrArray *inputs)
{
  g_autoptr (JsonObject) formulas = json_object_new ();

  for (guint i = 0; i < inputs->len; i++)
    write_text (formulas, ((const AleaInputFormula *)inputs->pdata[i])->id,
                ((const AleaInputFormula *)inputs->pdata[i])->formula);

  if (json_object_get_size (formulas) > 0)
    json_object_set_object_member (object, name, g_steal_pointer (&formulas));
  else
    json_object_remove_member (object, name);
}

/* @write gives NULL for an item that is still blank in an editor. */
static void
write_items (JsonObject *object, const char *name, const GPtrArray *items,
             JsonObject *(*write) (gconstpointer item))
{
  JsonArray *array;

  if (items->len == 0 && !json_object_has_member (object, name))
    return;

  array = json_array_sized_new (items->len);
  for (guint i = 0; i < items->len; i++)
    {
      JsonObject *item = write (items->pdata[i]);

      if (item != NULL)
        json_array_add_object_element (array, item);
    }
  json_object_set_array_member (object, name, array);
}

static JsonObject *
write_value (gconstpointer item)
{
  const AleaNamedValue *value = item;
  JsonObject *object = start_object (value->original);

  write_text (object, "name", value->name);
  write_text (object, "formula", value->formula);
  write_label (object, "title", value->title);
  write_label (object, "group", value->group);
  write_flag (object, "shown", value->is_shown);
  write_flag (object, "prompt", value->is_prompt);
  write_integer (object, "min", value->min, 0);
  write_integer (object, "max", value->max, ALEA_DEFAULT_PROMPT_MAX);
  write_texts (object, "levels", value->levels);
  return object;
}

static JsonObject *
write_counter (gconstpointer item)
{
  const AleaCounter *counter = item;
  JsonObject *object = start_object (counter->original);

  write_text (object, "name", counter->name);
  write_text (object, "max", counter->max);
  write_integer (object, "min", counter->min, 0);
  write_integer (object, "spent", counter->spent, 0);
  write_text (object, "reset", alea_rest_names[counter->reset]);
  write_text (object, "role",
              counter->role != ALEA_COUNTER_PLAIN ? alea_counter_role_names[counter->role] : NULL);
  write_text (object, "dice", counter->dice);
  write_text (object, "recharge", counter->recharge);
  return object;
}

static JsonObject *
write_row (gconstpointer item)
{
  const AleaTableRow *row = item;
  JsonObject *object = start_object (row->original);

  write_text (object, "range", row->range);
  write_integer (object, "weight", row->weight, 1);
  write_text (object, "text", row->text);
  return object;
}

static JsonObject *
write_damage (gconstpointer item)
{
  const AleaDamage *damage = item;
  JsonObject *object = damage->formula ? start_object (damage->original) : NULL;

  if (object == NULL)
    return NULL;

  write_text (object, "formula", damage->formula);
  write_text (object, "type", damage->type);
  if (damage->role != ALEA_ROLE_EXTRA || json_object_has_member (object, "role"))
    write_text (object, "role", alea_role_names[damage->role]);
  write_text (object, "crit_formula", damage->crit_formula);
  write_text (object, "per_level", damage->per_level);
  return object;
}

static JsonObject *
write_damage_change (gconstpointer item)
{
  const AleaDamageChange *change = item;
  JsonObject *object = start_object (change->original);

  write_text (object, "type", change->type);
  write_text (object, "effect", alea_damage_effect_names[change->effect]);
  write_text (object, "amount", change->amount);
  return object;
}

static void
write_amount (JsonObject *object, const AleaAmount *amount)
{
  JsonObject *inner = start_inner (object, "amount", amount->max != NULL);

  if (inner == NULL)
    return;

  write_text (inner, "min", amount->min);
  write_text (inner, "max", amount->max);
  write_integer (inner, "chosen", amount->chosen, 0);
}

static void
write_effect (JsonObject *object, const AleaOption *toggle)
{
  write_texts (object, "only", toggle->only);
  write_text (object, "mode",
              toggle->advantage != 0 ? alea_toggle_mode_names[toggle->advantage > 0 ? 2 : 0]
                                     : NULL);
  write_integer (object, "advantage_dice", toggle->advantage_dice, 0);
  write_formulas (object, "adds", toggle->adds);
  write_integer (object, "crit_range_change", toggle->crit_range_change, 0);
  write_integer (object, "crit_multiplier_change", toggle->crit_multiplier_change, 0);
  write_integer (object, "reroll_damage", toggle->reroll_damage, 0);
  write_text (object, "bonus_type", toggle->bonus_type);
  write_amount (object, &toggle->amount);
  write_text (object, "defense", toggle->defense);
  write_items (object, "damage_changes", toggle->damage_changes, write_damage_change);
  write_label (object, "note", toggle->note);
  write_label (object, "effect", toggle->effect);
}

static void
write_duration (JsonObject *object, const AleaOption *toggle)
{
  write_integer (object, "rounds", toggle->rounds, 0);
  write_integer (object, "rounds_left", toggle->rounds_left, 0);
  write_flag (object, "fades", toggle->fades);
  write_text (object, "ends",
              toggle->ends != ALEA_REST_NEVER ? alea_rest_names[toggle->ends] : NULL);
  write_flag (object, "concentration", toggle->needs_concentration);
}

static JsonObject *
write_option (gconstpointer item)
{
  const AleaOption *option = item;
  JsonObject *object = option->name ? start_object (option->original) : NULL;

  if (object == NULL)
    return NULL;

  write_text (object, "name", option->name);
  write_set (object, "applies_to", alea_kind_names, option->applies_to, ALEA_ALL_KINDS);
  write_label (object, "group", option->group);
  write_flag (object, "once", option->once);
  write_flag (object, "on", option->is_on);
  write_cost (object, &option->cost);
  write_text (object, "check", option->check);
  write_formulas (object, "inputs", option->inputs);
  write_items (object, "damage", option->damage, write_damage);
  write_effect (object, option);
  write_duration (object, option);
  return object;
}

static JsonObject *
write_step (gconstpointer item)
{
  const AleaActionStep *step = item;
  JsonObject *object = step->action ? start_object (step->original) : NULL;

  if (object == NULL)
    return NULL;

  write_text (object, "action", step->action);
  write_text (object, "count", step->count);
  return object;
}

static void
write_save (JsonObject *object, const AleaSave *save)
{
  JsonObject *inner = start_inner (object, "save", save->action != NULL);

  if (inner == NULL)
    return;

  write_text (inner, "action", save->action);
  write_text (inner, "dc", save->dc);
  write_text (inner, "success", alea_save_success_names[save->success]);
}

static JsonObject *
write_action (gconstpointer item)
{
  const AleaAction *action = item;
  JsonObject *object = start_object (action->original);

  write_text (object, "name", action->name);
  write_text (object, "kind", alea_kind_names[action->kind]);
  write_text (object, "dialect",
              action->dialect == ALEA_DIALECT_AUTO ? NULL
                                                   : alea_dialect_get_name (action->dialect));
  write_text (object, "check", action->check);
  write_text (object, "game_check", action->game_check);
  write_formulas (object, "inputs", action->inputs);
  write_integer (object, "crit_range", action->crit_range, ALEA_DEFAULT_CRIT_RANGE);
  write_integer (object, "crit_multiplier", action->crit_multiplier, ALEA_DEFAULT_CRIT_MULTIPLIER);
  write_items (object, "damage", action->damage, write_damage);
  write_integer (object, "deadly", action->deadly, 0);
  write_integer (object, "fatal", action->fatal, 0);
  write_label (object, "group", action->group);
  write_label (object, "note", action->note);
  write_text (object, "target", action->target);
  write_cost (object, &action->cost);
  write_items (object, "table", action->table, write_row);
  write_items (object, "variants", action->variants, write_option);
  write_text (object, "count", action->count);
  write_items (object, "steps", action->steps, write_step);
  write_save (object, &action->save);
  write_integer (object, "advantage_dice", action->advantage_dice, 0);
  write_integer (object, "level", action->level, 0);
  write_text (object, "count_per_level", action->count_per_level);
  if (action->heals == ALEA_HEALS_TEMPORARY)
    write_text (object, "heals", ALEA_TEMPORARY_NAME);
  else
    write_flag (object, "heals", action->heals == ALEA_HEALS_HIT_POINTS);
  write_text (object, "starts", action->starts);
  write_flag (object, "secret", action->is_secret);
  return object;
}

static JsonNode *
wrap (JsonObject *object)
{
  JsonNode *node = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (node, object);
  return node;
}

/* So that its buttons roll where its game's file is missing. */
static void
write_outline (JsonObject *object, const AleaGame *game)
{
  JsonNode *checks = game->outline ? json_from_string (game->outline, NULL) : NULL;

  if (checks != NULL)
    json_object_set_member (object, "game_checks", checks);
  else if (!game->is_missing)
    json_object_remove_member (object, "game_checks");
}

JsonNode *
alea_sheet_to_node (const AleaSheet *sheet)
{
  JsonObject *object = start_object (sheet->original);

  write_text (object, "format", ALEA_SHEET_FORMAT);
  json_object_set_int_member (object, "version", ALEA_SHEET_VERSION);
  write_text (object, "name", sheet->name);
  write_text (object, "rules", sheet->game->name);
  write_text (object, "dialect", alea_dialect_get_name (sheet->dialect));
  write_set (object, "house_rules", alea_house_rule_names, sheet->house_rules, 0);
  write_label (object, "color", sheet->color);
  write_flag (object, "creature", sheet->is_creature);
  if (!sheet->veils_rolls || json_object_has_member (object, "veiled"))
    json_object_set_boolean_member (object, "veiled", sheet->veils_rolls);
  write_flag (object, "secret", sheet->is_secret);
  write_label (object, "note", sheet->note);
  write_text (object, "defense", sheet->defense);
  write_items (object, "damage_changes", sheet->damage_changes, write_damage_change);
  write_items (object, "values", sheet->values, write_value);
  write_items (object, "toggles", sheet->toggles, write_option);
  write_items (object, "counters", sheet->counters, write_counter);
  write_items (object, "actions", sheet->actions, write_action);
  write_outline (object, sheet->game);
  return wrap (object);
}

char *
alea_sheet_to_json (const AleaSheet *sheet)
{
  g_autoptr (JsonNode) root = alea_sheet_to_node (sheet);

  return alea_json_print_document (root);
}

JsonNode *
alea_action_to_node (const AleaAction *action)
{
  return wrap (write_action (action));
}

JsonNode *
alea_option_to_node (const AleaOption *option)
{
  return wrap (write_option (option));
}

JsonNode *
alea_named_value_to_node (const AleaNamedValue *value)
{
  return wrap (write_value (value));
}
