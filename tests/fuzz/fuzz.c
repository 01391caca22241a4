#include "fuzz.h"
#include "rolling.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>

#include "engine/explain.h"
#include "engine/notation/pool-builder.h"
#include "engine/notation/rivals.h"
#include "engine/rewrite.h"
#include "play/record-json.h"
#include "report/summary.h"

/* A roll of a million dice is legal but takes seconds here, and the limits have their own tests. */
#define MAX_DICE_TO_SHOW 3000
#define MAX_WRITTEN_DICE 20000

static char *scratch_folder;

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

static void
remove_scratch_folder (void)
{
  nftw (scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  g_free (scratch_folder);
}

/* GLib ends with a trap, for which libFuzzer would not save the input. */
static void
trap_cb (int number)
{
  abort ();
}

__attribute__ ((constructor)) static void
set_up (void)
{
  (void)signal (SIGTRAP, trap_cb);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  scratch_folder = g_dir_make_tmp ("alea-fuzz-XXXXXX", NULL);
  g_assert (scratch_folder != NULL);
  g_setenv ("XDG_DATA_HOME", scratch_folder, TRUE);
  (void)atexit (remove_scratch_folder);
}

char *
fuzz_write_file (const char *name, const uint8_t *data, size_t size)
{
  char *path = g_build_filename (scratch_folder, "alea", name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  if (!g_file_set_contents_full (path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                 0600, NULL))
    g_error ("Cannot write %s", path);
  return path;
}

static void
check_text (const char *text)
{
  g_assert (text != NULL && g_utf8_validate (text, -1, NULL));
}

void
fuzz_check_error (const GError *error, const char *text)
{
  guint start;
  guint end;

  g_assert (error != NULL && error->message[0] != '\0');
  check_text (error->message);
  if (text != NULL && g_utf8_validate (text, -1, NULL) && alea_error_get_span (error, &start, &end))
    g_assert (start <= end && end <= g_utf8_strlen (text, -1));
}

AleaScope *
fuzz_scope_new (void)
{
  AleaScope *scope = alea_scope_new (ALEA_DIALECT_STANDARD);

  alea_scope_set (scope, "a", "-3");
  alea_scope_set (scope, "b", "@a/2");
  alea_scope_set (scope, "c", "2d6kh1+@a");
  alea_scope_set (scope, "d", "1+");
  alea_scope_set (scope, "e", "@e");
  return scope;
}

void
fuzz_show (const AleaRecord *record)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (record);
  g_autoptr (GString) shown = g_string_new (NULL);

  alea_summary_write (summary, &alea_plain_markup, shown);
  alea_record_report (record, TRUE, shown);
  check_text (shown->str);
}

void
fuzz_record (const AleaRecord *record)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (AleaRecord) loaded = NULL;
  g_autoptr (GError) error = NULL;

  fuzz_show (record);
  alea_record_store (record, line);
  if ((loaded = alea_record_load (line->str, line->len, &error)) == NULL)
    g_error ("A stored roll does not read back: %s\n%s", error ? error->message : "", line->str);
  g_assert (loaded->outcomes->len == record->outcomes->len);
}

static void
rewrite (AleaFormula *formula)
{
  AleaFormula *rewritten[] = {
    alea_formula_simplify (formula, NULL),
    alea_formula_add (formula, formula, NULL),
    alea_formula_add_spare_dice (formula, 1, 20, TRUE, NULL),
    alea_formula_multiply_dice (formula, 2, NULL),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rewritten); i++)
    {
      if (rewritten[i] != NULL)
        check_text (rewritten[i]->text);
      alea_formula_unref (rewritten[i]);
    }
}

static void
roll (AleaFormula *formula)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (g_str_hash (formula->text));
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaRecord) record = test_roll_typed (formula, source, &error);

  if (record == NULL)
    fuzz_check_error (error, formula->text);
  else if (alea_record_get_typed_roll (record)->dice->len +
               alea_record_get_typed_roll (record)->rows->len <=
           MAX_DICE_TO_SHOW)
    fuzz_record (record);
}

void
fuzz_notation (const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaFormula) formula = alea_formula_parse_typed (text, dialect, scope, &error);
  g_autofree char *words = NULL;

  if (dialect == ALEA_DIALECT_AUTO && g_utf8_validate (text, -1, NULL))
    {
      g_autofree char *longer = alea_add_die_to_text (text, "d6", dialect, scope);

      check_text (longer);
      alea_formula_unref (alea_find_other_reading (text, dialect, formula, scope));
    }
  if (formula == NULL)
    {
      fuzz_check_error (error, text);
      return;
    }

  words = alea_formula_explain (formula);
  check_text (words);
  rewrite (formula);
  if (formula->written_dice <= MAX_WRITTEN_DICE)
    roll (formula);
}
