#!/usr/bin/env python3
"""Start Shuffle Up from a checkout, with nothing installed but Python.

python3 run.py [ARGS]   runs `shuffleup ARGS`; with none, it starts the server
python3 run.py test     runs the tests; further arguments go to pytest
python3 run.py bench    runs the benchmarks, or those that are named
python3 run.py package  builds dist/shuffleup, a folder that runs without Python
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import shlex
import signal
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = ROOT / ".venv.unfinished"  # exists while the environment is being made or changed
OPTIONAL_REQUIREMENTS = "requirements-speed.txt"  # It is tried once, and may fail.
EXTRA_REQUIREMENTS = {
    "test": ["requirements-dev.txt"],
    "bench": ["requirements-dev.txt", "requirements-club.txt"],
    "package": ["requirements-package.txt"],
}
# One worker more than there are cores, since the tests of real servers spend time waiting.
USUAL_TESTS = ("--one-night", "-n", str(min((os.cpu_count() or 1) + 1, 6)), "--dist", "worksteal")


def set_up(lists: list[str]) -> None:
    """Create the virtual environment if necessary, and install these requirements files in it."""
    if environment_works() and all(map(is_installed, lists)):
        return
    with setup_lock():
        if not environment_works():
            make_environment()
        for name in lists:
            if not is_installed(name):
                install(name)


def environment_works() -> bool:
    """Check that the environment can import its packages, which fails after a Python upgrade.

    Making a new environment needs the internet. So one that works is kept, even if another
    Python runs this script or the folder has been moved.
    """
    wanted = "pip, click" if stamp("requirements.txt").exists() else "pip"
    try:
        probe = subprocess.run([PYTHON, "-I", "-c", f"import {wanted}"], capture_output=True)
    except OSError:
        return False
    return not UNFINISHED.exists() and probe.returncode == 0


@contextlib.contextmanager
def setup_lock() -> Iterator[None]:
    """Wait for any other run.py. SQLite's lock works on every system, and ends with its process."""
    try:
        lock = sqlite3.connect(ROOT / ".venv.lock", timeout=3600)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        sys.exit(f"Could not set up in {ROOT}: {error}. Check that you may write there.")
    with contextlib.closing(lock):
        yield


def make_environment() -> None:
    print("Setting up Shuffle Up. This needs the internet once.", file=sys.stderr)
    UNFINISHED.touch()
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit(
            f"Could not make {VENV}. Check that you may write there; "
            "on Debian or Ubuntu, also install the python3-venv package."
        )
    UNFINISHED.unlink()


def stamp(name: str) -> Path:
    return VENV / f"{name}.sha256"


def digest(name: str) -> str:
    return hashlib.sha256((ROOT / name).read_bytes()).hexdigest()


def is_installed(name: str) -> bool:
    return stamp(name).exists() and stamp(name).read_text() == digest(name)


def install(name: str) -> None:
    print(f"Installing what {name} lists...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    stamp(name).unlink(missing_ok=True)
    UNFINISHED.touch()  # An interrupted pip may leave half a package, and later think it whole.
    errors = subprocess.DEVNULL if name == OPTIONAL_REQUIREMENTS else None
    status = subprocess.call([*pip, "-r", str(ROOT / name)], stdout=sys.stderr, stderr=errors)
    if status >= 0:
        UNFINISHED.unlink()
    if status < 0 or (status and name != OPTIONAL_REQUIREMENTS):
        sys.exit("Could not install the packages. Check the internet connection and try again.")
    stamp(name).write_text(digest(name))


def started_as() -> str:
    """The command that starts this script. Messages and pages quote it in their advice."""
    if Path(sys.argv[0]).is_absolute():  # as after a double click, when no terminal is open here
        words = [sys.executable, str(ROOT / "run.py")]
    else:
        script = "run.py" if Path.cwd() == ROOT else str(ROOT / "run.py")
        words = ["py", "-3", script] if os.name == "nt" else ["python3", script]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def exec_module(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals reach the program itself."""
    os.environ["PYTHONPATH"] = str(ROOT)
    # With -P, a folder named `tables` or `players` in the current directory cannot shadow ours.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # The child gets Ctrl-C too, and ends.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def package(options: list[str]) -> None:
    """Build the folder. Any options, such as `--distpath FOLDER`, go to PyInstaller."""
    print("Building Shuffle Up. This takes a few minutes.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        builder = [str(PYTHON), "-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR"]
        folders = ["--workpath", scratch, "--distpath", str(ROOT / "dist")]
        if subprocess.call([*builder, *folders, *options, str(ROOT / "bundle/shuffleup.spec")]):
            sys.exit("Could not build it. The lines above say why.")
    built = "the folder `shuffleup`" if options else ROOT / "dist" / "shuffleup"
    print(f"Built {built}. Copy that whole folder, and start the `shuffleup` program in it.")


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Shuffle Up needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    extras = EXTRA_REQUIREMENTS.get("".join(arguments[:1]), [])
    set_up(["requirements.txt", OPTIONAL_REQUIREMENTS, *extras])
    if arguments[:1] == ["package"]:
        return package(arguments[1:])
    if arguments[:1] in (["test"], ["bench"]):
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # They start the product many times.
        if arguments[0] == "bench":
            exec_module("benchmarks", *arguments[1:])
        exec_module("pytest", *(arguments[1:] or USUAL_TESTS))
    os.environ["SHUFFLEUP_STARTED_AS"] = started_as()
    exec_module("shuffleup", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
