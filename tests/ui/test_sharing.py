"""Setting up posting and the players' screen with real keys. Posts go to the stand-in on loopback."""

import sys

from harness import LABEL, TESTS, WindowTest, wait_for

sys.path.append(str(TESTS))
from stand_in import TOKEN, StandIn  # noqa: E402

SCREEN = "Alea Players.*Screen"


class Table(WindowTest):
    def test_a_roll_reaches_the_table(self):
        server = StandIn()
        self.addCleanup(server.stop)
        self.start()

        self.choose("Main Menu", "s", "c")
        self.enter_dialog("Post to Discord")
        self.type("nonsense\n")
        self.find(LABEL, "address starts with")
        self.assertEqual(server.connections, 0)
        self.key("ctrl+a")
        self.type(server.address + "\n")
        self.find(LABEL, "Dice <Goblin>")
        self.press("Send a Test")
        self.find(LABEL, "The test was posted")
        self.assertEqual(self.names(LABEL, TOKEN), [])
        self.key("Escape")
        self.leave_dialog("Post to Discord")
        self.find(LABEL, "Posting to Discord")

        self.choose("Main Menu", "s", "n")
        self.enter_dialog("Players’ Screen")
        self.key("Return")
        wait_for(lambda: self.find_window(SCREEN), "the players' screen")
        self.leave_dialog("Players’ Screen")
        screen = wait_for(lambda: self.find_dialogs("Alea Players’ Screen"), "its contents")[0]
        self.cli("roll", "--log", "--secret", "1d20 # Ambush")
        self.roll("1d1+40 # Climb")
        self.find(LABEL, "41", screen)
        self.find(LABEL, "Ambush")
        self.assertEqual(self.names(LABEL, "Ambush", screen), [])
        self.wait_equal(server.titles, ["A test from Alea", "Climb"])
        self.assertEqual(server.faults, [])

        # The screen does not keep the program running.
        self.key("ctrl+q")
        wait_for(lambda: self.process.poll() is not None, "the program to end")
