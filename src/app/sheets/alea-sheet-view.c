#include "app/sheets/alea-sheet-view.h"

#include "app/model/folding.h"
#include "app/sheets/alea-action-row.h"
#include "app/sheets/alea-action-tile.h"
#include "app/sheets/alea-choices-bar.h"
#include "app/sheets/alea-counter-row.h"
#include "app/sheets/alea-group-heading.h"
#include "app/sheets/alea-status-bar.h"
#include "app/sheets/value-tiles.h"
#include "app/widgets/alea-lazy-list.h"
#include "app/widgets/widget.h"
#include "sheet/layout.h"

struct _AleaSheetView
{
  AdwBin parent_instance;

  AleaStatusBar *status;
  GtkWidget *header;
  GtkFlowBox *values;
  AleaChoicesBar *choices;
  AleaLazyList *lines;

  AleaContext *context;
  GArray *layout;
  GPtrArray *general_prompts;
  gboolean is_compact;
};

G_DEFINE_FINAL_TYPE (AleaSheetView, alea_sheet_view, ADW_TYPE_BIN)

/* A line is a box with a heading, its content, or both. */
static GtkWidget *
new_line (gpointer data)
{
  return gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
}

/* Makes @part, which may be NULL, one of @type in its place after @previous; or with G_TYPE_NONE
 * removes it. */
static GtkWidget *
ensure_part (GtkWidget *box, GtkWidget *previous, GtkWidget *part, GType type)
{
  if (part != NULL && G_OBJECT_TYPE (part) == type)
    return part;
  if (part != NULL)
    gtk_box_remove (GTK_BOX (box), part);
  if (type == G_TYPE_NONE)
    return NULL;

  part = g_object_new (type, "vexpand", FALSE, NULL);
  gtk_box_insert_child_after (GTK_BOX (box), part, previous);
  return part;
}

static void
show_tiles (GtkWidget *pair, AleaContext *context, const AleaSheetLine *line)
{
  GtkWidget *second;

  if (gtk_widget_get_first_child (pair) == NULL)
    {
      g_object_set (pair, "homogeneous", TRUE, "spacing", 6, NULL);
      gtk_widget_add_css_class (pair, "tiles");
      gtk_box_append (GTK_BOX (pair), g_object_new (ALEA_TYPE_ACTION_TILE, NULL));
      gtk_box_append (GTK_BOX (pair), adw_bin_new ());
    }

  alea_action_tile_show (ALEA_ACTION_TILE (gtk_widget_get_first_child (pair)), context,
                         line->indices[0]);
  second = gtk_widget_get_last_child (pair);
  if (line->indices[1] == ALEA_NO_INDEX)
    {
      adw_bin_set_child (ADW_BIN (second), NULL);
      return;
    }

  if (adw_bin_get_child (ADW_BIN (second)) == NULL)
    adw_bin_set_child (ADW_BIN (second), g_object_new (ALEA_TYPE_ACTION_TILE, NULL));
  alea_action_tile_show (ALEA_ACTION_TILE (adw_bin_get_child (ADW_BIN (second))), context,
                         line->indices[1]);
}

static void
fill_line (GtkWidget *box, guint index, gpointer data)
{
  AleaSheetView *self = data;
  const AleaSheetLine *line = &g_array_index (self->layout, AleaSheetLine, index);
  GType type = line->kind == ALEA_LINE_ROW       ? ALEA_TYPE_ACTION_ROW
               : line->kind == ALEA_LINE_COUNTER ? ALEA_TYPE_COUNTER_ROW
               : line->kind == ALEA_LINE_TILES   ? GTK_TYPE_BOX
                                                 : G_TYPE_NONE;
  GtkWidget *first = gtk_widget_get_first_child (box);
  GtkWidget *heading = ensure_part (box, NULL, ALEA_IS_GROUP_HEADING (first) ? first : NULL,
                                    line->heading ? ALEA_TYPE_GROUP_HEADING : G_TYPE_NONE);
  GtkWidget *content = ensure_part (
      box, heading,
      heading ? gtk_widget_get_next_sibling (heading) : gtk_widget_get_first_child (box), type);

  if (heading != NULL)
    alea_group_heading_show (ALEA_GROUP_HEADING (heading), self->context, line);
  if (content == NULL)
    return;

  alea_widget_set_css_class (content, "first", line->is_first);
  alea_widget_set_css_class (content, "last", line->is_last);
  if (line->kind == ALEA_LINE_ROW)
    alea_action_row_show (ALEA_ACTION_ROW (content), self->context, line->indices[0],
                          self->general_prompts);
  else if (line->kind == ALEA_LINE_COUNTER)
    alea_counter_row_show (ALEA_COUNTER_ROW (content), self->context, line->indices[0]);
  else
    show_tiles (content, self->context, line);
}

static void
refresh (AleaSheetView *self)
{
  AleaLibrary *library = alea_context_get_library (self->context);
  AleaSheetItem *stored = alea_library_get_current (library);
  gboolean is_seen = stored != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));
  g_auto (GStrv) folded = is_seen ? alea_context_list_folded (self->context) : NULL;
  gboolean is_compact;

  /* A hidden view keeps no buttons, which could be pressed for the wrong action by assistive tools.
   */
  if (!is_seen)
    alea_lazy_list_clear (self->lines);
  if (!is_seen)
    return;

  g_clear_pointer (&self->layout, g_array_unref);
  self->layout =
      alea_sheet_lay_out (alea_sheet_item_get_sheet (stored), alea_library_get_scope (library));
  alea_sheet_fold_lines (self->layout, (const char *const *)folded);
  g_clear_pointer (&self->general_prompts, g_ptr_array_unref);
  self->general_prompts = alea_sheet_list_general_prompts (alea_sheet_item_get_sheet (stored));
  alea_lazy_list_refresh (self->lines, self->layout->len);
  alea_show_value_tiles (self->values, alea_sheet_item_get_sheet (stored),
                         alea_library_get_active_scope (library));
  is_compact = self->is_compact && alea_library_is_lent (library, stored);
  alea_status_bar_set_compact (self->status, is_compact);
  if (is_compact)
    gtk_widget_set_visible (GTK_WIDGET (self->values), FALSE);
  alea_choices_bar_refresh (self->choices, self->general_prompts);
}

void
alea_sheet_view_set_compact (AleaSheetView *self, gboolean is_compact)
{
  self->is_compact = is_compact;
  refresh (self);
}

/* The chance to drop a target follows its hit points. */
static void
stepped_cb (AleaSheetView *self)
{
  if (alea_context_get_targets (self->context)->len > 0)
    refresh (self);
}

static void
alea_sheet_view_finalize (GObject *object)
{
  g_clear_pointer (&ALEA_SHEET_VIEW (object)->layout, g_array_unref);
  g_clear_pointer (&ALEA_SHEET_VIEW (object)->general_prompts, g_ptr_array_unref);
  G_OBJECT_CLASS (alea_sheet_view_parent_class)->finalize (object);
}

static void
alea_sheet_view_class_init (AleaSheetViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_view_finalize;
  g_type_ensure (ALEA_TYPE_CHOICES_BAR);
  g_type_ensure (ALEA_TYPE_LAZY_LIST);
  g_type_ensure (ALEA_TYPE_STATUS_BAR);
  alea_widget_class_set_template (widget_class, "sheets/alea-sheet-view.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, status);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, header);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, values);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, choices);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetView, lines);
}

static void
alea_sheet_view_init (AleaSheetView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_lazy_list_set_header (self->lines, self->header);
}

GtkWidget *
alea_sheet_view_new (AleaContext *context)
{
  static const char *const choices[] = { "notify::advantage",    "notify::target",
                                         "notify::target-kinds", "notify::bonus",
                                         "notify::targets",      "notify::attackers" };
  AleaSheetView *self = g_object_new (ALEA_TYPE_SHEET_VIEW, NULL);

  self->context = context;
  g_object_set (self->status, "context", context, NULL);
  g_object_set (self->choices, "context", context, NULL);
  alea_lazy_list_set_factory (self->lines, new_line, fill_line, self);
  g_signal_connect_object (alea_context_get_library (context), "notify::current",
                           G_CALLBACK (alea_lazy_list_rewind), self->lines, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::scope",
                           G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    g_signal_connect_object (context, choices[i], G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (stepped_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_settings (context), "changed::folded-groups",
                           G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
  return GTK_WIDGET (self);
}
