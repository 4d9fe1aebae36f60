"""Correct frozen results: new places or prizes, as a new version with a reason."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from players import editions, entries, knockouts, standings
from players.editions import Outcomes
from poker.event import payouts
from poker.event.payouts import Terms
from poker.event.places import closed_up
from poker.refusal import Refusal
from poker.words import ordinal
from tournaments import money
from tournaments.journal import Context, Details
from tournaments.models import Tournament


class Question(Exception):
    """The correction can be saved once the director has said who made these knockouts."""

    def __init__(self, doubts: Sequence[knockouts.Doubt]) -> None:
        super().__init__(doubts)
        self.doubts = doubts


def correct(
    context: Context,
    *,
    typed: Outcomes,
    reason: str,
    version: int,
    knockers: Mapping[int, Sequence[int]] | None = None,
) -> Details:
    """`version` is the one that was edited. Prizes that were left alone follow the places.

    `knockers` answers an earlier `Question`: by entry, who knocked them out.
    """
    tournament, before = context.tournament, editions.outcomes(context.tournament)
    if (
        not editions.of(tournament).filter(number=version, current=True).exists()
        or typed.keys() != before.keys()
    ):
        raise Refusal("The results have changed since you opened them. Open them again.")
    places = _places(typed)
    whole = closed_up(places)
    if missing := [whole[entry] for entry in places if whole[entry] != places[entry]]:
        raise Refusal(f"Nobody is {ordinal(min(missing))}, or a tie needs a gap after it: 3, 3, 5.")
    prizes = _prizes(tournament, before, typed)
    after = {entry: (place, prizes[entry]) for entry, place in places.items()}
    certain, doubts = knockouts.review(tournament, places)
    if after == before and not certain and not doubts:
        raise Refusal("Nothing has been changed.")
    answers = knockers or {}
    if any(d.entry not in answers or set(answers[d.entry]) - set(d.possible) for d in doubts):
        raise Question(doubts)
    knockouts.record(context, {**certain, **{d.entry: answers[d.entry] for d in doubts}})
    return {"version": editions.publish(context, after, reason).number}


def _places(outcomes: Outcomes) -> dict[int, int]:
    return {entry: place for entry, (place, _) in outcomes.items()}


def _prizes(tournament: Tournament, before: Outcomes, typed: Outcomes) -> dict[int, int]:
    """Edited prizes that make sense just as they stand are taken so."""
    places, terms = _places(typed), _terms(tournament)
    prizes = {entry: prize for entry, (_, prize) in typed.items()}
    edited = {entry: prize for entry, prize in prizes.items() if prize != before[entry][1]}
    followed = terms.winnings(places) | edited
    if not edited:
        return followed
    # A deal's shares are in no order, so there they could seem right with the wrong winner's.
    for choice in (followed, prizes) if terms.left else (prizes, followed):
        if not _why_unpayable(tournament, before, places, choice):
            return choice
    note = " Those that you left alone have followed their places." * (followed != prizes)
    raise Refusal(_why_unpayable(tournament, before, places, followed) + note)


def _why_unpayable(
    tournament: Tournament, before: Outcomes, places: Mapping[int, int], prizes: Mapping[int, int]
) -> str:
    """Empty if they add up, and only a deal pays a worse place more."""
    total, pool = sum(prizes.values()), entries.totals(tournament).pool
    # In an imported night, what was paid may not be the pool.
    paid = sum(prize for _, prize in before.values())
    if total not in (pool, paid):
        gap, whole, old = (money.written(n, tournament) for n in (abs(total - pool), pool, paid))
        either = f" Make them {whole}, or {old} as before." * (paid != pool)
        return (
            f"The prizes come to {gap} {'more' if total > pool else 'less'} than the pool.{either}"
        )
    dealt = standings.terms(tournament, ()).shares
    ranked = sorted(places.keys() - dealt.keys(), key=lambda e: (places[e], -prizes[e]))
    for better, worse in pairwise(ranked):
        if prizes[worse] > prizes[better]:
            return f"{ordinal(places[worse])} would win more than {ordinal(places[better])}."
    return ""


def _terms(tournament: Tournament) -> Terms:
    """Those that the night was played on, unless an import or a correction paid other prizes.

    A version that only moved places changes nothing here, so a tie can always be parted again.
    """
    terms, previous = standings.terms(tournament, entries.totals(tournament).prizes), None
    for version in editions.since_the_finish(tournament):
        paid = {entry: prize for entry, (_, prize) in version.items()}
        if paid != previous and paid != terms.winnings(_places(version)):
            terms = _as_paid(terms, version)
        previous = paid
    return terms


def _as_paid(terms: Terms, version: Outcomes) -> Terms:
    """The nearest terms that give these prizes."""
    places = _places(version)
    due, top_up = terms.winnings(places), payouts.winnings([terms.left], places)
    own = {entry: prize - top_up[entry] for entry, (_, prize) in version.items()}
    if min(own.values()) < 0:  # The winner did not get what was left to play for.
        own = {entry: prize for entry, (_, prize) in version.items()}
        terms, due = terms._replace(left=0), {}
    others = sorted(own.keys() - terms.shares.keys(), key=lambda e: (places[e], -own[e]))
    if any(version[entry][1] != due.get(entry) for entry in others):
        terms = terms._replace(ladder=[0] * len(terms.shares) + [own[e] for e in others])
    return terms._replace(shares={entry: own[entry] for entry in terms.shares})
