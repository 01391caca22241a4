"""Sheet files and the rules of their games."""

import json

from harness import TESTS, CliTest, faces_option

PALADIN = TESTS / "sheets" / "paladin.json"
GUERREIRO = TESTS / "sheets" / "guerreiro.json"
FIGHTER = TESTS / "sheets" / "fighter.json"


class Rules(CliTest):
    def act(self, sheet, action, faces, *arguments, **options):
        return self.json("sheet", "roll", "--json", sheet, action, faces_option(faces), *arguments,
                         **options)

    def attack_sheet(self, rules, *damage, **fields):
        action = {"name": "A", "kind": "attack", "check": "1d20", "damage": damage, **fields}
        return self.write_sheet(rules=rules, actions=[action])

    def test_a_threat_without_a_target_gives_both_damages_from_one_throw(self):
        roll = self.act(GUERREIRO, "Espada flamejante", [19, 3, 5, 6])
        self.assertIsNone(roll["verdict"])
        self.assertEqual((roll["damage"]["total"], roll["critical_damage"]["total"]), (13, 18))
        self.assertEqual(self.act(GUERREIRO, "Espada flamejante", [20, 3, 5, 6])["verdict"],
                         "critical-success")

    def test_pathfinder_without_a_target_agrees_with_every_target(self):
        for natural in [1, 15, 20]:
            open_roll = self.json("sheet", "roll", "--json", self.attack_sheet("pf2e"), "A",
                                  f"--faces={natural}")
            for target in range(natural - 12, natural + 12):
                verdict = self.act(self.home / "sheet.json", "A", [natural],
                                   f"--target={target}")["verdict"]
                critical = open_roll["critical_up_to"]
                self.assertEqual(verdict.endswith("success"), target <= open_roll["succeeds_up_to"])
                self.assertEqual(verdict == "critical-success",
                                 critical is not None and target <= critical)
        self.assertIn("Hits 31 or less, critical 21 or less",
                      self.cli("sheet", "roll", FIGHTER, "Longsword", "--faces=15,3,4").stdout)
        self.assertRegex(self.cli("sheet", "roll", self.attack_sheet("pf2e"), "A", "--faces=9").stdout,
                         r"Hits 9 or less\b(?!,)")

    def test_pathfinder_offers_nothing_that_no_target_allows(self):
        sheet = self.attack_sheet("pf2e", {"formula": "1d6"})
        for natural, ending in [(1, "= 3\n  Misses any target\n"), (10, "= 3\n  Hits 10 or less\n"),
                                (11, "critical: 6\n  Hits 11 or less, critical 1 or less\n")]:
            text = self.cli("sheet", "roll", sheet, "A", f"--faces={natural},3").stdout
            self.assertEqual((text[-len(ending):], "critical" in text), (ending, natural == 11))

    def test_a_pathfinder_hit_deals_at_least_1_before_doubling(self):
        weak, fire = {"formula": "1d4-3", "type": "b"}, {"formula": "1d6", "type": "fire"}
        for rules, parts, fields, faces, damage in [
            ("pf2e", [{"formula": "1d4-1"}], {}, [10, 1], 1), ("pf2e", [weak], {}, [10, 1], 1),
            ("pf2e", [weak], {}, [20, 1], 2), ("pf2e", [weak], {"deadly": 8}, [20, 1, 3], 5),
            ("pf2e", [weak, fire], {}, [10, 1, 2], 2), ("pf2e", [weak], {"kind": "other"}, [10, 1], 0),
            ("pf2e", [{"formula": "1d4"}, {"formula": "-5"}], {}, [10, 2], 1),
            ("dnd5e", [weak], {}, [10, 1], 0),
        ]:
            with self.subTest(rules=rules, parts=parts, faces=faces):
                roll = self.act(self.attack_sheet(rules, *parts, **fields), "A", faces, "--target=10")
                self.assertEqual(roll["damage"]["total"], damage)
                self.assertEqual(sum(part["total"] for part in roll["damage"]["parts"]), damage)
        self.assertIn("[1] − 3 = 1 — Minimum", self.cli(
            "sheet", "roll", self.attack_sheet("pf2e", weak), "A", "--target=10", "--faces=10,1").stdout)

    def test_extra_critical_dice_keep_the_reroll_and_minimum_of_the_weapon(self):
        for formula, fields, expected in [
            ("2d6ro<=2+4", {"deadly": 8}, "1d8ro<=2"), ("3d6min2kh2", {"deadly": 8}, "2d8min2"),
            ("1d6min3", {"fatal": 10}, "1d10min3"), ("1d8!>=7", {"deadly": 6}, "1d6"),
            ("3", {"deadly": 6}, "1d6"), ("1d6r1", {"deadly": 8, "dialect": "rolisteam"}, "1d8r[=1]"),
        ]:
            with self.subTest(formula):
                sheet = self.attack_sheet("pf2e", {"formula": formula}, check="1d20+30", **fields)
                roll = self.json("sheet", "roll", "--json", "--seed=2", "--target=1", sheet, "A")
                self.assertEqual(roll["damage"]["parts"][1]["roll"]["notation"], expected)

    def test_a_repeated_check_cannot_have_damage(self):
        d6 = [{"formula": "1d6"}]
        sheet = self.write_sheet(toggles=[{"name": "Mark", "damage": d6}], actions=[
            {"name": "Twice", "check": "2#1d20+5", "damage": d6},
            {"name": "Again", "check": "repeat(1d20,2)", "dialect": "rolisteam", "damage": d6},
            {"name": "Summed", "check": "repeat(1d20,2+)", "dialect": "rolisteam", "damage": d6},
            {"name": "Bare", "check": "2#1d20"}])
        for refused in [("Twice",), ("Again",), ("Bare", "--with=Mark")]:
            error = self.act(sheet, refused[0], [1, 2, 3], *refused[1:], status=1)["error"]
            self.assertIn("use Times", error["message"])
        self.assertEqual(self.act(sheet, "Bare", [1, 2])["check"]["totals"], [1, 2])
        self.assertEqual(self.act(sheet, "Summed", [1, 2, 3])["damage"]["total"], 3)

    def test_pathfinder_fails_critically_at_ten_under(self):
        verdicts = [self.act(self.attack_sheet("pf2e"), "A", [5], f"--target={target}")["verdict"]
                    for target in (14, 15)]
        self.assertEqual(verdicts, ["failure", "critical-failure"])

    def test_parts_carry_their_doubling(self):
        parts = self.act(FIGHTER, "Pick", [18, 5, 6, 7], "--target=21")["damage"]["parts"]
        self.assertEqual([(p["type"], p["total"], p["roll"]["totals"]) for p in parts],
                         [("piercing", 30, [15]), ("piercing", 7, [7])])

    def test_advantage_and_disadvantage_cancel(self):
        roll = self.act(PALADIN, "Athletics", [9], "--advantage", "--disadvantage")
        self.assertEqual(roll["check"]["notation"], "1d20+7")

    def test_the_natural_die(self):
        for check, faces, verdict in [("1d20ro=1", [1, 20], "critical-success"),
                                      ("1d4+1d20+1d20", [1, 5, 20], None),
                                      ("{1d20,1d20}kl1", [20, 1], "critical-failure"),
                                      ("1d20min10", [1], None), ("1d10+10", [10], None)]:
            with self.subTest(check):
                sheet = self.attack_sheet("dnd5e", check=check)
                self.assertEqual(self.act(sheet, "A", faces)["verdict"], verdict)

    def test_no_type_of_damage_goes_below_zero(self):
        sheet = self.attack_sheet("none", {"formula": "1d4-5", "type": "cold"},
                                  {"formula": "1d6", "type": "fire"}, {"formula": -1, "type": "Fire"})
        damage = self.act(sheet, "A", [10, 1, 4])["damage"]
        self.assertEqual(([part["total"] for part in damage["parts"]], damage["total"]),
                         ([0, 4, -1], 3))

    def test_flat_damage_joins_the_line_of_its_type(self):
        def lines(rules, faces, *damage):
            sheet = self.attack_sheet(rules, *damage)
            output = self.cli("sheet", "roll", sheet, "A", "--target=5", faces_option(faces)).stdout
            return [" ".join(line.split()) for line in output.splitlines()[2:]]

        axe, fire = {"formula": "1d8+4", "type": "slashing"}, {"formula": "1d6", "type": "fire"}
        self.assertEqual(lines("dnd5e", [10, 3], axe, {"formula": "5"}, {"formula": "-1"}),
                         ["Slashing: [3] + 4 + 5 - 1 = 11"])
        self.assertEqual(lines("dnd5e", [10, 3, 6], axe, fire, {"formula": "2", "type": "fire"},
                               {"formula": "1", "type": "cold"}),
                         ["Slashing: [3] + 4 = 7", "Fire: [6] + 2 = 8", "Cold: 1", "Total: 16"])
        self.assertEqual(lines("pf2e", [19, 3], axe, {"formula": "5"}), ["Slashing: ([3] + 4) × 2 + 10 = 24"])

    def test_a_rolisteam_sheet_crits_too(self):
        sheet = self.write_sheet(rules="dnd5e", dialect="rolisteam",
                                 values=[{"name": "pen", "formula": "-1"}],
                                 toggles=[{"name": "Bless", "check": "+1d4"}],
                                 actions=[{"name": "A", "kind": "attack", "check": "1d20-${pen}",
                                           "damage": [{"formula": "1d6e6+${pen}"}]}])
        roll = self.act(sheet, "A", [3, 20, 2, 6, 1, 2], "--advantage", "--with=bless")
        self.assertEqual((roll["check"]["totals"], roll["damage"]["total"]), ([23], 8))

    def test_unknown_names(self):
        for arguments in [["Nope"], ["Warhammer", "--with=Nope"], ["Warhammer", "--variant=Nope"]]:
            error = self.json("sheet", "roll", "--json", PALADIN, *arguments, status=1)["error"]
            self.assertEqual(error["kind"], "reference")
            self.assertIn("“Nope”", error["message"])


class Files(CliTest):
    def show(self, sheet, **options):
        return self.json("sheet", "show", "--json", sheet, **options)

    def test_show_fills_in_values(self):
        actions = self.show(GUERREIRO)["actions"] + self.show(PALADIN)["actions"][1:2]
        self.assertEqual([(a["kind"], a["check"], a["damage"]) for a in actions],
                         [("attack", "1d20+8", "1d8+4+1d6"), ("attack", "1d20+8", "1d8+4"),
                          ("save", "1d20+4", None)])

    def test_shown_notation_means_the_same_on_its_own(self):
        sheet = self.write_sheet(dialect="rolisteam", values=[{"name": "n", "formula": "6"}], actions=[
            {"name": "A", "check": "${n}d10K4", "damage": [{"formula": "1d8+${n}"}]},
            {"name": "B", "check": "4d6!kh3", "dialect": "classic"}])
        self.assertEqual([(action["check"], action["damage"]) for action in self.show(sheet)["actions"]],
                         [("!6d10K4", "1d8+6"), ("4d6!!kh3", None)])

    def test_a_broken_formula_costs_only_its_action(self):
        sheet = self.write_sheet(values=[{"name": "a", "formula": "@a"}],
                                 actions=[{"name": "Bad", "check": "@a"}, {"name": "Ok", "check": 2}])
        shown = self.show(sheet)
        self.assertEqual([action["check"] for action in shown["actions"]], [None, "2"])
        self.assertRegex(shown["warnings"][0], "^Bad: .*depends on itself")

    def test_stored_sheets_by_name(self):
        self.write("alea/sheets/b.json", PALADIN.read_bytes())
        self.write("alea/sheets/a.json", FIGHTER.read_bytes())
        self.write("alea/sheets/torn.json", PALADIN.read_bytes()[:99])
        done = self.cli("sheet", "list", "--json")
        self.assertEqual([json.loads(line)["name"] for line in done.stdout.splitlines()],
                         ["Fighter", "Paladin"])
        self.assertIn("torn.json", done.stderr)
        self.assertEqual(self.show("paladin"), self.show(PALADIN))
        self.assertEqual(self.show("Nobody", status=1)["error"]["kind"], "file")

    def test_files_as_editors_save_them(self):
        text = GUERREIRO.read_text(encoding="utf-8").replace("\n", "\r\n")
        forms = [text.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"]]
        forms += [json.dumps(json.loads(text)).encode(), text.replace(": 19", ': "19"').encode()]
        for form in forms:
            self.assertEqual(self.show(self.write("form.json", form)), self.show(GUERREIRO))

    def test_bad_files_name_their_cause(self):
        head = b'{"format":"alea-sheet","version":1,"name":"x"'
        for content, cause in [
                (b"", "empty"), (b"hello", "does not start"), (b"[]", "object"),
                (b"{}", "not an Alea sheet"), (head, "stops short"), (head + b"} {}", "more text"),
                (b"[" * 200000, "nested"), (head + b',"a":"\\ud800"}', "backslash"),
                (head + b',"a":"\\u0000"}', "backslash"), (head + b"/* c */}", "comments"),
                (head + b",\n}", "a comma follows the last item"),
                (head + b',\n"a":"\xe7"}', "Line 2 is not UTF-8"), (head + b"\0}", "UTF-8"),
                (head + b',"a":99999999999999999999}', "too large"),
                (head.replace(b"1", b"2") + b"}", "newer version"),
                (head + b',"actions":[{"name":"A","inputs":[]}]}', "inputs"),
                (head + b',"actions":{}}', "list"),
                (head + b',"actions":[{"name":"a","kind":"atack"}]}', "item 1 of “actions”"),
                (head + b',"actions":[{"name":"a","crit_range":19.5}]}', "crit_range"),
                (head + b" " * 8000000 + b"}", "larger than 8 MB")]:
            with self.subTest(content[-40:]):
                error = self.show(self.write("bad.json", content), status=1)["error"]
                self.assertEqual(error["kind"], "file")
                self.assertIn(cause, error["message"])

    def test_verdicts_are_in_the_words_of_the_game(self):
        for sheet, action, options, words in [
            ("investigator", "Spot Hidden", ["--advantage", "--faces=74,2"], "bonus die · against 60"),
            ("investigator", "Spot Hidden", ["--faces=12"], "— Extreme success"),
            ("vampire", "Pool", ["--faces=6,10,5,2"], "difficulty 6 · physical dice) — 2 successes"),
            ("vampire", "Pool", ["--faces=2,1,3,4"], "— Botch"),
            ("gunslinger", "Revolver", ["--faces=1,6,6,1,2,2,5"], "— Hit, 2 raises"),
            ("detective", "Investigate", ["--faces=1,0,0,0"], "— Great\n"),
            ("detective", "Investigate", ["--target=1", "--faces=1,0,0,0"], "with style, 3 shifts"),
            ("master", "Goblin scimitar", ["--target=18", "--times=3", "--faces=14,1,13,20,2,3"],
             "\n2 hits, 10 damage (1 critical hit)\n"),
            ("master", "Goblin scimitar", ["--times=3", "--faces=1,1,10,3"],
             "\n3 rolls (2 critical misses)\n"),
        ]:
            with self.subTest(words):
                path = TESTS / "sheets" / f"{sheet}.json"
                self.assertIn(words, self.cli("sheet", "roll", path, action, *options).stdout)

    def test_a_toggle_adds_to_the_first_roll_on_a_table(self):
        rows = [{"range": "1-3", "text": "dust"}, {"range": "4-5", "text": "gems and [[T]]"}]
        path = self.write_sheet(actions=[{"name": "T", "table": rows}], toggles=[
            {"name": "Luck", "check": "+3", "damage": [{"formula": "1d6"}]},
            {"name": "Rage", "damage": [{"formula": "2"}]},
            {"name": "Bless", "check": "1d4", "applies_to": ["attack"]}])
        roll = self.json("sheet", "roll", "--json", "--faces=5,3", "--with=Luck", "--with=Rage",
                         "--with=Bless", path, "T")
        self.assertEqual((roll["check"]["totals"], roll["toggles"], roll["text"], roll["damage"]),
                         ([8], ["Luck"], "gems and dust", None))

    def test_equal_results_of_a_table_are_counted_together(self):
        path = self.write_sheet(actions=[{"name": "T", "table": [{"text": "ruby"}, {"text": "jade"}]}])
        done = self.cli("sheet", "roll", "--times=4", "--faces=1,2,1,1", path, "T")
        self.assertEqual(done.stdout.splitlines()[-2:], ["4 rolls", "3 × ruby, jade"])

    def test_a_faulty_table_says_why(self):
        for rows, check, words in [
            ([{"range": "1-3", "text": "a"}, {"range": "3-4", "text": "b"}], None, "More than one row covers 3"),
            ([{"range": "1", "text": "a"}, {"range": "3", "text": "b"}], None, "No row covers 2"),
            ([{"range": "2-12", "text": "a"}], None, "needs its dice"),
            ([{"range": "7-2", "text": "a"}], None, "“7-2” is not a range"),
            ([{"weight": 0, "text": "a"}], None, "needs its dice"),
            ([{"weight": 999999999, "text": "a"}] * 2, None, "go past"),
            ([{"text": "a"}], "2#1d1", "no row for 2#1d1"),
            ([{"text": "[[Gams]]"}], None, "no table named “Gams”"),
            ([{"text": "[[2d6+]]"}], None, "In “2d6+”"),
            ([{"text": "[[T]]"}], None, "more than 32 deep"),
            ([{"text": "[[1d1]]" * 2000}], None, "at most 1000 rolls"),
        ]:
            with self.subTest(words):
                path = self.write_sheet(actions=[{"name": "T", "check": check, "table": rows}])
                refusal = self.json("sheet", "roll", "--json", path, "T", status=1)
                self.assertIn(words, refusal["error"]["message"])
