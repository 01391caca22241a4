#include "games/starter-sheets.h"
#include "report/preview.h"
#include "sheet-support.h"
#include "sheet/layout.h"

static void
test_values_reach_the_buttons (void)
{
  /* The rules, a button, its badge, then values to set. */
  static const char *const cases[][10] = {
    { "dnd5e", "Stealth", "+10", "level", "9", "dex_score", "15", "stealth", "2" },
    { "dnd5e", "Strength save", "+1", "level", "4", "str_score", "9", "str_save", "1" },
    { "tormenta20", "Luta", "+8", "nivel", "6", "for", "3", "luta", "1" },
    { "tormenta20", "Luta", "+10", "nivel", "7", "for", "3", "luta", "1" },
    { "tormenta20", "Vontade", "+12", "nivel", "15", "sab", "-1", "vontade", "1" },
    { "pf2e", "Thievery", "+13", "level", "5", "dex", "4", "thievery", "2" },
    { "pf2e", "Arcana", "−1", "level", "5", "int", "-1" },
    { "coc7e", "Dodge", "32", "dex", "65" },
    { "coc7e", "Sanity", "50" },
    { "wod", "Brawl", "7d10", "dexterity", "4", "brawl", "3" },
    { "savage-worlds", "Notice", "1d8-2", "notice", "d8", "wounds", "2" },
    { "fate", "Lore", "4dF+4", "lore", "4" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaSheet) sheet = alea_template_new_sheet (alea_game_find (cases[i][0]), "Test");
      g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
      g_auto (AleaPreview) preview = { 0 };

      for (const char *const *value = &cases[i][3]; *value != NULL; value += 2)
        alea_scope_set (scope, value[0], value[1]);
      preview =
          alea_preview_action (sheet, scope, alea_find_by_name (sheet->actions, cases[i][1]), NULL);
      g_assert_cmpstr (preview.badge, ==, cases[i][2]);
    }
}

static void
test_layout (void)
{
  g_autoptr (AleaSheet) sheet = alea_template_new_example ();
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_autoptr (GArray) lines = alea_sheet_lay_out (sheet, scope);
  g_autoptr (GString) kinds = g_string_new (NULL);

  for (guint i = 0; i < 10; i++)
    g_string_append_c (kinds, "rtc"[g_array_index (lines, AleaSheetLine, i).kind]);
  g_assert_cmpstr (kinds->str, ==, "rrrcccccct");
  g_assert_cmpstr (alea_name_of (sheet->actions->pdata[alea_sheet_find_nth_button (lines, 4)]), ==,
                   "Death save");
  g_assert_cmpuint (alea_sheet_find_nth_button (lines, sheet->actions->len), ==, ALEA_NO_INDEX);
}

static void
test_where_prompts_are_asked (void)
{
  g_autoptr (AleaSheet) sheet = alea_template_new_example ();

  /* With Divine Smite the slot level is general; without it, it is Cure Wounds' own. */
  for (guint n_own = 0; n_own < 2; n_own++)
    {
      g_autoptr (GPtrArray) general = alea_sheet_list_general_prompts (sheet);
      g_autoptr (GPtrArray) of_hammer =
          alea_action_list_prompts (sheet->actions->pdata[0], sheet, general);
      g_autoptr (GPtrArray) of_cure =
          alea_action_list_prompts (sheet->actions->pdata[2], sheet, general);

      g_assert_cmpuint (general->len, ==, 1 - n_own);
      g_assert_cmpuint (of_hammer->len, ==, 0);
      g_assert_cmpuint (of_cure->len, ==, n_own);
      g_ptr_array_set_size (sheet->toggles, 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/templates/roll", test_starter_sheets);
  g_test_add_func ("/templates/values", test_values_reach_the_buttons);
  g_test_add_func ("/templates/layout", test_layout);
  g_test_add_func ("/templates/prompts", test_where_prompts_are_asked);
  return g_test_run ();
}
