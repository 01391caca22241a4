/* How a command reads the notation that it is given: --dialect, --set and --answer. */

#pragma once

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/alea.h"

/* Starts zeroed. */
typedef struct
{
  char *dialect_name;
  GStrv assignments;
  GStrv answers;
} AleaNotationOptions;

#define ALEA_ANSWER_ENTRY(answers)                                                                 \
  {                                                                                                \
    "answer", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(answers),                                       \
        N_ ("Answer the next question of a Roll20 macro"), N_ ("TEXT")                             \
  }

/* The GOptionEntry that fill in @options. */
#define ALEA_NOTATION_ENTRIES(options)                                                             \
  { "dialect",                                                                                     \
    0,                                                                                             \
    0,                                                                                             \
    G_OPTION_ARG_FILENAME,                                                                         \
    &(options).dialect_name,                                                                       \
    N_ ("Read the text in this notation"),                                                         \
    "auto|standard|classic|rolisteam|roll20|foundry|avrae" },                                      \
      { "set",                                                                                     \
        0,                                                                                         \
        0,                                                                                         \
        G_OPTION_ARG_FILENAME_ARRAY,                                                               \
        &(options).assignments,                                                                    \
        N_ ("Give a value to a name"),                                                             \
        N_ ("NAME=VALUE") },                                                                       \
      ALEA_ANSWER_ENTRY ((options).answers)

void alea_notation_options_clear (AleaNotationOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaNotationOptions, alea_notation_options_clear)

/* Sets @formula, or says what was wrong and returns the exit status. @aliases_path may be NULL. */
AleaExit alea_notation_options_parse (const AleaNotationOptions *options, const char *text,
                                      const char *aliases_path, gboolean json,
                                      AleaFormula **formula);
