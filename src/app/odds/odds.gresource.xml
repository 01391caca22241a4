<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/alea_dice/Alea/odds">
    <file>alea-compare-dialog.ui</file>
    <file>alea-compare-row.ui</file>
    <file>alea-faces-card.ui</file>
    <file>alea-fairness-dialog.ui</file>
    <file>alea-odds-panel.ui</file>
    <file>alea-table-dialog.ui</file>
    <file>odds.css</file>
  </gresource>
</gresources>
