#include "app/results/own-save-buttons.h"

#include <glib/gi18n.h>

#include "app/model/own-saves.h"
#include "app/playing/health.h"
#include "app/widgets/labels.h"

#define MAX_BUTTON_LENGTH 20
/* More than sit at a table. */
#define MAX_PLAYERS 12

typedef struct
{
  AleaContext *context;
  AleaRollItem *item;
  guint place;
} Player;

static void
player_free (gpointer player)
{
  g_object_unref (((Player *)player)->item);
  g_free (player);
}

static void
clicked_cb (GtkWidget *button)
{
  /* The card may be rebuilt by the change. */
  g_autoptr (GtkWidget) pair = g_object_ref (gtk_widget_get_parent (button));
  const Player *player = g_object_get_data (G_OBJECT (pair), "player");

  alea_play_own_save (player->context, button, player->item, player->place,
                      button == gtk_widget_get_last_child (pair));
}

/* Takes @title. */
static void
add_button (GtkWidget *pair, char *title)
{
  GtkWidget *button = alea_short_button_new (GTK_TYPE_BUTTON, title, MAX_BUTTON_LENGTH, "compact");

  g_signal_connect (button, "clicked", G_CALLBACK (clicked_cb), NULL);
  gtk_box_append (GTK_BOX (pair), button);
  g_free (title);
}

void
alea_card_add_own_save_buttons (AleaWrapBox *buttons, AleaContext *context, AleaRollItem *item)
{
  g_autoptr (GPtrArray) waiting =
      alea_context_list_own_saves (context, alea_roll_item_get_record (item));

  for (guint i = 0; i < MIN (waiting->len, MAX_PLAYERS); i++)
    {
      const AleaTarget *target = waiting->pdata[i];
      Player player = { context, g_object_ref (item), target->place };
      GtkWidget *pair = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

      /* Translators: this and the next say how a player's saving throw went, and deal the damage.
       */
      add_button (pair, g_strdup_printf (_ ("%s Failed"), target->name));
      add_button (pair, g_strdup_printf (_ ("%s Saved"), target->name));
      gtk_widget_add_css_class (pair, "linked");
      g_object_set_data_full (G_OBJECT (pair), "player", g_memdup2 (&player, sizeof player),
                              player_free);
      alea_wrap_box_append (buttons, pair);
    }
}
