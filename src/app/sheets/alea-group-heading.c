#include "app/sheets/alea-group-heading.h"

#include <glib/gi18n.h>

#include "app/model/folding.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "play/rests.h"
#include "json/text.h"

#define MAX_REST_LENGTH 24

struct _AleaGroupHeading
{
  AdwBin parent_instance;

  GtkWidget *button;
  GtkLabel *title;
  GtkImage *arrow;
  GtkBox *rests;

  AleaContext *context;
  char *heading;
  gboolean is_folded;
  /* Whose rests it offers, or NULL. */
  const AleaGame *game;
};

G_DEFINE_FINAL_TYPE (AleaGroupHeading, alea_group_heading, ADW_TYPE_BIN)

static void
make_rests (AleaGroupHeading *self, const AleaGame *game)
{
  self->game = game;
  alea_widget_remove_children (self->rests);
  for (AleaRest rest = ALEA_REST_SHORT; game != NULL && rest <= ALEA_REST_LONG; rest++)
    {
      const char *label = alea_game_get_rest_label (game, rest);
      GtkWidget *button =
          label ? alea_short_button_new (GTK_TYPE_BUTTON, label, MAX_REST_LENGTH, "compact") : NULL;

      if (button == NULL)
        continue;
      gtk_widget_add_css_class (button, "flat");
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), rest == ALEA_REST_SHORT
                                                                   ? "sheet.short-rest"
                                                                   : "sheet.long-rest");
      gtk_box_append (self->rests, button);
    }
}

void
alea_group_heading_show (AleaGroupHeading *self, AleaContext *context, const AleaSheetLine *line)
{
  const AleaGame *game = line->has_rests ? alea_context_get_sheet (context)->game : NULL;

  self->context = context;
  self->is_folded = line->is_folded;
  alea_replace_text (&self->heading, line->heading);
  if (game != self->game)
    make_rests (self, game);

  gtk_widget_set_visible (self->button, line->heading[0] != '\0');
  alea_label_show_text (self->title, line->heading);
  gtk_image_set_from_icon_name (self->arrow,
                                line->is_folded ? "pan-end-symbolic" : "pan-down-symbolic");
  alea_widget_set_label (self->button, line->is_folded ? _ ("Expand %s") : _ ("Collapse %s"),
                         line->heading);
}

static void
fold_cb (AleaGroupHeading *self)
{
  alea_context_set_folded (self->context, self->heading, !self->is_folded);
}

static void
alea_group_heading_finalize (GObject *object)
{
  g_free (ALEA_GROUP_HEADING (object)->heading);
  G_OBJECT_CLASS (alea_group_heading_parent_class)->finalize (object);
}

static void
alea_group_heading_class_init (AleaGroupHeadingClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_group_heading_finalize;
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "sheets/alea-group-heading.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaGroupHeading, button);
  gtk_widget_class_bind_template_child (widget_class, AleaGroupHeading, title);
  gtk_widget_class_bind_template_child (widget_class, AleaGroupHeading, arrow);
  gtk_widget_class_bind_template_child (widget_class, AleaGroupHeading, rests);
  gtk_widget_class_bind_template_callback (widget_class, fold_cb);
}

static void
alea_group_heading_init (AleaGroupHeading *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (gtk_widget_get_parent (self->button), TRUE);
}
