/* The outlines of numerals, which unlike text can lie on a face at any angle at little cost. */

#pragma once

#include <pango/pangocairo.h>

typedef struct AleaNumerals AleaNumerals;

/* In the bold of @font's family. */
AleaNumerals *alea_numerals_new (const PangoFontDescription *font);
void alea_numerals_free (AleaNumerals *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaNumerals, alea_numerals_free)

/* Adds @text, of digits, + and −, to the path: centred on the origin, and as large as fits. */
void alea_numerals_trace (const AleaNumerals *self, cairo_t *cr, const char *text,
                          gboolean is_underlined, double width, double height);
