#include "report/event-text.h"

#include <glib/gi18n-lib.h>

static char *
describe_deed (const AleaEvent *event)
{
  const char *who = event->who ? event->who : _ ("Someone");
  const char *what = event->what ? event->what : "";
  int amount = event->amount;

  switch (event->kind)
    {
    case ALEA_EVENT_DAMAGE:
      if (amount == 0)
        return g_strdup_printf (event->is_veiled && !event->has_left ? _ ("%s takes damage")
                                                                     : _ ("%s takes no damage"),
                                who);
      return g_strdup_printf (_ ("%s takes %d damage"), who, amount);
    case ALEA_EVENT_HEALING:
      if (amount == 0)
        return g_strdup_printf (_ ("%s is healed"), who);
      return g_strdup_printf (
          ngettext ("%s regains %d hit point", "%s regains %d hit points", (guint)amount), who,
          amount);
    case ALEA_EVENT_TEMPORARY:
      if (amount == 0)
        return g_strdup_printf (_ ("%s gains temporary hit points"), who);
      return g_strdup_printf (ngettext ("%s gains %d temporary hit point",
                                        "%s gains %d temporary hit points", (guint)amount),
                              who, amount);
    case ALEA_EVENT_SPENT:
      if (amount == 0)
        return g_strdup_printf (_ ("%s spends %s"), who, what);
      /* Translators: a character, a counter and an amount: “Mira: Spell slots −1”. */
      return g_strdup_printf (_ ("%s: %s −%d"), who, what, amount);
    case ALEA_EVENT_REGAINED:
      if (amount == 0)
        return g_strdup_printf (_ ("%s regains %s"), who, what);
      return g_strdup_printf (_ ("%s: %s +%d"), who, what, amount);
    case ALEA_EVENT_REST:
      return *what ? g_strdup_printf ("%s: %s", who, what) : g_strdup_printf (_ ("%s rests"), who);
    case ALEA_EVENT_EFFECT_STARTED:
      if (amount == 0)
        return g_strdup_printf (_ ("%s: %s begins"), who, what);
      return g_strdup_printf (_ ("%s: %s %d begins"), who, what, amount);
    case ALEA_EVENT_EFFECT_ENDED:
      return g_strdup_printf (_ ("%s: %s ends"), who, what);
    case ALEA_EVENT_ROUND:
      return g_strdup_printf (_ ("Round %d"), amount);
    case ALEA_EVENT_TURN:
      return g_strdup_printf (_ ("%s’s turn"), who);
    case ALEA_EVENT_INITIATIVE:
      return g_strdup_printf (_ ("%s has initiative %d"), who, amount);
    case ALEA_EVENT_JOINED:
      return g_strdup_printf (_ ("%s joins the fight"), who);
    case ALEA_EVENT_LEFT:
      return g_strdup_printf (_ ("%s leaves the fight"), who);
    case ALEA_EVENT_MOVED:
      return g_strdup_printf (_ ("%s moves to place %d in the order"), who, amount);
    case ALEA_EVENT_FIGHT_ENDED:
      return g_strdup (_ ("The fight is over"));
    case ALEA_EVENT_RECHARGE:
      return g_strdup_printf (amount != 0 ? _ ("%s recharges %s") : _ ("%s does not recharge %s"),
                              who, what);
    case ALEA_EVENT_UNDO:
    default:
      return *what ? g_strdup_printf (_ ("Undone: %s"), what) : g_strdup (_ ("Undone"));
    }
}

static gboolean
has_source (const AleaEvent *event)
{
  return event->what != NULL &&
         (event->kind <= ALEA_EVENT_TEMPORARY || event->kind == ALEA_EVENT_ROUND ||
          event->kind == ALEA_EVENT_INITIATIVE || event->kind == ALEA_EVENT_FIGHT_ENDED);
}

char *
alea_event_describe (const AleaEvent *event)
{
  g_autofree char *deed = describe_deed (event);
  GString *text = g_string_new (deed);

  if (has_source (event))
    g_string_append_printf (text, " · %s", event->what);

  if (event->has_left)
    {
      g_string_append (text, " · ");
      if (event->max != 0)
        g_string_append_printf (text, _ ("now %d/%d"), event->left, event->max);
      else
        g_string_append_printf (text, _ ("now %d"), event->left);
    }
  if (event->is_down)
    g_string_append_printf (text, " · %s", C_ ("without hit points", "down"));
  return g_strdelimit (g_string_free (text, FALSE), "\r\n", ' ');
}

char *
alea_event_speak (const AleaEvent *event)
{
  g_autofree char *line = alea_event_describe (event);
  GString *text = g_string_new (line);

  g_string_replace (text, " · ", ", ", 0);
  return g_string_free (g_string_append_c (text, '.'), FALSE);
}
