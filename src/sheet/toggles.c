#include "sheet/toggles.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "sheet/counters.h"
#include "sheet/references.h"
#include "sheet/sheet-json.h"
#include "sheet/templates.h"
#include "json/reader.h"
#include "json/text.h"

#define MAX_EFFECTS 200

void
alea_toggle_end (AleaOption *toggle)
{
  toggle->is_on = FALSE;
  toggle->rounds_left = 0;
}

GStrv
alea_sheet_start_toggle (AleaSheet *sheet, AleaOption *toggle)
{
  g_autoptr (GStrvBuilder) ended = g_strv_builder_new ();

  for (guint i = 0; toggle->needs_concentration && i < sheet->toggles->len; i++)
    {
      AleaOption *other = sheet->toggles->pdata[i];

      if (other == toggle || !other->is_on || !other->needs_concentration)
        continue;
      alea_toggle_end (other);
      g_strv_builder_add (ended, other->name);
    }
  toggle->is_on = TRUE;
  toggle->rounds_left = toggle->rounds;
  return g_strv_builder_end (ended);
}

gboolean
alea_toggle_is_running_out (const AleaOption *toggle)
{
  return toggle->is_on && (toggle->rounds > 0 || toggle->rounds_left > 0 || toggle->fades);
}

const AleaOption *
alea_sheet_find_concentration (const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->is_on && toggle->needs_concentration)
        return toggle;
    }
  return NULL;
}

const AleaAction *
alea_sheet_find_named_action (const AleaSheet *sheet, AleaNames names)
{
  for (; names != NULL && *names != NULL; names++)
    if (alea_find_by_name (sheet->actions, *names) != NULL)
      return alea_find_by_name (sheet->actions, *names);
  return NULL;
}

const AleaAction *
alea_sheet_find_concentration_save (const AleaSheet *sheet)
{
  return alea_sheet_find_named_action (sheet, sheet->game->combat.concentration_save);
}

/* A game's effects */

static AleaOption *
read_effect (JsonNode *node, const char *id, const AleaSheet *sheet, GError **error)
{
  g_autoptr (JsonNode) translated = alea_sheet_translate_labels (sheet, node);
  AleaOption *effect = alea_option_from_json (translated, error);

  if (effect == NULL)
    {
      g_prefix_error (error, "effects.%s: ", id);
      return NULL;
    }
  alea_replace_text (&effect->effect, id);
  alea_toggle_end (effect);
  return effect;
}

static GPtrArray *
read_effects (const AleaSheet *sheet, GError **error)
{
  const char *text = sheet->game->effects ? sheet->game->effects : "{}";
  g_autoptr (GPtrArray) effects = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_option_free);
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), error);
  g_autoptr (GList) ids = root ? json_object_get_members (json_node_get_object (root)) : NULL;

  if (g_list_nth (ids, MAX_EFFECTS) != NULL)
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It may have at most %u items"),
                      MAX_EFFECTS);
      g_prefix_error (error, "effects: ");
      return NULL;
    }
  for (const GList *id = ids; id != NULL; id = id->next)
    {
      AleaOption *effect = read_effect (
          json_object_get_member (json_node_get_object (root), id->data), id->data, sheet, error);

      if (effect == NULL)
        return NULL;
      g_ptr_array_add (effects, effect);
    }
  return root ? g_steal_pointer (&effects) : NULL;
}

typedef struct
{
  AleaScope *scope;
  GError *error;
} Reading;

static void
read_formula (char **text, gpointer data)
{
  Reading *reading = data;
  G_GNUC_UNUSED g_autoptr (AleaFormula) formula =
      *text && reading->error == NULL
          ? alea_formula_parse (*text, ALEA_DIALECT_STANDARD, reading->scope, &reading->error)
          : NULL;
}

static gboolean
check_formulas (AleaOption *effect, AleaScope *scope, GError **error)
{
  Reading reading = { scope };

  alea_option_visit_formulas (effect, read_formula, &reading);
  if (reading.error != NULL)
    g_propagate_error (error, reading.error);
  return reading.error == NULL;
}

/* Leaves out what the sheet has no value or counter for. FALSE if what remains cannot be rolled. */
static gboolean
fit_effect (AleaOption *effect, const AleaSheet *sheet, AleaScope *scope)
{
  for (guint i = effect->adds->len; i > 0; i--)
    if (alea_find_by_name (sheet->values, alea_name_of (effect->adds->pdata[i - 1])) == NULL)
      g_ptr_array_remove_index (effect->adds, i - 1);
  if (!alea_sheet_has_payer (sheet, effect->cost.counter))
    alea_cost_waive (&effect->cost);
  return check_formulas (effect, scope, NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate ((*(AleaOption *const *)a)->name, (*(AleaOption *const *)b)->name);
}

GPtrArray *
alea_sheet_list_game_effects (const AleaSheet *sheet)
{
  GPtrArray *effects = read_effects (sheet, NULL);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  if (effects == NULL)
    return g_ptr_array_new ();
  alea_scope_set (scope, ALEA_AMOUNT_NAME, "1");
  for (guint i = effects->len; i > 0; i--)
    if (!fit_effect (effects->pdata[i - 1], sheet, scope))
      g_ptr_array_remove_index (effects, i - 1);
  g_ptr_array_sort (effects, compare_names);
  return effects;
}

AleaOption *
alea_sheet_find_effect (const AleaSheet *sheet, const AleaOption *effect)
{
  for (guint i = 0; effect->effect != NULL && i < sheet->toggles->len; i++)
    if (g_strcmp0 (((const AleaOption *)sheet->toggles->pdata[i])->effect, effect->effect) == 0)
      return sheet->toggles->pdata[i];
  return alea_find_by_name (sheet->toggles, effect->name);
}

AleaOption *
alea_sheet_add_effect (AleaSheet *sheet, const AleaOption *effect)
{
  AleaOption *toggle = alea_sheet_find_effect (sheet, effect);

  if (toggle == NULL)
    g_ptr_array_add (sheet->toggles, toggle = alea_option_copy (effect));
  return toggle;
}

gboolean
alea_game_effects_check (const AleaSheet *starter, GError **error)
{
  g_autoptr (GPtrArray) effects = read_effects (starter, error);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (starter, NULL);

  alea_scope_set (scope, ALEA_AMOUNT_NAME, "1");
  for (guint i = 0; effects != NULL && i < effects->len; i++)
    if (!check_formulas (effects->pdata[i], scope, error))
      {
        g_prefix_error (error, "effects.%s: ", ((const AleaOption *)effects->pdata[i])->effect);
        return FALSE;
      }
  return effects != NULL;
}
