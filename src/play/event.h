/* Something that happened between the rolls: a line of the log that is shown quietly. It never
 * changes once it is in a log. */

#pragma once

#include <glib.h>

typedef enum
{
  /* `amount` of damage dealt, though it be more than was left. `what` may be the damage's source.
   */
  ALEA_EVENT_DAMAGE,
  ALEA_EVENT_HEALING,
  /* `amount` of temporary hit points gained. */
  ALEA_EVENT_TEMPORARY,
  /* `amount` of the counter `what`. */
  ALEA_EVENT_SPENT,
  ALEA_EVENT_REGAINED,
  /* `what` is the rest's title. */
  ALEA_EVENT_REST,
  /* `what` is the effect's name; `amount` is its amount, or 0 if it has none. */
  ALEA_EVENT_EFFECT_STARTED,
  ALEA_EVENT_EFFECT_ENDED,
  /* `amount` is the round's number, and `what` may be the encounter's name. */
  ALEA_EVENT_ROUND,
  ALEA_EVENT_TURN,
  /* `what` may say what was undone. */
  ALEA_EVENT_UNDO,
  /* `amount` is the initiative, and `what` may be its dice. */
  ALEA_EVENT_INITIATIVE,
  ALEA_EVENT_JOINED,
  ALEA_EVENT_LEFT,
  /* `amount` is the new place in the order. */
  ALEA_EVENT_MOVED,
  /* `what` may be the encounter's name. */
  ALEA_EVENT_FIGHT_ENDED,
  /* `what` is the counter with its dice, and `amount` is 1 if it came back. */
  ALEA_EVENT_RECHARGE,
} AleaEventKind;

typedef struct
{
  char *id;
  GDateTime *time;
  AleaEventKind kind;

  /* Any of these texts may be NULL. `who` is a sheet's or a combatant's name. */
  char *who;
  char *sheet_id;
  char *what;
  int amount;
  /* What the counter has afterwards, and its maximum or 0. */
  gboolean has_left;
  int left;
  int max;
  /* It left `who` without hit points. */
  gboolean is_down;

  /* The record that it follows from, or NULL. It is private for as long as that is. */
  char *roll_id;
  /* That record was private at the time. The log sets this. */
  gboolean follows_secret;
  /* For a reason of its own, such as a secret combatant, whatever becomes of the record. */
  gboolean is_secret;
  /* The table may not know its numbers. */
  gboolean is_veiled;
} AleaEvent;

/* With a fresh id and the present time; fill in the rest, whose texts it frees. */
AleaEvent *alea_event_new (AleaEventKind kind, const char *who, const char *what, int amount);
AleaEvent *alea_event_copy (const AleaEvent *event);
AleaEvent *alea_event_ref (AleaEvent *event);
void alea_event_unref (AleaEvent *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaEvent, alea_event_unref)

void alea_event_set_left (AleaEvent *event, int left, int max);

const char *alea_event_kind_get_name (AleaEventKind kind);

/* Appends the line that the log keeps (docs/files.md), with its line break. */
void alea_event_store (const AleaEvent *event, GString *out);

/* Reads such a line. Gives NULL without an error for a line that is about something else, or for a
 * kind of event that a later release added. */
AleaEvent *alea_event_load (const char *line, gsize length, GError **error);

/* Appends the object that exports hold. */
void alea_event_report (const AleaEvent *event, GString *out);
