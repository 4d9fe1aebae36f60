"""Count the guests who are still to come, so that the room can be planned for them."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from common.compiled_queries import prepared
from players import entries
from players.guests import guest_list
from players.models import Entry, Guest
from poker.event.offers import Sale
from tournaments.models import Tournament
from tournaments.read_cache import cached

Reply = Guest.Reply


class Turnout(NamedTuple):
    """The figures in "9 of 14 are here"."""

    here: int
    expected: int  # It includes those who are here.


def of(tournament: Tournament) -> Turnout:
    """Count for the door, the TV and the home page. The limit does not shorten a list of names."""
    here, away = entries.totals(tournament).entries, absent(tournament)
    return Turnout(here, here + sum(away[reply] for reply in expected_replies(tournament)))


def expected_replies(tournament: Tournament) -> tuple[str, ...]:
    """The replies of the guests to plan for. Arrivals do not change them.

    While most guests have not answered, and the yeses would not fill a table, the list says more
    about who will come than the answers do. Those who have not answered are then expected too.
    """
    replies: Counter[str] = Counter()
    for reply, _, count in _counts(tournament):
        replies[reply] += count
    if 2 * replies[Reply.NONE] > replies.total() and replies[Reply.YES] < tournament.table_size:
        return Reply.YES, Reply.MAYBE, Reply.NONE
    return Reply.YES, Reply.MAYBE


def absent(tournament: Tournament) -> Counter[str]:
    """How many guests with each reply have not come. It is empty only without a guest list."""
    found: Counter[str] = Counter()
    for reply, is_here, count in _counts(tournament):
        found[reply] += 0 if is_here else count
    return found


@cached
def _counts(tournament: Tournament) -> list[tuple[str, bool, int]]:
    return list(_by_reply(tournament))


@prepared
def _by_reply(tournament: Tournament) -> QuerySet[Guest, tuple[str, bool, int]]:
    theirs = Entry.objects.filter(tournament=OuterRef("tournament"), player=OuterRef("player"))
    is_here = Exists(theirs.exclude(status=Entry.Status.WITHDRAWN))
    rows = guest_list.of(tournament).annotate(is_here=is_here)
    return rows.values_list("reply", "is_here").annotate(Count("pk"))


def has_a_door(tournament: Tournament) -> bool:
    """Whether the night has a date or a guest list. A head count has no names, and so no door."""
    return not tournament.head_count and bool(tournament.planned_date or absent(tournament))


def to_come(tournament: Tournament) -> int | None:
    """How many more players to plan for, or None unless the door is open before the start.

    They are the expected guests, as far as the limit on players has room for them.
    """
    if tournament.started_at or not has_a_door(tournament):
        return None
    away = absent(tournament)
    expected = sum(away[reply] for reply in expected_replies(tournament))
    if limit := tournament.offer(Sale.LATE_ENTRY).limit:
        return min(expected, max(limit - entries.field(tournament).count(), 0))
    return expected


def players(tournament: Tournament) -> int:
    """The size of field to plan for: the entries and, before the start, the guests to come."""
    return entries.totals(tournament).entries + (to_come(tournament) or 0)


def expected_totals(tournament: Tournament) -> entries.Totals | None:
    """The figures once the expected guests have come, if the night has promised prize money.

    It is None for any other night, whose pool is only what those who are here have paid.
    """
    is_promised = tournament.from_pot or tournament.added or tournament.guarantee
    more = to_come(tournament) if is_promised else 0
    return entries.totals_with(tournament, more) if more else None
