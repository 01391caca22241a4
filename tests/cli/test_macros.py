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

    def test_odds_warn_of_other_tools(self):
        self.assertIn("Foundry", self.json("odds", "--json", "6d10cs>=6")["warnings"][0])
        odds = self.json("odds", "--json", "--dialect=foundry", "6d10cs>=6")
        self.assertEqual((odds["exact"], odds["warnings"]), (True, []))
        self.assertAlmostEqual(odds["mean"], 3)
