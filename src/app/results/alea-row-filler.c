#include "app/results/alea-row-filler.h"

#include <glib/gi18n.h>

#include "app/results/alea-event-line.h"
#include "app/results/alea-roll-card.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

/* Rows this far out of view get their cards too, and so do all those of a short list. */
#define MARGIN_ROWS 3
#define SHORT_LIST_LENGTH 16

/* Older rolls are looked for when the view comes this near the start of the list. */
#define LOOKAHEAD_ROWS 10

/* Less of a card than this needs no title, and that much of its top holds its own. */
#define MIN_TITLED_HEIGHT 130
#define TITLE_HEIGHT 30

/* That of a card with one line of dice. */
#define BLANK_HEIGHT 84

struct _AleaRowFiller
{
  GObject parent_instance;

  /* Weak. */
  GtkListView *view;
  AleaContext *context;
  AleaRollList *list;

  /* Each GtkListItem that has a row, and those among them that have no card yet. */
  GHashTable *bound;
  GHashTable *blank;
  guint aim;
  guint idle;
};

G_DEFINE_FINAL_TYPE (AleaRowFiller, alea_row_filler, G_TYPE_OBJECT)

/* A row is a box, which gets each of its children when it first needs it. */
static GtkWidget *
get_part (GtkListItem *list_item, const char *name)
{
  return g_object_get_data (G_OBJECT (gtk_list_item_get_child (list_item)), name);
}

static GtkWidget *
add_part (GtkListItem *list_item, const char *name, GtkWidget *part)
{
  GtkWidget *box = gtk_list_item_get_child (list_item);

  g_object_set_data (G_OBJECT (box), name, part);
  gtk_box_prepend (GTK_BOX (box), part);
  return part;
}

static void
show_blank (GtkListItem *list_item, gboolean is_blank)
{
  GtkWidget *box = gtk_list_item_get_child (list_item);

  gtk_widget_set_size_request (box, -1, is_blank ? BLANK_HEIGHT : -1);
  alea_widget_set_css_class (box, "blank-row", is_blank);
  for (GtkWidget *part = gtk_widget_get_first_child (box); part != NULL;
       part = gtk_widget_get_next_sibling (part))
    gtk_widget_set_visible (part, FALSE);
}

static void
show_event (GtkListItem *list_item, AleaRollItem *item)
{
  GtkWidget *line = get_part (list_item, "event");

  if (line == NULL)
    line = add_part (list_item, "event", alea_event_line_new ());
  alea_event_line_set_item (ALEA_EVENT_LINE (line), item);
  gtk_widget_set_visible (line, TRUE);
}

static void
show_card (AleaRowFiller *self, GtkListItem *list_item)
{
  AleaRollRow *row = gtk_list_item_get_item (list_item);
  const char *title = alea_roll_row_get_log_title (row);
  GtkWidget *caption = get_part (list_item, "caption");
  GtkWidget *card = get_part (list_item, "card");

  g_hash_table_remove (self->blank, list_item);
  show_blank (list_item, FALSE);
  if (alea_roll_item_get_event (alea_roll_row_get_item (row)) != NULL)
    {
      show_event (list_item, alea_roll_row_get_item (row));
      return;
    }

  if (card == NULL)
    card = add_part (list_item, "card", alea_roll_card_new (self->context));
  alea_roll_card_set_item (ALEA_ROLL_CARD (card), alea_roll_row_get_item (row));
  gtk_widget_set_visible (card, TRUE);

  if (caption == NULL && title != NULL)
    caption =
        add_part (list_item, "caption",
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "css-classes", (const char *[]){ "log-caption", NULL }, NULL));
  if (caption != NULL)
    alea_label_show_text (GTK_LABEL (caption), title);
}

static void
unpack_cb (GtkWidget *button, AleaRowFiller *self)
{
  gtk_widget_set_sensitive (button, FALSE);
  alea_roll_list_load (self->list, g_object_get_data (G_OBJECT (button), "row"), TRUE);
}

static void
offer_unpacking (AleaRowFiller *self, GtkListItem *list_item)
{
  GtkWidget *button = get_part (list_item, "unpack");

  if (button == NULL)
    {
      button = add_part (list_item, "unpack",
                         gtk_button_new_with_label (_ ("Show This Very Large Roll")));
      gtk_widget_add_css_class (button, "large-roll");
      gtk_widget_add_css_class (button, "flat");
      g_signal_connect_object (button, "clicked", G_CALLBACK (unpack_cb), self, 0);
    }

  g_object_set_data_full (G_OBJECT (button), "row",
                          g_object_ref (gtk_list_item_get_item (list_item)), g_object_unref);
  gtk_widget_set_sensitive (button, TRUE);
  gtk_widget_set_visible (button, TRUE);
}

/* Whether the row's roll is at hand. If not, it is on its way, or waits to be asked for. */
static gboolean
load (AleaRowFiller *self, GtkListItem *list_item)
{
  AleaRollRow *row = gtk_list_item_get_item (list_item);

  if (!alea_roll_list_load (self->list, row, FALSE))
    offer_unpacking (self, list_item);
  return alea_roll_row_get_item (row) != NULL;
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

AleaRollItem *
alea_row_filler_find_cut_roll (AleaRowFiller *self)
{
  GHashTableIter iter;
  gpointer list_item;

  for (g_hash_table_iter_init (&iter, self->bound);
       g_hash_table_iter_next (&iter, &list_item, NULL);)
    {
      GtkWidget *card = get_part (list_item, "card");
      graphene_rect_t bounds;

      if (card != NULL && gtk_widget_get_mapped (card) &&
          gtk_widget_compute_bounds (card, GTK_WIDGET (self->view), &bounds) &&
          bounds.origin.y < -TITLE_HEIGHT &&
          bounds.origin.y + bounds.size.height > MIN_TITLED_HEIGHT)
        return alea_roll_row_get_item (gtk_list_item_get_item (list_item));
    }
  return NULL;
}

double
alea_row_filler_find_tall_row (AleaRowFiller *self, guint position)
{
  GHashTableIter iter;
  gpointer list_item;

  for (g_hash_table_iter_init (&iter, self->bound);
       g_hash_table_iter_next (&iter, &list_item, NULL);)
    {
      GtkWidget *box = gtk_list_item_get_child (list_item);
      graphene_rect_t bounds;

      if (gtk_list_item_get_position (list_item) == position && gtk_widget_get_mapped (box) &&
          gtk_widget_compute_bounds (gtk_widget_get_parent (box), GTK_WIDGET (self->view),
                                     &bounds) &&
          bounds.size.height > (float)gtk_widget_get_height (GTK_WIDGET (self->view)))
        return (double)bounds.origin.y;
    }
  return 0;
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

  if (has_place && self->aim == GTK_INVALID_LIST_POSITION && first < LOOKAHEAD_ROWS)
    alea_roll_list_find_all (self->list);

  g_hash_table_iter_init (&iter, self->blank);
  while (has_place && g_hash_table_iter_next (&iter, &list_item, NULL))
    {
      guint distance = measure_distance (list_item, first, last);

      if ((distance <= MARGIN_ROWS || g_hash_table_size (self->bound) <= SHORT_LIST_LENGTH) &&
          load (self, list_item) &&
          (nearest == NULL || distance < measure_distance (nearest, first, last)))
        nearest = list_item;
    }

  if (nearest != NULL)
    {
      show_card (self, nearest);
      return G_SOURCE_CONTINUE;
    }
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
    if (measure_distance (link->data, position, position) <= MARGIN_ROWS && load (self, link->data))
      show_card (self, link->data);
  fill_soon (self);
}

/* The rows that are aimed at do not wait for an idle moment, which comes only after a frame. */
static void
row_loaded_cb (AleaRowFiller *self)
{
  alea_row_filler_aim (self, self->aim);
}

static void
set_up_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  gtk_list_item_set_activatable (list_item, FALSE);
  gtk_list_item_set_child (list_item, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  show_blank (list_item, TRUE);
}

static void
bind_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  g_hash_table_add (self->bound, list_item);
  g_hash_table_add (self->blank, list_item);
  if (measure_distance (list_item, self->aim, self->aim) <= MARGIN_ROWS && load (self, list_item))
    show_card (self, list_item);
  fill_soon (self);
}

static void
unbind_cb (AleaRowFiller *self, GtkListItem *list_item)
{
  g_hash_table_remove (self->bound, list_item);
  g_hash_table_remove (self->blank, list_item);
  if (get_part (list_item, "card") != NULL)
    alea_roll_card_set_item (ALEA_ROLL_CARD (get_part (list_item, "card")), NULL);
  if (get_part (list_item, "event") != NULL)
    alea_event_line_set_item (ALEA_EVENT_LINE (get_part (list_item, "event")), NULL);
  show_blank (list_item, TRUE);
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
  if (self->list != NULL)
    g_signal_handlers_disconnect_by_data (self->list, self);
  g_set_object (&self->list, list);
  g_signal_connect_object (list, "row-loaded", G_CALLBACK (row_loaded_cb), self, G_CONNECT_SWAPPED);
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
alea_row_filler_new (GtkListView *view, AleaContext *context)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  AleaRowFiller *self = g_object_new (ALEA_TYPE_ROW_FILLER, NULL);

  self->context = context;
  g_set_weak_pointer (&self->view, view);
  g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "map", G_CALLBACK (mapped_cb), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (view, factory);
  return self;
}
