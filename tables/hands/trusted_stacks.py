"""Which stacks on record can be trusted, and whether a count fits beside them."""

from collections.abc import Sequence

from players import entries
from players.models import Entry
from poker.figures import figure
from tables import seats
from tables.hands import following, missed_hands, stored_hands
from tables.models import Hand, Table
from tournaments.commands.context import Context


def is_trusted(context: Context, entry: Entry) -> bool:
    chair = seats.chair_of(entry)
    if entry.is_uncounted or chair is None:
        return False
    table = seats.find_table(context.tournament, chair.table)
    return _is_up_to_date(context, table, stored_hands.latest(table))


def excess(context: Context, chips: int, *, held_by: Sequence[Entry]) -> str:
    """Say why these players cannot have so many chips between them. Return "" if they can."""
    in_play = entries.totals(context.tournament).chips
    if chips > in_play:
        return (
            f"That comes to {figure(chips)}: "
            f"{figure(chips - in_play)} more than the {figure(in_play)} in play."
        )
    others = _known_chips(context, without=held_by) if chips else 0
    if chips + others <= in_play:
        return ""
    return (
        f"That comes to {figure(chips)}, which is {figure(chips + others - in_play)} too many: "
        f"other players have {figure(others)} of the {figure(in_play)} in play."
    )


def _known_chips(context: Context, *, without: Sequence[Entry]) -> int:
    """Add up the counted stacks at the tables that follow the hands and are up to date."""
    tournament = context.tournament
    followed = seats.tables(tournament).filter(number__in=following.followed_tables(tournament))
    known = [
        table
        for table, last in stored_hands.with_latest(followed)
        if _is_up_to_date(context, table, last)
    ]
    counted = seats.occupied(tournament).filter(table__in=known, entry__is_uncounted=False)
    return sum(counted.exclude(entry__in=without).values_list("entry__stack", flat=True))


def _is_up_to_date(context: Context, table: Table, last: Hand | None) -> bool:
    if stored_hands.is_doubtful(table, last):
        return False
    if last and last.status == Hand.Status.OPEN:
        return not missed_hands.was_left(context.tournament, last, context.now)
    return not missed_hands.at_table(context.tournament, table, last, context.now)
