#!/usr/bin/env python3
"""Start Shuffle Up from a checkout, with nothing installed but Python.

python3 run.py [ARGS]   runs `shuffleup ARGS`; with none, it serves
python3 run.py test     runs the tests; further arguments go to pytest
python3 run.py bench    runs the benchmarks, or those that are named
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# One worker more than there are cores, since the browser tests spend their time waiting.
ALL_TESTS_AT_ONCE = ("-n", str(min((os.cpu_count() or 1) + 1, 6)), "--dist", "worksteal")


def make_environment() -> None:
    # The mark is written last, so an attempt that was cut short is started afresh.
    mark = VENV / "ready"
    if mark.exists() and PYTHON.exists():
        return
    print("Setting up Shuffle Up. This needs the internet once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit(
            f"Could not make {VENV}. Check that you may write there; "
            "on Debian or Ubuntu, also install the python3-venv package."
        )
    mark.touch()


def install(name: str) -> None:
    requirements, stamp = ROOT / name, VENV / f"{name}.sha256"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing what {name} lists...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(requirements)], stdout=sys.stderr):
        sys.exit("Could not install the packages. Check the internet connection and try again.")
    stamp.write_text(digest)


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals reach the program itself."""
    os.environ["PYTHONPATH"] = str(ROOT)
    # -P: a folder named `tables` or `players` where the user stands must not shadow ours.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # The child gets Ctrl-C too, and ends.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Shuffle Up needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    make_environment()
    install("requirements.txt")
    if arguments[:1] in (["test"], ["bench"]):
        install("requirements-dev.txt")
        os.chdir(ROOT)
        if arguments[0] == "bench":
            install("requirements-club.txt")
            become("benchmarks", *arguments[1:])
        become("pytest", *(arguments[1:] or ALL_TESTS_AT_ONCE))
    # So that the advice in messages and on pages can be typed as it stands.
    os.environ["SHUFFLEUP_STARTED_AS"] = f"{'py' if os.name == 'nt' else 'python3'} run.py"
    become("shuffleup", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
