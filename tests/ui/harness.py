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
from contextlib import contextmanager, suppress
from pathlib import Path

from accessibility import DEADLINE, Gone, find_program, listen, make_missing_items, receive_events, survey, walk

TESTS = Path(__file__).resolve().parent.parent

BUTTON = ("push button", "toggle button", "button")
ENTRY = ("text", "entry")
LABEL = ("label",)
IMAGE = ("image",)

USUAL_PADDING = 12
LONG_WAIT = 3


def wait_for(condition, what):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + DEADLINE
    doubts_at = time.monotonic() + LONG_WAIT
    pause = 0.01
    while time.monotonic() < deadline:
        receive_events()
        with suppress(Gone):
            if found := condition():
                return found
        if time.monotonic() > doubts_at:
            make_missing_items()
            doubts_at = time.monotonic() + LONG_WAIT
        time.sleep(pause)
        # Looking takes the program's time too.
        pause = min(pause * 1.5, 0.2)
    raise AssertionError(f"Timed out waiting for {what() if callable(what) else what}")


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          timeout=DEADLINE)
    return done.stdout.split()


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
                    "G_DEBUG": "fatal-warnings", "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0",
                    "XDG_DATA_HOME": str(self.home / "data"),
                    "XDG_CONFIG_HOME": str(self.home / "config")}
        self.write("config/gtk-4.0/settings.ini",
                   "[Settings]\ngtk-font-name=Cantarell 11\ngtk-enable-animations=false\n"
                   "gtk-cursor-blink=false\n")
        # What the window is started with: see patience.c.
        self.preload = os.environ.get("ALEA_PRELOAD", "")
        self.pause_file = self.home / "paused"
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

    def launch(self, *arguments):
        env = {**self.env, "LD_PRELOAD": self.preload, "PAUSE_FILE": str(self.pause_file)}
        self.errors = self.home / "stderr"
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen([os.environ["ALEA"], *arguments], env=env, stderr=errors)

    def assert_running(self):
        self.assertIsNone(self.process.poll(), self.errors.read_text())

    def start(self):
        self.launch()
        self.app = wait_for(lambda: self.assert_running() or find_program(self.process.pid), "the program")
        self.window = self.activate("Alea")
        self.find(ENTRY, "Dice notation")

    def stop(self):
        """Any warning is fatal, so a clean exit shows that there was none."""
        if self.process is not None:
            process, self.process = self.process, None
            process.terminate()
            self.assertEqual(process.wait(DEADLINE), 0, self.errors.read_text())

    @contextmanager
    def paused(self):
        """Meanwhile dice, their sound and a long export do not come to an end."""
        self.pause_file.touch()
        try:
            yield
        finally:
            self.pause_file.unlink()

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
        return [top for top in self.app.children if top.name == title] or self.matching(("dialog",), title)

    def enter_dialog(self, title):
        """A dialog is a window of its own on older libadwaita, and part of ours on newer."""
        dialog = wait_for(lambda: self.find_dialogs(title), f"the dialog {title}")[0]
        if dialog.parent == self.app:
            self.activate(title)
        # The newer kind is empty for two frames. Then it opens, and selects its first field's text.
        wait_for(lambda: self.matching(BUTTON + ENTRY, "", dialog), f"the dialog {title} to open")
        return dialog

    def leave_dialog(self, title):
        wait_for(lambda: not self.find_dialogs(title), f"the dialog {title} to close")
        xdotool("windowfocus", "--sync", self.window)

    def resize(self, width, height):
        xdotool("windowsize", "--sync", self.window, width, height)

    # Looking

    def look(self, within=None):
        """Everything in the program, or in one of its widgets, as it is at one moment."""
        self.assert_running()
        return survey(within or self.app)

    def select(self, roles, name, within):
        return [item for item in self.look(within) if item.role in roles and name in item.name.replace("_", "")]

    def matching(self, roles, name="", within=None):
        return [item.node for item in self.select(roles, name, within)]

    def names(self, roles, name="", within=None):
        return [str(item.name) for item in self.select(roles, name, within)]

    def focused(self, within=None):
        return [item.node for item in self.look(within) if item.has_state("focused")]

    def wait_for_match(self, roles, name, within, index, use):
        """Searches anew until use(node) gives something true, since widgets get replaced."""
        def attempt():
            nodes = self.matching(roles, name, within)
            return -len(nodes) <= index < len(nodes) and use(nodes[index])
        return wait_for(attempt, lambda: f"{name!r} among {self.names(roles)}")

    def find(self, roles, name, within=None, index=0):
        return self.wait_for_match(roles, name, within, index, lambda node: node)

    def listen(self, signal, hear):
        self.addCleanup(listen(signal, hear))

    def find_none(self, roles, name):
        wait_for(lambda: not self.matching(roles, name), f"{name!r} to go")

    def wait_equal(self, read, expected):
        wait_for(lambda: read() == expected, lambda: f"{expected!r}, not {read()!r}")

    def typed(self):
        return self.find(ENTRY, "Dice notation").text

    def card_titles(self):
        titles = (re.match(r"(.+?)  .*\d\d:\d\d$", name) for name in self.names(LABEL))
        return [title[1] for title in titles if title]

    # Acting

    def press(self, name, within=None, index=0):
        def activate(button):
            if button.has_state("sensitive"):
                # A menu button's action is on the button inside it.
                [node for node in walk(button) if node.role in BUTTON][-1].activate()
                return True
        self.wait_for_match(BUTTON, name, within, index, activate)

    def turn_on(self, name):
        """GTK takes a quarter of a second over a press, which a click or a key would overtake."""
        self.press(name)
        self.wait_for_match(BUTTON, name, None, 0, lambda node: node.has_state("pressed") or node.has_state("checked"))

    def aim_at(self, node):
        """A point of the window that is on the widget."""
        def read_box():
            box = node.box
            return box.width > 0 and box
        box = wait_for(read_box, f"{node.name!r} to be laid out")
        x, y = box.x + box.width // 2, box.y + box.height // 2
        # Newer GTK subtracts the window's border where it should add it, and leaves out the padding of
        # all that is around a widget, which therefore lies somewhat right of its box and below it.
        if border := -self.app.children[0].box.x:
            x += 2 * border + min(box.width // 4, USUAL_PADDING)
            y += 2 * border + min(box.height // 4, USUAL_PADDING)
        return x, y

    def click(self, node):
        xdotool("mousemove", "--window", self.window, *self.aim_at(node), "click", 1)

    def choose(self, button, *mnemonics):
        """Opens a menu and picks from it by keyboard."""
        self.press(button)
        self.find(("menu",), "")
        self.key(*mnemonics)
        self.find_none(("menu",), "")

    def choose_for_sheet(self, mnemonic):
        self.press("Sheets")
        self.find(BUTTON, "Duplicate")
        self.key(f"alt+{mnemonic}")
        self.find_none(BUTTON, "Duplicate")

    def choose_item(self, button, index):
        """By position, for items without a mnemonic: newer GTK gives them no name."""
        self.press(button)
        self.find(("radio menu item", "menu item"), "", index=index).activate()
        self.find_none(("menu",), "")

    def fill(self, name, text, within=None, index=0):
        entry = self.find(ENTRY, name, within, index)
        entry.text = text
        self.wait_equal(lambda: entry.text, text)

    def key(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        self.assertTrue(text.isascii(), "xdotool remaps a key for a moment, which a busy window misses")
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
                if entry.text == str(path):
                    return True
                if entry.text == "?":
                    entry.text = str(path)

        dialog = self.enter_dialog(title)
        self.key("ctrl+l", "ctrl+a", "question")
        wait_for(set_path, "the path")
        wait_for(lambda: [item for item in self.look(dialog) if item.role in BUTTON and item.has_state("sensitive")
                          and item.name.split()[-1:] in (["Open"], ["Save"])], "the path to be acceptable")
        self.key("Return")
        self.leave_dialog(title)

    def screenshot(self, path):
        subprocess.run(["import", "-window", self.window, "-depth", "8", path], check=True)
