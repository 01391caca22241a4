#include "cli/synopses.h"

#include <glib/gi18n.h>

const AleaSynopsis alea_synopses[] = {
  { N_ ("roll NOTATION"), N_ ("Roll, as in: alea-cli roll '4d6kh3 # strength'") },
  { N_ ("odds NOTATION"), N_ ("Show the chance of each outcome") },
  { N_ ("sheet list"), N_ ("List the stored sheets") },
  { N_ ("sheet show SHEET"), N_ ("List a sheet’s actions") },
  { N_ ("sheet roll SHEET ACTION"), N_ ("Roll one of them") },
  { N_ ("sheet import FILE…"), N_ ("Store a character from Alea or another tool") },
  { N_ ("game list"), N_ ("List the games") },
  { N_ ("game show GAME"), N_ ("List a game’s checks, or try a game’s file") },
  { N_ ("game roll GAME CHECK"), N_ ("Roll one, as in: alea-cli game roll pbta move") },
  { N_ ("game odds GAME CHECK"), N_ ("Show the chance of each of its outcomes") },
  { N_ ("log list"), N_ ("List the logs") },
  { N_ ("log start NAME"), N_ ("Start a log, which takes the next rolls") },
  { N_ ("log switch LOG"), N_ ("Go back to an earlier log") },
  { N_ ("log export"), N_ ("Export rolls, as in: alea-cli log export --format csv") },
  { N_ ("log backup FILE"),
    N_ ("Save all sheets, encounters, games, aliases and logs in one file") },
  { N_ ("log restore FILE"), N_ ("Add what a backup holds") },
  { N_ ("share set"), N_ ("Read a Discord webhook’s address, for --post to use") },
  { N_ ("share show"), N_ ("Show where the current log is posted") },
  { N_ ("share off"), N_ ("Forget that address") },
  { NULL, NULL },
};
