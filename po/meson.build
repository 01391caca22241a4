i18n.gettext('alea', preset: 'glib', args: '--add-location=file')
