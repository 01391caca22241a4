#include "play/target.h"

AleaTarget *
alea_target_new (guint place, const char *id, const char *name, const AleaGame *game)
{
  AleaTarget *target = g_atomic_rc_box_new0 (AleaTarget);

  target->place = place;
  target->id = g_strdup (id);
  target->name = g_strdup (name);
  target->guard = alea_guard_new (game);
  target->defense = target->hit_points = (double)NAN;
  return target;
}

AleaTarget *
alea_target_ref (AleaTarget *target)
{
  return g_atomic_rc_box_acquire (target);
}

static void
clear_target (gpointer data)
{
  AleaTarget *target = data;

  g_free (target->id);
  g_free (target->name);
  g_clear_pointer (&target->guard, alea_guard_free);
}

void
alea_target_unref (AleaTarget *target)
{
  g_atomic_rc_box_release_full (target, clear_target);
}
