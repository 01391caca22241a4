"""Keeping sheets, and playing from them."""

import pyatspi
from harness import BUTTON, ENTRY, LABEL, WindowTest, has_state


class Sheets(WindowTest):
    def start_with_paladin(self):
        self.store_sheet("paladin.json")
        self.start()
        self.find(BUTTON, "Roll Warhammer")

    def is_enabled(self, button, within=None):
        return has_state(self.find(BUTTON, button, within), pyatspi.STATE_SENSITIVE)

    def saved(self, part):
        return [item["name"] for item in self.sheets()["Paladin"][part]]

    def test_duplicate_rename_switch_delete_and_undo(self):
        self.start_with_paladin()
        self.choose("Sheets", "u")
        self.wait_equal(lambda: sorted(self.sheets()), ["Paladin", "Paladin 2"])

        self.choose("Sheets", "r")
        self.enter_dialog("Name and Rules")
        self.fill("Name", "paladin")
        self.find(LABEL, "already in use")
        self.fill("Name", "../<Sir_B>")
        self.key("Return")
        self.leave_dialog("Name and Rules")
        self.wait_equal(lambda: sorted(self.sheets()), ["../<Sir_B>", "Paladin"])

        self.choose("Sheets", "d")
        self.find(LABEL, "“../<SirB>” deleted")
        self.wait_equal(lambda: list(self.sheets()), ["Paladin"])
        self.press("Undo")
        self.wait_equal(lambda: len(self.sheets()), 2)
        self.assertEqual(*(sheet["actions"] for sheet in self.sheets().values()))
        self.press("Roll Athletics")
        self.logged(1)

        self.choose_item("Sheets", 1)
        self.press("Roll Athletics")
        self.assertEqual([roll["sheet"] for roll in self.logged(2)], ["../<Sir_B>", "Paladin"])
        self.stop()
        self.start()
        self.press("Roll Athletics")
        self.assertEqual(self.logged(3)[2]["sheet"], "Paladin")

    def test_a_value_changes_every_button_and_breaks_only_its_own(self):
        self.start_with_paladin()
        self.press("Edit Sheet")
        self.fill("Value formula", "5", index=1)
        self.find(LABEL, "1d20+8 · 1d8+5 bludgeoning")

        self.press("Add Value")
        self.wait_equal(lambda: len(self.matching(ENTRY, "Value name")), 5)
        self.type("@rage\t@prof*2")
        self.find(LABEL, "= 6")
        self.wait_equal(lambda: self.saved("values"), ["level", "str", "wis", "prof", "rage"])

        self.press("Remove Value", index=2)
        self.press("Edit Sheet")
        self.wait_equal(lambda: self.is_enabled("Roll Wisdom save"), False)
        self.find(LABEL, "There is no value named “wis”")
        self.assertTrue(self.is_enabled("Roll Athletics"))

        self.press("Undo")
        self.wait_equal(lambda: self.is_enabled("Roll Wisdom save"), True)
        self.wait_equal(lambda: self.saved("values"), ["level", "str", "wis", "prof", "rage"])
        self.press("Roll Athletics")
        self.assertEqual(self.logged(1)[0]["check"]["notation"], "1d20+8")

    def test_edit_reorder_and_remove_buttons(self):
        self.start_with_paladin()
        self.press("Edit Sheet")
        self.press("Move Down: Warhammer")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Warhammer", "Athletics"])
        self.key("space")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Athletics", "Warhammer"])

        # With nowhere further to move, the focus went to the row.
        self.key("Return")
        dialog = self.enter_dialog("Edit Button")
        self.fill("Formula", "1d8+@srt", dialog)
        self.find(LABEL, "There is no value named “srt”")
        self.assertFalse(self.is_enabled("Save", dialog))
        self.fill("Formula", "2d6r1+@str", dialog)
        self.find(LABEL, "ro=1 rerolls once")
        self.fill("Formula", "2d6ro=1+@str", dialog)
        self.press("Save", dialog)
        self.leave_dialog("Edit Button")
        self.wait_equal(lambda: self.sheets()["Paladin"]["actions"][2]["damage"],
                        [{"formula": "2d6ro=1+@str", "type": "bludgeoning", "role": "weapon"}])

        self.press("Remove Button: Athletics")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Warhammer"])
        self.press("Undo")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Athletics", "Warhammer"])

    def test_a_typed_roll_becomes_a_button_in_its_own_notation(self):
        self.start()
        self.roll("4d10c[>7] # Pool")
        self.press("Save as Button")
        self.press("Save", self.enter_dialog("New Button"))
        self.leave_dialog("New Button")
        self.press("Roll Pool")
        self.assertEqual(self.logged(2)[1]["check"]["dialect"], "rolisteam")
        self.wait_equal(lambda: [sheet.get("actions") for sheet in self.sheets().values()], [
            [{"name": "Pool", "kind": "other", "dialect": "rolisteam", "check": "4d10c[>7] # Pool"}]])

    def test_choices_reach_the_roll_and_a_smite_is_spent(self):
        self.start()
        self.press("Try an Example Sheet")
        self.find(BUTTON, "Roll Warhammer")
        for name in ["Advantage", "Bless", "Divine Smite"]:
            self.press(name)
        self.fill("Target", "3")
        self.press("Roll Warhammer, 2H")
        self.logged(1)
        self.press("Roll Javelin")
        first, second = self.logged(2)

        self.assertEqual(first["check"]["notation"], "2d20kh1+1d4+7")
        self.assertEqual((first["variant"], first["target"], first["toggles"]),
                         ("2H", 3, ["Bless", "Divine Smite"]))
        self.assertEqual(second["toggles"], ["Bless"])
        self.find(LABEL, "2H · advantage · Bless · Divine Smite · against 3")
