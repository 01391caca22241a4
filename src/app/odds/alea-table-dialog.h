/* The figures behind a chart, to be read out or copied. */

#pragma once

#include <adwaita.h>

#include "engine/odds/odds.h"

#define ALEA_TYPE_TABLE_DIALOG (alea_table_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaTableDialog, alea_table_dialog, ALEA, TABLE_DIALOG, AdwBin)

/* Takes @table, as in text-table.h. @note says what it shows. */
void alea_show_table (GtkWidget *parent, const char *title, const char *note, GPtrArray *table);

/* @names is NULL for a single series. */
void alea_show_odds_table (GtkWidget *parent, const char *note, AleaOdds *const *series,
                           const char *const *names, guint n_series);
