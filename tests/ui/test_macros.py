"""Other tools' macros in the window."""

from harness import BUTTON, ENTRY, LABEL, WindowTest


class Macros(WindowTest):
    def test_a_macro_asks_remembers_and_becomes_a_button(self):
        macro = ("&{template:default} {{name=Longbow}} {{Attack=[[1d1+?{Bonus|0}]]}}"
                 " {{Damage=[[?{Arrow|Plain,1|Fire,2}d1]] piercing}}\n/em shoots [[1d1]] time")
        self.start()
        self.fill("Dice notation", macro)
        self.find(LABEL, "Enter asks: Bonus · Arrow")
        self.key("Return")
        self.find(BUTTON, "Roll With These Answers")
        self.type("4\n")
        first = self.logged(1)[0]
        self.assertEqual((first["totals"], first["card"]["rows"][0]), ([5, 1, 1], ["Attack", "5"]))
        self.find(LABEL, "1 piercing")
        self.find(LABEL, "shoots 1 time")

        self.key("ctrl+r")
        self.assertEqual(self.logged(2)[1]["totals"], [5, 1, 1])
        self.stop()

        self.start()
        self.choose("More", "s")
        self.press("Done", self.enter_dialog("Button"))
        self.leave_dialog("Button")
        self.wait_equal(lambda: [(a["name"], a["check"], a["dialect"]) for sheet in self.sheets().values()
                                 for a in sheet.get("actions", [])], [("Longbow", macro, "roll20")])
        self.press("Roll Longbow")
        self.press("Roll With These Answers")
        self.assertEqual(self.logged(3)[2]["check"]["totals"], [5, 1, 1])

    def test_another_tools_reading_is_offered_and_kept(self):
        self.start()
        self.type("d66")
        self.press("Use Tens and Units")
        self.wait_equal(self.typed, "1d6*10+1d6")

        self.roll("6d1cs>=2")
        self.find(LABEL, "Foundry would roll this differently")
        self.press("Roll as Foundry")
        self.press("Always Use Foundry")
        self.find(BUTTON, "Notation: Foundry")
        self.roll("6d1cs>=2")
        self.assertEqual([roll["totals"] for roll in self.logged(3)], [[6], [0], [0]])

    def test_a_pasted_stat_block_is_offered_for_import(self):
        self.start()
        self.find(ENTRY, "Dice notation").text = (
                  "Bog Imp\nSmall fey, neutral\nArmor Class 13\nHit Points 9 (2d6 + 2)\nSpeed 30 ft.\n"
                  "STR DEX CON INT WIS CHA\n8 (-1) 15 (+2) 12 (+1) 10 (+0) 9 (-1) 11 (+0)\nActions\n"
                  "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) slashing damage.")
        self.find(LABEL, "Claw")
        self.assertEqual(self.typed(), "")
