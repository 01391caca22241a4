#include "store/log/recode.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "store/files.h"

#define BLOCK_SIZE 16384
#define BYTE_ORDER_MARK 0xfeff
#define REPLACEMENT_CHARACTER 0xfffd

typedef enum
{
  FORM_PLAIN,
  FORM_INDENTED,
  FORM_UTF16_LE,
  FORM_UTF16_BE,
} Form;

static Form
detect_form (int file)
{
  char head[16] = { 0 };
  const char *text = head;

  if (pread (file, head, sizeof head - 1, 0) < 4)
    return FORM_PLAIN;
  if (memcmp (head, "\xff\xfe", 2) == 0 || (head[0] && !head[1] && head[2] && !head[3]))
    return FORM_UTF16_LE;
  if (memcmp (head, "\xfe\xff", 2) == 0 || (!head[0] && head[1] && !head[2] && head[3]))
    return FORM_UTF16_BE;

  text += g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;
  if (text[0] != '{' || strspn (text + 1, "\r\n") == 0)
    return FORM_PLAIN;
  return strspn (text + 1 + strspn (text + 1, "\r\n"), " \t\"") > 0 ? FORM_INDENTED : FORM_PLAIN;
}

gboolean
alea_log_needs_recoding (int file)
{
  return detect_form (file) != FORM_PLAIN;
}

typedef struct
{
  GString *out;
  gunichar high_surrogate;
  gboolean is_at_line_start;
  /* The last character written, blanks apart. */
  char last;
} Recoder;

/* Inside an object one closing brace is never followed by an opening one, so that parts two. */
static void
put_byte (Recoder *recoder, char c)
{
  if (c == '\n' || c == '\r')
    recoder->is_at_line_start = TRUE;
  if (recoder->is_at_line_start && g_ascii_isspace (c))
    return;

  if (recoder->is_at_line_start && c == '{' && strchr ("[,:", recoder->last) == NULL)
    g_string_append_c (recoder->out, '\n');
  g_string_append_c (recoder->out, c);
  recoder->is_at_line_start = FALSE;
  if (!g_ascii_isspace (c))
    recoder->last = c;
}

static void
put_unit (Recoder *recoder, gunichar unit)
{
  gunichar high = recoder->high_surrogate;
  char bytes[6];

  recoder->high_surrogate = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
  if (recoder->high_surrogate != 0 || (unit == BYTE_ORDER_MARK && recoder->last == '\0'))
    return;
  if (unit >= 0xdc00 && unit < 0xe000)
    unit = high ? 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00) : REPLACEMENT_CHARACTER;

  for (int i = 0, length = g_unichar_to_utf8 (unit, bytes); i < length; i++)
    put_byte (recoder, bytes[i]);
}

int
alea_log_recode (int file)
{
  g_auto (AleaDescriptor) copy = memfd_create ("log", MFD_CLOEXEC);
  g_autoptr (GString) out = g_string_new (NULL);
  Form form = detect_form (file);
  gssize high_byte = form == FORM_UTF16_LE;
  Recoder recoder = { .out = out };
  guchar block[BLOCK_SIZE];
  gssize length;

  if (copy < 0)
    return -1;

  for (off_t at = 0; (length = pread (file, block, sizeof block, at)) > 0; at += length)
    {
      for (gssize i = 0; form == FORM_INDENTED && i < length; i++)
        put_byte (&recoder, (char)block[i]);
      for (gssize i = 0; form != FORM_INDENTED && i + 1 < length; i += 2)
        put_unit (&recoder, (gunichar)block[i + high_byte] << 8 | block[i + 1 - high_byte]);

      if (!alea_write_all (copy, out->str, out->len))
        return -1;
      g_string_truncate (out, 0);
    }
  return length == 0 && alea_write_all (copy, "\n", 1) ? g_steal_fd (&copy) : -1;
}

gboolean
alea_log_recode_in_place (int file, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *previous = alea_data_path ("previous", "history", name, NULL);
  g_auto (AleaDescriptor) recoded = alea_log_recode (file);

  if (recoded < 0)
    return alea_fail_reading (error, path, errno);
  return alea_write_copy (previous, file, error) && alea_write_copy (path, recoded, error);
}
