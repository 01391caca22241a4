#include "app/odds/alea-chance-label.h"

struct _AleaChanceLabel
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (AleaChanceLabel, alea_chance_label, ADW_TYPE_BIN)

GtkWidget *
alea_chance_label_new (void)
{
  return g_object_new (ALEA_TYPE_CHANCE_LABEL, NULL);
}

void
alea_chance_label_set_plan (AleaChanceLabel *self, AleaPlan *plan)
{
  g_clear_pointer (&plan, alea_plan_free);
}

void
alea_chance_label_set_record (AleaChanceLabel *self, const AleaRecord *record)
{
}

static void
alea_chance_label_class_init (AleaChanceLabelClass *klass)
{
}

static void
alea_chance_label_init (AleaChanceLabel *self)
{
}
