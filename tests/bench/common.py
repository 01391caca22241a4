"""What the benchmarks of the engine and of the window share."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ALEA_BENCH_BUILD", ROOT / "_build-bench")).resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "alea"


def provide(*needs):
    """Installs what the tests need, and these: each a package and a check, as in common.sh."""
    subprocess.run(["bash", "-c", '. "$0"; provide "${test_needs[@]}" "$@"', ROOT / "build-aux/common.sh", *needs],
                   check=True)


def build(*targets):
    """Makes the targets in a release build, and returns their paths."""
    provide()
    if not (BUILD / "build.ninja").exists():
        subprocess.run(["meson", "setup", BUILD, ROOT, "--buildtype=release"], check=True,
                       stdout=subprocess.DEVNULL)
    done = subprocess.run(["ninja", "-C", BUILD, *targets], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(done.stdout)
    return [BUILD / target for target in targets]


def describe_machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores, "
            f"load {os.getloadavg()[0]:.1f}")


def verdict(is_met):
    return "met" if is_met else "MISSED"
