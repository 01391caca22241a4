#include "share/message.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "report/export/discord.h"
#include "report/summary.h"
#include "report/veil.h"
#include "json/text.h"
#include "json/writer.h"

/* In UTF-16 code units. With the description's, they stay far below an embed's 6,000. */
#define MAX_USERNAME_LENGTH 80
#define MAX_TITLE_LENGTH 256
#define MAX_HEADLINE_LENGTH 120
#define MAX_DETAILS_LENGTH 400

/* More of either could not fit, and would only take time to write out. */
#define MAX_LINES 400
#define MAX_DICE_ON_A_LINE 400

static const guint colors[] = {
  [ALEA_TONE_PLAIN] = 0x3584e4, [ALEA_TONE_GOOD] = 0x57e389,  [ALEA_TONE_BAD] = 0x9a9996,
  [ALEA_TONE_GREAT] = 0x26a269, [ALEA_TONE_AWFUL] = 0xc01c28, [ALEA_TONE_MIXED] = 0xe5a50a,
};

void
alea_message_clear (AleaMessage *message)
{
  g_clear_pointer (&message->username, g_free);
  g_clear_pointer (&message->embed, g_free);
}

static glong
measure (const char *text)
{
  glong length = 0;

  for (; *text; text = g_utf8_next_char (text))
    length += g_utf8_get_char (text) > G_MAXUINT16 ? 2 : 1;
  return length;
}

static void
cut (GString *text, glong most)
{
  if (measure (text->str) <= most)
    return;

  g_string_truncate (text, alea_measure_utf16_prefix (text->str, most - 1));
  /* Half an escape would show. */
  while (g_str_has_suffix (text->str, "\\"))
    g_string_truncate (text, text->len - 1);
  g_string_append (text, "…");
}

static char *
escape (const char *text, glong most)
{
  GString *out = g_string_new (NULL);

  alea_markdown_write_text (out, text);
  cut (out, most);
  return g_string_free (out, FALSE);
}

/* NULL for a name that Discord is known to refuse. */
static char *
make_username (const char *character)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *folded = NULL;

  alea_plain_markup.write_text (name, character ? character : "");
  cut (name, MAX_USERNAME_LENGTH);
  folded = g_ascii_strdown (g_strstrip (g_strdelimit (name->str, "\n", ' ')), -1);
  if (folded[0] == '\0' || strstr (folded, "clyde") != NULL || strstr (folded, "discord") != NULL)
    return NULL;
  return g_strdup (name->str);
}

/* However long the title is, the outcome is told. */
static void
write_title (const AleaSummary *summary, GString *out)
{
  g_autofree char *headline = alea_summary_dup_headline (summary);
  g_autofree char *outcome = headline ? escape (headline, MAX_HEADLINE_LENGTH) : NULL;
  const char *sign = alea_tone_get_sign (summary->tone);
  g_autofree char *ending =
      outcome ? g_strconcat (" — ", sign, *sign ? " " : "", outcome, NULL) : g_strdup ("");
  g_autofree char *start = escape (summary->title, MAX_TITLE_LENGTH - measure (ending));
  g_autofree char *title = g_strconcat (start, ending, NULL);

  alea_json_string (out, "title", title);
}

/* A footer is shown as it is, without Markdown. */
static void
write_footer (const AleaSummary *summary, AleaOrigin origin, const char *character, GString *out)
{
  const char *source = origin == ALEA_ORIGIN_SEED ? _ ("seeded") : _ ("physical dice");
  g_autoptr (GString) text = g_string_new (NULL);

  if (character != NULL)
    alea_plain_markup.write_text (text, character);
  if (summary->details != NULL)
    alea_plain_markup.write_text (g_string_append (text, text->len > 0 ? " · " : ""),
                                  summary->details);
  cut (text, MAX_DETAILS_LENGTH);
  if (origin != ALEA_ORIGIN_SYSTEM && !g_str_has_suffix (text->str, source))
    g_string_append_printf (text, " · %s", source);

  if (text->len == 0)
    return;
  alea_json_open (out, "footer", '{');
  alea_json_string (out, "text", text->str);
  alea_json_close (out, '}');
}

/* Takes from @summary what the title and the footer have told. */
static void
write_description (AleaSummary *summary, GString *out)
{
  g_autoptr (GString) text = NULL;
  g_autofree char *quoted = NULL;

  summary->title = NULL;
  g_clear_pointer (&summary->details, g_free);
  g_clear_pointer (&summary->verdict, g_free);
  g_ptr_array_set_size (summary->tags, 0);
  g_array_set_size (summary->lines, MIN (summary->lines->len, MAX_LINES));
  for (guint i = 0; i < summary->lines->len; i++)
    {
      AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      if (line->row != NULL && line->row->n_dice > MAX_DICE_ON_A_LINE)
        line->row = NULL;
    }

  /* An embed has a bar of its own. */
  text = g_string_new (quoted = alea_summary_to_discord (summary));
  g_string_replace (text, "\n> ", "\n", 0);
  if (g_strstrip (text->str)[0] != '\0')
    alea_json_string (out, "description", text->str);
}

AleaMessage
alea_message_for_record (const AleaRecord *record, const char *character)
{
  g_autoptr (AleaRecord) shown = alea_record_for_table (record);
  g_autoptr (AleaSummary) summary = shown ? alea_summary_new (shown) : NULL;
  g_autofree char *time = g_date_time_format (record->time, "%Y-%m-%dT%H:%M:%S%:z");
  const char *sheet = alea_record_get_step (record)->sheet;
  GString *embed;

  if (summary == NULL)
    return (AleaMessage){ NULL };

  alea_json_open (embed = g_string_new (NULL), NULL, '{');
  write_title (summary, embed);
  write_footer (summary, record->origin, sheet ? NULL : character, embed);
  alea_json_number (embed, "color", colors[summary->tone]);
  alea_json_string (embed, "timestamp", time);
  write_description (summary, embed);
  alea_json_close (embed, '}');
  return (AleaMessage){ make_username (sheet ? sheet : character), g_string_free (embed, FALSE) };
}

AleaMessage
alea_message_for_test (void)
{
  GString *embed = g_string_new (NULL);

  alea_json_open (embed, NULL, '{');
  alea_json_string (embed, "title", _ ("A test from Alea"));
  alea_json_string (embed, "description", _ ("Public rolls will be posted here."));
  alea_json_number (embed, "color", colors[ALEA_TONE_PLAIN]);
  alea_json_close (embed, '}');
  return (AleaMessage){ NULL, g_string_free (embed, FALSE) };
}

char *
alea_message_dup_body (const AleaMessage *message, gboolean is_edit)
{
  GString *body = g_string_new (NULL);

  alea_json_open (body, NULL, '{');
  if (message->username != NULL && !is_edit)
    alea_json_string (body, "username", message->username);
  alea_json_open (body, "embeds", '[');
  alea_json_raw (body, NULL, message->embed);
  alea_json_close (body, ']');
  alea_json_raw (body, "allowed_mentions", "{\"parse\":[]}");
  alea_json_close (body, '}');
  return g_string_free (body, FALSE);
}
