"""Build the shell commands that messages and pages tell the user to run."""

import os
import shlex
import sys
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

IS_PACKAGED = getattr(sys, "frozen", False)  # in the folder that `run.py package` builds


def _quoted(path: str | Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


COMMAND = (
    _quoted(sys.executable) if IS_PACKAGED else os.environ.get("SHUFFLEUP_STARTED_AS", "shuffleup")
)
# With -P, a folder named `tables` or `players` in the current directory cannot shadow ours.
PROGRAM = (sys.executable,) if IS_PACKAGED else (sys.executable, "-P", "-m", "shuffleup")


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
