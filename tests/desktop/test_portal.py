"""Files that are chosen in the portal, which is another program."""

import shutil

from desktop import DesktopTest
from harness import BUTTON, LABEL, TESTS, wait_for


class Portal(DesktopTest):
    def setUp(self):
        super().setUp()
        self.start_portals()
        # The first is GTK 4.8's switch, and the second that of the newer ones.
        self.env.update(GTK_USE_PORTAL="1", GDK_DEBUG="portals")

    def test_export_a_log_and_import_a_sheet(self):
        export = self.home / "rolls of Friday.txt"
        self.log_roll("1d6 # Dagger", "4")
        self.start()
        self.key("ctrl+e")
        self.press("Export…", self.enter_dialog("Export"))
        self.choose_in_portal("Export Log", export)
        wait_for(lambda: export.exists() and "Dagger" in export.read_text(), "the export")
        self.leave_dialog("Export")

        self.key("ctrl+o")
        self.choose_in_portal("Import Character or Table", TESTS / "sheets/paladin.json")
        self.find(BUTTON, "Warhammer")

    def test_back_up_and_restore(self):
        backup = self.home / "backup.tar.gz"
        self.log_roll("1 # kept", "")
        self.start()
        self.choose("Main Menu", "b")
        self.press("Back Up…", self.enter_dialog("Backup"))
        self.choose_in_portal("Save Backup", backup)
        wait_for(backup.exists, "the backup")
        self.stop()

        shutil.rmtree(self.data)
        self.start()
        self.choose("Main Menu", "b")
        self.press("Restore…", self.enter_dialog("Backup"))
        self.choose_in_portal("Open Backup", backup)
        self.find(LABEL, "kept")
