"""The Flatpak that build-flatpak has installed, from inside its sandbox."""

import json
import os
import subprocess
from pathlib import Path

from accessibility import REGISTRY, ROOT_PATH, Node
from desktop import APP_ID
from harness import BUTTON, DEADLINE, ENTRY, LABEL, TESTS, wait_for, xdotool
from orca_log import OrcaTest

EXPORTS = Path(os.environ["FLATPAK_USER_DIR"]) / "exports/share"


class Flatpak(OrcaTest):
    def setUp(self):
        super().setUp()
        self.data = self.home / f".var/app/{APP_ID}/data/alea"

    def try_cli(self, *arguments, **options):
        return subprocess.run(["flatpak", "run", "--command=alea-cli", APP_ID, *arguments], env=self.system_env,
                              cwd=self.home, capture_output=True, timeout=DEADLINE, **options)

    def cli(self, *arguments, **options):
        done = self.try_cli(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def launch(self, *files):
        """The portal names its files by our runtime folder, which the sandbox has under another name."""
        script = f'mkdir -p {self.runtime} && ln -sfn /run/flatpak/doc {self.runtime}/doc && exec alea "$@"'
        self.errors = self.home / "flatpak.out"
        self.process = self.serve("flatpak", "run", "--die-with-parent", "--command=sh", "--file-forwarding", APP_ID,
                                  "-c", script, "sh", "@@u", *(file.as_uri() for file in files), "@@")

    def start(self, *files):
        """The sandbox has process ids of its own."""
        self.launch(*files)
        self.app = wait_for(lambda: self.assert_running() or next(
            (app for app in Node(REGISTRY, ROOT_PATH).children if app.name.lower() == "alea"), None), "the program")
        self.window = self.activate("Alea")
        self.find(ENTRY, "Dice notation")

    def find_window(self, title):
        return next(iter(xdotool("search", "--onlyvisible", "--name", f"^{title}$")), None)

    def stop(self):
        if self.process is not None:
            self.call("gdbus", "call", "--session", "--dest", APP_ID, "--object-path", "/" + APP_ID.replace(".", "/"),
                      "--method", "org.gtk.Actions.Activate", "quit", "[]", "{}")
            self.process.wait(DEADLINE)
            super().stop()

    def is_opener(self, file):
        """Whether a double click on the host would give the file to Alea."""
        def gio(*arguments):
            return self.call("gio", *arguments, env={**self.system_env, "XDG_DATA_DIRS": f"{EXPORTS}:/usr/share"})

        kind = gio("info", "--attributes=standard::content-type", file).split()[-1]
        return APP_ID in gio("mime", kind).splitlines()[0]

    def test_a_file_that_the_sandbox_would_lose_is_refused(self):
        self.log_roll("1d6 # kept", "4")
        for arguments in (["log", "backup", self.home / "b.tar.gz"], ["log", "backup", "b.tar.gz"],
                          ["log", "export", "--format=text", "--output", self.home / "rolls.txt"],
                          ["log", "export", "--format=text", "--output", "/tmp/rolls.txt"]):
            with self.subTest(arguments):
                done = self.try_cli(*arguments)
                self.assertEqual(done.returncode, 1)
                self.assertIn(b"would be lost", done.stderr)
        self.cli("log", "export", "--format=text", "--output", self.data.parent / "rolls.txt")
        self.assertIn("kept", (self.data.parent / "rolls.txt").read_text())

    def test_a_backup_goes_through_standard_output_and_input(self):
        self.log_roll("1d6 # kept", "4")
        backup = self.cli("log", "backup", "-")
        self.data.rename(self.home / "away")
        self.assertEqual(json.loads(self.cli("log", "export", "--format=json"))["rolls"], [])
        self.cli("log", "restore", "-", input=backup)
        self.assertEqual(self.logged(1)[0]["label"], "kept")

    def test_a_sheet_that_it_exports_opens_with_it(self):
        self.start_portals()
        self.cli("sheet", "import", "-", input=(TESTS / "sheets/paladin.json").read_bytes())
        self.start()
        self.find(BUTTON, "Warhammer")
        self.choose_for_sheet("x")
        file = self.choose_in_portal("Export Sheet", self.home)
        wait_for(lambda: file.exists() and "Warhammer" in file.read_text(), "the sheet")
        self.stop()
        self.assertTrue(self.is_opener(file))

        self.data.rename(self.home / "away")
        self.start(file)
        self.find(BUTTON, "Warhammer")

    def test_the_manuals_command_makes_it_the_opener_of_its_own_json_alone(self):
        sheet = self.write("Paladin.alea.json", (TESTS / "sheets/paladin.json").read_text())
        other = self.write("package.json", {"name": "other"})
        self.assertEqual((self.is_opener(sheet), self.is_opener(other)), (False, False))
        self.call("sh", "-c", (TESTS.parent / "docs/files.md").read_text().split("```sh")[1].split("```")[0])
        self.assertEqual((self.is_opener(sheet), self.is_opener(other)), (True, False))

        self.start_portals()
        self.start(sheet)
        self.find(BUTTON, "Warhammer")

    def test_a_roll_is_spoken_and_exported(self):
        export = self.home / "rolls.txt"
        self.start_portals()
        self.start_orca()
        self.start()
        self.hear("Dice notation")
        self.type("2d1+3 # Dagger\n")
        self.find(LABEL, "Dagger")
        self.hear(r"Dagger\. Total 5\.")
        self.key("ctrl+e")
        self.press("Export…", self.enter_dialog("Export"))
        self.choose_in_portal("Export Log", export)
        wait_for(lambda: export.exists() and "Dagger" in export.read_text(), "the export")
