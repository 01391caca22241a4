"""alea-cli odds: known distributions, estimates, refusals and the text for people."""

import math
from fractions import Fraction

from harness import CliTest, read_cases


class OddsTest(CliTest):
    def odds(self, notation, *arguments, **options):
        return self.json("odds", "--json", *arguments, "--", notation, **options)

    def assert_close(self, found, expected):
        self.assertTrue(math.isclose(found, expected, rel_tol=1e-8, abs_tol=1e-11),
                        f"{found} is not {expected}")

    def test_cases(self):
        for case in read_cases("odds.jsonl") + read_cases("odds-corners.jsonl"):
            with self.subTest(case["notation"]):
                odds = self.odds(case["notation"], "--dialect", case["dialect"])
                chances = dict(map(tuple, odds["outcomes"]))
                texts = dict(map(tuple, odds["texts"]))
                self.assertTrue(odds["exact"])
                self.assertEqual(list(chances), sorted(chances))
                self.assertEqual((odds["min"], odds["max"]), (case.get("min"), case.get("max")))
                self.assertLess(odds["leftover"], 1e-11)
                self.assert_close(odds["undefined"], case.get("undefined", 0))
                self.assert_close(math.fsum([*chances.values(), *texts.values(), odds["undefined"]]), 1)
                for name in case.keys() & {"mean", "variance"}:
                    self.assert_close(odds[name], case[name])
                for value, chance in case.get("p", {}).items():
                    self.assert_close(chances.get(float(value), 0), chance)
                for least, chance in case.get("at_least", {}).items():
                    self.assert_close(sum(p for v, p in chances.items() if v >= float(least)), chance)
                for text, chance in case.get("texts", {}).items():
                    self.assert_close(texts[text], chance)

    def test_far_tails_keep_their_digits(self):
        self.assertAlmostEqual(self.odds("100d6", "--at-least", "599")["at_least"]
                               / float(Fraction(101, 6**100)), 1, places=9)

    def test_only_the_impossible_and_the_certain_are_0_and_100(self):
        for notation, least, start in [
                ("1000d6", "6000", "<0.01%"), ("1000d6", "6001", "0%"), ("1000d6", "1001", ">99.99%"),
                ("1000d6", "1000", "100%"), ("1d6!", "9000", "<0.01%"), ("1d1000", "2", "99.90%"),
                ("1/(1d2-1)", "0", "50%"), ("99d1000kh50", "50000", "<"), ("99d1000kh50", "51", ">")]:
            with self.subTest(notation=notation, least=least):
                text = self.cli("odds", "--at-least", least, notation).stdout
                self.assertTrue(text.startswith(start), text[:80])

    def test_an_estimate_says_so_and_keeps_the_true_range(self):
        odds = self.odds("100#99d1000kh50")
        self.assertEqual((odds["exact"], odds["min"], odds["max"]), (False, 50, 50000))
        self.assert_close(odds["margin"], odds["samples"] ** -0.5)
        # The i-th lowest of 99 dice averages 10 i, plus a half for rounding up.
        error = 5 * math.sqrt(odds["variance"] / odds["samples"])
        self.assertAlmostEqual(odds["mean"], sum(10 * i + 0.5 for i in range(50, 100)), delta=error)
        text = self.cli("odds", "99d1000kh50").stdout
        self.assertIn("Estimated from", text)
        self.assertNotIn("exact", text)

    def test_a_mean_that_does_not_exist_is_null(self):
        self.assertIsNone(self.odds("2^1d6!")["mean"])

    def test_values_and_aliases(self):
        self.assertEqual(self.odds("1d20+@bless", "--set", "bless=1d4", "--at-least", "24")["at_least"], 0.0125)
        aliases = self.write("aliases.json", [{"pattern": "adv", "cmd": "2d20k1"}])
        self.assert_close(self.odds("adv", "--aliases", aliases)["mean"], 13.825)

    def test_refusals(self):
        for notation, kind in [("1d", None), ("2d6+", "syntax"), ("1/0", "math"), ("1d6/0", "math"),
                               ("d1!", "limit"), ("@nothing", "reference"), ("9999d20r<20", "limit"),
                               ("100#99d20r<20", "limit"), ('!1d6;"$5"', "reference")]:
            with self.subTest(notation):
                self.assertEqual(self.odds(notation, status=1 if kind else 0).get("error", {}).get("kind"), kind)
        for arguments in [["--at-least", "many", "1d6"], ["--at-least", "nan", "1d6"],
                          ["--dialect", "other", "1d6"], ["--set", "x", "1d6"], []]:
            self.cli("odds", *arguments, status=2)

    def test_histogram(self):
        self.assertEqual(self.cli("odds", "--at-least", "4", "2d2").stdout.splitlines(), [
            "25% for 4 or more",
            "mean 3 · 2 to 4 · exact",
            "",
            "Result  Chance  Or more",
            "     2  25.00%     100%  " + "█" * 20,
            "     3  50.00%   75.00%  " + "█" * 40,
            "     4  25.00%   25.00%  " + "█" * 20])

    def test_a_histogram_fits_a_screen(self):
        for notation in ["1000d6", "1d6!", "1d100/7", "!1d100/7", "1d4294967296", "1d100^1d100", "5", "-1d1000"]:
            with self.subTest(notation):
                self.assertLess(len(self.cli("odds", "--", notation).stdout.splitlines()), 47)

    def test_texts_cannot_steer_the_terminal(self):
        text = self.cli("odds", '!1d4i:[>1]{"hit\x1b[2J"}{"miss"}').stdout
        self.assertRegex(text, r"hit ?\[2J +75.00%")
        self.assertNotIn("\x1b", text)
