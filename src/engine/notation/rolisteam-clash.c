/* Tells from a glance at a standard text whether it is worth reading as Rolisteam too. */

#include "engine/notation/rolisteam.h"

static gboolean
accept (const gunichar **c, const char *word)
{
  gsize length = 0;

  for (; word[length]; length++)
    if ((*c)[length] != (gunichar)word[length])
      return FALSE;
  *c += length;
  return TRUE;
}

static gboolean
accept_with_digits (const gunichar **c, const char *word)
{
  const gunichar *end = *c;

  if (!accept (&end, word) || !alea_is_digit (*end))
    return FALSE;
  while (alea_is_digit (*end))
    end++;
  *c = end;
  return TRUE;
}

/* None of these follows dice in Rolisteam, which gives up there. */
static gboolean
is_foreign_modifier (const gunichar *c)
{
  return *c == '!' || *c == '<' || *c == '>' || *c == '=' || accept (&c, "kh") ||
         accept (&c, "dh") || accept (&c, "dl") || accept (&c, "ro");
}

/* A comment ends with its line in the standard notation, and with the text in Rolisteam. */
static gboolean
has_another_line (const gunichar *c, const gunichar *end)
{
  while (c < end && *c != '\n' && *c != '\r')
    c++;
  return c < end;
}

gboolean
alea_rolisteam_may_roll_otherwise (const AleaReader *reader)
{
  const gunichar *end = reader->chars + reader->span.end;
  const gunichar *c = reader->chars + reader->span.start;
  /* The notations differ in arithmetic, which changes the dice only where it counts them. */
  gboolean after_bracket = FALSE;

  while (c < end)
    if (alea_is_digit (*c) || *c == ' ' || *c == '+' || *c == '-' || *c == '*' || *c == '/' ||
        *c == '(' || *c == ')')
      {
        after_bracket = *c == ')' || (*c == ' ' && after_bracket);
        c++;
      }
    else if (!after_bracket && accept_with_digits (&c, "d"))
      {
        if (*c != '+' && *c != '-' && *c != '\0' && !accept_with_digits (&c, "k") &&
            !accept_with_digits (&c, "kl") && is_foreign_modifier (c))
          return FALSE;
      }
    else if (!accept (&c, "floor(") && !accept (&c, "ceil(") && !accept (&c, "round("))
      return *c != '#' || has_another_line (c, end);
  return FALSE;
}
