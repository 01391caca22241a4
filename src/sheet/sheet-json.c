#include "sheet/sheet-json.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/dialect.h"
#include "sheet/sheet-writer.h"
#include "json/reader.h"

/* A toggle may name the inputs of several checks. */
#define MAX_INPUTS (4 * ALEA_MAX_INPUTS)

const char *const alea_toggle_mode_names[] = { "disadvantage", "normal", "advantage", NULL };

/* A blank text counts as absent. */
static char *
dup_optional (AleaFields *fields, const char *name)
{
  g_autofree char *text = alea_fields_dup_text (fields, name);

  return text != NULL && text[strspn (text, " \t\r\n")] != '\0' ? g_steal_pointer (&text) : NULL;
}

/* These fields are only for show, so one of another type is left alone like an unknown one. */
static char *
dup_label (AleaFields *fields, const char *name)
{
  return !fields->has_failed && alea_json_get_string (json_object_get_member (fields->object, name))
             ? dup_optional (fields, name)
             : NULL;
}

static int
read_integer (AleaFields *fields, const char *name, int fallback)
{
  return alea_fields_get_integer (fields, name, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER,
                                  fallback);
}

/* A bit for each of @choices that the list holds. */
static guint
read_set (AleaFields *fields, const char *name, const char *const *choices, guint fallback)
{
  JsonArray *items = alea_fields_get_array (fields, name);
  guint bits = items ? 0 : fallback;

  for (guint i = 0; items != NULL && i < json_array_get_length (items); i++)
    bits |=
        1U << alea_fields_match_choice (fields, name, json_array_get_element (items, i), choices);
  return bits;
}

static void
read_cost (AleaFields *fields, AleaCost *cost)
{
  cost->counter = dup_optional (fields, "spends");
  cost->amount = dup_optional (fields, "cost");
}

/* The object in the field @name, to be read and then left with leave(). */
static gboolean
enter (AleaFields *fields, const char *name, AleaFields *inner)
{
  if (fields->has_failed || !alea_fields_has (fields, name))
    return FALSE;

  *inner = alea_fields_from_node (json_object_get_member (fields->object, name), fields->error);
  return TRUE;
}

static void
leave (AleaFields *fields, const char *name, const AleaFields *inner)
{
  if ((fields->has_failed = inner->has_failed))
    g_prefix_error (fields->error, _ ("In “%s”: "), name);
}

static void
limit_length (AleaFields *fields, const char *name, guint length)
{
  if (length > ALEA_MAX_LIST_LENGTH)
    alea_fields_fail (fields, _ ("“%s” can have at most %d items"), name, ALEA_MAX_LIST_LENGTH);
}

static void
read_formulas (AleaFields *fields, const char *name, guint most, GPtrArray *formulas)
{
  g_autoptr (GList) ids = NULL;
  AleaFields inner;

  if (!enter (fields, name, &inner))
    return;

  ids = inner.has_failed ? NULL : json_object_get_members (inner.object);
  if (g_list_nth (ids, most) != NULL)
    alea_fields_fail (&inner, _ ("There can be at most %d inputs"), (int)most);
  for (const GList *id = ids; id != NULL && !inner.has_failed; id = id->next)
    *alea_inputs_ensure (formulas, id->data) = dup_optional (&inner, id->data);
  leave (fields, name, &inner);
}

static AleaDialect
read_dialect (AleaFields *fields, AleaDialect fallback)
{
  const char *names[ALEA_N_DIALECTS + 1] = { NULL };

  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    names[dialect] = alea_dialect_get_name (dialect);
  return alea_fields_get_choice (fields, "dialect", names, fallback);
}

/* Whether the part was read whole; if so it keeps its object. */
static gboolean
finish (const AleaFields *fields, JsonObject **original)
{
  if (!fields->has_failed)
    *original = json_object_ref (fields->object);
  return !fields->has_failed;
}

static gpointer
read_value (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaNamedValue) value = alea_named_value_new (NULL, NULL);

  value->name = alea_fields_require_text (&fields, "name");
  value->formula = alea_fields_require_text (&fields, "formula");
  value->title = dup_label (&fields, "title");
  value->group = dup_label (&fields, "group");
  value->is_shown = alea_fields_get_flag (&fields, "shown", FALSE);
  value->is_prompt = alea_fields_get_flag (&fields, "prompt", FALSE);
  value->min = read_integer (&fields, "min", value->min);
  value->max = read_integer (&fields, "max", value->max);
  value->levels = alea_fields_dup_texts (&fields, "levels");
  return finish (&fields, &value->original) ? g_steal_pointer (&value) : NULL;
}

static gpointer
read_counter (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaCounter) counter = alea_counter_new (NULL, NULL, ALEA_REST_LONG);

  counter->name = alea_fields_require_text (&fields, "name");
  counter->max = alea_fields_require_text (&fields, "max");
  counter->min = read_integer (&fields, "min", 0);
  counter->spent = alea_fields_get_integer (&fields, "spent", 0, 2 * ALEA_MAX_SHEET_NUMBER, 0);
  counter->reset = alea_fields_get_choice (&fields, "reset", alea_rest_names, counter->reset);
  counter->role = alea_fields_get_choice (&fields, "role", alea_counter_role_names, counter->role);
  counter->dice = dup_optional (&fields, "dice");
  counter->recharge = dup_optional (&fields, "recharge");
  return finish (&fields, &counter->original) ? g_steal_pointer (&counter) : NULL;
}

static gpointer
read_row (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaTableRow) row = alea_table_row_new (NULL);

  row->text = alea_fields_require_text (&fields, "text");
  row->range = dup_optional (&fields, "range");
  row->weight = alea_fields_get_integer (&fields, "weight", 0, ALEA_MAX_SHEET_NUMBER, row->weight);
  return finish (&fields, &row->original) ? g_steal_pointer (&row) : NULL;
}

static gpointer
read_damage (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaDamage) damage = alea_damage_new (NULL, NULL, ALEA_ROLE_EXTRA);

  damage->formula = alea_fields_require_text (&fields, "formula");
  damage->crit_formula = dup_optional (&fields, "crit_formula");
  damage->per_level = dup_optional (&fields, "per_level");
  damage->type = dup_optional (&fields, "type");
  damage->role = alea_fields_get_choice (&fields, "role", alea_role_names, damage->role);
  return finish (&fields, &damage->original) ? g_steal_pointer (&damage) : NULL;
}

static gpointer
read_damage_change (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaDamageChange) change = alea_damage_change_new (NULL, ALEA_DAMAGE_RESISTANT, NULL);

  change->type = dup_optional (&fields, "type");
  g_free (alea_fields_require_text (&fields, "effect"));
  change->effect =
      alea_fields_get_choice (&fields, "effect", alea_damage_effect_names, change->effect);
  change->amount = dup_optional (&fields, "amount");
  return finish (&fields, &change->original) ? g_steal_pointer (&change) : NULL;
}

static void
read_damage_changes (AleaFields *fields, GPtrArray *changes)
{
  alea_fields_read_items (fields, "damage_changes", read_damage_change, changes);
  limit_length (fields, "damage_changes", changes->len);
}

static void
read_amount (AleaFields *fields, AleaAmount *amount)
{
  AleaFields inner;

  if (!enter (fields, "amount", &inner))
    return;

  amount->min = dup_optional (&inner, "min");
  amount->max = alea_fields_require_text (&inner, "max");
  amount->chosen = read_integer (&inner, "chosen", 0);
  leave (fields, "amount", &inner);
}

static int
read_crit_change (AleaFields *fields, const char *name)
{
  return alea_fields_get_integer (fields, name, -ALEA_MAX_CRIT_SETTING, ALEA_MAX_CRIT_SETTING, 0);
}

static void
read_effect (AleaFields *fields, AleaOption *toggle)
{
  toggle->only = alea_fields_dup_texts (fields, "only");
  limit_length (fields, "only", toggle->only ? g_strv_length (toggle->only) : 0);
  toggle->advantage = (int)alea_fields_get_choice (fields, "mode", alea_toggle_mode_names, 1) - 1;
  toggle->advantage_dice =
      alea_fields_get_integer (fields, "advantage_dice", 0, ALEA_MAX_ADVANTAGE_DICE, 0);
  read_formulas (fields, "adds", ALEA_MAX_LIST_LENGTH, toggle->adds);
  toggle->crit_range_change = read_crit_change (fields, "crit_range_change");
  toggle->crit_multiplier_change = read_crit_change (fields, "crit_multiplier_change");
  toggle->reroll_damage =
      alea_fields_get_integer (fields, "reroll_damage", 0, ALEA_MAX_REROLLED_FACE, 0);
  toggle->bonus_type = dup_optional (fields, "bonus_type");
  read_amount (fields, &toggle->amount);
  toggle->defense = dup_optional (fields, "defense");
  read_damage_changes (fields, toggle->damage_changes);
  toggle->note = dup_label (fields, "note");
  toggle->effect = dup_label (fields, "effect");
}

static void
read_duration (AleaFields *fields, AleaOption *toggle)
{
  toggle->rounds = alea_fields_get_integer (fields, "rounds", 0, ALEA_MAX_ROUNDS, 0);
  toggle->rounds_left = alea_fields_get_integer (fields, "rounds_left", 0, ALEA_MAX_ROUNDS, 0);
  toggle->fades = alea_fields_get_flag (fields, "fades", FALSE);
  toggle->ends = alea_fields_get_choice (fields, "ends", alea_rest_names, toggle->ends);
  toggle->needs_concentration = alea_fields_get_flag (fields, "concentration", FALSE);
}

static gpointer
read_option (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaOption) option = alea_option_new (NULL, NULL);

  option->name = alea_fields_require_text (&fields, "name");
  option->check = dup_optional (&fields, "check");
  read_formulas (&fields, "inputs", MAX_INPUTS, option->inputs);
  option->once = alea_fields_get_flag (&fields, "once", FALSE);
  alea_fields_read_items (&fields, "damage", read_damage, option->damage);
  option->applies_to = read_set (&fields, "applies_to", alea_kind_names, option->applies_to);
  option->group = dup_label (&fields, "group");
  option->is_on = alea_fields_get_flag (&fields, "on", FALSE);
  read_cost (&fields, &option->cost);
  read_effect (&fields, option);
  read_duration (&fields, option);
  return finish (&fields, &option->original) ? g_steal_pointer (&option) : NULL;
}

static gpointer
read_step (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaActionStep) step = alea_action_step_new (NULL, NULL);

  step->action = alea_fields_require_text (&fields, "action");
  step->count = dup_optional (&fields, "count");
  return finish (&fields, &step->original) ? g_steal_pointer (&step) : NULL;
}

static void
read_save (AleaFields *fields, AleaSave *save)
{
  AleaFields inner;

  if (!enter (fields, "save", &inner))
    return;

  save->action = alea_fields_require_text (&inner, "action");
  save->dc = dup_optional (&inner, "dc");
  save->success =
      alea_fields_get_choice (&inner, "success", alea_save_success_names, ALEA_SAVE_NONE);
  leave (fields, "save", &inner);
}

static AleaHealing
read_healing (AleaFields *fields)
{
  const char *word = fields->has_failed
                         ? NULL
                         : alea_json_get_string (json_object_get_member (fields->object, "heals"));

  if (word != NULL && g_ascii_strcasecmp (word, ALEA_TEMPORARY_NAME) == 0)
    return ALEA_HEALS_TEMPORARY;
  return alea_fields_get_flag (fields, "heals", FALSE) ? ALEA_HEALS_HIT_POINTS : ALEA_HEALS_NOTHING;
}

static gpointer
read_action (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaAction) action = alea_action_new (NULL, ALEA_KIND_OTHER, NULL);

  action->name = alea_fields_require_text (&fields, "name");
  action->kind = alea_fields_get_choice (&fields, "kind", alea_kind_names, action->kind);
  action->dialect = read_dialect (&fields, action->dialect);
  action->check = dup_optional (&fields, "check");
  action->game_check = dup_optional (&fields, "game_check");
  read_formulas (&fields, "inputs", MAX_INPUTS, action->inputs);
  action->crit_range =
      alea_fields_get_integer (&fields, "crit_range", 1, ALEA_MAX_CRIT_SETTING, action->crit_range);
  action->crit_multiplier = alea_fields_get_integer (
      &fields, "crit_multiplier", 1, ALEA_MAX_CRIT_SETTING, action->crit_multiplier);
  alea_fields_read_items (&fields, "damage", read_damage, action->damage);
  action->deadly = alea_fields_get_integer (&fields, "deadly", 0, ALEA_MAX_CRIT_SETTING, 0);
  action->fatal = alea_fields_get_integer (&fields, "fatal", 0, ALEA_MAX_CRIT_SETTING, 0);
  action->group = dup_label (&fields, "group");
  action->note = dup_label (&fields, "note");
  action->target = dup_optional (&fields, "target");
  read_cost (&fields, &action->cost);
  alea_fields_read_items (&fields, "table", read_row, action->table);
  alea_fields_read_items (&fields, "variants", read_option, action->variants);
  action->count = dup_optional (&fields, "count");
  alea_fields_read_items (&fields, "steps", read_step, action->steps);
  limit_length (&fields, "steps", action->steps->len);
  read_save (&fields, &action->save);
  action->advantage_dice =
      alea_fields_get_integer (&fields, "advantage_dice", 0, ALEA_MAX_ADVANTAGE_DICE, 0);
  action->level = alea_fields_get_integer (&fields, "level", 0, ALEA_MAX_ACTION_LEVEL, 0);
  action->count_per_level = dup_optional (&fields, "count_per_level");
  action->heals = read_healing (&fields);
  action->starts = dup_optional (&fields, "starts");
  action->is_secret = alea_fields_get_flag (&fields, "secret", FALSE);
  return finish (&fields, &action->original) ? g_steal_pointer (&action) : NULL;
}

static const AleaGame *
find_game (const char *id, JsonNode *checks)
{
  g_autofree char *outline =
      checks && JSON_NODE_HOLDS_OBJECT (checks) && alea_game_find (id) == NULL
          ? json_to_string (checks, FALSE)
          : NULL;

  return alea_game_find_or_outline (id, outline);
}

AleaSheet *
alea_sheet_from_json (JsonNode *root, GError **error)
{
  AleaFields fields = alea_fields_from_node (root, error);
  g_autoptr (AleaSheet) sheet = alea_sheet_new (NULL, alea_game_get_plain ());
  g_autofree char *format = alea_fields_dup_text (&fields, "format");
  g_autofree char *game = NULL;

  if (format == NULL || g_ascii_strcasecmp (g_strstrip (format), ALEA_SHEET_FORMAT) != 0)
    alea_fields_fail (&fields, _ ("It is not an Alea sheet: “format” must be “%s”"),
                      ALEA_SHEET_FORMAT);
  alea_fields_check_version (&fields, ALEA_SHEET_VERSION);

  game = dup_optional (&fields, "rules");
  if (game != NULL)
    sheet->game =
        find_game (g_strstrip (game), json_object_get_member (fields.object, "game_checks"));

  sheet->name = alea_fields_require_text (&fields, "name");
  sheet->dialect = read_dialect (&fields, sheet->dialect);
  alea_fields_read_items (&fields, "values", read_value, sheet->values);
  alea_fields_read_items (&fields, "toggles", read_option, sheet->toggles);
  sheet->color = dup_label (&fields, "color");
  sheet->house_rules = read_set (&fields, "house_rules", alea_house_rule_names, 0);
  alea_fields_read_items (&fields, "counters", read_counter, sheet->counters);
  alea_fields_read_items (&fields, "actions", read_action, sheet->actions);
  sheet->defense = dup_optional (&fields, "defense");
  read_damage_changes (&fields, sheet->damage_changes);
  sheet->note = dup_label (&fields, "note");
  sheet->is_secret = alea_fields_get_flag (&fields, "secret", FALSE);
  sheet->is_creature = alea_fields_get_flag (&fields, "creature", FALSE);
  sheet->veils_rolls = alea_fields_get_flag (&fields, "veiled", TRUE);
  return finish (&fields, &sheet->original) ? g_steal_pointer (&sheet) : NULL;
}

AleaSheet *
alea_sheet_copy (const AleaSheet *sheet)
{
  g_autoptr (JsonNode) root = alea_sheet_to_node (sheet);

  return alea_sheet_from_json (root, NULL);
}

AleaSheet *
alea_sheet_make_writable (AleaSheet *sheet)
{
  g_autoptr (AleaSheet) held = sheet;

  return g_ref_count_compare (&held->references, 1) && !held->shares_parts ? g_steal_pointer (&held)
                                                                           : alea_sheet_copy (held);
}

static void
share_list (GPtrArray **list, GPtrArray *shared)
{
  g_ptr_array_unref (*list);
  *list = g_ptr_array_ref (shared);
}

AleaSheet *
alea_sheet_fork (const AleaSheet *sheet)
{
  AleaSheet *copy = alea_sheet_new (sheet->name, sheet->game);

  copy->house_rules = sheet->house_rules;
  copy->dialect = sheet->dialect;
  copy->color = g_strdup (sheet->color);
  copy->defense = g_strdup (sheet->defense);
  copy->note = g_strdup (sheet->note);
  copy->is_secret = sheet->is_secret;
  copy->is_creature = sheet->is_creature;
  copy->veils_rolls = sheet->veils_rolls;
  copy->original = sheet->original ? json_object_ref (sheet->original) : NULL;
  for (guint i = 0; i < sheet->toggles->len; i++)
    g_ptr_array_add (copy->toggles, alea_option_copy (sheet->toggles->pdata[i]));
  for (guint i = 0; i < sheet->counters->len; i++)
    g_ptr_array_add (copy->counters, alea_counter_copy (sheet->counters->pdata[i]));

  share_list (&copy->actions, sheet->actions);
  share_list (&copy->values, sheet->values);
  share_list (&copy->damage_changes, sheet->damage_changes);
  copy->shares_parts = ((AleaSheet *)sheet)->shares_parts = TRUE;
  return copy;
}

AleaAction *
alea_action_copy (const AleaAction *action)
{
  g_autoptr (JsonNode) root = alea_action_to_node (action);

  return read_action (root, NULL);
}

AleaOption *
alea_option_copy (const AleaOption *option)
{
  g_autoptr (JsonNode) root = alea_option_to_node (option);

  return read_option (root, NULL);
}

AleaCounter *
alea_counter_copy (const AleaCounter *counter)
{
  AleaCounter *copy = g_memdup2 (counter, sizeof *counter);

  copy->name = g_strdup (counter->name);
  copy->max = g_strdup (counter->max);
  copy->dice = g_strdup (counter->dice);
  copy->recharge = g_strdup (counter->recharge);
  copy->original = counter->original ? json_object_ref (counter->original) : NULL;
  return copy;
}

AleaNamedValue *
alea_named_value_copy (const AleaNamedValue *value)
{
  g_autoptr (JsonNode) root = alea_named_value_to_node (value);

  return read_value (root, NULL);
}

AleaOption *
alea_option_from_json (JsonNode *node, GError **error)
{
  return read_option (node, error);
}
