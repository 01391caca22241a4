#include "app/results/alea-results-pane.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/helpers.h"
#include "app/results/alea-roll-card.h"
#include "app/results/card-commands.h"

/* A list only guesses the heights of rows that it has not shown, so scrolling takes a few frames.
 */
#define SETTLING_FRAMES 4

typedef enum
{
  ORDER_BY_TIME,
  ORDER_BY_TOTAL,
  ORDER_BY_NAME,
} Order;

struct _AleaResultsPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkListView *list;
  GtkWidget *empty_page;

  AleaGame *game;
  AleaLog *log;
  GSettings *settings;
  GtkSortListModel *sorted;

  gboolean has_loaded;
  guint scroll_position;
  guint scroll_frames_left;
  gboolean is_at_end;
};

G_DEFINE_FINAL_TYPE (AleaResultsPane, alea_results_pane, ADW_TYPE_BIN)

static guint
count_items (AleaResultsPane *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->sorted));
}

static Order
get_order (AleaResultsPane *self)
{
  return (Order)g_settings_get_enum (self->settings, "result-order");
}

/* Layout: a short list sits at the bottom, next to the entry. Aligning it there would not do, as a
 * list view measures its rows without knowing the width at which they wrap. */

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (GTK_WIDGET (ALEA_RESULTS_PANE (widget)->stack), orientation, -1, minimum,
                      natural, NULL, NULL);
}

static int
measure_height (GtkWidget *widget, int width)
{
  int minimum;

  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, width, &minimum, NULL, NULL, NULL);
  return minimum;
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (widget);
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list));
  int used = row ? 0 : height;

  for (; row != NULL && used < height; row = gtk_widget_get_next_sibling (row))
    used += measure_height (row, width);
  used = MIN (MAX (used, measure_height (GTK_WIDGET (self->stack), width)), height);
  gtk_widget_size_allocate (GTK_WIDGET (self->stack),
                            &(GtkAllocation){ 0, height - used, width, used }, -1);
}

/* Scrolling */

static gboolean
scroll_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (widget);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);

  if (self->scroll_position + 1 == count_items (self) && self->scroll_frames_left < SETTLING_FRAMES)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  else if (self->scroll_position < count_items (self))
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u",
                                self->scroll_position);
  return --self->scroll_frames_left > 0;
}

static void
scroll_to (AleaResultsPane *self, guint position)
{
  if (self->scroll_frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_tick_cb, NULL, NULL);
  self->scroll_position = position;
  self->scroll_frames_left = SETTLING_FRAMES;
}

static void
scroll_to_start_of_order (AleaResultsPane *self)
{
  if (count_items (self) > 0)
    scroll_to (self, get_order (self) == ORDER_BY_TIME ? count_items (self) - 1 : 0);
}

static void
scrolled_cb (AleaResultsPane *self, GtkAdjustment *adjustment)
{
  self->is_at_end =
      gtk_adjustment_get_value (adjustment) + gtk_adjustment_get_page_size (adjustment) >=
      gtk_adjustment_get_upper (adjustment) - 1;
}

/* The newest roll stays in view when the window, or the text under the entry, changes size. */
static void
resized_cb (AleaResultsPane *self)
{
  if (self->is_at_end && self->scroll_frames_left == 0 && get_order (self) == ORDER_BY_TIME)
    scroll_to_start_of_order (self);
}

static void
edge_reached_cb (AleaResultsPane *self, GtkPositionType edge)
{
  if (edge == GTK_POS_TOP && self->scroll_frames_left == 0 && get_order (self) == ORDER_BY_TIME)
    alea_log_load_older (self->log);
}

static void
show_page (AleaResultsPane *self)
{
  gtk_stack_set_visible_child (self->stack, count_items (self) > 0 ? GTK_WIDGET (self->scroller)
                                                                   : self->empty_page);
}

static void
loaded_cb (AleaResultsPane *self)
{
  show_page (self);
  if (!self->has_loaded)
    scroll_to_start_of_order (self);
  self->has_loaded = TRUE;
}

static void
rolled_cb (AleaResultsPane *self, AleaRollItem *item)
{
  show_page (self);
  for (guint position = count_items (self); position-- > 0;)
    {
      g_autoptr (AleaRollItem) candidate =
          g_list_model_get_item (G_LIST_MODEL (self->sorted), position);

      if (candidate == item)
        {
          scroll_to (self, position);
          return;
        }
    }
}

/* Sorting; ties stay in the order of time. */

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  double left = alea_record_get_total (alea_roll_item_get_record ((AleaRollItem *)a));
  double right = alea_record_get_total (alea_roll_item_get_record ((AleaRollItem *)b));

  if (isnan (left) || isnan (right))
    return !!isnan (left) - !!isnan (right);
  return (left < right) - (left > right);
}

static char *
make_name_key (AleaRollItem *item)
{
  return g_strdup (alea_roll_item_get_summary (item)->title);
}

static void
apply_order (AleaResultsPane *self)
{
  g_autoptr (GtkSorter) sorter = NULL;

  if (get_order (self) == ORDER_BY_TOTAL)
    sorter = GTK_SORTER (gtk_custom_sorter_new (compare_totals, NULL, NULL));
  else if (get_order (self) == ORDER_BY_NAME)
    sorter = GTK_SORTER (gtk_string_sorter_new (gtk_cclosure_expression_new (
        G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (make_name_key), NULL, NULL)));

  gtk_sort_list_model_set_sorter (self->sorted, sorter);
  scroll_to_start_of_order (self);
}

static void
with_last (AleaResultsPane *self,
           void (*function) (AleaGame *game, GtkWidget *widget, AleaRollItem *item))
{
  g_autoptr (AleaRollItem) item =
      g_list_model_get_item (alea_log_get_items (self->log), count_items (self) - 1);

  if (item != NULL)
    function (self->game, GTK_WIDGET (self), item);
}

void
alea_results_pane_roll_last_again (AleaResultsPane *self)
{
  with_last (self, alea_roll_item_again);
}

void
alea_results_pane_copy_last (AleaResultsPane *self)
{
  with_last (self, alea_copy_roll_item);
}

static void
set_up_row_cb (AleaResultsPane *self, GtkListItem *row)
{
  gtk_list_item_set_activatable (row, FALSE);
  gtk_list_item_set_child (row, alea_roll_card_new (self->game));
}

static void
bind_row_cb (AleaResultsPane *self, GtkListItem *row)
{
  alea_roll_card_set_item (ALEA_ROLL_CARD (gtk_list_item_get_child (row)),
                           gtk_list_item_get_item (row));
}

static void
unbind_row_cb (AleaResultsPane *self, GtkListItem *row)
{
  alea_roll_card_set_item (ALEA_ROLL_CARD (gtk_list_item_get_child (row)), NULL);
}

void
alea_results_pane_set_up (AleaResultsPane *self, AleaGame *game)
{
  AleaLog *log = alea_game_get_log (game);
  GSettings *settings = alea_game_get_settings (game);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  g_autoptr (GtkNoSelection) selection = NULL;

  self->log = log;
  self->game = game;
  self->settings = settings;
  self->sorted = gtk_sort_list_model_new (g_object_ref (alea_log_get_items (log)), NULL);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->sorted));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
  apply_order (self);

  g_signal_connect_object (settings, "changed::result-order", G_CALLBACK (apply_order), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "loaded", G_CALLBACK (loaded_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "rolled", G_CALLBACK (rolled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "notify::page-size", G_CALLBACK (resized_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
alea_results_pane_class_init (AleaResultsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("results/alea-results-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, list);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, edge_reached_cb);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row_cb);
}

static void
alea_results_pane_init (AleaResultsPane *self)
{
  self->is_at_end = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}
