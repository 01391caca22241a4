"""A first game from start to end, and what must hold for the window as a whole."""

import re

from harness import BUTTON, ENTRY, IMAGE, LABEL, WindowTest, wait_for


def values_shown(name):
    return [int(value) for value in re.findall(r"d\d+: (\d+)", name)]


class Game(WindowTest):
    def test_roll_make_an_attack_sort_and_restart(self):
        self.start()
        self.type("4d6kh3\n")
        typed = self.logged(1)[0]
        faces = [die["value"] for die in typed["dice"]]
        self.assertEqual(typed["totals"], [sum(faces) - min(faces)])
        self.assertEqual(values_shown(self.find(IMAGE, "d6: ").name), faces)
        self.assertEqual(self.find(IMAGE, "d6: ").name.count("dropped"), 1)
        self.assertEqual(self.typed(), "")

        self.press("Make a Sheet")
        self.fill("Name", "Bárbara", self.enter_dialog("New Sheet"))
        self.key("Return", "Return")
        self.leave_dialog("New Sheet")

        self.press("Add Attack")
        dialog = self.enter_dialog("Button")
        self.type("Axe\t1d20min2max19+30\t2d12+3\tslashing")
        self.press("Done", dialog)
        self.leave_dialog("Button")
        self.press("Edit Sheet")

        self.click(self.find(BUTTON, "Roll Axe"))
        attack = self.logged(2)[1]
        self.assertEqual((attack["sheet"], attack["action"]), ("Bárbara", "Axe"))
        self.assertEqual(attack["damage"]["parts"][0]["roll"]["notation"], "2d12+3")
        self.find(LABEL, "Slashing")
        self.find(LABEL, str(attack["damage"]["total"]))

        self.choose("Sort", "h")
        self.wait_equal(lambda: values_shown(self.find(IMAGE, "d6: ").name),
                        sorted(faces, reverse=True))
        self.assertEqual(self.card_titles(), ["4d6kh3", "Axe"])
        self.choose("Sort", "t")
        self.wait_equal(self.card_titles, ["Axe", "4d6kh3"])

        wait_for(lambda: self.sheets()["Bárbara"].get("actions", [{}])[0].get("name") == "Axe",
                 "the sheet to be saved")
        self.kill()
        self.start()
        self.find(BUTTON, "Roll Axe")
        self.wait_equal(lambda: sorted(self.card_titles()), ["4d6kh3", "Axe"])
        self.assertEqual(self.logged(2), [typed, attack])

    def test_rolling_goes_on_while_the_log_cannot_be_written(self):
        obstacle = self.write("data/alea/history", "a file where the folder should be")
        self.start()
        self.roll("1d6 # first")
        self.find(LABEL, "Rolls are not being saved")
        self.find(LABEL, "first")

        obstacle.unlink()
        self.roll("1d6 # second")
        self.find_none(LABEL, "Rolls are not being saved")
        self.assertEqual([roll["label"] for roll in self.logged(2)], ["first", "second"])

    def test_damaged_files_are_reported_and_left_alone(self):
        self.store_sheet("paladin.json")
        damaged = self.write("data/alea/sheets/broken.json", '{"format": "alea-sheet", "ver')
        self.write("data/alea/history/default.jsonl", "not a roll\n")
        self.log_roll("1d6 # kept", "3")
        self.start()
        self.find(LABEL, "broken.json")
        self.find(LABEL, "1 line of the log")
        self.find(LABEL, "kept")
        self.find(BUTTON, "Roll Warhammer")
        self.stop()
        self.assertEqual(damaged.read_text(), '{"format": "alea-sheet", "ver')

    def test_a_narrow_window_shows_the_result_of_a_button(self):
        self.store_sheet("paladin.json")
        self.start()
        sheet_button = self.find(BUTTON, "Character Sheet")

        def shows_sheet():
            return any(sheet_button.has_state(state)
                       for state in ("pressed", "checked"))

        self.resize(360, 640)
        self.wait_equal(shows_sheet, False)
        self.key("F9")
        self.wait_equal(shows_sheet, True)
        self.press("Roll Athletics")
        self.wait_equal(shows_sheet, False)
        self.assertEqual(self.logged(1)[0]["action"], "Athletics")

        self.key("F9")
        self.wait_equal(shows_sheet, True)
        self.press("Back to the Rolls")
        self.wait_equal(shows_sheet, False)
        self.type("1d6")
        self.wait_equal(self.typed, "1d6")


class Vampire(WindowTest):
    def setUp(self):
        super().setUp()
        self.use_physical_dice()
        self.start()
        self.press("Make a Sheet")
        self.enter_dialog("New Sheet")
        self.type("Vera\nvamp\n")
        self.leave_dialog("New Sheet")
        self.fill("Difficulty", "3")
        self.press("Roll Attack")
        self.give_faces("2 3 7 4 1")
        self.find(LABEL, "Bestial failure")

    def spend_willpower(self):
        self.press("Willpower −1")
        self.give_faces("10 10")
        self.find(LABEL, "Critical win")
        self.find(LABEL, "Willpower: 4 of 5")
        self.assertEqual(self.find(ENTRY, "Difficulty").text, "3")
        self.assertIn("Critical win", self.cli("log", "export", "--format=text"))

    def test_dice_are_chosen_on_the_card(self):
        self.find(IMAGE, "Messy critical")
        self.assertEqual(len(self.matching(BUTTON, "Choose Regular d10")), 4)
        self.turn_on("Choose Regular d10: 2")
        self.turn_on("Choose Regular d10: 4")
        self.find(LABEL, "2 chosen dice")
        self.spend_willpower()
        self.find(IMAGE, "d10: 3")

    def test_dice_are_chosen_by_keyboard(self):
        self.press("Willpower −1")
        wait_for(lambda: self.find(BUTTON, "Choose Regular d10: 2").has_state("focused"), "the first die's focus")
        self.key("space", "Tab", "space")
        self.find(LABEL, "2 chosen dice")
        self.spend_willpower()
        self.find(IMAGE, "d10: 4")
