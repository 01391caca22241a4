store_sources += files(
  '../export-csv.c',
  '../export-documents.c',
  '../export.c',
  '../history.c',
  '../output.c',
)
