/* The sheets and the aliases as a program that keeps running reads and writes them. What cannot be
 * written waits and is tried again; what others write is noticed, and never simply overwritten. One
 * thread at a time may use a shelf. */

#pragma once

#include "store/sheet-store.h"

typedef struct AleaShelf AleaShelf;

AleaShelf *alea_shelf_new (void);
void alea_shelf_free (AleaShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaShelf, alea_shelf_free)

/* Takes @text as what a sheet's file should hold, or that of the aliases if @id is NULL. Without a
 * text, the sheet is to be deleted. */
void alea_shelf_put (AleaShelf *shelf, const char *id, char *text);

/* Writes what waits. A file that someone else has changed meanwhile is first kept in the folder
 * "deleted"; if it does not load, it stays, and this fails. */
gboolean alea_shelf_flush (AleaShelf *shelf, GError **error);

/* What others have changed since the last look; at the first, everything. */
typedef struct
{
  /* Each an AleaStoredSheet, without a sheet if its file is gone. */
  GPtrArray *sheets;
  /* NULL if they are the same, or do not load. */
  GPtrArray *aliases;
  /* A message for each file that does not load at present. */
  GStrv faults;
} AleaShelfNews;

void alea_shelf_look (AleaShelf *shelf, AleaShelfNews *news);
void alea_shelf_news_clear (AleaShelfNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaShelfNews, alea_shelf_news_clear)
