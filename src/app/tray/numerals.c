#include "app/tray/numerals.h"

#define FONT_SIZE 256

/* In the height of a digit. */
#define SPACING 0.07
#define SIGN_WIDTH 0.5
#define BAR 0.14
/* A numeral that is too wide is narrowed this far before it is made smaller. */
#define NARROWEST 0.82

/* Each is 1 high, from y = -0.5, and its ink starts at x = 0. */
struct AleaNumerals
{
  cairo_path_t *digits[10];
  double widths[10];
};

AleaNumerals *
alea_numerals_new (const PangoFontDescription *font)
{
  AleaNumerals *self = g_new0 (AleaNumerals, 1);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) bold = pango_font_description_copy (font);

  pango_font_description_set_weight (bold, PANGO_WEIGHT_BOLD);
  pango_font_description_set_absolute_size (bold, FONT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (layout, bold);

  for (guint i = 0; i < G_N_ELEMENTS (self->digits); i++)
    {
      double left, top, right, bottom, height;

      pango_layout_set_text (layout, &"0123456789"[i], 1);
      cairo_new_path (cr);
      cairo_identity_matrix (cr);
      pango_cairo_layout_path (cr, layout);
      cairo_path_extents (cr, &left, &top, &right, &bottom);
      height = MAX (bottom - top, 1);

      /* A path is read back in the coordinates that hold at the time. */
      cairo_translate (cr, left, (top + bottom) / 2);
      cairo_scale (cr, height, height);
      self->digits[i] = cairo_copy_path (cr);
      self->widths[i] = (right - left) / height;
    }

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return self;
}

void
alea_numerals_free (AleaNumerals *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->digits); i++)
    cairo_path_destroy (self->digits[i]);
  g_free (self);
}

static double
find_advance (const AleaNumerals *self, char first_byte)
{
  return SPACING + (g_ascii_isdigit (first_byte) ? self->widths[first_byte - '0'] : SIGN_WIDTH);
}

/* As on a Fudge die, where it stands alone. */
static void
trace_sign (cairo_t *cr, gboolean is_plus, double size)
{
  cairo_rectangle (cr, -size / 2, -size / 8, size, size / 4);
  if (is_plus)
    cairo_rectangle (cr, -size / 8, -size / 2, size / 4, size);
}

void
alea_numerals_trace (const AleaNumerals *self, cairo_t *cr, const char *text,
                     gboolean is_underlined, double width, double height)
{
  double length = -SPACING;

  if (*text == '\0')
    return;
  if (!g_ascii_isdigit (*text) && *g_utf8_next_char (text) == '\0')
    {
      trace_sign (cr, *text == '+', height * 1.08);
      return;
    }

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    length += find_advance (self, *at);
  height = MIN (height * (is_underlined ? 0.9 : 1), width / (length * NARROWEST));

  cairo_save (cr);
  cairo_scale (cr, MIN (height, width / length), height);
  cairo_translate (cr, -length / 2, is_underlined ? -0.1 : 0);
  if (is_underlined)
    cairo_rectangle (cr, 0, 0.5 + BAR * 0.8, length, BAR);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      if (g_ascii_isdigit (*at))
        cairo_append_path (cr, self->digits[*at - '0']);
      else
        cairo_rectangle (cr, 0, -BAR / 2, SIGN_WIDTH, BAR);
      cairo_translate (cr, find_advance (self, *at), 0);
    }
  cairo_restore (cr);
}
