<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- It does not claim *.json, which would make Alea the opener of other programs' files. -->
  <mime-type type="application/x-alea-sheet">
    <comment>Alea character sheet</comment>
    <comment xml:lang="pt_BR">Ficha de personagem do Alea</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.alea.json"/>
    <!-- Flatpak drops the magic and ranks every pattern below the system's *.json. -->
    <glob pattern="*.alea"/>
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;alea-sheet&quot;"/>
    </magic>
  </mime-type>
</mime-info>
