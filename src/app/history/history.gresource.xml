<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/history">
    <file>alea-backup-dialog.ui</file>
    <file>alea-days-button.ui</file>
    <file>alea-export-dialog.ui</file>
    <file>alea-job-bar.ui</file>
    <file>alea-log-dialog.ui</file>
    <file>alea-log-popover.ui</file>
    <file>alea-log-switcher.ui</file>
    <file>alea-notice.ui</file>
    <file>alea-search-bar.ui</file>
    <file>alea-unsaved-dialog.ui</file>
    <file>history.css</file>
  </gresource>
</gresources>
