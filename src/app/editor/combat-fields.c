#include "app/editor/combat-fields.h"

#include <glib/gi18n.h>

#include "app/editor/roll-fields.h"
#include "app/widgets/labels.h"

static const AleaSheet *
get_sheet (AleaForm *form)
{
  return alea_context_get_sheet (alea_form_get_context (form));
}

static GtkListBox *
add_fold (AleaForm *form, const char *title, gboolean is_used, const char *remark)
{
  GtkBox *section = alea_form_add_fold (form, title, is_used);

  if (remark != NULL)
    gtk_box_append (section, alea_remark_new (remark));
  return alea_form_add_group (section);
}

static void
add_hinted (AleaForm *form, GtkListBox *group, AleaFieldKind kind, const char *title,
            const char *hint, char **text)
{
  g_object_set (alea_field_get_editable (alea_form_add_text (form, group, kind, title, text)),
                "placeholder-text", hint, NULL);
}

static GtkWidget *
stack (gpointer first, gpointer second)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  gtk_box_append (GTK_BOX (box), first);
  gtk_box_append (GTK_BOX (box), second);
  return box;
}

/* Appends the names of @parts. */
static GtkWidget *
bind_part (AleaForm *form, const char *title, const char *none, GPtrArray *names,
           const GPtrArray *parts, char **name)
{
  g_autoptr (GPtrArray) all = names ? g_ptr_array_ref (names) : g_ptr_array_new ();

  for (guint i = 0; i < parts->len; i++)
    g_ptr_array_add (all, (gpointer)alea_name_of (parts->pdata[i]));
  g_ptr_array_add (all, NULL);
  return alea_form_bind_name (form, title, none, (const char *const *)all->pdata, name);
}

void
alea_form_add_rest (AleaForm *form, GtkListBox *group, const char *title, AleaRest *rest)
{
  const AleaCombatRules *rules = &get_sheet (form)->game->combat;
  const char *names[] = { rules->rests[ALEA_REST_SHORT].label, rules->rests[ALEA_REST_LONG].label,
                          _ ("No rest"), NULL };

  if (rules->has_own_rests && names[0] == NULL && names[1] == NULL)
    return;
  names[0] = names[0] ? names[0] : _ ("Any rest");
  names[1] = names[1] ? names[1] : _ ("A long rest");
  alea_form_add_name_choice (form, group, title, names, rest);
}

/* Buttons */

static gpointer
make_step (const AleaSheet *sheet)
{
  return alea_action_step_new (NULL, NULL);
}

static GtkWidget *
build_step (AleaForm *form, gpointer item)
{
  AleaActionStep *step = item;
  AleaField *count =
      alea_form_bind_text (form, ALEA_FIELD_NUMBER, _ ("How Many Times"), &step->count);

  g_object_set (alea_field_get_editable (count), "placeholder-text", "1", NULL);
  return stack (bind_part (form, _ ("Button to Roll"), _ ("Choose a button"), NULL,
                           get_sheet (form)->actions, &step->action),
                count);
}

static void
add_advantage_dice (AleaForm *form, GtkListBox *group, int *n_dice)
{
  if (get_sheet (form)->game->advantage_sides > 0 || *n_dice > 0)
    alea_form_add_number (form, group, _ ("Dice With Advantage, if More Than Usual"), n_dice, 0,
                          ALEA_MAX_ADVANTAGE_DICE);
}

void
alea_form_add_action_folds (AleaForm *form, AleaAction *action)
{
  static const AleaListKind steps = { N_ ("Add Another Button"), N_ ("Remove This Button"),
                                      make_step, build_step };
  static const char *const successes[] = { N_ ("No damage"), N_ ("Half damage"), N_ ("By degree"),
                                           NULL };
  static const char *const healings[] = { N_ ("Damage"), N_ ("Healing"),
                                          N_ ("Temporary hit points"), NULL };
  GtkListBox *group;

  group = add_fold (form, _ ("Several Attacks"),
                    action->count || action->steps->len > 0 || action->advantage_dice > 0, NULL);
  add_hinted (form, group, ALEA_FIELD_NUMBER, _ ("Number of Attacks"), "1", &action->count);
  add_advantage_dice (form, group, &action->advantage_dice);
  alea_form_add_list (form, group, action->steps, &steps);

  group = add_fold (form, _ ("The Target’s Save"), action->save.action != NULL, NULL);
  alea_form_add_text (form, group, ALEA_FIELD_SAVE, _ ("Name of the Save"), &action->save.action);
  alea_form_add_text (form, group, ALEA_FIELD_NUMBER, _ ("Save DC"), &action->save.dc);
  alea_form_add_choice (form, group, _ ("On a Success"), successes, &action->save.success);

  group = add_fold (form, _ ("Spell, Healing or Effect"),
                    action->level > 0 || action->heals || action->starts || action->count_per_level,
                    NULL);
  alea_form_add_number (form, group, _ ("Spell Level"), &action->level, 0, ALEA_MAX_ACTION_LEVEL);
  add_hinted (form, group, ALEA_FIELD_NUMBER, _ ("More Attacks per Higher Level"), "0",
              &action->count_per_level);
  alea_form_add_choice (form, group, _ ("The Dice Give"), healings, &action->heals);
  alea_form_add_titled_row (group, _ ("Switches On"),
                            bind_part (form, _ ("Switches On"), _ ("Nothing"), NULL,
                                       get_sheet (form)->toggles, &action->starts));
}

/* Resistances */

static gpointer
make_damage_change (const AleaSheet *sheet)
{
  return alea_damage_change_new (NULL, ALEA_DAMAGE_RESISTANT, NULL);
}

static GtkWidget *
build_damage_change (AleaForm *form, gpointer item)
{
  static const char *const effects[] = { N_ ("Resistant"), N_ ("Vulnerable"), N_ ("Immune"), NULL };
  AleaDamageChange *change = item;
  AleaField *type =
      alea_form_bind_text (form, ALEA_FIELD_DAMAGE_TYPE, _ ("To This Type"), &change->type);
  AleaField *amount =
      alea_form_bind_text (form, ALEA_FIELD_NUMBER, _ ("By This Much"), &change->amount);
  GtkWidget *fields = stack (type, amount);

  g_object_set (alea_field_get_editable (type), "placeholder-text", _ ("All damage"), NULL);
  g_object_set (alea_field_get_editable (amount), "placeholder-text", _ ("As usual"), NULL);
  g_object_set (fields, "orientation", GTK_ORIENTATION_HORIZONTAL, "homogeneous", TRUE, NULL);
  return stack (alea_form_bind_choice (form, _ ("Change to Damage"), effects, &change->effect),
                fields);
}

void
alea_form_add_damage_changes (AleaForm *form, GtkListBox *group, GPtrArray *changes)
{
  static const AleaListKind kind = { N_ ("Add Resistance"), N_ ("Remove Resistance"),
                                     make_damage_change, build_damage_change };

  alea_form_add_list (form, group, changes, &kind);
}

/* Toggles */

static gpointer
make_place (const AleaSheet *sheet)
{
  return g_new0 (char *, 1);
}

static void
free_place (gpointer place)
{
  g_free (*(char **)place);
  g_free (place);
}

void
alea_toggle_draft_clear (AleaToggleDraft *draft)
{
  g_clear_pointer (&draft->only, g_ptr_array_unref);
}

void
alea_toggle_draft_take (AleaToggleDraft *draft, const AleaOption *toggle)
{
  alea_toggle_draft_clear (draft);
  *draft = (AleaToggleDraft){ (guint)(toggle->advantage + 1),
                              g_ptr_array_new_with_free_func (free_place) };
  for (GStrv name = toggle->only; name != NULL && *name != NULL; name++)
    g_ptr_array_add (draft->only, g_memdup2 (&(char *){ g_strdup (*name) }, sizeof (char *)));
}

void
alea_toggle_draft_give (const AleaToggleDraft *draft, AleaOption *toggle)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < draft->only->len; i++)
    if (*(char **)draft->only->pdata[i] != NULL)
      g_strv_builder_add (names, *(char **)draft->only->pdata[i]);
  g_strfreev (toggle->only);
  toggle->only = g_strv_builder_end (names);
  if (toggle->only[0] == NULL)
    g_clear_pointer (&toggle->only, g_strfreev);
  toggle->advantage = (int)draft->mode - 1;
}

void
alea_form_add_toggle_mode (AleaForm *form, GtkListBox *group, AleaToggleDraft *draft)
{
  static const char *const modes[] = { N_ ("Disadvantage"), N_ ("Neither"), N_ ("Advantage"),
                                       NULL };

  alea_form_add_choice (form, group, _ ("Advantage or Disadvantage"), modes, &draft->mode);
}

static GtkWidget *
build_only (AleaForm *form, gpointer place)
{
  const GPtrArray *actions = get_sheet (form)->actions;
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();

  for (guint i = 0; i < actions->len; i++)
    {
      char *group = ((const AleaAction *)actions->pdata[i])->group;

      if (group != NULL && !g_ptr_array_find_with_equal_func (groups, group, g_str_equal, NULL))
        g_ptr_array_add (groups, group);
    }
  return bind_part (form, _ ("Button or Group"), _ ("Choose a button"), groups, actions, place);
}

static gpointer
make_addition (const AleaSheet *sheet)
{
  AleaInputFormula *addition = g_new0 (AleaInputFormula, 1);

  addition->id = g_strdup (sheet->values->len > 0 ? alea_name_of (sheet->values->pdata[0]) : "");
  return addition;
}

static GtkWidget *
build_addition (AleaForm *form, gpointer item)
{
  AleaInputFormula *addition = item;

  return stack (
      bind_part (form, _ ("Value to Change"), NULL, NULL, get_sheet (form)->values, &addition->id),
      alea_form_bind_text (form, ALEA_FIELD_BONUS, _ ("Added to It"), &addition->formula));
}

static void
add_duration (AleaForm *form, AleaOption *toggle)
{
  GtkListBox *group = add_fold (
      form, _ ("Duration"),
      toggle->rounds > 0 || toggle->ends != ALEA_REST_NEVER || toggle->needs_concentration, NULL);

  alea_form_add_number (form, group, _ ("Rounds, or 0 for No Limit"), &toggle->rounds, 0,
                        ALEA_MAX_ROUNDS);
  alea_form_add_rest (form, group, _ ("Ended By"), &toggle->ends);
  alea_form_add_flag (form, group, _ ("Needs Concentration"), (guint *)&toggle->needs_concentration,
                      TRUE);
}

static void
add_amount (AleaForm *form, AleaOption *toggle)
{
  GtkListBox *group =
      add_fold (form, _ ("An Amount to Choose"), toggle->amount.max != NULL,
                _ ("It is chosen on the sheet, and the formulas here use it as @amount."));

  alea_form_add_text (form, group, ALEA_FIELD_NUMBER, _ ("Highest Amount"), &toggle->amount.max);
  add_hinted (form, group, ALEA_FIELD_NUMBER, _ ("Lowest Amount"), "1", &toggle->amount.min);
  alea_form_add_flag (form, group, _ ("Falls by One Each Round"), (guint *)&toggle->fades, TRUE);
}

static void
add_rare_fields (AleaForm *form, AleaOption *toggle)
{
  const AleaGame *game = get_sheet (form)->game;
  GtkListBox *group = add_fold (form, _ ("More"),
                                toggle->crit_range_change || toggle->crit_multiplier_change ||
                                    toggle->reroll_damage || toggle->advantage_dice ||
                                    toggle->bonus_type || toggle->note,
                                NULL);

  if (game->has_crit_range || toggle->crit_range_change != 0)
    alea_form_add_number (form, group, _ ("Added to Where Critical Hits Start"),
                          &toggle->crit_range_change, -ALEA_MAX_CRIT_SETTING,
                          ALEA_MAX_CRIT_SETTING);
  if (game->has_crit_multiplier || toggle->crit_multiplier_change != 0)
    alea_form_add_number (form, group, _ ("Added to the Multiplier"),
                          &toggle->crit_multiplier_change, -ALEA_MAX_CRIT_SETTING,
                          ALEA_MAX_CRIT_SETTING);
  alea_form_add_number (form, group, _ ("Reroll Weapon Dice Up To"), &toggle->reroll_damage, 0,
                        ALEA_MAX_REROLLED_FACE);
  add_advantage_dice (form, group, &toggle->advantage_dice);
  add_hinted (form, group, ALEA_FIELD_TEXT, _ ("Type of Bonus"),
              _ ("Bonuses of the same type do not stack"), &toggle->bonus_type);
  alea_form_add_text (form, group, ALEA_FIELD_TEXT, _ ("Note"), &toggle->note);
}

void
alea_form_add_toggle_folds (AleaForm *form, AleaOption *toggle, AleaToggleDraft *draft)
{
  static const AleaListKind only = { N_ ("Add a Button or Group"), N_ ("Remove This Button"),
                                     make_place, build_only };
  static const AleaListKind additions = { N_ ("Add a Change"), N_ ("Remove This Change"),
                                          make_addition, build_addition };
  GtkListBox *group;

  alea_form_add_list (form,
                      add_fold (form, _ ("Only for Certain Buttons"), toggle->only != NULL, NULL),
                      draft->only, &only);
  add_duration (form, toggle);
  add_amount (form, toggle);
  if (get_sheet (form)->values->len + toggle->adds->len > 0)
    alea_form_add_list (form, add_fold (form, _ ("Changes to Values"), toggle->adds->len > 0, NULL),
                        toggle->adds, &additions);

  group = add_fold (form, _ ("Defense and Resistances"),
                    toggle->defense || toggle->damage_changes->len > 0, NULL);
  alea_form_add_text (form, group, ALEA_FIELD_BONUS, _ ("Added to the Defense"), &toggle->defense);
  alea_form_add_damage_changes (form, group, toggle->damage_changes);
  add_rare_fields (form, toggle);
}

/* Counters */

void
alea_form_add_counter_fold (AleaForm *form, AleaCounter *counter)
{
  static const char *const roles[] = { N_ ("Guess from its name"),  N_ ("Hit points"),
                                       N_ ("Temporary hit points"), N_ ("Hit dice"),
                                       N_ ("Rerolls of a die"),     NULL };
  GtkListBox *group =
      add_fold (form, _ ("More"),
                counter->role != ALEA_COUNTER_PLAIN || counter->dice || counter->recharge, NULL);

  alea_form_add_choice (form, group, _ ("What It Counts"), roles, &counter->role);
  alea_form_add_text (form, group, ALEA_FIELD_FORMULA, _ ("Hit Die, or Rolled Hit Points"),
                      &counter->dice);
  add_hinted (form, group, ALEA_FIELD_FORMULA, _ ("Recharge Roll at Each Turn"), "1d6>=5",
              &counter->recharge);
}
