/* A dialog whose controls write straight into a draft, and which reports each change at once. */

#pragma once

#include <adwaita.h>

#include "app/editor/alea-field.h"

#define ALEA_TYPE_FORM (alea_form_get_type ())
G_DECLARE_FINAL_TYPE (AleaForm, alea_form, ALEA, FORM, GtkBox)

typedef struct
{
  /* Takes the draft from the current sheet, and adds the controls. Returns the one to start in. */
  AleaField *(*fill) (gpointer draft);
  /* Whether the sheet now has something else than the form shows. May be NULL. */
  gboolean (*is_outdated) (gpointer draft);
  /* Saves the draft, and returns the notation that its formulas are in. With @is_changed unset it
   * only returns that. */
  AleaDialect (*commit) (gpointer draft, gboolean is_changed);
  GDestroyNotify free;
  /* For a form that saves only at Done, which closes it if this succeeds. May be NULL. */
  gboolean (*finish) (gpointer draft);
} AleaDraftFuncs;

/* Takes @draft, which must hold whatever the controls point to. The form is for the current sheet:
 * it is filled again when another program changes what it shows, and closes when the sheet goes. */
AleaForm *alea_form_new (AleaContext *context, const AleaDraftFuncs *funcs, gpointer draft);
void alea_form_present (AleaForm *self, GtkWidget *parent, const char *title);

AleaContext *alea_form_get_context (AleaForm *self);
void alea_form_changed (AleaForm *self);

/* Takes the scope that formulas are checked in from now on, in place of the sheet's own. */
void alea_form_set_scope (AleaForm *self, AleaScope *scope);

/* Has Done save the draft even if nothing was changed. */
void alea_form_mark_unsaved (AleaForm *self);
void alea_form_add_header_button (AleaForm *self, GtkWidget *button);

/* A place for groups, under @title, which may be NULL. */
GtkBox *alea_form_add_section (AleaForm *self, const char *title);
GtkListBox *alea_form_add_group (GtkBox *section);

/* A section that shows only its title until it is opened. */
GtkBox *alea_form_add_fold (AleaForm *self, const char *title, gboolean is_open);

/* Each returns the row. */
GtkWidget *alea_form_row_new (GtkWidget *content);
GtkWidget *alea_form_add_row (GtkListBox *group, GtkWidget *content);
GtkWidget *alea_form_add_titled_row (GtkListBox *group, const char *title, GtkWidget *control);

GtkWidget *alea_form_row_get_control (GtkWidget *titled_row);

/* @write gets @place, the signal's arguments and @control. */
void alea_form_bind_control (AleaForm *self, gpointer control, const char *signal, GCallback write,
                             gpointer place);

/* Blank text is NULL. */
AleaField *alea_form_bind_text (AleaForm *self, AleaFieldKind kind, const char *title, char **text);
AleaField *alea_form_add_text (AleaForm *self, GtkListBox *group, AleaFieldKind kind,
                               const char *title, char **text);
GtkWidget *alea_form_bind_number (AleaForm *self, int *number, int min, int max);
GtkWidget *alea_form_add_number (AleaForm *self, GtkListBox *group, const char *title, int *number,
                                 int min, int max);
GtkWidget *alea_form_add_flag (AleaForm *self, GtkListBox *group, const char *title, guint *flags,
                               guint flag);

/* For names from a file, which may be long: they are cut short, and not translated. */
GtkWidget *alea_name_choice_new (GtkStringList *names, guint selected);
GtkWidget *alea_form_bind_name_choice (AleaForm *self, const char *const *names, guint *index);
GtkWidget *alea_form_add_name_choice (AleaForm *self, GtkListBox *group, const char *title,
                                      const char *const *names, guint *index);

/* A choice that writes one of @names, or NULL for @none if that is given. A name that is not among
 * them is listed too, so that opening the form changes nothing. */
GtkWidget *alea_form_bind_name (AleaForm *self, const char *title, const char *none,
                                const char *const *names, char **name);

/* @titles end with NULL, and are to be translated. */
GtkWidget *alea_form_bind_choice (AleaForm *self, const char *title, const char *const *titles,
                                  guint *index);
void alea_form_add_choice (AleaForm *self, GtkListBox *group, const char *title,
                           const char *const *titles, guint *index);
