"""Each face-up hand's equity: its share of the pot, averaged over every board that can come."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import NamedTuple

from poker.hand import boards, variants
from poker.hand.cards import DECK, Card, require_distinct
from poker.hand.leaders import Leaders
from poker.hand.variant import Variant
from poker.refusal import Refusal

# A share's standard error is then at most 0.16 of a percentage point.
_SAMPLE = 100_000


class Odds(NamedTuple):
    shares: list[float]  # each hand's average share of the pot, counting split pots
    exact: bool


def game_of(holes: Sequence[Sequence[Card]]) -> Variant:
    """Tell the game from the size of the hands."""
    return variants.of_hands(holes, [f"Hand {n}" for n in range(1, len(holes) + 1)])


def require_dealable(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], variant: Variant | None = None
) -> None:
    if not 2 <= len(holes) <= 10:
        raise Refusal("Odds need two to ten hands.")
    variant = variant or game_of(holes)
    if any(len(hole) != variant.hole_cards for hole in holes):
        raise Refusal(
            f"The game is {variant.label}, so each hand needs {variant.hole_cards_in_words} cards."
        )
    if len(board) not in (0, 3, 4, 5):
        raise Refusal("A board has no cards, or three, four or five.")
    require_distinct([*board, *(card for hole in holes for card in hole)])
    if len(holes) * variant.hole_cards + 5 > len(DECK):
        raise Refusal(f"{len(holes)} hands of {variant.label} leave too few cards for a board.")


def unseen_cards(holes: Sequence[Sequence[Card]], board: Sequence[Card]) -> list[Card]:
    seen = set(board).union(*holes)
    return [card for card in DECK if card not in seen]


def odds(
    holes: Sequence[Sequence[Card]],
    board: Sequence[Card],
    rng: Random,
    variant: Variant | None = None,
    pause: Callable[[], None] = lambda: None,
) -> Odds:
    """Work out the odds, which are always exact in hold'em and Omaha.

    Only a game in which three hole cards can play in a flush is sampled, with `rng`, and only
    before the flop. `pause` is called between small steps, so that a server can do other work.
    """
    require_dealable(holes, board, variant)
    leaders, unseen = Leaders(holes, variant or game_of(holes)), unseen_cards(holes, board)

    def try_each(run_outs: Iterable[Sequence[Card]]) -> Counter[int]:
        wins = Counter[int]()
        for run_out in run_outs:
            pause()
            wins[leaders.on((*board, *run_out))] += 1
        return wins

    if board:
        wins, exact = try_each(combinations(unseen, 5 - len(board))), True
    elif boards.can_group(leaders):
        wins, exact = boards.count_wins(leaders, unseen, pause), True
    else:
        wins, exact = try_each(rng.sample(unseen, 5) for _ in range(_SAMPLE)), False
    return Odds([_share(wins, hand) for hand in range(len(holes))], exact)


def _share(wins: Counter[int], hand: int) -> float:
    won = sum(Fraction(n, hands.bit_count()) for hands, n in wins.items() if hands >> hand & 1)
    return float(won / wins.total())
