<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/odds">
    <file>odds.css</file>
  </gresource>
</gresources>
