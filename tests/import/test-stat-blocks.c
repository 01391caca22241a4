/* Each file of stat-blocks/ has what it describes beside it, as NAME.expected. Those are
 * model-labelled. */

#include <string.h>

#include "home.h"
#include "import/bestiary/bestiary.h"
#include "import/creature-text.h"
#include "import/import.h"
#include "import/stat-block/stat-block.h"
#include "json/reader.h"

static char *
load (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "import", "stat-blocks", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
describe_text (const char *text)
{
  GString *out = g_string_new (NULL);
  g_autofree char *rest = g_strdup (text);

  while (rest != NULL)
    {
      g_autofree char *block = g_steal_pointer (&rest);
      g_autofree char *description = NULL;
      AleaReading reading;
      AleaCreature creature;

      alea_reading_init (&reading);
      alea_creature_init (&creature, &reading);
      rest = g_strdup (alea_stat_block_read (&creature, block));
      g_string_append (out, description = describe_creature (&creature));
      alea_creature_clear (&creature);
      alea_reading_clear (&reading);
    }
  return g_string_free (out, FALSE);
}

static char *
describe_list (const char *text)
{
  const AleaFormat *const formats[] = { &alea_format_5etools, &alea_format_srd, &alea_format_open5e,
                                        &alea_format_improved_initiative };
  g_autoptr (JsonNode) root = alea_json_parse (text, strlen (text), NULL);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (json_node_get_array (root)); i++)
    for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
      {
        JsonNode *node =
            formats[f]->recognise (json_array_get_element (json_node_get_array (root), i));
        g_autofree char *description = NULL;
        AleaReading reading;
        AleaCreature creature;

        if (node == NULL)
          continue;
        alea_reading_init (&reading);
        alea_creature_init (&creature, &reading);
        creature.game = formats[f]->game;
        creature.siblings = root;
        formats[f]->describe (&creature, node);
        g_string_append_printf (out, "%s: %s", formats[f]->name,
                                description = describe_creature (&creature));
        alea_creature_clear (&creature);
        alea_reading_clear (&reading);
      }
  return g_string_free (out, FALSE);
}

static GStrv
list_samples (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "import", "stat-blocks", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  GStrv list;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (!g_str_has_suffix (name, ".expected"))
      g_strv_builder_add (names, name);
  list = g_strv_builder_end (names);
  g_assert_nonnull (list[0]);
  return list;
}

static void
test_samples (void)
{
  g_auto (GStrv) names = list_samples ();

  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *expected_name = g_strconcat (*name, ".expected", NULL);
      g_autofree char *expected = load (expected_name);
      g_autofree char *text = load (*name);
      gboolean is_list = g_str_has_suffix (*name, ".json");
      g_autofree char *found = is_list ? describe_list (text) : describe_text (text);

      g_assert_cmpstr (found, ==, expected);
      g_assert_true (is_list || alea_text_looks_like_stat_block (text));
    }
}

/* Every line but the first two, which have the name, broken at the last blank before @width. */
static char *
wrap (const char *text, gsize width)
{
  char *wrapped = g_strdup (text);
  char *line = wrapped;
  char *blank = NULL;
  guint n_lines = 0;

  for (char *at = wrapped; *at; at++)
    if (*at == '\n')
      line = at + 1, blank = NULL, n_lines++;
    else if (*at == ' ')
      blank = at;
    else if (n_lines >= 2 && (gsize)(at - line) >= width && blank != NULL)
      *blank = '\n', line = blank + 1, blank = NULL;
  return wrapped;
}

static void
test_any_wrapping (void)
{
  static const char *const names[] = { "5e-2014.txt",       "5e-2024.txt", "5e-2024-web.txt",
                                       "5e-portuguese.txt", "pf2e.txt",    "pf2e-web.txt",
                                       "tormenta20.txt" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *text = load (names[i]);
      g_autofree char *expected = describe_text (text);

      for (gsize width = 32; width < 80; width++)
        {
          g_autofree char *wrapped = wrap (text, width);
          g_autoptr (GString) windows = g_string_new (wrapped);
          g_autofree char *found = NULL;

          g_string_replace (windows, "\n", width % 2 ? " \r\n" : "\033[0m\n\033[1;32m", 0);
          g_assert_cmpstr (found = describe_text (windows->str), ==, expected);
        }
    }
}

static void
test_several (void)
{
  const char *const others[] = { "5e-2014.txt", "pf2e.txt", "tormenta20.txt", "5e-2024.txt",
                                 "5e-markdown.md" };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *found = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *one = load (others[i]);
      g_autofree char *description = describe_text (one);

      g_string_append_printf (text, "%s\n", one);
      g_string_append (expected, description);
    }
  g_assert_cmpstr (found = describe_text (text->str), ==, expected->str);
}

static void
test_not_blocks (void)
{
  static const char *const texts[] = {
    "",
    "1d20+5",
    "d6 Encounter\n1 Two wolves (AC 13, HP 11), Speed 40\n2 A bear (AC 11, HP 34)\n",
    "Armor Class 12",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (alea_text_looks_like_stat_block (texts[i]));
}

static void
test_limit (void)
{
  g_autofree char *block = load ("5e-2024.txt");
  g_autoptr (GString) text = g_string_new (block);
  g_autofree char *found = NULL;

  while (text->len <= ALEA_MAX_STAT_BLOCK_SIZE)
    g_string_append (text, "It howls.\n");
  g_assert_nonnull (
      strstr (found = describe_text (text->str), "error: A stat block can have at most 32 kB"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/stat-blocks/samples", test_samples);
  g_test_add_func ("/stat-blocks/any-wrapping", test_any_wrapping);
  g_test_add_func ("/stat-blocks/several", test_several);
  g_test_add_func ("/stat-blocks/not-blocks", test_not_blocks);
  g_test_add_func ("/stat-blocks/limit", test_limit);
  return test_run ();
}
