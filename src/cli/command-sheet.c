#include "cli/command-sheet.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "cli/notation-options.h"
#include "cli/rolling.h"
#include "cli/terminal.h"
#include "engine/notation/dialect.h"
#include "engine/notation/queries.h"
#include "engine/notation/scope.h"
#include "play/outcome-json.h"
#include "play/plan.h"
#include "play/wording.h"
#include "report/preview.h"
#include "report/summary.h"
#include "sheet/counters.h"
#include "sheet/references.h"
#include "store/library/catalog.h"
#include "json/writer.h"

static void
print_heading (const char *name, const AleaGame *game)
{
  g_autofree char *heading = g_strdup_printf ("%s (%s)", name, game->title);

  alea_print_plain (heading);
}

/* Leaves the object open. */
static GString *
start_report (const char *name, const AleaGame *game)
{
  GString *out = g_string_new (NULL);

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "name", name);
  alea_json_string (out, "rules", game->name);
  return out;
}

AleaExit
alea_command_sheet_list (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands = alea_parse_arguments (argc, argv, "sheet list", NULL, NULL, &json, 0);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) sheets = NULL;
  g_auto (GStrv) faults = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;

  sheets = alea_sheets_list_entries (builder);
  faults = g_strv_builder_end (builder);
  for (GStrv fault = faults; *fault != NULL; fault++)
    alea_warn (*fault);

  for (guint i = 0; i < sheets->len; i++)
    {
      const AleaSheetEntry *entry = sheets->pdata[i];
      g_autofree char *path = alea_sheets_dup_path (entry->id);
      g_autoptr (GString) report = start_report (entry->name, entry->game);

      alea_json_string (report, "file", path);
      if (json)
        alea_print (g_string_append_c (report, '}'));
      else
        print_heading (entry->name, entry->game);
    }
  return ALEA_EXIT_DONE;
}

static AleaStoredSheet *
open_sheet (const char *name, const char *aliases_path, AleaScope **scope, GError **error)
{
  g_autoptr (GPtrArray) aliases = alea_load_aliases (aliases_path, error);
  AleaStoredSheet *stored = aliases ? alea_sheets_find (name, error) : NULL;

  if (stored != NULL)
    *scope = alea_sheet_new_scope (stored->sheet, aliases);
  return stored;
}

/* @plan is NULL if the action is broken, or rolls nothing. */
static void
report_action (const AleaSheet *sheet, const AleaAction *action, const AleaPlan *plan, GString *out)
{
  const AleaStep *step = plan ? plan->steps->pdata[0] : NULL;
  g_autofree char *check =
      step && step->check ? alea_formula_dup_unambiguous_text (step->check) : NULL;
  g_autofree char *damage = step ? alea_step_dup_damage_notation (step) : NULL;

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "name", action->name);
  alea_json_string (out, "kind", alea_kind_names[action->kind]);
  alea_json_string (out, "dialect",
                    alea_dialect_get_name (alea_sheet_get_dialect_of (sheet, action)));
  alea_json_string (out, "check", check);
  alea_json_string (out, "damage", damage);
  if (plan != NULL && plan->series != NULL)
    alea_json_number (out, "count", plan->steps->len);
  if (step != NULL && step->save != NULL)
    alea_step_write_save (step, out);
  if (action->starts != NULL)
    alea_json_string (out, "starts", action->starts);
  if (action->game_check != NULL)
    alea_json_string (out, "game_check", action->game_check);
  if (step != NULL && alea_step_throws_own_dice (step))
    {
      alea_json_open (out, "inputs", '{');
      for (guint i = 0; i < step->game_check->inputs->len; i++)
        alea_json_number (out, ((const AleaInput *)step->game_check->inputs->pdata[i])->id,
                          step->inputs.of[i]);
      alea_json_close (out, '}');
    }
  alea_json_close (out, '}');
}

static void
add_part (GString *line, const char *text)
{
  if (text != NULL)
    g_string_append_printf (line, "%s%s", g_str_has_suffix (line->str, ": ") ? "" : ", ", text);
}

static void
print_action (const AleaAction *action, const AleaPlan *plan, const GError *fault)
{
  const AleaStep *step = plan && action->steps->len == 0 ? plan->steps->pdata[0] : NULL;
  g_autofree char *count = plan ? alea_preview_count (action, plan->steps) : NULL;
  g_autofree char *save = step ? alea_step_describe_save (step) : NULL;
  g_autofree char *damage = step ? alea_step_describe_damage (step) : NULL;
  g_autofree char *roll =
      step ? alea_step_describe_roll (step) : g_strdup (fault ? fault->message : NULL);
  g_autoptr (GPtrArray) inputs =
      step && alea_step_throws_own_dice (step) ? alea_step_list_inputs (step) : NULL;
  g_autofree char *given = inputs ? alea_figures_describe (inputs, 0) : NULL;
  g_autofree char *starts =
      action->starts && !fault ? g_strdup_printf (_ ("starts %s"), action->starts) : NULL;
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "  %s: %s", action->name, roll ? roll : "");
  if (given != NULL)
    g_string_append_printf (line, " (%s)", given);
  add_part (line, damage);
  add_part (line, save);
  add_part (line, count);
  add_part (line, starts);
  for (guint i = 0; i < action->variants->len; i++)
    g_string_append_printf (line, " [%s]", ((const AleaOption *)action->variants->pdata[i])->name);
  alea_print_plain (line->str);
}

static void
print_toggles (const AleaSheet *sheet)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < sheet->toggles->len; i++)
    g_string_append_printf (line, "%s %s", i == 0 ? _ ("Effects:") : ",",
                            ((const AleaOption *)sheet->toggles->pdata[i])->name);
  if (line->len > 0)
    alea_print_plain (line->str);
}

static char *
describe_missing_game (const AleaSheet *sheet)
{
  return sheet->game->is_missing
             ? g_strdup_printf (_ ("The game “%s” is missing, so rolls are not judged"),
                                sheet->game->name)
             : NULL;
}

void
alea_print_sheet (const AleaSheet *sheet, const GPtrArray *aliases,
                  const char *const *more_warnings, gboolean json)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, aliases);
  g_autoptr (GString) warnings = g_string_new ("[");
  g_autoptr (GString) report = start_report (sheet->name, sheet->game);
  g_autofree char *missing = describe_missing_game (sheet);

  for (; more_warnings != NULL && *more_warnings != NULL; more_warnings++)
    alea_json_string (warnings, NULL, *more_warnings);
  if (missing != NULL && json)
    alea_json_string (warnings, NULL, missing);
  else if (missing != NULL)
    alea_warn (missing);
  alea_json_open (report, "actions", '[');
  if (!json)
    print_heading (sheet->name, sheet->game);

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];
      g_autoptr (GError) fault = NULL;
      gboolean only_starts = action->starts != NULL && alea_action_only_spends (action);
      g_autoptr (AleaPlan) plan =
          only_starts ? NULL
                      : alea_plan_new (&(AleaRequest){ .action = action, .is_free = TRUE }, sheet,
                                       scope, &fault);
      g_autofree char *warning =
          fault ? g_strdup_printf ("%s: %s", action->name, fault->message) : NULL;

      if (warning != NULL)
        alea_json_string (warnings, NULL, warning);
      if (json)
        report_action (sheet, action, plan, report);
      else
        print_action (action, plan, fault);
    }

  alea_json_close (report, ']');
  alea_json_raw (report, "warnings", g_string_append_c (warnings, ']')->str);
  if (json)
    alea_print (g_string_append_c (report, '}'));
  else
    print_toggles (sheet);
}

AleaExit
alea_command_sheet_show (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("sheet show SHEET"), NULL, NULL, &json, 1);
  g_autoptr (AleaStoredSheet) stored = NULL;
  g_autoptr (GPtrArray) aliases = NULL;
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if ((stored = alea_sheets_find (operands[0], &error)) == NULL)
    return alea_refuse (error, NULL, json);

  aliases = alea_load_aliases (NULL, NULL);
  alea_print_sheet (stored->sheet, aliases, NULL, json);
  return ALEA_EXIT_DONE;
}

static gboolean
parse_target (const char *text, double *target)
{
  char *end = NULL;

  *target = text ? g_ascii_strtod (text, &end) : (double)NAN;
  return text == NULL || (end != text && *end == '\0' && isfinite (*target));
}

/* Takes the amount off each "NAME=N" that is not the name of a toggle as it stands. */
static gboolean
read_amounts (AleaChoices *choices, const AleaSheet *sheet)
{
  for (GStrv name = choices->toggles; name != NULL && *name != NULL; name++)
    {
      char *sign = alea_find_by_name (sheet->toggles, *name) ? NULL : strrchr (*name, '=');
      const AleaOption *toggle;
      gint64 amount;

      if (sign == NULL)
        continue;
      if (!g_ascii_string_to_signed (g_strstrip (sign + 1), 10, -ALEA_MAX_SHEET_NUMBER,
                                     ALEA_MAX_SHEET_NUMBER, &amount, NULL))
        {
          alea_wrong_usage (
              _ ("--with takes an effect and any whole amount, as in Rage or Smite=2, not “%s”"),
              *name);
          return FALSE;
        }

      *sign = '\0';
      if ((toggle = alea_find_by_name (sheet->toggles, *name)) != NULL)
        alea_choices_set_amount (choices, toggle->name, (int)amount);
    }
  return TRUE;
}

/* Adds an AleaParty to @targets for each name. The list that it gives owns their sheets. */
static GPtrArray *
open_targets (GStrv names, GArray *targets, GError **error)
{
  g_autoptr (GPtrArray) sheets =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_stored_sheet_free);

  for (; names != NULL && *names != NULL; names++)
    {
      AleaStoredSheet *stored = alea_sheets_find (*names, error);

      if (stored == NULL)
        return NULL;
      g_ptr_array_add (sheets, stored);
      g_array_append_vals (targets, &(AleaParty){ stored->id, NULL, stored->sheet }, 1);
    }
  return g_steal_pointer (&sheets);
}

/* The first query of @text that has no answer yet, or NULL. An answer may bring further ones. */
static AleaQuery *
find_open_query (const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (GPtrArray) queries = alea_list_queries (text, dialect, scope);

  for (guint i = 0; queries != NULL && i < queries->len; i++)
    if (!alea_scope_get_remembered_answer (scope, ((const AleaQuery *)queries->pdata[i])->prompt))
      return g_ptr_array_steal_index (queries, i);
  return NULL;
}

/* The formulas of a button are read one by one, and each many times, so answers go by prompt. */
static gboolean
give_answers (const AleaSheet *sheet, const AleaAction *action, AleaScope *scope, GStrv answers,
              GError **error)
{
  g_autoptr (GHashTable) given = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) texts = alea_action_list_rolled_formulas (action);

  alea_scope_remember_answers (scope, given);
  for (GStrv text = texts; *text != NULL && answers != NULL && *answers != NULL;)
    {
      g_autoptr (AleaQuery) query =
          find_open_query (*text, alea_sheet_get_dialect_of (sheet, action), scope);

      if (query == NULL)
        text++;
      else if (alea_query_check_answer (query, *answers, error))
        g_hash_table_insert (given, g_strdup (query->prompt), g_utf8_make_valid (*answers++, -1));
      else
        return FALSE;
    }
  return TRUE;
}

/* No sheet is changed here, so a button that only starts an effect can only say so. */
static AleaExit
print_start (const AleaSheet *sheet, const AleaAction *action, gboolean json)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (!json)
    {
      g_string_printf (
          out, _ ("“%s” rolls nothing, and starts “%s”. Give that to other buttons with --with"),
          action->name, action->starts);
      alea_print_plain (out->str);
      return ALEA_EXIT_DONE;
    }
  alea_json_open (out, NULL, '{');
  alea_json_string (out, "sheet", sheet->name);
  alea_json_string (out, "action", action->name);
  alea_json_string (out, "kind", alea_kind_names[action->kind]);
  alea_json_string (out, "check", NULL);
  alea_json_string (out, "verdict", NULL);
  alea_json_string (out, "damage", NULL);
  alea_json_string (out, "starts", action->starts);
  alea_print (g_string_append_c (out, '}'));
  return ALEA_EXIT_DONE;
}

AleaExit
alea_command_sheet_roll (int argc, char **argv)
{
  g_auto (AleaRolling) rolling = { 0 };
  g_auto (AleaChoices) choices = { 0 };
  g_autofree char *missing = NULL;
  g_autofree char *target = NULL;
  g_auto (GStrv) against = NULL;
  g_auto (GStrv) answers = NULL;
  int spare_dice = 1;
  gboolean advantage = FALSE;
  gboolean disadvantage = FALSE;
  const GOptionEntry entries[] = {
    { "advantage", 0, 0, G_OPTION_ARG_NONE, &advantage,
      N_ ("Roll a second d20 and keep the higher"), NULL },
    { "disadvantage", 0, 0, G_OPTION_ARG_NONE, &disadvantage,
      N_ ("Roll a second d20 and keep the lower"), NULL },
    { "spare-dice", 0, 0, G_OPTION_ARG_INT, &spare_dice,
      N_ ("How many bonus or penalty dice those add, in Call of Cthulhu"), "N" },
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &target, N_ ("The number to meet or beat"), "N" },
    { "with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &choices.toggles,
      N_ ("Switch an effect on, with any amount"), N_ ("EFFECT[=N]") },
    { "against", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &against,
      N_ ("Add a target, whose sheet is not changed"), N_ ("SHEET") },
    { "variant", 0, 0, G_OPTION_ARG_FILENAME, &choices.variant, N_ ("Use a variant of the action"),
      N_ ("NAME") },
    ALEA_ANSWER_ENTRY (answers),
    ALEA_THEN_ENTRY (&rolling),
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = alea_rolling_parse_arguments (
      &rolling, argc, argv, N_ ("sheet roll SHEET ACTION"), entries, 2);
  g_autoptr (AleaStoredSheet) stored = NULL;
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (AleaParty));
  g_autoptr (GPtrArray) target_sheets = NULL;
  AleaRequest request = { .choices = &choices, .is_free = TRUE, .needs_every_target = TRUE };

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (!parse_target (target, &choices.target))
    return alea_wrong_usage (_ ("--target takes a number, not “%s”"), target);
  if (spare_dice < 1)
    return alea_wrong_usage (_ ("--spare-dice takes a whole number from 1"));
  choices.advantage = (advantage - disadvantage) * spare_dice;

  if ((stored = open_sheet (operands[0], rolling.aliases_path, &scope, &error)) == NULL ||
      (request.action = alea_sheet_find_action (stored->sheet, operands[1], &error)) == NULL ||
      (target_sheets = open_targets (against, targets, &error)) == NULL ||
      !give_answers (stored->sheet, request.action, scope, answers, &error))
    return alea_refuse (error, NULL, rolling.json);
  if (!read_amounts (&choices, stored->sheet))
    return ALEA_EXIT_USAGE;

  if ((missing = describe_missing_game (stored->sheet)) != NULL)
    alea_warn (missing);
  if (request.action->starts != NULL && alea_action_only_spends (request.action))
    return print_start (stored->sheet, request.action, rolling.json);

  request.sheet_id = stored->id;
  request.targets = (gconstpointer)targets->data;
  request.n_targets = target_sheets->len;
  return alea_rolling_run (&rolling, &request, stored->sheet, scope);
}
