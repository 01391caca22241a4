#include "app/widgets/alea-wrap-box.h"

#define SPACING 6

struct _AleaWrapBox
{
  GtkWidget parent_instance;

  gboolean may_drop_last;
};

G_DEFINE_FINAL_TYPE (AleaWrapBox, alea_wrap_box, GTK_TYPE_WIDGET)

void
alea_wrap_box_append (AleaWrapBox *self, GtkWidget *child)
{
  gtk_widget_set_parent (child, GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
alea_wrap_box_clear (AleaWrapBox *self)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_widget_unparent (child);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Returns the room that the children take within @width, and the least that one of them needs. */
static GtkRequisition
flow (GtkWidget *widget, int width, gboolean allocates, int *least_width)
{
  GtkRequisition taken = { 0 };
  GtkAllocation place = { 0 };

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      gboolean is_dropped;
      gboolean wraps;
      int minimum;

      if (!gtk_widget_should_layout (child))
        continue;
      gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &place.width, NULL,
                          NULL);
      place.width = MAX (MIN (place.width, width), minimum);
      gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL,
                          NULL);
      wraps = place.x > 0 && place.width > 0 && place.width > width - place.x;
      is_dropped = wraps && ALEA_WRAP_BOX (widget)->may_drop_last &&
                   gtk_widget_get_next_sibling (child) == NULL;
      if (allocates)
        gtk_widget_set_child_visible (child, !is_dropped);
      if (is_dropped)
        break;
      if (wraps)
        place = (GtkAllocation){ 0, taken.height + SPACING, place.width, place.height };

      if (allocates && place.x > 0 && gtk_widget_get_halign (child) == GTK_ALIGN_END)
        place.x = MAX (place.x, width - place.width);
      if (allocates)
        gtk_widget_size_allocate (child, &place, -1);
      *least_width = MAX (*least_width, minimum);
      taken = (GtkRequisition){ MAX (taken.width, place.x + place.width),
                                MAX (taken.height, place.y + place.height) };
      place.x += place.width + SPACING;
    }
  return taken;
}

static void
alea_wrap_box_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  gboolean is_width = orientation == GTK_ORIENTATION_HORIZONTAL;
  int least_width = 0;
  GtkRequisition taken =
      flow (widget, is_width || for_size < 0 ? G_MAXINT : for_size, FALSE, &least_width);

  *minimum = is_width ? least_width : taken.height;
  *natural = is_width ? taken.width : taken.height;
}

static void
alea_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  flow (widget, width, TRUE, &(int){ 0 });
}

static GtkSizeRequestMode
alea_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
alea_wrap_box_dispose (GObject *object)
{
  alea_wrap_box_clear (ALEA_WRAP_BOX (object));
  G_OBJECT_CLASS (alea_wrap_box_parent_class)->dispose (object);
}

static void
alea_wrap_box_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  ALEA_WRAP_BOX (object)->may_drop_last = g_value_get_boolean (value);
  gtk_widget_queue_resize (GTK_WIDGET (object));
}

static void
alea_wrap_box_class_init (AleaWrapBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_wrap_box_dispose;
  G_OBJECT_CLASS (klass)->set_property = alea_wrap_box_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("may-drop-last", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  widget_class->measure = alea_wrap_box_measure;
  widget_class->size_allocate = alea_wrap_box_size_allocate;
  widget_class->get_request_mode = alea_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
alea_wrap_box_init (AleaWrapBox *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
