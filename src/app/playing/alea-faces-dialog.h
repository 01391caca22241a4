#pragma once

#include <adwaita.h>

#include "play/given-faces.h"
#include "play/request.h"

#define ALEA_TYPE_FACES_DIALOG (alea_faces_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaFacesDialog, alea_faces_dialog, ALEA, FACES_DIALOG, GtkBox)

/* Takes @faces, which is NULL if the player gave up. */
typedef void (*AleaFacesFunc) (AleaSource *faces, gpointer data);

/* FALSE, without a call of @callback, if the plan throws no dice or is refused before it does. */
gboolean alea_ask_for_faces (GtkWidget *parent, AleaPlan *plan, AleaFacesFunc callback,
                             gpointer data);

/* The same for dice that make no record. Both functions get @data. */
gboolean alea_ask_for_trial_faces (GtkWidget *parent, AleaFacesTrial trial, AleaFacesFunc callback,
                                   gpointer data);
