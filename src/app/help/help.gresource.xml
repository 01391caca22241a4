<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/help">
    <file>alea-guide-window.ui</file>
    <file>help.css</file>
  </gresource>
</gresources>
