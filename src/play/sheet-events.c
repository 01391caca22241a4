#include "play/sheet-events.h"

#include "play/hit-points.h"

typedef struct
{
  const AleaSheet *before;
  const AleaSheet *after;
  const char *sheet_id;
  GPtrArray *events;
} Comparison;

AleaEvent *
alea_sheet_new_event (const AleaSheet *sheet, const char *sheet_id, AleaEventKind kind,
                      const char *what, int amount)
{
  AleaEvent *event = alea_event_new (kind, sheet->name, what, amount);

  event->sheet_id = g_strdup (sheet_id);
  event->is_secret = sheet->is_secret;
  event->is_veiled = alea_sheet_is_veiled (sheet);
  return event;
}

static AleaEvent *
add (const Comparison *comparison, AleaEventKind kind, const char *what, int amount)
{
  AleaEvent *event =
      alea_sheet_new_event (comparison->after, comparison->sheet_id, kind, what, amount);

  g_ptr_array_add (comparison->events, event);
  return event;
}

/* Temporary hit points that run out, or are struck out, took no damage. */
static int
count_absorbed (const Comparison *comparison)
{
  const AleaCounter *then = alea_sheet_find_counter (comparison->before, ALEA_COUNTER_TEMPORARY);
  const AleaCounter *now = alea_sheet_find_counter (comparison->after, ALEA_COUNTER_TEMPORARY);

  return then && now && g_strcmp0 (then->max, now->max) == 0 ? MAX (now->spent - then->spent, 0)
                                                             : 0;
}

/* Returns whether there are hit points. */
static gboolean
compare_health (const Comparison *comparison, int overkill)
{
  AleaHealth then, now;
  int lost;

  if (!alea_sheet_read_health (comparison->before, &then) ||
      !alea_sheet_read_health (comparison->after, &now))
    return FALSE;

  /* A new maximum is neither damage nor healing. */
  lost = then.gauge.max == now.gauge.max ? then.gauge.left - now.gauge.left : 0;
  if (lost >= 0)
    lost += count_absorbed (comparison) + overkill;
  if (lost != 0)
    {
      AleaEvent *event =
          add (comparison, lost > 0 ? ALEA_EVENT_DAMAGE : ALEA_EVENT_HEALING, NULL, ABS (lost));

      alea_event_set_left (event, now.gauge.left, now.gauge.max);
      event->is_down = alea_health_is_down (&now);
    }
  if (now.temporary > then.temporary)
    add (comparison, ALEA_EVENT_TEMPORARY, NULL, now.temporary);
  return TRUE;
}

static gboolean
is_health (const AleaCounter *counter, const AleaSheet *sheet)
{
  return counter == alea_sheet_find_counter (sheet, ALEA_COUNTER_HIT_POINTS) ||
         counter == alea_sheet_find_counter (sheet, ALEA_COUNTER_TEMPORARY);
}

static void
compare_counters (const Comparison *comparison, gboolean has_health)
{
  g_autoptr (AleaScope) scope = NULL;

  for (guint i = 0; i < comparison->after->counters->len; i++)
    {
      const AleaCounter *now = comparison->after->counters->pdata[i];
      const AleaCounter *then = alea_find_by_name (comparison->before->counters, now->name);
      AleaGauge gauge;

      if (then == NULL || then->spent == now->spent ||
          (has_health && is_health (now, comparison->after)))
        continue;
      if (scope == NULL)
        scope = alea_sheet_new_scope (comparison->after, NULL);
      if (alea_counter_read (now, comparison->after, scope, &gauge, NULL))
        alea_event_set_left (add (comparison,
                                  now->spent > then->spent ? ALEA_EVENT_SPENT : ALEA_EVENT_REGAINED,
                                  now->name, ABS (now->spent - then->spent)),
                             gauge.left, gauge.max);
    }
}

gboolean
alea_toggle_is_effect (const AleaOption *toggle)
{
  return toggle->effect != NULL || toggle->rounds > 0 || toggle->fades ||
         toggle->needs_concentration || toggle->ends != ALEA_REST_NEVER;
}

/* Those that are on in @sheet and not in @other. */
static void
compare_effects (const Comparison *comparison, const AleaSheet *sheet, const AleaSheet *other,
                 AleaEventKind kind)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      const AleaOption *same;

      if (!toggle->is_on || toggle->once || !alea_toggle_is_effect (toggle))
        continue;
      if ((same = alea_find_by_name (other->toggles, toggle->name)) == NULL || !same->is_on)
        add (comparison, kind, toggle->name,
             kind == ALEA_EVENT_EFFECT_STARTED && toggle->amount.max ? toggle->amount.chosen : 0);
    }
}

void
alea_sheet_add_events (const AleaSheet *before, const AleaSheet *after, const char *sheet_id,
                       int overkill, GPtrArray *events)
{
  Comparison comparison = { before, after, sheet_id, events };

  compare_counters (&comparison, compare_health (&comparison, overkill));
  compare_effects (&comparison, before, after, ALEA_EVENT_EFFECT_ENDED);
  compare_effects (&comparison, after, before, ALEA_EVENT_EFFECT_STARTED);
}
