"""What the tests of importing share."""

import json

from harness import TESTS, CliTest, faces_option

FIXTURES = TESTS / "import" / "fixtures"


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def named(parts, name):
    return next(part for part in parts if part["name"] == name)


class ImportTest(CliTest):
    def load(self, character, *options, name="in.json"):
        """Imports a character, and keeps what was said about it."""
        report = self.json("sheet", "import", "--json", *options, self.write(name, character))
        return self.note(report)

    def note(self, report):
        self.name = report["name"]
        self.warnings = report["warnings"]
        self.buttons = {action["name"]: ", ".join(filter(None, (action["check"], action["damage"])))
                        for action in report["actions"]}
        return report

    def files(self):
        return sorted((self.data / "sheets").glob("*.json"))

    def path(self):
        return next(f for f in self.files() if json.loads(f.read_text())["name"] == self.name)

    def saved(self, part=None, name=None):
        sheet = json.loads(self.path().read_text())
        return named(sheet[part], name) if part else sheet

    def edit(self, change):
        """Changes the stored sheet, as its user might."""
        sheet = self.saved()
        change(sheet)
        self.path().write_text(json.dumps(sheet))
        self.note(self.json("sheet", "show", "--json", sheet["name"]))

    def set_values(self, **formulas):
        self.edit(lambda sheet: [named(sheet["values"], name).update(formula=formula)
                                 for name, formula in formulas.items()])

    def assert_buttons(self, expected):
        self.assertEqual({name: self.buttons.get(name) for name in expected}, expected)

    def assert_warns(self, *fragments):
        self.assertEqual(len(self.warnings), len(fragments), self.warnings)
        for warning, fragment in zip(self.warnings, fragments):
            self.assertIn(fragment, warning)

    def number(self, formula):
        values = [f"--set={value['name']}={value['formula']}" for value in self.saved().get("values", [])]
        return self.roll(formula, None, *values)["totals"][0]

    def assert_counter(self, name, maximum, spent):
        counter = self.saved("counters", name)
        self.assertEqual((self.number(counter["max"]), counter.get("spent", 0)), (maximum, spent))

    def hit(self, action, faces, *options):
        """The totals of the check and of the damage."""
        rolled = self.json("sheet", "roll", "--json", faces_option(faces), *options, self.name, action)
        return rolled["check"] and rolled["check"]["totals"][0], rolled["damage"]["total"]
