#include "app/sheets/alea-effects-box.h"

#include "app/model/switching.h"
#include "app/sheets/alea-effect-chip.h"
#include "app/sheets/alea-effect-popover.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/widget.h"
#include "play/turns.h"

/* The chips never scroll, so they must leave room for the buttons. The others are in the list of
 * effects. Lengths are in characters, of which a chip's frame takes about four. */
#define MAX_ACTIVE_CHIPS 12
#define MAX_IDLE_LENGTH 130
#define FRAME_LENGTH 4

struct _AleaEffectsBox
{
  AdwBin parent_instance;

  GtkWidget *chips;
  GtkMenuButton *add_button;
  GtkWidget *round_button;

  AleaContext *context;
  AleaSheetItem *item;
  gboolean shows_only_active;
};

G_DEFINE_FINAL_TYPE (AleaEffectsBox, alea_effects_box, ADW_TYPE_BIN)

/* A game's condition goes when it ends, but a way to attack stays at hand. */
static gboolean
stays_at_hand (const AleaOption *toggle)
{
  return toggle->effect == NULL || toggle->once || toggle->damage->len > 0 ||
         toggle->cost.counter != NULL;
}

static GPtrArray *
list_shown (AleaEffectsBox *self, const AleaSheet *sheet)
{
  GPtrArray *shown = g_ptr_array_new ();
  glong length = self->shows_only_active ? MAX_IDLE_LENGTH : 0;
  guint n_active = 0;

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      AleaOption *toggle = sheet->toggles->pdata[i];
      gboolean is_at_hand = stays_at_hand (toggle);

      if (is_at_hand)
        length += MIN (g_utf8_strlen (toggle->name, -1), MAX_IDLE_LENGTH / 4) + FRAME_LENGTH;
      if ((is_at_hand && length <= MAX_IDLE_LENGTH) ||
          (toggle->is_on && n_active++ < MAX_ACTIVE_CHIPS))
        g_ptr_array_add (shown, toggle);
    }
  return shown;
}

static gboolean
has_name (gconstpointer toggle, gconstpointer name)
{
  return g_str_equal (alea_name_of (toggle), name);
}

/* The others stay, to keep the focus. */
static void
drop_chips (AleaEffectsBox *self, GPtrArray *kept)
{
  for (GtkWidget *chip = gtk_widget_get_first_child (self->chips), *next;
       ALEA_IS_EFFECT_CHIP (chip); chip = next)
    {
      next = gtk_widget_get_next_sibling (chip);
      if (kept != NULL &&
          g_ptr_array_find_with_equal_func (
              kept, alea_effect_chip_get_name (ALEA_EFFECT_CHIP (chip)), has_name, NULL))
        continue;
      if (gtk_widget_get_focus_child (self->chips) == chip)
        gtk_widget_grab_focus (GTK_WIDGET (self->add_button));
      gtk_widget_unparent (chip);
    }
}

static GtkWidget *
ensure_chip (AleaEffectsBox *self, const char *name)
{
  for (GtkWidget *chip = gtk_widget_get_first_child (self->chips); ALEA_IS_EFFECT_CHIP (chip);
       chip = gtk_widget_get_next_sibling (chip))
    if (g_str_equal (alea_effect_chip_get_name (ALEA_EFFECT_CHIP (chip)), name))
      return chip;
  return alea_effect_chip_new (self->context, self->item, name);
}

static void
refresh (AleaEffectsBox *self)
{
  const AleaSheet *sheet = self->item ? alea_sheet_item_get_sheet (self->item) : NULL;
  g_autoptr (GPtrArray) shown = sheet ? list_shown (self, sheet) : g_ptr_array_new ();
  g_autoptr (AleaScope) scope =
      shown->len > 0 ? alea_sheet_new_scope (sheet, alea_library_get_aliases (
                                                        alea_context_get_library (self->context)))
                     : NULL;
  gboolean can_add =
      sheet != NULL && (sheet->game->effects != NULL || shown->len < sheet->toggles->len);
  GtkWidget *last = NULL;

  drop_chips (self, shown);
  for (guint i = 0; i < shown->len; i++)
    {
      GtkWidget *chip = ensure_chip (self, alea_name_of (shown->pdata[i]));

      gtk_widget_insert_after (chip, self->chips, last);
      alea_effect_chip_show (ALEA_EFFECT_CHIP (last = chip), shown->pdata[i], scope);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->add_button), can_add);
  gtk_widget_set_visible (self->round_button, sheet != NULL &&
                                                  !alea_context_get_in_encounter (self->context) &&
                                                  alea_sheet_has_timed_effects (sheet));
  gtk_widget_set_visible (self->chips, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), can_add || shown->len > 0);
}

static void
end_round_cb (AleaEffectsBox *self)
{
  alea_context_end_round (self->context, self->item);
}

static void
make_popover (GtkMenuButton *button, gpointer data)
{
  AleaEffectsBox *self = data;

  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, alea_effect_popover_new (self->context, self->item));
}

void
alea_effects_box_set_item (AleaEffectsBox *self, AleaSheetItem *item)
{
  if (item == self->item)
    return;

  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (item != NULL)
    g_signal_connect_swapped (item, "notify::sheet", G_CALLBACK (refresh), self);
  gtk_menu_button_set_popover (self->add_button, NULL);
  drop_chips (self, NULL);
  refresh (self);
}

void
alea_effects_box_show_only_active (AleaEffectsBox *self)
{
  self->shows_only_active = TRUE;
}

static void
alea_effects_box_dispose (GObject *object)
{
  AleaEffectsBox *self = ALEA_EFFECTS_BOX (object);

  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_clear_object (&self->item);
  alea_template_dispose (object);
}

static void
alea_effects_box_class_init (AleaEffectsBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_effects_box_dispose;
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "sheets/alea-effects-box.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEffectsBox, chips);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectsBox, add_button);
  gtk_widget_class_bind_template_child (widget_class, AleaEffectsBox, round_button);
  gtk_widget_class_bind_template_callback (widget_class, end_round_cb);
}

static void
alea_effects_box_init (AleaEffectsBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->add_button, make_popover, self, NULL);
}

GtkWidget *
alea_effects_box_new (AleaContext *context)
{
  AleaEffectsBox *self = g_object_new (ALEA_TYPE_EFFECTS_BOX, "visible", FALSE, NULL);

  self->context = context;
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
