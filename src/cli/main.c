#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#include "cli/synopses.h"
#include "cli/terminal.h"
#include "store/installation.h"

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

static AleaExit
dispatch (int argc, char **argv)
{
  if (argc < 2)
    return alea_wrong_usage (_ ("A command is needed, as in: alea-cli roll 1d20+5"));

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
  return alea_wrong_usage (
      _ ("The commands are roll, odds, sheet list, sheet show, sheet roll, sheet import and log"));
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
