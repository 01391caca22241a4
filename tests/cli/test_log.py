"""Keeping the log and exporting it."""

import csv
import io
import json
import resource
import shutil
import subprocess
from html.parser import HTMLParser

from harness import TESTS, CliTest


class Log(CliTest):
    def export(self, format_name):
        return self.cli("log", "export", "--format", format_name).stdout

    def rolls(self):
        return json.loads(self.export("json"))["rolls"]

    def csv_rows(self):
        text = self.export("csv")
        self.assertEqual((text[0], text[-2:]), ("\ufeff", "\r\n"))
        return list(csv.DictReader(io.StringIO(text[1:], newline="")))

    def test_an_empty_log(self):
        self.assertEqual(json.loads(self.export("json")), {"version": 1, "rolls": []})
        self.assertEqual(self.csv_rows(), [])

    def test_the_export_is_what_was_printed(self):
        printed = [self.roll("3#4d6!kh3 # stats", None, "--log"), self.roll("1d6", [2], "--log"),
                   self.roll('!2d6e6p[1:red];"$1"', None, "--log", "--seed=1"),
                   self.json("sheet", "roll", "--json", "--log", TESTS / "sheets" / "fighter.json",
                             "Pick")]
        self.assertEqual(self.rolls(), printed)
        self.assertEqual([roll["source"] for roll in printed], ["system", "faces", "seed", "system"])
        self.assertEqual(len({roll["id"] for roll in printed}), 4)

    def test_a_log_of_version_1_opens(self):
        self.log.parent.mkdir(parents=True)
        shutil.copy(TESTS / "fixtures" / "log-1.jsonl", self.log)
        expected = json.loads((TESTS / "fixtures" / "log-1.export.json").read_text(encoding="utf-8"))
        self.assertEqual(self.rolls(), expected["rolls"])

    def test_the_largest_roll_is_kept(self):
        self.cli("roll", "--log", "--seed=1", "!1000000d2e(1)2")
        total = self.cli("roll", "--seed=1", "!1000000d2e(1)2").stdout.split()[-1]
        self.assertEqual(self.export("text").split()[-1], total)

    def test_writers_at_once(self):
        writers = [subprocess.Popen(self.command("roll", "--log", "--times=200", f"300d6 # {n}"),
                                    env=self.env, stdout=subprocess.DEVNULL) for n in range(4)]
        self.assertEqual([writer.wait() for writer in writers], [0] * 4)
        self.assertEqual(sorted(row["label"] for row in self.csv_rows()), sorted("0123" * 200))

    def test_a_printed_roll_survives_a_kill(self):
        with subprocess.Popen(self.command("roll", "--log", "--json", "--times=99999999", "1d6"),
                              env=self.env, stdout=subprocess.PIPE) as writer:
            printed = [json.loads(writer.stdout.readline()) for _ in range(100)]
            writer.kill()
        self.assertEqual(self.rolls()[:100], printed)

    def test_a_failed_write_changes_nothing(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))

        self.roll("1d6", None, "--log")
        before = self.log.read_bytes()
        error = self.roll("300d6", None, "--log", status=1, preexec_fn=limit_files)["error"]
        self.assertEqual((error["kind"], self.log.read_bytes()), ("file", before))

        self.roll("300d6", None, "--log")
        old = self.write("old.csv", b"kept")
        for output in [old, self.home / "new.csv"]:
            self.cli("log", "export", "--format=csv", "--output", output, status=1,
                     preexec_fn=limit_files)
        self.cli("log", "export", "--format=csv", "--output", self.log, status=1)
        self.assertEqual((old.read_bytes(), len(self.rolls())), (b"kept", 2))
        self.assertEqual(sorted(path.name for path in self.home.iterdir()), ["alea", "old.csv"])

    def test_a_damaged_line_is_reported_and_skipped(self):
        self.roll("1", None, "--log")
        with self.log.open("a") as file:
            file.write('{"type":"roll"}\n{"type":"later","version":1}\r\n\n{"torn')
        self.roll("2", None, "--log")
        done = self.cli("log", "export", "--format=json")
        self.assertEqual([roll["totals"] for roll in json.loads(done.stdout)["rolls"]], [[1], [2]])
        self.assertIn("2 lines", done.stderr)

        self.log.write_bytes(self.log.read_bytes().replace(b"\n", b"\r"))
        self.assertEqual(self.cli("log", "export", "--format=json").stdout, done.stdout)

    def test_csv_keeps_numbers_and_disarms_formulas(self):
        labels = ["=1+1", "+1 sword", "@str", "-x", "＝A1", 'a,"b";c']
        for label in labels:
            self.roll(f"-1d4/2 # {label}", [3], "--log")
        self.cli("sheet", "roll", "--log", TESTS / "sheets" / "paladin.json", "Warhammer",
                 "--target=18", "--with=Bless", "--faces=9,2,3")
        *typed, attack = self.csv_rows()

        self.assertEqual([row["label"] for row in typed], [f"'{x}" for x in labels[:5]] + labels[5:])
        self.assertEqual({(row["total"], row["notation"][:7], row["dice"][0]) for row in typed},
                         {("-1.5", "'-1d4/2", "'")})
        del attack["time"], attack["id"]
        self.assertEqual(attack, {
            "character": "Paladin", "action": "Warhammer", "label": "", "verdict": "Hit",
            "notation": "1d20+1d4+7 | 1d8+4", "options": "Bless · against 18", "total": "18",
            "damage": "7", "dice": "Attack: [9] + [2] + 7 = 18 | Bludgeoning: [3] + 4 = 7",
            "source": "faces", "log": "", "amends": "", "amendment": ""})

    def test_documents_keep_text_as_text(self):
        label = "<script>*a*</script> [b](c) @everyone &lt;"
        self.roll(f"2d20kh1 # {label}", [20, 3], "--log")
        tags, texts = [], []
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
        parser.handle_data = texts.append
        parser.feed(self.export("html"))

        self.assertIn(label, texts)
        self.assertEqual([attributes["class"] for tag, attributes in tags if tag == "span"],
                         ["die crit", "die dropped"])
        markdown = self.export("markdown")
        self.assertIn("**\\<script\\>\\*a\\*\\</script\\> \\[b\\](c) @\u200beveryone \\&lt;**", markdown)
        self.assertIn("\\[20, ~~3~~\\] = **20**", markdown)
        self.assertIn(label, self.export("text"))
