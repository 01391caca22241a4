#include "app/results/alea-card-line.h"

#define SPACING 10
#define ROW_SPACING 2

/* Of the width, what a long name may take from the dice. */
#define MAX_NAME_SHARE 0.4

typedef enum
{
  NAME,
  DICE,
  VERDICT,
  TAIL,
  N_PARTS,
} Part;

struct _AleaCardLine
{
  GtkWidget parent_instance;

  GtkWidget *parts[N_PARTS];
};

G_DEFINE_FINAL_TYPE (AleaCardLine, alea_card_line, GTK_TYPE_WIDGET)

typedef struct
{
  GtkAllocation boxes[N_PARTS];
  int height;
  gboolean fits;
} Arrangement;

static int
measure_width (AleaCardLine *self, Part part, gboolean is_natural)
{
  int widths[2] = { 0 };

  if (self->parts[part] != NULL)
    gtk_widget_measure (self->parts[part], GTK_ORIENTATION_HORIZONTAL, -1, &widths[0], &widths[1],
                        NULL, NULL);
  return widths[is_natural ? 1 : 0];
}

static int
measure_height (AleaCardLine *self, Part part, int width)
{
  int height = 0;

  if (self->parts[part] != NULL)
    gtk_widget_measure (self->parts[part], GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL,
                        NULL);
  return height;
}

static int
with_gap (int width)
{
  return width > 0 ? width + SPACING : 0;
}

static Arrangement
arrange (AleaCardLine *self, int width, gboolean is_verdict_beside)
{
  int least_dice = measure_width (self, DICE, FALSE);
  int tail = measure_width (self, TAIL, TRUE);
  int verdict = MIN (measure_width (self, VERDICT, TRUE), width);
  int room = width - with_gap (tail) - (is_verdict_beside ? with_gap (verdict) : 0);
  int most_name = least_dice > 0 ? (int)(width * MAX_NAME_SHARE) : width;
  int wanted_name = MIN (measure_width (self, NAME, TRUE), most_name);
  int name =
      MAX (MIN (wanted_name, room - with_gap (least_dice)), measure_width (self, NAME, FALSE));
  Arrangement result = {
    .boxes = { { 0, 0, name },
               { with_gap (name), 0, MAX (room - with_gap (name), least_dice) },
               { width - (is_verdict_beside ? with_gap (tail) : 0) - verdict, 0, verdict },
               { width - tail, 0, tail } },
    .fits = with_gap (wanted_name) + least_dice <= room,
  };

  for (Part part = 0; part < N_PARTS; part++)
    if (part != VERDICT || is_verdict_beside)
      result.height = MAX (result.height, measure_height (self, part, result.boxes[part].width));
  for (Part part = 0; part < N_PARTS; part++)
    result.boxes[part].height = result.height;

  if (!is_verdict_beside)
    {
      result.boxes[VERDICT].y = result.height + ROW_SPACING;
      result.boxes[VERDICT].height = measure_height (self, VERDICT, verdict);
      result.height += ROW_SPACING + result.boxes[VERDICT].height;
    }
  return result;
}

static Arrangement
choose_arrangement (AleaCardLine *self, int width)
{
  Arrangement beside = arrange (self, width, TRUE);
  Arrangement below;

  if (self->parts[VERDICT] == NULL)
    return beside;

  below = arrange (self, width, FALSE);
  return beside.fits && beside.height <= below.height ? beside : below;
}

static int
measure_whole_width (AleaCardLine *self, gboolean is_natural)
{
  int verdict = measure_width (self, VERDICT, is_natural);
  int rest = with_gap (measure_width (self, NAME, is_natural)) +
             measure_width (self, DICE, is_natural) + with_gap (measure_width (self, TAIL, TRUE));

  return is_natural ? rest + with_gap (verdict) : MAX (rest, verdict);
}

static void
alea_card_line_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  AleaCardLine *self = ALEA_CARD_LINE (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = choose_arrangement (self, for_size < 0 ? G_MAXINT / 4 : for_size).height;
  else
    {
      *minimum = measure_whole_width (self, FALSE);
      *natural = measure_whole_width (self, TRUE);
    }
}

static GtkSizeRequestMode
alea_card_line_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
alea_card_line_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  AleaCardLine *self = ALEA_CARD_LINE (widget);
  Arrangement arrangement = choose_arrangement (self, width);

  for (Part part = 0; part < N_PARTS; part++)
    {
      GtkAllocation *box = &arrangement.boxes[part];

      if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
        box->x = width - box->x - box->width;
      if (self->parts[part] != NULL)
        gtk_widget_size_allocate (self->parts[part], box, -1);
    }
}

static void
alea_card_line_dispose (GObject *object)
{
  for (Part part = 0; part < N_PARTS; part++)
    g_clear_pointer (&ALEA_CARD_LINE (object)->parts[part], gtk_widget_unparent);
  G_OBJECT_CLASS (alea_card_line_parent_class)->dispose (object);
}

static void
alea_card_line_class_init (AleaCardLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_card_line_dispose;
  widget_class->measure = alea_card_line_measure;
  widget_class->get_request_mode = alea_card_line_get_request_mode;
  widget_class->size_allocate = alea_card_line_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
alea_card_line_init (AleaCardLine *self)
{
}

GtkWidget *
alea_card_line_new (GtkWidget *name, GtkWidget *dice, GtkWidget *verdict, GtkWidget *tail)
{
  AleaCardLine *self = g_object_new (ALEA_TYPE_CARD_LINE, NULL);
  GtkWidget *parts[N_PARTS] = { name, dice, verdict, tail };

  for (Part part = 0; part < N_PARTS; part++)
    if ((self->parts[part] = parts[part]) != NULL)
      gtk_widget_set_parent (parts[part], GTK_WIDGET (self));
  return GTK_WIDGET (self);
}
