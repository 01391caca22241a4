/* Asks all of a macro's queries together, starting from the answers that they were last given.
 *
 * Signal: "answered", once the context has the new answers. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_QUERY_POPOVER (alea_query_popover_get_type ())
G_DECLARE_FINAL_TYPE (AleaQueryPopover, alea_query_popover, ALEA, QUERY_POPOVER, GtkPopover)

/* For @texts with the values of @sheet, which may be NULL. NULL if they ask nothing. */
AleaQueryPopover *alea_query_popover_new (AleaContext *context, const AleaSheet *sheet,
                                          const char *const *texts, AleaDialect dialect);

/* Shows it at the button in @parent that was just used, or else at @parent. Closing destroys it. */
void alea_query_popover_present (AleaQueryPopover *self, GtkWidget *parent);
