#include "app/results/alea-dice-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/results/card-buttons.h"
#include "app/results/die-painter.h"
#include "app/widgets/labels.h"
#include "json/text.h"

/* In lines of text, so that dice grow with the font. */
#define DIE_SIZE 1.9
#define SPACING 7
#define ROW_SPACING 4
#define BUTTON_MARGIN 2
#define MAX_TEXT_LENGTH 28
#define MAX_NUMERAL_LENGTH 18

typedef enum
{
  GLYPH_DIE,
  GLYPH_CAPTION,
  /* Small text after a die: its sub-rolls, or the faces that it replaced. */
  GLYPH_HISTORY,
} GlyphKind;

typedef struct
{
  GlyphKind kind;
  char *text;
  AleaDieLook look; /* its numeral holds the text of any kind */
  /* Only of a die: its place in the roll, its name, and while it can be picked or rerolled, a
   * button over it. */
  guint place;
  char *description;
  gboolean may_reroll;
  GtkWidget *button;
} Glyph;

struct _AleaDiceView
{
  GtkWidget parent_instance;

  GArray *glyphs;
  guint most_picked;
  guint line_index;
};

G_DEFINE_FINAL_TYPE (AleaDiceView, alea_dice_view, GTK_TYPE_WIDGET)

static guint picked_signal;

static void
clear_glyph (gpointer data)
{
  Glyph *glyph = data;

  g_free (glyph->text);
  g_free (glyph->description);
  g_clear_object (&glyph->look.numeral);
}

/* Layouts are made late, once the widget has its font. */
static Glyph *
get_glyph (AleaDiceView *self, guint index)
{
  Glyph *glyph = &g_array_index (self->glyphs, Glyph, index);
  g_autoptr (PangoAttrList) attributes = NULL;

  if (glyph->look.numeral != NULL)
    return glyph;

  attributes = pango_attr_list_new ();
  if (glyph->kind == GLYPH_DIE)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  else if (glyph->kind == GLYPH_HISTORY)
    pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  glyph->look.numeral = gtk_widget_create_pango_layout (GTK_WIDGET (self), glyph->text);
  pango_layout_set_attributes (glyph->look.numeral, attributes);
  return glyph;
}

static int
find_die_size (AleaDiceView *self)
{
  g_autoptr (PangoLayout) sample = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int height;

  pango_layout_get_pixel_size (sample, NULL, &height);
  return (int)(height * DIE_SIZE / 2) * 2;
}

static int
measure_glyph (const Glyph *glyph, int size)
{
  int width;

  if (glyph->kind == GLYPH_DIE)
    return alea_die_measure (&glyph->look, size) + SPACING;
  pango_layout_get_pixel_size (glyph->look.numeral, &width, NULL);
  return width + SPACING;
}

static void
paint_glyph (cairo_t *cr, const Glyph *glyph, const AleaDieTheme *theme, int size)
{
  GdkRGBA color = theme->foreground;
  int height;

  if (glyph->kind == GLYPH_DIE)
    {
      alea_die_paint (cr, &glyph->look, theme, size);
      return;
    }

  color.alpha *= theme->is_high_contrast ? 1 : 0.7F;
  pango_layout_get_pixel_size (glyph->look.numeral, NULL, &height);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_move_to (cr, 0, (size - height) >> 1);
  pango_cairo_show_layout (cr, glyph->look.numeral);
}

typedef void (*GlyphFunc) (const Glyph *glyph, const GtkAllocation *box, gpointer data);

typedef struct
{
  cairo_t *cr;
  AleaDieTheme theme;
} Canvas;

static void
paint_in_box (const Glyph *glyph, const GtkAllocation *box, gpointer data)
{
  Canvas *canvas = data;

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, box->x, box->y);
  paint_glyph (canvas->cr, glyph, &canvas->theme, box->height);
  cairo_restore (canvas->cr);
}

static void
place_button (const Glyph *glyph, const GtkAllocation *box, gpointer data)
{
  int least;

  if (glyph->button == NULL)
    return;
  gtk_widget_measure (glyph->button, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_size_allocate (glyph->button,
                            &(GtkAllocation){ box->x - BUTTON_MARGIN, box->y - BUTTON_MARGIN,
                                              MAX (box->width + 2 * BUTTON_MARGIN, least),
                                              box->height + 2 * BUTTON_MARGIN },
                            -1);
}

/* Wraps the glyphs at @width, and returns the height. @visit may be NULL. */
static int
flow (AleaDiceView *self, int width, GlyphFunc visit, gpointer data)
{
  int size = find_die_size (self);
  int x = 0;
  int y = 0;

  for (guint i = 0; i < self->glyphs->len; i++)
    {
      const Glyph *glyph = get_glyph (self, i);
      int advance = measure_glyph (glyph, size);
      /* A caption such as "Hunger" stays with the first of its dice. */
      int needed = glyph->kind == GLYPH_CAPTION && i + 1 < self->glyphs->len &&
                           get_glyph (self, i + 1)->kind == GLYPH_DIE
                       ? advance + measure_glyph (get_glyph (self, i + 1), size)
                       : advance;

      if (x > 0 && x + needed > width)
        {
          x = 0;
          y += size + ROW_SPACING;
        }
      if (visit != NULL)
        visit (glyph, &(GtkAllocation){ x, y, advance - SPACING, size }, data);
      x += advance;
    }
  return y + size;
}

static void
alea_dice_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  AleaDiceView *self = ALEA_DICE_VIEW (widget);
  int size;

  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      *minimum = *natural = flow (self, for_size < 0 ? G_MAXINT : for_size, NULL, NULL);
      return;
    }

  size = find_die_size (self);
  *minimum = 0;
  for (guint i = 0; i < self->glyphs->len; i++)
    *minimum = MAX (*minimum, MIN (measure_glyph (get_glyph (self, i), size), 3 * size));

  /* Dice take the room that is left, and so never squeeze the labels beside them. */
  *natural = *minimum;
}

static GtkSizeRequestMode
alea_dice_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
alea_dice_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  AleaDieTheme theme = { .is_dark = adw_style_manager_get_dark (style),
                         .is_high_contrast = adw_style_manager_get_high_contrast (style) };
  int width = gtk_widget_get_width (widget);
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot,
      &GRAPHENE_RECT_INIT (-2, -2, (float)width + 6, (float)gtk_widget_get_height (widget) + 4));

  alea_compat_get_color (widget, &theme.foreground);
  flow (ALEA_DICE_VIEW (widget), width, paint_in_box, &(Canvas){ cr, theme });
  cairo_destroy (cr);
  GTK_WIDGET_CLASS (alea_dice_view_parent_class)->snapshot (widget, snapshot);
}

static void
alea_dice_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (gtk_widget_get_first_child (widget) != NULL)
    flow (ALEA_DICE_VIEW (widget), width, place_button, NULL);
}

/* Picking */

GArray *
alea_dice_view_list_picked (AleaDiceView *self)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->glyphs->len; i++)
    {
      const Glyph *glyph = &g_array_index (self->glyphs, Glyph, i);

      if (GTK_IS_TOGGLE_BUTTON (glyph->button) &&
          gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (glyph->button)))
        g_array_append_val (places, glyph->place);
    }
  return places;
}

static void
toggled_cb (AleaDiceView *self, GtkToggleButton *button)
{
  g_autoptr (GArray) picked = alea_dice_view_list_picked (self);

  if (picked->len <= self->most_picked)
    g_signal_emit (self, picked_signal, 0);
  else
    {
      gtk_toggle_button_set_active (button, FALSE);
      gtk_widget_error_bell (GTK_WIDGET (self));
    }
}

static gboolean
holds (const GArray *places, guint place)
{
  for (guint i = 0; places != NULL && i < places->len; i++)
    if (g_array_index (places, guint, i) == place)
      return TRUE;
  return FALSE;
}

static void
remove_buttons (AleaDiceView *self)
{
  for (guint i = 0; i < self->glyphs->len; i++)
    g_clear_pointer (&g_array_index (self->glyphs, Glyph, i).button, gtk_widget_unparent);
}

static void
add_button (AleaDiceView *self, Glyph *glyph, GType type)
{
  glyph->button = g_object_new (type, "focus-on-click", FALSE, "css-classes",
                                (const char *[]){ "die-choice", NULL }, NULL);
  gtk_widget_set_cursor_from_name (glyph->button, "pointer");
  gtk_widget_set_parent (glyph->button, GTK_WIDGET (self));
}

static void
add_reroll_button (AleaDiceView *self, Glyph *glyph)
{
  add_button (self, glyph, GTK_TYPE_BUTTON);
  /* Translators: %s is a die, as in "d20: 7". */
  alea_widget_set_label (glyph->button, _ ("Reroll %s"), glyph->description);
  alea_widget_set_tip (glyph->button, _ ("Reroll This Die"));
  alea_card_connect_button (glyph->button, "card.reroll",
                            g_variant_new ("(uu)", self->line_index, glyph->place));
}

void
alea_dice_view_offer (AleaDiceView *self, const GArray *places, guint most)
{
  self->most_picked = most;
  remove_buttons (self);
  for (guint i = 0; i < self->glyphs->len; i++)
    {
      Glyph *glyph = &g_array_index (self->glyphs, Glyph, i);

      if (places == NULL && glyph->may_reroll)
        add_reroll_button (self, glyph);
      if (glyph->kind != GLYPH_DIE || !holds (places, glyph->place))
        continue;

      add_button (self, glyph, GTK_TYPE_TOGGLE_BUTTON);
      alea_widget_set_label (glyph->button, _ ("Choose %s"), glyph->description);
      g_signal_connect_swapped (glyph->button, "toggled", G_CALLBACK (toggled_cb), self);
    }
}

gboolean
alea_dice_view_offer_rerolls (AleaDiceView *self, guint line_index, AleaDieTest may_reroll,
                              gpointer data)
{
  gboolean has_any = FALSE;

  self->line_index = line_index;
  for (guint i = 0; i < self->glyphs->len; i++)
    {
      Glyph *glyph = &g_array_index (self->glyphs, Glyph, i);

      glyph->may_reroll = glyph->kind == GLYPH_DIE && may_reroll (glyph->place, data);
      has_any |= glyph->may_reroll;
    }
  if (self->most_picked == 0)
    alea_dice_view_offer (self, NULL, 0);
  return has_any;
}

/* The dice to reroll are one stop for Tab, and the arrows move among them. */
static gboolean
alea_dice_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (ALEA_DICE_VIEW (widget)->most_picked == 0 && gtk_widget_get_focus_child (widget) != NULL &&
      (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    return FALSE;
  return GTK_WIDGET_CLASS (alea_dice_view_parent_class)->focus (widget, direction);
}

static void
alea_dice_view_dispose (GObject *object)
{
  remove_buttons (ALEA_DICE_VIEW (object));
  G_OBJECT_CLASS (alea_dice_view_parent_class)->dispose (object);
}

static void
alea_dice_view_finalize (GObject *object)
{
  g_array_unref (ALEA_DICE_VIEW (object)->glyphs);
  G_OBJECT_CLASS (alea_dice_view_parent_class)->finalize (object);
}

static void
alea_dice_view_class_init (AleaDiceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  picked_signal = g_signal_new ("picked", ALEA_TYPE_DICE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  G_OBJECT_CLASS (klass)->dispose = alea_dice_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = alea_dice_view_finalize;
  widget_class->measure = alea_dice_view_measure;
  widget_class->get_request_mode = alea_dice_view_get_request_mode;
  widget_class->size_allocate = alea_dice_view_size_allocate;
  widget_class->focus = alea_dice_view_focus;
  widget_class->snapshot = alea_dice_view_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
alea_dice_view_init (AleaDiceView *self)
{
  self->glyphs = g_array_new (FALSE, FALSE, sizeof (Glyph));
  g_array_set_clear_func (self->glyphs, clear_glyph);
}

static void
add_text (AleaDiceView *self, GlyphKind kind, const char *text, GString *spoken)
{
  g_array_append_vals (self->glyphs,
                       &(Glyph){ .kind = kind, .text = alea_shorten (text, MAX_TEXT_LENGTH) }, 1);
  if (spoken != NULL)
    g_string_append_printf (spoken, "%s%s", spoken->len > 0 ? "; " : "", text);
}

static void
add_history (AleaDiceView *self, const AleaResult *result, const AleaDie *die)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (alea_result_has_several_rolls (result, die))
    alea_result_append_links (result, die, die->rolls, "+", text);
  else if (die->faces != ALEA_LINK_VALUE && die->faces != ALEA_LINK_NONE)
    alea_result_append_faces (result, die, text);

  if (text->len > 0)
    add_text (self, GLYPH_HISTORY, text->str, NULL);
}

static void
add_die (AleaDiceView *self, const AleaResult *result, const AleaPiece *piece, GString *spoken)
{
  const AleaDie *die = &piece->die;
  const char *symbols = alea_result_get_symbols (result, die);
  const char *color = alea_result_get_color (result, die);
  Glyph glyph = { .kind = GLYPH_DIE,
                  .look = { .shape = *alea_result_shape (result, die), .marks = die->marks },
                  .place = piece->place,
                  .description = alea_describe_die (result, die) };
  g_autofree char *numeral = alea_die_format_numeral (&glyph.look.shape, die->value);

  if (symbols != NULL)
    alea_face_art_init (&glyph.look.art, symbols);
  glyph.text = alea_shorten (symbols ? glyph.look.art.words : numeral, MAX_NUMERAL_LENGTH);
  glyph.look.is_painted = color != NULL && gdk_rgba_parse (&glyph.look.paint, color);
  g_array_append_val (self->glyphs, glyph);
  g_string_append_printf (spoken, "%s%s", spoken->len > 0 ? "; " : "", glyph.description);
  /* The number of a face means nothing on such a die. */
  if (symbols == NULL)
    add_history (self, result, die);
}

GtkWidget *
alea_dice_view_new (const AleaLine *line, const AleaDiceOptions *options)
{
  AleaDiceView *self =
      g_object_new (ALEA_TYPE_DICE_VIEW, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_autoptr (GArray) pieces = alea_lay_out_dice (line->result, line->row, options);
  g_autoptr (GString) spoken = g_string_new (NULL);
  gboolean is_bracketed = line->factor != NULL && line->row->n_captions > 0;

  if (is_bracketed)
    add_text (self, GLYPH_CAPTION, "(", NULL);
  for (guint i = 0; i < pieces->len; i++)
    {
      const AleaPiece *piece = &g_array_index (pieces, AleaPiece, i);

      if (piece->text != NULL)
        add_text (self, GLYPH_CAPTION, piece->text, spoken);
      else
        add_die (self, line->result, piece, spoken);
    }
  if (is_bracketed)
    add_text (self, GLYPH_CAPTION, ")", NULL);
  if (line->factor != NULL)
    add_text (self, GLYPH_CAPTION, line->factor, spoken);
  if (line->bonus != NULL)
    add_text (self, GLYPH_CAPTION, line->bonus, spoken);

  alea_widget_set_label (self, "%s", spoken->str);
  return GTK_WIDGET (self);
}
