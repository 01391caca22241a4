<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea">
    @FILES@
  </gresource>
  <gresource prefix="/io/github/alea_dice/Alea/icons/scalable/apps">
    <file>io.github.alea_dice.Alea.svg</file>
    <file>io.github.alea_dice.Alea-symbolic.svg</file>
  </gresource>
  <!-- The window's icon on X11, made with rsvg-convert. As an SVG it would load 7 MB of libraries. -->
  <gresource prefix="/io/github/alea_dice/Alea/icons/48x48/apps">
    <file alias="io.github.alea_dice.Alea.png">io.github.alea_dice.Alea-48.png</file>
  </gresource>
</gresources>
