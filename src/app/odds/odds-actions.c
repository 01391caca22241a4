#include "app/odds/odds-actions.h"

#include "app/odds/alea-compare-dialog.h"
#include "app/odds/alea-fairness-dialog.h"

typedef struct
{
  GtkWidget *window;
  AleaGame *game;
} Context;

static void
compare_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Context *context = data;

  alea_show_compare_dialog (context->window, context->game);
}

static void
fairness_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Context *context = data;

  alea_show_fairness_dialog (context->window, context->game);
}

void
alea_add_odds_actions (GtkWidget *window, AleaGame *game)
{
  static const GActionEntry actions[] = {
    { "compare", compare_action },
    { "fairness", fairness_action },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  Context *context = g_memdup2 (&(Context){ window, game }, sizeof (Context));

  g_object_set_data_full (G_OBJECT (group), "context", context, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (group), actions, G_N_ELEMENTS (actions), context);
  gtk_widget_insert_action_group (window, "odds", G_ACTION_GROUP (group));
}
