#include "cli/rolling.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "cli/posting.h"
#include "cli/terminal.h"
#include "play/plan.h"
#include "play/record-json.h"
#include "play/text-counts.h"
#include "report/summary.h"
#include "store/library/aliases.h"
#include "store/log/append.h"
#include "store/log/logs.h"
#include "store/log/notes.h"

void
alea_rolling_clear (AleaRolling *rolling)
{
  g_free (rolling->times_text);
  g_free (rolling->faces_text);
  g_free (rolling->seed_text);
  g_free (rolling->aliases_path);
  g_strfreev (rolling->follow_ups);
  alea_source_free (rolling->source);
}

static AleaSource *
parse_faces (char *list)
{
  g_auto (GStrv) items = g_strsplit (g_strstrip (list), ",", -1);
  guint n_faces = g_strv_length (items);
  g_autofree gint64 *faces = g_new (gint64, (gsize)n_faces + 1);

  for (guint i = 0; i < n_faces; i++)
    if (!g_ascii_string_to_signed (g_strstrip (items[i]), 10, G_MININT64, G_MAXINT64, &faces[i],
                                   NULL))
      {
        alea_wrong_usage (_ ("--faces takes whole numbers separated by commas, not “%s”"),
                          items[i]);
        return NULL;
      }
  return alea_source_new_faces (faces, n_faces);
}

static AleaSource *
parse_seed (const char *text)
{
  guint64 seed;
  gint64 negative_seed;

  if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &seed, NULL))
    return alea_source_new_seeded (seed);
  if (g_ascii_string_to_signed (text, 10, G_MININT64, 0, &negative_seed, NULL))
    return alea_source_new_seeded ((guint64)negative_seed);

  alea_wrong_usage (_ ("--seed takes a whole number of at most 64 bits, not “%s”"), text);
  return NULL;
}

/* The guint places after the colon of "willpower:0,2"; NULL if they are malformed. */
static GArray *
parse_chosen (const char *follow_up)
{
  const char *colon = strchr (follow_up, ':');
  g_auto (GStrv) items = g_strsplit (colon ? colon + 1 : "", ",", -1);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (guint));

  for (GStrv item = items; *item != NULL; item++)
    {
      guint64 place;

      if (!g_ascii_string_to_unsigned (g_strstrip (*item), 10, 0, G_MAXUINT, &place, NULL))
        return NULL;
      g_array_append_vals (places, &(guint){ (guint)place }, 1);
    }
  return g_utf8_validate (follow_up, -1, NULL) ? g_steal_pointer (&places) : NULL;
}

static const char *
find_malformed (GStrv follow_ups)
{
  for (; follow_ups != NULL && *follow_ups != NULL; follow_ups++)
    {
      g_autoptr (GArray) chosen = parse_chosen (*follow_ups);

      if (chosen == NULL)
        return *follow_ups;
    }
  return NULL;
}

GStrv
alea_rolling_parse_arguments (AleaRolling *rolling, int argc, char **argv, const char *synopsis,
                              const GOptionEntry *entries, guint n_operands)
{
  const GOptionEntry shared[] = {
    { "times", 0, 0, G_OPTION_ARG_FILENAME, &rolling->times_text, N_ ("Make N independent rolls"),
      "N" },
    { "faces", 0, 0, G_OPTION_ARG_FILENAME, &rolling->faces_text,
      N_ ("Use these faces, in the order drawn"), N_ ("LIST") },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &rolling->seed_text,
      N_ ("Roll the same dice as any other run with this seed"), "N" },
    { "aliases", 0, 0, G_OPTION_ARG_FILENAME, &rolling->aliases_path,
      N_ ("Use the aliases in a file, not the stored ones"), N_ ("FILE") },
    { "log", 0, 0, G_OPTION_ARG_NONE, &rolling->logs, N_ ("Add each roll to the log"), NULL },
    { "post", 0, 0, G_OPTION_ARG_NONE, &rolling->posts,
      N_ ("Log each roll, and post it to Discord"), NULL },
    { "secret", 0, 0, G_OPTION_ARG_NONE, &rolling->is_secret,
      N_ ("Log it as secret, and do not post it"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, synopsis, entries, shared, &rolling->json, n_operands);

  if (operands == NULL)
    return NULL;

  rolling->times = 1;
  rolling->logs |= rolling->posts;
  if (rolling->times_text != NULL &&
      !g_ascii_string_to_unsigned (rolling->times_text, 10, 1, G_MAXUINT64, &rolling->times, NULL))
    alea_wrong_usage (_ ("--times takes a whole number from 1, not “%s”"), rolling->times_text);
  else if (find_malformed (rolling->follow_ups) != NULL)
    alea_wrong_usage (_ ("--then takes a follow-up and any dice, as in willpower:0,2, not “%s”"),
                      find_malformed (rolling->follow_ups));
  else if (rolling->is_secret && !rolling->logs)
    alea_wrong_usage (_ ("--secret needs --log or --post"));
  else if (rolling->faces_text != NULL && rolling->seed_text != NULL)
    alea_wrong_usage (_ ("--faces and --seed cannot be used together"));
  else if (rolling->faces_text != NULL)
    rolling->source = parse_faces (rolling->faces_text);
  else
    rolling->source =
        rolling->seed_text ? parse_seed (rolling->seed_text) : alea_source_new_system ();

  return rolling->source ? g_steal_pointer (&operands) : NULL;
}

GPtrArray *
alea_load_aliases (const char *path, GError **error)
{
  g_autoptr (GError) fault = NULL;
  GPtrArray *aliases = path ? alea_aliases_load (path, error) : alea_aliases_load_stored (&fault);

  if (fault == NULL)
    return aliases;
  alea_warn (fault->message);
  return alea_aliases_copy (NULL);
}

static AleaRecord *
follow (const AleaRolling *rolling, const AleaRecord *record, const char *follow_up, GError **error)
{
  g_autofree char *id = g_strndup (follow_up, strcspn (follow_up, ":"));
  g_autoptr (GArray) chosen = parse_chosen (follow_up);
  AleaRequest request = { .sheet_id = record->sheet_id,
                          .is_private = rolling->is_secret,
                          .earlier = record,
                          .amendment = ALEA_AMEND_FOLLOW_UP,
                          .follow_up = id,
                          .chosen = (gconstpointer)chosen->data,
                          .n_chosen = chosen->len };
  g_autoptr (AleaPlan) plan = alea_plan_new (&request, NULL, NULL, error);

  return plan ? alea_plan_roll (plan, rolling->source, error) : NULL;
}

/* The last record. The log's line of each is added to @lines, which may be NULL. */
static AleaRecord *
roll_and_follow (const AleaRolling *rolling, const AleaPlan *plan, GString *lines, GError **error)
{
  AleaRecord *record = alea_plan_roll (plan, rolling->source, error);

  for (GStrv next = rolling->follow_ups; record != NULL; next++)
    {
      g_autoptr (AleaRecord) earlier = record;

      if (lines != NULL)
        alea_record_store (earlier, lines);
      if (lines != NULL && plan->is_private)
        alea_note_mark (earlier->id, TRUE, lines);
      if (next == NULL || *next == NULL)
        return g_steal_pointer (&earlier);
      record = follow (rolling, earlier, *next, error);
    }
  return NULL;
}

static gboolean
print_record (const AleaRolling *rolling, const AleaRequest *request, const AleaRecord *record)
{
  g_autoptr (GString) line = NULL;

  if (!rolling->json || !request->has_no_button)
    return alea_print_record (record, rolling->json, rolling->logs);
  alea_record_report_game (record, rolling->logs, line = g_string_new (NULL));
  return alea_print (line);
}

static AleaPlan *
make_plan (const AleaRolling *rolling, AleaRequest request, const AleaSheet *sheet,
           AleaScope *scope, GError **error)
{
  request.is_private |= rolling->is_secret;
  return alea_plan_new (&request, sheet, scope, error);
}

AleaExit
alea_rolling_run (AleaRolling *rolling, const AleaRequest *request, const AleaSheet *sheet,
                  AleaScope *scope)
{
  g_autofree char *log_id = rolling->logs ? alea_logs_dup_current () : NULL;
  g_autofree char *path = log_id ? alea_logs_dup_path (log_id) : NULL;
  g_autoptr (AleaPoster) poster = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) unposted = NULL;
  g_autoptr (AleaPlan) plan = make_plan (rolling, *request, sheet, scope, &error);
  gboolean is_numbered = request->action != NULL && rolling->times > 1 && !rolling->json;
  g_autoptr (AleaTextCounts) texts =
      is_numbered && request->action->table->len > 0 ? alea_text_counts_new () : NULL;
  AleaTally tally = { 0 };
  guint64 n_done = 0;

  for (; plan != NULL && n_done < rolling->times; n_done++)
    {
      g_autoptr (GString) lines = path ? g_string_new (NULL) : NULL;
      g_autoptr (AleaRecord) record = roll_and_follow (rolling, plan, lines, &error);
      gboolean is_last = n_done + 1 == rolling->times;

      if (record == NULL || (is_last && !alea_source_check_used_up (rolling->source, &error)) ||
          (path != NULL && !alea_log_append (path, lines, &error)))
        break;

      for (guint i = 0; i < record->outcomes->len; i++)
        alea_tally_add (&tally, alea_record_get_outcome (record, i));
      if (texts != NULL)
        alea_text_counts_add (texts, alea_record_get_outcome (record, 0)->text);
      if (is_numbered)
        printf ("%" G_GUINT64_FORMAT ". ", n_done + 1);

      /* main() reports a failed output. */
      if (!print_record (rolling, request, record) || (rolling->logs && fflush (stdout) != 0))
        break;
      if (rolling->posts && !plan->is_private &&
          !alea_post_and_wait (&poster, log_id, record, &unposted))
        break;
    }

  if (is_numbered && n_done == rolling->times)
    {
      g_autofree char *summary = alea_tally_describe (&tally);
      g_autofree char *counted =
          texts && alea_text_counts_has_repeats (texts) ? alea_text_counts_describe (texts) : NULL;

      alea_print_plain (summary);
      if (counted != NULL)
        alea_print_plain (counted);
    }
  if (path != NULL && (n_done > 0 || unposted != NULL))
    alea_log_sync (path, error ? NULL : &error);
  /* The output has the roll, so with --json too the reason goes beside it. */
  if (unposted != NULL && error == NULL)
    return alea_refuse (unposted, NULL, FALSE);
  return error
             ? alea_refuse (error, request->formula ? request->formula->text : NULL, rolling->json)
             : ALEA_EXIT_DONE;
}
