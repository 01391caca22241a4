#include "app/logs/alea-export-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/logs/alea-job-bar.h"
#include "app/widgets/widget.h"
#include "store/log/export.h"

#define MAX_FILE_STEM_LENGTH 50

/* In the order of their rows. */
typedef enum
{
  SCOPE_THIS_LOG,
  SCOPE_EVERY_LOG,
  SCOPE_SEARCH,
} Scope;

struct _AleaExportDialog
{
  AdwBin parent_instance;

  GtkWidget *export_button;
  AdwComboRow *scope;
  /* Its rows are in the order of AleaExportFormat. */
  AdwComboRow *format;
  GtkWidget *semicolons_row;
  GtkSwitch *semicolons;
  GtkSwitch *includes_events;
  GtkSwitch *includes_private;
  GtkSwitch *unveils;

  GtkBox *jobs;
  AleaContext *context;
  AleaFilter *filter;
  gboolean spans_all_logs;
};

G_DEFINE_FINAL_TYPE (AleaExportDialog, alea_export_dialog, ADW_TYPE_BIN)

typedef struct
{
  AleaExportFormat format;
  char *log_id;
  AleaFilter *filter;
  gboolean includes_events;
  gboolean includes_private;
  gboolean is_unveiled;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_free (export->log_id);
  alea_filter_unref (export->filter);
  g_free (export);
}

static char *
describe_counts (const AleaVisitCounts *counts)
{
  g_autofree char *faults = alea_visit_counts_describe_faults (counts);
  GString *text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%u roll exported.", "%u rolls exported.", counts->n_rolls),
                   counts->n_rolls);
  if (counts->n_private > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u secret roll was left out.",
                                      "%u secret rolls were left out.", counts->n_private),
                            counts->n_private);
  if (faults != NULL)
    g_string_append_printf (text, " %s", faults);
  return g_string_free (text, FALSE);
}

static char *
write_export (AleaSelection selection, const char *path, gpointer data, GError **error)
{
  const Export *export = data;
  AleaVisitCounts counts;

  selection.log_id = export->log_id;
  selection.filter = export->filter;
  selection.includes_private = export->includes_private;
  selection.includes_events = export->includes_events;
  selection.is_unveiled = export->is_unveiled;
  return alea_export (&selection, export->format, path, &counts, error) ? describe_counts (&counts)
                                                                        : NULL;
}

static AleaExportFormat
get_format (AleaExportDialog *self)
{
  AleaExportFormat format = adw_combo_row_get_selected (self->format);

  return format == ALEA_EXPORT_CSV && gtk_switch_get_active (self->semicolons)
             ? ALEA_EXPORT_CSV_SEMICOLONS
             : format;
}

static gboolean
takes_all_logs (AleaExportDialog *self)
{
  Scope scope = adw_combo_row_get_selected (self->scope);

  return scope == SCOPE_EVERY_LOG || (scope == SCOPE_SEARCH && self->spans_all_logs);
}

static void
file_chosen_cb (GtkWidget *widget, GFile *file, gpointer data)
{
  static const AleaJobKind kind = { N_ ("Exporting…"), N_ ("Nothing was exported."), write_export,
                                    export_free };
  AleaExportDialog *self = ALEA_EXPORT_DIALOG (widget);
  AleaLog *log = alea_context_get_log (self->context);
  Export export = {
    .format = get_format (self),
    .log_id = takes_all_logs (self) ? NULL : g_strdup (alea_log_get_id (log)),
    .filter = adw_combo_row_get_selected (self->scope) == SCOPE_SEARCH
                  ? alea_filter_ref (self->filter)
                  : NULL,
    .includes_private = gtk_switch_get_active (self->includes_private),
    .includes_events = gtk_switch_get_active (self->includes_events),
    .is_unveiled = gtk_switch_get_active (self->unveils),
  };

  g_settings_set_string (alea_context_get_settings (self->context), "export-format",
                         alea_export_format_get_name (export.format));
  alea_job_bar_start (self->jobs, log, &kind, file, g_memdup2 (&export, sizeof export));
  alea_compat_close_dialog (widget);
}

static char *
suggest_name (AleaExportDialog *self)
{
  const AleaLogInfo *info = alea_log_get_info (alea_context_get_log (self->context));
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  /* Translators: a file name, with the date. */
  g_autofree char *stem =
      info != NULL && info->name != NULL && !takes_all_logs (self)
          ? g_utf8_substring (info->name, 0,
                              MIN (g_utf8_strlen (info->name, -1), MAX_FILE_STEM_LENGTH))
          : g_strdup_printf (_ ("Rolls %s"), date);

  /* What some file system, or the file chooser, would take for more than a letter. */
  g_strdelimit (stem, "/\\:*?\"<>|~", '-');
  if (stem[0] == '.')
    stem[0] = '-';
  return g_strconcat (stem, ".", alea_export_format_get_extension (get_format (self)), NULL);
}

static void
export_cb (AleaExportDialog *self)
{
  g_autofree char *name = suggest_name (self);

  alea_compat_choose_file (GTK_WIDGET (self), _ ("Export Log"), name, file_chosen_cb, NULL);
}

static void
format_changed_cb (AleaExportDialog *self)
{
  gtk_switch_set_active (self->includes_events, alea_export_format_is_document (get_format (self)));
  gtk_widget_set_sensitive (self->semicolons_row,
                            adw_combo_row_get_selected (self->format) == ALEA_EXPORT_CSV);
}

static void
alea_export_dialog_finalize (GObject *object)
{
  AleaExportDialog *self = ALEA_EXPORT_DIALOG (object);

  alea_filter_unref (self->filter);
  G_OBJECT_CLASS (alea_export_dialog_parent_class)->finalize (object);
}

static void
alea_export_dialog_class_init (AleaExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_export_dialog_finalize;
  alea_widget_class_set_template (widget_class, "logs/alea-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, scope);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, semicolons_row);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, semicolons);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, includes_private);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, includes_events);
  gtk_widget_class_bind_template_child (widget_class, AleaExportDialog, unveils);
  gtk_widget_class_bind_template_callback (widget_class, export_cb);
  gtk_widget_class_bind_template_callback (widget_class, format_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_export_dialog_init (AleaExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
alea_export_dialog_present (GtkBox *jobs, AleaContext *context, AleaFilter *filter,
                            gboolean spans_all_logs)
{
  AleaExportDialog *self = g_object_new (ALEA_TYPE_EXPORT_DIALOG, NULL);
  GSettings *settings = alea_context_get_settings (context);
  g_autofree char *format_name = g_settings_get_string (settings, "export-format");
  AleaExportFormat format = ALEA_EXPORT_CSV;

  self->jobs = jobs;
  self->context = context;
  self->filter = alea_filter_ref (filter);
  self->spans_all_logs = spans_all_logs;

  if (filter != NULL)
    gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (self->scope)),
                            _ ("Search results"));
  adw_combo_row_set_selected (self->scope, filter           ? SCOPE_SEARCH
                                           : spans_all_logs ? SCOPE_EVERY_LOG
                                                            : SCOPE_THIS_LOG);
  alea_export_format_from_name (format_name, &format);
  adw_combo_row_set_selected (self->format, format);
  g_settings_bind (settings, "export-semicolons", self->semicolons, "active",
                   G_SETTINGS_BIND_DEFAULT);

  alea_compat_present_dialog (GTK_WIDGET (jobs), GTK_WIDGET (self), _ ("Export"), -1,
                              self->export_button, self->export_button);
}
