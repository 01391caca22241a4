<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/import">
    <file>alea-import-dialog.ui</file>
    <file>import.css</file>
  </gresource>
</gresources>
