#include "play/given-faces.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/inputs.h"
#include "play/tape.h"

#define SEPARATORS " ,;\t\r\n"
#define MAX_WANTED 100

typedef struct
{
  const char *text;
  const char *next;
  GArray *faces;
  AleaShape wanted;
  guint n_wanted;
  /* The evaluator would point it at the notation. */
  GError *fault;
} Reader;

void
alea_given_faces_clear (AleaGivenFaces *given)
{
  g_clear_pointer (&given->faces, g_array_unref);
  g_clear_pointer (&given->record, alea_record_unref);
  g_clear_pointer (&given->wanted, g_free);
  g_clear_pointer (&given->purpose, g_free);
  g_clear_pointer (&given->outcome, g_free);
}

static gboolean
is_tens_die (const AleaShape *shape)
{
  return shape->min == 0 && shape->max == 9;
}

static char *
name_dice (const AleaShape *shape, guint count)
{
  if (is_tens_die (shape))
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u tens die (0 to 9)", "%u tens dice (0 to 9)", count),
        count);
  if (shape->kind == ALEA_DIE_FUDGE)
    return g_strdup_printf ("%udF", count);
  if (shape->min == 1)
    return g_strdup_printf ("%ud%" G_GINT64_FORMAT, count, shape->max);
  return g_strdup_printf ("%ud[%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "]", count, shape->min,
                          shape->max);
}

static gboolean
read_face (const char *word, const AleaShape *shape, gint64 *face)
{
  g_autoptr (GString) digits = g_string_new (word);

  g_string_replace (digits, "−", "-", 0);
  if (shape->kind == ALEA_DIE_FUDGE &&
      (g_str_equal (digits->str, "+") || g_str_equal (digits->str, "-")))
    g_string_append_c (digits, '1');
  if (!g_ascii_string_to_signed (digits->str, 10, G_MININT64, G_MAXINT64, face, NULL))
    return FALSE;

  if (*face == 0 && shape->min == 1 && (shape->max == 10 || (shape->max == 100 && digits->len > 1)))
    *face = shape->max;
  else if (is_tens_die (shape) && *face % 10 == 0)
    *face /= 10;
  return *face >= shape->min && *face <= shape->max;
}

static AleaSpan
measure (const Reader *reader, gsize length)
{
  guint start = (guint)g_utf8_pointer_to_offset (reader->text, reader->next);

  return (AleaSpan){ start, start + (guint)g_utf8_strlen (reader->next, (gssize)length) };
}

/* Past the end of the text it counts the dice of one kind, giving faces that decide nothing. */
static gboolean
want_face (Reader *reader, const AleaShape *shape, gboolean is_redraw, gint64 *face)
{
  if (reader->n_wanted > 0 &&
      (is_redraw || reader->n_wanted == MAX_WANTED || !alea_shape_equal (shape, &reader->wanted)))
    return FALSE;

  reader->wanted = *shape;
  reader->n_wanted++;
  *face = shape->min + (shape->max - shape->min) / 2;
  return TRUE;
}

static gboolean
give_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data, GError **error)
{
  Reader *reader = data;
  gsize length = strcspn (reader->next, SEPARATORS);
  g_autofree char *word = g_strndup (reader->next, length);
  g_autofree char *die = NULL;

  if (length == 0 && want_face (reader, shape, is_redraw, face))
    return TRUE;
  if (length > 0 && read_face (word, shape, face))
    {
      g_array_append_val (reader->faces, *face);
      reader->next += length + strspn (reader->next + length, SEPARATORS);
      return TRUE;
    }

  die = name_dice (shape, 1);
  if (length > 0)
    /* Translators: the first %s is a die, such as "1d20". */
    alea_set_error (&reader->fault, ALEA_ERROR_FACES, measure (reader, length),
                    _ ("%s cannot show “%s”"), die, word);
  return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN, "%s", die);
}

static gboolean
redraws (const AleaDiceGroup *group)
{
  return group->reroll != NULL || group->again != NULL;
}

/* What is left of the group of a game's dice that follows @n_given faces, so that Hunger dice are
 * not taken for the others. NULL where that depends on what they showed. */
static char *
name_group (const AleaPlan *plan, guint n_given)
{
  const AleaStep *step = plan->steps->pdata[0];
  AleaPool pool;

  if (!alea_step_throws_own_dice (step) || plan->tapes != NULL ||
      !alea_pool_measure (&pool, step->game_check, &step->inputs, NULL))
    return NULL;

  for (guint s = 0; s < (step->damage->len > 0 ? 1 : plan->steps->len); s++)
    for (guint i = 0; i < step->game_check->groups->len; i++)
      {
        AleaPool rest = { 0 };

        if (n_given < pool.counts[i])
          {
            rest.counts[i] = pool.counts[i] - n_given;
            rest.sides[i] = pool.sides[i];
            return alea_pool_describe (&rest, step->game_check);
          }
        if (pool.counts[i] > 0 && redraws (step->game_check->groups->pdata[i]))
          return NULL;
        n_given -= pool.counts[i];
      }
  return NULL;
}

/* Where a draw falls in a roll */

typedef struct
{
  const GArray *faces;
  guint n_drawn;
} Filler;

static gboolean
fill_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data, GError **error)
{
  Filler *filler = data;

  *face = filler->n_drawn < filler->faces->len
              ? g_array_index (filler->faces, gint64, filler->n_drawn)
              : shape->min + (shape->max - shape->min) / 2;
  filler->n_drawn++;
  return TRUE;
}

/* The tape of @outcome that has the draw after @n_passed others, which is then counted from that
 * tape's start; or else -1, and from the outcome's end. */
static int
find_tape (const AleaOutcome *outcome, guint *n_passed)
{
  for (guint i = 0; outcome != NULL && outcome->tapes != NULL && i < outcome->tapes->len; i++)
    {
      const GArray *tape = outcome->tapes->pdata[i];

      if (*n_passed < tape->len)
        return (int)i;
      *n_passed -= tape->len;
    }
  return -1;
}

static char *
name_roll (const AleaRecord *record, guint index, gboolean is_damage)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, index);
  GString *name = g_string_new (NULL);

  g_string_printf (name, _ ("Roll %u of %u"), index + 1, record->outcomes->len);
  if (outcome->step->sheet_id != NULL)
    g_string_append_printf (name, " · %s", outcome->step->sheet);
  if (outcome->step->action != NULL)
    g_string_append_printf (name, " · %s", outcome->step->action);
  if (is_damage)
    g_string_append_printf (name, " · %s", _ ("Damage"));
  return g_string_free (name, FALSE);
}

/* Tells what the next dice are for, by finishing the roll on made-up faces. Those of one attack's
 * check are thrown alone, as its damage may come before the next. */
static char *
find_purpose (const AleaPlan *plan, Reader *reader)
{
  Filler filler = { reader->faces };
  g_autoptr (AleaSource) source = alea_source_new_custom (fill_face, &filler, ALEA_ORIGIN_FACES);
  g_autoptr (AleaRecord) record = alea_plan_roll (plan, source, NULL);
  guint n_passed = reader->faces->len;

  for (guint i = 0; record != NULL && i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);
      int tape = find_tape (outcome, &n_passed);

      if (outcome->tapes == NULL)
        return NULL;
      if (tape == 0 && outcome->step->damage->len > 0)
        reader->n_wanted =
            MIN (reader->n_wanted, ((const GArray *)outcome->tapes->pdata[0])->len - n_passed);
      if (tape >= 0)
        return record->outcomes->len > 1 ? name_roll (record, i, tape > 0) : NULL;

      for (guint b = 0; b < alea_outcome_count_blows (outcome); b++)
        if (find_tape (alea_outcome_get_blow (outcome, b)->save, &n_passed) >= 0)
          {
            const AleaOutcome *save = alea_outcome_get_blow (outcome, b)->save;

            reader->n_wanted =
                MIN (reader->n_wanted, ((const GArray *)save->tapes->pdata[0])->len - n_passed);
            return g_strjoin (" · ", alea_outcome_get_blow (outcome, b)->target->name,
                              outcome->step->save, NULL);
          }
    }
  return NULL;
}

/* Trying */

static Reader
start_reading (AleaGivenFaces *given, const char *text)
{
  alea_given_faces_clear (given);
  given->faces = g_array_new (FALSE, FALSE, sizeof (gint64));
  return (Reader){ text, text + strspn (text, SEPARATORS), given->faces };
}

/* Whether the roll is whole or wants more dice. Takes @refusal, the roll's own error. */
static gboolean
finish_reading (Reader *reader, GError *refusal, GError **error)
{
  g_autoptr (GError) taken = refusal;

  if (reader->fault != NULL)
    g_propagate_error (error, reader->fault);
  else if (reader->n_wanted == 0 && taken != NULL)
    {
      alea_error_move (&taken, ALEA_NO_SPAN);
      g_propagate_error (error, g_steal_pointer (&taken));
    }
  else if (*reader->next != '\0')
    alea_set_error (error, ALEA_ERROR_FACES, measure (reader, strlen (reader->next)),
                    _ ("The roll does not need this many dice"));
  else
    return TRUE;
  return FALSE;
}

gboolean
alea_given_faces_try (AleaGivenFaces *given, const AleaPlan *plan, const char *text, GError **error)
{
  Reader reader = start_reading (given, text);
  g_autoptr (AleaSource) source = alea_source_new_custom (give_face, &reader, ALEA_ORIGIN_FACES);
  GError *refusal = NULL;
  g_autoptr (AleaRecord) record = alea_plan_roll (plan, source, &refusal);

  if (!finish_reading (&reader, refusal, error))
    return FALSE;

  if (reader.n_wanted == 0)
    {
      given->record = g_steal_pointer (&record);
      return TRUE;
    }

  if (plan->tapes == NULL &&
      (plan->steps->len > 1 || ((const AleaStep *)plan->steps->pdata[0])->aims != NULL))
    given->purpose = find_purpose (plan, &reader);
  if ((given->wanted = name_group (plan, reader.faces->len)) == NULL)
    given->wanted = name_dice (&reader.wanted, reader.n_wanted);
  return TRUE;
}

gboolean
alea_given_faces_try_trial (AleaGivenFaces *given, AleaFacesTrial trial, gpointer data,
                            const char *text, GError **error)
{
  Reader reader = start_reading (given, text);
  g_autoptr (AleaSource) source = alea_source_new_custom (give_face, &reader, ALEA_ORIGIN_FACES);
  GError *refusal = NULL;
  g_autofree char *outcome = trial (source, data, &refusal);

  if (!finish_reading (&reader, refusal, error))
    return FALSE;

  if (reader.n_wanted > 0)
    given->wanted = name_dice (&reader.wanted, reader.n_wanted);
  else
    given->outcome = g_steal_pointer (&outcome);
  return TRUE;
}
