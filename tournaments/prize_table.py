"""The prizes that a pool pays: by the host's table or the usual one, and then any bubble."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from common import money
from poker.event import fixed_prizes, payouts
from poker.event.fixed_prizes import Trouble
from tournaments.models import Tournament

_MOST_MOVED = Fraction(5, 100)  # of any prize, by rounding


class PrizeTable(NamedTuple):
    planned: list[int]  # before any bubble is paid
    prizes: list[int]
    rounded_to: int  # 0 if the planned prizes are the table's exact shares
    trouble: Trouble | None  # if the fixed prizes and the shares do not fit the pool


class _Rounding(NamedTuple):
    note: int | None  # the host's choice
    unit: int
    is_coarse: bool  # as it was for the nights of release 0.1


def for_pool(tournament: Tournament, pool: int, players: int) -> PrizeTable:
    amounts = tournament.ladder.get("amounts", [])
    own = tuple(amounts or tournament.ladder.get("percents", ()))
    rounding = _Rounding(tournament.note, money.unit(tournament), tournament.rounds_coarsely)
    planned, rounded_to, trouble = amounts, 0, None
    if any(fixed := tournament.ladder.get("fixed", [])[:players]):
        weights = _weights_of_the_rest(fixed, own, players)
        shares, rounded_to = _shared(max(pool - sum(fixed), 0), len(weights), weights, rounding)
        planned, trouble = fixed_prizes.combine(pool, fixed, shares, players)
    elif sum(amounts) != pool or len(amounts) > players:
        shares, rounded_to = _shared(pool, players, own, rounding)
        planned = list(shares)
    prizes = payouts.with_bubbles(
        planned,
        tournament.ladder.get("bubbles", ()),
        players,
        most_for=partial(most_for_the_bubble, tournament),
        pay=partial(pay_the_bubble, tournament),
    )
    return PrizeTable(planned, prizes, 0 if trouble else rounded_to, trouble)


def most_for_the_bubble(tournament: Tournament, prizes: Sequence[int]) -> int:
    if fixed := tournament.ladder.get("fixed"):
        return fixed_prizes.most_for_the_bubble(prizes, fixed)
    return payouts.most_for_the_bubble(prizes)


def pay_the_bubble(tournament: Tournament, prizes: Sequence[int], amount: int) -> list[int]:
    """The prizes with one more place paid. Fixed prizes give nothing towards it."""
    if fixed := tournament.ladder.get("fixed"):
        return fixed_prizes.pay_the_bubble(prizes, amount, fixed)
    return payouts.pay_the_bubble(prizes, amount)


def _weights_of_the_rest(fixed: Sequence[int], own: Sequence[int], players: int) -> tuple[int, ...]:
    """The proportions in which the places with no fixed prize share what is left."""
    if own:
        return tuple(own[: len(fixed_prizes.sharing(fixed, players))])
    usual = payouts.usual_weights(players, len(fixed))
    places = fixed_prizes.sharing(fixed, min(len(usual), players))
    # If all the usual places have fixed prizes, the next place has the rest.
    return tuple(usual[index] for index in places) or (1,)


@lru_cache(maxsize=64)  # Every command asks, and a big field takes milliseconds.
def _shared(
    pool: int, players: int, own: tuple[int, ...], rounding: _Rounding
) -> tuple[tuple[int, ...], int]:
    if not pool or not players:
        return (), 0
    # Odd cents go with first prize, so that the other prizes can be round.
    odd = 0 if rounding.note or pool < rounding.unit else pool % rounding.unit
    note = rounding.note or _round_amount(pool - odd, players, own, rounding)
    prizes = payouts.prizes(pool - odd, players, own, note)
    prizes[0] += odd
    return tuple(prizes), 0 if prizes == payouts.exact_shares(pool, players, own) else note


def _round_amount(pool: int, players: int, own: Sequence[int], rounding: _Rounding) -> int:
    """The biggest handy amount that moves no prize noticeably, or else a whole unit."""
    if rounding.is_coarse:
        return payouts.handy_amount(pool, players, own)
    unit, exact = rounding.unit, payouts.exact_shares(pool, players, own)
    if not any(share % (5 * unit) for share in exact):
        return 5 * unit
    smallest = min(share for share in exact if share)
    for note in _handy_amounts(pool, unit):
        if note > smallest * (1 + _MOST_MOVED):
            continue
        pairs = zip(payouts.apportion(pool, exact, note), exact, strict=True)
        if all(abs(prize - share) <= share * _MOST_MOVED for prize, share in pairs):
            return note
    return unit if smallest >= unit else 1  # Whole units could leave a paid place with nothing.


def _handy_amounts(pool: int, unit: int) -> list[int]:
    """Those of 10, 50, 100, 500... that divide the pool, biggest first. Failing those, 5."""
    powers = range(len(str(pool)), 0, -1)
    tens = [digit * 10**power * unit for power in powers for digit in (5, 1)]
    fives = [] if pool % (5 * unit) else [5 * unit]
    return [note for note in tens if not pool % note] or fives
