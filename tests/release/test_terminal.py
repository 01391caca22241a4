"""The help, the manual pages and shell completion."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = os.environ["ALEA_CLI"]


class TerminalTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.env = {**os.environ, "XDG_DATA_HOME": folder.name, "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        shutil.copytree(ROOT / "tests/sheets", Path(folder.name, "alea/sheets"))

    def output(self, *command):
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True).stdout


class Manual(TerminalTest):
    def assert_described(self, help_text, page):
        page = (ROOT / "data/man" / page).read_text().replace("\\-", "-")
        options = re.findall(r"^  (--[a-z-]+)", help_text, re.M)
        described = re.findall(r"^\.TP\n.*?(--[a-z-]+)", page, re.M)
        self.assertEqual(set(options) - set(described) - {"--help-all", "--help-gapplication"}, set())

    def test_has_every_command_and_option_of_alea_cli(self):
        usages = re.findall(r"^  alea-cli ([a-z].*?)  ", self.output(CLI, "--help"), re.M)
        self.assertEqual(usages, re.findall(r"^\.SS (.*)", (ROOT / "data/man/alea-cli.1").read_text(), re.M))
        for usage in usages:
            self.assert_described(self.output(CLI, *re.findall(r"\b[a-z]+", usage), "--help"), "alea-cli.1")

    def test_has_every_option_of_alea(self):
        self.assert_described(self.output(os.environ["ALEA"], "--help"), "alea.1")


class Completion(TerminalTest):
    def complete(self, line):
        done = subprocess.run([CLI, "__complete", f"alea-cli {line}"], env=self.env, capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines() + ["(files)"] * done.returncode

    def test_candidates(self):
        self.output(CLI, "log", "start", "Friday game")
        for line, expected in {
            "": ["roll", "odds", "sheet", "game", "log", "share"],
            "--v": ["--version"],
            "sheet ": ["list", "show", "roll", "import"],
            "log s": ["start", "switch"],
            "nonsense ": [],
            "roll ": [],
            "roll --s": ["--set", "--seed", "--secret"],
            "roll -- --s": [],
            "roll --dialect c": ["classic"],
            "odds --json --dialect=r": ["--dialect=rolisteam", "--dialect=roll20"],
            "roll --aliases ": ["(files)"],
            "sheet import ": ["(files)"],
            "sheet import a.json ": ["(files)"],
            "share s": ["set", "show"],
            "sheet show ./": ["(files)"],
            "sheet roll --target 12 pal": ["Paladin"],
            "sheet roll Paladin wa": ["Warhammer"],
            "sheet roll Paladin 'Wisdom s": ["Wisdom save"],
            "sheet roll Paladin Wisdom\\ s": ["Wisdom save"],
            "sheet roll Paladin Warhammer --with b": ["Bless"],
            "sheet roll Nobody ": [],
            "log switch F": ["Friday game"],
            "log export --format m": ["markdown"],
        }.items():
            with self.subTest(line):
                self.assertEqual(self.complete(line), expected)

    def test_bash_gets_words_that_it_can_insert(self):
        script = """source "$1"; COMP_LINE=$3 COMP_POINT=${#3} COMP_WORDS=("$4") COMP_CWORD=0
                    _alea_cli "$2" "${4#\\'}"; printf '%s\\n' "${COMPREPLY[@]}" """
        for line, word, expected in [("sheet roll Paladin Wi", "Wi", "Wisdom\\ save"),
                                     ("sheet roll Paladin 'Wi", "'Wi", "Wisdom save"),
                                     ("roll --dialect=cl", "cl", "classic")]:
            self.assertEqual(self.output("bash", "-c", script, "bash", ROOT / "data/completion/alea-cli.bash",
                                         CLI, f"alea-cli {line}", word), f"{expected}\n")
