/* Making a button from a few pickers, as a game's `builders` describe; docs/games.md has the
 * format. */

#pragma once

#include "sheet/sheet.h"

#define ALEA_MAX_PICKED_DICE 99

typedef enum
{
  /* The answer is a place among the labels. */
  ALEA_PICKER_CHOICE,
  ALEA_PICKER_NUMBER,
  ALEA_PICKER_SWITCH,
  /* The answer is how many, and `choice` is the die's place among the labels. */
  ALEA_PICKER_DICE,
} AleaPickerKind;

typedef struct
{
  const char *id;
  const char *label;
  AleaPickerKind kind;
  /* Each ended by NULL: what people read, and what goes into the button. */
  const char *const *labels;
  const char *const *texts;
  int min;
  int max;

  int answer;
  guint choice;
  /* Whether the answers before it call for it, as of the last alea_builder_make(). */
  gboolean is_asked;

  /* Each AleaPickerTest that must hold for that. */
  GPtrArray *tests;
} AleaPicker;

typedef struct
{
  const char *id;
  /* Such as "Add Weapon". */
  const char *label;
  GPtrArray *pickers;

  /* Each AleaBuilderPart, and the values that it may need as JSON, or NULL. */
  GPtrArray *parts;
  JsonNode *values;
  JsonNode *root;
  struct AleaGameMemory *memory;
} AleaBuilder;

typedef struct
{
  const char *picker;
  const char *const *texts;
  gboolean must_match;
} AleaPickerTest;

typedef struct
{
  GPtrArray *tests;
  /* Either may be NULL. */
  JsonNode *button;
  JsonNode *toggle;
} AleaBuilderPart;

/* Each AleaBuilder of the sheet's game, with its usual answers. An error names the field. */
GPtrArray *alea_sheet_list_builders (const AleaSheet *sheet, GError **error);
void alea_builder_free (AleaBuilder *builder);

/* A sheet that holds only what the answers make: a button, maybe a toggle that it starts, and
 * values that they may need. Both are named @name, or with NULL as the game suggests. */
AleaSheet *alea_builder_make (AleaBuilder *builder, const AleaGame *game, const char *name,
                              GError **error);

/* Adds copies of those to @sheet, with the values that it lacks for them. The button comes before
 * the plain checks, and gets a number if its name is taken. Gives the button. */
const AleaAction *alea_sheet_add_built (AleaSheet *sheet, const AleaSheet *built);

/* Whether the builders can be read, and their usual answers make buttons that work on @starter. */
gboolean alea_game_builders_check (const AleaSheet *starter, GError **error);
