/* How each character fared over many rolls, for the top of an exported page. */

#pragma once

#include "play/record.h"

/* Later names are counted with the rolls of nobody. */
#define ALEA_MAX_STANDINGS 100

typedef struct
{
  /* NULL for typed rolls. */
  char *name;
  /* Cards, as the log's title counts them; and the checks on them that were critical. */
  guint n_rolls;
  guint n_crits;
  guint n_fumbles;
  /* What was rolled for attacks that did not miss, and for spells. */
  double damage;

  /*< private >*/
  guint n_ranked;
  double rank_sum;
} AleaStanding;

/* The share of possible results that its throws beat, on average, with a tie as half: 0.5 for even
 * luck. NaN if no throw has exact odds. */
double alea_standing_get_luck (const AleaStanding *standing);

typedef struct
{
  /* Each AleaStanding, in the order of their first rolls. */
  GPtrArray *rows;

  /*< private >*/
  GHashTable *odds;
} AleaStandings;

AleaStandings *alea_standings_new (void);
void alea_standings_free (AleaStandings *standings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaStandings, alea_standings_free)

void alea_standings_add (AleaStandings *standings, const AleaRecord *record, gboolean is_replaced);
