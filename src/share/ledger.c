#include "share/ledger.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "share/address.h"
#include "store/files.h"
#include "json/reader.h"
#include "json/text.h"

/* About three times what the remembered posts take once their earlier lines are gone. */
#define TIDYING_SIZE 2000000

/* Parted by tabs, which none of them can hold. */
enum
{
  /* With a "?" after it if there may be a stray message. */
  FIELD_STATE,
  FIELD_FIRST_ID,
  FIELD_ROLL_ID,
  FIELD_MESSAGE_ID,
  FIELD_NOT_BEFORE,
  FIELD_USERNAME,
  FIELD_EMBED,
  N_FIELDS,
};

static const char *const state_names[] = { "none", "waiting", "posted", "unsent" };

static void
post_free (gpointer data)
{
  AleaPost *post = data;

  g_free (post->first_id);
  g_free (post->roll_id);
  g_free (post->message_id);
  alea_message_clear (&post->message);
  g_free (post);
}

AleaPost *
alea_ledger_find (const AleaLedger *ledger, const char *roll_id)
{
  return roll_id ? g_hash_table_lookup (ledger->by_id, roll_id) : NULL;
}

AleaPost *
alea_ledger_enter (AleaLedger *ledger, const char *roll_id, const char *replaced_id)
{
  AleaPost *post = alea_ledger_find (ledger, roll_id);

  if (post == NULL && (post = alea_ledger_find (ledger, replaced_id)) == NULL)
    {
      g_ptr_array_add (ledger->posts, post = g_new0 (AleaPost, 1));
      post->first_id = g_strdup (replaced_id ? replaced_id : roll_id);
      g_hash_table_insert (ledger->by_id, g_strdup (post->first_id), post);
    }
  alea_replace_text (&post->roll_id, roll_id);
  g_hash_table_insert (ledger->by_id, g_strdup (roll_id), post);
  return post;
}

static const char *
or_empty (const char *text)
{
  return text ? text : "";
}

static const char *
or_null (const char *text)
{
  return text[0] != '\0' ? text : NULL;
}

static void
write_line (const AleaLedger *ledger, const AleaPost *post, GString *out)
{
  g_string_append_printf (out, "%s%s\t%s\t%s\t%s\t%" G_GINT64_FORMAT "\t%s\t%s\n",
                          state_names[post->state], post->may_have_stray ? "?" : "", post->first_id,
                          post->roll_id, or_empty (post->message_id), ledger->not_before,
                          or_empty (post->message.username), or_empty (post->message.embed));
}

/* FALSE if the line is damaged. */
static gboolean
check_line (GStrv fields, AleaPostState *state)
{
  g_autoptr (JsonNode) embed = NULL;
  g_autofree char *name = NULL;

  if (g_strv_length (fields) != N_FIELDS || !g_utf8_validate (fields[FIELD_USERNAME], -1, NULL) ||
      (or_null (fields[FIELD_MESSAGE_ID]) && !alea_is_snowflake (fields[FIELD_MESSAGE_ID])))
    return FALSE;
  if (or_null (fields[FIELD_EMBED]) != NULL &&
      (embed = alea_json_parse (fields[FIELD_EMBED], strlen (fields[FIELD_EMBED]), NULL)) == NULL)
    return FALSE;

  name = g_strndup (fields[FIELD_STATE], strcspn (fields[FIELD_STATE], "?"));
  for (*state = 0; *state < G_N_ELEMENTS (state_names); (*state)++)
    if (g_str_equal (name, state_names[*state]))
      return TRUE;
  return FALSE;
}

static AleaPost *
take_line (AleaLedger *ledger, GStrv fields, AleaPostState state)
{
  AleaPost *post = alea_ledger_enter (ledger, fields[FIELD_ROLL_ID], fields[FIELD_FIRST_ID]);

  post->state = state == ALEA_POST_WAITING ? ALEA_POST_UNSENT : state;
  post->may_have_stray = g_str_has_suffix (fields[FIELD_STATE], "?");
  alea_replace_text (&post->message_id, or_null (fields[FIELD_MESSAGE_ID]));
  alea_replace_text (&post->message.username, or_null (fields[FIELD_USERNAME]));
  alea_replace_text (&post->message.embed, or_null (fields[FIELD_EMBED]));
  return post;
}

/* The damaged line may have told that one of them was made private. */
static void
drop_unsent (AleaLedger *ledger)
{
  for (guint i = 0; i < ledger->posts->len; i++)
    {
      AleaPost *post = ledger->posts->pdata[i];

      if (post->message.embed != NULL)
        post->state = post->message_id ? ALEA_POST_POSTED : ALEA_POST_NONE;
      alea_message_clear (&post->message);
    }
}

/* Whether a line that came after opening is another program's news, and not one of our own. */
static gboolean
is_news (const AleaLedger *ledger, GStrv fields, AleaPostState state)
{
  const AleaPost *post = alea_ledger_find (ledger, fields[FIELD_FIRST_ID]);

  return state == ALEA_POST_POSTED &&
         (post == NULL || (post->state == ALEA_POST_UNSENT && post->message_id == NULL));
}

/* @news is NULL while opening. */
static void
read_lines (AleaLedger *ledger, GPtrArray *news)
{
  FILE *file = g_fopen (ledger->path, "rbe");
  g_autofree char *line = NULL;
  gsize size = 0;
  GStatBuf status;

  if (file == NULL)
    return;
  if (g_stat (ledger->path, &status) == 0 && status.st_size < ledger->offset)
    ledger->offset = 0;

  (void)fseeko (file, ledger->offset, SEEK_SET);
  for (gssize length; (length = getline (&line, &size, file)) > 0; ledger->offset += length)
    {
      g_auto (GStrv) fields = NULL;
      gboolean is_whole = line[length - 1] == '\n';
      AleaPostState state = ALEA_POST_NONE;

      line[strcspn (line, "\r\n")] = '\0';
      fields = g_strsplit (line, "\t", -1);
      if (!is_whole || !check_line (fields, &state))
        {
          if (news == NULL)
            drop_unsent (ledger);
          continue;
        }

      ledger->not_before =
          MAX (ledger->not_before, g_ascii_strtoll (fields[FIELD_NOT_BEFORE], NULL, 10));
      if (news == NULL)
        take_line (ledger, fields, state);
      else if (is_news (ledger, fields, state))
        g_ptr_array_add (news, take_line (ledger, fields, state));
    }
  (void)fclose (file);
}

static void
tidy (AleaLedger *ledger)
{
  guint n_posts = ledger->posts->len;
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = n_posts - MIN (n_posts, ALEA_MAX_REMEMBERED_POSTS); i < n_posts; i++)
    write_line (ledger, ledger->posts->pdata[i], lines);
  if (alea_write_bytes (ledger->path, lines->str, lines->len, NULL))
    ledger->offset = (goffset)lines->len;
}

AleaLedger *
alea_ledger_open (const char *path)
{
  AleaLedger *ledger = g_new0 (AleaLedger, 1);

  ledger->path = g_strdup (path);
  ledger->posts = g_ptr_array_new_with_free_func (post_free);
  ledger->by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  read_lines (ledger, NULL);
  if (ledger->offset > TIDYING_SIZE)
    tidy (ledger);
  return ledger;
}

void
alea_ledger_free (AleaLedger *ledger)
{
  g_hash_table_unref (ledger->by_id);
  g_ptr_array_unref (ledger->posts);
  g_free (ledger->path);
  g_free (ledger);
}

GPtrArray *
alea_ledger_catch_up (AleaLedger *ledger)
{
  GPtrArray *news = g_ptr_array_new ();

  read_lines (ledger, news);
  return news;
}

/* One write and no sync, so that it takes no time that a player would notice. */
void
alea_ledger_store (AleaLedger *ledger, const AleaPost *post)
{
  g_auto (AleaDescriptor) file =
      g_open (ledger->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  g_autoptr (GString) line = g_string_new (NULL);

  write_line (ledger, post, line);
  /* Without this line, the earlier ones could offer a roll that is private by now. */
  if (file < 0 || !alea_write_all (file, line->str, line->len))
    (void)g_unlink (ledger->path);
}
