"""Store a night of which only the results are known, such as one that was played on paper."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from common import money, transactions
from floor.entries import registration
from players import entries, roster
from players.models import Entry
from players.results import result_versions
from players.results.result_versions import WrittenResults
from poker.event.offers import Sale
from poker.event.places import closed_up
from poker.event.schedules import Antes, preset_schedule
from poker.hand.structures import Game
from poker.refusal import Refusal
from poker.words import ordinal
from tournaments import creation
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.journal import Origin
from tournaments.commands.registry import DIRECTOR_ONLY, Final, command
from tournaments.models import Tournament

STACK = 10_000  # Every tournament has a stack and levels, so it gets the usual ones.


class Finisher(NamedTuple):
    name: str
    place: int
    prize: int = 0
    knockouts: int = 0
    is_namesake: bool = False  # The host was told that the name is listed twice.


def add(
    settings: creation.Settings, day: date, finishers: Sequence[Finisher], origin: Origin
) -> Tournament:
    """Create the finished tournament. It starts and ends at noon, since its times are unknown."""
    _require_whole(finishers)
    noon = datetime.combine(day, time(12), ZoneInfo(settings["time_zone"]))
    origin = replace(origin, clock=lambda: noon)
    schedule = preset_schedule("standard", stack=STACK, antes=Antes.NONE)
    with transactions.writing():
        tournament = creation.create(
            settings, schedule=schedule, antes=Antes.NONE, game=Game.NO_LIMIT, origin=origin
        )
        perform = partial(_fill, finishers=finishers)
        journal.run(tournament.pk, result_versions.WRITTEN, perform, origin=origin, request=None)
    tournament.refresh_from_db()
    return tournament


def warning(tournament: Tournament) -> str:
    """Point out prizes that differ from the buy-ins, since a player or a figure may be missing."""
    paid = sum(prize for _, prize in result_versions.outcomes(tournament).values())
    if paid in (0, pool := entries.totals(tournament).pool):
        return ""
    prizes, buy_ins = money.written(paid, tournament), money.written(pool, tournament)
    return f"The prizes come to {prizes}, and the buy-ins to {buy_ins}. Both are kept as given."


def _require_whole(finishers: Sequence[Finisher]) -> None:
    if len(finishers) < 2:
        raise Refusal("A night needs two players or more.")
    places = dict(enumerate(finisher.place for finisher in finishers))
    if missing := [place for row, place in closed_up(places).items() if place != places[row]]:
        raise Refusal(f"Nobody is {ordinal(min(missing))}, or a tie needs a gap after it: 3, 3, 5.")


@command(
    result_versions.WRITTEN,
    form=None,
    undo=Final("The night was played elsewhere. Correct its results instead."),
    describe="The results are added from a list",
    roles=DIRECTOR_ONLY,
)
def _fill(context: Context, *, finishers: Sequence[Finisher]) -> WrittenResults:
    tournament = context.tournament
    registration.require_each_once(context, [f.name for f in finishers if not f.is_namesake])
    players = roster.identify(tournament, [f.name for f in finishers], [], namesakes=True)
    _require_new(tournament, {p.pk: f.place for p, f in zip(players, finishers, strict=True)})
    made = registration.create_entries(context, players, Sale.BUY_IN)
    by_entry = {entry.pk: finisher for entry, finisher in zip(made, finishers, strict=True)}
    out = [entry for entry, finisher in by_entry.items() if finisher.place > 1]
    Entry.objects.filter(pk__in=out).update(status=Entry.Status.OUT, stack=0)
    tournament.status = Tournament.Status.FINISHED
    tournament.started_at = tournament.finished_at = context.now
    knockouts = {entry: f.knockouts for entry, f in by_entry.items() if f.knockouts}
    outcomes = {entry: (f.place, f.prize) for entry, f in by_entry.items()}
    result_versions.publish(context, outcomes, written=knockouts)
    return {"knockout_counts": list(knockouts.items())}


def _require_new(tournament: Tournament, places: dict[int, int]) -> None:
    """Refuse a night that is here already, since it would count twice in a league."""
    same = Tournament.objects.filter(started_at=tournament.created_at, name=tournament.name)
    for other in same:
        results = result_versions.of(other).filter(current=True)
        if dict(results.values_list("results__entry__player", "results__place")) == places:
            raise Refusal(
                "That night is already here. If this was a second game, give it another name."
            )
