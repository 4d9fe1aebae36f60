"""Notice the system clock being set back, and keep every running level where it was.

A jump forward cannot be told from a laptop's sleep, through which the levels are meant to run.
"""

import contextlib
import logging
import threading
import time
from datetime import timedelta
from functools import partial

from django.db import connection
from django.db.models import F
from django.utils import timezone

from players.models import Penalty
from tournaments import journal
from tournaments.journal import Context, Details, Origin
from tournaments.models import Tournament, new_secret

_LOOK_SECONDS = 0.25
_TOLERANCE = timedelta(seconds=2)
_SAME_JUMP = timedelta(seconds=5)
_logger = logging.getLogger(__name__)


class _AlreadyDone(Exception):
    pass


def watch() -> None:
    threading.Thread(target=_watch, name="timekeeper", daemon=True).start()


def _watch() -> None:
    wall, steady = timezone.now(), time.monotonic()
    while True:
        time.sleep(_LOOK_SECONDS)
        # Read in this order, a pause of this thread between two readings cannot look like a jump.
        expected = wall + timedelta(seconds=time.monotonic() - steady)
        wall, steady = timezone.now(), time.monotonic()
        if (lost := expected - wall) > _TOLERANCE:
            try:
                set_back(lost)
            except Exception:
                _logger.exception("The system clock went back, and the levels could not follow")
            finally:
                connection.close()


def set_back(lost: timedelta) -> None:
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    for tournament in running.values_list("pk", flat=True):
        with contextlib.suppress(_AlreadyDone):
            origin = Origin(new_secret(), role="server")
            journal.run(
                tournament, "set_back", partial(_shift, lost=lost), origin=origin, request=None
            )


def _shift(context: Context, *, lost: timedelta) -> Details:
    tournament, milliseconds = context.tournament, lost // timedelta(milliseconds=1)
    # Every web process on the machine sees the same jump.
    if tournament.commands.filter(
        kind="set_back", at__range=(context.now - _SAME_JUMP, context.now)
    ):
        raise _AlreadyDone
    if tournament.clock_since:
        tournament.clock_since -= lost
    if tournament.penalties_on_wall_time:
        given = Penalty.objects.filter(entry__tournament=tournament)
        given.update(start_ms=F("start_ms") - milliseconds, lifted_ms=F("lifted_ms") - milliseconds)
    tournament.called_scene = tournament.announcement = tournament.spotlight = None
    return {"seconds": round(lost.total_seconds())}
