"""Hear of other processes' commands, by PostgreSQL's LISTEN."""

import contextlib
import re
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import connection

from tournaments.journal import CHANNEL, PROCESS

_NOTICE = re.compile(r"(\d+) (\w+) (\d+)")
_RETRY_SECONDS = 1
_CHECK_SECONDS = 15  # A connection whose other end has vanished says nothing until it is used.


def start(on_command: Callable[[int, int], None]) -> None:
    threading.Thread(target=_listen, args=[on_command], name="listener", daemon=True).start()


def _listen(on_command: Callable[[int, int], None]) -> None:
    """While it is cut off, the hub's poll keeps the screens within a second."""
    import psycopg  # Only here: on a laptop it may have no libpq to load.

    options: dict[str, Any] = connection.get_connection_params()
    options["application_name"] = "shuffleup listener"
    while True:
        with (
            contextlib.suppress(psycopg.Error),
            psycopg.connect(**options, autocommit=True) as link,
        ):
            while True:
                link.execute(f"LISTEN {CHANNEL}")
                for notice in link.notifies(timeout=_CHECK_SECONDS):
                    if (said := _NOTICE.fullmatch(notice.payload)) and said[2] != PROCESS:
                        on_command(int(said[1]), int(said[3]))
        time.sleep(_RETRY_SECONDS)
