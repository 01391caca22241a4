#include "sheet/layout.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/scope.h"
#include "sheet/counters.h"
#include "sheet/references.h"

#define line_at(lines, index) (&g_array_index (lines, AleaSheetLine, index))

static gboolean
is_attack_or_spell (const AleaAction *action)
{
  return action->kind == ALEA_KIND_ATTACK || action->damage->len + action->steps->len > 0 ||
         action->save.action != NULL || action->level > 0 || action->starts != NULL;
}

static gboolean
fits_tile (const AleaAction *action)
{
  return alea_action_has_check (action) && !is_attack_or_spell (action) &&
         action->variants->len + action->table->len == 0 && action->cost.counter == NULL &&
         action->count == NULL;
}

static const char *
name_group (const AleaAction *action)
{
  if (action->group != NULL)
    return action->group;
  return action->table->len > 0 ? _ ("Tables") : fits_tile (action) ? _ ("Checks") : _ ("Actions");
}

static void
add_line (GArray *lines, AleaSheetLineKind kind, guint index, const char *heading)
{
  AleaSheetLine *last = lines->len > 0 && heading == NULL ? line_at (lines, lines->len - 1) : NULL;
  AleaSheetLine line = {
    kind, { index, ALEA_NO_INDEX }, heading, last == NULL || last->kind != kind, TRUE
  };

  if (!line.is_first && kind == ALEA_LINE_TILES && last->indices[1] == ALEA_NO_INDEX)
    {
      last->indices[1] = index;
      return;
    }

  if (!line.is_first)
    last->is_last = FALSE;
  g_array_append_val (lines, line);
}

static void
add_counters (GArray *lines, const AleaSheet *sheet, AleaScope *scope)
{
  const AleaCounter *hit_points = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);
  const AleaCounter *temporary = alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);
  guint start = lines->len;
  gboolean has_field = FALSE;

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];
      AleaGauge gauge;
      gboolean is_sound = alea_counter_read (counter, sheet, scope, &gauge, NULL);

      has_field |= is_sound && counter == hit_points;
      if (!is_sound ||
          (gauge.max != 0 && counter != hit_points && (counter != temporary || hit_points == NULL)))
        add_line (lines, ALEA_LINE_COUNTER, i, lines->len == start ? _ ("Counters") : NULL);
    }

  if (lines->len == start && has_field && !sheet->is_creature)
    add_line (lines, ALEA_LINE_HEADING, ALEA_NO_INDEX, "");
  if (lines->len > start)
    line_at (lines, start)->has_rests = TRUE;
}

/* Returns how many there are. */
static guint
put_fighting_first (GPtrArray *groups, const AleaSheet *sheet)
{
  guint n_fighting = 0;

  for (guint g = 0; g < groups->len; g++)
    {
      const GArray *members = groups->pdata[g];
      gboolean fights = FALSE;

      for (guint i = 0; i < members->len && !fights; i++)
        fights = is_attack_or_spell (sheet->actions->pdata[g_array_index (members, guint, i)]);
      if (fights)
        g_ptr_array_insert (groups, (int)n_fighting++, g_ptr_array_steal_index (groups, g));
    }
  return n_fighting;
}

GArray *
alea_sheet_lay_out (const AleaSheet *sheet, AleaScope *scope)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (AleaSheetLine));
  gboolean has_counters = FALSE;
  guint n_fighting;

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const char *name = name_group (sheet->actions->pdata[i]);
      GArray *members = g_hash_table_lookup (by_name, name);

      if (members == NULL)
        {
          members = g_array_new (FALSE, FALSE, sizeof (guint));
          g_hash_table_insert (by_name, (gpointer)name, members);
          g_ptr_array_add (groups, members);
        }
      g_array_append_val (members, i);
    }

  n_fighting = put_fighting_first (groups, sheet);
  for (guint g = 0; g < groups->len; g++)
    {
      const GArray *members = groups->pdata[g];

      if (!has_counters && g >= MAX (n_fighting, 1) &&
          fits_tile (sheet->actions->pdata[g_array_index (members, guint, 0)]))
        {
          add_counters (lines, sheet, scope);
          has_counters = TRUE;
        }

      for (guint i = 0; i < members->len; i++)
        {
          guint index = g_array_index (members, guint, i);
          const AleaAction *action = sheet->actions->pdata[index];

          add_line (lines, fits_tile (action) ? ALEA_LINE_TILES : ALEA_LINE_ROW, index,
                    i == 0 ? name_group (action) : NULL);
        }
    }

  if (!has_counters)
    add_counters (lines, sheet, scope);
  return lines;
}

void
alea_sheet_fold_lines (GArray *lines, const char *const *headings)
{
  gboolean is_folded = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < lines->len; i++)
    {
      AleaSheetLine line = *line_at (lines, i);

      if (line.heading != NULL)
        is_folded = g_strv_contains (headings, line.heading);
      if (is_folded)
        line = (AleaSheetLine){ ALEA_LINE_HEADING,
                                { ALEA_NO_INDEX, ALEA_NO_INDEX },
                                line.heading,
                                .has_rests = line.has_rests,
                                .is_folded = TRUE };
      if (!is_folded || line.heading != NULL)
        *line_at (lines, n_kept++) = line;
    }
  g_array_set_size (lines, n_kept);
}

guint
alea_sheet_find_nth_button (const GArray *lines, guint place)
{
  for (guint i = 0; i < lines->len; i++)
    for (guint side = 0; side < 2 && line_at (lines, i)->kind != ALEA_LINE_COUNTER; side++)
      if (line_at (lines, i)->indices[side] != ALEA_NO_INDEX && place-- == 0)
        return line_at (lines, i)->indices[side];
  return ALEA_NO_INDEX;
}

/* Prompts */

static char *
add_name (const char *name, char sign, gpointer names)
{
  g_hash_table_add (names, alea_name_fold (name));
  return NULL;
}

static void
add_names (char **text, gpointer names)
{
  if (*text != NULL)
    g_free (alea_replace_references (*text, add_name, names));
}

/* A spell is cast at the level of the slot, though no formula of it may say so. */
static void
add_names_of_action (const AleaAction *action, GHashTable *names)
{
  alea_action_visit_texts ((AleaAction *)action, add_names, names);
  if (action->level > 0)
    add_name (ALEA_SLOT_NAME, '@', names);
}

static GHashTable *
new_name_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
holds (GHashTable *names, const AleaNamedValue *value)
{
  g_autofree char *folded = alea_name_fold (value->name);

  return g_hash_table_contains (names, folded);
}

static GPtrArray *
list_prompts (const AleaSheet *sheet)
{
  GPtrArray *prompts = g_ptr_array_new ();

  for (guint i = 0; i < sheet->values->len; i++)
    if (((const AleaNamedValue *)sheet->values->pdata[i])->is_prompt)
      g_ptr_array_add (prompts, sheet->values->pdata[i]);
  return prompts;
}

GPtrArray *
alea_sheet_list_general_prompts (const AleaSheet *sheet)
{
  g_autoptr (GHashTable) on_rows = new_name_set ();
  g_autoptr (GHashTable) elsewhere = new_name_set ();
  GPtrArray *prompts = list_prompts (sheet);

  if (prompts->len == 0)
    return prompts;

  alea_sheet_visit_other_texts (sheet, add_names, elsewhere);
  for (guint i = 0; i < sheet->actions->len; i++)
    add_names_of_action (sheet->actions->pdata[i],
                         fits_tile (sheet->actions->pdata[i]) ? elsewhere : on_rows);
  for (guint i = prompts->len; i > 0; i--)
    if (holds (on_rows, prompts->pdata[i - 1]) && !holds (elsewhere, prompts->pdata[i - 1]))
      g_ptr_array_remove_index (prompts, i - 1);
  return prompts;
}

GPtrArray *
alea_action_list_prompts (const AleaAction *action, const AleaSheet *sheet,
                          const GPtrArray *general)
{
  g_autoptr (GHashTable) named = new_name_set ();
  GPtrArray *prompts = list_prompts (sheet);

  if (prompts->len > general->len)
    add_names_of_action (action, named);
  for (guint i = prompts->len; i > 0; i--)
    if (!holds (named, prompts->pdata[i - 1]) ||
        g_ptr_array_find ((GPtrArray *)general, prompts->pdata[i - 1], NULL))
      g_ptr_array_remove_index (prompts, i - 1);
  return prompts;
}
