#include "store/import/batch.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "import/merge.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"
#include "json/text.h"

#define FULL_PROGRESS 10000

static void
item_free (gpointer data)
{
  AleaBatchItem *item = data;

  alea_sheet_entry_unref (item->entry);
  g_free (item->text);
  g_free (item->source);
  g_strfreev (item->warnings);
  g_free (item->id);
  g_free (item->earlier);
  g_free (item);
}

AleaBatch *
alea_batch_new (void)
{
  AleaBatch *batch = g_atomic_rc_box_new0 (AleaBatch);

  batch->items = g_ptr_array_new_with_free_func (item_free);
  batch->faults = g_ptr_array_new_with_free_func ((GDestroyNotify)g_error_free);
  return batch;
}

AleaBatch *
alea_batch_ref (AleaBatch *batch)
{
  return g_atomic_rc_box_acquire (batch);
}

static void
batch_clear (gpointer data)
{
  AleaBatch *batch = data;

  g_ptr_array_unref (batch->items);
  g_ptr_array_unref (batch->faults);
}

void
alea_batch_unref (AleaBatch *batch)
{
  g_atomic_rc_box_release_full (batch, batch_clear);
}

static void
set_progress (AleaBatch *batch, double done, guint total)
{
  g_atomic_int_set (&batch->progress, (int)(FULL_PROGRESS * done / MAX (total, 1)));
}

double
alea_batch_get_progress (AleaBatch *batch)
{
  return (double)g_atomic_int_get (&batch->progress) / FULL_PROGRESS;
}

gboolean
alea_batch_is_many (AleaBatch *batch)
{
  return g_atomic_int_get (&batch->is_many);
}

/* Reading */

typedef struct
{
  AleaBatch *batch;
  GCancellable *cancellable;
  /* NULL for a pasted text. */
  const char *path;
  gboolean is_in_folder;
  guint n_files;
  guint n_files_done;
  guint n_taken;
  gboolean is_full;
} Reading;

static void
add_fault (const Reading *reading, const GError *error)
{
  GError *fault = g_error_copy (error);

  if (reading->path != NULL)
    alea_error_name_file (&fault, reading->path);
  g_ptr_array_add (reading->batch->faults, fault);
}

static gboolean
goes_on (const Reading *reading)
{
  return !reading->is_full && !g_cancellable_is_cancelled (reading->cancellable);
}

static void
set_sheet (AleaBatchItem *item, const AleaSheet *sheet)
{
  g_clear_pointer (&item->entry, alea_sheet_entry_unref);
  g_free (item->text);
  item->entry = alea_sheet_entry_new ("", sheet);
  item->text = alea_sheet_to_json (sheet);
}

static gboolean
take_cb (AleaImport *taken, const GError *error, guint count, gpointer data)
{
  g_autoptr (AleaImport) import = taken;
  g_autoptr (GError) excess = NULL;
  Reading *reading = data;
  AleaBatch *batch = reading->batch;
  AleaBatchItem *item;

  if (count > 1)
    g_atomic_int_set (&batch->is_many, TRUE);
  set_progress (batch, reading->n_files_done + (double)++reading->n_taken / count,
                reading->n_files);
  if ((reading->is_full = batch->items->len >= ALEA_IMPORT_MAX_CREATURES))
    alea_set_error (&excess, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("There are more than %d creatures"),
                    ALEA_IMPORT_MAX_CREATURES);
  if (excess != NULL || import == NULL)
    {
      add_fault (reading, excess ? excess : error);
      return goes_on (reading);
    }

  item = g_new0 (AleaBatchItem, 1);
  set_sheet (item, import->sheet);
  item->source = g_steal_pointer (&import->source);
  item->warnings = g_steal_pointer (&import->warnings);
  /* Almost any text can be read as a table, such as a folder's “read me”. */
  item->is_chosen = !reading->is_in_folder ||
                    !g_regex_match_simple ("\\.(txt|md)$", reading->path, G_REGEX_CASELESS, 0) ||
                    item->entry->is_creature;
  g_ptr_array_add (batch->items, item);
  return goes_on (reading);
}

static void
read_data (Reading *reading, const char *data, gsize size, const char *name)
{
  g_autoptr (GError) error = NULL;

  reading->n_taken = 0;
  if (!alea_import_each (size > 0 ? data : "", size, name, take_cb, reading, &error))
    add_fault (reading, error);
}

static void
read_file (Reading *reading)
{
  g_autofree char *name = g_filename_display_basename (reading->path);
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;

  if ((bytes = alea_read_file (reading->path, ALEA_IMPORT_MAX_FILE_SIZE, &error)) != NULL)
    read_data (reading, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), name);
  else
    g_ptr_array_add (reading->batch->faults, error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

/* Links to folders are not followed, as they may lead in a circle. */
static void
list_folder (Reading *reading, const char *folder, guint depth, GPtrArray *paths)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (depth > ALEA_BATCH_MAX_FOLDER_DEPTH)
    alea_set_error (&error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It is more than %d folders deep"),
                    ALEA_BATCH_MAX_FOLDER_DEPTH);
  else
    dir = g_dir_open (folder, 0, &error);

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL && error == NULL &&
         goes_on (reading))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *lower = g_ascii_strdown (name, -1);
      const char *dot = strrchr (lower, '.');

      if (*name == '.')
        continue;
      if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        list_folder (reading, path, depth + 1, paths);
      else if (dot != NULL && alea_is_among (dot, ".json .alea .jsonl .db .txt .md") &&
               g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
      if (paths->len > ALEA_IMPORT_MAX_CREATURES && goes_on (reading))
        {
          reading->is_full = TRUE;
          alea_set_error (&error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It has more than %d files"),
                          ALEA_IMPORT_MAX_CREATURES);
        }
    }

  if (error == NULL && depth == 1 && paths->len == 0)
    alea_set_error (&error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It has no JSON or text files"));
  reading->path = folder;
  if (error != NULL)
    add_fault (reading, error);
}

void
alea_batch_read (AleaBatch *batch, const char *const *paths, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = { batch, cancellable };

  for (const char *const *path = paths; *path != NULL; path++)
    {
      g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
      gboolean is_folder = g_file_test (*path, G_FILE_TEST_IS_DIR);

      if (!g_hash_table_add (named, (gpointer)*path))
        continue;
      if (is_folder || g_hash_table_size (named) > 1)
        g_atomic_int_set (&batch->is_many, TRUE);
      if (is_folder)
        list_folder (&reading, *path, 1, found);
      else
        g_ptr_array_add (found, g_strdup (*path));
      g_ptr_array_sort (found, compare_paths);
      g_ptr_array_extend_and_steal (files, g_steal_pointer (&found));
    }

  for (reading.n_files = files->len; reading.n_files_done < files->len && goes_on (&reading);
       reading.n_files_done++)
    {
      reading.path = files->pdata[reading.n_files_done];
      reading.is_in_folder = !g_hash_table_contains (named, reading.path);
      read_file (&reading);
    }
}

void
alea_batch_read_text (AleaBatch *batch, const char *text, const char *title,
                      GCancellable *cancellable)
{
  Reading reading = { batch, cancellable, .n_files = 1 };
  g_autoptr (GError) error = NULL;

  if (strlen (text) <= ALEA_IMPORT_MAX_FILE_SIZE)
    {
      read_data (&reading, text, strlen (text), title);
      return;
    }
  alea_set_error (&error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("The text is longer than %d MB"),
                  ALEA_IMPORT_MAX_FILE_SIZE / 1000000);
  add_fault (&reading, error);
}

static AleaSheet *
read_sheet (const char *text, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), error);

  return root ? alea_sheet_from_json (root, error) : NULL;
}

AleaImport *
alea_batch_item_open (const AleaBatchItem *item, GError **error)
{
  AleaImport *import = alea_import_wrap (read_sheet (item->text, error), item->source, NULL);

  if (import != NULL)
    {
      g_strfreev (import->warnings);
      import->warnings = g_strdupv (item->warnings);
    }
  return import;
}

/* Matching */

/* An Alea sheet has no origin to go by, and can only be the same as one with the same buttons. */
static char *
make_key (const AleaSheetEntry *entry, gboolean by_origin)
{
  return g_strjoin ("\n", entry->game->name, by_origin ? "origin" : "buttons",
                    by_origin ? entry->origin : entry->buttons, NULL);
}

static void
add_to_group (GHashTable *groups, char *key, gpointer entry)
{
  GPtrArray *group = g_hash_table_lookup (groups, key);

  if (group == NULL)
    g_hash_table_insert (groups, g_steal_pointer (&key), group = g_ptr_array_new ());
  g_ptr_array_add (group, entry);
  g_free (key);
}

static AleaSheet *
open_stored (const char *id, gpointer data)
{
  g_autofree char *path = alea_sheets_dup_path (id);

  return alea_sheet_load (path, NULL);
}

static const AleaSheetEntry *
find_in_group (const AleaBatchItem *item, const GPtrArray *group)
{
  g_autoptr (AleaImport) import = item->source ? NULL : alea_batch_item_open (item, NULL);

  if (item->source == NULL)
    return import ? alea_import_find_sheet (import, group, open_stored, NULL) : NULL;

  /* Of a sheet and its duplicates, the one that still has the creature's name. */
  for (guint i = 0; i < group->len; i++)
    if (g_str_equal (((const AleaSheetEntry *)group->pdata[i])->name, item->entry->name))
      return group->pdata[i];
  return group->len > 0 ? group->pdata[0] : NULL;
}

void
alea_batch_match (AleaBatch *batch, const GPtrArray *entries)
{
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < entries->len; i++)
    for (gboolean by_origin = FALSE; by_origin <= TRUE; by_origin++)
      add_to_group (groups, make_key (entries->pdata[i], by_origin), entries->pdata[i]);

  for (guint i = 0; i < batch->items->len; i++)
    {
      AleaBatchItem *item = batch->items->pdata[i];
      g_autofree char *key = make_key (item->entry, item->source != NULL);
      GPtrArray *group = g_hash_table_lookup (groups, key);
      const AleaSheetEntry *entry = group ? find_in_group (item, group) : NULL;

      /* Namesakes in one batch must not update the same sheet. */
      alea_replace_text (&item->id, entry ? entry->id : NULL);
      if (entry != NULL)
        g_ptr_array_remove (group, (gpointer)entry);
    }
}

/* Saving */

static void
warn_of_conflicts (AleaBatchItem *item, const GPtrArray *conflicts)
{
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();

  g_strv_builder_addv (warnings, (const char **)item->warnings);
  for (guint i = 0; i < conflicts->len; i++)
    {
      const AleaConflict *conflict = conflicts->pdata[i];
      g_autofree char *warning =
          conflict->theirs
              ? g_strdup_printf (_ ("%s: your edit “%s” was kept, but the file now has “%s”"),
                                 conflict->name, conflict->mine, conflict->theirs)
              : g_strdup_printf (_ ("%s: it is no longer in the file, but was kept for your edits"),
                                 conflict->name);

      g_strv_builder_add (warnings, warning);
    }
  g_strfreev (item->warnings);
  item->warnings = g_strv_builder_end (warnings);
}

static gboolean
update (AleaBatchItem *item, gboolean is_dry_run, GError **error)
{
  g_autoptr (GPtrArray) conflicts = alea_conflicts_new ();
  g_autoptr (AleaStoredSheet) stored = alea_sheets_open (item->id, error);
  g_autoptr (AleaSheet) imported = stored ? read_sheet (item->text, error) : NULL;
  g_autoptr (AleaSheet) merged =
      imported == NULL ? NULL
      : item->source   ? alea_sheet_merge (stored->sheet, imported, NULL, conflicts, error)
                       : alea_sheet_ref (stored->sheet);

  if (merged == NULL || (!is_dry_run && !alea_import_replace (stored, merged, error)))
    return FALSE;

  warn_of_conflicts (item, conflicts);
  set_sheet (item, merged);
  item->earlier = alea_sheet_to_json (stored->sheet);
  if (g_str_equal (item->earlier, item->text))
    g_clear_pointer (&item->earlier, g_free);
  return TRUE;
}

/* @names has, for each folded name that is taken, the last number that was put after it. */
static char *
take_name (GHashTable *names, const char *wanted)
{
  g_autofree char *key = alea_name_fold (wanted);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (names, key));
  char *name = g_strdup (wanted);
  char *folded;

  while (g_hash_table_contains (names, folded = alea_name_fold (name)))
    {
      g_free (folded);
      g_free (name);
      name = g_strdup_printf ("%s %u", wanted, ++number);
    }
  g_hash_table_insert (names, folded, GUINT_TO_POINTER (1));
  g_hash_table_insert (names, g_steal_pointer (&key), GUINT_TO_POINTER (MAX (number, 1)));
  return name;
}

static gboolean
add (AleaBatchItem *item, GHashTable *names, gboolean is_dry_run, GError **error)
{
  g_autofree char *name = take_name (names, item->entry->name);
  g_autofree char *id = alea_sheets_make_id (item->entry->name);
  g_autofree char *path = alea_sheets_dup_path (id);

  if (!g_str_equal (name, item->entry->name))
    {
      g_autoptr (AleaSheet) sheet = read_sheet (item->text, error);

      if (sheet == NULL)
        return FALSE;
      alea_replace_text (&sheet->name, name);
      set_sheet (item, sheet);
    }
  if (!is_dry_run && !alea_write_file (path, item->text, error))
    return FALSE;
  item->id = g_steal_pointer (&id);
  return TRUE;
}

void
alea_batch_save (AleaBatch *batch, const GPtrArray *entries, const AleaBatchOptions *options,
                 GCancellable *cancellable)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_chosen = 0;
  guint n_done = 0;

  for (guint i = 0; i < entries->len; i++)
    g_hash_table_insert (names, alea_name_fold (((const AleaSheetEntry *)entries->pdata[i])->name),
                         GUINT_TO_POINTER (1));
  for (guint i = 0; i < batch->items->len; i++)
    n_chosen += ((const AleaBatchItem *)batch->items->pdata[i])->is_chosen != FALSE;

  for (guint i = 0; i < batch->items->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      AleaBatchItem *item = batch->items->pdata[i];
      gboolean is_new = item->id == NULL;
      GError *error = NULL;

      if (!item->is_chosen)
        continue;
      set_progress (batch, n_done++, n_chosen);
      if (is_new ? add (item, names, options->is_dry_run, &error)
                 : update (item, options->is_dry_run, &error))
        {
          item->state = is_new ? ALEA_BATCH_ADDED : ALEA_BATCH_UPDATED;
          if (options->saved != NULL && !options->saved (item, options->data))
            return;
          continue;
        }

      item->state = ALEA_BATCH_FAILED;
      g_ptr_array_add (batch->faults, error);
      /* A disk that takes no new file will not take the next one either. */
      if (is_new)
        return;
    }
}

static gboolean
put_back (const AleaBatchItem *item, GError **error)
{
  g_autoptr (AleaStoredSheet) stored = alea_sheets_open (item->id, error);
  g_autoptr (AleaSheet) earlier = stored ? read_sheet (item->earlier, error) : NULL;

  return earlier != NULL && alea_import_replace (stored, earlier, error);
}

void
alea_batch_undo (AleaBatch *batch)
{
  for (guint i = 0; i < batch->items->len; i++)
    {
      AleaBatchItem *item = batch->items->pdata[i];
      GError *error = NULL;

      if (item->state == ALEA_BATCH_ADDED ? !alea_sheets_delete (item->id, &error)
                                          : item->earlier != NULL && !put_back (item, &error))
        g_ptr_array_add (batch->faults, error);
    }
}
