"""Learn of other processes' commands through PostgreSQL's LISTEN."""

import contextlib
import re
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import connection

from tournaments.commands.journal import CHANNEL, PROCESS

_NOTICE = re.compile(r"(\d+) (\w+) (\d+)")
_RETRY_SECONDS = 1
_CHECK_SECONDS = 15  # A dead connection raises no error until it is used.


def start(on_command: Callable[[int, int], None]) -> None:
    threading.Thread(target=_listen, args=[on_command], name="listener", daemon=True).start()


def _listen(on_command: Callable[[int, int], None]) -> None:
    """Listen, and reconnect after errors. Meanwhile the hub polls once a second."""
    import psycopg  # It is imported here because a laptop may not have libpq.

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
