/* Precompiled for the layers below the window. Each file still includes what it uses. */

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>
