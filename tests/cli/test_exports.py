"""Events, secrets, veiled and replaced rolls in every format of export."""

import csv
import io
import itertools
import json
import re
import shutil

from harness import CliTest

FORMATS = ("csv", "json", "html", "markdown", "text")


class Exports(CliTest):
    def setUp(self):
        super().setUp()
        self.seconds = itertools.count()

    def line(self, kind, name, **members):
        second = next(self.seconds)
        return {"type": kind, "version": 1, "id": name,
                "time": f"2026-03-10T20:{second // 60:02}:{second % 60:02}Z", **members}

    def d20(self, name, face=11, **members):
        return self.line("roll", name, label=name, notation="1d20", dialect="standard", totals=[face],
                         counts=[1], terms="n1,20", dice=str(face), **members)

    def amendment(self, name, of, **members):
        return self.d20(name, amends=of, amendment="advantage", supersedes=True, **members)

    def event(self, name, event="damage", **members):
        return self.line("event", f"id-{name}", event=event, sheet=name, **{"amount": 7, **members})

    def mark(self, roll, private):
        return self.line("mark", f"mark-{roll}-{private}", amends=roll, private=private)

    def store(self, *lines, log="default"):
        text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
        return self.write(f"alea/history/{log}.jsonl", text.encode())

    def export(self, format_name, *arguments):
        return self.cli("log", "export", "--format", format_name, *arguments).stdout

    def table(self, *arguments):
        rows = list(csv.reader(io.StringIO(self.export("csv", *arguments)[1:], newline="")))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        return [dict(zip(rows[0], row)) for row in rows[1:]]

    def assert_exported(self, expected, *arguments):
        """The names of these tests begin with a Z."""
        for format_name in FORMATS:
            with self.subTest(format_name):
                found = re.findall(r"\bZ[a-z]+", self.export(format_name, "--events", *arguments))
                self.assertEqual(set(found), set(expected.split()))

    def test_lists_have_events_only_if_asked(self):
        self.store(self.event("Fight", "round", amount=2), self.d20("a"), self.event("Mira", left=3, max=10))
        self.assertEqual([row["id"] for row in self.table()], ["a"])
        self.assertEqual([roll["id"] for roll in json.loads(self.export("json"))["rolls"]], ["a"])
        self.assertEqual([(row["event"], row["amount"], row["left"], row["total"]) for row in self.table("--events")],
                         [("round", "2", "", ""), ("", "", "", "11"), ("damage", "7", "3", "")])
        self.assertEqual([row.get("event") for row in json.loads(self.export("json", "--events"))["rolls"]],
                         ["round", None, "damage"])
        self.assertEqual(self.json("log", "list", "--json")["rolls"], 1)
        for format_name, heading in (("html", "<h2>Round 2</h2>"), ("markdown", "## Round 2"), ("text", "-- Round 2 --")):
            self.assertIn(heading, self.export(format_name))
            self.assertIn("Mira takes 7 damage · now 3/10", self.export(format_name))
            self.assertNotIn("Mira", self.export(format_name, "--no-events"))
        self.cli("log", "export", "--format=csv", "--events", "--no-events", status=2)

    def test_an_events_text_stays_text(self):
        self.store(self.event("=<b>*x*", what="@everyone"))
        self.assertEqual(self.table("--events")[0]["character"], "'=<b>*x*")
        self.assertIn("=&lt;b&gt;*x*", self.export("html"))
        self.assertIn("\\<b\\>\\*x\\*", self.export("markdown"))
        self.assertNotIn("@everyone", self.export("markdown"))

    def test_a_later_kind_of_event_is_passed_over_and_a_corrupt_one_told(self):
        self.store(self.event("Zlater", "eclipse"), self.event("Zfine"))
        self.assertEqual(self.cli("log", "export", "--format=text").stderr, "")
        self.assert_exported("Zfine")
        self.store(self.event("Zbad", amount="many"))
        self.assertIn("1 line", self.cli("log", "export", "--format=text").stderr)

    def test_a_secret_needs_no_later_line(self):
        lines = [self.d20("Zopen"), self.d20("Zsecret", secret=True), self.amendment("Zamended", "Zsecret"),
                 self.event("Zhurt", follows="Zamended"), self.event("Zlurker", secret=True, follows="Zamended")]
        self.store(*lines)
        self.assert_exported("Zopen")
        self.assert_exported("Zopen Zsecret Zamended Zhurt Zlurker", "--private")

        reveal = json.dumps(self.mark("Zamended", False))
        self.store(*lines, reveal)
        self.assert_exported("Zopen Zsecret Zamended Zhurt")
        for length in range(1, len(reveal), 5):
            self.store(*lines, reveal[:length])
            self.assertNotRegex(self.export("json", "--events"), "Zsecret|Zamended|Zhurt|Zlurker")

    def test_what_follows_a_lost_secret_stays_secret(self):
        self.store('{"type":"roll","secret":tr', self.event("Zhurt", follows="Zlost", follows_secret=True),
                   self.d20("Zodd", secret="yes"))
        self.assert_exported("")

    def test_making_a_roll_private_hides_its_events(self):
        self.store(self.d20("Zroll"), self.event("Zhurt", follows="Zroll"), self.event("Zother"), self.mark("Zroll", True))
        self.assert_exported("Zother")

    def test_a_copy_that_was_not_revealed_keeps_the_secret(self):
        lines = [self.d20("Zsecret", secret=True), self.event("Zhurt", follows="Zsecret", follows_secret=True)]
        self.store(*lines, self.mark("Zsecret", False))
        self.assert_exported("Zsecret Zhurt")
        self.store(*lines, log="default.sync-conflict-20260310-200000-ABCDEFG")
        self.assert_exported("")

    def test_veiled_numbers_reach_no_format(self):
        self.store(self.line("roll", "a", veiled=True, label="Bite", notation="1d20+4321", dialect="standard", totals=[4332],
                             counts=[1], terms="n1,20", dice="11"),
                   self.event("Troll", veiled=True, left=7654, max=9876))
        for format_name in FORMATS:
            self.assertIn("4332", self.export(format_name, "--events"))
            self.assertNotRegex(self.export(format_name, "--events"), "4321|7654|9876")
            for number in ("4321", "7654"):
                self.assertIn(number, self.export(format_name, "--events", "--unveiled"))

    def test_events_survive_a_backup_and_a_merge(self):
        first, second, third = self.d20("a"), self.event("Mira"), self.d20("b")
        self.store(first, second)
        self.cli("log", "backup", self.home / "backup.tar.gz")
        self.store(first, third)
        for _ in range(2):
            self.cli("log", "restore", self.home / "backup.tar.gz")
        shutil.copy(self.log, self.log.with_name("copy.jsonl"))
        self.assertEqual([row["id"] for row in self.table("--events")], ["a", "id-Mira", "b"])

    def test_replaced_rolls_are_marked(self):
        self.store(self.d20("a"), self.amendment("b", "a"), self.d20("c"), self.d20("d", amends="c", amendment="again"),
                   {**self.amendment("e", "d"), "dice": "?"})
        self.assertEqual([row["replaced"] for row in self.table()], ["1", "0", "0", "0"])
        self.assertEqual([roll.get("replaced") for roll in json.loads(self.export("json"))["rolls"]], [True, None, None, None])
        self.assertEqual(self.export("html").count(' replaced">'), 1)
        self.assertEqual(self.export("text").count("Replaced by a later roll"), 1)

    def test_the_page_names_each_day_once(self):
        self.store(self.event("Mira"), self.d20("first"), self.d20("second"),
                   {**self.d20("later"), "time": "2026-03-17T19:05:00Z"})
        self.assertEqual(re.findall(r'class="day">([^<]+)|<time[^>]*>([^<]+)', self.export("html")),
                         [("10 Mar 2026", ""), ("", "20:00"), ("", "20:00"), ("17 Mar 2026", ""), ("", "19:05")])

    def test_the_page_shows_symbols_in_place_of_numbers(self):
        self.cli("game", "roll", "genesys", "check", "--set=ability=1", "--set=difficulty=1", "--faces=7,1", "--log")
        self.assertEqual(re.findall(r'class="die[ "][^>]*>([^<]+)', self.export("html")),
                         ["success + advantage", "blank"])

    def test_the_page_counts_a_sheet_without_a_name_as_typed(self):
        sheet = self.write_sheet(name="Mira", actions=[{"name": "Burn", "damage": [{"formula": "1d4"}]}])
        self.cli("sheet", "roll", "--log", "--faces=3", sheet, "Burn")
        self.roll("1d4", [1], "--log")
        log = self.home / "alea/history/default.jsonl"
        log.write_text(log.read_text().replace('"Mira"', '""'))
        self.assertEqual(re.findall(r'<th scope="row">([^<]*)</th><td>(\d+)', self.export("html")), [("Typed rolls", "2")])

    def test_the_page_says_nothing_twice_on_a_card(self):
        sheet = self.write_sheet(name="Mira", rules="dnd5e", actions=[{
            "name": "Burn", "save": {"action": "Dexterity save", "dc": "15", "success": "half"},
            "damage": [{"formula": "1d8"}]}])
        self.cli("sheet", "roll", "--log", "--faces=7", sheet, "Burn")
        page = self.export("html")
        self.assertEqual([page.lower().count(words) for words in ("dc 15", "dexterity save", "on a success")], [1, 1, 1])

    def test_the_page_sums_up_each_character(self):
        sheet = self.write_sheet(name="Mira", rules="dnd5e", actions=[
            {"name": "Sword", "kind": "attack", "check": "1d20", "damage": [{"formula": "1d4"}]}])
        for faces in ("20,4,4", "15,3", "1"):
            self.cli("sheet", "roll", "--log", "--target=10", f"--faces={faces}", sheet, "Sword")
        self.roll("1d4", [1], "--log")
        rows = [re.findall(r">([^<]+)</t", row) for row in re.findall('<tr><th scope.*', self.export("html"))]

        # Each throw beats the results below it, and half of those that are equal.
        shares = [19.5 / 20, 15.5 / 16, 14.5 / 20, 2.5 / 4, 0.5 / 20]
        self.assertEqual(rows, [["Mira", "3", "1", "1", "11", f"{sum(shares) / 5:.0%}"],
                                ["Typed rolls", "1", "0", "0", "0", "12%"]])
