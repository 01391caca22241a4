#pragma once

#include <adwaita.h>

void alea_show_preferences (GtkWidget *parent, GSettings *settings);
void alea_show_shortcuts (GtkWidget *parent);
void alea_show_about (GtkWindow *parent);

/* Shows an AdwPreferencesPage as a dialog. */
void alea_present_page (GtkWidget *parent, AdwPreferencesPage *page, const char *title);
AdwPreferencesGroup *alea_page_add_group (AdwPreferencesPage *page, const char *title);
