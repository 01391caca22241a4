#include "app/editor/alea-field.h"

#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "engine/explain.h"
#include "engine/notation/dialect.h"
#include "engine/rewrite.h"
#include "sheet/references.h"

#define MAX_SUGGESTIONS 6
#define MAX_SUGGESTION_LENGTH 24

struct _AleaField
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkEditable *entry;
  AleaWrapBox *suggestions;
  GtkLabel *message;

  AleaContext *context;
  AleaFieldKind kind;
  gboolean has_focus;
  /* What is offered, which of those the arrows are on, and the characters that one would replace.
   */
  GStrv offers;
  guint chosen;
  int start;
  int end;
  guint idle;
};

G_DEFINE_FINAL_TYPE (AleaField, alea_field, GTK_TYPE_BOX)

GtkEditable *
alea_field_get_editable (AleaField *self)
{
  return self->entry;
}

/* Suggestions */

/* NULL if the one at @index has none for this kind of field. */
static const char *
get_name (AleaField *self, const GPtrArray *sources, guint index)
{
  const AleaAction *action = sources->pdata[index];

  if (self->kind == ALEA_FIELD_DAMAGE_TYPE)
    return ((const AleaDamageType *)sources->pdata[index])->names[0];
  if (self->kind == ALEA_FIELD_SAVE)
    return action->kind == ALEA_KIND_SAVE && action->target == NULL ? action->name : NULL;
  return action->group;
}

static GStrv
list_names (AleaField *self, const AleaSheet *sheet)
{
  const GPtrArray *sources =
      self->kind == ALEA_FIELD_DAMAGE_TYPE ? sheet->game->combat.damage_types : sheet->actions;
  const char *typed = gtk_editable_get_text (self->entry);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  /* There are too many types, and too little room, to offer them before a letter is typed. */
  guint most = self->kind == ALEA_FIELD_DAMAGE_TYPE && typed[0] == '\0' ? 0 : MAX_SUGGESTIONS;

  for (guint i = 0; i < sources->len && names->len < most; i++)
    {
      const char *name = get_name (self, sources, i);

      if (name != NULL && !g_str_equal (name, typed) && g_str_match_string (typed, name, TRUE) &&
          !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, (gpointer)name);
    }
  self->start = 0;
  self->end = -1;
  g_ptr_array_add (names, NULL);
  return g_strdupv ((GStrv)names->pdata);
}

static GStrv
list_offers (AleaField *self)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  g_autofree char *typed = NULL;

  if (sheet == NULL || !self->has_focus || self->kind == ALEA_FIELD_TEXT)
    return NULL;
  if (self->kind < ALEA_FIELD_FORMULA)
    return list_names (self, sheet);

  self->end = gtk_editable_get_position (self->entry);
  typed = gtk_editable_get_chars (self->entry, 0, self->end);
  return alea_sheet_complete_reference (sheet, typed, MAX_SUGGESTIONS, &self->start);
}

static void
accept (AleaField *self, guint index)
{
  g_autofree char *offer = g_strdup (self->offers[index]);
  int position = self->start;

  gtk_editable_delete_text (self->entry, self->start, self->end);
  gtk_editable_insert_text (self->entry, offer, -1, &position);
  gtk_editable_set_position (self->entry, position);
}

static void
offer_clicked_cb (AleaField *self, GtkWidget *button)
{
  accept (self, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "index")));
}

static void
show_offers (AleaField *self)
{
  guint n_offers = self->offers ? g_strv_length (self->offers) : 0;

  /* A name that is still being typed is no mistake yet. */
  gtk_widget_set_opacity (GTK_WIDGET (self->message),
                          n_offers > 0 && self->kind >= ALEA_FIELD_FORMULA ? 0 : 1);
  alea_wrap_box_clear (self->suggestions);
  for (guint i = 0; i < n_offers; i++)
    {
      GtkWidget *button =
          alea_short_button_new (GTK_TYPE_BUTTON, self->offers[i], MAX_SUGGESTION_LENGTH, "chip");

      /* The arrows and Tab reach them from the entry. */
      gtk_widget_set_focusable (button, FALSE);
      g_object_set_data (G_OBJECT (button), "index", GUINT_TO_POINTER (i));
      alea_widget_set_css_class (button, "suggested-action", i == self->chosen);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (offer_clicked_cb), self);
      alea_wrap_box_append (self->suggestions, button);
    }
}

static gboolean
suggest (gpointer data)
{
  AleaField *self = data;

  self->idle = 0;
  g_strfreev (self->offers);
  self->offers = list_offers (self);
  /* A name may be a new one, so none is taken unless an arrow picks it. */
  self->chosen = self->kind < ALEA_FIELD_FORMULA ? G_MAXUINT : 0;
  show_offers (self);
  return G_SOURCE_REMOVE;
}

/* The cursor moves only after the text has changed. */
static void
changed_cb (AleaField *self)
{
  if (self->idle == 0 && (self->has_focus || self->offers != NULL))
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, suggest, self, NULL);
}

static void
entered_cb (AleaField *self)
{
  self->has_focus = TRUE;
  if (self->kind < ALEA_FIELD_FORMULA)
    changed_cb (self);
}

static void
left_cb (AleaField *self)
{
  self->has_focus = FALSE;
  changed_cb (self);
}

static gboolean
key_pressed_cb (AleaField *self, guint key, guint code, GdkModifierType modifiers)
{
  guint n_offers = self->offers ? g_strv_length (self->offers) : 0;

  if (n_offers == 0 || (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  if ((key == GDK_KEY_Tab || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
      self->chosen < n_offers)
    accept (self, self->chosen);
  else if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    self->chosen = self->chosen >= n_offers
                       ? 0
                       : (self->chosen + (key == GDK_KEY_Down ? 1 : n_offers - 1)) % n_offers;
  else if (key == GDK_KEY_Escape || key == GDK_KEY_Left || key == GDK_KEY_Home)
    g_clear_pointer (&self->offers, g_strfreev);
  else
    return GDK_EVENT_PROPAGATE;

  show_offers (self);
  return key != GDK_KEY_Left && key != GDK_KEY_Home;
}

/* Messages */

void
alea_field_show_fault (AleaField *self, const char *fault)
{
  alea_label_show_text (self->message, fault);
  alea_widget_set_css_class (self->message, "error", fault != NULL);
  alea_editable_set_invalid (self->entry, fault != NULL);
}

/* NULL where the text says it all. */
static char *
explain (AleaFormula *formula, GError **error)
{
  g_autoptr (AleaFormula) simple = alea_formula_simplify (formula, error);

  if (simple == NULL || formula->warning != NULL)
    return simple ? g_strdup (formula->warning) : NULL;
  if (simple->root->has_dice)
    return alea_formula_explain (simple);
  return formula->value_depth > 0 ? g_strconcat ("= ", simple->text, NULL) : NULL;
}

void
alea_field_check (AleaField *self, AleaScope *scope, AleaDialect dialect)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  g_autofree char *trimmed = alea_editable_dup_trimmed (self->entry);
  g_autofree char *text = g_strdup (gtk_editable_get_text (self->entry));
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaFormula) formula = NULL;
  g_autofree char *meaning = NULL;
  gboolean is_number = self->kind == ALEA_FIELD_NUMBER;
  int number;

  if (self->kind < ALEA_FIELD_FORMULA)
    return;

  if (self->kind == ALEA_FIELD_BONUS && text[0] == '+')
    text[0] = ' ';
  if (trimmed != NULL && (!is_number || alea_sheet_compute (sheet, scope, text, &number, &error)))
    formula = alea_formula_parse (text, is_number ? sheet->dialect : dialect, scope, &error);
  if (formula != NULL)
    meaning = explain (formula, &error);

  if (meaning != NULL && sheet->dialect != ALEA_DIALECT_AUTO && formula->dialect != sheet->dialect)
    {
      g_autofree char *words = g_steal_pointer (&meaning);

      meaning = g_strdup_printf ("%s: %s", alea_dialect_get_title (formula->dialect), words);
    }

  alea_field_show_fault (self, error ? error->message : NULL);
  alea_editable_show_error (self->entry, error);
  if (meaning != NULL)
    alea_label_show_text (self->message, meaning);
}

static void
alea_field_dispose (GObject *object)
{
  AleaField *self = ALEA_FIELD (object);

  self->has_focus = FALSE;
  g_clear_pointer (&self->offers, g_strfreev);
  g_clear_handle_id (&self->idle, g_source_remove);
  alea_template_dispose (object);
}

static void
alea_field_class_init (AleaFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_field_dispose;
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "editor/alea-field.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaField, title);
  gtk_widget_class_bind_template_child (widget_class, AleaField, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaField, suggestions);
  gtk_widget_class_bind_template_child (widget_class, AleaField, message);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, left_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
}

static void
alea_field_init (AleaField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AleaField *
alea_field_new (AleaContext *context, AleaFieldKind kind, const char *title)
{
  AleaField *self = g_object_new (ALEA_TYPE_FIELD, NULL);

  self->context = context;
  self->kind = kind;
  alea_label_show_text (self->title, title);
  if (title != NULL)
    alea_widget_set_label (self->entry, "%s", title);
  return self;
}
