<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="alea">
  <enum id="io.github.alea_dice.Alea.Dialect">
    <value nick="auto" value="0"/>
    <value nick="standard" value="1"/>
    <value nick="classic" value="2"/>
    <value nick="rolisteam" value="3"/>
    <value nick="roll20" value="4"/>
    <value nick="foundry" value="5"/>
    <value nick="avrae" value="6"/>
  </enum>
  <enum id="io.github.alea_dice.Alea.DiceOrder">
    <value nick="rolled" value="0"/>
    <value nick="ascending" value="1"/>
    <value nick="descending" value="2"/>
  </enum>
  <enum id="io.github.alea_dice.Alea.ResultOrder">
    <value nick="time" value="0"/>
    <value nick="total" value="1"/>
    <value nick="name" value="2"/>
  </enum>
  <enum id="io.github.alea_dice.Alea.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="io.github.alea_dice.Alea" path="/io/github/alea_dice/Alea/">
    <key name="dialect" enum="io.github.alea_dice.Alea.Dialect">
      <default>'auto'</default>
      <summary>The notation of typed rolls</summary>
    </key>
    <key name="dice-order" enum="io.github.alea_dice.Alea.DiceOrder">
      <default>'rolled'</default>
      <summary>The order of the dice in a result</summary>
    </key>
    <key name="result-order" enum="io.github.alea_dice.Alea.ResultOrder">
      <default>'time'</default>
      <summary>The order of the results</summary>
    </key>
    <key name="mark-naturals" type="b">
      <default>true</default>
      <summary>Whether natural 20s and 1s are marked</summary>
    </key>
    <key name="physical-dice" type="b">
      <default>false</default>
      <summary>Whether the faces of real dice are typed in</summary>
    </key>
    <key name="secret" type="b">
      <default>false</default>
      <summary>Whether rolls are secret</summary>
    </key>
    <key name="style" enum="io.github.alea_dice.Alea.Style">
      <default>'system'</default>
      <summary>Whether the window is light, dark, or as the system has it</summary>
    </key>
    <key name="show-encounter" type="b">
      <default>false</default>
      <summary>Whether the encounter is shown</summary>
    </key>
    <key name="folded-groups" type="a(ss)">
      <default>[]</default>
      <summary>The groups of buttons that are folded, each as a sheet’s id and a heading</summary>
    </key>
    <key name="show-tray" type="b">
      <default>true</default>
      <summary>Whether the dice tray is shown</summary>
    </key>
    <key name="large-tray" type="b">
      <default>false</default>
      <summary>Whether the dice tray is enlarged</summary>
    </key>
    <key name="hold-results" type="b">
      <default>false</default>
      <summary>Whether a result waits until the dice in the tray settle</summary>
    </key>
    <key name="sound" type="b">
      <default>true</default>
      <summary>Whether the dice make sounds</summary>
    </key>
    <key name="show-odds" type="b">
      <default>true</default>
      <summary>Whether the odds are shown</summary>
    </key>
    <key name="show-events" type="b">
      <default>true</default>
      <summary>Whether hit points, rests and turns are shown between the rolls</summary>
    </key>
    <key name="screen-monitor" type="s">
      <default>''</default>
      <summary>The connector of the monitor that the players’ screen fills, or empty for a window</summary>
    </key>
    <key name="screen-background" type="s">
      <choices>
        <choice value="dark"/>
        <choice value="green"/>
        <choice value="blue"/>
        <choice value="magenta"/>
      </choices>
      <default>"dark"</default>
      <summary>What is behind the players’ screen</summary>
    </key>
    <key name="export-format" type="s">
      <choices>
        <choice value="csv"/>
        <choice value="json"/>
        <choice value="html"/>
        <choice value="markdown"/>
        <choice value="text"/>
      </choices>
      <default>"csv"</default>
      <summary>The format of the last export</summary>
    </key>
    <key name="export-semicolons" type="b">
      <default>false</default>
      <summary>Whether an exported CSV file is separated by semicolons</summary>
    </key>
    <key name="current-encounter" type="s">
      <default>''</default>
      <summary>The file name of the open encounter, without its extension</summary>
    </key>
    <key name="initiative-by-kind" type="b">
      <default>true</default>
      <summary>Whether creatures of one kind share a roll for initiative</summary>
    </key>
    <key name="roll-hit-points" type="b">
      <default>false</default>
      <summary>Whether creatures roll their hit points as they join an encounter</summary>
    </key>
    <key name="current-sheet" type="s">
      <default>''</default>
      <summary>The file name of the sheet in use, without its extension</summary>
    </key>
    <key name="recent-games" type="as">
      <default>[]</default>
      <summary>The ids of the games that were last chosen or imported, the latest first</summary>
    </key>
    <key name="window-width" type="i">
      <default>1100</default>
      <summary>The width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>780</default>
      <summary>The height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="answers" type="a(ss)">
      <default>[]</default>
      <summary>What the questions of macros were last answered, newest first</summary>
    </key>
  </schema>
</schemalist>
