"""What Orca says of the window."""

import re

from harness import BUTTON, ENTRY, LABEL, wait_for
from orca_log import OrcaTest


class Speech(OrcaTest):
    def open(self):
        self.start_orca()
        self.start()
        self.hear("Dice notation")

    def press_tab(self, key="Tab"):
        """Returns the name of what the key leads to, once Orca has said it."""
        self.arrivals.clear()
        self.key(key)
        name = wait_for(lambda: self.arrivals, "the focus to move")[-1].name
        self.hear(re.escape(name.split()[-1] if name else ""))
        return name

    def test_rolls_and_mistakes(self):
        self.open()
        for _ in range(2):
            self.type("2d1+3 # Dagger\n")
            self.hear(r"^Dagger\. Total 5\.$")

        self.type("1d20+@luck")
        self.hear(" .*luck|luck.* ")
        mistake = self.said[self.n_heard - 1]
        self.find(LABEL, mistake)
        self.key("Return")
        self.hear(re.escape(mistake))
        self.key("ctrl+a")
        self.type("6/(1d1-1)\n")
        self.hear("zero")
        self.assertEqual(self.said.count("Dagger. Total 5."), 2)

        self.key("F1")
        self.enter_dialog("Notation Guide")
        self.wait_equal(lambda: self.app.children[0].name, "Alea")

    def test_tab_reaches_the_newest_card_and_names_every_control(self):
        self.store_sheet("paladin.json")
        self.log_roll("1d6 # Older", "2")
        self.log_roll("1d6 # Newer", "4")
        self.open()
        self.find(LABEL, "Newer")
        self.arrivals = []
        self.listen("StateChanged", lambda node, state, is_set, _: (
            state == "focused" and is_set and self.arrivals.append(node)))

        self.assertEqual(self.press_tab("shift+Tab"), "Newer. Total 4.")
        self.assertEqual(self.press_tab("Up"), "Older. Total 2.")
        self.assertEqual(self.press_tab("Down"), "Newer. Total 4.")
        tour = [self.press_tab()]
        while tour[-1] != "Newer. Total 4.":
            self.assertLess(len(tour), 100, f"Tab does not come round: {tour}")
            tour.append(self.press_tab())
        self.assertLess(tour.index("Copy"), tour.index("Dice notation"))
        self.key("F10")
        self.hear("Import")
        self.assertEqual([words for words in tour + self.said if re.search("(Gtk|Adw|Alea)[A-Z]", words)], [])

    def test_what_is_switched_on(self):
        self.store_sheet("paladin.json")
        self.open()
        self.find(BUTTON, "Warhammer")
        for key, words in ("alt+a", "^Advantage"), ("alt+a", "^Normal"), ("ctrl+h", "^Rolls are secret"):
            self.key(key)
            self.hear(words)
        self.key("Tab")
        self.hear("Roll in Secret")
        self.wait_equal(lambda: "pressed" in " ".join(self.said[self.n_heard - 1:]).lower().replace("not pressed", ""),
                        True)
        self.key("space")
        self.hear("^Rolls are public")

    def test_turns_and_hit_points(self):
        def wait_for_focus(name):
            wait_for(lambda: self.focused(self.find(ENTRY, name)), f"the focus in {name}")

        self.open()
        self.resize(1250, 780)
        self.key("F7")
        wait_for_focus("Creature or player")
        self.type("Ana 16 30, Bo 14 20\n")
        self.find(ENTRY, "Hit points of Bo")
        self.key("ctrl+i")
        for name, initiative in ("Ana", 20), ("Bo", 10):
            wait_for_focus(f"Initiative of {name}")
            self.type(f"{initiative}\n")
        self.hear("Ana’s turn")
        self.key("F4")
        self.hear("Bo’s turn")
        field = self.find(ENTRY, "Hit points of Ana")
        for _ in range(20):
            if self.focused(field):
                break
            last = self.focused()
            self.key("Tab")
            wait_for(lambda: self.focused() != last, "the focus to move")
        self.key("ctrl+a")
        self.type("-7\n")
        self.hear("Ana takes 7 damage, now 23/30")
