"""Work out where hands were played that nobody entered, so the button and stacks are stale."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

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
_WORTH_SAVING = timedelta(seconds=30)  # so that most taps need no extra query
# An action is no fresh start, since it may belong to an old hand.
_FRESH_START_KINDS = ("deal", "misdeal", "pick_up")

_WithLatest = tuple[Table, Hand | None]  # a table and its latest hand


class _Start(NamedTuple):
    """A table's latest deal or pick-up, or else the start of the clock."""

    sequence: int
    at: datetime


def at_table(tournament: Tournament, table: Table, last: Hand | None, now: datetime) -> bool:
    """Whether the table has missed hands. `last` is its latest hand."""
    return bool(_behind(tournament, [(table, last)], now))


def has_untracked_bust(tournament: Tournament, table: Table, last: Hand | None) -> bool:
    """Whether chips are known to have moved in a hand that nobody entered."""
    return bool(_with_untracked_busts(tournament, _starts(tournament, [(table, last)])))


def was_left(tournament: Tournament, hand: Hand, now: datetime) -> bool:
    """Whether nothing was entered for so long, in this hand or since, that others were played."""
    return _time_since(tournament, hand.played_ms, now) > _IDLE


def keep_up(tournament: Tournament, hand: Hand, now: datetime) -> None:
    """Note that the hand is still being entered. One that was left stays as old as it was."""
    gap = _time_since(tournament, hand.played_ms, now)
    if hand.played_ms is None or _WORTH_SAVING < gap <= _IDLE:
        hand.played_ms = tournament.clock_at(now).played_ms
        hand.save(update_fields=["played_ms"])


def followed_between_hands(tournament: Tournament, entry: Entry) -> int | None:
    """Return the number of the player's table, if it follows the hands and is not in one."""
    chair = seats.chair_of(entry)
    if chair is None or chair.table not in following.followed_tables(tournament):
        return None
    is_playing = stored_hands.find_open(seats.find_table(tournament, chair.table))
    return None if is_playing else chair.table


@cached
def tables_behind(tournament: Tournament, now: datetime) -> set[int]:
    """Return the numbers of the tables that have missed hands, among those that follow them."""
    followed = following.tables_between_hands(tournament)  # A table in a hand is never behind.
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
    return _behind(tournament, tables, now)


def _behind(tournament: Tournament, tables: Iterable[_WithLatest], now: datetime) -> set[int]:
    """Return the numbers of those that have missed hands. They all share the same few queries."""
    if tournament.status != Tournament.Status.RUNNING:
        return set()
    idle, recent = set(), []
    for table, last in tables:
        if last and last.status == Hand.Status.OPEN:
            continue
        allowed = _IDLE if following.is_followed(tournament, table, last) else _A_HAND
        unseen = _time_unseen(tournament, table, last, now)
        if unseen > allowed or _time_only_timed(tournament, unseen, now) > _A_HAND:
            idle.add(table.number)
        else:
            recent.append((table, last))
    if not recent:
        return idle
    starts = _starts(tournament, recent)
    signs = _signs(tournament, min(start.at for start in starts.values()))
    with_gaps = {
        table.number
        for table, _ in recent
        if any(_shows_a_gap(tournament, table, sign, starts[table.number]) for sign in signs)
    }
    return idle | with_gaps | _with_untracked_busts(tournament, starts)


def _time_unseen(
    tournament: Tournament, table: Table, last: Hand | None, now: datetime
) -> timedelta:
    """Return the time played, without breaks and pauses, since the table was last up to date."""
    picked_up = stored_hands.pick_up_since(table, last)
    then = picked_up["played_ms"] if picked_up else last.played_ms if last else 0
    return _time_since(tournament, then, now)


def _time_only_timed(tournament: Tournament, span: timedelta, now: datetime) -> timedelta:
    """Return how much of the latest `span` of play was in levels whose hands cannot be entered."""
    clock, total = tournament.clock_at(now), timedelta()
    for at, period in reversed(list(enumerate(tournament.schedule[: clock.position + 1]))):
        if span and not period.is_break:
            played_ms = period.length_ms - (clock.remaining_ms if at == clock.position else 0)
            within = min(span, timedelta(milliseconds=max(0, played_ms)))
            span -= within
            if tournament.game_at(at).variant is None:
                total += within
    return total


def _time_since(tournament: Tournament, played_ms: int | None, now: datetime) -> timedelta:
    played = tournament.clock_at(now).played_ms
    return timedelta(milliseconds=0 if played_ms is None else played - played_ms)


def _starts(tournament: Tournament, tables: Iterable[_WithLatest]) -> dict[int, _Start]:
    """Return when each table was last known to be up to date, by its number."""
    began = tournament.started_at or tournament.created_at
    since = {table.number: last.started_at if last else began for table, last in tables}
    starts = dict.fromkeys(since, _Start(0, began))
    for sequence, at, table in _fresh_starts(tournament, min(since.values())):
        if table in since and at >= since[table]:
            starts[table] = max(starts[table], _Start(sequence, at))
    return starts


def _with_untracked_busts(tournament: Tournament, starts: dict[int, _Start]) -> set[int]:
    busts = _untracked_busts(tournament, min(start.sequence for start in starts.values()))
    return {table for table, out in busts if table in starts and out > starts[table].sequence}


def _shows_a_gap(tournament: Tournament, table: Table, sign: Command, start: _Start) -> bool:
    if sign.sequence <= start.sequence or sign.at < start.at:
        return False
    if sign.kind == "rebuy":
        # As the night begins, a player may double their stack without having lost it.
        is_at_once = start.at == tournament.started_at and sign.at <= start.at + _A_HAND
        is_here = sign.details.get("had_chips_at") == table.number
        return is_here and not (is_at_once and not table.hands.exists())
    if sign.table != table.number or sign.at <= start.at + _A_HAND:
        return False
    acted = first(_last_action(tournament, table.number, sign.sequence))
    return not acted or sign.at > acted[0] + _A_HAND


@prepared
def _latest_command(tournament: Tournament) -> QuerySet[Command, tuple[datetime]]:
    return Command.objects.filter(tournament=tournament).order_by("-sequence").values_list("at")[:1]


@prepared
def _fresh_starts(
    tournament: Tournament, since: datetime
) -> QuerySet[Command, tuple[int, datetime, int | None]]:
    # A filter on the table would make the database read that table's whole journal.
    rows = Command.objects.filter(tournament=tournament, kind__in=_FRESH_START_KINDS, at__gte=since)
    return rows.filter(undone=False).order_by().values_list("sequence", "at", "table")


@prepared
def _untracked_busts(
    tournament: Tournament, after: int
) -> QuerySet[Elimination, tuple[int | None, int]]:
    # A disqualified player's chips leave play, and so change no other stack.
    out = Elimination.objects.filter(entry__tournament=tournament, entry__forfeit=None)
    return out.filter(hand=None, sequence__gt=after).values_list("table", "sequence")


@prepared
def _signs(tournament: Tournament, since: datetime) -> QuerySet[Command]:
    """Return the commands, at any table, that can show that hands went by unseen."""
    rows = Command.objects.filter(tournament=tournament, kind__in=("follow_hands", "rebuy"))
    return rows.filter(at__gte=since, undone=False).order_by()


@prepared
def _last_action(
    tournament: Tournament, table: int, before: int
) -> QuerySet[Command, tuple[datetime]]:
    rows = in_effect(tournament).filter(table=table, kind__in=("act", "count_all_in"))
    return rows.filter(sequence__lt=before).values_list("at")[:1]
