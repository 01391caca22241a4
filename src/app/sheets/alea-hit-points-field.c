#include "app/sheets/alea-hit-points-field.h"

#include <glib/gi18n.h>

#include "app/playing/health.h"
#include "app/playing/playing.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "json/text.h"

#define LEAST_WIDTH 4
#define MOST_WIDTH 9

struct _AleaHitPointsField
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkLabel *max;
  GtkLabel *temporary;

  AleaContext *context;
  AleaSheetItem *item;
  /* The number that was put into the entry, or NULL. */
  char *shown;
  gboolean hides_temporary;
};

G_DEFINE_FINAL_TYPE (AleaHitPointsField, alea_hit_points_field, GTK_TYPE_BOX)

static void
show_health (AleaHitPointsField *self, const AleaSheet *sheet, const AleaHealth *health)
{
  const char *name = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS)->name;
  g_autofree char *left = g_strdup_printf ("%d", health->gauge.left);
  g_autofree char *max = g_strdup_printf ("/ %d", health->gauge.max);
  g_autofree char *temporary = g_strdup_printf ("+%d", health->temporary);

  /* Another change to the sheet leaves alone what is being typed. */
  if (g_strcmp0 (left, self->shown) != 0)
    {
      alea_replace_text (&self->shown, left);
      gtk_editable_set_text (self->entry, left);
    }
  gtk_label_set_text (self->max, max);
  alea_label_show_text (self->temporary,
                        health->temporary > 0 && !self->hides_temporary ? temporary : NULL);
  alea_widget_set_css_class (self, "wounded", alea_health_is_wounded (health));
  alea_widget_set_css_class (self, "down", alea_health_is_down (health));
  /* Translators: as in "Hit points of Mira". */
  alea_widget_set_label (self->entry, C_ ("counter and sheet", "%s of %s"), name, sheet->name);
}

static void
refresh (AleaHitPointsField *self)
{
  const AleaSheet *sheet = self->item ? alea_sheet_item_get_sheet (self->item) : NULL;
  AleaHealth health;
  gboolean has_health = sheet != NULL && alea_sheet_read_health (sheet, &health);

  if (has_health)
    show_health (self, sheet, &health);
  else
    g_clear_pointer (&self->shown, g_free);
  gtk_widget_set_visible (GTK_WIDGET (self), has_health);
}

static void
revert (AleaHitPointsField *self)
{
  g_clear_pointer (&self->shown, g_free);
  refresh (self);
}

static void
changed_cb (AleaHitPointsField *self)
{
  int width =
      (int)CLAMP (g_utf8_strlen (gtk_editable_get_text (self->entry), -1), LEAST_WIDTH, MOST_WIDTH);

  gtk_editable_set_width_chars (self->entry, width);
  gtk_editable_set_max_width_chars (self->entry, width);
  alea_editable_set_invalid (self->entry, FALSE);
}

/* Returns FALSE for a mistake. */
static gboolean
take_text (AleaHitPointsField *self)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->entry);
  g_autoptr (GError) error = NULL;
  const char *change = text;

  if (self->shown == NULL || text == NULL || g_str_equal (text, self->shown))
    return TRUE;

  /* A change may be typed after the number that was there. */
  if (g_str_has_prefix (text, self->shown) && !g_ascii_isdigit (text[strlen (self->shown)]))
    change += strlen (self->shown);
  if (alea_play_health_change (self->context, GTK_WIDGET (self), self->item, change, &error))
    return TRUE;

  alea_show_toast (GTK_WIDGET (self), "%s", error->message);
  return FALSE;
}

static void
enter_cb (AleaHitPointsField *self)
{
  if (!take_text (self))
    {
      alea_editable_set_invalid (self->entry, TRUE);
      return;
    }
  revert (self);
  gtk_editable_select_region (self->entry, 0, -1);
}

/* What is half typed waits while another window has the keyboard. */
static void
leave_cb (AleaHitPointsField *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !gtk_window_is_active (GTK_WINDOW (root)))
    return;
  take_text (self);
  revert (self);
}

static gboolean
key_pressed_cb (AleaHitPointsField *self, guint key)
{
  if (key != GDK_KEY_Escape || g_strcmp0 (gtk_editable_get_text (self->entry), self->shown) == 0)
    return GDK_EVENT_PROPAGATE;

  revert (self);
  gtk_editable_select_region (self->entry, 0, -1);
  return GDK_EVENT_STOP;
}

void
alea_hit_points_field_set_item (AleaHitPointsField *self, AleaSheetItem *item)
{
  if (g_set_object (&self->item, item))
    revert (self);
  else
    refresh (self);
}

void
alea_hit_points_field_hide_temporary (AleaHitPointsField *self)
{
  self->hides_temporary = TRUE;
}

static gboolean
alea_hit_points_field_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ALEA_HIT_POINTS_FIELD (widget)->entry));
}

static void
alea_hit_points_field_dispose (GObject *object)
{
  g_clear_object (&ALEA_HIT_POINTS_FIELD (object)->item);
  g_clear_pointer (&ALEA_HIT_POINTS_FIELD (object)->shown, g_free);
  alea_template_dispose (object);
}

static void
alea_hit_points_field_class_init (AleaHitPointsFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_hit_points_field_dispose;
  widget_class->grab_focus = alea_hit_points_field_grab_focus;
  alea_widget_class_set_template (widget_class, "sheets/alea-hit-points-field.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaHitPointsField, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaHitPointsField, max);
  gtk_widget_class_bind_template_child (widget_class, AleaHitPointsField, temporary);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, enter_cb);
  gtk_widget_class_bind_template_callback (widget_class, leave_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
}

static void
alea_hit_points_field_init (AleaHitPointsField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_editable_select_on_click (self->entry);
  alea_undo_sheet_from_field (self->entry);
}

GtkWidget *
alea_hit_points_field_new (AleaContext *context)
{
  AleaHitPointsField *self = g_object_new (ALEA_TYPE_HIT_POINTS_FIELD, NULL);

  self->context = context;
  return GTK_WIDGET (self);
}
