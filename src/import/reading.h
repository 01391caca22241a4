/* Looking things up in another tool's file, and noting what is wrong with it.
 *
 * A path is a row of member names and list indices, such as "damage.parts.0"; "" is the node
 * itself. Any node may be NULL, and null counts as absent. Every text and list that is returned
 * lives as long as the reading. After a failure all lists are empty, so a reader may simply carry
 * on. */

#pragma once

#include <json-glib/json-glib.h>
#include <math.h>

#define ALEA_IMPORT_MAX_LIST_LENGTH 5000
/* The work of looking at a few fields of one item, for alea_reading_spend(). */
#define ALEA_WORK_PER_LOOK 64

typedef struct
{
  GError *error;
  GPtrArray *warnings;
  /* What is being read, or NULL, and the warnings about it so far. */
  const char *subject;
  GString *doubts;

  GPtrArray *kept;
  gsize work;
} AleaReading;

void alea_reading_init (AleaReading *reading);
void alea_reading_clear (AleaReading *reading);

/* Only the first failure counts. */
void alea_reading_fail (AleaReading *reading, const char *format, ...) G_GNUC_PRINTF (2, 3);
void alea_reading_warn (AleaReading *reading, const char *format, ...) G_GNUC_PRINTF (2, 3);
void alea_reading_set_subject (AleaReading *reading, const char *subject);

/* Counts work against a limit, so that no file takes long. FALSE once the reading has failed. */
gboolean alea_reading_spend (AleaReading *reading, gsize work);

/* Texts */

const char *alea_keep (AleaReading *reading, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Only its letters and digits, in lower case and without accents, for comparing names. */
const char *alea_squash (AleaReading *reading, const char *text);

/* On one line and of a length to show, or @fallback if it is blank. */
const char *alea_tidy (AleaReading *reading, const char *text, const char *fallback);

/* On one line, and cut to a length to show in a way that keeps its start and its first dice. */
const char *alea_excerpt (AleaReading *reading, const char *text);

/* Where prose first has dice, such as "2d6" or "d4"; or NULL. */
const char *alea_find_dice (const char *text);

/* Frees *@field and gives it a copy of @text, or NULL for a text that is NULL or "". */
void alea_set_text (char **field, const char *text);

/* Whether @word is one of @words, which are set apart by blanks. */
gboolean alea_is_among (const char *word, const char *words);

/* Adds formulas up, leaving out those that are "" or "0". */
#define alea_sum(reading, ...) alea_sum_all (reading, (const char *const[]){ __VA_ARGS__, NULL })
const char *alea_sum_all (AleaReading *reading, const char *const *formulas);
const char *alea_digits (AleaReading *reading, int number);

/* Where @formula has @reference, such as "@str", as a whole name; or NULL. */
const char *alea_find_reference (const char *formula, const char *reference);
const char *alea_replace_reference (AleaReading *reading, const char *formula,
                                    const char *reference, const char *replacement);

/* Reads dice such as "2d6" or "d8" at the start of @text. Gives what follows them, or NULL. */
const char *alea_scan_dice (const char *text, int *count, int *sides);

/* Fields */

JsonNode *alea_at (JsonNode *node, const char *path);
JsonNode *alea_member (JsonNode *node, const char *name);
gboolean alea_has_object (JsonNode *node, const char *path);
gboolean alea_has_array (JsonNode *node, const char *path);

/* True, a number other than 0, or either as a text. */
gboolean alea_flag_at (JsonNode *node, const char *path);

/* NaN unless it is a number, a number as a text, or a boolean. */
double alea_number_at (JsonNode *node, const char *path);

/* Without the blanks around it; a number as its digits; "" if absent. Warns of any other type. */
const char *alea_text_at (AleaReading *reading, JsonNode *node, const char *path);

/* @fallback if it is absent or blank, and with a warning if it is no whole number. */
int alea_int_at (AleaReading *reading, JsonNode *node, const char *path, int fallback);

/* For what a character cannot do without: fails in place of falling back. */
int alea_require_int (AleaReading *reading, JsonNode *node, const char *path, int min, int max);

/* The items of a list or the values of an object, ended by NULL. Fails on any other type. */
JsonNode **alea_list_at (AleaReading *reading, JsonNode *node, const char *path);

/* The same for a list that must hold only objects. */
JsonNode **alea_objects_at (AleaReading *reading, JsonNode *node, const char *path);

/* The names in an object, ended by NULL. Fails on any other type. */
const char **alea_keys_at (AleaReading *reading, JsonNode *node, const char *path);

/* The same as alea_text_at() with g_str_equal(), for names and keys that are never numbers. */
gboolean alea_text_is (JsonNode *node, const char *path, const char *text);

/* Whether a list holds @word, or an object has it as a member that is true. */
gboolean alea_holds (AleaReading *reading, JsonNode *node, const char *path, const char *word);
