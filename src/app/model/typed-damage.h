/* Damage that is typed as it is called out, such as "8d6 fire dex 15 half", for the targets. */

#pragma once

#include "app/model/alea-context.h"

/* As the action of a request without a button; NULL if @text is to be read as a formula. */
AleaAction *alea_context_read_damage (AleaContext *self, const char *text, AleaDialect dialect);

/* What it would roll, and against how many. */
char *alea_context_describe_damage (AleaContext *self, const AleaAction *damage);
