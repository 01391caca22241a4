#include "app/alea-window.h"

#include <glib/gi18n.h>

#include "app/aliases/alea-alias-dialog.h"
#include "app/compat/compat.h"
#include "app/entry/alea-roll-entry.h"
#include "app/help/help-actions.h"
#include "app/import/import-actions.h"
#include "app/keys.h"
#include "app/logs/alea-backup-dialog.h"
#include "app/logs/alea-export-dialog.h"
#include "app/logs/alea-log-dialog.h"
#include "app/logs/alea-log-switcher.h"
#include "app/logs/alea-notice.h"
#include "app/logs/alea-search-bar.h"
#include "app/logs/alea-unsaved-dialog.h"
#include "app/logs/log-commands.h"
#include "app/model/properties.h"
#include "app/odds/alea-compare-dialog.h"
#include "app/odds/alea-fairness-dialog.h"
#include "app/playing/playing.h"
#include "app/results/alea-results-pane.h"
#include "app/results/card-commands.h"
#include "app/screen/alea-screen-dialog.h"
#include "app/share/share-actions.h"
#include "app/sheets/alea-sheet-pane.h"
#include "app/sidebar.h"
#include "app/tray/alea-stage.h"
#include "app/widgets/labels.h"
#include "app/widgets/menus.h"
#include "app/widgets/widget.h"

struct _AleaWindow
{
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  AleaSheetPane *sheet_pane;
  GtkWidget *content;
  GtkWidget *header;
  GtkWidget *sidebar_button;
  GtkToggleButton *search_button;
  GtkMenuButton *sort_button;
  GtkMenuButton *menu_button;
  GMenuModel *sort_menu;
  GMenuModel *main_menu;
  GMenu *narrow_section;
  AleaLogSwitcher *switcher;
  AdwBin *search_place;
  AdwBin *posting_place;
  GtkBox *jobs;
  AdwToastOverlay *content_toasts;
  AleaResultsPane *results;
  AleaStage *stage;
  AleaRollEntry *entry;

  GtkWidget *sidebar;
  GtkWidget *split_view;
  AleaContext *context;
};

G_DEFINE_FINAL_TYPE (AleaWindow, alea_window, ADW_TYPE_APPLICATION_WINDOW)

/* In a narrow window the sheet lies over the results. */
static void
uncover_results (AleaWindow *self)
{
  gboolean is_collapsed;

  g_object_get (self->split_view, alea_compat_collapsed, &is_collapsed, NULL);
  if (is_collapsed)
    g_object_set (self->split_view, alea_compat_show_sidebar, FALSE, NULL);
}

/* A button takes no focus, so the next typed roll would land in the target or the hit points. */
static void
sheet_rolled_cb (AleaWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (GTK_IS_EDITABLE (focus) && gtk_widget_is_ancestor (focus, self->sidebar))
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  uncover_results (self);
}

/* A narrow header has no room for the sort button, and needs what there is for the log's name. */
static void
fit_header (AleaWindow *self, gboolean is_narrow)
{
  alea_log_switcher_set_narrow (self->switcher, is_narrow);
  gtk_widget_set_visible (GTK_WIDGET (self->sort_button), !is_narrow);
  g_menu_remove_all (self->narrow_section);
  if (is_narrow)
    g_menu_append_submenu (self->narrow_section, _ ("S_ort"), self->sort_menu);
}

/* In a narrow window, what a search finds needs the room. */
static void
place_stage (AleaWindow *self)
{
  gboolean is_collapsed;

  g_object_get (self->split_view, alea_compat_collapsed, &is_collapsed, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->stage),
                          !is_collapsed || !gtk_toggle_button_get_active (self->search_button));
}

static void
layout_changed_cb (AleaWindow *self)
{
  gboolean is_collapsed;
  gboolean shows_sidebar;

  g_object_get (self->split_view, alea_compat_collapsed, &is_collapsed, alea_compat_show_sidebar,
                &shows_sidebar, NULL);
  alea_sheet_pane_set_overlaid (self->sheet_pane, is_collapsed);
  if (is_collapsed == gtk_widget_get_visible (GTK_WIDGET (self->sort_button)))
    fit_header (self, is_collapsed);
  place_stage (self);

  /* Toasts stay clear of the entry, unless the sheet would hide them there. */
  g_object_set_data (G_OBJECT (self), "toast-overlay",
                     is_collapsed && shows_sidebar ? self->toasts : self->content_toasts);
  if (!shows_sidebar)
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
search_changed_cb (AleaWindow *self, AleaSearchBar *search)
{
  alea_results_pane_search (self->results, alea_search_bar_get_filter (search),
                            alea_search_bar_get_spans_all_logs (search));
}

/* It is made at its first use, which keeps the start quick. */
static AleaSearchBar *
get_search (AleaWindow *self)
{
  GtkWidget *search = adw_bin_get_child (self->search_place);

  if (search != NULL)
    return ALEA_SEARCH_BAR (search);

  search = alea_search_bar_new (self->context, self->search_button);
  adw_bin_set_child (self->search_place, search);
  g_signal_connect_object (search, "changed", G_CALLBACK (search_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (search, "closed", G_CALLBACK (gtk_widget_grab_focus), self->entry,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->results, "counted", G_CALLBACK (alea_search_bar_show_count),
                           search, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->results, "hid-roll", G_CALLBACK (alea_search_bar_close), search,
                           G_CONNECT_SWAPPED);
  return ALEA_SEARCH_BAR (search);
}

static void
search_toggled_cb (AleaWindow *self)
{
  get_search (self);
  place_stage (self);
}

static void
search_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  uncover_results (ALEA_WINDOW (widget));
  alea_search_bar_toggle (get_search (ALEA_WINDOW (widget)));
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaWindow *self = ALEA_WINDOW (widget);
  AleaSearchBar *search = get_search (self);

  alea_export_dialog_present (self->jobs, self->context, alea_search_bar_get_filter (search),
                              alea_search_bar_get_spans_all_logs (search));
}

static void
backup_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  alea_backup_dialog_present (ALEA_WINDOW (widget)->jobs, ALEA_WINDOW (widget)->context);
}

/* Whatever becomes of the logs, what comes next is a roll. */
static void
manage_logs_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaLog *log = alea_context_get_log (ALEA_WINDOW (widget)->context);

  gtk_widget_grab_focus (GTK_WIDGET (ALEA_WINDOW (widget)->entry));
  if (g_str_equal (name, "log.switch"))
    alea_switch_log (log, g_variant_get_string (parameter, NULL));
  else if (g_str_equal (name, "log.delete"))
    alea_delete_log (log, widget);
  else
    alea_log_dialog_present (widget, log, g_str_equal (name, "log.rename"));
}

static void
edit_aliases_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  alea_alias_dialog_present (widget, alea_context_get_library (ALEA_WINDOW (widget)->context));
}

static void
odds_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  (g_str_equal (name, "odds.compare") ? alea_show_compare_dialog : alea_show_fairness_dialog) (
      widget, ALEA_WINDOW (widget)->context);
}

static void
last_roll_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaContext *context = ALEA_WINDOW (widget)->context;
  AleaRollItem *item = alea_log_get_newest (alea_context_get_log (context));

  if (item != NULL && g_str_equal (name, "log.copy-last"))
    alea_copy_roll_item (widget, item);
  else if (item != NULL)
    alea_play_amendment (context, widget, item, ALEA_AMEND_AGAIN, NULL);
}

static void
focus_entry_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  uncover_results (ALEA_WINDOW (widget));
  gtk_widget_grab_focus (GTK_WIDGET (ALEA_WINDOW (widget)->entry));
}

static void
show_encounter_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_object_set (ALEA_WINDOW (widget)->context, "in-encounter", TRUE, NULL);
  g_object_set (ALEA_WINDOW (widget)->split_view, alea_compat_show_sidebar, TRUE, NULL);
}

static void
toggle_sidebar_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkToggleButton *button = GTK_TOGGLE_BUTTON (ALEA_WINDOW (widget)->sidebar_button);

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
}

static gboolean
alea_window_close_request (GtkWindow *window)
{
  AleaContext *context = ALEA_WINDOW (window)->context;

  /* While a dialog lies inside the window, the request closes that. */
  if (alea_compat_has_dialog (GTK_WIDGET (window)) ||
      !(alea_log_has_unsaved (alea_context_get_log (context)) ||
        alea_encounters_has_unsaved (alea_context_get_encounters (context)) ||
        alea_library_has_unsaved (alea_context_get_library (context))))
    return GTK_WINDOW_CLASS (alea_window_parent_class)->close_request (window);

  alea_unsaved_dialog_present (window);
  return TRUE;
}

static void
alea_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_object (value, ALEA_WINDOW (object)->context);
}

static void
alea_window_class_init (AleaWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GTK_WINDOW_CLASS (klass)->close_request = alea_window_close_request;
  G_OBJECT_CLASS (klass)->get_property = alea_window_get_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_object ("context", NULL, NULL, ALEA_TYPE_CONTEXT, ALEA_PARAM_DERIVED));

  /* These are not under "win", which is exported and so would be a promise to other programs. */
  gtk_widget_class_install_action (widget_class, "log.export", NULL, export_action);
  gtk_widget_class_install_action (widget_class, "log.search", NULL, search_action);
  gtk_widget_class_install_action (widget_class, "log.backup", NULL, backup_action);
  gtk_widget_class_install_action (widget_class, "log.start", NULL, manage_logs_action);
  gtk_widget_class_install_action (widget_class, "log.rename", NULL, manage_logs_action);
  gtk_widget_class_install_action (widget_class, "log.switch", "s", manage_logs_action);
  gtk_widget_class_install_action (widget_class, "log.delete", NULL, manage_logs_action);
  gtk_widget_class_install_action (widget_class, "log.roll-again", NULL, last_roll_action);
  gtk_widget_class_install_action (widget_class, "log.copy-last", NULL, last_roll_action);
  gtk_widget_class_install_action (widget_class, "odds.compare", NULL, odds_action);
  gtk_widget_class_install_action (widget_class, "odds.fairness", NULL, odds_action);
  gtk_widget_class_install_action (widget_class, "aliases.edit", NULL, edit_aliases_action);
  gtk_widget_class_install_action (widget_class, "layout.show-encounter", NULL,
                                   show_encounter_action);
  gtk_widget_class_install_action (widget_class, "layout.focus-entry", NULL, focus_entry_action);
  gtk_widget_class_install_action (widget_class, "layout.toggle-sidebar", NULL,
                                   toggle_sidebar_action);

  g_type_ensure (ALEA_TYPE_LOG_SWITCHER);
  g_type_ensure (ALEA_TYPE_NOTICE);
  g_type_ensure (ALEA_TYPE_RESULTS_PANE);
  g_type_ensure (ALEA_TYPE_ROLL_ENTRY);
  g_type_ensure (ALEA_TYPE_SHEET_PANE);
  g_type_ensure (ALEA_TYPE_STAGE);
  alea_widget_class_set_template (widget_class, "alea-window.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, sheet_pane);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, content);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, header);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, sidebar_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, search_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, sort_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, narrow_section);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, search_place);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, posting_place);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, jobs);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, content_toasts);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, results);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, AleaWindow, entry);
  gtk_widget_class_bind_template_callback (widget_class, sheet_rolled_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_toggled_cb);
}

static void
alea_window_init (AleaWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->sidebar_button, _ ("Character Sheet"));
  alea_widget_set_tip (self->search_button, _ ("Search"));
  alea_widget_set_tip (self->sort_button, _ ("Sort"));
  alea_widget_set_tip (self->menu_button, _ ("Main Menu"));
  g_object_set_data (G_OBJECT (self), "toast-overlay", self->content_toasts);
  alea_menu_button_set_lazy_menu (self->sort_button, self->sort_menu);
  alea_menu_button_set_lazy_menu (self->menu_button, self->main_menu);

  self->sidebar = alea_sidebar_new (GTK_WIDGET (self->sheet_pane));
  self->split_view = alea_compat_add_split_view (ADW_APPLICATION_WINDOW (self), self->toasts,
                                                 self->sidebar, self->content);
  g_object_bind_property (self->split_view, alea_compat_show_sidebar, self->sidebar_button,
                          "active", G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_object_bind_property (self->split_view, alea_compat_show_sidebar, self->header,
                          "show-start-title-buttons",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *signal =
          g_strconcat ("notify::", i == 0 ? alea_compat_collapsed : alea_compat_show_sidebar, NULL);

      g_signal_connect_object (self->split_view, signal, G_CALLBACK (layout_changed_cb), self,
                               G_CONNECT_SWAPPED);
    }
}

static void
use_settings (AleaWindow *self, GSettings *settings)
{
  static const char *const keys[] = { "dialect",       "dice-order",    "result-order",
                                      "mark-naturals", "physical-dice", "show-events",
                                      "secret",        "show-encounter" };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (settings, keys[i]);

      g_action_map_add_action (G_ACTION_MAP (group), action);
    }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "settings", G_ACTION_GROUP (group));

  g_settings_bind (settings, "window-width", self, "default-width",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-height", self, "default-height",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-maximized", self, "maximized",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
}

GtkWindow *
alea_window_new (GtkApplication *application, AleaContext *context)
{
  AleaWindow *self = g_object_new (ALEA_TYPE_WINDOW, "application", application, NULL);

  self->context = context;
  use_settings (self, alea_context_get_settings (context));
  g_object_notify (G_OBJECT (self), "context");

  alea_sidebar_follow (self->sidebar, self->split_view, context);
  alea_add_import_actions (GTK_WIDGET (self), context);
  alea_add_help_actions (GTK_WIDGET (self), context);
  alea_add_screen_actions (GTK_WIDGET (self), context);
  alea_add_sharing (GTK_WIDGET (self), context, self->posting_place);
  alea_add_keys (GTK_WIDGET (self));

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  return GTK_WINDOW (self);
}
