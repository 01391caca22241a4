"""A game master's fight, through the real window."""

import json
import subprocess
import sys

from harness import BUTTON, ENTRY, LABEL, WindowTest, wait_for, xdotool

CHECK_BOX = ("check box",)

REED_STALKER = """Reed Stalker
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 71 (11d8 + 22)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 14 (+2) 4 (-3) 12 (+1) 6 (-2)
Challenge 2 (450 XP)
Actions
Beak. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 +
3) piercing damage.
"""

KILN_TOAD = """Kiln Toad
Large Elemental, Unaligned
AC 16 Initiative +0 (10)
HP 95 (10d10 + 40)
Speed 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 10 +0 +0 Con 18 +4 +4
Int 3 -4 -4 Wis 10 +0 +0 Cha 5 -3 -3
Immunities Fire
CR 4 (XP 1,100; PB +2)
Actions
Tongue. Melee Attack Roll: +6, reach 15 ft. Hit: 11 (2d6 + 4) Bludgeoning damage.
Slag Spit (Recharge 5-6). Dexterity Saving Throw: DC 14, each creature in a 15-foot Cone. Failure: 7 (2d6) Fire damage. Success: Half damage.
"""

# Another program, which holds the clipboard until it is ended.
COPIER = """
import sys, gi
gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk
Gtk.init()
display = Gdk.Display.get_default()
display.get_clipboard().set_content(
    Gdk.ContentProvider.new_for_bytes("text/plain;charset=utf-8", GLib.Bytes(sys.argv[1].encode())))
display.sync()
print(flush=True)
GLib.MainLoop().run()
"""


class EncounterTest(WindowTest):
    n_actions = 0

    def key(self, *keys):
        self.n_actions += len(keys)
        super().key(*keys)

    def type(self, text):
        """A field's text is one action, and the Enter after it another."""
        self.n_actions += 1 + text.count("\n")
        super().type(text)

    def paste(self, text, count=None):
        with subprocess.Popen([sys.executable, "-c", COPIER, text], stdout=subprocess.PIPE,
                              env={**self.env, "GTK_A11Y": "none", "G_DEBUG": ""}) as copier:
            try:
                copier.stdout.readline()
                self.key("ctrl+v")
                self.enter_dialog("Import Preview")
            finally:
                copier.terminate()
        if count:
            self.type(str(count))
        self.key("Return")
        self.leave_dialog("Import Preview")

    def rows(self):
        return [name.removeprefix("Target ") for name in self.names(CHECK_BOX, "Target ")]

    def click_row(self, name, modifier=None):
        x, y = self.aim_at(self.find(CHECK_BOX, f"Target {name}"))
        click = ["mousemove", "--window", self.window, x + 90, y, "click", 1]
        xdotool(*(["keydown", modifier, *click, "keyup", modifier] if modifier else click))

    def wait_for_focus(self, name):
        wait_for(lambda: self.focused(self.find(ENTRY, name)), f"the focus in {name}")

    def hit_points(self, name):
        return int(self.find(ENTRY, f"Hit points of {name}").text)

    def current(self):
        return [item.name.removeprefix("Target ") for item in self.select(CHECK_BOX, "Target ", None)
                if "Current turn" in item.node.description]

    def go_to(self, name):
        while (last := wait_for(self.current, "a turn")) != [name]:
            self.key("F4")
            wait_for(lambda: self.current() != last, "the next turn")

    def rolls(self):
        """As the game master has them: an export leaves the creatures' numbers out."""
        return [line for line in map(json.loads, self.log.read_text().splitlines()) if line["type"] == "action"]

    def stored(self):
        path, = (self.data / "encounters").glob("*.json")
        return json.loads(path.read_text())

    def show_all(self):
        return self.current(), [(entry.name, entry.text) for entry in self.matching(ENTRY, " of ")]

    def test_from_two_stat_blocks_through_three_rounds_and_a_kill(self):
        stalkers = [f"Reed Stalker {number}" for number in range(1, 4)]
        self.start()
        self.resize(1250, 780)

        self.key("F7")
        self.wait_for_focus("Creature or player")
        self.paste(REED_STALKER, 3)
        self.paste(KILN_TOAD)
        self.wait_for_focus("Creature or player")
        self.type("Ana 16, Bo 14, Cy 12, Di 18 40\n")
        self.key("ctrl+i")
        for name, initiative in ("Ana", 24), ("Bo", -1), ("Cy", 25), ("Di", 0):
            self.wait_for_focus(f"Initiative of {name}")
            self.type(f"{initiative}\n")
        self.find(LABEL, "Round 1")
        self.assertLess(self.n_actions, 20)

        self.wait_equal(self.current, ["Cy"])
        order = self.rows()
        self.assertEqual(order[:2] + order[-2:], ["Cy", "Ana", "Di", "Bo"])
        self.assertEqual([name for name in order if name != "Kiln Toad"][2:5], stalkers)

        # Round 1: a fireball on all four creatures, of whom the toad is immune.
        self.click_row(order[2])
        self.click_row(order[5], "shift")
        self.find(LABEL, "4 targets")
        self.type("8d6 fire dex 15 half\n")
        self.find(BUTTON, "Apply")
        self.click_row(order[2])
        self.find(LABEL, "1 target")
        self.key("ctrl+Return")
        wait_for(lambda: self.hit_points(stalkers[0]) < 71, "the damage")
        fireball, = self.rolls()
        self.assertEqual(len(fireball["saves"]), 4)
        self.assertEqual([71 - self.hit_points(name) for name in stalkers] + [0],
                         [fireball["taken"][order.index(name) - 2] for name in [*stalkers, "Kiln Toad"]])
        self.assertEqual(self.hit_points("Kiln Toad"), 95)

        # In the roll entry too, these undo and redo the damage, and not the typing before it.
        self.key("ctrl+l", "ctrl+z")
        self.wait_equal(lambda: self.hit_points(stalkers[0]), 71)
        self.key("ctrl+shift+z")
        wait_for(lambda: self.hit_points(stalkers[0]) < 71, "the damage to be back")

        # Round 2: a player's blow drops a stalker, whose turn is then skipped.
        self.go_to("Bo")
        self.go_to("Cy")
        self.click(self.find(ENTRY, f"Hit points of {stalkers[1]}"))
        self.wait_for_focus(f"Hit points of {stalkers[1]}")
        self.type("-99\n")
        self.go_to(stalkers[0])
        self.click_row("Di")
        self.find(LABEL, "1 target")
        self.key("ctrl+1")
        self.wait_equal(lambda: [roll["target"] for roll in self.rolls()[1:]], [18])
        self.key("F4")
        self.wait_equal(self.current, [stalkers[2]])
        self.key("ctrl+z")
        self.wait_equal(self.current, [stalkers[0]])

        # Round 3, to its end.
        self.go_to("Cy")
        self.go_to("Bo")
        before = self.show_all()
        wait_for(lambda: (self.stored()["round"], self.stored()["turn"]) == (3, self.stored()["combatants"][-1]["id"]),
                 "the turn to be saved")
        self.kill()

        self.start()
        self.resize(1250, 780)
        self.find(LABEL, "Round 3")
        self.wait_equal(self.show_all, before)
        self.press("Next")
        self.wait_equal(self.current, ["Cy"])
        self.find(LABEL, "Round 4")

        self.key("ctrl+l", "ctrl+t", "Down", "space")
        self.wait_for_match(CHECK_BOX, "Target Ana", None, 0, lambda node: node.has_state("checked"))
