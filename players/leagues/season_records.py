"""A season's nights and each player's record in them, read in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from common import money
from players import placings
from players.leagues.league_table import Row
from players.models import Elimination, Result
from tournaments.models import League, Tournament


class Line(NamedTuple):
    """One player's result on one night. Money is in the minor unit of that night's currency."""

    night: int
    player: int
    name: str
    place: int
    prize: int
    bounties: int
    spend: int
    knockouts: int
    points: int


class Record(NamedTuple):
    """What a player's page says besides their line in the standings."""

    row: Row
    average_place: float | None  # None if they have only an adjustment
    cashes: int
    profit: list[str]  # written in each currency, or empty if the league keeps it private
    nemeses: list[str]  # who has knocked them out most: several names, if they are level
    times_beaten: int  # by each of those
    uncredited: int  # the nights that they did not win, and on which nobody is said to beat them


class Knockout(NamedTuple):
    night: int
    by: int
    name: str


def nights(league: League) -> list[Tournament]:
    """The finished nights that have named players, from the first to the latest."""
    played = league.tournaments.exclude(finished_at=None).filter(head_count__isnull=True)
    shown = played.only(
        "name", "code", "league", "started_at", "time_zone", "currency", "locale", "ladder"
    )
    return list(shown.order_by("started_at", "pk"))


def lines(league: League, player: int | None = None) -> list[Line]:
    """The current results of one player, or of everyone, from the best place down."""
    results = Result.objects.filter(edition__tournament__league=league, edition__current=True)
    return _lines(results.filter(entry__player=player) if player else results)


def lines_of(night: Tournament) -> list[Line]:
    return _lines(placings.results(night))


def _lines(results: QuerySet[Result]) -> list[Line]:
    rows = results.order_by("place", "entry__player__key", "entry").values_list(
        *("edition__tournament", "entry__player", "entry__player__name", "place"),
        *("prize", "bounties", "spend", "knockouts", "points"),
    )
    return list(map(Line._make, rows))


def records(
    league: League, rows: Sequence[Row], played: Sequence[Tournament], results: Sequence[Line]
) -> list[Record]:
    """A record for each of these rows. `played` is from `nights`, and `results` from `lines`."""
    by_id, by_player = {night.pk: night for night in played}, defaultdict(list)
    for line in results:
        by_player[line.player].append(line)
    # A currency is one sum, however its nights wrote it. The latest night's way is used.
    styles = {night.currency: night for night in played}
    suffered = _knockouts(league, rows[0].player if len(rows) == 1 else None)
    found = []
    for row in rows:
        theirs, busts = by_player[row.player], suffered[row.player]
        profit = Counter[str]()
        for line in theirs if league.shows_profit else ():
            profit[by_id[line.night].currency] += line.prize + line.bounties - line.spend
        rivals = Counter((bust.name, bust.by) for bust in busts)
        most, credited = max(rivals.values(), default=0), {bust.night for bust in busts}
        found.append(
            Record(
                row=row,
                average_place=sum(line.place for line in theirs) / len(theirs) if theirs else None,
                cashes=sum(line.prize > 0 for line in theirs),
                profit=[_signed(profit[each], styles[each]) for each in sorted(profit)],
                nemeses=sorted(name for (name, _), times in rivals.items() if times == most),
                times_beaten=most,
                uncredited=sum(line.place > 1 and line.night not in credited for line in theirs),
            )
        )
    return found


def _knockouts(league: League, victim: int | None) -> defaultdict[int, list[Knockout]]:
    """By victim, each credit for a bust, including the busts that they bought back in after."""
    credited = Elimination.by.through.objects.filter(
        Q(elimination__entry__player=victim) if victim else Q(),
        elimination__entry__tournament__league=league,
        elimination__entry__tournament__finished_at__isnull=False,
    )
    suffered = defaultdict[int, list[Knockout]](list)
    for player, *knockout in credited.values_list(
        *("elimination__entry__player", "elimination__entry__tournament"),
        *("entry__player", "entry__player__name"),
    ):
        suffered[player].append(Knockout(*knockout))
    return suffered


def _signed(amount: int, style: money.Style) -> str:
    return ("+" if amount > 0 else "") + money.written(amount, style)
