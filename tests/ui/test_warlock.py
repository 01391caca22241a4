"""A character is made from pickers and plays a turn, in few clicks."""

from harness import ENTRY, LABEL, WindowTest, wait_for

CHOICE = ("combo box",)
ITEM = ("list item",)
NUMBER = ("spin button",)
SWITCH = ("check box", "switch")
FIRE, FORCE, NECROTIC = 4, 5, 7


class Warlock(WindowTest):
    """Each helper counts the clicks that a pointer needs for it. Typing is free."""

    clicks = 0

    def tap(self, name):
        self.clicks += 1
        self.press(name)

    def enter(self, name, text):
        self.clicks += 1
        self.fill(name, text)

    def set_number(self, name, number, dialog):
        self.clicks += 1
        field = self.find(NUMBER, name, dialog)
        field.value = number
        self.wait_equal(lambda: field.value, number)

    def pick(self, name, place, dialog):
        self.clicks += 2
        choice = self.find(CHOICE, name, dialog)
        self.press("", choice)
        self.find(ITEM, "", choice, place)
        self.key("Home", *["Down"] * place, "Return")
        wait_for(lambda: not self.matching(ITEM, "", choice), "the list to close")

    def begin_spell(self, name):
        self.tap("Add Spell")
        dialog = self.enter_dialog("Add Spell")
        self.type(name)
        self.wait_equal(lambda: self.find(ENTRY, "Name", dialog).text, name)
        return dialog

    def end_spell(self, field, formula, dialog):
        self.wait_equal(lambda: self.find(ENTRY, field, dialog).text, formula)
        self.tap("Done")
        self.leave_dialog("Add Spell")

    def make_warlock(self):
        self.tap("Make a Sheet")
        self.enter_dialog("New Sheet")
        self.clicks += 1
        self.type("Wyll\ndnd\n")
        self.leave_dialog("New Sheet")
        self.tap("Edit Values")
        self.enter("Level", "7")
        self.enter("Charisma", "18")
        self.clicks += 1
        self.type_into_value("Level 4 slots", "2")
        self.tap("Buttons")

        dialog = self.begin_spell("Eldritch Blast")
        self.pick("Damage Type", FORCE, dialog)
        self.clicks += 1
        self.find(SWITCH, "Add the Ability", dialog).activate()
        self.pick("At Levels 5, 11 and 17", 2, dialog)
        self.end_spell("Damage", "1d10+@spell_mod", dialog)

        dialog = self.begin_spell("Hex")
        self.pick("What It Does", 5, dialog)
        self.pick("Level", 1, dialog)
        self.pick("Damage Type", NECROTIC, dialog)
        self.end_spell("Added to Damage", "1d6", dialog)

        dialog = self.begin_spell("Fireball")
        self.pick("What It Does", 1, dialog)
        self.pick("Level", 3, dialog)
        self.set_number("Dice", 8, dialog)
        self.pick("Kind of Die", 3, dialog)
        self.pick("Damage Type", FIRE, dialog)
        self.pick("For Each Level Above", 1, dialog)
        self.end_spell("Damage", "8d6", dialog)
        self.tap("Edit Sheet")

    def type_into_value(self, name, text):
        """Tab scrolls the list, whose rows are made as they come into view."""
        names = [value.get("title") for value in self.sheets()["Wyll"]["values"]]
        self.key(*["Tab"] * names.index(name))
        wait_for(lambda: self.find(ENTRY, name).has_state("focused"), "the field's focus")
        self.type(text)

    def test_made_in_under_forty_clicks_and_played_in_three(self):
        self.use_physical_dice()
        self.start()
        self.make_warlock()
        self.assertLess(self.clicks, 40)

        self.clicks = 0
        self.tap("Use Hex")
        self.wait_equal(lambda: [toggle.get("on") for toggle in self.sheets()["Wyll"]["toggles"]], [True])
        self.tap("Roll Eldritch Blast")
        self.give_faces("15 7 3 12 10 6")
        beams = self.logged(1)[0]["rolls"]
        self.assertEqual([(beam["check"]["totals"], beam["damage"]["total"]) for beam in beams], [([22], 14), ([19], 20)])
        self.assertLessEqual(self.clicks, 3)
        self.find(LABEL, "34 damage")

        self.tap("Roll Fireball")
        self.give_faces("1 2 3 4 5 6 1 2 3")
        self.assertEqual(self.logged(2)[1]["damage"]["total"], 27)
        self.wait_equal(lambda: [counter["name"] for counter in self.sheets()["Wyll"]["counters"]
                                 if counter.get("spent") == 2], ["Level 4 slots"])
