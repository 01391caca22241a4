#include "app/results/pinned-title.h"

#include <glib/gi18n.h>

#include "report/lead.h"
#include "json/text.h"

#define MAX_PART_LENGTH 80

static void
append_part (GString *markup, const char *text, gboolean is_bold)
{
  g_autofree char *line =
      text ? g_strdelimit (alea_shorten (text, MAX_PART_LENGTH), "\r\n", ' ') : NULL;
  g_autofree char *escaped = line ? g_markup_escape_text (line, -1) : NULL;

  if (escaped != NULL)
    g_string_append_printf (markup, "%s%s%s%s", markup->len > 0 ? " · " : "", is_bold ? "<b>" : "",
                            escaped, is_bold ? "</b>" : "");
}

static char *
write_markup (AleaRollItem *item)
{
  const AleaSummary *summary = alea_roll_item_get_summary (item);
  g_autofree char *lead = alea_summary_dup_lead (summary, alea_roll_item_get_record (item));
  GString *markup = g_string_new (NULL);

  append_part (markup, summary->title, TRUE);
  append_part (markup, alea_roll_item_get_private (item) ? _ ("Secret") : NULL, FALSE);
  append_part (markup, summary->is_natural ? NULL : lead, FALSE);
  for (guint i = 0; i < summary->calls->len; i++)
    {
      const AleaCall *call = &g_array_index (summary->calls, AleaCall, i);
      g_autofree char *text = g_strjoin (" ", call->number, call->label, NULL);

      append_part (markup, text, FALSE);
    }
  return g_string_free (markup, FALSE);
}

void
alea_pin_title (GtkLabel *label, AleaRollItem *item)
{
  g_autofree char *markup = item ? write_markup (item) : NULL;

  if (markup != NULL && !g_str_equal (markup, gtk_label_get_label (label)))
    gtk_label_set_markup (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), markup != NULL);
}
