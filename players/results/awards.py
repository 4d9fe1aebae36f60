"""All that a place or a player wins: money, words, and on a free league night the points."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from players import entries, placings
from players.money import bounties
from players.results import night_points
from players.results.night_points import Finish
from poker.event import points
from poker.event.offers import Sale
from poker.refusal import Refusal
from tournaments.models import Tournament
from tournaments.read_cache import cached
from tournaments.words import prize_words

_PLACES_WITH_POINTS = 10  # Everyone may score, but a list of prizes shows only the top.


class Award(NamedTuple):
    place: int
    amount: int
    words: str
    points: int

    @property
    def written_points(self) -> str:
        return written_points(self.points)


class _Points(NamedTuple):
    by_entry: dict[int, int]  # of those who have a place
    by_place: dict[int, int]  # of the other places, for a member who has bought in once


def written_points(scored: int) -> str:
    if not scored:
        return ""
    # A plural is chosen by a whole number, so any figure but exactly one point counts as several.
    words = ngettext("%(points)s point", "%(points)s points", 1 if scored == points.POINT else 2)
    return words % {"points": points.written(scored)}


def is_for_points(tournament: Tournament, totals: entries.Totals) -> bool:
    """Whether it is a league night with no prize money, so that its points are shown instead."""
    return bool(tournament.league_id and not totals.pool and not tournament.head_count)


def by_place(tournament: Tournament, totals: entries.Totals) -> list[Award]:
    """Each place that wins something, from the top. Tied places repeat."""
    paid, for_points = placings.paid_places(tournament, totals), is_for_points(tournament, totals)
    if "words" not in tournament.ladder and not for_points:
        return [Award(place, amount, "", 0) for place, amount in paid]
    placed = {} if tournament.head_count else placings.places(tournament)
    # Before the start, there may be more players to come for the places that have words.
    promised = 0 if tournament.started_at else len(tournament.ladder.get("words", ()))
    to_come = range(1, max(totals.entries - len(placed), promised) + 1)
    scores, worth = _points(tournament) if for_points else _Points({}, {})
    places = [(place, worth.get(place, 0)) for place in to_come]
    places += sorted((place, scores.get(entry, 0)) for entry, place in placed.items())
    amounts: dict[int, list[int]] = {}
    for place, amount in reversed(paid):
        amounts.setdefault(place, []).append(amount)
    sharing = Counter(place for place, _ in places)
    awards = (
        Award(
            place,
            amounts[place].pop() if amounts.get(place) else 0,
            prize_words.of_place(tournament, place, sharing[place]),
            score,
        )
        for place, score in places
    )
    return [
        a for a in awards if a.amount or a.words or (a.points and a.place <= _PLACES_WITH_POINTS)
    ]


def besides_money(tournament: Tournament, totals: entries.Totals) -> dict[int, str]:
    """What each entry that has a place wins apart from money, such as "9 points + the trophy"."""
    for_points = is_for_points(tournament, totals)
    if "words" not in tournament.ladder and not for_points:
        return {}
    words = prize_words.won(tournament, placings.places(tournament))
    scores = scored(tournament) if for_points else {}
    return {
        entry: " + ".join(filter(None, (written_points(scores.get(entry, 0)), words.get(entry))))
        for entry in words.keys() | scores.keys()
        if entry in words or scores[entry]
    }


def remarks_on_points(tournament: Tournament, totals: entries.Totals) -> list[str]:
    """What to say beside points that are shown in place of prizes. Each fits a line of the TV."""
    if not is_for_points(tournament, totals):
        return []
    times = night_points.multiplier(tournament)
    multiplied = gettext("Already multiplied by %(times)s") % {"times": points.written(times)}
    remarks = ("" if times == points.POINT else multiplied, _left_out(tournament))
    return [remark for remark in remarks if remark]


def remark_on_points(tournament: Tournament, totals: entries.Totals) -> str:
    return ". ".join(remarks_on_points(tournament, totals))


def _left_out(tournament: Tournament) -> str:
    """What the points of the places that are still to be decided leave out."""
    if tournament.finished_at or not tournament.league:
        return ""
    scoring = tournament.league.scoring
    if scoring.rewards_knockouts:
        return gettext("Knockouts count too")
    is_spend_counted = scoring.formula in ("dr_neau", "own")
    is_sold = any(tournament.offer(sale).offered for sale in (Sale.REBUY, Sale.RE_ENTRY))
    return gettext("With no rebuys") if is_spend_counted and is_sold else ""


def scored(tournament: Tournament) -> dict[int, int]:
    """The points of each entry that has a place, on a night with no prize money."""
    return _points(tournament).by_entry


@cached
def _points(tournament: Tournament) -> _Points:
    if tournament.finished_at:
        return _Points(dict(placings.results(tournament).values_list("entry", "points")), {})
    placed = placings.places(tournament)
    players = dict(entries.field(tournament).values_list("pk", "player"))
    to_come = dict.fromkeys(range(1, len(players) - len(placed) + 1), 0)
    finishes = []
    if placed:
        knockouts = bounties.tally(tournament).knockouts
        spend, rebuys = entries.spending(tournament)
        finishes = [
            Finish(player, placed[entry], spend[player], 0, knockouts[player], rebuys[player])
            for entry, player in players.items()
            if entry in placed
        ]
    try:
        worth = night_points.worth(tournament, to_come, field=len(players))
        awarded = night_points.award(tournament, finishes, field=len(players)) if placed else {}
    except Refusal:  # The league's formula has no answer, so nobody scores.
        worth, awarded = {}, {}
    return _Points({entry: awarded.get(players[entry], 0) for entry in placed}, worth)
