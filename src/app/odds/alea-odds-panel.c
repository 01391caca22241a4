#include "app/odds/alea-odds-panel.h"

struct _AleaOddsPanel
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaOddsPanel, alea_odds_panel, ADW_TYPE_BIN)

void
alea_odds_panel_set_up (AleaOddsPanel *self, AleaGame *game)
{
}

static void
alea_odds_panel_class_init (AleaOddsPanelClass *klass)
{
}

static void
alea_odds_panel_init (AleaOddsPanel *self)
{
}
