#include "games/starter-sheets.h"
#include "play/fighting.h"
#include "sheet/builders.h"
#include "sheet/counters.h"
#include "sheet/edit.h"
#include "sheet/inspection.h"

#define N_TRIES 40

static void
answer (AleaPicker *picker, const char *text)
{
  char *rest;

  picker->answer = (int)g_ascii_strtoll (text, &rest, 10);
  for (guint i = 0; picker->labels != NULL && picker->labels[i] != NULL; i++)
    if (picker->kind == ALEA_PICKER_CHOICE && g_str_equal (picker->labels[i], text))
      picker->answer = (int)i;
    else if (picker->kind == ALEA_PICKER_DICE && g_str_equal (picker->labels[i], rest))
      picker->choice = i;
}

/* @answers are pickers and what is picked in turn, ended by NULL. */
static const AleaAction *
build (AleaSheet *sheet, const char *id, const char *name, const char *const *answers)
{
  g_autoptr (GPtrArray) builders = alea_sheet_list_builders (sheet, NULL);
  AleaBuilder *builder = builders->pdata[alea_find_id (builders, id)];
  g_autoptr (AleaSheet) built = NULL;

  for (; *answers != NULL; answers += 2)
    answer (builder->pickers->pdata[alea_find_id (builder->pickers, answers[0])], answers[1]);
  built = alea_builder_make (builder, sheet->game, name, NULL);
  g_assert_nonnull (built);
  return alea_sheet_add_built (sheet, built);
}

#define first_damage(part) ((const AleaDamage *)(part)->damage->pdata[0])

static void
test_weapons (void)
{
  g_autoptr (AleaSheet) fighter = test_start_sheet ("dnd5e", (const char *[]){ NULL });
  g_autoptr (AleaSheet) guerreira = test_start_sheet ("tormenta20", (const char *[]){ NULL });
  const AleaAction *action =
      build (fighter, "weapon", "Rapier",
             (const char *[]){ "ability", "Dexterity", "bonus", "1", "type", "piercing", NULL });

  g_assert_true (action == fighter->actions->pdata[0]);
  g_assert_cmpstr (action->check, ==, "1d20+@dex+@prof+1");
  g_assert_cmpstr (first_damage (action)->formula, ==, "1d8+@dex+1");
  g_assert_cmpstr (first_damage (action)->type, ==, "piercing");
  g_assert_null (action->count);

  action = build (fighter, "weapon", "Rapier",
                  (const char *[]){ "proficient", "0", "dice", "0d4", "type", "none", NULL });
  g_assert_cmpstr (action->name, ==, "Rapier 2");
  g_assert_cmpstr (action->check, ==, "1d20+@str");
  g_assert_cmpstr (first_damage (action)->formula, ==, "@str");
  g_assert_null (first_damage (action)->type);

  action = build (guerreira, "weapon", "Machado",
                  (const char *[]){ "dice", "1d12", "range", "19", "multiplier", "3", NULL });
  g_assert_cmpint (action->crit_range, ==, 19);
  g_assert_cmpint (action->crit_multiplier, ==, 3);
}

static void
test_spells (void)
{
  g_autoptr (AleaSheet) sheet = test_start_sheet ("dnd5e", (const char *[]){ NULL });
  const AleaAction *blast = build (
      sheet, "spell", "Blast", (const char *[]){ "growth", "More beams", "modifier", "1", NULL });
  const AleaAction *fireball;
  const AleaAction *hex;
  const AleaOption *effect;

  g_assert_cmpstr (blast->count, ==, "1+floor((@level+1)/6)");
  g_assert_cmpstr (first_damage (blast)->formula, ==, "1d10+@spell_mod");
  g_assert_null (alea_find_by_name (sheet->values, "slot"));

  fireball = build (sheet, "spell", "Fireball",
                    (const char *[]){ "use", "Forces a save", "level", "3", "dice", "8d6", "type",
                                      "fire", "upcast", "One more die", NULL });
  g_assert_null (fireball->check);
  g_assert_cmpint (fireball->level, ==, 3);
  g_assert_cmpstr (fireball->save.action, ==, "Dexterity save");
  g_assert_cmpstr (first_damage (fireball)->per_level, ==, "1d6");
  g_assert_cmpstr (fireball->cost.counter, ==, "Level @slot slots");
  g_assert_true (((const AleaNamedValue *)alea_find_by_name (sheet->values, "slot"))->is_prompt);
  g_assert_cmpuint (sheet->toggles->len, ==, 0);

  hex = build (sheet, "spell", "Hex",
               (const char *[]){ "use", "Starts an effect", "level", "1", NULL });
  effect = alea_find_by_name (sheet->toggles, hex->starts);
  g_assert_cmpuint (hex->damage->len, ==, 0);
  g_assert_true (effect->needs_concentration && alea_option_applies_to (effect, blast));
  g_assert_cmpstr (first_damage (effect)->formula, ==, "1d6");
}

static void
test_sheet_from_before (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet (
      "dnd5e",
      "'values': [{'name': 'prof', 'formula': '3'}, {'name': 'int', 'formula': '4'}, {'name': 'wis', 'formula': '1'}, {'name': 'cha', 'formula': '0'}],"
      "'counters': [{'name': 'Espaços de nível 2', 'max': '2'}], 'actions': [{'name': 'Salv. de Destreza', 'kind': 'save', 'check': '1d20'}]");
  const AleaAction *spell = build (sheet, "spell", "Shatter",
                                   (const char *[]){ "use", "Forces a save", "level", "2", NULL });
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  int dc = 0;

  g_assert_true (alea_sheet_compute (sheet, scope, spell->save.dc, &dc, NULL));
  g_assert_cmpint (dc, ==, 15);
  g_assert_cmpstr (((const AleaNamedValue *)alea_find_by_name (sheet->values, "slot"))->formula, ==,
                   "2");
  g_assert_cmpstr (spell->save.action, ==, "Salv. de Destreza");
  g_assert_cmpstr (spell->cost.counter, ==, "Espaços de nível @slot");
  g_assert_cmpstr (test_start_effect (sheet, "dodging")->only[0], ==, "Salv. de Destreza");

  g_ptr_array_set_size (sheet->counters, 0);
  g_assert_null (
      build (sheet, "spell", "Sleep", (const char *[]){ "level", "1", NULL })->cost.counter);
}

static void
pick_at_random (AleaPicker *picker, GRand *random)
{
  int n_labels = picker->labels ? (int)g_strv_length ((GStrv)picker->labels) : 1;

  picker->choice = (guint)g_rand_int_range (random, 0, n_labels);
  picker->answer = picker->kind == ALEA_PICKER_CHOICE
                       ? (int)picker->choice
                       : g_rand_int_range (random, picker->min, MAX (picker->max, 1) + 1);
}

static void
assert_rolls (const AleaSheet *sheet, const AleaAction *action, const char *toggle)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  AleaChoices choices = { .target = NAN, .toggles = (char *[]){ (char *)toggle, NULL } };
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) plan = alea_plan_new (
      &(AleaRequest){
          .action = action, .choices = &choices, .is_free = !alea_action_only_spends (action) },
      sheet, scope, &error);

  if (plan == NULL && error->code != ALEA_ERROR_LIMIT)
    g_test_fail_printf ("%s, %s, %s: %s", sheet->game->name, action->name, toggle ? toggle : "",
                        error->message);
}

static void
try_builders (const AleaGame *game, GRand *random)
{
  g_autoptr (AleaSheet) sheet = alea_template_new_sheet (game, "Ana");
  g_autoptr (GPtrArray) builders = alea_sheet_list_builders (sheet, NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < builders->len * N_TRIES; i++)
    {
      AleaBuilder *builder = builders->pdata[i / N_TRIES];
      g_autoptr (AleaSheet) built = NULL;

      g_ptr_array_foreach (builder->pickers, (GFunc)pick_at_random, random);
      built = alea_builder_make (builder, game, NULL, &error);
      g_assert_no_error (error);
      assert_rolls (sheet, alea_sheet_add_built (sheet, built), NULL);
    }
  alea_sheet_inspect (sheet, &error);
  g_assert_no_error (error);
}

static void
assert_names_exist (const AleaSheet *sheet, const AleaOption *toggle)
{
  for (GStrv name = toggle->only; name != NULL && *name != NULL; name++)
    if (alea_find_by_name (sheet->actions, *name) == NULL && !g_str_equal (*name, "Attacks") &&
        !g_str_equal (*name, "Spells"))
      g_test_fail_printf ("%s has no button “%s”", sheet->game->name, *name);
}

/* Gives how many it has. */
static guint
try_effects (const AleaSheet *bare)
{
  g_autoptr (AleaSheet) sheet = alea_sheet_copy (bare);
  g_autoptr (GPtrArray) effects = alea_sheet_list_game_effects (sheet);

  test_assert_distinct (effects);
  g_ptr_array_insert (sheet->actions, 0, alea_template_suggest_attack (sheet));
  for (guint i = 0; i < effects->len; i++)
    {
      const AleaOption *toggle = alea_sheet_add_effect (sheet, effects->pdata[i]);
      guint first = 0;

      if (!sheet->is_creature)
        assert_names_exist (sheet, toggle);
      while (first < sheet->actions->len &&
             !alea_option_applies_to (toggle, sheet->actions->pdata[first]))
        first++;
      if (first < sheet->actions->len)
        assert_rolls (sheet, sheet->actions->pdata[first], toggle->name);
    }
  return effects->len;
}

static void
test_every_game (void)
{
  g_autoptr (GPtrArray) games = alea_games_list ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_ptr_array_add (games, (gpointer)alea_game_get_plain ());
  for (guint i = 0; i < games->len; i++)
    {
      const AleaGame *game = games->pdata[i];
      g_autoptr (AleaSheet) starter = alea_template_new_sheet (game, "Ana");
      g_autoptr (AleaSheet) creature = alea_template_new_creature (game, "Rat");
      g_autoptr (JsonNode) effects = json_from_string (game->effects ? game->effects : "{}", NULL);

      g_assert_cmpuint (try_effects (starter), ==,
                        json_object_get_size (json_node_get_object (effects)));
      try_effects (creature);
      try_builders (game, random);
      test_assert_playable (creature);
      g_assert_cmpint (test_read_health (creature).gauge.max, >, 0);
      g_assert_true (game->sheet == NULL || game->combat.hit_points == NULL ||
                     alea_sheet_find_counter (starter, ALEA_COUNTER_HIT_POINTS) != NULL);
    }
}

static void
rename_part (AleaSheet *sheet, AleaPart part, const char *old_name, const char *name)
{
  gpointer copy =
      alea_part_copy (part, alea_find_by_name (alea_sheet_get_list (sheet, part), old_name));

  alea_replace_text (copy, name);
  alea_sheet_put (sheet, part, old_name, copy);
}

static void
test_references_follow (void)
{
  g_autoptr (AleaSheet) sheet = test_make_sheet (
      "dnd5e",
      "'defense': '10+@dex', 'values': [{'name': 'dex', 'formula': '2'}],"
      "'toggles': [{'name': 'Grace', 'only': ['claw'], 'adds': {'dex': '@dex'}, 'amount': {'max': '@dex'}}],"
      "'actions': [{'name': 'Claw', 'check': '1d20'}, {'name': 'Both', 'steps': [{'action': 'Claw', 'count': '@dex'}], 'starts': 'Grace', 'save': {'action': 'Claw', 'dc': '8+@dex'}}]");
  const AleaAction *both = sheet->actions->pdata[1];
  const AleaOption *toggle;
  g_autofree char *file = NULL;

  rename_part (sheet, ALEA_PART_VALUE, "dex", "agi");
  rename_part (sheet, ALEA_PART_ACTION, "Claw", "Talon");
  rename_part (sheet, ALEA_PART_TOGGLE, "Grace", "Poise");
  file = alea_sheet_to_json (sheet);
  g_assert_false (g_regex_match_simple ("dex|claw|grace", file, G_REGEX_CASELESS, 0));
  toggle = sheet->toggles->pdata[0];
  g_assert_cmpstr (alea_inputs_look_up (toggle->adds, "agi"), ==, "@agi");
  g_assert_true (alea_option_applies_to (toggle, sheet->actions->pdata[0]));
  g_assert_cmpstr (both->starts, ==, "Poise");

  alea_sheet_remove (sheet, ALEA_PART_VALUE, 0);
  alea_sheet_remove (sheet, ALEA_PART_ACTION, 0);
  g_assert_cmpuint (toggle->adds->len + both->steps->len, ==, 0);
  g_assert_false (alea_option_applies_to (toggle, both));
  alea_sheet_remove (sheet, ALEA_PART_TOGGLE, 0);
  g_assert_null (both->starts);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builders/weapons", test_weapons);
  g_test_add_func ("/builders/spells", test_spells);
  g_test_add_func ("/builders/sheet-from-before", test_sheet_from_before);
  g_test_add_func ("/builders/every-game", test_every_game);
  g_test_add_func ("/builders/references-follow", test_references_follow);
  return g_test_run ();
}
