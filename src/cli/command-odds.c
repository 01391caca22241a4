#include "cli/commands.h"

AleaExit
alea_command_odds (int argc, char **argv)
{
  return ALEA_EXIT_USAGE;
}
