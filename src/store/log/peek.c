#include "store/log/peek.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd

/* Unlike alea_slice_equals(), this compiles to a few comparisons. */
#define IS(slice, literal)                                                                         \
  ((slice).length == sizeof (literal) - 1 &&                                                       \
   memcmp ((slice).text, literal, sizeof (literal) - 1) == 0)

AleaWalk
alea_walk_start (AleaSlice line)
{
  return (AleaWalk){ .at = line.text, .end = line.text + line.length };
}

/* The closing quote of the text that starts at @at, or NULL. */
static const char *
find_text_end (const char *at, const char *end)
{
  for (; at < end; at++)
    if (*at == '"')
      return at;
    else if (*at == '\\' && ++at == end)
      break;
  return NULL;
}

static gboolean
is_bare (char c)
{
  return g_ascii_isalnum (c) || c == '-' || c == '+' || c == '.';
}

/* It stops with a depth of 0 just after the line's object, or with another at a fault. */
gboolean
alea_walk_next (AleaWalk *walk)
{
  const char *end = walk->end;

  for (const char *at = walk->at, *stop; at < end; at++)
    if (*at == '"' && walk->depth > 0)
      {
        if ((stop = find_text_end (at + 1, end)) == NULL)
          break;
        walk->value = (AleaSlice){ at + 1, (gsize)(stop - at - 1) };
        for (at = stop + 1; at < end && *at == ' ';)
          at++;
        if (at < end && *at == ':')
          {
            walk->name = walk->value;
            continue;
          }
        walk->is_text = TRUE;
        walk->at = at;
        return TRUE;
      }
    else if (*at == '{' || (*at == '[' && walk->depth > 0))
      walk->depth++;
    else if (*at == ' ' || *at == '\t' || (*at == ',' && walk->depth > 0))
      continue;
    else if (walk->depth > 0 && (*at == '}' || *at == ']'))
      {
        walk->at = at + 1;
        if (--walk->depth == 0)
          break;
      }
    else if (walk->depth > 0 && is_bare (*at))
      {
        for (stop = at; stop < end && is_bare (*stop);)
          stop++;
        walk->value = (AleaSlice){ at, (gsize)(stop - at) };
        walk->is_text = FALSE;
        walk->at = stop;
        return TRUE;
      }
    else
      break;
  return FALSE;
}

static AleaLineKind
classify (AleaSlice type, const AleaPeek *peek)
{
  if (IS (type, "roll") || IS (type, "action"))
    return peek->id.text && peek->time.text ? ALEA_LINE_ROLL : ALEA_LINE_DAMAGED;
  if (IS (type, "mark"))
    return peek->amends.text ? ALEA_LINE_MARK : ALEA_LINE_DAMAGED;
  if (IS (type, "name"))
    return peek->name.text ? ALEA_LINE_NAME : ALEA_LINE_DAMAGED;
  if (IS (type, "damage-seen"))
    return ALEA_LINE_DAMAGE_SEEN;
  return type.text ? ALEA_LINE_UNKNOWN : ALEA_LINE_DAMAGED;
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
}

void
alea_peek (AleaSlice line, AleaPeek *peek)
{
  AleaWalk walk = alea_walk_start (line);
  AleaSlice type = { 0 };

  *peek = (AleaPeek){ 0 };
  while (alea_walk_next (&walk))
    if (walk.depth > 1)
      continue;
    else if (walk.is_text)
      note_text (peek, walk.name, walk.value, &type);
    else if (IS (walk.name, "supersedes"))
      peek->supersedes = IS (walk.value, "true");
    else if (IS (walk.name, "private"))
      peek->is_private = IS (walk.value, "true");

  if (walk.depth == 0 && walk.at == walk.end)
    peek->kind = classify (type, peek);
}

/* The code unit of a `\uXXXX` at @at, or 0. */
static gunichar
read_unit (const char *at, const char *end)
{
  gunichar unit = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return 0;
  for (guint i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return 0;
      unit = unit * 16 + (gunichar)g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

gunichar
alea_read_escape (const char **at, const char *end)
{
  gunichar unit = read_unit (*at, end);
  gunichar low = unit ? read_unit (*at + 6, end) : 0;
  int letter = end - *at > 1 ? (*at)[1] : 0;

  if ((unit & ~0x3ffU) == 0xd800 && (low & ~0x3ffU) == 0xdc00)
    {
      *at += 12;
      return 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
    }

  *at += unit ? 6 : letter ? 2 : 1;
  if (unit != 0)
    return g_unichar_validate (unit) ? unit : REPLACEMENT_CHARACTER;
  if (letter == '"' || letter == '\\' || letter == '/')
    return (gunichar)letter;
  return letter == 'n' ? '\n' : ' ';
}

char *
alea_slice_dup_text (AleaSlice slice)
{
  g_autoptr (GString) text = NULL;

  if (slice.text == NULL)
    return NULL;

  text = g_string_new (NULL);
  for (const char *at = slice.text, *end = at + slice.length; at < end;)
    if (*at == '\\')
      g_string_append_unichar (text, alea_read_escape (&at, end));
    else
      g_string_append_c (text, *at++);
  return g_utf8_make_valid (text->str, (gssize)text->len);
}
