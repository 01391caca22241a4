"""Typing rolls."""

from harness import BUTTON, IMAGE, LABEL, WindowTest, wait_for


class Entry(WindowTest):
    def test_a_mistake_is_explained_and_kept(self):
        self.start()
        self.type("2d6*1,5\n")
        self.find(LABEL, "Write decimals with a point: 1.5")
        self.assertEqual(self.typed(), "2d6*1,5")

        self.fill("Dice notation", "1d6+sqrt(-1)")
        self.find(LABEL, "sqrt(-1) has no defined result")

        self.roll("1/(1d1-1)")
        self.find(LABEL, "Division by zero")
        self.assertEqual(self.typed(), "1/(1d1-1)")
        self.assertFalse(self.log.exists())

    def test_typing_starts_a_roll_wherever_the_focus_is(self):
        self.start()
        self.key("Tab")
        wait_for(lambda: any(button.has_state("focused") for button in self.matching(BUTTON)),
                 "the focus to leave the entry")
        self.type("2d6+1\n")
        self.assertEqual(self.logged(1)[0]["notation"], "2d6+1")

    def test_tab_completes_a_name(self):
        self.store_sheet("paladin.json")
        self.start()
        self.find(BUTTON, "Bless")
        self.type("1d20+@st")
        self.find(LABEL, "Tab completes the name: @str")
        self.find_none(BUTTON, "Read as")
        self.type("\t+@sty")
        self.find(LABEL, "There is no value named “sty”")
        self.assertEqual(self.typed(), "1d20+@str+@sty")

    def test_dice_buttons_build_a_pool(self):
        self.start()
        for die, pool in [("d6", "1d6"), ("d6", "2d6"), ("d100", "2d6+1d100"),
                          ("dF", "2d6+1d100+1dF"), ("d6", "3d6+1d100+1dF")]:
            self.press(f"Add a {die}")
            self.wait_equal(self.typed, pool)
        self.find(LABEL, "Roll 3 six-sided dice, add 1 100-sided die, add 1 Fudge die")
        self.key("Return")
        self.assertEqual([die["sides"] for die in self.logged(1)[0]["dice"]], [6, 6, 6, 100, 6])

    def test_recall_reaches_earlier_games_and_keeps_the_draft(self):
        for notation in ["1d4", "1d6", "1d6"]:
            self.log_roll(notation, "1")
        self.start()
        self.find(LABEL, "1d4")
        self.type("2d")
        for key, text in [("Up", "1d6"), ("Up", "1d4"), ("Up", "1d4"), ("Down", "1d6"),
                          ("Down", "2d")]:
            self.key(key)
            self.wait_equal(self.typed, text)

        self.key("Up", "Return")
        self.logged(4)
        self.type("3d")
        self.key("Up")
        self.wait_equal(self.typed, "1d6")
        self.key("Down")
        self.wait_equal(self.typed, "3d")

    def test_another_reading_is_offered_for_one_roll(self):
        self.start()
        self.type("6d10K4")
        self.find(LABEL, "In Rolisteam: Roll 6 ten-sided dice, explode on 10, keep the highest 4")
        self.find(BUTTON, "Auto: Standard")
        self.press("Read as Rolisteam")
        self.find(BUTTON, "Read as Standard")
        self.key("Return")
        self.find(IMAGE, "d10: ")
        self.key("Up", "Return")
        self.logged(2)

        self.type("6d10K4\n")
        self.assertEqual([r["dialect"] for r in self.logged(3)], ["rolisteam"] * 2 + ["standard"])
        self.find(LABEL, "Rolisteam notation would roll or keep other dice")

    def test_the_chosen_notation_is_remembered(self):
        self.start()
        self.choose_item("Notation: Automatic", 2)
        self.find(BUTTON, "Notation: Classic")
        self.stop()
        self.start()
        self.type("1d1+1d1+2\n")
        self.find(LABEL, "(d1=1) + (d1=1+2=3)")

    def test_the_sheet_lends_its_values(self):
        self.store_sheet("guerreiro.json")
        self.start()
        self.fill("Dice notation", "1d1+@força")
        self.find(LABEL, "add força (4)")
        self.key("Return")
        self.find(LABEL, "1d1+@força")
        self.key("ctrl+r")
        self.assertEqual([roll["totals"] for roll in self.logged(2)], [[5], [5]])
