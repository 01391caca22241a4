"""The alias editor."""

import json

from harness import ENTRY, LABEL, WindowTest

SWITCH = ("check box", "switch")


class Aliases(WindowTest):
    def saved(self):
        path = self.data / "aliases.json"
        aliases = json.loads(path.read_text())["aliases"] if path.exists() else []
        return [(alias["pattern"], alias["command"], alias["enabled"]) for alias in aliases]

    def open_editor(self):
        self.start()
        self.choose("Main Menu", "t", "l")
        return self.enter_dialog("Aliases")

    def test_add_try_reorder_and_roll(self):
        self.open_editor()
        for count, (pattern, replacement) in enumerate([("a", "1d10"), ("aa", "2d10")], 1):
            self.press("Add Alias")
            self.wait_equal(lambda: len(self.matching(ENTRY, "Pattern")), count)
            self.fill("Pattern", pattern, index=-1)
            self.fill("Replacement", replacement, index=-1)
        self.find(LABEL, "“a” comes earlier")
        self.fill("Try it", "aa")
        self.find(LABEL, "After “a”: 1d101d10")

        self.press("Move Up", index=1)
        self.find(LABEL, "After “aa”: 2d10\nRoll 2 ten-sided dice")
        self.find_none(LABEL, "comes earlier")
        self.wait_equal(self.saved, [("aa", "2d10", True), ("a", "1d10", True)])

        self.key("Escape")
        self.leave_dialog("Aliases")
        self.roll("aa+a")
        self.assertEqual([die["term"] for die in self.logged(1)[0]["dice"]], [0, 0, 1])

    def test_import_switch_off_remove_and_undo(self):
        file = self.write("macros.json", [
            {"pattern": "(\\d+)wod", "cmd": "\\1d10c[>7]", "regexp": True, "comment": "<pool>"},
            {"pattern": "(", "cmd": "x", "regexp": True}])
        dialog = self.open_editor()
        self.press("Import", dialog)
        self.choose_file("Import Aliases", file)
        self.find(LABEL, "<pool>")
        self.fill("Try it", "5wod")
        self.find(LABEL, "The alias “(” cannot be used")

        self.find(SWITCH, "Use this alias", dialog, index=1).activate()
        self.find(LABEL, "5d10c[>7]\nRoll 5 ten-sided dice")
        both = [("(\\d+)wod", "\\1d10c[>7]", True), ("(", "x", False)]
        self.wait_equal(self.saved, both)

        self.press("Add Alias")
        self.find(LABEL, "New Alias")
        self.fill("Pattern", "gone", index=-1)
        self.press("Remove Alias", index=-1)
        self.wait_equal(self.saved, both)
        self.press("Undo")
        self.wait_equal(self.saved, both + [("gone", "", True)])
