/* Listing and finding sheets without loading them, and sheets that a sync tool replaces. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "games/registry.h"
#include "log-support.h"
#include "store/backup/backup.h"
#include "store/files.h"
#include "store/library/games.h"
#include "store/library/search.h"
#include "store/library/writer.h"
#include "support.h"

#define SHEET(name, actions)                                                                       \
  "{\"format\":\"alea-sheet\",\"version\":1,\"name\":\"" name "\",\"actions\":[" actions "]}"
#define ACTION(name) "{\"name\":\"" name "\",\"check\":\"1d20\"}"
#define LONG_AGO 1000

/* In place, and with the time of modification that a tool may give it; 0 is now. */
static void
write_sheet (const char *id, const char *text, time_t modified)
{
  g_autofree char *path = alea_sheets_dup_path (id);
  const struct timespec times[] = { { modified }, { modified } };
  g_auto (AleaDescriptor) file = alea_make_parent_folder (path, NULL) ? g_creat (path, 0600) : -1;

  g_assert_true (alea_write_all (file, text, strlen (text)));
  g_assert_no_errno (utimensat (AT_FDCWD, path, modified ? times : NULL, 0));
}

static GPtrArray *
list_entries (void)
{
  g_autoptr (GStrvBuilder) faults = g_strv_builder_new ();

  return alea_sheets_list_entries (faults);
}

static char *
list_names (GPtrArray *entries)
{
  g_autoptr (GPtrArray) held = entries;
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < held->len; i++)
    g_string_append_printf (names, "%s;", ((AleaSheetEntry *)held->pdata[i])->name);
  return g_string_free (names, FALSE);
}

static void
wait_until_cached (void)
{
  for (gboolean is_cached = FALSE; !is_cached; g_usleep (G_USEC_PER_SEC / 100))
    {
      g_autoptr (GPtrArray) entries = list_entries ();

      is_cached = TRUE;
      for (guint i = 0; i < entries->len; i++)
        is_cached &= ((AleaSheetEntry *)entries->pdata[i])->stamp != 0;
    }
}

static void
test_the_cache_is_used_but_never_misleads (void)
{
  g_autofree char *cache =
      g_build_filename (g_get_user_cache_dir (), "alea", "entries-" ALEA_VERSION ".gvariant", NULL);
  g_autofree char *orc = alea_sheets_dup_path ("orc");
  g_autofree char *data = NULL;
  gsize length;

  write_sheet ("elf", SHEET ("Elf", ""), LONG_AGO);
  write_sheet ("orc", SHEET ("Orc", ""), LONG_AGO);
  wait_until_cached ();

  g_assert_true (g_file_get_contents (cache, &data, &length, NULL));
  *(char *)memmem (data, length, "Orc", 3) = 'U';
  g_assert_true (g_file_set_contents (cache, data, (gssize)length, NULL));
  test_assert_text (list_names (list_entries ()), "Elf;Urc;");

  g_assert_true (g_file_set_contents (cache, data, (gssize)length / 2, NULL));
  test_assert_text (list_names (list_entries ()), "Elf;Orc;");

  write_sheet ("elf", SHEET ("Imp", ""), LONG_AGO);
  test_assert_text (list_names (list_entries ()), "Imp;Orc;");
  write_sheet ("elf", "{oops", LONG_AGO);
  g_assert_no_errno (g_unlink (orc));
  test_assert_text (list_names (list_entries ()), "");
}

static char *
search (const char *current_id, const char *text)
{
  g_autoptr (GPtrArray) entries = list_entries ();
  g_autoptr (GPtrArray) matches = alea_search_buttons (entries, current_id, text, 3);
  GString *found = g_string_new (NULL);

  for (guint i = 0; i < matches->len; i++)
    {
      const AleaButtonMatch *match = matches->pdata[i];

      g_string_append_printf (found, "%s/%s;", match->sheet->id, match->title ? match->title : "");
    }
  return g_string_free (found, FALSE);
}

static void
test_words_may_be_of_the_sheet_or_the_button (void)
{
  g_autoptr (GPtrArray) entries = NULL;

  write_sheet ("goblin", SHEET ("Goblin", ACTION ("Shortbow") "," ACTION ("Scimitar")), 0);
  write_sheet ("boss", SHEET ("Big Goblin", ACTION ("Two\\nScimitars")), 0);
  write_sheet ("ogre", SHEET ("Ogre", ACTION ("Força") "," ACTION ("Scimitar")), 0);

  test_assert_text (search ("ogre", "goblin scim"), "goblin/Scimitar;boss/Two Scimitars;");
  test_assert_text (search ("ogre", " SCIM  goblin"), "goblin/Scimitar;boss/Two Scimitars;");
  test_assert_text (search ("boss", "scim"), "boss/Two Scimitars;goblin/Scimitar;ogre/Scimitar;");
  test_assert_text (search ("ogre", "goblin"), "goblin/;boss/;");
  test_assert_text (search (NULL, "ogre forca"), "ogre/Força;");
  test_assert_text (search ("ogre", ""), "ogre/Força;ogre/Scimitar;boss/;");
  test_assert_text (search ("ogre", "ogre bow"), "");
  test_assert_text (list_names (alea_search_sheets (entries = list_entries (), "gob")),
                    "Goblin;Big Goblin;");
}

static guint
count_notices (AleaLibraryWriter *writer)
{
  g_auto (AleaLibraryNews) news = { 0 };

  alea_library_writer_look (writer, &news);
  g_assert_cmpuint (news.sheets->len, ==, 1);
  return g_strv_length (news.notices);
}

static void
test_an_older_copy_leaves_the_newer_one (void)
{
  g_autoptr (AleaLibraryWriter) writer = alea_library_writer_new ();
  g_autoptr (AleaStoredSheet) opened = NULL;

  write_sheet ("a", SHEET ("First", ""), LONG_AGO);
  alea_library_writer_follow (writer, opened = alea_sheets_open ("a", NULL));
  write_sheet ("a", SHEET ("Second", ""), LONG_AGO + 2);
  g_assert_cmpuint (count_notices (writer), ==, 0);

  write_sheet ("a", SHEET ("Never seen", ""), LONG_AGO + 1);
  g_assert_cmpuint (count_notices (writer), ==, 1);
  test_assert_text (test_read_data ("deleted/a.json"), SHEET ("Second", ""));

  alea_library_writer_put (writer, "a", g_strdup (SHEET ("Edited", "")));
  g_assert_true (alea_library_writer_flush (writer, NULL));
  write_sheet ("a", SHEET ("First", ""), 0);
  g_assert_cmpuint (count_notices (writer), ==, 1);
  test_assert_text (test_read_data ("deleted/a.2.json"), SHEET ("Edited", ""));
}

/* Games */

#define GAME(name, when)                                                                           \
  "{\"format\":\"alea-game\",\"version\":1,\"id\":\"coin\",\"name\":\"" name "\",\"checks\":{"     \
  "\"flip\":{\"label\":\"Flip\",\"dice\":{\"coin\":{\"sides\":2}},\"outcomes\":{"                  \
  "\"tails\":{\"label\":\"Tails\"},\"heads\":{\"label\":\"Heads\",\"when\":\"" when "\"}}}}}"
#define SOUND "sum(coin) == 2"

static char *
write_game (const char *folder, const char *name, const char *text)
{
  char *path = alea_data_path (folder, name, NULL);

  g_assert_true (alea_write_bytes (path, text, strlen (text), NULL));
  return path;
}

static char *
refresh_games (void)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) faults = NULL;

  alea_games_refresh (builder);
  return g_strjoinv ("\n", faults = g_strv_builder_end (builder));
}

static void
assert_faults (const char *pattern)
{
  g_autofree char *faults = refresh_games ();

  if (!g_pattern_match_simple (pattern, faults))
    g_assert_cmpstr (faults, ==, pattern);
}

static void
test_a_game_is_read_again_only_when_it_changes (void)
{
  g_autofree char *path = write_game ("games", "a.json", GAME ("First", SOUND));
  g_autofree char *blanks = g_strnfill (ALEA_MAX_GAME_FILE_SIZE + 1, ' ');
  const AleaGame *first;

  assert_faults ("");
  first = alea_game_find ("coin");
  g_free (write_game ("games", "a.json", GAME ("First", SOUND)));
  assert_faults ("");
  g_assert_true (alea_game_find ("coin") == first);

  g_free (write_game ("games", "a.json", GAME ("Broken", "sum(dime) == 2")));
  assert_faults ("*a.json*checks.flip.outcomes.heads.when*dime*");
  g_free (write_game ("games", "a.json", blanks));
  assert_faults ("*a.json*larger than 256 kB");
  g_assert_true (alea_game_find ("coin") == first);

  g_free (write_game ("games", "a.json", GAME ("Second", SOUND)));
  g_free (write_game ("games", "b.json", GAME ("Twin", SOUND)));
  assert_faults ("*b.json: a.json has the id “coin” already");
  g_assert_cmpstr (alea_game_find ("coin")->title, ==, "Second");
  g_assert_no_errno (g_unlink (path));
  assert_faults ("");
  g_assert_cmpstr (alea_game_find ("coin")->title, ==, "Twin");
}

static const AleaGame *
list_only_game (AleaCatalog *catalog)
{
  g_autoptr (GStrvBuilder) faults = g_strv_builder_new ();
  g_autoptr (GPtrArray) entries = NULL;

  alea_games_refresh (NULL);
  entries = alea_catalog_list (catalog, faults);
  g_assert_cmpuint (entries->len, ==, 1);
  return ((const AleaSheetEntry *)entries->pdata[0])->game;
}

static void
test_the_catalog_follows_a_game (void)
{
  g_autoptr (AleaCatalog) catalog = alea_catalog_new ();
  g_autoptr (AleaCatalog) next = alea_catalog_new ();
  g_autofree char *sheet = alea_sheets_dup_path ("a");

  write_sheet ("a", "{\"format\":\"alea-sheet\",\"version\":1,\"name\":\"A\",\"rules\":\"coin\"}",
               0);
  /* Only then is its entry used again. */
  while (alea_read_stamp (sheet) == 0)
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_assert_true (list_only_game (catalog)->is_missing);
  alea_catalog_save (catalog);
  g_assert_true (list_only_game (next)->is_missing);

  g_free (write_game ("games", "coin.json", GAME ("First", SOUND)));
  g_assert_cmpstr (list_only_game (catalog)->title, ==, "First");
  g_free (write_game ("games", "coin.json", GAME ("Second", SOUND)));
  g_assert_cmpstr (list_only_game (catalog)->title, ==, "Second");
}

static void
test_a_game_is_imported_backed_up_and_restored (void)
{
  g_autofree char *old = write_game ("games", "mine.json", GAME ("First", SOUND));
  g_autofree char *good = write_game ("..", "good.json", GAME ("Second", SOUND));
  g_autofree char *bad = write_game ("..", "bad.json", GAME ("Third", "sum(") ",");
  g_autofree char *backup = alea_data_path ("..", "backup.tar.gz", NULL);
  AleaRestored restored;

  g_assert_true (alea_is_game_file (bad));
  g_assert_null (alea_games_import (bad, NULL));
  g_assert_cmpstr (alea_games_import (good, NULL)->path, ==, old);
  test_assert_text (test_read_data ("games/mine.json"), GAME ("Second", SOUND));
  test_assert_text (test_read_data ("deleted/mine.json"), GAME ("First", SOUND));

  g_assert_true (alea_back_up (backup, &(AleaSelection){ 0 }, NULL));
  g_assert_no_errno (g_unlink (old));
  g_assert_true (alea_restore (backup, &(AleaSelection){ 0 }, &restored, NULL));
  test_assert_text (alea_restored_describe (&restored), "1 game restored.");
  test_assert_text (test_read_data ("games/mine.json"), GAME ("Second", SOUND));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/library/cache", test_the_cache_is_used_but_never_misleads);
  test_add ("/library/search", test_words_may_be_of_the_sheet_or_the_button);
  test_add ("/library/older-copy", test_an_older_copy_leaves_the_newer_one);
  test_add ("/library/games/changes", test_a_game_is_read_again_only_when_it_changes);
  test_add ("/library/games/catalog", test_the_catalog_follows_a_game);
  test_add ("/library/games/import", test_a_game_is_imported_backed_up_and_restored);
  return test_run ();
}
