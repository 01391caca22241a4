#include "app/widgets/menus.h"

#include "json/text.h"

#define MAX_MENU_NAME_LENGTH 32

/* A menu that closes from a submenu keeps the focus, hidden as it is, and then no key works. */
static void
return_focus (GtkPopover *popover, GtkWidget *former)
{
  g_signal_handlers_disconnect_by_func (popover, return_focus, former);
  if (gtk_widget_get_mapped (former))
    gtk_root_set_focus (gtk_widget_get_root (former), former);
}

/* It is called each time that the menu opens. */
static void
prepare_menu (GtkMenuButton *button, gpointer menu)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (button)));

  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, menu);
  if (focus != NULL)
    g_signal_connect_object (gtk_menu_button_get_popover (button), "closed",
                             G_CALLBACK (return_focus), focus, 0);
}

void
alea_menu_button_set_lazy_menu (GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_create_popup_func (button, prepare_menu, g_object_ref (menu), g_object_unref);
}

GMenuItem *
alea_menu_item_new_literal (const char *text)
{
  g_autofree char *shortened = alea_shorten (text, MAX_MENU_NAME_LENGTH);
  g_autoptr (GString) label = g_string_new (shortened);

  g_string_replace (label, "_", "__", 0);
  return g_menu_item_new (label->str, NULL);
}
