"""Who wins with which five cards, and why, in words that can be read to the table."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.cards import ACE, Card, require_distinct
from poker.hand.ranking import BestFive, Category, best_five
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
    named_cards: int  # how many of the five the spoken name gives away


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


def judge(board: Sequence[Card], holes: Sequence[Sequence[Card]], names: Sequence[str]) -> Verdict:
    """Compare shown hands on a complete board."""
    if len(board) != 5:
        raise Refusal(f"The board needs five cards, and has {len(board)}.")
    for name, hole in zip(names, holes, strict=True):
        if len(hole) != 2:
            raise Refusal(f"{name} has {counted(len(hole), 'card')}. A hand needs two.")
    require_distinct([*board, *(card for hole in holes for card in hole)])

    hands = tuple(best_five([*board, *hole]) for hole in holes)
    top = max(hands, key=lambda hand: hand.strength)
    winners = tuple(i for i, hand in enumerate(hands) if hand.strength == top.strength)
    losers = [i for i in range(len(hands)) if i not in winners]

    sentences = []
    if losers:
        runner_up = max(losers, key=lambda i: hands[i].strength)
        sentences.append(_why_it_beats(top, hands[runner_up], names[runner_up]))
    if top.strength == best_five(board).strength:
        sentences.append(f"The board plays: {_spoken(top)}.")
    elif not losers:
        sentences.append(f"{capitalised(_spoken(top))}.")
    if len(winners) > 1:
        sentences.append("The best five cards are equal, so the pot is split.")
    return Verdict(hands, winners, " ".join(sentences))


def title(hand: BestFive) -> str:
    """Such as "Two pair, aces and nines"."""
    return _fill(_WORDING[hand.category].title, hand)


def _spoken(hand: BestFive) -> str:
    if hand.category is Category.STRAIGHT_FLUSH and hand.ranks[0] == ACE:
        return "a royal flush"
    return _fill(_WORDING[hand.category].spoken, hand)


def _why_it_beats(winner: BestFive, loser: BestFive, loser_name: str) -> str:
    spoken = capitalised(_spoken(winner))
    if winner.category != loser.category and loser.category is not Category.HIGH_CARD:
        return f"{spoken} beats {_WORDING[loser.category].kind}."
    named = _WORDING[winner.category].named_cards
    if winner.strength[: named + 1] != loser.strength[: named + 1]:
        return f"{spoken} beats {_spoken(loser)}."
    ours, theirs = next((a, b) for a, b in zip(winner.ranks, loser.ranks, strict=True) if a != b)
    role = "" if winner.category is Category.FLUSH else " kicker"
    return f"{spoken}. The {_word(ours)}{role} beats {loser_name}'s {_word(theirs)}."


def _fill(pattern: str, hand: BestFive) -> str:
    top, low = _word(hand.ranks[0]), _word(hand.ranks[3])
    article = "an" if top[0] in "ae" else "a"
    return pattern.format(top=top, a_top=f"{article} {top}", tops=_plural(top), lows=_plural(low))


def _word(rank: int) -> str:
    return _RANK_WORDS[rank - 2]


def _plural(word: str) -> str:
    return word + ("es" if word == "six" else "s")
