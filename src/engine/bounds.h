/* The limits that hold in every notation. Each notation adds its own in AleaConventions, and
 * docs/notation.md lists them all. */

#pragma once

#define ALEA_MAX_TEXT_LENGTH 32768
#define ALEA_MAX_BRACKET_DEPTH 200

/* Every walk over a tree recurses, and visits a named value again at each use. These two bound the
 * stack and the time of all of them. */
#define ALEA_MAX_TREE_DEPTH 4096
#define ALEA_MAX_TREE_WEIGHT 100000

/* Values that are defined through other values. */
#define ALEA_MAX_VALUE_CHAIN 1000

#define ALEA_MAX_TEST_CLAUSES 256
#define ALEA_MAX_RESULTS 100000

/* Copies through `$n` draw nothing, so the budget of draws does not bound their memory. */
#define ALEA_MAX_HELD_DICE 4000000
/* Values, sub-rolls and faces together, which bounds the size of a stored roll. */
#define ALEA_MAX_RECORDED_NUMBERS 6000000
#define ALEA_MAX_OUTPUT_BYTES 16000000

/* Steps of the evaluator, each worth a few nanoseconds. */
#define ALEA_MAX_WORK 200000000

/* Above this a double no longer holds every whole number. */
#define ALEA_MAX_EXACT 9007199254740992.0
