"""Importing as such: what is refused, what is stored, and importing again."""

import json
import subprocess

from harness import TESTS
from importing import FIXTURES, ImportTest, fixture, named


def with_numbers_as_strings(node):
    if isinstance(node, dict):
        return {key: with_numbers_as_strings(value) for key, value in node.items()}
    if isinstance(node, list):
        return [with_numbers_as_strings(item) for item in node]
    return str(node) if type(node) in (int, float) else node


def fighter(level=3, axe_bonus=1, sling="Sling"):
    character = fixture("foundry-dnd5e-data")
    named(character["items"], "Fighter")["data"]["levels"] = level
    named(character["items"], "Battleaxe")["data"]["attackBonus"] = axe_bonus
    named(character["items"], "Sling")["name"] = sling
    return character


class Reading(ImportTest):
    def stored_from(self, content):
        self.load(content)
        path = self.path()
        text = path.read_text()
        path.unlink()
        return text, self.warnings

    def test_how_a_file_is_saved_makes_no_difference(self):
        for path in FIXTURES.iterdir():
            text = path.read_text(encoding="utf-8")
            clean = self.stored_from(text.encode())
            for how, content in {
                    "BOM and CRLF": text.replace("\n", "\r\n").encode("utf-8-sig"),
                    "UTF-16": text.encode("utf-16"),
                    "minified": json.dumps(json.loads(text), separators=(",", ":")).encode(),
                    "strings": with_numbers_as_strings(json.loads(text))}.items():
                with self.subTest(path.name, how=how):
                    self.assertEqual(self.stored_from(content), clean)

    def test_a_refusal_names_its_cause_and_changes_nothing(self):
        text = json.dumps(fighter(level=9))
        self.load(fighter())
        before = self.path().read_bytes()
        for content, cause in (
                (b"", "empty"),
                (text[:200].encode(), "stops short"),
                (b"[" * 100_000, "nested too deeply"),
                (text.encode() + b" " * 32_000_000, "larger than 32 MB"),
                ({"data": {"a": 1}}, "not an Alea sheet, nor a character"),
                ([{"pattern": "G", "command": "d10"}], "Rolisteam aliases"),
                ({"success": False, "data": None}, "public"),
                (fighter()["items"][2], "an item"),
                ({**fighter(), "type": "vehicle"}, "“vehicle”"),
                ({**fighter(), "_stats": {"systemId": "pf1"}}, "not a character of the dnd5e"),
                ({**fighter(), "items": "none"}, "“items” must be a list"),
                ({**fighter(), "items": [{}] * 5001}, "more than 5000 items"),
                (text.replace('"value": 16', '"value": "strong"').encode(), "“abilities.str.value”"),
                (fighter(level=[]), "In “Fighter”: “levels”")):
            with self.subTest(cause):
                error = self.json("sheet", "import", "--json", self.write("in.json", content), status=1)["error"]
                self.assertEqual(error["kind"], "file")
                self.assertIn(cause, error["message"])
                self.assertEqual([path.read_bytes() for path in self.files()], [before])

    def test_a_file_of_32_megabytes_is_read(self):
        self.load(json.dumps(fighter()).encode().ljust(32_000_000))
        self.assertEqual(self.name, "Brenna")

    def test_too_many_buttons(self):
        character = fighter()
        character["items"] += [{**character["items"][3], "name": f"Sling {i}"} for i in range(501)]
        done = self.cli("sheet", "import", self.write("in.json", character), status=1)
        self.assertIn("more than 500 buttons", done.stderr)

    def test_accounts_are_not_stored(self):
        unnamed = fixture("dndbeyond")
        unnamed["data"]["name"] = "SecretAccount's Character"
        for character in (fixture("dndbeyond"), unnamed, fixture("foundry-dnd5e-activities")):
            self.load(character)
            self.assertNotRegex(self.path().name + self.path().read_text(), "(?i)secret|987654321|123456789")

    def test_warnings_for_people_and_a_dry_run(self):
        done = self.cli("sheet", "import", "--dry-run", FIXTURES / "dndbeyond.json")
        self.assertIn("Oathkeeper: 1d20+7, 1d8+4 slashing", done.stdout)
        self.assertIn("against fear", done.stderr)
        self.assertEqual(self.files(), [])

    def test_an_alea_sheet_is_added_once(self):
        for _ in range(2):
            self.note(self.json("sheet", "import", "--json", TESTS / "sheets" / "paladin.json"))
        self.assertEqual((self.name, len(self.files())), ("Paladin", 1))


class Again(ImportTest):
    def setUp(self):
        super().setUp()
        self.load(fighter())

    def test_the_same_file_changes_nothing(self):
        before = self.saved()
        self.load(fighter())
        self.assertEqual((self.saved(), len(self.files())), (before, 1))

    def test_a_level_up_keeps_what_is_the_users(self):
        def change(sheet):
            sheet["name"] = "Bren"
            sheet["actions"].insert(1, {"name": "Shove", "check": "1d20+@str+@prof"})
            sheet["actions"].remove(named(sheet["actions"], "Arcana"))
            sheet["toggles"] = [{"name": "Bless", "check": "1d4", "on": True}]
            named(sheet["actions"], "Battleaxe").update(name="Frostbite", crit_range=18)
            named(sheet["values"], "wis_score")["formula"] = "18"
            named(sheet["counters"], "Hit points")["spent"] = 2

        self.edit(change)
        levelled = fighter(level=5, axe_bonus=2, sling="Staff Sling")
        levelled["data"]["attributes"]["hp"] = {"value": 44, "max": 44}
        self.load(levelled)
        self.assert_warns()
        self.assertEqual((self.name, len(self.files())), ("Bren", 1))
        self.assert_buttons({
            "Frostbite": "1d20+8, 1d8+3+1d4", "Battleaxe": None, "Shove": "1d20+6", "Arcana": None,
            "Sling": None, "Staff Sling": "1d20-1, 1d4-1", "Wisdom": "1d20+4"})
        self.assertEqual(self.saved("actions", "Frostbite")["crit_range"], 18)
        self.assertTrue(self.saved("toggles", "Bless")["on"])
        self.assert_counter("Hit points", 44, 2)

    def test_conflicts_keep_the_users_version_and_say_so(self):
        def change(sheet):
            named(sheet["actions"], "Battleaxe")["check"] = "1d20+10"
            named(sheet["actions"], "Sling")["note"] = "Lucky"
            sheet["actions"].append({"name": "Dart", "check": "1d20+1"})

        self.edit(change)
        self.load(fighter(axe_bonus=2, sling="Dart"))
        self.assert_warns("Battleaxe: your edit “1d20+10”", "Dart: your edit", "Sling: it is no longer")
        self.assert_buttons({"Battleaxe": "1d20+10, 1d8+3+1d4", "Sling": "1d20-1, 1d4-1", "Dart": "1d20+1"})

    def test_an_edit_that_the_file_catches_up_with_is_an_edit_no_more(self):
        self.set_values(level="4")
        self.load(fighter(level=4))
        self.load(fighter(level=9))
        self.assert_warns()
        self.assertEqual(self.saved("values", "level")["formula"], "9")

    def test_a_duplicated_button_is_the_users(self):
        self.edit(lambda sheet: sheet["actions"].insert(0, {**named(sheet["actions"], "Battleaxe"), "name": "Spare"}))
        self.load(fighter(axe_bonus=2))
        self.assert_buttons({"Spare": "1d20+6, 1d8+3+1d4", "Battleaxe": "1d20+7, 1d8+3+1d4"})

    def test_a_value_stays_while_the_user_needs_it(self):
        rogue = fixture("foundry-dnd5e-system")
        self.load(rogue)
        self.edit(lambda sheet: sheet["actions"].append({"name": "Study", "check": "1d20+@wizard_level"}))
        rogue["items"].remove(named(rogue["items"], "Wizard"))
        self.load(rogue)
        self.assert_buttons({"Study": "1d20+3"})
        self.assertNotIn("rogue_level", [value["name"] for value in self.saved()["values"]])

    def test_undo_and_redo(self):
        self.assertIn("nothing to undo", self.cli("sheet", "import", "--undo", "Brenna", status=1).stderr)
        before = self.saved()
        self.load(fighter(level=5))
        self.load(fighter(level=5))
        after = self.saved()
        self.assertNotEqual(after, before)
        for expected in (before, after):
            self.cli("sheet", "import", "--undo", "Brenna")
            self.assertEqual(self.saved(), expected)

    def test_other_sheets_of_that_name_are_left_alone(self):
        self.load(fighter(), "--new")
        self.assertEqual(self.name, "Brenna 2")
        self.write("alea/sheets/own.json", {"format": "alea-sheet", "version": 1, "name": "Sable", "rules": "pf2e"})
        file = fixture("pathbuilder")
        self.assertEqual(self.load(file)["name"], "Sable 2")
        file["build"]["class"] = "Monk"
        self.assertEqual(self.load(file)["name"], "Sable 3")


class AgainOverARelease(ImportTest):
    """Each file of import/released is what the first release made of the fixture of that name."""

    def update(self, name):
        old = json.loads((FIXTURES.parent / "released" / f"{name}.json").read_text(encoding="utf-8"))
        for counter in old["counters"]:
            counter["spent"] = 1
        for toggle in old.get("toggles", []):
            toggle["on"] = True
        old["actions"][0]["check"] = "1d20+30"
        old["actions"].append({"name": "Mine", "kind": "other", "check": "1d7"})
        (self.data / "sheets").mkdir(parents=True, exist_ok=True)
        (self.data / "sheets" / "old.json").write_text(json.dumps(old))
        self.load(fixture(name.removesuffix(".pt_BR")))

        self.assertEqual(len(self.files()), 1)
        self.assertEqual(self.saved("actions", old["actions"][0]["name"])["check"], "1d20+30")
        self.assertEqual(self.buttons["Mine"], "1d7")
        # The release had no counter for inspiration, which starts spent.
        kept = [counter for counter in self.saved()["counters"] if counter["name"] != "Heroic Inspiration"]
        self.assertEqual(sum(counter.get("spent", 0) == 1 for counter in kept), len(old["counters"]))
        for toggle in old.get("toggles", []):
            self.assertTrue(self.saved("toggles", toggle["name"])["on"])

    def test_edits_and_state_stay(self):
        for name in ("dndbeyond", "foundry-dnd5e-system", "foundry-tormenta20", "pathbuilder"):
            with self.subTest(name):
                self.update(name)
        self.assertEqual(self.saved("counters", "Focus Points")["spent"], 1)

    def test_a_counter_that_was_translated_otherwise(self):
        subprocess.run(["localedef", "-i", "pt_BR", "-f", "UTF-8", self.home / "pt_BR.UTF-8"], check=True)
        self.env.update(LOCPATH=str(self.home), LC_ALL="pt_BR.UTF-8")
        self.update("pathbuilder.pt_BR")
        self.assertEqual(self.saved("counters", "Espaços de Bard de círculo 1")["spent"], 1)
