#include "app/model/answers.h"

#include "engine/notation/queries.h"

/* The oldest are forgotten. */
#define MOST_ANSWERS 200

static void
load (GHashTable *answers, GSettings *settings)
{
  g_autoptr (GVariant) stored = g_settings_get_value (settings, "answers");
  GVariantIter iter;
  char *prompt;
  char *answer;

  g_hash_table_remove_all (answers);
  g_variant_iter_init (&iter, stored);
  while (g_variant_iter_next (&iter, "(ss)", &prompt, &answer))
    g_hash_table_insert (answers, prompt, answer);
}

GHashTable *
alea_context_get_answers (AleaContext *context)
{
  GHashTable *answers = g_object_get_data (G_OBJECT (context), "answers");

  if (answers != NULL)
    return answers;
  answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_object_set_data_full (G_OBJECT (context), "answers", answers,
                          (GDestroyNotify)g_hash_table_unref);
  load (answers, alea_context_get_settings (context));
  return answers;
}

void
alea_context_keep_answers (AleaContext *context, const GPtrArray *queries)
{
  GSettings *settings = alea_context_get_settings (context);
  g_autoptr (GVariant) stored = g_settings_get_value (settings, "answers");
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  GVariantBuilder builder;
  GVariantIter iter;
  const char *prompt;
  const char *answer;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(ss)"));
  for (guint i = 0; i < queries->len; i++)
    {
      const AleaQuery *query = queries->pdata[i];

      if (query->answer != NULL && g_hash_table_add (listed, query->prompt))
        g_variant_builder_add (&builder, "(ss)", query->prompt, query->answer);
    }
  g_variant_iter_init (&iter, stored);
  while (g_hash_table_size (listed) < MOST_ANSWERS &&
         g_variant_iter_next (&iter, "(&s&s)", &prompt, &answer))
    if (g_hash_table_add (listed, (gpointer)prompt))
      g_variant_builder_add (&builder, "(ss)", prompt, answer);

  g_settings_set_value (settings, "answers", g_variant_builder_end (&builder));
  load (alea_context_get_answers (context), settings);
}
