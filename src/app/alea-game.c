#include "app/alea-game.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/helpers.h"
#include "app/sheets/alea-faces-dialog.h"
#include "app/sheets/edits.h"

struct _AleaGame
{
  GObject parent_instance;

  AleaLog *log;
  AleaLibrary *library;
  GSettings *settings;
  AleaEdits *edits;
  /* The ids of records that are being superseded: a double click must not do so twice. */
  GHashTable *superseded;

  AleaFormula *typed;
  double target;
  int edge;
  guint times;
};

G_DEFINE_FINAL_TYPE (AleaGame, alea_game, G_TYPE_OBJECT)

enum
{
  TYPED_CHANGED,
  CHOICES_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

AleaLog *
alea_game_get_log (AleaGame *self)
{
  return self->log;
}

AleaLibrary *
alea_game_get_library (AleaGame *self)
{
  return self->library;
}

GSettings *
alea_game_get_settings (AleaGame *self)
{
  return self->settings;
}

AleaSheet *
alea_game_get_sheet (AleaGame *self)
{
  const AleaStoredSheet *stored = alea_library_get_current (self->library);

  return stored ? stored->sheet : NULL;
}

AleaSheet *
alea_game_begin_edit (AleaGame *self, const char *subject)
{
  return alea_edits_begin (self->edits, alea_library_get_current (self->library), subject);
}

void
alea_game_save_sheet (AleaGame *self)
{
  alea_library_save (self->library, alea_library_get_current (self->library));
}

gboolean
alea_game_can_step (AleaGame *self, gboolean forward)
{
  return alea_edits_can_step (self->edits, alea_library_get_current (self->library), forward);
}

void
alea_game_step (AleaGame *self, gboolean forward)
{
  alea_edits_step (self->edits, alea_library_get_current (self->library), forward);
}

AleaFormula *
alea_game_get_typed (AleaGame *self)
{
  return self->typed;
}

void
alea_game_set_typed (AleaGame *self, AleaFormula *formula)
{
  if (self->typed == formula)
    return;

  alea_formula_unref (self->typed);
  self->typed = formula ? alea_formula_ref (formula) : NULL;
  g_signal_emit (self, signals[TYPED_CHANGED], 0);
}

double
alea_game_get_target (AleaGame *self)
{
  return self->target;
}

void
alea_game_set_target (AleaGame *self, double target)
{
  if (self->target == target || (isnan (self->target) && isnan (target)))
    return;

  self->target = target;
  g_signal_emit (self, signals[CHOICES_CHANGED], 0);
}

int
alea_game_get_edge (AleaGame *self)
{
  return self->edge;
}

void
alea_game_set_edge (AleaGame *self, int edge)
{
  if (self->edge == edge)
    return;

  self->edge = edge;
  g_signal_emit (self, signals[CHOICES_CHANGED], 0);
}

guint
alea_game_get_times (AleaGame *self)
{
  return self->times;
}

void
alea_game_set_times (AleaGame *self, guint times)
{
  if (self->times == times)
    return;

  self->times = times;
  g_signal_emit (self, signals[CHOICES_CHANGED], 0);
}

AleaChoices
alea_game_choose (AleaGame *self, const AleaSheet *sheet, const char *variant, int more_edge)
{
  const AleaStoredSheet *current = alea_library_get_current (self->library);
  gboolean is_current = current != NULL && sheet == current->sheet;
  int edge = more_edge + (is_current ? self->edge : 0);

  return (AleaChoices){
    .edge = edge > 0   ? ALEA_EDGE_ADVANTAGE
            : edge < 0 ? ALEA_EDGE_DISADVANTAGE
                       : ALEA_EDGE_NONE,
    .spare_dice = MIN ((guint)ABS (edge), sheet->rules->max_edge),
    .target = is_current ? self->target : (double)NAN,
    .variant = g_strdup (variant),
    .toggles = alea_sheet_list_active_toggles (sheet),
  };
}

AleaPlan *
alea_game_plan (AleaGame *self, const AleaAction *action, const char *variant, GError **error)
{
  const AleaSheet *sheet = alea_library_get_current (self->library)->sheet;
  g_auto (AleaChoices) choices = alea_game_choose (self, sheet, variant, 0);

  return alea_plan_new (sheet, alea_library_get_scope (self->library), action, &choices, error);
}

void
alea_game_pay (AleaGame *self, const char *sheet_id, const AleaBill *bill)
{
  AleaStoredSheet *stored = alea_library_find (self->library, sheet_id);
  gboolean spends = g_hash_table_size (bill->amounts) > 0;

  if (stored == NULL || (!spends && bill->toggles->len == 0))
    return;

  alea_sheet_pay (spends ? alea_edits_begin (self->edits, stored, NULL) : stored->sheet, bill);
  alea_library_save (self->library, stored);
}

typedef struct
{
  AleaBill *bill;
  char *superseded_id;
} Roll;

static void
roll_free (gpointer data)
{
  Roll *roll = data;

  g_clear_pointer (&roll->bill, alea_bill_free);
  g_free (roll->superseded_id);
  g_free (roll);
}

/* Takes @task, and @error, which is NULL after a success. */
static void
finish_roll (GTask *task, GError *error)
{
  AleaGame *self = g_task_get_source_object (task);
  const Roll *roll = g_task_get_task_data (task);

  if (roll->superseded_id != NULL)
    g_hash_table_remove (self->superseded, roll->superseded_id);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
logged_cb (GObject *log, GAsyncResult *result, gpointer data)
{
  GError *error = NULL;

  alea_log_roll_finish (ALEA_LOG (log), result, &error);
  finish_roll (data, error);
}

static GError *
new_cancellation (void)
{
  return g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The roll was cancelled"));
}

/* Takes @request, which is NULL if the player gave up, and the task. */
static void
throw_dice (AleaRequest *request, gpointer task)
{
  AleaGame *self = g_task_get_source_object (task);
  const Roll *roll = g_task_get_task_data (task);

  if (request == NULL)
    {
      finish_roll (task, new_cancellation ());
      return;
    }

  if (roll->bill != NULL)
    alea_game_pay (self, request->sheet_id, roll->bill);
  alea_log_roll_async (self->log, request, logged_cb, task);
}

void
alea_game_roll_async (AleaGame *self, GtkWidget *widget, AleaRequest *request, AleaBill *bill,
                      GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (self, NULL, callback, data);
  Roll *roll = g_new0 (Roll, 1);

  roll->bill = bill;
  g_task_set_task_data (task, roll, roll_free);
  if (request->amendment > ALEA_AMEND_AGAIN)
    {
      if (!g_hash_table_add (self->superseded, g_strdup (request->amended->id)))
        {
          alea_request_free (request);
          finish_roll (task, new_cancellation ());
          return;
        }
      roll->superseded_id = g_strdup (request->amended->id);
    }

  if (g_settings_get_boolean (self->settings, "physical-dice"))
    alea_ask_for_faces (widget, request, throw_dice, task);
  else
    throw_dice (request, task);
}

gboolean
alea_game_roll_finish (AleaGame *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
rolled_cb (GObject *game, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;

  if (!alea_game_roll_finish (ALEA_GAME (game), result, &error) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    alea_show_toast (widget, "%s", error->message);
}

void
alea_game_roll_and_pay (AleaGame *self, GtkWidget *widget, AleaRequest *request, AleaBill *bill)
{
  alea_game_roll_async (self, widget, request, bill, rolled_cb, g_object_ref (widget));
}

void
alea_game_roll (AleaGame *self, GtkWidget *widget, AleaRequest *request)
{
  alea_game_roll_and_pay (self, widget, request, NULL);
}

void
alea_game_close (AleaGame *self)
{
  alea_log_close (self->log);
  alea_library_close (self->library);
}

static void
alea_game_finalize (GObject *object)
{
  AleaGame *self = ALEA_GAME (object);

  alea_edits_free (self->edits);
  g_hash_table_unref (self->superseded);
  g_object_unref (self->log);
  g_object_unref (self->library);
  g_object_unref (self->settings);
  alea_formula_unref (self->typed);
  G_OBJECT_CLASS (alea_game_parent_class)->finalize (object);
}

static void
alea_game_class_init (AleaGameClass *klass)
{
  static const char *const names[N_SIGNALS] = { "typed-changed", "choices-changed" };

  G_OBJECT_CLASS (klass)->finalize = alea_game_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], ALEA_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
alea_game_init (AleaGame *self)
{
  self->target = (double)NAN;
  self->times = 1;
  self->superseded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

AleaGame *
alea_game_new (GSettings *settings)
{
  AleaGame *self = g_object_new (ALEA_TYPE_GAME, NULL);

  self->settings = g_object_ref (settings);
  self->log = alea_log_new ();
  self->library = alea_library_new (settings);
  self->edits = alea_edits_new (self->library);
  return self;
}
