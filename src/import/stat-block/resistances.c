#include "import/stat-block/resistances.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/passage.h"

#define CONDITION                                                                                  \
  "(?i)(?:\\b(?:from|that|while|when|except|not made|de (?:ataques|armas)|exceto|"                 \
  "non-?magic(?:al)? (?=attack|weapon))\\b|/)"
#define NOTHING "(?i)^\\W*+(?:none|nenhuma?)?\\W*+$"

typedef struct
{
  AleaCreature *creature;
  AleaDamageEffect effect;
  /* The toggle of the condition that is being read, once it has a change. */
  const char *condition;
  AleaOption *toggle;
  gboolean has_added;
} Listing;

static void
add (Listing *listing, const char *type, const char *amount)
{
  AleaCreature *creature = listing->creature;

  listing->has_added = TRUE;
  if (listing->condition == NULL)
    {
      alea_creature_add_resistance (creature, alea_damage_effect_names[listing->effect], type,
                                    (int)g_ascii_strtoll (amount, NULL, 10));
      return;
    }
  if (listing->toggle == NULL)
    {
      listing->toggle = alea_creature_add_toggle (creature, listing->condition);
      listing->toggle->is_on = TRUE;
    }
  g_ptr_array_add (listing->toggle->damage_changes,
                   alea_damage_change_new (type, listing->effect, *amount ? amount : NULL));
}

/* FALSE if it is no type of damage. */
static gboolean
add_item (Listing *listing, const char *item, const char *amount)
{
  static const char *const physical[] = { "bludgeoning", "piercing", "slashing" };
  AleaReading *reading = listing->creature->reading;
  g_autofree char *lower = g_utf8_strdown (item, -1);
  const char *type =
      alea_substitute (reading, "^(?:and|e|dano(?: de)?|non-?magical) | damage$", lower, "");

  if (alea_is_among (type, "all dano") && *amount)
    add (listing, NULL, amount);
  else if (g_str_equal (type, "physical"))
    for (gsize i = 0; i < G_N_ELEMENTS (physical); i++)
      add (listing, physical[i], amount);
  /* With an amount it is no condition, even if the game's file lacks it, as it does silver. */
  else if (*type && (*amount || alea_creature_find_damage_type (listing->creature, type) != NULL))
    add (listing, alea_keep (reading, "%s", type), amount);
  else
    return FALSE;
  return TRUE;
}

static const char *
name_condition (AleaReading *reading, AleaDamageEffect effect, const char *condition)
{
  const char *kind = effect == ALEA_DAMAGE_IMMUNE       ? _ ("Immunity")
                     : effect == ALEA_DAMAGE_VULNERABLE ? _ ("Vulnerability")
                                                        : _ ("Resistance");

  condition = alea_substitute (reading, "^(?:from|de) |[().]", condition, "");
  return alea_tidy (reading,
                    alea_keep (reading, "%s (%s%s)", kind, *condition == '/' ? "exceto " : "",
                               condition + (*condition == '/')),
                    "");
}

/* Types that share one amount and one condition. Returns what of it was not understood. */
static const char *
read_group (AleaCreature *creature, AleaDamageEffect effect, const char *group)
{
  AleaReading *reading = creature->reading;
  Listing listing = { creature, effect };
  const char *types = group;
  const char *amount = "";
  g_autoptr (GString) unread = g_string_new (NULL);
  AleaMatch match;

  if (alea_match (reading, CONDITION, group, &match))
    {
      types = alea_keep_span (reading, group, match.start);
      listing.condition = name_condition (reading, effect, match.start);
    }
  else if (alea_match (reading, "(?i)non-?magical", group, &match))
    listing.condition =
        name_condition (reading, effect, alea_keep_span (reading, match.start, match.end));
  if (alea_match (reading, "\\b(\\d{1,4})\\b", types, &match))
    {
      amount = match.group[1];
      types = alea_keep_span (reading, types, match.start);
    }

  for (const char *from = types; alea_match_from (
           reading, "(\\p{L}[\\p{L} -]*?) *(?:[,.()]| and | e | or |$)", types, from, &match);
       from = match.end)
    if (!add_item (&listing, match.group[1], amount))
      g_string_append_printf (unread, "%s%s", unread->len > 0 ? ", " : "", match.group[1]);
  return listing.has_added ? alea_keep (reading, "%s", unread->str) : group;
}

static void
read_list (AleaCreature *creature, AleaDamageEffect effect, const char *list,
           gboolean has_conditions)
{
  AleaReading *reading = creature->reading;
  AleaMatch group;

  if (list == NULL)
    return;
  /* A group ends at a semicolon, or with its amount and any brackets after that. */
  for (const char *from = list; alea_match_from (
           reading, "[ ,;]*+((?:[^;\\d(]|\\([^()]*+\\))++(?:\\d++(?: ?\\([^()]*+\\)|/[^,;]*+)?)?)",
           list, from, &group);
       from = group.end)
    {
      const char *unread = read_group (creature, effect, group.group[1]);

      if (!has_conditions && !alea_match (reading, NOTHING, unread, NULL))
        alea_reading_warn (reading, _ ("“%s” is not counted in the numbers"),
                           alea_tidy (reading, unread, ""));
    }
}

void
alea_read_resistances (AleaCreature *creature, AleaDamageEffect effect, const char *list)
{
  read_list (creature, effect, list, FALSE);
}

void
alea_read_mixed_immunities (AleaCreature *creature, const char *list)
{
  read_list (creature, ALEA_DAMAGE_IMMUNE, list, TRUE);
}
