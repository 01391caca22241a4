/* What the window's parts share: the log, the library, the settings and the state of play.
 *
 * Properties:
 * - "typed": the AleaFormula that the entry would roll; NULL while it is empty or wrong.
 * - "advantage": how many spare dice the switch gives; negative for disadvantage.
 * - "target": NaN if there is none.
 * - "target-kinds", read-only: a bit for each AleaActionKind that the target may judge. Setting the
 *   target makes that ALEA_ALL_KINDS, and the first roll that it judges leaves only its own kind,
 *   unless the game has one name for the target of every button.
 * - "times": how often the next button rolls; 0 while its field or the target's holds no valid
 *   number.
 * - "aimed", read-only: the name of the button whose chances the odds panel shows, or NULL. It is
 *   the one last pointed at, or last rolled if that throws its game's dice, makes several
 *   attacks or has targets.
 * - "bonus": a formula that is added to the next button's check, or NULL.
 * - "secret": every roll is private from the start.
 * - "in-encounter": the encounter is shown. This and "secret" are remembered.
 * - "targets" and "attackers", read-only: each a GPtrArray of AleaSheetItem.
 *
 * Signal: "stepped" after a transaction has been committed, undone or redone. */

#pragma once

#include "app/model/alea-encounters.h"
#include "app/model/alea-library.h"
#include "app/model/alea-log.h"
#include "app/model/history.h"

#define ALEA_TYPE_CONTEXT (alea_context_get_type ())
G_DECLARE_FINAL_TYPE (AleaContext, alea_context, ALEA, CONTEXT, GObject)

/* Starts loading the user's data. */
AleaContext *alea_context_new (GSettings *settings);

/* Finishes every write. Nothing may be rolled or changed afterwards. */
void alea_context_close (AleaContext *self);

/* Gives a widget the property "context", as its first, for a template to bind. It is set once, and
 * must outlive the widget. */
void alea_class_install_context (gpointer klass, GObjectSetPropertyFunc set_property);

AleaLog *alea_context_get_log (AleaContext *self);
AleaLibrary *alea_context_get_library (AleaContext *self);
AleaEncounters *alea_context_get_encounters (AleaContext *self);
GSettings *alea_context_get_settings (AleaContext *self);

/* One of the library's sheets, or one that is lent to it; NULL if there is none with @id. */
AleaSheetItem *alea_context_find (AleaContext *self, const char *id);

/* Of the library's current sheet. The first three are NULL if there is none. */
AleaSheetItem *alea_context_get_item (AleaContext *self);
const AleaSheet *alea_context_get_sheet (AleaContext *self);
const char *alea_context_get_sheet_id (AleaContext *self);
AleaScope *alea_context_get_scope (AleaContext *self);

AleaFormula *alea_context_get_typed (AleaContext *self);
int alea_context_get_advantage (AleaContext *self);
double alea_context_get_target (AleaContext *self);
guint alea_context_get_target_kinds (AleaContext *self);
guint alea_context_get_times (AleaContext *self);
const char *alea_context_get_bonus (AleaContext *self);
gboolean alea_context_get_secret (AleaContext *self);
gboolean alea_context_get_in_encounter (AleaContext *self);

/* Whom attacks and saves are rolled against; and, if there are several, who all use a button of the
 * current sheet. The lists are copied, and NULL empties them. A sheet that is withdrawn from the
 * library leaves both. */
GPtrArray *alea_context_get_targets (AleaContext *self);
GPtrArray *alea_context_get_attackers (AleaContext *self);
void alea_context_set_targets (AleaContext *self, const GPtrArray *items);
void alea_context_set_attackers (AleaContext *self, const GPtrArray *items);

/* Starts one step of undo; see app/model/history.h. @title may be NULL. */
AleaTransaction *alea_context_begin (AleaContext *self, const char *title);
AleaHistory *alea_context_get_history (AleaContext *self);

/* Undoes or redoes the last change to the current sheet, or in an encounter to anyone. See
 * alea_history_peek() and alea_history_step(). */
guint alea_context_peek (AleaContext *self, gboolean forward);
char *alea_context_step (AleaContext *self, gboolean forward);

/* NULL if the current sheet has no such button. @name may be NULL. */
const AleaAction *alea_context_get_aimed (AleaContext *self);
void alea_context_aim (AleaContext *self, const char *name);

/* A bonus that fails this, as it may while it is typed, is left out of the choices. */
gboolean alea_context_check_bonus (AleaContext *self, GError **error);

/* The choices as they stand for a button of @item, with @more_advantage added to the switch. */
AleaChoices alea_context_choose (AleaContext *self, AleaSheetItem *item, const AleaAction *action,
                                 const char *variant, int more_advantage);

/* The AleaParty of each other attacker who has a button like @action, if @item is one of them. */
GArray *alea_context_list_allies (AleaContext *self, AleaSheetItem *item, const AleaAction *action);

/* What a click on a button of the current sheet would roll, whatever it costs. NULL after a fault,
 * and if that is a single step against nobody, whose own odds tell all. */
AleaPlan *alea_context_foresee (AleaContext *self, const AleaAction *action);

/* Fills in the sheet that the request names, the secrecy, and the targets: the selected ones for an
 * action, and the earlier ones for a roll that is made again. */
AleaPlan *alea_context_plan (AleaContext *self, const AleaRequest *request, GError **error);

/* Rolls and logs a plan, and then has its sheet pay. Takes @faces, which may be NULL. Changing a
 * roll that has been replaced already, as a double click would, gives G_IO_ERROR_CANCELLED. */
void alea_context_roll_async (AleaContext *self, AleaPlan *plan, AleaSource *faces,
                              GAsyncReadyCallback callback, gpointer data);
/* Gives a reference. NULL with no error if the plan only spent. */
AleaRollItem *alea_context_roll_finish (AleaContext *self, GAsyncResult *result, GError **error);
