<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea">
    <file>alea-window.ui</file>
    <file>aliases/alea-alias-dialog.ui</file>
    <file>aliases/alea-alias-row.ui</file>
    <file>entry/alea-roll-entry.ui</file>
    <file>results/alea-results-pane.ui</file>
    <file>results/alea-roll-card.ui</file>
    <file>sheets/alea-action-dialog.ui</file>
    <file>sheets/alea-damage-group.ui</file>
    <file>sheets/alea-sheet-dialog.ui</file>
    <file>sheets/alea-sheet-editor.ui</file>
    <file>sheets/alea-sheet-pane.ui</file>
    <file>sheets/alea-sheet-view.ui</file>
    <file>sheets/alea-value-row.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/alea_dice/Alea/icons/scalable/apps">
    <file>io.github.alea_dice.Alea.svg</file>
    <file>io.github.alea_dice.Alea-symbolic.svg</file>
  </gresource>
</gresources>
