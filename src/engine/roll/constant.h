#pragma once

#include "engine/tree.h"

/* Computes a node whose is_constant is set. */
gboolean alea_node_compute (const AleaNode *node, double *number, GError **error);
