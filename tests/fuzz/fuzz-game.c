/* A game's file, with a roll, the follow-ups and the odds of each of its checks. */

#include "fuzz.h"
#include "games/game-file.h"
#include "games/game-odds.h"
#include "games/game-roll.h"
#include "play/hit-points.h"
#include "play/rests.h"
#include "play/turns.h"
#include "sheet/builders.h"
#include "sheet/templates.h"
#include "sheet/toggles.h"
#include "json/reader.h"

/* The odds of one may take a tenth of a second. */
#define MAX_CHECKS_WITH_ODDS 3

static void
show (const AleaGameRoll *roll)
{
  const AleaGameCheck *check = roll->check;
  AleaFinding finding;

  alea_game_roll_judge (roll, &finding);
  g_assert (finding.outcome < (int)check->outcomes->len && finding.tags >> check->tags->len == 0);
  g_free (alea_finding_say (&finding, check));
  for (guint i = 0; i < check->readouts->len; i++)
    g_free (alea_finding_show (&finding, check->readouts->pdata[i]));

  g_array_unref (alea_game_roll_list_effects (roll, check->effects));
  for (guint i = 0; i < check->follow_ups->len; i++)
    {
      g_assert (isfinite (alea_game_roll_get_bonus (roll, i)));
      g_array_unref (alea_game_roll_list_effects (
          roll, ((const AleaFollowUp *)check->follow_ups->pdata[i])->effects));
    }
  if (!check->judges_formula)
    alea_result_free (alea_game_roll_to_result (roll));
}

static void
play (const AleaGameCheck *check, const AleaInputs *inputs, AleaSource *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaGameRoll) roll = alea_game_roll_new (check, inputs, source, &error);

  if (roll == NULL)
    {
      fuzz_check_error (error, NULL);
      return;
    }

  show (roll);
  for (guint i = 0; i < check->follow_ups->len; i++)
    {
      guint n_chosen = ((const AleaFollowUp *)check->follow_ups->pdata[i])->choose > 0;
      AleaGameRoll *next = alea_game_roll_follow (roll, i, &(guint){ 0 }, n_chosen, source, &error);

      if (next == NULL)
        {
          fuzz_check_error (error, NULL);
          g_clear_error (&error);
          continue;
        }
      alea_game_roll_free (roll);
      show (roll = next);
    }
}

static void
weigh (const AleaGameCheck *check, const AleaInputs *inputs)
{
  g_autoptr (GError) error = NULL;
  AleaGameOdds odds;

  if (!alea_game_odds_compute (check, inputs, &(AleaOddsOptions){ .is_hasty = TRUE }, &odds,
                               &error))
    {
      fuzz_check_error (error, NULL);
      return;
    }

  for (guint i = 0; i < check->outcomes->len; i++)
    odds.undecided += odds.outcomes[i];
  g_assert (fabs (odds.undecided - 1) < 1e-9);
}

static void
judge_formula (const AleaGameCheck *check, AleaSource *source)
{
  g_autoptr (AleaFormula) formula = alea_formula_parse ("3d6kh2>4", ALEA_DIALECT_AUTO, NULL, NULL);
  g_autoptr (AleaResult) result = alea_formula_roll (formula, source, NULL);
  AleaCheck facts = { ALEA_KIND_CHECK, alea_result_get_total (result, 0), 0, 1, 20, result };
  g_autoptr (AleaGameRoll) roll = alea_game_roll_new_for_formula (check, &facts, NULL);

  show (roll);
}

static void
try_check (const AleaGameCheck *check, gboolean with_odds, AleaSource *source)
{
  AleaInputs inputs = alea_check_get_usual_inputs (check);

  play (check, &inputs, source);
  if (with_odds)
    weigh (check, &inputs);
  for (guint i = 0; i < check->inputs->len; i++)
    inputs.of[i] = ((const AleaInput *)check->inputs->pdata[i])->max;
  play (check, &inputs, source);
}

/* Each picker in turn takes its last answer. */
static void
try_builders (AleaSheet *sheet)
{
  g_autoptr (GPtrArray) builders = alea_sheet_list_builders (sheet, NULL);

  for (guint i = 0; builders != NULL && i < builders->len; i++)
    for (guint p = 0; p < ((const AleaBuilder *)builders->pdata[i])->pickers->len; p++)
      {
        AleaPicker *picker = ((AleaBuilder *)builders->pdata[i])->pickers->pdata[p];
        g_autoptr (AleaSheet) built = NULL;

        picker->answer = picker->kind == ALEA_PICKER_CHOICE
                             ? (int)g_strv_length ((GStrv)picker->labels) - 1
                             : picker->max;
        if ((built = alea_builder_make (builders->pdata[i], sheet->game, NULL, NULL)) != NULL)
          alea_sheet_add_built (sheet, built);
      }
}

/* Takes @sheet. */
static void
fight (AleaSheet *sheet, AleaSource *source)
{
  g_autoptr (GPtrArray) effects = alea_sheet_list_game_effects (sheet);
  G_GNUC_UNUSED g_autoptr (AleaAction) initiative = alea_sheet_dup_initiative (sheet);

  try_builders (sheet);
  for (guint i = 0; i < effects->len; i++)
    g_strfreev (alea_sheet_start_toggle (sheet, alea_sheet_add_effect (sheet, effects->pdata[i])));
  alea_sheet_change_health (sheet, (AleaHealthChange){ ALEA_HEALTH_DAMAGE, 3 },
                            &(AleaHealthReport){ 0 });
  g_ptr_array_unref (alea_sheet_start_turn (sheet, source));
  g_strfreev (alea_sheet_end_turn (sheet));
  for (AleaRest rest = ALEA_REST_SHORT; rest <= ALEA_REST_LONG; rest++)
    {
      g_autoptr (GPtrArray) questions = alea_sheet_list_rest_questions (sheet, rest);

      alea_sheet_take_rest (sheet, rest, questions, source, NULL, NULL);
    }
  alea_sheet_unref (sheet);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (size);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = alea_json_parse ((const char *)data, size, &error);
  g_autoptr (AleaGame) game = root ? alea_game_from_json (root, "game.json", &error) : NULL;

  if (game == NULL || !alea_template_check (game, &error))
    {
      fuzz_check_error (error, NULL);
      return 0;
    }

  fight (alea_template_new_sheet (game, "Test"), source);
  fight (alea_template_new_creature (game, "Test"), source);
  alea_game_free (alea_game_new_stand_in (game->name, game->outline));
  for (guint i = 0; i < game->checks->len; i++)
    if (((const AleaGameCheck *)game->checks->pdata[i])->judges_formula)
      judge_formula (game->checks->pdata[i], source);
    else
      try_check (game->checks->pdata[i], i < MAX_CHECKS_WITH_ODDS, source);
  return 0;
}
