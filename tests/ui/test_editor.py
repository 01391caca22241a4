"""Building and changing a sheet in the window."""

from harness import BUTTON, ENTRY, LABEL, WindowTest, wait_for, xdotool

# Newer GTK leaves paddings out of the places that it reports, by more than a handle is wide.
HANDLE_X = 34
HEADING = ("heading",)


class Editor(WindowTest):
    def edit_paladin(self):
        self.store_sheet("paladin.json")
        self.start()
        self.press("Edit Sheet")
        self.find(BUTTON, "Edit Warhammer")

    def is_enabled(self, button):
        return self.find(BUTTON, button).has_state("sensitive")

    def saved(self, part, field="name"):
        return [item.get(field) for item in self.sheets()["Paladin"].get(part, [])]

    def finish(self, title):
        self.press("Done")
        self.leave_dialog(title)

    def choose_counter(self, place):
        choice = self.find(("combo box",), "Spends From Counter")
        self.press("", choice)
        self.find(("list item",), "", choice, place)
        self.key(*["Down"] * place, "Return")
        self.find(ENTRY, "Amount")

    def test_a_new_part_that_was_not_touched_is_dropped(self):
        self.edit_paladin()
        before = self.saved("actions")
        self.press("Add Roll")
        self.enter_dialog("Button")
        self.finish("Button")
        self.press("Delete Warhammer")
        self.wait_equal(lambda: self.saved("actions"), before[1:])

    def test_a_character_from_a_template(self):
        self.start()
        self.press("Make a Sheet")
        self.enter_dialog("New Sheet")
        self.type("Paladin\ndnd\n")
        self.leave_dialog("New Sheet")
        self.press("Edit Values")
        level = self.find(ENTRY, "Level")
        wait_for(lambda: level.has_state("focused"), "the first value's focus")
        self.type("5\n44\t18\n10\t14\n9\t12")
        self.key("shift+Tab")
        self.type("8\n\n14\n\n\n\n\n\n\n\t7")
        rank = self.find(BUTTON, "Strength save: Not proficient")
        wait_for(lambda: rank.has_state("focused"), "Tab to reach the first rank")
        self.wait_equal(lambda: self.saved("values", "formula")[:8] if self.sheets() else [],
                        ["5", "44", "18", "10", "14", "8", "12", "14"])
        self.key("ctrl+Tab")
        wait_for(lambda: self.find(BUTTON, "Delete Strength save").has_state("focused"), "Ctrl+Tab")
        self.assertEqual((self.typed(), self.names(BUTTON, ": Proficient")), ("", []))
        self.press("Wisdom save: Not proficient")
        self.find(BUTTON, "Wisdom save: Proficient")

        self.press("Buttons")
        self.press("Edit Weapon")
        self.enter_dialog("Button")
        self.type("Warhammer\n")
        self.leave_dialog("Button")
        self.press("Edit Sheet")
        self.press("Roll Warhammer")
        self.logged(1)
        self.press("Roll Wisdom save")
        self.assertEqual([roll["check"]["notation"] for roll in self.logged(2)], ["1d20+7", "1d20+4"])

    def test_a_value_changes_every_button_and_breaks_only_its_own(self):
        self.edit_paladin()
        self.press("Values")
        self.fill("str", "5")
        self.wait_equal(lambda: self.saved("values", "formula")[1], "5")
        self.press("Delete wis")
        self.wait_equal(lambda: self.saved("values"), ["level", "str", "prof"])
        self.press("Edit Sheet")
        self.find(LABEL, "1d8+5 bludgeoning")
        self.wait_equal(lambda: self.is_enabled("Roll Wisdom save"), False)
        self.find(LABEL, "There is no value named “wis”")
        self.assertTrue(self.is_enabled("Roll Athletics"))

        self.press("Undo")
        self.wait_equal(lambda: self.is_enabled("Roll Wisdom save"), True)
        self.press("Roll Athletics")
        self.assertEqual(self.logged(1)[0]["check"]["notation"], "1d20+8")

    def middle(self, node):
        box = node.box
        return box.y + box.height // 2

    def test_reorder_by_keyboard_and_by_dragging_then_undo_and_redo(self):
        self.edit_paladin()
        self.click(self.find(BUTTON, "Edit Warhammer"))
        self.enter_dialog("Button")
        self.finish("Button")
        self.key("alt+Down", "alt+Down")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Athletics", "Warhammer"])
        self.key("ctrl+z")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Warhammer", "Athletics"])
        self.key("ctrl+shift+z")
        self.wait_equal(lambda: self.saved("actions"), ["Wisdom save", "Athletics", "Warhammer"])

        y = self.middle(self.find(BUTTON, "Edit Warhammer"))
        top = self.middle(self.find(BUTTON, "Edit Wisdom save"))

        def drag():
            if self.saved("actions")[0] == "Warhammer":
                return True
            moves = [("sleep", 0.05, "mousemove", "--window", self.window, HANDLE_X, step)
                     for step in [*range(y, top, -8), *[top, top + 1] * 3]]
            xdotool(*moves[0], "mousedown", 1, *sum(moves, ()), "mouseup", 1, "sleep", 0.5)
        wait_for(drag, "the drop")
        self.assertEqual(self.saved("actions"), ["Warhammer", "Wisdom save", "Athletics"])

    def test_completion_mistakes_and_variants(self):
        self.edit_paladin()
        self.press("Edit Warhammer")
        dialog = self.enter_dialog("Button")
        self.fill("Name", "athletics", dialog)
        self.find(LABEL, "already in use")
        self.fill("Name", "Maul", dialog)
        self.fill("Damage", "2d6r1+@str", dialog)
        self.find(LABEL, "Classic: ")
        self.fill("Damage", "2d6+@srt", dialog)
        self.find(LABEL, "There is no value named “srt”")
        self.key("Tab", "End")
        self.type("+@w")
        self.find(BUTTON, "@wis")
        self.key("Tab")
        self.wait_equal(lambda: self.find(ENTRY, "Roll", dialog).text, "1d20+@str+@prof+@wis")

        self.press("Remove Damage")
        self.press("Add Variant")
        self.find(ENTRY, "Variant Name")
        self.type("Power\t-5")
        self.press("Add Damage", index=1)
        self.find(ENTRY, "Type")
        self.type("2d6+10\tforce")
        self.wait_equal(lambda: self.sheets()["Paladin"]["actions"][0], {
            "name": "Maul", "kind": "attack", "check": "1d20+@str+@prof+@wis", "damage": [],
            "variants": [{"name": "Power", "check": "-5",
                          "damage": [{"formula": "2d6+10", "type": "force", "role": "weapon"}]}]})

    def test_a_table_shows_its_dice_its_chances_and_the_line_that_does_not_fit(self):
        self.edit_paladin()
        self.press("Add Table")
        dialog = self.enter_dialog("Random Table")
        self.fill("Rows", "2d6 Mood\n6- Sour\n7-9 <i>Calm\n10+ Glad", dialog)
        self.find(HEADING, "Chances on 2d6", dialog)
        for text in ("<i>Calm", "41.67%", "16.67%"):
            self.find(LABEL, text, dialog)

        self.fill("Rows", "Gem\tChance\nOpal\t62.5%\nJade\tn/a", dialog)
        self.find(LABEL, "Line 3, “Jade n/a”", dialog)
        self.find_none(HEADING, "Chances on")
        self.fill("Rows", "Gem\tChance\nOpal\t62.5%\nJade\t37.5%", dialog)
        self.find(HEADING, "Chances on 1d1000", dialog)
        self.find(LABEL, "62.50%", dialog)
        self.key("Tab", "Tab", "Tab")
        self.wait_equal(lambda: [node.name for node in self.focused(dialog)], ["Chance of each row"])
        self.finish("Random Table")
        self.wait_equal(lambda: self.saved("actions", "table")[-1],
                        [{"weight": 625, "text": "Opal"}, {"weight": 375, "text": "Jade"}])

    def test_a_counter_a_toggle_that_spends_it_and_a_pasted_table(self):
        self.edit_paladin()
        self.press("Counters")
        self.press("Add Counter")
        self.enter_dialog("Counter")
        self.type("Rage\t@prof\n")
        self.leave_dialog("Counter")
        self.press("Effects")
        self.press("Add Effect")
        self.enter_dialog("Effect")
        self.type("Fury\t+2")
        self.choose_counter(1)
        self.finish("Effect")

        self.fill("Dice notation", "d2\tLoot\n1\t<b>Rope</b>\n2\t<b>Rope</b>")
        self.key("ctrl+l", "ctrl+a", "ctrl+c")
        self.press("Buttons")
        self.press("Add Table")
        self.enter_dialog("Random Table")
        self.type("Loot\t\t")
        self.key("ctrl+v")
        self.wait_equal(lambda: self.find(ENTRY, "Rows").text, "1 | <b>Rope</b>\n2 | <b>Rope</b>\n")
        self.finish("Random Table")

        self.press("Edit Sheet")
        self.find(BUTTON, "Roll Loot")
        self.turn_on("Fury")
        self.find(LABEL, "Rage −1")
        self.press("Roll Warhammer")
        self.wait_equal(lambda: self.saved("counters", "spent"), [1])
        self.press("Roll Loot")
        attack, loot = self.logged(2)
        self.assertEqual((attack["check"]["notation"], loot["check"]["notation"]), ("1d20+9", "1d2"))
        self.find(LABEL, "<b>Rope</b>")

    def test_a_sheet_of_500_actions_and_500_chained_values(self):
        self.write("data/alea/sheets/large.json", {
            "format": "alea-sheet", "version": 1, "name": "Large", "rules": "dnd5e",
            "values": [{"name": f"v{i}", "formula": f"@v{i - 1}+1" if i else "1"} for i in range(500)],
            "actions": [{"name": f"Attack {i}", "kind": "attack", "check": "1d20+@v499",
                         "damage": [{"formula": f"1d8+@v{i}"}]} for i in range(500)]})
        self.start()
        self.press("v0 1")
        self.fill("v0", "11")
        self.find(LABEL, "@v5 = 16")
        self.key("ctrl+k")
        self.enter_dialog("Find a Button")
        self.type("499\n")
        roll = self.logged(1)[0]
        self.assertEqual((roll["action"], roll["check"]["notation"]), ("Attack 499", "1d20+510"))
