#include <glib/gi18n.h>

#include "cli/command-sheet.h"
#include "cli/terminal.h"
#include "store/import/batch.h"
#include "store/library/catalog.h"
#include "json/text.h"

typedef struct
{
  gboolean json;
  gboolean is_dry_run;
  gboolean is_new;
  gboolean undoes;
  gboolean is_many;
  /* About the sheets that were there before; told once. */
  GStrv remarks;
} Options;

static void
report (const AleaSheet *sheet, GStrv own_warnings, Options *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) remarks = g_steal_pointer (&options->remarks);
  g_auto (GStrv) warnings = NULL;

  if (own_warnings != NULL)
    g_strv_builder_addv (builder, (const char **)own_warnings);
  if (remarks != NULL)
    g_strv_builder_addv (builder, (const char **)remarks);
  warnings = g_strv_builder_end (builder);

  alea_print_sheet (sheet, NULL, (const char *const *)warnings, options->json);
  for (GStrv warning = warnings; *warning != NULL && !options->json; warning++)
    alea_warn (*warning);
}

static AleaExit
undo (const char *name, Options *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaStoredSheet) stored = alea_sheets_find (name, &error);
  g_autoptr (AleaSheet) earlier = stored ? alea_import_load_earlier (stored, &error) : NULL;

  if (earlier == NULL || (!options->is_dry_run && !alea_import_replace (stored, earlier, &error)))
    return alea_refuse (error, NULL, options->json);
  report (earlier, NULL, options);
  return ALEA_EXIT_DONE;
}

/* Of many, people are told only the names. */
static gboolean
saved_cb (const AleaBatchItem *item, gpointer data)
{
  Options *options = data;
  g_autoptr (AleaImport) import = NULL;

  if (options->json || !options->is_many)
    {
      if ((import = alea_batch_item_open (item, NULL)) != NULL)
        report (import->sheet, import->warnings, options);
      return TRUE;
    }

  alea_print_plain (item->entry->name);
  for (GStrv warning = item->warnings; *warning != NULL; warning++)
    {
      g_autofree char *line =
          g_strdup_printf (C_ ("warning", "%s: %s"), item->entry->name, *warning);

      alea_warn (line);
    }
  return TRUE;
}

static AleaExit
import_files (const char *const *paths, Options *options)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  g_autoptr (AleaBatch) batch = alea_batch_new ();
  g_autoptr (GPtrArray) sheets = NULL;
  AleaExit status = ALEA_EXIT_DONE;

  alea_batch_read (batch, paths, NULL);
  options->is_many = alea_batch_is_many (batch);
  if (batch->items->len > 0)
    {
      sheets = alea_sheets_list_entries (remarks);
      options->remarks = g_strv_builder_end (remarks);
      if (!options->is_new)
        alea_batch_match (batch, sheets);
      alea_batch_save (batch, sheets, &(AleaBatchOptions){ options->is_dry_run, saved_cb, options },
                       NULL);
    }

  for (GStrv remark = options->remarks; remark != NULL && *remark != NULL && !options->json;
       remark++)
    alea_warn (*remark);
  g_clear_pointer (&options->remarks, g_strfreev);
  for (guint i = 0; i < batch->faults->len; i++)
    status = alea_refuse (batch->faults->pdata[i], NULL, options->json);
  return status;
}

AleaExit
alea_command_sheet_import (int argc, char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &options.is_dry_run,
      N_ ("Show the sheet without saving it"), NULL },
    { "new", 0, 0, G_OPTION_ARG_NONE, &options.is_new,
      N_ ("Make a new sheet even if the character has one"), NULL },
    { "undo", 0, 0, G_OPTION_ARG_NONE, &options.undoes,
      N_ ("Take a sheet’s name for FILE, and undo its last update"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = alea_parse_arguments (argc, argv, N_ ("sheet import FILE…"), entries,
                                                  NULL, &options.json, ALEA_SOME_OPERANDS);

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (options.undoes && options.is_new)
    return alea_wrong_usage (_ ("--undo and --new cannot be used together"));
  if (options.undoes && operands[1] != NULL)
    return alea_wrong_usage (
        _ ("There are too many arguments; put quotes around one that has spaces"));
  for (GStrv operand = operands; *operand != NULL && !options.undoes; operand++)
    if (g_str_equal (*operand, "-"))
      alea_replace_text (operand, "/dev/stdin");
  return options.undoes ? undo (operands[0], &options)
                        : import_files ((const char *const *)operands, &options);
}
