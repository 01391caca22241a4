#include "sheet/edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "sheet/counters.h"
#include "sheet/references.h"
#include "sheet/sheet-json.h"

GPtrArray *
alea_sheet_get_list (const AleaSheet *sheet, AleaPart part)
{
  GPtrArray *lists[ALEA_N_PARTS] = { sheet->actions, sheet->values, sheet->toggles,
                                     sheet->counters };

  return lists[part];
}

gpointer
alea_part_copy (AleaPart part, gconstpointer item)
{
  switch (part)
    {
    case ALEA_PART_ACTION:
      return alea_action_copy (item);
    case ALEA_PART_VALUE:
      return alea_named_value_copy (item);
    case ALEA_PART_TOGGLE:
      return alea_option_copy (item);
    default:
      return alea_counter_copy (item);
    }
}

static char *
write_alone (AleaPart part, gconstpointer item)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_new ("", alea_game_get_plain ());

  g_ptr_array_add (alea_sheet_get_list (sheet, part), alea_part_copy (part, item));
  return alea_sheet_to_json (sheet);
}

gboolean
alea_parts_equal (AleaPart part, gconstpointer a, gconstpointer b)
{
  g_autofree char *left = write_alone (part, a);
  g_autofree char *right = write_alone (part, b);

  return g_str_equal (left, right);
}

void
alea_part_free (AleaPart part, gpointer item)
{
  static const GDestroyNotify frees[ALEA_N_PARTS] = { (GDestroyNotify)alea_action_free,
                                                      (GDestroyNotify)alea_named_value_free,
                                                      (GDestroyNotify)alea_option_free,
                                                      (GDestroyNotify)alea_counter_free };

  frees[part](item);
}

void
alea_part_forget_origin (AleaPart part, gpointer item)
{
  static const glong offsets[ALEA_N_PARTS] = { G_STRUCT_OFFSET (AleaAction, original),
                                               G_STRUCT_OFFSET (AleaNamedValue, original),
                                               G_STRUCT_OFFSET (AleaOption, original),
                                               G_STRUCT_OFFSET (AleaCounter, original) };

  g_clear_pointer (&G_STRUCT_MEMBER (JsonObject *, item, offsets[part]), json_object_unref);
}

static char **
find_group (AleaPart part, gpointer item)
{
  return part == ALEA_PART_ACTION  ? &((AleaAction *)item)->group
         : part == ALEA_PART_VALUE ? &((AleaNamedValue *)item)->group
                                   : NULL;
}

const char *
alea_part_get_group (AleaPart part, gconstpointer item)
{
  char **group = find_group (part, (gpointer)item);

  return group ? *group : NULL;
}

static gboolean
share_group (AleaPart part, gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (alea_part_get_group (part, a), alea_part_get_group (part, b)) == 0;
}

static gboolean
can_be_referred_to (AleaPart part)
{
  return part == ALEA_PART_VALUE || part == ALEA_PART_COUNTER;
}

const char *
alea_sheet_check_name (const AleaSheet *sheet, AleaPart part, const char *old_name,
                       const char *name)
{
  const GPtrArray *list = alea_sheet_get_list (sheet, part);

  if (g_strcmp0 (old_name, name) == 0)
    return NULL;
  if (can_be_referred_to (part) && strpbrk (name, "{}") != NULL)
    return _ ("A name cannot hold braces");
  if (can_be_referred_to (part) &&
      alea_find_by_name (part == ALEA_PART_VALUE ? sheet->counters : sheet->values, name))
    return _ ("This name is already in use");
  return alea_check_name (list, old_name ? alea_find_by_name (list, old_name) : NULL, name);
}

char *
alea_sheet_make_name (const AleaSheet *sheet, AleaPart part, const char *name)
{
  char *candidate = g_strdup (name);

  for (guint number = 2; alea_find_by_name (alea_sheet_get_list (sheet, part), candidate); number++)
    {
      g_free (candidate);
      candidate = g_strdup_printf ("%s %u", name, number);
    }
  return candidate;
}

static guint
find_end_of_group (const GPtrArray *list, AleaPart part, gconstpointer item, guint fallback)
{
  for (guint i = list->len; i > 0; i--)
    if (share_group (part, list->pdata[i - 1], item))
      return i;
  return fallback;
}

/* For what names a part outside a formula. */
static void
follow (AleaSheet *sheet, AleaPart part, const char *old_name, const char *new_name)
{
  if (part == ALEA_PART_ACTION)
    alea_sheet_follow_action (sheet, old_name, new_name);
  else if (part == ALEA_PART_TOGGLE)
    alea_sheet_follow_toggle (sheet, old_name, new_name);
  else if (part == ALEA_PART_VALUE)
    alea_sheet_follow_value (sheet, old_name, new_name);
}

void
alea_sheet_put (AleaSheet *sheet, AleaPart part, const char *old_name, gpointer item)
{
  GPtrArray *list = alea_sheet_get_list (sheet, part);
  gpointer old = old_name ? alea_find_by_name (list, old_name) : NULL;
  guint index = list->len;

  if (old != NULL)
    {
      /* Where a value and a counter have one name, formulas mean the value. */
      gboolean is_shadowed =
          part == ALEA_PART_COUNTER && alea_find_by_name (sheet->values, old_name) != NULL;

      g_ptr_array_find (list, old, &index);
      g_ptr_array_steal_index (list, index);
      if (can_be_referred_to (part) && !is_shadowed &&
          !g_str_equal (alea_name_of (old), alea_name_of (item)))
        alea_sheet_rename_references (sheet, alea_name_of (old), alea_name_of (item));
      if (!g_str_equal (alea_name_of (old), alea_name_of (item)))
        follow (sheet, part, alea_name_of (old), alea_name_of (item));
    }

  if (old == NULL || !share_group (part, old, item))
    index = find_end_of_group (list, part, item,
                               old ? find_end_of_group (list, part, old, index) : index);
  g_ptr_array_insert (list, (int)index, item);
  if (old != NULL)
    alea_part_free (part, old);
}

void
alea_sheet_ensure_slot (AleaSheet *sheet)
{
  AleaNamedValue *slot;

  if (alea_find_by_name (sheet->values, ALEA_SLOT_NAME) != NULL)
    return;
  slot = alea_named_value_new (ALEA_SLOT_NAME, "1");
  slot->title = g_strdup (_ ("Slot level"));
  slot->is_prompt = TRUE;
  slot->min = 1;
  g_ptr_array_add (sheet->values, slot);
}

typedef struct
{
  GStrv before;
  GStrv after;
} Payers;

static gboolean
is_listed (GStrv names, const char *name)
{
  g_autofree char *wanted = alea_name_fold (name);

  for (; *names != NULL; names++)
    {
      g_autofree char *folded = alea_name_fold (*names);

      if (g_str_equal (folded, wanted))
        return TRUE;
    }
  return FALSE;
}

static void
waive_if_orphaned (AleaCost *cost, gpointer data)
{
  const Payers *payers = data;

  if (cost->counter == NULL || !is_listed (payers->before, cost->counter) ||
      is_listed (payers->after, cost->counter))
    return;
  alea_cost_waive (cost);
}

void
alea_sheet_remove (AleaSheet *sheet, AleaPart part, guint index)
{
  g_auto (GStrv) before = alea_sheet_list_payers (sheet);
  g_auto (GStrv) after = NULL;
  GPtrArray *list = alea_sheet_get_list (sheet, part);
  g_autofree char *name = g_strdup (alea_name_of (list->pdata[index]));

  g_ptr_array_remove_index (list, index);
  if (alea_find_by_name (list, name) == NULL)
    follow (sheet, part, name, NULL);
  after = alea_sheet_list_payers (sheet);
  if (part == ALEA_PART_COUNTER)
    alea_sheet_visit_costs (sheet, waive_if_orphaned, &(Payers){ before, after });
}

static void
join_group (AleaPart part, gpointer item, gconstpointer other)
{
  char **group = find_group (part, item);

  if (group != NULL && !share_group (part, item, other))
    {
      g_free (*group);
      *group = g_strdup (alea_part_get_group (part, other));
    }
}

void
alea_sheet_move (AleaSheet *sheet, AleaPart part, guint from, guint to)
{
  GPtrArray *list = alea_sheet_get_list (sheet, part);

  join_group (part, list->pdata[from], list->pdata[to]);
  g_ptr_array_insert (list, (int)to, g_ptr_array_steal_index (list, from));
}

guint
alea_sheet_nudge (AleaSheet *sheet, AleaPart part, guint from, guint to)
{
  GPtrArray *list = alea_sheet_get_list (sheet, part);

  if (share_group (part, list->pdata[from], list->pdata[to]))
    {
      alea_sheet_move (sheet, part, from, to);
      return to;
    }
  join_group (part, list->pdata[from], list->pdata[to]);
  return from;
}
