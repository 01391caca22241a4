#include "app/odds/chart-painter.h"

#include <math.h>

#include "report/stats/chance-text.h"

#define LABEL_GAP 12
#define POINTER_SIZE 7
#define SYMBOL_SIZE 3.5
#define LEAST_SYMBOL_SPACING 12
#define WIDEST_BAR 56

/* Where things go, in pixels. */
typedef struct
{
  const AleaChartScene *scene;
  double pitch;
  double top;
  double floor;
  /* The chance that reaches the top. */
  double peak;
} Frame;

#define bar_at(scene, index) (&g_array_index ((scene)->bars, AleaBar, index))

void
alea_chart_set_color (cairo_t *cr, const GdkRGBA *color, double alpha)
{
  cairo_set_source_rgba (cr, (double)color->red, (double)color->green, (double)color->blue,
                         (double)color->alpha * alpha);
}

PangoLayout *
alea_chart_create_layout (GtkWidget *widget)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, "0");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (0.8));
  pango_layout_set_attributes (layout, attributes);
  return layout;
}

static double
measure_label (PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
alea_chart_paint_label (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y,
                        double width)
{
  double text_width = measure_label (layout, text);

  cairo_move_to (cr, round (MAX (MIN (x - text_width / 2, width - text_width), 0)), round (y));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static double
get_center (const Frame *frame, guint index)
{
  return (index + 0.5) * frame->pitch;
}

static double
get_y (const Frame *frame, double chance)
{
  return frame->floor - (frame->floor - frame->top) * chance / frame->peak;
}

/* How much of a bar meets the threshold: none, some or all. */
static double
get_strength (const AleaChartScene *scene, const AleaBar *bar)
{
  if (scene->low_is_good ? bar->low > scene->threshold : bar->high < scene->threshold)
    return 0.3;
  return (scene->low_is_good ? bar->high > scene->threshold : bar->low < scene->threshold) ? 0.65
                                                                                           : 1;
}

static void
paint_bars (cairo_t *cr, const Frame *frame)
{
  const AleaChartScene *scene = frame->scene;
  double gap = frame->pitch > 9 ? 2 : frame->pitch > 3.5 ? 1 : 0;
  double width = MIN (frame->pitch, WIDEST_BAR);

  for (guint i = 0; i < scene->bars->len; i++)
    {
      const AleaBar *bar = bar_at (scene, i);
      double left = round (get_center (frame, i) - width / 2);
      double right = round (get_center (frame, i) + width / 2) - gap;
      double top = MIN (get_y (frame, bar->chances[0]), frame->floor - 1);

      if (bar->chances[0] == 0)
        continue;
      alea_chart_set_color (cr, &scene->accent, get_strength (scene, bar));
      cairo_rectangle (cr, left + floor (gap / 2), top, right - left, frame->floor - top);
      cairo_fill (cr);
    }
}

static void
choose_pen (cairo_t *cr, guint series)
{
  /* GNOME's blue, orange, green and purple, which all stand out on light and on dark. */
  static const GdkRGBA colors[ALEA_MAX_SERIES] = { { 0.21F, 0.52F, 0.89F, 1 },
                                                   { 0.90F, 0.38F, 0.00F, 1 },
                                                   { 0.15F, 0.64F, 0.41F, 1 },
                                                   { 0.75F, 0.38F, 0.80F, 1 } };
  static const double dashes[ALEA_MAX_SERIES][2] = { { 1, 0 }, { 7, 3 }, { 2, 2 }, { 11, 4 } };

  alea_chart_set_color (cr, &colors[series], 1);
  cairo_set_dash (cr, dashes[series], series > 0 ? 2 : 0, 0);
  cairo_set_line_width (cr, 2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
}

/* A circle, a square, a triangle or a diamond. */
static void
paint_symbol (cairo_t *cr, guint series, double x, double y)
{
  static const int corners[ALEA_MAX_SERIES] = { 16, 4, 3, 4 };
  double radius = series == 0 ? SYMBOL_SIZE : SYMBOL_SIZE * 1.3;

  for (int i = 0; i < corners[series]; i++)
    {
      double angle = 2 * G_PI * (i + (series == 1 ? 0.5 : 0)) / corners[series];

      cairo_line_to (cr, x + radius * sin (angle), y - radius * cos (angle));
    }
  cairo_fill (cr);
}

void
alea_chart_paint_key (cairo_t *cr, guint series, double width, double height)
{
  choose_pen (cr, series);
  cairo_move_to (cr, 0, round (height / 2));
  cairo_rel_line_to (cr, width, 0);
  cairo_stroke (cr);
  paint_symbol (cr, series, width / 2, round (height / 2));
}

static void
paint_line (cairo_t *cr, const Frame *frame, guint series)
{
  const AleaChartScene *scene = frame->scene;
  g_autofree double *ys = g_new (double, scene->bars->len);
  guint stride = (guint)ceil (LEAST_SYMBOL_SPACING / frame->pitch);
  double above = scene->beyond[series];

  choose_pen (cr, series);
  for (guint i = scene->bars->len; i-- > 0;)
    {
      above += bar_at (scene, i)->chances[series];
      ys[i] = get_y (frame, scene->is_cumulative ? above : bar_at (scene, i)->chances[series]);
      cairo_line_to (cr, get_center (frame, i), ys[i]);
    }
  cairo_stroke (cr);

  for (guint i = series % stride; i < scene->bars->len; i += stride)
    if (bar_at (scene, i)->chances[series] > 0)
      paint_symbol (cr, series, get_center (frame, i), ys[i]);
}

static void
paint_rule (cairo_t *cr, const Frame *frame, double x, double y, double width, double height)
{
  alea_chart_set_color (cr, &frame->scene->ink, 0.2);
  cairo_rectangle (cr, round (x), round (y), width, height);
  cairo_fill (cr);
}

static void
paint_lines (cairo_t *cr, const Frame *frame)
{
  const AleaChartScene *scene = frame->scene;

  for (int half = 1; half <= 2; half++)
    {
      g_autofree char *text = alea_format_chance (frame->peak * half / 2, 0);
      double y = get_y (frame, frame->peak * half / 2);

      paint_rule (cr, frame, 0, y, scene->width, 1);
      alea_chart_set_color (cr, &scene->ink, 0.7);
      alea_chart_paint_label (cr, scene->layout, text, scene->width, y + 1, scene->width);
    }
  paint_rule (cr, frame, 0, frame->floor, scene->width, 1);
  if (!isnan (scene->threshold))
    paint_rule (cr, frame,
                get_center (frame, alea_histogram_find (scene->bars, scene->threshold)) - 1,
                frame->top, 2, frame->floor - frame->top);

  for (guint series = 0; series < ALEA_MAX_SERIES; series++)
    if (scene->lines & 1U << series)
      paint_line (cr, frame, series);
}

/* How many bars apart the labels must be. */
static guint
choose_stride (const Frame *frame, double label_width)
{
  static const guint strides[] = { 1, 2, 5, 10, 20, 25, 50 };

  for (gsize i = 0; i < G_N_ELEMENTS (strides); i++)
    if (strides[i] * frame->pitch >= label_width + LABEL_GAP)
      return strides[i];
  return frame->scene->bars->len;
}

/* Labels that would touch [@taken_from, @taken_to] are left out. */
static void
paint_axis (cairo_t *cr, const Frame *frame, double taken_from, double taken_to)
{
  const AleaChartScene *scene = frame->scene;
  guint n_bars = scene->bars->len;
  g_autofree char *first = alea_format_value (bar_at (scene, 0)->low);
  g_autofree char *last = alea_format_value (bar_at (scene, n_bars - 1)->low);
  guint stride = choose_stride (
      frame, MAX (measure_label (scene->layout, first), measure_label (scene->layout, last)));
  double step = n_bars > 2 ? bar_at (scene, 2)->low - bar_at (scene, 1)->low : 1;
  guint start = 0;
  double free_from = -LABEL_GAP;

  /* Round numbers are easier to read, where the bars have them. */
  for (guint i = MIN (stride, n_bars); i-- > 0;)
    if (fabs (remainder (bar_at (scene, i)->low, step * stride)) < step / 100)
      start = i;

  alea_chart_set_color (cr, &scene->ink, 0.7);
  for (guint i = start; i < n_bars; i += stride)
    {
      g_autofree char *text = alea_format_value (bar_at (scene, i)->low);
      double width = measure_label (scene->layout, text);
      double left = MAX (MIN (get_center (frame, i) - width / 2, scene->width - width), 0);

      if (left < free_from || (left < taken_to && left + width > taken_from))
        continue;
      alea_chart_paint_label (cr, scene->layout, text, left + width / 2, frame->floor + 1,
                              scene->width);
      free_from = left + width + LABEL_GAP / 3.0;
    }
}

/* A pointer above the rolled total's bar, and its number below, in place of the axis's. */
static void
paint_rolled (cairo_t *cr, const Frame *frame)
{
  const AleaChartScene *scene = frame->scene;
  guint index = alea_histogram_find (scene->bars, scene->rolled);
  g_autofree char *text = alea_format_value (scene->rolled);
  g_autoptr (PangoLayout) bold = pango_layout_copy (scene->layout);
  double x = get_center (frame, index);
  double y = get_y (frame, bar_at (scene, index)->chances[0]) - 2;
  double width;
  double left;

  pango_attr_list_insert (pango_layout_get_attributes (bold),
                          pango_attr_weight_new (PANGO_WEIGHT_HEAVY));
  width = measure_label (bold, text);
  left = MAX (MIN (x - width / 2, scene->width - width), 0);
  paint_axis (cr, frame, left - LABEL_GAP / 2.0, left + width + LABEL_GAP / 2.0);

  alea_chart_set_color (cr, &scene->ink, 1);
  alea_chart_paint_label (cr, bold, text, x, frame->floor + 1, scene->width);
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, -0.7 * POINTER_SIZE, -POINTER_SIZE);
  cairo_rel_line_to (cr, 1.4 * POINTER_SIZE, 0);
  cairo_fill (cr);
}

void
alea_chart_paint (cairo_t *cr, const AleaChartScene *scene)
{
  Frame frame = { scene, scene->width / scene->bars->len, POINTER_SIZE + 2 };
  int label_height;

  pango_layout_get_pixel_size (scene->layout, NULL, &label_height);
  frame.floor = scene->height - label_height - 1;
  if (frame.floor <= frame.top)
    return;

  frame.peak = scene->is_cumulative ? 1 : G_MINDOUBLE;
  for (guint i = 0; i < scene->bars->len; i++)
    for (guint series = 0; series < ALEA_MAX_SERIES; series++)
      frame.peak = MAX (frame.peak, MIN (bar_at (scene, i)->chances[series], 1));

  if (scene->lines != 0)
    paint_lines (cr, &frame);
  else
    paint_bars (cr, &frame);

  if (isnan (scene->rolled))
    paint_axis (cr, &frame, -1, -1);
  else
    paint_rolled (cr, &frame);
}
