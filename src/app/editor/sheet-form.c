#include "app/editor/sheet-form.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/editor/alea-form.h"
#include "app/editor/combat-fields.h"
#include "app/widgets/editables.h"
#include "engine/notation/dialect.h"
#include "sheet/sheet-json.h"
#include "json/text.h"

typedef struct
{
  AleaContext *context;
  AleaForm *form;
  /* The sheet as the form last showed or saved it. */
  AleaSheet *seen;
  AleaField *name_field;
  GtkListBox *house_group;

  char *name;
  char *color;
  GPtrArray *games;
  guint game;
  guint house_rules;
  guint dialect;
  /* Holds the rest of what the form edits. */
  AleaSheet *traits;
} Draft;

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  g_clear_pointer (&draft->seen, alea_sheet_unref);
  g_clear_pointer (&draft->traits, alea_sheet_unref);
  g_clear_pointer (&draft->games, g_ptr_array_unref);
  g_free (draft->name);
  g_free (draft->color);
  g_free (draft);
}

void
alea_list_dialect_titles (const char **titles)
{
  for (AleaDialect dialect = 0; dialect <= ALEA_N_DIALECTS; dialect++)
    titles[dialect] = dialect < ALEA_N_DIALECTS ? alea_dialect_get_title (dialect) : NULL;
}

static const AleaSheet *
see (Draft *draft)
{
  g_clear_pointer (&draft->seen, alea_sheet_unref);
  return draft->seen = alea_sheet_ref (alea_context_get_sheet (draft->context));
}

static void
copy_traits (const AleaSheet *from, AleaSheet *to)
{
  alea_replace_text (&to->defense, from->defense);
  alea_replace_text (&to->note, from->note);
  to->is_secret = from->is_secret;
  to->is_creature = from->is_creature;
  to->veils_rolls = from->veils_rolls;
  g_ptr_array_set_size (to->damage_changes, 0);
  for (guint i = 0; i < from->damage_changes->len; i++)
    {
      const AleaDamageChange *change = from->damage_changes->pdata[i];
      AleaDamageChange *copy =
          alea_damage_change_new (change->type, change->effect, change->amount);

      copy->original = change->original ? json_object_ref (change->original) : NULL;
      g_ptr_array_add (to->damage_changes, copy);
    }
}

static AleaSheet *
dup_traits (const AleaSheet *sheet)
{
  AleaSheet *traits = alea_sheet_new ("", alea_game_get_plain ());

  copy_traits (sheet, traits);
  return traits;
}

static gboolean
share_traits (const AleaSheet *a, const AleaSheet *b)
{
  g_autoptr (AleaSheet) one = dup_traits (a);
  g_autoptr (AleaSheet) other = dup_traits (b);
  g_autofree char *left = alea_sheet_to_json (one);
  g_autofree char *right = alea_sheet_to_json (other);

  return g_str_equal (left, right);
}

static gboolean
is_outdated (gpointer data)
{
  const AleaSheet *seen = ((Draft *)data)->seen;
  const AleaSheet *sheet = alea_context_get_sheet (((Draft *)data)->context);

  return !g_str_equal (sheet->name, seen->name) || g_strcmp0 (sheet->color, seen->color) != 0 ||
         sheet->game != seen->game || sheet->house_rules != seen->house_rules ||
         sheet->dialect != seen->dialect || !share_traits (sheet, seen);
}

static AleaDialect
commit (gpointer data, gboolean is_changed)
{
  Draft *draft = data;
  AleaLibrary *library = alea_context_get_library (draft->context);
  AleaSheetItem *stored = alea_library_get_current (library);
  const AleaGame *game = draft->games->pdata[draft->game];
  gboolean is_renamed = g_strcmp0 (draft->name, alea_sheet_item_get_name (stored)) != 0;
  const char *fault =
      is_renamed ? alea_library_check_name (library, stored, draft->name ? draft->name : "") : NULL;

  alea_field_show_fault (draft->name_field, fault);
  for (int i = 0; alea_house_rule_names[i] != NULL; i++)
    gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (draft->house_group, i)),
                            (game->house_rules & (1U << i)) != 0);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (draft->house_group)),
                          game->house_rules != 0);

  if (is_changed)
    {
      AleaSheet *sheet = alea_sheet_item_begin_edit (stored, "properties");

      if (is_renamed && fault == NULL)
        alea_replace_text (&sheet->name, draft->name);
      alea_replace_text (&sheet->color, draft->color);
      if (sheet->game != game)
        alea_library_note_game (library, game);
      sheet->game = game;
      sheet->house_rules = draft->house_rules;
      sheet->dialect = draft->dialect;
      copy_traits (draft->traits, sheet);
      alea_sheet_item_end_change (stored);
      see (draft);
    }
  return alea_sheet_item_get_sheet (stored)->dialect;
}

static void
color_chosen_cb (GtkWidget *button, const GdkRGBA *color, gpointer entry)
{
  g_autofree char *text =
      g_strdup_printf ("#%02x%02x%02x", (guint)lroundf (color->red * 255),
                       (guint)lroundf (color->green * 255), (guint)lroundf (color->blue * 255));

  gtk_editable_set_text (entry, text);
}

static void
choose_color_cb (GtkEntry *entry)
{
  GdkRGBA color;

  alea_compat_choose_color (
      GTK_WIDGET (entry), _ ("Dice Color"),
      gdk_rgba_parse (&color, gtk_editable_get_text (GTK_EDITABLE (entry))) ? &color : NULL,
      color_chosen_cb, entry);
}

static void
check_color_cb (AleaField *field)
{
  g_autofree char *text = alea_editable_dup_trimmed (alea_field_get_editable (field));

  alea_field_show_fault (field,
                         text == NULL || g_regex_match_simple ("^#[[:xdigit:]]{6}$", text, 0, 0)
                             ? NULL
                             : _ ("Write a color such as #3584e4, or leave this empty"));
}

static void
add_color (Draft *draft, GtkListBox *group)
{
  AleaField *field =
      alea_form_bind_text (draft->form, ALEA_FIELD_TEXT, _ ("Dice Color"), &draft->color);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("C_hoose…"), "use-underline", TRUE,
                                    "valign", GTK_ALIGN_END, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_color_cb),
                            alea_field_get_editable (field));
  g_signal_connect_swapped (alea_field_get_editable (field), "changed", G_CALLBACK (check_color_cb),
                            field);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (field));
  gtk_box_append (GTK_BOX (box), button);
  alea_form_add_row (group, box);
}

static void
add_traits (Draft *draft, const AleaSheet *sheet)
{
  AleaForm *form = draft->form;
  GtkListBox *group =
      alea_form_add_group (alea_form_add_section (form, _ ("Defense and Resistances")));
  GtkWidget *creature;
  GtkWidget *veil;

  g_clear_pointer (&draft->traits, alea_sheet_unref);
  draft->traits = dup_traits (sheet);
  alea_form_add_text (form, group, ALEA_FIELD_NUMBER, _ ("Defense"), &draft->traits->defense);
  alea_form_add_damage_changes (form, group, draft->traits->damage_changes);

  group = alea_form_add_group (
      alea_form_add_fold (form, _ ("More"), sheet->note || sheet->is_secret || sheet->is_creature));
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Note"), &draft->traits->note);
  alea_form_add_flag (form, group, _ ("Always Roll in Secret"), (guint *)&draft->traits->is_secret,
                      TRUE);
  creature = alea_form_add_flag (form, group, _ ("A Game Master’s Creature"),
                                 (guint *)&draft->traits->is_creature, TRUE);
  veil = alea_form_add_flag (form, group, _ ("Tell Players Only Totals and Outcomes"),
                             (guint *)&draft->traits->veils_rolls, TRUE);
  g_object_bind_property (alea_form_row_get_control (creature), "active", veil, "visible",
                          G_BINDING_SYNC_CREATE);
}

static AleaField *
fill (gpointer data)
{
  Draft *draft = data;
  AleaForm *form = draft->form;
  const AleaSheet *sheet = see (draft);
  GtkListBox *group = alea_form_add_group (alea_form_add_section (form, NULL));
  g_autoptr (GPtrArray) games = g_ptr_array_new ();
  const char *dialects[ALEA_N_DIALECTS + 1];

  alea_replace_text (&draft->name, sheet->name);
  alea_replace_text (&draft->color, sheet->color);
  draft->house_rules = sheet->house_rules;
  draft->dialect = sheet->dialect;
  g_clear_pointer (&draft->games, g_ptr_array_unref);
  draft->games = alea_games_list ();
  g_ptr_array_insert (draft->games, 0, (gpointer)alea_game_get_plain ());
  if (!g_ptr_array_find (draft->games, sheet->game, NULL))
    g_ptr_array_add (draft->games, (gpointer)sheet->game);
  g_ptr_array_find (draft->games, sheet->game, &draft->game);
  for (guint i = 0; i < draft->games->len; i++)
    g_ptr_array_add (games, (gpointer)((const AleaGame *)draft->games->pdata[i])->title);
  g_ptr_array_add (games, NULL);
  alea_list_dialect_titles (dialects);

  draft->name_field = alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Name"), &draft->name);
  alea_form_add_name_choice (form, group, _ ("Rules"), (const char *const *)games->pdata,
                             &draft->game);
  alea_form_add_choice (form, group, _ ("Notation"), dialects, &draft->dialect);
  add_color (draft, group);

  draft->house_group = alea_form_add_group (alea_form_add_section (form, _ ("House Rules")));
  for (guint i = 0; alea_house_rule_names[i] != NULL; i++)
    alea_form_add_flag (form, draft->house_group, _ (alea_house_rule_titles[i]),
                        &draft->house_rules, 1U << i);
  add_traits (draft, sheet);
  return draft->name_field;
}

void
alea_present_sheet_form (GtkWidget *parent, AleaContext *context)
{
  static const AleaDraftFuncs funcs = { fill, is_outdated, commit, draft_free };
  Draft *draft = g_new (Draft, 1);

  *draft = (Draft){ context, alea_form_new (context, &funcs, draft) };
  alea_form_present (draft->form, parent, _ ("Sheet Properties"));
}
