#include "app/tray/alea-tray.h"

struct _AleaTray
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaTray, alea_tray, ADW_TYPE_BIN)

void
alea_tray_set_up (AleaTray *self, AleaGame *game)
{
}

static void
alea_tray_class_init (AleaTrayClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "dicetray");
}

static void
alea_tray_init (AleaTray *self)
{
}
