"""The flags, JSON and exit statuses that scripts rely on."""

import json
import os
import pty
import subprocess

from harness import CliTest


class Contract(CliTest):
    def test_a_roll(self):
        def die(value, *marks):
            return {"sides": 6, "value": value, "rolls": [value], "marks": list(marks),
                    "term": 0, "min": 1, "max": 6, "kind": "number"}

        self.assertEqual(self.roll("4d6kh3 # str", [6, 2, 3, 5]), {
            "notation": "4d6kh3 # str", "dialect": "standard", "label": "str", "totals": [14],
            "text": None, "dice": [die(6), die(2, "dropped"), die(3), die(5)],
            "breakdown": "[6, ~2~, 3, 5] = 14", "warnings": []})
        self.assertFalse(self.data.exists())

    def test_kinds_of_dice(self):
        dice = self.roll("dF+d%", [-1, 100])["dice"] + self.roll("![7]p[1:red]", [])["dice"]
        self.assertEqual([[d[key] for key in ("kind", "sides", "min", "max", "term")] for d in dice],
                         [["fudge", 6, -1, 1, 0], ["percentile", 100, 1, 100, 1],
                          ["list", None, None, None, 0]])
        self.assertEqual(dice[2]["color"], "red")

    def test_a_die_tells_its_whole_story(self):
        sizing, compounded, rerolled = self.roll("(1d2)d6!!pr", [2, 6, 1, 6, 2, 4])["dice"]
        self.assertTrue(sizing["sizing"])
        self.assertEqual((compounded["rolls"], compounded["faces"]), ([6, 5, 1], [6, 6, 2]))
        self.assertEqual((rerolled["rolls"], rerolled["faces"]), ([4], [1, 4]))

    def test_times_and_seeds(self):
        def run(seed):
            return self.cli("roll", "--json", "--times=50", "--seed", seed, "9998d6k1+1d1000").stdout

        self.assertEqual(run("7"), run("7"))
        self.assertNotEqual(run("7"), run("8"))
        self.assertGreater(len({json.loads(line)["totals"][0] for line in run("7").splitlines()}), 40)

    def test_faces_are_shared_between_times(self):
        done = self.cli("roll", "--json", "--times=2", "--faces=3,4,5", "1d6", status=1)
        first, second = map(json.loads, done.stdout.splitlines())
        self.assertEqual((first["totals"], second["error"]["kind"]), ([3], "faces"))

    def test_wrong_usage(self):
        for arguments in ["", "dance", "sheet", "roll", "roll 1d6 2", "roll -1d4", "log export",
                          "roll --times=0 1d6", "roll --times=x 1d6", "roll --faces=1,,2 1d6",
                          "roll --faces=1 --seed=1 1d6", "roll --dialect=x 1d6", "roll --set=x 1d6",
                          "roll --seed=x 1d6", "log export --format=pdf", "sheet roll a",
                          "sheet roll a b --target=x"]:
            with self.subTest(arguments):
                done = self.cli(*arguments.split(), status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn("alea-cli: ", done.stderr)

    def test_output_for_people(self):
        self.assertEqual(self.cli("roll", "--faces=20,3", "2d20kh1+5 # a\x1b[2Jb").stdout,
                         "a [2Jb (2d20kh1+5 · physical dice) — Natural 20\n  [20, ~3~] + 5 = 25\n")
        self.assertIn("\n  [ç] 1d6*1,5\n           ^\n",
                      self.cli("roll", "[ç] 1d6*1,5", status=1).stderr)

    def test_color_only_on_a_terminal_that_wants_it(self):
        def on_terminal(**env):
            ours, theirs = pty.openpty()
            subprocess.run(self.command("roll", "--faces=20", "d20"), stdout=theirs, check=True,
                           env={**self.env, "TERM": "xterm", "NO_COLOR": "", **env})
            output = os.read(ours, 4096)
            os.close(ours)
            os.close(theirs)
            return output

        self.assertIn(b"\x1b[1;32m20", on_terminal())
        self.assertNotIn(b"\x1b", on_terminal(NO_COLOR="1"))

    def test_the_locale_changes_no_number_and_no_text(self):
        subprocess.run(["localedef", "-i", "pt_BR", "-f", "UTF-8", self.home / "pt_BR.UTF-8"],
                       check=True)
        for locale in ["pt_BR.UTF-8", "C"]:
            self.env.update(LOCPATH=str(self.home), LC_ALL=locale)
            roll = self.roll("1d6*1.25+@ç # ação", [2], "--set=ç=0.5/2", "--log")
            self.assertEqual((roll["totals"], roll["label"]), ([2.75], "ação"))
            self.assertEqual(roll["breakdown"], "[2] × 1.25 + 0.25 = 2.75")
            self.assertIn(",2.75,", self.cli("log", "export", "--format=csv").stdout)

    def test_bytes_that_are_not_text(self):
        error = self.json("roll", "--json", b"1d6 # \xff", status=1)["error"]
        self.assertEqual((error["kind"], error["start"]), ("syntax", 6))

    def test_a_full_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(self.command("roll", "--times=99999999999", "1d6"), env=self.env,
                                  stdout=full, stderr=subprocess.PIPE, timeout=60)
        self.assertEqual(done.returncode, 1)

    def test_every_layout_of_aliases(self):
        plain, regex = ("G", "d10e10k"), ("(\\d)w", "\\1G1")
        layouts = [
            [{"pattern": regex[0], "cmd": regex[1], "regexp": True},
             {"pattern": plain[0], "cmd": plain[1], "regexp": False}],
            [{"pattern": "w", "command": "?", "replace": True, "enable": False},
             {"pattern": regex[0], "command": regex[1], "replace": False, "enable": True},
             {"pattern": plain[0], "command": plain[1], "replace": True, "enable": True}],
            [{"pattern": "w", "command": "?", "replacement": True, "enabled": False},
             {"pattern": regex[0], "command": regex[1], "replacement": False, "enabled": True},
             {"pattern": plain[0], "command": plain[1], "replacement": True, "enabled": True}],
            {"aliases": [{"command": regex[0], "value": regex[1], "replace": False},
                         {"command": plain[0], "value": plain[1], "replace": True}]},
        ]
        for layout in layouts:
            with self.subTest(layout):
                file = self.write("macros.json", layout)
                self.assertEqual(self.roll("2w", [10, 3, 4], "--aliases", file)["totals"], [14])

        self.write("alea/aliases.json", layouts[0])
        self.assertEqual(self.roll("2w", [1, 3])["totals"], [3])
        self.assertEqual(self.refusal("2w", [], "--aliases", self.write("no.json", {}))["kind"], "file")
