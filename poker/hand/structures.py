"""The four betting structures, and their limits as people write them: 5/10/20, or 1-5-10."""

import re
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from poker.figures import figure
from poker.refusal import Refusal


class Game(StrEnum):
    NO_LIMIT = "no_limit"
    POT_LIMIT = "pot_limit"
    FIXED_LIMIT = "fixed_limit"
    SPREAD_LIMIT = "spread_limit"

    @property
    def label(self) -> str:
        return _GAME_LABELS[self]


_GAME_LABELS = {
    Game.NO_LIMIT: "No limit",
    Game.POT_LIMIT: "Pot limit",
    Game.FIXED_LIMIT: "Fixed limit",
    Game.SPREAD_LIMIT: "Spread limit",
}


class Limit(NamedTuple):
    game: Game = Game.NO_LIMIT
    figures: tuple[int, ...] = ()  # fixed and spread limit only
    cap: int | None = 4  # the most bets in one round, in fixed limit
    cap_lifts_for_two: bool = False  # there is no cap when only two are left in the hand
    antes_count: bool = False  # in pot limit, antes count towards the pot before the flop

    def bet_sizes(self, street: int) -> tuple[int, int]:
        """The least and the most that a bet or raise may add, on streets 0 to 3."""
        first, second, *rest = self.figures
        if self.game is Game.FIXED_LIMIT:
            size = first if street < 2 else second
            return size, self.figures[-1] if street == 3 else size
        on_the_turn = rest[0] if len(rest) == 2 else second
        return first, (second, second, on_the_turn, self.figures[-1])[street]


# The default limits of a level, as multiples of the big blind.
USUAL_FIGURES = {Game.FIXED_LIMIT: (1, 2), Game.SPREAD_LIMIT: (1, 5)}


def parse_figures(text: str, game: Game) -> tuple[int, ...]:
    fixed = game is Game.FIXED_LIMIT
    words = [word.strip(" $€£") for word in re.split(r"[/–—-]| to ", text)]
    whole = r"[0-9]{1,12}|[0-9]{1,3}([,.'’\s][0-9]{3}){1,3}"
    readable = all(re.fullmatch(whole, word) for word in words)
    if not readable or not 2 <= len(words) <= (3 if fixed else 4):
        if fixed:
            raise Refusal("Write the limits like 5/10 or 5/10/20.")
        raise Refusal("Write the limits like 1-5, 1-5-10 or 1-5-10-10.")
    figures = tuple(int(re.sub(r"\D", "", word)) for word in words)
    if not figures[0] or any(later < earlier for earlier, later in pairwise(figures)):
        raise Refusal("Limits start above zero, and no figure is less than the one before it.")
    return figures


def write_figures(figures: tuple[int, ...], game: Game) -> str:
    return ("/" if game is Game.FIXED_LIMIT else "-").join(map(figure, figures))
