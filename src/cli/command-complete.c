/* Completes a command line for the scripts in data/completion, and is no promise to anyone else.
 * Prints each word that could stand last, and fails where a file name could stand there too. */

#include <stdio.h>
#include <string.h>

#include "cli/command-game.h"
#include "cli/commands.h"
#include "cli/synopses.h"
#include "engine/notation/scope.h"
#include "store/library/catalog.h"
#include "store/log/info.h"
#include "store/log/logs.h"

typedef struct
{
  /* What was typed of the last word, and what stands before a value in it, such as "--with=". */
  const char *typed;
  const char *lead;
  /* The command's options, as its help spells them: "--json", "--aliases=FILE". */
  GPtrArray *options;
  GPtrArray *operands;
  gboolean wants_files;
} Completion;

static void
offer (const Completion *self, const char *word)
{
  g_autofree char *folded = alea_name_fold (word);
  g_autofree char *typed = alea_name_fold (self->typed);

  if (g_str_has_prefix (folded, typed) && strchr (word, '\n') == NULL)
    printf ("%s%s\n", self->lead, word);
}

static void
offer_names (const Completion *self, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    offer (self, alea_name_of (items->pdata[i]));
}

static void
offer_from_sheet (const Completion *self, const char *kind)
{
  g_autoptr (AleaStoredSheet) stored =
      self->operands->len > 0 ? alea_sheets_find (self->operands->pdata[0], NULL) : NULL;
  const AleaAction *action;

  if (stored == NULL)
    return;

  if (g_str_equal (kind, "ACTION"))
    offer_names (self, stored->sheet->actions);
  else if (g_str_equal (kind, "TOGGLE"))
    offer_names (self, stored->sheet->toggles);
  else if (self->operands->len > 1 &&
           (action = alea_find_by_name (stored->sheet->actions, self->operands->pdata[1])) != NULL)
    offer_names (self, action->variants);
}

static void
offer_from_game (const Completion *self, const char *kind)
{
  const AleaGame *game =
      self->operands->len > 0 ? alea_find_game (self->operands->pdata[0], NULL) : NULL;
  const AleaGameCheck *check = game && self->operands->len > 1
                                   ? alea_game_find_check (game, self->operands->pdata[1], NULL)
                                   : NULL;

  if (game != NULL && g_str_equal (kind, "CHECK"))
    offer_names (self, game->checks);
  else if (check != NULL && g_str_has_prefix (kind, "FOLLOW_UP"))
    offer_names (self, check->follow_ups);
  else
    for (guint i = 0; check != NULL && !check->judges_formula && i < check->inputs->len; i++)
      {
        g_autofree char *start = g_strconcat (alea_name_of (check->inputs->pdata[i]), "=", NULL);

        offer (self, start);
      }
}

/* @kind is a placeholder such as "SHEET", or a choice such as "csv|json". */
static void
offer_values (Completion *self, const char *kind)
{
  if (strchr (kind, '|') != NULL)
    {
      g_auto (GStrv) choices = g_strsplit (kind, "|", -1);

      for (char **choice = choices; *choice != NULL; choice++)
        offer (self, *choice);
    }
  else if (g_str_equal (kind, "SHEET"))
    {
      g_autoptr (GStrvBuilder) faults = g_strv_builder_new ();
      g_autoptr (GPtrArray) sheets = alea_sheets_list_entries (faults);

      for (guint i = 0; i < sheets->len; i++)
        offer (self, ((AleaSheetEntry *)sheets->pdata[i])->name);
      self->wants_files = strpbrk (self->typed, "./") != NULL;
    }
  else if (g_str_equal (kind, "GAME"))
    {
      g_autoptr (GPtrArray) games = alea_games_list ();

      offer_names (self, games);
      self->wants_files = strpbrk (self->typed, "./") != NULL;
    }
  else if (g_str_equal (kind, "CHECK") || g_str_equal (kind, "NAME=VALUE") ||
           g_str_has_prefix (kind, "FOLLOW_UP"))
    offer_from_game (self, kind);
  else if (g_str_equal (kind, "LOG"))
    {
      g_autoptr (GPtrArray) logs = alea_logs_list (NULL, NULL, NULL);

      for (guint i = 0; logs != NULL && i < logs->len; i++)
        {
          const AleaLogInfo *log = logs->pdata[i];

          offer (self, log->name ? log->name : log->id);
        }
    }
  else if (g_strv_contains ((const char *[]){ "ACTION", "TOGGLE", "VARIANT", NULL }, kind))
    offer_from_sheet (self, kind);
  else
    self->wants_files = g_str_has_prefix (kind, "FILE");
}

/* Asking the command itself keeps completion in step with its options. */
static GPtrArray *
list_options (char **command)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", "C", TRUE);
  const char *arguments[] = { "/proc/self/exe", command[0], "--help", NULL, NULL };
  GPtrArray *options = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *help = NULL;

  if (command[1] != NULL && g_ascii_islower (command[1][0]))
    {
      arguments[2] = command[1];
      arguments[3] = "--help";
    }
  if (g_spawn_sync (NULL, (char **)arguments, environment, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                    &help, NULL, NULL, NULL))
    for (const char *line = help; (line = strstr (line, "\n  -")) != NULL; line++)
      {
        const char *option = strstr (line, "--");

        if (option != NULL)
          g_ptr_array_add (options, g_strndup (option, strcspn (option, " \n")));
      }
  return options;
}

/* What the option that @word names takes, or NULL if it takes nothing. */
static const char *
find_value_kind (const Completion *self, const char *word)
{
  gsize length = strcspn (word, "=");

  for (guint i = 0; i < self->options->len; i++)
    {
      const char *option = self->options->pdata[i];

      if (strncmp (option, word, length) != 0 || option[length] != '=')
        continue;
      if (g_str_has_prefix (option, "--with="))
        return "TOGGLE";
      if (g_str_has_prefix (option, "--variant="))
        return "VARIANT";
      return g_str_has_prefix (option, "--character=") ? "SHEET" : option + length + 1;
    }
  return NULL;
}

/* @words are those after the command's own, and @placeholders its operands. */
static void
complete_arguments (Completion *self, char **words, char **placeholders)
{
  gboolean takes_options = TRUE;
  const char *kind = NULL;
  g_autofree char *lead = NULL;

  for (; words[1] != NULL; words++)
    if (kind != NULL)
      kind = NULL;
    else if (!takes_options || words[0][0] != '-')
      g_ptr_array_add (self->operands, words[0]);
    else if (g_str_equal (words[0], "--"))
      takes_options = FALSE;
    else if (strchr (words[0], '=') == NULL)
      kind = find_value_kind (self, words[0]);

  if (kind == NULL && takes_options && self->typed[0] == '-' && strchr (self->typed, '=') != NULL)
    {
      kind = find_value_kind (self, self->typed);
      self->lead = lead = g_strndup (self->typed, strcspn (self->typed, "=") + 1);
      self->typed += strlen (lead);
    }
  else if (kind == NULL && self->typed[0] != '-' &&
           self->operands->len < g_strv_length (placeholders))
    kind = placeholders[self->operands->len];
  else if (kind == NULL && self->typed[0] != '-' && placeholders[0] != NULL &&
           g_str_has_suffix (placeholders[0], "…"))
    kind = placeholders[0];
  else if (kind == NULL && takes_options)
    for (guint i = 0; i < self->options->len; i++)
      {
        g_autofree char *name = g_strdup (self->options->pdata[i]);

        offer (self, g_strdelimit (name, "=", '\0'));
      }

  if (kind != NULL)
    offer_values (self, kind);
}

/* The last word may be empty, or in a quote that is still open. */
static GStrv
split_line (const char *line)
{
  static const char *const endings[] = { "''", "'", "\"" };
  GStrv words = NULL;

  for (gsize i = 0; words == NULL && i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *closed = g_strconcat (line, endings[i], NULL);

      g_shell_parse_argv (closed, NULL, &words, NULL);
    }
  return words;
}

AleaExit
alea_command_complete (int argc, char **argv)
{
  g_auto (GStrv) line =
      argc == 2 && g_utf8_validate (argv[1], -1, NULL) ? split_line (argv[1]) : NULL;
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();
  g_autofree char *last_offered = NULL;
  Completion self = { .lead = "", .operands = operands };
  guint n_finished;
  char **words;

  if (line == NULL || line[1] == NULL)
    return ALEA_EXIT_DONE;

  words = line + 1;
  n_finished = g_strv_length (words) - 1;
  self.typed = words[n_finished];

  for (const AleaSynopsis *synopsis = alea_synopses; synopsis->usage != NULL; synopsis++)
    {
      g_auto (GStrv) usage = g_strsplit (synopsis->usage, " ", -1);
      guint n_own = g_ascii_islower (usage[1][0]) ? 2 : 1;
      guint n_matching = 0;

      while (n_matching < MIN (n_own, n_finished) &&
             g_str_equal (usage[n_matching], words[n_matching]))
        n_matching++;

      if (n_matching == n_own)
        {
          g_autoptr (GPtrArray) options = list_options (usage);

          self.options = options;
          complete_arguments (&self, words + n_own, usage + n_own);
          return self.wants_files ? ALEA_EXIT_REFUSED : ALEA_EXIT_DONE;
        }
      if (n_matching == n_finished && g_strcmp0 (usage[n_matching], last_offered) != 0)
        {
          g_free (last_offered);
          offer (&self, last_offered = g_strdup (usage[n_matching]));
        }
    }

  if (n_finished == 0 && self.typed[0] == '-')
    {
      offer (&self, "--help");
      offer (&self, "--version");
    }
  return ALEA_EXIT_DONE;
}
