"""What can be checked of the Flatpak and the metadata without the runtime or the network."""

import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APP_ID = "io.github.alea_dice.Alea"
MANIFEST = json.loads((ROOT / f"flatpak/{APP_ID}.json").read_text())
METAINFO = ElementTree.parse(ROOT / f"data/{APP_ID}.metainfo.xml.in").getroot()


class Flatpak(unittest.TestCase):
    def test_asks_only_for_a_display_sound_and_the_network(self):
        self.assertCountEqual(MANIFEST["finish-args"], [
            "--device=dri", "--share=ipc", "--share=network", "--socket=fallback-x11",
            "--socket=pulseaudio", "--socket=wayland"])

    def test_the_metadata_says_what_the_network_is_for(self):
        self.assertIn("Discord", " ".join(METAINFO.find("description").itertext()))

    def test_only_the_webhook_uses_the_network(self):
        users = [path.relative_to(ROOT).as_posix() for path in (ROOT / "src").rglob("*.[ch]")
                 if re.search(r"\b(soup_|g_socket_|g_resolver_|g_network_)", path.read_text())]
        self.assertEqual(users, ["src/share/webhook.c"])

    def test_a_sheet_keeps_its_type_once_flatpak_has_rewritten_it(self):
        tree = ElementTree.parse(ROOT / f"data/{APP_ID}.mime.xml")
        (sheet,) = tree.getroot()
        sheet.remove(sheet.find("{*}magic"))
        for glob in sheet.findall("{*}glob"):
            glob.set("weight", "5")
        with tempfile.TemporaryDirectory() as folder:
            (packages := Path(folder, "mime/packages")).mkdir(parents=True)
            tree.write(packages / "alea.xml")
            subprocess.run(["update-mime-database", packages.parent], check=True, capture_output=True)
            (file := Path(folder, "Mira.alea")).write_text('{"format": "alea-sheet"}')
            info = subprocess.check_output(["gio", "info", "-a", "standard::content-type", file], text=True,
                                           env={**os.environ, "XDG_DATA_DIRS": f"{folder}:/usr/share"})
        self.assertIn(sheet.get("type"), info)

    def test_builds_this_source_offline(self):
        (module,) = MANIFEST["modules"]
        (source,) = module["sources"]
        self.assertEqual(module["buildsystem"], "meson")
        self.assertEqual((source["type"], (ROOT / "flatpak" / source["path"]).resolve()), ("dir", ROOT))

    def test_agrees_with_the_metadata(self):
        desktop = (ROOT / f"data/{APP_ID}.desktop.in").read_text()
        self.assertEqual(MANIFEST["id"], METAINFO.findtext("id"))
        self.assertEqual(MANIFEST["command"], re.search(r"^Exec=(\S+)", desktop, re.M)[1])


class Metainfo(unittest.TestCase):
    def test_has_notes_for_this_version(self):
        version = re.search(r"version: '(.*?)'", (ROOT / "meson.build").read_text())[1]
        release = METAINFO.find("releases/release")
        self.assertEqual(release.get("version"), version)
        self.assertTrue(release.findtext("description/p"))

    def test_summary_suits_a_store(self):
        self.assertLessEqual(len(METAINFO.findtext("summary")), 35)

    def test_screenshots_are_in_the_source_at_their_stated_size(self):
        images = METAINFO.findall("screenshots/screenshot/image")
        self.assertTrue(images)
        for image in images:
            png = (ROOT / image.text[image.text.index("data/"):]).read_bytes()
            self.assertEqual(struct.unpack(">II", png[16:24]), (int(image.get("width")), int(image.get("height"))))
