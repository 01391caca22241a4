/* Precompiled for the window. Each file still includes what it uses. */

#include <adwaita.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>
