/* A character sheet. Optional texts are NULL when absent. Each part keeps the JSON object that it
 * was read from in `original`, so that fields unknown to this version survive a save. */

#pragma once

#include <json-glib/json-glib.h>

#include "engine/alea.h"
#include "games/registry.h"

#define ALEA_DEFAULT_CRIT_RANGE 20
#define ALEA_DEFAULT_CRIT_MULTIPLIER 2
#define ALEA_MAX_CRIT_SETTING 100
#define ALEA_DEFAULT_PROMPT_MAX 99
/* Either way from 0, for counters, prompts and the totals of a table. */
#define ALEA_MAX_SHEET_NUMBER 999999999
#define ALEA_MAX_ACTION_LEVEL 99
#define ALEA_MAX_ROUNDS 99999
#define ALEA_MAX_ADVANTAGE_DICE 5
#define ALEA_MAX_REROLLED_FACE 99
/* Of a button's steps, a toggle's buttons or values, and a creature's changes to damage. */
#define ALEA_MAX_LIST_LENGTH 200
/* Of buttons in the steps of buttons. */
#define ALEA_MAX_STEP_DEPTH 8

/* The value that tells the level at which a spell is cast, and the one for a toggle's amount. */
#define ALEA_SLOT_NAME "slot"
#define ALEA_AMOUNT_NAME "amount"

typedef struct
{
  char *name;
  char *formula;
  /* What people read in place of the name. */
  char *title;
  char *group;
  /* It has a tile at the top of the sheet. */
  gboolean is_shown;
  /* It is asked for on the sheet, between these bounds. Its formula is the last answer. */
  gboolean is_prompt;
  int min;
  int max;
  /* Names for 0, 1, 2…, such as ranks of training, to choose from instead of typing. May be NULL.
   */
  GStrv levels;
  JsonObject *original;
} AleaNamedValue;

/* What using a button takes from a counter. */
typedef struct
{
  /* NULL if it is free. It may name values, as in "Level @slot slots". */
  char *counter;
  /* A formula without dice; NULL for 1. */
  char *amount;
} AleaCost;

/* Ordered so that a rest refills the counters up to its own kind. */
typedef enum
{
  ALEA_REST_SHORT,
  ALEA_REST_LONG,
  ALEA_REST_NEVER,
} AleaRest;

typedef enum
{
  ALEA_COUNTER_PLAIN,
  ALEA_COUNTER_HIT_POINTS,
  ALEA_COUNTER_TEMPORARY,
  ALEA_COUNTER_HIT_DICE,
  /* Its points can pay for throwing a die again. */
  ALEA_COUNTER_REROLLS,
} AleaCounterRole;

typedef struct
{
  char *name;
  char *max; /* a formula without dice */
  int min;
  /* Counted down from the maximum, so that a full counter stays full when that grows. */
  int spent;
  AleaRest reset;
  AleaCounterRole role;
  /* A formula: rolled hit points, or the hit die. */
  char *dice;
  /* A formula that is rolled at the start of a turn while any is spent. All but 0 refills it. */
  char *recharge;
  JsonObject *original;
} AleaCounter;

typedef struct
{
  char *text;
  /* Such as "4-7". A row without one follows the row before it, and covers `weight` totals. */
  char *range;
  int weight;
  JsonObject *original;
} AleaTableRow;

typedef struct
{
  char *formula;
  char *crit_formula;
  /* Added once for each level that the slot is above the button's. */
  char *per_level;
  char *type;
  AleaDamageRole role;
  JsonObject *original;
} AleaDamage;

/* What a button gives an input of its game's check, or what an option adds to that. */
typedef struct
{
  char *id;
  /* Without dice. One that is NULL, as in an editor, counts as left out. */
  char *formula;
} AleaInputFormula;

typedef enum
{
  ALEA_DAMAGE_RESISTANT,
  ALEA_DAMAGE_VULNERABLE,
  ALEA_DAMAGE_IMMUNE,
} AleaDamageEffect;

/* A resistance, a vulnerability or an immunity. */
typedef struct
{
  char *type; /* NULL for all damage */
  AleaDamageEffect effect;
  /* A formula without dice; NULL for half or double. */
  char *amount;
  JsonObject *original;
} AleaDamageChange;

/* A number that is chosen with a toggle. There is none without a maximum. */
typedef struct
{
  /* Formulas without dice; the first is NULL for 1. */
  char *min;
  char *max;
  /* Whatever is out of range counts as the nearer end. */
  int chosen;
} AleaAmount;

/* A toggle, whose damage is added, or a variant, whose damage replaces the action's. */
typedef struct
{
  char *name;
  char *check;
  GPtrArray *inputs;
  GPtrArray *damage;
  /* Of a toggle: a bit for each AleaActionKind, and whether it switches off after use. */
  guint applies_to;
  gboolean once;
  /* Of a toggle: the only group of actions that it applies to, and its state in the window. */
  char *group;
  gboolean is_on;
  /* A toggle's is added to the action's, and a variant's replaces it. */
  AleaCost cost;

  /* The rest is only a toggle's. The buttons or groups that it keeps to; NULL for all. */
  GStrv only;
  /* 1 gives advantage and -1 disadvantage. */
  int advantage;
  /* How many dice advantage throws while it is on, or 0 for as many as ever. */
  int advantage_dice;
  /* An AleaInputFormula, by a value's name, for each value that it adds to. */
  GPtrArray *adds;
  int crit_range_change;
  int crit_multiplier_change;
  /* The weapon's dice that show at most this are thrown again, once. */
  int reroll_damage;
  /* Of the toggles of one type, only the best bonus and the worst penalty count. */
  char *bonus_type;
  AleaAmount amount;
  /* Added to the sheet's: a formula without dice, and each AleaDamageChange. */
  char *defense;
  GPtrArray *damage_changes;

  /* How long it lasts, or 0 for no set time; and whether its amount falls by one a round. */
  int rounds;
  int rounds_left;
  gboolean fades;
  AleaRest ends;
  gboolean needs_concentration;
  char *note;
  /* The id of the game's effect that it was made from. */
  char *effect;
  JsonObject *original;
} AleaOption;

/* Another button of the sheet, which a button rolls. */
typedef struct
{
  /* One that is NULL, as in an editor, counts as left out. */
  char *action;
  /* A formula without dice; NULL for 1. */
  char *count;
  JsonObject *original;
} AleaActionStep;

/* What those who make a save take. */
typedef enum
{
  ALEA_SAVE_NONE,
  ALEA_SAVE_HALF,
  /* None, half, all or double, by the degree of success. */
  ALEA_SAVE_BASIC,
} AleaSaveSuccess;

/* What each target of a button rolls. There is none without an action. */
typedef struct
{
  /* The name of a button on the target's sheet. */
  char *action;
  char *dc; /* a formula without dice */
  AleaSaveSuccess success;
} AleaSave;

typedef enum
{
  ALEA_HEALS_NOTHING,
  ALEA_HEALS_HIT_POINTS,
  ALEA_HEALS_TEMPORARY,
} AleaHealing;

/* The names of these in files, each ended by NULL. */
extern const char *const alea_rest_names[];
extern const char *const alea_counter_role_names[];
extern const char *const alea_damage_effect_names[];
extern const char *const alea_save_success_names[];

typedef struct
{
  char *name;
  AleaActionKind kind;
  /* ALEA_DIALECT_AUTO if it has none of its own. */
  AleaDialect dialect;
  char *check;
  /* The id of the game's check that throws its dice, or that judges its formula in place of the
   * usual one; and the AleaInputFormula for the first of those. */
  char *game_check;
  GPtrArray *inputs;
  GPtrArray *damage;
  int crit_range;
  int crit_multiplier;
  /* The sides of the die for each of these traits, or 0. */
  int deadly;
  int fatal;
  GPtrArray *variants;
  char *group;
  char *note;
  /* A formula without dice, such as a skill to roll under. It overrides any other target. */
  char *target;
  AleaCost cost;
  /* Its AleaTableRow, if it is a random table; the check, if any, is then the table's dice. */
  GPtrArray *table;

  /* A formula without dice for how many attacks a click makes; NULL for one. */
  char *count;
  /* Each AleaActionStep. They come after its own roll, if it has one. */
  GPtrArray *steps;
  AleaSave save;
  /* As a toggle's. The most of any counts. */
  int advantage_dice;
  /* A spell's own level, or 0; and a formula that each level above it adds to the count. */
  int level;
  char *count_per_level;
  /* What its damage gives in place of harm. */
  AleaHealing heals;
  /* The name of a toggle that using it switches on. */
  char *starts;
  gboolean is_secret;
  JsonObject *original;
} AleaAction;

/* Only its sole holder may change a sheet; see alea_sheet_make_writable(). */
typedef struct
{
  char *name;
  const AleaGame *game;
  AleaHouseRules house_rules;
  AleaDialect dialect;
  /* Of its dice in the tray, as "#rrggbb". */
  char *color;
  GPtrArray *values;
  GPtrArray *toggles;
  GPtrArray *counters;
  GPtrArray *actions;
  /* A formula without dice: the target of attacks against it. */
  char *defense;
  /* Each AleaDamageChange. */
  GPtrArray *damage_changes;
  char *note;
  gboolean is_secret;
  /* It is a game master's. Only then does the second count; see alea_sheet_is_veiled(). */
  gboolean is_creature;
  gboolean veils_rolls;
  JsonObject *original;
  grefcount references;
  /* Its buttons, values and changes to damage may be another's too; see alea_sheet_fork(). */
  gboolean shares_parts;
} AleaSheet;

AleaNamedValue *alea_named_value_new (const char *name, const char *formula);
void alea_named_value_free (AleaNamedValue *value);

AleaCounter *alea_counter_new (const char *name, const char *max, AleaRest reset);
void alea_counter_free (AleaCounter *counter);

AleaTableRow *alea_table_row_new (const char *text);
void alea_table_row_free (AleaTableRow *row);

AleaDamage *alea_damage_new (const char *formula, const char *type, AleaDamageRole role);
void alea_damage_free (AleaDamage *damage);

AleaDamageChange *alea_damage_change_new (const char *type, AleaDamageEffect effect,
                                          const char *amount);
void alea_damage_change_free (AleaDamageChange *change);

AleaActionStep *alea_action_step_new (const char *action, const char *count);
void alea_action_step_free (AleaActionStep *step);

/* The formula for @id in a list of AleaInputFormula, or NULL; and its place, made if need be. */
const char *alea_inputs_look_up (const GPtrArray *inputs, const char *id);
char **alea_inputs_ensure (GPtrArray *inputs, const char *id);

/* It applies to every kind of action. */
AleaOption *alea_option_new (const char *name, const char *check);
void alea_option_free (AleaOption *option);
gboolean alea_option_applies_to (const AleaOption *toggle, const AleaAction *action);

AleaAction *alea_action_new (const char *name, AleaActionKind kind, const char *check);
void alea_action_free (AleaAction *action);

/* Whether it has a formula or a game's check. */
gboolean alea_action_has_check (const AleaAction *action);

/* Whether a toggle's list of buttons and groups has this one. */
gboolean alea_option_names (const AleaOption *toggle, const AleaAction *action);

/* Whether it has a roll, damage or a save of its own, besides any steps. */
gboolean alea_action_rolls_itself (const AleaAction *action);

/* Whether a target that was set for no button in particular can be meant for this one: not for a
 * plain roll, a table, initiative, or a button with a target of its own. */
gboolean alea_action_takes_shared_target (const AleaAction *action);

AleaSheet *alea_sheet_new (const char *name, const AleaGame *game);
AleaSheet *alea_sheet_ref (const AleaSheet *sheet);
void alea_sheet_unref (AleaSheet *sheet);

/* Whether the table is told only the totals and outcomes of its rolls. */
static inline gboolean
alea_sheet_is_veiled (const AleaSheet *sheet)
{
  return sheet->is_creature && sheet->veils_rolls;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamageChange, alea_damage_change_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaActionStep, alea_action_step_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaNamedValue, alea_named_value_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaCounter, alea_counter_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaTableRow, alea_table_row_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamage, alea_damage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOption, alea_option_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaAction, alea_action_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSheet, alea_sheet_unref)

/* A scope with the sheet's values and counters as they are now. @sheet and @aliases may be NULL. */
AleaScope *alea_sheet_new_scope (const AleaSheet *sheet, const GPtrArray *aliases);

/* The check that @action names, if the sheet's game has it and it throws its own dice. */
const AleaGameCheck *alea_sheet_get_thrower_of (const AleaSheet *sheet, const AleaAction *action);

/* The input of that check which the window's target or advantage feeds, or NULL. */
const AleaInput *alea_sheet_find_fed_input (const AleaSheet *sheet, const AleaAction *action,
                                            AleaFeed feed);

AleaDialect alea_sheet_get_dialect_of (const AleaSheet *sheet, const AleaAction *action);

/* The last of standard, classic and Rolisteam that any of its formulas is read in automatically. */
AleaDialect alea_action_detect_dialect (const AleaAction *action, AleaScope *scope);

/* Parses and simplifies. An error quotes the text. */
AleaFormula *alea_read_filled_formula (const char *text, AleaDialect dialect, AleaScope *scope,
                                       GError **error);

/* The whole number that @formula, in the sheet's notation, comes to without dice. */
gboolean alea_sheet_compute (const AleaSheet *sheet, AleaScope *scope, const char *formula,
                             int *number, GError **error);

/* The name of a value, an option, a counter or an action. */
const char *alea_name_of (gconstpointer item);

/* Whether they differ only in case, and neither is NULL. */
gboolean alea_names_match (const char *one, const char *other);

/* Finds one of those in its list: by exact name, or else ignoring case. */
gpointer alea_find_by_name (const GPtrArray *items, const char *name);

/* The same for a button, with an error if there is none. */
const AleaAction *alea_sheet_find_action (const AleaSheet *sheet, const char *name, GError **error);

/* The button that is rolled first: @action, unless it has only steps. Its kind stands for all. */
const AleaAction *alea_sheet_get_lead_of (const AleaSheet *sheet, const AleaAction *action);

/* Why @name cannot be given to @item (which may be NULL) of @items, or NULL if it can. */
const char *alea_check_name (const GPtrArray *items, gconstpointer item, const char *name);
