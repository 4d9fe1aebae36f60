"""Waits that give up. A stream's heartbeats would keep a plain read going for ever."""

import threading
from concurrent.futures import Future

from tests.services import PATIENCE_SECONDS


def first(items, condition=lambda item: True):
    """Of an iterator that blocks."""
    found = Future()

    def look():
        try:
            found.set_result(next(filter(condition, items)))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=look, daemon=True).start()
    return found.result(PATIENCE_SECONDS)


def showing(snapshots, answer):
    """The first snapshot that takes in the command with this answer."""
    return first(snapshots, lambda snapshot: snapshot["sequence"] >= answer["command"])
