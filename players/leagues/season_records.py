"""A season's nights and each player's record in them, read in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from common import money
from players import placings
from players.leagues import season_pot
from players.leagues.league_table import Row
from players.models import Edition, Elimination, Result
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
    entry: int


class Record(NamedTuple):
    """What a player's page says besides their line in the standings."""

    row: Row
    average_place: float | None  # None if they have only an adjustment
    cashes: int  # It includes the final, as the profit does, even if that scores no points.
    profit: list[str]  # written in each currency, or empty if the league keeps it private
    nemeses: list[str]  # who has knocked them out most: several names, if they are level
    times_beaten: int  # by each of those
    uncredited: int  # the nights on which they were knocked out, but nobody is said to have done it
    final: Line | None  # their result in a final that scores no points


class Knockout(NamedTuple):
    night: int
    by: int
    name: str


def nights(league: League) -> list[Tournament]:
    """The finished nights that have named players, from the first to the latest."""
    played = league.tournaments.exclude(finished_at=None).filter(head_count__isnull=True)
    shown = played.only(
        *("name", "code", "league", "started_at", "time_zone"),
        *("currency", "locale", "ladder", "deals"),
    )
    return list(shown.order_by("started_at", "pk"))


def unscored_final(league: League) -> Tournament | None:
    """The league's final, if it has finished and is not one of its `nights`."""
    final = season_pot.final_of(league)
    if final and final.tournament.finished_at and final.tournament.league_id != league.pk:
        return final.tournament
    return None


def corrected(league: League, final: Tournament | None) -> set[int]:
    """The nights whose results have been corrected. `final` is from `unscored_final`."""
    season = Q(tournament__league=league) | Q(tournament=final.pk if final else 0)
    editions = Edition.objects.filter(season, current=True).exclude(reason="")
    return set(editions.values_list("tournament", flat=True))


def lines(league: League, player: int | None = None) -> list[Line]:
    """The current results of one player, or of everyone, from the best place down."""
    results = Result.objects.filter(edition__tournament__league=league, edition__current=True)
    return _lines(results.filter(entry__player=player) if player else results)


def lines_of(night: Tournament) -> list[Line]:
    return _lines(placings.results(night))


def _lines(results: QuerySet[Result]) -> list[Line]:
    rows = results.order_by("place", "entry__player__key", "entry").values_list(
        *("edition__tournament", "entry__player", "entry__player__name", "place"),
        *("prize", "bounties", "spend", "knockouts", "points", "entry"),
    )
    return list(map(Line._make, rows))


def records(
    league: League,
    rows: Sequence[Row],
    played: Sequence[Tournament],
    results: Sequence[Line],
    final: Tournament | None,
) -> list[Record]:
    """A record for each row. The other arguments are from `nights`, `lines`, `unscored_final`."""
    played = [*played, final] if final else played
    in_final = {line.player: line for line in lines_of(final)} if final else {}
    by_id, by_player = {night.pk: night for night in played}, defaultdict(list)
    for line in results:
        by_player[line.player].append(line)
    # A currency is one sum, however its nights wrote it. The latest night's way is used.
    styles = {night.currency: night for night in played}
    suffered = _knockouts(league, rows[0].player if len(rows) == 1 else None)
    # A deal that leaves nothing to play for ends the night, so nobody knocked its players out.
    dealt = {e for night in played for d in night.deals if not d["left"] for e in d["entries"]}
    found = []
    for row in rows:
        theirs, busts = by_player[row.player], suffered[row.player]
        for_money = [*theirs, in_final[row.player]] if row.player in in_final else theirs
        lost = {line.night for line in theirs if line.place > 1 and line.entry not in dealt}
        profit = Counter[str]()
        for line in for_money if league.shows_profit else ():
            profit[by_id[line.night].currency] += line.prize + line.bounties - line.spend
        rivals = Counter((bust.name, bust.by) for bust in busts)
        most, credited = max(rivals.values(), default=0), {bust.night for bust in busts}
        found.append(
            Record(
                row=row,
                average_place=sum(line.place for line in theirs) / len(theirs) if theirs else None,
                cashes=sum(line.prize > 0 for line in for_money),
                profit=[_signed(profit[each], styles[each]) for each in sorted(profit)],
                nemeses=sorted(name for (name, _), times in rivals.items() if times == most),
                times_beaten=most,
                uncredited=len(lost - credited),
                final=in_final.get(row.player),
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
