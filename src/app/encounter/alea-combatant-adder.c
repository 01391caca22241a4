#include "app/encounter/alea-combatant-adder.h"

#include <glib/gi18n.h>

#include "app/model/arrivals.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "import/stat-block/stat-block.h"

struct _AleaCombatantAdder
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkSpinButton *count;
  GtkLabel *hint;
  GtkWidget *scroller;
  GtkListBox *list;

  AleaContext *context;
  /* The library's entries that were last looked through, and a list of AleaArrival for each row. */
  GPtrArray *entries;
  GPtrArray *readings;
};

G_DEFINE_FINAL_TYPE (AleaCombatantAdder, alea_combatant_adder, GTK_TYPE_BOX)

static void
show_hint (AleaCombatantAdder *self, const GError *error)
{
  const char *hint =
      _ ("Such as “goblin x6”, or “Ana 16” for a player and their defense. Commas add several.");
  gboolean is_blank = gtk_editable_get_text (self->entry)[0] == '\0';

  alea_label_show_brief (self->hint, error ? error->message : is_blank ? hint : NULL);
  alea_widget_set_css_class (self->hint, "error", error != NULL);
  alea_editable_set_fault (self->entry, error);
}

static char *
describe_role (const AleaArrival *arrival)
{
  if (arrival->count > 0)
    return g_strdup_printf ("×%u", arrival->count);
  if (arrival->hit_points != NULL)
    return g_strdup_printf (_ ("player, defense %s, %s hit points"), arrival->defense,
                            arrival->hit_points);
  if (arrival->defense != NULL)
    return g_strdup_printf (_ ("player, defense %s"), arrival->defense);
  return g_strdup (arrival->sheet_id ? _ ("player with this sheet") : _ ("player"));
}

static GtkWidget *
row_new (const GPtrArray *arrivals)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autoptr (GString) speech = g_string_new (NULL);

  for (guint i = 0; i < arrivals->len; i++)
    {
      const AleaArrival *arrival = arrivals->pdata[i];
      g_autofree char *role = describe_role (arrival);
      g_autofree char *markup =
          g_markup_printf_escaped ("%s  <small>%s</small>", arrival->name, role);

      gtk_box_append (GTK_BOX (box),
                      g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign",
                                    0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode",
                                    TRUE, "max-width-chars", 1, NULL));
      g_string_append_printf (speech, "%s%s %s", i > 0 ? "; " : "", arrival->name, role);
    }
  alea_widget_set_label (row, _ ("Add %s"), speech->str);
  return row;
}

static void
suggest (AleaCombatantAdder *self)
{
  g_autoptr (GError) error = NULL;

  if (self->context == NULL)
    return;

  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->readings, g_ptr_array_unref);
  self->entries =
      g_ptr_array_ref (alea_library_get_entries (alea_context_get_library (self->context)));
  self->readings = alea_suggest_arrivals (gtk_editable_get_text (self->entry),
                                          (guint)gtk_spin_button_get_value_as_int (self->count),
                                          self->entries, &error);

  alea_widget_remove_children (self->list);
  for (guint i = 0; i < self->readings->len; i++)
    gtk_list_box_append (self->list, row_new (self->readings->pdata[i]));
  if (gtk_editable_get_text (self->entry)[0] != '\0')
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_widget_set_visible (self->scroller, self->readings->len > 0);
  show_hint (self, error);
}

static void
library_changed_cb (AleaCombatantAdder *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      gtk_widget_get_focus_child (GTK_WIDGET (self)) != self->scroller &&
      self->entries != alea_library_get_entries (alea_context_get_library (self->context)))
    suggest (self);
}

static void
row_activated_cb (AleaCombatantAdder *self, GtkListBoxRow *row)
{
  g_autoptr (GtkListBoxRow) held G_GNUC_UNUSED = g_object_ref (row);
  g_autoptr (GPtrArray) arrivals =
      g_ptr_array_ref (self->readings->pdata[gtk_list_box_row_get_index (row)]);
  g_autoptr (GError) error = NULL;

  if (!alea_add_arrivals (self->context, arrivals, &error))
    {
      show_hint (self, error);
      return;
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_set_text (self->entry, "");
  gtk_spin_button_set_value (self->count, 1);
  show_hint (self, NULL);
}

static void
activate_cb (AleaCombatantAdder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL && gtk_editable_get_text (self->entry)[0] != '\0')
    row_activated_cb (self, row);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
insert_cb (AleaCombatantAdder *self, const char *text, int length, int *position, GtkText *field)
{
  g_autofree char *pasted = length < 0 ? g_strdup (text) : g_strndup (text, (gsize)length);

  if (!alea_text_looks_like_stat_block (pasted))
    return;

  g_signal_stop_emission_by_name (field, "insert-text");
  gtk_widget_activate_action (GTK_WIDGET (self), "import.text", "s", pasted);
}

/* The first is selected already, so Down goes on to the second. */
static gboolean
key_pressed_cb (AleaCombatantAdder *self, guint key)
{
  int index = gtk_list_box_get_selected_row (self->list) != NULL && self->readings->len > 1;
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);

  if (key != GDK_KEY_Down || row == NULL)
    return GDK_EVENT_PROPAGATE;

  gtk_list_box_select_row (self->list, row);
  gtk_widget_grab_focus (GTK_WIDGET (row));
  return GDK_EVENT_STOP;
}

static void
alea_combatant_adder_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_combatant_adder_parent_class)->map (widget);
  library_changed_cb (ALEA_COMBATANT_ADDER (widget));
}

static gboolean
alea_combatant_adder_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ALEA_COMBATANT_ADDER (widget)->entry));
}

static void
alea_combatant_adder_finalize (GObject *object)
{
  AleaCombatantAdder *self = ALEA_COMBATANT_ADDER (object);

  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->readings, g_ptr_array_unref);

  G_OBJECT_CLASS (alea_combatant_adder_parent_class)->finalize (object);
}

static void
alea_combatant_adder_class_init (AleaCombatantAdderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_combatant_adder_finalize;
  widget_class->map = alea_combatant_adder_map;
  widget_class->grab_focus = alea_combatant_adder_grab_focus;
  g_signal_new ("dismissed", ALEA_TYPE_COMBATANT_ADDER, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Escape, 0, "dismissed", NULL);

  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "encounter/alea-combatant-adder.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantAdder, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantAdder, count);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantAdder, hint);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantAdder, scroller);
  gtk_widget_class_bind_template_child (widget_class, AleaCombatantAdder, list);
  gtk_widget_class_bind_template_callback (widget_class, suggest);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
alea_combatant_adder_init (AleaCombatantAdder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (gtk_editable_get_delegate (self->entry), "insert-text",
                            G_CALLBACK (insert_cb), self);
  gtk_spin_button_set_range (self->count, 1, ALEA_MAX_COMBATANTS);
  gtk_spin_button_set_increments (self->count, 1, 1);
  alea_spin_button_follow_typing (self->count);
}

GtkWidget *
alea_combatant_adder_new (AleaContext *context)
{
  AleaCombatantAdder *self = g_object_new (ALEA_TYPE_COMBATANT_ADDER, NULL);

  self->context = context;
  g_signal_connect_object (alea_context_get_library (context), "notify::problems",
                           G_CALLBACK (library_changed_cb), self, G_CONNECT_SWAPPED);
  suggest (self);
  return GTK_WIDGET (self);
}
