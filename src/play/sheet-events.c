#include "play/sheet-events.h"

#include "sheet/counters.h"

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

static void
compare_counters (const Comparison *comparison)
{
  g_autoptr (AleaScope) scope = NULL;

  for (guint i = 0; i < comparison->after->counters->len; i++)
    {
      const AleaCounter *now = comparison->after->counters->pdata[i];
      const AleaCounter *then = alea_find_by_name (comparison->before->counters, now->name);
      AleaGauge gauge;

      if (then == NULL || then->spent == now->spent)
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
                       GPtrArray *events)
{
  Comparison comparison = { before, after, sheet_id, events };

  compare_counters (&comparison);
  compare_effects (&comparison, before, after, ALEA_EVENT_EFFECT_ENDED);
  compare_effects (&comparison, after, before, ALEA_EVENT_EFFECT_STARTED);
}
