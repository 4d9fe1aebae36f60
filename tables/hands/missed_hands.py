"""Work out where hands were played that nobody entered, so the button and stacks are stale."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet

from common.compiled_queries import first, prepared
from players.models import Elimination, Entry
from tables import seats
from tables.hands import following, stored_hands
from tables.models import Hand, Table
from tournaments.commands.journal import in_effect
from tournaments.models import Command, Tournament
from tournaments.read_cache import cached

_A_HAND = timedelta(minutes=2)
_IDLE = timedelta(minutes=15)  # of play with nothing entered, at a table that follows the hands
_UP_TO_DATE_KINDS = ("deal", "act", "pick_up")


def at_table(tournament: Tournament, table: Table, last: Hand | None, now: datetime) -> bool:
    """Whether the table has missed hands. `last` is its latest hand."""
    if tournament.status != Tournament.Status.RUNNING or not tournament.started_at:
        return False
    if last and last.status == Hand.Status.OPEN:
        return False
    allowed = _IDLE if following.is_followed(tournament, table, last) else _A_HAND
    if _time_unseen(tournament, table, last, now) > allowed:
        return True
    sequence, at = first(_last_entered(tournament, table.number)) or (0, tournament.started_at)
    return bool(
        _untracked_busts(tournament, table.number, sequence)
        or _followed_again(tournament, table.number, at + _A_HAND)
    )


@cached
def tables_behind(tournament: Tournament, now: datetime) -> set[int]:
    """Return the numbers of the tables that have missed hands, among those that follow them."""
    followed = following.followed_tables(tournament)
    return _among(tournament, followed, now) if followed else set()


def tables_in_step(tournament: Tournament, numbers: Iterable[int]) -> set[int]:
    """Return those of these tables whose button was known at the time of the latest command."""
    followed = following.followed_tables(tournament).intersection(numbers)
    latest = first(_latest_command(tournament)) if followed else None
    return followed - _among(tournament, followed, latest[0]) if latest else set()


def forget_stacks(tournament: Tournament, leaving: dict[int, int], now: datetime) -> None:
    """Mark as uncounted those who leave a table that missed hands. `leaving` is tables by entry."""
    behind = _among(tournament, set(leaving.values()), now)
    if stale := [entry for entry, table in leaving.items() if table in behind]:
        Entry.objects.filter(pk__in=stale).update(is_uncounted=True)


def _among(tournament: Tournament, numbers: set[int], now: datetime) -> set[int]:
    tables = stored_hands.with_latest(seats.tables(tournament).filter(number__in=numbers))
    return {table.number for table, last in tables if at_table(tournament, table, last, now)}


def _time_unseen(
    tournament: Tournament, table: Table, last: Hand | None, now: datetime
) -> timedelta:
    """Return the time played, without breaks and pauses, since the table was last up to date."""
    picked_up = stored_hands.pick_up_since(table, last)
    then = picked_up["played_ms"] if picked_up else last.played_ms if last else 0
    played = tournament.clock_at(now).played_ms
    return timedelta(milliseconds=0 if then is None else played - then)


@prepared
def _latest_command(tournament: Tournament) -> QuerySet[Command, tuple[datetime]]:
    return Command.objects.filter(tournament=tournament).order_by("-sequence").values_list("at")[:1]


@prepared
def _last_entered(tournament: Tournament, table: int) -> QuerySet[Command, tuple[int, datetime]]:
    rows = in_effect(tournament).filter(table=table, kind__in=_UP_TO_DATE_KINDS)
    return rows.values_list("sequence", "at")[:1]


@prepared
def _untracked_busts(
    tournament: Tournament, table: int, after: int
) -> QuerySet[Elimination, tuple[int]]:
    # A disqualified player's chips leave play, and so change no other stack.
    out = Elimination.objects.filter(entry__tournament=tournament, entry__forfeit=None)
    return out.filter(table=table, hand=None, sequence__gt=after).values_list("pk")[:1]


@prepared
def _followed_again(
    tournament: Tournament, table: int, after: datetime
) -> QuerySet[Command, tuple[int]]:
    rows = Command.objects.filter(tournament=tournament, kind="follow_hands", at__gt=after)
    return rows.filter(table=table).values_list("pk")[:1]
