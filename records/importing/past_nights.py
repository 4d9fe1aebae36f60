"""Store a night of which only the results are known, such as one that was played on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from common import money, tokens, transactions
from floor.entries import registration
from players import entries, roster
from players.models import Entry
from players.results import result_versions
from players.results.result_versions import WrittenResults
from poker.event.offers import Sale
from poker.event.places import closed_up
from poker.event.schedules import Antes, preset_schedule
from poker.figures import figure
from poker.files.matching import fold
from poker.hand.structures import Game
from poker.refusal import Refusal
from poker.words import counted, ordinal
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


class Question(Exception):
    """Raised with whatever the host has to confirm before the night is stored."""

    def __init__(self, doubts: Sequence[str]) -> None:
        super().__init__(doubts)
        self.doubts, self.digest = doubts, tokens.digest(ascii(doubts))


def require_confirmed(doubts: Sequence[str], confirmed: str) -> None:
    """`confirmed` is the digest of an earlier `Question`, and holds only for the same doubts."""
    if doubts and (question := Question(doubts)).digest != confirmed:
        raise question


def add(
    settings: creation.Settings,
    day: date,
    finishers: Sequence[Finisher],
    origin: Origin,
    confirmed: str = "",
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
        perform = partial(_fill, finishers=finishers, confirmed=confirmed)
        journal.run(tournament.pk, result_versions.WRITTEN, perform, origin=origin, request=None)
    tournament.refresh_from_db()
    return tournament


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
def _fill(context: Context, *, finishers: Sequence[Finisher], confirmed: str) -> WrittenResults:
    tournament = context.tournament
    registration.require_each_once(context, [f.name for f in finishers if not f.is_namesake])
    players = roster.identify(tournament, [f.name for f in finishers], [], namesakes=True)
    made = registration.create_entries(context, players, Sale.BUY_IN)
    require_confirmed([*repeats(tournament), *_odd_figures(tournament, finishers)], confirmed)
    by_entry = {entry.pk: finisher for entry, finisher in zip(made, finishers, strict=True)}
    out = [entry for entry, finisher in by_entry.items() if finisher.place > 1]
    Entry.objects.filter(pk__in=out).update(status=Entry.Status.OUT, stack=0)
    tournament.status = Tournament.Status.FINISHED
    tournament.started_at = tournament.finished_at = context.now
    knockouts = {entry: f.knockouts for entry, f in by_entry.items() if f.knockouts}
    outcomes = {entry: (f.place, f.prize) for entry, f in by_entry.items()}
    result_versions.publish(context, outcomes, written=knockouts)
    return {"knockout_counts": list(knockouts.items())}


def repeats(tournament: Tournament) -> Iterator[str]:
    """Point out each night of that date that may be this one, which would then count twice."""
    players = set(entries.field(tournament).values_list("player", flat=True))
    noon, margin = tournament.created_at, timedelta(days=2)
    near = Tournament.objects.filter(started_at__range=(noon - margin, noon + margin))
    for other in near.exclude(pk=tournament.pk).order_by("pk"):
        if other.day != noon.astimezone(tournament.zone).date():
            continue
        theirs = set(entries.field(other).values_list("player", flat=True))
        if 2 * len(players & theirs) > min(len(players), len(theirs)):
            likeness = "the same players" if players == theirs else "many of the same players"
        elif (fold(other.name), other.league_id) == (fold(tournament.name), tournament.league_id):
            likeness = "the same name"
        else:
            continue
        yield (
            f"{other.name} is already here, with the same date and {likeness}. "
            "Unless this was a second game, it would count twice."
        )


def _odd_figures(tournament: Tournament, finishers: Sequence[Finisher]) -> Iterator[str]:
    paid, pool = sum(f.prize for f in finishers), entries.totals(tournament).pool
    if paid not in (0, pool):
        prizes, buy_ins = money.written(paid, tournament), money.written(pool, tournament)
        cause = "there were rebuys" if paid > pool else "some money was kept back"
        yield (
            f"The prizes come to {prizes}, and the buy-ins to {buy_ins}. "
            f"Unless {cause}, check the players, the prizes and the buy-in."
        )
    for better, worse in pairwise(sorted(finishers, key=lambda f: (f.place, -f.prize))):
        if worse.prize > better.prize:
            yield f"{worse.name} wins more than {better.name}, who did better."
            break
    if (knockouts := sum(f.knockouts for f in finishers)) >= len(finishers):
        yield (
            f"There are {counted(knockouts, 'knockout')} among {figure(len(finishers))} players. "
            "That is too many, unless there were rebuys or shared knockouts."
        )
