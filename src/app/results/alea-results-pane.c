#include "app/results/alea-results-pane.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/model/memory.h"
#include "app/results/alea-row-filler.h"
#include "app/results/list-row.h"
#include "app/results/pinned-title.h"
#include "app/results/roll-order.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

/* A list only guesses the heights of rows that it has not shown, so scrolling takes a few frames.
 */
#define SETTLING_FRAMES 4

/* After this many new rolls the list starts afresh, which frees them. */
#define MAX_NEW_ROLLS 100

/* Stands for the last row, whichever that is by then. */
#define END G_MAXUINT

struct _AleaResultsPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *list_page;
  GtkScrolledWindow *scroller;
  GtkListView *list;
  GtkWidget *newest_button;
  GtkLabel *limit_note;
  GtkLabel *pinned_title;
  /* NULL until it is needed. */
  GtkWidget *empty_page;
  GtkWidget *searching_page;

  AleaContext *context;
  AleaLog *log;
  GSettings *settings;
  AleaRowFiller *filler;
  GtkNoSelection *selection;

  /* Nothing is listed before the first frame, which cards would delay. */
  gboolean has_had_frame;

  AleaListOptions options;
  /* What is shown, and what will be as soon as it has anything. Either may be NULL. */
  AleaRollList *rolls;
  AleaRollList *next_rolls;

  guint scroll_position;
  guint scroll_frames_left;
  gboolean may_scroll_in_layout;
  gboolean is_at_end;
  gboolean is_bound_for_first;
  /* In a sorted list, the new roll that is kept in view until the user scrolls. */
  AleaRollItem *followed;
};

G_DEFINE_FINAL_TYPE (AleaResultsPane, alea_results_pane, ADW_TYPE_BIN)

static guint counted_signal;
static guint hid_roll_signal;

static guint
count_items (AleaResultsPane *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->selection));
}

static AleaRollOrder
get_order (AleaResultsPane *self)
{
  return (AleaRollOrder)g_settings_get_enum (self->settings, "result-order");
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

  /* It takes whatever height is left, and must not compete with the stage for it. */
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *natural = *minimum;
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

static guint
get_scroll_position (AleaResultsPane *self)
{
  return MIN (self->scroll_position, MAX (count_items (self), 1) - 1);
}

static double
measure_below (GtkAdjustment *adjustment)
{
  return gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_value (adjustment) -
         gtk_adjustment_get_page_size (adjustment);
}

static gboolean
follows_end (AleaResultsPane *self)
{
  return !self->options.is_for_sorting &&
         (self->scroll_frames_left > 0 ? self->scroll_position == END : self->is_at_end);
}

static void
scrolled_cb (AleaResultsPane *self, GtkAdjustment *adjustment)
{
  double page = gtk_adjustment_get_page_size (adjustment);
  double below = measure_below (adjustment);

  self->is_at_end = below <= 1;
  alea_widget_set_css_class (self->scroller, "at-end", follows_end (self));
  gtk_widget_set_visible (self->newest_button, below > page && self->scroll_frames_left == 0 &&
                                                   !self->options.is_for_sorting);
}

static void
value_changed_cb (AleaResultsPane *self, GtkAdjustment *adjustment)
{
  if (self->scroll_frames_left == 0)
    g_clear_object (&self->followed);
  scrolled_cb (self, adjustment);
}

static gboolean
scroll_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (widget);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  /* Newer GTK does not scroll to a row that is taller than the view if any of it shows. */
  double top = alea_row_filler_find_tall_row (self->filler, self->scroll_position);

  if (self->scroll_position == END && self->scroll_frames_left < SETTLING_FRAMES)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  else if (top > 0)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + top);
  else if (count_items (self) > 0)
    alea_compat_scroll_list_to (self->list, get_scroll_position (self));

  self->may_scroll_in_layout = --self->scroll_frames_left > 0 && self->scroll_position == END;
  if (self->scroll_frames_left > 0)
    return G_SOURCE_CONTINUE;
  alea_row_filler_aim (self->filler, GTK_INVALID_LIST_POSITION);
  scrolled_cb (self, adjustment);
  self->is_at_end |= self->scroll_position == END;
  return G_SOURCE_REMOVE;
}

/* A new card has no height until it is laid out. Scrolling then, and not at the next tick, shows it
 * a frame sooner. That asks for another layout, so it is done once in a frame. */
static void
laid_out_cb (AleaResultsPane *self)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);

  if (!self->may_scroll_in_layout)
    {
      alea_pin_title (self->pinned_title, alea_row_filler_find_cut_roll (self->filler));
      return;
    }
  self->may_scroll_in_layout = FALSE;
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

static void
scroll_to (AleaResultsPane *self, guint position)
{
  if (self->scroll_frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_tick_cb, NULL, NULL);
  self->scroll_position = position;
  self->scroll_frames_left = SETTLING_FRAMES;
  alea_row_filler_aim (self->filler, get_scroll_position (self));
}

/* For a second after the user has scrolled, GTK may go on setting the position at every frame. It
 * has no other call that ends this. */
static void
stop_momentum (AleaResultsPane *self)
{
  gtk_scrolled_window_set_kinetic_scrolling (self->scroller, FALSE);
  gtk_scrolled_window_set_kinetic_scrolling (self->scroller, TRUE);
}

static void
scroll_to_end (AleaResultsPane *self)
{
  stop_momentum (self);
  self->is_bound_for_first = FALSE;
  scroll_to (self, END);
}

static void
scroll_to_followed (AleaResultsPane *self)
{
  for (guint i = 0; self->followed != NULL && i < count_items (self); i++)
    {
      g_autoptr (AleaRollRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), i);

      if (alea_roll_row_get_item (row) == self->followed)
        {
          scroll_to (self, i);
          return;
        }
    }
}

/* The newest roll stays in view when the list or its cards change size. This comes before
 * scrolled_cb() hears of the same change. */
static void
resized_cb (AleaResultsPane *self, GtkAdjustment *adjustment)
{
  if (self->scroll_frames_left > 0)
    return;

  if (follows_end (self) && measure_below (adjustment) > 1)
    scroll_to (self, END);
  scroll_to_followed (self);
}

static void
go_to_first_if_found (AleaResultsPane *self)
{
  if (!self->is_bound_for_first || !alea_roll_list_has_first (self->rolls))
    return;

  self->is_bound_for_first = FALSE;
  scroll_to (self, 0);
  if (count_items (self) > 0)
    alea_compat_focus_list_row (self->list, 0);
}

static void
go_to_first_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (widget);

  if (self->rolls == NULL)
    return;
  self->is_bound_for_first = TRUE;
  g_clear_object (&self->followed);
  alea_roll_list_find_first (self->rolls);
  go_to_first_if_found (self);
}

static void
rolled_cb (AleaResultsPane *self, AleaRollItem *item)
{
  if (!alea_filter_matches_record (self->options.filter, alea_roll_item_get_record (item)))
    g_signal_emit (self, hid_roll_signal, 0);
  else if (!self->options.is_for_sorting)
    scroll_to_end (self);
  else
    {
      stop_momentum (self);
      g_set_object (&self->followed, item);
      scroll_to_followed (self);
    }
}

/* Which rolls */

/* The log closes its own list. */
static void
drop_list (AleaResultsPane *self, AleaRollList **list)
{
  if (*list == NULL)
    return;

  g_signal_handlers_disconnect_by_data (*list, self);
  if (*list == alea_log_get_rolls (self->log))
    g_clear_object (list);
  else
    g_clear_pointer (list, alea_roll_list_close);
}

static void
show_next_rolls (AleaResultsPane *self)
{
  g_autoptr (GListModel) model = NULL;

  gtk_no_selection_set_model (self->selection, NULL);
  drop_list (self, &self->rolls);
  self->rolls = g_steal_pointer (&self->next_rolls);
  self->is_bound_for_first = FALSE;

  model = alea_sort_rolls (self->rolls,
                           self->options.is_for_sorting ? get_order (self) : ALEA_ORDER_BY_TIME);
  alea_row_filler_set_list (self->filler, self->rolls);
  alea_row_filler_aim (self->filler, GTK_INVALID_LIST_POSITION);
  gtk_no_selection_set_model (self->selection, model);
  scroll_to (self, self->options.is_for_sorting ? 0 : END);
  alea_return_free_memory_soon ();
}

/* Not in the template, where its icon would load the SVG library at every start. */
static GtkWidget *
fill_empty_page (AleaResultsPane *self)
{
  if (self->empty_page == NULL)
    {
      self->empty_page = adw_status_page_new ();
      gtk_widget_add_css_class (self->empty_page, "compact");
      gtk_widget_add_css_class (self->empty_page, "empty-log");
      gtk_stack_add_child (self->stack, self->empty_page);
    }
  if (self->options.filter != NULL)
    g_object_set (self->empty_page, "icon-name", "edit-find-symbolic", "title",
                  _ ("No Rolls Found"), "description", _ ("Try other words, or fewer filters"),
                  NULL);
  else
    g_object_set (self->empty_page, "icon-name", ALEA_APP_ID "-symbolic", "title",
                  _ ("Ready to Roll"), "description",
                  _ ("Type a roll such as 1d20+5 or 4d6kh3, or click the dice below"), NULL);
  return self->empty_page;
}

static void
show_state (AleaResultsPane *self)
{
  gboolean is_searching = alea_roll_list_is_searching (self->rolls);
  g_autofree char *limit =
      g_strdup_printf (ngettext ("Only the newest %u roll is sorted",
                                 "Only the newest %u rolls are sorted", count_items (self)),
                       count_items (self));

  gtk_stack_set_visible_child (self->stack, count_items (self) > 0 ? self->list_page
                                            : is_searching         ? self->searching_page
                                                                   : fill_empty_page (self));
  alea_label_show_text (self->limit_note, self->options.is_for_sorting && !is_searching &&
                                                  !alea_roll_list_is_complete (self->rolls)
                                              ? limit
                                              : NULL);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  g_signal_emit (self, counted_signal, 0, count_items (self), is_searching);
}

static void
progress_cb (AleaResultsPane *self, AleaRollList *rolls)
{
  if (rolls == self->next_rolls)
    show_next_rolls (self);
  else if (self->next_rolls != NULL)
    return;
  else if (follows_end (self))
    scroll_to (self, END);
  else if (self->followed != NULL)
    scroll_to_followed (self);
  else if (self->options.is_for_sorting && alea_roll_list_is_searching (rolls))
    scroll_to (self, 0);

  show_state (self);
  go_to_first_if_found (self);
  if (alea_roll_list_count_new (rolls) >= MAX_NEW_ROLLS && follows_end (self) &&
      gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    alea_log_renew_rolls (self->log);
}

static void
reload (AleaResultsPane *self)
{
  AleaRollList *all = alea_log_get_rolls (self->log);
  gboolean shows_all;

  if (!self->has_had_frame || all == NULL)
    return;

  g_clear_object (&self->followed);
  self->options.is_for_sorting = get_order (self) != ALEA_ORDER_BY_TIME;
  shows_all = !self->options.is_for_sorting && !self->options.spans_all_logs &&
              self->options.filter == NULL;
  drop_list (self, &self->next_rolls);
  if (shows_all && self->rolls == all)
    {
      show_state (self);
      return;
    }

  self->next_rolls = shows_all ? g_object_ref (all) : alea_log_search (self->log, &self->options);
  g_signal_connect_object (self->next_rolls, "progress", G_CALLBACK (progress_cb), self,
                           G_CONNECT_SWAPPED);
  if (shows_all)
    progress_cb (self, all);
}

static void
follow_show_events (AleaResultsPane *self)
{
  alea_log_show_events (self->log, g_settings_get_boolean (self->settings, "show-events"));
}

static void
first_frame_painted_cb (AleaResultsPane *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, first_frame_painted_cb, self);
  self->has_had_frame = TRUE;
  reload (self);
}

/* A tick comes before its frame is painted. */
static gboolean
first_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  g_signal_connect_object (clock, "layout", G_CALLBACK (laid_out_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (first_frame_painted_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return G_SOURCE_REMOVE;
}

void
alea_results_pane_search (AleaResultsPane *self, AleaFilter *filter, gboolean spans_all_logs)
{
  if (filter == self->options.filter && spans_all_logs == self->options.spans_all_logs)
    return;

  alea_filter_unref (self->options.filter);
  self->options.filter = alea_filter_ref (filter);
  self->options.spans_all_logs = spans_all_logs;
  reload (self);
}

static gboolean
alea_results_pane_focus (GtkWidget *widget, GtkDirectionType direction)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (widget);
  gboolean is_forward = direction == GTK_DIR_TAB_FORWARD;

  if ((!is_forward && direction != GTK_DIR_TAB_BACKWARD) ||
      !gtk_widget_get_mapped (GTK_WIDGET (self->list)))
    return GTK_WIDGET_CLASS (alea_results_pane_parent_class)->focus (widget, direction);
  if (is_forward && gtk_widget_is_focus (self->newest_button))
    return FALSE;
  return alea_tab_through_list (self->list, direction) ||
         (is_forward && gtk_widget_child_focus (self->newest_button, direction));
}

static void
alea_results_pane_dispose (GObject *object)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (object);

  drop_list (self, &self->rolls);
  drop_list (self, &self->next_rolls);
  g_clear_pointer (&self->options.filter, alea_filter_unref);
  g_clear_object (&self->filler);
  g_clear_object (&self->followed);
  alea_template_dispose (object);
}

static void
alea_results_pane_set_property (GObject *object, guint id, const GValue *value,
                                GParamSpec *property)
{
  AleaResultsPane *self = ALEA_RESULTS_PANE (object);
  AleaContext *context = g_value_get_object (value);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);

  self->context = context;
  self->log = alea_context_get_log (context);
  self->settings = alea_context_get_settings (context);
  self->filler = alea_row_filler_new (self->list, context);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), first_frame_cb, NULL, NULL);

  g_signal_connect_object (self->settings, "changed::result-order", G_CALLBACK (reload), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed::show-events", G_CALLBACK (follow_show_events),
                           self, G_CONNECT_SWAPPED);
  follow_show_events (self);
  g_signal_connect_object (self->log, "notify::rolls", G_CALLBACK (reload), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->log, "rolled", G_CALLBACK (rolled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (value_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (resized_cb), self, G_CONNECT_SWAPPED);
}

static void
alea_results_pane_class_init (AleaResultsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_results_pane_set_property);
  G_OBJECT_CLASS (klass)->dispose = alea_results_pane_dispose;
  widget_class->focus = alea_results_pane_focus;
  counted_signal = g_signal_new ("counted", ALEA_TYPE_RESULTS_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BOOLEAN);
  hid_roll_signal = g_signal_new ("hid-roll", ALEA_TYPE_RESULTS_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "results.go-to-first", NULL, go_to_first_action);

  alea_widget_class_set_template (widget_class, "results/alea-results-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, list_page);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, list);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, selection);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, newest_button);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, limit_note);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, pinned_title);
  gtk_widget_class_bind_template_child (widget_class, AleaResultsPane, searching_page);
  gtk_widget_class_bind_template_callback (widget_class, scroll_to_end);
}

static void
alea_results_pane_init (AleaResultsPane *self)
{
  self->is_at_end = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}
