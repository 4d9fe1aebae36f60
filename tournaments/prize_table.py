"""The prizes that a pool pays: by the host's table or the usual one, and then any bubble."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from poker.event import payouts
from tournaments import money
from tournaments.models import Tournament

_MOST_MOVED = Fraction(5, 100)  # of a prize in the usual table, by rounding


class PrizeTable(NamedTuple):
    planned: list[int]  # before any bubble is paid
    prizes: list[int]
    rounded_to: int  # 0 if the planned prizes are the table's exact shares


class _Rounding(NamedTuple):
    note: int | None  # the host's choice
    unit: int
    is_coarse: bool  # as it was for the nights of release 0.1


def for_pool(tournament: Tournament, pool: int, players: int) -> PrizeTable:
    amounts: list[int] = tournament.ladder.get("amounts", [])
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
    """A handy amount, unless it would noticeably move shares that need no rounding at all.

    For the host's own table, the handy amount is small already.
    """
    if rounding.is_coarse:
        return payouts.handy_amount(pool, players, own)
    note, exact = payouts.round_amount(pool, players, own), payouts.exact_shares(pool, players, own)
    if own or any(share % rounding.unit for share in exact):
        return note
    rounded = map(Fraction, payouts.prizes(pool, players, own, note))
    pairs = zip_longest(rounded, exact, fillvalue=Fraction(0))
    is_moved = any(abs(prize - share) > share * _MOST_MOVED for prize, share in pairs)
    return rounding.unit if is_moved else note
