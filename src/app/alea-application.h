#pragma once

#include <adwaita.h>

#define ALEA_TYPE_APPLICATION (alea_application_get_type ())
G_DECLARE_FINAL_TYPE (AleaApplication, alea_application, ALEA, APPLICATION, AdwApplication)

AleaApplication *alea_application_new (void);
