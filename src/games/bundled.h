/* The files of data/games/, which embed.py builds into the program. */

#pragma once

typedef struct
{
  const char *id;
  const char *text;
  /* These are most of a file, so they are kept apart, unread. Each may be NULL. */
  const char *sheet;
  const char *creature;
  const char *effects;
  const char *builders;
} AleaBundledGame;

/* Ended by one without an id. */
extern const AleaBundledGame alea_bundled_games[];

/* data/example-sheet.json */
extern const char alea_bundled_example[];
