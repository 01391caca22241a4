#include "app/playing/alea-query-popover.h"

#include "app/model/answers.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "engine/notation/queries.h"
#include "engine/notation/scope.h"
#include "sheet/active.h"

#define WIDTH_IN_CHARS 28

struct _AleaQueryPopover
{
  GtkPopover parent_instance;

  GtkBox *rows;
  GtkLabel *fault;
  GtkWidget *button;

  AleaContext *context;
  GStrv texts;
  AleaDialect dialect;
  /* The answers as they stand here, and a scope that has them. */
  GHashTable *answers;
  AleaScope *scope;
  /* The AleaQuery that those lead to, one for each row. */
  GPtrArray *queries;
};

G_DEFINE_FINAL_TYPE (AleaQueryPopover, alea_query_popover, GTK_TYPE_POPOVER)

static guint answered_signal;

static void refresh (AleaQueryPopover *self);

static gboolean
has_prompt (gconstpointer query, gconstpointer prompt)
{
  return g_str_equal (((const AleaQuery *)query)->prompt, prompt);
}

static GPtrArray *
list_queries (const char *const *texts, AleaDialect dialect, AleaScope *scope)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_query_free);

  for (; *texts != NULL; texts++)
    {
      g_autoptr (GPtrArray) queries = alea_list_queries (*texts, dialect, scope);

      while (queries != NULL && queries->len > 0)
        if (g_ptr_array_find_with_equal_func (all, ((const AleaQuery *)queries->pdata[0])->prompt,
                                              has_prompt, NULL))
          g_ptr_array_remove_index (queries, 0);
        else
          g_ptr_array_add (all, g_ptr_array_steal_index (queries, 0));
    }
  return all;
}

/* Rows */

static void
answer (AleaQueryPopover *self, gpointer control, const char *text)
{
  g_hash_table_insert (self->answers, g_strdup (g_object_get_data (control, "prompt")),
                       g_strdup (text));
  refresh (self);
}

static void
typed_cb (AleaQueryPopover *self, GtkEditable *entry)
{
  answer (self, entry, gtk_editable_get_text (entry));
}

static void
chosen_cb (AleaQueryPopover *self, GParamSpec *property, GtkDropDown *options)
{
  answer (self, options, gtk_string_object_get_string (gtk_drop_down_get_selected_item (options)));
}

static void
set_up_option_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               WIDTH_IN_CHARS, NULL));
}

static void
bind_option_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkWidget *
new_options (AleaQueryPopover *self, const AleaQuery *query)
{
  GtkWidget *options = gtk_drop_down_new_from_strings ((const char *const *)query->options);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  guint chosen = 0;

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_option_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_option_cb), NULL);
  gtk_drop_down_set_factory (GTK_DROP_DOWN (options), factory);
  while (!g_str_equal (query->options[chosen], query->answer))
    chosen++;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (options), chosen);
  g_signal_connect_object (options, "notify::selected", G_CALLBACK (chosen_cb), self,
                           G_CONNECT_SWAPPED);
  return options;
}

static GtkWidget *
new_entry (AleaQueryPopover *self, const AleaQuery *query)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", query->answer ? query->answer : "",
                                   "activates-default", TRUE, NULL);

  alea_editable_select_on_click (entry);
  g_signal_connect_object (entry, "changed", G_CALLBACK (typed_cb), self, G_CONNECT_SWAPPED);
  return entry;
}

static GtkWidget *
new_row (AleaQueryPopover *self, const AleaQuery *query)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", WIDTH_IN_CHARS, NULL);
  GtkWidget *control = query->options ? new_options (self, query) : new_entry (self, query);

  alea_label_show_brief (GTK_LABEL (label), query->prompt);
  alea_widget_set_label (control, "%s", query->prompt);
  g_object_set_data_full (G_OBJECT (control), "prompt", g_strdup (query->prompt), g_free);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), control);
  return row;
}

static gboolean
ask_alike (const AleaQuery *one, const AleaQuery *other)
{
  if (one->options == NULL || other->options == NULL)
    return one->options == other->options && has_prompt (one, other->prompt);
  return has_prompt (one, other->prompt) &&
         g_strv_equal ((const char *const *)one->options, (const char *const *)other->options);
}

/* An answer can only change the queries after it, so the row that is in use stays. */
static void
show_rows (AleaQueryPopover *self, const GPtrArray *before)
{
  guint n_same = 0;

  while (n_same < MIN (before->len, self->queries->len) &&
         ask_alike (before->pdata[n_same], self->queries->pdata[n_same]))
    n_same++;
  for (guint i = n_same; i < before->len; i++)
    gtk_box_remove (self->rows, gtk_widget_get_last_child (GTK_WIDGET (self->rows)));
  for (guint i = n_same; i < self->queries->len; i++)
    gtk_box_append (self->rows, new_row (self, self->queries->pdata[i]));
}

static void
refresh (AleaQueryPopover *self)
{
  g_autoptr (GPtrArray) before = self->queries;
  g_autoptr (GError) error = NULL;
  gboolean is_complete = TRUE;

  self->queries = list_queries ((const char *const *)self->texts, self->dialect, self->scope);
  show_rows (self, before);

  for (guint i = 0; i < self->queries->len; i++)
    is_complete &= ((const AleaQuery *)self->queries->pdata[i])->answer != NULL;
  for (GStrv text = self->texts; is_complete && error == NULL && *text != NULL; text++)
    alea_formula_unref (alea_formula_parse (*text, self->dialect, self->scope, &error));
  alea_label_show_brief (self->fault, error ? error->message : NULL);
  gtk_widget_set_sensitive (self->button, is_complete && error == NULL);
}

static void
accept_cb (AleaQueryPopover *self)
{
  alea_context_keep_answers (self->context, self->queries);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, answered_signal, 0);
}

/* Showing */

static void
leave_parent (GtkWidget *self)
{
  if (gtk_widget_get_parent (self) != NULL)
    gtk_widget_unparent (self);
}

static gboolean
leave_parent_cb (gpointer self)
{
  leave_parent (self);
  return G_SOURCE_REMOVE;
}

/* Not at once, as one of its widgets is still handling the key or the click. */
static void
alea_query_popover_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, leave_parent_cb, g_object_ref (popover), g_object_unref);
}

static GtkWidget *
find_button (GtkWidget *widget, GtkStateFlags state)
{
  GtkWidget *found = NULL;

  if (GTK_IS_BUTTON (widget))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = gtk_widget_get_state_flags (child) & state ? find_button (child, state) : NULL;
  return found;
}

void
alea_query_popover_present (AleaQueryPopover *self, GtkWidget *parent)
{
  GtkWidget *button = find_button (parent, GTK_STATE_FLAG_PRELIGHT);
  graphene_rect_t bounds;

  button = button ? button : find_button (parent, GTK_STATE_FLAG_FOCUS_WITHIN);
  if (button != NULL && gtk_widget_compute_bounds (button, parent, &bounds))
    gtk_popover_set_pointing_to (
        GTK_POPOVER (self), &(GdkRectangle){ (int)bounds.origin.x, (int)bounds.origin.y,
                                             (int)bounds.size.width, (int)bounds.size.height });
  /* Without a button, the edge of a tall pane could leave no room. */
  else if (gtk_widget_get_height (parent) > gtk_widget_get_width (parent))
    gtk_popover_set_pointing_to (GTK_POPOVER (self),
                                 &(GdkRectangle){ gtk_widget_get_width (parent) / 2,
                                                  gtk_widget_get_height (parent) / 2, 1, 1 });

  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (leave_parent), self, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (self));
}

static void
alea_query_popover_finalize (GObject *object)
{
  AleaQueryPopover *self = ALEA_QUERY_POPOVER (object);

  g_strfreev (self->texts);
  alea_scope_free (self->scope);
  g_hash_table_unref (self->answers);
  g_ptr_array_unref (self->queries);
  G_OBJECT_CLASS (alea_query_popover_parent_class)->finalize (object);
}

static void
alea_query_popover_class_init (AleaQueryPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_query_popover_finalize;
  GTK_POPOVER_CLASS (klass)->closed = alea_query_popover_closed;
  answered_signal = g_signal_new ("answered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);

  alea_widget_class_set_template (widget_class, "playing/alea-query-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaQueryPopover, rows);
  gtk_widget_class_bind_template_child (widget_class, AleaQueryPopover, fault);
  gtk_widget_class_bind_template_child (widget_class, AleaQueryPopover, button);
  gtk_widget_class_bind_template_callback (widget_class, accept_cb);
}

static void
alea_query_popover_init (AleaQueryPopover *self)
{
  self->answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->queries = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
copy_answer (gpointer prompt, gpointer text, gpointer answers)
{
  g_hash_table_insert (answers, g_strdup (prompt), g_strdup (text));
}

AleaQueryPopover *
alea_query_popover_new (AleaContext *context, const AleaSheet *sheet, const char *const *texts,
                        AleaDialect dialect)
{
  g_autofree char *joined = g_strjoinv ("\n", (GStrv)texts);
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (GPtrArray) queries = NULL;
  AleaQueryPopover *self;

  if (strstr (joined, "?{") == NULL)
    return NULL;
  scope = alea_sheet_new_active_scope (
      sheet, alea_library_get_aliases (alea_context_get_library (context)));
  if ((queries = list_queries (texts, dialect, scope))->len == 0)
    return NULL;

  self = g_object_new (ALEA_TYPE_QUERY_POPOVER, NULL);
  self->context = context;
  self->texts = g_strdupv ((GStrv)texts);
  self->dialect = dialect;
  self->scope = g_steal_pointer (&scope);
  g_hash_table_foreach (alea_context_get_answers (context), copy_answer, self->answers);
  alea_scope_remember_answers (self->scope, self->answers);
  refresh (self);
  return self;
}
