i18n.gettext('alea', preset: 'glib')
