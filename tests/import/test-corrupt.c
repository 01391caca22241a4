/* Gives each field of each fixture a wrong value. The import must then be refused with a reason, or
 * give a sheet whose every button works. Other files can be named on the command line. */

#include "import/import.h"
#include "import/merge.h"
#include "play/plan.h"
#include "store/files.h"

#define MAX_TRIES 400

static const char wrong_values[] =
    "[null, true, \"\", \"x\", \"@mod+@for\", \"1/0\", \"9999d9999\", -1, 0, 2.5, 999999, 1e300, [], {},"
    " [[]], [{}], [7], {\"a\": 1}]";

/* A copy of @node with @value in place of the field at which *@countdown reaches 0. */
static JsonNode *
damage (JsonNode *node, int *countdown, JsonNode *value)
{
  JsonNode *copy;

  if ((*countdown)-- == 0)
    return json_node_copy (value);
  if (!JSON_NODE_HOLDS_ARRAY (node) && !JSON_NODE_HOLDS_OBJECT (node))
    return json_node_copy (node);

  copy = json_node_new (JSON_NODE_TYPE (node));
  if (JSON_NODE_HOLDS_ARRAY (node))
    {
      g_autoptr (GList) items = json_array_get_elements (json_node_get_array (node));

      json_node_take_array (copy, json_array_new ());
      for (const GList *item = items; item != NULL; item = item->next)
        json_array_add_element (json_node_get_array (copy), damage (item->data, countdown, value));
    }
  else
    {
      JsonObject *object = json_node_get_object (node);
      g_autoptr (GList) names = json_object_get_members (object);

      json_node_take_object (copy, json_object_new ());
      for (const GList *name = names; name != NULL; name = name->next)
        json_object_set_member (
            json_node_get_object (copy), name->data,
            damage (json_object_get_member (object, name->data), countdown, value));
    }
  return copy;
}

static void
assert_works (const AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      g_autoptr (GError) error = NULL;
      AleaRequest request = { .sheet_id = "sheet",
                              .action = sheet->actions->pdata[i],
                              .choices = &(AleaChoices){ .target = NAN },
                              .times = 1,
                              .is_quote = TRUE };
      g_autoptr (AleaPlan) plan = alea_plan_new (&request, sheet, scope, &error);

      g_assert_no_error (error);
      g_assert_nonnull (plan);
    }
}

/* With no edits to keep, an update must leave just the new file's buttons. */
static void
assert_updates (const AleaSheet *sheet, const AleaSheet *imported)
{
  g_autoptr (GPtrArray) conflicts = alea_conflicts_new ();
  g_autoptr (AleaSheet) merged = alea_sheet_merge (sheet, imported, NULL, conflicts, NULL);

  g_assert_cmpuint (conflicts->len, ==, 0);
  g_assert_cmpuint (merged->actions->len, ==, imported->actions->len);
  for (guint i = 0; i < imported->actions->len; i++)
    {
      const AleaAction *action = imported->actions->pdata[i];

      g_assert_cmpstr (((AleaAction *)alea_find_by_name (merged->actions, action->name))->check, ==,
                       action->check);
    }
}

static void
test_file (gconstpointer path)
{
  g_autoptr (JsonNode) whole = alea_read_json_file (path, NULL);
  int countdown = -1;
  g_autoptr (JsonNode) copy = damage (whole, &countdown, NULL);
  int n_nodes = -1 - countdown;
  g_autoptr (AleaImport) sound = alea_import_from_json (copy, "file", NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 1);
  int n_refused = 0;

  for (int i = 0; i < n_nodes; i += 1 + n_nodes / MAX_TRIES)
    {
      g_autoptr (JsonNode) values = json_from_string (wrong_values, NULL);
      JsonArray *choices = json_node_get_array (values);
      JsonNode *value = json_array_get_element (
          choices, g_rand_int_range (random, 0, (int)json_array_get_length (choices)));
      g_autoptr (JsonNode) root = NULL;
      g_autoptr (AleaImport) import = NULL;
      g_autoptr (GError) error = NULL;

      countdown = i;
      root = damage (whole, &countdown, value);
      if ((import = alea_import_from_json (root, "file", &error)) == NULL)
        {
          g_assert_error (error, ALEA_ERROR, ALEA_ERROR_FILE);
          n_refused++;
          continue;
        }
      assert_works (import->sheet);
      assert_updates (sound->sheet, import->sheet);
    }
  g_assert_cmpint (n_refused, >, 0);
  g_assert_cmpint (n_refused, <, n_nodes / 2);
}

static void
add_file (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *name = g_strconcat ("/corrupt/", base, NULL);

  g_test_add_data_func_full (name, g_strdup (path), test_file, g_free);
}

int
main (int argc, char **argv)
{
  g_autofree char *fixtures = NULL;
  g_autoptr (GDir) folder = NULL;

  g_test_init (&argc, &argv, NULL);
  for (int i = 1; i < argc; i++)
    add_file (argv[i]);

  fixtures = g_test_build_filename (G_TEST_DIST, "import", "fixtures", NULL);
  folder = g_dir_open (fixtures, 0, NULL);
  for (const char *name; argc == 1 && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (fixtures, name, NULL);

      add_file (path);
    }
  return g_test_run ();
}
