#include "app/alea-game.h"

#include <math.h>

#include "app/helpers.h"

struct _AleaGame
{
  GObject parent_instance;

  AleaLog *log;
  AleaLibrary *library;
  GSettings *settings;

  AleaFormula *typed;
  double target;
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

AleaPlan *
alea_game_plan (AleaGame *self, const AleaAction *action, const char *variant, GError **error)
{
  g_auto (AleaChoices) choices = { .target = self->target, .variant = g_strdup (variant) };

  return alea_plan_new (alea_library_get_current (self->library)->sheet,
                        alea_library_get_scope (self->library), action, &choices, error);
}

static void
rolled_cb (GObject *log, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;

  if (!alea_log_roll_finish (ALEA_LOG (log), result, &error))
    alea_show_toast (widget, "%s", error->message);
}

void
alea_game_roll (AleaGame *self, GtkWidget *widget, AleaRequest *request)
{
  alea_log_roll_async (self->log, request, rolled_cb, g_object_ref (widget));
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
}

AleaGame *
alea_game_new (GSettings *settings)
{
  AleaGame *self = g_object_new (ALEA_TYPE_GAME, NULL);

  self->settings = g_object_ref (settings);
  self->log = alea_log_new ();
  self->library = alea_library_new (settings);
  return self;
}
