#include "app/sheets/action-widgets.h"

#include <glib/gi18n.h>

#include "app/helpers.h"
#include "engine/number.h"
#include "engine/rewrite.h"

#define MAX_TEXT_LENGTH 200
#define MAX_VARIANTS_BESIDE 2

/* "+7" for 1d20+7; NULL for any other check. */
static char *
format_bonus (const AleaPlan *plan)
{
  g_autofree char *digits = NULL;
  double bonus;

  if (plan == NULL || plan->check == NULL || !alea_formula_get_d20_bonus (plan->check, &bonus))
    return NULL;
  digits = alea_format_total (ABS (bonus));
  return g_strconcat (bonus < 0 ? "−" : "+", digits, NULL);
}

static GtkWidget *
new_label (const char *text, int most_chars)
{
  g_autofree char *shortened = alea_shorten (text, MAX_TEXT_LENGTH);

  return g_object_new (GTK_TYPE_LABEL, "label", shortened, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", most_chars, NULL);
}

/* The entry keeps the focus, so that typing can go on after a click. */
static GtkWidget *
new_roll_button (GtkWidget *child, guint index, int variant)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "valign", GTK_ALIGN_CENTER,
                                    "focus-on-click", FALSE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(ui)", index, variant);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), ALEA_ROLL_ACTION);
  return button;
}

gboolean
alea_action_fits_tile (const AleaAction *action)
{
  return (action->kind == ALEA_KIND_SAVE || action->kind == ALEA_KIND_CHECK) &&
         action->check != NULL && action->damage->len + action->variants->len == 0;
}

GtkWidget *
alea_action_tile_new (const AleaPlan *plan, guint index)
{
  g_autofree char *bonus = format_bonus (plan);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *name = new_label (plan->action, 1);
  GtkWidget *roll = new_label (bonus ? bonus : plan->check->text, 6);
  GtkWidget *button = new_roll_button (box, index, -1);
  g_autofree char *tooltip = g_strdup_printf ("%s: %s", plan->action, plan->check->text);

  g_object_set (name, "hexpand", TRUE, "xalign", 0.0, NULL);
  gtk_widget_add_css_class (roll, "heading");
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), roll);

  gtk_widget_set_css_classes (button, (const char *[]){ "card", "tile", NULL });
  gtk_widget_set_tooltip_text (button, tooltip);
  alea_widget_set_label (button, _ ("Roll %s"), plan->action);
  return button;
}

static char *
describe (const AleaPlan *plan, gboolean spells_out_check)
{
  g_autofree char *damage = alea_plan_describe_damage (plan);
  const char *check = plan->check && spells_out_check ? plan->check->text : NULL;

  return g_strconcat (check ? check : "", check && damage ? " · " : "", damage, NULL);
}

GtkWidget *
alea_action_row_new_bare (const AleaAction *action, const AleaPlan *plan, const GError *fault,
                          gboolean spells_out_check)
{
  g_autofree char *description =
      plan ? describe (plan, spells_out_check) : g_strdup (fault->message);
  g_autofree char *title = alea_shorten (action->name, MAX_TEXT_LENGTH);
  g_autofree char *subtitle =
      alea_shorten (description, plan ? MAX_TEXT_LENGTH : 2 * MAX_TEXT_LENGTH);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2,
                                 "subtitle-lines", plan ? 2 : 0, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  alea_widget_set_css_class (row, "broken", plan == NULL);
  return row;
}

static void
add_variants (AdwActionRow *row, const AleaAction *action, guint index)
{
  g_autoptr (GMenu) rest = g_menu_new ();
  guint n_beside = action->variants->len > MAX_VARIANTS_BESIDE ? 0 : action->variants->len;

  for (guint i = 0; i < action->variants->len; i++)
    {
      const char *name = ((const AleaOption *)action->variants->pdata[i])->name;
      g_autoptr (GMenuItem) item = i < n_beside ? NULL : alea_menu_item_new_literal (name);
      GtkWidget *button = item ? NULL : new_roll_button (new_label (name, 6), index, (int)i);

      if (item != NULL)
        {
          g_menu_item_set_action_and_target (item, ALEA_ROLL_ACTION, "(ui)", index, (int)i);
          g_menu_append_item (rest, item);
          continue;
        }
      gtk_widget_set_tooltip_text (button, name);
      /* Translators: a button's name, then the name of its variant. */
      alea_widget_set_label (button, _ ("Roll %s, %s"), action->name, name);
      adw_action_row_add_suffix (row, button);
    }

  if (n_beside < action->variants->len)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", rest, "valign",
                                        GTK_ALIGN_CENTER, "tooltip-text", _ ("Variants"), NULL);

      alea_widget_set_label (button, _ ("Variants"));
      adw_action_row_add_suffix (row, button);
    }
}

GtkWidget *
alea_action_row_new (const AleaAction *action, const AleaPlan *plan, const GError *fault,
                     guint index)
{
  g_autofree char *bonus = format_bonus (plan);
  GtkWidget *row = alea_action_row_new_bare (action, plan, fault, bonus == NULL);
  GtkWidget *button =
      new_roll_button (new_label (bonus ? bonus : C_ ("verb", "Roll"), 8), index, -1);

  gtk_widget_add_css_class (button, "roll-button");
  alea_widget_set_label (button, _ ("Roll %s"), action->name);
  if (plan == NULL)
    {
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), NULL);
      gtk_widget_set_sensitive (button, FALSE);
    }
  else
    {
      add_variants (ADW_ACTION_ROW (row), action, index);
      alea_widget_set_css_class (button, "suggested-action", action->kind == ALEA_KIND_ATTACK);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "(ui)", index, -1);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), ALEA_ROLL_ACTION);
    }

  g_object_set (row, "activatable", plan != NULL, "focus-on-click", FALSE, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return row;
}
