#include "app/widgets/alea-lazy-list.h"

#include "app/widgets/alea-text-bin.h"

/* More than fit in a window of ordinary height. */
#define ROWS_AT_ONCE 20
/* How far a shadow or a focus ring may reach past its row. */
#define OVERHANG 6

/* A box that draws only its rows in view. A viewport would have them all drawn and then clipped. */
#define ALEA_TYPE_LAZY_COLUMN (alea_lazy_column_get_type ())
G_DECLARE_FINAL_TYPE (AleaLazyColumn, alea_lazy_column, ALEA, LAZY_COLUMN, GtkBox)

struct _AleaLazyColumn
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaLazyColumn, alea_lazy_column, GTK_TYPE_BOX)

static void
alea_lazy_column_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t view;
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (viewport, widget, &view))
    return;

  graphene_rect_inset (&view, 0, -OVERHANG);
  for (GtkWidget *row = gtk_widget_get_first_child (widget); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_compute_bounds (row, widget, &bounds) &&
        graphene_rect_intersection (&bounds, &view, NULL))
      gtk_widget_snapshot_child (widget, row, snapshot);
}

static void
alea_lazy_column_class_init (AleaLazyColumnClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = alea_lazy_column_snapshot;
}

static void
alea_lazy_column_init (AleaLazyColumn *self)
{
}

struct _AleaLazyList
{
  AdwBin parent_instance;

  GtkBox *column;
  GtkAdjustment *adjustment;
  GPtrArray *rows;
  guint n_rows;

  AleaRowNewFunc new_row;
  AleaRowFillFunc fill_row;
  gpointer data;

  guint next_stale;
  guint n_stale;
  guint idle;
};

G_DEFINE_FINAL_TYPE (AleaLazyList, alea_lazy_list, ADW_TYPE_BIN)

static void
set_length (AleaLazyList *self, guint length)
{
  while (self->rows->len > length)
    gtk_box_remove (self->column, g_ptr_array_steal_index (self->rows, self->rows->len - 1));

  while (self->rows->len < length)
    {
      GtkWidget *row = self->new_row (self->data);

      g_ptr_array_add (self->rows, row);
      gtk_box_append (self->column, row);
      self->fill_row (row, self->rows->len - 1, self->data);
    }
}

static void
refill_some (AleaLazyList *self)
{
  for (guint i = 0; i < ROWS_AT_ONCE && self->n_stale > 0; i++, self->n_stale--)
    {
      guint index = self->next_stale++ % self->rows->len;

      self->fill_row (self->rows->pdata[index], index, self->data);
    }
}

static gboolean
catch_up (gpointer data)
{
  AleaLazyList *self = data;
  double page = gtk_adjustment_get_page_size (self->adjustment);

  refill_some (self);
  if (self->n_stale > 0)
    return G_SOURCE_CONTINUE;

  self->idle = 0;
  if (page > 0 && gtk_adjustment_get_value (self->adjustment) + 2 * page >
                      gtk_adjustment_get_upper (self->adjustment))
    set_length (self, MIN (self->n_rows, self->rows->len + ROWS_AT_ONCE / 2));
  return G_SOURCE_REMOVE;
}

static void
schedule (AleaLazyList *self)
{
  if (self->idle == 0 && (self->n_stale > 0 || self->rows->len < self->n_rows))
    self->idle = g_idle_add (catch_up, self);
}

static void
scrolled_cb (AleaLazyList *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->column));
  schedule (self);
}

static guint
find_first_in_view (AleaLazyList *self)
{
  graphene_rect_t bounds;
  guint index = 0;

  while (index + 1 < self->rows->len &&
         gtk_widget_compute_bounds (self->rows->pdata[index], GTK_WIDGET (self), &bounds) &&
         bounds.origin.y + bounds.size.height < 0)
    index++;
  return index;
}

void
alea_lazy_list_refresh (AleaLazyList *self, guint n_rows)
{
  gboolean was_whole = self->rows->len == self->n_rows;

  self->n_rows = n_rows;
  set_length (self, MIN (self->rows->len, n_rows));
  self->next_stale = find_first_in_view (self);
  self->n_stale = self->rows->len;
  refill_some (self);

  set_length (self, MIN (n_rows, MAX (self->rows->len + (was_whole ? 1 : 0), ROWS_AT_ONCE)));
  schedule (self);
}

void
alea_lazy_list_clear (AleaLazyList *self)
{
  alea_lazy_list_refresh (self, 0);
  gtk_adjustment_set_value (self->adjustment, 0);
}

void
alea_lazy_list_rewind (AleaLazyList *self)
{
  set_length (self, MIN (self->rows->len, ROWS_AT_ONCE));
  self->n_stale = 0;
  gtk_adjustment_set_value (self->adjustment, 0);
}

GtkWidget *
alea_lazy_list_get_row (AleaLazyList *self, guint index)
{
  if (index >= self->n_rows)
    return NULL;

  set_length (self, MAX (self->rows->len, index + 1));
  return self->rows->pdata[index];
}

void
alea_lazy_list_set_factory (AleaLazyList *self, AleaRowNewFunc new_row, AleaRowFillFunc fill_row,
                            gpointer data)
{
  self->new_row = new_row;
  self->fill_row = fill_row;
  self->data = data;
}

void
alea_lazy_list_set_max_height (AleaLazyList *self, int height)
{
  g_object_set (adw_bin_get_child (ADW_BIN (self)), "propagate-natural-height", TRUE,
                "max-content-height", height, NULL);
}

void
alea_lazy_list_set_header (AleaLazyList *self, GtkWidget *header)
{
  gtk_box_append (self->column, header);
}

/* What the rows show may change while they are hidden, so they wait for the next refresh. */
static void
alea_lazy_list_unmap (GtkWidget *widget)
{
  g_clear_handle_id (&ALEA_LAZY_LIST (widget)->idle, g_source_remove);
  GTK_WIDGET_CLASS (alea_lazy_list_parent_class)->unmap (widget);
}

static void
alea_lazy_list_dispose (GObject *object)
{
  AleaLazyList *self = ALEA_LAZY_LIST (object);

  self->n_rows = self->n_stale = 0;
  g_clear_handle_id (&self->idle, g_source_remove);
  G_OBJECT_CLASS (alea_lazy_list_parent_class)->dispose (object);
}

static void
alea_lazy_list_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_LAZY_LIST (object)->rows);
  G_OBJECT_CLASS (alea_lazy_list_parent_class)->finalize (object);
}

static void
alea_lazy_list_class_init (AleaLazyListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = alea_lazy_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = alea_lazy_list_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = alea_lazy_list_unmap;
}

static void
alea_lazy_list_init (AleaLazyList *self)
{
  GtkWidget *column =
      g_object_new (ALEA_TYPE_LAZY_COLUMN, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *bin =
      g_object_new (ALEA_TYPE_TEXT_BIN, "valign", GTK_ALIGN_START, "child", column, NULL);
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "vscroll-policy",
                                      GTK_SCROLL_NATURAL, "child", bin, NULL);
  GtkScrolledWindow *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP,
                    "hscrollbar-policy", GTK_POLICY_NEVER, "child", viewport, NULL);

  self->column = GTK_BOX (column);
  self->adjustment = gtk_scrolled_window_get_vadjustment (scroller);
  self->rows = g_ptr_array_new ();
  gtk_widget_add_css_class (column, "sheet-page");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (scroller));
  g_signal_connect_object (self->adjustment, "changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
}
