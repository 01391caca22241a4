"""Importing a random table: from a text, and from a Foundry RollTable."""

from harness import faces_option
from importing import ImportTest

WEATHER = "d100 Weather\n01–80 Clear\n81–99 Rain\n00 Hail, the size\nof eggs\n"


def roll_table(results, formula="1d6", **fields):
    return {"name": "Cellar", "formula": formula, "replacement": True, "results": results, **fields}


class Tables(ImportTest):
    def load_file(self, name, content, *options):
        content = content.encode() if isinstance(content, str) else content
        return self.note(self.json("sheet", "import", "--json", *options, self.write(name, content)))

    def draw(self, *faces):
        return self.json("sheet", "roll", "--json", faces_option(faces), self.name, self.name)["text"]

    def test_a_text_becomes_a_sheet_with_one_button(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            with self.subTest(encoding):
                self.load_file("weather.txt", WEATHER.encode(encoding))
                self.assertEqual(self.buttons, {"Weather": "1d100"})
                self.assert_warns("Line 5, “of eggs”")
                self.assertEqual([self.draw(face) for face in (80, 81, 100)],
                                 ["Clear", "Rain", "Hail, the size of eggs"])

    def test_the_file_names_a_table_without_a_title(self):
        self.load_file("gems.csv", "Gem;Chance\nOpal;62,5%\nJade;37,5%\n")
        self.assertEqual((self.buttons, self.warnings), ({"gems": "1d1000"}, []))
        self.assertEqual([self.draw(625), self.draw(626)], ["Opal", "Jade"])

    def test_doubtful_odds_are_never_silent(self):
        self.load_file("list.txt", "[[1d4]] rats\nBats\n")
        self.assert_warns("equally likely")
        self.load_file("short.txt", "d20 Pests\n1-5 Rats\n6-12 Bats\n")
        self.assert_warns("cover only 1–12")
        self.assertEqual(self.draw(20), "Bats")

    def test_only_the_same_file_updates_a_table(self):
        self.load_file("weather.txt", WEATHER)
        self.load_file("weather.txt", WEATHER.replace("Clear", "Sun"))
        self.assertEqual((self.name, self.draw(1)), ("Weather", "Sun"))
        self.load_file("winter.txt", WEATHER)
        self.assertEqual((self.name, len(self.files())), ("Weather 2", 2))

    def test_a_refusal_names_its_cause_and_stores_nothing(self):
        for content, cause in (
                (b"Gem,Weight\nOpal,3\nJade,n/a\n", "Line 3, “Jade,n/a”"),
                (b"1-3 Rats\n5-6 Bats\n", "Line 2: No row covers 4"),
                (b"6- Miss\n7-9 Graze\n10+ Hit\n", "needs its dice"),
                (b"Gem,Weight\nOpal,0\nJade,0\n", "No row has a chance"),
                (b"d6,Gem\n", "two rows"),
                (b" \n", "empty"),
                ("1 Maçã\n2 Pão\n".encode("latin-1"), "Line 1 is not UTF-8"),
                (b"PK\3\4\0\0", "Save a table as CSV"),
                (b"<!DOCTYPE html>\n<p>Not found</p>\n", "web page"),
                (b"a\n" * 10_001, "at most 10000 rows"),
                (roll_table([]), "No row has a chance"),
                (roll_table([{"text": "a", "range": [1, "x"]}]), "range.1"),
                (roll_table([{"text": "a", "range": [1, 6]}], "1d6+@luck"), "“1d6+@luck”"),
                (roll_table([{"text": "a", "range": [n, n]} for n in (1, 3)]), "No row covers 2")):
            with self.subTest(cause):
                error = self.json("sheet", "import", "--json", self.write("in", content), status=1)["error"]
                self.assertEqual(error["kind"], "file")
                self.assertIn(cause, error["message"])
                self.assertEqual(self.files(), [])

    def test_a_foundry_table_with_texts(self):
        self.load(roll_table([
            {"type": 0, "text": "<p>Wine &amp; <b>cheese</b></p>", "range": [7, 12], "weight": 1},
            {"type": 0, "text": "[[/r 1d4 # how many]]{some} @UUID[Actor.x]{rats}", "range": [2, 6]},
        ], "2d6"))
        self.assertEqual((self.buttons, self.warnings), ({"Cellar": "2d6"}, []))
        self.assertEqual([self.draw(3, 4), self.draw(1, 1, 3)], ["Wine & cheese", "3 rats"])

    def test_a_foundry_table_with_names_and_overlaps(self):
        self.load(roll_table([
            {"type": "text", "name": "Dust", "description": "<p>Thick.</p>", "range": [1, 6]},
            {"type": "document", "name": "Gems", "documentUuid": "RollTable.x", "range": [6, 6]},
        ], replacement=False))
        self.assert_warns("“Gems” is another table", "can come up again")
        self.assertEqual([self.draw(5), self.draw(6)], ["Dust: Thick.", "Dust: Thick.; Gems"])

    def test_a_foundry_table_with_only_weights(self):
        self.load(roll_table([{"text": "Dust", "weight": 3}, {"text": "Wine"}], ""))
        self.assertEqual((self.buttons, self.draw(3), self.draw(4)), ({"Cellar": "1d4"}, "Dust", "Wine"))
