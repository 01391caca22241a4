#include "app/entry/alea-roll-entry.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/entry/typed-text.h"
#include "app/model/answers.h"
#include "app/playing/alea-query-popover.h"
#include "app/playing/playing.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/menus.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "engine/notation/dialect.h"
#include "engine/notation/pool-builder.h"
#include "engine/notation/scope.h"
#include "import/stat-block/stat-block.h"

struct _AleaRollEntry
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkLabel *status;
  GtkWidget *offer;
  GtkLabel *offer_label;
  GtkButton *offer_button;
  GtkBox *dice;
  GtkMenuButton *chooser;

  AleaContext *context;
  AleaLog *log;
  AleaLibrary *library;
  GSettings *settings;

  AleaTypedText typed;
  /* A notation for this text alone, or ALEA_DIALECT_AUTO to follow the chooser. */
  AleaDialect one_off;

  /* How many rolls back Up has gone, and whether the text is still as it was recalled. */
  guint recall_depth;
  gboolean is_recalled;
  /* Something was done in play after the text last changed, so Ctrl+Z is meant for that. */
  gboolean is_overtaken;
  /* The typing that Up replaced, which Down brings back; may be NULL. */
  char *draft;
};

G_DEFINE_FINAL_TYPE (AleaRollEntry, alea_roll_entry, ADW_TYPE_BIN)

static AleaDialect
get_chosen_dialect (AleaRollEntry *self)
{
  return (AleaDialect)g_settings_get_enum (self->settings, "dialect");
}

static AleaDialect
get_dialect (AleaRollEntry *self)
{
  return self->one_off != ALEA_DIALECT_AUTO ? self->one_off : get_chosen_dialect (self);
}

static AleaScope *
get_scope (AleaRollEntry *self)
{
  AleaScope *scope = alea_library_get_active_scope (self->library);

  alea_scope_remember_answers (scope, alea_context_get_answers (self->context));
  return scope;
}

static void
show_status (AleaRollEntry *self, const GError *error)
{
  alea_label_show_text (self->status, error ? error->message : self->typed.status);
  alea_widget_set_css_class (self->status, "error", error != NULL);
  alea_editable_show_error (self->entry, error);
}

/* It is now, and not once the typing pauses, that the user wants to know. */
static void
say_status (AleaRollEntry *self)
{
  alea_editable_set_fault (self->entry, NULL);
  alea_compat_announce (GTK_WIDGET (self), gtk_label_get_text (self->status));
}

static void
show_dialect (AleaRollEntry *self)
{
  const char *title = alea_dialect_get_title (self->typed.formula ? self->typed.formula->dialect
                                                                  : get_dialect (self));
  g_autofree char *label = self->typed.formula && get_dialect (self) == ALEA_DIALECT_AUTO
                               ? g_strdup_printf (_ ("Auto: %s"), title)
                               : g_strdup (title);

  /* The button would be rebuilt at every key, and a screen reader kept busy with it. */
  if (g_strcmp0 (gtk_menu_button_get_label (self->chooser), label) == 0)
    return;

  gtk_menu_button_set_label (self->chooser, label);
  alea_widget_set_label (self->chooser, _ ("Notation: %s"), label);
}

static void
show_offer (AleaRollEntry *self)
{
  const AleaTypedText *typed = &self->typed;
  gboolean warns = typed->formula != NULL && typed->formula->warning != NULL;

  gtk_widget_set_visible (self->offer, typed->remark != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->offer_button), typed->offer != NULL);
  alea_label_show_text (self->offer_label, typed->remark);
  gtk_widget_set_css_classes (GTK_WIDGET (self->offer_label),
                              (const char *[]){ warns ? "caution" : "remark", NULL });
  if (typed->offer != NULL)
    gtk_button_set_label (self->offer_button, typed->offer);
}

static void
read_text (AleaRollEntry *self)
{
  alea_typed_text_read (&self->typed, gtk_editable_get_text (self->entry), get_dialect (self),
                        self->context, get_scope (self));
  show_status (self, self->typed.error);
  show_dialect (self);
  show_offer (self);
  g_object_set (self->context, "typed", self->typed.formula, NULL);
}

static void
stepped_cb (AleaRollEntry *self)
{
  self->is_overtaken = TRUE;
}

static void
text_changed_cb (AleaRollEntry *self)
{
  self->is_recalled = self->is_overtaken = FALSE;
  if (gtk_editable_get_text (self->entry)[0] == '\0')
    self->one_off = ALEA_DIALECT_AUTO;
  read_text (self);
}

/* @dialect is the one to read it in, or ALEA_DIALECT_AUTO for whichever is chosen. */
static void
set_text (AleaRollEntry *self, const char *text, AleaDialect dialect)
{
  self->one_off = ALEA_DIALECT_AUTO;
  gtk_editable_set_text (self->entry, text);
  gtk_editable_set_position (self->entry, -1);
  read_text (self);

  if (dialect != ALEA_DIALECT_AUTO &&
      (self->typed.formula == NULL || self->typed.formula->dialect != dialect))
    {
      self->one_off = dialect;
      read_text (self);
    }
}

static void
dialect_chosen_cb (AleaRollEntry *self)
{
  self->one_off = ALEA_DIALECT_AUTO;
  read_text (self);
}

static void
accept_offer_cb (AleaRollEntry *self)
{
  g_autofree char *text = g_steal_pointer (&self->typed.offered_text);

  if (text != NULL)
    set_text (self, text, self->one_off);
  else
    self->one_off = self->typed.offered_dialect;
  read_text (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* Only the dice can tell of some mistakes. The text then comes back, unless new text is there. */
static void
rolled_cb (GObject *entry, GAsyncResult *result, gpointer data)
{
  AleaRollEntry *self = ALEA_ROLL_ENTRY (entry);
  g_autoptr (AleaFormula) formula = data;
  g_autoptr (GError) error = NULL;
  gboolean is_refused;

  if (alea_play_finish (result, &error) || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  is_refused = !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  if (gtk_editable_get_text (self->entry)[0] == '\0')
    {
      set_text (self, formula->text, formula->dialect);
      if (is_refused)
        {
          show_status (self, error);
          say_status (self);
        }
    }
  else if (is_refused)
    alea_show_toast (GTK_WIDGET (self), _ ("“%s” was not rolled. %s"), formula->text,
                     error->message);
}

static void
keep_draft (AleaRollEntry *self)
{
  if (self->is_recalled || gtk_editable_get_text (self->entry)[0] == '\0')
    return;

  g_free (self->draft);
  self->draft = g_strdup (gtk_editable_get_text (self->entry));
}

static void
roll (AleaRollEntry *self)
{
  if (self->typed.damage != NULL)
    {
      /* With no sheet, or a player's spell would be credited to the creature in view. */
      if (alea_play (
              self->context, GTK_WIDGET (self),
              &(AleaRequest){ .action = self->typed.damage, .has_no_button = TRUE, .times = 1 }))
        set_text (self, "", ALEA_DIALECT_AUTO);
      return;
    }
  if (self->typed.formula == NULL)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      gtk_widget_grab_focus (GTK_WIDGET (self));
      say_status (self);
      return;
    }

  alea_play_async (self->context, GTK_WIDGET (self),
                   &(AleaRequest){ alea_context_get_sheet_id (self->context), self->typed.formula },
                   rolled_cb, alea_formula_ref (self->typed.formula));
  set_text (self, "", ALEA_DIALECT_AUTO);
}

static void
answered_cb (AleaRollEntry *self)
{
  read_text (self);
  roll (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* A mistake may lie in a remembered answer, so a macro asks even if it cannot be rolled now. */
static void
roll_cb (AleaRollEntry *self)
{
  AleaQueryPopover *popover = alea_query_popover_new (
      self->context, alea_context_get_sheet (self->context),
      (const char *[]){ gtk_editable_get_text (self->entry), NULL }, get_dialect (self));

  if (popover == NULL)
    {
      roll (self);
      return;
    }
  g_signal_connect_object (popover, "answered", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);
  alea_query_popover_present (popover, gtk_widget_get_parent (GTK_WIDGET (self->entry)));
}

/* A pasted stat block is a creature to import, and no macro. */
static void
text_inserted_cb (AleaRollEntry *self, const char *text, int length, int *position,
                  GtkEditable *field)
{
  g_autofree char *pasted = length < 0 ? g_strdup (text) : g_strndup (text, (gsize)length);

  if (strchr (pasted, '\n') == NULL || strstr (pasted, "[[") != NULL ||
      !alea_text_looks_like_stat_block (pasted))
    return;
  g_signal_stop_emission_by_name (field, "insert-text");
  gtk_widget_activate_action (GTK_WIDGET (self), "import.text", "s", pasted);
}

static char *
name_lock_icon (AleaRollEntry *self, gboolean is_secret)
{
  return g_strdup (is_secret ? "changes-prevent-symbolic" : "changes-allow-symbolic");
}

/* Moves to the nearest typed roll that differs from the text; past the newest, to the draft. */
static void
recall (AleaRollEntry *self, gboolean older)
{
  AleaRollList *rolls = alea_log_get_rolls (self->log);
  guint n_items = rolls ? alea_roll_list_count_at_hand (rolls) : 0;
  guint depth = self->recall_depth;

  while (older ? depth++ < n_items : depth > 0 && --depth > 0)
    {
      AleaRollItem *item = alea_roll_list_peek (rolls, depth - 1);
      const AleaResult *roll =
          item ? alea_record_get_typed_roll (alea_roll_item_get_record (item)) : NULL;

      if (roll == NULL || g_str_equal (roll->notation, gtk_editable_get_text (self->entry)))
        continue;
      keep_draft (self);
      set_text (self, roll->notation, roll->dialect);
      self->recall_depth = depth;
      self->is_recalled = TRUE;
      return;
    }

  if (older && rolls != NULL)
    alea_roll_list_load_older (rolls);
  else if (!older && (self->is_recalled || gtk_editable_get_text (self->entry)[0] == '\0'))
    {
      g_autofree char *draft = g_steal_pointer (&self->draft);

      set_text (self, draft ? draft : "", ALEA_DIALECT_AUTO);
      self->recall_depth = 0;
    }
}

/* Any new roll makes the newest one another. A draft stays within reach of the Down key. */
static void
log_rolled_cb (AleaRollEntry *self)
{
  self->recall_depth = 0;
}

static gboolean
key_pressed_cb (AleaRollEntry *self, guint key, guint keycode, GdkModifierType modifiers)
{
  gboolean older = key == GDK_KEY_Up || key == GDK_KEY_KP_Up;
  g_autofree char *completed = NULL;

  if (self->is_overtaken && (modifiers & GDK_CONTROL_MASK) != 0 &&
      gdk_keyval_to_lower (key) == GDK_KEY_z)
    return gtk_widget_activate_action (
        GTK_WIDGET (self), modifiers & GDK_SHIFT_MASK ? "sheet.redo" : "sheet.undo", NULL);
  if ((modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  if (older || key == GDK_KEY_Down || key == GDK_KEY_KP_Down)
    recall (self, older);
  else if (key == GDK_KEY_Tab && self->typed.completed != NULL)
    set_text (self, completed = g_steal_pointer (&self->typed.completed), self->one_off);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* A character that nothing else took starts a roll, wherever the last click left the focus. */
static gboolean
stray_key_cb (AleaRollEntry *self, guint key, guint keycode, GdkModifierType modifiers,
              GtkEventControllerKey *controller)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  if (!g_unichar_isgraph (gdk_keyval_to_unicode (key)) ||
      (modifiers & gtk_accelerator_get_default_mod_mask () & ~(guint)GDK_SHIFT_MASK) != 0 ||
      alea_compat_has_dialog (window) ||
      (focus != NULL &&
       (GTK_IS_EDITABLE (focus) || gtk_widget_get_native (focus) != GTK_NATIVE (window))))
    return GDK_EVENT_PROPAGATE;

  gtk_widget_activate_action (window, "layout.focus-entry", NULL);
  return gtk_event_controller_key_forward (controller,
                                           GTK_WIDGET (gtk_editable_get_delegate (self->entry)));
}

static void
add_die_action (GtkWidget *widget, const char *name, GVariant *die)
{
  AleaRollEntry *self = ALEA_ROLL_ENTRY (widget);
  g_autofree char *text =
      alea_add_die_to_text (gtk_editable_get_text (self->entry), g_variant_get_string (die, NULL),
                            get_dialect (self), get_scope (self));

  set_text (self, text, self->one_off);
  /* So that Enter rolls after a click; from the keyboard, the button keeps the focus. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->dice)) == NULL)
    gtk_widget_grab_focus (widget);
}

static gboolean
alea_roll_entry_grab_focus (GtkWidget *widget)
{
  return gtk_entry_grab_focus_without_selecting (GTK_ENTRY (ALEA_ROLL_ENTRY (widget)->entry));
}

/* By default, tabbing backward would end in grab_focus(), and so never leave the entry. */
static gboolean
alea_roll_entry_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (gtk_widget_get_first_child (widget), direction);
}

static void
alea_roll_entry_finalize (GObject *object)
{
  AleaRollEntry *self = ALEA_ROLL_ENTRY (object);

  alea_typed_text_clear (&self->typed);
  g_free (self->draft);
  G_OBJECT_CLASS (alea_roll_entry_parent_class)->finalize (object);
}

static void
alea_roll_entry_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaRollEntry *self = ALEA_ROLL_ENTRY (object);
  AleaContext *context = g_value_get_object (value);
  AleaLog *log = alea_context_get_log (context);
  AleaLibrary *library = alea_context_get_library (context);
  GSettings *settings = alea_context_get_settings (context);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->context = context;
  self->log = log;
  self->library = library;
  self->settings = settings;

  g_signal_connect_object (settings, "changed::dialect", G_CALLBACK (dialect_chosen_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (library, "notify::scope", G_CALLBACK (read_text), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::targets", G_CALLBACK (read_text), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (stepped_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "rolled", G_CALLBACK (log_rolled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (stray_key_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), keys);
  read_text (self);
}

static void
alea_roll_entry_class_init (AleaRollEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_roll_entry_set_property);
  G_OBJECT_CLASS (klass)->finalize = alea_roll_entry_finalize;
  widget_class->focus = alea_roll_entry_focus;
  widget_class->grab_focus = alea_roll_entry_grab_focus;
  gtk_widget_class_install_action (widget_class, "entry.add-die", "s", add_die_action);

  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "entry/alea-roll-entry.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, status);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, offer);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, offer_label);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, offer_button);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, dice);
  gtk_widget_class_bind_template_child (widget_class, AleaRollEntry, chooser);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, roll_cb);
  gtk_widget_class_bind_template_callback (widget_class, name_lock_icon);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, accept_offer_cb);
}

static void
alea_roll_entry_init (AleaRollEntry *self)
{
  static const char *const dice[] = { "d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF" };
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (gtk_editable_get_delegate (self->entry), "insert-text",
                            G_CALLBACK (text_inserted_cb), self);

  for (gsize i = 0; i < G_N_ELEMENTS (dice); i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", dice[i], "focus-on-click", FALSE, NULL);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", dice[i]);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "entry.add-die");
      gtk_widget_add_css_class (button, "die-button");
      alea_widget_set_label (button, _ ("Add a %s"), dice[i]);
      gtk_box_append (self->dice, button);
    }

  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    {
      g_autofree char *action =
          g_strconcat ("settings.dialect::", alea_dialect_get_name (dialect), NULL);

      g_menu_append (menu, alea_dialect_get_title (dialect), action);
    }
  alea_menu_button_set_lazy_menu (self->chooser, G_MENU_MODEL (menu));
}
