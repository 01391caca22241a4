#include "play/outcome-json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "play/stored-result.h"
#include "play/taken.h"
#include "play/tape.h"
#include "play/wording-json.h"
#include "sheet/sheet.h"
#include "json/writer.h"

static const char *const mode_names[] = { "disadvantage", "normal", "advantage", NULL };
static const char *const healing_names[] = { "none", "hit-points", "temporary", NULL };
static const char *const ruling_names[] = { "none", "critical", "ordinary", NULL };

/* Writing */

void
alea_write_result_member (GString *out, const char *name, const AleaResult *result,
                          AleaResultWriter write)
{
  if (result == NULL)
    {
      alea_json_raw (out, name, "null");
      return;
    }
  alea_json_open (out, name, '{');
  write (result, out);
  alea_json_close (out, '}');
}

static void
write_if_set (GString *out, const char *name, const char *text)
{
  if (text != NULL)
    alea_json_string (out, name, text);
}

static void
write_if_unusual (GString *out, const char *name, double number, double usual)
{
  if (number != usual && !isnan (number))
    alea_json_number (out, name, number);
}

static void
write_damage (GString *out, const char *name, const AleaOutcome *outcome, const GPtrArray *parts,
              AleaResultWriter write)
{
  if (parts->len == 0)
    {
      alea_json_raw (out, name, "null");
      return;
    }

  alea_json_open (out, name, '{');
  alea_json_number (out, "total", alea_outcome_total_damage (outcome, parts));
  alea_json_open (out, "parts", '[');
  for (guint i = 0; i < parts->len; i++)
    {
      const AleaDamageRoll *part = parts->pdata[i];

      alea_json_open (out, NULL, '{');
      alea_json_string (out, "type", part->type);
      alea_json_number (out, "total", part->total);
      alea_json_number (out, "times", part->times);
      write_if_set (out, "from", part->source);
      if (part->is_beyond_save)
        alea_json_raw (out, "beyond_save", "true");
      alea_write_result_member (out, "roll", part->roll, write);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
  alea_json_close (out, '}');
}

static void
write_table (const AleaOutcome *outcome, AleaResultWriter write, GString *out)
{
  alea_json_string (out, "text", outcome->text);
  alea_json_open (out, "inner_rolls", '[');
  for (guint i = 0; i < outcome->inner_rolls->len; i++)
    {
      const AleaDamageRoll *inner = outcome->inner_rolls->pdata[i];

      alea_json_open (out, NULL, '{');
      alea_json_string (out, "table", inner->type);
      alea_write_result_member (out, "roll", inner->roll, write);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
}

static void
write_amounts (const AleaChoices *choices, GString *out)
{
  gpointer amount;

  alea_json_open (out, "amounts", '{');
  for (GStrv name = choices->toggles; name != NULL && *name != NULL; name++)
    if (g_hash_table_lookup_extended (choices->amounts, *name, NULL, &amount))
      alea_json_number (out, *name, GPOINTER_TO_INT (amount));
  alea_json_close (out, '}');
}

static void
write_casting (const AleaStep *step, GString *out)
{
  if (step->choices.amounts != NULL && g_hash_table_size (step->choices.amounts) > 0)
    write_amounts (&step->choices, out);
  write_if_set (out, "bonus", step->choices.bonus);
  write_if_unusual (out, "slot", step->slot, 0);
  write_if_set (out, "note", step->note);
  write_if_set (out, "heals",
                step->heals != ALEA_HEALS_NOTHING ? healing_names[step->heals] : NULL);
  if (step->save != NULL)
    alea_step_write_save (step, out);
}

void
alea_step_write_save (const AleaStep *step, GString *out)
{
  alea_json_open (out, "save", '{');
  alea_json_string (out, "action", step->save);
  alea_json_number (out, "dc", step->dc != 0 ? step->dc : (double)NAN);
  alea_json_string (out, "success", alea_save_success_names[step->on_save]);
  alea_json_close (out, '}');
}

void
alea_outcome_write (const AleaOutcome *outcome, AleaResultWriter write, GString *out)
{
  const AleaJudgement *judgement = &outcome->judgement;
  const AleaStep *step = outcome->step;

  alea_json_string (out, "sheet", step->sheet);
  alea_json_string (out, "action", step->action);
  write_if_set (out, "rules", step->game == alea_game_get_plain () ? NULL : step->game->name);
  alea_json_string (out, "kind", alea_kind_names[step->kind]);
  alea_json_string (out, "mode", mode_names[1 + CLAMP (step->choices.advantage, -1, 1)]);
  write_if_unusual (out, "spare_dice", MAX (ABS (step->choices.advantage), 1), 1);
  alea_json_number (out, "target", step->choices.target);
  alea_json_string (out, "variant", step->choices.variant);
  alea_json_strings (out, "toggles", (const char *const *)step->choices.toggles);
  write_if_set (out, "ruling",
                step->ruling == ALEA_RULING_NONE ? NULL : ruling_names[step->ruling]);
  if (step->is_halved)
    alea_json_raw (out, "halved", "true");
  if (step->has_no_button)
    alea_json_raw (out, "no_button", "true");
  write_casting (step, out);

  alea_write_result_member (out, "check", outcome->check, write);
  alea_json_string (
      out, "verdict",
      judgement->verdict == ALEA_VERDICT_NONE ? NULL : alea_verdict_names[judgement->verdict]);
  write_if_set (out, "grade", judgement->grade);
  write_if_unusual (out, "margin", judgement->margin, (double)NAN);
  if (judgement->deals_critical)
    alea_json_raw (out, "deals_critical", "true");
  if (outcome->wording != NULL)
    alea_wording_write (outcome->wording, out);
  write_damage (out, "damage", outcome, outcome->damage, write);
  if (outcome->text != NULL)
    write_table (outcome, write, out);
  if (outcome->set_aside != NULL)
    alea_write_result_member (out, "set_aside", outcome->set_aside, write);

  if (isnan (judgement->succeeds_up_to))
    return;
  alea_json_number (out, "succeeds_up_to", judgement->succeeds_up_to);
  alea_json_number (out, "critical_up_to", judgement->critical_up_to);
  write_damage (out, "critical_damage", outcome, outcome->critical_damage, write);
}

void
alea_outcome_write_recipe (const AleaOutcome *outcome, GString *out)
{
  const AleaStep *step = outcome->step;

  alea_json_open (out, "recipe", '{');
  write_if_unusual (out, "house_rules", step->house_rules, 0);
  write_if_unusual (out, "crit_range", step->crit_range, ALEA_DEFAULT_CRIT_RANGE);
  write_if_unusual (out, "crit_multiplier", step->crit_multiplier, ALEA_DEFAULT_CRIT_MULTIPLIER);
  write_if_unusual (out, "advantage_dice", step->advantage_dice, 0);
  write_if_unusual (out, "chosen_advantage", step->chosen_advantage, step->choices.advantage);
  write_if_set (out, "before_follow_ups", step->taken && step->check ? step->check->text : NULL);

  alea_json_open (out, "parts", '[');
  for (guint i = 0; i < step->damage->len; i++)
    {
      const AleaStepDamage *part = step->damage->pdata[i];
      AleaDialect dialect = part->formula->dialect;

      alea_json_open (out, NULL, '{');
      write_if_set (out, "dialect",
                    dialect == ALEA_DIALECT_STANDARD ? NULL : alea_dialect_get_name (dialect));
      alea_json_string (out, "formula", part->formula->text);
      write_if_set (out, "crit_formula", part->crit_formula ? part->crit_formula->text : NULL);
      write_if_set (out, "type", part->type);
      write_if_set (out, "from", part->source);
      alea_json_string (out, "role", alea_role_names[part->role]);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');

  alea_json_open (out, "tapes", '[');
  for (guint i = 0; i < outcome->tapes->len; i++)
    {
      g_autofree char *tape = alea_tape_to_text (outcome->tapes->pdata[i]);

      alea_json_string (out, NULL, tape);
    }
  alea_json_close (out, ']');
  alea_json_close (out, '}');
}

/* Reading */

/* Failures in the object are reported through @fields too. */
static AleaFields
enter (const AleaFields *fields, const char *name)
{
  return alea_fields_from_node (json_object_get_member (fields->object, name), fields->error);
}

static gboolean
has_member (const AleaFields *fields, const char *name)
{
  return !fields->has_failed && alea_fields_has (fields, name);
}

AleaResult *
alea_load_result_member (AleaFields *fields, const char *name)
{
  AleaFields inner;
  AleaResult *result;

  if (!has_member (fields, name))
    return NULL;

  inner = enter (fields, name);
  result = alea_result_load (&inner);
  fields->has_failed = inner.has_failed;
  return result;
}

static AleaDamageRoll *
load_named_roll (AleaFields *fields, const char *name)
{
  AleaDamageRoll *part = g_new0 (AleaDamageRoll, 1);

  part->type = alea_fields_dup_text (fields, name);
  part->times = (guint)alea_fields_get_integer (fields, "times", 1, G_MAXINT, 1);
  if ((part->roll = alea_load_result_member (fields, "roll")) == NULL)
    alea_fields_fail (fields, _ ("“%s” is missing"), "roll");
  return part;
}

static gpointer
load_inner_roll (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaDamageRoll) inner = load_named_roll (&fields, "table");

  return fields.has_failed ? NULL : g_steal_pointer (&inner);
}

static gpointer
load_part (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaDamageRoll) part = load_named_roll (&fields, "type");

  part->source = alea_fields_dup_text (&fields, "from");
  part->is_beyond_save = alea_fields_get_flag (&fields, "beyond_save", FALSE);
  part->total = alea_fields_get_number (&fields, "total", (double)NAN);
  if (isnan (part->total))
    alea_fields_fail (&fields, _ ("“%s” is missing"), "total");
  return fields.has_failed ? NULL : g_steal_pointer (&part);
}

static void
load_damage (AleaFields *fields, const char *name, GPtrArray *parts)
{
  AleaFields inner;

  if (!has_member (fields, name))
    return;
  inner = enter (fields, name);
  alea_fields_read_items (&inner, "parts", load_part, parts);
  fields->has_failed = inner.has_failed;
}

static gboolean
load_recipe_part (AleaStep *step, JsonNode *node)
{
  AleaFields fields = alea_fields_from_node (node, NULL);
  g_autofree char *dialect_name = alea_fields_dup_text (&fields, "dialect");
  g_autoptr (AleaDamage) part = alea_damage_new (NULL, NULL, ALEA_ROLE_EXTRA);
  AleaDialect dialect = ALEA_DIALECT_STANDARD;

  part->formula = alea_fields_require_text (&fields, "formula");
  part->crit_formula = alea_fields_dup_text (&fields, "crit_formula");
  part->type = alea_fields_dup_text (&fields, "type");
  part->role = alea_fields_get_choice (&fields, "role", alea_role_names, part->role);
  if (fields.has_failed ||
      (dialect_name != NULL && !alea_dialect_from_name (dialect_name, &dialect)) ||
      !alea_step_add_damage (step, part, dialect, NULL, NULL))
    return FALSE;

  ((AleaStepDamage *)step->damage->pdata[step->damage->len - 1])->source =
      alea_fields_dup_text (&fields, "from");
  return !fields.has_failed;
}

static gpointer
load_tape (JsonNode *node, GError **error)
{
  const char *text = alea_json_get_string (node);
  GArray *tape = text ? alea_tape_from_text (text) : NULL;

  if (tape == NULL)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("The roll is corrupt"));
  return tape;
}

/* Fails if the game as it is now lacks the check, or refuses one of its inputs or follow-ups. */
static gboolean
restore_game_check (AleaStep *step, const AleaWording *wording)
{
  const AleaGameCheck *check = alea_game_find_check (step->game, wording->check, NULL);

  if (check == NULL || check->judges_formula == wording->has_own_dice)
    return FALSE;

  step->inputs = alea_check_get_usual_inputs (check);
  for (guint i = 0; i < wording->inputs->len; i++)
    {
      const AleaFigure *input = wording->inputs->pdata[i];

      if (!alea_check_set_input (check, &step->inputs, input->id, input->number, NULL))
        return FALSE;
    }

  step->game_check = check;
  for (guint i = 0; i < wording->sequels->len; i++)
    {
      const AleaSequel *sequel = wording->sequels->pdata[i];
      int place = alea_find_id (check->follow_ups, sequel->id);

      if (place < 0 || (sequel->bonus != 0 && wording->has_own_dice))
        return FALSE;
      alea_step_take (step,
                      &(AleaTaken){ (guint)place, sequel->bonus, sequel->least, sequel->chosen });
    }
  return TRUE;
}

/* A corrupt recipe costs only the chance to amend. */
static void
load_recipe (AleaOutcome *outcome, JsonNode *node)
{
  AleaFields fields = alea_fields_from_node (node, NULL);
  JsonArray *parts = alea_fields_get_array (&fields, "parts");
  g_autoptr (GPtrArray) tapes = alea_tapes_new ();
  g_autofree char *before = alea_fields_dup_text (&fields, "before_follow_ups");
  const AleaResult *check = alea_outcome_has_own_dice (outcome) ? NULL : outcome->check;
  AleaStep *step = outcome->step;

  step->house_rules =
      (AleaHouseRules)alea_fields_get_integer (&fields, "house_rules", 0, G_MAXUINT8, 0);
  step->crit_range = alea_fields_get_integer (&fields, "crit_range", 1, ALEA_MAX_CRIT_SETTING,
                                              ALEA_DEFAULT_CRIT_RANGE);
  step->crit_multiplier = alea_fields_get_integer (
      &fields, "crit_multiplier", 1, ALEA_MAX_CRIT_SETTING, ALEA_DEFAULT_CRIT_MULTIPLIER);
  step->advantage_dice =
      alea_fields_get_integer (&fields, "advantage_dice", 0, ALEA_MAX_ADVANTAGE_DICE, 0);
  step->chosen_advantage = alea_fields_get_integer (&fields, "chosen_advantage", -G_MAXUINT8,
                                                    G_MAXUINT8, step->chosen_advantage);
  alea_fields_read_items (&fields, "tapes", load_tape, tapes);

  for (guint i = 0; !fields.has_failed && parts != NULL && i < json_array_get_length (parts); i++)
    fields.has_failed = !load_recipe_part (step, json_array_get_element (parts, i));

  if (check != NULL)
    step->check =
        alea_read_filled_formula (before ? before : check->notation, check->dialect, NULL, NULL);
  if (step->check != NULL && check != NULL && check->label != NULL)
    step->check->label = alea_arena_strdup (&step->check->arena, check->label);

  if (!fields.has_failed && (check == NULL || step->check != NULL) &&
      (outcome->wording == NULL || restore_game_check (step, outcome->wording)))
    outcome->tapes = g_steal_pointer (&tapes);
}

static void
load_judgement (AleaFields *fields, AleaJudgement *judgement)
{
  g_autofree char *grade = alea_fields_dup_text (fields, "grade");

  judgement->verdict =
      alea_fields_get_choice (fields, "verdict", alea_verdict_names, ALEA_VERDICT_NONE);
  judgement->succeeds_up_to = alea_fields_get_number (fields, "succeeds_up_to", (double)NAN);
  judgement->critical_up_to = alea_fields_get_number (fields, "critical_up_to", (double)NAN);
  judgement->grade = g_intern_string (grade);
  judgement->margin = alea_fields_get_number (fields, "margin", (double)NAN);
  judgement->deals_critical = alea_fields_get_flag (fields, "deals_critical", FALSE);
}

static int
load_integer (AleaFields *fields, const char *name)
{
  return alea_fields_get_integer (fields, name, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER, 0);
}

static void
load_amounts (AleaFields *fields, AleaStep *step)
{
  AleaFields inner;

  if (!has_member (fields, "amounts"))
    return;

  inner = enter (fields, "amounts");
  for (GStrv name = step->choices.toggles; name != NULL && *name != NULL; name++)
    if (has_member (&inner, *name))
      alea_choices_set_amount (&step->choices, *name, load_integer (&inner, *name));
  fields->has_failed = inner.has_failed;
}

static void
load_casting (AleaFields *fields, AleaStep *step)
{
  AleaFields inner;

  step->choices.bonus = alea_fields_dup_text (fields, "bonus");
  step->slot = alea_fields_get_integer (fields, "slot", 0, ALEA_MAX_ACTION_LEVEL, 0);
  step->note = alea_fields_dup_text (fields, "note");
  step->heals = alea_fields_get_choice (fields, "heals", healing_names, ALEA_HEALS_NOTHING);
  if (!has_member (fields, "save"))
    return;

  inner = enter (fields, "save");
  step->save = alea_fields_require_text (&inner, "action");
  step->dc = load_integer (&inner, "dc");
  step->on_save =
      alea_fields_get_choice (&inner, "success", alea_save_success_names, ALEA_SAVE_NONE);
  fields->has_failed = inner.has_failed;
}

AleaOutcome *
alea_outcome_load (AleaFields *fields)
{
  g_autoptr (AleaStep) step = alea_step_new_typed (NULL);
  g_autoptr (AleaOutcome) outcome = alea_outcome_new (step);
  g_autofree char *game = alea_fields_dup_text (fields, "rules");

  if (game != NULL)
    step->game = alea_game_find_or_stand_in (game);
  step->sheet = alea_fields_require_text (fields, "sheet");
  step->action = alea_fields_require_text (fields, "action");
  step->kind = alea_fields_get_choice (fields, "kind", alea_kind_names, ALEA_KIND_OTHER);
  step->choices.advantage = ((int)alea_fields_get_choice (fields, "mode", mode_names, 1) - 1) *
                            alea_fields_get_integer (fields, "spare_dice", 1, G_MAXUINT8, 1);
  step->choices.target = alea_fields_get_number (fields, "target", (double)NAN);
  step->choices.variant = alea_fields_dup_text (fields, "variant");
  step->choices.toggles = alea_fields_dup_texts (fields, "toggles");
  step->ruling = alea_fields_get_choice (fields, "ruling", ruling_names, ALEA_RULING_NONE);
  step->is_halved = alea_fields_get_flag (fields, "halved", FALSE);
  step->has_no_button = alea_fields_get_flag (fields, "no_button", FALSE);
  step->chosen_advantage = step->choices.advantage;
  load_amounts (fields, step);
  load_casting (fields, step);

  outcome->check = alea_load_result_member (fields, "check");
  load_judgement (fields, &outcome->judgement);
  if ((outcome->wording = alea_wording_load (fields)) != NULL && outcome->check == NULL)
    alea_fields_fail (fields, _ ("“%s” is missing"), "check");
  load_damage (fields, "damage", outcome->damage);
  load_damage (fields, "critical_damage", outcome->critical_damage);
  outcome->text = alea_fields_dup_text (fields, "text");
  alea_fields_read_items (fields, "inner_rolls", load_inner_roll, outcome->inner_rolls);
  if (has_member (fields, "recipe"))
    load_recipe (outcome, json_object_get_member (fields->object, "recipe"));
  return fields->has_failed ? NULL : g_steal_pointer (&outcome);
}
