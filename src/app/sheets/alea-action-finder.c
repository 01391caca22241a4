#include "app/sheets/alea-action-finder.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/playing/playing.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "store/library/search.h"

#define HEIGHT 440
#define MAX_MATCHES 20

struct _AleaActionFinder
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkListBox *list;

  AleaContext *context;
  GtkWidget *parent;
  GPtrArray *matches;
};

G_DEFINE_FINAL_TYPE (AleaActionFinder, alea_action_finder, GTK_TYPE_BOX)

static void
add_row (AleaActionFinder *self, const char *title, const char *aside)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", aside, "ellipsize", PANGO_ELLIPSIZE_END,
                                "css-classes", (const char *[]){ "remark", NULL }, NULL));
  gtk_list_box_append (self->list, box);
  alea_widget_set_label (gtk_widget_get_parent (box), "%s, %s", title, aside);
}

/* The library's, and a combatant's while that is the current sheet. */
static GPtrArray *
list_entries (AleaContext *context)
{
  AleaLibrary *library = alea_context_get_library (context);
  const GPtrArray *own = alea_library_get_entries (library);
  GPtrArray *entries = alea_sheet_entries_new ();

  if (alea_library_is_lent (library, alea_context_get_item (context)))
    g_ptr_array_add (entries, alea_sheet_entry_new (alea_context_get_sheet_id (context),
                                                    alea_context_get_sheet (context)));
  for (guint i = 0; i < own->len; i++)
    alea_sheet_entries_add (entries, own->pdata[i]);
  return entries;
}

static void
search (AleaActionFinder *self)
{
  g_autoptr (GPtrArray) entries = list_entries (self->context);
  g_autoptr (GPtrArray) matches =
      alea_search_buttons (entries, alea_context_get_sheet_id (self->context),
                           gtk_editable_get_text (self->entry), MAX_MATCHES);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->matches, g_ptr_array_unref);
  self->matches = g_steal_pointer (&matches);
  for (guint i = 0; i < self->matches->len; i++)
    {
      const AleaButtonMatch *match = self->matches->pdata[i];

      add_row (self, match->title ? match->title : match->sheet->name,
               match->title ? match->sheet->name : _ ("Switch to this sheet"));
    }
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
row_activated_cb (AleaActionFinder *self, GtkListBoxRow *row)
{
  g_autoptr (AleaActionFinder) held = g_object_ref (self);
  const AleaButtonMatch *match = held->matches->pdata[gtk_list_box_row_get_index (row)];
  AleaLibrary *library = alea_context_get_library (self->context);
  AleaSheetItem *stored = alea_library_find (library, match->sheet->id);
  const char *variant = NULL;
  const AleaAction *action =
      stored && match->title
          ? alea_sheet_find_button (alea_sheet_item_get_sheet (stored), match->title, &variant)
          : NULL;
  int advantage = alea_read_advantage_keys (GTK_WIDGET (self));

  alea_compat_close_dialog (GTK_WIDGET (self));
  if (action != NULL)
    alea_play_action (self->context, self->parent, stored, action, variant, advantage);
  else if (stored != NULL)
    alea_library_set_current (library, stored);
}

/* The focus stays in the entry while the arrows choose. */
static gboolean
key_pressed_cb (AleaActionFinder *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  GtkListBoxRow *next =
      row ? gtk_list_box_get_row_at_index (self->list, gtk_list_box_row_get_index (row) + step)
          : NULL;
  graphene_rect_t bounds;

  if (row != NULL && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    {
      row_activated_cb (self, row);
      return GDK_EVENT_STOP;
    }

  if (step != 0 && next != NULL &&
      gtk_widget_compute_bounds (GTK_WIDGET (next), GTK_WIDGET (self->list), &bounds))
    {
      gtk_list_box_select_row (self->list, next);
      gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (self->list), (double)bounds.origin.y,
                                 (double)(bounds.origin.y + bounds.size.height));
    }
  return step != 0;
}

static void
alea_action_finder_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_ACTION_FINDER (object)->matches);
  G_OBJECT_CLASS (alea_action_finder_parent_class)->finalize (object);
}

static void
alea_action_finder_class_init (AleaActionFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_action_finder_finalize;
  alea_widget_class_set_template (widget_class, "sheets/alea-action-finder.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaActionFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaActionFinder, list);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_action_finder_init (AleaActionFinder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
alea_action_finder_present (GtkWidget *parent, AleaContext *context)
{
  AleaActionFinder *self = g_object_new (ALEA_TYPE_ACTION_FINDER, NULL);

  self->context = context;
  self->parent = parent;
  search (self);
  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("Find a Button"), HEIGHT, NULL,
                              GTK_WIDGET (self->entry));
}
