"""Runs alea-cli as a user would, with a data directory of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent


def read_cases(name):
    lines = (TESTS / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def faces_option(faces):
    return "--faces=" + ",".join(map(str, faces))


class CliTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.data = self.home / "alea"
        self.log = self.data / "history" / "default.jsonl"
        self.env = {**os.environ, "XDG_DATA_HOME": str(self.home), "LC_ALL": "C.UTF-8",
                    "XDG_CONFIG_HOME": str(self.home / "config")}
        self.env.pop("LANGUAGE", None)

    def command(self, *arguments):
        return [os.environ["ALEA_CLI"], *map(os.fspath, arguments)]

    def cli(self, *arguments, status=0, **options):
        done = subprocess.run(self.command(*arguments), env=self.env, capture_output=True,
                              timeout=120, **options)
        done.stdout = done.stdout.decode()
        done.stderr = done.stderr.decode()
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error|CRITICAL|WARNING")
        self.assertEqual(done.returncode, status, done.stdout[:500] + done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self.cli(*arguments, **options).stdout)

    def roll(self, notation, faces=None, *arguments, **options):
        faces = [] if faces is None else [faces_option(faces)]
        return self.json("roll", "--json", *faces, *arguments, "--", notation, **options)

    def refusal(self, notation, faces=(), *arguments):
        return self.roll(notation, faces, *arguments, status=1)["error"]

    def write(self, name, content):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def write_sheet(self, file="sheet.json", **fields):
        return self.write(file, {"format": "alea-sheet", "version": 1, "name": "Test", **fields})
