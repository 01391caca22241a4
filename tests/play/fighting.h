/* Shorthands for the tests of hit points, rests and turns. */

#pragma once

#include "play/hit-points.h"
#include "sheet-support.h"
#include "sheet/sheet-json.h"
#include "sheet/toggles.h"
#include "json/reader.h"
#include "json/text.h"

#define test_faces(...)                                                                            \
  alea_source_new_faces ((const gint64[]){ __VA_ARGS__ },                                          \
                         G_N_ELEMENTS (((const gint64[]){ __VA_ARGS__ })))

/* @members are JSON with ' for ". */
static inline AleaSheet *
test_make_sheet (const char *game, const char *members)
{
  g_autofree char *text = g_strdup_printf (
      "{'format': 'alea-sheet', 'version': 1, 'name': 'Ana', 'rules': '%s', %s}", game, members);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root =
      alea_json_parse (g_strdelimit (text, "'", '"'), strlen (text), &error);
  AleaSheet *sheet = root ? alea_sheet_from_json (root, &error) : NULL;

  g_assert_no_error (error);
  return sheet;
}

/* @values are names and formulas in turn, ended by NULL. */
static inline AleaSheet *
test_start_sheet (const char *game, const char *const *values)
{
  AleaSheet *sheet = alea_template_new_sheet (alea_game_find (game), "Ana");

  for (; *values != NULL; values += 2)
    alea_replace_text (&((AleaNamedValue *)alea_find_by_name (sheet->values, values[0]))->formula,
                       values[1]);
  return sheet;
}

static inline AleaHealth
test_read_health (const AleaSheet *sheet)
{
  AleaHealth health;

  g_assert_true (alea_sheet_read_health (sheet, &health));
  return health;
}

static inline AleaHealthReport
test_change_health (AleaSheet *sheet, AleaHealthChangeKind kind, int amount)
{
  AleaHealthReport report;

  g_assert_true (alea_sheet_change_health (sheet, (AleaHealthChange){ kind, amount }, &report));
  return report;
}

/* Adds the game's effect with @id, and starts it. */
static inline AleaOption *
test_start_effect (AleaSheet *sheet, const char *id)
{
  g_autoptr (GPtrArray) effects = alea_sheet_list_game_effects (sheet);
  AleaOption *toggle = NULL;

  for (guint i = 0; i < effects->len; i++)
    if (g_str_equal (((const AleaOption *)effects->pdata[i])->effect, id))
      toggle = alea_sheet_add_effect (sheet, effects->pdata[i]);
  g_assert_nonnull (toggle);
  g_strfreev (alea_sheet_start_toggle (sheet, toggle));
  return toggle;
}

#define test_counter(sheet, name) ((AleaCounter *)alea_find_by_name ((sheet)->counters, name))
