/* What the buttons, menus and keys of an encounter do to it. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_ENCOUNTER_ACTIONS (alea_encounter_actions_get_type ())
G_DECLARE_FINAL_TYPE (AleaEncounterActions, alea_encounter_actions, ALEA, ENCOUNTER_ACTIONS,
                      GSimpleActionGroup)

/* Refusals are shown near @view, which must outlive it.
 *
 * Signal: "initiative-rolled", when it is the players' turn to tell theirs. */
AleaEncounterActions *alea_encounter_actions_new (AleaContext *context, GtkWidget *view);
