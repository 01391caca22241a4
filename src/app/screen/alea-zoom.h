/* Lays its child out at one size and enlarges it to fit, so that it looks alike on any screen. */

#pragma once

#include <adwaita.h>

#define ALEA_TYPE_ZOOM (alea_zoom_get_type ())
G_DECLARE_FINAL_TYPE (AleaZoom, alea_zoom, ALEA, ZOOM, AdwBin)
