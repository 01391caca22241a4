#include "app/encounter/alea-creature-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/model/arrivals.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "games/registry.h"
#include "sheet/counters.h"
#include "sheet/inspection.h"
#include "sheet/templates.h"
#include "json/text.h"

#define HEIGHT 680

struct _AleaCreatureDialog
{
  GtkBox parent_instance;

  GtkWidget *add_button;
  GtkLabel *status;
  GtkWidget *name;
  AdwComboRow *game;
  GtkListBox *fields;

  AleaContext *context;
  /* Each AleaGame to choose from. */
  GPtrArray *games;
};

G_DEFINE_FINAL_TYPE (AleaCreatureDialog, alea_creature_dialog, GTK_TYPE_BOX)

static AleaSheet *
make_template (AleaCreatureDialog *self)
{
  g_autofree char *name = alea_editable_dup_trimmed (self->name);

  return alea_template_new_creature (self->games->pdata[adw_combo_row_get_selected (self->game)],
                                     name ? name : _ ("Creature"));
}

typedef struct
{
  const char *title;
  char **formula;
} Field;

static void
add_field (GArray *fields, const char *title, char **formula)
{
  if (*formula == NULL || strchr (*formula, '@') == NULL)
    g_array_append_vals (fields, &(Field){ title, formula }, 1);
}

/* The numbers of @sheet that follow from no others. */
static GArray *
list_fields (AleaSheet *sheet)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (Field));
  AleaCounter *hit_points = alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS);

  add_field (fields, _ ("Defense"), &sheet->defense);
  if (hit_points != NULL)
    add_field (fields, hit_points->name, &hit_points->max);
  for (guint i = 0; i < sheet->values->len; i++)
    {
      AleaNamedValue *value = sheet->values->pdata[i];

      add_field (fields, value->title ? value->title : value->name, &value->formula);
    }
  return fields;
}

static void
show_fields (AleaCreatureDialog *self)
{
  g_autoptr (AleaSheet) sheet = make_template (self);
  g_autoptr (GArray) fields = list_fields (sheet);

  alea_widget_remove_children (self->fields);
  for (guint i = 0; i < fields->len; i++)
    {
      const Field *field = &g_array_index (fields, Field, i);

      gtk_list_box_append (self->fields, g_object_new (ADW_TYPE_ENTRY_ROW, "use-markup", FALSE,
                                                       "title", field->title, "text",
                                                       *field->formula ? *field->formula : "",
                                                       "activates-default", TRUE, NULL));
    }
  alea_label_show_text (self->status, NULL);
}

static gboolean
fill_in (AleaCreatureDialog *self, AleaSheet *sheet, GError **error)
{
  g_autoptr (GArray) fields = list_fields (sheet);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  for (guint i = 0; i < fields->len; i++)
    {
      const Field *field = &g_array_index (fields, Field, i);
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->fields, (int)i);
      g_autofree char *typed = alea_editable_dup_trimmed (row);
      g_autoptr (AleaFormula) formula =
          typed ? alea_read_filled_formula (typed, sheet->dialect, scope, error) : NULL;

      alea_editable_set_invalid (row, typed != NULL && formula == NULL);
      if (typed != NULL && formula == NULL)
        {
          g_prefix_error (error, "%s: ", field->title);
          gtk_widget_grab_focus (GTK_WIDGET (row));
          return FALSE;
        }
      alea_replace_text (field->formula, typed != NULL || *field->formula == NULL ? typed : "0");
    }
  return alea_sheet_inspect (sheet, error);
}

static void
add_cb (AleaCreatureDialog *self)
{
  AleaLibrary *library = alea_context_get_library (self->context);
  g_autoptr (AleaSheet) sheet = make_template (self);
  g_autoptr (GError) error = NULL;

  if (!fill_in (self, sheet, &error) || !alea_add_creatures (self->context, sheet, 1, &error))
    {
      alea_label_show_text (self->status, error->message);
      alea_compat_announce (GTK_WIDGET (self), error->message);
      return;
    }
  alea_library_note_game (library, sheet->game);
  alea_keep_creature (self->context, g_steal_pointer (&sheet));
  gtk_widget_set_sensitive (self->add_button, FALSE);
  alea_compat_close_dialog (GTK_WIDGET (self));
}

static void
alea_creature_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_CREATURE_DIALOG (object)->games);

  G_OBJECT_CLASS (alea_creature_dialog_parent_class)->finalize (object);
}

static void
alea_creature_dialog_class_init (AleaCreatureDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_creature_dialog_finalize;

  alea_widget_class_set_template (widget_class, "encounter/alea-creature-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaCreatureDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, AleaCreatureDialog, status);
  gtk_widget_class_bind_template_child (widget_class, AleaCreatureDialog, name);
  gtk_widget_class_bind_template_child (widget_class, AleaCreatureDialog, game);
  gtk_widget_class_bind_template_child (widget_class, AleaCreatureDialog, fields);
  gtk_widget_class_bind_template_callback (widget_class, show_fields);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_creature_dialog_init (AleaCreatureDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The encounter's comes first, or else that of the sheet in view. */
static GPtrArray *
list_games (AleaContext *context)
{
  const AleaEncounter *encounter = alea_encounters_get_open (alea_context_get_encounters (context));
  const AleaGame *plain = alea_game_get_plain ();
  const AleaGame *game = encounter ? alea_encounter_get_game (encounter) : plain;
  guint n_recent;
  GPtrArray *games = alea_library_list_games (alea_context_get_library (context), &n_recent);
  guint place;

  if (game == plain && alea_context_get_sheet (context) != NULL)
    game = alea_context_get_sheet (context)->game;
  g_ptr_array_insert (games, (int)n_recent, (gpointer)plain);
  if (game != plain && g_ptr_array_find (games, game, &place))
    g_ptr_array_insert (games, 0, g_ptr_array_steal_index (games, place));
  return games;
}

void
alea_creature_dialog_present (GtkWidget *parent, AleaContext *context)
{
  AleaCreatureDialog *self = g_object_new (ALEA_TYPE_CREATURE_DIALOG, NULL);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  self->context = context;
  self->games = list_games (context);
  for (guint i = 0; i < self->games->len; i++)
    gtk_string_list_append (titles, ((const AleaGame *)self->games->pdata[i])->title);
  adw_combo_row_set_model (self->game, G_LIST_MODEL (titles));
  show_fields (self);

  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("New Creature"), HEIGHT,
                              self->add_button, self->name);
}
