/* Roll20's lines: commands, chat text and templates. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/roll20.h"

#define TEMPLATE "&{template:"

/* `$[[n]]`, whose piece is filled in at the end of its line. */
typedef struct
{
  AleaPiece *piece;
  double index;
  AleaRun run;
} Echo;

typedef struct
{
  AleaMacroReader *reader;
  /* The line's inline rolls have the slots from this one on. */
  guint first_slot;
  /* For each of them that is a row, that row plus one. */
  GArray *rows;
  GArray *echoes;
  /* They stand in the comment of a roll line, so they are rolled before it. */
  gboolean is_comment;
  /* The place of each of the template's keys among the fields. */
  GHashTable *keys;
} Line;

static gboolean
read_inline (Line *line, AleaPhrase *phrase)
{
  AleaMacroReader *self = line->reader;
  const AleaNode *value;
  AleaNode *node;
  AleaRun source;
  guint row;

  self->formula_start = self->text.at;
  if ((value = alea_roll20_parse_inline (self, &source)) == NULL)
    return FALSE;
  node = alea_roll20_new_inline (self, value);
  node->as.inline_roll.goes_first = TRUE;
  row = alea_macro_add_roll (self, line->is_comment ? node : value, source);

  g_array_set_size (line->rows, self->macro.n_slots - line->first_slot);
  g_array_index (line->rows, guint, line->rows->len - 1) = row + 1;
  alea_phrase_add (phrase, self->arena, (AleaPiece){ .kind = ALEA_PIECE_ROW, .index = row });
  return TRUE;
}

static gboolean
read_echo (Line *line, AleaPhrase *phrase)
{
  AleaMacroReader *self = line->reader;
  Echo echo = { alea_phrase_add (phrase, self->arena, (AleaPiece){ .kind = ALEA_PIECE_INLINE }),
                .run.at = self->text.at };

  self->text.at += strlen ("$[[");
  if (!alea_run_read_whole (&self->text, &echo.index) || !alea_run_accept (&self->text, "]]"))
    return alea_macro_refuse (self, alea_macro_since (self, echo.run.at),
                              _ ("To show a roll again write its number, as in $[[0]]")) != NULL;
  echo.run.end = self->text.at;
  g_array_append_val (line->echoes, echo);
  return TRUE;
}

static void
resolve_echoes (Line *line)
{
  AleaMacroReader *self = line->reader;
  guint n_rolls = self->macro.n_slots - line->first_slot;

  g_array_set_size (line->rows, n_rolls);
  for (guint i = 0; i < line->echoes->len; i++)
    {
      const Echo *echo = &g_array_index (line->echoes, Echo, i);
      guint row = echo->index < n_rolls ? g_array_index (line->rows, guint, (guint)echo->index) : 0;

      if (echo->index >= n_rolls)
        {
          echo->piece->kind = ALEA_PIECE_ROW;
          alea_set_error (alea_macro_postpone (self), ALEA_ERROR_REFERENCE,
                          alea_run_get_span (echo->run),
                          _ ("This line has no inline roll for “%s”; they count from 0"),
                          alea_macro_quote (self, echo->run));
          continue;
        }
      echo->piece->kind = row > 0 ? ALEA_PIECE_ROW : ALEA_PIECE_INLINE;
      echo->piece->index = row > 0 ? row - 1 : line->first_slot + (guint)echo->index;
    }
}

/* Reads chat text, trimmed, up to @stop or @other_stop outside a roll. Either may be NULL. */
static gboolean
read_phrase (Line *line, AleaPhrase *phrase, const char *stop, const char *other_stop)
{
  AleaMacroReader *self = line->reader;
  AleaRun plain;

  alea_run_skip_blanks (&self->text);
  plain.at = self->text.at;
  while (self->text.at < self->text.end && !(stop && alea_run_starts_with (self->text, stop)) &&
         !(other_stop && alea_run_starts_with (self->text, other_stop)))
    {
      gboolean is_echo = alea_run_starts_with (self->text, "$[[");

      if (!is_echo && !alea_run_starts_with (self->text, "[["))
        {
          self->text.at++;
          continue;
        }
      alea_macro_say (self, phrase, alea_macro_since (self, plain.at));
      if (!(is_echo ? read_echo : read_inline) (line, phrase))
        return FALSE;
      plain.at = self->text.at;
    }
  for (plain.end = self->text.at; plain.end > plain.at && plain.end[-1].key == ' ';)
    plain.end--;
  alea_macro_say (self, phrase, plain);
  return TRUE;
}

/* Templates */

static void
add_field (Line *line, const char *key, AleaMacroField field)
{
  AleaMacro *macro = &line->reader->macro;
  gpointer place;

  if (!g_hash_table_lookup_extended (line->keys, key, NULL, &place))
    {
      macro->fields =
          alea_arena_grow (line->reader->arena, macro->fields, macro->n_fields, sizeof field);
      g_hash_table_insert (line->keys, (gpointer)key, place = GUINT_TO_POINTER (macro->n_fields++));
    }
  macro->fields[GPOINTER_TO_UINT (place)] = field;
}

/* A macro has one card, so the title of a later template is a row of it. */
static gboolean
read_field (Line *line, gboolean is_first_card)
{
  AleaMacroReader *self = line->reader;
  AleaMacroField field = { .first_row = self->n_rows };
  AleaLetter *first = self->text.at;
  gboolean has_value;
  const char *key;

  if (!read_phrase (line, &field.key, "}}", "="))
    return FALSE;
  key = alea_macro_quote (self, alea_run_trim (alea_macro_since (self, first)));
  if ((has_value = alea_run_accept (&self->text, "=")) &&
      !read_phrase (line, &field.value, "}}", NULL))
    return FALSE;
  field.n_rows = self->n_rows - field.first_row;

  /* A field that is never closed is only more hidden text. */
  if (!alea_run_accept (&self->text, "}}") || (key[0] == '\0' && !has_value))
    return TRUE;
  if (!has_value || !g_str_equal (key, "name"))
    add_field (line, key, field);
  else if (is_first_card)
    self->macro.title = field.value;
  else
    add_field (line, key, (AleaMacroField){ field.value, { NULL }, field.first_row, field.n_rows });
  return TRUE;
}

static gboolean
read_template (Line *line)
{
  AleaMacroReader *self = line->reader;
  gboolean is_first_card = !self->macro.has_card;

  self->macro.has_card = TRUE;
  while (self->text.at < self->text.end)
    if (!read_phrase (line, &(AleaPhrase){ NULL }, "{{", NULL) ||
        (alea_run_accept (&self->text, "{{") && !read_field (line, is_first_card)))
      return FALSE;
  return TRUE;
}

/* Lines */

static gboolean
read_roll_line (Line *line)
{
  AleaMacroReader *self = line->reader;
  AleaRun source = self->text = alea_run_unwrap (self->text);
  const AleaNode *node;

  self->formula_start = source.at;
  if ((node = alea_macro_parse_sum (self, &alea_roll20_grammar)) == NULL ||
      !alea_roll20_check_comment_start (self))
    return FALSE;
  source.end = self->text.at;
  if (alea_run_find (self->text, "[[") == NULL)
    {
      alea_macro_add_comment (self, self->text, FALSE);
      alea_macro_add_roll (self, node, source);
      return TRUE;
    }

  /* A comment with rolls in it is said as chat text. */
  alea_macro_check_comment (self, self->text, FALSE);
  alea_macro_add_roll (self, node, source);
  alea_run_skip_blanks (&self->text);
  alea_run_accept (&self->text, "\\");
  line->is_comment = TRUE;
  return read_phrase (line, alea_macro_start_chat (self), NULL, NULL);
}

/* One word, or in double quotes. */
static void
skip_name (AleaRun *text)
{
  AleaLetter *closer;

  alea_run_skip_blanks (text);
  if (alea_run_peek (*text, 0) == '"' &&
      (closer = alea_run_find ((AleaRun){ text->at + 1, text->end }, "\"")) != NULL)
    text->at = closer + 1;
  else
    alea_run_take_word (text);
}

/* A line that calls on something outside the macro. */
static gboolean
refuse_call (AleaMacroReader *self)
{
  AleaRun name = alea_run_take_word (&(AleaRun){ self->text.at, self->text.end });

  /* Avrae may know better what a command with "!" is. */
  self->text.at = name.at->key == '!' ? name.at + 1 : name.end;
  if (name.at->key == '#')
    return alea_macro_fail (self, ALEA_ERROR_REFERENCE, name,
                            _ ("“%s” lives in the Roll20 game; paste its text in its place"),
                            alea_macro_quote (self, name)) != NULL;
  return alea_macro_refuse (self, name,
                            _ ("“%s” cannot run here: API commands and table effects need Roll20"),
                            alea_macro_quote (self, name)) != NULL;
}

static gboolean
read_line (Line *line)
{
  AleaMacroReader *self = line->reader;
  AleaRun *text = &self->text;
  gunichar first = alea_macro_peek (self);
  gboolean is_template = alea_run_find (*text, TEMPLATE) != NULL;
  gboolean is_secret;

  self->is_bare &= first != '/' && !is_template;
  if ((is_secret = alea_run_accept_word (text, "/gr /gmroll")) ||
      alea_run_accept_word (text, "/r /roll"))
    {
      self->formula->is_secret |= is_secret;
      return read_roll_line (line);
    }
  if ((is_secret = alea_run_accept_word (text, "/w")) || alea_run_accept_word (text, "/as /emas"))
    skip_name (text);
  else if (!alea_run_accept_word (text, "/em /me /desc /ooc") &&
           (first == '/' || first == '!' ||
            (first == '#' && g_unichar_isgraph (alea_run_peek (*text, 1)))))
    return refuse_call (self);

  self->formula->is_secret |= is_secret;
  if (self->is_bare)
    return read_roll_line (line);
  return is_template ? read_template (line)
                     : read_phrase (line, alea_macro_start_chat (self), NULL, NULL);
}

/* Where the field that starts @text ends, past any inline rolls; NULL if it never does. */
static AleaLetter *
find_field_end (AleaRun text)
{
  for (guint depth = 0; text.at < text.end;)
    if (alea_run_accept (&text, "[["))
      depth++;
    else if (depth > 0 && alea_run_accept (&text, "]]"))
      depth--;
    else if (depth == 0 && alea_run_accept (&text, "}}"))
      return text.at;
    else
      text.at++;
  return NULL;
}

/* Where the inline roll that starts @text ends, or else its line. */
static AleaLetter *
find_inline_end (AleaRun text)
{
  for (guint depth = 0; text.at < text.end && !alea_letter_ends_line (text.at);)
    if (alea_run_accept (&text, "[["))
      depth++;
    else if (!alea_run_accept (&text, "]]"))
      text.at++;
    else if (--depth == 0)
      break;
  return text.at;
}

/* As alea_run_take_line(), but not inside {{ }}. */
static AleaRun
take_line (AleaRun *text, gboolean *may_have_fields)
{
  AleaRun line;
  AleaRun rest;

  alea_run_skip_blanks (text);
  rest = *text;
  /* In a formula those are groups. */
  if (alea_run_accept_word (&rest, "/r /roll /gr /gmroll"))
    return alea_run_take_line (text);

  while (rest.at < rest.end && !alea_letter_ends_line (rest.at))
    {
      AleaLetter *end = NULL;

      if (*may_have_fields && alea_run_starts_with (rest, "{{"))
        *may_have_fields = (end = find_field_end (rest)) != NULL;
      else if (alea_run_starts_with (rest, "[["))
        end = find_inline_end (rest);
      rest.at = end ? end : rest.at + 1;
    }
  line = (AleaRun){ text->at, rest.at };
  text->at = rest.at;
  return alea_run_unwrap (line);
}

gboolean
alea_read_roll20 (AleaMacroReader *self)
{
  gboolean may_have_fields = TRUE;
  AleaRun text;

  if (!alea_roll20_expand (self))
    return FALSE;
  text = alea_macro_start_lines (self);
  self->has_echoes = alea_run_find (text, "$[[") != NULL;
  do
    {
      g_autoptr (GArray) rows = g_array_new (FALSE, TRUE, sizeof (guint));
      g_autoptr (GArray) echoes = g_array_new (FALSE, FALSE, sizeof (Echo));
      g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
      Line line = { self, self->macro.n_slots, rows, echoes, .keys = keys };

      self->text = take_line (&text, &may_have_fields);
      if ((self->text.at < self->text.end || self->is_bare) && !read_line (&line))
        return FALSE;
      resolve_echoes (&line);
    }
  while (text.at < text.end);
  return TRUE;
}
