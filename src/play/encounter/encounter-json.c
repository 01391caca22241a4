#include "play/encounter/encounter-json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "sheet/sheet-json.h"
#include "json/reader.h"
#include "json/writer.h"

#define FORMAT_NAME "alea-encounter"
#define FORMAT_VERSION 1

static const char *const looks_names[] = { "well", "wounded", "down", NULL };

static gpointer
read_original (JsonNode *node, GError **error)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_from_json (node, error);

  return sheet ? alea_original_new (sheet) : NULL;
}

/* A member of @changes takes the place of the one in @object, and a null removes that. */
static void
copy_members (JsonObject *object, JsonObject *changes)
{
  g_autoptr (GList) names = json_object_get_members (changes);

  for (const GList *name = names; name != NULL; name = name->next)
    if (JSON_NODE_HOLDS_NULL (json_object_get_member (changes, name->data)))
      json_object_remove_member (object, name->data);
    else
      json_object_set_member (object, name->data, json_object_dup_member (changes, name->data));
}

static AleaSheet *
read_changed_sheet (const AleaOriginal *original, JsonNode *node, GError **error)
{
  AleaFields changes = alea_fields_from_node (node, error);
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  AleaSheet *sheet = NULL;

  if (!changes.has_failed)
    {
      copy_members (object, json_node_get_object (original->node));
      copy_members (object, changes.object);
      sheet = alea_sheet_from_json (root, error);
    }
  if (sheet == NULL)
    g_prefix_error (error, _ ("In “%s”: "), "changes");
  else if (!json_object_has_member (changes.object, "actions"))
    {
      g_ptr_array_unref (sheet->actions);
      sheet->actions = g_ptr_array_ref (original->sheet->actions);
      sheet->shares_parts = TRUE;
    }
  return sheet;
}

static gboolean
read_combatant (AleaEncounter *encounter, const GPtrArray *originals, JsonNode *node,
                GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autofree char *id = alea_fields_require_text (&fields, "id");
  g_autofree char *character = alea_fields_dup_text (&fields, "character");
  int index = alea_fields_get_integer (&fields, "sheet", 0, ALEA_MAX_COMBATANTS, -1);
  double initiative = alea_fields_get_number (&fields, "initiative", (double)NAN);
  AleaLooks looks = alea_fields_get_choice (&fields, "looks", looks_names, ALEA_LOOKS_WELL);
  g_autofree char *secret_roll = alea_fields_dup_text (&fields, "secret_roll");
  g_autoptr (AleaSheet) sheet = NULL;
  AleaOriginal *original;
  AleaCombatant *combatant;

  if (index < 0 || (guint)index >= originals->len)
    alea_fields_fail (&fields, _ ("“sheet” must be the place of one of the “sheets”, from 0"));
  if (fabs (initiative) > ALEA_MAX_INITIATIVE)
    alea_fields_fail (&fields, _ ("An initiative must be a number from −%d to %d"),
                      ALEA_MAX_INITIATIVE, ALEA_MAX_INITIATIVE);
  if (alea_encounter_find (encounter, id) != NULL ||
      alea_encounter_find_character (encounter, character) != NULL)
    alea_fields_fail (&fields, _ ("An earlier combatant has the same “id” or “character”"));
  if (fields.has_failed)
    return FALSE;

  original = originals->pdata[index];
  if (!alea_encounter_has_room (encounter, original, 1, error))
    return FALSE;
  sheet =
      alea_fields_has (&fields, "changes")
          ? read_changed_sheet (original, json_object_get_member (fields.object, "changes"), error)
          : alea_sheet_ref (original->sheet);
  if (sheet == NULL)
    return FALSE;

  combatant = alea_combatant_new (original, sheet);
  g_free (combatant->id);
  combatant->id = g_steal_pointer (&id);
  combatant->character = g_steal_pointer (&character);
  combatant->initiative = initiative;
  combatant->keeps_looks = alea_fields_has (&fields, "looks");
  combatant->looks = looks;
  combatant->secret_roll = g_steal_pointer (&secret_roll);
  g_ptr_array_add (encounter->combatants, combatant);
  return TRUE;
}

AleaEncounter *
alea_encounter_from_json (JsonNode *root, GError **error)
{
  AleaFields fields = alea_fields_from_node (root, error);
  g_autoptr (AleaEncounter) encounter = alea_encounter_new (NULL);
  g_autoptr (GPtrArray) originals =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_original_unref);
  g_autofree char *format = alea_fields_dup_text (&fields, "format");
  g_autofree char *turn = NULL;
  JsonArray *items;

  if (format == NULL || g_ascii_strcasecmp (g_strstrip (format), FORMAT_NAME) != 0)
    alea_fields_fail (&fields, _ ("It is not an Alea encounter: “format” must be “%s”"),
                      FORMAT_NAME);
  alea_fields_check_version (&fields, FORMAT_VERSION);
  encounter->name = alea_fields_require_text (&fields, "name");
  encounter->round =
      (guint)alea_fields_get_integer (&fields, "round", 0, ALEA_MAX_ENCOUNTER_ROUND, 0);
  turn = alea_fields_dup_text (&fields, "turn");

  items = alea_fields_get_array (&fields, "sheets");
  if (items != NULL && json_array_get_length (items) > ALEA_MAX_COMBATANTS)
    alea_fields_fail (&fields, _ ("An encounter can have at most %d combatants"),
                      ALEA_MAX_COMBATANTS);
  alea_fields_read_items (&fields, "sheets", read_original, originals);

  items = alea_fields_get_array (&fields, "combatants");
  for (guint i = 0; items != NULL && i < json_array_get_length (items); i++)
    if (!read_combatant (encounter, originals, json_array_get_element (items, i), error))
      {
        g_prefix_error (error, _ ("Combatant %u: "), i + 1);
        return NULL;
      }

  encounter->current = encounter->round > 0 ? alea_encounter_find (encounter, turn) : NULL;
  if (encounter->round > 0 && encounter->current == NULL)
    alea_fields_fail (&fields, _ ("After round 0, “turn” must be the “id” of a combatant"));
  return fields.has_failed ? NULL : g_steal_pointer (&encounter);
}

/* Writing */

/* Buttons are most of a sheet, and those that it shares with its original need no writing. */
static JsonNode *
write_sheet (const AleaCombatant *combatant)
{
  JsonNode *shared =
      json_object_get_member (json_node_get_object (combatant->original->node), "actions");
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  AleaSheet rest = *combatant->sheet;
  JsonNode *root;

  if (shared == NULL || rest.actions != combatant->original->sheet->actions)
    return alea_sheet_to_node (combatant->sheet);

  rest.actions = none;
  root = alea_sheet_to_node (&rest);
  json_object_set_member (json_node_get_object (root), "actions", json_node_copy (shared));
  return root;
}

static GRefString *
describe_changes (const AleaCombatant *combatant)
{
  g_autoptr (JsonNode) root = write_sheet (combatant);
  JsonObject *before = json_node_get_object (combatant->original->node);
  JsonObject *now = json_node_get_object (root);
  g_autoptr (GList) names = json_object_get_members (before);
  g_autofree char *json = NULL;

  for (const GList *name = names; name != NULL; name = name->next)
    if (!json_object_has_member (now, name->data))
      json_object_set_null_member (now, name->data);
    else if (json_node_equal (json_object_get_member (now, name->data),
                              json_object_get_member (before, name->data)))
      json_object_remove_member (now, name->data);

  json = json_to_string (root, FALSE);
  return g_ref_string_new (json);
}

static void
write_combatant (GString *out, AleaCombatant *combatant, guint original)
{
  if (combatant->changes == NULL)
    combatant->changes = describe_changes (combatant);

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "id", combatant->id);
  alea_json_number (out, "sheet", original);
  if (combatant->character != NULL)
    alea_json_string (out, "character", combatant->character);
  if (!isnan (combatant->initiative))
    alea_json_number (out, "initiative", combatant->initiative);
  if (combatant->keeps_looks)
    alea_json_string (out, "looks", looks_names[combatant->looks]);
  if (combatant->keeps_looks && combatant->secret_roll != NULL)
    alea_json_string (out, "secret_roll", combatant->secret_roll);
  alea_json_raw (out, "changes", combatant->changes);
  alea_json_close (out, '}');
}

char *
alea_encounter_to_json (AleaEncounter *encounter)
{
  g_autoptr (GPtrArray) originals = g_ptr_array_new ();
  g_autoptr (GString) line = g_string_new (NULL);
  GString *out = g_string_new (NULL);

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "format", FORMAT_NAME);
  alea_json_number (out, "version", FORMAT_VERSION);
  alea_json_string (out, "name", encounter->name);
  alea_json_number (out, "round", encounter->round);
  if (encounter->current != NULL)
    alea_json_string (out, "turn", encounter->current->id);

  /* A line for each, so that people and tools can compare two files. */
  g_string_append (out, ",\n\"combatants\":[");
  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (encounter, i);
      guint index = originals->len;

      if (!g_ptr_array_find (originals, combatant->original, &index))
        g_ptr_array_add (originals, combatant->original);
      write_combatant (g_string_truncate (line, 0), combatant, index);
      g_string_append_printf (out, "%s\n%s", i > 0 ? "," : "", line->str);
    }

  g_string_append (out, "],\n\"sheets\":[");
  for (guint i = 0; i < originals->len; i++)
    g_string_append_printf (out, "%s\n%s", i > 0 ? "," : "",
                            ((const AleaOriginal *)originals->pdata[i])->json);
  return g_string_free (g_string_append (out, "]}\n"), FALSE);
}
