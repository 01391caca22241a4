/* Precompiled for the engine. Each file still includes what it uses. */

#include <glib.h>
#include <math.h>
#include <string.h>
