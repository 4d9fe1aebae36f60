"""The standings during a league night, as if everyone who is still in took the next place."""

from collections.abc import Mapping
from typing import NamedTuple

from players import entries, placings
from players.leagues import league_table
from players.leagues.league_table import Row, Score
from players.results import night_points, result_versions
from poker.refusal import Refusal
from tournaments.models import League, Tournament


class Outlook(NamedTuple):
    """What tonight would add to the standings."""

    next_place: int
    scores: Mapping[int, Score]  # by player
    still_in: set[int]  # players
    worth: list[tuple[int, int]]  # the next place and the one above it, each with its points


class LiveTable(NamedTuple):
    rows: list[Row]
    outlook: Outlook | None  # None if the rows are the real standings
    has_failed: bool = False  # The league's formula has no answer for tonight so far.


def now(league: League, tournament: Tournament) -> LiveTable:
    """The standings of this tournament's league. They include it while it is being played."""
    try:
        outlook = _outlook(league, tournament)
    except Refusal:
        return LiveTable(league_table.standings(league), None, has_failed=True)
    scores = outlook.scores if outlook else None
    return LiveTable(league_table.standings(league, provisional=scores), outlook)


def _outlook(league: League, tournament: Tournament) -> Outlook | None:
    if tournament.status != Tournament.Status.RUNNING or tournament.head_count:
        return None
    if tournament.league_id != league.pk:  # It is a final that scores no points.
        return None
    live = dict(entries.live(tournament).values_list("pk", "player"))
    if not live:
        return None
    totals, placed, place = entries.totals(tournament), placings.places(tournament), len(live)
    # Those still in do not tie for the next place, which would pool the prizes below it.
    first = next(iter(live))
    won = placings.winnings(tournament, totals.prizes, placed | {first: place})
    outcomes = {entry: (placed[entry], won[entry]) for entry in placed}
    outcomes |= {entry: (place, won.get(entry, won[first])) for entry in live}
    results = result_versions.draft(tournament, outcomes, written={})
    finishes = result_versions.as_finishes(tournament, results)
    scores = league_table.provisional_scores(tournament, finishes, field=totals.entries)
    if not scores:
        return None
    return Outlook(place, scores, set(live.values()), _worth(league, tournament, totals))


def _worth(league: League, tournament: Tournament, totals: entries.Totals) -> list[tuple[int, int]]:
    """The points for a player who bought in once and has knocked nobody out."""
    if tournament.deals and league.formula == "own" and "prize" in league.expression.lower():
        return []  # After a deal, a prize goes with the player and not with the place.
    prizes = dict(enumerate(totals.prizes, start=1))
    places = {place: prizes.get(place, 0) for place in (totals.live, totals.live - 1) if place}
    try:
        worth = night_points.worth(tournament, places, field=totals.entries)
    except Refusal:
        return []
    return [(place, worth[place]) for place in places]
