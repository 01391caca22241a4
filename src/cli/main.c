#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#include "cli/synopses.h"
#include "cli/terminal.h"
#include "store/installation.h"
#include "store/library/games.h"

static const struct
{
  const char *words[2];
  AleaCommand *run;
} commands[] = {
  { { "roll", NULL }, alea_command_roll },
  { { "odds", NULL }, alea_command_odds },
  { { "sheet", "import" }, alea_command_sheet_import },
  { { "sheet", "list" }, alea_command_sheet_list },
  { { "sheet", "show" }, alea_command_sheet_show },
  { { "sheet", "roll" }, alea_command_sheet_roll },
  { { "game", "list" }, alea_command_game_list },
  { { "game", "show" }, alea_command_game_show },
  { { "game", "roll" }, alea_command_game_roll },
  { { "game", "odds" }, alea_command_game_odds },
  { { "share", "set" }, alea_command_share_set },
  { { "share", "show" }, alea_command_share_show },
  { { "share", "off" }, alea_command_share_off },
  { { "log", NULL }, alea_command_log },
  { { "__complete", NULL }, alea_command_complete },
};

static AleaExit
print_help (void)
{
  glong width = 0;

  for (const AleaSynopsis *synopsis = alea_synopses; synopsis->usage != NULL; synopsis++)
    width = MAX (width, g_utf8_strlen (_ (synopsis->usage), -1));

  printf ("%s\n\n", _ ("Roll dice, with the same sheets and log as Alea’s window."));
  for (const AleaSynopsis *synopsis = alea_synopses; synopsis->usage != NULL; synopsis++)
    printf ("  alea-cli %s%*s  %s\n", _ (synopsis->usage),
            (int)(width - g_utf8_strlen (_ (synopsis->usage), -1)), "", _ (synopsis->summary));
  printf ("  alea-cli --version\n\n%s\n", _ ("Add --help to a command to see its options."));
  return ALEA_EXIT_DONE;
}

/* A typed roll needs no game, and a broken file is worth a warning only where one is used. */
static void
load_games (const char *command)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) faults = NULL;

  if (g_str_equal (command, "roll") || g_str_equal (command, "odds"))
    return;

  alea_games_refresh (builder);
  faults = g_strv_builder_end (builder);
  for (GStrv fault = faults; *fault != NULL; fault++)
    if (g_str_equal (command, "game") || g_str_equal (command, "sheet"))
      alea_warn (*fault);
}

static AleaExit
dispatch (int argc, char **argv)
{
  if (argc < 2)
    return alea_wrong_usage (_ ("A command is needed, as in: alea-cli roll 1d20+5"));

  load_games (argv[1]);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      int n_words = commands[i].words[1] ? 2 : 1;

      if (g_str_equal (argv[1], commands[i].words[0]) &&
          (n_words == 1 || g_strcmp0 (argv[2], commands[i].words[1]) == 0))
        return commands[i].run (argc - n_words, argv + n_words);
    }

  if (g_str_equal (argv[1], "--version"))
    {
      puts ("alea-cli " ALEA_VERSION);
      return ALEA_EXIT_DONE;
    }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[argc - 1]))
    return print_help ();
  return alea_wrong_usage (_ (
      "The commands are roll, odds, sheet list, sheet show, sheet roll, sheet import, game list, "
      "game show, game roll, game odds, log, share set, share show and share off"));
}

int
main (int argc, char **argv)
{
  AleaExit status;

  /* So that a limit on file size is an error to report, and not a death in the middle of a line. */
  (void)signal (SIGXFSZ, SIG_IGN);
  alea_set_up_translations ();
  g_set_prgname ("alea-cli");

  status = dispatch (argc, argv);
  if (fflush (stdout) != 0 || ferror (stdout))
    {
      g_autofree char *message =
          g_strdup_printf (_ ("Cannot write the output: %s"), g_strerror (errno));

      alea_warn (message);
      return ALEA_EXIT_REFUSED;
    }
  return (int)status;
}
