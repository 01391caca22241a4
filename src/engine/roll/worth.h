/* What a die is worth where that differs from its face, for rolling and odds alike. */

#pragma once

#include "engine/roll/test.h"

typedef struct
{
  double worth;
  gboolean is_counted; /* its worth is no longer a number that it could show */
  gboolean is_success;
  gboolean is_failure;
  gboolean is_miss;
} AleaWorth;

/* Applies a VALUE step, whose test, if it has one, is ready in @test. */
void alea_worth_apply (AleaWorth *die, const AleaNode *step, const AleaTest *test,
                       const AleaShape *shape, double face);
