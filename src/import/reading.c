#include "import/reading.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/number.h"
#include "json/fold.h"
#include "json/reader.h"

#define MAX_WARNINGS 200
#define MAX_NAME_LENGTH 120
#define EXCERPT_MARGIN 36
#define MAX_KEY_SIZE 1024
#define MAX_FORMULA_LENGTH 2000
#define MAX_DICE_DIGITS 4
#define MAX_WHOLE_NUMBER 1000000
/* In bytes kept and items looked at. A large character takes a few hundredths of this. */
#define MAX_WORK 40000000
#define WORK_PER_ITEM 32

void
alea_reading_init (AleaReading *reading)
{
  *reading = (AleaReading){ .warnings = g_ptr_array_new_with_free_func (g_free),
                            .doubts = g_string_new (NULL),
                            .kept = g_ptr_array_new_with_free_func (g_free) };
}

void
alea_reading_clear (AleaReading *reading)
{
  g_clear_error (&reading->error);
  g_ptr_array_unref (reading->warnings);
  g_string_free (reading->doubts, TRUE);
  g_ptr_array_unref (reading->kept);
}

void
alea_reading_fail (AleaReading *reading, const char *format, ...)
{
  va_list arguments;

  if (reading->error != NULL)
    return;

  va_start (arguments, format);
  reading->error = g_error_new_valist (ALEA_ERROR, ALEA_ERROR_FILE, format, arguments);
  va_end (arguments);
  if (reading->subject != NULL)
    g_prefix_error (&reading->error, _ ("In “%s”: "), reading->subject);
}

void
alea_reading_warn (AleaReading *reading, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *warning = NULL;
  va_list arguments;

  if (reading->warnings->len > MAX_WARNINGS)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  if (reading->subject != NULL && strstr (reading->doubts->str, message) == NULL)
    g_string_append_printf (reading->doubts, "%s%s", reading->doubts->len > 0 ? "\n" : "", message);

  if (reading->warnings->len == MAX_WARNINGS)
    warning = g_strdup (_ ("There are more warnings than can be listed"));
  else if (reading->subject != NULL)
    /* Translators: the name of a button, then a warning about it. */
    warning = g_strdup_printf (C_ ("warning", "%s: %s"), reading->subject, message);
  else
    warning = g_steal_pointer (&message);
  if (!g_ptr_array_find_with_equal_func (reading->warnings, warning, g_str_equal, NULL))
    g_ptr_array_add (reading->warnings, g_steal_pointer (&warning));
}

void
alea_reading_set_subject (AleaReading *reading, const char *subject)
{
  reading->subject = subject;
  g_string_truncate (reading->doubts, 0);
}

gboolean
alea_reading_spend (AleaReading *reading, gsize work)
{
  if ((reading->work += work) > MAX_WORK)
    alea_reading_fail (reading, _ ("It holds far more than a character does"));
  return reading->error == NULL;
}

/* Takes @text. */
static const char *
keep (AleaReading *reading, char *text)
{
  g_ptr_array_add (reading->kept, text);
  alea_reading_spend (reading, strlen (text) + WORK_PER_ITEM);
  return text;
}

const char *
alea_keep (AleaReading *reading, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return keep (reading, text);
}

const char *
alea_tidy (AleaReading *reading, const char *text, const char *fallback)
{
  GString *tidy = g_string_new (NULL);

  for (guint length = 0; *text && length < MAX_NAME_LENGTH;
       text = g_utf8_next_char (text), length++)
    {
      gunichar c = g_utf8_get_char (text);

      if (!g_unichar_isspace (c) && !g_unichar_iscntrl (c))
        g_string_append_unichar (tidy, c);
      else if (tidy->len > 0 && tidy->str[tidy->len - 1] != ' ')
        g_string_append_c (tidy, ' ');
    }
  if (*text)
    g_string_append (tidy, "…");

  text = keep (reading, g_strchomp (g_string_free (tidy, FALSE)));
  return *text ? text : fallback;
}

const char *
alea_squash (AleaReading *reading, const char *text)
{
  g_autofree char *plain = alea_fold_text (alea_tidy (reading, text, ""));
  GString *squashed = g_string_new (NULL);

  for (const char *at = plain; *at; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (squashed, g_utf8_get_char (at));
  return keep (reading, g_string_free (squashed, FALSE));
}

const char *
alea_find_dice (const char *text)
{
  for (const char *at = text; (at = strpbrk (at, "dD")) != NULL; at++)
    {
      const char *start = at;
      gsize n_digits = strspn (at + 1, "0123456789");

      while (start > text && g_ascii_isdigit (start[-1]))
        start--;
      if (n_digits > 0 && n_digits <= MAX_DICE_DIGITS &&
          (start == text || !g_ascii_isalpha (start[-1])) &&
          (start < at || !g_ascii_isalpha (at[1 + n_digits])))
        return start;
    }
  return NULL;
}

const char *
alea_excerpt (AleaReading *reading, const char *text)
{
  const char *dice = alea_find_dice (text);
  const char *head;

  if (dice == NULL || g_utf8_pointer_to_offset (text, dice) < MAX_NAME_LENGTH - EXCERPT_MARGIN)
    return alea_tidy (reading, text, "");

  head = g_utf8_offset_to_pointer (text, EXCERPT_MARGIN);
  return alea_keep (reading, "%s… %s",
                    alea_tidy (reading, alea_keep (reading, "%.*s", (int)(head - text), text), ""),
                    alea_tidy (reading, g_utf8_offset_to_pointer (dice, -EXCERPT_MARGIN), ""));
}

void
alea_set_text (char **field, const char *text)
{
  char *copy = text != NULL && *text != '\0' ? g_strdup (text) : NULL;

  g_free (*field);
  *field = copy;
}

gboolean
alea_is_among (const char *word, const char *words)
{
  for (gsize length; *words; words += length + (words[length] == ' '))
    if ((length = strcspn (words, " ")) > 0 && strncmp (words, word, length) == 0 &&
        word[length] == '\0')
      return TRUE;
  return FALSE;
}

const char *
alea_sum_all (AleaReading *reading, const char *const *formulas)
{
  GString *sum = g_string_new (NULL);

  for (; *formulas != NULL; formulas++)
    if (**formulas != '\0' && !g_str_equal (*formulas, "0"))
      g_string_append_printf (sum, "%s%s", sum->len > 0 && **formulas != '-' ? "+" : "", *formulas);

  if (sum->len > MAX_FORMULA_LENGTH)
    {
      alea_reading_fail (reading, _ ("A formula is longer than %d characters"), MAX_FORMULA_LENGTH);
      g_string_truncate (sum, 0);
    }
  return keep (reading, g_string_free (sum, FALSE));
}

const char *
alea_digits (AleaReading *reading, int number)
{
  return alea_keep (reading, "%d", number);
}

const char *
alea_find_reference (const char *formula, const char *reference)
{
  for (const char *at = formula; (at = strstr (at, reference)) != NULL; at++)
    {
      gunichar next = g_utf8_get_char (at + strlen (reference));

      if (next != '_' && !g_unichar_isalnum (next))
        return at;
    }
  return NULL;
}

const char *
alea_replace_reference (AleaReading *reading, const char *formula, const char *reference,
                        const char *replacement)
{
  GString *out = g_string_new (NULL);

  for (const char *at; (at = alea_find_reference (formula, reference)) != NULL;
       formula = at + strlen (reference))
    g_string_append (g_string_append_len (out, formula, at - formula), replacement);
  return keep (reading, g_string_free (g_string_append (out, formula), FALSE));
}

const char *
alea_scan_dice (const char *text, int *count, int *sides)
{
  gsize n_before = strspn (text, "0123456789");
  gsize n_after = text[n_before] == 'd' ? strspn (text + n_before + 1, "0123456789") : 0;

  if (n_after == 0 || MAX (n_before, n_after) > MAX_DICE_DIGITS)
    return NULL;

  *count = n_before > 0 ? (int)g_ascii_strtoll (text, NULL, 10) : 1;
  *sides = (int)g_ascii_strtoll (text + n_before + 1, NULL, 10);
  return text + n_before + 1 + n_after;
}

JsonNode *
alea_member (JsonNode *node, const char *name)
{
  JsonNode *member = NULL;
  guint64 index;

  if (node != NULL && JSON_NODE_HOLDS_OBJECT (node))
    member = json_object_get_member (json_node_get_object (node), name);
  else if (node != NULL && JSON_NODE_HOLDS_ARRAY (node) &&
           g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT, &index, NULL) &&
           index < json_array_get_length (json_node_get_array (node)))
    member = json_array_get_element (json_node_get_array (node), (guint)index);
  return member != NULL && !JSON_NODE_HOLDS_NULL (member) ? member : NULL;
}

JsonNode *
alea_at (JsonNode *node, const char *path)
{
  for (gsize length; node != NULL && *path; path += length + (path[length] == '.'))
    {
      char name[MAX_KEY_SIZE];

      if ((length = strcspn (path, ".")) >= sizeof name)
        return NULL;
      memcpy (name, path, length);
      name[length] = '\0';
      node = alea_member (node, name);
    }
  return node;
}

gboolean
alea_has_object (JsonNode *node, const char *path)
{
  return (node = alea_at (node, path)) != NULL && JSON_NODE_HOLDS_OBJECT (node);
}

gboolean
alea_has_array (JsonNode *node, const char *path)
{
  return (node = alea_at (node, path)) != NULL && JSON_NODE_HOLDS_ARRAY (node);
}

double
alea_number_at (JsonNode *node, const char *path)
{
  const char *text = alea_json_get_string (node = alea_at (node, path));
  double number;
  char *end;

  if (node != NULL && json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return json_node_get_boolean (node);
  if (text == NULL)
    return alea_json_get_number (node);
  if (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0)
    return g_ascii_tolower (text[0]) == 't';
  if (text[strspn (text, "0123456789.+- \t")] != '\0')
    return (double)NAN;

  number = g_ascii_strtod (text, &end);
  return end != text && end[strspn (end, " \t")] == '\0' && isfinite (number) ? number
                                                                              : (double)NAN;
}

gboolean
alea_flag_at (JsonNode *node, const char *path)
{
  return fabs (alea_number_at (node, path)) > 0;
}

static gboolean
is_blank (JsonNode *node)
{
  const char *text = alea_json_get_string (node);

  return node == NULL || (text != NULL && text[strspn (text, " \t\r\n")] == '\0');
}

const char *
alea_text_at (AleaReading *reading, JsonNode *node, const char *path)
{
  const char *text = alea_json_get_string (node = alea_at (node, path));
  GString *digits;

  if (node == NULL || reading->error != NULL)
    return "";
  if (text != NULL)
    return keep (reading, g_strstrip (g_strdup (text)));
  if (isnan (alea_json_get_number (node)))
    {
      if (!JSON_NODE_HOLDS_VALUE (node))
        alea_reading_warn (reading, _ ("“%s” is not a text, so it was left out"), path);
      return "";
    }

  digits = g_string_new (NULL);
  alea_append_number (digits, alea_json_get_number (node));
  return keep (reading, g_string_free (digits, FALSE));
}

int
alea_int_at (AleaReading *reading, JsonNode *node, const char *path, int fallback)
{
  double number = alea_number_at (node, path);

  if (alea_is_whole (number) && fabs (number) <= MAX_WHOLE_NUMBER)
    return (int)number;
  if (!is_blank (alea_at (node, path)))
    alea_reading_warn (reading, _ ("“%s” is not a usable number, so it was left out"), path);
  return fallback;
}

int
alea_require_int (AleaReading *reading, JsonNode *node, const char *path, int min, int max)
{
  JsonNode *field = alea_at (node, path);
  double number = alea_number_at (field, "");

  if (is_blank (field))
    alea_reading_fail (reading, _ ("“%s” is missing"), path);
  else if (json_node_get_value_type (field) != G_TYPE_BOOLEAN && alea_is_whole (number) &&
           number >= min && number <= max)
    return (int)number;
  alea_reading_fail (reading, _ ("“%s” must be a whole number from %d to %d"), path, min, max);
  return min;
}

/* Room for @length items and the NULL after them, or NULL if there must be none. */
static gpointer
new_list (AleaReading *reading, guint length, const char *path)
{
  gpointer list;

  if (length > ALEA_IMPORT_MAX_LIST_LENGTH)
    alea_reading_fail (reading, _ ("“%s” has more than %d items"), path,
                       ALEA_IMPORT_MAX_LIST_LENGTH);
  if (length == 0 || !alea_reading_spend (reading, (gsize)length * WORK_PER_ITEM))
    return NULL;

  list = g_new0 (gpointer, length + 1);
  g_ptr_array_add (reading->kept, list);
  return list;
}

static gpointer empty_list[] = { NULL };

const char **
alea_keys_at (AleaReading *reading, JsonNode *node, const char *path)
{
  g_autoptr (GList) names = NULL;
  const char **keys;
  guint length = 0;

  node = alea_at (node, path);
  if (alea_has_object (node, ""))
    names = json_object_get_members (json_node_get_object (node));
  /* Some tools write an empty object as an empty list. */
  else if (!is_blank (node) && !(JSON_NODE_HOLDS_ARRAY (node) &&
                                 json_array_get_length (json_node_get_array (node)) == 0))
    alea_reading_fail (reading, _ ("“%s” must be an object in { }"), path);

  if ((keys = new_list (reading, g_list_length (names), path)) == NULL)
    return (const char **)empty_list;
  for (const GList *name = names; name != NULL; name = name->next)
    keys[length++] = name->data;
  return keys;
}

JsonNode **
alea_list_at (AleaReading *reading, JsonNode *node, const char *path)
{
  g_autoptr (GList) items = NULL;
  JsonNode **list;
  guint length = 0;

  node = alea_at (node, path);
  if (alea_has_array (node, ""))
    items = json_array_get_elements (json_node_get_array (node));
  else if (alea_has_object (node, ""))
    items = json_object_get_values (json_node_get_object (node));
  else if (!is_blank (node))
    alea_reading_fail (reading, _ ("“%s” must be a list in [ ]"), path);

  if ((list = new_list (reading, g_list_length (items), path)) == NULL)
    return (JsonNode **)empty_list;
  for (const GList *item = items; item != NULL; item = item->next)
    if (!JSON_NODE_HOLDS_NULL (item->data))
      list[length++] = item->data;
  return list;
}

JsonNode **
alea_objects_at (AleaReading *reading, JsonNode *node, const char *path)
{
  JsonNode **list = alea_list_at (reading, node, path);

  for (JsonNode **item = list; *item != NULL; item++)
    if (!JSON_NODE_HOLDS_OBJECT (*item))
      alea_reading_fail (reading, _ ("“%s” must be a list of objects in { }"), path);
  return reading->error ? (JsonNode **)empty_list : list;
}

gboolean
alea_text_is (JsonNode *node, const char *path, const char *text)
{
  return g_strcmp0 (alea_json_get_string (alea_at (node, path)), text) == 0;
}

gboolean
alea_holds (AleaReading *reading, JsonNode *node, const char *path, const char *word)
{
  if (alea_has_object (node, path))
    return alea_flag_at (alea_member (alea_at (node, path), word), "");

  for (JsonNode **item = alea_list_at (reading, node, path); *item != NULL; item++)
    if (g_strcmp0 (alea_json_get_string (*item), word) == 0)
      return TRUE;
  return FALSE;
}
