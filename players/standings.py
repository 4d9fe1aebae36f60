"""Places and prizes: derived while the tournament runs, frozen when it ends."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from players import entries
from players.models import Elimination, Entry, Result
from poker.event import payouts
from poker.event.offers import Sale
from poker.event.places import Exit, closed_up, order_of_exits
from poker.event.places import places as rank
from tournaments.models import Tournament
from tournaments.prepared import prepared
from tournaments.transactions import once

_EXIT = ("entry", "sequence", "stack", "round", "table", "entry__forfeit", "corrected", "hand")


class Standing(NamedTuple):
    entry: Entry
    place: int | None
    prize: int
    rebuys: int  # and re-entries
    exit: Elimination | None


def eliminations(tournament: Tournament) -> QuerySet[Elimination]:
    """Those that give a place."""
    out = Elimination.objects.filter(entry__tournament=tournament, entry__status=Entry.Status.OUT)
    # Given `rebuy=None`, SQLite starts from that index, and so reads every tournament's.
    return out.exclude(rebuy__isnull=False).order_by("entry")


def undecided(tournament: Tournament) -> QuerySet[Elimination]:
    """Of those who have been offered a way back in, and have not answered."""
    return eliminations(tournament).filter(offered=True).select_related("entry__player")


@prepared
def deciding(tournament: Tournament) -> QuerySet[Elimination, tuple[int]]:
    """The same by entry, the latest first."""
    return undecided(tournament).order_by("-sequence", "entry").values_list("entry")


def results(tournament: Tournament) -> QuerySet[Result]:
    """The current ones."""
    return Result.objects.filter(edition__tournament=tournament, edition__current=True)


def order(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """By entry; the greater went out later."""
    return order_of_exits(list(map(Exit._make, _exits(tournament))))


@prepared
def _exits(tournament: Tournament) -> QuerySet[Elimination, tuple[Any, ...]]:
    return eliminations(tournament).values_list(*_EXIT)


@once
def places(tournament: Tournament) -> dict[int, int]:
    """By entry. Those who are still playing have none."""
    if tournament.status == Tournament.Status.FINISHED:
        return dict(results(tournament).values_list("entry", "place"))
    return rank(entries.field(tournament).count(), order(tournament))


def places_after(tournament: Tournament, coming: Sequence[Exit]) -> dict[int, int]:
    """As they would be if these went out next. One who is out already keeps their own exit."""
    exits = {exit_.entry: exit_ for exit_ in (*coming, *map(Exit._make, _exits(tournament)))}
    return rank(entries.field(tournament).count(), order_of_exits(list(exits.values())))


def latest_places(tournament: Tournament, just_out: Sequence[int]) -> dict[int, int]:
    """For those whom this command has put out. Mostly that needs no look at earlier exits."""
    ours = list(
        map(Exit._make, eliminations(tournament).filter(entry__in=just_out).values_list(*_EXIT))
    )
    if any(exit_.round or exit_.hand for exit_ in ours):
        return places(tournament)
    return rank(entries.live(tournament).count() + len(ours), order_of_exits(ours))


def winnings(
    tournament: Tournament, prizes: list[int], placed: Mapping[int, int]
) -> dict[int, int]:
    """By entry. Those in a deal get their shares, and the winner what was left to play for."""
    if not tournament.deals:
        return payouts.winnings(prizes, placed)
    won: Counter[int] = Counter()
    for deal in tournament.deals:
        won.update(dict(zip(deal["entries"], deal["shares"], strict=True)))
    # Ranked afresh, since hand for hand one who is in the deal can tie with one who is not.
    others = {entry: place for entry, place in placed.items() if entry not in won}
    below = payouts.winnings(prizes, closed_up(others, below=len(won)))
    won.update(payouts.winnings([tournament.deals[-1]["left"]], placed))
    return dict(won) | below


def final(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """By entry, the place and the prize. Those still in rank by their chips at the deal."""
    deal = tournament.deals[-1] if tournament.deals else {"entries": [], "stacks": []}
    stacks = dict(zip(deal["entries"], deal["stacks"], strict=True))
    left = {
        pk: (stacks.get(pk, 0), 0) for pk in entries.live(tournament).values_list("pk", flat=True)
    }
    placed = rank(entries.field(tournament).count(), order(tournament)) | rank(len(left), left)
    won = winnings(tournament, entries.totals(tournament).prizes, placed)
    return {entry: (place, won[entry]) for entry, place in placed.items()}


def ladder(tournament: Tournament, totals: entries.Totals) -> list[int]:
    """The prizes, first place first: as they were paid, once the tournament is over."""
    if tournament.status != Tournament.Status.FINISHED or tournament.head_count:
        return totals.prizes
    paid = results(tournament).filter(prize__gt=0).order_by("place", "-prize")
    return list(paid.values_list("prize", flat=True))


def standings(tournament: Tournament, totals: entries.Totals | None = None) -> list[Standing]:
    """Everyone: those still playing by name, and then the rest by place."""
    placed = places(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        won = dict(results(tournament).values_list("entry", "prize"))
    else:
        won = winnings(tournament, (totals or entries.totals(tournament)).prizes, placed)
    exits = {elimination.entry_id: elimination for elimination in eliminations(tournament)}
    again = entries.purchases(tournament).filter(kind__in=(Sale.REBUY, Sale.RE_ENTRY))
    rebuys = Counter(again.values_list("entry__player", flat=True))
    rows = [
        Standing(e, placed.get(e.pk), won.get(e.pk, 0), rebuys[e.player_id], exits.get(e.pk))
        for e in entries.field(tournament)
    ]
    return sorted(rows, key=lambda row: (row.place or 0, row.entry.player.key))
