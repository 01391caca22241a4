#include "store/library/entry.h"

#include <string.h>

#include "engine/notation/scope.h"
#include "import/merge.h"

/* An action's own button is at place 0, and its variants follow. */
static const char *
get_variant (const AleaAction *action, guint place)
{
  return place > 0 ? alea_name_of (action->variants->pdata[place - 1]) : NULL;
}

static char *
make_title (const AleaAction *action, guint place)
{
  return g_strdelimit (g_strjoin (" · ", action->name, get_variant (action, place), NULL), "\n",
                       ' ');
}

const AleaAction *
alea_sheet_find_button (const AleaSheet *sheet, const char *title, const char **variant)
{
  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];

      for (guint place = 0; place <= action->variants->len; place++)
        {
          g_autofree char *candidate = make_title (action, place);

          *variant = get_variant (action, place);
          if (g_str_equal (candidate, title))
            return action;
        }
    }
  return NULL;
}

static char *
list_buttons (const AleaSheet *sheet)
{
  GString *buttons = g_string_new (NULL);

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];

      for (guint place = 0; place <= action->variants->len; place++)
        {
          g_autofree char *title = make_title (action, place);

          g_string_append_c (g_string_append (buttons, title), '\n');
        }
    }
  return g_string_free (buttons, FALSE);
}

AleaSheetEntry *
alea_sheet_entry_new (const char *id, const AleaSheet *sheet)
{
  AleaSheetEntry entry = { g_strdup (id),        g_strdup (sheet->name),
                           sheet->game,          alea_sheet_dup_origin (sheet),
                           list_buttons (sheet), sheet->is_creature };

  return g_atomic_rc_box_dup (sizeof entry, &entry);
}

static void
clear_entry (gpointer data)
{
  AleaSheetEntry *entry = data;

  g_free (entry->id);
  g_free (entry->name);
  g_free (entry->origin);
  g_free (entry->buttons);
  g_free (entry->order);
}

void
alea_sheet_entry_unref (AleaSheetEntry *entry)
{
  g_atomic_rc_box_release_full (entry, clear_entry);
}

GPtrArray *
alea_sheet_entries_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)alea_sheet_entry_unref);
}

void
alea_sheet_entries_add (GPtrArray *entries, const AleaSheetEntry *entry)
{
  g_ptr_array_add (entries, g_atomic_rc_box_acquire ((gpointer)entry));
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const AleaSheetEntry *left = *(AleaSheetEntry *const *)a;
  const AleaSheetEntry *right = *(AleaSheetEntry *const *)b;
  int order = strcmp (left->order, right->order);

  return order ? order : strcmp (left->id, right->id);
}

void
alea_sheet_entries_sort (GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    {
      AleaSheetEntry *entry = entries->pdata[i];

      if (entry->order == NULL)
        entry->order = g_utf8_collate_key (entry->name, -1);
    }
  g_ptr_array_sort (entries, compare_entries);
}

GPtrArray *
alea_sheet_entries_find (const GPtrArray *entries, const char *name)
{
  g_autofree char *wanted = alea_name_fold (name);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (((const AleaSheetEntry *)entries->pdata[i])->name, name))
      g_ptr_array_add (found, entries->pdata[i]);
  if (found->len > 0)
    return found;

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *folded = alea_name_fold (((const AleaSheetEntry *)entries->pdata[i])->name);

      if (g_str_equal (folded, wanted))
        g_ptr_array_add (found, entries->pdata[i]);
    }
  return found;
}

static gboolean
is_taken (GHashTable *names, const char *name)
{
  g_autofree char *folded = alea_name_fold (name);

  return g_hash_table_contains (names, folded);
}

char *
alea_sheet_entries_make_name (const GPtrArray *entries, const char *name)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *candidate = g_strdup (name);

  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add (names, alea_name_fold (((const AleaSheetEntry *)entries->pdata[i])->name));
  for (guint number = 2; is_taken (names, candidate); number++)
    {
      g_free (candidate);
      candidate = g_strdup_printf ("%s %u", name, number);
    }
  return candidate;
}
