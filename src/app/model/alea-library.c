#include "app/model/alea-library.h"

#include <glib/gi18n.h>

#include "app/model/library-files.h"
#include "app/model/properties.h"
#include "sheet/active.h"
#include "sheet/sheet-json.h"
#include "store/library/aliases.h"
#include "store/library/imports.h"
#include "store/library/sheets.h"
#include "json/text.h"

struct _AleaLibrary
{
  GObject parent_instance;

  GSettings *settings;
  AleaLibraryFiles *files;

  /* The entries of the last look at the files, and the AleaSheetItem by id of those in use. */
  GPtrArray *stored;
  GHashTable *items;
  /* Both together; NULL until it is needed. */
  GPtrArray *entries;
  /* The AleaSheetItem by id that others keep. */
  GHashTable *lent;
  AleaSheetItem *current;
  GPtrArray *aliases;
  AleaScope *scope;
  AleaScope *active_scope;

  /* A sheet is changing because its file did, and needs no saving. */
  gboolean is_reloading;
  GPtrArray *notices;
};

G_DEFINE_FINAL_TYPE (AleaLibrary, alea_library, G_TYPE_OBJECT)

enum
{
  PROP_LOADED = 1,
  PROP_CURRENT,
  PROP_SHEET,
  PROP_SCOPE,
  PROP_ALIASES,
  PROP_PROBLEMS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint withdrawn_signal;

static void
notify (AleaLibrary *self, guint id)
{
  /* Nobody may see the new sheet with the old values. */
  if (id == PROP_CURRENT || id == PROP_SHEET || id == PROP_SCOPE)
    {
      g_clear_pointer (&self->scope, alea_scope_free);
      g_clear_pointer (&self->active_scope, alea_scope_free);
    }

  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  if (id == PROP_CURRENT || id == PROP_SHEET)
    notify (self, id == PROP_CURRENT ? PROP_SHEET : PROP_SCOPE);
  if (id == PROP_SHEET)
    notify (self, PROP_PROBLEMS);
}

static AleaSheetItem *
find_first (AleaLibrary *self)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_ref (alea_library_get_entries (self));
  AleaSheetItem *item = NULL;

  for (gboolean takes_creature = FALSE; takes_creature <= TRUE; takes_creature++)
    for (guint i = 0; i < entries->len && item == NULL; i++)
      if (((AleaSheetEntry *)entries->pdata[i])->is_creature == takes_creature)
        item = alea_library_find (self, ((AleaSheetEntry *)entries->pdata[i])->id);
  return item;
}

void
alea_library_set_current (AleaLibrary *self, AleaSheetItem *item)
{
  if (item != NULL && !alea_library_is_lent (self, item) &&
      g_utf8_validate (alea_sheet_item_get_id (item), -1, NULL))
    g_settings_set_string (self->settings, "current-sheet", alea_sheet_item_get_id (item));
  if (item == NULL)
    item = find_first (self);
  if (g_set_object (&self->current, item))
    notify (self, PROP_CURRENT);
}

static void
sheet_changed_cb (AleaLibrary *self, GParamSpec *property, AleaSheetItem *item)
{
  gboolean is_own = !alea_library_is_lent (self, item);

  if (is_own)
    g_clear_pointer (&self->entries, g_ptr_array_unref);
  if (is_own && !self->is_reloading)
    alea_library_files_note_edit (self->files, alea_sheet_item_get_id (item));
  if (item == self->current)
    notify (self, PROP_SHEET);
}

static void
add_item (AleaLibrary *self, AleaSheetItem *item)
{
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_hash_table_replace (self->items, (gpointer)alea_sheet_item_get_id (item), g_object_ref (item));
  g_signal_connect_object (item, "notify::sheet", G_CALLBACK (sheet_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
remove_item (AleaLibrary *self, AleaSheetItem *item)
{
  g_signal_handlers_disconnect_by_data (item, self);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_signal_emit (self, withdrawn_signal, 0, item);
  g_hash_table_remove (self->items, alea_sheet_item_get_id (item));
}

gboolean
alea_library_is_loaded (AleaLibrary *self)
{
  return alea_library_files_are_loaded (self->files);
}

GSettings *
alea_library_get_settings (AleaLibrary *self)
{
  return self->settings;
}

/* Files */

static void
take_changed_sheet (AleaLibrary *self, const AleaStoredSheet *changed)
{
  AleaSheetItem *item = g_hash_table_lookup (self->items, changed->id);

  self->is_reloading = TRUE;
  if (item != NULL && changed->sheet != NULL)
    alea_sheet_item_set_sheet (item, changed->sheet);
  else if (item != NULL)
    remove_item (self, item);
  self->is_reloading = FALSE;
}

static void
take_changed_sheets (AleaLibrary *self, AleaLibraryNews *news)
{
  g_autofree char *id = self->current ? g_strdup (alea_sheet_item_get_id (self->current))
                                      : g_settings_get_string (self->settings, "current-sheet");
  AleaSheetItem *item;

  g_ptr_array_unref (self->stored);
  self->stored = g_steal_pointer (&news->entries);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  for (guint i = 0; i < news->sheets->len; i++)
    if (!alea_library_files_is_edited (self->files,
                                       ((AleaStoredSheet *)news->sheets->pdata[i])->id))
      take_changed_sheet (self, news->sheets->pdata[i]);

  if ((item = alea_library_find (self, id)) == NULL || item != self->current)
    alea_library_set_current (self, item);
}

static void
follow_games (AleaLibrary *self)
{
  g_autoptr (GList) items =
      g_list_concat (g_hash_table_get_values (self->items), g_hash_table_get_values (self->lent));

  self->is_reloading = TRUE;
  for (const GList *item = items; item != NULL; item = item->next)
    alea_sheet_item_follow_game (item->data);
  self->is_reloading = FALSE;
}

static void
take_changed_aliases (AleaLibrary *self, const GPtrArray *aliases)
{
  if (self->aliases == NULL)
    self->aliases = alea_aliases_copy (NULL);
  g_ptr_array_set_size (self->aliases, 0);
  for (guint i = 0; i < aliases->len; i++)
    g_ptr_array_add (self->aliases, alea_alias_ref (aliases->pdata[i]));

  notify (self, PROP_SCOPE);
  notify (self, PROP_ALIASES);
}

/* An edit that has been made here meanwhile is the later one, and stands. */
static void
looked_cb (gpointer owner, AleaLibraryNews *news, gboolean is_first)
{
  AleaLibrary *self = owner;

  if (news->aliases != NULL && !alea_library_files_is_edited (self->files, NULL))
    take_changed_aliases (self, news->aliases);
  take_changed_sheets (self, news);
  follow_games (self);
  for (GStrv notice = news->notices; *notice != NULL; notice++)
    g_ptr_array_add (self->notices, g_strdup (*notice));
  notify (self, PROP_PROBLEMS);
  if (is_first)
    notify (self, PROP_LOADED);
}

static char *
to_text (gpointer owner, const char *id)
{
  AleaLibrary *self = owner;
  AleaSheetItem *item;

  if (id == NULL)
    return alea_aliases_to_json (self->aliases);
  item = g_hash_table_lookup (self->items, id);
  return item ? alea_sheet_to_json (alea_sheet_item_get_sheet (item)) : NULL;
}

static void
save_at_once (AleaLibrary *self, AleaSheetItem *item)
{
  alea_library_files_note_edit (self->files, alea_sheet_item_get_id (item));
  alea_library_files_save_now (self->files);
}

void
alea_library_save_aliases (AleaLibrary *self)
{
  alea_library_files_note_edit (self->files, NULL);
  notify (self, PROP_SCOPE);
}

void
alea_library_close (AleaLibrary *self)
{
  alea_library_files_close (self->files);
}

gboolean
alea_library_has_unsaved (AleaLibrary *self)
{
  return alea_library_files_have_unsaved (self->files);
}

GStrv
alea_library_list_problems (AleaLibrary *self)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();
  const AleaSheet *sheet = self->current ? alea_sheet_item_get_sheet (self->current) : NULL;
  g_autofree char *missing =
      sheet != NULL && sheet->game->is_missing
          ? g_strdup_printf (
                _ ("The game “%s” is missing, so this sheet’s rolls are not judged. Drop its file on this window, or choose other rules in the sheet’s Properties"),
                sheet->game->name)
          : NULL;

  alea_library_files_add_problems (self->files, problems);
  if (missing != NULL)
    g_strv_builder_add (problems, missing);
  return g_strv_builder_end (problems);
}

GStrv
alea_library_list_remarks (AleaLibrary *self)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();

  for (guint i = 0; i < self->notices->len; i++)
    g_strv_builder_add (remarks, self->notices->pdata[i]);
  return g_strv_builder_end (remarks);
}

void
alea_library_dismiss_remarks (AleaLibrary *self)
{
  g_ptr_array_set_size (self->notices, 0);
  notify (self, PROP_PROBLEMS);
}

/* Sheets */

/* Neither in use, nor deleted since the last look. */
static gboolean
is_only_stored (AleaLibrary *self, const char *id)
{
  return !g_hash_table_contains (self->items, id) &&
         !alea_library_files_is_edited (self->files, id);
}

GPtrArray *
alea_library_get_entries (AleaLibrary *self)
{
  GHashTableIter iter;
  gpointer item;
  gpointer id;

  if (self->entries != NULL)
    return self->entries;

  self->entries = alea_sheet_entries_new ();
  for (guint i = 0; i < self->stored->len; i++)
    if (is_only_stored (self, ((AleaSheetEntry *)self->stored->pdata[i])->id))
      alea_sheet_entries_add (self->entries, self->stored->pdata[i]);
  for (g_hash_table_iter_init (&iter, self->items); g_hash_table_iter_next (&iter, &id, &item);)
    g_ptr_array_add (self->entries, alea_sheet_entry_new (id, alea_sheet_item_get_sheet (item)));
  alea_sheet_entries_sort (self->entries);
  return self->entries;
}

static gboolean
has_id (gconstpointer entry, gconstpointer id)
{
  return g_str_equal (((const AleaSheetEntry *)entry)->id, id);
}

AleaSheetItem *
alea_library_find (AleaLibrary *self, const char *id)
{
  g_autoptr (AleaSheetItem) item = NULL;
  g_autoptr (AleaSheet) sheet = NULL;

  if (id != NULL && g_hash_table_contains (self->lent, id))
    return g_hash_table_lookup (self->lent, id);
  if (id == NULL || !is_only_stored (self, id))
    return id ? g_hash_table_lookup (self->items, id) : NULL;

  /* If it has gone bad since the last look, the next one tells. */
  if (!g_ptr_array_find_with_equal_func (self->stored, id, has_id, NULL) ||
      (sheet = alea_library_files_open (self->files, id)) == NULL)
    return NULL;

  add_item (self, item = alea_sheet_item_new (id, sheet));
  return g_hash_table_lookup (self->items, alea_sheet_item_get_id (item));
}

void
alea_library_lend (AleaLibrary *self, AleaSheetItem *item)
{
  if (alea_library_is_lent (self, item))
    return;

  g_hash_table_replace (self->lent, (gpointer)alea_sheet_item_get_id (item), g_object_ref (item));
  g_signal_connect_object (item, "notify::sheet", G_CALLBACK (sheet_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

gboolean
alea_library_is_lent (AleaLibrary *self, AleaSheetItem *item)
{
  return item != NULL && g_hash_table_lookup (self->lent, alea_sheet_item_get_id (item)) == item;
}

void
alea_library_return (AleaLibrary *self)
{
  g_autofree char *id = g_settings_get_string (self->settings, "current-sheet");

  if (alea_library_is_lent (self, self->current))
    alea_library_set_current (self, alea_library_find (self, id));
}

void
alea_library_withdraw (AleaLibrary *self, AleaSheetItem *item)
{
  if (!alea_library_is_lent (self, item))
    return;

  if (item == self->current)
    alea_library_return (self);
  g_signal_handlers_disconnect_by_data (item, self);
  g_signal_emit (self, withdrawn_signal, 0, item);
  g_hash_table_remove (self->lent, alea_sheet_item_get_id (item));
}

static AleaSheet *
open_sheet (const char *id, gpointer self)
{
  AleaSheetItem *item = alea_library_find (self, id);

  return item ? alea_sheet_ref (alea_sheet_item_get_sheet (item)) : NULL;
}

char *
alea_library_find_imported (AleaLibrary *self, const AleaImport *import)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_ref (alea_library_get_entries (self));
  const AleaSheetEntry *found = alea_import_find_sheet (import, entries, open_sheet, self);

  return found ? g_strdup (found->id) : NULL;
}

AleaSheetItem *
alea_library_get_current (AleaLibrary *self)
{
  return self->current;
}

static const AleaSheet *
get_sheet (AleaLibrary *self)
{
  return self->current ? alea_sheet_item_get_sheet (self->current) : NULL;
}

AleaScope *
alea_library_get_scope (AleaLibrary *self)
{
  if (self->scope == NULL)
    self->scope = alea_sheet_new_scope (get_sheet (self), self->aliases);
  return self->scope;
}

AleaScope *
alea_library_get_active_scope (AleaLibrary *self)
{
  if (self->current == NULL)
    return alea_library_get_scope (self);
  if (self->active_scope == NULL)
    self->active_scope = alea_sheet_new_active_scope (get_sheet (self), self->aliases);
  return self->active_scope;
}

void
alea_library_restore (AleaLibrary *self, AleaSheetItem *item)
{
  AleaSheetItem *returned = alea_library_find (self, alea_sheet_item_get_id (item));

  /* Its file may have come back meanwhile. */
  if (returned == NULL)
    {
      add_item (self, item);
      save_at_once (self, item);
    }
  alea_library_set_current (self, returned ? returned : item);
}

void
alea_library_add (AleaLibrary *self, AleaSheet *sheet)
{
  g_autoptr (AleaSheet) named = alea_sheet_make_writable (sheet);
  g_autofree char *name = alea_library_make_name (self, named->name);
  g_autofree char *id = alea_sheets_make_id (name);
  g_autoptr (AleaSheetItem) item = NULL;

  alea_replace_text (&named->name, name);
  alea_library_restore (self, item = alea_sheet_item_new (id, named));
}

AleaSheetItem *
alea_library_delete_current (AleaLibrary *self)
{
  AleaSheetItem *item = g_object_ref (self->current);

  /* Its last edits belong in the file that is kept. */
  alea_library_files_save_now (self->files);

  remove_item (self, item);
  save_at_once (self, item);
  alea_library_set_current (self, NULL);
  return item;
}

const char *
alea_library_check_name (AleaLibrary *self, AleaSheetItem *item, const char *name)
{
  const GPtrArray *entries = alea_library_get_entries (self);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++)
    if (item == NULL || !has_id (entries->pdata[i], alea_sheet_item_get_id (item)))
      g_ptr_array_add (others, &((AleaSheetEntry *)entries->pdata[i])->name);
  return alea_check_name (others, NULL, name);
}

char *
alea_library_make_name (AleaLibrary *self, const char *name)
{
  return alea_sheet_entries_make_name (alea_library_get_entries (self), name);
}

GPtrArray *
alea_library_get_aliases (AleaLibrary *self)
{
  return self->aliases;
}

static void
alea_library_finalize (GObject *object)
{
  AleaLibrary *self = ALEA_LIBRARY (object);

  g_object_unref (self->settings);
  g_ptr_array_unref (self->stored);
  g_hash_table_unref (self->items);
  g_hash_table_unref (self->lent);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_ptr_array_unref (self->notices);
  g_clear_pointer (&self->aliases, g_ptr_array_unref);
  g_clear_object (&self->current);
  alea_library_files_free (self->files);
  alea_scope_free (self->scope);
  alea_scope_free (self->active_scope);
  G_OBJECT_CLASS (alea_library_parent_class)->finalize (object);
}

static void
alea_library_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  AleaLibrary *self = ALEA_LIBRARY (object);

  if (id == PROP_LOADED)
    g_value_set_boolean (value, alea_library_is_loaded (self));
  else if (id == PROP_CURRENT)
    g_value_set_object (value, self->current);
  else if (id == PROP_SHEET)
    g_value_set_pointer (value, (gpointer)get_sheet (self));
  else if (id == PROP_SCOPE)
    g_value_set_pointer (value, alea_library_get_scope (self));
  else if (id == PROP_ALIASES)
    g_value_set_pointer (value, self->aliases);
  else
    g_value_take_boxed (value, alea_library_list_problems (self));
}

static void
alea_library_class_init (AleaLibraryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = alea_library_get_property;
  object_class->finalize = alea_library_finalize;

  properties[PROP_LOADED] = g_param_spec_boolean ("loaded", NULL, NULL, FALSE, ALEA_PARAM_DERIVED);
  properties[PROP_CURRENT] =
      g_param_spec_object ("current", NULL, NULL, ALEA_TYPE_SHEET_ITEM, ALEA_PARAM_DERIVED);
  properties[PROP_SHEET] = g_param_spec_pointer ("sheet", NULL, NULL, ALEA_PARAM_DERIVED);
  properties[PROP_SCOPE] = g_param_spec_pointer ("scope", NULL, NULL, ALEA_PARAM_DERIVED);
  properties[PROP_ALIASES] = g_param_spec_pointer ("aliases", NULL, NULL, ALEA_PARAM_DERIVED);
  properties[PROP_PROBLEMS] =
      g_param_spec_boxed ("problems", NULL, NULL, G_TYPE_STRV, ALEA_PARAM_DERIVED);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  withdrawn_signal = g_signal_new ("withdrawn", ALEA_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, ALEA_TYPE_SHEET_ITEM);
}

static void
alea_library_init (AleaLibrary *self)
{
  self->stored = alea_sheet_entries_new ();
  self->items = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  self->lent = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  self->notices = g_ptr_array_new_with_free_func (g_free);
}

AleaLibrary *
alea_library_new (GSettings *settings)
{
  static const AleaLibraryListener listener = { to_text, looked_cb };
  AleaLibrary *self = g_object_new (ALEA_TYPE_LIBRARY, NULL);

  self->settings = g_object_ref (settings);
  self->files = alea_library_files_new (&listener, self);
  return self;
}
