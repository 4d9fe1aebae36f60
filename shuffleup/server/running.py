"""Which server is running on a data folder.

Each server keeps a note in `running/`, and holds a lock beside it. The system releases the lock
when the process ends, however it ends, so a note that is left behind is never believed.
"""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import filelock


class Note(NamedTuple):
    local_url: str
    public_url: str  # only if it does not follow this machine's address
    port: int
    version: str


@contextlib.contextmanager
def noted(folder: Path, note: Note) -> Iterator[None]:
    path = folder / "running" / f"{note.port}.json"
    with contextlib.ExitStack() as cleanup:
        with contextlib.suppress(OSError):  # A full disk must not keep the clock off the TV.
            path.parent.mkdir(exist_ok=True)
            cleanup.enter_context(_lock(path))
            path.write_text(json.dumps(note._asdict()))
        yield


def find(folder: Path) -> Note | None:
    """Return the note of a server that is running. Hold the folder's `setup_lock` for this."""
    for path in sorted(folder.glob("running/*.json")):
        try:
            with _lock(path):
                path.unlink()
        except filelock.Timeout:
            with contextlib.suppress(ValueError):  # The disk was full when it was written.
                note = json.loads(path.read_text())
                return Note(*(note[name] for name in Note._fields))
    return None


def _lock(note: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(note.with_suffix(".lock"), blocking=False)
