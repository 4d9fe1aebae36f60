"""Keep every running level where it was when the system clock is set back."""

import contextlib
import logging
import threading
import time
from datetime import timedelta
from functools import partial

from django.core.signals import request_started
from django.db import connection

from common import system_clock
from common.tokens import new_secret
from players import penalties
from tournaments import journal
from tournaments.access import roles
from tournaments.context import Context
from tournaments.journal import Details, Origin
from tournaments.models import Tournament

_LOOK_SECONDS = 0.25
_SAME_JUMP = timedelta(seconds=5)
_logger = logging.getLogger(__name__)


class _AlreadyDone(Exception):
    pass


_looking = threading.Lock()


def watch() -> None:
    look()
    # A clock command on the old anchor would store the error, so no request waits for the thread.
    request_started.connect(_look_if_set_back)
    threading.Thread(target=_watch, name="timekeeper", daemon=True).start()


def look() -> None:
    with _looking:
        jump, reading = system_clock.compare()
        if jump:
            try:
                _set_back(jump.lost, unseen_since=jump.unseen_since)
            except Exception:
                _logger.exception("The system clock went back, and the levels could not follow")
        system_clock.accept(reading)


def _watch() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        look()
        connection.close()


def _look_if_set_back(**_: object) -> None:
    if system_clock.is_set_back():
        look()


def _set_back(lost: timedelta, *, unseen_since: float) -> None:
    # Those not yet started too, lest one that starts now be moved by a process that looks later.
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    shift = partial(_shift, lost=lost, unseen_since=unseen_since)
    for tournament in unfinished.values_list("pk", flat=True):
        with contextlib.suppress(_AlreadyDone):
            origin = Origin(new_secret(), role=roles.SERVER)
            journal.run(tournament, "set_back", shift, origin=origin, request=None)


def _shift(context: Context, *, lost: timedelta, unseen_since: float) -> Details:
    tournament = context.tournament
    # Every web process on the machine sees the same jump, however late.
    earliest = context.now - _SAME_JUMP - timedelta(seconds=time.monotonic() - unseen_since)
    if tournament.commands.filter(kind="set_back", at__range=(earliest, context.now)):
        raise _AlreadyDone
    if tournament.clock_since:
        tournament.clock_since -= lost
    if tournament.penalties_on_wall_time:
        penalties.shift(tournament, -(lost // timedelta(milliseconds=1)))
    tournament.called_scene = tournament.announcement = tournament.spotlight = None
    return {"seconds": round(lost.total_seconds())}
