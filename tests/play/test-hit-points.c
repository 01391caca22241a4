#include "play/fighting.h"

static const char troll[] =
    "'values': [{'name': 'level', 'formula': '3'}], 'counters': [{'name': 'Hit points', 'max': '40', 'spent': 10, 'dice': '2d10+20'}],"
    "'damage_changes': [{'type': 'fogo', 'effect': 'resistant'}, {'type': 'acid', 'effect': 'vulnerable'}, {'type': 'cold iron', 'effect': 'immune'}]";

static void
test_field (void)
{
  static const struct
  {
    const char *text;
    int left;
    int temporary;
    const char *working;
  } cases[] = {
    { "12", 12 },
    { "99", 40 },
    { "-15", 15 },
    { " − 15 ", 15 },
    { "-15/2", 23 },
    { "-99", 0 },
    { "+4", 34 },
    { "+2d4+2", 36, 0, "[3, 1] + 2" },
    { "-1d4-9", 30, 0, "[3] − 9" },
    { "+@level", 33 },
    { "-12 fire", 24 },
    { "-13FOGO", 24 },
    { "-12 [fire]", 24 },
    { "-5 ácido", 20 },
    { "-12 cold", 18 },
    { "-12 cold iron", 30 },
    { "-2d4 acid", 22, 0, "[3, 1]" },
    { "+5 temp", 30, 5 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaSheet) sheet = test_make_sheet ("dnd5e", troll);
      g_autoptr (AleaSource) source = test_faces (3, 1);
      g_autoptr (GError) error = NULL;
      g_autofree char *working = NULL;
      AleaHealthChange change = { 0 };

      g_test_message ("%s", cases[i].text);
      alea_sheet_parse_health_change (sheet, cases[i].text, source, &change, &working, &error);
      g_assert_no_error (error);
      test_change_health (sheet, change.kind, change.amount);
      g_assert_cmpint (test_read_health (sheet).gauge.left, ==, cases[i].left);
      g_assert_cmpint (test_read_health (sheet).temporary, ==, cases[i].temporary);
      g_assert_cmpstr (working, ==, cases[i].working);
    }
}

static void
test_field_refuses (void)
{
  static const char *const cases[][2] = {
    { "", "Type what is left" },      { "-", "Type what is left" },
    { "-12 fier", "“fier”" },         { "+12 fire", "Only damage" },
    { "2d4", "Start with" },          { "-1/0", "zero" },
    { "-9999999999", "nine digits" }, { "-@luck", "luck" },
    { "-12 fire 3", "one type" },     { "-12 fire + 3 cold", "one type" },
    { "-1d4[fire]+3", "one type" },
  };
  g_autoptr (AleaSheet) sheet = test_make_sheet ("dnd5e", troll);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaSource) source = test_faces (3, 1);
      g_autoptr (GError) error = NULL;

      if (alea_sheet_parse_health_change (sheet, cases[i][0], source, &(AleaHealthChange){ 0 },
                                          NULL, &error) ||
          strstr (error->message, cases[i][1]) == NULL)
        g_test_fail_printf ("“%s”: %s", cases[i][0], error ? error->message : "accepted");
    }
}

static void
test_vulnerability_is_the_games (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet (
      "tormenta20", "'damage_changes': [{'type': 'fire', 'effect': 'vulnerable'}]");
  g_autoptr (AleaSource) source = alea_source_new_seeded (1);
  AleaHealthChange change;

  g_assert_true (alea_sheet_parse_health_change (sheet, "-11 fogo", source, &change, NULL, NULL));
  g_assert_cmpint (change.amount, ==, 16);
}

static void
test_temporary_go_first (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet ("dnd5e", troll);
  AleaHealthReport report;

  test_change_health (sheet, ALEA_HEALTH_TEMPORARY, 8);
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_TEMPORARY, 5).after.temporary, ==, 8);
  report = test_change_health (sheet, ALEA_HEALTH_DAMAGE, 3);
  g_assert_cmpint (report.after.gauge.left, ==, 30);
  g_assert_cmpint (test_read_health (sheet).temporary, ==, 5);
  g_assert_false (alea_health_is_wounded (&report.after));

  report = test_change_health (sheet, ALEA_HEALTH_DAMAGE, 15);
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 20);
  g_assert_cmpint (test_read_health (sheet).temporary, ==, 0);
  g_assert_true (alea_health_is_wounded (&report.after) && !alea_health_is_down (&report.after));
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_TEMPORARY, 2).after.temporary, ==, 2);
  g_assert_cmpuint (sheet->counters->len, ==, 2);
}

static void
test_concentration_and_going_down (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("dnd5e", (const char *[]){ "hp", "60", NULL });
  AleaCounter *failures = test_counter (sheet, "Death save failures");
  const AleaOption *hex;

  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_DAMAGE, 4).concentration_dc, ==, 0);
  hex = test_start_effect (sheet, "hex");
  g_assert_cmpstr (alea_sheet_find_concentration_save (sheet)->name, ==, "Constitution save");
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_DAMAGE, 4).concentration_dc, ==, 10);
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_DAMAGE, 0).concentration_dc, ==, 0);
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_HEALING, 4).concentration_dc, ==, 0);
  test_change_health (sheet, ALEA_HEALTH_TEMPORARY, 30);
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_DAMAGE, 27).concentration_dc, ==, 13);

  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_DAMAGE, 99).concentration_dc, ==, 0);
  g_assert_false (hex->is_on);
  failures->spent = 1;
  g_assert_cmpint (test_change_health (sheet, ALEA_HEALTH_HEALING, 3).after.gauge.left, ==, 3);
  g_assert_cmpint (failures->spent, ==, 3);
}

static void
test_which_counter (void)
{
  /* The game, the counters, and which of them are the hit points. */
  static const char *const cases[][3] = {
    { "dnd5e", "{'name': 'Ki', 'max': '3'}, {'name': 'Pontos de Vida', 'max': '9'}",
      "Pontos de Vida" },
    { "none", "{'name': 'hp', 'max': '9'}", "hp" },
    { "draw-steel", "{'name': 'Vigor', 'max': '9'}", "Vigor" },
    { "dnd5e",
      "{'name': 'Hit points', 'max': '3'}, {'name': 'Bear', 'max': '9', 'role': 'hit-points'}",
      "Bear" },
    { "dnd5e", "{'name': 'Vigor', 'max': '9'}", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members = g_strdup_printf ("'counters': [%s]", cases[i][1]);
      g_autoptr (AleaSheet) sheet = test_make_sheet (cases[i][0], members);
      const AleaCounter *counter = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);

      g_assert_cmpstr (counter ? counter->name : NULL, ==, cases[i][2]);
      g_assert_cmpint (alea_sheet_change_health (sheet, (AleaHealthChange){ .amount = 1 }, NULL),
                       ==, counter != NULL);
    }
}

static void
test_rolled_maximum (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet ("dnd5e", troll);
  g_autoptr (AleaSource) source = test_faces (3, 9);

  g_assert_true (alea_sheet_roll_hit_points (sheet, source, NULL));
  g_assert_cmpint (test_read_health (sheet).gauge.max, ==, 32);
  g_assert_cmpint (test_read_health (sheet).gauge.left, ==, 32);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hit-points/field", test_field);
  g_test_add_func ("/hit-points/field-refuses", test_field_refuses);
  g_test_add_func ("/hit-points/vulnerability-is-the-games", test_vulnerability_is_the_games);
  g_test_add_func ("/hit-points/temporary-go-first", test_temporary_go_first);
  g_test_add_func ("/hit-points/concentration-and-going-down", test_concentration_and_going_down);
  g_test_add_func ("/hit-points/which-counter", test_which_counter);
  g_test_add_func ("/hit-points/rolled-maximum", test_rolled_maximum);
  return g_test_run ();
}
