#include "app/screen/alea-zoom.h"

/* The child has at least this much, and more of one where the window has another shape. */
#define WIDTH 960
#define HEIGHT 540

struct _AleaZoom
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaZoom, alea_zoom, ADW_TYPE_BIN)

static void
alea_zoom_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (widget));
  int least_width;
  int least_height;
  float scale;

  if (child == NULL || width == 0 || height == 0)
    return;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  least_width = MAX (least_width, WIDTH);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, least_width, &least_height, NULL, NULL,
                      NULL);
  least_height = MAX (least_height, HEIGHT);

  scale = MIN ((float)width / (float)least_width, (float)height / (float)least_height);
  gtk_widget_allocate (child, MAX (least_width, (int)((float)width / scale)),
                       MAX (least_height, (int)((float)height / scale)), -1,
                       gsk_transform_scale (NULL, scale, scale));
}

static void
alea_zoom_class_init (AleaZoomClass *klass)
{
  GTK_WIDGET_CLASS (klass)->size_allocate = alea_zoom_size_allocate;
}

static void
alea_zoom_init (AleaZoom *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
}
