#include "app/model/log-troubles.h"

#include <glib/gi18n.h>

#include "json/text.h"

typedef struct
{
  /* It comes first, as the key. */
  gint64 offset;
  AleaLogFaults faults;
} Failure;

void
alea_log_troubles_init (AleaLogTroubles *troubles)
{
  *troubles = (AleaLogTroubles){
    .conflict_copies = g_new0 (char *, 1),
    .failures = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .dismissed_copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

void
alea_log_troubles_clear (AleaLogTroubles *troubles)
{
  g_free (troubles->read_fault);
  g_free (troubles->write_fault);
  g_strfreev (troubles->conflict_copies);
  g_hash_table_unref (troubles->failures);
  g_hash_table_unref (troubles->dismissed_copies);
}

static gboolean
set_fault (char **fault, const GError *error)
{
  if (g_strcmp0 (*fault, error ? error->message : NULL) == 0)
    return FALSE;

  alea_replace_text (fault, error ? error->message : NULL);
  return TRUE;
}

static gboolean
set_conflict_copies (AleaLogTroubles *troubles, GStrv ids)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) earlier = troubles->conflict_copies;

  for (; *ids != NULL; ids++)
    if (!g_hash_table_contains (troubles->dismissed_copies, *ids))
      g_strv_builder_add (builder, *ids);

  troubles->conflict_copies = g_strv_builder_end (builder);
  return !g_strv_equal ((const char *const *)earlier,
                        (const char *const *)troubles->conflict_copies);
}

gboolean
alea_log_troubles_note_news (AleaLogTroubles *troubles, const AleaLogNews *news,
                             GStrv conflict_copies)
{
  gboolean has_changed = news->kept.n_rolls_put_back > 0;

  if (news->fresh != NULL)
    g_hash_table_remove_all (troubles->failures);
  troubles->n_rolls_put_back += news->kept.n_rolls_put_back;
  has_changed |= set_fault (&troubles->read_fault, news->read_error);
  has_changed |= set_fault (&troubles->write_fault, news->write_error);
  has_changed |= conflict_copies != NULL && set_conflict_copies (troubles, conflict_copies);
  return has_changed;
}

gboolean
alea_log_troubles_note_line (AleaLogTroubles *troubles, gint64 offset, const AleaLogFaults *faults)
{
  return g_hash_table_add (troubles->failures,
                           g_memdup2 (&(Failure){ offset, *faults }, sizeof (Failure)));
}

char *
alea_log_troubles_describe_faults (const AleaLogTroubles *troubles, const AleaLogInfo *info)
{
  AleaLogFaults faults = { info ? info->n_corrupt : 0 };
  GHashTableIter iter;
  Failure *failure;

  g_hash_table_iter_init (&iter, troubles->failures);
  while (info != NULL && g_hash_table_iter_next (&iter, (gpointer *)&failure, NULL))
    if (failure->offset >= info->faults_seen_offset)
      alea_log_faults_merge (&faults, &failure->faults);

  return alea_log_faults_describe (&faults);
}

static char *
describe_conflict_copies (const AleaLogTroubles *troubles)
{
  guint count = g_strv_length (troubles->conflict_copies);

  return count == 0 ? NULL
                    : g_strdup_printf (ngettext ("Syncing left %u conflict copy of a log.",
                                                 "Syncing left %u conflict copies of logs.", count),
                                       count);
}

static char *
describe_put_back (const AleaLogTroubles *troubles)
{
  guint count = troubles->n_rolls_put_back;

  return count == 0
             ? NULL
             : g_strdup_printf (
                   ngettext ("Another program replaced a log. %u roll that it lacked was kept.",
                             "Another program replaced a log. %u rolls that it lacked were kept.",
                             count),
                   count);
}

GStrv
alea_log_troubles_list_remarks (const AleaLogTroubles *troubles, const AleaLogInfo *info)
{
  char *remarks[] = { describe_conflict_copies (troubles), describe_put_back (troubles),
                      alea_log_troubles_describe_faults (troubles, info) };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (remarks); i++)
    {
      if (remarks[i] != NULL)
        g_strv_builder_add (builder, remarks[i]);
      g_free (remarks[i]);
    }
  return g_strv_builder_end (builder);
}

GStrv
alea_log_troubles_list_problems (const AleaLogTroubles *troubles)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();
  g_autofree char *unsaved =
      troubles->write_fault
          ? g_strdup_printf (_ ("Rolls are not being saved. %s"), troubles->write_fault)
          : NULL;

  if (unsaved != NULL)
    g_strv_builder_add (problems, unsaved);
  if (troubles->read_fault != NULL)
    g_strv_builder_add (problems, troubles->read_fault);
  return g_strv_builder_end (problems);
}

void
alea_log_troubles_dismiss (AleaLogTroubles *troubles)
{
  for (GStrv id = troubles->conflict_copies; *id != NULL; id++)
    g_hash_table_add (troubles->dismissed_copies, g_steal_pointer (id));
  troubles->n_rolls_put_back = 0;
}
