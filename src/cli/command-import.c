#include "cli/commands.h"

AleaExit
alea_command_sheet_import (int argc, char **argv)
{
  return ALEA_EXIT_USAGE;
}
