"""Look after the laptop while it serves: follow its address, and keep it awake during play."""

import contextlib
import itertools
import logging
import threading
from collections.abc import Iterator

import click
from django.conf import settings
from django.db import connection
from django.utils import timezone

from common import network
from floor import tonight
from screens import links

_LOOK_SECONDS = 2
_LOOKS_BETWEEN_CLOCKS = 5  # A laptop waits minutes before it sleeps.
_logger = logging.getLogger(__name__)


class Wakefulness:
    """Holds the system's request not to sleep, for as long as a clock is running."""

    def __init__(self) -> None:
        self.is_held = False
        self._holding = contextlib.ExitStack()

    def update(self) -> None:
        is_wanted = tonight.has_a_running_clock(timezone.now())
        if is_wanted and not self.is_held:
            self._hold()
        elif not is_wanted:
            self.release()

    def _hold(self) -> None:
        from wakepy import keep  # It costs memory, so it waits until a clock runs.

        self.is_held = True  # Where it fails, it is not tried again until the clock next starts.
        self._holding.enter_context(keep.running(on_fail="pass"))

    def release(self) -> None:
        self.is_held = False
        self._holding.close()


@contextlib.contextmanager
def looked_after(*, is_first_process: bool) -> Iterator[None]:
    stopping = threading.Event()
    is_in_charge = is_first_process and not settings.IS_PUBLIC
    thread = threading.Thread(
        target=_watch, args=[stopping, is_in_charge], name="laptop", daemon=True
    )
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(1)


def _watch(stopping: threading.Event, is_in_charge: bool) -> None:
    wakefulness, told = Wakefulness(), links.server_urls()[:1]
    for look in itertools.count():
        if stopping.wait(_LOOK_SECONDS):
            break
        try:
            network.look_again()
            if is_in_charge and (urls := links.server_urls()[:1]) and urls != told:
                told = urls
                click.echo(f"This computer has a new address. On the TV, open {urls[0]}/tv")
            if is_in_charge and look % _LOOKS_BETWEEN_CLOCKS == 0:
                wakefulness.update()
        except Exception:  # Play needs none of this, and the next look may succeed.
            _logger.debug("Could not look after the laptop", exc_info=True)
        connection.close()
    wakefulness.release()
