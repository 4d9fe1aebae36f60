"""Notice the system clock being set back, and keep every running level where it was.

A jump forward cannot be told from a laptop's sleep, through which the levels are meant to run.
"""

import contextlib
import logging
import threading
import time
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.core.signals import request_started
from django.db import connection
from django.utils import timezone

from players import penalties
from poker.refusal import Refusal
from tournaments import journal
from tournaments.journal import Context, Details, Origin
from tournaments.models import Tournament, new_secret

_LOOK_SECONDS = 0.25
_TOLERANCE = timedelta(seconds=2)
_SAME_JUMP = timedelta(seconds=5)
_logger = logging.getLogger(__name__)


class _AlreadyDone(Exception):
    pass


class _Reading(NamedTuple):
    wall: datetime
    steady: float


_looking = threading.Lock()
_last: _Reading | None = None  # It moves on only once the levels have followed a jump.


def watch() -> None:
    look()
    # A clock command on the old anchor would store the error, so no request waits for the thread.
    request_started.connect(_look_if_set_back)
    threading.Thread(target=_watch, name="timekeeper", daemon=True).start()


def look() -> None:
    global _last
    with _looking:
        before, (lost, reading) = _last, _compare()
        if before and lost > _TOLERANCE:
            try:
                _set_back(lost, unseen_since=before.steady)
            except Exception:
                _logger.exception("The system clock went back, and the levels could not follow")
        _last = reading


def require_steady() -> None:
    """For a command that holds the lock, and may have waited for it through a jump."""
    if _is_set_back():
        raise Refusal("The computer's clock has just been changed. Try again.")


def _watch() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        look()
        connection.close()


def _look_if_set_back(**_: object) -> None:
    if _is_set_back():
        look()


def _is_set_back() -> bool:
    return _compare()[0] > _TOLERANCE


def _compare() -> tuple[timedelta, _Reading]:
    """The time that the system clock has lost since the last look, and a new reading."""
    # Read in this order, a pause of this thread between two readings cannot look like a jump.
    last, steady = _last, time.monotonic()
    reading = _Reading(timezone.now(), time.monotonic())
    if last is None:
        return timedelta(), reading
    return last.wall + timedelta(seconds=steady - last.steady) - reading.wall, reading


def _set_back(lost: timedelta, *, unseen_since: float) -> None:
    # Those not yet started too, lest one that starts now be moved by a process that looks later.
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    shift = partial(_shift, lost=lost, unseen_since=unseen_since)
    for tournament in unfinished.values_list("pk", flat=True):
        with contextlib.suppress(_AlreadyDone):
            origin = Origin(new_secret(), role="server")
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
