"""Our own command line: as messages and pages tell the user to type it, and as we run it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

IS_PACKAGED = getattr(sys, "frozen", False)  # in the folder that `run.py package` builds
TERMINAL = "Command Prompt" if os.name == "nt" else "a terminal"  # PowerShell quotes differently.


def _quoted(path: str | Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


COMMAND = (
    _quoted(sys.executable) if IS_PACKAGED else os.environ.get("SHUFFLEUP_STARTED_AS", "shuffleup")
)


def typed(words: str, data_dir: Path) -> str:
    """Return the full command. It names the data folder, or it would act on the default one."""
    return f"{COMMAND} {words} --data-dir {_quoted(data_dir)}"


def for_a_visitor(request: HttpRequest, words: str) -> str:
    """Return the command for somebody who is not signed in. Only localhost sees the real paths."""
    is_here = request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
    if is_here and "X-Forwarded-For" not in request.headers:
        return typed(words, settings.DATA_DIR)
    return f"shuffleup {words} --data-dir THE_SERVERS_DATA_FOLDER"


def needs_database_url() -> bool:
    """Whether a command also needs DATABASE_URL. It holds a password, so advice never shows it."""
    return bool(os.environ.get("DATABASE_URL"))


def run_ourselves(*arguments: str, variables: Mapping[str, str]) -> str:
    """Run one of our commands in a new process. Return its error, or "" if it succeeds."""
    # With -P, a folder named `tables` or `players` in the current directory cannot shadow ours.
    program = [sys.executable] if IS_PACKAGED else [sys.executable, "-P", "-m", "shuffleup"]
    done = subprocess.run(
        [*program, *arguments],
        env={**variables, "PYTHONPATH": str(Path(__file__).resolve().parent.parent)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("Error: ")
    return last_line or "It was stopped." if done.returncode else ""
