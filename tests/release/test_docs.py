"""The manual's links lead somewhere, and its notation rolls unless it is there as a mistake."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# Code that starts like a roll and has dice or a list in it.
NOTATION = re.compile(r"(?=[!\d({@]|d\d|[a-z]+\().*((?<![a-zA-Z])d[u*]?[\dF%(\[]|\dd|\dLu?\[)")

MACRO = re.compile(r"(^/|\[\[).*d\d")
MISTAKES = {"6#4d6k0", "4d6k", "100000d6", "7d6u", "d1!", "d6r<7"}
# A breakdown, a block, the text of an alias and the id of a game.
FRAGMENTS = {"(d12=9) + (d6=4+2=6) = 15", "{+1d6}", "d10e10k", "3det-victory"}
# Damage with its types, which only the window reads.
CALLS = {"8d6 fire dex 15 half", "8d6 de fogo Des CD 15 metade", "4d6 fire + 4d6 cold"}


def list_examples():
    for page in PAGES:
        prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
        for _, code in re.findall(r"(`+)(.+?)\1", prose):
            is_macro = page.name == "notation.md" and MACRO.search(code)
            if (NOTATION.match(code) or is_macro) and "…" not in code:
                yield page.name, code.replace("\\|", "|")


def cli(*arguments):
    with tempfile.TemporaryDirectory() as data:
        return subprocess.run([os.environ["ALEA_CLI"], *arguments], capture_output=True, encoding="utf-8",
                              env={**os.environ, "XDG_DATA_HOME": data, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}).stdout


class Examples(unittest.TestCase):
    def roll(self, notation, dialect):
        values = [f"--set={''.join(name)}=2" for name in re.findall(r"[@$]\{(.*?)}|@([^\W\d][\w.]*)", notation)]
        return json.loads(cli("roll", "--json", "--seed=1", f"--dialect={dialect}", *values, "--", notation))

    def test_roll(self):
        examples = set(list_examples())
        self.assertGreater(len(examples), 60)
        refused = {notation for page, notation in examples
                   if "error" in self.roll(notation, "rolisteam" if page == "rolisteam.md" else "auto")}
        self.assertEqual(refused, MISTAKES | FRAGMENTS | CALLS)

    def test_commands_print_what_is_shown(self):
        shown = [example for page in PAGES
                 for example in re.findall(r"^\$ alea-cli ([^\n]*)\n(.*?)^```", page.read_text(), flags=re.M | re.S)]
        self.assertTrue(shown)
        for command, output in shown:
            self.assertEqual(cli(*shlex.split(command)), output)


class Links(unittest.TestCase):
    def test_lead_to_a_file_and_a_heading(self):
        def is_sound(page, link):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            return target.exists() and (not anchor or anchor in (
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
                for heading in re.findall(r"^#+ (.*)", target.read_text(), flags=re.M)))

        links = [(page, link) for page in PAGES
                 for link in re.findall(r"\]\(([\w./#-]+)\)", page.read_text())]
        self.assertGreater(len(links), 50)
        self.assertEqual([f"{page.name}: {link}" for page, link in links if not is_sound(page, link)], [])
