/* Finds the program's own files from where it runs, so that it works from the build folder and
 * from a prefix that was moved. */

#pragma once

#include <glib.h>

/* The first of these two folders that exists beside the program, or NULL. */
char *alea_find_installed_folder (const char *below_prefix, const char *below_build_root);

/* Sets the locale and finds the translations. */
void alea_set_up_translations (void);
