#include "games/check-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "games/expression.h"
#include "json/reader.h"

#define MAX_NAMES 100
#define MAX_EFFECTS 16
#define MAX_FOLLOW_UP_TIMES 9
#define AFTER_JUDGING (ALEA_USES_DICE | ALEA_USES_OUTCOME)

#define take(member, type) alea_game_memory_take ((member).reader->memory, type, 1)

typedef gpointer (*ItemReader) (AleaGameCheck *check, AleaMember member);

static void
read_each (AleaGameCheck *check, AleaMember object, guint most, ItemReader read, GPtrArray *list)
{
  g_autoptr (GArray) members = alea_member_list_members (object, most);

  for (guint i = 0; i < members->len && object.reader->error == NULL; i++)
    {
      gpointer item = read (check, alea_member_at (members, i));

      if (list != NULL && object.reader->error == NULL)
        g_ptr_array_add (list, item);
    }
}

/* NULL if it is absent. */
static const AleaExpression *
read_expression (AleaGameCheck *check, AleaMember member, AleaUses uses)
{
  const char *text = alea_json_get_string (member.node);
  g_autoptr (GError) error = NULL;
  g_autofree char *number = NULL;
  const AleaExpression *expression;

  if (member.node == NULL || member.reader->error != NULL)
    return NULL;
  if (text == NULL)
    text = number = g_strdup_printf (
        "%d", alea_member_read_integer (member, -ALEA_MAX_GAME_NUMBER, ALEA_MAX_GAME_NUMBER, 0));
  if ((expression = alea_expression_parse (text, check, uses, member.reader->memory, &error)) ==
      NULL)
    alea_member_fail (member, "%s", error->message);
  return expression;
}

static const char *
read_id (AleaMember member)
{
  alea_member_check_id (member, member.name);
  return alea_member_keep_name (member);
}

static const char *
read_name (AleaMember member)
{
  if (!alea_expression_allows_name (member.name))
    alea_member_fail (
        member,
        _ ("A name is a letter and then letters, digits or “_”, and no word of the expressions"));
  return alea_member_keep_name (member);
}

/* Its id stands in for a label that is left out. */
static const char *
read_label (AleaMember owner)
{
  const char *label = alea_member_read_label (alea_member_get (owner, "label"));

  return label ? label : alea_member_keep_name (owner);
}

static void
add_slot (AleaGameCheck *check, AleaMember member)
{
  if (g_ptr_array_find_with_equal_func (check->slots, member.name, g_str_equal, NULL))
    alea_member_fail (member, _ ("An input has this name already"));
  g_ptr_array_add (check->slots, (gpointer)read_name (member));
}

/* Inputs */

static gpointer
read_input (AleaGameCheck *check, AleaMember member)
{
  static const char *const feeds[] = { "sheet", "target", "advantage", NULL };
  AleaInput *input = take (member, AleaInput);

  alea_member_allow (member, "label default min max names untold from");
  add_slot (check, member);
  input->id = alea_member_keep_name (member);
  input->label = read_label (member);
  input->min = alea_member_read_integer (alea_member_get (member, "min"), -ALEA_MAX_GAME_NUMBER,
                                         ALEA_MAX_GAME_NUMBER, 0);
  input->max = alea_member_read_integer (alea_member_require (member, "max"), input->min,
                                         ALEA_MAX_GAME_NUMBER, input->min);
  input->usual = alea_member_read_integer (alea_member_get (member, "default"), input->min,
                                           input->max, CLAMP (0, input->min, input->max));
  input->names = alea_member_read_labels (alea_member_get (member, "names"), MAX_NAMES);
  input->may_be_untold = alea_member_read_flag (alea_member_get (member, "untold"));
  input->feed = alea_member_read_choice (alea_member_get (member, "from"), feeds, ALEA_FEED_NONE);

  if (input->names != NULL &&
      (int)g_strv_length ((GStrv)input->names) != input->max - input->min + 1)
    alea_member_fail (alea_member_get (member, "names"), _ ("It must have %d items"),
                      input->max - input->min + 1);
  if (input->may_be_untold && input->min != 0)
    alea_member_fail (alea_member_get (member, "min"), _ ("It must be 0 where 0 means “not told”"));
  return input;
}

static void
add_facts (AleaGameCheck *check, AleaMember member)
{
  static const AleaInput facts[ALEA_N_FACTS] = {
    { "total" }, { "natural" }, { "target" }, { "crit_range" }, { "first_sides" }
  };

  if (alea_member_get (member, "dice").node != NULL ||
      alea_member_get (member, "inputs").node != NULL)
    alea_member_fail (member, _ ("A check that judges a formula has no dice or inputs of its own"));
  for (guint i = 0; i < ALEA_N_FACTS; i++)
    {
      g_ptr_array_add (check->inputs, (gpointer)&facts[i]);
      g_ptr_array_add (check->slots, (gpointer)facts[i].id);
    }
}

/* Dice */

static void
note_length (AleaDiceGroup *group, AleaMember list, guint length)
{
  if (length == 0 || (group->n_faces > 0 && group->n_faces != length))
    alea_member_fail (list, _ ("Each list of a group must have an item for each face"));
  group->n_faces = length;
}

static void
read_column (AleaGameCheck *check, AleaDiceGroup *group, AleaMember list)
{
  g_autoptr (GArray) items = alea_member_list_items (list, ALEA_MAX_GAME_SIDES);
  double *numbers = alea_game_memory_take (list.reader->memory, double, items->len);
  guint column = check->columns->len;

  if (!g_ptr_array_find_with_equal_func (check->columns, list.name, g_str_equal, &column))
    g_ptr_array_add (check->columns, (gpointer)read_name (list));
  if (g_ptr_array_find_with_equal_func (check->slots, list.name, g_str_equal, NULL))
    alea_member_fail (list, _ ("An input has this name already"));

  note_length (group, list, items->len);
  for (guint i = 0; i < items->len; i++)
    numbers[i] = alea_member_read_integer (alea_member_at (items, i), -ALEA_MAX_GAME_NUMBER,
                                           ALEA_MAX_GAME_NUMBER, 0);
  if (column < ALEA_MAX_COLUMNS)
    group->faces[column] = numbers;
  else
    alea_member_fail (list, _ ("A check has at most %d lists of faces"), ALEA_MAX_COLUMNS);
}

/* All but its expressions, which may use values. */
static gpointer
read_group (AleaGameCheck *check, AleaMember member)
{
  g_autoptr (GArray) columns =
      alea_member_list_members (alea_member_get (member, "faces"), ALEA_MAX_COLUMNS);
  AleaDiceGroup *group = take (member, AleaDiceGroup);

  alea_member_allow (member, "count sides label color reroll again faces symbols");
  group->id = read_name (member);
  group->label = alea_member_read_label (alea_member_get (member, "label"));
  group->color = alea_member_read_text (alea_member_get (member, "color"));
  group->symbols =
      alea_member_read_labels (alea_member_get (member, "symbols"), ALEA_MAX_GAME_SIDES);

  if (group->color != NULL &&
      !g_regex_match_simple ("^#[[:xdigit:]]{6}$", group->color, G_REGEX_DOLLAR_ENDONLY, 0))
    alea_member_fail (alea_member_get (member, "color"), _ ("It must be a color such as #3584e4"));
  if (group->symbols != NULL)
    note_length (group, alea_member_get (member, "symbols"), g_strv_length ((GStrv)group->symbols));
  for (guint i = 0; i < columns->len; i++)
    read_column (check, group, alea_member_at (columns, i));
  return group;
}

static gpointer
finish_group (AleaGameCheck *check, AleaMember member)
{
  static const AleaExpression one = { ALEA_EXPRESSION_NUMBER, .number = 1 };
  AleaDiceGroup *group = check->groups->pdata[alea_find_id (check->groups, member.name)];
  const AleaExpression *count = read_expression (check, alea_member_get (member, "count"), 0);

  group->count = count ? count : &one;
  group->sides = read_expression (check, alea_member_require (member, "sides"), 0);
  group->reroll = read_expression (check, alea_member_get (member, "reroll"), ALEA_USES_ONE_DIE);
  group->again = read_expression (check, alea_member_get (member, "again"), ALEA_USES_ONE_DIE);
  return group;
}

/* What is made of them */

static gpointer
read_value (AleaGameCheck *check, AleaMember member)
{
  const AleaExpression *value = read_expression (check, member, ALEA_USES_DICE);

  add_slot (check, member);
  return (gpointer)value;
}

static guint
find_slot (AleaGameCheck *check, AleaMember member, const char *name)
{
  guint slot = 0;

  if (!g_ptr_array_find_with_equal_func (check->slots, name, g_str_equal, &slot))
    alea_member_fail (member, _ ("“%s” is not an input or a value"), name);
  return slot;
}

static gpointer
read_readout (AleaGameCheck *check, AleaMember member)
{
  AleaReadout *readout = take (member, AleaReadout);

  readout->id = alea_member_keep_name (member);
  readout->slot = find_slot (check, member, member.name);
  if (alea_pick_language (member.node) != NULL)
    {
      readout->label = alea_member_read_label (member);
      return readout;
    }

  alea_member_allow (member, "label names min");
  readout->label = read_label (member);
  readout->names = alea_member_read_labels (alea_member_get (member, "names"), MAX_NAMES);
  readout->min = alea_member_read_integer (alea_member_get (member, "min"), -ALEA_MAX_GAME_NUMBER,
                                           ALEA_MAX_GAME_NUMBER, 0);
  return readout;
}

static const char *
read_says (AleaGameCheck *check, AleaMember owner)
{
  AleaMember member = alea_member_get (owner, "says");
  const char *says = alea_member_read_label (member);

  for (const char *open = says; open != NULL && (open = strchr (open, '{')) != NULL; open++)
    {
      g_autofree char *name = g_strndup (open + 1, strcspn (open + 1, "|}"));

      find_slot (check, member, name);
    }
  return says;
}

static gpointer
read_outcome (AleaGameCheck *check, AleaMember member)
{
  AleaCondition *outcome = take (member, AleaCondition);

  alea_member_allow (member, "label tone when first critical says grade");
  outcome->id = read_id (member);
  outcome->label = check->judges_formula
                       ? alea_member_read_label (alea_member_get (member, "label"))
                       : read_label (member);
  outcome->tone =
      alea_member_read_choice (alea_member_get (member, "tone"), alea_tone_names, ALEA_TONE_PLAIN);
  outcome->when = read_expression (check, alea_member_get (member, "when"), ALEA_USES_DICE);
  outcome->comes_first = alea_member_read_flag (alea_member_get (member, "first"));
  outcome->deals_critical = alea_member_read_flag (alea_member_get (member, "critical"));
  outcome->says = read_says (check, member);
  outcome->grade = alea_member_read_text (alea_member_get (member, "grade"));

  for (guint i = 0; outcome->when == NULL && i < check->outcomes->len; i++)
    if (((const AleaCondition *)check->outcomes->pdata[i])->when == NULL)
      alea_member_fail (member, _ ("Only one outcome may be without “when”"));
  return outcome;
}

static gpointer
read_tag (AleaGameCheck *check, AleaMember member)
{
  AleaCondition *tag = take (member, AleaCondition);

  alea_member_allow (member, "label tone when");
  tag->id = read_id (member);
  tag->label = read_label (member);
  tag->tone =
      alea_member_read_choice (alea_member_get (member, "tone"), alea_tone_names, ALEA_TONE_PLAIN);
  tag->when = read_expression (check, alea_member_require (member, "when"), AFTER_JUDGING);
  return tag;
}

/* What may follow */

static GPtrArray *
read_effects (AleaGameCheck *check, AleaMember owner)
{
  g_autoptr (GArray) items =
      alea_member_list_items (alea_member_get (owner, "effects"), MAX_EFFECTS);
  GPtrArray *effects = alea_game_memory_new_list (owner.reader->memory);

  for (guint i = 0; i < items->len; i++)
    {
      AleaMember item = alea_member_at (items, i);
      AleaEffectRule *effect = take (item, AleaEffectRule);

      effect->sets = alea_member_get (item, "set").node != NULL;
      alea_member_allow (item, effect->sets ? "counter when set" : "counter when add set per_die");
      effect->is_per_die = alea_member_read_flag (alea_member_get (item, "per_die"));
      effect->counter = alea_member_read_translations (alea_member_require (item, "counter"));
      effect->when = read_expression (check, alea_member_get (item, "when"), AFTER_JUDGING);
      effect->amount = read_expression (
          check, alea_member_require (item, effect->sets ? "set" : "add"), AFTER_JUDGING);
      g_ptr_array_add (effects, effect);
    }
  return effects;
}

/* Returns whether there is any. */
static gboolean
read_by_group (AleaGameCheck *check, AleaMember object, AleaUses uses,
               const AleaExpression **expressions)
{
  g_autoptr (GArray) members = alea_member_list_members (object, ALEA_MAX_GROUPS + 1);

  for (guint i = 0; i < members->len; i++)
    {
      AleaMember member = alea_member_at (members, i);
      const AleaExpression *expression = read_expression (check, member, uses);
      int named = alea_find_id (check->groups, member.name);

      if (named < 0 && !g_str_equal (member.name, "all"))
        alea_member_fail (member, _ ("There is no group of dice named “%s”"), member.name);
      for (int group = 0; group < ALEA_MAX_GROUPS; group++)
        if (group == named || (named < 0 && expressions[group] == NULL))
          expressions[group] = expression;
    }
  return members->len > 0;
}

/* Only its id, so that values can ask for it. */
static gpointer
start_follow_up (AleaGameCheck *check, AleaMember member)
{
  AleaFollowUp *follow_up = take (member, AleaFollowUp);

  follow_up->id = read_id (member);
  return follow_up;
}

static gpointer
finish_follow_up (AleaGameCheck *check, AleaMember member)
{
  AleaFollowUp *follow_up = check->follow_ups->pdata[alea_find_id (check->follow_ups, member.name)];

  alea_member_allow (member, check->judges_formula
                                 ? "label when times reroll keeps_best bonus effects"
                                 : "label when times reroll choose add effects");
  follow_up->label = read_label (member);
  follow_up->when = read_expression (check, alea_member_get (member, "when"), AFTER_JUDGING);
  follow_up->times = (guint)alea_member_read_integer (alea_member_get (member, "times"), 1,
                                                      MAX_FOLLOW_UP_TIMES, 1);
  follow_up->choose = (guint)alea_member_read_integer (alea_member_get (member, "choose"), 1,
                                                       ALEA_MAX_GAME_DICE, 0);
  follow_up->keeps_best = alea_member_read_flag (alea_member_get (member, "keeps_best"));
  if (follow_up->choose > 0 || follow_up->keeps_best)
    alea_member_require (member, "reroll");
  follow_up->rerolls = read_by_group (check, alea_member_get (member, "reroll"), ALEA_USES_ONE_DIE,
                                      follow_up->reroll);
  read_by_group (check, alea_member_get (member, "add"), AFTER_JUDGING, follow_up->add);
  follow_up->bonus = read_expression (check, alea_member_get (member, "bonus"), AFTER_JUDGING);
  follow_up->effects = read_effects (check, member);
  return follow_up;
}

AleaGameCheck *
alea_check_read (AleaMember member)
{
  AleaGameCheck *check = take (member, AleaGameCheck);
  GPtrArray **lists[] = { &check->inputs,  &check->groups,     &check->readouts, &check->outcomes,
                          &check->tags,    &check->follow_ups, &check->slots,    &check->values,
                          &check->columns, &check->reducers };
  AleaMember judges = alea_member_get (member, "judges");
  AleaMember follow_ups = alea_member_get (member, "follow_ups");

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    *lists[i] = alea_game_memory_new_list (member.reader->memory);

  alea_member_allow (
      member,
      "label like inputs dice judges values readings outcomes says tags effects follow_ups");
  check->id = read_id (member);
  check->label = read_label (member);
  check->judges_formula = judges.node != NULL;
  check->kinds = alea_member_read_choices (judges, alea_kind_names);
  if (check->judges_formula)
    add_facts (check, member);
  else
    {
      read_each (check, alea_member_get (member, "inputs"), ALEA_MAX_INPUTS, read_input,
                 check->inputs);
      read_each (check, alea_member_require (member, "dice"), ALEA_MAX_GROUPS, read_group,
                 check->groups);
    }

  read_each (check, follow_ups, ALEA_MAX_FOLLOW_UPS, start_follow_up, check->follow_ups);
  read_each (check, alea_member_get (member, "values"), ALEA_MAX_CHECK_VALUES, read_value,
             check->values);
  read_each (check, alea_member_get (member, "dice"), ALEA_MAX_GROUPS, finish_group, NULL);
  read_each (check, alea_member_get (member, "readings"), ALEA_MAX_INPUTS, read_readout,
             check->readouts);
  read_each (check, alea_member_get (member, "outcomes"), ALEA_MAX_CHECK_OUTCOMES, read_outcome,
             check->outcomes);
  read_each (check, alea_member_get (member, "tags"), ALEA_MAX_TAGS, read_tag, check->tags);
  read_each (check, follow_ups, ALEA_MAX_FOLLOW_UPS, finish_follow_up, NULL);
  check->says = read_says (check, member);
  check->effects = read_effects (check, member);
  return check;
}
