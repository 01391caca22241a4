#include "app/history/alea-row-filler.h"

#include "app/results/alea-roll-card.h"

/* Rows this far out of view get their cards too. */
#define MARGIN_ROWS 10
#define AIMED_ROWS 5

/* That of a card with one line of dice. */
#define BLANK_HEIGHT 84

struct _AleaRowFiller
{
  GObject parent_instance;

  /* Weak. */
  GtkListView *view;
  AleaGame *game;
  AleaRollList *list;

  /* Each GtkListItem that has a row, and those among them that have no card yet. */
  GHashTable *bound;
  GHashTable *blank;
  guint aim;
  guint idle;
};

G_DEFINE_FINAL_TYPE (AleaRowFiller, alea_row_filler, G_TYPE_OBJECT)

/* A row is a box that holds nothing, or the title of a log and a card; those are made once. */
static void
show_row (AleaRowFiller *self, GtkListItem *list_item, AleaRollRow *row)
{
  GtkWidget *box = gtk_list_item_get_child (list_item);
  const char *title = row ? alea_roll_row_get_log_title (row) : NULL;
  GtkWidget *label;
  GtkWidget *card;

  gtk_widget_set_size_request (box, -1, row ? -1 : BLANK_HEIGHT);
  (row ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (box, "card");
  if (gtk_widget_get_first_child (box) == NULL)
    {
      if (row == NULL)
        return;
      label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_widget_add_css_class (label, "log-caption");
      gtk_box_append (GTK_BOX (box), label);
      gtk_box_append (GTK_BOX (box), alea_roll_card_new (self->game));
    }

  label = gtk_widget_get_first_child (box);
  card = gtk_widget_get_last_child (box);
  gtk_label_set_text (GTK_LABEL (label), title ? title : "");
  gtk_widget_set_visible (label, title != NULL);
  alea_roll_card_set_item (ALEA_ROLL_CARD (card), row ? alea_roll_row_get_item (row) : NULL);
  gtk_widget_set_visible (card, row != NULL);
}

/* FALSE if the roll has to be read first. */
static gboolean
fill (AleaRowFiller *self, GtkListItem *list_item)
{
  AleaRollRow *row = gtk_list_item_get_item (list_item);

  alea_roll_list_load (self->list, row);
  if (alea_roll_row_get_item (row) == NULL)
    return FALSE;

  g_hash_table_remove (self->blank, list_item);
  show_row (self, list_item, row);
  return TRUE;
}

static gboolean
find_rows_in_view (AleaRowFiller *self, guint *first, guint *last)
{
  float height = (float)gtk_widget_get_height (GTK_WIDGET (self->view));
  GHashTableIter iter;
  gpointer list_item;

  *first = G_MAXUINT;
  *last = 0;
  for (g_hash_table_iter_init (&iter, self->bound);
       g_hash_table_iter_next (&iter, &list_item, NULL);)
    {
      GtkWidget *box = gtk_list_item_get_child (list_item);
      graphene_rect_t bounds;

      if (!gtk_widget_get_mapped (box) ||
          !gtk_widget_compute_bounds (box, GTK_WIDGET (self->view), &bounds) ||
          bounds.size.height <= 0 || bounds.origin.y > height ||
          bounds.origin.y + bounds.size.height < 0)
        continue;
      *first = MIN (*first, gtk_list_item_get_position (list_item));
      *last = MAX (*last, gtk_list_item_get_position (list_item));
    }
  return *first <= *last;
}

static guint
measure_distance (GtkListItem *list_item, guint first, guint last)
{
  guint position = gtk_list_item_get_position (list_item);

  return position < first ? first - position : position > last ? position - last : 0;
}

/* Makes one card, the nearest that is missing, and has the others read meanwhile. */
static gboolean
fill_nearest_cb (gpointer data)
{
  AleaRowFiller *self = data;
  GtkListItem *nearest = NULL;
  guint first = self->aim;
  guint last = self->aim;
  GHashTableIter iter;
  gpointer list_item;
  gboolean has_place = self->view != NULL && (self->aim != GTK_INVALID_LIST_POSITION ||
                                              find_rows_in_view (self, &first, &last));

  if (has_place && self->aim == GTK_INVALID_LIST_POSITION && first < MARGIN_ROWS)
    alea_roll_list_find_all (self->list);

  g_hash_table_iter_init (&iter, self->blank);
  while (has_place && g_hash_table_iter_next (&iter, &list_item, NULL))
    {
      guint distance = measure_distance (list_item, first, last);

      if (distance > MARGIN_ROWS)
        continue;
      alea_roll_list_load (self->list, gtk_list_item_get_item (list_item));
      if (alea_roll_row_get_item (gtk_list_item_get_item (list_item)) != NULL &&
          (nearest == NULL || distance < measure_distance (nearest, first, last)))
        nearest = list_item;
    }

  if (nearest != NULL)
    return fill (self, nearest);
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

static void
fill_soon (AleaRowFiller *self)
{
  if (self->idle == 0 && self->list != NULL)
    self->idle = g_idle_add (fill_nearest_cb, self);
}

void
alea_row_filler_aim (AleaRowFiller *self, guint position)
{
  g_autoptr (GList) blank = g_hash_table_get_keys (self->blank);

  self->aim = position;
  for (const GList *link = blank; link != NULL; link = link->next)
    if (measure_distance (link->data, position, position) <= AIMED_ROWS)
      fill (self, link->data);
  fill_soon (self);
}

static void
set_up_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  gtk_list_item_set_activatable (list_item, FALSE);
  gtk_list_item_set_child (list_item, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  show_row (self, list_item, NULL);
}

static void
bind_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  g_hash_table_add (self->bound, list_item);
  g_hash_table_add (self->blank, list_item);
  if (measure_distance (list_item, self->aim, self->aim) <= AIMED_ROWS)
    fill (self, list_item);
  fill_soon (self);
}

static void
unbind_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  g_hash_table_remove (self->bound, list_item);
  if (!g_hash_table_remove (self->blank, list_item))
    show_row (self, list_item, NULL);
}

/* Which rows are in view is known only after layout, and anything may cause one. */
static void
mapped_cb (AleaRowFiller *self, GtkWidget *view)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (view);

  g_signal_handlers_disconnect_by_data (clock, self);
  g_signal_connect_object (clock, "layout", G_CALLBACK (fill_soon), self, G_CONNECT_SWAPPED);
  fill_soon (self);
}

void
alea_row_filler_set_list (AleaRowFiller *self, AleaRollList *list)
{
  g_set_object (&self->list, list);
  g_signal_connect_object (list, "row-loaded", G_CALLBACK (fill_soon), self, G_CONNECT_SWAPPED);
}

static void
alea_row_filler_finalize (GObject *object)
{
  AleaRowFiller *self = ALEA_ROW_FILLER (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_weak_pointer (&self->view);
  g_clear_object (&self->list);
  g_hash_table_unref (self->bound);
  g_hash_table_unref (self->blank);
  G_OBJECT_CLASS (alea_row_filler_parent_class)->finalize (object);
}

static void
alea_row_filler_class_init (AleaRowFillerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_row_filler_finalize;
}

static void
alea_row_filler_init (AleaRowFiller *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->blank = g_hash_table_new (NULL, NULL);
  self->aim = GTK_INVALID_LIST_POSITION;
}

AleaRowFiller *
alea_row_filler_new (GtkListView *view, AleaGame *game)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  AleaRowFiller *self = g_object_new (ALEA_TYPE_ROW_FILLER, NULL);

  self->game = game;
  g_set_weak_pointer (&self->view, view);
  g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "map", G_CALLBACK (mapped_cb), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (view, factory);
  return self;
}
