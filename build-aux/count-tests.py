"""Prints how many tests passed and how many failed, from Meson's log of a run."""

import json
import re
import sys
from pathlib import Path


def count(program: dict[str, str]) -> tuple[int, int]:
    output = program.get("stdout", "")
    passed = len(re.findall(r"^ok (?!.*# SKIP)", output, re.MULTILINE))
    failed = len(re.findall(r"^not ok ", output, re.MULTILINE))

    # A program may be a single test, or may crash before it says which test failed.
    if program["result"] == "SKIP":
        return 0, 0
    if program["result"] == "OK":
        return max(passed, 1), failed
    return passed, max(failed, 1)


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    counts = [count(json.loads(line)) for line in lines]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))


if __name__ == "__main__":
    main()
