"""Places and prizes: derived while the tournament runs, frozen when it ends."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from players import entries
from players.models import Elimination, Entry, Purchase, Result
from poker.event import payouts
from poker.event.places import Exit, order_of_exits
from poker.event.places import places as rank
from tournaments.models import Tournament


class Standing(NamedTuple):
    entry: Entry
    place: int | None
    prize: int
    rebuys: int
    exit: Elimination | None


def eliminations(tournament: Tournament) -> QuerySet[Elimination]:
    return Elimination.objects.filter(entry__tournament=tournament, rebuy=None)


def results(tournament: Tournament) -> QuerySet[Result]:
    return Result.objects.filter(entry__tournament=tournament)


def places(tournament: Tournament) -> dict[int, int]:
    """By entry. Those who are still playing have none."""
    if tournament.status == Tournament.Status.FINISHED:
        return dict(results(tournament).values_list("entry", "place"))
    exits = eliminations(tournament).values_list(
        "entry", "sequence", "stack", "round", "table", "entry__forfeit"
    )
    return rank(entries.field(tournament).count(), order_of_exits(map(Exit._make, exits)))


def freeze(tournament: Tournament, winner: Entry) -> None:
    final = places(tournament) | {winner.pk: 1}
    won = payouts.winnings(entries.totals(tournament).prizes, final)
    Result.objects.bulk_create(
        Result(entry_id=entry, place=place, prize=won[entry]) for entry, place in final.items()
    )


def ladder(tournament: Tournament, totals: entries.Totals) -> list[int]:
    """The prizes, first place first: as they were paid, once the tournament is over."""
    if tournament.status != Tournament.Status.FINISHED or tournament.head_count:
        return totals.prizes
    paid = results(tournament).filter(prize__gt=0).order_by("place", "-prize")
    return list(paid.values_list("prize", flat=True))


def standings(tournament: Tournament) -> list[Standing]:
    """Everyone: those still playing by name, and then the rest by place."""
    placed = places(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        won = dict(results(tournament).values_list("entry", "prize"))
    else:
        won = payouts.winnings(entries.totals(tournament).prizes, placed)
    exits = {elimination.entry_id: elimination for elimination in eliminations(tournament)}
    rebuys = Count("purchases", filter=Q(purchases__kind=Purchase.Kind.REBUY))
    rows = [
        Standing(e, placed.get(e.pk), won.get(e.pk, 0), e.rebuys, exits.get(e.pk))
        for e in entries.field(tournament).annotate(rebuys=rebuys)
    ]
    return sorted(rows, key=lambda row: (row.place or 0, row.entry.player.key))
