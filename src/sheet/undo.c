#include "sheet/undo.h"

#include "sheet/sheet-json.h"
#include "json/text.h"

#define MAX_STEPS 100
#define PAUSE_BETWEEN_STEPS (2 * G_TIME_SPAN_SECOND)

typedef struct
{
  AleaSheet *sheet;
  guint serial;
  /* The names of the toggles that the step switched; NULL for an edit. */
  GStrv switched;
} State;

struct AleaUndo
{
  /* Each State, the nearest first: those before, then those after. */
  GQueue states[2];
  char *subject;
  gint64 changed_at;
};

AleaUndo *
alea_undo_new (void)
{
  return g_new0 (AleaUndo, 1);
}

static void
state_free (gpointer data)
{
  g_autofree State *state = data;

  alea_sheet_unref (state->sheet);
  g_strfreev (state->switched);
}

static void
forget (GQueue *states)
{
  g_queue_clear_full (states, state_free);
}

void
alea_undo_free (AleaUndo *undo)
{
  forget (&undo->states[FALSE]);
  forget (&undo->states[TRUE]);
  g_free (undo->subject);
  g_free (undo);
}

guint
alea_undo_make_serial (void)
{
  static int last;

  return (guint)g_atomic_int_add (&last, 1) + 1;
}

static void
keep (AleaUndo *undo, State state)
{
  GQueue *past = &undo->states[FALSE];

  g_queue_push_head (past, g_memdup2 (&state, sizeof state));
  if (past->length > MAX_STEPS)
    state_free (g_queue_pop_tail (past));
  forget (&undo->states[TRUE]);
}

AleaSheet *
alea_undo_begin (AleaUndo *undo, AleaSheet *sheet, const char *subject)
{
  gint64 now = g_get_monotonic_time ();

  if (subject == NULL || g_strcmp0 (subject, undo->subject) != 0 ||
      now - undo->changed_at > PAUSE_BETWEEN_STEPS)
    keep (undo, (State){ alea_sheet_ref (sheet), alea_undo_make_serial () });

  alea_replace_text (&undo->subject, subject);
  undo->changed_at = now;
  return alea_sheet_make_writable (sheet);
}

static void
add_switched (GStrvBuilder *names, const AleaSheet *sheet, const AleaSheet *other)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      const AleaOption *same = alea_find_by_name (other->toggles, toggle->name);

      if (same == NULL || same->is_on != toggle->is_on ||
          same->rounds_left != toggle->rounds_left || same->amount.chosen != toggle->amount.chosen)
        g_strv_builder_add (names, toggle->name);
    }
}

void
alea_undo_add (AleaUndo *undo, const AleaSheet *before, const AleaSheet *after, guint serial)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  add_switched (names, before, after);
  add_switched (names, after, before);
  keep (undo, (State){ alea_sheet_ref (before), serial, g_strv_builder_end (names) });
  g_clear_pointer (&undo->subject, g_free);
}

guint
alea_undo_peek (const AleaUndo *undo, gboolean forward)
{
  const GList *nearest = undo->states[forward != FALSE].head;

  return nearest ? ((const State *)nearest->data)->serial : 0;
}

gboolean
alea_undo_has (const AleaUndo *undo, guint serial, gboolean forward)
{
  for (const GList *link = undo->states[forward != FALSE].head; link != NULL; link = link->next)
    if (((const State *)link->data)->serial == serial)
      return TRUE;
  return FALSE;
}

gboolean
alea_undo_can_step (const AleaUndo *undo, gboolean forward)
{
  return undo->states[forward != FALSE].length > 0;
}

static void
carry_choices (const AleaSheet *from, AleaSheet *to, GStrv switched)
{
  for (guint i = 0; i < to->toggles->len; i++)
    {
      AleaOption *toggle = to->toggles->pdata[i];
      const AleaOption *now = alea_find_by_name (from->toggles, toggle->name);

      if (switched != NULL && g_strv_contains ((const char *const *)switched, toggle->name))
        continue;
      toggle->is_on = now != NULL && now->is_on;
      if (now != NULL)
        {
          toggle->rounds_left = now->rounds_left;
          toggle->amount.chosen = now->amount.chosen;
        }
    }

  for (guint i = 0; i < to->values->len; i++)
    {
      AleaNamedValue *value = to->values->pdata[i];
      const AleaNamedValue *now =
          value->is_prompt ? alea_find_by_name (from->values, value->name) : NULL;

      if (now == NULL || !now->is_prompt)
        continue;
      g_free (value->formula);
      value->formula = g_strdup (now->formula);
    }
}

AleaSheet *
alea_undo_step (AleaUndo *undo, const AleaSheet *sheet, gboolean forward)
{
  State *state = g_queue_pop_head (&undo->states[forward != FALSE]);
  AleaSheet *other;

  g_return_val_if_fail (state != NULL, NULL);

  other = alea_sheet_make_writable (state->sheet);
  carry_choices (sheet, other, state->switched);
  state->sheet = alea_sheet_ref (sheet);
  g_queue_push_head (&undo->states[!forward], state);
  g_clear_pointer (&undo->subject, g_free);
  return other;
}
