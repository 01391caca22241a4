#include "app/sheets/alea-effect-popover.h"

#include <glib/gi18n.h>

#include "app/model/switching.h"
#include "app/sheets/alea-effect-chip.h"
#include "app/widgets/alea-lazy-list.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/preview.h"
#include "sheet/effect-search.h"
#include "sheet/toggles.h"

#define MAX_LIST_HEIGHT 300
#define MAX_LINE_LENGTH 28

struct _AleaEffectPopover
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  AleaLazyList *list;
  GtkWidget *nothing_found;

  AleaContext *context;
  AleaSheetItem *item;
  /* As of its opening: the sheet, its game's effects, and those of both that fit the text. */
  AleaSheet *sheet;
  GPtrArray *effects;
  GPtrArray *found;
  int amount;
};

G_DEFINE_FINAL_TYPE (AleaEffectPopover, alea_effect_popover, GTK_TYPE_POPOVER)

static void
choose (AleaEffectPopover *self, guint index)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (AleaEffectPopover) held = g_object_ref (self);
  const AleaOption *effect = index < held->found->len ? self->found->pdata[index] : NULL;

  if (effect == NULL)
    return;

  gtk_popover_popdown (GTK_POPOVER (self));
  if (self->item == NULL)
    {
      alea_context_switch_effect_of_targets (self->context, effect, self->amount);
      return;
    }
  alea_tell_of_lost_concentration (
      window,
      self->amount == 0 && g_ptr_array_find (self->sheet->toggles, effect, NULL)
          ? alea_context_switch_toggle (self->context, self->item, effect->name, !effect->is_on)
          : alea_context_start_effect (self->context, self->item, effect, self->amount));
}

static void
row_clicked_cb (AleaEffectPopover *self, GObject *row)
{
  choose (self, GPOINTER_TO_UINT (g_object_get_data (row, "index")));
}

static void
entered_cb (AleaEffectPopover *self)
{
  choose (self, 0);
}

static GtkWidget *
new_line (const char *css_class)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                       PANGO_ELLIPSIZE_END, "max-width-chars", MAX_LINE_LENGTH, "single-line-mode",
                       TRUE, "css-classes", (const char *[]){ css_class, NULL }, NULL);
}

static GtkWidget *
new_row (gpointer self)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "margin-top", 4,
                                "margin-bottom", 4, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_BUTTON, "child", grid, "has-frame", FALSE, NULL);

  gtk_grid_attach (grid, new_line (NULL), 0, 0, 1, 1);
  gtk_grid_attach (grid, new_line ("remark"), 0, 1, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, "icon-name",
                                 "object-select-symbolic", NULL),
                   1, 0, 1, 2);
  g_signal_connect_swapped (row, "clicked", G_CALLBACK (row_clicked_cb), self);
  return row;
}

static void
fill_row (GtkWidget *row, guint index, gpointer data)
{
  AleaEffectPopover *self = data;
  const AleaOption *effect = self->found->pdata[index];
  GtkGrid *grid = GTK_GRID (gtk_button_get_child (GTK_BUTTON (row)));
  g_autoptr (AleaScope) scope = effect->note ? NULL : alea_sheet_new_scope (self->sheet, NULL);
  g_autofree char *summary = effect->note ? g_strdup (effect->note)
                                          : alea_preview_toggle (self->sheet, scope, effect, NULL);

  g_object_set_data (G_OBJECT (row), "index", GUINT_TO_POINTER (index));
  alea_label_show_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 0)), effect->name);
  alea_label_show_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 1)), summary);
  gtk_widget_set_visible (gtk_grid_get_child_at (grid, 1, 0), effect->is_on);
  alea_widget_set_tip (row, summary);
  alea_widget_set_label (row, effect->is_on ? C_ ("effect", "End %s") : C_ ("effect", "Start %s"),
                         effect->name);
}

static void
search (AleaEffectPopover *self)
{
  alea_lazy_list_clear (self->list);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  self->found = alea_sheet_search_effects (self->sheet, self->effects,
                                           gtk_editable_get_text (self->entry), &self->amount);
  alea_lazy_list_refresh (self->list, self->found->len);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->found->len > 0);
  gtk_widget_set_visible (self->nothing_found, self->found->len == 0);
}

static void
forget_sheet (AleaEffectPopover *self)
{
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_clear_pointer (&self->effects, g_ptr_array_unref);
  g_clear_pointer (&self->sheet, alea_sheet_unref);
}

static void
alea_effect_popover_show (GtkWidget *widget)
{
  AleaEffectPopover *self = ALEA_EFFECT_POPOVER (widget);

  forget_sheet (self);
  self->sheet = alea_sheet_ref (alea_sheet_item_get_sheet (
      self->item ? self->item : alea_context_get_targets (self->context)->pdata[0]));
  self->effects = alea_sheet_list_game_effects (self->sheet);
  if (gtk_editable_get_text (self->entry)[0] != '\0')
    gtk_editable_set_text (self->entry, "");
  else
    search (self);
  GTK_WIDGET_CLASS (alea_effect_popover_parent_class)->show (widget);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
alea_effect_popover_finalize (GObject *object)
{
  forget_sheet (ALEA_EFFECT_POPOVER (object));
  g_clear_object (&ALEA_EFFECT_POPOVER (object)->item);
  G_OBJECT_CLASS (alea_effect_popover_parent_class)->finalize (object);
}

static void
alea_effect_popover_class_init (AleaEffectPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_effect_popover_finalize;
  widget_class->show = alea_effect_popover_show;
  g_type_ensure (ALEA_TYPE_LAZY_LIST);
  alea_widget_class_set_template (widget_class, "sheets/alea-effect-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEffectPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectPopover, list);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectPopover, nothing_found);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
alea_effect_popover_init (AleaEffectPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_lazy_list_set_factory (self->list, new_row, fill_row, self);
  alea_lazy_list_set_max_height (self->list, MAX_LIST_HEIGHT);
}

GtkWidget *
alea_effect_popover_new (AleaContext *context, AleaSheetItem *item)
{
  AleaEffectPopover *self = g_object_new (ALEA_TYPE_EFFECT_POPOVER, NULL);

  self->context = context;
  g_set_object (&self->item, item);
  return GTK_WIDGET (self);
}
