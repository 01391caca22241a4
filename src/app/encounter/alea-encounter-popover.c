#include "app/encounter/alea-encounter-popover.h"

#include <glib/gi18n.h>

#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "store/encounters.h"
#include "json/text.h"

struct _AleaEncounterPopover
{
  GtkPopover parent_instance;

  GtkEditable *name;
  GtkWidget *scroller;
  GtkListBox *list;

  AleaEncounters *encounters;
  /* Each AleaEncounterEntry but that of the open one, as the rows have them; NULL until read. */
  GPtrArray *entries;
  /* The encounter that the name is of, and its name before any typing. */
  char *id;
  char *shown_name;
};

G_DEFINE_FINAL_TYPE (AleaEncounterPopover, alea_encounter_popover, GTK_TYPE_POPOVER)

static GtkWidget *
row_new (const AleaEncounterEntry *entry)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", entry->fault == NULL, NULL);
  GtkLabel *title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 1, NULL);
  g_autofree char *size = g_strdup_printf (
      ngettext ("%u creature", "%u creatures", entry->n_creatures), entry->n_creatures);
  g_autofree char *round = entry->round ? g_strdup_printf (_ ("Round %u"), entry->round) : NULL;
  g_autofree char *details = g_strjoin (" · ", size, round, NULL);
  GtkWidget *remark = alea_remark_new (entry->fault ? entry->fault : details);

  alea_label_show_brief (title, entry->name);
  gtk_label_set_max_width_chars (GTK_LABEL (remark), 1);
  alea_widget_set_css_class (remark, "error", entry->fault != NULL);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (title));
  gtk_box_append (GTK_BOX (box), remark);
  alea_widget_set_label (row, "%s, %s", entry->name, entry->fault ? entry->fault : details);
  return row;
}

static void
listed_cb (GObject *encounters, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaEncounterPopover) self = data;
  g_autoptr (GPtrArray) entries =
      alea_encounters_list_finish (ALEA_ENCOUNTERS (encounters), result);

  if (gtk_widget_get_parent (GTK_WIDGET (self)) == NULL)
    return;

  alea_widget_remove_children (self->list);
  for (guint i = 0; i < entries->len;)
    if (g_strcmp0 (((AleaEncounterEntry *)entries->pdata[i])->id, self->id) == 0)
      g_ptr_array_remove_index (entries, i);
    else
      gtk_list_box_append (self->list, row_new (entries->pdata[i++]));
  gtk_widget_set_visible (self->scroller, entries->len > 0);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  self->entries = g_steal_pointer (&entries);
}

static void
shown_cb (AleaEncounterPopover *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);

  alea_replace_text (&self->id, alea_encounters_get_id (self->encounters));
  gtk_editable_set_text (self->name, encounter ? encounter->name : _ ("Encounter"));
  g_free (self->shown_name);
  self->shown_name = alea_editable_dup_trimmed (self->name);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  alea_encounters_list_async (self->encounters, listed_cb, g_object_ref (self));
}

static void
keep_name (AleaEncounterPopover *self)
{
  g_autofree char *name = alea_editable_dup_trimmed (self->name);
  g_autoptr (AleaEncounterChange) change = NULL;

  if (name == NULL || g_strcmp0 (name, self->shown_name) == 0 ||
      g_strcmp0 (self->id, alea_encounters_get_id (self->encounters)) != 0)
    return;

  change = alea_encounters_begin (self->encounters);
  alea_replace_text (&change->encounter->name, name);
  alea_replace_text (&self->shown_name, name);
  alea_encounters_commit (self->encounters, change, _ ("Rename Encounter"));
}

static void
row_activated_cb (AleaEncounterPopover *self, GtkListBoxRow *row)
{
  const AleaEncounterEntry *entry = self->entries->pdata[gtk_list_box_row_get_index (row)];

  keep_name (self);
  gtk_popover_popdown (GTK_POPOVER (self));
  alea_encounters_open (self->encounters, entry->id);
}

/* It stays open, for the name to be typed. */
static void
new_cb (AleaEncounterPopover *self)
{
  g_autofree char *name = g_strdup_printf (
      _ ("Encounter %u"), (self->entries ? self->entries->len : 0) + 1 + (self->id != NULL));

  keep_name (self);
  alea_encounters_open_new (self->encounters, name);
  shown_cb (self);
}

static void
alea_encounter_popover_finalize (GObject *object)
{
  AleaEncounterPopover *self = ALEA_ENCOUNTER_POPOVER (object);

  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_free (self->id);
  g_free (self->shown_name);

  G_OBJECT_CLASS (alea_encounter_popover_parent_class)->finalize (object);
}

static void
alea_encounter_popover_class_init (AleaEncounterPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_encounter_popover_finalize;

  alea_widget_class_set_template (widget_class, "encounter/alea-encounter-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterPopover, name);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterPopover, scroller);
  gtk_widget_class_bind_template_child (widget_class, AleaEncounterPopover, list);
  gtk_widget_class_bind_template_callback (widget_class, shown_cb);
  gtk_widget_class_bind_template_callback (widget_class, keep_name);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, new_cb);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
alea_encounter_popover_init (AleaEncounterPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
alea_encounter_popover_new (AleaEncounters *encounters)
{
  AleaEncounterPopover *self = g_object_new (ALEA_TYPE_ENCOUNTER_POPOVER, NULL);

  self->encounters = encounters;
  return GTK_WIDGET (self);
}
