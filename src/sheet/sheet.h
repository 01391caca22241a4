/* A character sheet. Optional texts are NULL when absent. Each part keeps the JSON object that it
 * was read from in `original`, so that fields unknown to this version survive a save. */

#pragma once

#include <json-glib/json-glib.h>

#include "engine/alea.h"
#include "sheet/rules.h"

#define ALEA_DEFAULT_CRIT_RANGE 20
#define ALEA_DEFAULT_CRIT_MULTIPLIER 2

typedef struct
{
  char *name;
  char *formula;
  JsonObject *original;
} AleaNamedValue;

typedef struct
{
  char *formula;
  char *crit_formula;
  char *type;
  AleaDamageRole role;
  JsonObject *original;
} AleaDamage;

/* A toggle, whose damage is added, or a variant, whose damage replaces the action's. */
typedef struct
{
  char *name;
  char *check;
  GPtrArray *damage;
  /* Of a toggle: a bit for each AleaActionKind, and whether it switches off after use. */
  guint applies_to;
  gboolean once;
  JsonObject *original;
} AleaOption;

typedef struct
{
  char *name;
  AleaActionKind kind;
  /* ALEA_DIALECT_AUTO if it has none of its own. */
  AleaDialect dialect;
  char *check;
  GPtrArray *damage;
  int crit_range;
  int crit_multiplier;
  GPtrArray *variants;
  JsonObject *original;
} AleaAction;

typedef struct
{
  char *name;
  const AleaRules *rules;
  AleaDialect dialect;
  /* Of its dice in the tray, as "#rrggbb". */
  char *color;
  GPtrArray *values;
  GPtrArray *toggles;
  GPtrArray *actions;
  JsonObject *original;
} AleaSheet;

AleaNamedValue *alea_named_value_new (const char *name, const char *formula);
void alea_named_value_free (AleaNamedValue *value);

AleaDamage *alea_damage_new (const char *formula, const char *type, AleaDamageRole role);
void alea_damage_free (AleaDamage *damage);

/* It applies to every kind of action. */
AleaOption *alea_option_new (const char *name, const char *check);
void alea_option_free (AleaOption *option);
gboolean alea_option_applies_to (const AleaOption *toggle, const AleaAction *action);

AleaAction *alea_action_new (const char *name, AleaActionKind kind, const char *check);
void alea_action_free (AleaAction *action);

AleaSheet *alea_sheet_new (const char *name, const AleaRules *rules);
void alea_sheet_free (AleaSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaNamedValue, alea_named_value_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaDamage, alea_damage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOption, alea_option_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaAction, alea_action_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSheet, alea_sheet_free)

/* A scope with the sheet's values as they are now. @sheet and @aliases may be NULL. */
AleaScope *alea_sheet_new_scope (const AleaSheet *sheet, const GPtrArray *aliases);

AleaDialect alea_sheet_get_dialect_of (const AleaSheet *sheet, const AleaAction *action);

/* The last of standard, classic and Rolisteam that any of its formulas is read in automatically. */
AleaDialect alea_action_detect_dialect (const AleaAction *action, AleaScope *scope);

/* Finds a value, an option or an action in its list: by exact name, or else ignoring case. */
gpointer alea_find_by_name (const GPtrArray *items, const char *name);

/* Why @name cannot be given to @item (which may be NULL) of @items, or NULL if it can. */
const char *alea_check_name (const GPtrArray *items, gconstpointer item, const char *name);
