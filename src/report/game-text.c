#include "report/game-text.h"

#include <glib/gi18n-lib.h>

#include "play/wording.h"

static void
add_input (GString *out, const AleaInput *input)
{
  /* Translators: an input of a game's check: its id, its label, its range and its default. */
  g_string_append_printf (g_string_append (out, "\n  "), _ ("%s (%s): %d to %d, usually %d"),
                          input->id, input->label, input->min, input->max, input->usual);
  if (input->may_be_untold)
    g_string_append_printf (out, "; %s", _ ("0 means not given"));
  for (int i = 0; input->names != NULL && input->names[i] != NULL; i++)
    g_string_append_printf (out, "%s %d %s", i == 0 ? ";" : ",", input->min + i, input->names[i]);
}

/* Each item starts with its id and its label. */
static void
add_list (GString *out, const char *heading, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const char *const *item = items->pdata[i];

      g_string_append_printf (out, "%s%s %s", i == 0 ? "\n  " : "", i == 0 ? heading : ",",
                              item[0]);
      if (item[1] != NULL)
        g_string_append_printf (out, " (%s)", item[1]);
    }
}

char *
alea_game_describe_checks (const AleaGame *game)
{
  GString *out = g_string_new (NULL);

  g_string_printf (out, "%s (%s)", game->name, game->title);
  for (guint c = 0; c < game->checks->len; c++)
    {
      const AleaGameCheck *check = game->checks->pdata[c];

      g_string_append_printf (out, "\n\n%s (%s)", check->id, check->label);
      if (check->judges_formula)
        g_string_append_printf (out, "\n  %s", _ ("Judges the formula of a sheet’s button"));
      for (guint i = 0; !check->judges_formula && i < check->inputs->len; i++)
        add_input (out, check->inputs->pdata[i]);
      add_list (out, _ ("Outcomes:"), check->outcomes);
      add_list (out, _ ("Tags:"), check->tags);
      add_list (out, _ ("Readings:"), check->readouts);
      add_list (out, _ ("Follow-ups:"), check->follow_ups);
    }
  return g_string_free (out, FALSE);
}

char *
alea_symbols_describe (const char *symbols)
{
  static const char *const known[] = {
    NC_ ("a symbol", "success"), NC_ ("a symbol", "advantage"), NC_ ("a symbol", "triumph"),
    NC_ ("a symbol", "failure"), NC_ ("a symbol", "threat"),    NC_ ("a symbol", "despair"),
    NC_ ("a symbol", "light"),   NC_ ("a symbol", "dark"),      NC_ ("a symbol", "eye"),
    NC_ ("a symbol", "rune"),    NC_ ("a symbol", "effect"),    NULL,
  };
  g_auto (GStrv) names = g_strsplit (symbols, " ", -1);
  GString *text = g_string_new (NULL);

  for (GStrv name = names; *name != NULL; name++)
    if (**name != '\0')
      g_string_append_printf (text, "%s%s", text->len > 0 ? " + " : "",
                              g_strv_contains (known, *name)
                                  ? g_dpgettext2 (GETTEXT_PACKAGE, "a symbol", *name)
                                  : *name);
  return g_string_free (text->len > 0 ? text : g_string_append (text, C_ ("a symbol", "blank")),
                        FALSE);
}
