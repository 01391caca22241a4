#pragma once

#include <adwaita.h>

#include "store/request.h"

#define ALEA_TYPE_FACES_DIALOG (alea_faces_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaFacesDialog, alea_faces_dialog, ALEA, FACES_DIALOG, GtkBox)

/* Takes @request and asks for the faces of its dice, if it has any. @callback is called once, and
 * gets the request with its faces, or NULL if the player gave up. */
typedef void (*AleaFacesFunc) (AleaRequest *request, gpointer data);
void alea_ask_for_faces (GtkWidget *parent, AleaRequest *request, AleaFacesFunc callback,
                         gpointer data);
