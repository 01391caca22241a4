<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea">
    <file>alea-window.ui</file>
    <file>aliases/alea-alias-dialog.ui</file>
    <file>aliases/alea-alias-row.ui</file>
    <file>entry/alea-roll-entry.ui</file>
    <file>results/alea-results-pane.ui</file>
    <file>results/alea-roll-card.ui</file>
    <file>editor/alea-field.ui</file>
    <file>editor/alea-form.ui</file>
    <file>editor/alea-part-row.ui</file>
    <file>editor/alea-sheet-editor.ui</file>
    <file>sheets/alea-action-finder.ui</file>
    <file>sheets/alea-action-row.ui</file>
    <file>sheets/alea-action-tile.ui</file>
    <file>sheets/alea-choices-bar.ui</file>
    <file>sheets/alea-counter-row.ui</file>
    <file>sheets/alea-faces-dialog.ui</file>
    <file>sheets/alea-new-sheet-dialog.ui</file>
    <file>sheets/alea-sheet-pane.ui</file>
    <file>sheets/alea-sheet-view.ui</file>
    <file>sheets/no-sheets-page.ui</file>
    <file>style.css</file>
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
