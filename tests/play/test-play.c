#include "play/bill.h"
#include "play/rests.h"
#include "report/preview.h"
#include "sheet-support.h"
#include "sheet/counters.h"

static int
count_left (const AleaSheet *sheet, const char *name)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  AleaGauge gauge;

  g_assert_true (
      alea_counter_read (alea_find_by_name (sheet->counters, name), sheet, scope, &gauge, NULL));
  return gauge.left;
}

/* Returns the refusal, if any. */
static char *
use (AleaSheet *sheet, const char *action, const char *slot, guint times)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_auto (AleaChoices) choices = { .toggles = alea_sheet_list_active_toggles (sheet) };
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaBill) bill = NULL;

  alea_scope_set (scope, "slot", slot);
  if ((bill = alea_bill_new (sheet, scope, alea_find_by_name (sheet->actions, action), &choices,
                             times, &error)) != NULL)
    alea_sheet_pay (sheet, bill);
  return error ? g_strdup (error->message) : NULL;
}

static void
test_spending_and_resting (void)
{
  g_autoptr (AleaSheet) sheet = alea_template_new_example ();
  AleaOption *bless = sheet->toggles->pdata[0];
  AleaOption *smite = sheet->toggles->pdata[1];

  bless->is_on = smite->is_on = TRUE;
  test_assert_text (use (sheet, "Warhammer", "2", 1), NULL);
  g_assert_true (bless->is_on && !smite->is_on);
  test_assert_text (use (sheet, "Cure Wounds", "1", 3), NULL);
  test_assert_text (use (sheet, "Cure Wounds", "2", 2),
                    "Not enough “Level 2 slots”: this costs 2, with 1 left");
  test_assert_text (use (sheet, "Cure Wounds", "10", 1),
                    "There is no counter named “Level 10 slots”");
  g_assert_cmpint (count_left (sheet, "Level 1 slots"), ==, 1);
  g_assert_cmpint (count_left (sheet, "Level 2 slots"), ==, 1);

  ((AleaCounter *)alea_find_by_name (sheet->counters, "Level 2 slots"))->reset = ALEA_REST_SHORT;
  g_assert_true (alea_sheet_take_rest (sheet, ALEA_REST_SHORT, NULL, NULL, NULL, NULL));
  g_assert_cmpint (count_left (sheet, "Level 1 slots"), ==, 1);
  g_assert_cmpint (count_left (sheet, "Level 2 slots"), ==, 2);
  g_assert_false (alea_sheet_can_rest (sheet, ALEA_REST_SHORT));
  g_assert_true (alea_sheet_take_rest (sheet, ALEA_REST_LONG, NULL, NULL, NULL, NULL));
  g_assert_cmpint (count_left (sheet, "Level 1 slots"), ==, 4);
}

static void
test_typing_into_a_counter (void)
{
  static const struct
  {
    const char *text;
    int left;
  } cases[] = { { "12", 12 }, { "-7", 13 },  { "− 7", 13 },
                { "+3", 23 }, { "+99", 30 }, { "-99", -5 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AleaGauge gauge = { 20, -5, 30 };

      g_assert_true (alea_gauge_enter (&gauge, cases[i].text));
      g_assert_cmpint (gauge.left, ==, cases[i].left);
    }
  g_assert_false (alea_gauge_enter (&(AleaGauge){ 0 }, "1d6"));
  g_assert_false (alea_gauge_enter (&(AleaGauge){ 0 }, "99999999999999999999"));
}

static AleaPreview
preview_chain (const char *first, const char *link)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_new ("Chain", alea_game_get_plain ());
  g_autoptr (AleaAction) action = alea_action_new ("Last", ALEA_KIND_CHECK, "1d20+@v499");
  g_autoptr (AleaScope) scope = NULL;

  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *name = g_strdup_printf ("v%u", i);
      g_autofree char *before = g_strdup_printf ("@v%u", i - 1);
      g_autoptr (GString) formula = g_string_new (i == 0 ? first : link);

      g_string_replace (formula, "@", before, 0);
      g_ptr_array_add (sheet->values, alea_named_value_new (name, formula->str));
    }
  scope = alea_sheet_new_scope (sheet, NULL);
  return alea_preview_action (sheet, scope, action, NULL);
}

static void
test_long_and_doubling_chains (void)
{
  g_auto (AleaPreview) adding = preview_chain ("1", "@+1");
  g_auto (AleaPreview) doubling = preview_chain ("1", "@+@");
  g_auto (AleaPreview) doubling_dice = preview_chain ("1d6", "@+@");

  g_assert_cmpstr (adding.badge, ==, "+500");
  g_assert_nonnull (doubling.fault);
  g_assert_nonnull (doubling_dice.fault);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/play/spending", test_spending_and_resting);
  g_test_add_func ("/play/typing", test_typing_into_a_counter);
  g_test_add_func ("/play/chains", test_long_and_doubling_chains);
  return g_test_run ();
}
