#pragma once

#include "app/model/alea-roll-list.h"

/* The values of the setting "result-order". */
typedef enum
{
  ALEA_ORDER_BY_TIME,
  ALEA_ORDER_BY_TOTAL,
  ALEA_ORDER_BY_NAME,
} AleaRollOrder;

/* A new reference to a model of the same rows. Ties stay in the order of time. */
GListModel *alea_sort_rolls (AleaRollList *rolls, AleaRollOrder order);
