#include "app/editor/part-form.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/editor/check-fields.h"
#include "app/editor/combat-fields.h"
#include "app/editor/roll-fields.h"
#include "app/editor/sheet-form.h"
#include "app/editor/table-fields.h"
#include "app/widgets/labels.h"
#include "engine/notation/dialect.h"
#include "engine/notation/rivals.h"
#include "engine/notation/scope.h"
#include "report/macro-lines.h"
#include "report/preview.h"
#include "sheet/counters.h"
#include "json/text.h"

typedef struct
{
  AleaContext *context;
  AleaForm *form;
  GtkWidget *parent;
  AleaPart part;
  gpointer item;
  /* The item as the sheet last had it, or NULL while it is new. */
  gpointer saved;
  gboolean is_table;

  /* As typed, which the item takes only where they are valid. */
  char *name;
  char *formula;
  char *levels;
  AleaToggleDraft toggle;

  AleaField *name_field;
  GtkLabel *fault;
  GtkLabel *mismatch;
} Draft;

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  alea_part_free (draft->part, draft->item);
  if (draft->saved != NULL)
    alea_part_free (draft->part, draft->saved);
  g_free (draft->name);
  g_free (draft->formula);
  g_free (draft->levels);
  alea_toggle_draft_clear (&draft->toggle);
  g_free (draft);
}

/* Saving */

static const char *
get_saved_name (const Draft *draft)
{
  return draft->saved ? alea_name_of (draft->saved) : NULL;
}

static void
replace_part (const Draft *draft, gpointer *place, gconstpointer item)
{
  if (*place != NULL)
    alea_part_free (draft->part, *place);
  *place = alea_part_copy (draft->part, item);
}

/* NULL if it is new, or another program has removed it. The next change then adds it. */
static gconstpointer
find_in_sheet (const Draft *draft)
{
  return draft->saved
             ? alea_find_by_name (
                   alea_sheet_get_list (alea_context_get_sheet (draft->context), draft->part),
                   get_saved_name (draft))
             : NULL;
}

static gboolean
is_outdated (gpointer data)
{
  const Draft *draft = data;

  return find_in_sheet (draft) != NULL &&
         !alea_parts_equal (draft->part, find_in_sheet (draft), draft->saved);
}

static GStrv
split_levels (const char *text)
{
  GStrv levels = text ? g_strsplit (text, ",", -1) : NULL;

  for (GStrv level = levels; level != NULL && *level != NULL; level++)
    g_strstrip (*level);
  return levels;
}

static void
take_typed_texts (Draft *draft, const AleaSheet *sheet)
{
  const char *fault = alea_sheet_check_name (sheet, draft->part, get_saved_name (draft),
                                             draft->name ? draft->name : "");
  const char *formula = draft->formula ? draft->formula : "0";

  alea_field_show_fault (draft->name_field, fault);
  if (fault == NULL)
    alea_replace_text (draft->item, draft->name);

  if (draft->part == ALEA_PART_TOGGLE)
    alea_toggle_draft_give (&draft->toggle, draft->item);
  if (draft->part == ALEA_PART_COUNTER)
    alea_replace_text (&((AleaCounter *)draft->item)->max, formula);
  if (draft->part == ALEA_PART_VALUE)
    {
      AleaNamedValue *value = draft->item;

      alea_replace_text (&value->formula, formula);
      g_strfreev (value->levels);
      value->levels = split_levels (draft->levels);
    }
}

/* An action that is not held to a notation gets the one that it is written in. */
static AleaDialect
find_dialect (Draft *draft, const AleaSheet *sheet)
{
  const AleaAction *action = draft->part == ALEA_PART_ACTION ? draft->item : NULL;
  AleaDialect detected;

  if (action == NULL || action->dialect != ALEA_DIALECT_AUTO)
    return action ? action->dialect : sheet->dialect;
  detected = alea_action_detect_dialect (action, alea_context_get_scope (draft->context));
  return sheet->dialect == ALEA_DIALECT_AUTO ? ALEA_DIALECT_AUTO : MAX (sheet->dialect, detected);
}

static void
save (Draft *draft, AleaDialect dialect)
{
  g_autofree char *subject = g_strdup_printf ("%p", (gpointer)draft);
  AleaSheet *sheet = alea_sheet_item_begin_edit (alea_context_get_item (draft->context), subject);
  gpointer copy = alea_part_copy (draft->part, draft->item);

  if (draft->part == ALEA_PART_ACTION && dialect != sheet->dialect)
    ((AleaAction *)copy)->dialect = dialect;
  if (draft->part == ALEA_PART_ACTION && ((AleaAction *)copy)->level > 0)
    alea_sheet_ensure_slot (sheet);
  alea_sheet_put (sheet, draft->part, get_saved_name (draft), copy);
  replace_part (draft, &draft->saved, copy);
  alea_sheet_item_end_change (alea_context_get_item (draft->context));
}

static gboolean
has_formula (const GPtrArray *damage)
{
  for (guint i = 0; i < damage->len; i++)
    if (((const AleaDamage *)damage->pdata[i])->formula != NULL)
      return TRUE;
  return FALSE;
}

/* What is wrong only with the roll and the damage together, which neither field can tell. */
static const char *
find_mismatch (const AleaAction *action, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (AleaFormula) check =
      action->check ? alea_read_filled_formula (action->check, dialect, scope, NULL) : NULL;
  gboolean has_damage = has_formula (action->damage);

  for (guint i = 0; i < action->variants->len; i++)
    has_damage |= has_formula (((const AleaOption *)action->variants->pdata[i])->damage);
  return check && has_damage ? alea_check_roll_for_damage (check) : NULL;
}

/* A game's check has no formula whose field could tell that an input is out of its range. */
static void
show_mismatch (Draft *draft, AleaDialect dialect)
{
  const AleaSheet *sheet = alea_context_get_sheet (draft->context);
  AleaScope *scope = alea_context_get_scope (draft->context);
  const AleaAction *action = draft->item;
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaStep) step = NULL;

  if (alea_sheet_get_thrower_of (sheet, action) == NULL)
    alea_label_show_text (draft->mismatch, find_mismatch (action, dialect, scope));
  else
    {
      step = alea_step_new (sheet, scope, action, NULL, &error);
      alea_label_show_text (draft->mismatch, step ? NULL : error->message);
    }
}

/* With the name that only this part's formulas know; NULL if it has none. */
static AleaScope *
make_own_scope (Draft *draft, const AleaSheet *sheet)
{
  int level = draft->part == ALEA_PART_ACTION ? ((const AleaAction *)draft->item)->level : 0;
  const AleaAmount *amount =
      draft->part == ALEA_PART_TOGGLE ? &((const AleaOption *)draft->item)->amount : NULL;
  AleaScope *scope;

  if (level == 0 && (amount == NULL || amount->max == NULL))
    return NULL;
  scope = alea_sheet_new_scope (sheet,
                                alea_scope_get_aliases (alea_context_get_scope (draft->context)));
  if (amount != NULL)
    alea_scope_set (scope, ALEA_AMOUNT_NAME, amount->min ? amount->min : "1");
  else
    alea_scope_set_number (scope, ALEA_SLOT_NAME, level);
  return scope;
}

static AleaDialect
commit (gpointer data, gboolean is_changed)
{
  Draft *draft = data;
  AleaLibrary *library = alea_context_get_library (draft->context);
  AleaSheetItem *stored = alea_library_get_current (library);
  AleaDialect dialect = find_dialect (draft, alea_sheet_item_get_sheet (stored));

  take_typed_texts (draft, alea_sheet_item_get_sheet (stored));
  if (is_changed)
    save (draft, dialect);

  alea_form_set_scope (draft->form, make_own_scope (draft, alea_sheet_item_get_sheet (stored)));
  if (draft->fault != NULL)
    {
      const AleaAction *table = draft->item;
      g_auto (AleaPreview) preview = alea_preview_action (
          alea_sheet_item_get_sheet (stored), alea_library_get_scope (library), table, NULL);

      alea_label_show_text (draft->fault, table->table->len > 0 ? preview.fault : NULL);
    }
  if (draft->mismatch != NULL)
    show_mismatch (draft, dialect);
  return dialect;
}

/* The forms */

static GtkListBox *
add_group (Draft *draft, const char *title)
{
  return alea_form_add_group (alea_form_add_section (draft->form, title));
}

static void
add_critical_fields (Draft *draft, const AleaGame *game)
{
  AleaAction *action = draft->item;
  GtkListBox *group = game->has_crit_range || game->has_critical_traits
                          ? add_group (draft, _ ("Critical Hits"))
                          : NULL;

  if (game->has_crit_range)
    alea_form_add_number (draft->form, group, _ ("Critical Hit From"), &action->crit_range, 1,
                          MAX (ALEA_DEFAULT_CRIT_RANGE, action->crit_range));
  if (game->has_crit_multiplier)
    alea_form_add_number (draft->form, group, _ ("Multiplier"), &action->crit_multiplier, 1,
                          ALEA_MAX_CRIT_SETTING);
  if (game->has_critical_traits)
    {
      alea_form_add_number (draft->form, group, _ ("Sides of the Deadly Die"), &action->deadly, 0,
                            ALEA_MAX_CRIT_SETTING);
      alea_form_add_number (draft->form, group, _ ("Sides of the Fatal Die"), &action->fatal, 0,
                            ALEA_MAX_CRIT_SETTING);
    }
}

static void
build_action (Draft *draft, GtkListBox *group)
{
  static const char *const kinds[] = { N_ ("Attack"), N_ ("Saving throw"), N_ ("Check"),
                                       N_ ("Other"), NULL };
  AleaAction *action = draft->item;
  AleaForm *form = draft->form;
  const char *dialects[ALEA_N_DIALECTS + 1];

  alea_form_add_roll (form, group, action);
  alea_form_add_damage (form, group, action->damage, ALEA_ROLE_WEAPON);
  draft->mismatch = GTK_LABEL (alea_remark_new (NULL));
  gtk_widget_add_css_class (GTK_WIDGET (draft->mismatch), "error");
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (group))),
                  GTK_WIDGET (draft->mismatch));
  group = add_group (draft, NULL);
  alea_form_add_choice (form, group, _ ("Kind"), kinds, &action->kind);
  alea_form_add_text (form, group, ALEA_FIELD_GROUP, _ ("Group"), &action->group);
  alea_form_add_cost (form, group, &action->cost);
  add_critical_fields (draft, alea_context_get_sheet (draft->context)->game);
  alea_form_add_action_folds (form, action);
  alea_form_add_variants (form, action->variants);

  group = add_group (draft, _ ("More"));
  alea_list_dialect_titles (dialects);
  alea_form_add_text (form, group, ALEA_FIELD_NUMBER, _ ("Own Target Number"), &action->target);
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Note"), &action->note);
  alea_form_add_choice (form, group, _ ("Notation"), dialects, &action->dialect);
  alea_form_add_judge (form, group, action);
  alea_form_add_flag (form, group, _ ("Always Roll in Secret"), (guint *)&action->is_secret, TRUE);
}

static void
build_table (Draft *draft, GtkListBox *group)
{
  AleaAction *table = draft->item;

  /* A new table comes with a blank row, to tell it from a button. */
  if (draft->saved == NULL && ((AleaTableRow *)table->table->pdata[0])->text[0] == '\0')
    g_ptr_array_remove_index (table->table, 0);
  draft->fault = alea_form_add_table (draft->form, group, table);
  group = add_group (draft, NULL);
  alea_form_add_text (draft->form, group, ALEA_FIELD_GROUP, _ ("Group"), &table->group);
  alea_form_add_flag (draft->form, group, _ ("Always Roll in Secret"), (guint *)&table->is_secret,
                      TRUE);
}

static void
build_value (Draft *draft, GtkListBox *group)
{
  AleaNamedValue *value = draft->item;
  AleaForm *form = draft->form;

  draft->formula = g_strdup (value->formula);
  draft->levels = value->levels ? g_strjoinv (", ", value->levels) : NULL;
  alea_form_add_text (form, group, ALEA_FIELD_FORMULA, _ ("Number or Formula"), &draft->formula);
  alea_form_add_flag (form, group, _ ("Show at the Top of the Sheet"), (guint *)&value->is_shown,
                      TRUE);

  group = add_group (draft, _ ("Prompt"));
  alea_form_add_flag (form, group, _ ("Ask for It on the Sheet"), (guint *)&value->is_prompt, TRUE);
  alea_form_add_number (form, group, _ ("Lowest Answer"), &value->min, -ALEA_MAX_SHEET_NUMBER,
                        ALEA_MAX_SHEET_NUMBER);
  alea_form_add_number (form, group, _ ("Highest Answer"), &value->max, -ALEA_MAX_SHEET_NUMBER,
                        ALEA_MAX_SHEET_NUMBER);

  group = add_group (draft, _ ("More"));
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Title"), &value->title);
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Group"), &value->group);
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Names for 0, 1, 2…, Separated by Commas"),
                      &draft->levels);
}

static void
build_toggle (Draft *draft, GtkListBox *group)
{
  static const char *const kinds[] = { N_ ("Attacks"), N_ ("Saving Throws"), N_ ("Checks"),
                                       N_ ("Other Buttons") };
  AleaOption *toggle = draft->item;
  AleaForm *form = draft->form;

  alea_form_add_text (form, group, ALEA_FIELD_BONUS, _ ("Added to the Roll"), &toggle->check);
  alea_form_add_input_bonuses (form, group, toggle->inputs);
  alea_form_add_damage (form, group, toggle->damage, ALEA_ROLE_EXTRA);
  group = add_group (draft, NULL);
  alea_toggle_draft_take (&draft->toggle, toggle);
  alea_form_add_toggle_mode (form, group, &draft->toggle);
  alea_form_add_flag (form, group, _ ("For One Roll Only"), (guint *)&toggle->once, TRUE);
  alea_form_add_cost (form, group, &toggle->cost);

  group = add_group (draft, _ ("Applies To"));
  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    alea_form_add_flag (form, group, _ (kinds[kind]), &toggle->applies_to, 1U << kind);
  alea_form_add_text (form, group, ALEA_FIELD_GROUP, _ ("Only in This Group"), &toggle->group);
  alea_form_add_toggle_folds (form, toggle, &draft->toggle);
}

static void
build_counter (Draft *draft, GtkListBox *group)
{
  AleaCounter *counter = draft->item;

  draft->formula = g_strdup (counter->max);
  alea_form_add_text (draft->form, group, ALEA_FIELD_NUMBER, _ ("Maximum"), &draft->formula);
  alea_form_add_rest (draft->form, group, _ ("Refilled By"), &counter->reset);
  alea_form_add_number (draft->form, group, _ ("Minimum"), &counter->min, -ALEA_MAX_SHEET_NUMBER,
                        ALEA_MAX_SHEET_NUMBER);
  alea_form_add_counter_fold (draft->form, counter);
}

static AleaField *
fill (gpointer data)
{
  static void (*const builders[ALEA_N_PARTS]) (
      Draft *, GtkListBox *) = { build_action, build_value, build_toggle, build_counter };
  Draft *draft = data;
  GtkListBox *group = add_group (draft, NULL);

  if (find_in_sheet (draft) != NULL)
    {
      replace_part (draft, &draft->item, find_in_sheet (draft));
      replace_part (draft, &draft->saved, draft->item);
    }
  g_clear_pointer (&draft->formula, g_free);
  g_clear_pointer (&draft->levels, g_free);
  alea_replace_text (&draft->name, alea_name_of (draft->item));
  draft->name_field =
      alea_form_add_text (draft->form, group, ALEA_FIELD_TEXT, _ ("Name"), &draft->name);
  (draft->is_table ? build_table : builders[draft->part]) (draft, group);
  return draft->name_field;
}

static AleaForm *present_new (GtkWidget *parent, AleaContext *context, AleaPart part,
                              gpointer item);

static void
duplicate_cb (Draft *draft)
{
  gpointer copy = alea_part_copy (draft->part, draft->item);
  GtkWidget *parent = draft->parent;
  AleaContext *context = draft->context;
  AleaPart part = draft->part;

  alea_part_forget_origin (part, copy);
  alea_compat_close_dialog (GTK_WIDGET (draft->form));
  alea_form_mark_unsaved (present_new (parent, context, part, copy));
}

/* Takes @item. */
static AleaForm *
present (GtkWidget *parent, AleaContext *context, AleaPart part, gpointer item, gboolean is_new)
{
  static const AleaDraftFuncs funcs = { fill, is_outdated, commit, draft_free };
  const char *titles[ALEA_N_PARTS] = { _ ("Button"), _ ("Value"), _ ("Effect"), _ ("Counter") };
  Draft *draft = g_new (Draft, 1);

  *draft = (Draft){
    .context = context,
    .form = alea_form_new (context, &funcs, draft),
    /* A row or a card may be gone before the dialog is. */
    .parent = GTK_WIDGET (gtk_widget_get_root (parent)),
    .part = part,
    .item = item,
    .saved = is_new ? NULL : alea_part_copy (part, item),
    .is_table = part == ALEA_PART_ACTION && ((AleaAction *)item)->table->len > 0,
  };

  if (!is_new)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ ("D_uplicate"), "use-underline", TRUE, NULL);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (duplicate_cb), draft);
      alea_form_add_header_button (draft->form, button);
    }
  alea_form_present (draft->form, draft->parent,
                     draft->is_table ? _ ("Random Table") : titles[part]);
  return draft->form;
}

static AleaForm *
present_new (GtkWidget *parent, AleaContext *context, AleaPart part, gpointer item)
{
  g_autofree char *name =
      alea_sheet_make_name (alea_context_get_sheet (context), part, alea_name_of (item));

  alea_replace_text (item, name);
  return present (parent, context, part, item, TRUE);
}

void
alea_present_part_form (GtkWidget *parent, AleaContext *context, AleaPart part, gconstpointer item)
{
  present (parent, context, part, alea_part_copy (part, item), FALSE);
}

void
alea_present_new_part_form (GtkWidget *parent, AleaContext *context, AleaPart part, gpointer item)
{
  present_new (parent, context, part, item);
}

void
alea_present_form_for_roll (GtkWidget *parent, AleaContext *context, const AleaResult *roll)
{
  g_autoptr (AleaFormula) formula =
      alea_result_read_again (roll, alea_context_get_scope (context), NULL);
  AleaDialect dialect = roll->dialect;
  /* A button is held to its notation, which knows none of the habits of typing. */
  const char *text = formula ? alea_formula_get_lasting_text (formula, &dialect) : NULL;
  AleaAction *action =
      alea_action_new (alea_result_get_title (roll), ALEA_KIND_OTHER, text ? text : roll->notation);

  if (alea_context_get_sheet (context) == NULL)
    alea_library_add (alea_context_get_library (context),
                      alea_sheet_new (_ ("My Rolls"), alea_game_get_plain ()));
  if (dialect != alea_context_get_sheet (context)->dialect)
    action->dialect = dialect;
  alea_form_mark_unsaved (present_new (parent, context, ALEA_PART_ACTION, action));
}
