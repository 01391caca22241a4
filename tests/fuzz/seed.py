"""Fills a folder with a target's first inputs, and prints a dictionary of the words in its source.

Usage: seed.py TARGET FOLDER
"""

import json
import re
import shutil
import sys
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
TESTS = FUZZ.parent
SOURCE = TESTS.parent / "src"

# The files to start from, and the sources that know the format's words.
FILE_TARGETS = {
    "aliases": ([], ["store/library/aliases.c"]),
    "game": (["../data/games/*.json"], ["games/*.c", "sheet/sheet-json.c"]),
    "sheet": (["sheets/*.json"], ["sheet/*.c", "games/*.c"]),
    "table": ([], ["import/table/*.c", "sheet/range.c", "play/tables.c"]),
    "log": (["fixtures/*.jsonl"], ["play/*.c", "store/log/*.c"]),
    "encounter": ([], ["play/encounter/*.c", "sheet/*.c"]),
    "stat-block": (["import/stat-blocks/*.txt", "import/stat-blocks/*.md"], ["import/stat-block/*.c"]),
    "import": (["import/**/*.json"], ["import/**/*.c"]),
}


def list_notations():
    yield from (FUZZ / "corpus/notation.txt").read_text().splitlines()
    for cases in sorted(TESTS.glob("cases/*.jsonl")):
        for line in cases.read_text().splitlines():
            yield json.loads(line).get("notation", "")


def main(target, folder):
    folder.mkdir(parents=True, exist_ok=True)
    patterns, sources = FILE_TARGETS.get(target, ([], []))

    for pattern in [*patterns, f"fuzz/corpus/{target}/*"]:
        for path in TESTS.glob(pattern):
            shutil.copy(path, folder)
    if target == "sheet":
        sheet = json.loads((FUZZ / "corpus/sheet/everything.json").read_text())
        for path in SOURCE.parent.glob("data/games/*.json"):
            (folder / path.stem).write_text(json.dumps({**sheet, "rules": path.stem}))
    if target not in FILE_TARGETS:
        for number, notation in enumerate(list_notations()):
            (folder / f"case-{number}").write_bytes(notation.encode(errors="replace"))

    words = {"repeat(", "${a}", "@c", "$1", "1e308", "9007199254740993", "4294967296", "null"}
    for pattern in [*sources, "engine/notation/**/*.c", "engine/roll/arithmetic.c"]:
        for path in SOURCE.glob(pattern):
            words.update(re.findall(r'"([!#-\[\]-~]{2,24})"', path.read_text()))
    print(*(f'"{word}"' for word in sorted(words)), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
