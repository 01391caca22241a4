"""Several attacks, saves, effects and targets in `sheet roll`. The cases are model-labelled."""

from harness import TESTS, CliTest, faces_option, read_cases

SHEETS = TESTS / "sheets" / "play"


class Targets(CliTest):
    def check_cases(self, name):
        for case in read_cases(name):
            arguments = [faces_option(case["faces"])]
            arguments += [f"--target={case['target']}"] if "target" in case else []
            arguments += [f"--{case['mode']}"] if "mode" in case else []
            arguments += [f"--with={toggle}" for toggle in case.get("with", [])]
            arguments += [f"--against={SHEETS / sheet}" for sheet in case.get("against", [])]
            with self.subTest(case=case):
                answer = self.json("sheet", "roll", "--json", SHEETS / case["sheet"], case["action"],
                                   *arguments)
                if "rolls" in case:
                    self.assertEqual([[roll["check"]["totals"][0], roll["verdict"],
                                       roll["damage"] and roll["damage"]["total"]]
                                      for roll in answer.get("rolls", [answer])], case["rolls"])
                self.assertEqual([save["verdict"] for save in answer.get("saves", [])],
                                 case.get("saves", []))
                self.assertEqual(answer.get("taken"), case.get("taken"))

    def test_cases(self):
        self.check_cases("play.jsonl")

    def test_more_cases(self):
        self.check_cases("play-more.jsonl")

    def test_a_count_of_one_still_gives_rolls(self):
        answer = self.json("sheet", "roll", "--json", SHEETS / "mage.json", "Maul")
        self.assertEqual((answer["action"], len(answer["rolls"])), ("Maul", 1))

    def test_a_check_does_nothing_to_a_target(self):
        answer = self.json("sheet", "roll", "--json", SHEETS / "mage.json", "Dexterity save",
                           "--against", SHEETS / "imp.json")
        self.assertEqual((answer["verdict"], answer["taken"]), (None, [0]))

    def test_a_spell_tells_its_save_slot_and_note(self):
        self.assertEqual(self.cli("sheet", "roll", SHEETS / "mage.json", "Fireball", "--faces=1,2,4").stdout,
                         "Fireball (Mage · level 4 · DC 15 Dexterity save · physical dice)\n"
                         "  Fire: [1, 2, 4] = 7\n"
                         "  On a success: 3\n"
                         "  DC 15 at level 4; ask @nobody\n")

    def test_the_log_gives_the_same_again(self):
        rolled = self.json("sheet", "roll", "--json", "--log", SHEETS / "mage.json", "Fireball",
                           "--against", SHEETS / "imp.json", "--against", SHEETS / "scarecrow.json")
        self.assertEqual(self.json("log", "export", "--format", "json")["rolls"], [rolled])

    def test_refusals(self):
        for arguments, message in [
                (["Dart", "--with", "Smite=4"], "“Smite” takes an amount from 1 to 3, not 4"),
                (["Dart", "--with", "Hex=1"], "“Hex” takes no amount"),
                (["Hold", "--against", SHEETS / "golem.json"],
                 "“Golem” has no button for the save “Dexterity save”")]:
            self.assertIn(message, self.cli("sheet", "roll", SHEETS / "mage.json", *arguments, status=1).stderr)
        self.assertIn("whole amount", self.cli("sheet", "roll", SHEETS / "mage.json", "Dart",
                                               "--with", "Smite=x", status=2).stderr)

    def test_steps_neither_loop_nor_explode(self):
        def chain(name, length, width, last):
            return [{"name": f"{name}{i}", "steps": [{"action": f"{name}{i + 1}"}] * width}
                    for i in range(length)] + [{"name": f"{name}{length}", **last}]

        sheet = self.write_sheet(actions=[
            {"name": "Loop", "steps": [{"action": "Back"}]}, {"name": "Back", "steps": [{"action": "Loop"}]},
            {"name": "Lost", "steps": [{"action": "Nothing"}]},
            {"name": "Many", "count": "1000000", "check": "1d20"}, {"name": "None", "count": "0", "check": "1d20"},
            *chain("deep", 30, 1, {"check": "1d20"}), *chain("wide", 7, 200, {"check": "1d20"}),
            *chain("empty", 7, 200, {"check": "1d20", "count": "0"})])
        for action, message in [("Loop", "lead back"), ("Lost", "no button named “Nothing”"),
                                ("Many", "from 0 to 500"), ("None", "makes no rolls"), ("deep0", "8 deep"),
                                ("wide0", "at most 500 rolls"), ("empty0", "at most 500 rolls")]:
            self.assertIn(message, self.cli("sheet", "roll", sheet, action, status=1).stderr)

    def test_a_wrong_field_is_named(self):
        for fields, name in [({"toggles": [{"name": "A", "mode": "lucky"}]}, "mode"),
                             ({"toggles": [{"name": "A", "amount": {"min": 1}}]}, "max"),
                             ({"actions": [{"name": "A", "save": "Reflex"}]}, "save"),
                             ({"actions": [{"name": "A", "steps": [{"count": 2}]}]}, "action"),
                             ({"damage_changes": [{"type": "fire"}]}, "effect")]:
            self.assertIn(f"“{name}”", self.cli("sheet", "show", self.write_sheet(**fields), status=1).stderr)
