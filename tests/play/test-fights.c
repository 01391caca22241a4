/* Cards of several rows, with targets. Each is read back from its line after every step. */

#include <math.h>

#include "play/amendment.h"
#include "play/blows.h"
#include "play/damage-odds.h"
#include "play/follow-up.h"
#include "play/plan-odds.h"
#include "play/record-json.h"
#include "play/reroll.h"
#include "play/typed-save.h"
#include "report/preview.h"
#include "report/stats/action-text.h"
#include "report/summary.h"
#include "sheet-support.h"
#include "sheet/active.h"
#include "sheet/counters.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

#define TOGGLES(...) ((char *[]){ __VA_ARGS__, NULL })

typedef struct
{
  AleaSheet *sheet;
  AleaScope *scope;
  AleaParty targets[2];
  guint n_targets;
  AleaRecord *record;
  char *paid;
} Fight;

static void
fight_clear (Fight *fight)
{
  alea_sheet_unref (fight->sheet);
  alea_scope_free (fight->scope);
  for (guint i = 0; i < fight->n_targets; i++)
    alea_sheet_unref ((AleaSheet *)fight->targets[i].sheet);
  g_clear_pointer (&fight->record, alea_record_unref);
  g_free (fight->paid);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fight, fight_clear)

static AleaSheet *
load (const char *name)
{
  g_autofree char *path = g_strdup_printf ("play/%s.json", name);

  return test_load_sheet (path);
}

/* The first name is the attacker's. */
static Fight
start (const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  Fight fight = { load (list[0]) };
  guint n_targets = 0;

  fight.scope = alea_sheet_new_scope (fight.sheet, NULL);
  for (GStrv name = list + 1; *name != NULL; name++)
    {
      g_assert_cmpuint (n_targets, <, G_N_ELEMENTS (fight.targets));
      fight.targets[n_targets++] = (AleaParty){ g_intern_string (*name), NULL, load (*name) };
    }
  fight.n_targets = n_targets;
  return fight;
}

static const AleaAction *
button (const Fight *fight, const char *name)
{
  return alea_find_by_name (fight->sheet->actions, name);
}

static AleaOption *
toggle (const AleaSheet *sheet, const char *name)
{
  return alea_find_by_name (sheet->toggles, name);
}

static AleaPlan *
make_plan (const Fight *fight, AleaRequest request)
{
  g_autoptr (GError) error = NULL;
  AleaPlan *plan;

  request.sheet_id = request.sheet_id ? request.sheet_id : "own";
  request.targets = fight->targets;
  request.n_targets = fight->n_targets;
  plan = alea_plan_new (&request, fight->sheet, fight->scope, &error);
  g_assert_no_error (error);
  return plan;
}

/* It must use exactly @faces. */
static void
play (Fight *fight, AleaRequest request, const char *faces)
{
  g_autoptr (AleaPlan) plan = make_plan (fight, request);
  g_autoptr (AleaSource) source = test_source_from_faces (faces);
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaRecord) record = alea_plan_roll (plan, source, &error);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (AleaBill) bill = NULL;

  g_assert_no_error (error);
  g_assert_true (alea_source_check_used_up (source, NULL));
  g_free (fight->paid);
  fight->paid = alea_bill_describe (bill = alea_plan_settle (plan, record));
  alea_sheet_pay (fight->sheet, bill);

  alea_record_store (record, line);
  g_clear_pointer (&fight->record, alea_record_unref);
  fight->record = alea_record_load (line->str, line->len, &error);
  g_assert_no_error (error);
}

#define PRESS(fight, name, faces, ...)                                                             \
  play (&(fight),                                                                                  \
        (AleaRequest){ .action = button (&(fight), name),                                          \
                       .choices = &(AleaChoices){ __VA_ARGS__ } },                                 \
        faces)
#define AMEND(fight, how, faces, ...)                                                              \
  play (&(fight),                                                                                  \
        (AleaRequest){ .earlier = (fight).record, .amendment = ALEA_AMEND_##how, __VA_ARGS__ },    \
        faces)

/* Its lines, parted by bars. */
static char *
show (const Fight *fight)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (fight->record);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      g_string_append_printf (text, "%s%s: ", i > 0 ? " | " : "",
                              line->heading ? line->heading : "");
      alea_line_write (line, &alea_plain_markup, text);
    }
  return g_string_free (text, FALSE);
}

static char *
call (const Fight *fight)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (fight->record);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < summary->calls->len; i++)
    g_string_append_printf (text, "%s%s %s", i > 0 ? ", " : "",
                            g_array_index (summary->calls, AleaCall, i).number,
                            g_array_index (summary->calls, AleaCall, i).label);
  return g_string_free (text, FALSE);
}

static double
taken (const Fight *fight, guint place)
{
  return alea_record_get_taken (fight->record, place, ALEA_HEALS_NOTHING);
}

static void
test_a_rider_goes_on_one_row (void)
{
  g_auto (Fight) fight = start ("mage");
  const AleaOption *smite = toggle (fight.sheet, "Smite");

  PRESS (fight, "Darts", "2 20 1 2", .target = 15);
  g_assert_false (alea_record_row_takes_rider (fight.record, 0, fight.sheet, smite));
  AMEND (fight, RIDER, "1 2 3 4", .row = 1, .rider = "Smite");
  g_assert_cmpstr (fight.paid, ==, "Focus −2");
  AMEND (fight, ADVANTAGE, "15 3", .row = 0);
  test_assert_text (
      show (&fight),
      "#1: [~2~, 15] + 5 = 20 — Hit · advantage | Piercing: [3] = 3 | "
      "#2: [20] + 5 = 25 — Critical hit · Smite 2 | Piercing: [1, 2] = 3 | Smite · radiant: [1, 2, 3, 4] = 10 | Total: 13");
  test_assert_text (call (&fight), "16 damage");
  g_assert_false (alea_record_row_takes_rider (fight.record, 0, fight.sheet, smite));
  g_assert_true (
      alea_record_row_takes_rider (fight.record, 0, fight.sheet, toggle (fight.sheet, "Hex")));
  g_assert_false (alea_record_can_amend_row (fight.record, 2, ALEA_AMEND_HALF));
}

static void
test_one_roll_means_one (void)
{
  g_auto (Fight) fight = start ("mage");
  AleaOption *smite = toggle (fight.sheet, "Smite");
  AleaChoices choices = { .target = 15, .toggles = TOGGLES ("Smite") };

  smite->is_on = TRUE;
  PRESS (fight, "Darts", "2 3", .target = 15, .toggles = choices.toggles);
  g_assert_null (fight.paid);
  g_assert_true (smite->is_on);

  play (&fight, (AleaRequest){ .action = button (&fight, "Dart"), .choices = &choices, .times = 3 },
        "2 12 1 4 4 12 1");
  g_assert_cmpstr (fight.paid, ==, "Focus −2");
  g_assert_false (smite->is_on);
  g_assert_cmpfloat (alea_record_get_damage (fight.record), ==, 10);

  AMEND (fight, AGAIN, "2 2 12 1");
  g_assert_cmpfloat (alea_record_get_damage (fight.record), ==, 1);
}

static void
test_rolling_again_keeps_what_was_chosen (void)
{
  g_auto (Fight) fight = start ("mage");

  PRESS (fight, "Darts", "2 3", 1, 15, .toggles = TOGGLES ("Prone"), .bonus = "+1");
  AMEND (fight, AGAIN, "9 2");
  test_assert_text (show (&fight), "#1: [9] + 5 = 14 — Miss | #2: [2] + 5 = 7 — Miss");

  PRESS (fight, "Dart", "2", 0, 15, .toggles = TOGGLES ("Accuracy"));
  AMEND (fight, ADVANTAGE, "3 4");
  test_assert_text (show (&fight), ": [~2~, ~3~, 4] + 5 = 9");
}

static void
test_spells (void)
{
  g_auto (Fight) fight = start ("mage");
  g_autoptr (AleaPlan) hex =
      make_plan (&fight, (AleaRequest){ .action = button (&fight, "Cast Hex") });

  PRESS (fight, "Fireball", "1 2 4", .target = NAN);
  g_assert_cmpstr (fight.paid, ==, "Level 4 slots −1");
  test_assert_text (call (&fight), "DC 15 Dexterity save, 7 fire damage, 3 on a success");
  PRESS (fight, "Storm", "1 1 1 1 1", .target = NAN);
  g_assert_cmpstr (fight.paid, ==, "Level 5 slots −1");
  PRESS (fight, "Cure", "4", .target = NAN, .toggles = TOGGLES ("Hex"));
  test_assert_text (call (&fight), "9 healing");
  PRESS (fight, "Hold", "", .target = NAN);
  test_assert_text (call (&fight), "DC 15 Dexterity save");

  g_assert_cmpuint (hex->steps->len, ==, 0);
  alea_sheet_pay (fight.sheet, hex->bill);
  g_assert_true (toggle (fight.sheet, "Hex")->is_on);
  g_assert_cmpint (toggle (fight.sheet, "Hex")->rounds_left, ==, 10);
}

static void
test_a_bonus (void)
{
  g_auto (Fight) fight = start ("mage imp");

  PRESS (fight, "Dart", "4", .target = NAN, .bonus = "+2 for flanking");
  AMEND (fight, BONUS, "2 3", .choices = &(AleaChoices){ .bonus = "1d4" });
  AMEND (fight, BONUS, "6", .choices = &(AleaChoices){ .bonus = "+1d6 fogo" });
  test_assert_text (
      show (&fight),
      "Attack: [4] + [2] + 7 = 13 | Piercing: [3] = 3 | +1d6 fogo: [6] = 6 | Total: 9 | Imp: takes 6 (resists fogo)");
}

static void
test_a_die_is_thrown_again (void)
{
  g_auto (Fight) fight = start ("mage imp");
  const AleaResult *damage;

  PRESS (fight, "Onslaught", "2 3 4", .target = NAN);
  AMEND (fight, REROLL, "15 1 1", .rerolled = alea_record_get_row (fight.record, 0)->check,
         .chosen = (guint[]){ 0 }, .n_chosen = 1);

  damage = ((AleaDamageRoll *)alea_record_get_row (fight.record, 0)->damage->pdata[0])->roll;
  g_assert_true (alea_record_can_reroll (fight.record, 0, damage, 1));
  g_assert_false (alea_record_can_reroll (fight.record, 0, damage, 2));
  g_assert_false (alea_record_can_reroll (fight.record, 1, damage, 0));
  AMEND (fight, REROLL, "6", .rerolled = damage, .chosen = (guint[]){ 1 }, .n_chosen = 1);
  g_assert_cmpuint (fight.record->thrown->dice->len, ==, 1);
  AMEND (fight, BONUS, "", .row = 2, .choices = &(AleaChoices){ .bonus = "-1" });
  test_assert_text (
      show (&fight),
      "Maul: [15] + 3 = 18 — Hit → Imp (13) | Bludgeoning: [1, 6] + 3 = 10 | Set aside: [~2~, ~1~] | "
      "Dart: [3] + 5 = 8 — Miss → Imp (13) | Dart: [4] + 4 = 8 — Miss · -1 → Imp (13) | Imp: takes 10");
}

static void
test_a_counter_pays_for_a_reroll (void)
{
  g_auto (Fight) fight = start ("mage");
  AleaCounter *focus = alea_find_by_name (fight.sheet->counters, "Focus");
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) before = NULL;
  g_auto (GStrv) after = NULL;
  AleaRequest request = {
    .amendment = ALEA_AMEND_REROLL, .chosen = (guint[]){ 0 }, .n_chosen = 1, .payer = "Focus"
  };

  focus->role = ALEA_COUNTER_REROLLS;
  focus->spent = 2;
  g_assert_cmpstrv (before = alea_sheet_list_reroll_payers (fight.sheet), TOGGLES ("Focus"));
  PRESS (fight, "Sneak", "2", .target = NAN);
  request.rerolled = alea_record_get_main_roll (request.earlier = fight.record);
  play (&fight, request, "17");
  g_assert_cmpstr (fight.paid, ==, "Focus −1");
  g_assert_cmpfloat (alea_result_get_total (alea_record_get_main_roll (fight.record), 0), ==, 19);

  g_assert_cmpuint (g_strv_length (after = alea_sheet_list_reroll_payers (fight.sheet)), ==, 0);
  request.rerolled = alea_record_get_main_roll (request.earlier = fight.record);
  g_assert_null (alea_plan_new (&request, fight.sheet, fight.scope, &error));
  g_assert_error (error, ALEA_ERROR, ALEA_ERROR_LIMIT);
}

static void
test_a_change_to_values_is_added_afterward (void)
{
  g_auto (Fight) fight = start ("mage");
  AleaOption *might = alea_option_new ("Might", NULL);
  AleaNamedValue *strength = alea_find_by_name (fight.sheet->values, "str");

  *alea_inputs_ensure (might->adds, "str") = g_strdup ("2");
  g_ptr_array_add (might->damage, alea_damage_new ("1d4", "fire", ALEA_ROLE_EXTRA));
  g_ptr_array_insert (fight.sheet->toggles, 0, might);

  PRESS (fight, "Maul", "11 1 2 6", .target = 14, .toggles = TOGGLES ("Hex"));
  AMEND (fight, RIDER, "3 3", .rider = "Smite");
  g_assert_false (
      alea_record_row_takes_rider (fight.record, 0, fight.sheet, toggle (fight.sheet, "Haste")));
  g_assert_true (alea_record_row_takes_rider (fight.record, 0, fight.sheet, might));
  AMEND (fight, RIDER, "4", .rider = "Might");
  g_assert_cmpfloat (alea_result_get_total (alea_record_get_row (fight.record, 0)->check, 0), ==,
                     16);
  g_assert_cmpfloat (alea_record_get_damage (fight.record), ==, (1 + 2 + 5) + 6 + (3 + 3) + 4);

  /* A miss becomes a hit. */
  PRESS (fight, "Maul", "10", .target = 14);
  AMEND (fight, RIDER, "1 1 1", .rider = "Might");
  g_assert_cmpfloat (alea_record_get_damage (fight.record), ==, 8);

  /* An edit since the roll must not reach it. */
  PRESS (fight, "Maul", "10", .target = 14);
  alea_replace_text (&strength->formula, "9");
  g_assert_false (alea_record_row_takes_rider (fight.record, 0, fight.sheet, might));
}

static void
test_a_typed_die_is_thrown_again (void)
{
  g_auto (Fight) fight = start ("mage");
  g_autoptr (AleaFormula) formula = test_parse ("3d6sd+@dex", ALEA_DIALECT_STANDARD, fight.scope);

  play (&fight, (AleaRequest){ .formula = formula }, "1 5 3");
  for (guint i = 0; i < 2; i++)
    AMEND (fight, REROLL, "6", .rerolled = alea_record_get_main_roll (fight.record),
           .chosen = (guint[]){ 2 }, .n_chosen = 1);
  AMEND (fight, BONUS, "", .choices = &(AleaChoices){ .bonus = "1" });
  test_assert_text (show (&fight), ": [6, 6, 5] + 3 = 20 | Set aside: [~1~, ~3~]");
}

static void
test_a_row_is_judged_again (void)
{
  g_auto (Fight) fight = start ("mage imp");

  PRESS (fight, "Darts", "10 4 19 3", .target = NAN);
  AMEND (fight, TARGET, "", .choices = &(AleaChoices){ .target = 18 });
  g_assert_cmpfloat (taken (&fight, 0), ==, 3);
  AMEND (fight, TARGET, "", .choices = &(AleaChoices){ .target = 13 });
  g_assert_cmpfloat (taken (&fight, 0), ==, 7);
}

static void
test_a_follow_up_on_a_row (void)
{
  g_auto (Fight) fight = start ("ranger");
  g_autoptr (GPtrArray) offers = NULL;

  PRESS (fight, "Burst", "5 1 3", .target = NAN);
  offers = alea_record_list_row_follow_ups (fight.record, 1, fight.sheet);
  g_assert_cmpuint (offers->len, ==, 1);
  AMEND (fight, FOLLOW_UP, "6 2", .row = 1, .follow_up = ((AleaOffer *)offers->pdata[0])->id);
  g_assert_cmpstr (fight.paid, ==, "Bennies −1");
  g_assert_cmpfloat (alea_record_get_damage (fight.record), ==, 3);
  g_assert_nonnull (alea_record_get_row (fight.record, 1)->set_aside);
}

static void
test_a_group_save (void)
{
  g_auto (Fight) fight = start ("mage imp scarecrow");
  g_autoptr (GPtrArray) throws = NULL;

  PRESS (fight, "Fireball", "6 5 1 3 3", .target = NAN);
  throws = alea_record_list_throws (fight.record);
  g_assert_cmpuint (throws->len, ==, 3);
  g_assert_cmpstr (alea_record_get_sheet_id_of (fight.record, 2), ==, "scarecrow");

  AMEND (fight, REROLL, "4",
         .rerolled =
             ((AleaDamageRoll *)alea_record_get_row (fight.record, 0)->damage->pdata[0])->roll,
         .chosen = (guint[]){ 2 }, .n_chosen = 1);
  AMEND (fight, REROLL, "18", .sheet_id = "scarecrow", .row = 2,
         .rerolled = alea_record_get_row (fight.record, 2)->check, .chosen = (guint[]){ 0 },
         .n_chosen = 1);
  g_assert_cmpstr (fight.record->sheet_id, ==, "own");
  test_assert_text (
      show (&fight),
      "Fire: [6, 5, 4] = 15 | On a success: 7 | Set aside: [~1~] | Imp: [3] + 3 = 6 — Failure, takes 7 (resists fire) | "
      "Scarecrow: [18] + 1 = 19 — Success, takes 14 (vulnerable to fire) | Set aside: [~3~]");
}

static void
test_a_player_saves_by_hand (void)
{
  g_auto (Fight) fight = start ("mage guerreira");

  PRESS (fight, "Fireball", "6 5 1", .target = NAN);
  test_assert_text (show (&fight),
                    "Fire: [6, 5, 1] = 12 | On a success: 6 | Guerreira: Rolls their own save");
  g_assert_cmpfloat (taken (&fight, 0), ==, 0);
  PRESS (fight, "Sting", "15 2 4", .target = 10);
  g_assert_cmpfloat (taken (&fight, 0), ==, 3);
}

static void
test_several_attackers (void)
{
  g_auto (Fight) fight = start ("mage imp scarecrow");
  g_autoptr (AleaSheet) twin = load ("mage");
  AleaRequest request = { .action = button (&fight, "Dart"),
                          .allies = &(AleaParty){ "twin", "Twin", twin },
                          .n_allies = 1 };
  g_autoptr (AleaPlan) plan = NULL;
  g_autoptr (AleaBill) bill = NULL;

  toggle (twin, "Smite")->is_on = twin->is_creature = TRUE;
  play (&fight, request, "7 7 1 2 3");
  test_assert_text (
      show (&fight),
      "Mage: [7] + 5 = 12 — Miss → Imp (13) | Twin: [7] + 5 = 12 — Hit · Smite 2 → Scarecrow (11) | "
      "Piercing: [1] = 1 | Smite · radiant: [2, 3] = 5 | Total: 6 | Scarecrow: takes 6");
  g_assert_true (fight.record->is_veiled);
  g_assert_cmpstr (alea_record_get_sheet_id_of (fight.record, 1), ==, "twin");
  g_assert_null (fight.paid);

  plan = make_plan (&fight, request);
  test_assert_text (
      alea_bill_describe (bill = alea_plan_settle (plan->allies->pdata[0], fight.record)),
      "Focus −2");
}

static void
test_secrecy (void)
{
  g_auto (Fight) fight = start ("mage");

  PRESS (fight, "Sneak", "5", .target = NAN);
  g_assert_true (fight.record->is_secret);
  AMEND (fight, ADVANTAGE, "6", .is_private = FALSE);
  g_assert_false (fight.record->is_secret);
  AMEND (fight, AGAIN, "6 7");
  g_assert_true (fight.record->is_secret);

  PRESS (fight, "Dart", "1", .target = NAN);
  g_assert_false (fight.record->is_secret);
  fight.sheet->is_secret = TRUE;
  PRESS (fight, "Dart", "1", .target = NAN);
  g_assert_true (fight.record->is_secret);
}

static void
test_typed_saves (void)
{
  static const struct
  {
    const char *text;
    const char *faces;
    double taken;
  } cases[] = {
    { "2d6 fire dex 15 half", "6 6 12", 3 },
    { "2d6 fire dex 15", "6 6 12", 0 },
    { "2d6 de fogo Des CD 15 metade", "6 6 11", 6 },
    { "1d6 + 2 cold damage, DC 15 Dexterity save for half", "6 12", 4 },
    { "1d6 fire + 1d6 cold dex dc15", "6 6 1", 9 },
    { "2d6 dex 15 half", "6 6 12", 6 },
    { "2d6 fire", "6 6", 6 },
  };
  static const char *const others[] = {
    "1d20 perception",        "1d20 to hit 15",       "2d6", "2d6 + 3", "fire dex 15 half",
    "2d6 # fire dex 15 half", "2d6* fire dex 15 half"
  };
  g_auto (Fight) fight = start ("mage imp");
  g_autoptr (AleaAction) typo =
      alea_read_typed_save ("2d6 fire dxe 15 half", ALEA_DIALECT_AUTO, NULL, NULL);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaAction) action =
          alea_read_typed_save (cases[i].text, ALEA_DIALECT_AUTO, NULL, fight.sheet->game);

      g_test_message ("%s", cases[i].text);
      g_assert_nonnull (action);
      play (&fight, (AleaRequest){ .action = action, .has_no_button = TRUE }, cases[i].faces);
      g_assert_cmpfloat (taken (&fight, 0), ==, cases[i].taken);
      AMEND (fight, AGAIN, cases[i].faces);
      g_assert_cmpfloat (taken (&fight, 0), ==, cases[i].taken);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_null (alea_read_typed_save (others[i], ALEA_DIALECT_AUTO, NULL, fight.sheet->game));

  g_assert_null (
      alea_plan_new (&(AleaRequest){ .action = typo, .targets = fight.targets, .n_targets = 1 },
                     NULL, NULL, &error));
  g_assert_cmpstr (error->message, ==, "“Imp” has no button for the save “dxe”");
}

static void
test_toggles_guard_their_sheet (void)
{
  g_auto (Fight) fight = start ("mage");
  g_autoptr (AleaSheet) golem = load ("golem");
  double number;

  toggle (fight.sheet, "Haste")->is_on = toggle (fight.sheet, "Rage")->is_on = TRUE;
  g_assert_true (alea_sheet_compute_defense (fight.sheet, &number, NULL));
  g_assert_cmpfloat (number, ==, 17);
  g_assert_true (alea_sheet_compute_taken (fight.sheet, 9, "Slashing", &number, NULL));
  g_assert_cmpfloat (number, ==, 4);

  PRESS (fight, "Onslaught", "12 6 6 12 4 2", .target = 15);
  g_assert_true (alea_record_compute_taken (fight.record, golem, ALEA_SHARE_FULL,
                                            ALEA_HEALS_NOTHING, &number, NULL));
  g_assert_cmpfloat (number, ==, 10);
}

static void
test_an_immunity_is_the_only_reason_given (void)
{
  g_autoptr (AleaSheet) imp = load ("imp");
  g_autoptr (AleaGuard) guard = NULL;

  g_ptr_array_add (imp->damage_changes, alea_damage_change_new (NULL, ALEA_DAMAGE_RESISTANT, "2"));
  guard = alea_guard_new_for_sheet (imp, NULL);
  g_assert_true (alea_guard_has (guard, "cold", ALEA_DAMAGE_RESISTANT));
  g_assert_true (alea_guard_has (guard, "necrotic", ALEA_DAMAGE_IMMUNE));
  g_assert_false (alea_guard_has (guard, "necrotic", ALEA_DAMAGE_RESISTANT));
}

static void
test_previews (void)
{
  static const char *const cases[][4] = {
    { "mage", "Onslaught", "+3", "Maul, 2 × Dart" },
    { "mage", "Fireball", "DC 15", "3d6 fire · Dexterity save · level 4 · Level 4 slots −1" },
    { "mage", "Cast Hex", NULL, "starts Hex" },
    { "warlock", "Blast", "+7", "2 attacks · 1d10+4 force" },
    { "guerreira", "Machado", "+8", "1d8+4 corte · 18/×4" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fight) fight = start (cases[i][0]);
      AleaChoices choices = { .target = NAN,
                              .toggles = toggle (fight.sheet, "Golpe Preciso")
                                             ? TOGGLES ("Golpe Preciso")
                                             : NULL };
      g_auto (AleaPreview) preview =
          alea_preview_action (fight.sheet, fight.scope, button (&fight, cases[i][1]), &choices);

      g_assert_cmpstr (preview.badge, ==, cases[i][2]);
      g_assert_cmpstr (preview.details, ==, cases[i][3]);
    }
}

static void
test_the_file_keeps_every_field (void)
{
  g_autoptr (AleaSheet) sheet = load ("mage");
  g_autoptr (AleaSheet) blank = alea_sheet_copy (sheet);
  g_autoptr (AleaSheet) copy = NULL;
  g_autoptr (JsonNode) before = alea_sheet_to_node (sheet);
  g_autoptr (JsonNode) after = NULL;

  /* Without what they were read from, only their structs can tell the fields. */
  for (guint i = 0; i < blank->toggles->len; i++)
    g_clear_pointer (&((AleaOption *)blank->toggles->pdata[i])->original, json_object_unref);
  for (guint i = 0; i < blank->actions->len; i++)
    g_clear_pointer (&((AleaAction *)blank->actions->pdata[i])->original, json_object_unref);
  g_clear_pointer (&blank->original, json_object_unref);
  copy = alea_sheet_copy (blank);
  after = alea_sheet_to_node (copy);
  g_assert_true (json_node_equal (before, after));
}

static double
try_plan (AleaSource *source, gpointer data)
{
  const AleaPlan *plan = data;
  g_autoptr (AleaRecord) record = alea_plan_roll (plan, source, NULL);

  if (record == NULL)
    return NAN;
  return plan->targets->len > 0 ? alea_record_get_taken (record, 0, ALEA_HEALS_NOTHING)
                                : fmax (alea_record_get_damage (record), 0);
}

/* The odds are worked out from distributions, and here compared with rolling. */
static void
test_odds_agree_with_rolls (void)
{
  static const char *const cases[][3] = {
    { "mage", "Darts", "Smite" },
    { "mage imp", "Darts", "Hex" },
    { "mage imp scarecrow", "Onslaught", "Smite" },
    { "mage scarecrow", "Sting", NULL },
    { "mage imp", "Fireball", NULL },
    { "sorcerer troll", "Fireball", NULL },
    { "guerreira mumia", "Machado", NULL },
    { "champion champion", "Twice", NULL },
    { "mage", "Trap", NULL },
  };
  const guint n_trials = 4000;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fight) fight = start (cases[i][0]);
      AleaChoices choices = { .target = 15, .toggles = TOGGLES ((char *)cases[i][2]) };
      g_autoptr (AleaPlan) plan = make_plan (
          &fight, (AleaRequest){ .action = button (&fight, cases[i][1]), .choices = &choices });
      g_autoptr (AleaActionOdds) odds = alea_plan_odds_compute (plan, NULL, NULL);
      g_autoptr (AleaSource) source = alea_source_new_seeded (i);
      double sum = 0;

      g_assert_true (alea_odds_is_exact (odds->damage));
      for (guint t = 0; t < n_trials; t++)
        {
          double damage = try_plan (source, plan);

          g_assert_cmpfloat (odds->damage->values[alea_odds_find (odds->damage, damage)], ==,
                             damage);
          sum += damage;
        }
      g_assert_cmpfloat_with_epsilon (sum / n_trials, alea_odds_get_mean (odds->damage),
                                      4 * sqrt (alea_odds_get_variance (odds->damage) / n_trials));
    }
}

/* Of the 16 throws of two 1d4-3, nine come to nothing and are raised to 1 of the first type, and
 * four have a point of fire, to which the troll adds 10. */
static void
test_odds_where_a_minimum_ties_two_types (void)
{
  g_auto (Fight) fight = start ("champion troll");
  GPtrArray *parts = button (&fight, "Sword")->damage;
  g_autoptr (AleaPlan) plan = NULL;
  g_autoptr (AleaOdds) odds = NULL;
  g_autoptr (AleaGuard) guard = alea_guard_new_for_sheet (fight.targets[0].sheet, NULL);

  alea_replace_text (&((AleaDamage *)parts->pdata[0])->formula, "1d4-3");
  g_ptr_array_add (parts, alea_damage_new ("1d4-3", "fire", ALEA_ROLE_EXTRA));
  plan = make_plan (&fight, (AleaRequest){ .action = button (&fight, "Sword") });
  odds = alea_step_compute_taken_odds (plan->steps->pdata[0], FALSE, guard, ALEA_SHARE_FULL, NULL,
                                       NULL);
  g_assert_true (alea_odds_is_exact (odds));
  g_assert_cmpfloat_with_epsilon (alea_odds_get_mean (odds), (12 * 1 + 3 * 11 + 12) / 16.0, 1e-12);
}

static void
test_odds_without_a_target (void)
{
  g_auto (Fight) fight = start ("mage");
  g_autoptr (AleaPlan) plan =
      make_plan (&fight, (AleaRequest){ .action = button (&fight, "Darts") });
  g_autoptr (AleaActionOdds) odds = alea_plan_odds_compute (plan, NULL, NULL);

  g_assert_null (odds->damage);
  test_assert_text (alea_action_odds_summarize (odds), "crits 5% · 5 if all hit");
}

/* Against 14, each dart hits on 9 to 19 for 1d4 and on 20 for 2d4. Nine points take a critical hit
 * and a hit, which make them 20 times in 64, or two critical hits, 190 times in 256. */
static void
test_the_chance_to_drop (void)
{
  g_auto (Fight) fight = start ("mage mage");
  g_autoptr (AleaPlan) plan =
      make_plan (&fight, (AleaRequest){ .action = button (&fight, "Darts") });
  g_autoptr (AleaActionOdds) odds = alea_plan_odds_compute (plan, NULL, NULL);
  g_autofree char *key = alea_plan_dup_odds_key (plan);
  g_autofree char *wounded = NULL;

  g_assert_cmpfloat_with_epsilon (odds->drop, 2 * 0.55 * 0.05 * 20 / 64 + 0.05 * 0.05 * 190 / 256,
                                  1e-12);
  g_assert_cmpfloat_with_epsilon (alea_odds_get_at_least (odds->hits, 1), 1 - 0.4 * 0.4, 1e-12);
  test_assert_text (alea_action_odds_summarize (odds),
                    "hits 60% · 1.2 of 2 hit · 3.25 damage · drops 2%");

  ((AleaCounter *)fight.targets[0].sheet->counters->pdata[0])->spent = 1;
  alea_plan_unref (plan);
  plan = make_plan (&fight, (AleaRequest){ .action = button (&fight, "Darts") });
  g_assert_cmpstr (wounded = alea_plan_dup_odds_key (plan), !=, key);
}

/* Each gets one dart. Three points take a 3 or a 4 on a hit, or all but two ones on a critical hit;
 * one point takes any hit. */
static void
test_the_chance_to_drop_several (void)
{
  g_auto (Fight) fight = start ("mage mage mage");
  AleaCounter *second;
  g_autoptr (AleaPlan) plan = NULL;
  g_autoptr (AleaActionOdds) odds = NULL;
  g_autofree char *key = NULL;
  g_autofree char *healed = NULL;

  g_assert_cmpuint (fight.n_targets, ==, 2);
  ((AleaCounter *)fight.targets[0].sheet->counters->pdata[0])->spent = 6;
  second = fight.targets[1].sheet->counters->pdata[0];
  second->spent = 8;
  plan = make_plan (&fight, (AleaRequest){ .action = button (&fight, "Darts") });
  odds = alea_plan_odds_compute (plan, NULL, NULL);
  key = alea_plan_dup_odds_key (plan);

  g_assert_cmpuint (odds->drops->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (g_array_index (odds->drops, AleaDrop, 0).chance,
                                  0.55 / 2 + 0.05 * 15 / 16, 1e-12);
  g_assert_cmpfloat_with_epsilon (g_array_index (odds->drops, AleaDrop, 1).chance, 0.6, 1e-12);
  test_assert_text (alea_action_odds_summarize (odds), "hits 60% · 1.2 of 2 hit · drops 0.92 of 2");

  second->spent = 0;
  alea_plan_unref (plan);
  plan = make_plan (&fight, (AleaRequest){ .action = button (&fight, "Darts") });
  g_assert_cmpstr (healed = alea_plan_dup_odds_key (plan), !=, key);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/fights/a-rider-goes-on-one-row", test_a_rider_goes_on_one_row);
  g_test_add_func ("/fights/one-roll-means-one", test_one_roll_means_one);
  g_test_add_func ("/fights/rolling-again-keeps-what-was-chosen",
                   test_rolling_again_keeps_what_was_chosen);
  g_test_add_func ("/fights/spells", test_spells);
  g_test_add_func ("/fights/a-bonus", test_a_bonus);
  g_test_add_func ("/fights/a-die-is-thrown-again", test_a_die_is_thrown_again);
  g_test_add_func ("/fights/a-typed-die-is-thrown-again", test_a_typed_die_is_thrown_again);
  g_test_add_func ("/fights/a-row-is-judged-again", test_a_row_is_judged_again);
  g_test_add_func ("/fights/a-follow-up-on-a-row", test_a_follow_up_on_a_row);
  g_test_add_func ("/fights/a-group-save", test_a_group_save);
  g_test_add_func ("/fights/a-player-saves-by-hand", test_a_player_saves_by_hand);
  g_test_add_func ("/fights/several-attackers", test_several_attackers);
  g_test_add_func ("/fights/secrecy", test_secrecy);
  g_test_add_func ("/fights/typed-saves", test_typed_saves);
  g_test_add_func ("/fights/toggles-guard-their-sheet", test_toggles_guard_their_sheet);
  g_test_add_func ("/fights/previews", test_previews);
  g_test_add_func ("/fights/the-file-keeps-every-field", test_the_file_keeps_every_field);
  g_test_add_func ("/fights/odds-agree-with-rolls", test_odds_agree_with_rolls);
  g_test_add_func ("/fights/the-chance-to-drop", test_the_chance_to_drop);
  g_test_add_func ("/fights/the-chance-to-drop-several", test_the_chance_to_drop_several);
  g_test_add_func ("/fights/odds-without-target", test_odds_without_a_target);
  g_test_add_func ("/fights/a-counter-pays-for-a-reroll", test_a_counter_pays_for_a_reroll);
  g_test_add_func ("/fights/a-change-to-values-afterward",
                   test_a_change_to_values_is_added_afterward);
  g_test_add_func ("/fights/odds-with-a-minimum", test_odds_where_a_minimum_ties_two_types);
  g_test_add_func ("/fights/immunity", test_an_immunity_is_the_only_reason_given);
  return g_test_run ();
}
