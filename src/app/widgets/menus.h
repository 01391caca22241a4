/* Menus that are made late, and items that a user named. */

#pragma once

#include <adwaita.h>

/* Like gtk_menu_button_set_menu_model(), but the menu's widgets are made when it is first opened,
 * and the focus goes back to where it was when the menu closes. */
void alea_menu_button_set_lazy_menu (GtkMenuButton *button, GMenuModel *menu);

/* An item labelled with a user's text, whose underscores are no mnemonics. */
GMenuItem *alea_menu_item_new_literal (const char *text);
