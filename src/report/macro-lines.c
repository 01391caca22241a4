#include "report/macro-lines.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/dialect.h"

/* A field's value stands where a total would, unless it is longer than this. */
#define MAX_TOTAL_LENGTH 14

gboolean
alea_result_has_chat (const AleaResult *roll)
{
  g_autofree char *total = NULL;

  if (roll->text == NULL || alea_dialect_get_conventions (roll->dialect)->has_final_text)
    return FALSE;
  total = alea_format_total (alea_result_get_total (roll, 0));
  return !g_str_equal (roll->text, total);
}

const char *
alea_result_get_title (const AleaResult *roll)
{
  if (roll->card != NULL && roll->card->title[0] != '\0')
    return roll->card->title;
  if (roll->label != NULL)
    return roll->label;
  /* Its lines say it better than its source does. */
  if (roll->card != NULL ||
      (alea_dialect_has_macros (roll->dialect) && strchr (roll->notation, '\n') != NULL) ||
      (alea_result_has_chat (roll) && strstr (roll->notation, "[[") != NULL))
    return _ ("Macro");
  return roll->notation;
}

static AleaLine *
add_line (AleaSummary *summary, const char *heading)
{
  g_array_append_vals (summary->lines,
                       &(AleaLine){ .heading = heading && heading[0] ? g_strdup (heading) : NULL },
                       1);
  return &g_array_index (summary->lines, AleaLine, summary->lines->len - 1);
}

static AleaLine *
add_roll (AleaSummary *summary, const char *heading, const AleaResult *roll, guint row)
{
  AleaLine *line = add_line (summary, heading);

  line->result = roll;
  line->row = alea_result_row (roll, row);
  line->outcome = alea_format_total (line->row->total);
  return line;
}

static gboolean
has_letters (const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (g_unichar_isalpha (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

static void
add_field (AleaSummary *summary, const AleaResult *roll, const AleaTemplateRow *field)
{
  guint end = field->first_row + field->n_rows;
  guint n_thrown = 0;
  AleaLine *line;

  for (guint r = field->first_row; r < end; r++)
    n_thrown += alea_result_row (roll, r)->n_dice > 0;

  /* Such as "20 | 9", which only lists its rolls. */
  if (n_thrown > 1 && n_thrown == field->n_rows && !has_letters (field->value))
    {
      for (guint r = field->first_row; r < end; r++)
        add_roll (summary, r == field->first_row ? field->key : NULL, roll, r);
      return;
    }

  line = field->n_rows == 1 && n_thrown == 1
             ? add_roll (summary, field->key, roll, field->first_row)
             : add_line (summary, field->key);
  line->is_text =
      g_utf8_strlen (field->value, -1) > MAX_TOTAL_LENGTH || strchr (field->value, '\n') != NULL;
  g_free (line->outcome);
  line->outcome = g_strdup (field->value);
  for (guint r = field->first_row; field->n_rows > 1 && r < end; r++)
    if (alea_result_row (roll, r)->n_dice > 0)
      add_roll (summary, NULL, roll, r)->role = ALEA_LINE_ROLE_ASIDE;
}

void
alea_summary_add_template (AleaSummary *summary, const AleaResult *roll)
{
  g_autofree gboolean *is_shown = g_new0 (gboolean, roll->rows->len);
  guint start = summary->lines->len;

  for (const AleaTemplateRow *field = roll->card->fields;
       field < roll->card->fields + roll->card->n_fields; field++)
    {
      add_field (summary, roll, field);
      for (guint r = field->first_row; r < field->first_row + field->n_rows; r++)
        is_shown[r] = TRUE;
    }
  for (guint r = 0; r < roll->rows->len; r++)
    if (!is_shown[r] && (alea_result_row (roll, r)->n_dice > 0 || summary->lines->len == start))
      add_roll (summary, alea_result_row (roll, r)->heading, roll, r);
}
