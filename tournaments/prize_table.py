"""The prizes that a pool pays: by the host's table or the usual one, and then any bubble."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from common import money
from poker.event import payouts
from tournaments.models import Tournament

_MOST_MOVED = Fraction(5, 100)  # of any prize, by rounding


class PrizeTable(NamedTuple):
    planned: list[int]  # before any bubble is paid
    prizes: list[int]
    rounded_to: int  # 0 if the planned prizes are the table's exact shares


class _Rounding(NamedTuple):
    note: int | None  # the host's choice
    unit: int
    is_coarse: bool  # as it was for the nights of release 0.1


def for_pool(tournament: Tournament, pool: int, players: int) -> PrizeTable:
    amounts = tournament.ladder.get("amounts", [])
    planned, rounded_to = amounts, 0
    if sum(amounts) != pool or len(amounts) > players:
        own = tuple(amounts or tournament.ladder.get("percents", ()))
        rounding = _Rounding(tournament.note, money.unit(tournament), tournament.rounds_coarsely)
        shares, rounded_to = _shared(pool, players, own, rounding)
        planned = list(shares)
    bubbles = tournament.ladder.get("bubbles", ())
    return PrizeTable(planned, payouts.with_bubbles(planned, bubbles, players), rounded_to)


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
