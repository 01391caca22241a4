"""The odds panel, the captions, the comparison and the fairness of the dice."""

from harness import ENTRY, LABEL, WindowTest, wait_for, xdotool

CHART = ("slider",)
ROW = ("list item",)


class Panel(WindowTest):
    def chart(self):
        return self.find(CHART, "Chart of the odds")

    def test_it_follows_the_entry_the_keys_and_the_pointer(self):
        self.start()
        self.fill("Dice notation", "2d20kh1+7")
        self.find(LABEL, "mean 20.8 · 8 to 27 · exact")

        def threshold():
            return int(self.chart().description.split()[2])

        self.find(LABEL, "51% for 22 or more")
        self.click(self.chart())
        clicked = wait_for(lambda: threshold() < 22 and threshold(), "the click")
        xdotool("mousemove_relative", 50, 0)
        wait_for(lambda: threshold() > clicked, "the pointer")
        xdotool("mousemove", 0, 0)
        self.wait_equal(threshold, clicked)

        self.key("ctrl+l", "shift+Tab", "End", "Left")
        self.find(LABEL, "19% for 26 or more")
        self.key("Home")
        self.find(LABEL, "100% for 8 or more")
        self.assertEqual(self.chart().description, "100% for 8 or more")

        self.fill("Dice notation", "")
        self.find(LABEL, "Type a roll to see its chances")

    def test_estimates_texts_and_refusals_are_named(self):
        self.start()
        self.fill("Dice notation", "99d1000kh50")
        self.find(LABEL, "50 to 50000 · estimate ±")
        self.find(LABEL, "≈50% for")

        self.fill("Dice notation", "9999d6kh5000")
        self.fill("Dice notation", '!1d100i:[<=58]{"<b>Hit & run"}{"Miss"}')
        self.find(LABEL, "<b>Hit & run 58%")
        self.find(LABEL, "42%")

        self.fill("Dice notation", "6/(1d4-1)")
        self.find(LABEL, "refused 25%")
        self.fill("Dice notation", "1d6/(1d1-1)")
        self.find(LABEL, "Division by zero")

    def test_the_rolled_total_is_marked(self):
        self.start()
        self.roll("3d6")
        total = self.logged(1)[0]["totals"][0]
        wait_for(lambda: self.chart().description.endswith(f"for {total} or more; rolled {total}"),
                 "the mark")

    def test_the_target_is_for_checks_and_not_for_damage(self):
        self.store_sheet("paladin.json")
        self.start()
        self.fill("Target", "15")
        self.fill("Dice notation", "1d20+@str")
        self.find(LABEL, "50% for 15 or more")
        self.fill("Dice notation", "2d6+3")
        self.find(LABEL, "58% for 10 or more")

    def test_the_table_is_read_out_and_copied(self):
        self.start()
        self.fill("Dice notation", "2d2")
        self.find(LABEL, "75% for 3 or more")
        self.press("Show as Table")
        dialog = self.enter_dialog("Table of Odds")
        self.find(ROW, "Result 3, Chance 50.00%, Or more 75.00%", dialog)
        self.key("alt+c", "Escape")
        self.leave_dialog("Table of Odds")
        self.key("ctrl+l", "ctrl+a", "ctrl+v")
        wait_for(lambda: "3\t50.00%\t75.00%" in self.typed(), "the copied table")


class Captions(WindowTest):
    def test_a_button_follows_the_target_the_toggles_and_advantage(self):
        self.store_sheet("guerreiro.json")
        self.start()
        self.find(LABEL, "12 per hit")
        self.fill("Target", "20")
        self.find(LABEL, "hits 45% · crits 10% · 5.85 damage")
        self.press("Ataque Poderoso")
        self.find(LABEL, "hits 35% · crits 10% · 6.4 damage")
        self.key("alt+a")
        self.find(LABEL, "hits 58% · crits 19% · 10.7 damage")

    def test_a_card_ranks_its_total(self):
        self.log_roll("8d6", "6,6,5,4,4,3,3,1")
        self.start()
        self.find(LABEL, "better than 76% of rolls")


class Compare(WindowTest):
    def open(self):
        self.key("ctrl+shift+o")
        self.dialog = self.enter_dialog("Compare Odds")

    def test_formulas(self):
        self.start()
        self.fill("Dice notation", "1d12")
        self.find(LABEL, "1 to 12")
        self.open()
        self.assertEqual(self.find(ENTRY, "Formula A").text, "1d12")
        self.type("2d6")
        self.find(LABEL, "B beats A by 0.5 on average")
        self.assertEqual(self.names(LABEL, "save fails", self.dialog), [])

        for letter, formula in [("C", "3d4"), ("D", "2d6+")]:
            self.press("Add a Roll", self.dialog)
            self.fill(f"Formula {letter}", formula)
        self.find(LABEL, "C beats B by 0.5 on average")
        self.find(LABEL, "“+”", self.dialog)
        self.press("Remove C", self.dialog)
        self.find(LABEL, "B beats A by 0.5 on average")

    def test_whether_a_toggle_is_worth_it_depends_on_the_target(self):
        self.store_sheet("guerreiro.json")
        self.start()
        self.find(LABEL, "Espada flamejante")
        self.open()
        self.press("Ataque Poderoso", self.dialog, 1)
        self.find(LABEL, "Set a target, so that misses count")
        self.fill("Target", "20", self.dialog)
        self.find(LABEL, "hits 35% · crits 10% · 6.4 damage")
        self.find(LABEL, "B beats A by 0.55 on average")
        self.fill("Target", "25", self.dialog)
        self.find(LABEL, "A beats B by 0.7 on average")


class Fairness(WindowTest):
    def find_window(self, title):
        return super().find_window(title.replace("?", "."))

    def test_physical_dice_are_judged_apart(self):
        self.cli("roll", "--log", "3d20")
        self.cli("roll", "--log", "--seed=1", "1d8")
        self.log_roll("30d6", ",".join("123456" * 5))
        self.log_roll("100d20", ",".join(["20"] * 98 + ["1"] * 2))
        self.log_roll("!2d6f[>3]", "1,6")
        self.start()
        self.choose("Main", "t", "f")
        dialog = self.enter_dialog("Are My Dice Fair?")
        self.find(LABEL, "3 throws so far. A verdict takes at least 100.")
        self.find(LABEL, "1 roll from a seed is left out.")

        self.press("Physical Dice", dialog)
        self.find(LABEL, "Natural 20s: 98 · natural 1s: 2 · expected: 5 each")
        self.find(LABEL, "Probably not fair")
        self.find(LABEL, "Looks fair")
        self.find(LABEL, "1 roll is left out")
        self.press("Table for the d20", dialog)
        self.find(ROW, "Face 1, Seen 2, Expected 5")
