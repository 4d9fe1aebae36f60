"""The best five cards out of five, six or seven."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from poker.hand.cards import ACE, SUITS, Card


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class BestFive(NamedTuple):
    category: Category
    cards: tuple[Card, ...]  # in the order in which they are compared

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(card.rank for card in self.cards)

    @property
    def strength(self) -> tuple[int, ...]:
        """A key for comparing hands: the greater wins, and equal keys split the pot."""
        return (self.category, *self.ranks)


def best_five(cards: Iterable[Card]) -> BestFive:
    ordered = sorted(cards, reverse=True)
    suited = _flush_cards(ordered)
    if suited and (run := _straight(suited)):
        return BestFive(Category.STRAIGHT_FLUSH, run)

    groups = [list(group) for _, group in groupby(ordered, key=lambda card: card.rank)]
    groups.sort(key=len, reverse=True)
    first, second = groups[0], groups[1]

    def with_kickers(category: Category, made: list[Card]) -> BestFive:
        kickers = [card for card in ordered if card not in made]
        return BestFive(category, tuple(made + kickers)[:5])

    if len(first) == 4:
        return with_kickers(Category.FOUR_OF_A_KIND, first)
    if len(first) == 3 and len(second) >= 2:
        return with_kickers(Category.FULL_HOUSE, first + second)
    if suited:
        return with_kickers(Category.FLUSH, suited)
    if run := _straight(ordered):
        return BestFive(Category.STRAIGHT, run)
    if len(first) == 3:
        return with_kickers(Category.THREE_OF_A_KIND, first)
    if len(second) == 2:
        return with_kickers(Category.TWO_PAIR, first + second)
    return with_kickers(Category.PAIR if len(first) == 2 else Category.HIGH_CARD, first)


def _flush_cards(ordered: list[Card]) -> list[Card]:
    for suit in SUITS:
        suited = [card for card in ordered if card.suit == suit]
        if len(suited) >= 5:
            return suited
    return []


def _straight(ordered: list[Card]) -> tuple[Card, ...]:
    by_rank = {card.rank: card for card in ordered}
    if ACE in by_rank:
        by_rank[1] = by_rank[ACE]
    for top in by_rank:
        run = range(top, top - 5, -1)
        if all(rank in by_rank for rank in run):
            return tuple(by_rank[rank] for rank in run)
    return ()
