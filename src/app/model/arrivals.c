#include "app/model/arrivals.h"

#include <glib/gi18n.h>

#include "engine/error.h"
#include "play/encounter/order.h"
#include "play/encounter/roster.h"
#include "json/fold.h"

#define MAX_SUGGESTIONS 40
#define MAX_TEXT_LENGTH 2000

static void
arrival_free (gpointer data)
{
  g_autofree AleaArrival *arrival = data;

  g_free (arrival->name);
  g_free (arrival->sheet_id);
  g_free (arrival->defense);
  g_free (arrival->hit_points);
}

static void
suggest (GPtrArray *readings, AleaArrival arrival)
{
  GPtrArray *arrivals = g_ptr_array_new_with_free_func (arrival_free);

  g_ptr_array_add (arrivals, g_memdup2 (&arrival, sizeof arrival));
  g_ptr_array_add (readings, arrivals);
}

typedef enum
{
  MATCH_NONE,
  MATCH_PART,
  MATCH_WHOLE,
} Match;

static Match
match (const char *name, const char *folded)
{
  g_autofree char *whole = alea_fold_text (name);

  return g_str_equal (whole, folded) ? MATCH_WHOLE
         : strstr (whole, folded)    ? MATCH_PART
                                     : MATCH_NONE;
}

/* With a @count of 0 a character joins as a player, and a creature once. */
static void
suggest_sheets (GPtrArray *readings, const GPtrArray *entries, const char *name, Match wanted,
                guint count, gboolean only_creatures)
{
  g_autofree char *folded = alea_fold_text (name);

  for (gboolean is_creature = TRUE; is_creature >= only_creatures; is_creature--)
    for (guint i = 0; i < entries->len && readings->len < MAX_SUGGESTIONS; i++)
      {
        const AleaSheetEntry *entry = entries->pdata[i];

        if (entry->is_creature == is_creature && match (entry->name, folded) == wanted)
          suggest (readings, (AleaArrival){ g_strdup (entry->name), g_strdup (entry->id),
                                            MAX (count, (guint)is_creature) });
      }
}

/* The named group, or NULL if it took no part. */
static char *
fetch (const GMatchInfo *found, const char *group)
{
  g_autofree char *text = g_match_info_fetch_named (found, group);

  return text != NULL && text[0] != '\0' ? g_steal_pointer (&text) : NULL;
}

static gboolean
read_count (const char *text, guint *count, GError **error)
{
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned (text, 10, 1, ALEA_MAX_COMBATANTS, &number, NULL))
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN, _ ("The count must be from 1 to %d"),
                      ALEA_MAX_COMBATANTS);
  *count = (guint)number;
  return TRUE;
}

static gboolean
suggest_one (GPtrArray *readings, const char *text, guint count, const GPtrArray *entries,
             GError **error)
{
  g_autoptr (GRegex) pattern = g_regex_new (
      "^(?:(?<before>[0-9]+)\\s*[x×*]?\\s+)?(?<name>.*?)"
      "(?:\\s*[×*]\\s*(?<times>[0-9]+)|\\s+x\\s*(?<times>[0-9]+)|"
      "(?:\\s+(?:ac|ca))?\\s+(?<defense>[0-9]{1,6})(?:(?:\\s+(?:hp|pv))?\\s+(?<points>[0-9]{1,6}))?)?$",
      G_REGEX_CASELESS | G_REGEX_DUPNAMES | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  gboolean is_read = g_regex_match (pattern, text, 0, &found);
  g_autofree char *name = is_read ? g_match_info_fetch_named (found, "name") : g_strdup (text);
  g_autofree char *before = is_read ? fetch (found, "before") : NULL;
  g_autofree char *times = is_read ? fetch (found, "times") : NULL;
  g_autofree char *defense = is_read ? fetch (found, "defense") : NULL;
  g_autofree char *points = is_read ? fetch (found, "points") : NULL;
  guint n_creatures = 0;

  /* A sheet's own name may end in a number. */
  if (!g_str_equal (name, text))
    suggest_sheets (readings, entries, text, MATCH_WHOLE, count, FALSE);
  if ((times != NULL || before != NULL) &&
      !read_count (times ? times : before, &count, readings->len > 0 ? NULL : error))
    return readings->len > 0;

  if (defense == NULL)
    {
      suggest_sheets (readings, entries, name, MATCH_WHOLE, count, FALSE);
      suggest_sheets (readings, entries, name, MATCH_PART, count, FALSE);
    }
  else if (points == NULL && read_count (defense, &n_creatures, NULL))
    suggest_sheets (readings, entries, name, MATCH_WHOLE, n_creatures, TRUE);

  if (name[0] != '\0' && times == NULL && before == NULL)
    suggest (readings, (AleaArrival){ .name = g_strdup (name),
                                      .defense = g_steal_pointer (&defense),
                                      .hit_points = g_steal_pointer (&points) });
  return readings->len > 0 || name[0] == '\0' ||
         alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                    name);
}

static GPtrArray *
readings_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
}

/* Each part in its likeliest reading. */
static gboolean
suggest_several (GPtrArray *readings, GStrv parts, const GPtrArray *entries, GError **error)
{
  g_autoptr (GPtrArray) arrivals = g_ptr_array_new_with_free_func (arrival_free);

  for (GStrv part = parts; *part != NULL; part++)
    {
      g_autoptr (GPtrArray) own = readings_new ();

      if (g_strstrip (*part)[0] != '\0' && !suggest_one (own, *part, 0, entries, error))
        return FALSE;
      if (own->len > 0)
        g_ptr_array_add (arrivals, g_ptr_array_steal_index (own->pdata[0], 0));
    }
  if (arrivals->len > 0)
    g_ptr_array_add (readings, g_steal_pointer (&arrivals));
  return TRUE;
}

GPtrArray *
alea_suggest_arrivals (const char *text, guint count, const GPtrArray *entries, GError **error)
{
  GPtrArray *readings = readings_new ();
  g_autofree char *line = g_strstrip (g_strdup (text));
  g_auto (GStrv) parts = g_strsplit_set (line, ",;\n", -1);
  guint asked = count > 1 ? count : 0;

  if (g_utf8_strlen (line, -1) > MAX_TEXT_LENGTH)
    alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("The text can have at most %d characters"), MAX_TEXT_LENGTH);
  else if (g_strv_length (parts) <= 1)
    suggest_one (readings, line, asked, entries, error);
  else
    {
      /* A sheet's own name may have a comma. */
      suggest_sheets (readings, entries, line, MATCH_WHOLE, asked, FALSE);
      suggest_several (readings, parts, entries, readings->len > 0 ? NULL : error);
    }
  return readings;
}

/* Adding */

static gboolean
add_creatures (AleaContext *context, AleaEncounterChange *change, const AleaSheet *sheet,
               guint count, GError **error)
{
  GSettings *settings = alea_context_get_settings (context);
  const GPtrArray *combatants = change->encounter->combatants;
  g_autoptr (GPtrArray) late = g_ptr_array_new ();

  if (!alea_encounter_add_creatures (change, sheet, count,
                                     g_settings_get_boolean (settings, "roll-hit-points"), error))
    return FALSE;

  for (guint i = combatants->len - count; i < combatants->len; i++)
    {
      /* An ambush would be given away by its first turn. */
      if (alea_context_get_secret (context))
        alea_combatant_edit (combatants->pdata[i])->is_secret = TRUE;
      g_ptr_array_add (late, combatants->pdata[i]);
    }
  /* Physical dice are asked for by Roll Initiative. */
  return change->encounter->round == 0 || !alea_encounter_uses_initiative (change->encounter) ||
         g_settings_get_boolean (settings, "physical-dice") ||
         alea_encounter_roll_initiative (
             change, late, g_settings_get_boolean (settings, "initiative-by-kind"), error);
}

static gboolean
add_arrival (AleaContext *context, AleaEncounterChange *change, const AleaArrival *arrival,
             GError **error)
{
  AleaSheetItem *item = alea_context_find (context, arrival->sheet_id);
  g_autoptr (AleaSheet) sheet = NULL;

  if (arrival->sheet_id != NULL && item == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                      arrival->name);

  sheet = item ? alea_sheet_ref (alea_sheet_item_get_sheet (item))
               : alea_player_sheet_new (arrival->name, arrival->defense, arrival->hit_points);
  return arrival->count > 0 ? add_creatures (context, change, sheet, arrival->count, error)
                            : alea_encounter_add_player (change, sheet, arrival->sheet_id, error);
}

gboolean
alea_add_arrivals (AleaContext *context, const GPtrArray *arrivals, GError **error)
{
  AleaEncounters *encounters = alea_context_get_encounters (context);
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (encounters);

  for (guint i = 0; i < arrivals->len; i++)
    if (!add_arrival (context, change, arrivals->pdata[i], error))
      return FALSE;

  alea_encounters_commit (encounters, change, NULL);
  return TRUE;
}

gboolean
alea_add_creatures (AleaContext *context, const AleaSheet *sheet, guint count, GError **error)
{
  AleaEncounters *encounters = alea_context_get_encounters (context);
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (encounters);

  if (!add_creatures (context, change, sheet, count, error))
    return FALSE;

  alea_encounters_commit (encounters, change, NULL);
  return TRUE;
}

void
alea_keep_creature (AleaContext *context, AleaSheet *sheet)
{
  AleaLibrary *library = alea_context_get_library (context);
  AleaSheetItem *shown = alea_library_get_current (library);

  alea_library_add (library, sheet);
  if (shown != NULL)
    alea_library_set_current (library, shown);
}
