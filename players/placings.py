"""Places and prizes: derived while the tournament runs, frozen when it ends."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players import entries
from players.models import Elimination, Entry, Result
from players.models.json_types import ExitOrder
from poker.event import payouts
from poker.event.offers import Sale
from poker.event.places import Exit, order_of_exits
from poker.event.places import places as rank
from tournaments.models import Tournament
from tournaments.read_cache import cached

_EXIT = ("entry", "sequence", "stack", "round", "table", "entry__forfeit", "corrected", "hand")


class Placing(NamedTuple):
    entry: Entry
    place: int | None
    prize: int
    rebuys: int  # and re-entries
    exit: Elimination | None


def eliminations(tournament: Tournament) -> QuerySet[Elimination]:
    """The eliminations that give a place: not those lifted by a rebuy or a re-entry."""
    out = Elimination.objects.filter(entry__tournament=tournament, entry__status=Entry.Status.OUT)
    # Given `rebuy=None`, SQLite starts from that index, and so reads every tournament's.
    return out.exclude(rebuy__isnull=False).order_by("entry")


def undecided(tournament: Tournament) -> QuerySet[Elimination]:
    """The eliminations of players who were offered a rebuy or re-entry, and have not answered."""
    return eliminations(tournament).filter(offered=True).select_related("entry__player")


@prepared
def deciding(tournament: Tournament) -> QuerySet[Elimination, tuple[int]]:
    """The entries in `undecided`, the oldest first.

    A new question then never takes the place of one that the director is about to answer.
    """
    return undecided(tournament).order_by("sequence", "entry").values_list("entry")


def results(tournament: Tournament) -> QuerySet[Result]:
    """The current version of the results."""
    return Result.objects.filter(edition__tournament=tournament, edition__current=True)


def order(tournament: Tournament) -> dict[int, ExitOrder]:
    """A sort key for each entry that is out. A greater key went out later."""
    return order_of_exits(list(map(Exit._make, _exits(tournament))))


@prepared
def _exits(tournament: Tournament) -> QuerySet[Elimination, tuple[object, ...]]:
    return eliminations(tournament).values_list(*_EXIT)


@cached
def places(tournament: Tournament) -> dict[int, int]:
    """Each entry's place. Those who are still playing have none."""
    if tournament.status == Tournament.Status.FINISHED:
        return dict(results(tournament).values_list("entry", "place"))
    return rank(entries.field(tournament).count(), order(tournament))


def places_after(tournament: Tournament, coming: Sequence[Exit]) -> dict[int, int]:
    """The places if these players went out next. Anyone who is already out keeps their exit."""
    exits = {exit_.entry: exit_ for exit_ in (*coming, *map(Exit._make, _exits(tournament)))}
    return rank(entries.field(tournament).count(), order_of_exits(list(exits.values())))


def terms(tournament: Tournament, prizes: Sequence[int]) -> payouts.Terms:
    shares: Counter[int] = Counter()
    for deal in tournament.deals:
        shares.update(dict(zip(deal["entries"], deal["shares"], strict=True)))
    return payouts.Terms(prizes, shares, tournament.deals[-1]["left"] if tournament.deals else 0)


def winnings(
    tournament: Tournament, prizes: list[int], placed: Mapping[int, int]
) -> dict[int, int]:
    """Each entry's prize. In a deal that is their share, and the winner also gets what was left."""
    return terms(tournament, prizes).winnings(placed)


def final(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """By entry, the place and the prize. Those still in rank by their chips at the deal."""
    deal = tournament.deals[-1] if tournament.deals else None
    stacks = dict(zip(deal["entries"], deal["stacks"], strict=True)) if deal else {}
    left = {
        pk: (stacks.get(pk, 0), 0) for pk in entries.live(tournament).values_list("pk", flat=True)
    }
    placed = rank(entries.field(tournament).count(), order(tournament)) | rank(len(left), left)
    won = winnings(tournament, entries.totals(tournament).prizes, placed)
    return {entry: (place, won[entry]) for entry, place in placed.items()}


def paid_places(tournament: Tournament, totals: entries.Totals) -> list[tuple[int, int]]:
    """Each place that wins something, with its prize, from the top. Tied places repeat.

    After a deal the prizes go with the players, so those who are still in are left out.
    """
    if tournament.status == Tournament.Status.FINISHED and not tournament.head_count:
        paid = results(tournament).filter(prize__gt=0).order_by("place", "-prize")
        return list(paid.values_list("place", "prize"))
    to_come = [] if tournament.deals else list(enumerate(totals.prizes, start=1))
    if tournament.head_count or (totals.live >= len(to_come) and not tournament.deals):
        return to_come
    placed = places(tournament)
    won = winnings(tournament, totals.prizes, placed)
    decided = [(place, won[entry]) for entry, place in placed.items() if won[entry]]
    return to_come[: totals.live] + sorted(decided, key=_from_the_top)


def ladder(tournament: Tournament, totals: entries.Totals) -> list[int]:
    """A prize for each player in order, down to the last who wins anything.

    While play goes on after a deal, those who are still in rank by their chips at the deal.
    """
    if tournament.deals and tournament.status != Tournament.Status.FINISHED:
        paid = sorted((each for each in final(tournament).values() if each[1]), key=_from_the_top)
    else:
        paid = paid_places(tournament, totals)
    prizes: list[int] = []
    for place, prize in paid:
        prizes += [0] * (place - 1 - len(prizes)) + [prize]
    return prizes


def _from_the_top(paid: tuple[int, int]) -> tuple[int, int]:
    place, prize = paid
    return place, -prize


def current(tournament: Tournament, totals: entries.Totals | None = None) -> list[Placing]:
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
        Placing(e, placed.get(e.pk), won.get(e.pk, 0), rebuys[e.player_id], exits.get(e.pk))
        for e in entries.field(tournament)
    ]
    return sorted(rows, key=lambda row: (row.place or 0, row.entry.player.key))
