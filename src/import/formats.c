#include <string.h>

#include "import/bestiary/bestiary.h"
#include "import/format.h"
#include "json/reader.h"

/* Deep enough for a list in a wrapper in a wrapper. */
#define MAX_DEPTH 5

/* Another tool costs a file with one of these, and a row here. The first to recognise a node has
 * it.
 */
static const AleaFormat *const formats[] = {
  &alea_format_foundry_pf2e, &alea_format_foundry_dnd5e, &alea_format_foundry_tormenta20,
  &alea_format_pathbuilder,  &alea_format_dndbeyond,     &alea_format_5etools,
  &alea_format_srd,          &alea_format_open5e,        &alea_format_improved_initiative,
};

static void
found_clear (gpointer data)
{
  json_node_unref (((AleaFound *)data)->node);
}

static void
add (GArray *found, const AleaFormat *format, JsonNode *node, JsonNode *siblings)
{
  AleaFound one = { format, json_node_ref (node), siblings };

  g_array_append_val (found, one);
}

static gboolean
take (GArray *found, JsonNode *node, JsonNode *siblings)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats) && JSON_NODE_HOLDS_OBJECT (node); i++)
    {
      JsonNode *creature = formats[i]->recognise (node);

      if (creature == NULL)
        continue;
      add (found, formats[i], creature, siblings);
      return TRUE;
    }
  return FALSE;
}

/* A browser's storage holds each creature as a text. */
static gboolean
take_text (GArray *found, const char *text)
{
  g_autoptr (JsonNode) node = *text == '{' ? alea_json_parse (text, strlen (text), NULL) : NULL;

  return node != NULL && take (found, node, NULL);
}

static void
search (GArray *found, JsonNode *holder, guint depth)
{
  gboolean is_list = JSON_NODE_HOLDS_ARRAY (holder);
  g_autoptr (GList) nodes = is_list ? json_array_get_elements (json_node_get_array (holder))
                                    : json_object_get_values (json_node_get_object (holder));
  g_autoptr (GPtrArray) strangers = g_ptr_array_new ();
  gboolean has_creatures = FALSE;

  for (const GList *link = nodes; link != NULL; link = link->next)
    {
      JsonNode *node = link->data;
      const char *text = alea_json_get_string (node);
      guint before = found->len;

      if (text ? take_text (found, text) : take (found, node, holder))
        has_creatures = TRUE;
      else if (depth < MAX_DEPTH && (JSON_NODE_HOLDS_OBJECT (node) || JSON_NODE_HOLDS_ARRAY (node)))
        search (found, node, depth + 1);
      if (is_list && found->len == before && JSON_NODE_HOLDS_OBJECT (node))
        g_ptr_array_add (strangers, node);
    }

  for (guint i = 0; i < strangers->len && has_creatures; i++)
    add (found, NULL, strangers->pdata[i], holder);
}

GArray *
alea_find_creatures (JsonNode *root, gboolean looks_inside)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (AleaFound));

  g_array_set_clear_func (found, found_clear);
  if (!take (found, root, NULL) && looks_inside &&
      (JSON_NODE_HOLDS_OBJECT (root) || JSON_NODE_HOLDS_ARRAY (root)))
    search (found, root, 1);
  return found;
}
