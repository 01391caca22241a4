/* The heading of a group on the sheet: a button that folds it, and over the counters the rests. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"
#include "sheet/layout.h"

#define ALEA_TYPE_GROUP_HEADING (alea_group_heading_get_type ())
G_DECLARE_FINAL_TYPE (AleaGroupHeading, alea_group_heading, ALEA, GROUP_HEADING, AdwBin)

/* @line must start a group. */
void alea_group_heading_show (AleaGroupHeading *self, AleaContext *context,
                              const AleaSheetLine *line);
