"""What a screen reader hears that knows no announcements. tests/desktop has the real Orca."""

from accessibility import REGISTRY, call
from harness import WindowTest


class Speech(WindowTest):
    def test_the_window_is_named_after_what_happens_until_it_is_left(self):
        def hear(node, detail, _, name):
            if detail == "accessible-name" and node == window:
                names.append(name)

        def wait_for_name(name):
            """An empty one comes first, so that the same sentence is said again."""
            self.wait_equal(lambda: names, ["", name])
            names.clear()

        names = []
        call(REGISTRY, "/org/a11y/atspi/registry", f"{REGISTRY}.RegisterEvent", "sass",
             "Object:PropertyChange:AccessibleName", [], "")
        self.start()
        window, = self.app.children
        self.listen("PropertyChange", hear)
        self.type("2d1+3 # Dagger\n")
        wait_for_name("Dagger. Total 5.")
        self.key("ctrl+r")
        wait_for_name("Dagger. Total 5.")
        self.type("1d20+@luck")
        wait_for_name("There is no value named “luck”")
        self.key("Return")
        wait_for_name("There is no value named “luck”")

        self.key("ctrl+o")
        self.activate("Import Character or Table")
        self.wait_equal(lambda: window.name, "Alea")

    def test_tab_stops_at_the_newest_card_and_then_at_its_buttons(self):
        def press(key, name):
            self.key(key)
            self.wait_equal(lambda: [node.name for node in self.focused()][-1:], [name])

        self.log_roll("1 # Older", "")
        self.log_roll("2 # Newer", "")
        self.start()
        self.find(("list item",), "Newer")
        press("shift+Tab", "Newer. Total 2.")
        press("Up", "Older. Total 1.")
        press("Tab", "Copy")
        press("Tab", "Roll Again")
        press("shift+Tab", "Copy")
        press("shift+Tab", "Older. Total 1.")
