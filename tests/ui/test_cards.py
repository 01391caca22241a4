"""Changing a roll on its card, with the real pointer and keys."""

from harness import BUTTON, ENTRY, LABEL, WindowTest, wait_for

ROGUE = {
    "format": "alea-sheet", "version": 1, "name": "Vesna", "rules": "dnd5e",
    "toggles": [{"name": "Sneak Attack", "once": True, "applies_to": ["attack"],
                 "damage": [{"formula": "2d6", "role": "extra"}]}],
    "actions": [{"name": "Daggers", "kind": "attack", "count": "2", "check": "1d20+5",
                 "damage": [{"formula": "1d4+3", "type": "piercing"}]}],
}


class Cards(WindowTest):
    def verdicts(self, count):
        return [roll["verdict"] for roll in self.logged(count)[-1]["rolls"]]

    def test_each_attack_is_changed_alone(self):
        self.write("data/alea/sheets/vesna.json", ROGUE)
        self.cli("sheet", "roll", "--log", "--target=15", "--faces=3,12,2", "Vesna", "Daggers")
        self.use_physical_dice()
        self.start()

        self.find(BUTTON, "Add Sneak Attack to #2")
        self.assertEqual(self.names(BUTTON, "Add Sneak Attack"), ["Add Sneak Attack to #2"])
        self.press("Add Sneak Attack to #2")
        self.give_faces("4 5")
        self.find(LABEL, "14 ")

        self.click(self.find(BUTTON, "Reroll d20: 3"))
        self.give_faces("11 1")
        self.assertEqual(self.verdicts(3), ["success", "success"])
        self.find(("image",), "d20: 3")

        self.choose_item("Change #2", -1)
        self.find(ENTRY, "Number to reach instead of 15")
        self.type("Shield\n")
        self.find(LABEL, "Type a whole number")
        self.key("ctrl+a")
        self.type("+5\n")
        self.assertEqual(self.verdicts(4), ["success", "failure"])

    def test_a_die_is_rerolled_by_keyboard(self):
        self.log_roll("3d6", "2,1,5")
        self.use_physical_dice()
        self.start()
        first = self.find(BUTTON, "Reroll d6: 2")
        for _ in range(40):
            before = self.focused()
            if first in before:
                break
            self.key("Tab")
            wait_for(lambda: self.focused() != before, "the focus to move")
        self.key("Right")
        wait_for(lambda: self.find(BUTTON, "Reroll d6: 1") in self.focused(), "the second die")
        self.key("Return")
        self.give_faces("6")
        self.assertEqual(self.logged(2)[-1]["totals"], [13])
