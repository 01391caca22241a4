#include "play/aiming.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "play/hit-points.h"
#include "play/saves.h"
#include "sheet/active.h"
#include "json/text.h"

static gboolean
blame (const char *name, GError **error)
{
  g_prefix_error (error, _ ("In “%s”: "), name);
  return FALSE;
}

static gboolean
add_target (GPtrArray *targets, const AleaParty *party, GError **error)
{
  const AleaSheet *sheet = party->sheet;
  AleaTarget *target = alea_target_new (targets->len, party->id,
                                        party->name ? party->name : sheet->name, sheet->game);
  AleaHealth health;

  g_ptr_array_add (targets, target);
  target->is_secret = sheet->is_secret;
  target->is_veiled = alea_sheet_is_veiled (sheet);
  if (alea_sheet_read_health (sheet, &health))
    target->hit_points = (double)health.gauge.left + health.temporary;

  alea_guard_free (target->guard);
  return ((target->guard = alea_guard_new_for_sheet (sheet, error)) != NULL &&
          alea_sheet_compute_defense (sheet, &target->defense, error)) ||
         blame (target->name, error);
}

static gboolean
read_first_targets (AleaAiming *aiming, guint count, GError **error)
{
  if (aiming->request->n_targets > ALEA_MAX_TARGETS)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("A roll can have at most %d targets"), ALEA_MAX_TARGETS);

  while (aiming->targets->len < MIN (count, aiming->request->n_targets))
    if (!add_target (aiming->targets, &aiming->request->targets[aiming->targets->len], error))
      return FALSE;
  return TRUE;
}

gboolean
alea_aiming_read_targets (AleaAiming *aiming, GError **error)
{
  return read_first_targets (aiming, G_MAXUINT, error);
}

/* A record names all targets. Odds need only the next, and to know whether there is another. */
static gboolean
read_next (AleaAiming *aiming, GError **error)
{
  return read_first_targets (aiming, aiming->request->is_free ? aiming->turn + 2 : G_MAXUINT,
                             error);
}

static AleaTarget *
get_next (const AleaAiming *aiming)
{
  return aiming->targets->pdata[aiming->turn % aiming->targets->len];
}

gboolean
alea_aiming_read_defense (AleaAiming *aiming, const AleaAction *action, double *target,
                          GError **error)
{
  if (aiming->request->n_targets == 0 || action->kind != ALEA_KIND_ATTACK)
    return TRUE;
  if (!read_next (aiming, error))
    return FALSE;
  if (!isnan (get_next (aiming)->defense))
    *target = get_next (aiming)->defense;
  return TRUE;
}

/* What is for one roll, or has a price, is its owner's to choose, and can be added afterwards. */
static GStrv
list_standing_toggles (const AleaSheet *sheet)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->is_on && !toggle->once && toggle->cost.counter == NULL)
        g_strv_builder_add (names, toggle->name);
    }
  return g_strv_builder_end (names);
}

static AleaStep *
make_save (const AleaSheet *sheet, const AleaAction *button, int dc, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_auto (AleaChoices) choices = { .target = dc, .toggles = list_standing_toggles (sheet) };
  AleaStep *save = alea_step_new (sheet, scope, button, &choices, error);

  if (save != NULL)
    {
      g_ptr_array_set_size (save->damage, 0);
      g_clear_pointer (&save->save, g_free);
    }
  return save;
}

static gboolean
aim_at (AleaAiming *aiming, AleaStep *step, AleaTarget *target, GError **error)
{
  const AleaSheet *sheet = aiming->request->targets[target->place].sheet;
  const AleaAction *button = step->save ? alea_sheet_find_save (sheet, step->save) : NULL;
  AleaStep *save = NULL;

  /* An attack can still hit someone whose save is left to the table. */
  if (step->save != NULL && button == NULL &&
      (aiming->request->needs_every_target ||
       !(alea_step_has_check (step) || alea_sheet_saves_by_hand (sheet))))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has no button for the save “%s”"), target->name, step->save);
  if (button != NULL && ++aiming->n_saves > ALEA_MAX_SAVES)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("One roll can call for at most %d saves"), ALEA_MAX_SAVES);
  if (button != NULL && (save = make_save (sheet, button, step->dc, error)) == NULL)
    return blame (target->name, error);

  if (save != NULL)
    alea_replace_text (&save->sheet, target->name);
  /* What was typed may be only three letters. */
  if (save != NULL && step->has_no_button && step->aims == NULL)
    alea_replace_text (&step->save, button->name);
  alea_step_aim (step, target, save);
  return TRUE;
}

gboolean
alea_aiming_aim (AleaAiming *aiming, AleaStep *step, gboolean is_one_of_several, GError **error)
{
  gboolean does_something =
      step->kind == ALEA_KIND_ATTACK || step->save != NULL ||
      (step->damage->len > 0 && (step->kind != ALEA_KIND_SAVE || !alea_step_has_check (step)));

  if (aiming->request->n_targets == 0 || !does_something || step->tables != NULL)
    return TRUE;
  if (!read_next (aiming, error))
    return FALSE;

  if (alea_step_has_check (step) || (is_one_of_several && step->save == NULL))
    {
      AleaTarget *target = get_next (aiming);

      aiming->turn++;
      return aim_at (aiming, step, target, error);
    }

  if (!alea_aiming_read_targets (aiming, error))
    return FALSE;
  for (guint i = 0; i < aiming->targets->len; i++)
    if (!aim_at (aiming, step, aiming->targets->pdata[i], error))
      return FALSE;
  return TRUE;
}
