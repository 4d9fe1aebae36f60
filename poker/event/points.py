"""League points, in thousandths, and the order of a league table."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from poker.event import formulas
from poker.figures import decimal

POINT = 1_000
MOST_PLAYERS = 10_000  # in a table of each place's points
FORMULAS = {
    "linear": "One for each player you outlast, and one for you",
    "dr_neau": "Dr. Neau: by field and finish, less for rebuys",
    "pokerstars": "PokerStars: the top 15%, by field and buy-in",
    "table": "A table of my own",
    "own": "A formula of my own",
}
_TOP_PER_CENT = 15


class Scoring(NamedTuple):
    formula: str = "linear"
    table: Sequence[int] = ()
    knockout: int = 0
    attendance: int = 0
    expression: str = ""  # the host's own formula

    @property
    def rewards_knockouts(self) -> bool:
        is_own = self.formula == "own"
        return bool(self.knockout) or (is_own and "knockouts" in self.expression.lower())

    def points(
        self,
        *,
        field: int,
        place: int,
        buy_in: float,
        spend: float,
        knockouts: int = 0,
        prize: float = 0,
        rebuys: int = 0,
    ) -> int:
        """Return one result's points. Money is in the major unit, such as dollars, not cents.

        It raises a `Refusal` if the host's own formula has no answer for these figures.
        """
        if self.formula == "own":
            figures = formulas.Figures(field, place, buy_in, spend, prize, knockouts, rebuys)
            won = int(formulas.rounded(POINT * formulas.parse(self.expression).value(figures)))
        else:
            won = self._for_the_place(field, place, buy_in, spend)
        return won + self.attendance + self.knockout * knockouts

    def by_place(self, *, field: int, buy_in: float) -> list[int]:
        """The points from first place down, for one buy-in with no prize and no knockouts."""
        return [
            self.points(field=field, place=place, buy_in=buy_in, spend=buy_in)
            for place in range(1, field + 1)
        ]

    def _for_the_place(self, field: int, place: int, buy_in: float, spend: float) -> int:
        match self.formula:
            case "table":
                return sum(self.table[place - 1 : place])
            case "dr_neau":
                # In a free game the formula would give everyone 0, so the stake counts as 1.
                stake = buy_in**2 / spend if buy_in and spend else buy_in or 1
                return round(POINT * math.sqrt(field * stake) / (place + 1))
            case "pokerstars":
                scores = place <= -(-field * _TOP_PER_CENT // 100)
                return scores * round(
                    POINT * 10 * math.sqrt(field / place) * (1 + math.log10(buy_in + 0.25))
                )
        return POINT * (field - place + 1)


def multiplied(points: int, times: int) -> int:
    """Apply a night's multiplier, which is in thousandths too. A half rounds away from zero."""
    size = (abs(points) * times + POINT // 2) // POINT
    return size if points >= 0 else -size


def total(points: Iterable[int], best: int | None) -> int:
    return sum(sorted(points, reverse=True)[:best])


def merit(points: int, places: Iterable[int], knockouts: int) -> tuple[int, list[float], int]:
    """Return a sort key for the standings, in which the best player sorts first.

    Players rank by points, then by most wins, most second places and so on, then by knockouts.
    """
    return -points, [*sorted(places), math.inf], -knockouts


def written(points: int) -> str:
    return decimal(points / POINT, 3, trimmed=True)
