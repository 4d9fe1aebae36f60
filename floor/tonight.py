"""Which tournaments are being played now, which are planned, and which were left unfinished."""

from datetime import datetime, time, timedelta
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from tournaments.access.roles import SERVER
from tournaments.models import Command, League, Tournament

_IDLE_AFTER = timedelta(hours=12)
_LONGEST_NIGHT = timedelta(hours=18)
_RESULTS_STAY_FOR = timedelta(hours=6)
_DOORS_OPEN = timedelta(hours=6)  # before a start that is just after midnight
_DAY_AND_SMALL_HOURS = timedelta(hours=30)


def unfinished(now: datetime) -> list[Tournament]:
    """Return the tournaments that are in use, or have not started yet."""
    return list(_unfinished().filter(Q(used__gt=now - _IDLE_AFTER) | Q(started_at=None)))


def is_later(tournament: Tournament, now: datetime) -> bool:
    """Whether it is planned for a later day, and so is not tonight's."""
    return (
        not tournament.started_at and (since := _due_since(tournament)) is not None and now < since
    )


def since(tournament: Tournament, now: datetime) -> datetime:
    """Return when it became tonight's: when it was created, or else when its day came."""
    due = _due_since(tournament)
    return max(due, tournament.created_at) if due and due <= now else tournament.created_at


def coming(now: datetime) -> list[Tournament]:
    """Return the nights that are planned for today or later and have not started, soonest first."""
    planned = Tournament.objects.filter(started_at=None, finished_at=None).exclude(
        planned_date=None
    )
    nights = [night for night in planned if now < _midnight(night) + _DAY_AND_SMALL_HOURS]
    return sorted(nights, key=lambda night: (_start_of(night), night.pk))


def of_league(league: League, now: datetime) -> Tournament | None:
    """Return the league's newest tournament that is in use, or is ready and not for a later day."""
    nights = (night for night in reversed(unfinished(now)) if not is_later(night, now))
    return next((night for night in nights if night.league_id == league.pk), None)


def is_abandoned(tournament: Tournament, now: datetime) -> bool:
    return _unfinished().filter(pk=tournament.pk, used__lte=now - _IDLE_AFTER).exists()


def has_a_running_clock(now: datetime) -> bool:
    """Whether a clock is running, other than in a tournament that was left unfinished."""
    return _unfinished().filter(used__gt=now - _IDLE_AFTER).exclude(clock_since=None).exists()


def likeliest(now: datetime) -> list[Tournament]:
    """Return the tournament that a TV should show. Two are returned if it is in doubt."""
    planned = coming(now)
    later = [night.pk for night in planned if is_later(night, now)]
    rows = _unfinished().exclude(pk__in=later)
    in_use = rows.filter(Q(used__gt=now - _IDLE_AFTER) | Q(pk__in=[night.pk for night in planned]))
    newest = (
        Tournament.objects.exclude(pk__in=later).order_by("-created_at").values("created_at")[:1]
    )
    choices = (
        in_use.filter(started_at__gt=now - _LONGEST_NIGHT),
        in_use,
        Tournament.objects.filter(finished_at__gt=now - _RESULTS_STAY_FOR),
        # Prepared on an earlier day, or stopped on one with nothing newer since.
        rows.filter(Q(started_at=None) | Q(used__gte=Subquery(newest))),
    )
    return next(filter(None, (list(each[:2]) for each in choices)), [])


def _midnight(tournament: Tournament) -> datetime:
    return datetime.combine(tournament.planned_date or tournament.day, time(), tournament.zone)


def _start_of(tournament: Tournament) -> datetime:
    return tournament.planned_start or _midnight(tournament)


def _due_since(tournament: Tournament) -> datetime | None:
    """Return the moment from which a planned night counts as tonight's."""
    if start := tournament.planned_start:
        return min(_midnight(tournament), start - _DOORS_OPEN)
    return _midnight(tournament) if tournament.planned_date else None


def _unfinished() -> QuerySet[Any]:
    """Return the unfinished tournaments, each annotated with when somebody last `used` it."""
    commands = Command.objects.filter(tournament=OuterRef("pk")).exclude(role=SERVER)
    used = Subquery(commands.order_by("-sequence").values("at")[:1])
    return Tournament.objects.filter(finished_at=None).annotate(used=used).order_by("pk")
