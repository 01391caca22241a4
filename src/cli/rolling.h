/* The options and the loop that `roll`, `sheet roll` and `game roll` share. */

#pragma once

#include "cli/commands.h"
#include "play/request.h"

/* Starts zeroed. */
typedef struct
{
  char *times_text;
  char *faces_text;
  char *seed_text;
  char *aliases_path;
  GStrv follow_ups;
  gboolean logs;
  gboolean posts;
  gboolean is_secret;
  gboolean json;

  guint64 times;
  AleaSource *source;
} AleaRolling;

/* For the commands that roll a check. */
#define ALEA_THEN_ENTRY(rolling)                                                                   \
  {                                                                                                \
    "then", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(rolling)->follow_ups,                             \
        N_ ("Take a follow-up, with the chosen dice counted from 0"), N_ ("FOLLOW_UP[:INDEX,...]") \
  }

void alea_rolling_clear (AleaRolling *rolling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaRolling, alea_rolling_clear)

/* As alea_parse_arguments(), adding and checking the shared options. */
GStrv alea_rolling_parse_arguments (AleaRolling *rolling, int argc, char **argv,
                                    const char *synopsis, const GOptionEntry *entries,
                                    guint n_operands);

/* Those in the file at @path, or else the stored ones. A corrupt store costs only a warning. */
GPtrArray *alea_load_aliases (const char *path, GError **error);

/* Rolls what alea_plan_new() makes of the request, takes the follow-ups, and prints each last
 * record. */
AleaExit alea_rolling_run (AleaRolling *rolling, const AleaRequest *request, const AleaSheet *sheet,
                           AleaScope *scope);
