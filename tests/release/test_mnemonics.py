"""No two items of a menu, or labels of a template, share a mnemonic in any language."""

import gettext
import io
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]


def list_catalogs():
    yield "en", gettext.NullTranslations()
    for path in sorted(ROOT.glob("po/*.po")):
        yield path.stem, gettext.GNUTranslations(io.BytesIO(subprocess.check_output(["msgfmt", "-o", "-", path])))


def list_scopes():
    """Yields the labels that are on screen together: each menu's, and the rest of each template's."""
    for path in sorted(ROOT.glob("src/**/*.ui")):
        scopes = defaultdict(list)
        for top in ElementTree.parse(path).getroot():
            scope = f"{path.name} {top.get('id')}" if top.tag == "menu" else path.name
            scopes[scope] += [item for item in top.iter() if item.get("translatable") and "_" in item.text]
        yield from scopes.items()


class Mnemonics(unittest.TestCase):
    def test_are_kept_and_distinct(self):
        scopes = list(list_scopes())
        self.assertGreater(sum(len(labels) for _, labels in scopes), 80)

        for language, catalog in list_catalogs():
            faults = []
            for scope, labels in scopes:
                by_key = defaultdict(set)
                for label in labels:
                    context = label.get("context")
                    text = catalog.pgettext(context, label.text) if context else catalog.gettext(label.text)
                    # A letter with an accent takes a dead key, which a mnemonic cannot have.
                    if key := re.search(r"_([a-z0-9])", text.lower()):
                        by_key[key[1]].add(text)
                    else:
                        faults.append((scope, text))
                faults += [(scope, sorted(texts)) for texts in by_key.values() if len(texts) > 1]
            with self.subTest(language):
                self.assertEqual(faults, [])
