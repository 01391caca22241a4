"""Keeping the log and exporting it."""

import csv
import io
import json
import os
import resource
import shutil
import subprocess
import time
from html.parser import HTMLParser

from harness import TESTS, CliTest


class Log(CliTest):
    def export(self, format_name, *arguments):
        return self.cli("log", "export", "--format", format_name, *arguments).stdout

    def rolls(self, *arguments):
        return json.loads(self.export("json", *arguments))["rolls"]

    def attack(self, *arguments):
        return self.json("sheet", "roll", "--log", "--json", TESTS / "sheets" / "paladin.json",
                         "Warhammer", *arguments)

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

    def test_every_printed_roll_survives_a_kill(self):
        printed = []
        for delay in range(8):
            writers = [subprocess.Popen(self.command("roll", "--log", "--json", "--times=99999999",
                                                     "40d6"), env=self.env, stdout=subprocess.PIPE)
                       for _ in range(3)]
            lines = [writer.stdout.readline() for writer in writers]
            time.sleep(delay / 2000)
            for writer in writers:
                writer.kill()
                lines += writer.stdout.readlines()
                writer.communicate()
            printed += [json.loads(line) for line in lines if line.endswith(b"\n")]
        kept = {roll["id"]: roll for roll in self.rolls()}
        self.assertEqual([kept.get(roll["id"]) for roll in printed], printed)

    def test_a_log_as_editors_save_it(self):
        self.roll("2d6 # ação 🎲", None, "--log")
        self.attack()
        rolls, text = self.rolls(), self.log.read_text(encoding="utf-8")
        indented = "".join(json.dumps(json.loads(line), indent=2) + "\n" for line in text.splitlines())
        forms = [text.replace("\n", "\r\n").encode("utf-8-sig"), text.replace("\n", "\r").encode(),
                 text.encode("utf-16"), text.encode("utf-16-be"), text.strip().encode("utf-16-le"),
                 indented.encode(), indented.replace("  ", "\t").encode("utf-16"),
                 "".join(json.dumps(json.loads(line), sort_keys=True) + "\n"
                         for line in text.splitlines()).encode()]
        for data in forms:
            self.log.write_bytes(data)
            self.assertEqual((self.rolls(), self.rolls("--search=ACAO 🎲")), (rolls, rolls[:1]))
            self.assertEqual(self.log.read_bytes(), data)
            added = self.roll("1d6", None, "--log")
            self.assertEqual(self.rolls(), rolls + [added])
        self.assertEqual((self.data / "previous/history/default.jsonl").read_bytes(), forms[-2])

        for data, cause in [(text.encode("cp1252", "ignore"), "UTF-8"),
                            (text.replace('"version":1', '"version":2').encode(), "newer version")]:
            self.log.write_bytes(data)
            self.assertIn(cause, self.cli("log", "export", "--format=csv").stderr)

    def test_named_logs(self):
        name = "../=Sexta <b>à noite"
        first = self.roll("1", None, "--log")
        self.cli("log", "start", name)
        second = self.roll("2", None, "--log") | {"log": name}
        self.cli("log", "switch", "roll log")
        third = self.roll("3", None, "--log")
        self.assertEqual(self.rolls(), [first, second, third])
        self.assertEqual((self.rolls("--current"), self.rolls("--log", name)), ([first, third], [second]))

        logs = map(json.loads, self.cli("log", "list", "--json").stdout.splitlines())
        self.assertEqual([(log["name"], log["rolls"], log["current"]) for log in logs],
                         [(None, 2, True), (name, 1, False)])
        self.assertIn("<h1>../=Sexta &lt;b&gt;à noite</h1>", self.export("html"))
        self.assertEqual([path.name for path in self.home.iterdir()], ["alea"])

        self.cli("log", "start", name)
        self.assertIn("Several logs", self.cli("log", "switch", name, status=1).stderr)
        self.assertIn("no log named", self.cli("log", "switch", "other", status=1).stderr)
        for bad in " ", "x" * 101:
            self.cli("log", "start", bad, status=2)

    def test_filters(self):
        typed = self.roll("1d20 # Percepção", [1], "--log")
        hit = self.attack("--target=18", "--with=Bless", "--faces=9,2,3")
        crit = self.attack("--faces=20,2,3")
        today = typed["time"][:10]
        for arguments, expected in [
                (["--search=percepcao"], [typed]), (["--search=bless BLUDGEON"], [hit]),
                (["--search=dnd5e"], []), (["--character=paladin"], [hit, crit]),
                (["--crits"], [typed, crit]), (["--crits", "--character=Paladin"], [crit]),
                (["--since", today], [typed, hit, crit]), (["--until=2000-01-01"], [])]:
            self.assertEqual(self.rolls(*arguments), expected, arguments)
        for bad in (["--since=01/02/2026"], ["--until=2026-02-30"], ["--semicolons"],
                    ["--since=2026-02-02", "--until=2026-02-01"], ["--current", "--log=default"]):
            self.cli("log", "export", "--format=json", *bad, status=2)

    def test_every_format_carries_everything(self):
        roll = self.attack("--target=18", "--with=Bless", "--advantage", "--faces=13,9,2,3")
        for format_name in "csv", "html", "markdown", "text":
            text = self.export(format_name)
            for part in (roll["time"][:19].replace("T", " "), "Paladin", "Warhammer", "Bless", "Hit",
                         "advantage", "2d20kh1+1d4+7", "1d8+4", "Bludgeoning"):
                self.assertIn(part, text, format_name)
            self.assertRegex(text, r"(?s)Attack(: |</span>)\D*13\D+9\D+2\D+7\D+22\D+3\D+4\D+7\D")

    def test_exports_say_which_roll_amends_which(self):
        first, second = (self.roll(notation, None, "--log") for notation in "12")
        link = f'"amends":"{first["id"]}","amendment":"advantage","supersedes":true,"notation":"2"'
        self.log.write_text(self.log.read_text().replace('"notation":"2"', link))
        self.assertEqual([(row["id"], row["amends"], row["amendment"]) for row in self.csv_rows()],
                         [(first["id"], "", ""), (second["id"], first["id"], "advantage")])
        self.assertEqual(self.rolls()[1]["amends"], first["id"])
        for format_name in "html", "markdown", "text":
            self.assertRegex(self.export(format_name), r"Replaces roll 1\b")
        self.assertIn(f"earlier roll ({first['id']})", self.export("text", "--search=2"))

    def test_csv_with_semicolons(self):
        self.roll("-1d4/2 # a;b 1.5", [3], "--log")
        self.roll("2#1d4/2", [1, 3], "--log")
        rows = csv.DictReader(io.StringIO(self.export("csv", "--semicolons")[1:]), delimiter=";")
        self.assertEqual([(row["label"], row["total"]) for row in rows],
                         [("a;b 1.5", "-1,5"), ("", "0,5 | 1,5")])

    def test_an_export_follows_a_link_and_keeps_the_mode(self):
        real = self.write("real.txt", b"old")
        real.chmod(0o640)
        (self.home / "link.txt").symlink_to(real)
        self.roll("1234", None, "--log")
        self.export("text", "--output", self.home / "link.txt")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (self.export("text"), 0o640))
        self.assertEqual(self.export("text", "--output=/dev/stdout"), self.export("text"))

    def test_an_export_to_a_descriptor_keeps_what_the_file_has(self):
        self.roll("1234", None, "--log")
        (self.home / "link").symlink_to("/dev/stdout")
        for output, mode in [("/dev/stdout", "a"), ("/dev/stderr", "w"), ("/dev/fd/{}", "w"),
                             ("/proc/self/fd/1", "w"), (f"{self.home}/link", "w"),
                             (f"/proc/{os.getpid()}/fd/{{}}", "a")]:
            path = self.write("all.txt", b"")
            with self.subTest(output), path.open(mode) as file:
                print("before", file=file, flush=True)
                subprocess.run(self.command("log", "export", "--format=text", "--output",
                                            output.format(file.fileno())), env=self.env, check=True,
                               stdout=file, stderr=file, pass_fds=[file.fileno()])
                print("after", file=file, flush=True)
                self.assertEqual(path.read_text(), f"before\n{self.export('text')}after\n")
        for number in range(3, 8):
            self.cli("log", "export", "--format=text", f"--output=/dev/fd/{number}", status=1)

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

    def test_a_corrupt_line_is_reported_and_skipped(self):
        self.roll("1", None, "--log")
        with self.log.open("a") as file:
            file.write('{"type":"roll"}\n{"type":"later","version":1}\r\n\n{"torn')
        self.roll("2", None, "--log")
        done = self.cli("log", "export", "--format=json")
        self.assertEqual([roll["totals"] for roll in json.loads(done.stdout)["rolls"]], [[1], [2]])
        self.assertIn("2 lines", done.stderr)

        self.log.write_bytes(self.log.read_bytes().replace(b"\n", b"\r"))
        self.assertEqual(self.cli("log", "export", "--format=json").stdout, done.stdout)

    def test_a_mark_that_lost_its_roll_withholds_those_before_it(self):
        earlier = [self.roll(notation, None, "--log") for notation in "12"]
        with self.log.open("a") as file:
            file.write('{"type":"mark","version":1,"id":"e7a5')
        later = self.roll("3", None, "--log")
        done = self.cli("log", "export", "--format=json")
        self.assertEqual(json.loads(done.stdout)["rolls"], [later])
        self.assertRegex(done.stderr, r"2 rolls were left out.*default\.jsonl:3 ")
        self.assertEqual(self.rolls("--private"), earlier + [later])

    def test_a_failed_start_leaves_no_log(self):
        (self.log.parent / "current.json").mkdir(parents=True)
        self.cli("log", "start", "Sexta", status=1)
        self.assertEqual(list(self.log.parent.glob("*.jsonl")), [])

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
            "source": "faces", "log": "", "amends": "", "amendment": "", "replaced": "0"})

    def test_csv_text_does_not_become_a_date_or_a_number(self):
        values = ["3/4", "1-2", "007", "1" * 12, "1,5", "1e5", "1E+5", "50%", "(3)", "5-", "R$ 5", "€5", "12:30",
                  "3 pm", "1 1/2", "Mar 3", "3 de março", "2026-01-02T03:04:05", "TRUE", "３/４"]
        texts = ["P2", "Mark 2", "May", "Goblin 3", "1d6", "1+2", "3 hits", "12"]
        for label in values + texts:
            self.roll(f"1d6 # {label}", [3], "--log")
        rows = self.csv_rows()
        self.assertEqual([row["label"] for row in rows], [f"'{x}" for x in values] + texts)
        self.assertEqual({row["total"] for row in rows}, {"3"})

    def test_a_csv_cell_fits_a_spreadsheet(self):
        total = self.roll("9999d100", None, "--log")["totals"][0]
        for name in ["a" * 32767, "a" * 32768, "=" + "🎲" * 16383]:
            self.cli("sheet", "roll", "--log", self.write_sheet(actions=[{"name": name, "check": "1"}]), name)
        pool, *named = self.csv_rows()
        cells = [pool["dice"]] + [row["action"] for row in named]
        self.assertEqual(["cut short" in cell for cell in cells], [True, False, True, True])
        for cell in cells:
            self.assertIn(len(cell.encode("utf-16-le")) // 2, range(32700, 32768))
        self.assertEqual(pool["total"], str(total))

    def test_the_notation_has_the_flat_damage_of_toggles(self):
        sheet = self.write_sheet(
            toggles=[{"name": "Rage", "damage": [{"formula": "5"}]}, {"name": "Weak", "damage": [{"formula": "-20"}]}],
            actions=[{"name": "Axe", "damage": [{"formula": "1d12+4"}]}])
        for toggle in ["Rage", "Weak"]:
            self.cli("sheet", "roll", "--log", sheet, "Axe", f"--with={toggle}", "--faces=7")
        self.assertEqual([(row["notation"], row["dice"]) for row in self.csv_rows()], [
            ("1d12+4+5", "Damage: [7] + 4 + 5 = 16"), ("1d12+4-20", "Damage: [7] + 4 - 20 = 0 — Minimum")])
        self.assertIn("Notation: 1d12+4+5\n", self.export("text"))

    def test_markdown_breaks_every_address(self):
        self.roll("1d6 # www.a.example, me@b.example, https://c.example; 1.5 m. Go", [3], "--log")
        self.assertIn("www_._a._example, me@_b._example, https:_/_/c._example; 1.5 m. Go",
                      self.export("markdown").replace("\u200b", "_"))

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
                         ["verdict great", "dice", "die crit", "die dropped"])
        markdown = self.export("markdown")
        self.assertIn("**\\<script\\>\\*a\\*\\</script\\> \\[b\\](c) @\u200beveryone \\&lt;**", markdown)
        self.assertIn("\\[20, ~~3~~\\] = **20**", markdown)
        self.assertIn(label, self.export("text"))
