#include "app/editor/builder-form.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/editor/alea-form.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "play/bill.h"
#include "report/preview.h"
#include "sheet/counters.h"
#include "sheet/edit.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

typedef enum
{
  FORMULA_CHECK,
  FORMULA_DAMAGE,
  FORMULA_COUNT,
  FORMULA_DC,
  FORMULA_BONUS,
  FORMULA_EXTRA_DAMAGE,
  N_FORMULAS,
} FormulaId;

/* What is typed stands until the pickers write something else there. */
typedef struct
{
  AleaField *field;
  char *written;
  char *typed;
} Formula;

typedef struct
{
  AleaContext *context;
  AleaForm *form;
  AleaBuilder *builder;
  char *name;
  Formula formulas[N_FORMULAS];
  /* NULL while the answers make nothing that can be added. */
  AleaSheet *built;

  AleaField *name_field;
  GtkLabel *summary;
  GtkLabel *warning;
  GtkListBox *pickers;
  GtkBox *formula_section;
} Draft;

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  for (FormulaId id = 0; id < N_FORMULAS; id++)
    {
      g_free (draft->formulas[id].written);
      g_free (draft->formulas[id].typed);
    }
  g_clear_pointer (&draft->built, alea_sheet_unref);
  alea_builder_free (draft->builder);
  g_free (draft->name);
  g_free (draft);
}

static char **
find_damage (const GPtrArray *damage)
{
  return damage->len > 0 ? &((AleaDamage *)damage->pdata[0])->formula : NULL;
}

/* NULL if what was built has no place for it. */
static char **
find_formula (const AleaSheet *built, FormulaId id)
{
  AleaAction *action = built->actions->pdata[0];
  AleaOption *toggle = built->toggles->len > 0 ? built->toggles->pdata[0] : NULL;
  char **places[N_FORMULAS] = {
    &action->check,   find_damage (action->damage),   &action->count,
    &action->save.dc, toggle ? &toggle->check : NULL, toggle ? find_damage (toggle->damage) : NULL
  };

  return places[id];
}

static void
sync_formulas (Draft *draft)
{
  gboolean has_any = FALSE;

  for (FormulaId id = 0; id < N_FORMULAS; id++)
    {
      Formula *formula = &draft->formulas[id];
      char **place = find_formula (draft->built, id);
      const char *written = place ? *place : NULL;

      if (g_strcmp0 (written, formula->written) != 0)
        {
          alea_replace_text (&formula->written, written);
          gtk_editable_set_text (alea_field_get_editable (formula->field), written ? written : "");
        }
      gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (formula->field)), written != NULL);
      has_any |= written != NULL;
      if (written != NULL)
        alea_replace_text (place, formula->typed);
    }
  gtk_widget_set_visible (GTK_WIDGET (draft->formula_section), has_any);
}

static void
show_summary (Draft *draft, const char *text, gboolean is_fault)
{
  alea_label_show_text (draft->summary, text);
  alea_widget_set_css_class (draft->summary, "error", is_fault);
}

/* A new sheet has no spell slots yet. */
static void
warn_of_empty_counter (Draft *draft, const AleaSheet *sheet, AleaScope *scope,
                       const AleaAction *action)
{
  g_autoptr (AleaBill) bill =
      alea_bill_new (sheet, scope, action, &(AleaChoices){ .target = NAN }, 0, NULL);
  g_autofree char *warning = NULL;

  for (guint i = 0; bill != NULL && warning == NULL && i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];
      AleaGauge gauge;

      if (g_hash_table_contains (bill->amounts, counter->name) &&
          alea_counter_read (counter, sheet, scope, &gauge, NULL) && gauge.max == 0)
        warning = g_strdup_printf (_ ("This sheet has no “%s” yet. Give their number under Values"),
                                   counter->name);
    }
  alea_label_show_text (draft->warning, warning);
}

/* On a copy of the sheet, which gets the values that the button needs. */
static void
try_out (Draft *draft)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_copy (alea_context_get_sheet (draft->context));
  const AleaAction *action = alea_sheet_add_built (sheet, draft->built);
  AleaScope *scope = alea_sheet_new_scope (sheet, NULL);
  g_auto (AleaPreview) preview = alea_preview_action (sheet, scope, action, NULL);
  g_autofree char *effect =
      action->starts ? alea_preview_toggle (
                           sheet, scope, alea_find_by_name (sheet->toggles, action->starts), NULL)
                     : NULL;
  const char *parts[] = { preview.badge, preview.details, effect };
  g_autoptr (GString) words = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL && parts[i][0] != '\0')
      g_string_append_printf (words, "%s%s", words->len > 0 ? " · " : "", parts[i]);
  show_summary (draft, preview.fault ? preview.fault : words->str, preview.fault != NULL);
  warn_of_empty_counter (draft, sheet, scope, action);
  alea_form_set_scope (draft->form, scope);
}

static const char *
check_name (const Draft *draft)
{
  return alea_sheet_check_name (alea_context_get_sheet (draft->context), ALEA_PART_ACTION, NULL,
                                draft->name ? draft->name : "");
}

static AleaDialect
commit (gpointer data, gboolean is_changed)
{
  Draft *draft = data;
  const GPtrArray *pickers = draft->builder->pickers;
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&draft->built, alea_sheet_unref);
  draft->built = alea_builder_make (draft->builder, alea_context_get_sheet (draft->context)->game,
                                    draft->name, &error);
  for (guint i = 0; i < pickers->len; i++)
    gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (draft->pickers, (int)i)),
                            ((const AleaPicker *)pickers->pdata[i])->is_asked);
  alea_field_show_fault (draft->name_field, check_name (draft));

  if (draft->built == NULL)
    show_summary (draft, error->message, TRUE);
  else
    {
      sync_formulas (draft);
      try_out (draft);
    }
  return ALEA_DIALECT_STANDARD;
}

static gboolean
finish (gpointer data)
{
  Draft *draft = data;
  AleaSheetItem *item = alea_context_get_item (draft->context);

  if (draft->built == NULL || check_name (draft) != NULL)
    {
      gtk_widget_grab_focus (GTK_WIDGET (alea_field_get_editable (draft->name_field)));
      return FALSE;
    }
  alea_sheet_add_built (alea_sheet_item_begin_edit (item, NULL), draft->built);
  alea_sheet_item_end_change (item);
  return TRUE;
}

static void
add_dice (Draft *draft, AleaPicker *picker)
{
  GtkWidget *count = alea_form_bind_number (draft->form, &picker->answer, 0, picker->max);
  GtkWidget *die = alea_form_bind_name_choice (draft->form, picker->labels, &picker->choice);
  GtkWidget *row = alea_form_add_titled_row (draft->pickers, picker->label, count);

  alea_widget_set_label (die, _ ("Kind of Die"));
  gtk_widget_set_valign (die, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row))), die);
}

static void
add_picker (Draft *draft, AleaPicker *picker)
{
  switch (picker->kind)
    {
    case ALEA_PICKER_CHOICE:
      alea_form_add_name_choice (draft->form, draft->pickers, picker->label, picker->labels,
                                 (guint *)&picker->answer);
      break;
    case ALEA_PICKER_NUMBER:
      alea_form_add_number (draft->form, draft->pickers, picker->label, &picker->answer,
                            picker->min, picker->max);
      break;
    case ALEA_PICKER_SWITCH:
      alea_form_add_flag (draft->form, draft->pickers, picker->label, (guint *)&picker->answer,
                          TRUE);
      break;
    default:
      add_dice (draft, picker);
    }
}

static AleaField *
fill (gpointer data)
{
  static const AleaFieldKind kinds[N_FORMULAS] = { ALEA_FIELD_FORMULA, ALEA_FIELD_FORMULA,
                                                   ALEA_FIELD_NUMBER,  ALEA_FIELD_NUMBER,
                                                   ALEA_FIELD_BONUS,   ALEA_FIELD_FORMULA };
  const char *titles[N_FORMULAS] = { C_ ("noun", "Roll"),     _ ("Damage"),
                                     _ ("Number of Attacks"), _ ("Save DC"),
                                     _ ("Added to the Roll"), _ ("Added to Damage") };
  Draft *draft = data;
  GtkBox *top = alea_form_add_section (draft->form, NULL);
  GtkListBox *group = alea_form_add_group (top);

  draft->name_field =
      alea_form_add_text (draft->form, group, ALEA_FIELD_TEXT, _ ("Name"), &draft->name);
  draft->summary = GTK_LABEL (alea_remark_new (NULL));
  draft->warning = GTK_LABEL (alea_remark_new (NULL));
  gtk_box_append (top, GTK_WIDGET (draft->summary));
  gtk_box_append (top, GTK_WIDGET (draft->warning));

  draft->pickers = alea_form_add_group (alea_form_add_section (draft->form, NULL));
  for (guint i = 0; i < draft->builder->pickers->len; i++)
    add_picker (draft, draft->builder->pickers->pdata[i]);

  draft->formula_section = alea_form_add_section (draft->form, _ ("Formulas"));
  group = alea_form_add_group (draft->formula_section);
  for (FormulaId id = 0; id < N_FORMULAS; id++)
    draft->formulas[id].field =
        alea_form_add_text (draft->form, group, kinds[id], titles[id], &draft->formulas[id].typed);
  return draft->name_field;
}

void
alea_present_builder_form (GtkWidget *parent, AleaContext *context, AleaBuilder *builder)
{
  static const AleaDraftFuncs funcs = { fill, NULL, commit, draft_free, finish };
  const AleaSheet *sheet = alea_context_get_sheet (context);
  g_autoptr (AleaSheet) usual = alea_builder_make (builder, sheet->game, NULL, NULL);
  GtkWidget *cancel =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("_Cancel"), "use-underline", TRUE, NULL);
  Draft *draft = g_new (Draft, 1);

  *draft = (Draft){ context, alea_form_new (context, &funcs, draft), builder };
  if (usual != NULL)
    draft->name =
        alea_sheet_make_name (sheet, ALEA_PART_ACTION, alea_name_of (usual->actions->pdata[0]));
  g_signal_connect_swapped (cancel, "clicked", G_CALLBACK (alea_compat_close_dialog), draft->form);
  alea_form_add_header_button (draft->form, cancel);
  alea_form_present (draft->form, parent, builder->label);
}
