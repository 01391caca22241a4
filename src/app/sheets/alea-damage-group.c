#include "app/sheets/alea-damage-group.h"

#include <glib/gi18n.h>

#include "app/helpers.h"
#include "app/sheets/formula-field.h"

struct _AleaDamageGroup
{
  AdwPreferencesGroup parent_instance;

  GtkEditable *formula;
  GtkEditable *type;
  AdwExpanderRow *critical;
  AdwComboRow *role;
  GtkEditable *crit_formula;
  GtkLabel *status;

  /* The part as it was read, for its unknown fields; may be NULL. */
  JsonObject *original;
};

G_DEFINE_FINAL_TYPE (AleaDamageGroup, alea_damage_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;
static guint remove_signal;

static void
changed_cb (AleaDamageGroup *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
remove_cb (AleaDamageGroup *self)
{
  g_signal_emit (self, remove_signal, 0);
}

AleaDamage *
alea_damage_group_dup_damage (AleaDamageGroup *self)
{
  AleaDamage *damage = alea_damage_new (NULL, NULL, adw_combo_row_get_selected (self->role));

  damage->formula = alea_editable_dup_trimmed (self->formula);
  damage->type = alea_editable_dup_trimmed (self->type);
  damage->crit_formula = alea_editable_dup_trimmed (self->crit_formula);
  damage->original = self->original ? json_object_ref (self->original) : NULL;
  return damage;
}

gboolean
alea_damage_group_check (AleaDamageGroup *self, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (AleaDamage) damage = alea_damage_group_dup_damage (self);
  g_autofree char *message = NULL;
  gboolean is_valid = alea_check_formula_field (self->formula, dialect, scope, &message);

  if (is_valid && damage->formula == NULL && damage->crit_formula != NULL)
    {
      alea_show_field_message (self->status, _ ("The ordinary formula is needed too"), FALSE);
      return FALSE;
    }

  is_valid = is_valid && alea_check_formula_field (self->crit_formula, dialect, scope, &message);
  alea_show_field_message (self->status, message, is_valid);
  return is_valid;
}

static gboolean
alea_damage_group_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ALEA_DAMAGE_GROUP (widget)->formula));
}

static void
alea_damage_group_finalize (GObject *object)
{
  g_clear_pointer (&ALEA_DAMAGE_GROUP (object)->original, json_object_unref);
  G_OBJECT_CLASS (alea_damage_group_parent_class)->finalize (object);
}

static void
alea_damage_group_class_init (AleaDamageGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_damage_group_finalize;
  widget_class->grab_focus = alea_damage_group_grab_focus;
  changed_signal = g_signal_new ("changed", ALEA_TYPE_DAMAGE_GROUP, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", ALEA_TYPE_DAMAGE_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-damage-group.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, formula);
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, type);
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, critical);
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, role);
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, crit_formula);
  gtk_widget_class_bind_template_child (widget_class, AleaDamageGroup, status);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
alea_damage_group_init (AleaDamageGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
alea_damage_group_new (const AleaDamage *damage)
{
  AleaDamageGroup *self = g_object_new (ALEA_TYPE_DAMAGE_GROUP, NULL);

  self->original = damage->original ? json_object_ref (damage->original) : NULL;
  gtk_editable_set_text (self->formula, damage->formula ? damage->formula : "");
  gtk_editable_set_text (self->type, damage->type ? damage->type : "");
  gtk_editable_set_text (self->crit_formula, damage->crit_formula ? damage->crit_formula : "");
  adw_combo_row_set_selected (self->role, damage->role);
  adw_expander_row_set_expanded (self->critical, damage->crit_formula != NULL ||
                                                     damage->role == ALEA_ROLE_CRIT_ONLY);
  return GTK_WIDGET (self);
}
