/* Random notation that is nearly always well formed. */

#pragma once

#include "engine/alea.h"

char *test_generate_notation (GRand *random, AleaDialect dialect);
