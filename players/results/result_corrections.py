"""Correct frozen results: new places or prizes, as a new version with a reason."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from common import money, tokens
from players import entries, placings
from players.results import knockouts, result_versions
from players.results.result_versions import Correction, Outcomes
from poker.event import payouts
from poker.event.payouts import Terms
from poker.event.places import closed_up
from poker.refusal import Refusal
from poker.words import ordinal, stopped
from tournaments.commands.context import Context
from tournaments.commands.registry import DIRECTOR_ONLY, Final, command
from tournaments.models import Tournament


class PrizeChange(NamedTuple):
    entry: int
    before: int
    after: int


class Question(Exception):
    """Raised when the director has to answer something before the correction can be saved.

    `doubts` are knockouts. `bystanders` keep their places, but a deal changes their prizes; then
    `changes` has every prize that changes, from first place down.
    """

    def __init__(
        self,
        doubts: Sequence[knockouts.Doubt],
        bystanders: Sequence[int],
        changes: Sequence[PrizeChange],
    ) -> None:
        super().__init__(doubts, bystanders, changes)
        self.doubts, self.bystanders, self.changes = doubts, bystanders, changes

    @property
    def figures(self) -> str:
        """A digest that the page sends back, to show that the director saw these prizes."""
        return tokens.digest(repr(self.changes)) if self.changes else ""


@command(
    "correct_results",
    form=None,
    undo=Final("Every version stays. Correct the results again."),
    describe="The results are corrected, as version {version}",
    roles=DIRECTOR_ONLY,
)
def correct(
    context: Context,
    *,
    typed: Outcomes,
    reason: str,
    version: int,
    knockers: Mapping[int, Sequence[int]] | None = None,
    figures: str = "",
) -> Correction:
    """Publish the typed places and prizes. Prizes that were not edited follow the places.

    `version` is the one that was edited. `knockers` and `figures` answer an earlier `Question`,
    and `knockers` is keyed by who was knocked out.
    """
    tournament, before = context.tournament, result_versions.outcomes(context.tournament)
    if (
        not result_versions.of(tournament).filter(number=version, current=True).exists()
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
    bystanders = _bystanders(tournament, before, typed, prizes)
    changed = sorted((e for e in prizes if prizes[e] != before[e][1]), key=lambda e: (places[e], e))
    changes = [PrizeChange(e, before[e][1], prizes[e]) for e in changed] if bystanders else []
    question = Question(doubts, bystanders, changes)
    if question.figures not in ("", figures) or any(
        d.entry not in answers or set(answers[d.entry]) - set(d.possible) for d in doubts
    ):
        raise question
    replaced = knockouts.record(context, {**certain, **{d.entry: answers[d.entry] for d in doubts}})
    details: Correction = {"version": result_versions.publish(context, after, reason).number}
    if replaced:  # They are kept in case the places are changed back.
        details["knockers_before"] = replaced
    return details


def _bystanders(
    tournament: Tournament, before: Outcomes, typed: Outcomes, prizes: Mapping[int, int]
) -> list[int]:
    """Entries that were not edited, but whose prize changes as players in a deal pass them."""
    dealt = placings.terms(tournament, ()).shares
    was, now = (
        closed_up({entry: place for entry, (place, _) in each.items() if entry not in dealt})
        for each in (before, typed)
    )
    untouched = (entry for entry in now if typed[entry] == before[entry])
    return [e for e in untouched if now[e] != was[e] and prizes[e] != before[e][1]]


def _places(outcomes: Outcomes) -> dict[int, int]:
    return {entry: place for entry, (place, _) in outcomes.items()}


def _prizes(tournament: Tournament, before: Outcomes, typed: Outcomes) -> dict[int, int]:
    """Choose the prizes: exactly as typed, or with the unedited following the places."""
    places, terms = _places(typed), _terms(tournament)
    prizes = {entry: prize for entry, (_, prize) in typed.items()}
    edited = {entry: prize for entry, prize in prizes.items() if prize != before[entry][1]}
    followed = terms.winnings(places) | edited
    if not edited:
        return followed
    # A deal's shares are in no order, so the typed prizes could pass the check while the old winner
    # keeps what was left to play for. In that case, try following the places first.
    for choice in (followed, prizes) if terms.left else (prizes, followed):
        if not _why_unpayable(tournament, before, places, choice):
            return choice
    reason = _why_unpayable(tournament, before, places, followed)
    if followed != prizes:
        raise Refusal(f"{reason} Those that you left alone have followed their places.")
    raise Refusal(reason)


def _why_unpayable(
    tournament: Tournament, before: Outcomes, places: Mapping[int, int], prizes: Mapping[int, int]
) -> str:
    """The reason why these prizes cannot be paid, or "" if they can.

    They must add up, and only a deal may pay a worse place more than a better one.
    """
    total, pool = sum(prizes.values()), entries.totals(tournament).pool
    # In an imported night, what was paid may not be the pool.
    paid = sum(prize for _, prize in before.values())
    if total not in (pool, paid):
        gap, whole, old = (money.written(n, tournament) for n in (abs(total - pool), pool, paid))
        reason = (
            f"The prizes come to {gap} more than the pool."
            if total > pool
            else f"The prizes come to {gap} less than the pool."
        )
        return reason if paid == pool else f"{reason} Make them {whole}, or {old} as before."
    dealt = placings.terms(tournament, ()).shares
    ranked = sorted(places.keys() - dealt.keys(), key=lambda e: (places[e], -prizes[e]))
    for better, worse in pairwise(ranked):
        if prizes[worse] > prizes[better]:
            return stopped(
                f"{ordinal(places[worse])} would win more than {ordinal(places[better])}"
            )
    return ""


def _terms(tournament: Tournament) -> Terms:
    """The prize terms that the night was played on, unless an import or a correction paid others.

    A version that only moved places changes nothing here, so a tie can always be split again.
    """
    terms, previous = placings.terms(tournament, entries.totals(tournament).prizes), None
    for version in result_versions.since_the_finish(tournament):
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
