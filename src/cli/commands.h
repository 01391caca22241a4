/* Each command gets its own arguments, its name being the first, and returns the exit status. */

#pragma once

#include <glib.h>

typedef enum
{
  ALEA_EXIT_DONE,
  ALEA_EXIT_REFUSED,
  ALEA_EXIT_USAGE,
} AleaExit;

typedef AleaExit AleaCommand (int argc, char **argv);

AleaCommand alea_command_roll, alea_command_sheet_list, alea_command_sheet_show,
    alea_command_sheet_roll, alea_command_sheet_import, alea_command_odds, alea_command_log,
    alea_command_game_list, alea_command_game_show, alea_command_game_roll, alea_command_game_odds,
    alea_command_share_set, alea_command_share_show, alea_command_share_off, alea_command_complete;
