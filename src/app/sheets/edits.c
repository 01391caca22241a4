#include "app/sheets/edits.h"

#include "sheet/undo.h"

typedef struct
{
  AleaUndo *undo;
  /* Only compared: a sheet that an import or another program replaced has another past. */
  gconstpointer sheet;
} Past;

struct AleaEdits
{
  AleaLibrary *library;
  GHashTable *pasts;
};

static void
past_free (gpointer data)
{
  alea_undo_free (((Past *)data)->undo);
  g_free (data);
}

AleaEdits *
alea_edits_new (AleaLibrary *library)
{
  AleaEdits *edits = g_new (AleaEdits, 1);

  *edits =
      (AleaEdits){ library, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, past_free) };
  return edits;
}

void
alea_edits_free (AleaEdits *edits)
{
  g_hash_table_unref (edits->pasts);
  g_free (edits);
}

static Past *
get_past (AleaEdits *edits, const AleaStoredSheet *stored)
{
  Past *past = g_hash_table_lookup (edits->pasts, stored->id);

  if (past == NULL || past->sheet != stored->sheet)
    {
      past = g_new (Past, 1);
      *past = (Past){ alea_undo_new (), stored->sheet };
      g_hash_table_insert (edits->pasts, g_strdup (stored->id), past);
    }
  return past;
}

AleaSheet *
alea_edits_begin (AleaEdits *edits, AleaStoredSheet *stored, const char *subject)
{
  alea_undo_remember (get_past (edits, stored)->undo, stored->sheet, subject);
  return stored->sheet;
}

gboolean
alea_edits_can_step (AleaEdits *edits, const AleaStoredSheet *stored, gboolean forward)
{
  return stored != NULL && alea_undo_can_step (get_past (edits, stored)->undo, forward);
}

void
alea_edits_step (AleaEdits *edits, AleaStoredSheet *stored, gboolean forward)
{
  AleaSheet *other;

  if (!alea_edits_can_step (edits, stored, forward))
    return;

  other = alea_undo_step (get_past (edits, stored)->undo, stored->sheet, forward);
  get_past (edits, stored)->sheet = other;
  alea_library_replace (edits->library, stored, other);
}
