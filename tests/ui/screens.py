"""Opens every screen of the window in turn, in any language and at any size."""

import gettext
import json
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from harness import BUTTON, DEADLINE, ENTRY, TESTS, WindowTest, xdotool

locales = tempfile.TemporaryDirectory()


@cache
def make_locale(language):
    """A real locale, with its decimal comma, which the system need not have."""
    subprocess.run(["localedef", "-i", language, "-f", "UTF-8", f"{locales.name}/{language}.UTF-8"], check=True)
    return {"LOCPATH": locales.name, "LC_ALL": f"{language}.UTF-8"}


@cache
def load_catalog(language):
    path = Path(os.environ["ALEA"]).parents[2] / f"po/{language}/LC_MESSAGES/alea.mo"
    with path.open("rb") as file:
        messages = gettext.GNUTranslations(file)._catalog.items()
    catalog = {key.split("\x04")[-1]: text for key, text in messages if isinstance(key, str) and key}
    # The example sheet's game brings labels of its own.
    labels = {}
    json.loads((TESTS.parent / "data/games/dnd5e.json").read_text(),
               object_hook=lambda item: labels.update({item["en"]: item[language]} if language in item else {}))
    # A label goes by its name without the mnemonic too.
    return labels | {key.replace("_", ""): text.replace("_", "") for key, text in catalog.items()} | catalog


class Screens(WindowTest):
    """Tests name things in English, whatever the language of the window."""

    language = None

    def setUp(self):
        super().setUp()
        if self.language:
            self.env.update(make_locale(self.language))

    def use_large_text(self):
        with (self.home / "config/gtk-4.0/settings.ini").open("a") as settings:
            settings.write("gtk-font-name=Cantarell 14\n")

    def translate(self, text):
        return load_catalog(self.language).get(text, text) if self.language else text

    def select(self, roles, name, within):
        return super().select(roles, self.translate(name).replace("_", ""), within)

    def find_window(self, title):
        # xdotool matches bytes, so any letter beyond ASCII is left open.
        return super().find_window("".join(c if c.isascii() and c != "?" else ".*" for c in self.translate(title)))

    def find_dialogs(self, title):
        return [item.node for item in self.look() if item.name == self.translate(title)
                and (item.role == "dialog" or item.node.parent == self.app)]

    def open_from_menu(self, *labels):
        translated = [load_catalog(self.language)[label] if self.language else label for label in labels]
        self.choose("Main Menu", *(label[label.index("_") + 1].lower() for label in translated))

    def show_dialog(self, title):
        yield title, self.enter_dialog(title)
        self.key("Escape")
        self.leave_dialog(title)

    def show_popover(self, name, *content):
        self.press(name)
        self.find(*content)
        yield name, self.app
        self.key("Escape")
        self.find_none(*content)

    def visit(self, width, height):
        """Yields the name of each screen and its node, while it is open."""
        self.start()
        self.resize(width, height)
        # Off the window, where it raises no tooltip.
        xdotool("mousemove", 1279, 899)
        self.is_narrow = width < 800
        yield "First Start", self.app
        for part in (self.visit_rolls, self.visit_log, self.visit_odds, self.visit_help, self.visit_sheet,
                     self.visit_editor, self.visit_game, self.visit_encounter):
            yield from part()

    def visit_rolls(self):
        for count, notation in enumerate(["8d6 # Fireball", "5d10!kh3", "2d20kh1+7"], 1):
            self.roll(notation)
            self.logged(count)
        self.fill("Dice notation", "1d6/2+1")
        yield "Rolls", self.app
        self.fill("Dice notation", "2d20+5kh1")
        yield "Mistake", self.app
        self.fill("Dice notation", "/r ?{Dice|2}d6+?{Size|Small,1|Large,3}")
        self.key("Return")
        self.find(BUTTON, "Roll With These Answers")
        yield "Queries", self.app
        self.key("Escape")
        self.find_none(BUTTON, "Roll With These Answers")
        self.fill("Dice notation", "3d6+2")
        yield from self.show_popover("Main Menu", ("menu",), "")

        subprocess.run([os.environ["ALEA"], TESTS / "import/fixtures/dndbeyond.json"], env=self.env,
                       check=True, timeout=DEADLINE)
        yield from self.show_dialog("Import Preview")
        self.open_from_menu("Ph_ysical Dice")
        self.roll("2d20+1d4")
        yield from self.show_dialog("Physical Dice")
        self.open_from_menu("Ph_ysical Dice")

    def visit_log(self):
        self.key("ctrl+f")
        self.fill("Search rolls", "fire")
        yield "Search", self.app
        self.key("Escape")
        yield from self.show_popover("Logs", BUTTON, "Rename This Log")
        self.key("ctrl+shift+n")
        yield from self.show_dialog("New Log")
        self.key("ctrl+e")
        yield from self.show_dialog("Export")
        self.open_from_menu("_Backup")
        yield from self.show_dialog("Backup")
        self.open_from_menu("_Share", "Post to Dis_cord…")
        yield from self.show_dialog("Post to Discord")
        self.open_from_menu("_Share", "Players’ Scree_n…")
        yield from self.show_dialog("Players’ Screen")

    def visit_odds(self):
        self.key("ctrl+shift+o")
        yield from self.show_dialog("Compare Odds")
        self.open_from_menu("_Tools", "Are My Dice _Fair?")
        yield from self.show_dialog("Are My Dice Fair?")

    def visit_help(self):
        self.open_from_menu("_Tools", "A_liases")
        self.press("Add Alias", self.enter_dialog("Aliases"))
        self.find(ENTRY, "Replacement")
        yield from self.show_dialog("Aliases")
        for keys, title in (("F1", "Notation Guide"), ("ctrl+comma", "Preferences"),
                            ("ctrl+question", "Keyboard Shortcuts")):
            self.key(keys)
            yield from self.show_dialog(title)

    def show_sheet(self):
        if self.is_narrow:
            self.key("F9")

    def visit_sheet(self):
        self.show_sheet()
        yield "No Sheets", self.app
        self.press("Try an Example Sheet")
        self.fill("Target", "5")
        yield "Sheet", self.app
        yield from self.show_popover("Sheets", BUTTON, "D_uplicate")
        yield from self.show_popover("Choose an Effect", ENTRY, "Search effects")
        self.click(self.find(ENTRY, "Temporary hit points"))
        self.key("shift+Tab")
        self.type("-9\n")
        self.press("Short Rest")
        yield from self.show_dialog("Short Rest")
        self.key("ctrl+1")
        self.logged(4)
        yield "Attack", self.app
        self.key("ctrl+k")
        yield from self.show_dialog("Find a Button")
        self.key("ctrl+n")
        yield from self.show_dialog("New Sheet")

    def visit_editor(self):
        self.show_sheet()
        self.press("Edit Sheet")
        for tab, forms in {
            "Buttons": [("Add Weapon", "Add Weapon"), ("Add Spell", "Add Spell"), ("Add Roll", "Button"),
                        ("Add Table", "Random Table")],
            "Values": [("Add Value", "Value")],
            "Effects": [("Add Effect", "Effect")],
            "Counters": [("Add Counter", "Counter")],
        }.items():
            self.press(tab, self.find(BUTTON, "Effects").parent)
            self.find(BUTTON, forms[0][0])
            yield f"Editor {tab}", self.app
            for button, title in forms:
                self.press(button)
                yield from self.show_dialog(title)
        self.press("Edit Sheet")
        self.press("Sheets")
        self.press("_Properties…")
        yield from self.show_dialog("Sheet Properties")

    def make_sheet(self, game):
        self.key("ctrl+n")
        self.enter_dialog("New Sheet")
        self.type(f"\n{game}\n")
        self.leave_dialog("New Sheet")

    def visit_game(self):
        self.make_sheet("vampire")
        self.find(BUTTON, "Edit _Values")
        yield "Game Sheet", self.app
        self.key("ctrl+1")
        self.logged(5)
        yield "Game Roll", self.app
        self.show_sheet()
        self.press("Edit Sheet")
        self.press("Buttons")
        self.press("Add Attack")
        for _, dialog in self.show_dialog("Button"):
            yield "Game Button", dialog

    def visit_encounter(self):
        self.key("F7")
        self.fill("Creature or player", "Ana 16 30, Bo 14")
        yield "Add Combatants", self.app
        self.key("Return")
        self.press("New Creature…")
        yield from self.show_dialog("New Creature")
        self.key("F4")
        self.click(self.find(("check box",), self.translate("Target %s") % "Bo"))
        self.find(BUTTON, "Condition")
        yield "Encounter", self.app
        yield from self.show_popover("Encounters", ENTRY, "Name of this encounter")

        subprocess.run([os.environ["ALEA"], TESTS / "import/stat-blocks/5e-2014.txt"], env=self.env,
                       check=True, timeout=DEADLINE)
        yield "Stat Block", self.enter_dialog("Import Preview")
        self.key("Return")
        self.leave_dialog("Import Preview")
        self.find(("check box",), self.translate("Target %s") % "Bog Lurker")
        self.key("ctrl+h")
        self.roll("8d6 fire dex 15 half")
        self.find(BUTTON, "Reveal")
        yield "Secret Save", self.app
