#include "import/merge.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "import/reading.h"
#include "sheet/sheet-json.h"
#include "json/reader.h"

/* In a sheet, the record of its import. In a part, its name in the file, which outlasts a rename.
 */
#define MARK "imported"

/* In fewer words, one that differs makes another name. */
#define LEAST_REWORDED_LENGTH 4

/* Each comes before those that it may refer to. */
static const char *const list_names[] = { "actions", "toggles", "counters", "values" };

/* The sheet's own fields that an import gives. Their copy is kept as if they were one more part. */
#define FIELDS "fields"
static const char *const field_names[] = { "defense", "damage_changes", "note", "creature" };

static const char *
text_of (JsonNode *node, const char *path)
{
  return alea_json_get_string (alea_at (node, path));
}

static JsonNode *
new_object (void)
{
  g_autoptr (JsonObject) object = json_object_new ();

  return json_node_init_object (json_node_alloc (), object);
}

/* Takes @value; NULL removes the member. */
static void
set_member (JsonNode *node, const char *name, JsonNode *value)
{
  if (value != NULL)
    json_object_set_member (json_node_get_object (node), name, value);
  else
    json_object_remove_member (json_node_get_object (node), name);
}

static GList *
list_parts (JsonNode *node, const char *path)
{
  return alea_has_array (node, path)
             ? json_array_get_elements (json_node_get_array (alea_at (node, path)))
             : NULL;
}

static GList *
list_members (JsonNode *node)
{
  return alea_has_object (node, "") ? json_object_get_members (json_node_get_object (node)) : NULL;
}

/* Unlike json_node_copy(), which shares the object, so that its members can be set. */
static JsonNode *
copy_object (JsonNode *node)
{
  g_autoptr (GList) names = list_members (node);
  JsonNode *copy = new_object ();

  for (const GList *name = names; name != NULL; name = name->next)
    set_member (copy, name->data, json_object_dup_member (json_node_get_object (node), name->data));
  return copy;
}

static void
take_field (JsonNode *mine, JsonNode *theirs, const char *field)
{
  JsonNode *value = alea_member (theirs, field);

  set_member (mine, field, value ? json_node_copy (value) : NULL);
}

AleaSheet *
alea_sheet_mark_imported (const AleaSheet *sheet, const char *format, const char *trait,
                          GError **error)
{
  g_autoptr (JsonNode) root = alea_sheet_to_node (sheet);
  JsonNode *record = new_object ();

  json_object_set_string_member (json_node_get_object (record), "from", format);
  json_object_set_string_member (json_node_get_object (record), "character", sheet->name);
  if (trait != NULL)
    json_object_set_string_member (json_node_get_object (record), "trait", trait);

  for (gsize i = 0; i < G_N_ELEMENTS (list_names); i++)
    {
      g_autoptr (GList) parts = list_parts (root, list_names[i]);
      JsonNode *bases = new_object ();

      for (const GList *part = parts; part != NULL; part = part->next)
        {
          set_member (bases, text_of (part->data, "name"), copy_object (part->data));
          /* Formulas know a value by its name, so under another it is another value. */
          if (!g_str_equal (list_names[i], "values"))
            set_member (part->data, MARK, json_node_copy (alea_member (part->data, "name")));
        }
      set_member (record, list_names[i], bases);
    }

  set_member (record, FIELDS, new_object ());
  for (gsize i = 0; i < G_N_ELEMENTS (field_names); i++)
    take_field (alea_member (record, FIELDS), root, field_names[i]);

  set_member (root, MARK, record);
  return alea_sheet_from_json (root, error);
}

static JsonNode *
get_record (const AleaSheet *sheet)
{
  return sheet->original ? json_object_get_member (sheet->original, MARK) : NULL;
}

char *
alea_sheet_dup_origin (const AleaSheet *sheet)
{
  JsonNode *record = get_record (sheet);
  const char *character = text_of (record, "character");

  return alea_has_object (record, "values")
             ? g_strjoin ("\n", "imported", character ? character : "", text_of (record, "trait"),
                          NULL)
             : g_strdup ("");
}

/* Conflicts */

static void
conflict_free (gpointer data)
{
  AleaConflict *conflict = data;

  g_free (conflict->id);
  g_free (conflict->name);
  g_free (conflict->mine);
  g_free (conflict->theirs);
  g_free (conflict);
}

GPtrArray *
alea_conflicts_new (void)
{
  return g_ptr_array_new_with_free_func (conflict_free);
}

/* Its texts and numbers in a row, which for a list of damage reads "1d8+@str slashing". */
static void
describe (GString *out, JsonNode *node)
{
  g_autoptr (GList) names = list_members (node);
  g_autoptr (GList) items = list_parts (node, "");

  for (const GList *item = items; item != NULL; item = item->next)
    describe (out, item->data);
  for (const GList *name = names; name != NULL; name = name->next)
    if (!g_str_equal (name->data, "role"))
      describe (out, alea_member (node, name->data));

  if (alea_json_get_string (node) != NULL)
    g_string_append_printf (out, "%s ", json_node_get_string (node));
  else if (!isnan (alea_json_get_number (node)))
    g_string_append_printf (out, "%" G_GINT64_FORMAT " ", json_node_get_int (node));
}

static char *
describe_fields (JsonNode *part, const GPtrArray *fields)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < fields->len; i++)
    describe (out, alea_member (part, fields->pdata[i]));
  return g_strchomp (g_string_free (out, FALSE));
}

/* Merging one list */

typedef struct
{
  const char *list;
  GHashTable *yielded;
  GPtrArray *conflicts;
  JsonNode *old_bases;
  JsonNode *new_bases;
  /* Every text of the lists merged so far, to tell which values and counters are in use. */
  GString *uses;
  /* The user's parts, and in the end the result. */
  GPtrArray *parts;
  /* The part that stands for each name in the file, and the one that has each folded name. */
  GHashTable *by_origin;
  GHashTable *by_name;
} Merge;

static gboolean
is_same (JsonNode *a, JsonNode *b, const char *field)
{
  a = alea_member (a, field);
  b = alea_member (b, field);
  /* The amount that is chosen changes in play. */
  if (g_str_equal (field, "amount") && alea_has_object (a, "") && alea_has_object (b, ""))
    return is_same (a, b, "min") && is_same (a, b, "max");
  return a && b ? json_node_equal (a, b) : a == b;
}

/* What changes in play, or in saving, is no edit to be asked about. */
static gboolean
is_incidental (JsonNode *part, const char *field)
{
  return alea_is_among (field, "spent on dialect rounds_left") ||
         (g_str_equal (field, "formula") && alea_flag_at (part, "prompt"));
}

/* The names belong to @a and @b. */
static GPtrArray *
list_differences (JsonNode *a, JsonNode *b)
{
  g_autoptr (GList) names = g_list_concat (list_members (a), list_members (b));
  GPtrArray *fields = g_ptr_array_new ();

  for (const GList *name = names; name != NULL; name = name->next)
    if (!g_str_equal (name->data, MARK) && !is_same (a, b, name->data) &&
        !g_ptr_array_find_with_equal_func (fields, name->data, g_str_equal, NULL))
      g_ptr_array_add (fields, name->data);
  return fields;
}

static GPtrArray *
list_edits (JsonNode *part, JsonNode *base)
{
  GPtrArray *fields = list_differences (part, base);

  for (guint i = fields->len; i > 0; i--)
    if (is_incidental (part, fields->pdata[i - 1]))
      g_ptr_array_remove_index (fields, i - 1);
  return fields;
}

/* Notes a conflict over @fields, if there are any. TRUE if the file is to have its way. */
static gboolean
settle (Merge *merge, JsonNode *mine, JsonNode *theirs, const GPtrArray *fields)
{
  const char *title = text_of (mine, "title");
  AleaConflict *conflict;

  if (fields->len == 0)
    return TRUE;

  conflict = g_new (AleaConflict, 1);
  *conflict = (AleaConflict){
    .id = g_strconcat (merge->list, "/", text_of (mine, "name"), NULL),
    .name = g_strdup (title ? title : text_of (mine, "name")),
    .mine = describe_fields (mine, fields),
    .theirs = theirs ? describe_fields (theirs, fields) : NULL,
  };
  g_ptr_array_add (merge->conflicts, conflict);
  return merge->yielded != NULL && g_hash_table_contains (merge->yielded, conflict->id);
}

static void
update_part (Merge *merge, JsonNode *mine, JsonNode *base, JsonNode *theirs)
{
  g_autoptr (GPtrArray) changed = list_differences (theirs, base);
  g_autoptr (GPtrArray) contested = g_ptr_array_new ();

  for (guint i = 0; i < changed->len; i++)
    {
      const char *field = changed->pdata[i];

      if (is_same (mine, base, field))
        take_field (mine, theirs, field);
      else if (!is_same (mine, theirs, field) && !is_incidental (mine, field))
        g_ptr_array_add (contested, changed->pdata[i]);
    }

  if (settle (merge, mine, theirs, contested))
    for (guint i = 0; i < contested->len; i++)
      take_field (mine, theirs, contested->pdata[i]);
}

/* The user made a part of their own under a name that the file now brings. */
static void
contest_name (Merge *merge, JsonNode *mine, JsonNode *theirs)
{
  g_autoptr (GPtrArray) fields = list_edits (mine, theirs);

  if (settle (merge, mine, theirs, fields))
    json_node_set_object (mine, json_node_get_object (theirs));
  else
    set_member (merge->new_bases, text_of (theirs, "name"), NULL);
}

static gboolean
is_in_use (Merge *merge, const char *name)
{
  g_autofree char *folded = alea_name_fold (name);
  g_autofree char *reference = g_strconcat ("@", folded, NULL);

  if (g_str_equal (merge->list, "values"))
    return alea_find_reference (merge->uses->str, reference) != NULL;
  return g_str_equal (merge->list, "counters") && strstr (merge->uses->str, folded) != NULL;
}

static void
note_uses (Merge *merge)
{
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autofree char *folded = NULL;

  for (guint i = 0; i < merge->parts->len; i++)
    describe (texts, merge->parts->pdata[i]);
  folded = alea_name_fold (texts->str);
  g_string_append (merge->uses, folded);
}

/* Whether all words are the same but one, which is no number. */
static gboolean
differs_by_a_word (const char *a, const char *b)
{
  g_auto (GStrv) a_words = g_strsplit (a, " ", -1);
  g_auto (GStrv) b_words = g_strsplit (b, " ", -1);
  guint length = g_strv_length (a_words);
  guint n_other = 0;

  if (length < LEAST_REWORDED_LENGTH || length != g_strv_length (b_words))
    return FALSE;
  for (guint i = 0; i < length; i++)
    if (!g_str_equal (a_words[i], b_words[i]))
      n_other += g_ascii_isdigit (*a_words[i]) ? 2 : 1;
  return n_other == 1;
}

/* Alea's own names change with its wording. That is guessed at only for counters, where a wrong
 * guess costs little, and not if a button of the user's needs the old name. */
static gboolean
is_new_name (Merge *merge, const char *old, const char *name)
{
  g_autofree char *old_folded = alea_name_fold (old);
  g_autofree char *folded = alea_name_fold (name);

  return g_str_equal (old_folded, folded) ||
         (g_str_equal (merge->list, "counters") && differs_by_a_word (old_folded, folded) &&
          !is_in_use (merge, old));
}

static void
follow_rename (Merge *merge, const char *old, const char *name)
{
  set_member (merge->old_bases, name, json_node_copy (alea_member (merge->old_bases, old)));
  for (guint i = 0; i < merge->parts->len; i++)
    if (alea_text_is (merge->parts->pdata[i], MARK, old))
      json_object_set_string_member (json_node_get_object (merge->parts->pdata[i]), MARK, name);
  set_member (merge->old_bases, old, NULL);
}

static void
follow_renames (Merge *merge)
{
  g_autoptr (GList) old_names = list_members (merge->old_bases);
  g_autoptr (GList) names = list_members (merge->new_bases);

  for (const GList *old = old_names; old != NULL; old = old->next)
    for (const GList *name = alea_member (merge->new_bases, old->data) ? NULL : names; name != NULL;
         name = name->next)
      if (alea_member (merge->old_bases, name->data) == NULL &&
          is_new_name (merge, old->data, name->data))
        {
          follow_rename (merge, old->data, name->data);
          break;
        }
}

static void
index_parts (Merge *merge)
{
  for (guint i = 0; i < merge->parts->len; i++)
    {
      JsonNode *part = merge->parts->pdata[i];
      const char *name = text_of (part, "name");
      const char *origin = alea_at (part, MARK) ? text_of (part, MARK) : name;

      g_hash_table_insert (merge->by_name, alea_name_fold (name), part);
      /* A duplicate has its original's mark, but not its name. */
      if (origin != NULL && alea_member (merge->old_bases, origin) != NULL &&
          (g_str_equal (origin, name) || !g_hash_table_contains (merge->by_origin, origin)))
        g_hash_table_insert (merge->by_origin, g_strdup (origin), part);
    }
}

/* A new part goes after the one that it follows in the file. */
static void
take_parts (Merge *merge, JsonNode *imported)
{
  g_autoptr (GList) parts = list_parts (imported, merge->list);
  guint position = 0;

  for (const GList *link = parts; link != NULL; link = link->next)
    {
      JsonNode *theirs = link->data;
      const char *name = text_of (theirs, "name");
      g_autofree char *folded = alea_name_fold (name);
      JsonNode *base = alea_member (merge->old_bases, name);
      JsonNode *mine = g_hash_table_lookup (merge->by_origin, name);
      JsonNode *namesake = g_hash_table_lookup (merge->by_name, folded);

      if (mine != NULL)
        update_part (merge, mine, base, theirs);
      else if (namesake != NULL && base == NULL)
        contest_name (merge, namesake, theirs);
      /* What the user deleted stays deleted, unless something needs it. */
      else if (namesake == NULL &&
               (base == NULL || (g_str_equal (merge->list, "values") && is_in_use (merge, name))))
        g_ptr_array_insert (merge->parts, (int)position, mine = json_node_copy (theirs));

      if (mine != NULL && g_ptr_array_find (merge->parts, mine, &position))
        position++;
    }
}

static void
drop_parts (Merge *merge)
{
  g_autoptr (GList) names = list_members (merge->old_bases);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *mine = g_hash_table_lookup (merge->by_origin, name->data);
      g_autoptr (GPtrArray) edits = NULL;

      if (mine == NULL || alea_member (merge->new_bases, name->data) != NULL ||
          is_in_use (merge, text_of (mine, "name")))
        continue;

      edits = list_edits (mine, alea_member (merge->old_bases, name->data));
      if (settle (merge, mine, NULL, edits))
        g_ptr_array_remove (merge->parts, mine);
    }
}

static void
merge_list (Merge *merge, JsonNode *root, JsonNode *imported)
{
  g_autoptr (GList) parts = list_parts (root, merge->list);
  JsonArray *merged;

  for (const GList *part = parts; part != NULL; part = part->next)
    g_ptr_array_add (merge->parts, json_node_copy (part->data));
  /* Values have no mark. */
  if (!g_str_equal (merge->list, "values"))
    follow_renames (merge);
  index_parts (merge);
  take_parts (merge, imported);

  /* Values use each other. */
  if (g_str_equal (merge->list, "values"))
    note_uses (merge);
  drop_parts (merge);
  note_uses (merge);

  if (merge->parts->len == 0 && parts == NULL)
    return;

  merged = json_array_new ();
  for (guint i = 0; i < merge->parts->len; i++)
    json_array_add_element (merged, json_node_copy (merge->parts->pdata[i]));
  json_object_set_array_member (json_node_get_object (root), merge->list, merged);
}

/* A sheet from before these fields has no copy of them, and had none of them from its file. */
static void
merge_fields (Merge *merge, JsonNode *root, JsonNode *theirs)
{
  const char *const titles[] = { _ ("Defense"), _ ("Resistances"), _ ("Note"), _ ("Creature") };

  for (gsize i = 0; i < G_N_ELEMENTS (field_names); i++)
    {
      const char *field = field_names[i];
      g_autoptr (GPtrArray) fields = g_ptr_array_new ();
      g_autoptr (JsonNode) mine = new_object ();

      if (is_same (theirs, merge->old_bases, field) || is_same (root, theirs, field))
        continue;
      json_object_set_string_member (json_node_get_object (mine), "name", titles[i]);
      take_field (mine, root, field);
      if (!is_same (root, merge->old_bases, field))
        g_ptr_array_add (fields, (gpointer)field);
      if (settle (merge, mine, theirs, fields))
        take_field (root, theirs, field);
    }
}

AleaSheet *
alea_sheet_merge (const AleaSheet *sheet, const AleaSheet *imported, GHashTable *yielded,
                  GPtrArray *conflicts, GError **error)
{
  g_autoptr (JsonNode) root = alea_sheet_to_node (sheet);
  g_autoptr (JsonNode) theirs = alea_sheet_to_node (imported);
  g_autoptr (GString) uses = g_string_new (NULL);
  JsonNode *record = copy_object (get_record (imported));

  merge_fields (&(Merge){ FIELDS, yielded, conflicts, alea_member (get_record (sheet), FIELDS) },
                root, theirs);
  describe (uses, alea_member (root, "defense"));
  for (gsize i = 0; i < G_N_ELEMENTS (list_names); i++)
    {
      g_autoptr (GPtrArray) parts =
          g_ptr_array_new_with_free_func ((GDestroyNotify)json_node_unref);
      g_autoptr (GHashTable) by_origin =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (GHashTable) by_name =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (JsonNode) old_bases =
          copy_object (alea_member (get_record (sheet), list_names[i]));
      Merge merge = {
        .list = list_names[i],
        .yielded = yielded,
        .conflicts = conflicts,
        .old_bases = old_bases,
        .new_bases = copy_object (alea_member (record, list_names[i])),
        .uses = uses,
        .parts = parts,
        .by_origin = by_origin,
        .by_name = by_name,
      };

      merge_list (&merge, root, theirs);
      set_member (record, list_names[i], merge.new_bases);
    }

  set_member (root, MARK, record);
  return alea_sheet_from_json (root, error);
}
