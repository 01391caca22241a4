#include "app/results/card-menu.h"

#include <glib/gi18n.h>

#include "app/model/applying.h"
#include "app/results/alea-follow-ups.h"
#include "app/results/card-buttons.h"
#include "app/results/card-lines.h"
#include "app/results/own-save-buttons.h"
#include "app/widgets/labels.h"
#include "app/widgets/menus.h"
#include "app/widgets/widget.h"
#include "engine/notation/dialect.h"
#include "play/amendment.h"
#include "play/follow-up.h"
#include "play/judging.h"

#define MAX_RIDER_BUTTONS 3
#define MAX_RIDER_ROWS 8

static const char *
name_amendment (const AleaStep *step, AleaAmendment amendment)
{
  gboolean has_spare_dice = step->choices.advantage != 0;
  gboolean is_tens = step->game->advantage_shares_units;

  switch (amendment)
    {
    case ALEA_AMEND_ADVANTAGE:
      return has_spare_dice ? _ ("Count Only the First Die")
             : is_tens      ? _ ("Add a Bonus Die")
                            : _ ("Add Advantage");
    case ALEA_AMEND_DISADVANTAGE:
      return has_spare_dice ? _ ("Count Only the First Die")
             : is_tens      ? _ ("Add a Penalty Die")
                            : _ ("Add Disadvantage");
    case ALEA_AMEND_CRITICAL:
      return _ ("Make Critical");
    case ALEA_AMEND_ORDINARY:
      return _ ("Not Critical");
    case ALEA_AMEND_HALF:
      return _ ("Halve");
    default:
      return _ ("Undo Halving");
    }
}

/* That of whoever rolled the row; NULL if it is gone. */
static const AleaSheet *
find_sheet (AleaContext *context, const AleaRecord *record, guint row)
{
  AleaSheetItem *item = alea_context_find (context, alea_record_get_sheet_id_of (record, row));

  return item ? alea_sheet_item_get_sheet (item) : NULL;
}

static GPtrArray *
list_riders (AleaContext *context, const AleaRecord *record, guint row)
{
  const AleaSheet *sheet = find_sheet (context, record, row);
  GPtrArray *riders = g_ptr_array_new ();

  for (guint i = 0; sheet != NULL && i < sheet->toggles->len; i++)
    if (alea_record_row_takes_rider (record, row, sheet, sheet->toggles->pdata[i]))
      g_ptr_array_add (riders, sheet->toggles->pdata[i]);
  return riders;
}

static char *
name_rider (const AleaOption *toggle)
{
  /* Translators: %s is a toggle, such as "Divine Smite". */
  return g_strdup_printf (_ ("Add %s"), toggle->name);
}

/* NULL unless the current sheet's game can judge the typed roll. */
static char *
name_judgement (AleaContext *context, const AleaRecord *record)
{
  const AleaSheet *sheet = alea_context_get_sheet (context);
  const AleaGameCheck *check =
      sheet ? alea_record_find_judge (record, sheet, alea_context_get_target (context)) : NULL;

  if (check == NULL)
    return NULL;
  if (sheet->game == alea_game_get_plain ())
    return g_strdup (_ ("Judge Against the Target"));
  /* Translators: %s is a game, such as "Blades in the Dark". */
  return g_strdup_printf (_ ("Judge by %s"), sheet->game->title);
}

/* NULL unless the tool would have rolled the typed roll differently. */
static char *
name_rival (const AleaRecord *record, AleaDialect dialect)
{
  const AleaResult *roll = alea_record_get_typed_roll (record);

  if (roll == NULL || !(roll->rivals & (1U << dialect)))
    return NULL;
  /* Translators: %s is a notation, such as "Foundry". */
  return g_strdup_printf (_ ("Roll as %s"), alea_dialect_get_title (dialect));
}

static void
add_item (GMenu *section, const char *title, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = alea_menu_item_new_literal (title);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (section, item);
}

static void
add_section (GMenu *menu, GMenu *section)
{
  if (g_menu_model_get_n_items (G_MENU_MODEL (section)) > 0)
    g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static void
add_amendments (GMenu *menu, AleaContext *context, const AleaRecord *record, guint row)
{
  g_autoptr (GPtrArray) toggles = list_riders (context, record, row);
  g_autoptr (GMenu) riders = g_menu_new ();
  g_autoptr (GMenu) amendments = g_menu_new ();

  for (guint i = 0; i < toggles->len; i++)
    {
      g_autofree char *title = name_rider (toggles->pdata[i]);

      add_item (riders, title, "card.add-rider",
                g_variant_new ("(us)", row, alea_name_of (toggles->pdata[i])));
    }
  if (alea_record_can_amend_row (record, row, ALEA_AMEND_BONUS))
    add_item (riders, _ ("Add a Bonus…"), "card.ask",
              g_variant_new ("(uu)", row, ALEA_AMEND_BONUS));

  for (AleaAmendment amendment = ALEA_AMEND_ADVANTAGE; amendment <= ALEA_AMEND_WHOLE; amendment++)
    if (alea_record_can_amend_row (record, row, amendment))
      add_item (amendments, name_amendment (alea_record_get_row (record, row)->step, amendment),
                "card.amend", g_variant_new ("(uu)", row, amendment));
  if (alea_record_can_amend_row (record, row, ALEA_AMEND_TARGET))
    add_item (amendments, _ ("Judge Again…"), "card.ask",
              g_variant_new ("(uu)", row, ALEA_AMEND_TARGET));

  add_section (menu, riders);
  add_section (menu, amendments);
}

GMenuModel *
alea_card_row_menu_new (AleaContext *context, AleaRollItem *item, guint row)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autoptr (GPtrArray) offers =
      alea_record_list_row_follow_ups (record, row, find_sheet (context, record, row));
  g_autoptr (GMenu) of_game = g_menu_new ();
  GMenu *menu = g_menu_new ();

  /* Dice are picked only on a card of one roll. */
  for (guint i = 0; i < offers->len; i++)
    {
      const AleaOffer *offer = offers->pdata[i];

      if (offer->choose == 0)
        add_item (of_game, offer->label, "card.follow-up-row",
                  g_variant_new ("(us)", row, offer->id));
    }
  add_section (menu, of_game);
  add_amendments (menu, context, record, row);
  return G_MENU_MODEL (menu);
}

GMenuModel *
alea_card_reroll_menu_new (GStrv payers, guint line, guint place)
{
  GMenu *menu = g_menu_new ();

  for (; *payers != NULL; payers++)
    {
      /* Translators: %s is a counter, such as "Hero Points". */
      g_autofree char *title = g_strdup_printf (_ ("Reroll (%s −1)"), *payers);

      add_item (menu, title, "card.reroll-for", g_variant_new ("(uus)", line, place, *payers));
    }
  add_item (menu, _ ("Reroll for Free"), "card.reroll-for",
            g_variant_new ("(uus)", line, place, ""));
  return G_MENU_MODEL (menu);
}

/* NULL if there is nothing left to apply. */
static char *
name_application (AleaContext *context, const AleaRecord *record)
{
  g_autofree char *receivers = alea_context_is_applied (context, record)
                                   ? NULL
                                   : alea_context_describe_receivers (context, record);

  if (receivers == NULL)
    return NULL;
  if (alea_context_needs_correction (context, record))
    /* Translators: the hit points of a creature, as a roll was changed after it had been applied.
     */
    return g_strdup_printf (_ ("Apply the Difference to %s"), receivers);
  return g_strdup_printf (_ ("Apply to %s"), receivers);
}

GMenuModel *
alea_card_menu_new (AleaContext *context, AleaRollItem *item, gboolean has_rerolls)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autoptr (GPtrArray) offers = alea_list_offers (context, item);
  g_autofree char *judgement = name_judgement (context, record);
  g_autofree char *application = name_application (context, record);
  g_autoptr (GMenu) of_game = g_menu_new ();
  g_autoptr (GMenu) of_dice = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < offers->len; i++)
    {
      const AleaOffer *follow_up = offers->pdata[i];

      add_item (of_game, follow_up->label, "card.follow-up", g_variant_new_string (follow_up->id));
    }
  if (judgement != NULL)
    add_item (of_game, judgement, "card.judge", NULL);
  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    {
      g_autofree char *title = name_rival (record, dialect);

      if (title != NULL)
        add_item (of_game, title, "card.roll-as",
                  g_variant_new_string (alea_dialect_get_name (dialect)));
    }

  if (has_rerolls)
    g_menu_append (of_dice, _ ("Reroll a Die…"), "card.choose-die");
  if (application != NULL)
    add_item (of_dice, application, "card.apply", NULL);

  if (alea_record_get_typed_roll (record) != NULL)
    g_menu_append (others, _ ("_Save as Button…"), "card.save");
  g_menu_append (others, _ ("Copy for _Discord"), "card.copy-markdown");
  g_menu_append (others, alea_roll_item_get_private (item) ? _ ("_Reveal") : _ ("Make S_ecret"),
                 "card.toggle-private");

  add_section (menu, of_game);
  if (!alea_record_has_rolls (record))
    add_amendments (menu, context, record, 0);
  add_section (menu, of_dice);
  add_section (menu, others);
  return G_MENU_MODEL (menu);
}

static void
offer (AleaWrapBox *buttons, const AleaRecord *record, AleaAmendment amendment)
{
  if (alea_record_can_amend_row (record, 0, amendment))
    alea_card_add_button (buttons, name_amendment (alea_record_get_step (record), amendment),
                          "card.amend", g_variant_new ("(uu)", 0, amendment), TRUE);
}

static gboolean
is_on_any_row (const AleaRecord *record, const char *toggle)
{
  for (guint row = 0; row < record->outcomes->len; row++)
    {
      GStrv toggles = alea_record_get_row (record, row)->step->choices.toggles;

      if (toggles != NULL && g_strv_contains ((const char *const *)toggles, toggle))
        return TRUE;
    }
  return FALSE;
}

/* Of several attacks, for those that did not miss. */
static void
add_rider_buttons (AleaWrapBox *buttons, AleaContext *context, const AleaRecord *record)
{
  gboolean has_rolls = alea_record_has_rolls (record);
  guint n_added = 0;

  for (guint row = 0; row < MIN (record->outcomes->len, MAX_RIDER_ROWS); row++)
    {
      g_autoptr (GPtrArray) toggles = NULL;

      if (has_rolls &&
          alea_verdict_is_failure (alea_record_get_row (record, row)->judgement.verdict))
        continue;

      toggles = list_riders (context, record, row);
      for (guint i = 0; i < toggles->len && n_added < MAX_RIDER_BUTTONS; i++)
        {
          const AleaOption *toggle = toggles->pdata[i];
          /* Translators: a toggle and the number of an attack: "Add Sneak Attack to #2". */
          g_autofree char *title =
              has_rolls ? g_strdup_printf (_ ("Add %s to #%u"), toggle->name, row + 1)
                        : name_rider (toggle);

          if (!toggle->once || is_on_any_row (record, toggle->name))
            continue;
          alea_card_add_button (buttons, title, "card.add-rider",
                                g_variant_new ("(us)", row, toggle->name), FALSE);
          n_added++;
        }
    }
}

void
alea_card_add_likely_buttons (AleaWrapBox *buttons, AleaContext *context, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  g_autofree char *judgement = name_judgement (context, record);

  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    {
      g_autofree char *title = name_rival (record, dialect);

      if (title != NULL)
        alea_card_add_button (buttons, title, "card.roll-as",
                              g_variant_new_string (alea_dialect_get_name (dialect)), FALSE);
    }
  if (judgement != NULL)
    alea_card_add_button (buttons, judgement, "card.judge", NULL, TRUE);
  add_rider_buttons (buttons, context, record);

  if (outcome->step->action == NULL || alea_record_has_rolls (record))
    return;
  if (outcome->critical_damage->len > 0 && alea_outcome_may_be_critical (outcome))
    {
      offer (buttons, record, ALEA_AMEND_CRITICAL);
      offer (buttons, record, ALEA_AMEND_ORDINARY);
    }
  else if (outcome->step->choices.advantage == 0 &&
           !alea_verdict_is_success (outcome->judgement.verdict))
    offer (buttons, record, ALEA_AMEND_ADVANTAGE);
  /* A spell's card shows half its damage already. */
  if (outcome->step->save == NULL && !outcome->step->heals && record->targets->len == 0)
    offer (buttons, record, ALEA_AMEND_HALF);
  offer (buttons, record, ALEA_AMEND_WHOLE);
}

/* A character's own attack is seldom meant for that character, nor is a typed roll for anybody; and
 * a roll of an earlier run may have been applied then. These have it in their menu. */
static gboolean
is_likely_applied_next (AleaContext *context, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const AleaStep *step = alea_record_get_step (record);

  return alea_roll_item_is_new (item) && step->action != NULL &&
         (record->targets->len > 0 || alea_context_get_targets (context)->len > 0 || step->heals ||
          g_strcmp0 (record->sheet_id, alea_context_get_sheet_id (context)) != 0);
}

void
alea_card_add_apply_button (AleaWrapBox *buttons, AleaContext *context, AleaRollItem *item,
                            gboolean is_newest)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autofree char *title = NULL;

  if (alea_context_is_applied (context, record))
    {
      GtkWidget *label = gtk_label_new (NULL);

      alea_label_show_verdict (GTK_LABEL (label), _ ("Applied"), "applied", ALEA_TONE_GOOD);
      alea_wrap_box_append (buttons, label);
    }
  else if (((is_newest && is_likely_applied_next (context, item)) ||
            alea_context_needs_correction (context, record)) &&
           (title = name_application (context, record)) != NULL)
    gtk_widget_add_css_class (alea_card_add_button (buttons, title, "card.apply", NULL, FALSE),
                              "suggested-action");
  if (is_newest && alea_roll_item_is_new (item))
    alea_card_add_own_save_buttons (buttons, context, item);
}
