/* What a player could do with a sheet that was read. */

#include <math.h>
#include <string.h>

#include "fuzz.h"
#include "play/plan-odds.h"
#include "play/typed-save.h"
#include "report/preview.h"
#include "report/stats/action-text.h"
#include "rolling.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"

#define MAX_ACTIONS_TO_ROLL 12
#define ODDS_MICROSECONDS 20000

static void
check_saving (const AleaSheet *sheet)
{
  g_autofree char *saved = alea_sheet_to_json (sheet);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = alea_json_parse (saved, strlen (saved), &error);
  g_autoptr (AleaSheet) reread = root ? alea_sheet_from_json (root, &error) : NULL;

  if (reread == NULL)
    g_error ("A saved sheet does not read back: %s\n%s", error->message, saved);
  g_assert (reread->actions->len == sheet->actions->len);
}

void
fuzz_amend (const AleaRecord *record, guint seed)
{
  static const AleaAmendment amendments[] = { ALEA_AMEND_ADVANTAGE, ALEA_AMEND_DISADVANTAGE,
                                              ALEA_AMEND_CRITICAL,  ALEA_AMEND_ORDINARY,
                                              ALEA_AMEND_HALF,      ALEA_AMEND_WHOLE,
                                              ALEA_AMEND_BONUS,     ALEA_AMEND_REROLL,
                                              ALEA_AMEND_TARGET };
  guint row = seed / 11 % alea_record_count_rows (record);
  const AleaOutcome *outcome = alea_record_get_row (record, row);
  AleaRequest request = { .earlier = record,
                          .amendment = amendments[seed % G_N_ELEMENTS (amendments)],
                          .row = row,
                          .choices = &(AleaChoices){ .target = seed % 29,
                                                     .bonus = seed % 2 ? "+1d4" : "2 fire damage" },
                          .rerolled = outcome->damage->len > 0 && seed % 2
                                          ? ((AleaDamageRoll *)outcome->damage->pdata[0])->roll
                                          : outcome->check,
                          .chosen = &(guint){ seed / 7 % 2 },
                          .n_chosen = 1 };
  g_autoptr (AleaSource) source = alea_source_new_seeded (seed);
  g_autoptr (AleaRecord) amended = test_roll_request (&request, NULL, NULL, source, NULL);

  if (amended != NULL)
    fuzz_record (amended);
}

static gboolean
has_had_its_turn (gpointer deadline)
{
  return g_get_monotonic_time () > *(const gint64 *)deadline;
}

static void
tell_odds (const AleaPlan *plan)
{
  gint64 deadline = g_get_monotonic_time () + ODDS_MICROSECONDS;
  g_autoptr (AleaActionOdds) odds =
      alea_plan_odds_compute (plan, &(AleaOddsOptions){ TRUE, has_had_its_turn, &deadline }, NULL);

  g_free (alea_plan_dup_odds_key (plan));
  if (odds == NULL)
    return;
  g_assert (!(odds->drop < 0 || odds->drop > 1));
  g_free (alea_action_odds_summarize (odds));
  g_free (alea_action_odds_describe (odds));
}

static void
roll_action (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action, guint seed)
{
  const char *toggles[] = { sheet->toggles->len
                                ? alea_name_of (sheet->toggles->pdata[seed % sheet->toggles->len])
                                : NULL,
                            NULL };
  AleaChoices choices = {
    .advantage = (int)(seed % 3) - 1,
    .target = seed % 4 ? (double)(seed % 23) : (double)NAN,
    .variant = action->variants->len && seed % 2 ? (char *)alea_name_of (action->variants->pdata[0])
                                                 : NULL,
    .toggles = seed % 5 < 2 ? (GStrv)toggles : NULL,
  };
  g_autoptr (AleaSource) source = alea_source_new_seeded (seed);
  g_autoptr (GError) error = NULL;
  const AleaParty parties[] = { { "one", NULL, sheet }, { "other", "Other", sheet } };
  AleaRequest request = { .action = action,
                          .choices = &choices,
                          .is_free = seed % 7 < 4,
                          .targets = parties,
                          .n_targets = seed / 5 % 3,
                          .allies = parties + 1,
                          .n_allies = seed % 11 == 0 };
  g_auto (AleaPreview) preview G_GNUC_UNUSED = alea_preview_action (sheet, scope, action, &choices);
  g_autoptr (AleaPlan) plan = alea_plan_new (&request, sheet, scope, &error);
  g_autoptr (AleaRecord) record =
      plan && plan->steps->len > 0 ? alea_plan_roll (plan, source, &error) : NULL;
  const AleaStep *step = record ? alea_record_get_step (record) : NULL;

  if (plan != NULL && plan->steps->len == 0)
    return;
  if (record == NULL)
    {
      fuzz_check_error (error, NULL);
      return;
    }

  g_free (alea_step_describe_damage (step));
  fuzz_record (record);
  fuzz_amend (record, seed / 3);
  alea_bill_free (alea_plan_settle (plan, record));
  if (seed % 4 == 1)
    tell_odds (plan);
}

void
fuzz_sheet (const AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_autoptr (AleaAction) typed =
      sheet->note ? alea_read_typed_save (sheet->note, ALEA_DIALECT_AUTO, scope, sheet->game)
                  : NULL;
  guint n_actions = sheet->actions->len;

  check_saving (sheet);
  for (guint i = 0; i < sheet->counters->len; i++)
    alea_sheet_compute (sheet, scope, ((AleaCounter *)sheet->counters->pdata[i])->max, &(int){ 0 },
                        NULL);

  for (guint i = 0; i < MIN (sheet->toggles->len, MAX_ACTIONS_TO_ROLL); i++)
    g_free (alea_preview_toggle (sheet, scope, sheet->toggles->pdata[i], NULL));
  if (typed != NULL)
    roll_action (sheet, scope, typed, g_str_hash (sheet->name));

  for (guint i = 0; i < n_actions; i += 1 + n_actions / MAX_ACTIONS_TO_ROLL)
    {
      const AleaAction *action = sheet->actions->pdata[i];

      roll_action (sheet, scope, action, g_str_hash (sheet->name) + g_str_hash (action->name));
    }
}
