"""Which tournaments are being played now, and which were left unfinished on an earlier day."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from tournaments.access.roles import SERVER
from tournaments.models import Command, League, Tournament

_IDLE_AFTER = timedelta(hours=12)
_LONGEST_NIGHT = timedelta(hours=18)
_RESULTS_STAY_FOR = timedelta(hours=6)


def unfinished(now: datetime) -> list[Tournament]:
    """Return the tournaments that are in use, or have not started yet."""
    return list(_unfinished().filter(Q(used__gt=now - _IDLE_AFTER) | Q(started_at=None)))


def of_league(league: League, now: datetime) -> Tournament | None:
    """Return the league's newest tournament that is in use, or has not started yet."""
    return next(
        (night for night in reversed(unfinished(now)) if night.league_id == league.pk), None
    )


def is_abandoned(tournament: Tournament, now: datetime) -> bool:
    return _unfinished().filter(pk=tournament.pk, used__lte=now - _IDLE_AFTER).exists()


def likeliest(now: datetime) -> list[Tournament]:
    """Return the tournament that a TV should show. Two are returned if it is in doubt."""
    rows = _unfinished()
    in_use = rows.filter(used__gt=now - _IDLE_AFTER)
    newest = Tournament.objects.order_by("-created_at").values("created_at")[:1]
    choices = (
        in_use.filter(started_at__gt=now - _LONGEST_NIGHT),
        in_use,
        Tournament.objects.filter(finished_at__gt=now - _RESULTS_STAY_FOR),
        # Prepared on an earlier day, or stopped on one with nothing newer since.
        rows.filter(Q(started_at=None) | Q(used__gte=Subquery(newest))),
    )
    return next(filter(None, (list(each[:2]) for each in choices)), [])


def _unfinished() -> QuerySet[Any]:
    """Return the unfinished tournaments, each annotated with when somebody last `used` it."""
    commands = Command.objects.filter(tournament=OuterRef("pk")).exclude(role=SERVER)
    used = Subquery(commands.order_by("-sequence").values("at")[:1])
    return Tournament.objects.filter(finished_at=None).annotate(used=used).order_by("pk")
