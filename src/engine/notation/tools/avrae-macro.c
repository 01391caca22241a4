/* Avrae's lines: its roll commands, and chat text with inline rolls. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/avrae.h"
#include "engine/roll/check.h"

/* Takes the first "adv" or "dis" out of @text, and returns 1, -1 or 0. */
static int
take_advantage (AleaRun text)
{
  while (text.at < text.end)
    {
      AleaRun word = alea_run_take_word (&text);
      gboolean is_advantage = alea_run_starts_with (word, "adv");

      if (word.end - word.at != 3 || !(is_advantage || alea_run_starts_with (word, "dis")))
        continue;
      alea_run_skip_blanks (&text);
      for (; word.at < text.at; word.at++)
        *word.at = (AleaLetter){ 0, ' ', word.at->from };
      return is_advantage ? 1 : -1;
    }
  return 0;
}

/* Reads all of *@text, and narrows it to the formula. */
static const AleaNode *
parse_roll (AleaMacroReader *self, AleaRun *text, int advantage)
{
  const AleaNode *node;
  gboolean is_apart;

  self->text = *text = alea_run_trim (*text);
  if ((node = alea_avrae_parse_formula (self, advantage)) == NULL)
    return NULL;
  text->end = self->text.at;
  is_apart = alea_run_skip_blanks (&self->text);
  if (alea_is_one_of (alea_macro_peek (self), ",)"))
    return alea_macro_refuse_next (self);
  alea_macro_add_comment (self, self->text, !is_apart);
  return node;
}

/* What `!r` takes. */
static gboolean
read_roll (AleaMacroReader *self, AleaRun text)
{
  const AleaNode *node;

  text = alea_run_unwrap (text);
  if ((node = parse_roll (self, &text, take_advantage (text))) != NULL)
    alea_macro_add_roll (self, node, text);
  return node != NULL;
}

static gboolean
read_inline (AleaMacroReader *self, AleaRun inside, AleaRun *after)
{
  return read_roll (self, inside);
}

static gboolean
read_integer (AleaRun word, double *number)
{
  gboolean is_negative = alea_run_accept (&word, "-");

  if (!alea_run_read_whole (&word, number) || word.at < word.end)
    return FALSE;
  *number = is_negative ? 0 - *number : *number;
  return TRUE;
}

/* `!rr`, or if @has_target `!rrr`, whose formula is one word. */
static gboolean
read_repeated (AleaMacroReader *self, AleaRun line, gboolean has_target)
{
  AleaRun times = alea_run_take_word (&line);
  AleaPiece tally = { .kind = ALEA_PIECE_SUM };
  const AleaNode *node;
  AleaRun formula;
  AleaPhrase *chat;
  double count;
  int advantage;

  self->text = line = alea_run_unwrap (line);
  if (!read_integer (times, &count))
    return alea_macro_refuse (self, times,
                              _ ("The number of rolls goes first, as in !rr 3 1d20")) != NULL;
  if (!alea_check_repeats (self->formula->conventions, count, alea_run_get_span (times),
                           alea_macro_postpone (self)))
    count = 1;

  advantage = take_advantage (line);
  formula = has_target ? alea_run_take_word (&line) : line;
  if ((node = parse_roll (self, &formula, advantage)) == NULL)
    return FALSE;
  if (has_target)
    {
      AleaRun rest = line;

      has_target = read_integer (alea_run_take_word (&rest), &tally.least);
      alea_macro_add_comment (self, has_target ? rest : line, FALSE);
    }

  node =
      alea_node_new_with (self->arena, ALEA_NODE_REPEAT, node->span,
                          alea_node_new_number (self->arena, alea_run_get_span (times), count),
                          alea_node_new_with (self->arena, ALEA_NODE_SEQUENCE, node->span, node));
  tally.index = alea_macro_add_roll (self, node, formula);
  tally.n_rows = (guint)count;
  chat = alea_macro_start_chat (self);
  if (has_target)
    {
      alea_phrase_add (chat, self->arena, tally)->kind = ALEA_PIECE_REACHING;
      alea_phrase_add (chat, self->arena, (AleaPiece){ .text = " · " });
    }
  alea_phrase_add (chat, self->arena, tally);
  return TRUE;
}

static gboolean
read_line (AleaMacroReader *self, AleaRun line)
{
  AleaLetter *first = line.at;
  AleaRun command;

  if (alea_run_peek (line, 0) != '!')
    return self->is_bare ? read_roll (self, line)
                         : alea_macro_read_flat_chat (self, line, read_inline);

  self->is_bare = FALSE;
  self->text = (AleaRun){ line.end, line.end };
  if (alea_run_accept_word (&line, "!multiline"))
    alea_run_skip_blanks (&line);
  if (line.at == line.end)
    return TRUE;
  if (alea_run_accept_word (&line, "!rr !multiroll"))
    return read_repeated (self, line, FALSE);
  if (alea_run_accept_word (&line, "!rrr !iterroll"))
    return read_repeated (self, line, TRUE);
  if (alea_run_accept_word (&line, "!r !roll"))
    {
      if (line.at < line.end)
        return read_roll (self, line);
      alea_macro_add_roll (
          self, alea_macro_new_dice (self, first, NULL, NULL, (AleaShape){ .min = 1, .max = 20 }),
          line);
      return TRUE;
    }

  command = alea_run_take_word (&line);
  /* A name with a dash or a digit is more likely a command of Roll20's. */
  self->text = command;
  while (self->text.at + 1 < command.end && g_unichar_isalpha (self->text.at[1].key))
    self->text.at++;
  self->text.at = self->text.at + 1 == command.end ? command.end : command.at;
  return alea_macro_refuse (self, command,
                            _ ("“%s” needs Avrae’s character or scripts; use a sheet"),
                            alea_macro_quote (self, command)) != NULL;
}

gboolean
alea_read_avrae (AleaMacroReader *self)
{
  AleaRun text = alea_macro_start_lines (self);

  do
    {
      AleaRun line = alea_run_take_line (&text);

      if ((line.at < line.end || self->is_bare) && !read_line (self, line))
        return FALSE;
    }
  while (text.at < text.end);
  return TRUE;
}
