"""Correct frozen results: new places or prizes, as a new version with a reason."""

from collections.abc import Mapping
from itertools import pairwise

from players import editions, entries
from players.editions import Outcomes
from poker.event import payouts
from poker.event.places import closed_up
from poker.refusal import Refusal
from poker.words import ordinal
from tournaments import money
from tournaments.journal import Context, Details
from tournaments.models import Tournament


def correct(context: Context, *, typed: Outcomes, reason: str, version: int) -> Details:
    """`version` is the one that was edited. Prizes that were left alone follow the places."""
    tournament, before = context.tournament, editions.outcomes(context.tournament)
    if (
        not editions.of(tournament).filter(number=version, current=True).exists()
        or typed.keys() != before.keys()
    ):
        raise Refusal("The results have changed since you opened them. Open them again.")
    places = {entry: place for entry, (place, _) in typed.items()}
    whole = closed_up(places)
    if missing := [whole[entry] for entry in places if whole[entry] != places[entry]]:
        raise Refusal(f"Nobody is {ordinal(min(missing))}, or a tie needs a gap after it: 3, 3, 5.")
    prizes = _prizes(tournament, before, typed)
    after = {entry: (place, prizes[entry]) for entry, place in places.items()}
    if after == before:
        raise Refusal("Nothing has been changed.")
    return {"version": editions.publish(context, after, reason).number}


def _prizes(tournament: Tournament, before: Outcomes, typed: Outcomes) -> dict[int, int]:
    """Edited prizes that make sense just as they stand are taken so."""
    places = {entry: place for entry, (place, _) in typed.items()}
    prizes = {entry: prize for entry, (_, prize) in typed.items()}
    edited = {entry: prize for entry, prize in prizes.items() if prize != before[entry][1]}
    if edited and not _why_unpayable(tournament, before, places, prizes):
        return prizes
    followed = prizes | _following(tournament, before, places) | edited
    if edited and (fault := _why_unpayable(tournament, before, places, followed)):
        note = " Those that you left alone have followed their places." * (followed != prizes)
        raise Refusal(fault + note)
    return followed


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
    ranked = sorted(places.keys() - _dealt(tournament), key=lambda e: (places[e], -prizes[e]))
    for better, worse in pairwise(ranked):
        if prizes[worse] > prizes[better]:
            return f"{ordinal(places[worse])} would win more than {ordinal(places[better])}."
    return ""


def _dealt(tournament: Tournament) -> set[int]:
    return set(tournament.deals[0]["entries"]) if tournament.deals else set()


def _following(
    tournament: Tournament, before: Outcomes, places: Mapping[int, int]
) -> dict[int, int]:
    """A share of a deal stays with the player who agreed it."""
    dealt = _dealt(tournament)
    others = {entry: place for entry, place in places.items() if entry not in dealt}
    ladder = [
        prize for _, prize in sorted((before[e] for e in others), key=lambda o: (o[0], -o[1]))
    ]
    usual = entries.totals(tournament).prizes[len(dealt) :]
    was = closed_up({entry: before[entry][0] for entry in others})
    if payouts.winnings(usual, was) == {entry: before[entry][1] for entry in others}:
        ladder = usual  # so that those who shared a prize can be parted
    return payouts.winnings(ladder, closed_up(others))
