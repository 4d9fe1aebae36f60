"""The prizes that a pool pays: by the host's table or the usual one, and then any bubble."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from poker.event import payouts
from tournaments import money
from tournaments.models import Tournament

_MOST_MOVED = Fraction(5, 100)  # of a prize, by rounding that the host did not ask for


class PrizeTable(NamedTuple):
    planned: list[int]  # before any bubble is paid
    prizes: list[int]
    rounded_to: int  # 0 if the planned prizes are the table's exact shares


def for_pool(tournament: Tournament, pool: int, players: int) -> PrizeTable:
    planned, rounded_to = _planned(tournament, pool, players)
    bubbles = tournament.ladder.get("bubbles", ())
    return PrizeTable(planned, payouts.with_bubbles(planned, bubbles, players), rounded_to)


def _planned(tournament: Tournament, pool: int, players: int) -> tuple[list[int], int]:
    amounts: list[int] = tournament.ladder.get("amounts", [])
    if sum(amounts) == pool and len(amounts) <= players:
        return amounts, 0
    if not pool or not players:
        return [], 0
    own, unit = amounts or tournament.ladder.get("percents", ()), money.unit(tournament)
    # Odd cents go with first prize, so that the other prizes can be round.
    odd = 0 if tournament.note or pool < unit else pool % unit
    note = tournament.note or _round_amount(tournament, pool - odd, players, own)
    prizes = payouts.prizes(pool - odd, players, own, note)
    prizes[0] += odd
    return prizes, 0 if prizes == payouts.exact_shares(pool, players, own) else note


def _round_amount(tournament: Tournament, pool: int, players: int, own: Sequence[int]) -> int:
    """A handy amount if that hardly moves any prize, and otherwise one dollar, euro or yen."""
    if tournament.rounds_whole_shares:
        return payouts.handy_amount(pool, players, own)
    note = payouts.round_amount(pool, players, own)
    rounded = payouts.prizes(pool, players, own, note)
    shares = zip_longest(rounded, payouts.exact_shares(pool, players, own), fillvalue=0)
    if all(abs(prize - share) <= share * _MOST_MOVED for prize, share in shares):
        return note
    return min(note, money.unit(tournament))
