"""A character's side of a fight, by pointer and keys: effects, hit points, rests and secrets."""

import json

from harness import BUTTON, ENTRY, LABEL, WindowTest

MIRA = {
    "format": "alea-sheet", "version": 1, "name": "Mira", "rules": "dnd5e", "defense": "14",
    "values": [{"name": "con", "formula": "2"}],
    "damage_changes": [{"type": "fire", "effect": "resistant"}],
    "counters": [{"name": "Hit points", "max": "60", "reset": "long"},
                 {"name": "Hit dice", "max": "8", "reset": "long", "role": "hit-dice", "dice": "1d8"}],
    "actions": [{"name": "Blast", "kind": "attack", "count": "2", "check": "1d20+7",
                 "damage": [{"formula": "1d10+4", "type": "force"}]},
                {"name": "Constitution save", "kind": "save", "check": "1d20+@con"}],
}


class Fight(WindowTest):
    def wait_for_hit_points(self, left):
        self.wait_equal(lambda: self.find(ENTRY, "Hit points of Mira").text, left)

    def enter_hit_points(self, text):
        self.click(self.find(ENTRY, "Hit points of Mira"))
        self.wait_equal(lambda: bool(self.focused(self.find(ENTRY, "Hit points of Mira").parent)), True)
        self.key("ctrl+a")
        self.type(text + "\n")

    def test_a_blessed_warlock_is_hurt_loses_the_spell_and_rests(self):
        self.write("data/alea/sheets/mira.json", MIRA)
        self.use_physical_dice()
        self.start()
        self.press("Choose an Effect")
        self.find(BUTTON, "Start Bless")
        self.type("bles\n")
        self.press("End Round")
        self.find(BUTTON, "9 rounds")

        self.fill("One-Off Bonus", "+2")
        self.press("Roll Blast")
        self.give_faces("10 3 5  11 1 6")
        self.assertEqual([roll["check"]["totals"] for roll in self.logged(1)[0]["rolls"]], [[22], [21]])
        self.wait_equal(lambda: self.find(ENTRY, "One-Off Bonus").text, "")

        self.press("Choose an Effect")
        self.press("Start Concentrating")
        self.find(BUTTON, "Adjust Concentrating")
        self.enter_hit_points("+5 temp")
        self.wait_equal(lambda: self.find(ENTRY, "Temporary hit points").text, "5")
        self.enter_hit_points("-12 fier")
        self.find(LABEL, "“fier”")
        self.enter_hit_points("-50 fire")
        self.wait_for_hit_points("40")
        self.find(LABEL, "DC 12")
        self.key("ctrl+z")
        self.wait_for_hit_points("60")
        self.find_none(BUTTON, "Roll Save")
        self.enter_hit_points("-51/2")
        self.wait_for_hit_points("40")

        self.press("Roll Save")
        self.give_faces("8 1")
        self.find(LABEL, "Concentration is lost")
        self.find_none(BUTTON, "Adjust Concentrating")

        self.press("Short Rest")
        self.enter_dialog("Short Rest")
        self.type("2\n")
        self.give_faces("3 8")
        self.wait_for_hit_points("55")
        self.key("ctrl+z")
        self.wait_for_hit_points("40")

        self.key("ctrl+h")
        self.press("Roll Blast")
        self.give_faces("2 1 1  2 1 1")
        self.find(BUTTON, "Reveal")
        self.assertEqual(len(json.loads(self.cli("log", "export", "--format=json"))["rolls"]), 2)
