/* Reading the `builders` of a game's file. */

#include "sheet/builders.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

#include "sheet/templates.h"
#include "json/reader.h"

#define MAX_BUILDERS 4
#define MAX_PICKERS 32
#define MAX_CHOICES 64
#define MAX_PARTS 64
#define MAX_VALUES 16

static const char *const die_labels[] = { "d2",  "d3",  "d4",  "d6",   "d8",
                                          "d10", "d12", "d20", "d100", NULL };

void
alea_builder_free (AleaBuilder *builder)
{
  alea_game_memory_free (builder->memory);
  json_node_unref (builder->root);
  g_free (builder);
}

/* One text, or a list of them. */
static const char *const *
read_texts (AleaMember member)
{
  const char **texts;

  if (JSON_NODE_HOLDS_ARRAY (member.node) &&
      json_array_get_length (json_node_get_array (member.node)) > 0)
    return alea_member_read_labels (member, MAX_CHOICES);
  texts = alea_game_memory_take (member.reader->memory, const char *, 2);
  texts[0] = alea_member_read_text (member);
  return texts;
}

/* They may be only about the pickers that the builder has so far. */
static GPtrArray *
read_tests (const AleaBuilder *builder, AleaMember owner)
{
  GPtrArray *tests = alea_game_memory_new_list (builder->memory);

  for (int must_match = FALSE; must_match <= TRUE; must_match++)
    {
      g_autoptr (GArray) members = alea_member_list_members (
          alea_member_get (owner, must_match ? "when" : "unless"), MAX_PICKERS);

      for (guint i = 0; i < members->len; i++)
        {
          AleaMember member = alea_member_at (members, i);
          AleaPickerTest *test = alea_game_memory_take (builder->memory, AleaPickerTest, 1);

          if (alea_find_id (builder->pickers, member.name) < 0)
            alea_member_fail (member, _ ("No picker before this is named “%s”"), member.name);
          *test =
              (AleaPickerTest){ alea_member_keep_name (member), read_texts (member), must_match };
          g_ptr_array_add (tests, test);
        }
    }
  return tests;
}

static void
read_choices (AleaPicker *picker, AleaMember member)
{
  gboolean is_list = JSON_NODE_HOLDS_ARRAY (member.node);
  g_autoptr (GArray) choices =
      (is_list ? alea_member_list_items : alea_member_list_members) (member, MAX_CHOICES);
  const char **labels =
      alea_game_memory_take (member.reader->memory, const char *, choices->len + 1);
  const char **texts =
      alea_game_memory_take (member.reader->memory, const char *, choices->len + 1);

  for (guint i = 0; i < choices->len; i++)
    {
      labels[i] = alea_member_read_text (alea_member_at (choices, i));
      texts[i] = is_list ? labels[i] : alea_member_keep_name (alea_member_at (choices, i));
    }
  if (choices->len == 0)
    alea_member_fail (member, _ ("It is missing"));
  picker->labels = labels;
  picker->texts = texts;
}

static int
compare_texts (const void *a, const void *b)
{
  return g_utf8_collate (*(const char *const *)a, *(const char *const *)b);
}

static void
list_damage_types (AleaPicker *picker, const AleaGame *game, AleaMember usual)
{
  const GPtrArray *types = game->combat.damage_types;
  const AleaDamageType *type = alea_find_damage_type (&game->combat, alea_member_read_text (usual));
  const char **labels = alea_game_memory_take (usual.reader->memory, const char *, types->len + 2);
  const char **texts = alea_game_memory_take (usual.reader->memory, const char *, types->len + 2);

  for (guint i = 0; i < types->len; i++)
    labels[i + 1] = ((const AleaDamageType *)types->pdata[i])->names[0];
  qsort (labels + 1, types->len, sizeof *labels, compare_texts);
  for (guint i = 1; i <= types->len; i++)
    if ((texts[i] = labels[i]) == (type ? type->names[0] : NULL))
      picker->answer = (int)i;
  labels[0] = C_ ("type of damage", "none");
  texts[0] = "";
  picker->labels = labels;
  picker->texts = texts;
}

static void
read_dice (AleaPicker *picker, AleaMember member)
{
  const char *text = alea_member_read_text (member);
  char *die = NULL;
  guint64 count = text ? g_ascii_strtoull (text, &die, 10) : 0;

  while (die_labels[picker->choice] != NULL && g_strcmp0 (die_labels[picker->choice], die) != 0)
    picker->choice++;
  if (count > ALEA_MAX_PICKED_DICE || die_labels[picker->choice] == NULL)
    alea_member_fail (member, _ ("It must be dice, such as 2d6"));
  picker->kind = ALEA_PICKER_DICE;
  picker->labels = die_labels;
  picker->answer = (int)MIN (count, ALEA_MAX_PICKED_DICE);
  picker->max = ALEA_MAX_PICKED_DICE;
}

static void
read_number (AleaPicker *picker, AleaMember member)
{
  picker->kind = ALEA_PICKER_NUMBER;
  picker->min = alea_member_read_integer (alea_member_get (member, "min"), -ALEA_MAX_GAME_NUMBER,
                                          ALEA_MAX_GAME_NUMBER, 0);
  picker->max = alea_member_read_integer (alea_member_require (member, "max"), picker->min,
                                          ALEA_MAX_GAME_NUMBER, picker->min);
  picker->answer = alea_member_read_integer (alea_member_get (member, "default"), picker->min,
                                             picker->max, CLAMP (0, picker->min, picker->max));
}

static AleaPicker *
read_picker (const AleaBuilder *builder, const AleaGame *game, AleaMember member)
{
  AleaPicker *picker = alea_game_memory_take (builder->memory, AleaPicker, 1);
  AleaMember usual = alea_member_get (member, "default");

  alea_member_allow (member, "label when unless default choices damage_type dice switch min max");
  picker->id = alea_member_keep_name (member);
  picker->label = alea_member_read_text (alea_member_require (member, "label"));
  picker->tests = read_tests (builder, member);

  if (alea_member_get (member, "choices").node != NULL)
    {
      read_choices (picker, alea_member_get (member, "choices"));
      picker->answer = (int)alea_member_read_choice (usual, picker->texts, 0);
    }
  else if (alea_member_read_flag (alea_member_get (member, "damage_type")))
    list_damage_types (picker, game, usual);
  else if (alea_member_get (member, "dice").node != NULL)
    read_dice (picker, alea_member_get (member, "dice"));
  else if (alea_member_get (member, "switch").node != NULL)
    {
      picker->kind = ALEA_PICKER_SWITCH;
      picker->texts = read_texts (alea_member_get (member, "switch"));
      picker->answer = alea_member_read_flag (usual);
    }
  else
    read_number (picker, member);
  return picker;
}

static JsonNode *
read_object (AleaMember member)
{
  g_array_unref (alea_member_list_members (member, G_MAXUINT));
  return member.node;
}

static void
read_builder (AleaBuilder *builder, const AleaGame *game, AleaMember member)
{
  g_autoptr (GArray) pickers =
      alea_member_list_members (alea_member_require (member, "pickers"), MAX_PICKERS);
  g_autoptr (GArray) parts =
      alea_member_list_items (alea_member_require (member, "parts"), MAX_PARTS);

  alea_member_allow (member, "label values pickers parts");
  builder->id = alea_member_keep_name (member);
  builder->label = alea_member_read_text (alea_member_require (member, "label"));
  builder->values = alea_member_get (member, "values").node;
  g_array_unref (alea_member_list_items (alea_member_get (member, "values"), MAX_VALUES));
  builder->pickers = alea_game_memory_new_list (builder->memory);
  builder->parts = alea_game_memory_new_list (builder->memory);
  for (guint i = 0; i < pickers->len && member.reader->error == NULL; i++)
    g_ptr_array_add (builder->pickers, read_picker (builder, game, alea_member_at (pickers, i)));

  for (guint i = 0; i < parts->len && member.reader->error == NULL; i++)
    {
      AleaMember item = alea_member_at (parts, i);
      AleaBuilderPart *part = alea_game_memory_take (builder->memory, AleaBuilderPart, 1);

      alea_member_allow (item, "when unless button toggle");
      *part = (AleaBuilderPart){ read_tests (builder, item),
                                 read_object (alea_member_get (item, "button")),
                                 read_object (alea_member_get (item, "toggle")) };
      g_ptr_array_add (builder->parts, part);
    }
}

GPtrArray *
alea_sheet_list_builders (const AleaSheet *sheet, GError **error)
{
  const char *text = sheet->game->builders ? sheet->game->builders : "{}";
  g_autoptr (GPtrArray) builders =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_builder_free);
  g_autoptr (GStringChunk) paths = g_string_chunk_new (BUFSIZ);
  g_autoptr (JsonNode) parsed = alea_json_parse (text, strlen (text), error);
  g_autoptr (JsonNode) root = parsed ? alea_sheet_translate_labels (sheet, parsed) : NULL;
  AleaGameReader reader = { NULL, paths };
  g_autoptr (GArray) members = alea_member_list_members (
      (AleaMember){ &reader, root, "builders", "builders" }, MAX_BUILDERS);

  for (guint i = 0; i < members->len && reader.error == NULL; i++)
    {
      AleaBuilder *builder = g_new0 (AleaBuilder, 1);

      builder->memory = reader.memory = alea_game_memory_new ();
      builder->root = json_node_ref (root);
      g_ptr_array_add (builders, builder);
      read_builder (builder, sheet->game, alea_member_at (members, i));
    }
  if (reader.error != NULL)
    g_propagate_error (error, reader.error);
  return root != NULL && reader.error == NULL ? g_steal_pointer (&builders) : NULL;
}
