"""What macros do beyond their totals: secrets, the log, buttons and the terminal."""

import json

from harness import CliTest

LONGBOW = "&{template:default} {{name=Longbow}} {{Attack=[[1d20+?{Bonus|7}]]}} {{Damage=[[1d8]] piercing}}"


class Macros(CliTest):
    def test_whispers_are_secret_from_their_first_line(self):
        secret = ["/gr 1d6", "/w gm [[1d6]]", "/br 1d6", "Hi [[/sr 1d6]]", "/r 1d6\n/gmroll 2", "/gm [[1d6]]"]
        for notation in [*secret, "/pr 1d6", "/em [[1d6]]"]:
            self.roll(notation, [3], "--log")
        lines = [json.loads(line) for line in self.log.read_text().splitlines()]
        self.assertEqual([line["notation"] for line in lines if line.get("secret")], secret)

    def test_a_template_is_printed_and_logged_as_labelled_rows(self):
        printed = self.cli("roll", "--faces=12,6", "--answer=2", "--log", LONGBOW).stdout
        for text in printed, self.cli("log", "export", "--format=markdown").stdout:
            self.assertRegex(text, r"(?s)Longbow.*Attack.*12.*14.*Damage.*6 piercing")
            self.assertNotIn("{{", text)

    def test_a_button_keeps_its_macro_and_takes_the_values_of_the_sheet(self):
        sheet = self.write_sheet(
            rules="dnd5e",
            values=[{"name": "str", "formula": "1+2"}, {"name": "bless", "formula": "1d4+@str"}],
            actions=[{"name": "Hit", "kind": "attack", "dialect": "roll20", "check": "/r 1d20+@{selected|str}*2+@{bless}",
                      "damage": [{"formula": "2d6ro<2+?{Extra|1}"}]},
                     {"name": "Ask", "dialect": "roll20", "check": "/r 1d20+?{Bonus}"}])
        roll = self.json("sheet", "roll", "--json", sheet, "Hit", "--advantage", "--target=10",
                         "--faces=3,20,2,2,3,4,5,6")
        self.assertEqual(roll["check"]["totals"], [20 + 6 + 2 + 3])
        self.assertEqual(roll["damage"]["total"], 6 + 3 + 4 + 5 + 1)
        self.assertIn("“Bonus” needs an answer", self.cli("sheet", "roll", sheet, "Ask", status=1).stderr)

    def test_answers_go_on_from_one_formula_of_a_button_to_the_next(self):
        sheet = self.write_sheet(actions=[{
            "name": "Hit", "dialect": "roll20", "check": "/r 1d20+?{Bonus}+?{Cover|None,0|Half,-2}",
            "damage": [{"formula": "?{Dice|1}d6+?{Bonus}+?{More|100}"}]}])
        roll = self.json("sheet", "roll", "--json", sheet, "Hit", "--answer=3", "--answer=Half", "--answer=2",
                         "--faces=10,1,1")
        self.assertEqual((roll["check"]["totals"], roll["damage"]["total"]), ([11], 105))
        refusal = self.cli("sheet", "roll", sheet, "Hit", "--answer=3", "--answer=Full", status=1)
        self.assertIn("choose from None, Half", refusal.stderr)

    def test_words_that_ask_for_other_dice_are_not_passed_over_in_silence(self):
        for notation, faces, words in [("1d20+5 with advantage", [3], "write adv"),
                                       ("1d20 com desvantagem", [3], "write adv"),
                                       ("4d6 drop lowest", [1, 2, 3, 4], "not as dice"),
                                       ("5+1d20 adv", [3], "changed nothing"),
                                       ("2d6 dis fire", [3, 3], "changed nothing"),
                                       ("/r 1d8+3 slashing + 1d6 fire", [3], "not as dice"),
                                       ("!r 1d20 stealth +4", [3], "not as dice")]:
            with self.subTest(notation):
                self.assertIn(words, self.roll(notation, faces)["warnings"][0])
        for notation, faces in [("2d20kh1 advantage", [3, 4]), ("1d20 adventure", [3]), ("1d20+1 adv", [3, 4]),
                                ("/r 1d20 \\ +1 sword", [3]), ("/r 1d20 rounds 1-3", [3])]:
            with self.subTest(notation):
                self.assertEqual(self.roll(notation, faces)["warnings"], [])

    def test_a_button_that_only_starts_an_effect_says_so(self):
        sheet = self.write_sheet(toggles=[{"name": "Hex"}], actions=[{"name": "Curse", "starts": "Hex"}])
        told = self.json("sheet", "roll", "--json", sheet, "Curse")
        self.assertEqual((told["starts"], told["check"], told["damage"]), ("Hex", None, None))
        self.assertIn("--with", self.cli("sheet", "roll", sheet, "Curse").stdout)

    def test_odds_warn_of_other_tools(self):
        self.assertIn("Foundry", self.json("odds", "--json", "6d10cs>=6")["warnings"][0])
        odds = self.json("odds", "--json", "--dialect=foundry", "6d10cs>=6")
        self.assertEqual((odds["exact"], odds["warnings"]), (True, []))
        self.assertAlmostEqual(odds["mean"], 3)
