"""Every line of tests/cases/, through the command line."""

from harness import TESTS, CliTest, faces_option, read_cases

TOOLS = ["roll20", "foundry", "avrae"]


class Cases(CliTest):
    def check_notation(self, name):
        cases = read_cases(name)
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(notation=case["notation"][:200], dialect=case["dialect"]):
                self.check_case(case)

    def check_case(self, case):
        arguments = ["--dialect", case["dialect"]]
        for name, value in case.get("set", {}).items():
            arguments += ["--set", f"{name}={value}"]
        arguments += [f"--answer={answer}" for answer in case.get("answers", [])]

        if "error" in case:
            error = self.refusal(case["notation"], case["faces"], *arguments)
            self.assertEqual(error["kind"], case["error"], error)
            self.assertIn(case.get("hint", ""), error["message"])
            if "span" in case:
                self.assertEqual([error["start"], error["end"]], case["span"])
            return

        roll = self.roll(case["notation"], case["faces"], *arguments)
        roll["resolved"] = roll["dialect"]
        roll["values"] = [die["value"] for die in roll["dice"]]
        roll["warns"] = bool(roll["warnings"])
        if isinstance(case.get("warns"), list):
            roll["warns"] = [tool for tool in TOOLS if tool in " ".join(roll["warnings"]).lower()]
        fields = {"totals", "text", "label", "resolved", "values", "breakdown", "warns", "card"} & set(case)
        self.assertTrue(fields)
        self.assertEqual({f: roll[f] for f in fields}, {f: case[f] for f in fields})
        for mark, indexes in case.get("marks", {}).items():
            marked = [i for i, die in enumerate(roll["dice"]) if mark in die["marks"]]
            self.assertEqual(marked, indexes, mark)

    def test_standard(self):
        self.check_notation("standard.jsonl")

    def test_standard_corners(self):
        self.check_notation("standard-corners.jsonl")

    def test_rolisteam(self):
        self.check_notation("rolisteam.jsonl")

    def test_rolisteam_corners(self):
        self.check_notation("rolisteam-corners.jsonl")

    def test_macros(self):
        self.check_notation("macros.jsonl")

    def test_macros_corners(self):
        self.check_notation("macros-corners.jsonl")

    def test_typed(self):
        self.check_notation("typed.jsonl")

    def test_typed_corners(self):
        self.check_notation("typed-corners.jsonl")

    def test_pitfalls(self):
        self.check_notation("pitfalls.jsonl")

    def test_actions(self):
        self.check_actions("actions.jsonl")

    def test_actions_of_other_games_and_tables(self):
        self.check_actions("actions-more.jsonl")

    def check_actions(self, name):
        for case in read_cases(name):
            arguments = [faces_option(case["faces"])]
            arguments += [f"--{key}={case[key]}" for key in ("target", "variant", "spare-dice")
                          if key in case]
            arguments += [f"--with={toggle}" for toggle in case.get("with", [])]
            arguments += [f"--{case['mode']}"] if "mode" in case else []
            with self.subTest(case=case):
                roll = self.json("sheet", "roll", "--json", TESTS / "sheets" / case["sheet"],
                                 case["action"], *arguments)
                self.assertEqual(roll["check"]["totals"], [case["check"]])
                self.assertEqual(roll["verdict"], case["verdict"])
                self.assertEqual(roll["damage"] and roll["damage"]["total"], case["damage"])
                for key in {"grade", "margin", "text"} & set(case):
                    self.assertEqual(roll.get(key), case[key], key)
