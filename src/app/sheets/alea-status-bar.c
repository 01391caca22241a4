#include "app/sheets/alea-status-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/compat/compat.h"
#include "app/model/applying.h"
#include "app/model/feeds.h"
#include "app/playing/playing.h"
#include "app/sheets/alea-effects-box.h"
#include "app/sheets/alea-hit-points-field.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "play/hit-points.h"
#include "sheet/active.h"

#define MAX_ADVANTAGE_LENGTH 32

struct _AleaStatusBar
{
  GtkBox parent_instance;

  GtkWidget *vitals;
  GtkBox *health;
  GtkLabel *health_title;
  GtkWidget *temporary_box;
  GtkEditable *temporary;
  GtkWidget *defense_box;
  GtkLabel *defense;
  GtkButton *dying_roll;
  GtkBox *advantages;
  AleaHitPointsField *hit_points;
  AleaEffectsBox *effects;

  AleaContext *context;
  /* What the buttons for advantage were made for. */
  AleaAdvantageRange range;
  int shown_temporary;
  gboolean is_compact;
};

G_DEFINE_FINAL_TYPE (AleaStatusBar, alea_status_bar, GTK_TYPE_BOX)

/* Advantage */

static void
advantage_clicked_cb (AleaStatusBar *self, GObject *button)
{
  g_object_set (self->context, "advantage",
                GPOINTER_TO_INT (g_object_get_data (button, "advantage")), NULL);
}

static void
show_advantage (AleaStatusBar *self)
{
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->advantages));
       button != NULL; button = gtk_widget_get_next_sibling (button))
    if (GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "advantage")) ==
        alea_context_get_advantage (self->context))
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
}

static const char *
name_advantage (AleaAdvantageRange range, int advantage)
{
  static const char *const words[] = { N_ ("Disadvantage"), N_ ("Normal"), N_ ("Advantage") };
  static const char *const counted[] = { N_ ("2 Penalty"), N_ ("Penalty"), N_ ("Normal"),
                                         N_ ("Bonus"), N_ ("2 Bonus") };
  const AleaInput *input = range.named;

  if (input != NULL && advantage >= input->min &&
      advantage - input->min < (int)g_strv_length ((GStrv)input->names))
    return input->names[advantage - input->min];
  return _ (MAX (-range.min, range.max) > 1 ? counted[advantage + 2] : words[advantage + 1]);
}

/* A key changes it while the focus is elsewhere. */
static void
advantage_changed_cb (AleaStatusBar *self)
{
  int advantage =
      CLAMP (alea_context_get_advantage (self->context), self->range.min, self->range.max);

  show_advantage (self);
  alea_compat_announce (GTK_WIDGET (self), name_advantage (self->range, advantage));
}

static void
make_advantages (AleaStatusBar *self, AleaAdvantageRange range)
{
  gboolean has_choice = range.min < range.max;
  GtkToggleButton *first = NULL;

  alea_widget_remove_children (self->advantages);
  for (int advantage = range.min; has_choice && advantage <= range.max; advantage++)
    {
      GtkWidget *button =
          alea_short_button_new (GTK_TYPE_TOGGLE_BUTTON, name_advantage (range, advantage),
                                 MAX_ADVANTAGE_LENGTH, advantage == 0 ? "usual" : "unusual");

      gtk_toggle_button_set_group (GTK_TOGGLE_BUTTON (button), first);
      first = first ? first : GTK_TOGGLE_BUTTON (button);
      gtk_widget_set_hexpand (button, TRUE);
      if (ABS (advantage) == 1)
        alea_widget_set_tip (button, advantage > 0 ? _ ("For one roll, Shift-click its button")
                                                   : _ ("For one roll, Ctrl-click its button"));
      g_object_set_data (G_OBJECT (button), "advantage", GINT_TO_POINTER (advantage));
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (advantage_clicked_cb), self);
      gtk_box_append (self->advantages, button);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->advantages), has_choice);
  g_object_set (self->context, "advantage",
                CLAMP (alea_context_get_advantage (self->context), range.min, range.max), NULL);
  show_advantage (self);
}

/* Hit points and defense */

static void
show_temporary (AleaStatusBar *self, int amount)
{
  g_autofree char *text = g_strdup_printf ("%d", amount);

  self->shown_temporary = amount;
  gtk_editable_set_text (self->temporary, amount > 0 ? text : "");
}

static void
temporary_cb (AleaStatusBar *self)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->temporary);
  AleaGauge gauge = { self->shown_temporary, 0, ALEA_MAX_SHEET_NUMBER };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->temporary)))
    return;

  if (!alea_gauge_enter (&gauge, text ? text : "0"))
    alea_show_toast (GTK_WIDGET (self), _ ("Type what is left, or a change such as -7 or +3"));
  else if (gauge.left != self->shown_temporary)
    alea_context_set_temporary (self->context, alea_context_get_item (self->context), gauge.left);
  show_temporary (self, self->shown_temporary);
}

static void
show_vitals (AleaStatusBar *self, const AleaSheet *sheet)
{
  AleaHealth health;
  gboolean has_health = alea_sheet_read_health (sheet, &health);
  double defense = 0;
  gboolean has_defense = sheet->defense != NULL &&
                         alea_sheet_compute_defense (sheet, &defense, NULL) && isfinite (defense);
  g_autofree char *number = g_strdup_printf ("%g", defense);

  if (has_health)
    gtk_label_set_text (self->health_title,
                        alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS)->name);
  if (has_health && health.temporary != self->shown_temporary)
    show_temporary (self, health.temporary);
  gtk_label_set_text (self->defense, number);
  alea_widget_set_label (self->defense, _ ("Defense %s"), number);

  gtk_widget_set_visible (GTK_WIDGET (self->health), has_health);
  /* In a game with less bookkeeping, the field comes with the first temporary hit points. */
  gtk_widget_set_visible (self->temporary_box,
                          has_health &&
                              (sheet->game->combat.damage_types->len > 0 ||
                               alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY) != NULL));
  gtk_widget_set_visible (self->defense_box, has_defense);
  gtk_widget_set_visible (self->vitals, !self->is_compact && (has_health || has_defense));
}

static void
show_dying_roll (AleaStatusBar *self, const AleaSheet *sheet)
{
  const AleaAction *action = alea_sheet_find_dying_roll (sheet);
  g_autofree char *title = action ? g_strdup_printf (_ ("Roll %s"), action->name) : NULL;
  guint index;

  gtk_widget_set_visible (GTK_WIDGET (self->dying_roll), action != NULL);
  if (action == NULL || !g_ptr_array_find (sheet->actions, action, &index))
    return;

  alea_label_show_brief (GTK_LABEL (gtk_button_get_child (self->dying_roll)), title);
  alea_widget_set_label (self->dying_roll, "%s", title);
  alea_aim_roll_button (self->dying_roll, index, -1, TRUE);
}

static void
refresh (AleaStatusBar *self)
{
  AleaSheetItem *item = alea_context_get_item (self->context);
  AleaAdvantageRange range;

  alea_hit_points_field_set_item (self->hit_points, item);
  alea_effects_box_set_item (self->effects, item);
  if (item == NULL)
    return;

  show_vitals (self, alea_sheet_item_get_sheet (item));
  show_dying_roll (self, alea_sheet_item_get_sheet (item));
  range = alea_sheet_get_advantage_range (alea_sheet_item_get_sheet (item));
  if (range.min != self->range.min || range.max != self->range.max ||
      range.named != self->range.named)
    make_advantages (self, self->range = range);
}

void
alea_status_bar_set_compact (AleaStatusBar *self, gboolean is_compact)
{
  if (is_compact == self->is_compact)
    return;

  self->is_compact = is_compact;
  refresh (self);
}

static void
alea_status_bar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaStatusBar *self = ALEA_STATUS_BAR (object);
  AleaContext *context = g_value_get_object (value);

  self->context = context;
  self->hit_points = ALEA_HIT_POINTS_FIELD (alea_hit_points_field_new (context));
  alea_hit_points_field_hide_temporary (self->hit_points);
  gtk_box_append (self->health, GTK_WIDGET (self->hit_points));
  self->effects = ALEA_EFFECTS_BOX (alea_effects_box_new (context));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->effects));

  g_signal_connect_object (context, "notify::advantage", G_CALLBACK (advantage_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::scope",
                           G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
}

static void
alea_status_bar_class_init (AleaStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_status_bar_set_property);
  alea_widget_class_set_template (widget_class, "sheets/alea-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, vitals);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, health);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, health_title);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, temporary_box);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, temporary);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, defense_box);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, defense);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, dying_roll);
  gtk_widget_class_bind_template_child (widget_class, AleaStatusBar, advantages);
  gtk_widget_class_bind_template_callback (widget_class, temporary_cb);
}

static void
alea_status_bar_init (AleaStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self->advantages), FALSE);
  alea_editable_select_on_click (self->temporary);
  alea_undo_sheet_from_field (self->temporary);
}
