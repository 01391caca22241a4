"""Writes the C file that bundled.h describes. Usage: embed.py OUTPUT EXAMPLE_FILE GAME_FILE…

A GResource would need GIO, which this layer does without.
"""

import json
import sys
from pathlib import Path


def load(file: str) -> dict:
    return json.loads(Path(file).read_text(encoding="utf-8"))


def quote(value: dict | str) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    escaped = "".join(chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}"
                      for byte in text.encode())
    return f'"{escaped}"'


def write_row(game: dict) -> str:
    parts = [quote(game.pop(name)) if name in game else "0" for name in ("sheet", "creature", "effects", "builders")]
    return f"  {{ {quote(game['id'])}, {quote(game)}, {', '.join(parts)} }},"


def main(output: str, example: str, *files: str) -> None:
    rows = [write_row(load(file)) for file in files]
    Path(output).write_text("\n".join([
        '#include "games/bundled.h"', "",
        f"const char alea_bundled_example[] = {quote(load(example))};", "",
        "const AleaBundledGame alea_bundled_games[] = {", *rows, "  { 0 },", "};", ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
