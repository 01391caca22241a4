#include "play/bonus.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/words.h"

typedef struct
{
  /* With its sign. */
  char *name;
  char *formula;
  /* NULL unless the words name one. */
  char *type;
  gboolean is_damage;
  AleaDialect dialect;
} Bonus;

static void
bonus_clear (Bonus *bonus)
{
  g_free (bonus->name);
  g_free (bonus->formula);
  g_free (bonus->type);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bonus, bonus_clear)

static gboolean
split (Bonus *bonus, const char *text, const AleaGame *game, GError **error)
{
  g_auto (GStrv) tokens = NULL;
  g_autofree char *whole = NULL;
  guint n_tokens;
  guint end = 0;

  if (g_utf8_strlen (text, -1) > ALEA_MAX_BONUS_LENGTH)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("A bonus can have at most %d characters"), ALEA_MAX_BONUS_LENGTH);

  n_tokens = g_strv_length (tokens = alea_split_words (text));
  while (end < n_tokens && !alea_is_word (tokens[end]))
    end++;
  if (end == 0)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Start a bonus with a number or dice, as in +2 flanking or +1d4"));

  whole = alea_join_words (tokens, n_tokens);
  bonus->name = g_strconcat (strchr ("+-", whole[0]) || g_str_has_prefix (whole, "−") ? "" : "+",
                             whole, NULL);
  bonus->formula = alea_join_words (tokens, end);
  bonus->type = alea_join_damage_type (tokens + end, n_tokens - end);
  for (guint i = end; i < n_tokens; i++)
    bonus->is_damage |= alea_word_is_damage (tokens[i]);

  if (bonus->type != NULL && alea_find_damage_type (&game->combat, bonus->type) != NULL)
    bonus->is_damage = TRUE;
  else if (!bonus->is_damage || game->combat.damage_types->len > 0)
    g_clear_pointer (&bonus->type, g_free);
  return TRUE;
}

static AleaFormula *
read_bonus (Bonus *bonus, const char *text, const AleaSheet *sheet, AleaScope *scope,
            GError **error)
{
  g_autoptr (AleaFormula) formula = NULL;

  bonus->dialect = sheet ? sheet->dialect : ALEA_DIALECT_STANDARD;
  if (split (bonus, text, sheet ? sheet->game : alea_game_get_plain (), error))
    formula = alea_read_filled_formula (bonus->formula + (bonus->formula[0] == '+'), bonus->dialect,
                                        scope, error);
  if (formula == NULL || alea_formula_get_expression (formula) != NULL)
    return g_steal_pointer (&formula);

  alea_set_error (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                  _ ("A bonus must give one result, not several"));
  return NULL;
}

gboolean
alea_check_bonus (const char *text, const AleaSheet *sheet, AleaScope *scope, GError **error)
{
  g_auto (Bonus) bonus = { 0 };
  g_autoptr (AleaFormula) formula = read_bonus (&bonus, text, sheet, scope, error);

  return formula != NULL;
}

gboolean
alea_step_take_bonus (AleaStep *step, const char *text, const AleaSheet *sheet, AleaScope *scope,
                      GError **error)
{
  g_auto (Bonus) bonus = { 0 };
  g_autoptr (AleaFormula) formula = read_bonus (&bonus, text, sheet, scope, error);
  g_autoptr (AleaStep) addition = NULL;

  if (formula == NULL)
    return FALSE;
  if (!bonus.is_damage && alea_step_throws_own_dice (step))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” throws its own dice, so a bonus cannot be added to them"),
                      step->game_check->label);

  addition = alea_step_new_blank (NULL, bonus.name, step->game, ALEA_KIND_OTHER);
  if (step->check != NULL && (!bonus.is_damage || step->action == NULL))
    addition->check = g_steal_pointer (&formula);
  else if (step->damage->len == 0)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has nothing to add “%s” to"), step->action, bonus.name);
  else if (!alea_step_add_damage (addition,
                                  &(AleaDamage){ .formula = (char *)formula->text,
                                                 .type = bonus.type,
                                                 .role = ALEA_ROLE_EXTRA },
                                  bonus.dialect, NULL, error))
    return FALSE;
  return alea_step_add_bonus (step, addition, error);
}
