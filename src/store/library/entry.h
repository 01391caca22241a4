/* As much of a stored sheet as lists and searches need, so that it is loaded only when it is used.
 */

#pragma once

#include "sheet/sheet.h"

/* It never changes once it is shared, and may then be used from any thread. */
typedef struct
{
  char *id;
  char *name;
  const AleaGame *game;
  /* See alea_sheet_dup_origin(). Empty unless it was imported. */
  char *origin;
  /* The title of each button and variant, ended by a line break. */
  char *buttons;
  gboolean is_creature;

  /* The catalog's: the file's stamp, or 0 if that would not show a change; and a key to sort by. */
  guint64 stamp;
  char *order;
} AleaSheetEntry;

AleaSheetEntry *alea_sheet_entry_new (const char *id, const AleaSheet *sheet);
void alea_sheet_entry_unref (AleaSheetEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSheetEntry, alea_sheet_entry_unref)

GPtrArray *alea_sheet_entries_new (void);
void alea_sheet_entries_add (GPtrArray *entries, const AleaSheetEntry *entry);
void alea_sheet_entries_sort (GPtrArray *entries);

/* Those named @name: exactly, or else ignoring case. They are borrowed. */
GPtrArray *alea_sheet_entries_find (const GPtrArray *entries, const char *name);

/* @name, or @name with a number if one of @entries has it. */
char *alea_sheet_entries_make_name (const GPtrArray *entries, const char *name);

/* The action with a line of `buttons` for a @title, or NULL. @variant gets a name or NULL. */
const AleaAction *alea_sheet_find_button (const AleaSheet *sheet, const char *title,
                                          const char **variant);
