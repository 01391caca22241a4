/* A dim caption with the odds of an action or of a result. It is empty until it has an answer,
 * which it works out off the main thread and only while it is mapped. */

#pragma once

#include <adwaita.h>

#include "app/odds/alea-outcome-bar.h"
#include "play/plan.h"

#define ALEA_TYPE_CHANCE_LABEL (alea_chance_label_get_type ())
G_DECLARE_FINAL_TYPE (AleaChanceLabel, alea_chance_label, ALEA, CHANCE_LABEL, AdwBin)

GtkWidget *alea_chance_label_new (void);

/* Has it show a step's outcomes in @bar too, or in a bar of its own instead of any words. */
void alea_chance_label_set_bar (AleaChanceLabel *self, AleaOutcomeBar *bar);
void alea_chance_label_show_only_bar (AleaChanceLabel *self);

/* The chance to hit and to crit, and the expected damage. Takes @step, which may be NULL. */
void alea_chance_label_set_step (AleaChanceLabel *self, AleaStep *step);

/* The same for all the attacks of a plan, and against its targets. Takes @plan. */
void alea_chance_label_set_plan (AleaChanceLabel *self, AleaPlan *plan);

/* Has it take further lines instead of being cut short. */
void alea_chance_label_wrap (AleaChanceLabel *self);

/* How a result ranks among those that it could have been. @record may be NULL. */
void alea_chance_label_set_record (AleaChanceLabel *self, const AleaRecord *record);
