/* Showing a user's text, of any length, in labels, tooltips and accessible names. */

#pragma once

#include <adwaita.h>

/* A small dim label that wraps. */
GtkWidget *alea_remark_new (const char *text);

/* A hyphen at a line break would read as a minus. */
void alea_label_forbid_hyphens (GtkLabel *label);

/* Sets the text, cut short if it is huge, and hides the label if there is none. */
void alea_label_show_text (GtkLabel *label, const char *text);

/* The same for a label that wraps in a narrow place. GTK 4.8 mismeasures one that also ellipsizes.
 */
void alea_label_show_brief (GtkLabel *label, const char *text);

/* For a tooltip that changes often, or is made at the start or with every card:
 * gtk_widget_set_tooltip_text() asks the display server where the pointer is at every call. @text
 * may be NULL. */
void alea_widget_set_tip (gpointer widget, const char *text);

/* Sets the accessible name. */
void alea_widget_set_label (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A button that shortens a user's @text to about @length characters, and does not take the focus.
 */
GtkWidget *alea_short_button_new (GType type, const char *text, int length, const char *css_class);

/* Shows a brief text that wraps only between its parts, which " · " separates. */
void alea_label_show_parts (GtkLabel *label, const char *text);

/* Hides what the bin's label wraps onto further lines, so that no word or number is cut in half. */
void alea_bin_show_first_line (AdwBin *bin);
