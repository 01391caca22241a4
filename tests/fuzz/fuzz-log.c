/* A log's file, as the list, the search and the exports each read it. */

#include "fuzz.h"
#include "store/log/export.h"
#include "store/log/logs.h"
#include "store/log/reader.h"

static void
page_through (AleaLogFile *file, AleaFilter *filter)
{
  g_autoptr (AleaLogReader) reader = alea_log_reader_new (file, filter);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (AleaLogEntry));
  AleaLogFaults faults = { 0 };

  while (!alea_log_reader_is_done (reader))
    if (!alea_log_reader_read (reader, 3, entries, NULL))
      g_error ("A log's content made it unreadable");

  for (guint i = 0; filter == NULL && i < entries->len; i++)
    {
      g_autoptr (AleaRecord) record =
          alea_log_entry_load (&g_array_index (entries, AleaLogEntry, i), file, &faults, NULL);

      if (record == NULL)
        continue;
      fuzz_show (record);
      fuzz_amend (record, g_array_index (entries, AleaLogEntry, i).length);
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *path = fuzz_write_file ("history/default.jsonl", data, size);
  g_autofree char *output = fuzz_write_file ("export", data, 0);
  g_autoptr (AleaFilter) filter = alea_filter_new (
      &(AleaFilterTerms){ .text = "ação", .since = "2000-01-01", .only_crits = size % 2 == 1 });
  g_autoptr (AleaLogFile) file = alea_log_file_open (ALEA_DEFAULT_LOG, path, NULL, NULL);
  g_autoptr (GPtrArray) logs = alea_logs_list (NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert (file != NULL && logs != NULL);
  page_through (file, NULL);
  page_through (file, filter);
  if (!alea_export (&(AleaSelection){ .includes_events = size % 5 != 0 },
                    size % (ALEA_EXPORT_CSV_SEMICOLONS + 1), output, NULL, &error))
    fuzz_check_error (error, NULL);
  return 0;
}
