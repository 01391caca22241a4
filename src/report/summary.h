/* A record in words and lines, the same on a card, in a terminal and in an export. */

#pragma once

#include "engine/breakdown.h"
#include "play/record.h"
#include "report/verdict.h"

typedef enum
{
  /* A check, or a row of a typed roll. */
  ALEA_LINE_ROLE_ROLL,
  /* One part of the damage or the healing. */
  ALEA_LINE_ROLE_PART,
  /* The sum that counts. */
  ALEA_LINE_ROLE_TOTAL,
  /* What does not count, or only might. */
  ALEA_LINE_ROLE_ASIDE,
  /* A target by name, with its save if it rolled one. */
  ALEA_LINE_ROLE_TARGET,
} AleaLineRole;

typedef struct
{
  char *heading; /* may be NULL */
  /* Both NULL on a line without dice, such as a sum of other lines. */
  const AleaResult *result;
  const AleaRow *row;
  /* What was rolled, with any flat damage that joins it. Only the first line of a result has it. */
  char *notation;
  /* What the row's total is multiplied by, such as "× 2", or NULL. */
  char *factor;
  /* Flat damage that joins the row after that, such as "+ 5", or NULL. */
  char *bonus;
  /* A total, or a text if is_text. NULL if the summary's own text says it. */
  char *outcome;
  gboolean is_text;
  /* In a batch, which of its rolls the line belongs to, from 1. Otherwise 0. */
  guint number;
  /* Of the roll of a batch that starts here, or of damage that a rule raised. May be NULL. */
  char *verdict;
  AleaTone tone;

  AleaLineRole role;
  /* The row of the record that an amendment of this line changes. */
  guint record_row;
  /* On the first line of one of several attacks, whom it is against. Otherwise NULL. */
  char *target;
  /* On a target's line, such as "takes 14 (resists fire)". May be NULL. */
  char *taken;
} AleaLine;

/* A number to say aloud, such as "23" and "to hit". */
typedef struct
{
  char *number;
  char *label;
  gboolean is_difficulty;
} AleaCall;

/* Points into its record. Optional texts are NULL when there is nothing to say. */
typedef struct
{
  const char *title;
  /* The notation of a labelled roll; or the sheet and the choices of an action. */
  char *details;
  char *verdict;
  AleaTone tone;
  /* Each AleaTag that the verdict does not tell; such as "Margin 2"; and such as "Hope +1". A batch
   * has the first two in the verdicts of its lines. */
  GPtrArray *tags;
  char *readings;
  char *effects;
  /* No rule gave the verdict: it only tells of a lone natural 20 or 1. */
  gboolean is_natural;
  /* What the table needs to settle a check that had no target; or the results of a batch on a
   * random table, with equal ones counted together; and a spell's note. */
  char *note;
  const char *warning;
  /* The sentence that a command wrote about its dice, or what a table gave. */
  const char *text;
  GArray *lines;
  /* At most three AleaCall; none for a roll without damage or a save. */
  GArray *calls;
} AleaSummary;

AleaSummary *alea_summary_new (const AleaRecord *record);
void alea_summary_free (AleaSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSummary, alea_summary_free)

/* The verdict and the tags, parted by " · "; NULL if there are none. */
char *alea_summary_dup_headline (const AleaSummary *summary);

/* The AleaLine of @record's summary. With @by_total, the rolls of a batch go from the highest total
 * down, as for initiative; without, @record may be NULL. */
GPtrArray *alea_summary_list_lines (const AleaSummary *summary, const AleaRecord *record,
                                    gboolean by_total);

/* The details for a card, without the save that its calls tell. May be empty. */
char *alea_summary_dup_subtitle (const AleaSummary *summary, const AleaRecord *record);

/* Or anything that is written between dice. A veiled roll has neither. */
gboolean alea_line_has_dice (const AleaLine *line);

/* Whether a card needs no such line: its sum stands on top, and it does not say why that is less.
 */
gboolean alea_summary_calls_line (const AleaSummary *summary, const AleaRecord *record,
                                  const AleaLine *line);

/* The heading of a game's own dice is about the number that they give, and goes with that. */
gboolean alea_line_names_total (const AleaLine *line, const AleaRecord *record);

/* What a view with little room shows of a summary's lines. */
typedef struct
{
  guint n_lines;
  /* What is left out: either whole rolls of a batch, or lines. */
  guint n_more_rolls;
  guint n_more_lines;
} AleaFold;

/* A roll of a batch is shown whole or not at all, unless the first alone has too many lines. */
AleaFold alea_fold_lines (const GPtrArray *lines, guint most_rolls, guint most_lines);

/* The choices of an action, such as "advantage · Bless · against 18". May be empty. */
char *alea_outcome_describe_choices (const AleaOutcome *outcome);

/* Such as "DC 15 Dexterity save" and "level 3"; NULL if it has none. */
char *alea_step_describe_save (const AleaStep *step);
char *alea_step_describe_slot (const AleaStep *step);

/* How a summary is written in some markup. */
typedef struct
{
  AleaTextWriter write_text;
  AleaDieWriter write_die;
  const char *strong[2];
  const char *line[2];
} AleaMarkup;

/* Plain text, without the control characters that would drive a terminal. */
extern const AleaMarkup alea_plain_markup;

/* Appends a line's dice and outcome, without its heading. */
void alea_line_write (const AleaLine *line, const AleaMarkup *markup, GString *out);

/* Appends a title and then every line. */
void alea_summary_write (const AleaSummary *summary, const AleaMarkup *markup, GString *out);
