<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/tray">
    <file>alea-tray-buttons.ui</file>
    <file>tray.css</file>
  </gresource>
</gresources>
