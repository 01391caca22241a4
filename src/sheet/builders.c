#include "sheet/builders.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "sheet/counters.h"
#include "sheet/edit.h"
#include "sheet/inspection.h"
#include "sheet/references.h"
#include "sheet/sheet-json.h"
#include "sheet/templates.h"
#include "json/reader.h"
#include "json/text.h"

/* A choice may hold earlier ones, so without this a text could double at each picker. */
#define MAX_TEXT_SIZE 2000

/* Texts. A table of answers has the text for each placeholder, by its name. */

static char *
fill_in (const char *text, GHashTable *answers)
{
  GString *out = g_string_new (NULL);

  for (const char *open; (open = strchr (text, '{')) != NULL;)
    {
      const char *close = open + 1 + strcspn (open + 1, "{}");
      g_autofree char *name = g_strndup (open + 1, (gsize)(close - open - 1));
      const char *answer = *close == '}' ? g_hash_table_lookup (answers, name) : NULL;
      gboolean is_kept =
          answer == NULL || out->len > MAX_TEXT_SIZE || (open > text && strchr ("@$", open[-1]));

      g_string_append_len (out, text, open - text + is_kept);
      g_string_append (out, is_kept ? "" : answer);
      text = (is_kept ? open : close) + 1;
    }
  return g_string_free (g_string_append (out, text), FALSE);
}

static gboolean
passes (const GPtrArray *tests, GHashTable *answers)
{
  for (guint i = 0; i < tests->len; i++)
    {
      const AleaPickerTest *test = tests->pdata[i];

      if (g_strv_contains (test->texts, g_hash_table_lookup (answers, test->picker)) !=
          test->must_match)
        return FALSE;
    }
  return TRUE;
}

/* Takes @text. A picker that is not asked gives empty texts. */
static void
note_answer (GHashTable *answers, const AleaPicker *picker, const char *prefix, const char *suffix,
             char *text)
{
  if (!picker->is_asked)
    text[0] = '\0';
  g_hash_table_insert (answers, g_strconcat (prefix, picker->id, suffix, NULL), text);
}

static void
note_picker (GHashTable *answers, const AleaPicker *picker)
{
  int number = picker->answer;

  switch (picker->kind)
    {
    case ALEA_PICKER_CHOICE:
      note_answer (answers, picker, "", "", fill_in (picker->texts[number], answers));
      break;
    case ALEA_PICKER_SWITCH:
      note_answer (answers, picker, "", "", fill_in (number ? picker->texts[0] : "", answers));
      break;
    case ALEA_PICKER_NUMBER:
      note_answer (answers, picker, "", "", g_strdup_printf ("%d", number));
      note_answer (answers, picker, "+", "",
                   number ? g_strdup_printf ("%+d", number) : g_strdup (""));
      break;
    default:
      note_answer (answers, picker, "", "",
                   number ? g_strdup_printf ("%d%s", number, picker->labels[picker->choice])
                          : g_strdup (""));
      note_answer (answers, picker, "", ".count", g_strdup_printf ("%d", number));
      note_answer (answers, picker, "", ".sides",
                   g_strdup (picker->labels[picker->choice] + strlen ("d")));
    }
}

/* Parts */

static JsonNode *lay_over (JsonNode *base, JsonNode *own, GHashTable *answers);

static JsonNode *
lay_over_object (JsonObject *base, JsonObject *own, GHashTable *answers)
{
  g_autoptr (JsonObject) object = base ? json_object_ref (base) : json_object_new ();
  g_autoptr (GList) names = json_object_get_members (own);

  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_member (object, name->data,
                            lay_over (json_object_get_member (object, name->data),
                                      json_object_get_member (own, name->data), answers));
  return json_node_init_object (json_node_alloc (), object);
}

static JsonNode *
lay_over_list (JsonArray *base, JsonArray *own, GHashTable *answers)
{
  g_autoptr (JsonArray) list = json_array_new ();

  for (guint i = 0; i < json_array_get_length (own); i++)
    json_array_add_element (list, lay_over (base && i < json_array_get_length (base)
                                                ? json_array_get_element (base, i)
                                                : NULL,
                                            json_array_get_element (own, i), answers));
  return json_node_init_array (json_node_alloc (), list);
}

/* @own filled in, with the members of @base that it lacks. An object of @base, which may be NULL,
 * is changed in place. A text that comes out empty is null, which counts as absent. */
static JsonNode *
lay_over (JsonNode *base, JsonNode *own, GHashTable *answers)
{
  g_autofree char *text = NULL;

  if (JSON_NODE_HOLDS_OBJECT (own))
    return lay_over_object (base && JSON_NODE_HOLDS_OBJECT (base) ? json_node_get_object (base)
                                                                  : NULL,
                            json_node_get_object (own), answers);
  if (JSON_NODE_HOLDS_ARRAY (own))
    return lay_over_list (base && JSON_NODE_HOLDS_ARRAY (base) ? json_node_get_array (base) : NULL,
                          json_node_get_array (own), answers);
  if (alea_json_get_string (own) == NULL)
    return json_node_copy (own);

  text = fill_in (alea_json_get_string (own), answers);
  /* As in "{dice}+@str" without dice. */
  return text[0] ? json_node_init_string (json_node_alloc (), text + (text[0] == '+' && text[1]))
                 : json_node_new (JSON_NODE_NULL);
}

/* Damage with neither dice nor a bonus is left out. */
static void
drop_empty_damage (JsonObject *part)
{
  JsonNode *node = json_object_get_member (part, "damage");
  JsonArray *damage = node && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  for (guint i = damage ? json_array_get_length (damage) : 0; i > 0; i--)
    {
      AleaFields fields = alea_fields_from_node (json_array_get_element (damage, i - 1), NULL);

      if (!fields.has_failed && !alea_fields_has (&fields, "formula"))
        json_array_remove_element (damage, i - 1);
    }
}

/* The list of the one button, or of the toggle if there is one. */
static JsonArray *
assemble (const AleaBuilder *builder, glong offset, GHashTable *answers, const char *name)
{
  JsonArray *list = json_array_new ();
  JsonNode *whole = NULL;

  for (guint i = 0; i < builder->parts->len; i++)
    {
      const AleaBuilderPart *part = builder->parts->pdata[i];
      JsonNode *own = G_STRUCT_MEMBER (JsonNode *, part, offset);
      g_autoptr (JsonNode) base = NULL;

      if (own == NULL || !passes (part->tests, answers))
        continue;
      base = whole;
      whole = lay_over (base, own, answers);
    }
  if (whole == NULL)
    return list;

  drop_empty_damage (json_node_get_object (whole));
  if (name != NULL)
    json_object_set_string_member (json_node_get_object (whole), "name", name);
  json_array_add_element (list, whole);
  return list;
}

AleaSheet *
alea_builder_make (AleaBuilder *builder, const AleaGame *game, const char *name, GError **error)
{
  g_autoptr (GHashTable) answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (JsonObject) parts = json_object_new ();
  g_autoptr (AleaSheet) built = NULL;
  AleaAction *action;

  for (guint i = 0; i < builder->pickers->len; i++)
    {
      AleaPicker *picker = builder->pickers->pdata[i];

      picker->is_asked = passes (picker->tests, answers);
      note_picker (answers, picker);
    }

  json_object_set_array_member (
      parts, "actions",
      assemble (builder, G_STRUCT_OFFSET (AleaBuilderPart, button), answers, name));
  json_object_set_array_member (
      parts, "toggles",
      assemble (builder, G_STRUCT_OFFSET (AleaBuilderPart, toggle), answers, "-"));
  if (builder->values != NULL)
    json_object_set_member (parts, "values", json_node_copy (builder->values));
  if ((built = alea_template_read_parts (json_node_init_object (json_node_alloc (), parts), game,
                                         "", error)) == NULL)
    return NULL;
  if (built->actions->len == 0)
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("These answers make no button"));
      return NULL;
    }

  action = built->actions->pdata[0];
  if (built->toggles->len > 0)
    {
      alea_replace_text (&((AleaOption *)built->toggles->pdata[0])->name, action->name);
      alea_replace_text (&action->starts, action->name);
    }
  return g_steal_pointer (&built);
}

/* Adding */

/* After its own group, or else before the first group that starts with a plain check or save. */
static guint
find_place (const GPtrArray *actions, const AleaAction *action)
{
  for (guint i = actions->len; i > 0; i--)
    if (g_strcmp0 (((const AleaAction *)actions->pdata[i - 1])->group, action->group) == 0)
      return i;

  for (guint i = 0; i < actions->len; i++)
    {
      const AleaAction *other = actions->pdata[i];

      if ((other->kind == ALEA_KIND_CHECK || other->kind == ALEA_KIND_SAVE) &&
          (i == 0 ||
           g_strcmp0 (other->group, ((const AleaAction *)actions->pdata[i - 1])->group) != 0))
        return i;
    }
  return actions->len;
}

static void
name_afresh (const AleaSheet *sheet, AleaPart part, char **name)
{
  g_autofree char *wanted = *name;

  *name = alea_sheet_make_name (sheet, part, wanted);
}

static char *
replace_by_text (const char *name, char sign, gpointer text)
{
  return g_strdup (text);
}

/* Some casters have slots of one high level only. */
static void
start_at_first_slots (const AleaSheet *sheet, AleaNamedValue *slot, const char *family)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  for (int level = MAX (slot->min, 1); level <= MIN (slot->max, ALEA_MAX_ACTION_LEVEL); level++)
    {
      g_autofree char *number = g_strdup_printf ("%d", level);
      g_autofree char *name = alea_replace_references (family, replace_by_text, number);
      const AleaCounter *counter = alea_find_by_name (sheet->counters, name);
      AleaGauge gauge;

      if (counter != NULL && alea_counter_read (counter, sheet, scope, &gauge, NULL) &&
          gauge.max > 0)
        {
          alea_replace_text (&slot->formula, number);
          return;
        }
    }
}

const AleaAction *
alea_sheet_add_built (AleaSheet *sheet, const AleaSheet *built)
{
  AleaAction *action = alea_action_copy (built->actions->pdata[0]);
  AleaOption *toggle = built->toggles->len > 0 ? alea_option_copy (built->toggles->pdata[0]) : NULL;
  gboolean had_slot = alea_find_by_name (sheet->values, ALEA_SLOT_NAME) != NULL;
  AleaNamedValue *slot;

  alea_template_supply (sheet, built);
  if (!had_slot && action->cost.counter != NULL &&
      (slot = alea_find_by_name (sheet->values, ALEA_SLOT_NAME)) != NULL)
    start_at_first_slots (sheet, slot, action->cost.counter);
  if (!alea_sheet_has_payer (sheet, action->cost.counter))
    alea_cost_waive (&action->cost);
  if (sheet->dialect != ALEA_DIALECT_STANDARD && sheet->dialect != ALEA_DIALECT_AUTO)
    action->dialect = ALEA_DIALECT_STANDARD;
  name_afresh (sheet, ALEA_PART_ACTION, &action->name);
  if (toggle != NULL)
    {
      name_afresh (sheet, ALEA_PART_TOGGLE, &toggle->name);
      alea_replace_text (&action->starts, toggle->name);
      g_ptr_array_add (sheet->toggles, toggle);
    }
  g_ptr_array_insert (sheet->actions, (int)find_place (sheet->actions, action), action);
  return action;
}

gboolean
alea_game_builders_check (const AleaSheet *starter, GError **error)
{
  g_autoptr (GPtrArray) builders = alea_sheet_list_builders (starter, error);

  for (guint i = 0; builders != NULL && i < builders->len; i++)
    {
      AleaBuilder *builder = builders->pdata[i];
      g_autoptr (AleaSheet) built = alea_builder_make (builder, starter->game, NULL, error);
      g_autoptr (AleaSheet) sheet = alea_template_new_sheet (starter->game, "");

      if (built == NULL || !alea_action_inspect (alea_sheet_add_built (sheet, built), sheet, error))
        {
          g_prefix_error (error, "builders.%s: ", builder->id);
          return FALSE;
        }
    }
  return builders != NULL;
}
