#include "engine/error.h"

typedef struct
{
  AleaSpan span;
} AleaErrorPrivate;

static void
alea_error_private_init (AleaErrorPrivate *priv)
{
  priv->span = ALEA_NO_SPAN;
}

static void
alea_error_private_copy (const AleaErrorPrivate *from, AleaErrorPrivate *to)
{
  *to = *from;
}

static void
alea_error_private_clear (AleaErrorPrivate *priv)
{
}

G_DEFINE_EXTENDED_ERROR (AleaError, alea_error)

void
alea_set_error (GError **error, AleaError code, AleaSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *valid = NULL;
  va_list arguments;

  if (error == NULL)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* It may quote a file's name, or another library's message that was cut within a character. */
  valid = g_utf8_make_valid (message, -1);
  g_set_error_literal (error, ALEA_ERROR, (int)code, valid);
  alea_error_move (error, span);
}

void
alea_error_move (GError **error, AleaSpan span)
{
  if (error != NULL && *error != NULL && (*error)->domain == ALEA_ERROR)
    alea_error_get_private (*error)->span = span;
}

gboolean
alea_error_get_span (const GError *error, guint *start, guint *end)
{
  g_return_val_if_fail (error != NULL && start != NULL && end != NULL, FALSE);

  if (error->domain != ALEA_ERROR || alea_error_get_private (error)->span.start == G_MAXUINT)
    return FALSE;

  *start = alea_error_get_private (error)->span.start;
  *end = alea_error_get_private (error)->span.end;
  return TRUE;
}

const char *
alea_error_get_kind (const GError *error)
{
  static const char *const kinds[] = { "syntax", "limit", "math", "reference", "faces", "file" };

  return kinds[error->domain == ALEA_ERROR ? error->code : ALEA_ERROR_FILE];
}
