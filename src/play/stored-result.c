#include "play/stored-result.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "engine/number.h"
#include "play/packed-dice.h"
#include "json/writer.h"

/* Rows are stored a field at a time, and a field that no row has is left out. */
static const struct
{
  const char *name;
  gsize offset;
} row_texts[] = {
  { "texts", G_STRUCT_OFFSET (AleaRow, text) },
  { "headings", G_STRUCT_OFFSET (AleaRow, heading) },
  { "workings", G_STRUCT_OFFSET (AleaRow, working) },
};

#define row_text(result, row, field)                                                               \
  G_STRUCT_MEMBER (const char *, alea_result_row (result, row), row_texts[field].offset)

static void
store_optional (GString *out, const char *name, const char *text)
{
  if (text != NULL)
    alea_json_string (out, name, text);
}

static void
store_rows (const AleaResult *result, GString *out)
{
  guint n_rows = result->rows->len;

  alea_json_open (out, "totals", '[');
  for (guint r = 0; r < n_rows; r++)
    alea_json_number (out, NULL, alea_result_row (result, r)->total);
  alea_json_close (out, ']');

  alea_json_open (out, "counts", '[');
  for (guint r = 0; r < n_rows; r++)
    alea_json_number (out, NULL, alea_result_row (result, r)->n_dice);
  alea_json_close (out, ']');

  for (gsize field = 0; field < G_N_ELEMENTS (row_texts); field++)
    {
      guint end = n_rows;

      while (end > 0 && row_text (result, end - 1, field) == NULL)
        end--;
      if (end == 0)
        continue;

      alea_json_open (out, row_texts[field].name, '[');
      for (guint r = 0; r < end; r++)
        alea_json_string (out, NULL, row_text (result, r, field));
      alea_json_close (out, ']');
    }

  alea_json_open (out, "captions", '[');
  for (guint r = 0; r < n_rows; r++)
    for (guint i = 0; i < alea_result_row (result, r)->n_captions; i++)
      {
        const AleaCaption *caption = &alea_result_row (result, r)->captions[i];

        alea_json_open (out, NULL, '[');
        alea_json_number (out, NULL, r);
        alea_json_number (out, NULL, caption->before_die);
        alea_json_string (out, NULL, caption->text);
        alea_json_close (out, ']');
      }
  alea_json_close (out, ']');
}

static gboolean
has_role (const AleaTerm *term)
{
  return term->role != NULL || term->symbols != NULL;
}

static void
store_roles (const AleaResult *result, GString *out)
{
  guint end = result->terms->len;

  while (end > 0 && !has_role (alea_result_term (result, end - 1)))
    end--;
  if (end == 0)
    return;

  alea_json_open (out, "roles", '[');
  for (guint i = 0; i < end; i++)
    {
      const AleaTerm *term = alea_result_term (result, i);

      alea_json_open (out, NULL, '{');
      store_optional (out, "title", term->role);
      if (term->symbols != NULL)
        alea_json_strings (out, "symbols", term->symbols);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
}

void
alea_template_write (const AleaTemplate *card, gboolean with_places, GString *out)
{
  alea_json_open (out, "card", '{');
  alea_json_string (out, "title", card->title);
  alea_json_open (out, "rows", '[');
  for (const AleaTemplateRow *field = card->fields; field < card->fields + card->n_fields; field++)
    {
      alea_json_open (out, NULL, '[');
      alea_json_string (out, NULL, field->key);
      alea_json_string (out, NULL, field->value);
      if (with_places && field->n_rows > 0)
        {
          alea_json_number (out, NULL, field->first_row);
          alea_json_number (out, NULL, field->n_rows);
        }
      alea_json_close (out, ']');
    }
  alea_json_close (out, ']');
  alea_json_close (out, '}');
}

static void
store_macro (const AleaResult *result, GString *out)
{
  if (result->card != NULL)
    alea_template_write (result->card, TRUE, out);
  if (result->answers != NULL)
    alea_json_strings (out, "answers", result->answers);
  if (result->rivals == 0)
    return;
  alea_json_open (out, "rivals", '[');
  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    if (result->rivals & (1U << dialect))
      alea_json_string (out, NULL, alea_dialect_get_name (dialect));
  alea_json_close (out, ']');
}

void
alea_result_store (const AleaResult *result, GString *out)
{
  g_autofree char *terms = alea_pack_terms (result);
  g_autofree char *dice = alea_pack_dice (result);

  alea_json_string (out, "notation", result->notation);
  alea_json_string (out, "dialect", alea_dialect_get_name (result->dialect));
  store_optional (out, "label", result->label);
  store_optional (out, "warning", result->warning);
  store_optional (out, "text", result->text);
  store_macro (result, out);
  store_rows (result, out);

  if (result->colors != NULL)
    {
      alea_json_open (out, "colors", '[');
      for (guint i = 0; i < result->colors->len; i++)
        alea_json_string (out, NULL, result->colors->pdata[i]);
      alea_json_close (out, ']');
    }
  store_roles (result, out);
  alea_json_string (out, "terms", terms);
  alea_json_string (out, "dice", dice);
}

static guint
length_of (JsonArray *array)
{
  return array ? json_array_get_length (array) : 0;
}

static JsonNode *
item_of (JsonArray *array, guint index)
{
  return index < length_of (array) ? json_array_get_element (array, index) : NULL;
}

static const char *
load_text (AleaResult *result, JsonNode *node)
{
  return alea_arena_strdup (&result->arena, alea_json_get_string (node));
}

static gboolean
load_index (JsonNode *node, guint max, guint *index)
{
  double number = alea_json_get_number (node);

  if (!alea_is_whole (number) || number < 0 || number > max)
    return FALSE;
  *index = (guint)number;
  return TRUE;
}

static gboolean
load_dice (AleaResult *result, AleaFields *fields)
{
  JsonArray *colors = alea_fields_get_array (fields, "colors");
  const char *terms = alea_json_get_string (json_object_get_member (fields->object, "terms"));
  const char *dice = alea_json_get_string (json_object_get_member (fields->object, "dice"));

  for (guint i = 0; i < length_of (colors); i++)
    alea_result_add_color (result, load_text (result, item_of (colors, i)));
  return terms != NULL && dice != NULL && alea_unpack_terms (result, terms) &&
         alea_unpack_dice (result, dice);
}

static gboolean
load_role (AleaResult *result, AleaTerm *term, JsonNode *node)
{
  AleaFields fields = alea_fields_from_node (node, NULL);
  JsonArray *texts = alea_fields_get_array (&fields, "symbols");
  const char **symbols =
      texts ? alea_arena_new (&result->arena, const char *, (gsize)length_of (texts) + 1) : NULL;

  if (fields.has_failed)
    return FALSE;

  for (guint i = 0; texts != NULL && i <= length_of (texts); i++)
    symbols[i] = load_text (result, item_of (texts, i));
  term->role = load_text (result, json_object_get_member (fields.object, "title"));
  term->symbols = symbols;
  return TRUE;
}

static gboolean
load_roles (AleaResult *result, JsonArray *roles)
{
  for (guint i = 0; i < length_of (roles); i++)
    if (i == result->terms->len ||
        !load_role (result, alea_result_term (result, i), item_of (roles, i)))
      return FALSE;
  return TRUE;
}

static gboolean
load_rows (AleaResult *result, AleaFields *fields)
{
  JsonArray *totals = alea_fields_get_array (fields, "totals");
  JsonArray *counts = alea_fields_get_array (fields, "counts");
  guint next_die = 0;

  for (guint r = 0; r < length_of (totals); r++)
    {
      AleaRow row = { .total = alea_json_get_number (item_of (totals, r)), .first_die = next_die };

      if (!load_index (item_of (counts, r), result->dice->len - next_die, &row.n_dice))
        return FALSE;
      next_die += row.n_dice;
      alea_result_add_row (result, row);

      for (gsize field = 0; field < G_N_ELEMENTS (row_texts); field++)
        row_text (result, r, field) =
            load_text (result, item_of (alea_fields_get_array (fields, row_texts[field].name), r));
      if (isnan (row.total) && alea_result_row (result, r)->text == NULL)
        return FALSE;
    }
  return result->rows->len > 0 && next_die == result->dice->len;
}

static gboolean
load_captions (AleaResult *result, JsonArray *items)
{
  AleaCaption *captions = alea_arena_new (&result->arena, AleaCaption, length_of (items));
  guint previous_row = 0;

  for (guint i = 0; i < length_of (items); i++)
    {
      JsonArray *item = JSON_NODE_HOLDS_ARRAY (item_of (items, i))
                            ? json_array_get_array_element (items, i)
                            : NULL;
      AleaRow *row;
      guint r;

      if (!load_index (item_of (item, 0), result->rows->len - 1, &r) || r < previous_row)
        return FALSE;
      row = alea_result_row (result, previous_row = r);
      captions[i].text = load_text (result, item_of (item, 2));
      if (captions[i].text == NULL ||
          !load_index (item_of (item, 1), row->n_dice, &captions[i].before_die))
        return FALSE;
      if (row->n_captions++ == 0)
        row->captions = &captions[i];
    }
  return TRUE;
}

static gboolean
load_field (AleaResult *result, JsonNode *node, AleaTemplateRow *field)
{
  JsonArray *item = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  field->key = load_text (result, item_of (item, 0));
  field->value = load_text (result, item_of (item, 1));
  return field->key != NULL && field->value != NULL &&
         (length_of (item) == 2 ||
          (load_index (item_of (item, 2), result->rows->len, &field->first_row) &&
           load_index (item_of (item, 3), result->rows->len - field->first_row, &field->n_rows)));
}

static gboolean
load_card (AleaResult *result, JsonNode *node)
{
  AleaFields fields = alea_fields_from_node (node, NULL);
  JsonArray *rows = alea_fields_get_array (&fields, "rows");
  AleaTemplate *card = alea_arena_new (&result->arena, AleaTemplate, 1);

  if (fields.has_failed)
    return FALSE;
  card->title = load_text (result, json_object_get_member (fields.object, "title"));
  card->fields = alea_arena_new (&result->arena, AleaTemplateRow, length_of (rows));
  for (; card->n_fields < length_of (rows); card->n_fields++)
    if (!load_field (result, item_of (rows, card->n_fields), &card->fields[card->n_fields]))
      return FALSE;
  result->card = card;
  return card->title != NULL;
}

static gboolean
load_macro (AleaResult *result, AleaFields *fields)
{
  JsonNode *card = json_object_get_member (fields->object, "card");
  JsonArray *rivals = alea_fields_get_array (fields, "rivals");
  JsonArray *texts = alea_fields_get_array (fields, "answers");
  const char **answers =
      texts ? alea_arena_new (&result->arena, const char *, (gsize)length_of (texts) + 1) : NULL;

  for (guint i = 0; texts != NULL && i < length_of (texts); i++)
    answers[i] = load_text (result, item_of (texts, i));
  result->answers = answers;
  for (guint i = 0; i < length_of (rivals); i++)
    {
      const char *name = alea_json_get_string (item_of (rivals, i));
      AleaDialect dialect;

      if (name != NULL && alea_dialect_from_name (name, &dialect))
        result->rivals |= 1U << dialect;
    }
  return card == NULL || load_card (result, card);
}

AleaResult *
alea_result_load (AleaFields *fields)
{
  g_autoptr (AleaResult) result = alea_result_new ();
  g_autofree char *dialect = alea_fields_require_text (fields, "dialect");

  if (fields->has_failed)
    return NULL;

  result->notation = load_text (result, json_object_get_member (fields->object, "notation"));
  result->label = load_text (result, json_object_get_member (fields->object, "label"));
  result->warning = load_text (result, json_object_get_member (fields->object, "warning"));
  result->text = load_text (result, json_object_get_member (fields->object, "text"));

  if (result->notation == NULL || !alea_dialect_from_name (dialect, &result->dialect) ||
      !load_dice (result, fields) || !load_rows (result, fields) || !load_macro (result, fields) ||
      !load_roles (result, alea_fields_get_array (fields, "roles")) ||
      !load_captions (result, alea_fields_get_array (fields, "captions")))
    alea_fields_fail (fields, _ ("The roll is corrupt"));
  return fields->has_failed ? NULL : g_steal_pointer (&result);
}
