#include "app/tray/alea-stage.h"

#include "app/odds/alea-odds-panel.h"

struct _AleaStage
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaStage, alea_stage, ADW_TYPE_BIN)

void
alea_stage_set_up (AleaStage *self, AleaGame *game)
{
  AleaOddsPanel *odds = g_object_new (ALEA_TYPE_ODDS_PANEL, NULL);

  alea_odds_panel_set_up (odds, game);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (odds));
}

static void
alea_stage_class_init (AleaStageClass *klass)
{
}

static void
alea_stage_init (AleaStage *self)
{
}
