"""Keep every running level where it was when the system clock is set back."""

import contextlib
import logging
import threading
import time
from datetime import timedelta
from functools import partial
from typing import TypedDict

from django.core.signals import request_started
from django.db import connection

from common import system_clock
from common.tokens import new_secret
from players import penalties
from tournaments.access import roles
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.journal import Origin
from tournaments.commands.registry import SERVER_ONLY, Final, command
from tournaments.models import Tournament

_LOOK_SECONDS = 0.25
_SAME_JUMP = timedelta(seconds=5)
_logger = logging.getLogger(__name__)


class _AlreadyDone(Exception):
    pass


_looking = threading.Lock()


def watch() -> None:
    """Check the system clock now, before each request, and from a background thread."""
    check()
    # A request cannot leave it to the thread: a clock command that ran first would store the error.
    request_started.connect(_look_if_set_back)
    threading.Thread(target=_watch, name="clock-jumps", daemon=True).start()


def check() -> None:
    """If the system clock has gone back since the last check, correct the tournaments' clocks."""
    with _looking:
        jump, reading = system_clock.compare()
        if jump:
            try:
                _set_back_all(jump.lost, unseen_since=jump.unseen_since)
            except Exception:
                _logger.exception("The system clock went back, and the levels could not follow")
        system_clock.accept(reading)


def _watch() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        check()
        connection.close()


def _look_if_set_back(**_: object) -> None:
    if system_clock.is_set_back():
        check()


def _set_back_all(lost: timedelta, *, unseen_since: float) -> None:
    # Include those that have not started. Otherwise one that starts now could be corrected by
    # another process that notices the same jump later.
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    shift = partial(set_back, lost=lost, unseen_since=unseen_since)
    for tournament in unfinished.values_list("pk", flat=True):
        with contextlib.suppress(_AlreadyDone):
            origin = Origin(new_secret(), role=roles.SERVER)
            journal.run(tournament, "set_back", shift, origin=origin, request=None)


class ClockJump(TypedDict):
    seconds: int


@command(
    "set_back",
    form=None,
    undo=Final("Add or take off time on the Clock tab."),
    describe="The computer's clock went back {seconds:,} seconds, and the level kept its time",
    roles=SERVER_ONLY,
)
def set_back(context: Context, *, lost: timedelta, unseen_since: float) -> ClockJump:
    tournament = context.tournament
    # Every web process notices the same jump, sooner or later. Only the first corrects for it.
    earliest = context.now - _SAME_JUMP - timedelta(seconds=time.monotonic() - unseen_since)
    if tournament.commands.filter(kind="set_back", at__range=(earliest, context.now)):
        raise _AlreadyDone
    if tournament.clock_since:
        tournament.clock_since -= lost
    if tournament.penalties_on_wall_time:
        penalties.shift(tournament, -(lost // timedelta(milliseconds=1)))
    tournament.called_scene = tournament.announcement = tournament.spotlight = None
    return {"seconds": round(lost.total_seconds())}
