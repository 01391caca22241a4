#include "app/model/alea-sheet-item.h"

#include "app/model/properties.h"
#include "sheet/sheet-json.h"

struct _AleaSheetItem
{
  GObject parent_instance;

  char *id;
  AleaSheet *sheet;
  AleaUndo *undo;
};

G_DEFINE_FINAL_TYPE (AleaSheetItem, alea_sheet_item, G_TYPE_OBJECT)

static GParamSpec *sheet_property;

const char *
alea_sheet_item_get_id (AleaSheetItem *self)
{
  return self->id;
}

const char *
alea_sheet_item_get_name (AleaSheetItem *self)
{
  return self->sheet->name;
}

const AleaSheet *
alea_sheet_item_get_sheet (AleaSheetItem *self)
{
  return self->sheet;
}

void
alea_sheet_item_end_change (AleaSheetItem *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), sheet_property);
}

static gboolean
take_present_game (AleaSheetItem *self)
{
  const AleaGame *game = alea_game_get_present (self->sheet->game);

  if (game == self->sheet->game)
    return FALSE;
  alea_sheet_item_begin_choice (self)->game = game;
  return TRUE;
}

void
alea_sheet_item_follow_game (AleaSheetItem *self)
{
  if (take_present_game (self))
    alea_sheet_item_end_change (self);
}

/* Takes @sheet, which may be from before its game's file changed. */
static void
replace (AleaSheetItem *self, AleaSheet *sheet)
{
  AleaSheet *earlier = self->sheet;

  self->sheet = sheet;
  take_present_game (self);
  alea_sheet_item_end_change (self);
  alea_sheet_unref (earlier);
}

void
alea_sheet_item_set_sheet (AleaSheetItem *self, const AleaSheet *sheet)
{
  alea_undo_free (self->undo);
  self->undo = alea_undo_new ();
  replace (self, alea_sheet_ref (sheet));
}

AleaSheet *
alea_sheet_item_begin_choice (AleaSheetItem *self)
{
  return self->sheet = alea_sheet_make_writable (self->sheet);
}

AleaSheet *
alea_sheet_item_begin_edit (AleaSheetItem *self, const char *subject)
{
  return self->sheet = alea_undo_begin (self->undo, self->sheet, subject);
}

void
alea_sheet_item_add_step (AleaSheetItem *self, AleaSheet *sheet, guint serial)
{
  alea_undo_add (self->undo, self->sheet, sheet, serial);
  alea_sheet_unref (self->sheet);
  self->sheet = sheet;
}

const AleaUndo *
alea_sheet_item_get_undo (AleaSheetItem *self)
{
  return self->undo;
}

gboolean
alea_sheet_item_can_step (AleaSheetItem *self, gboolean forward)
{
  return alea_undo_can_step (self->undo, forward);
}

void
alea_sheet_item_step (AleaSheetItem *self, gboolean forward)
{
  if (alea_undo_can_step (self->undo, forward))
    replace (self, alea_undo_step (self->undo, self->sheet, forward));
}

static void
alea_sheet_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_pointer (value, ALEA_SHEET_ITEM (object)->sheet);
}

static void
alea_sheet_item_finalize (GObject *object)
{
  AleaSheetItem *self = ALEA_SHEET_ITEM (object);

  g_free (self->id);
  alea_sheet_unref (self->sheet);
  alea_undo_free (self->undo);
  G_OBJECT_CLASS (alea_sheet_item_parent_class)->finalize (object);
}

static void
alea_sheet_item_class_init (AleaSheetItemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = alea_sheet_item_get_property;
  object_class->finalize = alea_sheet_item_finalize;

  sheet_property = g_param_spec_pointer ("sheet", NULL, NULL, ALEA_PARAM_DERIVED);
  g_object_class_install_property (object_class, 1, sheet_property);
}

static void
alea_sheet_item_init (AleaSheetItem *self)
{
  self->undo = alea_undo_new ();
}

AleaSheetItem *
alea_sheet_item_new (const char *id, const AleaSheet *sheet)
{
  AleaSheetItem *self = g_object_new (ALEA_TYPE_SHEET_ITEM, NULL);

  self->id = g_strdup (id);
  self->sheet = alea_sheet_ref (sheet);
  return self;
}
