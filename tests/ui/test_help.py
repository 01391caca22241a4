"""The guide, the preferences, the list of shortcuts and the about dialog."""

import configparser
from xml.etree import ElementTree

from harness import ENTRY, LABEL, TESTS, WindowTest, wait_for

ROW = ("list item",)
SWITCH = ("check box", "switch")

# What the window remembers by itself.
STATE_KEYS = ("answers", "applied-", "current-", "export-", "folded-", "recent-", "window-")
# What has its control beside the thing that it changes.
PLACED_KEYS = ("initiative-by-kind", "roll-hit-points", "screen-", "secret", "show-encounter")


class Guide(WindowTest):
    def open_guide(self):
        self.start()
        self.key("F1")
        self.guide = self.enter_dialog("Notation Guide")

    def examples(self):
        return [name.split()[1].rstrip(".") for name in self.names(ROW, "Roll ", self.guide)]

    def test_an_example_is_found_and_rolled_by_keyboard(self):
        self.open_guide()
        self.type("six ability standard")
        self.wait_equal(self.examples, ["6#4d6kh3"])
        self.key("Tab", "Return")
        roll = self.logged(1)[0]
        self.assertEqual((roll["notation"], len(roll["totals"])), ("6#4d6kh3", 6))

    def test_a_click_rolls_in_the_notation_of_the_chapter_and_shows_the_result(self):
        self.open_guide()
        self.press("Classic", self.guide)
        wait_for(lambda: "6d10t8" in self.examples() and "3d6" not in self.examples(), "classic")
        self.window = self.activate("Notation Guide")
        self.click(self.find(ROW, "Roll 1d20+5.", self.guide))
        roll = self.logged(1)[0]
        self.assertEqual((roll["notation"], roll["dialect"]), ("1d20+5", "classic"))
        wait_for(lambda: len(self.matching(LABEL, "1d20+5", self.guide)) > 1, "the card")

    def test_escape_clears_the_search_and_then_closes(self):
        self.open_guide()
        self.fill("Search the guide", "zebra", self.guide)
        self.wait_equal(self.examples, [])
        self.key("Escape")
        self.find(ROW, "Roll 3d6.", self.guide)
        self.key("Escape")
        wait_for(lambda: not self.find_window("Notation Guide"), "the guide to close")
        self.activate("Alea")
        self.key("F1")
        self.activate("Notation Guide")
        self.find(ENTRY, "Search the guide")


class Dialogs(WindowTest):
    def changed_settings(self):
        settings = configparser.ConfigParser()
        settings.read(self.home / "config/glib-2.0/settings/keyfile")
        return {key: value for section in settings.values() for key, value in section.items()
                if not key.startswith(STATE_KEYS)}

    def test_every_setting_can_be_changed(self):
        schema = ElementTree.parse(TESTS.parent / "data/io.github.alea_dice.Alea.gschema.xml")
        nicks = {enum.get("id"): [value.get("nick") for value in enum]
                 for enum in schema.iter("enum")}
        expected = {key.get("name"): f"'{nicks[key.get('enum')][1]}'" if key.get("enum")
                    else str(key.findtext("default") == "false").lower()
                    for key in schema.iter("key") if not key.get("name").startswith(STATE_KEYS + PLACED_KEYS)}

        self.start()
        self.key("ctrl+comma")
        dialog = self.enter_dialog("Preferences")
        self.find(LABEL, "Automatic", dialog)
        for switch in self.matching(SWITCH, "", dialog):
            switch.activate()
        for row in self.matching(("combo box",), "", dialog):
            count = len(self.changed_settings())
            self.tab_to(row)
            self.key("Return")
            wait_for(lambda: not row.has_state("focused"), "the choices")
            self.key("Down", "Return")
            wait_for(lambda: len(self.changed_settings()) > count, f"{row.name} to be stored")
        self.wait_equal(self.changed_settings, expected)

    def tab_to(self, node):
        wait_for(lambda: node.has_state("focused") or self.key("Tab"), node.name)

    def test_shortcuts_are_read_with_their_keys(self):
        self.start()
        self.key("ctrl+question")
        dialog = self.enter_dialog("Keyboard Shortcuts")
        self.assertRegex(self.find(ROW, "Go to the Entry", dialog).name, r"Ctrl\W+L$")
        self.key("Escape")
        self.leave_dialog("Keyboard Shortcuts")

    def test_f10_opens_the_menu_and_about_gives_the_version(self):
        self.start()
        self.key("F10")
        self.find(("menu",), "")
        self.key("a")
        self.find(LABEL, self.cli("--version").split()[1])
