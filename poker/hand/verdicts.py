"""Who wins with which five cards, and why, in words that can be read to the table."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.cards import ACE, Card, require_distinct
from poker.hand.ranking import BestFive, Category, best_five
from poker.hand.variants import HOLDEM, Variant
from poker.refusal import Refusal
from poker.words import capitalised, counted

_RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)


class _Wording(NamedTuple):
    kind: str
    spoken: str
    title: str
    named_cards: int  # how many of the five cards the spoken name identifies


_WORDING = {
    Category.HIGH_CARD: _Wording("a high card", "{top} high", "High card, {top}", 1),
    Category.PAIR: _Wording("a pair", "a pair of {tops}", "Pair of {tops}", 2),
    Category.TWO_PAIR: _Wording("two pair", "{tops} and {lows}", "Two pair, {tops} and {lows}", 4),
    Category.THREE_OF_A_KIND: _Wording(
        "three of a kind", "three {tops}", "Three of a kind, {tops}", 3
    ),
    Category.STRAIGHT: _Wording("a straight", "{a_top}-high straight", "Straight, {top} high", 5),
    Category.FLUSH: _Wording("a flush", "{a_top}-high flush", "Flush, {top} high", 1),
    Category.FULL_HOUSE: _Wording(
        "a full house", "{tops} full of {lows}", "Full house, {tops} full of {lows}", 5
    ),
    Category.FOUR_OF_A_KIND: _Wording("four of a kind", "four {tops}", "Four of a kind, {tops}", 4),
    Category.STRAIGHT_FLUSH: _Wording(
        "a straight flush", "{a_top}-high straight flush", "Straight flush, {top} high", 5
    ),
}


class Verdict(NamedTuple):
    hands: tuple[BestFive, ...]
    winners: tuple[int, ...]
    reason: str


def judge(
    board: Sequence[Card],
    holes: Sequence[Sequence[Card]],
    names: Sequence[str],
    variant: Variant = HOLDEM,
) -> Verdict:
    """Compare shown hands on a complete board."""
    if len(board) != 5:
        raise Refusal(f"The board needs five cards, and has {len(board)}.")
    for name, hole in zip(names, holes, strict=True):
        if len(hole) != variant.hole_cards:
            cards = counted(len(hole), "card")
            raise Refusal(f"{name} has {cards}. A hand needs {variant.hole_cards_in_words}.")
    require_distinct([*board, *(card for hole in holes for card in hole)])

    hands = tuple(variant.best_five(hole, board) for hole in holes)
    top = max(hands, key=lambda hand: hand.strength)
    winners = tuple(i for i, hand in enumerate(hands) if hand.strength == top.strength)
    losers = [i for i in range(len(hands)) if i not in winners]

    sentences, best_hand = [], _spoken(top)
    if losers:
        runner_up = max(losers, key=lambda i: hands[i].strength)
        sentences.append(_why_it_beats(top, hands[runner_up], names[runner_up]))
    if not variant.must_play and top.strength == best_five(board).strength:
        sentences.append(f"The board plays: {best_hand}.")
    elif not losers:
        sentences.append(capitalised(f"{best_hand}."))
    if len(winners) > 1:
        sentences.append("The best five cards are equal, so the pot is split.")
    return Verdict(hands, winners, " ".join(sentences))


def title(hand: BestFive) -> str:
    """Name a hand for a heading, such as "Two pair, aces and nines"."""
    return _fill(_WORDING[hand.category].title, hand)


def _spoken(hand: BestFive) -> str:
    if hand.category is Category.STRAIGHT_FLUSH and hand.ranks[0] == ACE:
        return "a royal flush"
    return _fill(_WORDING[hand.category].spoken, hand)


def _why_it_beats(winner: BestFive, loser: BestFive, loser_name: str) -> str:
    winning_hand = capitalised(_spoken(winner))
    if winner.category != loser.category and loser.category is not Category.HIGH_CARD:
        losing_category = _WORDING[loser.category].kind
        return f"{winning_hand} beats {losing_category}."
    named = _WORDING[winner.category].named_cards
    if winner.strength[: named + 1] != loser.strength[: named + 1]:
        losing_hand = _spoken(loser)
        return f"{winning_hand} beats {losing_hand}."
    ranks = zip(winner.ranks, loser.ranks, strict=True)
    higher, lower = next((_rank_name(a), _rank_name(b)) for a, b in ranks if a != b)
    if winner.category is Category.FLUSH:
        return f"{winning_hand}. The {higher} beats {loser_name}'s {lower}."
    return f"{winning_hand}. The {higher} kicker beats {loser_name}'s {lower}."


def _fill(pattern: str, hand: BestFive) -> str:
    top, low = _rank_name(hand.ranks[0]), _rank_name(hand.ranks[3])
    article = "an" if top[0] in "ae" else "a"
    return pattern.format(top=top, a_top=f"{article} {top}", tops=_plural(top), lows=_plural(low))


def _rank_name(rank: int) -> str:
    return _RANK_WORDS[rank - 2]


def _plural(word: str) -> str:
    return word + ("es" if word == "six" else "s")
