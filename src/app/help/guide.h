/* The text of the notation guide, and searching it. Nothing here needs a display. */

#pragma once

#include "engine/alea.h"

/* Titles, remarks and meanings are untranslated. */
typedef struct
{
  const char *notation;
  const char *meaning;
} AleaGuideExample;

typedef struct
{
  const char *title;
  /* May be NULL. */
  const char *remark;
  /* Ends with a NULL notation. */
  const AleaGuideExample *examples;
} AleaGuideTopic;

#define ALEA_GUIDE_EXAMPLES(...) ((const AleaGuideExample[]){ __VA_ARGS__, { NULL } })

/* Each ends with a NULL title. */
extern const AleaGuideTopic alea_guide_standard[];
extern const AleaGuideTopic alea_guide_classic[];
extern const AleaGuideTopic alea_guide_rolisteam[];
extern const AleaGuideTopic alea_guide_roll20[];
extern const AleaGuideTopic alea_guide_foundry[];
extern const AleaGuideTopic alea_guide_avrae[];

/* @dialect is not ALEA_DIALECT_AUTO. */
const AleaGuideTopic *alea_guide_get_topics (AleaDialect dialect);

/* Examples have values and an alias of their own, so that they roll whatever the user's are. */
AleaFormula *alea_guide_parse (const AleaGuideExample *example, AleaDialect dialect,
                               GError **error);

/* Whether each word of @query is somewhere in the example, its topic's title or the name of its
 * notation, whatever the case and the accents. */
gboolean alea_guide_matches (AleaDialect dialect, const AleaGuideTopic *topic,
                             const AleaGuideExample *example, const char *query);
