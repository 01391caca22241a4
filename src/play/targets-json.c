#include "play/targets-json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "json/writer.h"

void
alea_row_write (const AleaOutcome *outcome, AleaResultWriter write, gboolean is_stored,
                GString *out)
{
  alea_json_open (out, NULL, '{');
  alea_outcome_write (outcome, write, out);
  if (is_stored && outcome->step->sheet_id != NULL)
    alea_json_string (out, "sheet_id", outcome->step->sheet_id);
  if (is_stored && outcome->tapes != NULL)
    alea_outcome_write_recipe (outcome, out);
  alea_json_close (out, '}');
}

gpointer
alea_row_load (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaOutcome) outcome = alea_outcome_load (&fields);

  if (outcome != NULL)
    {
      outcome->step->sheet_id = alea_fields_dup_text (&fields, "sheet_id");
      outcome->set_aside = alea_load_result_member (&fields, "set_aside");
    }
  return fields.has_failed ? NULL : g_steal_pointer (&outcome);
}

/* Writing */

/* An amendment needs them to tell what is taken. */
static void
write_wards (const AleaGuard *guard, GString *out)
{
  alea_json_string (out, "rules", guard->game->name);
  alea_json_open (out, "damage_changes", '[');
  for (guint i = 0; i < guard->wards->len; i++)
    {
      const AleaWard *ward = &g_array_index (guard->wards, AleaWard, i);

      alea_json_open (out, NULL, '{');
      alea_json_string (out, "type", ward->type);
      alea_json_string (out, "effect", alea_damage_effect_names[ward->effect]);
      alea_json_number (out, "amount", ward->amount);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
}

static void
write_target (const AleaTarget *target, gboolean is_stored, GString *out)
{
  alea_json_open (out, NULL, '{');
  alea_json_string (out, "name", target->name);
  if (is_stored && target->id != NULL)
    alea_json_string (out, "id", target->id);
  if (is_stored && target->is_secret)
    alea_json_raw (out, "secret", "true");
  if (is_stored && target->is_veiled)
    alea_json_raw (out, "veiled", "true");
  if (is_stored && target->guard->wards->len > 0)
    write_wards (target->guard, out);
  alea_json_close (out, '}');
}

static void
write_blows (const AleaRecord *record, GString *out)
{
  guint n_saves = 0;

  alea_json_open (out, "blows", '[');
  for (guint i = 0; i < record->outcomes->len; i++)
    for (guint b = 0; b < alea_outcome_count_blows (record->outcomes->pdata[i]); b++)
      {
        const AleaBlow *blow = alea_outcome_get_blow (record->outcomes->pdata[i], b);

        alea_json_open (out, NULL, '{');
        alea_json_number (out, "roll", i);
        alea_json_number (out, "target", blow->target->place);
        if (blow->save != NULL)
          alea_json_number (out, "save", n_saves++);
        alea_json_number (out, "taken", blow->taken);
        alea_json_close (out, '}');
      }
  alea_json_close (out, ']');
}

static void
write_saves (const AleaRecord *record, AleaResultWriter write, gboolean is_stored, GString *out)
{
  alea_json_open (out, "saves", '[');
  for (guint i = 0; i < record->outcomes->len; i++)
    for (guint b = 0; b < alea_outcome_count_blows (record->outcomes->pdata[i]); b++)
      if (alea_outcome_get_blow (record->outcomes->pdata[i], b)->save != NULL)
        alea_row_write (alea_outcome_get_blow (record->outcomes->pdata[i], b)->save, write,
                        is_stored, out);
  alea_json_close (out, ']');
}

void
alea_record_write_targets (const AleaRecord *record, AleaResultWriter write, gboolean is_stored,
                           GString *out)
{
  if (record->targets->len == 0)
    return;

  alea_json_open (out, "targets", '[');
  for (guint i = 0; i < record->targets->len; i++)
    write_target (record->targets->pdata[i], is_stored, out);
  alea_json_close (out, ']');

  alea_json_open (out, "taken", '[');
  for (guint i = 0; i < record->targets->len; i++)
    alea_json_number (out, NULL,
                      alea_record_get_taken (record, i, alea_record_get_step (record)->heals));
  alea_json_close (out, ']');

  if (alea_record_count_rows (record) > record->outcomes->len)
    write_saves (record, write, is_stored, out);
  write_blows (record, out);
}

/* Reading */

static void
load_wards (AleaFields *fields, AleaGuard *guard)
{
  JsonArray *items = alea_fields_get_array (fields, "damage_changes");

  for (guint i = 0; items != NULL && !fields->has_failed && i < json_array_get_length (items); i++)
    {
      AleaFields inner = alea_fields_from_node (json_array_get_element (items, i), fields->error);
      AleaWard ward = { alea_fields_dup_text (&inner, "type") };

      ward.effect = alea_fields_get_choice (&inner, "effect", alea_damage_effect_names, 0);
      ward.amount = alea_fields_get_number (&inner, "amount", (double)NAN);
      g_array_append_val (guard->wards, ward);
      fields->has_failed = inner.has_failed;
    }
}

static gpointer
load_target (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autofree char *game = alea_fields_dup_text (&fields, "rules");
  g_autoptr (AleaTarget) target = alea_target_new (
      0, NULL, NULL, game ? alea_game_find_or_stand_in (game) : alea_game_get_plain ());

  target->name = alea_fields_require_text (&fields, "name");
  target->id = alea_fields_dup_text (&fields, "id");
  target->is_secret = alea_fields_get_flag (&fields, "secret", FALSE);
  target->is_veiled = alea_fields_get_flag (&fields, "veiled", FALSE);
  load_wards (&fields, target->guard);
  return fields.has_failed ? NULL : g_steal_pointer (&target);
}

/* The item of @items that the field has the index of; NULL if it is absent. */
static gpointer
load_index (AleaFields *fields, const char *name, const GPtrArray *items)
{
  int index = alea_fields_get_integer (fields, name, -1, (int)items->len - 1, -1);

  return index >= 0 && !fields->has_failed ? items->pdata[index] : NULL;
}

static void
load_blow (AleaRecord *record, const GPtrArray *saves, AleaFields *fields)
{
  AleaOutcome *outcome = load_index (fields, "roll", record->outcomes);
  AleaTarget *target = load_index (fields, "target", record->targets);
  const AleaOutcome *save = load_index (fields, "save", saves);
  double taken = alea_fields_get_number (fields, "taken", 0);

  if (outcome == NULL || target == NULL || (save != NULL && save->check == NULL))
    {
      alea_fields_fail (fields, _ ("The roll is corrupt"));
      return;
    }
  alea_step_aim (outcome->step, target, NULL);
  alea_outcome_add_blow (outcome, target, save ? alea_outcome_ref (save) : NULL, taken);
}

void
alea_record_load_targets (AleaRecord *record, AleaFields *fields)
{
  JsonArray *blows = alea_fields_get_array (fields, "blows");
  g_autoptr (GPtrArray) saves = NULL;

  if (blows == NULL)
    return;

  alea_fields_read_items (fields, "targets", load_target, record->targets);
  for (guint i = 0; i < record->targets->len; i++)
    ((AleaTarget *)record->targets->pdata[i])->place = i;

  saves = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_outcome_free);
  alea_fields_read_items (fields, "saves", alea_row_load, saves);
  for (guint i = 0; !fields->has_failed && i < json_array_get_length (blows); i++)
    {
      AleaFields inner = alea_fields_from_node (json_array_get_element (blows, i), fields->error);

      load_blow (record, saves, &inner);
      fields->has_failed = inner.has_failed;
    }
}
