"""Runs Orca, and reads what it says from its own log."""

import os
import re
import threading
import time
from contextlib import suppress

from desktop import DesktopTest
from harness import wait_for


class OrcaTest(DesktopTest):
    def start_orca(self):
        def read_log():
            with suppress(OSError), open(reader, errors="replace") as log:
                for line in log:
                    self.last_logged = time.monotonic()
                    if said := re.search(r"SPEECH OUTPUT: '(.*?)' ?(\{|voice=|$)", line):
                        self.said.append(said[1].strip())

        # GTK warns whenever Orca asks where on the screen something is.
        self.env["G_DEBUG"] = "fatal-criticals"
        self.said = []
        self.n_heard = 0
        self.start_sound_server()
        self.serve("speech-dispatcher", "--run-single", "--timeout=0",
                   until=(self.runtime / "speech-dispatcher/speechd.sock").exists)
        # Only to a terminal does Orca write each line at once.
        reader, writer = os.openpty()
        self.addCleanup(os.close, writer)
        threading.Thread(target=read_log, daemon=True).start()
        self.serve("orca", "--disable=braille", f"--debug-file={os.ttyname(writer)}", until=lambda: self.said)

    def type(self, text):
        """Enter waits for Orca to catch up: it drops what comes in a flood, such as xdotool's typing."""
        super().type(text.removesuffix("\n"))
        if text.endswith("\n"):
            self.last_logged = time.monotonic()
            wait_for(lambda: time.monotonic() - self.last_logged > 1, "Orca to fall idle")
            self.key("Return")

    def hear(self, pattern):
        """Waits until Orca says this, later than what was last heard."""
        def find():
            return next((index + 1 for index, words in enumerate(self.said[self.n_heard:], self.n_heard)
                         if re.search(pattern, words)), None)

        self.n_heard = wait_for(find, lambda: f"Orca to say {pattern!r}, not only {self.said[self.n_heard:]}")
