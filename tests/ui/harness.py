"""Drives the real window: with xdotool for keys and clicks, and AT-SPI to see what is there.

It expects to run under tests/ui/headless, which provides the display and the buses.
"""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import pyatspi
from gi.repository import GLib

TESTS = Path(__file__).resolve().parent.parent
DEADLINE = 60

BUTTON = ("push button", "toggle button", "button")
ENTRY = ("text", "entry")
LABEL = ("label",)
IMAGE = ("image",)


def wait_for(condition, what):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + DEADLINE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := condition():
                return found
        except GLib.Error:
            pass  # The widget went away while it was being looked at.
        time.sleep(0.03)
    raise AssertionError(f"Timed out waiting for {what() if callable(what) else what}")


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          timeout=DEADLINE)
    return done.stdout.split()


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def text_of(entry):
    text = entry.queryText()
    return text.getText(0, text.characterCount)


def has_state(node, state):
    return node.getState().contains(state)


class WindowTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.data = self.home / "data" / "alea"
        self.log = self.data / "history" / "default.jsonl"
        self.env = {**os.environ, "HOME": str(self.home), "GSETTINGS_BACKEND": "keyfile",
                    # GTK and the libraries below it keep memory until exit.
                    "G_DEBUG": "fatal-warnings", "ASAN_OPTIONS": "detect_leaks=0",
                    "XDG_DATA_HOME": str(self.home / "data"),
                    "XDG_CONFIG_HOME": str(self.home / "config")}
        self.write("config/gtk-4.0/settings.ini",
                   "[Settings]\ngtk-font-name=Cantarell 11\ngtk-enable-animations=false\n"
                   "gtk-cursor-blink=false\n")
        self.process = None
        self.addCleanup(self.stop)

    def write(self, name, content):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def store_sheet(self, name):
        self.write(f"data/alea/sheets/{name}", (TESTS / "sheets" / name).read_text())

    def use_physical_dice(self):
        self.write("config/glib-2.0/settings/keyfile",
                   "[io/github/alea_dice/Alea]\nphysical-dice=true\n")

    def cli(self, *arguments):
        return subprocess.run([os.environ["ALEA_CLI"], *arguments], env=self.env, check=True,
                              capture_output=True, text=True).stdout

    def log_roll(self, notation, faces):
        self.cli("roll", "--log", f"--faces={faces}", "--", notation)

    def logged(self, count):
        def read():
            rolls = json.loads(self.cli("log", "export", "--format=json"))["rolls"]
            return len(rolls) == count and rolls
        return wait_for(read, f"{count} rolls in the log")

    def sheets(self):
        files = (self.data / "sheets").glob("*.json")
        return {sheet["name"]: sheet for sheet in (json.loads(f.read_text()) for f in files)}

    # The program

    def start(self):
        def find_app():
            self.assertIsNone(self.process.poll(), self.errors.read_text())
            for app in pyatspi.Registry.getDesktop(0):
                if app is not None and app.get_process_id() == self.process.pid and len(app):
                    return app

        self.errors = self.home / "stderr"
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen([os.environ["ALEA"]], env=self.env, stderr=errors)
        self.app = wait_for(find_app, "the program")
        self.app.set_cache_mask(0)
        self.window = self.activate("Alea")
        self.find(ENTRY, "Dice notation")

    def stop(self):
        """Any warning is fatal, so a clean exit shows that there was none."""
        if self.process is not None:
            process, self.process = self.process, None
            process.terminate()
            self.assertEqual(process.wait(DEADLINE), 0, self.errors.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process = None

    # Windows and dialogs

    def find_window(self, title):
        return next(iter(xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid,
                                 "--name", f"^{title}$")), None)

    def activate(self, title):
        window = wait_for(lambda: self.find_window(title), f"the window {title}")
        xdotool("windowfocus", "--sync", window)
        return window

    def find_dialogs(self, title):
        return [top for top in self.app if top.name == title] or self.matching(("dialog",), title)

    def enter_dialog(self, title):
        """A dialog is a window of its own on older libadwaita, and part of ours on newer."""
        dialog = wait_for(lambda: self.find_dialogs(title), f"the dialog {title}")[0]
        if dialog.parent == self.app:
            self.activate(title)
        # The newer kind is empty for two frames. Then it opens, and selects its first field's text.
        wait_for(lambda: any(node.getRoleName() in BUTTON + ENTRY for node in walk(dialog)),
                 f"the dialog {title} to open")
        return dialog

    def leave_dialog(self, title):
        wait_for(lambda: not self.find_dialogs(title), f"the dialog {title} to close")
        xdotool("windowfocus", "--sync", self.window)

    def resize(self, width, height):
        xdotool("windowsize", "--sync", self.window, width, height)

    # Looking

    def matching(self, roles, name="", within=None):
        self.assertIsNone(self.process.poll(), self.errors.read_text())
        return [node for node in walk(within or self.app)
                if node.getRoleName() in roles and name in (node.name or "").replace("_", "")]

    def names(self, roles, name="", within=None):
        """A widget that goes away after it matched has no name any more."""
        names = (node.name or "" for node in self.matching(roles, name, within))
        return [found for found in names if name in found.replace("_", "")]

    def find(self, roles, name, within=None, index=0):
        return wait_for(lambda: self.matching(roles, name, within),
                        lambda: f"{name!r} among {self.names(roles)}")[index]

    def find_none(self, roles, name):
        wait_for(lambda: not self.matching(roles, name), f"{name!r} to go")

    def wait_equal(self, read, expected):
        wait_for(lambda: read() == expected, lambda: f"{expected!r}, not {read()!r}")

    def typed(self):
        return text_of(self.find(ENTRY, "Dice notation"))

    def card_titles(self):
        titles = (re.match(r"(.+?)  .*\d\d:\d\d$", name) for name in self.names(LABEL))
        return [title[1] for title in titles if title]

    # Acting

    def press(self, name, within=None, index=0):
        button = self.find(BUTTON, name, within, index)
        wait_for(lambda: has_state(button, pyatspi.STATE_SENSITIVE), f"{name!r} to be enabled")
        # A menu button's action is on the button inside it.
        [node for node in walk(button) if node.getRoleName() in BUTTON][-1].queryAction().doAction(0)

    def click(self, node):
        def read_box():
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box.width > 0 and box
        box = wait_for(read_box, f"{node.name!r} to be laid out")
        xdotool("mousemove", "--window", self.window, box.x + box.width // 2,
                box.y + box.height // 2, "click", 1)

    def choose(self, button, *mnemonics):
        """Opens a menu and picks from it by keyboard."""
        self.press(button)
        self.find(("menu",), "")
        self.key(*mnemonics)
        self.find_none(("menu",), "")

    def choose_item(self, button, index):
        """By position, for items without a mnemonic: newer GTK gives them no name."""
        self.press(button)
        self.find(("radio menu item", "menu item"), "", index=index).queryAction().doAction(0)
        self.find_none(("menu",), "")

    def fill(self, name, text, within=None, index=0):
        entry = self.find(ENTRY, name, within, index)
        entry.queryEditableText().setTextContents(text)
        self.wait_equal(lambda: text_of(entry), text)

    def key(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--", text.replace("\n", "\r"))

    def roll(self, notation):
        self.fill("Dice notation", notation)
        self.key("ctrl+l", "Return")

    def give_faces(self, faces):
        self.enter_dialog("Physical Dice")
        self.type(faces + "\n")
        self.leave_dialog("Physical Dice")

    def choose_file(self, title, path):
        """The path is set whole, since typing it would race with the dialog's completion."""
        def set_path():
            for entry in self.matching(ENTRY, "", dialog):
                if text_of(entry) == str(path):
                    return True
                if text_of(entry) == "?":
                    entry.queryEditableText().setTextContents(str(path))

        dialog = self.enter_dialog(title)
        self.key("ctrl+l", "ctrl+a", "question")
        wait_for(set_path, "the path")
        self.key("Return")
        self.leave_dialog(title)

    def screenshot(self, path):
        subprocess.run(["import", "-window", self.window, "-depth", "8", path], check=True)
