#include "store/log/peek.h"

#include <string.h>

/* Unlike alea_slice_equals(), this compiles to a few comparisons. */
#define IS(slice, literal)                                                                         \
  ((slice).length == sizeof (literal) - 1 &&                                                       \
   memcmp ((slice).text, literal, sizeof (literal) - 1) == 0)

static AleaLineKind
classify (AleaSlice type, const AleaPeek *peek)
{
  if (IS (type, "roll") || IS (type, "action"))
    return peek->id.text && peek->time.text ? ALEA_LINE_ROLL : ALEA_LINE_CORRUPT;
  if (IS (type, "event"))
    return peek->id.text && peek->time.text ? ALEA_LINE_EVENT : ALEA_LINE_CORRUPT;
  if (IS (type, "mark"))
    return peek->amends.text && peek->has_privacy ? ALEA_LINE_MARK : ALEA_LINE_CORRUPT;
  if (IS (type, "name"))
    return peek->name.text ? ALEA_LINE_NAME : ALEA_LINE_CORRUPT;
  if (IS (type, "damage-seen"))
    return ALEA_LINE_FAULTS_SEEN;
  if (IS (type, "applied") && peek->amends.text != NULL)
    return ALEA_LINE_APPLIED;
  if (IS (type, "unapplied") && peek->amends.text != NULL)
    return ALEA_LINE_UNAPPLIED;
  /* A mark whose type is misspelt must not pass for a line from a later version. */
  return type.text && !(peek->amends.text && peek->has_privacy) ? ALEA_LINE_UNKNOWN
                                                                : ALEA_LINE_CORRUPT;
}

static void
note_text (AleaPeek *peek, AleaSlice name, AleaSlice value, AleaSlice *type)
{
  if (IS (name, "type"))
    *type = value;
  else if (IS (name, "id"))
    peek->id = value;
  else if (IS (name, "time"))
    peek->time = value;
  else if (IS (name, "sheet"))
    peek->sheet = value;
  else if (IS (name, "sheet_id"))
    peek->sheet_id = value;
  else if (IS (name, "amends"))
    peek->amends = value;
  else if (IS (name, "name"))
    peek->name = value;
  else if (IS (name, "follows"))
    peek->follows = value;
}

void
alea_peek (AleaSlice line, AleaPeek *peek)
{
  AleaSkim skim = alea_skim_start (line);
  AleaSlice type = { 0 };

  *peek = (AleaPeek){ 0 };
  while (alea_skim_next (&skim))
    if (skim.depth > 1)
      continue;
    /* Only a clear "false" is taken for one. */
    else if (IS (skim.name, "secret"))
      peek->is_secret |= !IS (skim.value, "false");
    else if (IS (skim.name, "follows_secret"))
      peek->follows_secret |= !IS (skim.value, "false");
    else if (skim.is_text)
      note_text (peek, skim.name, skim.value, &type);
    else if (IS (skim.name, "supersedes"))
      peek->supersedes = IS (skim.value, "true");
    else if (IS (skim.name, "private"))
      {
        peek->is_private = IS (skim.value, "true");
        peek->has_privacy = peek->is_private || IS (skim.value, "false");
      }

  if (skim.depth == 0 && skim.at == skim.end)
    peek->kind = classify (type, peek);
}

gint64
alea_time_to_microseconds (GDateTime *time)
{
  return g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time);
}

gint64
alea_peek_get_time (const AleaPeek *peek)
{
  g_autofree char *text = g_strndup (peek->time.text, peek->time.length);
  g_autoptr (GDateTime) time = text ? g_date_time_new_from_iso8601 (text, NULL) : NULL;

  return time ? alea_time_to_microseconds (time) : ALEA_NO_TIME;
}
