#include "store/log/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "engine/error.h"

#define BLOCK_SIZE 512
#define BUFFER_SIZE 65536
#define MAX_NAME_SIZE 4096

/* A log shrinks to a fifth even so, several times sooner than at the usual level. */
#define COMPRESSION_LEVEL 2

#define TYPE_FILE '0'
/* GNU tar's entry that holds the name of the next one. */
#define TYPE_LONG_NAME 'L'

typedef struct
{
  char name[100];
  char mode[8];
  char owner[8];
  char group[8];
  char size[12];
  char time[12];
  char checksum[8];
  char type;
  char link[100];
  char magic[8];
  char unused[247];
} Header;

G_STATIC_ASSERT (sizeof (Header) == BLOCK_SIZE);

static const char zeros[2 * BLOCK_SIZE];

static guint
sum_header (Header header)
{
  guint sum = 0;

  memset (header.checksum, ' ', sizeof header.checksum);
  for (gsize i = 0; i < sizeof header; i++)
    sum += ((const guchar *)&header)[i];
  return sum;
}

static gsize
padding_after (gint64 size)
{
  return (gsize)((BLOCK_SIZE - size % BLOCK_SIZE) % BLOCK_SIZE);
}

/* Writing */

struct AleaArchiveWriter
{
  AleaOutput *output;
  GConverter *compressor;
  gint64 n_written;
};

AleaArchiveWriter *
alea_archive_writer_new (AleaOutput *output)
{
  AleaArchiveWriter *writer = g_new0 (AleaArchiveWriter, 1);

  writer->output = output;
  writer->compressor =
      G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, COMPRESSION_LEVEL));
  return writer;
}

void
alea_archive_writer_free (AleaArchiveWriter *writer)
{
  g_object_unref (writer->compressor);
  g_free (writer);
}

static gboolean
compress (AleaArchiveWriter *writer, const char *data, gsize length, GConverterFlags flags,
          GError **error)
{
  GConverterResult result = G_CONVERTER_CONVERTED;
  char buffer[BUFFER_SIZE];

  writer->n_written += (gint64)length;
  while (flags & G_CONVERTER_INPUT_AT_END ? result != G_CONVERTER_FINISHED : length > 0)
    {
      gsize n_read;
      gsize n_made;

      result = g_converter_convert (writer->compressor, data, length, buffer, sizeof buffer, flags,
                                    &n_read, &n_made, error);
      if (result == G_CONVERTER_ERROR || !alea_output_write (writer->output, buffer, n_made, error))
        return FALSE;
      data += n_read;
      length -= n_read;
    }
  return TRUE;
}

gboolean
alea_archive_write (AleaArchiveWriter *writer, const void *data, gsize length, GError **error)
{
  return compress (writer, data, length, G_CONVERTER_NO_FLAGS, error);
}

static gboolean
write_header (AleaArchiveWriter *writer, char type, const char *name, gint64 size, GError **error)
{
  Header header = {
    .mode = "0000600", .owner = "0000000", .group = "0000000", .type = type, .magic = "ustar  "
  };

  g_strlcpy (header.name, name, sizeof header.name);
  g_snprintf (header.time, sizeof header.time, "%011" G_GINT64_MODIFIER "o",
              (guint64)(g_get_real_time () / G_USEC_PER_SEC));
  if (g_snprintf (header.size, sizeof header.size, "%011" G_GINT64_MODIFIER "o", (guint64)size) >=
      (int)sizeof header.size)
    return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s: %s", name, g_strerror (EFBIG));
  g_snprintf (header.checksum, sizeof header.checksum, "%06o", sum_header (header));

  return alea_archive_write (writer, zeros, padding_after (writer->n_written), error) &&
         alea_archive_write (writer, &header, sizeof header, error);
}

gboolean
alea_archive_start_file (AleaArchiveWriter *writer, const char *name, gint64 size, GError **error)
{
  gsize name_size = strlen (name) + 1;

  if (name_size > G_SIZEOF_MEMBER (Header, name) &&
      !(write_header (writer, TYPE_LONG_NAME, "././@LongLink", (gint64)name_size, error) &&
        alea_archive_write (writer, name, name_size, error)))
    return FALSE;
  return write_header (writer, TYPE_FILE, name, size, error);
}

gboolean
alea_archive_finish (AleaArchiveWriter *writer, GError **error)
{
  return alea_archive_write (writer, zeros, padding_after (writer->n_written), error) &&
         compress (writer, zeros, sizeof zeros, G_CONVERTER_INPUT_AT_END, error);
}

/* Reading */

struct AleaArchiveReader
{
  /* Owned by the stream. */
  int descriptor;
  gint64 size;
  GInputStream *stream;
  gint64 n_read;
  gint64 next_header;
  char name[MAX_NAME_SIZE + 1];
};

AleaArchiveReader *
alea_archive_reader_new (const char *path, GError **error)
{
  int descriptor = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  g_autoptr (GZlibDecompressor) decompressor = NULL;
  g_autoptr (GInputStream) file = NULL;
  AleaArchiveReader *reader;
  struct stat status;
  char start[2] = { 0 };

  if (descriptor < 0)
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", g_strerror (errno));
      return NULL;
    }

  file = g_unix_input_stream_new (descriptor, TRUE);
  decompressor = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  reader = g_new0 (AleaArchiveReader, 1);
  reader->descriptor = descriptor;
  reader->size = fstat (descriptor, &status) == 0 ? status.st_size : 0;

  /* Some browsers unzip what they download. A pipe cannot be looked into, and is taken as zipped.
   */
  if (pread (descriptor, start, sizeof start, 0) >= 0 && memcmp (start, "\x1f\x8b", 2) != 0)
    reader->stream = g_object_ref (file);
  else
    reader->stream = g_converter_input_stream_new (file, G_CONVERTER (decompressor));
  return reader;
}

void
alea_archive_reader_free (AleaArchiveReader *reader)
{
  g_object_unref (reader->stream);
  g_free (reader);
}

double
alea_archive_get_fraction_read (const AleaArchiveReader *reader)
{
  return CLAMP ((double)lseek (reader->descriptor, 0, SEEK_CUR) / (double)MAX (reader->size, 1), 0,
                1);
}

static gboolean
fail_as_damaged (const AleaArchiveReader *reader, GError **error)
{
  return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    reader->next_header == 0 ? _ ("It is not a backup made by Alea")
                                             : _ ("The backup is damaged or incomplete"));
}

/* Reads less only at the end of the archive. */
static gboolean
read_up_to (AleaArchiveReader *reader, void *buffer, gsize *length, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (g_input_stream_read_all (reader->stream, buffer, *length, length, cancellable, &cause))
    {
      reader->n_read += (gint64)*length;
      return TRUE;
    }

  if (cause->code == G_IO_ERROR_INVALID_DATA || cause->code == G_IO_ERROR_PARTIAL_INPUT)
    return fail_as_damaged (reader, error);
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
alea_archive_read (AleaArchiveReader *reader, void *buffer, gsize length, GCancellable *cancellable,
                   GError **error)
{
  gsize n_read = length;

  return read_up_to (reader, buffer, &n_read, cancellable, error) &&
         (n_read == length || fail_as_damaged (reader, error));
}

static gboolean
parse_octal (const char *field, gsize size, guint64 *number)
{
  g_autofree char *text = g_strstrip (g_strndup (field, size));

  return g_ascii_string_to_unsigned (text, 8, 0, G_MAXINT64 / 2, number, NULL);
}

static gboolean
read_header (AleaArchiveReader *reader, Header *header, GCancellable *cancellable, GError **error)
{
  char skipped[BUFFER_SIZE];

  while (reader->n_read < reader->next_header)
    if (!alea_archive_read (reader, skipped,
                            (gsize)MIN (reader->next_header - reader->n_read, BUFFER_SIZE),
                            cancellable, error))
      return FALSE;
  return alea_archive_read (reader, header, sizeof *header, cancellable, error);
}

/* The checksum of the whole comes last. */
static gboolean
read_to_end (AleaArchiveReader *reader, GCancellable *cancellable, GError **error)
{
  char buffer[BUFFER_SIZE];

  for (gsize length = sizeof buffer; length == sizeof buffer;)
    if (!read_up_to (reader, buffer, &length, cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
alea_archive_next_file (AleaArchiveReader *reader, const char **name, gint64 *size,
                        GCancellable *cancellable, GError **error)
{
  gboolean has_long_name = FALSE;
  guint64 checksum;
  guint64 length;
  Header header;

  for (*name = NULL; *name == NULL; has_long_name = header.type == TYPE_LONG_NAME)
    {
      if (!read_header (reader, &header, cancellable, error))
        return FALSE;
      if (memcmp (&header, zeros, sizeof header) == 0)
        return read_to_end (reader, cancellable, error);
      if (!parse_octal (header.checksum, sizeof header.checksum, &checksum) ||
          checksum != sum_header (header) ||
          !parse_octal (header.size, sizeof header.size, &length) ||
          (header.type == TYPE_LONG_NAME && length > MAX_NAME_SIZE))
        return fail_as_damaged (reader, error);

      *size = (gint64)length;
      reader->next_header = reader->n_read + *size + (gint64)padding_after (*size);
      if (!has_long_name)
        memcpy (memset (reader->name, 0, sizeof reader->name), header.name, sizeof header.name);
      if (header.type == TYPE_FILE)
        *name = reader->name;
      else if (header.type == TYPE_LONG_NAME &&
               !alea_archive_read (reader, reader->name, length, cancellable, error))
        return FALSE;
    }
  return TRUE;
}
