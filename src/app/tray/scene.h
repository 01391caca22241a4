/* A throw of a handful of dice, as pictures. */

#pragma once

#include <gtk/gtk.h>

#include "app/tray/model/handful.h"
#include "app/tray/model/throw.h"
#include "app/tray/numerals.h"

typedef struct AleaScene AleaScene;

/* How many dice a tray of this size has room for. */
guint alea_scene_find_capacity (int width, int height);

/* Takes @handful, which must have dice and fit. Those that are not painted get @color, which may be
 * NULL. @numerals must outlive the scene. */
AleaScene *alea_scene_new (AleaHandful *handful, const char *color, const AleaNumerals *numerals,
                           int width, int height, guint32 seed);
void alea_scene_free (AleaScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaScene, alea_scene_free)

const AleaHandful *alea_scene_get_handful (const AleaScene *self);
const AleaThrow *alea_scene_get_throw (const AleaScene *self);

/* The time from which nothing changes, a little after the dice stop. */
double alea_scene_get_duration (const AleaScene *self);

/* Whether its dice look about as large in a tray of this size as those of a new throw would. */
gboolean alea_scene_suits (const AleaScene *self, int width, int height);

/* In a tray of another size than its own, the dice keep their shape and stay apart. */
void alea_scene_snapshot (AleaScene *self, GtkSnapshot *snapshot, double time, int width,
                          int height);

/* What a tray shows while it has no dice. */
void alea_snapshot_empty_tray (GtkSnapshot *snapshot, int width, int height);
