#include "app/help/alea-guide-window.h"

#include <glib/gi18n.h>

#include "app/help/guide.h"
#include "app/playing/playing.h"
#include "app/results/alea-roll-card.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "engine/notation/dialect.h"

#define DEFAULT_WIDTH 520

typedef struct
{
  AleaDialect dialect;
  const AleaGuideTopic *topic;
  AdwPreferencesGroup *group;
  GtkListBox *list;
} Section;

struct _AleaGuideWindow
{
  AdwWindow parent_instance;

  GtkSearchEntry *search;
  GtkWidget *chapters;
  GtkBox *own_chapters;
  GtkBox *tool_chapters;
  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkBox *page;
  GtkWidget *empty_page;
  GtkScrolledWindow *result;

  AleaContext *context;
  AleaRollCard *card;
  GArray *sections;
  AleaDialect chapter;
};

G_DEFINE_FINAL_TYPE (AleaGuideWindow, alea_guide_window, ADW_TYPE_WINDOW)

static gboolean
filter_section (AleaGuideWindow *self, const Section *section, const char *query)
{
  /* Translators: a notation, then a topic of the guide, as in “Classic: Dice”. */
  g_autofree char *full_title = g_strdup_printf (
      C_ ("guide", "%s: %s"), alea_dialect_get_title (section->dialect), _ (section->topic->title));
  gboolean has_match = FALSE;

  for (int i = 0; section->topic->examples[i].notation != NULL; i++)
    {
      gboolean matches = query ? alea_guide_matches (section->dialect, section->topic,
                                                     &section->topic->examples[i], query)
                               : section->dialect == self->chapter;

      gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (section->list, i)),
                              matches);
      has_match |= matches;
    }

  adw_preferences_group_set_title (section->group, query ? full_title : _ (section->topic->title));
  gtk_widget_set_visible (GTK_WIDGET (section->group), has_match);
  return has_match;
}

/* Shows one notation, or what a search finds in all of them. */
static void
filter (AleaGuideWindow *self)
{
  g_autofree char *query = alea_editable_dup_trimmed (self->search);
  gboolean has_match = FALSE;

  for (guint i = 0; i < self->sections->len; i++)
    has_match |= filter_section (self, &g_array_index (self->sections, Section, i), query);

  gtk_widget_set_visible (GTK_WIDGET (self->chapters), query == NULL);
  gtk_stack_set_visible_child (self->stack,
                               has_match ? GTK_WIDGET (self->scroller) : self->empty_page);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
stop_search_cb (AleaGuideWindow *self)
{
  if (gtk_editable_get_text (GTK_EDITABLE (self->search))[0] == '\0')
    gtk_window_close (GTK_WINDOW (self));
  else
    gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

static void
search_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (ALEA_GUIDE_WINDOW (widget)->search));
}

static void
chapter_toggled_cb (AleaGuideWindow *self, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  self->chapter = (AleaDialect)GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "dialect"));
  filter (self);
}

static void
row_activated_cb (AleaGuideWindow *self, GtkListBoxRow *row, GtkListBox *list)
{
  for (guint i = 0; i < self->sections->len; i++)
    {
      const Section *section = &g_array_index (self->sections, Section, i);
      g_autoptr (AleaFormula) formula = NULL;
      g_autoptr (GError) error = NULL;

      if (section->list != list)
        continue;

      formula = alea_guide_parse (&section->topic->examples[gtk_list_box_row_get_index (row)],
                                  section->dialect, &error);
      if (formula != NULL)
        alea_play (self->context, GTK_WIDGET (row), &(AleaRequest){ .formula = formula });
      else
        alea_show_toast (GTK_WIDGET (row), "%s", error->message);
    }
}

/* The guide may cover the results, so it repeats the newest one. */
static void
rolled_cb (AleaGuideWindow *self, AleaRollItem *item)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  alea_roll_card_set_item (self->card, item);
  gtk_widget_set_visible (GTK_WIDGET (self->result), TRUE);
}

static void
hidden_cb (AleaGuideWindow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->result), FALSE);
  alea_roll_card_set_item (self->card, NULL);
}

/* The arrow keys go on into the next topic. */
static gboolean
leave_list_cb (GtkWidget *list, GtkDirectionType direction)
{
  if (direction != GTK_DIR_UP && direction != GTK_DIR_DOWN)
    return FALSE;

  return gtk_widget_child_focus (GTK_WIDGET (gtk_widget_get_root (list)),
                                 direction == GTK_DIR_UP ? GTK_DIR_TAB_BACKWARD
                                                         : GTK_DIR_TAB_FORWARD);
}

static GtkWidget *
new_label (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "xalign", 0.0, NULL);

  alea_label_show_text (GTK_LABEL (label), text);
  gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
new_row (const AleaGuideExample *example)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (GTK_BOX (box), new_label (example->notation, "guide-notation"));
  gtk_box_append (GTK_BOX (box), new_label (_ (example->meaning), "guide-meaning"));
  gtk_widget_add_css_class (row, "guide-example");
  /* Translators: read aloud for an example of the guide: its notation, then what it does. */
  alea_widget_set_label (row, _ ("Roll %s. %s"), example->notation, _ (example->meaning));
  return row;
}

static void
add_section (AleaGuideWindow *self, AleaDialect dialect, const AleaGuideTopic *topic)
{
  g_autofree char *remark = g_markup_escape_text (topic->remark ? _ (topic->remark) : "", -1);
  Section section = {
    dialect,
    topic,
    g_object_new (ADW_TYPE_PREFERENCES_GROUP, "description", remark, NULL),
    g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL),
  };

  for (const AleaGuideExample *example = topic->examples; example->notation != NULL; example++)
    gtk_list_box_append (section.list, new_row (example));
  gtk_widget_add_css_class (GTK_WIDGET (section.list), "boxed-list");
  alea_widget_set_label (section.list, "%s", _ (topic->title));
  g_signal_connect_swapped (section.list, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect (section.list, "keynav-failed", G_CALLBACK (leave_list_cb), NULL);

  adw_preferences_group_add (section.group, GTK_WIDGET (section.list));
  gtk_box_append (self->page, GTK_WIDGET (section.group));
  g_array_append_val (self->sections, section);
}

static void
add_chapter (AleaGuideWindow *self, AleaDialect dialect)
{
  GtkWidget *first = gtk_widget_get_first_child (GTK_WIDGET (self->own_chapters));
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", alea_dialect_get_title (dialect), "group",
                    first, "active", dialect == self->chapter, NULL);

  g_object_set_data (G_OBJECT (button), "dialect", GINT_TO_POINTER (dialect));
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (chapter_toggled_cb), self);
  gtk_box_append (alea_dialect_has_macros (dialect) ? self->tool_chapters : self->own_chapters,
                  button);

  for (const AleaGuideTopic *topic = alea_guide_get_topics (dialect); topic->title != NULL; topic++)
    add_section (self, dialect, topic);
}

static void
alea_guide_window_finalize (GObject *object)
{
  g_array_unref (ALEA_GUIDE_WINDOW (object)->sections);
  G_OBJECT_CLASS (alea_guide_window_parent_class)->finalize (object);
}

static void
alea_guide_window_class_init (AleaGuideWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_guide_window_finalize;

  gtk_widget_class_install_action (widget_class, "guide.search", NULL, search_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "guide.search",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  alea_widget_class_set_template (widget_class, "help/alea-guide-window.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, search);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, chapters);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, own_chapters);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, tool_chapters);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, page);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, empty_page);
  gtk_widget_class_bind_template_child (widget_class, AleaGuideWindow, result);
  gtk_widget_class_bind_template_callback (widget_class, filter);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, hidden_cb);
}

static void
alea_guide_window_init (AleaGuideWindow *self)
{
  self->sections = g_array_new (FALSE, FALSE, sizeof (Section));
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
alea_guide_window_new (GtkWindow *parent, AleaContext *context)
{
  AleaGuideWindow *self =
      g_object_new (ALEA_TYPE_GUIDE_WINDOW, "transient-for", parent, "default-width",
                    MIN (DEFAULT_WIDTH, gtk_widget_get_width (GTK_WIDGET (parent))), NULL);
  int chosen = g_settings_get_enum (alea_context_get_settings (context), "dialect");

  self->context = context;
  self->chapter = (AleaDialect)MAX (chosen, ALEA_DIALECT_STANDARD);
  self->card = ALEA_ROLL_CARD (alea_roll_card_new (context));
  gtk_scrolled_window_set_child (self->result, GTK_WIDGET (self->card));

  for (AleaDialect dialect = ALEA_DIALECT_STANDARD; dialect < ALEA_N_DIALECTS; dialect++)
    add_chapter (self, dialect);
  filter (self);

  g_signal_connect_object (alea_context_get_log (context), "rolled", G_CALLBACK (rolled_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  return GTK_WINDOW (self);
}
