"""Named logs, search, exports and backups."""

import csv
import json
import shutil

from harness import BUTTON, LABEL, WindowTest, wait_for


class Logs(WindowTest):
    def name_log(self, title, name):
        self.enter_dialog(title)
        self.type(name + "\n")
        self.leave_dialog(title)

    def export(self, path, format_steps=0):
        """The dialog opens on the Export button, and the format's list on the format used last."""
        self.key("ctrl+e")
        dialog = self.enter_dialog("Export")
        if format_steps:
            self.key("alt+f")
            self.find(LABEL, "Plain text")
            self.key(*["Down"] * format_steps, "Return")
        self.press("Export…", dialog)
        self.choose_file("Export Log", path)
        self.leave_dialog("Export")
        wait_for(path.exists, "the export")

    def test_start_rename_switch_delete_and_undo(self):
        self.log_roll("1 # before", "")
        self.start()
        self.find(LABEL, "Roll Log · 1 roll")
        self.key("ctrl+shift+n")
        self.name_log("New Log", "Sexta <b>")
        self.find(LABEL, "Sexta <b> · 0 rolls")
        self.find_none(LABEL, "before")
        self.type("2 # after\n")
        self.log_roll("3 # from a script", "")
        self.find(LABEL, "Sexta <b> · 2 rolls")

        self.press("Logs")
        self.press("Rename This Log")
        self.name_log("Rename Log", "Friday")
        self.find(LABEL, "Friday · 2 rolls")

        self.press("Logs")
        self.press("Delete This Log")
        self.press("Undo")
        self.find(LABEL, "Friday · 2 rolls")
        self.assertEqual([roll.get("log") for roll in self.logged(3)], [None, "Friday", "Friday"])

        self.press("Logs")
        self.find(LABEL, "1 roll · ")
        self.key("Down", "Return")
        self.wait_equal(self.card_titles, ["before"])
        self.cli("log", "switch", "Friday")
        self.wait_equal(lambda: sorted(self.card_titles()), ["after", "from a script"])
        self.press("Logs")
        self.press("Delete This Log")
        self.wait_equal(self.card_titles, ["before"])
        self.logged(1)

    def test_the_search_button_opens_the_bar_the_first_time(self):
        self.log_roll("1 # wanted", "")
        self.log_roll("2 # other", "")
        self.start()
        self.press("Search")
        self.fill("Search rolls", "wanted")
        self.wait_equal(self.card_titles, ["wanted"])

    def test_search_filter_and_export_what_is_shown(self):
        self.store_sheet("paladin.json")
        self.log_roll("1d20 # Força antiga", "5")
        self.cli("log", "start", "Friday")
        self.log_roll("1d20 # Força", "20")
        self.cli("roll", "--log", "--times=60", "1d6")
        self.cli("sheet", "roll", "--log", "--faces=20,1,2", "Paladin", "Warhammer")
        self.log_roll("1d20 # forca fraca", "7")
        self.start()

        self.key("ctrl+f")
        self.type("FORCA")
        self.wait_equal(self.card_titles, ["Força", "forca fraca"])
        self.press("All Logs")
        self.find(LABEL, "3 found")
        self.find(LABEL, "Roll Log")
        self.export(self.home / "found.csv")
        with open(self.home / "found.csv", encoding="utf-8-sig", newline="") as file:
            self.assertEqual([(row["label"], row["total"]) for row in csv.DictReader(file)],
                             [("Força antiga", "5"), ("Força", "20"), ("forca fraca", "7")])

        self.fill("Search rolls", "")
        self.press("Crits")
        self.wait_equal(self.card_titles, ["Força", "Warhammer"])
        self.choose_item("Rolled By", 1)
        self.wait_equal(self.card_titles, ["Warhammer"])
        self.press("Date")
        self.fill("Last day", "2001-02-03")
        self.find(BUTTON, "Until 3 Feb 2001")
        self.find(LABEL, "0 found")
        self.key("Escape")

        # A roll is never made out of sight.
        self.roll("1 # plain")
        self.find(LABEL, "forca fraca")
        self.find(LABEL, "plain")

    def test_a_private_roll_and_its_amendments_stay_out_of_exports(self):
        def exported(*arguments):
            rolls = json.loads(self.cli("log", "export", "--format=json", *arguments))["rolls"]
            return [roll.get("action") or roll["label"] for roll in rolls]

        self.store_sheet("paladin.json")
        self.cli("sheet", "roll", "--log", "--faces=12,5", "Paladin", "Warhammer")
        self.start()
        self.choose("More", "e")
        self.wait_equal(exported, [])
        self.press("Halve")
        self.find(LABEL, "Halved")
        self.log_roll("1 # open", "")
        self.wait_equal(self.card_titles, ["Warhammer", "open"])
        self.assertEqual((exported(), exported("--private")), (["open"], ["Warhammer"] * 2 + ["open"]))

        self.kill()
        self.start()
        self.find(LABEL, "Roll Log · 2 rolls")
        self.find(LABEL, "Halved")
        self.wait_equal(self.card_titles, ["Warhammer", "open"])
        self.choose("More", "r")
        self.wait_equal(exported, ["Warhammer"] * 2 + ["open"])

    def test_a_roll_is_copied_for_discord(self):
        self.log_roll("1d6 # a*b", "4")
        self.start()
        self.choose("More", "d")
        self.find(LABEL, "copied")
        self.key("ctrl+l", "ctrl+v")
        wait_for(lambda: self.typed().startswith("**a\\*b** (1d6"), self.typed)

    def test_the_export_format_is_remembered(self):
        self.log_roll("2d6", "1,2")
        self.start()
        self.export(self.home / "first.json", format_steps=1)
        self.export(self.home / "second.json")
        for name in "first.json", "second.json":
            self.assertEqual(json.loads((self.home / name).read_text())["rolls"], self.logged(1))

    def test_a_long_export_shows_progress_and_can_be_cancelled(self):
        self.cli("roll", "--log", "--times=500", "1000d6")
        (folder := self.home / "exports").mkdir()
        self.start()
        self.key("ctrl+e")
        self.press("Export…", self.enter_dialog("Export"))
        with self.paused():
            self.choose_file("Export Log", folder / "log.csv")
            self.leave_dialog("Export")
            bar = self.find(("progress bar",), "Exporting")
            wait_for(lambda: 0 < bar.value < 1, "some progress")
            cancel = self.find(BUTTON, "Cancel", bar.parent)
            cancel.activate()
            self.wait_equal(lambda: cancel.has_state("sensitive"), False)
        self.find_none(("progress bar",), "Exporting")
        self.assertEqual(list(folder.iterdir()), [])

    def test_back_up_and_restore(self):
        self.store_sheet("paladin.json")
        self.log_roll("1 # kept", "")
        self.start()
        backup = self.home / "backup.tar.gz"
        self.choose("Main Menu", "b")
        self.press("Back Up…", self.enter_dialog("Backup"))
        self.choose_file("Save Backup", backup)
        self.leave_dialog("Backup")
        wait_for(backup.exists, "the backup")
        self.stop()

        shutil.rmtree(self.data)
        self.start()
        self.choose("Main Menu", "b")
        self.press("Restore…", self.enter_dialog("Backup"))
        self.choose_file("Open Backup", backup)
        self.find(LABEL, "kept")
        self.find(BUTTON, "Roll Warhammer")
