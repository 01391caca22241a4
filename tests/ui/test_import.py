"""Importing characters and tables in the window."""

import json
import os
import subprocess
import sys

from harness import BUTTON, DEADLINE, ENTRY, LABEL, TESTS, WindowTest, wait_for, xdotool

FIXTURES = TESTS / "import" / "fixtures"
FIGHTER = FIXTURES / "foundry-dnd5e-data.json"
PREVIEW = "Import Preview"

# A window that offers one file for dragging, as a file manager does.
DRAG_SOURCE = """
import sys, gi
gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk
uris = GLib.Bytes((Gio.File.new_for_path(sys.argv[1]).get_uri() + "\\r\\n").encode())
window = Gtk.Window(title="Files", default_width=80, default_height=80, decorated=False)
window.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)))
window.present()
GLib.MainLoop().run()
"""


class Import(WindowTest):
    def open(self, *paths):
        subprocess.run([os.environ["ALEA"], *paths], env=self.env, check=True, timeout=DEADLINE)

    def answer(self, button):
        self.press(button, self.enter_dialog(PREVIEW))
        self.leave_dialog(PREVIEW)

    def formula(self, name):
        return next(v["formula"] for v in self.sheets()["Brenna"]["values"] if v["name"] == name)

    def test_choose_preview_import_and_attack(self):
        character = json.loads((FIXTURES / "dndbeyond.json").read_text())
        character["data"]["name"] = "<b>Maelis & Co"
        character["data"]["characterValues"][0]["value"] = "<i>Oath & Keeper"
        path = self.write("maelis.json", character)
        self.start()
        self.key("ctrl+o")
        self.choose_file("Import Character or Table", path)

        dialog = self.enter_dialog(PREVIEW)
        for text in ("<b>Maelis & Co", "Source: D&D Beyond", "against fear", "<i>Oath & Keeper",
                     "1d20+7, 1d8+4 slashing"):
            self.find(LABEL, text, dialog)
        self.assertEqual(self.sheets(), {})
        self.fill("Name", "Maelis", dialog)
        self.answer("Import")

        self.click(self.find(BUTTON, "Roll <i>Oath & Keeper"))
        roll = self.logged(1)[0]
        self.assertEqual((roll["sheet"], roll["action"]), ("Maelis", "<i>Oath & Keeper"))
        self.assertEqual(roll["check"]["totals"][0], roll["check"]["dice"][0]["value"] + 7)

    def test_a_table_shows_its_chances_and_rolls(self):
        self.start()
        self.open(self.write("gems.csv", "Gem,Chance\n<b>Opal & co,100%\nJade,0%\n"))
        dialog = self.enter_dialog(PREVIEW)
        for text in ("Source: gems.csv", "<b>Opal & co", "1–100 · 100%"):
            self.find(LABEL, text, dialog)
        self.answer("Import")
        self.press("Roll gems")
        self.assertEqual(self.logged(1)[0]["text"], "<b>Opal & co")

    def test_update_with_a_conflict_and_undo(self):
        self.cli("sheet", "import", FIGHTER)
        path = next((self.data / "sheets").iterdir())
        sheet = json.loads(path.read_text())
        sheet["values"][0]["formula"] = "4"
        path.write_text(json.dumps(sheet))
        self.start()
        self.open(self.write("levelled.json", FIGHTER.read_text().replace('"levels": 3', '"levels": 5')))

        dialog = self.enter_dialog(PREVIEW)
        self.find(LABEL, "Yours: 4\nIn the file: 5", dialog)
        self.find(LABEL, "Every number stays", dialog)
        self.key("Tab", "Tab", "space")
        self.find(LABEL, "→ 1d20+7", dialog)
        self.answer("Update")
        self.wait_equal(lambda: self.formula("level"), "5")

        self.choose_for_sheet("i")
        self.wait_equal(lambda: self.formula("level"), "4")

        # The version that was undone is on disk too.
        self.stop()
        self.cli("sheet", "import", "--undo", "Brenna")
        self.assertEqual(self.formula("level"), "5")

    def test_several_files_are_searched_and_ticked(self):
        creature = json.loads((FIXTURES / "foundry-pf2e-creature.json").read_text())
        names = ["<b>Ash & Newt", "Cave Néwt", "Eel"]
        self.cli("sheet", "import", self.write("eel.json", {**creature, "name": "Eel", "items": []}))
        before = self.sheets()
        self.start()
        self.open(self.write("cut.json", FIGHTER.read_text()[:99]), TESTS / "sheets" / "paladin.json",
                  self.write("list.json", [{**creature, "name": name} for name in names]))
        dialog = self.enter_dialog("Import Sheets")
        self.find(LABEL, names[0], dialog)
        self.type("newt")
        self.wait_equal(lambda: self.find(ENTRY, "Search by name", dialog).text, "newt")
        self.find(LABEL, "All Found", dialog)
        self.key("alt+a")
        self.find(BUTTON, "Import 2", dialog)
        self.fill("Search by name", "", dialog)

        self.press("1 Could Not Be Read", dialog)
        self.find(LABEL, "stops short", dialog)
        self.press("Back", dialog)
        self.press("Preview Eel", dialog)
        self.find(LABEL, "Reflex, DC 21", dialog)
        self.press("Back", dialog)
        self.press("Import 2", dialog)
        self.leave_dialog("Import Sheets")
        self.wait_equal(lambda: sorted(self.sheets()), ["Eel", "Paladin"])
        self.assertNotEqual(self.sheets()["Eel"], before["Eel"])
        self.press("Undo")
        self.wait_equal(self.sheets, before)

    def test_drop_a_file(self):
        self.start()
        self.resize(800, 600)
        files = subprocess.Popen([sys.executable, "-c", DRAG_SOURCE, FIGHTER],
                                 env={**os.environ, "GTK_A11Y": "none"})
        self.addCleanup(files.wait)
        self.addCleanup(files.terminate)
        source = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Files$"), "the files")[0]
        xdotool("windowmove", "--sync", source, 900, 20)

        def drag():
            xdotool("mousemove", "--window", source, 40, 40, "mousedown", 1)
            for x in range(930, 500, -30):
                xdotool("mousemove", "--sync", x, 100, "sleep", 0.05)
            xdotool("mouseup", 1, "sleep", 0.5)
            return self.find_dialogs(PREVIEW)

        wait_for(drag, "the drop to be taken")
        self.answer("Import")
        self.wait_equal(lambda: list(self.sheets()), ["Brenna"])
