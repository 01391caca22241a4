#include "engine/macro.h"

#include <glib/gi18n-lib.h>

AleaPiece *
alea_phrase_add (AleaPhrase *phrase, AleaArena *arena, AleaPiece piece)
{
  AleaPiece *added = alea_arena_new (arena, AleaPiece, 1);

  *added = piece;
  *(phrase->last ? &phrase->last->next : &phrase->first) = added;
  return phrase->last = added;
}

gboolean
alea_macro_check_answered (const AleaMacro *macro, GError **error)
{
  return macro->unanswered == NULL ||
         alea_fail (error, ALEA_ERROR_REFERENCE, macro->unanswered_span, _ ("“%s” needs an answer"),
                    macro->unanswered);
}

static void
append_tally (GString *out, const AleaPiece *piece, const AleaResult *result)
{
  g_autofree char *number = NULL;
  guint n_reaching = 0;
  double sum = 0;

  for (guint r = piece->index; r < piece->index + piece->n_rows; r++)
    {
      sum += alea_result_row (result, r)->total;
      n_reaching += alea_result_row (result, r)->total >= piece->least;
    }
  number = alea_format_total (piece->kind == ALEA_PIECE_SUM ? sum : piece->least);
  if (piece->kind == ALEA_PIECE_SUM)
    g_string_append_printf (out, _ ("%s in all"), number);
  else
    g_string_append_printf (
        out, g_dngettext (GETTEXT_PACKAGE, "%u of %u reaches %s", "%u of %u reach %s", n_reaching),
        n_reaching, piece->n_rows, number);
}

static const char *
fill_in (const AleaPhrase *phrase, const double *slots, AleaResult *result)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const AleaPiece *piece = phrase->first; piece != NULL; piece = piece->next)
    if (piece->kind == ALEA_PIECE_TEXT)
      g_string_append (text, piece->text);
    else if (piece->kind == ALEA_PIECE_ROW)
      alea_append_total (text, alea_result_row (result, piece->index)->total);
    else if (piece->kind == ALEA_PIECE_INLINE)
      alea_append_total (text, alea_round_total (slots[piece->index]));
    else
      append_tally (text, piece, result);
  return alea_arena_strdup (&result->arena, text->str);
}

static const AleaTemplate *
fill_in_card (const AleaMacro *macro, const double *slots, AleaResult *result)
{
  AleaTemplate *card = alea_arena_new (&result->arena, AleaTemplate, 1);

  card->title = fill_in (&macro->title, slots, result);
  card->fields = alea_arena_new (&result->arena, AleaTemplateRow, macro->n_fields);
  for (const AleaMacroField *field = macro->fields; card->n_fields < macro->n_fields; field++)
    card->fields[card->n_fields++] = (AleaTemplateRow){ fill_in (&field->key, slots, result),
                                                        fill_in (&field->value, slots, result),
                                                        field->first_row, field->n_rows };
  return card;
}

void
alea_macro_fill_in (const AleaMacro *macro, const double *slots, AleaResult *result)
{
  guint row = 0;

  for (guint i = 0; macro->n_rolls > 1 && i < macro->n_rolls; i++)
    for (guint n = 0; n < macro->rolls[i].n_rows; n++)
      alea_result_row (result, row++)->heading = macro->rolls[i].label;
  if (macro->chat.first != NULL)
    result->text = fill_in (&macro->chat, slots, result);
  if (macro->has_card)
    result->card = fill_in_card (macro, slots, result);
}

void
alea_formula_print (const AleaFormula *formula, GString *out)
{
  const AleaMacro *macro = formula->macro;

  if (macro == NULL)
    {
      formula->conventions->print (out, formula->root);
      return;
    }
  for (guint i = 0; i < macro->n_rolls; i++)
    {
      const AleaNode *roll = formula->root->children[i];

      /* The brackets of a roll in a comment are part of the text around it. */
      if (roll->kind == ALEA_NODE_INLINE && roll->as.inline_roll.goes_first)
        roll = roll->children[0];
      formula->conventions->print (g_string_append (out, macro->rolls[i].lead), roll);
    }
  g_string_append (out, macro->tail);
}
