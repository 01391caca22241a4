#include "sheet/templates.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "games/bundled.h"
#include "games/game-file.h"
#include "sheet/builders.h"
#include "sheet/counters.h"
#include "sheet/edit.h"
#include "sheet/inspection.h"
#include "sheet/references.h"
#include "sheet/sheet-json.h"
#include "sheet/toggles.h"
#include "json/reader.h"
#include "json/text.h"

static JsonNode *
parse_translated (const char *text, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), error);
  JsonNode *translated = root ? alea_translate_labels (root) : NULL;

  if (translated == NULL || JSON_NODE_HOLDS_OBJECT (translated))
    return translated;

  json_node_unref (translated);
  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("Only its texts can be by language"));
  return NULL;
}

AleaSheet *
alea_template_read_parts (JsonNode *parts, const AleaGame *game, const char *name, GError **error)
{
  g_autoptr (JsonNode) root = parts;
  JsonObject *object = json_node_get_object (root);
  AleaSheet *sheet;

  json_object_set_string_member (object, "format", "alea-sheet");
  json_object_set_int_member (object, "version", 1);
  json_object_set_string_member (object, "name", "-");
  json_object_remove_member (object, "rules");
  if ((sheet = alea_sheet_from_json (root, error)) == NULL)
    return NULL;

  /* A game that is being checked is not in the registry yet. */
  sheet->game = game;
  g_free (sheet->name);
  sheet->name = g_strdup (name);
  g_clear_pointer (&sheet->original, json_object_unref);
  return sheet;
}

static AleaSheet *
read_sheet (const char *text, const AleaGame *game, const char *name, GError **error)
{
  JsonNode *parts = parse_translated (text ? text : "{}", error);

  return parts ? alea_template_read_parts (parts, game, name, error) : NULL;
}

static AleaAction *
read_attack (const AleaGame *game, GError **error)
{
  g_autofree char *text = g_strconcat ("{\"actions\": [", game->attack, "]}", NULL);
  JsonNode *parts = parse_translated (text, error);
  g_autoptr (AleaSheet) sheet = parts ? alea_template_read_parts (parts, game, "", error) : NULL;

  return sheet ? g_ptr_array_steal_index (sheet->actions, 0) : NULL;
}

/* New sheets */

static int
compare_values (const void *a, const void *b)
{
  const AleaNamedValue *one = *(AleaNamedValue *const *)a;
  const AleaNamedValue *other = *(AleaNamedValue *const *)b;

  return g_utf8_collate (one->title ? one->title : one->name,
                         other->title ? other->title : other->name);
}

static int
compare_actions (const void *a, const void *b)
{
  return g_utf8_collate ((*(AleaAction *const *)a)->name, (*(AleaAction *const *)b)->name);
}

/* Players look a skill up by its name in their own language. Each of @parts has its group at
 * @group_offset. */
static void
sort_skills (GPtrArray *parts, glong group_offset, GCompareFunc compare)
{
  for (guint start = 0, end = 0; start < parts->len; start = ++end)
    {
      while (end < parts->len &&
             g_strcmp0 (G_STRUCT_MEMBER (char *, parts->pdata[end], group_offset), _ ("Skills")) ==
                 0)
        end++;
      qsort (parts->pdata + start, end - start, sizeof (gpointer), compare);
    }
}

AleaSheet *
alea_template_new_sheet (const AleaGame *game, const char *name)
{
  AleaSheet *sheet = read_sheet (game->sheet, game, name, NULL);

  if (sheet == NULL)
    return alea_sheet_new (name, game);
  sort_skills (sheet->values, G_STRUCT_OFFSET (AleaNamedValue, group), compare_values);
  sort_skills (sheet->actions, G_STRUCT_OFFSET (AleaAction, group), compare_actions);
  return sheet;
}

AleaAction *
alea_template_new_attack (const AleaGame *game)
{
  AleaAction *attack = game->attack ? read_attack (game, NULL) : NULL;

  return attack ? attack : read_attack (alea_game_get_plain (), NULL);
}

static void
move_parts (GPtrArray *from, GPtrArray *to, int place)
{
  while (from->len > 0)
    g_ptr_array_insert (to, place < 0 ? place : place++, g_ptr_array_steal_index (from, 0));
}

/* The file has the game, new formulas for values of its starter sheet, and parts to add to that. */
AleaSheet *
alea_template_new_example (void)
{
  g_autoptr (JsonNode) root = parse_translated (alea_bundled_example, NULL);
  JsonObject *example = json_node_get_object (root);
  JsonObject *formulas = json_object_get_object_member (example, "formulas");
  const AleaGame *game = alea_game_find_bundled (json_object_get_string_member (example, "rules"));
  g_autoptr (AleaSheet) more =
      alea_template_read_parts (json_object_dup_member (example, "sheet"), game, "", NULL);
  AleaSheet *sheet =
      alea_template_new_sheet (game, json_object_get_string_member (example, "name"));

  for (guint i = 0; i < sheet->values->len; i++)
    {
      AleaNamedValue *value = sheet->values->pdata[i];

      if (!json_object_has_member (formulas, value->name))
        continue;
      g_free (value->formula);
      value->formula = g_strdup (json_object_get_string_member (formulas, value->name));
    }
  move_parts (more->values, sheet->values, -1);
  move_parts (more->toggles, sheet->toggles, -1);
  move_parts (more->actions, sheet->actions, 0);
  sheet->game = alea_game_find (game->name);
  return sheet;
}

/* Fitting parts to a sheet */

static gboolean
is_on_sheet (const char *name, gconstpointer data)
{
  const AleaSheet *sheet = data;

  if (strchr (name, '@') != NULL)
    return alea_sheet_has_payer (sheet, name);
  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];

      if (g_str_equal (action->name, name) || g_strcmp0 (action->group, name) == 0)
        return TRUE;
    }
  for (guint i = 0; i < sheet->counters->len; i++)
    if (g_str_equal (alea_name_of (sheet->counters->pdata[i]), name))
      return TRUE;
  return FALSE;
}

JsonNode *
alea_sheet_translate_labels (const AleaSheet *sheet, JsonNode *node)
{
  return alea_translate_labels_to_known (node, is_on_sheet, sheet);
}

typedef struct
{
  AleaSheet *sheet;
  const AleaSheet *parts;
  /* Read when it is first needed. */
  AleaSheet *starter;
  /* The values and counters that were added, whose own formulas are yet to be looked at. */
  GQueue formulas;
} Supply;

static gboolean
supply_from (Supply *supply, const AleaSheet *source, const char *name)
{
  AleaNamedValue *value = alea_find_by_name (source->values, name);
  AleaCounter *counter = value ? NULL : alea_find_by_name (source->counters, name);

  if (value != NULL)
    {
      alea_sheet_put (supply->sheet, ALEA_PART_VALUE, NULL, value = alea_named_value_copy (value));
      g_queue_push_tail (&supply->formulas, &value->formula);
    }
  if (counter != NULL)
    {
      g_ptr_array_add (supply->sheet->counters, counter = alea_counter_copy (counter));
      g_queue_push_tail (&supply->formulas, &counter->max);
    }
  return value != NULL || counter != NULL;
}

static char *
supply_name (const char *name, char sign, gpointer data)
{
  Supply *supply = data;

  if (alea_find_by_name (supply->sheet->values, name) ||
      alea_find_by_name (supply->sheet->counters, name) ||
      supply_from (supply, supply->parts, name))
    return NULL;
  if (supply->starter == NULL)
    supply->starter = alea_template_new_sheet (supply->sheet->game, "");
  supply_from (supply, supply->starter, name);
  return NULL;
}

static void
supply_text (char **text, gpointer supply)
{
  g_free (*text ? alea_replace_references (*text, supply_name, supply) : NULL);
}

void
alea_template_supply (AleaSheet *sheet, const AleaSheet *parts)
{
  Supply supply = { sheet, parts };

  for (guint i = 0; i < parts->actions->len; i++)
    {
      AleaAction *action = parts->actions->pdata[i];

      alea_action_visit_texts (action, supply_text, &supply);
      if (action->level > 0)
        supply_name (ALEA_SLOT_NAME, '@', &supply);
      if (action->cost.counter != NULL)
        supply_name (action->cost.counter, '@', &supply);
    }
  for (guint i = 0; i < parts->toggles->len; i++)
    alea_option_visit_formulas (parts->toggles->pdata[i], supply_text, &supply);
  while (supply.formulas.length > 0)
    supply_text (g_queue_pop_head (&supply.formulas), &supply);
  g_clear_pointer (&supply.starter, alea_sheet_unref);
}

/* From the creature of the plain game. */
static char *
add_plain_value (AleaSheet *sheet, const AleaSheet *plain, const char *formula)
{
  AleaNamedValue *value =
      alea_named_value_copy (alea_find_by_name (plain->values, formula + strlen ("@")));
  g_autofree char *name = value->name;

  /* The game's own values and counters must not be hidden. */
  value->name = g_strconcat ("creature_", name, NULL);
  g_ptr_array_add (sheet->values, value);
  return alea_spell_reference (value->name, '@');
}

/* Where the game has no short sheet: hit points, the typical attack, initiative, and the values
 * for those. */
static AleaSheet *
make_creature (const AleaGame *game, const char *name)
{
  g_autoptr (AleaSheet) starter = alea_template_new_sheet (game, "");
  g_autoptr (AleaSheet) plain = read_sheet (alea_game_get_plain ()->creature, game, "", NULL);
  const AleaAction *initiative =
      alea_sheet_find_named_action (starter, alea_game_get_plain ()->combat.initiative_action);
  AleaSheet *sheet = alea_sheet_new (name, game);
  AleaCounter *hit_points = g_ptr_array_steal_index (plain->counters, 0);
  g_autofree char *max = hit_points->max;

  if (starter->defense != NULL)
    sheet->defense = add_plain_value (sheet, plain, plain->defense);
  hit_points->max = add_plain_value (sheet, plain, max);
  if (game->combat.hit_points != NULL)
    alea_replace_text (&hit_points->name, game->combat.hit_points[0]);
  g_ptr_array_add (sheet->counters, hit_points);

  g_ptr_array_add (sheet->actions, alea_template_new_attack (game));
  if (game->combat.initiative_formula != NULL)
    g_ptr_array_add (sheet->actions, alea_action_new (_ ("Initiative"), ALEA_KIND_OTHER,
                                                      game->combat.initiative_formula));
  else if (initiative != NULL)
    g_ptr_array_add (sheet->actions, alea_action_copy (initiative));
  alea_template_supply (sheet, sheet);
  return sheet;
}

AleaSheet *
alea_template_new_creature (const AleaGame *game, const char *name)
{
  AleaSheet *sheet = game->creature ? read_sheet (game->creature, game, name, NULL) : NULL;

  if (sheet == NULL)
    sheet = make_creature (game, name);
  sheet->is_creature = sheet->veils_rolls = TRUE;
  return sheet;
}

AleaAction *
alea_template_suggest_attack (const AleaSheet *sheet)
{
  g_autoptr (AleaAction) typical = alea_template_new_attack (sheet->game);
  AleaAction *attack = alea_action_inspect (typical, sheet, NULL)
                           ? g_steal_pointer (&typical)
                           : alea_template_new_attack (alea_game_get_plain ());

  for (guint i = 0; i < sheet->actions->len; i++)
    if (((const AleaAction *)sheet->actions->pdata[i])->kind == ALEA_KIND_ATTACK)
      {
        g_free (attack->group);
        attack->group = g_strdup (((const AleaAction *)sheet->actions->pdata[i])->group);
        break;
      }
  return attack;
}

/* Checking a game's file */

static AleaSheet *
read_inspected (const char *field, const char *text, const AleaGame *game, GError **error)
{
  g_autoptr (AleaSheet) sheet = read_sheet (text, game, "", error);

  if (sheet != NULL && alea_sheet_inspect (sheet, error))
    return g_steal_pointer (&sheet);
  g_prefix_error (error, sheet ? "%s." : "%s: ", field);
  return NULL;
}

static gboolean
check_formula (const char *field, const char *text, gboolean may_roll, AleaScope *scope,
               GError **error)
{
  g_autoptr (AleaFormula) formula =
      text && may_roll ? alea_read_filled_formula (text, ALEA_DIALECT_STANDARD, scope, error)
                       : NULL;

  if (text == NULL || formula != NULL ||
      (!may_roll && alea_rule_compute (text, scope, &(int){ 0 }, error)))
    return TRUE;
  g_prefix_error (error, "%s: ", field);
  return FALSE;
}

static gboolean
check_combat (const AleaSheet *starter, GError **error)
{
  static const char *const own_names[] = { "damage", "die", "max", "choice" };
  const AleaCombatRules *rules = &starter->game->combat;
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (starter, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (own_names); i++)
    alea_scope_set (scope, own_names[i], "1");
  for (gsize i = 0; i < G_N_ELEMENTS (rules->rests); i++)
    {
      const GPtrArray *recoveries = rules->rests[i].recoveries;
      gboolean is_sound = check_formula ("hit_die", rules->rests[i].hit_die, TRUE, scope, error);

      for (guint r = 0; is_sound && r < recoveries->len; r++)
        if (!(is_sound =
                  check_formula ("amount", ((const AleaRecovery *)recoveries->pdata[r])->amount,
                                 FALSE, scope, error)))
          g_prefix_error (error, "restores.%u.", r + 1);
      if (!is_sound)
        {
          g_prefix_error (error, "rests.%s.", alea_rest_names[i]);
          return FALSE;
        }
    }
  return check_formula ("concentration.dc", rules->concentration_dc, FALSE, scope, error) &&
         check_formula ("initiative.formula", rules->initiative_formula, TRUE, scope, error);
}

gboolean
alea_template_check (const AleaGame *game, GError **error)
{
  g_autoptr (AleaSheet) sheet = read_inspected ("sheet", game->sheet, game, error);
  g_autoptr (AleaSheet) creature =
      sheet ? read_inspected ("creature", game->creature, game, error) : NULL;
  g_autoptr (AleaAction) attack = NULL;

  if (creature == NULL)
    return FALSE;
  if (game->attack != NULL &&
      ((attack = read_attack (game, error)) == NULL || !alea_action_inspect (attack, sheet, error)))
    {
      g_prefix_error (error, attack ? "attack." : "attack: ");
      return FALSE;
    }
  return check_combat (sheet, error) && alea_game_effects_check (sheet, error) &&
         alea_game_builders_check (sheet, error);
}
